"""Ranks the answers to each kind of decision."""

from collections.abc import Callable

from ecs.components import Script
from ecs.decisions import Answer, Decision
from systems.advice import Study
from systems.underworlds.components import Library, Turn
from systems.underworlds.evaluation import Judge, might
from systems.underworlds.expert import hand, setting_up, weights
from systems.underworlds.expert.forecast import Notes
from systems.underworlds.expert.outlook import Outlook, Verdict
from systems.underworlds.expert.search import Plan, Search, Weighed, fighting_plans
from systems.underworlds.expert.worth import armour, stakes
from systems.underworlds.greedy import best, greedy
from systems.underworlds.greedy.cards import answer_worth
from systems.underworlds.records import Card
from systems.underworlds.rules import fighters, hands, power
from systems.underworlds.rules.activation import Activations
from systems.underworlds.rules.dice import Faces
from systems.underworlds.rules.fighters import by_key, stats
from systems.underworlds.rules.reactions import EMPTY_PASS, PASS
from systems.underworlds.rules.rounds import SCORING, activations_left, active_seat
from systems.underworlds.rules.strikes import size_up

_RESTS = ("activation", "power", "score", "upgrade", "discard-objectives", "discard-powers", "first-player")
"""A trial stops at these."""


class Chooser:
    """Thinks about one decision. Trials rewind the table, so ask for `study.imagine()` again after one."""

    def __init__(self, study: Study, count: int) -> None:
        self.study, self.seat, self._count = study, study.seat, count
        table = study.imagine()
        table.asking |= {EMPTY_PASS, SCORING}
        assert table.pending is not None
        self.world, self.decision = table.world, table.pending
        self.cards = hands.held(self.world, self.seat, "objective")
        self.before: Verdict | None = None
        """The outlook if nothing is done, where that has a meaning."""
        self._notes = Notes({}, stakes(self.world, self.seat))

    def ranked(self) -> list[Weighed]:
        """Best first, and one for each answer. The same charge from another hex comes after everything else."""
        weighed = _KINDS.get(self.decision.kind, Chooser.as_greedy)(self)
        found: dict[Answer, Weighed] = {}
        weighed.sort(key=lambda it: -round(it.worth, 6))
        unlike: dict[object, Weighed] = {}
        for option in weighed:
            answer, fighter, path, strike = option.plan
            unlike.setdefault((fighter, strike.target) if path and strike else answer, option)
        for option in (*unlike.values(), *weighed):
            found.setdefault(option.plan.answer, option)
        pending = self.study.imagine().pending
        assert pending is not None
        others = iter(pending.domain.candidates())
        while len(found) < self._count and (answer := next(others, None)) is not None:
            found.setdefault(answer, Weighed(Plan(answer)))
        return list(found.values())[: self._count]

    def outlook(self, acting: bool) -> Outlook:
        return Outlook(self.world, self.seat, self.cards, self._notes, acting)

    def trial(self, answer: Answer, casting: Faces = ()) -> Weighed:
        """Give an answer under the real rules, settle what follows from it offhand, and judge the result."""
        table = self.study.imagine()
        if casting:
            self.world.put(Script({"casting": [casting]}))
        table.answer(answer)
        while table.pending and table.pending.kind not in _RESTS:
            table.answer(self._offhand(table.pending))
        outlook = self.outlook(acting=False)
        verdict = outlook.judge(outlook.sketch)
        return Weighed(Plan(answer), verdict.worth, verdict)

    def _offhand(self, decision: Decision) -> Answer:
        """As `greedy` answers, except that a boost goes to the mightiest fighter that can still act."""
        world = self.world
        if decision.kind == "pick-fighter" and world.the(Library).cards[decision.about[0]].boosts:
            known = by_key(world)
            return best(
                decision.domain.candidates(),
                lambda it: (
                    might(world, known[it])
                    + 0.1 * fighters.health(world, known[it])
                    - ("charge" in fighters.tokens(world, known[it]))
                    if it in known
                    else -2
                ),
            )
        return greedy(world, decision, self.study.rng)

    def as_greedy(self) -> list[Weighed]:
        return [Weighed(Plan(greedy(self.world, self.decision, self.study.rng)))]

    def board(self) -> list[Weighed]:
        """It goes where `greedy` would put it."""
        place = greedy(self.world, self.decision, self.study.rng)[2:]
        answers = [it for it in self.decision.domain.candidates() if it[2:] == place]
        return [setting_up.board(self.world, self.seat, it, self.study.rng) for it in answers]

    def token(self) -> list[Weighed]:
        rule = setting_up.objective if self.decision.kind == "objective" else setting_up.lethal_hex
        return [rule(self.world, self.seat, it) for it in self.decision.domain.candidates()]

    def do_over(self) -> list[Weighed]:
        setting_up.line_up(self.world, self.seat)
        return hand.do_overs(self.world, self.seat)

    def deploy(self) -> list[Weighed]:
        waiting, outlooks = setting_up.line_up(self.world, self.seat), []
        self._notes = Notes({}, stakes(self.world, self.seat))
        for first in fighters.round_the_table(self.world, self.seat)[:2]:
            self.world.put(Turn(1, "activation", first))
            outlooks.append(self.outlook(acting=False))
        return setting_up.deployments(outlooks, waiting, self.study)

    def upgrade(self) -> list[Weighed]:
        answers = [it for it in self.decision.domain.candidates() if it != PASS]
        weighed = [Weighed(Plan(it), hand.purchase_worth(self.world, self.seat, it)) for it in answers]
        return [*weighed, Weighed(Plan(PASS), hand.price(self.world, self.seat))]

    def activation(self) -> list[Weighed]:
        domain = self.decision.domain
        assert isinstance(domain, Activations)
        fights = [plan for it in domain.ready for plan in fighting_plans(domain, it)]
        routes = {it: domain.routes(it) for it in domain.ready}
        actions = [answer for it in domain.ready for answer in domain.options("action", it)]
        idle = domain.without_a_fighter()
        search = Search(self.outlook(acting=True))
        self.before = before = search.outlook.judge(search.sketch)
        drawn = weights.POWER_CARD * (1 if search.stage.left or search.stage.rounds_left else 0.3)
        weighed = [Weighed(Plan(it), drawn * (it == "draw")) for it in idle if it in ("draw", PASS)]
        if cycles := [it for it in idle if it not in ("draw", PASS)]:
            weighed += hand.cycles(search.outlook, cycles)
        weighed = [it._replace(worth=before.worth + it.worth) for it in weighed]
        plans = [it for it in fights if not it.path] + search.charges([it for it in fights if it.path])
        threatened = {it.target for it in before.threats}
        for fighter in domain.ready:
            plans += search.moves(fighter, routes[fighter], fighter in threatened)
        for plan in plans:
            if not (weighed and self.study.out_of_time):
                weighed.append(search.weigh(plan))
        others = search.variations([it for it in fights if it.path], weighed)
        weighed += [search.weigh(it) for it in others if not self.study.out_of_time]
        return weighed + [self.trial(it) for it in actions if not self.study.out_of_time]

    def attack(self) -> list[Weighed]:
        world, attacker, charge = self.world, self.decision.subject, bool(self.decision.about[0])
        weapons = {it.id: it for it in stats(world, attacker).weapons}
        plans = [
            Plan(
                it, attacker, (), size_up(world, attacker, weapons[it[0]], by_key(world)[it[1]], None, charge)
            )
            for it in self.decision.domain.candidates()
        ]
        search = Search(self.outlook(acting=world.the(Turn).phase == "activation"))
        return [search.weigh(it) for it in plans]

    def by_trial(self) -> list[Weighed]:
        """For the questions that cards ask. `greedy` says which answers are worth trying."""
        answers = list(self.decision.domain.candidates())
        if len(answers) > weights.OPTIONS and self.decision.kind != "drive-back":
            judge = Judge(self.world, self.seat)
            answers.sort(key=lambda it: -round(answer_worth(judge, self.decision, it), 6))
            del answers[weights.OPTIONS :]
        tried = [self.trial(it) for index, it in enumerate(answers) if not (index and self.study.out_of_time)]
        self.before = next((it.verdict for it in tried if it.plan.answer in ("stay", "done")), None)
        if self.before is None and self.world.the(Turn).phase == "power":
            self.study.imagine()
            outlook = self.outlook(acting=False)
            self.before = outlook.judge(outlook.sketch)
        return tried

    def first_player(self) -> list[Weighed]:
        return [self.trial(it) for it in self.decision.domain.candidates()]

    def power(self) -> list[Weighed]:
        world, cards, judge = self.world, self.world.the(Library).cards, Judge(self.world, self.seat)
        answers = [it for it in self.decision.domain.candidates() if it != PASS]
        gambits = [it for it in answers if it[0] != "upgrade"]
        # An upgrade that is not armour waits until its own side is about to act, when the need is known.
        waits = active_seat(world) != self.seat and activations_left(world, self.seat)
        upgrades = {
            it: hand.purchase_worth(world, self.seat, it)
            for it in answers
            if it not in gambits and (not waits or armour(world, by_key(world)[it[2]], cards[it[1]]))
        }
        counted = any(need.count in ("gambits", "spells") for it in self.cards for need in it.needs)
        if not counted and not any(it.on == "cast" for it in self.cards):
            gambits = [it for it in gambits if self._timely(cards[it[1]])]
        if not gambits and not upgrades:
            return [Weighed(Plan(PASS))]
        odds = {it: self._casting(it) for it in gambits}
        left = activations_left(world, self.seat)
        keep = weights.KEEP * (left + 0.5 * (not judge.last_round)) / 3 + 0.005
        outlook = self.outlook(acting=False)
        self.before = before = outlook.judge(outlook.sketch)
        weighed = [Weighed(Plan(PASS))]
        for answer in sorted(upgrades, key=lambda it: -round(upgrades[it], 6))[: weights.UPGRADES]:
            if not self.study.out_of_time:
                tried = self.trial(answer)
                lasting = upgrades[answer] * (0.05 + 0.25 * outlook.stage.rounds_left)
                gain = tried.worth - before.worth + lasting - hand.price(world, self.seat)
                weighed.append(tried._replace(worth=gain))
        for answer in gambits:
            if not self.study.out_of_time:
                chance, faces = odds[answer]
                tried = self.trial(answer, faces)
                # A boost for one activation is worth saving for a better attack.
                brief = any(it.until == "activation" for it in cards[answer[1]].effects)
                gain = chance * (tried.worth - before.worth) - keep * (1 + 0.5 * brief)
                weighed.append(tried._replace(worth=gain, cast=chance))
        return weighed

    def _timely(self, card: Card) -> bool:
        """A boost to attacks or to Move waits until its own side is about to act."""
        waits = any(it.stat not in ("defence", "quarry") for it in card.boosts)
        return not waits or (
            active_seat(self.world) == self.seat and activations_left(self.world, self.seat) > 0
        )

    def _casting(self, answer: Answer) -> tuple[float, Faces]:
        """The chance that a gambit works, and for a spell, a roll that casts it."""
        card = self.world.the(Library).cards[answer[1]]
        if card.kind != "spell":
            return 1, ()
        wizards = power.users(self.world, self.seat, card)
        wizard = max(wizards, key=lambda it: stats(self.world, it).wizard)
        level = stats(self.world, wizard).wizard
        return float(power.cast_chance(self.world, wizard, card)), (card.casting + ("channel",) * level)[
            :level
        ]

    def by_worth(self) -> list[Weighed]:
        judge, decision = Judge(self.world, self.seat), self.decision
        return [Weighed(Plan(it), answer_worth(judge, decision, it)) for it in decision.domain.candidates()]

    def discard_objectives(self) -> list[Weighed]:
        hand.skip_to_next_round(self.world, self.seat)
        return hand.objective_discards(self.outlook(acting=False))

    def discard_powers(self) -> list[Weighed]:
        return hand.power_discards(self.world, self.seat)


_KINDS: dict[str, Callable[[Chooser], list[Weighed]]] = {
    "board": Chooser.board,
    "objective": Chooser.token,
    "lethal-hex": Chooser.token,
    "do-over": Chooser.do_over,
    "deploy": Chooser.deploy,
    "activation": Chooser.activation,
    "attack": Chooser.attack,
    "power": Chooser.power,
    "first-player": Chooser.first_player,
    "upgrade": Chooser.upgrade,
    "discard-objectives": Chooser.discard_objectives,
    "discard-powers": Chooser.discard_powers,
    **dict.fromkeys(("reaction", "pick-user", "pick-hex"), Chooser.by_worth),
    **dict.fromkeys(("drive-back", "push", "move", "place", "swap", "pick-fighter"), Chooser.by_trial),
}
