"""Line of sight between hex centres, and the cover that a line crosses."""

import functools
import itertools
from collections.abc import Set
from operator import attrgetter
from typing import NamedTuple

from maps.board import SOLID, HexBoard
from maps.hexes import Edge, Hex, line
from systems.tunnels import tunnel_hexes


class Ray(NamedTuple):
    """A line that the terrain leaves open."""

    between: frozenset[Hex]
    covered: bool
    """It crosses a cover hexside that is not a side of the hex it starts in."""


class Obstacle(NamedTuple):
    """What stops a line: a `wall`, the `edge` of the board, a `tunnel`, a `model`, or solid terrain by name."""

    kind: str
    before: Hex
    at: Hex


@functools.lru_cache(maxsize=8192)
def _lines(dq: int, dr: int) -> tuple[tuple[Hex, ...], ...]:
    return tuple(dict.fromkeys(line((0, 0), (dq, dr), shift) for shift in (1, -1)))


def _number(at: Hex) -> int:
    """Adding two hexes' numbers gives that of their sum."""
    return (at[0] << 20) + at[1]


@functools.lru_cache(maxsize=8192)
def _strides(dq: int, dr: int) -> tuple[tuple[int, ...], ...]:
    """For each of `_lines`, the numbers of the hexes after its first."""
    return tuple(tuple(map(_number, hexes[1:])) for hexes in _lines(dq, dr))


def lines(a: Hex, b: Hex) -> list[list[Hex]]:
    """The hexes on the line from `a` to `b`: two lists if it runs along a hexside or through a corner."""
    return [[(a[0] + q, a[1] + r) for q, r in hexes] for hexes in _lines(b[0] - a[0], b[1] - a[1])]


def _both_ways(hexsides: tuple[Edge, ...]) -> set[Edge]:
    return {*hexsides, *((b, a) for a, b in hexsides)}


class Sight:
    """Depends only on the board, so use `sight_of`. Where a line is in doubt, the better side counts."""

    def __init__(self, board: HexBoard) -> None:
        self._terrain = board.terrain
        self._walls = _both_ways(board.walls)
        self._cover = _both_ways(board.cover)
        self._dark = tunnel_hexes(board)
        self._clear = {
            _number(at) for at, terrain in board.cells if terrain not in SOLID and at not in self._dark
        }
        self._rays: dict[tuple[Hex, Hex], tuple[Ray, ...]] = {}

    def rays(self, a: Hex, b: Hex) -> tuple[Ray, ...]:
        """The open lines from `a` to `b`, those without cover first."""
        found = self._rays.get((a, b))
        if found is None:
            rays = self._open_lines(a, b) if a == b or a not in self._dark else []
            if len(rays) > 1:
                rays.sort(key=attrgetter("covered"))
            found = self._rays[a, b] = tuple(rays)
        return found

    def look(self, a: Hex, b: Hex, screens: Set[Hex] = frozenset()) -> Ray | None:
        """The best line from `a` to `b`, if there is one. Nothing is seen beyond a hex in `screens`."""
        rays = self._rays.get((a, b))
        for ray in self.rays(a, b) if rays is None else rays:
            if ray.between.isdisjoint(screens):
                return ray
        return None

    def obstacle(self, a: Hex, b: Hex, screens: Set[Hex] = frozenset()) -> Obstacle | None:
        """What hides `b` from `a`, if anything does."""
        stops = [self._stop(hexes, screens) for hexes in lines(a, b)]
        return stops[0] if all(stops) else None

    def _open_lines(self, a: Hex, b: Hex) -> list[Ray]:
        """`_stop` for a whole line at once. Most long lines fail the first test, which builds no hexes."""
        rays, (q, r), moved = [], a, _number(a).__add__
        for index, strides in enumerate(_strides(b[0] - q, b[1] - r)):
            if self._clear.issuperset(map(moved, strides)):
                hexes = [(q + dq, r + dr) for dq, dr in _lines(b[0] - q, b[1] - r)[index]]
                if self._walls.isdisjoint(itertools.pairwise(hexes)):
                    covered = not self._cover.isdisjoint(itertools.pairwise(hexes[1:]))
                    rays.append(Ray(frozenset(hexes[1:-1]), covered))
        return rays

    def _stop(self, hexes: list[Hex], screens: Set[Hex]) -> Obstacle | None:
        if len(hexes) > 1 and (hexes[0] in self._dark or hexes[-1] in self._dark):
            return Obstacle("tunnel", hexes[0], hexes[1])
        for before, at in itertools.pairwise(hexes):
            terrain = self._terrain.get(at)
            if terrain is None or at in self._dark:
                return Obstacle("edge", before, at)
            if (before, at) in self._walls:
                return Obstacle("wall", before, at)
            if terrain in SOLID:
                return Obstacle(terrain, before, at)
            if at in screens and at != hexes[-1]:
                return Obstacle("model", before, at)
        return None


@functools.lru_cache(maxsize=64)
def sight_of(board: HexBoard) -> Sight:
    return Sight(board)


@functools.lru_cache(maxsize=8192)
def touched(a: Hex, b: Hex) -> frozenset[Hex]:
    """Every hex that the line from `a` to `b` crosses or only touches, for games where a touch stops it."""
    return frozenset(at for hexes in lines(a, b) for at in hexes)
