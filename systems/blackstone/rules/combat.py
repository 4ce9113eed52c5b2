"""A combat from its set-up to its end: the order of activations, and the event phase."""

from ecs.chance import D20, Flow, roll
from ecs.components import TABLE, Position, Traits
from ecs.steps import step
from ecs.world import World
from systems.blackstone.components import (
    ActivationDice,
    Campaign,
    Combat,
    Decks,
    Destiny,
    Expedition,
    Group,
    Hostile,
    ThisTurn,
    Token,
    Track,
)
from systems.blackstone.records import Forces, band
from systems.blackstone.rules.coach import COACH
from systems.blackstone.rules.deployment import (
    add_twist,
    deploy_explorers,
    deploy_group,
    new_group,
    what_can_come,
)
from systems.blackstone.rules.dice import thrown
from systems.blackstone.rules.events import EVENTS, draw_encounters
from systems.blackstone.rules.harm import take_out_of_action
from systems.blackstone.rules.moments import AFTER_EVENT, COMBAT_BEGINS, COMBAT_ENDS
from systems.blackstone.rules.space import explorer_hexes, explorer_models, layout
from systems.blackstone.rules.state import (
    at,
    card_name,
    current_card,
    in_play,
    library,
    numbers,
    party,
    pass_leader_marker,
    standing,
    text_of,
    title_of,
    tokens,
)
from systems.blackstone.rules.support import SUPPORT
from systems.movement import Terrain
from systems.wording import listed


def lay_board(world: World) -> None:
    """The current card's map, with its markers, and its rules in force."""
    card = current_card(world)
    board = library(world).boards[card.map]
    rules = (*card.rules, SUPPORT) if world.the(Campaign).ships else card.rules
    world.put(
        Terrain(board, card.map),
        Combat(ambush=bool(board.hexes("ambush"))),
        Destiny(),
        Track(),
        Traits(rules),
    )
    for spot in sorted(board.spots_of("marker"), key=lambda spot: spot.name):
        world.spawn(Token("marker", spot.at, int(spot.name) if spot.name.isdecimal() else 0))
    for spot in board.spots_of("eggs"):
        world.spawn(Token("eggs", spot.at, numbers(world).cluster_eggs))


@step("blackstone.combat")
def set_up(world: World) -> Flow[None]:
    lay_board(world)
    board, fixed = layout(world).board, current_card(world).groups
    yield from deploy_explorers(world, board.hexes("ambush") or board.hexes("maglev"))
    arrival = "The explorers are ambushed" if world.the(Combat).ambush else "The explorers arrive by maglev"
    world.emit(
        "blackstone.combat",
        arrival,
        "To leave, summon the escape chamber at a portal and get everyone inside.",
    )
    for _, marker in tokens(world, "marker"):
        if not marker.number:
            continue
        forces: Forces = {}
        if marker.number <= len(fixed):
            forces = fixed[marker.number - 1]
        elif deck := world.the(Decks).encounter:
            (card,) = yield from draw_encounters(world, deck, 1)
            forces = library(world).encounters[card].groups[marker.number - 1]
        if isinstance(forces, str):
            add_twist(world, forces)
        elif forces := what_can_come(world, forces):
            yield from deploy_group(
                world, new_group(world, marker.number), forces, marker.at, "blackstone.encounter"
            )
        else:
            world.emit(
                "blackstone.model-limit", f"Group {marker.number}: nobody", "Its models are all in use."
            )
    yield from COMBAT_BEGINS.run(world, (TABLE,))
    world.queue("blackstone.destiny")


@step("blackstone.next-card")
def next_card(world: World) -> None:
    track = world.the(Track)
    done = (*track.done, track.now) if track.now else track.done
    if not track.waiting or not standing(world):
        world.put(Track(done + track.waiting))
        world.queue("blackstone.event")
        return
    card = track.waiting[0]
    world.put(Track(done, card, track.waiting[1:]))
    world.update(TABLE, Combat, phase="activation")
    world.queue(
        ("blackstone.group" if world.has(card, Group) else "blackstone.act", card), "blackstone.next-card"
    )


def all_have_escaped(world: World) -> bool:
    """Every standing explorer is in the escape chamber, and no hostile is."""
    escape = layout(world).escape
    if not all(where in escape for where in explorer_hexes(world)):
        return False
    return not any(
        world.has(model, Hostile) and position.at in escape for model, position in world.all(Position)
    )


@step("blackstone.event")
def event_phase(world: World) -> Flow[None]:
    world.update(TABLE, Combat, phase="event")
    world.put(Destiny())
    for explorer in party(world):
        world.set(explorer, ActivationDice())
    if world.the(Combat).turn >= numbers(world).last_turn and not all_have_escaped(world):
        for figure in explorer_models(world):
            if in_play(world, figure) and at(world, figure) not in layout(world).escape:
                take_out_of_action(world, figure, "The fortress shifts.", "blackstone.fortress-shifts")
    elif standing(world) and not all_have_escaped(world):
        yield from _roll_an_event(world)
        if standing(world):
            _end_turn(world)
            world.queue("blackstone.destiny")
            return
    world.queue("blackstone.combat-ends")


def _roll_an_event(world: World) -> Flow[None]:
    COACH.teach(world, "hostiles")  # in case none has lived to act
    COACH.teach(world, "events")
    rolled = yield from roll("event", D20)
    rule = band(library(world).events[current_card(world).events], rolled)
    world.emit(
        rule,
        f"Event {rolled}: {title_of(rule)}",
        text_of(rule),
        throws=(thrown("Event", rolled),),
    )
    yield from EVENTS[rule](world) or ()
    yield from AFTER_EVENT.run(world, (TABLE,))


def _end_turn(world: World) -> None:
    for entity, _ in world.all(ThisTurn):
        world.remove(entity, ThisTurn)
    for entity, _ in tokens(world, "inferno"):
        world.strip(entity)
    pass_leader_marker(world)
    world.update(TABLE, Combat, turn=world.the(Combat).turn + 1)


@step("blackstone.combat-ends")
def combat_ends(world: World) -> Flow[None]:
    if escaped := [card_name(world, explorer) for explorer in standing(world)]:
        world.emit(
            "blackstone.escape",
            "The maglev carries the party away",
            f"Aboard: {listed(escaped)}.",
            show="banner",
        )
    else:
        world.emit(
            "blackstone.escape", "The party is overrun", "Every explorer is out of action.", show="banner"
        )
    yield from COMBAT_ENDS.run(world, (TABLE,))
    world.update(TABLE, Expedition, turns=world.the(Expedition).turns + world.the(Combat).turn)
    world.update(TABLE, Decks, encounter=tuple(sorted(world.the(Decks).encounter + world.the(Combat).drawn)))
    world.queue(
        "blackstone.lone-combat-ends" if world.the(Campaign).mode == "combat" else "blackstone.recovery"
    )


def clear_table(world: World) -> None:
    """Put away everything that lasts for one card."""
    for kind in (Hostile, Group, Token):
        for entity, _ in world.all(kind):
            world.strip(entity)
    for lasting in (Position, Traits, ThisTurn):
        for entity, _ in world.all(lasting):
            world.remove(entity, lasting)
    world.remove(TABLE, Terrain, Combat, Destiny, Track)
