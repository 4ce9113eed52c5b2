"""What stands on a mat, and the questions that rules ask about one place on it."""

import functools
import itertools
import operator
from bisect import bisect_right
from collections.abc import Iterator, Sequence

from maps.mat import (
    HALF_INCH,
    INCH,
    SLACK,
    Body,
    Convex,
    Mat,
    Part,
    Placed,
    Shape,
    Spot,
    length,
    to_segment,
    under,
    within,
)

Segment = tuple[float, float, float, float]
_OBSTACLES = {"obstacle", "deadly", "unscalable", "stairs", "ladder", "door"}
_EDGE_STEP = 100
_EDGE_PROBE = 60


class Solid(Convex):
    """A part, ready to be measured against. `feature` is the key of the piece that it belongs to."""

    def __init__(self, part: Part, feature: Placed) -> None:
        super().__init__(part.outline)
        self.part, self.feature = part, feature.key
        self.bottom, self.top = part.bottom, part.top
        self.types, self.tags = frozenset(part.types), frozenset(part.tags)
        self.name = feature.name if len(feature.parts) == 1 else f"{feature.name}’s {part.name}"
        self.low = "low" in self.types or (part.top < INCH and self.types.isdisjoint(("deadly", "stairs")))
        """Low terrain is part of the surface beneath it."""
        self.platform = "platform" in self.types and not self.low
        self.obstacle = bool(self.types & _OBSTACLES) and not self.low
        self.climbable = self.obstacle and "unscalable" not in self.types
        self.gate = "door" if "door" in self.types else "archway" if "archway" in self.types else ""
        self.steady = bool(self.types & {"stairs", "ladder"}) and "sheer" not in self.tags
        """A fighter may end its activation part of the way up."""

    def gap(self, body: Body) -> float:
        """From the nearest point of a base."""
        flat = max(0.0, self.distance(body.x, body.y) - body.radius)
        return length(flat, max(0, body.z - self.top, self.bottom - body.z))

    def beside(self, body: Body, limit: int) -> bool:
        return self.near(body.x, body.y, body.radius + limit) and within(self.gap(body), limit)

    def grip(self, body: Body) -> float:
        """From the nearest point of a miniature. A `hoist` part can be grasped from any height below it."""
        flat = max(0.0, self.distance(body.x, body.y) - body.radius)
        below = 0 if "hoist" in self.types else self.bottom - body.z - body.height
        return length(flat, max(0, body.z - self.top, below))


class _Sorted:
    """Some solids by one figure, with a bit mask of those up to each."""

    def __init__(self, figures: list[int]) -> None:
        order = sorted(range(len(figures)), key=figures.__getitem__)
        self.figures = [figures[index] for index in order]
        self.masks = [*itertools.accumulate((1 << index for index in order), operator.or_, initial=0)]

    def up_to(self, figure: float) -> int:
        return self.masks[bisect_right(self.figures, figure)]


class Terrain:
    """Get one from `terrain_of`, so that what is worked out about a layout is worked out once."""

    def __init__(self, mat: Mat) -> None:
        self.mat = mat
        self.parts = [Solid(part, feature) for feature in mat.features for part in feature.parts]
        self.solids = [solid for solid in self.parts if not solid.low]
        self.platforms = [solid for solid in self.solids if solid.platform]
        self.gates = [solid for solid in self.solids if solid.gate]
        self.pits = [Shape(outline) for outline in mat.pits]
        self.chasms = [*self.pits, *(solid for solid in self.parts if "maw" in solid.tags)]
        """What the centre of a base cannot cross on the floor."""
        self.levels = (0, *sorted({solid.top for solid in self.platforms}))
        self._sides = [
            _Sorted([it.box[side] * (1 if side < 2 else -1) for it in self.solids]) for side in range(4)
        ]
        self._decks_at = functools.lru_cache(maxsize=512)(self._find_decks)
        self._masked = functools.lru_cache(maxsize=4096)(self._unmask)
        self._tagged: dict[str, list[Solid]] = {}
        for solid in self.parts:
            for tag in solid.part.tags:
                self._tagged.setdefault(tag, []).append(solid)

    def tagged(self, tag: str) -> list[Solid]:
        return self._tagged.get(tag, [])

    def around(self, px: float, py: float, qx: float, qy: float, reach: float) -> Sequence[Solid]:
        """At least every solid within reach of a segment, seen from above."""
        left, right = (px - reach, qx + reach) if px < qx else (qx - reach, px + reach)
        top, bottom = (py - reach, qy + reach) if py < qy else (qy - reach, py + reach)
        lefts, tops, rights, bottoms = self._sides
        return self._masked(
            lefts.up_to(right) & tops.up_to(bottom) & rights.up_to(-left) & bottoms.up_to(-top)
        )

    def _unmask(self, mask: int) -> Sequence[Solid]:
        found = []
        while mask:
            found.append(self.solids[(mask & -mask).bit_length() - 1])
            mask &= mask - 1
        return tuple(found)

    def _find_decks(self, x: int, y: int) -> list[Solid]:
        return [it for it in self.around(x, y, x, y, SLACK) if it.platform and it.holds(x, y)]

    def close_to(self, body: Body, limit: int) -> Sequence[Solid]:
        return self.around(body.x, body.y, body.x, body.y, body.radius + limit + SLACK)

    def on_mat(self, x: int, y: int, radius: int) -> bool:
        return radius <= x <= self.mat.width - radius and radius <= y <= self.mat.depth - radius

    def platform_at(self, spot: Spot) -> Solid | None:
        x, y, z = spot
        return next((it for it in self._decks_at(x, y) if it.top == z), None) if z else None

    def surface(self, spot: Spot) -> bool:
        return spot[2] == 0 or self.platform_at(spot) is not None

    def levels_at(self, x: int, y: int) -> list[int]:
        """The heights of the surfaces at a point, from the floor up."""
        return [0, *sorted({it.top for it in self._decks_at(x, y)})]

    def roof(self, body: Body) -> Solid | None:
        """The lowest platform over the centre of a base."""
        above = [it for it in self._decks_at(body.x, body.y) if it.top > body.z]
        return min(above, key=lambda solid: solid.top, default=None)

    def supported(self, px: int, py: int, qx: int, qy: int, z: int) -> bool:
        """Whether all of a level segment lies on surfaces."""
        if z == 0:
            return True
        decks = (it for it in self.around(px, py, qx, qy, _EDGE_PROBE) if it.top == z and it.platform)
        spans = (it.span(px, py, qx, qy, SLACK) for it in decks)
        reached = 0.0
        for enter, leave in sorted(span for span in spans if span):
            if enter <= reached:
                reached = max(reached, leave)
        return reached >= 1

    def inside(self, body: Body, up_to: int | None = None) -> Solid | None:
        """A solid that a miniature overlaps, where it is or as it rises to another height."""
        head = (body.z if up_to is None else up_to) + body.height
        for solid in self.close_to(body, 0):
            if solid.bottom < head and solid.top > body.z and solid.closer(body.x, body.y, body.radius):
                return solid
        return None

    def beneath(self, body: Body) -> Solid | None:
        """The first solid that any of a base would meet if it dropped."""
        below = [
            solid
            for solid in self.close_to(body, 0)
            if solid.top <= body.z and solid.closer(body.x, body.y, body.radius)
        ]
        return max(below, key=lambda solid: (solid.top, solid.platform), default=None)

    def holds(self, body: Body, limit: int = HALF_INCH) -> list[Solid]:
        """The obstacles that a miniature is near enough to climb."""
        x, y, reach = body.x, body.y, body.radius + limit + 3 * SLACK
        near = (it for it in self.close_to(body, limit) if it.climbable and it.top >= body.z - reach)
        return [it for it in near if it.span(x, y, x, y, reach) and within(it.grip(body), limit)]

    def pit_gap(self, body: Body) -> float:
        """From a base to the nearest pit; negative if it overlaps one, and infinite beyond an inch."""
        reach = body.radius + INCH
        gaps = [pit.distance(body.x, body.y) for pit in self.pits if pit.near(body.x, body.y, reach)]
        flat = min(gaps, default=float("inf")) - body.radius
        return length(max(flat, 0), body.z) if body.z else flat

    def in_pit(self, body: Body) -> bool:
        return under(self.pit_gap(body), 0)

    def edge_near(self, body: Body, limit: int) -> Solid | None:
        """The platform with an open edge within `limit` of a base that is level with it."""
        reach = body.radius + limit
        for solid in self.platforms:
            if solid.top == body.z and solid.near(body.x, body.y, reach):
                gaps = (to_segment(body.x, body.y, *edge) for edge in self.open_edges[solid])
                if any(within(gap, reach) for gap in gaps):
                    return solid
        return None

    @functools.cached_property
    def open_edges(self) -> dict[Solid, list[Segment]]:
        return {solid: list(self._open_edges(solid)) for solid in self.platforms}

    def _open_edges(self, platform: Solid) -> Iterator[Segment]:
        z = platform.top
        closing = [
            other
            for other in self.around(*platform.box, _EDGE_PROBE)
            if other is not platform
            and (
                (other.platform and other.top == z)
                or (other.obstacle and not other.steady and other.bottom <= z < other.top)
            )
        ]
        for (ax, ay, bx, by), (nx, ny, _) in zip(platform.edges, platform.sides, strict=True):
            count = max(1, round(length(bx - ax, by - ay) / _EDGE_STEP))
            dx, dy = (bx - ax) / count, (by - ay) / count
            probes = [(ax + dx * (i + 0.5), ay + dy * (i + 0.5)) for i in range(count)]
            shut = [
                any(
                    other.holds(x + nx * _EDGE_PROBE, y + ny * _EDGE_PROBE)
                    or (other.top > z and other.holds(x - nx * _EDGE_PROBE, y - ny * _EDGE_PROBE))
                    for other in closing
                )
                for x, y in probes
            ]
            start = 0
            for closed, run in itertools.groupby(shut):
                stop = start + len(list(run))
                if not closed:
                    yield ax + dx * start, ay + dy * start, ax + dx * stop, ay + dy * stop
                start = stop


@functools.lru_cache(maxsize=8)
def terrain_of(mat: Mat) -> Terrain:
    return Terrain(mat)


def separation(a: Convex, b: Convex) -> float:
    """The horizontal gap between two outlines."""
    if any(a.span(*edge) for edge in b.edges):
        return 0.0
    return min(one.distance(*corner) for one, other in ((a, b), (b, a)) for corner in other.outline)
