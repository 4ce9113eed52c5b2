"""A hostile group's activation: reinforcements, then each model's behaviour roll."""

from collections.abc import Callable

from ecs.chance import D20, Flow, roll, without
from ecs.steps import step
from ecs.world import World
from systems.blackstone.components import Burrow, Combat, Group, Hostile, Out
from systems.blackstone.records import Column, band
from systems.blackstone.rules.asking import LEADER, pick_model
from systems.blackstone.rules.attacks import shakes_off_stun
from systems.blackstone.rules.behaviours import PROCEDURES
from systems.blackstone.rules.coach import COACH
from systems.blackstone.rules.deployment import bring_back
from systems.blackstone.rules.dice import thrown
from systems.blackstone.rules.hunting import choose_quarry, on_board, prey
from systems.blackstone.rules.items import sensor_reroll
from systems.blackstone.rules.moments import ACTIVATED, BEHAVIOURS, FIRST_PREY
from systems.blackstone.rules.reinforcements import reinforce
from systems.blackstone.rules.space import (
    adjacent_foes,
    distance,
    gaps,
    gives_cover,
    layout,
    look,
    visible_foes,
)
from systems.blackstone.rules.state import (
    at,
    card_name,
    eggs_of,
    has_rule,
    in_force,
    key,
    members,
    name,
    profile,
    standing,
    title_of,
)
from systems.blackstone.rules.weapons import overwatch
from systems.movement import FAR
from systems.wording import hexes

COLUMN_NAMES = {
    "hidden": "Hidden",
    "engaged": "Engaged",
    "in-cover": "In cover",
    "close": "Close",
    "protective": "Protective",
    "enraged": "Enraged",
    "other": "Other",
}
_BOLD_BONUS = 5


@step("blackstone.group")
def activate_group(world: World, group: int) -> Flow[None]:
    acting = [model for model in members(world, group) if not world.has(model, Out)]
    if not standing(world):
        return
    if world.get(group, Group).revealed:
        yield from reinforce(world, group)
    world.queue(("blackstone.hostile", *acting))


@step("blackstone.hostile")
def activate_next(world: World, *waiting: int) -> Flow[None]:
    """One model acts, the nearest to its prey first. The step queues itself again for the others."""
    models = [model for model in waiting if not world.has(model, Out)]
    if not models or not standing(world):
        return
    ranges = gaps(world, models)
    least = min(ranges)
    tied = [model for model, gap in zip(models, ranges, strict=True) if gap == least]
    first = tied[0]
    if len(tied) > 1:
        prompt = "These hostiles are equally near: the leader picks which acts first."
        first = yield from pick_model(
            world, LEADER, "order-tie", prompt, tied, routine="ties", default=key(world, first)
        )
    world.queue(("blackstone.hostile", *without(models, (first,))))
    yield from _activate(world, first)


def _activate(world: World, hostile: int) -> Flow[None]:
    yield from ACTIVATED.run(world, (hostile,))
    if shakes_off_stun(world, hostile):
        return
    actions, by = BEHAVIOURS.explain(world, (hostile,), 1)
    for number in range(actions):
        if number == 0 and world.has(hostile, Burrow):
            yield from _surface(world, hostile)
        elif on_board(world, hostile) and standing(world):
            if number:
                world.count(by[0])
            yield from _behave(world, hostile, f"{title_of(by[0])}: a second action. " if number else "")


def _surface(world: World, hostile: int) -> Flow[None]:
    goal, why = world.get(hostile, Burrow).at, "It finds nothing to hunt."
    if options := prey(world, hostile):
        quarry = yield from choose_quarry(world, hostile, options, start=goal)
        goal, why = at(world, quarry.model), f"From its marker, {quarry.why}"
    title = f"{name(world, hostile)} bursts from the floor"
    if (
        yield from bring_back(
            world, hostile, [goal], "ambull.underground", title, f"{why} This is its first action."
        )
    ):
        yield from overwatch(world, hostile, "has surfaced")


def column_of(world: World, hostile: int) -> tuple[Column, str]:
    """The leftmost column of a hostile's table that applies, and why it does."""
    seen = [(distance(world, hostile, where), model) for model, where in visible_foes(world, hostile)]
    adjacent = [model for gap, model in seen if gap == 1]
    models = tuple(model for _, model in seen)
    closest = FIRST_PREY.apply(world, (hostile,), models, models)
    steps, nearest = min((found for found in seen if found[1] in closest), default=(FAR, 0))

    def in_cover() -> str:
        """The hostile's friends may screen it, but that takes no cover away."""
        here, sight = at(world, hostile), layout(world).sight
        rays = (look(world, model, here) or sight.look(at(world, model), here) for model in models)
        covered = all(gives_cover(world, ray) for ray in rays)
        return "it has cover from every enemy that it sees" if covered else ""

    def protective() -> str:
        for young, _ in world.all(Hostile):
            if has_rule(world, young, "ambull.offspring") and on_board(world, young):
                for foe, _ in adjacent_foes(world, young):
                    return f"{name(world, foe)} is next to a Borewyrm"
        return ""

    def enraged() -> str:
        carriers = [explorer for explorer in standing(world) if eggs_of(world, explorer)]
        return f"{card_name(world, carriers[0])} carries an egg" if carriers else ""

    reasons: dict[str, Callable[[], str]] = {
        "hidden": lambda: "" if seen else "it sees no enemy",
        "engaged": lambda: f"{name(world, adjacent[0])} is adjacent" if adjacent else "",
        "in-cover": in_cover,
        "close": lambda: f"it sees {name(world, nearest)}, {hexes(steps)} away" if 2 <= steps <= 3 else "",
        "protective": protective,
        "enraged": enraged,
        "other": lambda: (
            f"it sees {name(world, nearest)}, {hexes(steps)} away" if seen else "no other column applies"
        ),
    }
    columns, weapon = profile(world, hostile).columns, world.get(hostile, Hostile).weapon
    for column in columns:
        if column.weapon in ("", weapon) and (why := reasons[column.when]()):
            return column, why
    return columns[-1], "no other column applies"


def behaviour_for(world: World, column: Column, rolled: int) -> tuple[str, str]:
    """The behaviour that a roll gives, and the twist that changed it, if one did."""
    plain = band(column.bands, rolled)
    if in_force(world, "twist.unready") and world.the(Combat).turn == 1 and rolled % 2:
        return "hold", "twist.unready"
    if in_force(world, "twist.bold") and (bolder := band(column.bands, rolled + _BOLD_BONUS)) != plain:
        return bolder, "twist.bold"
    return plain, ""


def _behave(world: World, hostile: int, lead: str) -> Flow[None]:
    who = name(world, hostile)
    if not prey(world, hostile):
        world.emit(
            "ambull.tunnel-hostiles",
            f"{who}: Hold",
            "Every explorer is in a tunnel.",
            actor=hostile,
            pop="Hold",
        )
        return
    column, why = column_of(world, hostile)
    rolled = yield from roll("behaviour", D20, hostile, cause=COLUMN_NAMES[column.when])
    if (yield from sensor_reroll(world, hostile, behaviour_for(world, column, rolled)[0])):
        rolled = yield from roll("behaviour", D20, hostile, cause=COLUMN_NAMES[column.when])
    behaviour, twist = behaviour_for(world, column, rolled)
    rule, heading = f"behaviour.{behaviour}", COLUMN_NAMES[column.when]
    detail = f"{lead}{heading} column, as {why}. Rolled {rolled}"
    if twist:
        world.count(twist)
        detail += f", changed by {title_of(twist)}"
    throws = (thrown(heading, rolled),)
    world.emit(
        rule, f"{who}: {title_of(rule)}", f"{detail}.", actor=hostile, throws=throws, pop=title_of(rule)
    )
    COACH.teach(world, "hostiles", hostile)
    yield from PROCEDURES[behaviour](world, hostile)
