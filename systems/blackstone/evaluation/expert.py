"""The `expert` bot, and the hints. It plans activations, weighs small decisions, and leaves the rest to `greedy`."""

import itertools
from collections.abc import Iterator

from msgspec.structs import replace

from ecs.decisions import Answer, Decision
from ecs.world import World
from maps.hexes import Hex
from systems.advice import Advice, Study
from systems.blackstone.components import Inspiration, Wounds
from systems.blackstone.evaluation.activation import ERRAND_DIE, Activation
from systems.blackstone.evaluation.greedy import greedy
from systems.blackstone.evaluation.planner import Plan, Planner
from systems.blackstone.evaluation.tactics import TACTICS
from systems.blackstone.evaluation.telling import (
    about_action,
    about_choice,
    about_move,
    bound_for,
    usual_reason,
)
from systems.blackstone.evaluation.wording import about_hex
from systems.blackstone.rules.action import Actions
from systems.blackstone.rules.state import counters, dice_of, explorer_card, figures

_WORTH_A_CLOAK = 0.3


def expert(study: Study, count: int) -> list[Advice]:
    table = study.imagine()
    world, decision = table.world, table.pending
    assert decision is not None
    if isinstance(decision.domain, Actions):
        options = list(itertools.islice(_actions(world, decision.subject, decision.domain), count))
        # A bot asks for one option, and only plays it. A hint asks for more, and must keep its word.
        return [_foreseen(study, it, aim) if aim and count > 1 else it for it, aim in options]
    tactic = TACTICS.get(decision.kind)
    if weighed := sorted(
        tactic(world, decision) if tactic else (), key=lambda option: -round(option.score, 6)
    ):
        return [about_choice(world, decision, option.answer, option.reason) for option in weighed[:count]]
    best = greedy(world, decision, study.rng)
    advice = [about_choice(world, decision, best, usual_reason(world, decision, best))]
    return advice + [
        about_choice(world, decision, other, "")
        for other in itertools.islice(_others(decision, best), count - 1)
    ]


def _others(decision: Decision, best: Answer) -> Iterator[Answer]:
    """A party or a basket in another order is the same option."""
    for answer in decision.domain.candidates():
        if answer != best and not (
            decision.kind in ("party", "buy", "pay") and sorted(answer) == sorted(best)
        ):
            yield answer


def _actions(world: World, explorer: int, actions: Actions) -> Iterator[tuple[Advice, Hex | None]]:
    """Best first, each with the hex that it is bound for, if it is a planned move.

    Options that differ only in the die spent, or in the first step of one plan, are given once.
    """
    planner, seen = Planner(world, explorer, actions), set[object]()
    for answer, plan in _ranked(planner):
        moves = actions.actions[answer[0]].picks == "hex"
        marks = {(answer[0], *answer[2:]), *([(plan.post, plan.end)] if plan and moves else [])}
        if seen.isdisjoint(marks):
            seen |= marks
            yield about_action(planner, answer, plan), bound_for(planner, plan) if plan and moves else None


def _foreseen(study: Study, advice: Advice, aim: Hex) -> Advice:
    """A move, with the reason of the last of the moves that the expert, planning afresh, would follow it with."""
    asked, answer, step = study.imagine().pending, advice.answer, advice.answer[2]
    assert asked is not None
    while not study.out_of_time:
        study = study.after(answer)
        table = study.imagine()
        decision = table.pending
        if decision is None or decision.subject != asked.subject or not isinstance(decision.domain, Actions):
            break
        planner = Planner(table.world, decision.subject, decision.domain)
        answer, plan = next(_ranked(planner))
        if plan is None or decision.domain.actions[answer[0]].picks != "hex":
            if planner.here == aim:
                break
            lead = "Ends" if planner.here == step else "Heads for a hex"
            return replace(advice, reason=about_hex(planner.outlook, planner.here, lead))
        advice, aim = replace(advice, reason=about_move(planner, step, plan)), bound_for(planner, plan)
    return advice


def _ranked(planner: Planner) -> Iterator[tuple[Answer, Plan | None]]:
    world, explorer, actions = planner.world, planner.explorer, planner.actions
    if len(figures(world, explorer)) > 1:
        # A plan follows one model, so the twins' first choice is greedy's.
        yield Activation(world, explorer, actions).choose(), None
    yield from ((answer, None) for answer in _free_actions(planner))
    plans = [plan for plan in planner.plans() if not actions.refusal(plan.answer)]
    if plans and plans[0].answer == ("end", 0):
        yield from ((answer, None) for answer in _with_spare_dice(planner))
    yield from ((plan.answer, plan) for plan in plans[:1])
    # The second option is another kind of action, so that a hint is not three ways to take one step.
    other = [plan for plan in plans if plan.answer[0] != plans[0].answer[0] and plan.answer != ("end", 0)]
    yield from ((plan.answer, plan) for plan in other[:1] + plans[1:])
    for answer in itertools.chain(planner.other_attacks(), actions.candidates()):
        if not actions.refusal(answer):
            yield answer, None


def _free_actions(planner: Planner) -> Iterator[Answer]:
    world, explorer, actions = planner.world, planner.explorer, planner.actions
    if world.get(explorer, Inspiration).points >= planner.weights.inspire_at:
        yield from actions.cheapest("inspire")
    if (
        world.get(explorer, Wounds).light >= 2
        or counters(world, explorer) >= explorer_card(world, explorer).slots - 1
    ):
        yield from actions.cheapest("field-dressing")
    at_work = (
        planner.here in planner.outlook.goals[explorer].hexes
        and planner.here not in planner.outlook.plan.escape
    )
    if at_work and (own := dice_of(world, explorer)) and max(own) < ERRAND_DIE:
        yield from (answer for answer in [("stimulant", 0, min(own))] if not actions.refusal(answer))


def _with_spare_dice(planner: Planner) -> Iterator[Answer]:
    outlook = planner.outlook
    fire = sum(
        harm
        for menace, harm in zip(outlook.menaces, outlook.harms(planner.here), strict=True)
        if menace.field.habits.shoots
    )
    if fire > _WORTH_A_CLOAK:
        yield from planner.actions.cheapest("cloak")
    if not outlook.body.carrier:
        yield from planner.actions.cheapest("search")
