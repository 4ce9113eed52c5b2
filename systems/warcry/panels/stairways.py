"""Stairs that take more than one Move. To the planner a flight is a single leg, from its foot to its head."""

from collections.abc import Iterator, Sequence

from maps.mat import Spot, length, within
from maps.mat_paths import SKY, Route, Space
from maps.mat_terrain import Solid

_PLACES = 40
"""How many places along a flight are tried."""
_PAST = (20, 250, 500)


def part_way(space: Space, whole: Route, budget: float) -> Iterator[Route]:
    """If a budget runs out on stairs, the ways to stop on a step of them, furthest first."""
    path = space.shortened(whole, budget)
    if not path or path == whole.path or path[-1][0] != "climb":
        return
    a, b = path[-2][1:] if path[1:] else whole.start, whole.path[len(path) - 1][1:]
    on_stairs = any(leg == len(path) - 1 and "stairs" in solid.types for leg, solid in whole.climbed)
    left = budget - sum(whole.costs[: len(path) - 1])
    for place in range(_PLACES - 1, 0, -1) if on_stairs or (not path[1:] and _steps(space, a)) else ():
        x, y = (a[axis] + (b[axis] - a[axis]) * place // _PLACES for axis in (0, 1))
        step = space.terrain.beneath(space.body((x, y, max(a[2], b[2]))))
        rise = 0 if space.free_climb or not step else step.top - a[2]
        if step and "stairs" in step.types and within(length(length(x - a[0], y - a[1]), rise), left):
            part = space.judge(whole.start, (*path[:-1], ("climb", x, y, step.top)), budget)
            if not part.fault:
                yield part


def onward(space: Space, start: Spot, goal: Spot) -> Route | None:
    """From part of the way up stairs, to their head or their foot and then straight to a goal, at any cost."""
    steps = [] if space.terrain.surface(start) else _steps(space, start)
    for x, y, _ in landings(space, steps, goal[2] > start[2]):
        if not (route := space.judge(start, (("climb", x, y, goal[2]), ("walk", *goal)), SKY)).fault:
            return route
    return None


def landings(space: Space, steps: Sequence[Solid], upper: bool) -> Iterator[Spot]:
    """Spots just off the head or the foot of a flight, nearest first."""
    if len(steps) < 2:
        return
    foot, head = min(steps, key=lambda it: it.top), max(steps, key=lambda it: it.top)
    end, other = (head, foot) if upper else (foot, head)
    (x, y), dx, dy = end.centre, end.centre[0] - other.centre[0], end.centre[1] - other.centre[1]
    size = max(1.0, length(dx, dy))
    clear = max(((px - x) * dx + (py - y) * dy) / size for px, py in end.outline)
    for past in _PAST:
        share = (clear + past + (0 if upper else space.build.radius)) / size
        yield x + round(dx * share), y + round(dy * share), head.top if upper else foot.bottom


def flight_of(space: Space, step: Solid) -> list[Solid]:
    return [it for it in space.terrain.solids if it.feature == step.feature and "stairs" in it.types]


def _steps(space: Space, spot: Spot) -> list[Solid]:
    """The flight that is within reach, if one is."""
    held = (it for it in space.terrain.holds(space.body(spot)) if "stairs" in it.types)
    return next((flight_of(space, it) for it in held), [])
