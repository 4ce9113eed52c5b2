"""The planner: everywhere that a mover can get to, and a way there. It only proposes; the judge decides."""

from collections.abc import Iterator, Sequence

import numpy as np

from maps.mat import INCH, Body, Spot, length
from maps.mat_graph import Flags, Floats, Ints
from maps.mat_lattice import MOST_ENTRIES, PITCH, lattice_of
from maps.mat_paths import HIGH, MODES, Leg, Path, Route, Space
from maps.mat_terrain import Solid

DETOUR = 1.014
"""The most by which a way along the lattice is longer than the straight line that it stands for."""


def _along_lattice(cost: float) -> float:
    """The most that a way can cost on the lattice, if it is to cost this much once it is straightened."""
    return cost * DETOUR + 2 * PITCH


class Reach:
    """The cheapest way to every node within `limit` of a start.

    With `shun`, it is the cheapest safe way: it keeps off those platforms, and takes no drop that hurts and
    no deadly climb. With `on_foot`, it only walks.
    """

    def __init__(
        self,
        space: Space,
        start: Spot,
        limit: float,
        shun: Sequence[Solid] | None = None,
        on_foot: bool = False,
    ) -> None:
        self.space, self.start, self.limit, self.shun, self.on_foot = space, start, limit, shun, on_foot
        self.lattice = grid = lattice_of(space.terrain, space.build)
        near = (grid.x - start[0]) ** 2 + (grid.y - start[1]) ** 2 <= (limit + 2 * PITCH) ** 2
        if on_foot:
            near &= grid.z == start[2]
        shut = [grid.slots] if on_foot else [] if shun is None else [grid.slots[grid.risky]]
        for solid in shun or ():
            on = (grid.z == solid.top) & (grid.per_node(grid.fields.of(solid)) <= 2)
            shut.append(grid.graph.leaving(np.flatnonzero(on))[0])
            near &= ~on
        self.nodes = nodes = np.flatnonzero(near)
        """The lattice's nodes that were searched. Every other array here has one entry for each."""
        self.x, self.y, self.z = grid.x[nodes], grid.y[nodes], grid.z[nodes]
        self._searched = near
        reach = limit + space.build.radius + 2 * PITCH
        others = (it for it in space.others if length(it.x - start[0], it.y - start[1]) < reach + it.radius)
        closed = np.concatenate([grid.slots[:0], *shut, *map(grid.blocked_by, others)])
        self._first = dict(self._first_legs())
        changes: list[tuple[Ints, Floats | float]] = [(closed, np.inf)]
        if space.free_climb:
            changes.insert(0, (grid.slots, np.ceil(grid.flat)))
        entries = {node: cost + 1 for node, (_, cost) in self._first.items()}
        self._costs, self._before = grid.graph.search(entries, _along_lattice(limit), changes)
        self._arrivals: dict[int, tuple[int, Path]] = {}
        self.cost: Floats = self._costs[nodes]
        self.ends: Flags = grid.restful[nodes] & (self.cost <= limit)
        """Where it can stop, standing."""
        for token in space.tokens:
            self.ends &= (self.z != token.z) | (self.gaps(token) > 3)

    def gaps(self, body: Body) -> Floats:
        """The horizontal gap from the mover's base at each node to another."""
        centres = np.sqrt((self.x - body.x) ** 2 + (self.y - body.y) ** 2)
        return np.asarray(centres - body.radius - self.space.build.radius)

    def spot(self, index: int) -> Spot:
        return self.lattice.spot(int(self.nodes[index]))

    def route(self, goal: Spot, hasty: bool = False, budget: float | None = None) -> Route | None:
        """A legal way to exactly this spot. A `hasty` one is found sooner, and may miss a short cut."""
        limit = self.limit if budget is None else min(budget, self.limit)
        standing = self.space.terrain.surface(self.start)
        for mode in ("walk", "fly")[not standing : 1 + (self.space.build.flies and not self.on_foot)]:
            direct = self.space.judge(self.start, ((mode, *goal),), limit)
            if not direct.fault and (mode == "fly" or not self._strays(self.start, goal)):
                return direct
        if self.space.no_footing(goal):
            return None
        grid = self.lattice
        layer = next(it for it in grid.layers if it.z == goal[2] and it.mode == "walk")
        ranked = sorted(
            (round(self._costs[node] + length(grid.x[node] - goal[0], grid.y[node] - goal[1])), node)
            for node in grid.nearest(layer, goal[0], goal[1], 2)
            if self._searched[node] and self._costs[node] <= _along_lattice(limit)
        )
        for _, node in ranked[:4]:
            path = self._straightened((*self._legs(node), ("walk", *goal)), hasty)
            route = self.space.judge(self.start, path, limit)
            if not route.fault:
                return route
        return None

    def _first_legs(self) -> Iterator[tuple[int, tuple[str, float]]]:
        """The start is seldom on the lattice, so the judge is asked how it can join it."""
        space, (x, y, z) = self.space, self.start
        standing = space.terrain.surface(self.start)
        modes: tuple[str, ...]
        for layer in self.lattice.layers:
            if layer.tops and not any(top.near(x, y, 2 * INCH) for top in layer.tops):
                continue
            if layer.mode == "fly":
                modes, cells, most = ("fly",) if not self.on_foot else (), 1, 2
            elif standing:
                modes, cells, most = (
                    ("walk",) if (layer.z, layer.mode) == (z, "walk") else (),
                    3,
                    MOST_ENTRIES,
                )
            else:
                modes, cells, most = (
                    ("jump", "climb")[layer.mode == "climb" :] if not self.on_foot else (),
                    6,
                    6,
                )
            found = 0
            for node in self.lattice.nearest(layer, x, y, cells)[: most * 4] if modes else ():
                for mode in modes if self._searched[node] and found < most else ():
                    step = space.step(self.start, (mode, *self.lattice.spot(node)), not standing)
                    if not step.fault and (self.shun is None or mode != "jump" or z - layer.z < HIGH):
                        found += 1
                        yield node, (mode, step.flat + (0 if space.free_climb else step.rise))
                        break

    def _legs(self, node: int) -> Path:
        legs: Path = ()
        while node != self.lattice.graph.size:
            if node not in self._arrivals:
                self._arrivals[node] = self._arrival(node)
            node, last = self._arrivals[node]
            legs = last + legs
        return legs

    def _arrival(self, node: int) -> tuple[int, Path]:
        """The node before one, and the leg from it. There is none in the sky."""
        grid, before = self.lattice, int(self._before[node])
        mode = layer = grid.layers[grid.layer[node]].mode
        if before == grid.graph.size:
            mode = self._first[node][0]
        elif links := grid.links_between(before, node):
            links = [it for it in links if self.shun is None or not grid.risky[it]]
            cheapest = min(links, key=lambda it: 0 if self.space.free_climb else grid.rise[it])
            mode = MODES[grid.modes[cheapest]]
        return before, () if layer == "fly" else ((mode, *grid.spot(node)),)

    def _straightened(self, path: Path, hasty: bool) -> Path:
        legs: list[Leg] = []
        here, index = self.start, 0
        while index < len(path):
            mode, last = path[index][0], index
            while mode in ("walk", "fly") and last + 1 < len(path) and path[last + 1][0] in (mode, "walk"):
                last += 1
            while last > index and not self._straight(here, mode, path[last][1:]):
                last = self._furthest(here, mode, path, index, last) if hasty else last - 1
            if path[last][1:] != here:
                here = path[last][1:]
                legs.append((mode, *here))
            index = last + 1
        return tuple(legs)

    def _straight(self, here: Spot, mode: str, there: Spot) -> bool:
        return not (
            self.space.step(here, (mode, *there)).fault or (mode == "walk" and self._strays(here, there))
        )

    def _furthest(self, here: Spot, mode: str, path: Path, clear: int, blocked: int) -> int:
        """By halving, a leg that can be gone straight to although the next cannot."""
        while blocked - clear > 1:
            middle = (clear + blocked) // 2
            if self._straight(here, mode, path[middle][1:]):
                clear = middle
            else:
                blocked = middle
        return clear

    def _strays(self, a: Spot, b: Spot) -> bool:
        return any(it.top == a[2] and it.span(a[0], a[1], b[0], b[1]) for it in self.shun or ())


def as_far_as(space: Space, route: Route, budget: float, hasty: bool = False) -> Iterator[Route]:
    """The legal ways to stop along a route within a budget, furthest first. If `hasty`, they thin out."""
    left = furthest = min(budget, route.cost + 1)
    while left > 0:
        path = space.shortened(route, left)
        crowded = path and path[-1][0] != "jump" and space.no_room(path[-1][1:])
        if not crowded and not (part := space.judge(route.start, path, budget)).fault:
            yield part
        left -= max(INCH / 8, (furthest - left) / 2 * hasty)
