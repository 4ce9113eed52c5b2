"""The paths that a fighter may take, and what can befall it on each."""

import random
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from ecs.decisions import Answer, Domain
from ecs.world import World
from maps.mat import COMPASS, INCH, Body, Spot, apart, inches, length, ring, within
from maps.mat_paths import Path, Route, is_path
from maps.mat_terrain import Solid
from systems import falling
from systems.warcry.rules import field, hooks
from systems.warcry.rules.hooks import Snag

if TYPE_CHECKING:
    from maps.mat_reach import Reach

_TRIES = 12


class Moves(Domain):
    """One move or disengage of one fighter. With `goal`, it must end within 1″ of that fighter."""

    def __init__(
        self, world: World, fighter: int, budget: int, disengage: bool = False, goal: int = 0
    ) -> None:
        self.world, self.fighter, self.budget = world, fighter, budget
        self.disengage, self.goal = disengage, goal
        self.allowance = max(budget, field.move(world, fighter))
        """Its Move as the action begins. An ability may set a smaller `budget`."""
        self.space = field.space(world, fighter)
        self.body = field.bodies(world)[fighter]
        self.safe_ways: dict[float, Reach] = {}
        """By limit: the safe reaches from where it stands that somebody has worked out ahead."""

    def judge(self, path: Path) -> Route:
        if self.disengage and any(leg[0] != "walk" for leg in path):
            return Route("A disengaging fighter only walks.")
        route = self.space.judge(self.body.spot, path, self.budget)
        fault = route.fault or self.no_stop(route.end)
        return Route(fault) if fault else route

    def no_stop(self, spot: Spot) -> str:
        there = self.body.at(spot)
        if self.disengage and field.engaging(self.world, self.fighter, there):
            return "It must end more than 1″ from every enemy."
        if self.goal and not within(apart(there, field.bodies(self.world)[self.goal]), INCH):
            return f"It must end within 1″ of {field.name(self.world, self.goal)}."
        return ""

    def refusal(self, answer: Answer) -> str:
        if not is_path(answer):
            return "A path is a list of legs, each a mode (walk, climb, jump or fly), x, y and height."
        return self.judge(answer).fault

    def reach(self, limit: float | None = None, safe: bool = False, start: Spot | None = None) -> "Reach":
        from maps.mat_reach import Reach

        shun = hooks.SHUNNED.apply(self.world, field.THE_TABLE, ()) if safe else None
        if shun:
            shun = tuple(
                it for it in shun if not (it.top == self.body.z and it.holds(self.body.x, self.body.y))
            )
        limit = self.budget if limit is None else limit
        return Reach(self.space, start or self.body.spot, limit, shun, self.disengage)

    def candidates(self) -> Iterator[Path]:
        """A way to each spot of a 1″ grid that it can reach, on every level."""
        reach = self.reach()
        on_grid = reach.ends & (reach.x % INCH == 0) & (reach.y % INCH == 0)
        for index in on_grid.nonzero()[0].tolist():
            if not self.no_stop(spot := reach.spot(index)) and (route := reach.route(spot)):
                yield route.path

    @cached_property
    def example(self) -> Path | None:
        """A legal path, if there is one. For a plain move, staying put is one."""
        if not (self.disengage or self.goal):
            return ()
        mode, (x, y, z) = "fly" if self.space.build.flies and self.goal else "walk", self.body.spot
        if self.goal:
            x, y, z, radius, _ = field.bodies(self.world)[self.goal]
            radii = [radius + self.body.radius + 900]
        else:
            radii = [self.budget, self.budget // 2]
        paths: Iterator[Path] = (((mode, *point, z),) for radius in radii for point in ring(x, y, radius))
        straight = next((path for path in paths if not self.judge(path).fault), None)
        return straight or next(self.candidates(), None)

    def sample(self, rng: random.Random) -> Answer:
        """Tries simple paths before the planner, which is a hundred times slower."""
        for _ in range(_TRIES):
            path = self._scramble(rng) if not self.disengage and rng.random() < 0.25 else self._dash(rng)
            if path and not self.judge(path).fault:
                return path
        return self.example

    def forced(self) -> tuple[Answer, ...]:
        return ()

    def _dash(self, rng: random.Random) -> Path:
        (dx, dy), far = rng.choice(COMPASS), self.budget * rng.random() ** 0.5
        x, y = self.body.x + int(dx * far), self.body.y + int(dy * far)
        z = rng.choice(self.space.terrain.levels_at(x, y))
        if self.space.build.flies and not self.disengage:
            return (("fly", x, y, z),)
        return (("walk" if z == self.body.z else "jump", x, y, z),)

    def _scramble(self, rng: random.Random) -> Path:
        """Straight to an obstacle, and as far up it as the move allows."""
        body = self.body
        solids = [
            it for it in self.space.terrain.close_to(body, self.budget) if it.climbable and it.top > body.z
        ]
        if not solids:
            return ()
        solid = rng.choice(solids)
        side = max(range(len(solid.sides)), key=lambda i: _beyond(solid, i, body))
        (nx, ny, _), (ax, ay, bx, by), share = solid.sides[side], solid.edges[side], rng.random()
        x, y = ax + (bx - ax) * share, ay + (by - ay) * share
        foot = int(x + nx * (body.radius + 20)), int(y + ny * (body.radius + 20))
        left = int(self.budget - length(foot[0] - body.x, foot[1] - body.y))
        if left > solid.top - body.z + body.radius + 130:
            return ("walk", *foot, body.z), ("climb", int(x - nx * 100), int(y - ny * 100), solid.top)
        return ("walk", *foot, body.z), ("climb", *foot, min(solid.top, body.z + max(left, 0)))


def _beyond(solid: Solid, side: int, body: Body) -> float:
    nx, ny, offset = solid.sides[side]
    return nx * body.x + ny * body.y - offset


def snags(world: World, fighter: int, route: Route) -> list[Snag]:
    starts = [route.start, *(leg[1:] for leg in route.path)]
    found = tuple(
        Snag(leg, starts[leg], "warcry.deadly", f"It starts to climb the deadly {solid.name}")
        for leg, solid in route.climbed
        if field.deadly(world, solid, fighter) and (leg or not _already_on_deadly(world, fighter, route))
    )
    return sorted(hooks.SNAGS.apply(world, field.THE_TABLE, found, fighter, route))


def _already_on_deadly(world: World, fighter: int, route: Route) -> bool:
    """It was hurt by a climb that it is still making, though a kinder hold is now within reach."""
    active = field.activation(world)
    hurt = active is not None and active.fighter == fighter and "warcry.deadly" in active.marks
    return hurt and not field.terrain(world).surface(route.start)


def dangers(world: World, fighter: int, route: Route) -> list[tuple[float, str]]:
    """What a route risks: the damage to expect from each danger, and its wording."""
    there, ground = field.bodies(world)[fighter].at(route.end), field.terrain(world)
    impact = sum(field.numbers(world).impact) / 6
    found = [(3.5, f"{snag.words}: D6 damage") for snag in snags(world, fighter, route)]
    if falling.hurts(route.drop):
        found.append((impact, f"It drops {inches(route.drop)}: a roll for impact damage"))
    if doom := field.doom(world, there):
        found.insert(0, (100, f"{doom.words}: it is taken down"))
    if route.stance == "falling":
        found.append((3, "It ends on nothing that it can stand on, and falls"))
    elif field.overhangs(world, fighter, route.end):
        found.append((3, "A monster falls unless its whole base is on a surface"))
    elif route.stance == "climbing" and not any(solid.steady for solid in ground.holds(there)):
        found.append((2, "It is still climbing, and falls if its activation ends there"))
    platform = ground.platform_at(route.end)
    if platform and platform in hooks.SHUNNED.apply(world, field.THE_TABLE, ()):
        found.append((3.5, f"Ending an activation on the hazardous {platform.name}: D6 damage"))
    return found
