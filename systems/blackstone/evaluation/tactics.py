"""The expert's small decisions. Each gives every answer a score and a reason."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from ecs.components import Position
from ecs.decisions import Answer, Decision
from ecs.world import World
from systems.blackstone.components import Expedition, Group, Inspiration, Track, Wounds
from systems.blackstone.evaluation.favours import support_price
from systems.blackstone.evaluation.forecast import usual_harm
from systems.blackstone.evaluation.outlook import Outlook, body_of
from systems.blackstone.evaluation.weights import weights_for
from systems.blackstone.evaluation.wording import about_hex, about_shot
from systems.blackstone.rules.dice import BLANK, chances, passes, trait_dice
from systems.blackstone.rules.shots import Manner, Shot, harm_chances, line_up
from systems.blackstone.rules.state import (
    card_name,
    card_of,
    counters,
    dice_of,
    explorer_card,
    numbers,
    profile,
    standing,
    wounds_left,
)
from systems.blackstone.rules.support import COGITATOR
from systems.blackstone.rules.track import groups_ahead
from systems.blackstone.rules.weapons import arm_named, manner_of
from systems.combat import percent
from systems.wording import plural


class Weighed(NamedTuple):
    score: float
    answer: Answer
    reason: str


Tactic = Callable[[World, Decision], Iterator[Weighed]]
"""One that yields nothing leaves the decision to `greedy`."""


def _shot_worth(outlook: Outlook, shot: Shot, attacks: int = 1) -> float:
    menace = next(menace for menace in outlook.menaces if menace.model == shot.target)
    _, wound, grievous = harm_chances(shot)
    damage = wound * outlook.weights.chip ** (menace.left > 1) + grievous * min(
        numbers(outlook.world).grievous_damage, menace.left
    )
    return outlook.taken(menace, damage / menace.left, 1, attacks) * (
        menace.prize + menace.harm(outlook.here)
    )


def target(world: World, decision: Decision) -> Iterator[Weighed]:
    arm, manner = arm_named(world, decision.subject, decision.about[0]), Manner(*decision.about[1:])
    on_board = world.has(decision.subject, Position)
    outlook = Outlook(world, card_of(world, decision.subject)) if on_board else None
    for answer in decision.domain.candidates():
        shot = line_up(world, arm.figure, world.named(answer), arm.key, arm.weapon, manner)
        score = _shot_worth(outlook, shot) if outlook else -wounds_left(world, shot.target)
        yield Weighed(score, answer, about_shot(world, shot))


def overwatch(world: World, decision: Decision) -> Iterator[Weighed]:
    outlook = Outlook(world, decision.subject)
    yield Weighed(0.05, "hold", "The dice are kept for a better target, but are lost when the turn ends")
    for answer in decision.domain.candidates():
        if answer != "hold":
            arm = arm_named(world, decision.subject, answer[0])
            manner, attacks = manner_of(world, arm, answer[1]), arm.weapon.attacks_for(answer[1])
            shot = line_up(world, arm.figure, world.named(decision.about), arm.key, arm.weapon, manner)
            score = _shot_worth(outlook, shot, attacks) - 0.5 * bool(arm.card or arm.weapon.once)
            yield Weighed(score - 0.001 * answer[1], answer, about_shot(world, shot, attacks))


def move(world: World, decision: Decision) -> Iterator[Weighed]:
    if card_of(world, decision.subject) == decision.subject:
        outlook = Outlook(world, decision.subject)
        for where in decision.domain.candidates():
            score = outlook.ground(where) - sum(outlook.harms(where)) + 0.5 * bool(outlook.openings(where))
            yield Weighed(score, where, about_hex(outlook, where))


def reroll(world: World, decision: Decision) -> Iterator[Weighed]:
    """Points are for grievous wounds, and for the blow that would put an explorer out of action."""
    explorer, (kind, result, fails_on) = decision.subject, decision.about
    weights, held = weights_for(world), world.get(explorer, Inspiration)
    full = held.points == numbers(world).most_inspiration
    price, gain, why = weights.point * (0.4 if full else 1), 0.0, "Little is at stake on this roll"
    if kind == "defence":
        blank, success, critical = map(float, chances(trait_dice(world, explorer, "defence")))
        frail = 1 + weights.frailty * (counters(world, explorer) / explorer_card(world, explorer).slots) ** 2
        harm = fails_on + 1
        costs = [0.0, frail, frail * weights.grievous]
        if world.has(explorer, Position):
            costs[2] = body_of(world, explorer, weights).grievous
        if counters(world, explorer) >= explorer_card(world, explorer).slots:
            costs = [0.0, 10.0, 11.0]
        after = blank * costs[harm] + success * costs[harm - 1] + critical * costs[max(0, harm - 2)]
        gain = costs[harm - result] - after
        better = success + critical if result == BLANK else critical
        why = f"{percent(better)} to {'turn aside a grievous wound' if harm - result > 1 else 'take no harm'}"
    elif decision.routine == "reroll":
        gain, why = 0.4, "A second chance, at the price of an inspiration point"
    yield Weighed(gain - price, "yes", why)
    yield Weighed(0, "no", f"Keeps {plural(held.points, 'inspiration point')} against a grievous wound")


def _jump(world: World, explorer: int) -> tuple[float, int]:
    """What a gambit is worth before its price, and the group that it would most likely pass."""
    outlook, ahead = Outlook(world, explorer), groups_ahead(world, explorer)
    _, success, critical = map(float, chances(trait_dice(world, explorer, "agility")))
    threats = [outlook.threat_of(group) for group in ahead]
    share = outlook.weights.gambit * len(dice_of(world, explorer)) / 4
    return share * (
        success * threats[-1] + critical * (max(threats) + 0.5 * (sum(threats) - max(threats)))
    ), ahead[-1]


def gambit(world: World, decision: Decision) -> Iterator[Weighed]:
    explorer, weights = decision.subject, weights_for(world)
    gain, group = _jump(world, explorer)
    why = f"{percent(passes(world, explorer, 'agility'))} to act before {card_name(world, group)}"
    for answer in decision.domain.candidates():
        if answer == "pass":
            yield Weighed(0, answer, f"Going before {card_name(world, group)} is not worth the price")
        elif answer == "free":
            yield Weighed(gain + 0.01, answer, f"{why}, at no cost")
        else:
            price = (
                weights.point * numbers(world).gambit_points
                if answer == "points"
                else weights.die + 0.05 * answer
            )
            yield Weighed(gain - price, answer, why)


def gambit_swap(world: World, decision: Decision) -> Iterator[Weighed]:
    outlook, waiting = Outlook(world, decision.subject), world.the(Track).waiting
    place = waiting.index(decision.subject)
    for answer in decision.domain.candidates():
        if answer == "stay":
            yield Weighed(0, answer, "The order stays as it is")
            continue
        group = world.named(answer)
        passed = [card for card in waiting[waiting.index(group) : place] if world.has(card, Group)]
        score = (
            outlook.threat_of(group) + sum(outlook.threat_of(card) + 0.01 for card in passed)
            if passed
            else -1
        )
        name = card_name(world, group)
        yield Weighed(score, answer, f"Acts before {name}" if passed else f"Lets {name} act first")


def covering_fire(world: World, decision: Decision) -> Iterator[Weighed]:
    """The explorer with most to do about a group should be the one who acts before it."""
    waiting = world.the(Track).waiting
    pairs = [pair for pair in decision.domain.candidates() if pair != "done"]
    yield Weighed(0.3, "done", "No swap would put a better fighter ahead of a dangerous group")
    outlooks: dict[int, Outlook] = {}

    def urgency(explorer: int, groups: list[int]) -> float:
        if explorer not in outlooks:
            outlooks[explorer] = Outlook(world, explorer)
        outlook = outlooks[explorer]
        seen = {outlook.menaces[opening.target].group for opening in outlook.openings(outlook.here)}
        threat = sum(outlook.threat_of(group) * (1 if group in seen else 0.5) for group in groups)
        return threat * len(dice_of(world, explorer)) / 4

    for pair in pairs:
        first, second = map(world.named, pair)
        between = [c for c in waiting[waiting.index(first) : waiting.index(second)] if world.has(c, Group)]
        score = urgency(second, between) - urgency(first, between) if between else 0.0
        before = card_name(world, between[0] if between else first)
        yield Weighed(score, pair, f"{card_name(world, second)} acts before {before}")


def support(world: World, decision: Decision) -> Iterator[Weighed]:
    ship, count = decision.about
    if ship == COGITATOR:
        outlook = Outlook(world, standing(world)[0])
        pressure = min(1, sum(outlook.harms(outlook.here)) / 4)
        gain = 0.8 * count * pressure
        why = f"{plural(count, 'more destiny die', 'more destiny dice')} this turn"
    else:
        gain = sum(_jump(world, explorer)[0] for explorer in standing(world) if groups_ahead(world, explorer))
        why = f"{plural(count, 'explorer')} may try to act before the hostiles, for nothing"
    yield Weighed(gain - support_price(world), "yes", why)
    expedition = world.the(Expedition)
    need = "the Lair" if expedition.to_lair and len(expedition.cards) < expedition.length else "a harder turn"
    yield Weighed(0, "no", f"It works only once, so it is kept for {need}")


def revive(world: World, decision: Decision) -> Iterator[Weighed]:
    for answer in decision.domain.candidates():
        hostile = world.named(answer)
        harm, wounds = usual_harm(world, hostile, weights_for(world).grievous), profile(world, hostile).wounds
        yield Weighed(
            -harm * (1 + wounds / 4), answer, f"It has Wounds {wounds}, and deals about {harm:.1f} a turn"
        )


def rest(world: World, decision: Decision) -> Iterator[Weighed]:
    light = world.get(decision.subject, Wounds).light
    for answer in decision.domain.candidates():
        if answer == "rest":
            yield Weighed(light, answer, f"{percent(passes(world, decision.subject, 'vitality'))} to heal")
        else:
            yield Weighed(1.5, answer, "An inspiration point can turn aside a grievous wound")


TACTICS: dict[str, Tactic] = {
    "target": target,
    "overwatch": overwatch,
    "move": move,
    "reroll": reroll,
    "gambit": gambit,
    "gambit-swap": gambit_swap,
    "covering-fire": covering_fire,
    "support": support,
    "revive": revive,
    "rest": rest,
}
