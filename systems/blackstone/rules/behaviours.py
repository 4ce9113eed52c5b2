"""What each result on a behaviour table makes a hostile do. Its rule is `behaviour.` and its name here."""

from collections.abc import Callable
from functools import partial

from ecs.chance import Flow, without
from ecs.components import TABLE, Position
from ecs.decisions import Choice
from ecs.world import World
from systems.blackstone.components import Burrow, Destiny, Wounds
from systems.blackstone.rules.asking import LEADER, ask, break_hex_tie, pick_explorer
from systems.blackstone.rules.belongings import lose_die
from systems.blackstone.rules.harm import WOUND, heal, hurt, remove_wounds
from systems.blackstone.rules.hostile_traits import EMPOWERED, raise_threat
from systems.blackstone.rules.hunting import (
    Quarry,
    Seen,
    approach,
    hostile_paths,
    move_to_best,
    on_board,
    route_to,
    shoot,
    strike,
    targets_of,
)
from systems.blackstone.rules.moving import place
from systems.blackstone.rules.shots import PLAINLY, Manner
from systems.blackstone.rules.space import adjacent_foes, distance, engaged, foes, has_room, layout
from systems.blackstone.rules.state import (
    at,
    card_name,
    counters,
    dice_of,
    grant,
    has_rule,
    key,
    name,
    standing,
    tokens,
)
from systems.blackstone.rules.weapons import overwatch
from systems.wording import plural

Behaviour = Callable[[World, int], Flow[None]]


def _no_target(world: World, hostile: int) -> None:
    if on_board(world, hostile):
        title = f"{name(world, hostile)} has no target"
        world.emit("blackstone.behaviour", title, "Nothing is both visible and in range.", actor=hostile)


def hold(world: World, hostile: int) -> Flow[None]:
    yield from ()


def sneak(world: World, hostile: int) -> Flow[None]:
    yield from approach(world, hostile, Seen(world, hostile))


def advance(world: World, hostile: int) -> Flow[None]:
    yield from approach(world, hostile)
    yield from shoot(world, hostile)


def aim(world: World, hostile: int) -> Flow[None]:
    if not (yield from shoot(world, hostile, Manner(aimed="behaviour.aim"), furthest=True)):
        _no_target(world, hostile)


def charge(world: World, hostile: int, manner: Manner = PLAINLY) -> Flow[None]:
    yield from approach(world, hostile)
    if on_board(world, hostile) and engaged(world, hostile):
        yield from shoot(world, hostile, manner)
    else:
        yield from approach(world, hostile)


def fall_back(world: World, hostile: int) -> Flow[None]:
    seen = Seen(world, hostile)
    if hidden := {end: path for end, path in hostile_paths(world, hostile, 2).items() if end not in seen}:
        yield from move_to_best(
            world, hostile, hidden, lambda end: (0, 0), "It makes for a hex that no enemy sees."
        )
    else:
        title, detail = f"{name(world, hostile)} has nowhere to hide", "So it stays, and attacks if it can."
        world.emit("blackstone.behaviour", title, detail, actor=hostile)
        yield from shoot(world, hostile)


def onslaught(world: World, hostile: int, manner: Manner = PLAINLY) -> Flow[None]:
    if (yield from shoot(world, hostile, manner)):
        yield from shoot(world, hostile, manner)
    else:
        _no_target(world, hostile)


def rush(world: World, hostile: int) -> Flow[None]:
    yield from approach(world, hostile)
    yield from charge(world, hostile)


def pounce(world: World, hostile: int) -> Flow[None]:
    behave = onslaught if engaged(world, hostile) else charge
    yield from behave(world, hostile, Manner(reroll="behaviour.pounce"))


def alert(world: World, hostile: int) -> Flow[None]:
    raised = raise_threat(world, hostile, "It sounds the alert.")
    yield from onslaught(world, hostile, PLAINLY if raised else Manner(reroll="behaviour.alert"))


def _heal_or(otherwise: Behaviour, why: str, world: World, hostile: int) -> Flow[None]:
    if world.get(hostile, Wounds).light:
        heal(world, hostile, 1, "blackstone.behaviour", why)
    else:
        yield from otherwise(world, hostile)


def disrupt(world: World, hostile: int) -> Flow[None]:
    choices = [
        Choice(("destiny", value), f"Destiny {value}") for value in sorted(set(world.the(Destiny).values))
    ]
    for explorer in standing(world):
        who = card_name(world, explorer)
        choices += [
            Choice((key(world, explorer), value), f"{who}'s {value}")
            for value in sorted(set(dice_of(world, explorer)))
        ]
    if choices:
        prompt = f"{name(world, hostile)} disrupts the party: the leader picks the die that is lost."
        owner, value = yield from ask(world, LEADER, "disrupt", prompt, choices, routine="disrupt")
        if owner == "destiny":
            world.update(TABLE, Destiny, values=without(world.the(Destiny).values, (value,)))
        else:
            lose_die(world, world.named(owner), value)
        loser = "The party" if owner == "destiny" else card_name(world, world.named(owner))
        world.emit(
            "blackstone.behaviour",
            f"{loser} loses a {value}",
            "Disrupt takes one unspent die.",
            actor=hostile,
        )
    elif standing(world):
        prompt = "Disrupt finds no die to take: the leader picks who suffers a wound."
        victim = yield from pick_explorer(
            world, "victim", prompt, standing(world), lambda e: plural(counters(world, e), "counter")
        )
        title = f"{card_name(world, victim)} suffers a wound"
        yield from hurt(world, victim, WOUND, "blackstone.behaviour", title, "Disrupt found no die to take.")


def _become_empowered(world: World, hostile: int) -> bool:
    if has_rule(world, hostile, EMPOWERED):
        return False
    grant(world, hostile, EMPOWERED)
    detail = "Its attacks are stronger until it is damaged."
    world.emit(EMPOWERED, f"{name(world, hostile)} is empowered", detail, actor=hostile, pop="Empowered")
    return True


def empower(world: World, hostile: int) -> Flow[None]:
    if not _become_empowered(world, hostile):
        yield from disrupt(world, hostile)


def annihilate(world: World, hostile: int) -> Flow[None]:
    _become_empowered(world, hostile)
    yield from shoot(world, hostile, Manner(reroll="behaviour.annihilate"))


def overcharge(world: World, hostile: int) -> Flow[None]:
    if not (yield from shoot(world, hostile, weapon_key="overcharged")):
        _no_target(world, hostile)


def swipe(world: World, hostile: int) -> Flow[None]:
    for model, _ in adjacent_foes(world, hostile):
        if model in targets_of(world, hostile):
            yield from strike(world, hostile, Quarry(model, "Swipe strikes every adjacent enemy."))


def tunnel(world: World, hostile: int) -> Flow[None]:
    where = at(world, hostile)
    world.remove(hostile, Position)
    world.set(hostile, Burrow(where))
    detail = "It cannot be attacked underground, and surfaces when it is next activated."
    world.emit(
        "ambull.underground",
        f"{name(world, hostile)} goes under",
        detail,
        actor=hostile,
        show="burrow",
        path=(where,),
    )
    yield from ()


def slither(world: World, hostile: int) -> Flow[None]:
    """A Borewyrm's Tunnel: to the discovery marker furthest from its prey."""
    ranges, enemies = layout(world).ranges, foes(world, hostile).hexes
    gaps = {
        token.at: min((ranges.distance(token.at, where) for where in enemies), default=0)
        for _, token in tokens(world, "marker")
    }
    furthest = [
        where for where, gap in gaps.items() if gap == max(gaps.values()) and has_room(world, hostile, where)
    ]
    if not furthest:
        yield from sneak(world, hostile)
        return
    where = yield from break_hex_tie(world, hostile, furthest)
    title = f"{name(world, hostile)} tunnels to a marker"
    detail = "It is the marker furthest from its enemies."
    yield from place(world, hostile, where, "blackstone.hostile-move", title, detail, show="surface")
    yield from overwatch(world, hostile, "has surfaced")


def consume(world: World, hostile: int) -> Flow[None]:
    markers = {token.at: entity for entity, token in tokens(world, "marker") if token.number}
    if not markers:
        yield from sneak(world, hostile)
        return
    nearest = min(distance(world, hostile, where) for where in markers)
    goal = yield from break_hex_tie(
        world, hostile, [where for where in markers if distance(world, hostile, where) == nearest]
    )
    if at(world, hostile) != goal:
        routes = hostile_paths(world, hostile, 2)
        yield from move_to_best(
            world, hostile, routes, route_to(world, hostile, goal), "It makes for the nearest marker."
        )
    if on_board(world, hostile) and at(world, hostile) == goal:
        world.strip(markers[goal])
        healed = remove_wounds(world, hostile, counters(world, hostile))
        detail = (
            f"The marker is lost, and it heals {plural(healed, 'wound')}."
            if healed
            else "The marker is lost."
        )
        world.emit(
            "blackstone.behaviour",
            f"{name(world, hostile)} devours a marker",
            detail,
            actor=hostile,
            pop="Devoured",
        )


PROCEDURES: dict[str, Behaviour] = {
    "hold": hold,
    "sneak": sneak,
    "advance": advance,
    "aim": aim,
    "charge": charge,
    "fall-back": fall_back,
    "onslaught": onslaught,
    "rush": rush,
    "fury": partial(onslaught, manner=Manner(reroll="behaviour.fury")),
    "rapid-fire": partial(onslaught, manner=Manner(reroll="behaviour.rapid-fire")),
    "pounce": pounce,
    "alert": alert,
    "recharge": partial(_heal_or, advance, "Recharge."),
    "disrupt": disrupt,
    "regenerate": partial(_heal_or, disrupt, "Regenerate."),
    "empower": empower,
    "annihilate": annihilate,
    "overcharge": overcharge,
    "swipe": swipe,
    "tunnel": tunnel,
    "slither": slither,
    "consume": consume,
}
