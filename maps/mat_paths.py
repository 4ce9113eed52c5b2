"""The judge of moves. A path is a run of legs, and each leg is a mode and the spot where it ends.

A leg that changes height goes up first and then across, or across first and then down.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from maps.mat import HALF_INCH, INCH, Body, Spot, inches, length, to_segment, under, within
from maps.mat_terrain import Solid, Terrain

Leg = tuple[str, int, int, int]
Path = tuple[Leg, ...]
MODES = ("walk", "climb", "jump", "fly")
MOST_LEGS = 64
TOUCH = 250
"""A base this near an obstacle counts as touching it. Closing the gap costs the same, walking or climbing."""
HIGH = 2 * INCH
"""The height from which a pit may be jumped, and a drop hurts."""
SKY = 30 * INCH
SQUEEZED = 20
"""The radius of a base while it passes through an archway or a door."""
_STEPS_KEPT = 2000


class Build(NamedTuple):
    """Everything about a mover that decides where it can go."""

    radius: int
    height: int
    flies: bool = False
    climbs: bool = True
    """Without this it can still use stairs."""
    gates: tuple[str, ...] = ("archway", "door")


class Step(NamedTuple):
    """One judged leg."""

    fault: str
    flat: float = 0
    rise: float = 0
    """What climbing up or down adds to the cost."""
    hold: Solid | None = None


class Route(NamedTuple):
    """A judged path. With a `fault`, nothing else in it counts."""

    fault: str
    path: Path = ()
    start: Spot = (0, 0, 0)
    end: Spot = (0, 0, 0)
    """Where the base comes to rest, after any drop from mid-air."""
    costs: tuple[float, ...] = ()
    drop: int = 0
    """The largest unbroken descent through the air."""
    climbed: tuple[tuple[int, Solid], ...] = ()
    """The leg and the obstacle of each climb that it starts."""
    stance: str = "standing"
    """Or `climbing`, or `falling` if it ends off every surface with nothing to hold."""

    @property
    def cost(self) -> float:
        return sum(self.costs)

    def spent(self, mode: str) -> float:
        return sum(cost for leg, cost in zip(self.path, self.costs, strict=True) if leg[0] == mode)

    def spots(self, first: int = 0, stop: int | None = None) -> Iterator[Spot]:
        """The start, every corner, and the end, of all the legs or of some."""
        here = self.path[first - 1][1:] if first else self.start
        yield here
        for _, x, y, z in self.path[first:stop]:
            if z != here[2] and (x, y) != here[:2]:
                yield corner(here, (x, y, z))
            yield (here := (x, y, z))
        if stop is None and here != self.end:
            yield self.end

    def summary(self) -> str:
        return ", ".join(f"{mode} {inches(self.spent(mode))}" for mode in MODES if self.spent(mode) >= 50)


def corner(a: Spot, b: Spot) -> Spot:
    return (a[0], a[1], b[2]) if b[2] > a[2] else (b[0], b[1], a[2])


def _harm(hold: Solid) -> tuple[bool, bool, bool]:
    """A climber takes the kindest hold within reach."""
    return not hold.steady, "deadly" in hold.types, "palisade" in hold.tags


def as_spot(answer: object) -> Spot | None:
    whole = isinstance(answer, tuple) and len(answer) == 3
    if isinstance(answer, tuple) and whole and all(type(n) is int and abs(n) < 1000 * INCH for n in answer):
        return answer[0], answer[1], answer[2]
    return None


def is_path(answer: object) -> bool:
    return (
        isinstance(answer, tuple)
        and len(answer) <= MOST_LEGS
        and all(isinstance(leg, tuple) and as_spot(leg[1:]) and leg[0] in MODES for leg in answer)
    )


class Space:
    """The mat as one mover meets it: the terrain, the other miniatures, and tokens that it may not stop on."""

    def __init__(
        self,
        terrain: Terrain,
        build: Build,
        others: Sequence[Body] = (),
        tokens: Sequence[Body] = (),
        free_climb: bool = False,
    ) -> None:
        self.terrain, self.build, self.others, self.tokens = terrain, build, others, tokens
        self.free_climb = free_climb
        self._steps: dict[tuple[Spot, Leg, bool], Step] = {}

    def body(self, spot: Spot) -> Body:
        return Body(spot[0], spot[1], spot[2], self.build.radius, self.build.height)

    def no_room(self, spot: Spot) -> str:
        """Why the mover cannot be at a spot, whatever holds it up."""
        x, y, z = spot
        if not self.terrain.on_mat(x, y, self.build.radius):
            return "The base would be over the edge of the mat."
        if self._meets(x, y, x, y, z, z):
            return "Another fighter is there."
        if solid := self.terrain.inside(self.body(spot)):
            return f"There is no room beside the {solid.name}."
        for token in self.tokens:
            if token.z == z and within(length(token.x - x, token.y - y), token.radius + self.build.radius):
                return "A base may not stop touching treasure."
        return ""

    def no_footing(self, spot: Spot) -> str:
        """Why the mover cannot be set down at a spot."""
        return self.no_room(spot) if self.terrain.surface(spot) else "There is nothing to stand on there."

    def obstruction(self, a: Spot, b: Spot, height: int | None = None, walking: bool = False) -> str:
        """What is in the way from one spot to another, crossing at `height` or at the higher of the two."""
        level = max(a[2], b[2]) if height is None else height
        for x, y, z in (a, b):
            if z < level:
                if solid := self.terrain.inside(self.body((x, y, z)), level):
                    return f"The {solid.name} is in the way."
                if self._meets(x, y, x, y, z, level):
                    return "Another fighter is in the way."
        ends = a[0], a[1], b[0], b[1]
        if self._meets(*ends, level, level):
            return "Another fighter is in the way."
        radius, head = self.build.radius, level + self.build.height
        solids = [it for it in self.terrain.around(*ends, radius) if it.bottom < head and it.top > level]
        gates = (
            [it for it in solids if it.gate in self.build.gates and it.struck(*ends, radius)]
            if walking
            else ()
        )
        for solid in solids:
            squeezed = bool(gates) and any(gate.feature == solid.feature for gate in gates)
            if squeezed and (solid in gates or solid.bottom > level):
                continue
            if solid.struck(*ends, SQUEEZED if squeezed else radius):
                return f"The {solid.name} is in the way."
        return ""

    def step(self, a: Spot, leg: Leg, climbing: bool = False) -> Step:
        """Remembered, because the routes to neighbouring spots share most of their legs."""
        if (known := self._steps.get((a, leg, climbing))) is None:
            if len(self._steps) > _STEPS_KEPT:
                self._steps.clear()
            known = self._steps[a, leg, climbing] = self._step(a, leg, climbing)
        return known

    def _step(self, a: Spot, leg: Leg, climbing: bool) -> Step:
        mode, b = leg[0], leg[1:]
        terrain, flat = self.terrain, length(b[0] - a[0], b[1] - a[1])
        if not terrain.on_mat(b[0], b[1], self.build.radius) or not 0 <= b[2] <= SKY:
            return Step("The base would be over the edge of the mat.")
        if mode == "fly":
            if not self.build.flies:
                return Step("It cannot fly.")
            return Step(self.obstruction(a, b) and self.obstruction(a, b, SKY), flat)
        if mode == "walk" and (a[2] != b[2] or not terrain.supported(a[0], a[1], b[0], b[1], a[2])):
            return Step("Walking keeps the centre of the base on a surface.")
        if mode == "jump" and b[2] > a[2]:
            return Step("A jump never goes up.")
        if fault := self.obstruction(a, b, walking=mode == "walk"):
            return Step(fault)
        clears = (mode == "walk" and a[2] > 0) or not under(max(a[2], b[2]), HIGH)
        if not clears and any(pit.crossed(a[0], a[1], b[0], b[1]) for pit in terrain.chasms):
            return Step("The centre of a base cannot cross a pit, unless it jumps from 2″ up.")
        return self._climb(a, b, flat, climbing) if mode == "climb" else Step("", flat)

    def judge(self, start: Spot, path: Path, budget: float) -> Route:
        here, drop = start, 0
        costs: list[float] = []
        climbed: list[tuple[int, Solid]] = []
        last = "walk" if self.terrain.surface(start) else "climb"
        held = min(self.terrain.holds(self.body(start)), key=_harm, default=None) if last == "climb" else None
        for leg in path:
            if last == "jump" == leg[0] and not self.terrain.surface(here):
                return Route("A jump is one straight line.")
            climbing = last == "climb" and not self.terrain.surface(here)
            step = self.step(here, leg, climbing)
            if step.fault:
                return Route(step.fault)
            if step.hold and (
                not climbing or (held and (held.types, held.tags) != (step.hold.types, step.hold.tags))
            ):
                climbed.append((len(costs), step.hold))
            if leg[0] == "jump":
                drop = max(drop, here[2] - leg[3])
            costs.append(step.flat + (0 if self.free_climb else step.rise))
            before, here, last, held = here, leg[1:], leg[0], step.hold
        if not within(sum(costs), budget):
            return Route(f"That is {inches(sum(costs) + 49)}, and it can go {inches(budget)}.")
        stance = "standing" if self.terrain.surface(here) else "climbing"
        if stance == "climbing" and last != "jump" and any(leg[0] == "fly" for leg in path):
            return Route("A flight ends with the centre of the base on a surface.")
        if stance == "climbing" and last == "jump":
            below = self.terrain.beneath(self.body(here))
            rest = here[0], here[1], below.top if below else 0
            if self._meets(*here[:2], *here[:2], rest[2], here[2]):
                return Route("It would drop onto another fighter.")
            here, drop = rest, max(drop, before[2] - rest[2])
            stance = "standing" if self.terrain.surface(here) else "falling"
        fault = self.no_room(here) if path else ""
        return Route(fault, path, start, here, tuple(costs), drop, tuple(climbed), stance)

    def shortened(self, route: Route, budget: float) -> Path:
        """The part of a route that a budget pays for. It has still to be judged."""
        here = route.start
        for index, (leg, cost) in enumerate(zip(route.path, route.costs, strict=True)):
            if cost > budget:
                return (*route.path[:index], (leg[0], *self._part_way(here, leg, cost, budget)))
            here, budget = leg[1:], budget - cost
        return route.path

    def _part_way(self, a: Spot, leg: Leg, cost: float, budget: float) -> Spot:
        mode, x, y, z = leg
        flat = length(x - a[0], y - a[1])
        up = cost - flat if z > a[2] else 0
        share = min(1.0, max(0.0, budget - up) / (flat or 1))
        x, y = a[0] + int((x - a[0]) * share), a[1] + int((y - a[1]) * share)
        if mode == "fly":
            return x, y, self.terrain.levels_at(x, y)[-1]
        if mode == "climb" and (budget < up or (z < a[2] and budget > flat)):
            return x, y, a[2] + int((z - a[2]) * (budget if up else budget - flat) / (cost - flat))
        return x, y, max(z, a[2])

    def _climb(self, a: Spot, b: Spot, flat: float, climbing: bool) -> Step:
        holds = self.terrain.holds(self.body(a), HALF_INCH if climbing else TOUCH)
        if not holds:
            return Step("A climb starts touching an obstacle that can be climbed.")
        rise, end = abs(b[2] - a[2]), self.body(b)
        usable = (it for it in holds if self.build.climbs or "ladder" not in it.types)
        if stairs := next((solid for solid in usable if "stairs" in solid.types), None):
            last = self.terrain.holds(end)
            if any("stairs" in solid.types and solid.feature == stairs.feature for solid in last):
                return Step("", flat, length(flat, rise) - flat, stairs)
        if not self.build.climbs:
            return Step("It can climb only stairs.")
        turn = self.body(corner(a, b))
        for solid in sorted(holds, key=_harm):
            if within(solid.grip(end), HALF_INCH) and within(solid.grip(turn), HALF_INCH):
                return Step("", flat, rise, solid)
        return Step("A climb stays within ½″ of its obstacle.")

    def _meets(self, px: int, py: int, qx: int, qy: int, low: int, high: int) -> bool:
        radius, head = self.build.radius, high + self.build.height
        left, right = (px - radius, qx + radius) if px < qx else (qx - radius, px + radius)
        top, bottom = (py - radius, qy + radius) if py < qy else (qy - radius, py + radius)
        for x, y, z, size, height in self.others:
            near = left - size < x < right + size and top - size < y < bottom + size
            level = near and z < head and z + height > low
            if level and under(to_segment(x, y, px, py, qx, qy), radius + size):
                return True
        return False
