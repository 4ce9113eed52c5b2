"""Plans for a whole activation: go to one point, and attack from there with the actions that are left."""

import heapq
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from maps.mat import HALF_INCH, INCH
from maps.mat_graph import Flags, Floats, Ints
from systems.warcry.expert import powers
from systems.warcry.expert import weights as w
from systems.warcry.expert.blows import Volley, outcome, volley_of
from systems.warcry.expert.outlook import Outlook, Points
from systems.warcry.expert.survey import Survey
from systems.warcry.records import Weapon
from systems.warcry.rules import attacks, field, movement

HERE = 0
"""The first point of a planner's survey is where the fighter stands."""
_MARGIN = 120
"""What is kept in hand when a route is split between two moves."""
_TRIES = 5
_TIME_TO_FALL = 1 / 6


class Plan(NamedTuple):
    worth: float
    point: int = HERE
    moves: int = 0
    """How many actions it takes to get there."""
    rush: bool = False
    weapon: Weapon | None = None
    target: int = 0
    strikes: int = 0
    harm: float = 0
    """The part of its worth that is in its attacks."""


class Planner:
    """`costs` is how far each point is. `extra` is what the terrain adds to it."""

    def __init__(
        self, outlook: Outlook, fighter: int, points: Points, costs: Floats, extra: Floats | float = 0
    ) -> None:
        self.outlook, self.world, self.fighter, self.row = (
            outlook,
            outlook.world,
            fighter,
            outlook.row[fighter],
        )
        self.survey, self.costs = Survey(outlook, fighter, points), costs
        self.extra = extra - costs / (1000 * INCH) + np.zeros(len(costs))
        self.chances = powers.chances(self.survey)
        self.engaged = bool(self.survey.engaged[HERE])
        barred = movement.disengage_barred if self.engaged else movement.move_barred
        self.rooted = bool(barred(self.world, fighter))
        self.possible = list(attacks.possible(self.world, fighter))
        self.standing = self.survey.worth() + self.extra
        self.idle = float(self.standing[HERE] + self.chances[HERE])

    def steps(self, move: float) -> Ints:
        """How many actions each point takes to get to; 9 if it is more than two."""
        first, fits = move, np.ones(len(self.costs), dtype=bool)
        if self.engaged:
            first = field.numbers(self.world).disengage * INCH
            fits = ~self.survey.engaged & (self.survey.points.z == self.survey.points.z[HERE])
        two = np.where(self.costs <= first + move - _MARGIN, 2, 9)
        steps = np.where(self.rooted, 9, np.where(fits & (self.costs <= first), 1, two))
        steps[HERE] = 9
        return steps

    def plans(self, actions: int, move: float, rush: int = 0) -> Iterator[Plan]:
        """Best first. A plan that goes somewhere is followed, in its turn, by others like it a little way off.

        `rush` is what Rush would add to each move, if it can be used.
        """
        queue: list[tuple[float, int, Plan, Iterator[Plan]]] = []
        families = [
            *(iter([it]) for it in self._in_place(actions, move)),
            *self._moving(actions, move, False),
        ]
        if rush and not self.engaged:
            families += self._moving(actions, move + rush, True)

        def push(order: int, family: Iterator[Plan]) -> None:
            if plan := next(family, None):
                heapq.heappush(queue, (-round(plan.worth, 4), order, plan, family))

        for order, family in enumerate(families):
            push(order, family)
        while queue:
            _, order, plan, family = heapq.heappop(queue)
            yield plan
            push(order, family)

    def strays(self, move: float) -> Iterator[Plan]:
        """Single moves of any worth, best first and well apart, for when the plans all come to the same thing."""
        steps = self.steps(move)
        return self._family(Plan(0), self.standing, (steps == 1) & (self.costs >= INCH), steps, 2 * INCH)

    def _in_place(self, actions: int, move: float) -> Iterator[Plan]:
        yield Plan(self.idle)
        onward = float(np.where(self.steps(move) == 1, self.standing, -np.inf).max()) - self.standing[HERE]
        strikes = [
            (weapon, it, volley_of(attacks.declare(self.world, self.fighter, weapon, it).strike))
            for weapon, it in self.possible
        ] * (actions > 0)
        singles = {it: self._harm(volley, it, 1) for _, it, volley in strikes}
        for weapon, target, volley in strikes:
            row = self.outlook.row[target]
            spare = max([0.05, onward, *(harm for it, harm in singles.items() if it != target)])
            for count in range(actions, 0, -1):
                harm = self._harm(volley, target, count)
                kill = outcome(volley.times(count), int(self.outlook.wounds[row]))[0]
                worth = self.survey.worth(row, kill)[HERE] + self.extra[HERE] + self.chances[HERE] + harm
                if count > 1:
                    worth += outcome(volley, int(self.outlook.wounds[row]))[0] * spare
                elif actions > 1:
                    worth += max(onward, 0)
                yield Plan(float(worth) + 0.001, HERE, 0, False, weapon, target, count, harm)

    def _harm(self, volley: Volley, target: int, count: int) -> float:
        """With what a fall would cost a target on the high ground."""
        outlook, row = self.outlook, self.outlook.row[target]
        harm = outlook.harm(volley.times(count), row)
        if outlook.at.z[row] and attacks.perils(self.world, target):
            lives = 1 - outcome(volley.times(count), int(outlook.wounds[row]))[0]
            loss = outlook.now[row] * (0.3 if outlook.actions[row] else 1) + outlook.per_wound[row]
            harm += lives * count * _TIME_TO_FALL * float(loss)
        return harm

    def _moving(self, actions: int, move: float, rush: bool) -> Iterator[Iterator[Plan]]:
        outlook, survey, steps = self.outlook, self.survey, self.steps(move)
        if rush:
            bonus = np.full(len(steps), -powers.price(outlook, self.fighter, powers.RUSH) - 0.01)
        else:
            bonus = np.maximum(self.chances, self.chances[HERE])
        bonus = bonus - w.RESTLESS - self.engaged * 0.5 * outlook.per_wound[self.row]
        yield self._family(Plan(0, rush=rush), self.standing + bonus, steps <= actions, steps)
        for row in survey.enemies if actions > 1 else ():
            for weapon in outlook.profiles[self.row].weapons:
                if (fits := (steps == 1) & survey.in_range(weapon, row)).any():
                    volley, target = outlook.volley(weapon, row), outlook.fighters[row]
                    harm, kill = self._harm(volley, target, 1), outcome(volley, int(outlook.wounds[row]))[0]
                    worths = survey.worth(row, kill) + self.extra + bonus + harm
                    yield self._family(Plan(0, 0, 1, rush, weapon, target, 1, harm), worths, fits, steps)

    def _family(
        self, plan: Plan, worths: Floats, fits: Flags, steps: Ints, spread: int = HALF_INCH
    ) -> Iterator[Plan]:
        left, (x, y, z) = np.where(fits, np.round(worths, 4), -np.inf), self.survey.points
        for attempt in range(_TRIES if plan.weapon else 2 * _TRIES):
            point = int(left.argmax())
            if left[point] < -100:
                return
            yield plan._replace(worth=float(left[point]), point=point, moves=int(steps[point]))
            apart = spread + attempt * HALF_INCH / 2
            left[(z == z[point]) & ((x - x[point]) ** 2 + (y - y[point]) ** 2 <= apart * apart)] = -np.inf


def with_start(outlook: Outlook, fighter: int, points: Points) -> Points:
    row = outlook.row[fighter]
    return Points(*(np.append(own[row], axis) for own, axis in zip(outlook.at, points, strict=True)))


def rough_planner(outlook: Outlook, fighter: int) -> Planner:
    """Over the atlas's posts, as if nobody were in the way. It is about ten times quicker than a real reach."""
    atlas, row = outlook.atlas, outlook.row[fighter]
    costs = atlas.travel(int(outlook.nodes[row]), outlook.flies(row))
    near = costs <= 2 * (outlook.move[row] + INCH)
    posts = atlas.posts[near]
    points = Points(atlas.x[posts], atlas.y[posts], atlas.z[posts])
    free = np.delete(outlook.gaps(points, outlook.radius[row]), row, axis=0).min(axis=0, initial=1) > 0
    return Planner(
        outlook, fighter, with_start(outlook, fighter, points.pick(free)), np.append(0, costs[near][free])
    )


def rough_plan(planner: Planner, actions: int) -> Plan:
    world, fighter = planner.world, planner.fighter
    rush = powers.rush(world, fighter) if powers.affordable(world, fighter, powers.RUSH) else 0
    return next(planner.plans(min(actions, 2), planner.outlook.move[planner.row], rush))


def patient(planner: Planner, move: float) -> float:
    """The worth of waiting: the best that one action would do now, and the enemy must go first."""
    plan = next(planner.plans(1, move))
    return (
        plan.worth + w.TEMPO - (plan.worth - planner.idle) * (0.1 + float(planner.outlook.peril[planner.row]))
    )
