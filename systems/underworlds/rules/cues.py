"""When each of the coach's lessons applies to an activation, and which fighter it points at."""

from ecs.decisions import Decision
from ecs.world import World
from systems.underworlds.rules.activation import Activations
from systems.underworlds.rules.coach import COACH


def _one_that_can(decision: Decision, verb: str) -> list[int]:
    domain = decision.domain
    assert isinstance(domain, Activations)
    return [fighter for fighter in domain.ready if domain.options(verb, fighter)][:1]


@COACH.cue("moving")
def moving(world: World, decision: Decision) -> list[int]:
    return _one_that_can(decision, "move")


@COACH.cue("attacking")
def attacking(world: World, decision: Decision) -> list[int]:
    return _one_that_can(decision, "attack")


@COACH.cue("charging")
def charging(world: World, decision: Decision) -> list[int]:
    return _one_that_can(decision, "charge")


@COACH.cue("guarding")
def guarding(world: World, decision: Decision) -> list[int]:
    return _one_that_can(decision, "guard") if "attacking" in COACH.taught(world) else []
