"""The planner: everywhere that a mover can get to, and a way there. It only proposes; the judge decides."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import dijkstra

from maps.mat import INCH, Body, Spot, length
from maps.mat_lattice import LENGTHS, PITCH, Flags, Floats, Ints, lattice_of, passes
from maps.mat_paths import HIGH, MODES, Leg, Path, Route, Space
from maps.mat_terrain import Solid

DETOUR = 1.014
"""The most by which a way along the lattice is longer than the straight line that it stands for."""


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
        for solid in shun or ():
            near &= (grid.z != solid.top) | (grid.per_node(grid.fields.of(solid)) > 2)
        self.nodes = nodes = np.flatnonzero(near)
        """The lattice's nodes that were searched. Every other array here has one entry for each."""
        self.x, self.y, self.z = grid.x[nodes], grid.y[nodes], grid.z[nodes]
        self._index = np.full(len(near), -1, dtype=np.int32)
        self._index[nodes] = np.arange(len(nodes))
        reach = limit + space.build.radius + 2 * PITCH
        self._others = [
            it for it in space.others if length(it.x - start[0], it.y - start[1]) < reach + it.radius
        ]
        self._first = dict(self._first_legs())
        self._links = self._usable_links()
        furthest = limit * DETOUR + 2 * PITCH
        costs, before = dijkstra(self._graph(), True, [len(nodes)], True, limit=furthest)
        self._before = before[0]
        self.cost: Floats = costs[0, :-1]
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

    def route(self, goal: Spot, hasty: bool = False) -> Route | None:
        """A legal way to exactly this spot. A `hasty` one is found sooner, and may miss a short cut."""
        standing = self.space.terrain.surface(self.start)
        for mode in ("walk", "fly")[not standing : 1 + (self.space.build.flies and not self.on_foot)]:
            direct = self.space.judge(self.start, ((mode, *goal),), self.limit)
            if not direct.fault and (mode == "fly" or not self._strays(self.start, goal)):
                return direct
        if self.space.no_footing(goal):
            return None
        layer = next(it for it in self.lattice.layers if it.z == goal[2] and it.mode == "walk")
        found = [int(index) for index in self._index[self.lattice.nearest(layer, goal[0], goal[1], 2)]]
        ranked = sorted(
            (round(self.cost[index] + length(self.x[index] - goal[0], self.y[index] - goal[1])), index)
            for index in found
            if index >= 0 and self.cost[index] < np.inf
        )
        for _, index in ranked[:4]:
            path = self._straightened((*self._legs(index), ("walk", *goal)), hasty)
            route = self.space.judge(self.start, path, self.limit)
            if not route.fault:
                return route
        return None

    def _graph(self) -> csr_matrix:
        grid, nodes, count = self.lattice, self.nodes, len(self.nodes)
        there = self._index[grid.neighbours[nodes]]
        usable = grid.open[nodes] & (there >= 0)
        for other in self._others:
            reach = other.radius + self.space.build.radius
            centres = self.gaps(other) + reach
            rows = np.flatnonzero((centres < reach + LENGTHS.max()) & self._level_with(other, self.z, self.z))
            usable[rows] &= passes(centres[rows, None], centres[there[rows]], LENGTHS, reach - 1)
        links = self._links
        sources = np.concatenate([self._index[grid.source[links]], np.full(len(self._first), count)])
        targets = np.concatenate(
            [self._index[grid.target[links]], np.array(list(self._first), dtype=np.int64)]
        )
        weights = np.concatenate([self._link_costs(links), [cost + 1 for _, cost in self._first.values()]])
        order = np.argsort(sources, kind="stable")
        walks = np.append(usable.sum(axis=1), 0)
        slots = np.cumsum(walks)[sources[order]]
        rows = np.concatenate([[0], np.cumsum(walks + np.bincount(sources, minlength=count + 1))])
        # Every weight is whole, so that sums are exact and ties fall the same way on every machine.
        data = np.insert(
            np.broadcast_to(np.ceil(LENGTHS), usable.shape)[usable], slots, np.ceil(weights[order])
        )
        columns = np.insert(there[usable], slots, targets[order])
        return csr_matrix(
            (data, columns.astype(np.int32), rows.astype(np.int32)), shape=(count + 1, count + 1)
        )

    def _level_with(self, other: Body, low: Floats, high: Floats) -> Flags:
        return (other.z < high + self.space.build.height) & (other.z + other.height > low)

    def _link_costs(self, links: Ints) -> Floats:
        return self.lattice.flat[links] + (0 if self.space.free_climb else self.lattice.rise[links])

    def _usable_links(self) -> Ints:
        grid = self.lattice
        usable = (self._index[grid.source] >= 0) & (self._index[grid.target] >= 0) & (not self.on_foot)
        links = np.flatnonzero(usable if self.shun is None else usable & ~grid.risky)
        if not (len(links) and self._others):
            return links
        rising = grid.z[grid.target[links]] > grid.z[grid.source[links]]
        low = np.where(rising, grid.source[links], grid.target[links])
        high = np.where(rising, grid.target[links], grid.source[links])
        x, y, z, size, height = np.array(self._others, dtype=np.float64).T[:, :, None]
        x, y, reach = x - grid.x[low], y - grid.y[low], (size + self.space.build.radius - 1) ** 2
        dx, dy = grid.x[high] - grid.x[low], grid.y[high] - grid.y[low]
        share = np.clip((x * dx + y * dy) / np.maximum(dx * dx + dy * dy, 1), 0, 1)
        column = (x * x + y * y < reach) & (z + height > grid.z[low])
        level = ((x - dx * share) ** 2 + (y - dy * share) ** 2 < reach) & (z + height > grid.z[high])
        blocked = (column | level) & (z < grid.z[high] + self.space.build.height)
        return np.asarray(links[~blocked.any(axis=0)])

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
                modes, cells, most = ("walk",) if (layer.z, layer.mode) == (z, "walk") else (), 3, 12
            else:
                modes, cells, most = (
                    ("jump", "climb")[layer.mode == "climb" :] if not self.on_foot else (),
                    6,
                    6,
                )
            found = 0
            for node in self.lattice.nearest(layer, x, y, cells)[: most * 4] if modes else ():
                index = int(self._index[node])
                for mode in modes if index >= 0 and found < most else ():
                    step = space.step(self.start, (mode, *self.lattice.spot(node)), not standing)
                    if not step.fault and (self.shun is None or mode != "jump" or z - layer.z < HIGH):
                        found += 1
                        yield index, (mode, step.flat + (0 if space.free_climb else step.rise))
                        break

    def _legs(self, index: int) -> Path:
        grid, legs = self.lattice, list[Leg]()
        while (before := int(self._before[index])) >= 0:
            node = self.nodes[index]
            if before == len(self.nodes):
                mode = self._first[index][0]
            elif (grid.open[self.nodes[before]] & (grid.neighbours[self.nodes[before]] == node)).any():
                mode = grid.layers[grid.layer[node]].mode
            else:
                links = self._links
                links = links[(grid.source[links] == self.nodes[before]) & (grid.target[links] == node)]
                mode = MODES[grid.modes[links[np.argmin(self._link_costs(links))]]]
            if grid.layers[grid.layer[node]].mode != "fly":
                legs.append((mode, *self.spot(index)))
            index = before
        return tuple(reversed(legs))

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


def as_far_as(space: Space, route: Route, budget: float) -> Iterator[Route]:
    """The legal ways to stop along a route within a budget, furthest first."""
    left = min(budget, route.cost + 1)
    while left > 0:
        part = space.judge(route.start, space.shortened(route, left), budget)
        if not part.fault:
            yield part
        left -= INCH / 8
