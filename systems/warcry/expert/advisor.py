"""The expert: it sends each kind of decision to the part that weighs it."""

import math
from collections.abc import Callable, Iterator

from ecs.decisions import Answer, Decision
from maps.mat import INCH
from systems.advice import Advice, Study
from systems.warcry.expert import choices, ordering
from systems.warcry.expert.acting import Turn
from systems.warcry.expert.foresight import foreseen
from systems.warcry.expert.outlook import Outlook
from systems.warcry.expert.routine import routine
from systems.warcry.rules.actions import Actions

_NEAR = 3 * INCH // 2
_SPARES = 2
"""Options in hand, since two first moves may turn out to lead to one place."""


def _act(study: Study, outlook: Outlook, decision: Decision) -> Iterator[Advice]:
    assert isinstance(decision.domain, Actions)
    return Turn(study, outlook, decision.domain).advice()


WEIGHED: dict[str, Callable[[Study, Outlook, Decision], Iterator[Advice]]] = {
    "action": _act,
    "bonus": _act,
    "activate": ordering.activate,
    "first-turn": ordering.first_turn,
    "reaction": ordering.reaction,
    "deploy": choices.deploy,
    "landing": choices.landing,
    "carry-on": choices.carry_on,
    "target": choices.target,
    "flood": choices.flood,
    "wake": choices.wake,
    "wild": choices.wild,
}


def expert(study: Study, count: int) -> list[Advice]:
    """A bot asks for one option, and only plays it. A hint asks for more, and draws where each leads."""
    if count == 1:
        return _options(study, 1)
    distinct, repeats = list[Advice](), list[Advice]()
    for option in _options(study, count + _SPARES):
        hint = foreseen(study, option, _best)
        (repeats if any(_alike(hint, it) for it in distinct) else distinct).append(hint)
        if len(distinct) == count:
            break
    shown = {(it.title, it.path[-1:]) for it in distinct}
    repeats.sort(key=lambda it: (it.title, it.path[-1:]) in shown)
    return [*distinct, *repeats][:count]


def _alike(a: Advice, b: Advice) -> bool:
    """Whether two hints do the same thing to reach one place, or places near each other for the same reason."""
    if not (a.path and b.path and isinstance(a.answer, tuple) and isinstance(b.answer, tuple)):
        return False
    gap = math.dist(a.path[-1], b.path[-1])
    same = a.model == b.model and (a.title == b.title or a.answer[:1] == b.answer[:1] == ("move",))
    return same and (not gap or (a.reason == b.reason and gap < _NEAR))


def _best(study: Study) -> Advice:
    return _options(study, 1)[0]


def _options(study: Study, count: int) -> list[Advice]:
    table = study.imagine()
    world, decision = table.world, table.pending
    assert decision is not None
    weigh = WEIGHED.get(decision.kind)
    found: dict[Answer, Advice] = {}
    acting = decision.subject * isinstance(decision.domain, Actions)
    for advice in (
        weigh(study, Outlook(world, acting=acting), decision) if weigh else routine(study, world, decision)
    ):
        found.setdefault(advice.answer, advice)
        if len(found) == count:
            break
    return list(found.values())
