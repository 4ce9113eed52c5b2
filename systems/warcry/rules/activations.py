"""The combat phase: players take turns to activate a fighter."""

from ecs.chance import Flow
from ecs.components import TABLE
from ecs.decisions import Choice, Decision, Menu
from ecs.steps import step
from ecs.world import World
from systems.warcry import components as c
from systems.warcry.rules import abilities, field, harm, hooks
from systems.warcry.rules.actions import END, SPECIALS, WAIT, Actions, perform
from systems.warcry.rules.coach import COACH
from systems.wording import plural

ACTIONS = 2
MONSTER_ACTIVATIONS = 3


def unfinished(world: World, seat: int) -> list[int]:
    return [it for it in field.sides(world)[seat] if world.get(it, c.Readiness).state != "done"]


def actions_of(world: World, fighter: int) -> int:
    """What its next activation would have."""
    readiness = world.get(fighter, c.Readiness)
    return (
        1
        if readiness.state == "waiting" or field.marked(world, fighter, "monster")
        else ACTIONS - readiness.lost
    )


def lose_action(world: World, fighter: int) -> None:
    """One of this round's actions is gone. Each of a monster's is an activation."""
    readiness = world.get(fighter, c.Readiness)
    allowed = MONSTER_ACTIVATIONS if field.marked(world, fighter, "monster") else ACTIONS
    spent = readiness.state != "ready" or readiness.lost + 1 >= allowed
    world.set(fighter, c.Readiness("done" if spent else "ready", readiness.lost + 1))


def readiness_text(world: World, fighter: int) -> str:
    if field.marked(world, fighter, "monster"):
        return plural(MONSTER_ACTIVATIONS - world.get(fighter, c.Readiness).lost, "activation")
    return plural(actions_of(world, fighter), "action")


def _choice(world: World, fighter: int) -> Choice:
    return field.choice(world, fighter, readiness_text(world, fighter))


@step("warcry.turn")
def turn(world: World, seat: int) -> Flow[None]:
    if not unfinished(world, seat):
        seat = 1 - seat
        world.count("warcry.pass")
    if not (fighters := unfinished(world, seat)):
        world.queue("warcry.scoring")
        return
    menu = Menu(_choice(world, fighter) for fighter in fighters)
    prompt = f"{field.warband_name(world, seat)}: pick a fighter to activate."
    picked = yield COACH.before(world, Decision(seat, "activate", prompt, menu))
    yield from begin(world, world.named(picked))


def begin(world: World, fighter: int, fresh: bool = True) -> Flow[None]:
    actions = actions_of(world, fighter)
    world.put(c.Activation(fighter, actions, actions == ACTIONS, fresh))
    world.count("warcry.activation")
    world.queue("warcry.act")
    yield from hooks.ACTIVATION_STARTS.run(world, (TABLE, fighter), fighter)


@step("warcry.act")
def act(world: World) -> Flow[None]:
    active = world.the(c.Activation)
    fighter = active.fighter
    if not field.standing(world, fighter):
        world.queue(("warcry.finish", 0))
        return
    name, actions = field.name(world, fighter), Actions(world, fighter)
    left = f"{plural(active.actions, 'action')} left" if active.actions else "use an ability, or finish"
    decision = Decision(field.seats(world)[fighter], "action", f"{name}: {left}.", actions, fighter)
    answer = yield COACH.before(world, decision)
    if answer[0] == "switch":
        yield from begin(world, world.named(answer[1]))
    elif answer in (WAIT, END):
        waiting = answer == WAIT and active.may_wait
        if answer == WAIT:
            detail = (
                "It can activate again this round, with one action." if waiting else "Its activation ends."
            )
            world.emit("warcry.wait", f"{name} waits", detail, actor=fighter)
        world.queue(("warcry.finish", int(waiting)))
    elif answer[0] == "ability":
        world.queue("warcry.act")
        yield from abilities.use_ability(world, fighter, answer[1])
    else:
        world.queue("warcry.act")
        cost = 0 if answer[0] == "action" and SPECIALS[answer[1]].free else 1
        may_wait = active.may_wait and not cost
        world.update(
            TABLE, c.Activation, actions=active.actions - cost, may_wait=may_wait, fresh=False, reacted=False
        )
        yield from perform(actions, answer)


@step("warcry.finish")
def finish(world: World, waiting: int) -> Flow[None]:
    fighter = world.the(c.Activation).fighter
    yield from hooks.ACTIVATION_CLOSING.run(world, field.THE_TABLE, fighter)
    for climber in [it for it, body in field.bodies(world).items() if body.z]:
        body, ground = field.bodies(world)[climber], field.terrain(world)
        if ground.surface(body.spot):
            continue
        if not any(solid.steady for solid in ground.holds(body)):
            yield from harm.fall(world, climber, "It was still climbing when the activation ended.")
        elif climber == fighter:
            world.count("warcry.ladders")
    if field.standing(world, fighter):
        yield from hooks.ACTIVATION_ENDS.run(world, (TABLE, fighter), fighter)
    field.expire(world, fighter, "attack", "activation")
    if field.marked(world, fighter, "monster"):
        world.count("warcry.monster-activations")
        lose_action(world, fighter)
    else:
        world.update(fighter, c.Readiness, state="waiting" if waiting else "done")
    seat, follower = field.seats(world)[fighter], world.the(c.Activation).follower
    world.remove(TABLE, c.Activation)
    if follower and field.state(world, follower) == "ready":
        menu = Menu([_choice(world, follower), Choice("none", "Not now")])
        prompt = f"{field.name(world, follower)} may activate at once."
        if (yield Decision(seat, "follow", prompt, menu, follower)) != "none":
            yield from begin(world, follower, fresh=False)
            return
    world.queue(("warcry.turn", 1 - seat))
