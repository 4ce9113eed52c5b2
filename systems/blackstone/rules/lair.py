"""The Lair of the Beast: face-down markers, eggs, and its own events."""

from __future__ import annotations

from typing import Literal

from ecs.chance import D6, Draw, Flow, Roll
from ecs.components import TABLE
from ecs.decisions import Answer, Choice
from ecs.world import World
from maps.hexes import Hex
from systems.blackstone.components import Belongings, Campaign, Combat, Expedition, Group, Out, Token
from systems.blackstone.rules.action import Action
from systems.blackstone.rules.actions import above_ground
from systems.blackstone.rules.asking import LEADER, ask, break_hex_tie, pick_hex
from systems.blackstone.rules.belongings import clear_covered_dice, drop_eggs
from systems.blackstone.rules.deployment import deploy_group, group_numbered, name_group, new_group, supply
from systems.blackstone.rules.events import EFFECT, event, not_dead_yet, nothing_happens
from systems.blackstone.rules.moments import (
    ACTIONS,
    BEFORE_DICE,
    COMBAT_BEGINS,
    COMBAT_ENDS,
    ENTERING,
    Happening,
)
from systems.blackstone.rules.moving import place
from systems.blackstone.rules.space import explorer_hexes, has_room, layout, look
from systems.blackstone.rules.state import (
    at,
    card_name,
    current_card,
    eggs_of,
    free_slots,
    is_explorer,
    name,
    numbers,
    standing,
    tokens,
)
from systems.wording import plural

_NEWBORN_GROUP = 2
REVEALS_BEFORE_ALL = 2


def face_down(world: World) -> list[tuple[int, Token]]:
    return [(marker, token) for marker, token in tokens(world, "marker") if not token.number]


@COMBAT_BEGINS.on("lair.unclear-signals")
def unclear_signals(world: World, table: int) -> None:
    for number in range(1, len(face_down(world)) + 1):
        new_group(world, number, revealed=False)
    detail = "Each hides a hostile group, and turns over when an explorer enters a hex that sees it."
    world.emit("lair.unclear-signals", f"{len(face_down(world))} markers lie face down", detail)


@COMBAT_BEGINS.on("lair.elimination-protocols")
def elimination_protocols(world: World, table: int) -> None:
    world.update(TABLE, Combat, threat=numbers(world).most_threat)
    detail = f"Spindle Drones are always at threat level {numbers(world).most_threat} here."
    world.emit("lair.elimination-protocols", "Elimination Protocols", detail)


@COMBAT_BEGINS.on("lair.roused-to-fury")
def roused_to_fury(world: World, table: int) -> None:
    world.emit("lair.roused-to-fury", "Roused to Fury", "In its lair, the Ambull uses its Enraged card.")


@ENTERING.on("lair.unclear-signals")
def spot_markers(
    world: World, table: int, found: tuple[Happening, ...], model: int, where: Hex
) -> tuple[Happening, ...]:
    seen = [
        marker
        for marker, token in face_down(world)
        if is_explorer(world, model) and look(world, model, token.at, where)
    ]

    def turn_them() -> Flow[Literal["pause"]]:
        for marker in seen:
            yield from reveal(world, marker, f"{name(world, model)} has it in sight.")
        return "pause"

    return (*found, turn_them) if seen else found


def reveal(world: World, marker: int, why: str) -> Flow[None]:
    """A marker has no number until it is turned. The second reveal turns over the rest."""
    token = world.get(marker, Token)
    if token.number:
        return
    hidden = tuple(group.number for _, group in world.all(Group) if not group.revealed)
    (number,) = yield Draw("marker", hidden, by=marker)
    group = group_numbered(world, number)
    world.update(marker, Token, number=number)
    world.update(group, Group, revealed=True)
    world.emit("lair.reveal", f"A marker turns over: group {number}", why, show="reveal", path=(token.at,))
    forces = current_card(world).groups[number - 1]
    assert not isinstance(forces, str)
    yield from deploy_group(world, group, forces, token.at, "lair.deploy")
    if sum(group.revealed for _, group in world.all(Group)) >= REVEALS_BEFORE_ALL:
        for other, _ in face_down(world):
            yield from reveal(world, other, "After the second marker, all the rest turn over.")


@ACTIONS.on("lair.extract")
def extract(world: World, table: int, actions: tuple[Action, ...], explorer: int) -> tuple[Action, ...]:
    here = [at(world, figure) for figure in above_ground(world, explorer)]
    clusters = [
        (cluster, token) for cluster, token in tokens(world, "eggs") if token.at in here and token.number
    ]

    def perform(paid: int, _: Answer) -> Flow[None]:
        cluster, token = clusters[0]
        world.update(cluster, Token, number=token.number - 1)
        world.update(explorer, Belongings, eggs=eggs_of(world, explorer) + 1)
        title = f"{card_name(world, explorer)} extracts an egg"
        detail = "It covers the space of an activation die."
        world.emit(
            "lair.extract", title, detail, actor=explorer, pop="Egg", art="icons/egg", path=(token.at,)
        )
        yield from clear_covered_dice(world, explorer)

    barred = (
        "no egg in this hex"
        if not clusters
        else ""
        if free_slots(world, explorer)
        else "no free space on the card"
    )
    cost = numbers(world).costs["extract"]
    return (
        *actions,
        Action(
            "extract", "Extract", "lair.extract", cost, "take an egg; it covers a die", perform, barred=barred
        ),
    )


@BEFORE_DICE.on("lair.extract")
def offer_to_drop_eggs(world: World, table: int) -> Flow[None]:
    for explorer in standing(world):
        if eggs := eggs_of(world, explorer):
            dice = free_slots(world, explorer)
            choices = [
                Choice(
                    count,
                    f"Drop {count}" if count else "Hold on",
                    f"rolls {plural(dice + count, 'die', 'dice')}",
                )
                for count in range(eggs + 1)
            ]
            prompt = f"{card_name(world, explorer)} may drop eggs before the activation dice are rolled."
            if count := (yield from ask(world, explorer, "drop-eggs", prompt, choices, routine="drop-eggs")):
                drop_eggs(world, explorer, count, at(world, explorer), "By choice.")


@event("lair.surprise-attack")
def surprise_attack(world: World) -> Flow[None]:
    if hidden := {token.at: marker for marker, token in face_down(world)}:
        where = yield from pick_hex(
            world, LEADER, "reveal", "Surprise Attack: the leader picks a marker to reveal.", list(hidden)
        )
        yield from reveal(world, hidden[where], "Surprise Attack.")
    else:
        yield from not_dead_yet(world)


@event("lair.squirming-larvae")
def squirming_larvae(world: World) -> Flow[None]:
    carriers = [explorer for explorer in standing(world) if eggs_of(world, explorer)]
    if not carriers:
        nothing_happens(world, "Nobody carries an egg.")
    for explorer in carriers:
        roll = Roll("larvae", (D6,) * eggs_of(world, explorer), explorer)
        faces = yield roll
        title = f"{card_name(world, explorer)} {'loses a grip' if 1 in faces else 'holds on'}"
        world.emit(
            EFFECT,
            title,
            "One die for each egg: a 1 drops it.",
            actor=explorer,
            throws=(roll.shown(faces, "Larvae"),),
        )
        if 1 in faces:
            drop_eggs(world, explorer, faces.count(1), at(world, explorer), "The larvae squirm.")


@event("lair.newborn")
def newborn(world: World) -> Flow[None]:
    group = group_numbered(world, _NEWBORN_GROUP)
    steps = layout(world).ranges.distance
    here = explorer_hexes(world)
    kind = next(iter(current_card(world).groups[_NEWBORN_GROUP - 1]))
    if not (model := supply(world, kind, group)):
        nothing_happens(world, "Both Borewyrm models are on the board.")
        return
    gaps = {token.at: min(steps(token.at, where) for where in here) for _, token in tokens(world, "eggs")}
    closest = [
        where for where, gap in gaps.items() if gap == min(gaps.values()) and has_room(world, model, where)
    ]
    if not closest:
        if not world.has(model, Out):
            world.strip(model)
        nothing_happens(world, "There is no room in the closest egg cluster.")
        return
    where = yield from break_hex_tie(world, model, closest)
    name_group(world, group, kind)
    world.remove(model, Out)
    detail = f"In the egg cluster closest to an explorer. It joins group {_NEWBORN_GROUP}."
    yield from place(world, model, where, EFFECT, f"{name(world, model)} hatches", detail, show="surface")


@COMBAT_ENDS.on("lair.conquest")
def conquest(world: World, table: int) -> None:
    eggs, needed = sum(eggs_of(world, explorer) for explorer in standing(world)), numbers(world).eggs_needed
    world.update(TABLE, Expedition, eggs=eggs)
    world.update(TABLE, Campaign, conquered=eggs >= needed)
    title = "The Lair is conquered" if eggs >= needed else "The Lair is not conquered"
    detail = f"The party got out with {plural(eggs, 'egg')}, and needed {needed}."
    world.emit(
        "lair.conquest", title, detail if standing(world) else "No egg was carried out.", show="banner"
    )
    for explorer in standing(world):
        world.update(explorer, Belongings, eggs=0)
