"""Choosing an action: weigh every hex that the dice in hand could reach, with what the other dice would do."""

import heapq
import math
from collections.abc import Iterator

from ecs.decisions import Answer
from ecs.world import World
from maps.hexes import Hex
from systems.blackstone.components import ActivationDice, Combat, Wounds
from systems.blackstone.evaluation.goals import goal_of, speed, way_out
from systems.blackstone.evaluation.threats import Threats
from systems.blackstone.rules.action import Actions, Payment, pips, worth
from systems.blackstone.rules.dice import chances, trait_dice
from systems.blackstone.rules.shots import Shot
from systems.blackstone.rules.space import engaged, has_room, layout, within
from systems.blackstone.rules.state import (
    at,
    cards_of,
    counters,
    dice_of,
    explorer_card,
    figures,
    numbers,
    standing,
)
from systems.blackstone.rules.track import waiting_groups
from systems.blackstone.rules.weapons import arms, used_up

ERRAND_DIE = 4
_ERRAND = 1.0
"""What reaching the goal with a die for the job is worth."""
_KEPT_DIE = 0.03
_WORTH_A_CARD = 0.9
"""The least that a shot must be worth to use up a card or a support ability."""


class Standpoint:
    """What each hex is worth to one model as the place to end its activation."""

    def __init__(self, world: World, figure: int, explorer: int) -> None:
        self.world, self.figure = world, figure
        self.threats, self.goal = Threats(world, figure), goal_of(world, explorer)
        self.pace = speed(world, explorer)
        self.haste = (0.55 + 0.05 * world.the(Combat).turn) / self.pace
        self._fields = [layout(world).explorers.distances(where) for where in self.goal.hexes]

    def steps_to_goal(self, where: Hex) -> int:
        return min((field.get(where, 0) for field in self._fields), default=0)

    def value(self, where: Hex) -> float:
        steps, plan = self.steps_to_goal(where), self.threats.plan
        value = -self.haste * steps - self.threats.danger(where)
        if where in plan.escape and self.goal.kind == "exit":
            # Leave the doorway free for those who come later.
            value += 0.8 + 0.05 * all(near in plan.escape for near in plan.explorers.beside[where])
        return value


class Activation(Standpoint):
    def __init__(self, world: World, explorer: int, actions: Actions) -> None:
        super().__init__(world, explorer, explorer)
        self.explorer, self.actions, self.here = explorer, actions, at(world, explorer)
        destiny = [die for die in actions.dice if isinstance(die, str)]
        allowed = numbers(world).destiny_each - world.get(explorer, ActivationDice).destiny_spent
        self.dice: list[Payment] = sorted([*dice_of(world, explorer), *destiny[::-1][:allowed]], key=pips)
        self.weapons = [
            arm.weapon for arm in arms(world, explorer) if not arm.card and not used_up(world, arm)
        ]
        _, success, critical = map(float, chances(trait_dice(world, explorer, "vitality")))
        light = world.get(explorer, Wounds).light
        self.healing = (success + critical * min(light, 2)) * 0.7 * self.threats.frailty if light else 0.0

    def choose(self) -> Answer:
        if answer := next(self._obvious(), None):
            return answer
        if not self.dice:
            return "end", 0
        here = self._uses(self.here)
        routes = self._routes()
        goal = max(routes, key=lambda where: round(self._plan_value(where, routes[where][0], here), 6))
        moves = math.ceil(routes[goal][0] - 1e-9)
        spare, there = self.dice[moves:], self._uses(goal)
        if goal != self.here and self.steps_to_goal(goal) == 0 and self.goal.kind != "exit":
            spare = spare[:-1]
        now = [die for die in spare if here[self._worth(die)] >= there[self._worth(die)]]
        if now and (answer := self._best_use(now)):
            return answer
        return self._step_towards(goal, routes) or self._best_use(self.dice) or self._last_resort()

    def _worth(self, die: Payment) -> int:
        return worth(die, self.actions.extra)

    def _obvious(self) -> Iterator[Answer]:
        """Actions that need no weighing."""
        world, explorer = self.world, self.explorer
        yield from self.actions.cheapest("inspire")
        light = world.get(explorer, Wounds).light
        if light >= 2 or counters(world, explorer) >= explorer_card(world, explorer).slots - 1:
            yield from self.actions.cheapest("field-dressing")
        if self.goal.kind == "eggs":
            yield from self.actions.cheapest("extract")
        if self.goal.kind != "eggs" and not self.threats.carrier:
            yield from self.actions.cheapest("search")
        if any(at(world, figure) in way_out(world) for figure in figures(world, explorer)):
            yield from self.actions.cheapest("summon")
        at_work = self.steps_to_goal(self.here) == 0 and self.here not in self.threats.plan.escape
        if (
            "stimulant" in cards_of(world, explorer)
            and at_work
            and (own := dice_of(world, explorer))
            and max(own) < ERRAND_DIE
        ):
            yield "stimulant", 0, min(own)
        wounded = [other for other in standing(world) if world.get(other, Wounds).light]
        if sum(within(world, explorer, other, 1) for other in wounded) >= 2:
            yield from self.actions.cheapest("rallying-cry")
        yield from self._support()

    def _support(self) -> Iterator[Answer]:
        openings = self.threats.openings(self.here)
        for key, die in self.actions.cheapest("target-tracking"):
            options = self.actions.targets(self.actions.actions[key], die)
            usable = [arm for arm in arms(self.world, self.explorer) if arm.key in options]
            best = max(usable, key=lambda arm: arm.weapon.attacks[-1][1])
            if (
                best.weapon.attacks[-1][1] > 1
                and sum(threat.prize for threat, _, _ in openings) > 3 * _WORTH_A_CARD
            ):
                yield key, die, best.key
        distant_fire = sum(threat.harm[band] for threat, band, _ in openings if band)
        if distant_fire > 2.5 and waiting_groups(self.world):
            yield from self.actions.cheapest("warp-cloud")

    def _routes(self) -> dict[Hex, tuple[float, Hex]]:
        """For each hex within reach of the dice in hand: the moves that it takes, and the hex before it."""
        plan, enemies = self.threats.plan, self.threats.enemies
        pace = int(self.pace)
        if self.pace != pace and self._worth(self.dice[len(self.dice) // 2]) >= ERRAND_DIE:
            pace += 1
        found: dict[Hex, tuple[float, Hex]] = {}
        frontier = [(0.0, self.here, self.here)]
        while frontier:
            moves, where, before = heapq.heappop(frontier)
            if where in found or moves > len(self.dice) + 1e-9:
                continue
            found[where] = moves, before
            below = where in plan.tunnels
            for to in plan.explorers.beside[where]:
                if to not in found and to not in enemies.taken:
                    further = moves + 1 / (numbers(self.world).crawl if below else pace)
                    ends = to in enemies.beside or below != (to in plan.tunnels)
                    heapq.heappush(frontier, (math.ceil(further - 1e-9) if ends else further, to, where))
        return found

    def _uses(self, where: Hex) -> list[float]:
        """For each worth of die, the best that it could do in a hex."""
        best = [_KEPT_DIE] * 7
        openings = self.threats.openings(where)
        for weapon in self.weapons if openings else ():
            each = self.threats.best_attack(openings, weapon)
            for cost, attacks in weapon.attacks:
                for paid in range(cost, 7):
                    best[paid] = max(best[paid], each * (1 + 0.7 * (attacks - 1)))
        return [max(value, self.healing / 2) for value in best]

    def _plan_value(self, where: Hex, moves: float, here: list[float]) -> float:
        if where != self.here and not has_room(self.world, self.figure, where):
            return -math.inf
        spare, there = [self._worth(die) for die in self.dice[math.ceil(moves - 1e-9) :]], self._uses(where)
        value = self.value(where)
        if (
            spare
            and spare[-1] >= ERRAND_DIE
            and where in self.goal.hexes
            and where not in self.threats.plan.escape
        ):
            value += _ERRAND * (self.goal.kind != "marker" or where not in self.threats.enemies.beside)
            spare.pop()
        # Later attacks find fewer targets left standing.
        return value + sum(
            max(here[paid], there[paid]) * 0.85**index for index, paid in enumerate(reversed(spare))
        )

    def _step_towards(self, goal: Hex, routes: dict[Hex, tuple[float, Hex]]) -> Answer:
        trail = [goal]
        while trail[-1] != self.here:
            trail.append(routes[trail[-1]][1])
        steps = self.threats.plan.explorers.distances(goal)
        options = []
        for key in ("move", "crawl"):
            action = self.actions.actions.get(key)
            if action is None or action.figure != self.figure:
                continue
            for die in self.actions.payments(action):
                for end in self.actions.targets(action, die):
                    left = trail.index(end) if end in trail else steps[end] + 0.5
                    if left < len(trail) - 1:
                        options.append((left, pips(die), isinstance(die, int), end, (key, die, end)))
        return min(options)[-1] if options else self._straggler()

    def _straggler(self) -> Answer:
        """Move the second twin when the first has no need to go anywhere."""
        for twin in figures(self.world, self.explorer)[1:]:
            behind = self.steps_to_goal(at(self.world, twin)) - self.steps_to_goal(self.here)
            for key in ("move", "crawl") if behind > (self.here not in self.threats.plan.escape) else ():
                for _, die in self.actions.cheapest(key):
                    action = self.actions.actions[key]
                    ends = self.actions.targets(action, die)
                    if action.figure == twin:
                        return key, die, min(ends, key=self.steps_to_goal)
                    if self.here in ends and (key == "crawl") == (
                        at(self.world, twin) in self.threats.plan.tunnels
                    ):
                        return key, die, self.here
        return None

    def _best_use(self, dice: list[Payment]) -> Answer:
        """The attack or healing that does most with one of these dice, by the exact odds."""
        options: list[tuple[float, Answer]] = []
        for arm in arms(self.world, self.explorer):
            action = self.actions.actions[arm.key]
            for die in self.actions.payments(action):
                for target, shot in self.actions.targets(action, die).items() if die in dice else ():
                    assert isinstance(shot, Shot)
                    value = self.threats.shot_worth(shot) * (
                        1 + 0.7 * (arm.weapon.attacks_for(self._worth(die)) - 1)
                    )
                    value -= _WORTH_A_CARD / 2 * bool(arm.card or arm.weapon.once)
                    options.append((value - 0.002 * pips(die), (arm.key, die, target)))
                    if shot.cover and len(dice) > 1 and die == dice[-1]:
                        aimed = self.threats.shot_worth(shot._replace(cover=False)) / 2
                        options += ((aimed - 0.003, answer) for answer in self.actions.cheapest("aim"))
        heals = [die for die in self.actions.payments(self.actions.actions["recuperate"]) if die in dice]
        options += ((max(self.healing, 0.1), ("recuperate", die)) for die in heals[:1])
        value, answer = max(options, key=lambda option: round(option[0], 6), default=(0.0, None))
        return answer if value > _KEPT_DIE else None

    def _last_resort(self) -> Answer:
        if self.threats.danger(self.here) > 0.5 and not engaged(self.world, self.figure):
            return next(self.actions.cheapest("cloak"), ("end", 0))
        return "end", 0
