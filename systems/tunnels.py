"""Tunnels: hexes that touch although they lie apart on the table."""

import functools

from maps.board import HexBoard
from maps.hexes import Hex


def links(board: HexBoard) -> dict[Hex, tuple[Hex, ...]]:
    """Each entrance and the tunnel end of the same name, joined in both directions."""
    joined: dict[Hex, tuple[Hex, ...]] = {}
    for entrance in board.spots_of("entrance"):
        for end in board.spots_of("tunnel-end"):
            if end.name == entrance.name:
                joined[entrance.at] = (*joined.get(entrance.at, ()), end.at)
                joined[end.at] = (*joined.get(end.at, ()), entrance.at)
    return joined


@functools.lru_cache(maxsize=64)
def tunnel_hexes(board: HexBoard) -> frozenset[Hex]:
    return frozenset(board.hexes("tunnel"))


@functools.lru_cache(maxsize=64)
def tunnels_and_entrances(board: HexBoard) -> frozenset[Hex]:
    return tunnel_hexes(board) | {spot.at for spot in board.spots_of("entrance")}
