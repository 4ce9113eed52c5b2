"""The results of the standard event table. The leader makes every choice."""

from collections.abc import Callable
from typing import TypeVar

from ecs.chance import Draw, Flow, without
from ecs.components import TABLE, Position
from ecs.decisions import Choice
from ecs.world import World
from systems.blackstone.components import Combat, Decks, Destiny, Hostile, Inspiration, Out, Wounds
from systems.blackstone.rules.actions import open_chamber
from systems.blackstone.rules.asking import LEADER, ask, pick_explorer, pick_hex, pick_model
from systems.blackstone.rules.belongings import draw_discovery
from systems.blackstone.rules.deployment import add_twist, bring_back
from systems.blackstone.rules.harm import can_recuperate, vitality_roll
from systems.blackstone.rules.inspiration import add_points, gain_point
from systems.blackstone.rules.moving import place
from systems.blackstone.rules.space import explorer_hexes, layout, nearest_room
from systems.blackstone.rules.state import (
    at,
    card_name,
    cards_of,
    figures,
    in_play,
    leader_order,
    library,
    name,
    profile,
    slain,
    standing,
    tokens,
)
from systems.wording import listed, plural

EventRule = Callable[[World], Flow[None] | None]
E = TypeVar("E", bound=EventRule)
EVENTS: dict[str, EventRule] = {}
EFFECT = "blackstone.event"


def event(*rules: str) -> Callable[[E], E]:
    def register(function: E) -> E:
        EVENTS.update(dict.fromkeys(rules, function))
        return function

    return register


def nothing_happens(world: World, why: str) -> None:
    world.emit(EFFECT, "Nothing happens", why)


@event("event.all-is-dust")
def all_is_dust(world: World) -> Flow[None]:
    if markers := {token.number: (entity, token.at) for entity, token in tokens(world, "marker")}:
        choices = [Choice(number, f"Marker {number}", place=where) for number, (_, where) in markers.items()]
        number = yield from ask(
            world, LEADER, "crumble", "All Is Dust: the leader picks a marker to remove.", choices
        )
        world.strip(markers[number][0])
        world.emit(EFFECT, f"Marker {number} crumbles", path=(markers[number][1],))
    else:
        lose_inspiration(world)


@event("lair.all-is-dust")
def lose_inspiration(world: World) -> None:
    losers = [explorer for explorer in leader_order(world) if add_points(world, explorer, -1)]
    if losers:
        who = listed([card_name(world, explorer) for explorer in losers])
        world.emit(EFFECT, "Inspiration fades", f"One point is lost by {who}.")
    else:
        nothing_happens(world, "Nobody has an inspiration point to lose.")


@event("event.unfulfilled-destiny", "lair.unfulfilled-destiny")
def unfulfilled_destiny(world: World) -> None:
    world.update(TABLE, Destiny, unfulfilled=True)


@event("event.not-dead-yet")
def not_dead_yet(world: World) -> Flow[None]:
    kinds = {
        (world.get(model, Hostile).kind, world.get(model, Hostile).weapon): model
        for model in reversed(slain(world))
    }
    if not kinds:
        nothing_happens(world, "No hostile is slain.")
        return
    prompt = "The leader picks the slain hostile that returns."
    hostile = yield from pick_model(
        world,
        LEADER,
        "revive",
        prompt,
        sorted(kinds.values()),
        lambda m: f"Wounds {profile(world, m).wounds}",
    )
    title = f"{name(world, hostile)} returns"
    yield from bring_back(
        world, hostile, explorer_hexes(world), EFFECT, title, "As near to an explorer as it can be."
    )


@event("event.changing-conditions")
def changing_conditions(world: World) -> Flow[None]:
    if not (deck := world.the(Decks).encounter):
        nothing_happens(world, "The encounter deck is empty.")
        return
    (card,) = yield from draw_encounters(world, deck, 1)
    twists = [forces for forces in library(world).encounters[card].groups if isinstance(forces, str)]
    if twists:
        add_twist(world, twists[0])
    else:
        nothing_happens(world, "The card drawn has no twist.")


def draw_encounters(world: World, deck: tuple[str, ...], count: int) -> Flow[tuple[str, ...]]:
    """Take cards out of the encounter deck until the combat ends."""
    cards: tuple[str, ...] = yield Draw("encounter", deck, count)
    world.update(TABLE, Decks, encounter=without(deck, cards))
    world.update(TABLE, Combat, drawn=world.the(Combat).drawn + cards)
    return cards


@event("event.escape-chamber")
def escape_chamber(world: World) -> Flow[None]:
    plan, here = layout(world), explorer_hexes(world)
    if plan.escape or not plan.portals:
        nothing_happens(
            world, "The escape chamber is already here." if plan.escape else "There is no portal."
        )
        return
    gaps = {
        portal.at: min(plan.explorers.distance(where, portal.door or where) for where in here)
        for portal in plan.portals
    }
    furthest = [where for where, gap in gaps.items() if gap == max(gaps.values())]
    where = yield from pick_hex(
        world, LEADER, "chamber", "These portals are equally far: the leader picks one.", furthest
    )
    portal = next(portal for portal in plan.portals if portal.at == where)
    open_chamber(world, portal, EFFECT, "The escape chamber arrives at the furthest portal")


@event("event.inspiration", "lair.inspiration")
def inspiration(world: World) -> Flow[None]:
    prompt = "Inspiration: the leader picks who gains a point."
    explorer = yield from pick_explorer(
        world, "inspire", prompt, leader_order(world), lambda e: f"has {world.get(e, Inspiration).points}"
    )
    gain_point(world, explorer, EFFECT, "The leader's choice.")


@event("event.heroic-effort", "lair.heroic-effort")
def heroic_effort(world: World) -> Flow[None]:
    def wounds(explorer: int) -> str:
        held = world.get(explorer, Wounds)
        return f"{plural(held.light, 'wound')}, {held.grievous} grievous"

    if fallen := [explorer for explorer in leader_order(world) if world.has(explorer, Out)]:
        explorer = yield from pick_explorer(
            world, "rescue", "Heroic Effort: the leader picks who gets back up.", fallen, wounds
        )
        prompt = f"Pick the explorer whom {card_name(world, explorer)} rejoins."
        companion = yield from pick_explorer(world, "companion", prompt, standing(world), wounds)
        yield from _rejoin(world, explorer, companion)
    elif hurt := [explorer for explorer in standing(world) if can_recuperate(world, explorer)]:
        explorer = yield from pick_explorer(
            world, "mend", "Heroic Effort: the leader picks who makes a vitality roll.", hurt, wounds
        )
    else:
        nothing_happens(world, "Nobody has a wound to heal.")
        return
    if in_play(world, explorer):
        yield from vitality_roll(world, explorer, EFFECT)


def _rejoin(world: World, explorer: int, companion: int) -> Flow[None]:
    for figure in figures(world, explorer):
        places = nearest_room(world, figure, (at(world, companion),))
        where = yield from pick_hex(
            world,
            LEADER,
            "start",
            f"Pick the hex for {name(world, figure)}.",
            places,
            routine="start",
            default=places[0],
        )
        world.set(figure, Position(where))
    world.remove(explorer, Out)
    for figure in figures(world, explorer):
        if in_play(world, figure):
            title = f"{name(world, figure)} is back in action"
            detail = f"Beside {card_name(world, companion)}."
            yield from place(world, figure, at(world, figure), EFFECT, title, detail)


@event("event.lucky-find", "lair.lucky-find")
def lucky_find(world: World) -> Flow[None]:
    prompt = "Lucky Find: the leader picks who draws a discovery card."
    explorer = yield from pick_explorer(
        world, "finder", prompt, standing(world), lambda e: f"holds {plural(len(cards_of(world, e)), 'card')}"
    )
    yield from draw_discovery(world, explorer)
