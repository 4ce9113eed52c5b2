"""What would stop a Blackstone Fortress combat from being played on a board."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from maps.board import SOLID, HexBoard, Spot
from maps.hexes import Hex
from systems.movement import grid_of, spread
from systems.sight import sight_of
from systems.tunnels import tunnel_hexes, tunnels_and_entrances

TERRAINS = ("floor", "obstructed", "blocked", "maglev", "ambush", "tunnel")
SPOTS = ("marker", "portal", "entrance", "tunnel-end", "eggs")
MARKERS = ("1", "2", "3", "4")
FACE_DOWN = "?"
LEAST_STARTS = 3
"""Two explorers fill a hex, and a party has up to five models."""


class Problem(NamedTuple):
    text: str
    at: Hex | None = None
    """The hex to point at, which may be off the board, or None if no one hex is at fault."""


def problems(board: HexBoard) -> list[Problem]:
    """Everything wrong with a board as it was drawn, or an empty list if it can be played."""
    checks = (_names, _starts, _places, _markers, _portals, _tunnels, _routes, _lair)
    return [problem for check in checks for problem in check(board)]


def _start_hexes(board: HexBoard) -> tuple[Hex, ...]:
    return board.hexes("maglev") + board.hexes("ambush")


def _called(spot: Spot) -> str:
    names = {"eggs": "egg cluster", "entrance": "tunnel entrance", "tunnel-end": "tunnel end"}
    kind = names.get(spot.kind, spot.kind)
    return f"{kind.capitalize()} {spot.name}" if spot.name else f"This {kind}"


def _names(board: HexBoard) -> Iterator[Problem]:
    for terrain, at in {terrain: at for at, terrain in board.cells if terrain not in TERRAINS}.items():
        yield Problem(f'"{terrain}" is not a terrain of this game. Use {", ".join(TERRAINS)}.', at)
    for spot in board.spots:
        if spot.kind not in SPOTS:
            yield Problem(f'"{spot.kind}" is not a piece of this game. Use {", ".join(SPOTS)}.', spot.at)


def _starts(board: HexBoard) -> Iterator[Problem]:
    starts = _start_hexes(board)
    if board.hexes("maglev") and board.hexes("ambush"):
        yield Problem("Explorers start in maglev hexes or in ambush hexes, not both.", starts[-1])
    elif len(starts) < LEAST_STARTS:
        text = f"Too few starting hexes: paint at least {LEAST_STARTS} as maglev or as ambush."
        yield Problem(text, starts[0] if starts else None)


def _places(board: HexBoard) -> Iterator[Problem]:
    taken: set[Hex] = set()
    for spot in board.spots:
        wanted = "tunnel" if spot.kind == "tunnel-end" else "floor"
        if spot.kind in SPOTS and spot.kind != "portal" and board.terrain.get(spot.at) != wanted:
            yield Problem(f"{_called(spot)} must be on a {wanted} hex.", spot.at)
        elif spot.at in taken:
            yield Problem(f"{_called(spot)} shares its hex with another piece.", spot.at)
        taken.add(spot.at)


def _markers(board: HexBoard) -> Iterator[Problem]:
    markers = board.spots_of("marker")
    counts = Counter(marker.name for marker in markers)
    if not markers:
        yield Problem("There is no discovery marker, so no hostiles would appear.")
    for marker in markers:
        if marker.name == FACE_DOWN:
            if len(counts) > 1:
                yield Problem("Markers are all numbered or all face down, not some of each.", marker.at)
        elif marker.name not in MARKERS:
            yield Problem(f"A marker is named 1, 2, 3, 4 or {FACE_DOWN}.", marker.at)
        elif counts[marker.name] > 1:
            yield Problem(f"There is more than one marker {marker.name}.", marker.at)
        elif marker.name != "1" and (before := str(int(marker.name) - 1)) not in counts:
            yield Problem(f"There is a marker {marker.name} but no marker {before}.", marker.at)


def _portals(board: HexBoard) -> Iterator[Problem]:
    portals = board.spots_of("portal")
    if not portals:
        yield Problem("There is no portal, so the explorers could never leave.")
    barred = tunnels_and_entrances(board)
    for portal in portals:
        if portal.at in board.terrain:
            yield Problem("A portal must lie just off the map, not on a hex.", portal.at)
        elif portal.door is None or board.terrain[portal.door] in SOLID or portal.door in barred:
            yield Problem("This portal does not open on to a hex that hostiles can enter.", portal.at)
        elif not board.annex(portal):
            yield Problem(
                "This portal has no room behind it for the 3 hexes of an escape chamber.", portal.at
            )


def _tunnels(board: HexBoard) -> Iterator[Problem]:
    ends, entrances = board.spots_of("tunnel-end"), board.spots_of("entrance")
    for spots, others, other in ((entrances, ends, "tunnel end"), (ends, entrances, "entrance")):
        counts, partners = Counter(spot.name for spot in spots), {spot.name for spot in others}
        for spot in spots:
            if spot.name not in partners:
                yield Problem(f"{_called(spot)} has no {other} of the same name.", spot.at)
            elif counts[spot.name] > 1:
                yield Problem(f"{_called(spot)} appears more than once.", spot.at)
    grid, inside = grid_of(board, tunnels=False), tunnel_hexes(board)
    outside = board.terrain.keys() - inside
    seen: set[Hex] = set()
    for at in sorted(inside):
        if not inside.issuperset(grid.beside[at]):
            yield Problem("A tunnel board must lie apart from the rest of the map.", at)
        if at not in seen:
            tunnel = spread(grid.beside, (at,), outside)
            seen.update(tunnel)
            count = sum(end.at in tunnel for end in ends)
            if count < 2:
                yield Problem(f"This tunnel has {'only one end' if count else 'no ends'}; it needs two.", at)


def _routes(board: HexBoard) -> Iterator[Problem]:
    """Explorers may take the tunnels. Hostiles must manage without them, and without crossing an entrance."""
    starts = _start_hexes(board)
    if not starts:
        return
    grid = grid_of(board)
    walked = spread(grid.beside, starts[:1])
    hunted = spread(grid.beside, starts, tunnels_and_entrances(board))
    for start in starts:
        if start not in walked:
            yield Problem("This starting hex is cut off from the others.", start)
    seen = set(walked) | set(starts) | tunnel_hexes(board)
    for spot in board.spots:
        at = spot.door or spot.at
        if at not in grid.beside or at in tunnel_hexes(board):
            continue
        if at not in walked:
            seen.update(spread(grid.beside, (at,)))
            yield Problem(f"{_called(spot)} cannot be reached from the starting hexes.", spot.at)
        elif (
            spot.kind in ("marker", "portal") and at not in hunted and at not in tunnels_and_entrances(board)
        ):
            yield Problem(
                f"{_called(spot)} is cut off for hostiles, which cannot use or cross a tunnel.", spot.at
            )
    for at in grid.beside:
        if at not in seen:
            seen.update(spread(grid.beside, (at,)))
            yield Problem("This part of the map cannot be reached from the starting hexes.", at)


def _lair(board: HexBoard) -> Iterator[Problem]:
    hidden = [marker for marker in board.spots_of("marker") if marker.name == FACE_DOWN]
    clusters = board.spots_of("eggs")
    if not hidden and not clusters:
        return
    if len(hidden) != len(MARKERS):
        yield Problem(
            f"A lair needs 4 face-down markers, not {len(hidden)}.", hidden[0].at if hidden else None
        )
    if len(clusters) != 2:
        yield Problem(
            f"A lair needs 2 egg clusters, not {len(clusters)}.", clusters[0].at if clusters else None
        )
    if len(board.spots_of("portal")) == 1:
        yield Problem("A lair needs 2 portals: one to escape by, and one for reinforcements.")
    for marker in hidden[: len(MARKERS)]:
        if any(sight_of(board).look(start, marker.at) for start in _start_hexes(board)):
            yield Problem("This face-down marker can be seen from a starting hex.", marker.at)
