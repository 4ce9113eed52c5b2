"""Weighs an activation's options: a short list of them, each by the outlook after every result of its dice."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from ecs.decisions import Answer
from maps.hexes import Hex
from systems.movement import Path
from systems.underworlds.expert import weights
from systems.underworlds.expert.outlook import Outlook, Verdict
from systems.underworlds.expert.sketch import Sketch
from systems.underworlds.field import lethal_hexes
from systems.underworlds.records import Card
from systems.underworlds.rules import dice
from systems.underworlds.rules.activation import Activations
from systems.underworlds.rules.fighters import key
from systems.underworlds.rules.moving import perils
from systems.underworlds.rules.strikes import Strike, kill_chance, size_up, targets, ways_back

_TERRITORIAL = ("friends-abroad", "friends-not-abroad", "kinds-of-territory")


class Plan(NamedTuple):
    """An answer, and what it does on the board."""

    answer: Answer
    fighter: int = 0
    path: Path = ()
    strike: Strike | None = None


class Weighed(NamedTuple):
    plan: Plan
    worth: float = 0
    verdict: Verdict | None = None
    """With an attack, for the case that it hits."""
    prizes: tuple[Card, ...] = ()
    """The surges that its kill or its spell would score."""
    cast: float = 1
    """The chance that a gambit works. Its verdict is for the case that it does."""
    why: str = ""
    """A reason for its own seat, where a forecast does not give one."""


def fighting_plans(domain: Activations, fighter: int) -> list[Plan]:
    """Every attack and every charge. Size them up before the activation's boosts are put away."""
    world, who, plans = domain.world, key(domain.world, fighter), []
    for weapon, foe in targets(world, fighter):
        answer = "attack", who, weapon.id, key(world, foe)
        plans.append(Plan(answer, fighter, (), size_up(world, fighter, weapon, foe)))
    for at in domain.charges(fighter):
        for weapon, foe in targets(world, fighter, at):
            strike = size_up(world, fighter, weapon, foe, at, charge=True)
            plans.append(Plan(("charge", who, at), fighter, domain.routes(fighter)[at], strike))
    return plans


class Search:
    def __init__(self, outlook: Outlook) -> None:
        self.outlook, self.stage, self.world = outlook, outlook.stage, outlook.stage.world
        self.sketch, self.lethal = outlook.sketch, lethal_hexes(self.world)
        self._exposures: dict[Hex, float] = {}
        self._territorial = any(need.count in _TERRITORIAL for it in outlook.cards for need in it.needs)
        stage, sketch = self.stage, self.sketch
        self._foes = [
            (
                stage.field.distances(at),
                stage.range[it],
                stage.move[it],
                it in sketch.charged,
                it in sketch.moved,
            )
            for it, at in sketch.at.items()
            if stage.owners[it] != stage.seat
        ]

    def charges(self, plans: list[Plan]) -> list[Plan]:
        """The likeliest of each fighter's charges at each target, and into each sort of hex."""
        firsts: dict[object, Plan] = {}
        sorts: dict[object, Plan] = {}
        for plan in sorted(plans, key=lambda it: -round(self._promise(it), 6)):
            assert plan.strike is not None
            firsts.setdefault((plan.fighter, plan.strike.target), plan)
            sorts.setdefault((plan.fighter, self._sort(plan.path[-1])), plan)
        best = list(firsts.values())[: weights.CHARGES]
        return best + [it for it in sorts.values() if it not in best][: weights.CHARGES // 2]

    def variations(self, plans: list[Plan], weighed: list[Weighed]) -> list[Plan]:
        """Other hexes and weapons for the charges that came out best."""
        tried, found = [it.plan for it in weighed], list[Plan]()
        leaders = sorted((it for it in weighed if it.plan.strike), key=lambda it: -round(it.worth, 6))
        pairs = dict.fromkeys((it.plan.fighter, it.plan.strike.target) for it in leaders if it.plan.strike)
        for pair in list(pairs)[:2]:
            others = [
                it for it in plans if it.strike and (it.fighter, it.strike.target) == pair and it not in tried
            ]
            found += sorted(others, key=lambda it: -round(self._promise(it), 6))[: weights.VARIATIONS]
        return found

    def moves(self, fighter: int, routes: dict[Hex, Path], threatened: bool) -> Iterator[Plan]:
        """The safest hex of each sort and within a charge of the enemy. Under threat, also flight and Guard."""
        who, moves = key(self.world, fighter), dict[object, Hex]()
        reach = self.stage.move[fighter] + self.stage.range[fighter]
        gaps = {at: min([far[at] for far, *_ in self._foes], default=0) for at in routes}
        for at in sorted(routes, key=lambda it: round(self._cost(routes[it]), 6)):
            if (sort := self._sort(at)) is not None or threatened:
                moves.setdefault(sort, at)
            if gaps[at] <= reach:
                moves.setdefault("near", at)
        if routes and "near" not in moves:
            moves["near"] = min(routes, key=gaps.__getitem__)
        for at in dict.fromkeys(moves.values()):
            yield Plan(("move", who, at), fighter, routes[at])
        if fighter not in self.sketch.guarded and (threatened or not routes):
            yield Plan(("guard", who), fighter)

    def _sort(self, at: Hex) -> object:
        """What the objectives in hand can tell about a hex."""
        if at in self.outlook.wanted:
            return at
        return self.stage.field.territory[at] if self._territorial else None

    def _cost(self, path: Path) -> float:
        """A rough price on ending a path, to pick the hexes that are worth a forecast."""
        at = path[-1]
        if at not in self._exposures:
            cost = 0.05 * (not self.lethal.isdisjoint(self.stage.field.beside[at])) - 0.06 * (
                at in self.outlook.marked
            )
            for far, reach, move, charged, moved in self._foes:
                if far[at] <= reach + move:
                    near = far[at] <= reach
                    cost += (0.01 if charged or (moved and not near) else 0.04) * (1 + near) - 0.001 * far[at]
            self._exposures[at] = cost
        return self._exposures[at] + 0.4 * perils(self.world, path)

    def _promise(self, plan: Plan) -> float:
        assert plan.strike is not None
        worths, left = self.stage.worth[plan.strike.target], self.sketch.health[plan.strike.target]
        pit = self._pit(plan.strike, plan.path[-1]) is not None
        loss = worths[left] - worths[max(left - plan.strike.damage - pit, 0)]
        return float(dice.odds(plan.strike.contest).hit) * loss - self._cost(plan.path)

    def _pit(self, strike: Strike, origin: Hex) -> Hex | None:
        """A lethal hex that the target could be driven into."""
        ways = [] if strike.guard else ways_back(self.world, strike.attacker, origin, strike.target)
        return next((at for at in ways if at in self.lethal), None)

    def weigh(self, plan: Plan) -> Weighed:
        sketch, fighter, verb = self.sketch, plan.fighter, plan.answer[0]
        if plan.path:
            sketch = sketch.placed(fighter, plan.path[-1]).hurt(fighter, perils(self.world, plan.path))
            if verb == "move":
                sketch = replace(sketch, moved=sketch.moved | {fighter})
            else:
                sketch = replace(
                    sketch, charged=sketch.charged | {fighter}, guarded=sketch.guarded - {fighter}
                )
                sketch.deeds += ("charge",)
        elif verb == "guard" and not plan.strike:
            sketch = replace(sketch, guarded=sketch.guarded | {fighter})
        if plan.strike and fighter in sketch.at:
            return self._attack(plan, plan.strike, sketch)
        verdict = self.outlook.judge(sketch)
        return Weighed(plan, verdict.worth, verdict)

    def _attack(self, plan: Plan, strike: Strike, sketch: Sketch) -> Weighed:
        odds, target, judge = dice.odds(strike.contest), strike.target, self.outlook.judge
        hit, critical = float(odds.hit), float(odds.critical) * (strike.critical_damage > strike.damage)
        pit, tricks = self._pit(strike, sketch.at[strike.attacker]), self.stage.tricks[self.stage.seat]
        hit += (1 - hit) * tricks
        drawn = float(odds.draw) * (1 - tricks) * (pit is not None)
        missed = judge(sketch)
        worth, verdict = (1 - hit - drawn) * missed.worth, missed
        snares = sum(it.glory for it in self.outlook.cards if it.on == "enemy-pushed-into-lethal")
        for chance, damage in (
            (drawn, 0),
            (critical, strike.critical_damage),
            (hit - critical, strike.damage),
        ):
            if chance:
                after = sketch.hurt(target, damage)
                if pit and target in after.at:
                    after = after.placed(target, pit).hurt(target, 1)
                    worth += chance * snares
                verdict = judge(after)
                worth += chance * verdict.worth
        kills = kill_chance(self.world, strike)
        slain = self.stage.prize(strike.tags) if kills else []
        cast = [it for it in self.outlook.cards if it.on == "cast" and strike.weapon.spell]
        worth += kills * (strike.bounty + sum(it.glory for it in slain)) + hit * sum(it.glory for it in cast)
        worth += self.stage.impatience
        if "scything" in strike.weapon.keywords:
            beside = self.stage.field.beside[sketch.at[strike.attacker]]
            foes = [
                it
                for it, at in sketch.at.items()
                if at in beside and self.stage.owners[it] != self.stage.seat
            ]
            worth += 0.7 * hit * (len(foes) - 1)
        return Weighed(plan, worth - 0.08 * ("once" in strike.weapon.keywords), verdict, (*slain, *cast))
