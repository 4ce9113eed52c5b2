"""Gaining and losing cards, eggs, trail counters and dice."""

from ecs.chance import Draw, Flow, without
from ecs.components import TABLE
from ecs.decisions import Choice
from ecs.world import World
from maps.hexes import Hex
from systems.blackstone.components import (
    ActivationDice,
    Belongings,
    Campaign,
    Decks,
    Deeds,
    Expedition,
    Market,
    Token,
)
from systems.blackstone.rules.asking import ask
from systems.blackstone.rules.space import layout
from systems.blackstone.rules.state import (
    card_name,
    cards_of,
    dice_of,
    eggs_of,
    free_slots,
    library,
    numbers,
    tokens,
)
from systems.wording import plural


def give(world: World, explorer: int, card: str) -> None:
    world.update(explorer, Belongings, cards=tuple(sorted((*cards_of(world, explorer), card))))


def take(world: World, explorer: int, card: str) -> None:
    world.update(explorer, Belongings, cards=without(cards_of(world, explorer), (card,)))


def discard(world: World, explorer: int, card: str) -> None:
    """A card goes back to its deck. A resource goes to a ship that is short of it."""
    take(world, explorer, card)
    if library(world).items[card].kind != "resource":
        world.update(TABLE, Decks, discovery=tuple(sorted((*world.the(Decks).discovery, card))))
    elif market := world.find(TABLE, Market):
        ship = min(market.decks, key=lambda ship: (market.decks[ship].count(card), ship))
        world.update(TABLE, Market, decks={**market.decks, ship: (*market.decks[ship], card)})


def take_from_deck(world: World, explorer: int, card: str) -> None:
    world.update(TABLE, Decks, discovery=without(world.the(Decks).discovery, (card,)))
    give(world, explorer, card)


def draw_discovery(world: World, explorer: int) -> Flow[None]:
    rule = "blackstone.discovery" if world.the(Campaign).mode == "one-off" else "ambull.discovery-deck"
    if not (deck := world.the(Decks).discovery):
        world.emit(rule, f"{card_name(world, explorer)} finds nothing", "The discovery deck is empty.")
        return
    (card,) = yield Draw("discovery", deck, by=explorer)
    take_from_deck(world, explorer, card)
    world.update(explorer, Deeds, found=world.get(explorer, Deeds).found + 1)
    world.update(TABLE, Expedition, found=(*world.the(Expedition).found, card))
    item = library(world).items[card]
    title = f"{card_name(world, explorer)} finds: {item.name}"
    world.emit(rule, title, item.text, actor=explorer, pop=item.name, art=item.art)


def gain_trail(world: World, explorer: int, why: str) -> None:
    carried = sum(held.trail for _, held in world.all(Belongings))
    if carried + world.the(Campaign).trail >= numbers(world).most_trail:
        world.emit("ambull.trail", "The trail is already known", "Every trail counter has been found.")
        return
    world.update(explorer, Belongings, trail=world.get(explorer, Belongings).trail + 1)
    world.update(TABLE, Expedition, trail=world.the(Expedition).trail + 1)
    title = f"{card_name(world, explorer)} picks up the Ambull's trail"
    detail = f"{why} The counter is banked at Precipice."
    world.emit("ambull.trail", title, detail, actor=explorer, pop="Trail", art="icons/trail")


def drop_eggs(world: World, explorer: int, count: int, where: Hex, why: str) -> None:
    """Dropped eggs go back to the closest cluster until it is full, then to the other."""
    world.update(explorer, Belongings, eggs=eggs_of(world, explorer) - count)
    steps, left = layout(world).explorers.distance, count
    for cluster, token in sorted(tokens(world, "eggs"), key=lambda found: steps(where, found[1].at)):
        added = min(left, numbers(world).cluster_eggs - token.number)
        world.update(cluster, Token, number=token.number + added)
        left -= added
    title = f"{card_name(world, explorer)} drops {plural(count, 'egg')}"
    detail = f"{why} Dropped eggs go back to the closest cluster with room."
    world.emit("lair.drop-egg", title, detail, actor=explorer, pop="Egg dropped", art="icons/egg")


def lose_die(world: World, explorer: int, value: int) -> None:
    world.update(explorer, ActivationDice, values=without(dice_of(world, explorer), (value,)))


def clear_covered_dice(world: World, explorer: int) -> Flow[None]:
    """A counter or an egg that has no empty space to go on pushes a die off the card."""
    while len(dice := dice_of(world, explorer)) > free_slots(world, explorer):
        prompt = f"{card_name(world, explorer)} has no empty space left: pick the die to give up."
        choices = [Choice(value, f"Give up the {value}") for value in sorted(set(dice))]
        value = yield from ask(
            world, explorer, "lose-die", prompt, choices, routine="lose-die", default=min(dice)
        )
        lose_die(world, explorer, value)
        title = f"{card_name(world, explorer)} loses a {value}"
        world.emit("blackstone.wounds", title, "Its space on the card is now covered.", actor=explorer)
