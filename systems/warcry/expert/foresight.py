"""A hint that takes several decisions is played through, so that it shows where the next hints will lead."""

from collections.abc import Callable

from msgspec.structs import replace

from systems.advice import Advice, Study
from systems.warcry.expert import words
from systems.warcry.rules.actions import Actions

_MOST_DECISIONS = 8
"""Enough for two moves, and an ability with its dice and target before each."""


def foreseen(study: Study, advice: Advice, best: Callable[[Study], Advice]) -> Advice:
    """The same answer. Its route and reason change if `best`, which plans afresh each time, ends elsewhere."""
    asked = study.imagine().pending
    if asked is None or not isinstance(asked.domain, Actions) or not advice.path:
        return advice
    fighter, step, decision = asked.subject, advice, asked
    route: tuple[tuple[int, ...], ...] = ()
    for _ in range(_MOST_DECISIONS):
        if isinstance(actions := decision.domain, Actions):
            verb = step.answer[0]
            if verb in ("move", "disengage"):
                leg = tuple(actions.paths(verb).judge(step.answer[1]).spots())
                if leg[-1] == step.path[-1]:
                    reason = words.with_second_move(step.reason) if route else step.reason
                    same = leg[-1] == advice.path[-1]
                    return (
                        advice if same else replace(advice, reason=reason, model=step.model, path=route + leg)
                    )
                route = leg
            elif verb != "ability":
                break
        study = study.after(step.answer)
        following = study.imagine().pending
        if following is None or following.seat != study.seat or study.out_of_time:
            return advice
        if following.subject != fighter and following.kind in ("action", "activate"):
            break
        decision, step = following, best(study)
    reason = "Keeps its choices open for its last action" if route else "Lets it go further, if it then moves"
    return replace(advice, reason=reason, model=fighter, path=route)
