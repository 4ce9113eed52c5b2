"""The expert's options in a player's words. Only `private_reason` may name a card that stays in hand."""

from ecs.decisions import Decision, Menu
from ecs.world import World
from maps.hexes import Hex
from systems.advice import Advice, Study
from systems.underworlds.components import Features, Library
from systems.underworlds.expert.choices import Chooser
from systems.underworlds.expert.forecast import Threat
from systems.underworlds.expert.outlook import Verdict
from systems.underworlds.expert.search import Weighed
from systems.underworlds.field import NO_ONE, field_of, lethal_hexes
from systems.underworlds.rules import dice
from systems.underworlds.rules.fighters import by_key, health, name, places, seat_name, seats, standing
from systems.underworlds.rules.strikes import Strike, kill_chance
from systems.wording import capitalised, plural

WEIGHTY = frozenset({"board", "do-over", "score", "discard-objectives"})
_NOTABLE = 0.1
"""The least rise in an objective's chance that is worth a mention."""
_MAXIMS = {
    "board": "Puts its starting hexes near the enemy",
    "objective": "Near its own starting hexes, and towards the fight",
    "lethal-hex": "Where enemies can be driven into it",
    "deploy": "Looks ahead to the first round's charges",
    "do-over": "Looks for cards that work in the first round",
    "first-board": "The first board places one more objective",
    "first-fighter": "Finishing first helps in the next roll-off",
    "path": "A wound brings a fighter nearer to falling",
    "re-roll": "Failures have nothing to lose",
    "score": "Glory now can buy upgrades",
    "discard-objectives": "Keeps only what has a fair chance next round",
    "discard-powers": "Keeps only what should find a use next round",
    "pick-user": "The best wizard casts most surely",
    "pick-hex": "Heals friends and not enemies",
}
"""The rule of thumb for each decision that gets no forecast."""


def expert(study: Study, count: int) -> list[Advice]:
    chooser = Chooser(study, count)
    options = chooser.ranked()
    table = study.imagine()
    assert table.pending is not None
    teller = Teller(table.world, table.pending, chooser.before)
    return [teller.advice(option, first=not index) for index, option in enumerate(options)]


def _odds(world: World, strike: Strike) -> str:
    whom, kills = name(world, strike.target), kill_chance(world, strike)
    if kills == float(dice.odds(strike.contest).hit) > 0:
        return f"{kills:.0%} to kill {whom}"
    return f"{float(dice.odds(strike.contest).hit):.0%} to deal {strike.damage} damage to {whom}"


class Teller:
    def __init__(self, world: World, decision: Decision, before: Verdict | None) -> None:
        self.world, self.decision, self.seat, self.before = world, decision, decision.seat, before
        self.cards = world.the(Library).cards

    def advice(self, option: Weighed, first: bool) -> Advice:
        answer, kind = option.plan.answer, self.decision.kind
        title, model, path = self._deed(option)
        reason = self._reason(option, path, first)
        gains = self._gains(option)
        slight = answer in ((), "stay", "done", "keep", "safe") or (answer == "pass" and kind != "activation")
        slight |= kind in _MAXIMS and not kind.startswith("pick")
        private = f"{reason}, and {gains}" if gains else option.why
        return Advice(answer, title, reason, private, model, path, slight)

    def _deed(self, option: Weighed) -> tuple[str, int, tuple[Hex, ...]]:
        """A title, and the model and places to point at."""
        world, decision, (answer, fighter, path, strike) = self.world, self.decision, option.plan
        kind, known, where = decision.kind, by_key(world), places(world)
        if strike:
            verb = "charges" if path else "attacks"
            title = f"{name(world, fighter)} {verb} {name(world, strike.target)}"
            title += "" if path else f" with {strike.weapon.name}"
            return title, fighter, path or (where[strike.target],)
        if kind == "board":
            face, turned, *_ = answer
            return f"Lay {world.the(Library).faces[face].title}{', turned' * turned}", 0, ()
        if kind == "deploy":
            return f"Place {name(world, known[answer[0]])}", 0, (answer[1],)
        if kind in ("activation", "power", "upgrade"):
            return self._turn(option)
        if isinstance(decision.domain, Menu):
            choice = next(it for it in decision.domain.choices if it.value == answer)
            if choice.place is None:
                titles = {"reaction": "Use {}", "pick-fighter": "Choose {}", "swap": "Swap with {}"}
                form = "{} first" if kind.startswith("first") else titles.get(kind, "{}")
                return (
                    choice.label if answer in ("pass", "done") else form.format(choice.label),
                    choice.model,
                    (),
                )
            if decision.subject in where and kind != "pick-hex":
                verb = "Drive back" if kind == "drive-back" else kind.title()
                return (
                    f"{verb} {name(world, decision.subject)}",
                    decision.subject,
                    (where[decision.subject], answer),
                )
            titles = {"objective": "Place the objective here", "lethal-hex": "Make this hex lethal"}
            return titles.get(kind, "Choose this hex"), 0, (answer,)
        verb = {"score": "Score", "re-roll": "Re-roll"}.get(kind, "Discard")
        labels = {it.value: it.label for it in getattr(decision.domain, "choices", ())}
        return f"{verb} {', '.join(labels[it] for it in answer) or 'nothing'}", 0, ()

    def _turn(self, option: Weighed) -> tuple[str, int, tuple[Hex, ...]]:
        world, answer = self.world, option.plan.answer
        match answer:
            case "pass":
                return "Pass", 0, ()
            case "draw":
                return "Draw a power card", 0, ()
            case ("cycle", card):
                return f"Discard {self.cards[card].name} and draw", 0, ()
            case ("play", card):
                return f"Play {self.cards[card].name}", 0, ()
            case ("upgrade", card, who):
                return (
                    f"Give {self.cards[card].name} to {name(world, world.named(who))}",
                    world.named(who),
                    (),
                )
        verb, fighter = answer[0], world.named(answer[1])
        who = name(world, fighter)
        if verb == "action":
            return f"{who} uses {self.cards[answer[2]].name}", fighter, ()
        if verb in ("move", "charge"):
            return f"{who} {verb}s", fighter, option.plan.path or (places(world)[fighter], answer[2])
        return f"{who} {'goes on Guard' if verb == 'guard' else 'attacks'}", fighter, ()

    def _reason(self, option: Weighed, path: tuple[Hex, ...], first: bool) -> str:
        answer, kind = option.plan.answer, self.decision.kind
        if option.plan.strike:
            return _odds(self.world, option.plan.strike)
        if kind in _MAXIMS:
            return _MAXIMS[kind] if first else "Allowed, but it promises less"
        if answer == "pass":
            return (
                "Keeps the position as it is"
                if kind == "activation"
                else "Saves the chance for a better moment"
            )
        if kind == "reaction":
            return "It costs no activation, and the moment will pass"
        if answer == "draw":
            return "One more card to play, with nobody put at risk"
        if kind == "activation" and answer[0] == "cycle":
            return "A new objective may be easier to score"
        if kind == "first-player" and option.verdict and option.verdict.threats:
            return f"The fighting should open with {self._threat(option.verdict.threats[0])}"
        facts = [*self._ground(path), *self._fights(option)]
        if not facts and (kind in ("power", "upgrade") or (kind == "activation" and answer[0] == "action")):
            facts = [self.cards[answer[2 if kind == "activation" else 1]].text.rstrip(".")]
        reason = "; ".join(facts[:2]) or "expects no more fighting for this side in this round"
        reason = f"{option.cast:.0%} to cast: {reason}" if option.cast < 1 else reason
        return capitalised(reason)

    def _ground(self, path: tuple[Hex, ...]) -> list[str]:
        if len(path) < 2:
            return []
        world, features, territory = self.world, self.world.the(Features), field_of(self.world).territory
        numbers = dict(zip(features.objectives, features.numbers, strict=False))
        start, end = path[0], path[-1]
        if end in lethal_hexes(world):
            who = standing(world).get(start)
            return [
                f"the lethal hex kills {name(world, who)}"
                if who and health(world, who) == 1
                else "ends in a lethal hex"
            ]
        if end in numbers:
            return [f"ends on objective {numbers[end]}"]
        if start in numbers:
            return [f"leaves objective {numbers[start]} empty"]
        if territory[end] != territory[start]:
            owner = territory[end]
            return [
                "enters "
                + (
                    "no one's territory"
                    if owner == NO_ONE
                    else f"the territory of the {seat_name(world, owner)}"
                )
            ]
        return []

    def _fights(self, option: Weighed) -> list[str]:
        """How it changes the attacks expected in this round."""
        if option.verdict is None:
            return []
        world, owners, after = self.world, seats(self.world), option.verdict.threats
        before = self.before.threats if self.before else []
        facts = []
        ours = next((it for it in after if owners[it.attacker] == self.seat), None)
        if ours and self.before and ours not in before:
            facts.append(f"sets up {self._threat(ours)}")
        for threat in (it for it in before if owners[it.target] == self.seat and self._may_shield(option)):
            now = max((it.hit for it in after if it.target == threat.target), default=0)
            who, whom = name(world, threat.attacker), name(world, threat.target)
            if not now:
                return [*facts, f"should spare {whom} an attack by {who}"]
            if now < threat.hit - 0.02 and any(it[:3] == (*threat[:2], now) for it in after):
                return [*facts, f"cuts {who}'s chance to hit {whom} from {threat.hit:.0%} to {now:.0%}"]
        if facts or self.decision.kind in ("power", "upgrade"):
            return facts
        if option.plan.path and (foes := [at for it, at in places(world).items() if owners[it] != self.seat]):
            gap = min(field_of(world).distances(option.plan.path[-1])[at] for at in foes)
            return [f"stands {plural(gap, 'hex', 'hexes')} from the nearest enemy"]
        if ours:
            return [f"keeps {self._threat(ours)} as the next attack"]
        return [f"still faces {self._threat(it)}" for it in after if owners[it.target] == self.seat][:1]

    def _may_shield(self, option: Weighed) -> bool:
        """A boost to attacks or Move changes the enemy's forecast only by the way, which is no reason to give."""
        if self.decision.kind == "power":
            boosts = self.cards[option.plan.answer[1]].boosts
        else:
            boosts = self.cards[self.decision.about[0]].boosts if self.decision.kind == "pick-fighter" else ()
        return not boosts or any("defence" in it.stat for it in boosts)

    def _threat(self, threat: Threat) -> str:
        who, whom = name(self.world, threat.attacker), name(self.world, threat.target)
        return f"{who}'s {threat.hit:.0%} to {'kill' if threat.kills else 'hit'} {whom}"

    def _gains(self, option: Weighed) -> str:
        """What it does for the objectives in hand."""
        scores, helps = [card.name for card in option.prizes], list[str]()
        if option.verdict and self.before:
            for card, chance in option.verdict.cards.items():
                if chance > self.before.cards[card] + _NOTABLE:
                    (scores if chance > 0.99 else helps).append(self.cards[card].name)
        verb, names = ("scores", scores) if scores else ("works towards", helps)
        return f"{verb} {' and '.join(names[:2])}" if names else ""
