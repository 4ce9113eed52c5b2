"""Travel over a mat with nobody on it, for a typical fighter. It is for estimates: the judge decides real moves."""

import functools
from collections.abc import Callable, Hashable

import numpy as np
from scipy.ndimage import distance_transform_edt
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import dijkstra

from ecs.world import World, derived
from maps.mat import HALF_INCH, INCH, to_segment
from maps.mat_graph import Flags, Floats, Ints
from maps.mat_lattice import PITCH, lattice_of
from maps.mat_paths import Build
from maps.mat_terrain import Terrain
from systems.warcry import components as c
from systems.warcry.rules import field

NEVER = 60.0 * INCH
"""The distance to somewhere that cannot be reached."""
_HORIZON = 13 * INCH
_REMEMBERED = 128


class Atlas:
    """Its nodes are a lattice's. Its posts are a few of those, about 1″ apart on the floor and ½″ above it."""

    def __init__(self, terrain: Terrain, build: Build) -> None:
        grid = lattice_of(terrain, build)
        self.radius, self.x, self.y, self.z = build.radius, grid.x, grid.y, grid.z.astype(np.float64)
        self.restful, self.pit = grid.restful, grid.pit
        slots, sources = grid.graph.leaving(np.arange(len(grid.x)))
        safe = ~np.isin(slots, grid.slots[grid.risky])
        sources, targets, weights = (
            sources[safe],
            grid.graph.targets[slots[safe]],
            grid.graph.weights[slots[safe]],
        )
        # Built from rows, so that two edges between the same nodes are not added together.
        rows = np.searchsorted(sources, np.arange(len(grid.x) + 1)).astype(np.int32)
        self._graph = csr_matrix((weights, targets, rows), shape=(len(grid.x),) * 2)
        self._backwards = self._graph.T.tocsr()
        pitch = np.where(grid.z > 0, HALF_INCH, INCH)
        is_post = grid.restful & (grid.x % pitch == 0) & (grid.y % pitch == 0)
        layers = [it for it in grid.layers if it.mode == "walk" and (it.ids >= 0).any()]
        self._levels = np.array([it.z for it in layers])
        self._nodes = np.stack([_spread(it.ids, it.ids >= 0) for it in layers])
        posts = np.stack([_spread(it.ids, (it.ids >= 0) & is_post[it.ids]) for it in layers])
        self.posts, ranks = np.unique(posts, return_inverse=True)
        self._posts = ranks.reshape(posts.shape)
        self._to: dict[Hashable, Floats] = {}
        self.travel = functools.lru_cache(_REMEMBERED)(self._travel)
        self.lunge = functools.lru_cache(_REMEMBERED)(self._lunge)
        self.beside = functools.lru_cache(_REMEMBERED)(self._beside)

    def node(self, x: Floats, y: Floats, z: Floats) -> Ints:
        return np.asarray(self._nodes[self._cell(x, y, z)])

    def post(self, x: Floats, y: Floats, z: Floats) -> Ints:
        """An index into `posts`."""
        return np.asarray(self._posts[self._cell(x, y, z)])

    def to(self, key: Hashable, inside: Callable[[Floats, Floats, Floats, float], Flags]) -> Floats:
        """How far each node is from a region. It is remembered under the key."""
        if key not in self._to:
            if len(self._to) >= _REMEMBERED:
                self._to.clear()
            goals = np.flatnonzero(self.restful & inside(self.x, self.y, self.z, self.radius))
            found = dijkstra(self._backwards, indices=goals, min_only=True) if len(goals) else self.x + NEVER
            self._to[key] = np.minimum(found, NEVER)
        return self._to[key]

    def _travel(self, node: int, flies: bool) -> Floats:
        """How far each post is from a node."""
        if flies:
            dx, dy = self.x[self.posts] - self.x[node], self.y[self.posts] - self.y[node]
            return np.asarray(np.sqrt(dx * dx + dy * dy))
        return np.asarray(dijkstra(self._graph, indices=[node], limit=_HORIZON)[0, self.posts])

    def _lunge(self, node: int, flies: bool, move: float) -> Floats:
        """How wide a gap is left between a base at each post and one that makes a move towards it."""
        stops = np.append(self.posts[self.travel(node, flies) <= move + PITCH], node)[:, None]
        dx, dy, dz = (axis[self.posts] - axis[stops] for axis in (self.x, self.y, self.z))
        flat = np.maximum(np.sqrt(dx * dx + dy * dy) - 2 * self.radius, 0)
        return np.asarray(np.sqrt((flat * flat + dz * dz).min(axis=0)))

    def _beside(self, line: tuple[int, int, int, int], reach: int) -> Ints:
        """The posts where a base is wholly within reach of a line."""
        spots = zip(self.x[self.posts], self.y[self.posts], strict=True)
        return np.asarray(self.posts[[to_segment(x, y, *line) + self.radius <= reach for x, y in spots]])

    def _cell(self, x: Floats, y: Floats, z: Floats) -> tuple[Ints, Ints, Ints]:
        level = np.maximum(np.searchsorted(self._levels, z, side="right") - 1, 0)
        _, columns, rows = self._nodes.shape
        column, row = np.minimum(x / PITCH + 0.5, columns - 1), np.minimum(y / PITCH + 0.5, rows - 1)
        return level, column.astype(np.int64), row.astype(np.int64)


def _spread(ids: Ints, among: Flags) -> Ints:
    """For each point of a layer's grid, the nearest of some of its nodes; or of any, if there are none."""
    among = among if among.any() else ids >= 0
    columns, rows = distance_transform_edt(~among, return_distances=False, return_indices=True)
    return np.asarray(ids[columns, rows])


_atlas = functools.lru_cache(maxsize=2)(Atlas)


@derived(c.Field, c.Fighter)
def atlas_of(world: World) -> Atlas:
    """The typical fighter is the middle one by size."""
    builds = sorted(field.space(world, fighter).build for fighter, _ in world.all(c.Fighter))
    return _atlas(field.terrain(world), builds[len(builds) // 2]._replace(flies=False, climbs=True))
