"""The decisions that the expert leaves to `greedy`'s rules of thumb, put into words."""

import itertools
from collections.abc import Iterator

from ecs.decisions import Answer, Decision, Menu, Subset
from ecs.world import World
from systems.advice import Advice, Study
from systems.placing import Spots
from systems.warcry import greedy
from systems.warcry.expert import words
from systems.warcry.expert.choices import apart, spots_of
from systems.wording import plural

_SAMPLES = 6
_REASONS = {
    "role": "The expert has no preference",
    "side": "The expert has no preference",
    "group": "Shares the strongest fighters between the battle groups",
    "monster-group": "Brings the monster into the battle early",
    "hidden-hunter": "Starts as many fighters as it can near the middle",
    "regroup": "That group starts soonest, and nearest the middle",
    "token": "It is near this side's fighters",
    "drop": "It is near a friend who could pick it up",
    "ash": "Catches the most enemies in the cloud",
    "dice": "No smaller set pays for it",
    "drain": "Makes the most sluices safe",
    "vow": "More attacks do the most damage",
    "follow": "It acts before the enemy can answer",
    "alarm": "The strongest fighter in reserve",
    "bridge": "Its fall would hurt the enemy most",
    "feature": "The blast would hurt the enemy most",
    "demolish": "Its fall would hurt the enemy most",
    "collapse": "The expert has no preference",
    "demolished": "The expert has no preference",
    "ladders": "They can best bear a climb",
    "pick-up": "Treasure scores only for a carrier that lasts until the end",
}
_PLACING = {"token": "Place it", "drop": "Drop it", "ash": "Throw it"}


def routine(study: Study, world: World, decision: Decision) -> Iterator[Advice]:
    domain, best = decision.domain, greedy.answer(world, decision, study.rng)
    reason = _REASONS.get(decision.kind, "The usual choice")
    if isinstance(domain, Spots):
        others = (greedy.answer(world, decision, study.rng) for _ in range(_SAMPLES))
        title = f"{_PLACING.get(decision.kind, 'Put it')} here"
        for spot in apart(itertools.chain([best], others, spots_of(decision))):
            why = reason if spot == best else "Another spot where it may go"
            yield Advice(spot, title, why, path=(spot,), slight=True)
        return
    yield _worded(world, decision, best, reason)
    for answer in itertools.islice(domain.candidates(), _SAMPLES):
        yield _worded(world, decision, answer, "Also pays for it" * (decision.kind == "dice"))


def _worded(world: World, decision: Decision, answer: Answer, reason: str) -> Advice:
    domain = decision.domain
    if isinstance(domain, Menu):
        choice = next(it for it in domain.choices if it.value == answer)
        reason = reason or words.sentence(choice.note) or "Another way to do it"
        path = (choice.place,) if choice.place else ()
        return Advice(answer, choice.label, reason, model=choice.model, path=path, slight=True)
    if isinstance(domain, Subset):
        labels = {it.value: it.label for it in domain.choices}
        title = ", ".join(labels[it] for it in answer) or "Nobody"
    else:
        title = f"Drain {plural(len(answer), 'sluice')}"
    return Advice(answer, title, reason or "Another way to do it", slight=True)
