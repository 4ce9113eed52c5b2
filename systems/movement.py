"""Moving on hexes: the board as a graph, in which walls cut edges and tunnels add them."""

import functools
from collections.abc import Callable, Container, Iterable, Mapping

from ecs.components import Component, Position, component
from ecs.world import World, mended
from maps.board import SOLID, HexBoard
from maps.hexes import Hex, edge, neighbours
from systems.tunnels import links

FAR = 999
"""The distance between hexes that no route joins."""

Graph = Mapping[Hex, tuple[Hex, ...]]
Path = tuple[Hex, ...]


@component("terrain")
class Terrain(Component, frozen=True):
    """The board in play. `source` is the Tiled file to draw it from: a bundled map's name, or a path."""

    board: HexBoard
    source: str = ""


class Grid:
    """Which hexes touch, and how far apart they are. Depends only on the board, so use `grid_of`."""

    def __init__(self, board: HexBoard, tunnels: bool, closed: frozenset[Hex]) -> None:
        walls = set(board.walls)
        hexes = {at: None for at, terrain in board.cells if terrain not in SOLID and at not in closed}
        joined = links(board) if tunnels else {}
        self.beside: dict[Hex, tuple[Hex, ...]] = {
            at: tuple(to for to in neighbours(at) if to in hexes and edge(at, to) not in walls)
            + tuple(to for to in joined.get(at, ()) if to in hexes)
            for at in hexes
        }
        self._distances: dict[Hex, dict[Hex, int]] = {}

    def distances(self, start: Hex) -> dict[Hex, int]:
        """Steps from a hex to every hex that a route reaches, ignoring models."""
        found = self._distances.get(start)
        if found is None:
            found = self._distances[start] = spread(self.beside, (start,))
        return found

    def distance(self, a: Hex, b: Hex) -> int:
        """The same both ways. It works out all distances from `a`, so put first the hex that varies least."""
        return (self._distances.get(a) or self.distances(a)).get(b, FAR)


@functools.lru_cache(maxsize=128)
def grid_of(board: HexBoard, tunnels: bool = True, closed: frozenset[Hex] = frozenset()) -> Grid:
    """The board's graph, with or without its tunnel links, and leaving out the `closed` hexes."""
    return Grid(board, tunnels, closed)


def spread(graph: Graph, starts: Iterable[Hex], barred: Container[Hex] = ()) -> dict[Hex, int]:
    """Steps from the nearest of several hexes, never entering a barred one."""
    steps = dict.fromkeys(starts, 0)
    frontier = list(steps)
    for at in frontier:
        further = steps[at] + 1
        for to in graph.get(at, ()):
            if to not in steps and to not in barred:
                steps[to] = further
                frontier.append(to)
    return steps


def reach(
    graph: Graph,
    start: Hex,
    move: int,
    barred: Container[Hex] = (),
    halts: Container[Hex] = (),
    cost: Callable[[Hex], int] | None = None,
) -> dict[Hex, Path]:
    """A cheapest path, start included, to every hex within `move`. Entering one of `halts` ends a path."""
    paths: dict[Hex, Path] = {start: (start,)}
    rings: list[list[Hex]] = [[start]] + [[] for _ in range(move)]
    for spent, ring in enumerate(rings[:move]):
        for at in ring:
            if at in halts and at != start:
                continue
            path = paths[at]
            for to in graph.get(at, ()):
                if to not in paths and to not in barred:
                    total = spent + (cost(to) if cost else 1)
                    if total <= move:
                        paths[to] = (*path, to)
                        rings[total].append(to)
    return paths


def _after_a_move(
    before: dict[Hex, list[int]], entity: int, old: Position | None, new: Position | None
) -> dict[Hex, list[int]]:
    after = before.copy()
    if old and (staying := [other for other in after.pop(old.at) if other != entity]):
        after[old.at] = staying
    if new:
        after[new.at] = sorted((*after.get(new.at, ()), entity))
    return after


@mended(Position, _after_a_move)
def occupants(world: World) -> dict[Hex, list[int]]:
    """What is in each occupied hex, in order of id. The hexes come in no order that a rule may rely on."""
    found: dict[Hex, list[int]] = {}
    for entity, position in world.all(Position):
        found.setdefault(position.at, []).append(entity)
    return found
