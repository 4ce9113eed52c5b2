"""When each of the coach's lessons applies to a decision, and what it points at."""

from collections.abc import Sequence

from ecs.decisions import Decision, Menu
from ecs.world import World
from maps.mat import INCH, Spot, length
from systems.coach import Pointer
from systems.warcry import components as c
from systems.warcry.rules import abilities, activations, field
from systems.warcry.rules.actions import WAIT, Actions
from systems.warcry.rules.coach import COACH

Found = Sequence[Pointer]
_FOR_A_FIGHT = "warcry.onslaught"
_SLIP = INCH // 4
_CLEAR_OF_TOKENS = INCH
_WORTH_A_MOVE = 2 * INCH


def _domain(decision: Decision) -> Actions:
    assert isinstance(decision.domain, Actions)
    return decision.domain


def _objectives(world: World) -> list[Spot]:
    return [objective.spot for _, objective in world.all(c.Objective)]


def _gap(spot: Spot, others: Sequence[Spot]) -> int:
    return min((round(length(spot[0] - x, spot[1] - y)) for x, y, _ in others), default=0)


def _spot_to_go_to(world: World, decision: Decision, aloft: bool) -> Found:
    """On the floor or on a platform: the clear spot in reach that is nearest to an objective."""
    actions, goals = _domain(decision), [it for it in _objectives(world) if bool(it[2]) == aloft]
    if actions.barred("move"):
        return []
    reach, taken = actions.moves.reach(), [body.spot for body in field.bodies(world).values()]
    on_grid = (
        reach.ends & (reach.x % (INCH // 2) == 0) & (reach.y % (INCH // 2) == 0) & ((reach.z > 0) == aloft)
    )
    for spot in sorted(map(reach.spot, on_grid.nonzero()[0].tolist()), key=lambda it: (_gap(it, goals), it)):
        # A click lands on the top surface, and may be a little out.
        near = ((spot[0] + dx, spot[1] + dy) for dx in (-_SLIP, _SLIP) for dy in (-_SLIP, _SLIP))
        tops = {field.terrain(world).levels_at(*point)[-1] for point in near}
        if _gap(spot, taken) > _CLEAR_OF_TOKENS and tops == {spot[2]}:
            return [spot]
    return []


@COACH.cue("objectives")
def objectives(world: World, decision: Decision) -> Found:
    return _objectives(world)


@COACH.cue("wild-dice")
def largest_set(world: World, decision: Decision) -> Found:
    assert isinstance(decision.domain, Menu)
    labels = {choice.value: choice.label for choice in decision.domain.choices}
    raises = [("raise", value) for _, value in sorted(field.pool(world, decision.seat).sets, reverse=True)]
    return [labels[it] for it in (*raises, "save") if it in labels][:1]


@COACH.cue("activating")
def ready_fighter(world: World, decision: Decision) -> Found:
    return activations.unfinished(world, decision.seat)[:1]


@COACH.cue("attacking")
def target(world: World, decision: Decision) -> Found:
    return [enemy for _, enemy in _domain(decision).attacks[:1]]


@COACH.cue("moving")
def floor_in_reach(world: World, decision: Decision) -> Found:
    here = field.bodies(world)[decision.subject].spot
    far = _gap(here, _objectives(world)) > _WORTH_A_MOVE and not here[2]
    return _spot_to_go_to(world, decision, aloft=False) if far else []


@COACH.cue("climbing")
def platform_in_reach(world: World, decision: Decision) -> Found:
    return [] if field.bodies(world)[decision.subject].z else _spot_to_go_to(world, decision, aloft=True)


@COACH.cue("abilities")
def usable_ability(world: World, decision: Decision) -> Found:
    """In the first round it waits for a target, which is when the dice are best spent."""
    actions = _domain(decision)
    if not actions.attacks and world.the(c.Battle).round == 1:
        return []
    usable = [it for it in actions.abilities if not abilities.barred(world, decision.subject, it)]
    return [field.card(world, rule).name for rule in sorted(usable, key=lambda it: it != _FOR_A_FIGHT)[:1]]


@COACH.cue("closing")
def enemy_one_move_away(world: World, decision: Decision) -> Found:
    actions, bodies = _domain(decision), field.bodies(world)
    if world.the(c.Activation).actions < 2 or actions.attacks or actions.barred("move"):
        return []
    here = bodies[decision.subject]
    level = [it for it in field.enemies(world, decision.subject) if bodies[it].z == here.z]
    near = field.near(world, here, level, actions.moves.budget)
    return sorted(near, key=lambda it: _gap(here.spot, [bodies[it].spot]))[:1]


@COACH.cue("falling")
def fighter_aloft(world: World, decision: Decision) -> Found:
    concerned = (decision.subject, *(enemy for _, enemy in _domain(decision).attacks))
    return [fighter for fighter in concerned if field.bodies(world)[fighter].z][:1]


@COACH.cue("disengaging")
def engaged(world: World, decision: Decision) -> Found:
    return [] if _domain(decision).barred("disengage") else [*target(world, decision), "Disengage"]


@COACH.cue("finishing")
def no_action_left(world: World, decision: Decision) -> Found:
    return [] if _domain(decision).stop == WAIT else ["Finish"]


@COACH.cue("waiting")
def on_an_objective(world: World, decision: Decision) -> Found:
    here, actions = field.bodies(world)[decision.subject].spot, _domain(decision)
    settled = _gap(here, _objectives(world)) <= _WORTH_A_MOVE and not actions.attacks
    return ["Wait"] if settled and actions.stop == WAIT else []
