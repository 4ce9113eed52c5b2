"""The planner's picture of a mat for one build of mover: a ¼″ lattice on every level, joined by links.

It is cautious: every edge and link in it is a leg that the judge accepts on a mat with nobody else on it.
"""

import functools
import itertools
import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from maps.mat import HALF_INCH, INCH, Body, Shape, Spot
from maps.mat_graph import Flags, Floats, Graph, Ints
from maps.mat_paths import HIGH, MODES, SKY, SQUEEZED, TOUCH, Build, Space
from maps.mat_terrain import Solid, Terrain

PITCH = 250
OFFSETS = np.array([(i, j) for i in range(-3, 4) for j in range(-3, 4) if math.gcd(i, j) == 1])
LENGTHS = np.sqrt((OFFSETS**2).sum(axis=1)) * PITCH
FAR = 4.0 * INCH
"""Distances are measured up to this; nothing further off matters. They are stored in 16 bits."""
LONGEST_LEAP = 6 * INCH
MOST_ENTRIES = 12
"""The most nodes of one layer that a start is joined to."""
_BEARINGS = np.array([(i, j) for i in (-1, 0, 1) for j in (-1, 0, 1) if i or j])


class Layer(NamedTuple):
    """The floor, the platforms at one height, the top of one obstacle, or the sky."""

    z: int
    mode: str
    ids: Ints
    """The node at each column and row, or -1."""
    tops: tuple[Solid, ...]


def passes(first: Floats, second: Floats, size: Floats, radius: float) -> Flags:
    """Whether a segment keeps `radius` from everything, given only how far its two ends are from anything."""
    along = (first**2 - second**2 + size**2) / (2 * size)
    nearest = np.where((along > 0) & (along < size), first**2 - along**2, np.minimum(first, second) ** 2)
    return np.asarray(nearest >= radius**2)


class Fields:
    """How far each lattice point is from each outline. Shared by every build on a layout."""

    def __init__(self, terrain: Terrain) -> None:
        columns, rows = terrain.mat.width // PITCH + 1, terrain.mat.depth // PITCH + 1
        self.x, self.y = np.meshgrid(np.arange(columns) * PITCH, np.arange(rows) * PITCH, indexing="ij")
        self._points = np.asarray(shapely.points(self.x, self.y))
        self._known: dict[object, NDArray[np.int16]] = {}
        """Every distance is whole and at most `FAR`, and a layout has hundreds of outlines."""

    def to(self, shapes: list[Solid] | list[Shape]) -> Floats:
        nearest = np.full(self.x.shape, FAR)
        for shape in shapes:
            np.minimum(nearest, self.of(shape), out=nearest)
        return nearest

    def of(self, shape: Shape) -> Floats:
        if shape not in self._known:
            self._known[shape] = self._measure(shapely.Polygon(shape.outline))
        return self._known[shape].astype(np.float64)

    def inward(self, tops: tuple[Solid, ...]) -> Floats:
        """How far inside some platforms each point is; negative outside them."""
        if tops not in self._known:
            area = shapely.union_all([shapely.Polygon(top.outline).buffer(1, quad_segs=1) for top in tops])
            inside = shapely.contains_xy(area, self.x, self.y)
            self._known[tops] = np.where(inside, self._measure(area.boundary), np.int16(-1))
        return self._known[tops].astype(np.float64)

    def _measure(self, shape: shapely.Geometry) -> NDArray[np.int16]:
        left, top, right, bottom = shapely.bounds(shape)
        near = (self.x > left - FAR) & (self.x < right + FAR) & (self.y > top - FAR) & (self.y < bottom + FAR)
        field = np.full(self.x.shape, FAR, dtype=np.int16)
        field[near] = np.minimum(np.floor(shapely.distance(self._points[near], shape)), FAR)
        return field


class Lattice:
    def __init__(self, terrain: Terrain, build: Build) -> None:
        self.terrain, self.build, self.fields = terrain, build, _fields(terrain)
        self.layers: list[Layer] = []
        self._count = 0
        parts = [self._layer(*plan) for plan in self._plans()]
        neighbours, usable, self.roomy = (np.concatenate(column) for column in zip(*parts, strict=True))
        self._cells = np.concatenate([np.flatnonzero(layer.ids >= 0) for layer in self.layers])
        self.x, self.y = self.per_node(self.fields.x), self.per_node(self.fields.y)
        sizes = [int((layer.ids >= 0).sum()) for layer in self.layers]
        self.layer = np.repeat(np.arange(len(sizes)), sizes)
        self.z = np.repeat([layer.z for layer in self.layers], sizes)
        self.restful = np.repeat([layer.mode == "walk" for layer in self.layers], sizes) & self.roomy
        """Whether a move can end there, standing."""
        self.pit = np.where(self.z == 0, self.per_node(self.fields.to(terrain.chasms)) - build.radius, FAR)
        """The gap from the base to the nearest pit."""
        table = np.concatenate([np.zeros((0, 6)), *Links(self).rows()])
        self.source, self.target = table[:, 0].astype(np.int64), table[:, 1].astype(np.int64)
        self.flat, self.rise, self.risky = table[:, 2], table[:, 3], table[:, 4] > 0
        self.modes = table[:, 5].astype(np.int64)
        nodes, offsets = np.nonzero(usable)
        self.graph = Graph(
            len(self.x),
            np.append(nodes, self.source),
            np.append(neighbours[usable], self.target),
            np.append(LENGTHS[offsets], self.flat + self.rise),
            MOST_ENTRIES * len(self.layers),
        )
        self.slots = self.graph.last_slots(self.source)
        """Where each link is in the graph."""
        self._link_at = np.full(len(self.graph.targets), -1, dtype=np.int32)
        self._link_at[self.slots] = np.arange(len(self.slots))
        self.blocked_by = functools.lru_cache(maxsize=64)(self._blocked_by)
        """The slots of the edges and links that another miniature is in the way of."""

    def per_node(self, field: NDArray[np.generic]) -> Floats:
        return np.asarray(field.ravel()[self._cells], dtype=np.float64)

    def spot(self, node: int) -> Spot:
        return int(self.x[node]), int(self.y[node]), int(self.z[node])

    def nearest(self, layer: Layer, x: int, y: int, cells: int) -> list[int]:
        """A layer's nodes within some cells of a point, nearest first."""
        column, row = round(x / PITCH), round(y / PITCH)
        block = layer.ids[max(0, column - cells) : column + cells + 1, max(0, row - cells) : row + cells + 1]
        nodes = block[block >= 0]
        order = np.argsort((self.x[nodes] - x) ** 2 + (self.y[nodes] - y) ** 2, kind="stable")
        return [int(node) for node in nodes[order]]

    def links_between(self, source: int, target: int) -> list[int]:
        """None, if the two are joined by an edge within a layer."""
        links = [int(self._link_at[slot]) for slot in self.graph.between(source, target)]
        return links if links[0] >= 0 else []

    def _blocked_by(self, other: Body) -> Ints:
        reach, height = other.radius + self.build.radius, self.build.height
        centres = np.sqrt((self.x - other.x) ** 2 + (self.y - other.y) ** 2)
        level = (other.z < self.z + height) & (other.z + other.height > self.z)
        slots, here = self.graph.leaving(np.flatnonzero(level & (centres < reach + LENGTHS.max())))
        there = self.graph.targets[slots]
        walks = self._link_at[slots] < 0
        slots, here, there = slots[walks], here[walks], there[walks]
        size = np.sqrt((self.x[here] - self.x[there]) ** 2 + (self.y[here] - self.y[there]) ** 2)
        slots = slots[~passes(centres[here], centres[there], size, reach - 1)]
        links = np.flatnonzero(centres[self.source] < reach + self.flat)
        source, target = self.source[links], self.target[links]
        rising = self.z[target] > self.z[source]
        low, high = np.where(rising, source, target), np.where(rising, target, source)
        x, y = other.x - self.x[low], other.y - self.y[low]
        dx, dy = self.x[high] - self.x[low], self.y[high] - self.y[low]
        share = np.clip((x * dx + y * dy) / np.maximum(dx * dx + dy * dy, 1), 0, 1)
        top, square = other.z + other.height, (reach - 1) ** 2
        column = (x * x + y * y < square) & (top > self.z[low])
        across = ((x - dx * share) ** 2 + (y - dy * share) ** 2 < square) & (top > self.z[high])
        return np.append(slots, self.slots[links[(column | across) & (other.z < self.z[high] + height)]])

    def _plans(self) -> Iterator[tuple[int, str, tuple[Solid, ...]]]:
        for z in self.terrain.levels:
            yield z, "walk", tuple(solid for solid in self.terrain.platforms if solid.top == z)
        for solid in self.terrain.solids:
            if solid.climbable and not self.terrain.surface((*solid.centre, solid.top)):
                yield solid.top, "climb", (solid,)
        if self.build.flies:
            yield SKY, "fly", ()

    def _layer(self, z: int, mode: str, tops: tuple[Solid, ...]) -> tuple[NDArray[np.int32], Flags, Flags]:
        fields, radius, mat = self.fields, self.build.radius, self.terrain.mat
        solids = [it for it in self.terrain.solids if it.bottom < z + self.build.height and it.top > z]
        room = clear = fields.to(solids)
        gates = [it for it in solids if it.gate in self.build.gates and mode == "walk"]
        for gate in gates:
            jambs = [it for it in solids if it.feature == gate.feature and it not in gates and it.bottom <= z]
            rest = fields.to([it for it in solids if it.feature != gate.feature])
            through = (fields.to([gate]) < radius - 2) & (fields.to(jambs) >= PITCH / 2 + SQUEEZED)
            clear = np.where(through, rest, clear)
        support = np.full(room.shape, FAR)
        if mode == "climb":
            support = np.where(fields.to(list(tops)) <= PITCH * 0.75, FAR, -1.0)
        elif tops:
            support = fields.inward(tops)
        if z < HIGH and not (z and mode == "walk"):
            support = np.minimum(support, fields.to(self.terrain.chasms) - 1)
        free = (clear >= radius) & (support >= 0)
        free &= (np.minimum(fields.x, mat.width - fields.x) >= radius) & (fields.y >= radius)
        free &= fields.y <= mat.depth - radius
        ids = np.full(free.shape, -1)
        ids[free] = own = np.arange(self._count, self._count + free.sum())
        self._count += len(own)
        self.layers.append(Layer(z, mode, ids, tops))
        columns, rows = np.nonzero(free)
        there = np.pad(ids, 3, constant_values=-1)[
            columns[:, None] + OFFSETS[:, 0] + 3, rows[:, None] + OFFSETS[:, 1] + 3
        ]
        neighbours = np.where(there >= 0, there, own[:, None])
        local = neighbours - (self._count - len(own))
        gaps, footing, roomy = clear[free], support[free], room[free] >= radius
        usable = (there >= 0) & (footing[:, None] + footing[local] >= LENGTHS)
        wide = np.where(roomy[:, None] & roomy[local], room[free][:, None], gaps[:, None])
        usable &= passes(wide, gaps[local], LENGTHS, radius)
        usable &= (roomy[:, None] & roomy[local]) | (LENGTHS < 1.5 * PITCH)
        return neighbours.astype(np.int32), usable, roomy


class Links:
    """Finds the climbs, jumps and flights between a lattice's layers.

    A row is: source, target, level distance, cost of climbing, whether it can hurt, and mode.
    """

    def __init__(self, lattice: Lattice) -> None:
        self.lattice, self.fields = lattice, lattice.fields
        self.terrain, self.build = lattice.terrain, lattice.build
        self.layers = [layer for layer in lattice.layers if layer.mode != "fly" and (layer.ids >= 0).any()]
        self.column, self.row = (lattice.x // PITCH).astype(np.int64), (lattice.y // PITCH).astype(np.int64)
        self._gaps: dict[tuple[int, int], Floats] = {}

    def rows(self) -> Iterator[Floats]:
        for upper in self.layers[1:]:
            yield from self._edges(upper)
            if upper.mode == "walk":
                yield self._leaps(upper)
        yield from self._stairs()
        if self.build.flies:
            yield from self._flights()

    def _room(self, low: int, high: int) -> Floats:
        """The distance to whatever a mover would meet between standing at one height and at another."""
        if (low, high) not in self._gaps:
            head = high + self.build.height
            solids = [it for it in self.terrain.solids if it.bottom < head and it.top > low]
            self._gaps[low, high] = self.fields.to(solids)
        return self._gaps[low, high]

    def _at(self, field: Floats, nodes: Ints) -> Floats:
        return np.asarray(field[self.column[nodes], self.row[nodes]])

    def _flat(self, a: Ints, b: Ints) -> Floats:
        x, y = self.lattice.x, self.lattice.y
        return np.asarray(np.sqrt((x[a] - x[b]) ** 2 + (y[a] - y[b]) ** 2) + 1)

    def _rows(self, mode: str, source: Ints, target: Ints, risky: Flags | bool = False) -> Floats:
        rise = np.abs(self.lattice.z[source] - self.lattice.z[target])
        risky = risky | (rise >= HIGH) if mode == "jump" else risky
        figures = self._flat(source, target), rise * (mode == "climb"), risky, MODES.index(mode)
        return np.column_stack(np.broadcast_arrays(source, target, *figures))

    def _edges(self, upper: Layer) -> Iterator[Floats]:
        """Between each node beside a layer and the nearest node on it."""
        grid, radius = self.lattice, self.build.radius
        outside = self._at(self.fields.to(list(upper.tops)), np.arange(len(grid.x)))
        beside = (outside <= radius + INCH) & (grid.z <= upper.z) & grid.roomy
        low = np.flatnonzero(beside & (upper.ids[self.column, self.row] != np.arange(len(grid.x))))
        for z in np.unique(grid.z[low]).tolist():
            low = low[(grid.z[low] != z) | (self._at(self._room(z, upper.z), low) >= radius)]
        on = np.pad(upper.ids >= 0, 1)
        tops = upper.ids[on[1:-1, 1:-1] & ~(on[:-2, 1:-1] & on[2:, 1:-1] & on[1:-1, :-2] & on[1:-1, 2:])]
        squares = (grid.x[low, None] - grid.x[tops]) ** 2 + (grid.y[low, None] - grid.y[tops]) ** 2
        above = upper.ids[self.column[low], self.row[low]]
        high = np.where(above >= 0, above, tops[np.argmin(squares, axis=1)])
        flat, level = self._flat(low, high), self._room(upper.z, upper.z)
        clear = grid.roomy[high] & passes(self._at(level, low), self._at(level, high), flat, radius)
        if upper.z < HIGH:
            pits = self.fields.to(self.terrain.chasms)
            clear &= self._at(pits, low) + self._at(pits, high) > flat
        low, high = low[clear], high[clear]
        rim = (outside[low] < radius + PITCH) & grid.restful[low]
        yield self._rows("jump", high[rim], low[rim])
        if self.build.climbs:
            yield from self._climbs(upper, low, high)

    def _climbs(self, upper: Layer, low: Ints, high: Ints) -> Iterator[Floats]:
        up, down, deadly = (np.zeros(len(low), dtype=bool) for _ in range(3))
        for solid in {it: None for top in upper.tops for it in self.terrain.around(*top.box, 2 * INCH)}:
            if solid.climbable and solid.top >= upper.z - HALF_INCH:
                foot = self._grip(solid, low, self.lattice.z[low])
                turn, head = self._grip(solid, low, upper.z), self._grip(solid, high, upper.z)
                held = (foot <= HALF_INCH) & (turn <= HALF_INCH) & (head <= HALF_INCH)
                up |= held & (foot <= TOUCH)
                down |= held & (head <= TOUCH)
                deadly |= held & ("deadly" in solid.types)
        yield self._rows("climb", low[up], high[up], deadly[up])
        yield self._rows("climb", high[down], low[down], deadly[down])

    def _grip(self, solid: Solid, nodes: Ints, z: Floats | int) -> Floats:
        flat = np.maximum(self._at(self.fields.of(solid), nodes) - self.build.radius, 0)
        below = 0 if "hoist" in solid.types else np.maximum(solid.bottom - z - self.build.height, 0)
        return np.asarray(np.sqrt(flat**2 + np.maximum(z - solid.top, below) ** 2))

    def _leaps(self, upper: Layer) -> Floats:
        """Jumps from a platform's edge to another platform, or over something to the floor beyond."""
        radius, inward = self.build.radius, self.fields.inward(upper.tops)
        landing = np.full(inward.shape, -1)
        for layer in self.layers:
            if layer.mode == "walk" and layer.z <= upper.z:
                free = (layer.ids >= 0) & (self._room(layer.z, upper.z) >= radius)
                landing = np.where(free, layer.ids, landing)
        flyable = self._room(upper.z, upper.z) >= radius + PITCH / 4
        if upper.z < HIGH:
            flyable &= self.fields.to(self.terrain.chasms) >= PITCH
        columns, rows = np.nonzero((upper.ids >= 0) & (inward < PITCH) & flyable)
        strides = np.arange(1, LONGEST_LEAP // PITCH)
        xs = np.clip(columns[:, None, None] + _BEARINGS[:, 0, None] * strides, 0, inward.shape[0] - 1)
        ys = np.clip(rows[:, None, None] + _BEARINGS[:, 1, None] * strides, 0, inward.shape[1] - 1)
        nodes, on_mat = landing[xs, ys], (xs % (inward.shape[0] - 1) > 0) & (ys % (inward.shape[1] - 1) > 0)
        reached = np.logical_and.accumulate(flyable[xs, ys] & on_mat, axis=2) & (inward[xs, ys][:, :, :1] < 0)
        crossed = np.logical_or.accumulate((nodes < 0) & (strides * PITCH > radius + PITCH), axis=2)
        lands = reached & (nodes >= 0) & (crossed | (self.lattice.z[nodes] > 0))
        lands &= np.cumsum(lands, axis=2) == 1
        return self._rows("jump", upper.ids[columns, rows][np.nonzero(lands)[0]], nodes[lands])

    def _stairs(self) -> Iterator[Floats]:
        grid, space = self.lattice, Space(self.terrain, self.build)
        for feature in self.terrain.mat.features:
            steps = [it for it in self.terrain.solids if it.feature == feature.key and "stairs" in it.types]
            if not steps:
                continue
            foot, head = min(steps, key=lambda it: it.top), max(steps, key=lambda it: it.top)
            below = max(z for z in self.terrain.levels if z <= foot.bottom)
            near = (grid.per_node(self.fields.of(foot)) <= self.build.radius + TOUCH) & (grid.z == below)
            tops = [grid.nearest(it, *head.centre, 4)[:1] for it in self.layers if it.z == head.top]
            for ends in itertools.product(np.flatnonzero(near).tolist(), itertools.chain(*tops)):
                for source, target in (ends, ends[::-1]):
                    step = space.step(grid.spot(source), ("climb", *grid.spot(target)))
                    if not step.fault:
                        yield np.array([[source, target, step.flat + 1, step.rise, 0, MODES.index("climb")]])

    def _flights(self) -> Iterator[Floats]:
        """Straight up into the sky, and down from it, wherever nothing is overhead."""
        sky = self.lattice.layers[-1].ids
        for layer in self.layers:
            if layer.mode == "walk":
                bare = (layer.ids >= 0) & (self._room(layer.z, SKY) >= self.build.radius)
                yield self._rows("fly", layer.ids[bare], sky[bare])
                yield self._rows("fly", sky[bare], layer.ids[bare])


@functools.lru_cache(maxsize=3)
def _fields(terrain: Terrain) -> Fields:
    return Fields(terrain)


@functools.lru_cache(maxsize=10)
def lattice_of(terrain: Terrain, build: Build) -> Lattice:
    return Lattice(terrain, build)
