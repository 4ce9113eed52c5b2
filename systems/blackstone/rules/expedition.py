"""An expedition: its decks, and rounds of exploration, recovery and leader steps."""

from ecs.chance import D20, Draw, Flow, roll, without
from ecs.components import TABLE
from ecs.decisions import Choice
from ecs.events import Throw
from ecs.steps import step
from ecs.world import World
from systems.blackstone.components import (
    Belongings,
    Campaign,
    Dead,
    Decks,
    Expedition,
    Explorer,
    Out,
    Party,
    Wounds,
)
from systems.blackstone.rules.asking import LEADER, ask
from systems.blackstone.rules.belongings import discard
from systems.blackstone.rules.combat import clear_table
from systems.blackstone.rules.dice import thrown
from systems.blackstone.rules.harm import vitality_roll
from systems.blackstone.rules.items import use_field_dressings, use_surgical_kits
from systems.blackstone.rules.sharing import offer_to_pass, pass_a_card
from systems.blackstone.rules.state import (
    card_name,
    cards_of,
    leader_order,
    library,
    numbers,
    party,
    pass_leader_marker,
    standing,
)
from systems.wording import plural

LAIR = "lair"
"""The key of the Lair of the Beast among the exploration cards. It is in no deck."""
LONE_COMBAT = "lone-combat"
"""The key of the card that a scenario of one combat is played as."""

_BRIEFINGS = {
    "ambull": "The maglev doors seal, and the car drops into the dark. Somewhere out there a beast has made its "
    "nest. Find its trail and its spoor, and live to bring them home.",
    "lair": "The databank has given up the way. A last stretch of the fortress lies between the party and the "
    "nest: save some strength, for three eggs must come back out.",
    "base": "The maglev doors seal, and nobody can say where they will open. Take what the fortress lets you, and "
    "know when to leave.",
}


def exploration_cards(world: World, deck: str) -> tuple[str, ...]:
    return tuple(card for card, record in library(world).exploration.items() if deck in record.decks)


def _encounter_cards(world: World, deck: str) -> tuple[str, ...]:
    cards = library(world).encounters.items()
    return tuple(card for card, record in cards if record.deck == deck for _ in range(record.copies))


@step("blackstone.expedition")
def begin(world: World) -> Flow[None]:
    campaign, to_lair = world.the(Campaign), world.the(Expedition).to_lair
    world.update(TABLE, Campaign, stage="briefing")
    (leader,) = yield Draw("leader", tuple(range(len(party(world)))))
    world.update(TABLE, Party, leader=leader)
    yield from (_one_off_decks if campaign.mode == "one-off" else _ambull_decks)(world)
    length = len(world.the(Decks).exploration) + to_lair
    picks = tuple(world.get(explorer, Explorer).pick for explorer in party(world))
    world.update(TABLE, Expedition, length=length, party=picks)
    world.queue("blackstone.explore")
    if campaign.mode == "combat":
        world.update(TABLE, Decks, exploration=(LONE_COMBAT,))
        world.update(TABLE, Expedition, length=1)
        return
    if campaign.mode == "one-off":
        rule, text = "blackstone.expedition", _BRIEFINGS["base"]
    else:
        rule, text = "ambull.briefing", _BRIEFINGS["lair" if to_lair else "ambull"]
    title = "The way to the Lair" if to_lair else f"Expedition {world.the(Expedition).number}"
    world.emit(rule, title, text, show="card", art="blackstone/scenes/fortress")


def _ambull_decks(world: World) -> Flow[None]:
    base = yield Draw("encounter-deck", _encounter_cards(world, "base"), numbers(world).encounter_cards)
    world.update(TABLE, Decks, encounter=tuple(sorted(base + _encounter_cards(world, "ambull"))))
    world.count("ambull.encounter-deck")
    if world.the(Expedition).to_lair:
        cards = yield Draw("access-route", exploration_cards(world, "base"), numbers(world).access_route)
        world.count("lair.access-route")
    else:
        cards = exploration_cards(world, "ambull")
        if world.the(Campaign).mode != "combat":
            world.count("ambull.exploration-deck")
    world.update(TABLE, Decks, exploration=tuple(sorted(cards)))


def _one_off_decks(world: World) -> Flow[None]:
    records = library(world).exploration
    cards = exploration_cards(world, "base")
    encounters = _encounter_cards(world, "base")
    if world.the(Campaign).mixed:
        cards += tuple(card for card in exploration_cards(world, "ambull") if not records[card].quest_only)
        encounters += _encounter_cards(world, "ambull")
        world.count("ambull.mixing")
    deck: tuple[str, ...] = ()
    for combats in (True, False):
        half = tuple(card for card in cards if bool(records[card].map) == combats)
        deck += yield Draw("exploration-deck", half, numbers(world).one_off_cards // 2)
    world.update(TABLE, Decks, exploration=tuple(sorted(deck)), encounter=tuple(sorted(encounters)))


@step("blackstone.explore")
def explore(world: World) -> Flow[None]:
    world.update(TABLE, Campaign, stage="exploration")
    card = LAIR
    if deck := world.the(Decks).exploration:
        (card,) = yield Draw("exploration", deck)
        world.update(TABLE, Decks, exploration=without(deck, (card,)))
    world.update(TABLE, Expedition, cards=(*world.the(Expedition).cards, card))
    record = library(world).exploration[card]
    world.emit("blackstone.exploration", record.name, record.text, show="card", art=record.art)
    world.queue("blackstone.combat" if record.map else "blackstone.challenge")


@step("blackstone.recovery")
def recovery(world: World) -> Flow[None]:
    clear_table(world)
    world.update(TABLE, Campaign, stage="recovery")
    world.update(TABLE, Expedition, routed=not standing(world))
    for explorer in leader_order(world):
        if world.has(explorer, Out):
            yield from _roll_for_life(world, explorer)
    expedition = world.the(Expedition)
    if expedition.fallen or expedition.routed or len(expedition.cards) >= expedition.length:
        world.queue("blackstone.expedition-ends")
        return
    for explorer in leader_order(world):
        yield from use_surgical_kits(world, explorer)
        if world.get(explorer, Wounds).light:
            yield from vitality_roll(world, explorer, "blackstone.recovery")
        yield from use_field_dressings(world, explorer)
    pass_leader_marker(world)
    world.update(TABLE, Campaign, stage="leader")
    world.emit("blackstone.leader", f"{card_name(world, leader_order(world)[0])} takes the lead")
    world.queue("blackstone.leader")


def _roll_for_life(world: World, explorer: int) -> Flow[None]:
    rolled, grievous = (yield from roll("death", D20, explorer)), world.get(explorer, Wounds).grievous
    detail = f"Rolled {rolled} against {plural(grievous, 'grievous wound')}; that number or less is death."
    throws = (thrown("Recovery", rolled),)
    world.remove(explorer, Out)
    if rolled <= grievous:
        die(world, explorer, "blackstone.death", detail, throws)
    else:
        world.emit(
            "blackstone.death",
            f"{card_name(world, explorer)} comes round",
            detail,
            actor=explorer,
            throws=throws,
        )


def die(world: World, explorer: int, rule: str, why: str, throws: tuple[Throw, ...] = ()) -> None:
    """The dead lose every card and counter."""
    for card in cards_of(world, explorer):
        discard(world, explorer, card)
    world.set(explorer, Dead(), Belongings())
    world.update(
        TABLE, Expedition, fallen=(*world.the(Expedition).fallen, world.get(explorer, Explorer).pick)
    )
    world.emit(
        rule,
        f"{card_name(world, explorer)} dies",
        why,
        actor=explorer,
        throws=throws,
        show="banner",
        art="icons/skull",
    )


def facilities_are_shut(world: World) -> bool:
    expedition = world.the(Expedition)
    return len(expedition.cards) < numbers(world).facility_cards and not expedition.fallen


@step("blackstone.leader")
def leader_step(world: World) -> Flow[None]:
    expedition = world.the(Expedition)
    left = expedition.length - len(expedition.cards)
    onward = "Enter the Lair" if expedition.to_lair and left == 1 else "Press on"
    cost = (
        "keep what was found, and heal"
        if world.the(Campaign).mode == "quest"
        else "the expedition is not won"
    )
    if world.the(Campaign).mode == "quest" and facilities_are_shut(world):
        cost = f"heal, but no facility opens before card {numbers(world).facility_cards}"
    choices = (
        Choice("on", onward, f"{plural(left, 'card')} left"),
        offer_to_pass(world, party(world)),
        Choice("leave", "Return to Precipice", cost),
    )
    prompt = f"{card_name(world, leader_order(world)[0])} leads: press on, or turn back?"
    answer = yield from ask(world, LEADER, "onward", prompt, choices)
    if answer == "pass":
        yield from pass_a_card(world, party(world))
    following = {
        "on": "blackstone.explore",
        "pass": "blackstone.leader",
        "leave": "blackstone.expedition-ends",
    }
    world.queue(following[answer])
