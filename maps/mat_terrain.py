"""What stands on a mat, and the questions that rules ask about one place on it."""

import functools
import itertools
from collections.abc import Iterator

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
        self._boxes = [(*solid.box, solid) for solid in self.solids]
        self._tagged: dict[str, list[Solid]] = {}
        for solid in self.parts:
            for tag in solid.part.tags:
                self._tagged.setdefault(tag, []).append(solid)

    def tagged(self, tag: str) -> list[Solid]:
        return self._tagged.get(tag, [])

    def around(self, px: float, py: float, qx: float, qy: float, reach: float) -> list[Solid]:
        """At least every solid within reach of a segment, seen from above."""
        left, right = (px - reach, qx + reach) if px < qx else (qx - reach, px + reach)
        top, bottom = (py - reach, qy + reach) if py < qy else (qy - reach, py + reach)
        return [
            s
            for x0, y0, x1, y1, s in self._boxes
            if x0 <= right and x1 >= left and y0 <= bottom and y1 >= top
        ]

    def close_to(self, body: Body, limit: int) -> list[Solid]:
        return self.around(body.x, body.y, body.x, body.y, body.radius + limit + SLACK)

    def on_mat(self, x: int, y: int, radius: int) -> bool:
        return radius <= x <= self.mat.width - radius and radius <= y <= self.mat.depth - radius

    def platform_at(self, spot: Spot) -> Solid | None:
        x, y, z = spot
        return (
            next((it for it in self.platforms if it.top == z and it.near(x, y, 0) and it.holds(x, y)), None)
            if z
            else None
        )

    def surface(self, spot: Spot) -> bool:
        return spot[2] == 0 or self.platform_at(spot) is not None

    def levels_at(self, x: int, y: int) -> list[int]:
        """The heights of the surfaces at a point, from the floor up."""
        return [0, *sorted({it.top for it in self.platforms if it.near(x, y, 0) and it.holds(x, y)})]

    def roof(self, body: Body) -> Solid | None:
        """The lowest platform over the centre of a base."""
        x, y = body.x, body.y
        above = [it for it in self.platforms if it.top > body.z and it.near(x, y, 0) and it.holds(x, y)]
        return min(above, key=lambda solid: solid.top, default=None)

    def supported(self, px: int, py: int, qx: int, qy: int, z: int) -> bool:
        """Whether all of a level segment lies on surfaces."""
        if z == 0:
            return True
        spans = (it.span(px, py, qx, qy, SLACK) for it in self.platforms if it.top == z)
        reached = 0.0
        for enter, leave in sorted(span for span in spans if span):
            if enter <= reached:
                reached = max(reached, leave)
        return reached >= 1

    def inside(self, body: Body, up_to: int | None = None) -> Solid | None:
        """A solid that a miniature overlaps, where it is or as it rises to another height."""
        head = (body.z if up_to is None else up_to) + body.height
        for solid in self.close_to(body, 0):
            if (
                solid.bottom < head
                and solid.top > body.z
                and under(solid.distance(body.x, body.y), body.radius)
            ):
                return solid
        return None

    def beneath(self, body: Body) -> Solid | None:
        """The first solid that any of a base would meet if it dropped."""
        below = [
            solid
            for solid in self.close_to(body, 0)
            if solid.top <= body.z and under(solid.distance(body.x, body.y), body.radius)
        ]
        return max(below, key=lambda solid: (solid.top, solid.platform), default=None)

    def holds(self, body: Body, limit: int = HALF_INCH) -> list[Solid]:
        """The obstacles that a miniature is near enough to climb."""
        return [it for it in self.close_to(body, limit) if it.climbable and within(it.grip(body), limit)]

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
