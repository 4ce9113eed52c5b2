"""Lines between miniatures: whether one sees another, and what the line between their bases passes through."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from maps.mat import SLACK, Body, length, to_segment
from maps.mat_terrain import Solid, Terrain

Vector = tuple[float, float, float]
Line = tuple[Vector, Vector]

_SAMPLES = tuple((side, rise) for rise in (0.99, 0.5, 0.1) for side in (0.0, -0.99, 0.99))
"""Points on a miniature: sideways as a share of its radius, and up as a share of its height."""
_PAIRS = sorted(((a, b) for a in _SAMPLES for b in _SAMPLES), key=lambda pair: pair[0] != pair[1])


class Sight(NamedTuple):
    clear: bool
    line: Line
    """A clear line, or else the one from head to head."""
    blockers: tuple[Solid | Body, ...] = ()


def pierces(solid: Solid, line: Line, bottom: int | None = None) -> bool:
    """Whether a line goes through a solid, rather than over or along it. `bottom` extends the solid down."""
    (px, py, pz), (qx, qy, qz) = line
    span = solid.span(px, py, qx, qy, -SLACK)
    if not span:
        return False
    first, last = pz + (qz - pz) * span[0], pz + (qz - pz) * span[1]
    return min(first, last) < solid.top - SLACK and max(first, last) >= (
        solid.bottom if bottom is None else bottom
    )


def _hits(body: Body, line: Line) -> bool:
    (px, py, pz), (qx, qy, qz) = line
    enter, leave = 0.0, 1.0
    if pz != qz:
        low, high = sorted(((body.z - pz) / (qz - pz), (body.z + body.height - pz) / (qz - pz)))
        enter, leave = max(enter, low), min(leave, high)
    elif not body.z <= pz <= body.z + body.height:
        return False
    dx, dy = qx - px, qy - py
    ends = px + dx * enter, py + dy * enter, px + dx * leave, py + dy * leave
    return enter <= leave and to_segment(body.x, body.y, *ends) < body.radius


def _direction(a: Body, b: Body) -> tuple[float, float]:
    size = length(b.x - a.x, b.y - a.y)
    return ((b.x - a.x) / size, (b.y - a.y) / size) if size else (1.0, 0.0)


def _lines(a: Body, b: Body) -> Iterator[Line]:
    dx, dy = _direction(a, b)
    starts, ends = {}, {}
    for start, end in _PAIRS:
        if start == end:
            starts[start], ends[end] = _point(a, dx, dy, *start), _point(b, -dx, -dy, -end[0], end[1])
        yield starts[start], ends[end]


def _point(body: Body, dx: float, dy: float, side: float, rise: float) -> Vector:
    ahead, aside = (0 if side else body.radius * 0.99), body.radius * side
    return (
        body.x + dx * ahead - dy * aside,
        body.y + dy * ahead + dx * aside,
        body.z + body.height * rise + 10,
    )


def sight(terrain: Terrain, a: Body, b: Body, others: Iterable[Body]) -> Sight:
    """Tries 81 lines between two miniatures. `others` is everybody else."""
    reach = max(a.radius, b.radius)
    solids = [
        solid
        for solid in terrain.around(a.x, a.y, b.x, b.y, reach)
        if solid.gate != "archway" and solid.span(a.x, a.y, b.x, b.y, reach)
    ]
    bodies = [it for it in others if to_segment(it.x, it.y, a.x, a.y, b.x, b.y) < reach + it.radius]
    blocker: Solid | None = None
    for line in _lines(a, b):
        # What blocked the last line is the likeliest to block this one.
        if blocker and pierces(blocker, line):
            continue
        blocker = next((solid for solid in solids if pierces(solid, line)), None)
        if not blocker and not any(_hits(it, line) for it in bodies):
            return Sight(True, line)
    line = next(_lines(a, b))
    return Sight(
        False, line, (*(s for s in solids if pierces(s, line)), *(it for it in bodies if _hits(it, line)))
    )


def base_line(a: Body, b: Body, skip: int = 0) -> Line:
    """Between the nearest points of two bases, less the first `skip` of it."""
    dx, dy = _direction(a, b)
    centres = length(b.x - a.x, b.y - a.y)
    start = min(a.radius, centres)
    stop = max(start, centres - b.radius)
    share = min(1.0, skip / (length(stop - start, b.z - a.z) or 1))
    start += (stop - start) * share
    return (a.x + dx * start, a.y + dy * start, a.z + (b.z - a.z) * share), (
        a.x + dx * stop,
        a.y + dy * stop,
        b.z,
    )


def obstacles_on(terrain: Terrain, line: Line) -> Sequence[Solid]:
    (px, py, _), (qx, qy, _) = line
    return [solid for solid in terrain.around(px, py, qx, qy, 0) if solid.obstacle and pierces(solid, line)]
