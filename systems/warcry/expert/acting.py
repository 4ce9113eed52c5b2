"""A fighter's next action: the first step of its best plans, checked by the rules."""

from collections.abc import Iterator

import numpy as np

from ecs.decisions import Answer
from maps.mat import HALF_INCH, INCH, inches, length
from maps.mat_paths import Route
from maps.mat_reach import Reach, as_far_as
from systems.advice import Advice, Study
from systems.warcry import components as c
from systems.warcry.expert import planning, powers, words
from systems.warcry.expert import weights as w
from systems.warcry.expert.blows import volley_of
from systems.warcry.expert.outlook import Outlook, Points
from systems.warcry.expert.planning import HERE, Plan, Planner
from systems.warcry.greedy import knacks, woodcraft
from systems.warcry.rules import abilities, attacks, field
from systems.warcry.rules.actions import SPECIALS, WAIT, Actions
from systems.warcry.rules.moves import Moves, dangers

_ALIKE = 2 * INCH
"""Two moves that end closer than this, with the same target, are one option."""
_REHEARSALS = 5
"""The most moves that are tried out for one decision."""
_ELSEWHERE = "Another place that it can get to"
_ASCENT = "warcry.skittering-ascent"


class Turn:
    """One `action` or `bonus` decision."""

    def __init__(self, study: Study, outlook: Outlook, actions: Actions) -> None:
        self.study, self.outlook, self.actions = study, outlook, actions
        self.world, self.fighter = world, fighter = actions.world, actions.fighter
        self.name, self.active = field.name(world, fighter), world.the(c.Activation)
        own = self.active.actions * (fighter == self.active.fighter)
        limited = actions.limit or actions.goal or "move" not in actions.verbs
        self.count = min(2, (1 if limited else 1 + own) if actions.bonus else own)
        self.verb = "disengage" if field.engaging(world, fighter) else "move"
        self.paths, self.move = actions.paths(self.verb), actions.moves.budget
        self.rush = powers.rush(world, fighter) if self.verb == "move" and self._usable(powers.RUSH) else 0
        self.reach: Reach | None = None
        if not actions.barred(self.verb):
            horizon = self.paths.budget + (self.count - 1) * self.move + self.count * self.rush
            self.reach = actions.moves.reach(horizon, safe=True)
        self.planner = self._planner()
        self.survey = self.planner.survey
        self._rehearsals = 0

    def advice(self) -> Iterator[Advice]:
        """Best first. Several may have the same answer."""
        plans = self._plans()
        best, first = next(plans)
        attack = (best.weapon, best.target) if best.weapon and best.point == HERE else None
        uses = sorted(powers.uses(self.outlook, self.actions, attack), key=lambda it: -round(it.worth, 4))
        usable = [it for it in woodcraft.RULES if self._usable(it)]
        if deed := woodcraft.deed(self.actions, usable, max(0, best.worth - self.planner.idle) / w.POINT):
            yield self._deed(deed, "The terrain does more here than an attack or a move would")
        later = self.planner.chances[best.point] if best.point != HERE else 0
        if uses and uses[0].worth > 0 and uses[0].worth >= later and not best.rush:
            yield self._use(uses.pop(0))
        yield first
        yield from (self._use(it) for it in uses if it.worth > 0)
        yield from (advice for plan, advice in plans if not self._shuffles(plan))
        yield from map(self._use, uses)
        yield from self._also_rans()

    def _also_rans(self) -> Iterator[Advice]:
        """What else it could do, so that a hint is short only when the choice is."""
        if self.study.out_of_time:
            return
        for plan in self.planner.strays(self.move):
            if (advice := self._go(plan, _ELSEWHERE)) and not self.actions.refusal(advice.answer):
                yield advice
        for answer in self.actions.candidates():
            if answer[0] in ("action", "ability"):
                yield self._deed(answer, "It can, but the expert sees little gain in it")
            elif answer[0] == self.verb and (route := self.paths.judge(answer[1])).cost:
                risks = [told for _, told in dangers(self.world, self.fighter, route)]
                reason = risks[0] if risks else _ELSEWHERE
                title = f"{self.name} {self.verb}s {self._bearing(route)}"
                yield Advice(answer, title, reason, model=self.fighter, path=tuple(route.spots()))

    def _usable(self, rule: str) -> bool:
        return rule in self.actions.abilities and not abilities.barred(self.world, self.fighter, rule)

    def _planner(self) -> Planner:
        reach, outlook, fighter = self.reach, self.outlook, self.fighter
        points, costs, extra = Points(np.zeros(0), np.zeros(0), np.zeros(0)), np.zeros(0), np.zeros(1)
        if reach is not None and len(reach.x):
            sparse = (reach.z > 0) | ((reach.x % HALF_INCH == 0) & (reach.y % HALF_INCH == 0))
            kept = reach.ends & sparse & (reach.lattice.pit[reach.nodes] > 10)
            if field.marked(self.world, fighter, "monster"):
                kept &= reach.z == 0
            if self.paths.goal:
                kept &= reach.gaps(field.bodies(self.world)[self.paths.goal]) < INCH
            points, costs = Points(reach.x, reach.y, reach.z.astype(np.float64)).pick(kept), reach.cost[kept]
            terrain = w.POINT * woodcraft.place_values(self.world, fighter, reach)
            extra = np.append(terrain[int(reach.cost.argmin())], terrain[kept])
        if not field.terrain(self.world).surface(self.paths.body.spot):
            extra[HERE] -= 2
        return Planner(
            outlook, fighter, planning.with_start(outlook, fighter, points), np.append(0, costs), extra
        )

    def _plans(self) -> Iterator[tuple[Plan, Advice]]:
        """Those whose first step is legal. Doing nothing always is."""
        planner, told = self.planner, list[Plan]()
        rushed = any(it.rule == powers.RUSH for it in field.effects_on(self.world, self.fighter, "move"))
        may_wait = self.active.may_wait and not (self.actions.bonus or rushed)
        rest = Plan(planning.patient(planner, self.move) if may_wait else planner.idle)
        resting = False
        for plan in planner.plans(self.count, self.move, self.rush):
            if not resting and plan.worth <= rest.worth + 0.0001:
                resting = True
                yield rest, self._rest(may_wait)
            if (told or resting) and self.study.out_of_time:
                return
            if (plan.weapon or plan.moves) and not any(self._alike(plan, it) for it in told):
                advice = self._go(plan) if plan.moves else self._attack(plan)
                if advice and not self.actions.refusal(advice.answer):
                    told.append(plan)
                    if self._followed_through(plan, advice.answer):
                        yield plan, advice

    def _followed_through(self, plan: Plan, answer: Answer) -> bool:
        """Whether, with this move made, the expert would go on to do what the plan promises.

        The forecast shifts with the fighter, and a second move is measured afresh, so it is tried out.
        """
        if answer[0] != self.verb or self.count < 2 or self.actions.bonus:
            return True
        engages, scores = self.survey.engaged[plan.point], words.scoring(self.survey, plan.point)
        promises = plan.weapon or engages or (plan.moves > 1 and scores)
        if not promises or self.study.out_of_time:
            return True
        self._rehearsals += 1
        if self._rehearsals > _REHEARSALS:
            return False
        table = self.study.imagine()
        try:
            table.answer(answer)
            after = table.pending
            if after is None or after.subject != self.fighter or not isinstance(after.domain, Actions):
                return True
            turn = Turn(self.study, Outlook(table.world, acting=self.fighter), after.domain)
            sequel, _ = next(turn._plans())
            if plan.weapon or (sequel.moves and turn.verb == "disengage"):
                return sequel.weapon is not None
            return not scores or bool(words.scoring(turn.survey, sequel.point))
        finally:
            self.study.imagine()

    def _shuffles(self, plan: Plan) -> bool:
        """Whether it only moves, and too little to be worth offering."""
        return bool(plan.moves and not plan.weapon and self.planner.costs[plan.point] < HALF_INCH)

    def _alike(self, a: Plan, b: Plan) -> bool:
        (ax, ay, az), (bx, by, bz) = self.survey.spot(a.point), self.survey.spot(b.point)
        same = a.target == b.target and az == bz and bool(a.moves and b.moves)
        return same and (bool(a.target) or length(ax - bx, ay - by) < _ALIKE)

    def _rest(self, may_wait: bool) -> Advice:
        scoring = words.scoring(self.survey, HERE)
        if may_wait:
            title, clauses = "waits", ["keeps an action for later in the round", scoring]
        elif self.actions.stop == WAIT or self.actions.bonus:
            title, clauses = "stays put", [scoring or "gains little by moving"]
        else:
            title, clauses = "finishes", ["keeps the ability dice for others"]
        return Advice(
            self.actions.stop,
            f"{self.name} {title}",
            words.joined(clauses),
            model=self.fighter,
            slight=not may_wait,
        )

    def _odds(self, plan: Plan) -> str:
        if not plan.weapon:
            return ""
        body = self.paths.body.at(self.survey.spot(plan.point))
        volley = volley_of(attacks.declare(self.world, self.fighter, plan.weapon, plan.target, body).strike)
        told = words.odds(self.world, volley.times(plan.strikes), plan.target)
        return told + " in two attacks" * (plan.strikes > 1)

    def _attack(self, plan: Plan) -> Advice:
        assert plan.weapon is not None
        world, target = self.world, plan.target
        title = f"{self.name} attacks {field.name(world, target)}"
        if sum(it == target for _, it in self.planner.possible) > 1:
            title += f" ({plan.weapon.name})"
        leaves = plan.strikes < self.count
        reason = words.joined(
            [self._odds(plan), "then moves on" if leaves else words.scoring(self.survey, HERE)]
        )
        answer = "attack", plan.weapon.name, field.key(world, target)
        return Advice(answer, title, reason, model=target)

    def _go(self, plan: Plan, otherwise: str = "Finds a better place to stand") -> Advice | None:
        world, fighter, end = self.world, self.fighter, self.survey.spot(plan.point)
        if self.reach is None or (
            plan.weapon and attacks.barred(world, fighter, plan.weapon, plan.target, self.paths.body.at(end))
        ):
            return None
        whole = self.reach.route(end)
        paths = Moves(world, fighter, self.move + self.rush) if plan.rush else self.paths
        first = self._first_step(paths, whole, plan) if whole else None
        if whole is None or first is None:
            return None
        reason = words.joined(self._aims(plan)) or otherwise
        if first.end != whole.end:
            reason = words.with_second_move(reason)
        answer: Answer = self.verb, first.path
        verb = "disengages" if self.verb == "disengage" else "moves"
        title = f"{self.name} {verb} " + (
            f"to attack {field.name(world, plan.target)}" if plan.weapon else self._bearing(first)
        )
        helps = [*[_ASCENT] * (whole.spent("climb") > INCH), *knacks.before_moving(world, fighter, first)]
        cheap = (
            it for it in helps if self._usable(it) and powers.price(self.outlook, fighter, it) < w.SET / 2
        )
        if rule := powers.RUSH if plan.rush else next(cheap, ""):
            answer, title = ("ability", rule), f"{self.name} uses {field.card(world, rule).name}"
        return Advice(answer, title, reason, model=plan.target or fighter, path=tuple(whole.spots()))

    def _aims(self, plan: Plan) -> Iterator[str]:
        survey, planner = self.survey, self.planner
        there, here = words.scoring(survey, plan.point), words.scoring(survey, HERE)
        safety = words.safety(survey, plan.point, HERE)
        yield self._odds(plan)
        if not plan.rush and planner.chances[plan.point] - planner.chances[HERE] > w.SET:
            rule, _ = max(powers.openings(survey), key=lambda it: round(it[1][plan.point], 4))
            yield f"can use {field.card(self.world, rule).name} there"
        elif not plan.rush and planner.extra[plan.point] - planner.extra[HERE] > w.SET:
            yield words.footing(self.world, self.paths.body, survey.spot(plan.point))
        elif not (plan.weapon or safety) and there in ("", here):
            yield words.heading(survey, plan.point, HERE)
        yield f"still {there}" if there and there == here else there
        yield safety

    def _bearing(self, route: Route) -> str:
        dx, dy = route.end[0] - route.start[0], route.end[1] - route.start[1]
        north = ("north" if dy < 0 else "south") * (2 * abs(dy) > abs(dx))
        east = ("west" if dx < 0 else "east") * (2 * abs(dx) > abs(dy))
        way, rise = "-".join(filter(None, (north, east))), route.end[2] - route.start[2]
        level = f", climbing {inches(rise)}" * (rise > 0)
        return f"{inches(route.cost)} {way}{level}" if way else f"{inches(route.cost)} up"

    def _first_step(self, paths: Moves, whole: Route, plan: Plan) -> Route | None:
        """All of a route, or a part after which the fighter is free to go the rest of the way."""
        world, fighter = self.world, self.fighter
        if not paths.judge(whole.path).fault:
            return whole
        onward = self.move + plan.rush * self.rush
        for part in as_far_as(paths.space, whole, paths.budget) if plan.moves > 1 else ():
            if whole.cost - part.cost > onward:
                break
            there = paths.body.at(part.end)
            stuck = field.engaging(world, fighter, there) or field.overhangs(world, fighter, part.end)
            if part.stance != "falling" and not (
                stuck or field.doom(world, there) or paths.judge(part.path).fault
            ):
                return part
        return None

    def _use(self, use: powers.Use) -> Advice:
        title = f"{self.name} uses {field.card(self.world, use.rule).name}"
        return Advice(("ability", use.rule), title, use.reason, model=use.target or self.fighter)

    def _deed(self, answer: Answer, reason: str) -> Advice:
        world = self.world
        if answer[0] == "attack":
            target = world.named(answer[2])
            title = f"{self.name} attacks {field.name(world, target)}"
            return Advice(answer, title, "It may be pushed into the mawpit", model=target)
        name = SPECIALS[answer[1]].name if answer[0] == "action" else field.card(world, answer[1]).name
        return Advice(answer, f"{self.name}: {name}", reason, model=self.fighter)
