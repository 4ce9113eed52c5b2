"""Drawing and discarding. Only the seat itself is told which cards it drew."""

from collections.abc import Iterable
from typing import Literal

import msgspec

from ecs.chance import Draw, Flow, without
from ecs.decisions import Choice
from ecs.events import Aside
from ecs.world import World
from systems.underworlds.components import Counts, Hand, Library, Player, Tally, seat_entity
from systems.underworlds.records import Card
from systems.underworlds.rules.fighters import seat_name
from systems.wording import plural

Pile = Literal["objective", "power"]
HAND_SIZE: dict[Pile, int] = {"objective": 3, "power": 5}


def hand_of(world: World, seat: int) -> Hand:
    return world.get(seat_entity(seat), Hand)


def player(world: World, seat: int) -> Player:
    return world.get(seat_entity(seat), Player)


def held(world: World, seat: int, pile: Pile) -> list[Card]:
    hand, cards = hand_of(world, seat), world.the(Library).cards
    return [cards[it] for it in (hand.objectives if pile == "objective" else hand.powers)]


def set_hand(world: World, hand: Hand) -> None:
    sizes = len(hand.objectives), len(hand.powers), len(hand.objective_deck), len(hand.power_deck)
    world.set(seat_entity(hand.seat), hand, Counts(*sizes))


def card_choices(cards: Iterable[Card]) -> list[Choice]:
    return [Choice(card.id, card.name, card.text, art=card.art) for card in cards]


def draw(world: World, seat: int, pile: Pile, count: int, rule: str) -> Flow[None]:
    """An empty deck is never reshuffled."""
    hand = hand_of(world, seat)
    deck = hand.objective_deck if pile == "objective" else hand.power_deck
    if count <= 0 or not deck:
        return
    drawn = yield Draw(pile, deck, count, seat)
    if pile == "objective":
        hand = Hand(seat, hand.objectives + drawn, hand.powers, without(deck, drawn), hand.power_deck)
    else:
        hand = Hand(seat, hand.objectives, hand.powers + drawn, hand.objective_deck, without(deck, drawn))
    set_hand(world, hand)
    cards = world.the(Library).cards
    title = f"{seat_name(world, seat)}: {plural(len(drawn), pile + ' card')} drawn"
    world.emit(rule, title, aside=Aside(seat, title, ", ".join([cards[it].name for it in drawn]) + "."))


def give_up(world: World, seat: int, ids: tuple[str, ...]) -> None:
    """Take cards out of the hand."""
    hand = hand_of(world, seat)
    objectives, powers = without(hand.objectives, ids), without(hand.powers, ids)
    set_hand(world, msgspec.structs.replace(hand, objectives=objectives, powers=powers))


def discard(world: World, seat: int, ids: tuple[str, ...], rule: str = "") -> None:
    """Discards are open. With a `rule`, the log names them."""
    if ids:
        give_up(world, seat, ids)
        world.update(seat_entity(seat), Player, discards=player(world, seat).discards + ids)
        if rule:
            names = ", ".join([world.the(Library).cards[it].name for it in ids])
            world.emit(rule, f"{seat_name(world, seat)}: {plural(len(ids), 'card')} discarded", f"{names}.")


def gain_glory(world: World, seat: int, glory: int) -> None:
    world.update(seat_entity(seat), Player, glory=player(world, seat).glory + glory)


def note_deed(world: World, seat: int, deed: str) -> None:
    world.set(seat_entity(seat), Tally((*world.get(seat_entity(seat), Tally).deeds, deed)))
