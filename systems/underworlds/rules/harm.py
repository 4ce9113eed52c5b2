"""Damage, being taken out of action, and the glory and inspiration that follow."""

from collections.abc import Collection

from ecs.chance import Flow
from ecs.components import Outcome, Position
from ecs.events import NO_SIDE, Blow
from ecs.world import World
from systems.underworlds.components import Effects, Features, Fighter, Library, Marks, Match
from systems.underworlds.rules.fighters import (
    enemies,
    friends,
    give,
    health,
    name,
    passes,
    places,
    round_the_table,
    seat_name,
    seats,
    stats,
    wounds_on,
)
from systems.underworlds.rules.hands import gain_glory, player
from systems.underworlds.rules.objectives import View, progress, surge
from systems.wording import plural


def hurt(
    world: World,
    target: int,
    damage: int,
    by: int,
    rule: str,
    why: str,
    tags: Collection[str] = (),
    bounty: int = 0,
    source: str = "",
) -> Flow[bool]:
    """Deal damage that the seat `by` caused. True if it takes the target out of action.

    `source` names the fighter or card that did it. Without one, it is the doing of the rule.
    """
    if target not in places(world):
        return False
    world.update(target, Marks, wounds=wounds_on(world, target) + damage)
    left = health(world, target)
    detail = f"{why} {plural(left, 'wound')} left." if left > 0 else why
    blow = Blow(by if source else NO_SIDE, source or rule, max(0, damage + min(0, left)))
    world.emit(
        rule, f"{name(world, target)} takes {damage} damage", detail, blow, target=target, pop=f"−{damage}"
    )
    if left > 0:
        return False
    yield from take_out(world, target, by, tags, bounty)
    return True


def take_out(world: World, target: int, by: int, tags: Collection[str], bounty: int) -> Flow[None]:
    at, owner, match = places(world)[target], seats(world)[target], world.the(Match)
    world.remove(target, Position)
    world.set(target, Marks())
    world.update(target, Fighter, out=True)
    world.put(
        Effects(tuple(it for it in world.the(Effects).lasting if target not in (it.fighter, it.tied_to)))
    )
    earner = 1 - owner if len(match.names) == 2 else by
    detail = "Its wound tokens have reached its Wounds."
    if not match.tutorial and earner != owner:
        gain_glory(world, earner, 1 + bounty)
        world.count("underworlds.glory")
        detail = f"{seat_name(world, earner)}: +{1 + bounty} glory."
    title = f"{name(world, target)} is out of action"
    world.emit("underworlds.out-of-action", title, detail, target=target, show="vanish", path=(at,))
    if match.tutorial:
        if not friends(world, owner):
            beaten = f"Both fighters of the {seat_name(world, owner)} are out of action."
            world.put(Outcome((earner,), f"Victory for the {seat_name(world, earner)}", beaten))
        return
    gather(world, enemies(world, owner))
    inspire(world)
    if by != owner:
        on_objective = ("on-objective",) if at in world.the(Features).objectives else ()
        yield from surge(world, by, "kill", (*tags, *on_objective))


def gather(world: World, fighters: Collection[int]) -> None:
    """Give these fighters the counters that their abilities gather."""
    for fighter in fighters:
        for card in stats(world, fighter).cards:
            if card.gathers:
                give(world, fighter, card.gathers)
                title = f"{name(world, fighter)} gains a {card.gathers.title()} counter"
                world.emit(card.rule, title, actor=fighter)


def inspire(world: World, phase_end: bool = False) -> None:
    if world.the(Match).tutorial:
        return
    for seat in round_the_table(world, 0):
        condition = world.the(Library).warbands[player(world, seat).warband].inspire
        if condition.at_phase_end and not phase_end:
            continue
        if not all(part.met for part in progress(View(world, seat), condition.needs)):
            continue
        for fighter in friends(world, seat):
            if not world.get(fighter, Fighter).inspired and passes(world, fighter, seat, condition.who):
                world.update(fighter, Fighter, inspired=True)
                title = f"{name(world, fighter)} is Inspired"
                world.emit("underworlds.inspire", title, condition.text, actor=fighter, pop="Inspired")
