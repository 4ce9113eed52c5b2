"""The planner's picture of a mat for one build of mover: a ¼″ lattice on every level, joined by links.

It is cautious: every edge and link in it is a leg that the judge accepts on a mat with nobody else on it.
"""

import functools
import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from maps.mat import HALF_INCH, INCH, Shape, Spot
from maps.mat_paths import HIGH, MODES, SKY, SQUEEZED, TOUCH, Build, Space
from maps.mat_terrain import Solid, Terrain

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]

PITCH = 250
OFFSETS = np.array([(i, j) for i in range(-3, 4) for j in range(-3, 4) if math.gcd(i, j) == 1])
LENGTHS = np.sqrt((OFFSETS**2).sum(axis=1)) * PITCH
FAR = 4.0 * INCH
"""Distances are measured up to this; nothing further off matters."""
LONGEST_LEAP = 6 * INCH
_BEARINGS = ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))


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
        self._known: dict[object, Floats] = {}

    def to(self, shapes: list[Solid] | list[Shape]) -> Floats:
        nearest = np.full(self.x.shape, FAR)
        for shape in shapes:
            if shape not in self._known:
                self._known[shape] = self._measure(shapely.Polygon(shape.outline))
            np.minimum(nearest, self._known[shape], out=nearest)
        return nearest

    def inward(self, tops: tuple[Solid, ...]) -> Floats:
        """How far inside some platforms each point is; negative outside them."""
        if tops not in self._known:
            area = shapely.union_all([shapely.Polygon(top.outline).buffer(1, quad_segs=1) for top in tops])
            inside = shapely.contains_xy(area, self.x, self.y)
            self._known[tops] = np.where(inside, self._measure(area.boundary), -1.0)
        return self._known[tops]

    def _measure(self, shape: shapely.Geometry) -> Floats:
        left, top, right, bottom = shapely.bounds(shape)
        near = (self.x > left - FAR) & (self.x < right + FAR) & (self.y > top - FAR) & (self.y < bottom + FAR)
        field = np.full(self.x.shape, FAR)
        field[near] = np.minimum(np.floor(shapely.distance(self._points[near], shape)), FAR)
        return field


class Lattice:
    def __init__(self, terrain: Terrain, build: Build) -> None:
        self.terrain, self.build, self.fields = terrain, build, _fields(terrain)
        self.layers: list[Layer] = []
        self._count = 0
        parts = [self._layer(*plan) for plan in self._plans()]
        self.neighbours, self.open, self.roomy = (
            np.concatenate(column) for column in zip(*parts, strict=True)
        )
        self.x, self.y = self.per_node(self.fields.x), self.per_node(self.fields.y)
        sizes = [int((layer.ids >= 0).sum()) for layer in self.layers]
        self.layer = np.repeat(np.arange(len(sizes)), sizes)
        self.z = np.repeat([layer.z for layer in self.layers], sizes)
        self.restful = np.repeat([layer.mode == "walk" for layer in self.layers], sizes) & self.roomy
        """Whether a move can end there, standing."""
        self.pit = np.where(self.z == 0, self.per_node(self.fields.to(terrain.pits)) - build.radius, FAR)
        """The gap from the base to the nearest pit."""
        self._space = Space(terrain, build)
        rows = [row for pair in dict.fromkeys(self._pairs()) if (row := self._link(*pair))]
        table = np.array(rows, dtype=np.float64).reshape(-1, 6)
        if build.flies:
            table = np.concatenate([table, self._flights()])
        self.source, self.target = table[:, 0].astype(np.int64), table[:, 1].astype(np.int64)
        self.flat, self.rise, self.risky = table[:, 2], table[:, 3], table[:, 4] > 0
        self.modes = table[:, 5].astype(np.int64)

    def per_node(self, field: NDArray[np.generic]) -> Floats:
        return np.concatenate([field[layer.ids >= 0] for layer in self.layers]).astype(np.float64)

    def spot(self, node: int) -> Spot:
        return int(self.x[node]), int(self.y[node]), int(self.z[node])

    def nearest(self, layer: Layer, x: int, y: int, cells: int) -> list[int]:
        """A layer's nodes within some cells of a point, nearest first."""
        column, row = round(x / PITCH), round(y / PITCH)
        block = layer.ids[max(0, column - cells) : column + cells + 1, max(0, row - cells) : row + cells + 1]
        nodes = block[block >= 0]
        order = np.argsort((self.x[nodes] - x) ** 2 + (self.y[nodes] - y) ** 2, kind="stable")
        return [int(node) for node in nodes[order]]

    def _plans(self) -> Iterator[tuple[int, str, tuple[Solid, ...]]]:
        for z in self.terrain.levels:
            yield z, "walk", tuple(solid for solid in self.terrain.platforms if solid.top == z)
        for solid in self.terrain.solids:
            if solid.climbable and not self.terrain.surface((*solid.centre, solid.top)):
                yield solid.top, "climb", (solid,)
        if self.build.flies:
            yield SKY, "fly", ()

    def _layer(self, z: int, mode: str, tops: tuple[Solid, ...]) -> tuple[Ints, Flags, Flags]:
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
        if z < HIGH:
            support = np.minimum(support, fields.to(self.terrain.pits) - 1)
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
        return neighbours, usable, roomy

    def _pairs(self) -> Iterator[tuple[int, int, str]]:
        """Climbs and jumps that might be legal."""
        radius, layers = self.build.radius, [layer for layer in self.layers if layer.mode != "fly"]
        for upper in layers[1:]:
            outside = self.fields.to(list(upper.tops))
            holds = [it for it in self.terrain.solids if it.climbable and it.top >= upper.z - HALF_INCH]
            grasp = (self.fields.to(holds) <= radius + TOUCH) & (outside <= radius + INCH)
            rim = (outside >= radius) & (outside < radius + PITCH)
            for lower in layers:
                if lower is upper or lower.z > upper.z:
                    continue
                for node in lower.ids[(lower.ids >= 0) & (grasp | rim)].tolist():
                    x, y, _ = self.spot(node)
                    for top in self.nearest(upper, x, y, (radius + INCH) // PITCH + 1)[:1]:
                        yield top, node, "jump"
                        if grasp[x // PITCH, y // PITCH]:
                            yield from ((node, top, "climb"), (top, node, "climb"))
            if upper.mode == "walk":
                yield from self._leaps(upper)
        yield from self._stairs()

    def _leaps(self, upper: Layer) -> Iterator[tuple[int, int, str]]:
        """Jumps from a platform's edge to another platform, or over something to the floor beyond."""
        inward, floor = self.fields.inward(upper.tops), self.layers[0].ids
        landings = [it.ids for it in reversed(self.layers[1:]) if it.mode == "walk" and it.z <= upper.z]
        edge = (upper.ids >= 0) & (inward < PITCH) & ((self.fields.x + self.fields.y) % (2 * PITCH) == 0)
        for column, row in np.argwhere(edge).tolist():
            for dx, dy in _BEARINGS:
                left = crossed = False
                for stride in range(1, int(LONGEST_LEAP / PITCH / math.sqrt(dx * dx + dy * dy))):
                    at = column + dx * stride, row + dy * stride
                    if not (0 <= at[0] < floor.shape[0] and 0 <= at[1] < floor.shape[1]):
                        break
                    if inward[at] >= 0 and not left:
                        break
                    left = True
                    found = next((ids[at] for ids in landings if ids[at] >= 0), floor[at] if crossed else -1)
                    if found >= 0:
                        yield int(upper.ids[column, row]), int(found), "jump"
                        break
                    crossed |= floor[at] < 0 and stride * PITCH > self.build.radius

    def _stairs(self) -> Iterator[tuple[int, int, str]]:
        for feature in self.terrain.mat.features:
            steps = [it for it in self.terrain.solids if it.feature == feature.key and "stairs" in it.types]
            if steps:
                foot, head = min(steps, key=lambda it: it.top), max(steps, key=lambda it: it.top)
                near = self.per_node(self.fields.to([foot])) <= self.build.radius + TOUCH
                for node in np.flatnonzero(near & (self.z == foot.bottom)).tolist():
                    for layer in self.layers:
                        for top in self.nearest(layer, *head.centre, 4)[: layer.z == head.top]:
                            yield from ((node, top, "climb"), (top, node, "climb"))

    def _link(self, source: int, target: int, mode: str) -> tuple[float, ...]:
        """A row of the table of links, if the judge allows it."""
        start, end = self.spot(source), self.spot(target)
        risky = mode == "jump" and start[2] - end[2] >= HIGH
        step = self._space.step(start, (mode, *end))
        if step.fault or not (self.roomy[source] and self.roomy[target]):
            return ()
        risky |= step.hold is not None and "deadly" in step.hold.types
        return source, target, step.flat + 1, step.rise, risky, MODES.index(mode)

    def _flights(self) -> Floats:
        """Straight up into the sky, and down from it, wherever nothing is overhead."""
        pairs = []
        for layer in self.layers:
            if layer.mode == "walk":
                above = self.fields.to([solid for solid in self.terrain.solids if solid.top > layer.z])
                bare = (layer.ids >= 0) & (above >= self.build.radius)
                pairs.append(np.stack([layer.ids[bare], self.layers[-1].ids[bare]], axis=1))
        ends = np.concatenate([*pairs, *(pair[:, ::-1] for pair in pairs)])
        return np.column_stack([ends, np.tile([1.0, 0, 0, MODES.index("fly")], (len(ends), 1))])


@functools.lru_cache(maxsize=3)
def _fields(terrain: Terrain) -> Fields:
    return Fields(terrain)


@functools.lru_cache(maxsize=12)
def lattice_of(terrain: Terrain, build: Build) -> Lattice:
    return Lattice(terrain, build)
