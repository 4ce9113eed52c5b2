"""Planning a whole activation: go to one hex, spend dice there, then go on to another or keep overwatch."""

from collections.abc import Iterator
from typing import NamedTuple

from ecs.decisions import Answer
from ecs.world import World
from maps.hexes import Hex
from systems.blackstone.components import ActivationDice, Track, Wounds
from systems.blackstone.evaluation import favours
from systems.blackstone.evaluation.outlook import Outlook
from systems.blackstone.evaluation.routes import Route, Routes
from systems.blackstone.rules.action import Actions, Payment, pips, worth
from systems.blackstone.rules.dice import chances, trait_dice
from systems.blackstone.rules.state import at, has_rule, key, numbers, side
from systems.blackstone.rules.weapons import AIMED, Arm, arms, used_up

_FIRING_POINTS = 3
"""From how many of the best hexes, besides the explorer's own, a further move is tried."""
_TARGETS = 5
_A_CARD = 0.5
"""The price of using up a card, or a weapon that works once."""
_IDLE = 0.01

Dice = tuple[Payment, ...]


class Work(NamedTuple):
    """What some dice do in one hex."""

    first: Answer
    """The action to begin with, or None if they do nothing."""
    gain: float
    """Apart from attacks."""
    removed: dict[int, float]
    """The share of each hostile, by its place in `Outlook.menaces`."""
    left: Dice


class Plan(NamedTuple):
    value: float
    answer: Answer
    """Its first action."""
    post: Hex
    """Where it spends the dice that do not move."""
    work: Work
    end: Hex


class Prospect(NamedTuple):
    """An attack that could be made: the share of its target that it removes, in each manner."""

    arm: Arm
    target: int
    plain: float
    aimed: float
    scoped: float
    stake: float


class Planner:
    def __init__(self, world: World, explorer: int, actions: Actions) -> None:
        self.world, self.explorer, self.actions = world, explorer, actions
        self.outlook = outlook = Outlook(world, explorer)
        self.weights, self.here = outlook.weights, outlook.here
        self.routes = Routes(world, explorer, actions)
        self._arms = [arm for arm in arms(world, explorer) if not used_up(world, arm)]
        held = world.get(explorer, ActivationDice)
        destiny = [die for die in actions.dice if isinstance(die, str)][::-1]
        self._reserve = self._reserves(destiny)
        destiny = destiny[: numbers(world).destiny_each - held.destiny_spent]
        self.dice: Dice = tuple(
            sorted((*held.values, *destiny), key=lambda die: (pips(die), isinstance(die, int)))
        )
        self._worth = {die: worth(die, actions.extra) for die in self.dice}
        self._shots: dict[Hex, list[Prospect]] = {}
        self._watch: dict[Hex, float] = {}
        self._ground: dict[Hex, float] = {}
        self._mending = self._mendings()

    def plans(self) -> list[Plan]:
        """The best plan for each first action, best first."""
        reachable, found = self.routes.within(self.here, self.dice), []
        for where, route in reachable:
            found.append(
                self._plan(route, where, self._work(where, route.left, not route.first), None, where)
            )
        posts = sorted((plan for plan in found if plan.work.first), key=self._yield, reverse=True)
        tried = list(dict.fromkeys([self.here, *(plan.post for plan in posts[:_FIRING_POINTS])]))
        for where, route in reachable:
            if where in tried:
                found += self._going_on(where, route)
        found.append(self._plan(reachable[0][1], self.here, Work(None, 0, {}, self.dice), None, self.here))
        best: dict[Answer, Plan] = {}
        for plan in sorted(found, key=lambda plan: -round(plan.value, 6)):
            best.setdefault(plan.answer, plan)
        return list(best.values())

    def other_attacks(self) -> Iterator[Answer]:
        """From the explorer's own hex, with the best die, the most valuable first."""
        for shot in self._shots_from(self.here):
            if dice := self.actions.payments(self.actions.actions[shot.arm.key]):
                yield shot.arm.key, max(dice, key=pips), self._key(shot.target)

    def _yield(self, plan: Plan) -> float:
        menaces = self.outlook.menaces
        return plan.work.gain + sum(
            share * menaces[index].prize for index, share in plan.work.removed.items()
        )

    def _going_on(self, post: Hex, route: Route) -> Iterator[Plan]:
        works: dict[Dice, Work] = {}
        for end, onward in self.routes.within(post, route.left[:-1] if route.first else route.left)[1:]:
            left = onward.left + (route.left[-1:] if route.first else ())
            if left not in works:
                works[left] = self._work(post, left, not route.first)
            if works[left].first:
                yield self._plan(route, post, works[left], onward, end)

    def _plan(self, route: Route, post: Hex, work: Work, onward: Route | None, end: Hex) -> Plan:
        outlook = self.outlook
        harms = outlook.harms(end)
        if end not in self._ground:
            self._ground[end] = outlook.ground(end) - sum(harms)
        value = self._ground[end] + work.gain + self._unspent(end, work.left)
        if outlook.turns_a_marker(end) or outlook.turns_a_marker(post):
            value -= outlook.unreadiness
        for index, share in work.removed.items():
            value += share * (outlook.menaces[index].prize + harms[index])
        return Plan(value, route.first or work.first or ("end", 0), post, work, end)

    # What dice can do.

    def _work(self, where: Hex, dice: Dice, now: bool) -> Work:
        """Give each die, from the highest, to whatever gains most from it."""
        left, removed, first, gain = list(dice), dict[int, float](), None, 0.0
        shots = self._shots_from(where) if dice else []
        for job in favours.jobs(self.outlook, self.actions, where, now) if dice else ():
            die = next((die for die in left if self._worth[die] >= job.cost), None)
            if die and job.value > max(self._reserve.get(die, 0), self._attack(shots, die, {}, False)[0]):
                left.remove(die)
                first, gain = first or (job.key, die, *job.target), gain + job.value
        kept, mended, aiming = list[Payment](), 0, now and has_rule(self.world, self.explorer, AIMED)
        while left:
            die = left.pop()
            value, shot, share = self._attack(shots, die, removed, aiming)
            answer: Answer = shot and (shot.arm.key, die, self._key(shot.target))
            if left and not aiming and any(shot.aimed > shot.plain for shot in shots):
                aimed = self._attack(shots, die, removed, True)
                if (
                    aimed[0] - max(self._attack(shots, left[0], removed, False)[0], self._mend(mended))
                    > value
                ):
                    (value, shot, share), answer = aimed, ("aim", left[0])
            idle = (
                self._reserve.get(die, _IDLE) if isinstance(die, str) else self._kept(where, die, len(kept))
            )
            if max(value, self._mend(mended)) <= idle:
                kept.append(die)
            elif shot and value >= self._mend(mended):
                aiming, left = False, left[answer[0] == "aim" :]
                first, gain = first or answer, gain - _A_CARD * bool(shot.arm.card or shot.arm.weapon.once)
                for index in self._caught(shot):
                    removed[index] = min(1, removed.get(index, 0) + share)
            else:
                first = first or (
                    "recuperate",
                    min((die, *left), key=lambda die: (isinstance(die, str), pips(die))),
                )
                gain, mended = gain + self._mend(mended), mended + 1
        return Work(first, gain, removed, tuple(kept))

    def _attack(
        self, shots: list[Prospect], die: Payment, removed: dict[int, float], aiming: bool
    ) -> tuple[float, Prospect | None, float]:
        best: tuple[float, Prospect | None, float] = 0.0, None, 0.0
        paid, menaces = self._worth[die], self.outlook.menaces
        for shot in shots:
            weapon = shot.arm.weapon
            if attacks := weapon.attacks_for(paid):
                bite = shot.scoped if 0 < weapon.scope <= paid else shot.aimed if aiming else shot.plain
                share = Outlook.taken(menaces[shot.target], bite, 1 - removed.get(shot.target, 0), attacks)
                value = share * shot.stake - _A_CARD * bool(shot.arm.card or weapon.once)
                if value > best[0]:
                    best = value, shot, share
        return best

    def _shots_from(self, where: Hex) -> list[Prospect]:
        if where not in self._shots:
            outlook, shots = self.outlook, []
            for index, band, covered in outlook.openings(where):
                menace = outlook.menaces[index]
                stake = menace.prize + outlook.harms(where)[index]
                for arm in self._arms:
                    if aimed := outlook.bite(menace, arm.weapon, band, False):
                        plain = outlook.bite(menace, arm.weapon, band, True) if covered else aimed
                        scoped = (
                            outlook.bite(menace, arm.weapon, band, False, True) if arm.weapon.scope else 0
                        )
                        shot = Prospect(arm, index, plain, aimed, scoped, stake)
                        shots.append(
                            shot._replace(stake=stake * len(self._caught(shot)))
                            if arm.weapon.whole_hex
                            else shot
                        )
            shots.sort(key=lambda shot: -round((shot.plain + shot.aimed) * shot.stake, 6))
            self._shots[where] = shots[: _TARGETS * max(1, len({shot.arm.key for shot in shots}))]
        return self._shots[where]

    def _caught(self, shot: Prospect) -> list[int]:
        if not shot.arm.weapon.whole_hex:
            return [shot.target]
        menaces = self.outlook.menaces
        return [index for index, menace in enumerate(menaces) if menace.at == menaces[shot.target].at]

    def _key(self, index: int) -> str:
        return key(self.world, self.outlook.menaces[index].model)

    def _mendings(self) -> list[float]:
        """What each die in turn is worth to Recuperate."""
        world, body = self.world, self.outlook.body
        _, success, critical = map(float, chances(trait_dice(world, self.explorer, "vitality")))
        wounds, values = world.get(self.explorer, Wounds), []
        light = float(wounds.light)
        grievous = float(wounds.grievous * has_rule(world, self.explorer, "explorer.repair-systems"))
        for _ in self.dice:
            healed = success * min(light, 1) + critical * min(light, 2) * (1 - min(grievous, 1))
            eased = critical * min(grievous, 1)
            values.append(self.weights.healing * (healed * body.wound + eased * (body.grievous - body.wound)))
            light, grievous = light - healed + eased, grievous - eased
        return values

    def _mend(self, count: int) -> float:
        return self._mending[count]

    # What dice are worth unspent.

    def _unspent(self, where: Hex, dice: Dice) -> float:
        own = [die for die in dice if isinstance(die, int)]
        return sum(self._kept(where, die, count) for count, die in enumerate(own)) + sum(
            self._reserve.get(die, _IDLE) for die in dice if isinstance(die, str)
        )

    def _kept(self, where: Hex, die: int, count: int) -> float:
        """A die on overwatch, after `count` others."""
        if die == 1 or where in self.outlook.plan.tunnels:
            return _IDLE / 2
        if where not in self._watch:
            outlook, best = self.outlook, 0.0
            ranges = outlook.plan.ranges.distances(where)
            for menace, harm in zip(outlook.menaces, outlook.harms(where), strict=True):
                steps, reach = ranges.get(menace.at, 99), menace.field.habits.reach
                if menace.waiting and steps <= 2 * reach + 3:
                    band = 0 if steps <= reach + 1 and not menace.field.habits.shoots else 1
                    bite = max(outlook.bite(menace, arm.weapon, band, False) for arm in self._arms)
                    best = max(best, bite * (menace.prize + harm / 2) * (1 if steps <= reach + 2 else 0.5))
            self._watch[where] = best * self.weights.overwatch
        return max(_IDLE / 2, self._watch[where] * 0.7**count)

    def _reserves(self, destiny: list[str]) -> dict[Payment, float]:
        """What friends who have yet to act could do with the destiny dice, unless there are enough for all."""
        world, outlook = self.world, self.outlook
        waiting = (
            [friend for friend in outlook.friends if friend in world.the(Track).waiting] if destiny else []
        )
        best = dict.fromkeys(destiny, 0.0)
        for friend in waiting:
            move, openings = outlook.worth_of_a_move(friend), outlook.openings(at(world, friend))
            for weapon in side(world, friend).weapons.values():
                each = max(
                    (
                        outlook.bite(outlook.menaces[i], weapon, band, cover) * outlook.menaces[i].prize
                        for i, band, cover in openings
                    ),
                    default=0.0,
                )
                for die in destiny:
                    best[die] = max(best[die], move, each * weapon.attacks_for(pips(die)) ** 0.8)
        scarce = min(1.0, numbers(world).destiny_each * len(waiting) / max(1, len(destiny)))
        return {die: max(_IDLE, self.weights.sharing * scarce * value) for die, value in best.items()}
