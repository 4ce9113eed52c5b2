"""A mat as plain data, and flat geometry. Lengths are whole thousandths of an inch; y runs down the mat."""

import math
from collections.abc import Iterable, Sequence
from typing import Annotated, Literal, NamedTuple

import msgspec

INCH = 1000
HALF_INCH = 500
SLACK = 2
"""What rounding two turned points to whole thousandths can add to the distance between them."""

Point = tuple[int, int]
Spot = tuple[int, int, int]
"""Where the centre of a base is: x, y and height above the floor."""
PartType = Literal[
    "obstacle", "low", "platform", "deadly", "unscalable", "stairs", "ladder", "archway", "door", "hoist"
]
Inches = Annotated[float, msgspec.Meta(ge=-100, le=100)]
Height = Annotated[float, msgspec.Meta(ge=0, le=24)]


def within(distance: float, limit: float) -> bool:
    """ "Within X" includes exactly X. Every comparison of a measured length goes through here."""
    return distance <= limit + SLACK


def under(distance: float, limit: float) -> bool:
    """Clearly less than X, so that two bases which only touch do not overlap."""
    return not within(limit, distance)


def thousandths(length: float) -> int:
    return round(length * INCH)


def inches(length: float) -> str:
    """A length for players, to a tenth of an inch."""
    return f"{length / INCH:.1f}".removesuffix(".0") + "″"


class Data(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Copied into saves with its defaults left out, so a released default must never change."""


class PartPlan(Data, frozen=True):
    """A part as its piece defines it: in inches about the piece's centre, with one of three outlines."""

    name: str
    types: tuple[PartType, ...]
    top: Height
    bottom: Height = 0
    box: tuple[Inches, Inches, Inches, Inches] | None = None
    """Left, top, width and depth."""
    circle: tuple[Inches, Inches, Inches] | None = None
    """Centre and diameter."""
    outline: tuple[tuple[Inches, Inches], ...] = ()
    look: str = "stone"
    tags: tuple[str, ...] = ()
    """Words that special rules look for, such as `machinery`."""


class Piece(Data, frozen=True):
    name: str
    parts: tuple[PartPlan, ...]
    rules: tuple[str, ...] = ()
    """The special rules that come into play with it."""
    origin: Literal["printed", "sourced", "recalled", "house"] = "house"
    text: str = ""


class Part(Data, frozen=True):
    """An upright prism on the mat. Its outline is convex, and clockwise as seen from above."""

    name: str
    types: tuple[PartType, ...]
    outline: tuple[Point, ...]
    bottom: int
    top: int
    look: str = "stone"
    tags: tuple[str, ...] = ()


class Placed(Data, frozen=True):
    """A piece where a layout put it."""

    key: str
    piece: str
    name: str
    parts: tuple[Part, ...]
    rules: tuple[str, ...] = ()


class Mat(Data, frozen=True, cache_hash=True):
    width: int = 30 * INCH
    depth: int = 22 * INCH
    surface: str = "delve"
    pits: tuple[tuple[Point, ...], ...] = ()
    features: tuple[Placed, ...] = ()


class Body(NamedTuple):
    """A miniature: an upright cylinder on its base. With no radius and no height, it is a token."""

    x: int
    y: int
    z: int
    radius: int = 0
    height: int = 0

    @property
    def spot(self) -> Spot:
        return self.x, self.y, self.z

    def at(self, spot: Spot) -> "Body":
        return Body(spot[0], spot[1], spot[2], self.radius, self.height)


def length(dx: float, dy: float) -> float:
    """Not `math.hypot`, whose last digit differs between Python versions."""
    return math.sqrt(dx * dx + dy * dy)


def across(a: Body, b: Body) -> float:
    """The horizontal gap between two bases."""
    return max(0.0, length(a.x - b.x, a.y - b.y) - a.radius - b.radius)


def apart(a: Body, b: Body) -> float:
    """The distance between the nearest points of two bases."""
    return across(a, b) if a.z == b.z else length(across(a, b), a.z - b.z)


def to_segment(x: float, y: float, ax: float, ay: float, bx: float, by: float) -> float:
    dx, dy, x, y = bx - ax, by - ay, x - ax, y - ay
    along, square = x * dx + y * dy, dx * dx + dy * dy
    if along >= square:
        x, y = x - dx, y - dy
    elif along > 0:
        x, y = x - dx * along / square, y - dy * along / square
    return math.sqrt(x * x + y * y)


def heading(degrees: float) -> tuple[float, float]:
    """Cosine and sine, rounded so that every processor agrees."""
    return round(math.cos(math.radians(degrees)), 9), round(math.sin(math.radians(degrees)), 9)


COMPASS = tuple(heading(step * 15) for step in range(24))


def ring(x: int, y: int, radius: float, every: int = 1) -> list[Point]:
    return [(x + int(dx * radius), y + int(dy * radius)) for dx, dy in COMPASS[::every]]


def bounds(points: Iterable[Point]) -> tuple[int, int, int, int]:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


class Shape:
    """A polygon that does not cross itself."""

    def __init__(self, outline: Sequence[Point]) -> None:
        self.outline = tuple(outline)
        self.edges = [(*a, *b) for a, b in zip(outline, (*outline[1:], outline[0]), strict=True) if a != b]
        self.box = bounds(outline)
        self.centre = (self.box[0] + self.box[2]) // 2, (self.box[1] + self.box[3]) // 2

    def holds(self, x: float, y: float) -> bool:
        inside = False
        for ax, ay, bx, by in self.edges:
            if (ay > y) != (by > y) and x < ax + (y - ay) * (bx - ax) / (by - ay):
                inside = not inside
        return inside

    def distance(self, x: float, y: float) -> float:
        """Nothing, from inside."""
        return 0.0 if self.holds(x, y) else min([to_segment(x, y, *edge) for edge in self.edges])

    def near(self, x: float, y: float, reach: float) -> bool:
        """A quick test that is never false for a point within reach."""
        left, top, right, bottom = self.box
        reach += SLACK
        return left - reach <= x <= right + reach and top - reach <= y <= bottom + reach

    def crossed(self, px: int, py: int, qx: int, qy: int) -> bool:
        """Whether any of a segment is inside."""
        left, top, right, bottom = self.box
        if max(px, qx) < left or min(px, qx) > right or max(py, qy) < top or min(py, qy) > bottom:
            return False
        dx, dy = qx - px, qy - py
        for ax, ay, bx, by in self.edges:
            if (dx * (ay - py) > dy * (ax - px)) != (dx * (by - py) > dy * (bx - px)):
                ex, ey = bx - ax, by - ay
                if (ex * (py - ay) - ey * (px - ax)) * (ex * (qy - ay) - ey * (qx - ax)) < 0:
                    return True
        return self.holds(qx, qy)


class Convex(Shape):
    def __init__(self, outline: Sequence[Point]) -> None:
        super().__init__(outline)
        self.sides = []
        """For each edge, its outward normal and how far along that it lies."""
        for ax, ay, bx, by in self.edges:
            size = length(bx - ax, by - ay)
            nx, ny = (by - ay) / size, (ax - bx) / size
            self.sides.append((nx, ny, nx * ax + ny * ay))

    def holds(self, x: float, y: float) -> bool:
        for nx, ny, offset in self.sides:  # noqa: SIM110 (a loop takes half the time of `all`)
            if nx * x + ny * y - offset > SLACK:
                return False
        return True

    def closer(self, x: float, y: float, radius: float) -> bool:
        """Whether a disc clearly overlaps it."""
        for nx, ny, offset in self.sides:
            if nx * x + ny * y - offset >= radius:
                return False
        return under(self.distance(x, y), radius)

    def span(self, px: float, py: float, qx: float, qy: float, grow: float = 0) -> tuple[float, float] | None:
        """The shares of a segment at which it enters and leaves, with every side pushed out by `grow`."""
        enter, leave = 0.0, 1.0
        for nx, ny, offset in self.sides:
            p, q = nx * px + ny * py - offset - grow, nx * qx + ny * qy - offset - grow
            if p > 0:
                if q > 0:
                    return None
                if (share := p / (p - q)) > enter:
                    enter = share
            elif q > 0 and (share := p / (p - q)) < leave:
                leave = share
        return (enter, leave) if enter <= leave else None

    def struck(self, px: int, py: int, qx: int, qy: int, radius: int) -> bool:
        """Whether a disc that slides along a segment overlaps it."""
        if not self.span(px, py, qx, qy, radius - SLACK):
            return False
        if self.span(px, py, qx, qy):
            return True
        corners = min([to_segment(x, y, px, py, qx, qy) for x, y in self.outline])
        return under(min(corners, self.distance(px, py), self.distance(qx, qy)), radius)
