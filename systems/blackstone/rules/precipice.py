"""Between expeditions: healing, the databank, and trading at the ships."""

import itertools
import random
from collections import Counter
from collections.abc import Iterator, Sequence

from ecs.chance import Draw, Flow, without
from ecs.components import TABLE
from ecs.decisions import Answer, Choice, Decision, Subset
from ecs.steps import step
from ecs.world import World
from systems.blackstone.components import Belongings, Campaign, Dead, Inspiration, Market, Visit, Wounds
from systems.blackstone.rules.asking import ask, seat_of
from systems.blackstone.rules.belongings import discard, give
from systems.blackstone.rules.facilities import facility_bar, use_facility
from systems.blackstone.rules.quest import write_chronicle
from systems.blackstone.rules.sharing import pause_to_pass
from systems.blackstone.rules.state import (
    card_name,
    cards_of,
    explorer_card,
    leader_order,
    library,
    numbers,
    party,
    title_of,
)
from systems.wording import listed, plural


class Basket(Subset):
    """Any cards whose values add up to between `lowest` and `highest`."""

    def __init__(self, world: World, cards: Sequence[str], lowest: int, highest: int) -> None:
        items = library(world).items
        self.worth = {card: items[card].value for card in cards}
        self.lowest, self.highest = lowest, highest
        super().__init__(
            Choice(
                card,
                items[card].name,
                f"{plural(items[card].value, 'point')}. {items[card].text}",
                art=items[card].art,
            )
            for card in cards
        )

    def total(self, cards: Sequence[str]) -> int:
        return sum(self.worth[card] for card in cards)

    def candidates(self) -> Iterator[Answer]:
        held = Counter(self.values)
        for counts in itertools.product(*(range(copies + 1) for copies in held.values())):
            cards = tuple(card for card, count in zip(held, counts, strict=True) for _ in range(count))
            if self.lowest <= self.total(cards) <= self.highest:
                yield cards

    def refusal(self, answer: Answer) -> str:
        if reason := super().refusal(answer):
            return reason
        if (total := self.total(answer)) > self.highest:
            return f"That comes to {total}, with only {self.highest} to spend."
        return f"That comes to {total}, and {self.lowest} are needed." if total < self.lowest else ""

    def sample(self, rng: random.Random) -> Answer:
        return rng.choice(list(self.candidates()))


@step("blackstone.precipice")
def arrive(world: World) -> Flow[None]:
    write_chronicle(world)
    world.update(TABLE, Campaign, stage="precipice")
    for explorer in party(world):
        world.set(explorer, Wounds(), Inspiration())
    detail = "Every wound heals. Inspiration is lost, and cards turn back to their normal side."
    world.emit("blackstone.precipice", "Back at Precipice", detail, show="banner")
    world.emit("ambull.no-legacy", "No legacy step", "This quest has no time limit.")
    for explorer in leader_order(world):
        yield from _bank(world, explorer)
    market, on_sale = world.the(Market), {}
    for ship, deck in market.decks.items():
        draw = Draw("market", deck, numbers(world).cards_on_sale, cause=library(world).ships[ship].name)
        on_sale[ship] = tuple(sorted((yield draw))) if deck else ()
    world.put(Market({ship: without(deck, on_sale[ship]) for ship, deck in market.decks.items()}, on_sale))
    world.emit("blackstone.trading", "The ships show their wares", "Each explorer may visit one.")
    world.queue("blackstone.before-trading")


def _bank(world: World, explorer: int) -> Flow[None]:
    items, campaign, who = library(world).items, world.the(Campaign), card_name(world, explorer)
    spoor = [card for card in cards_of(world, explorer) if items[card].kind == "spoor"]
    limits = numbers(world)
    most = max(0, min(len(spoor), limits.most_spoor - campaign.spoor))
    choices = [
        Choice(
            count,
            f"Bank {count}" if count else "Keep it to trade",
            f"{campaign.spoor + count} banked; the Lair needs {limits.spoor_needed}",
        )
        for count in range(most, -1, -1)
    ]
    prompt = f"{who} carries {len(spoor)} spoor. How much goes into the databank?"
    count = yield from ask(world, explorer, "bank", prompt, choices)
    trail = world.get(explorer, Belongings).trail
    for card in spoor[:count]:
        discard(world, explorer, card)
    world.update(explorer, Belongings, trail=0)
    world.update(TABLE, Campaign, spoor=campaign.spoor + count, trail=campaign.trail + trail)
    if banked := [
        told for told, some in ((f"{count} spoor", count), (plural(trail, "trail counter"), trail)) if some
    ]:
        detail = f"The databank holds {campaign.spoor + count} spoor and {campaign.trail + trail} trail."
        world.emit(
            "ambull.databank",
            f"{who} banks {listed(banked)}",
            detail,
            actor=explorer,
            art="icons/spoor" if count else "icons/trail",
        )


@step("blackstone.before-trading")
def before_trading(world: World) -> Flow[None]:
    prompt = "Explorers may pool their cards before they trade."
    if (yield from pause_to_pass(world, "trading", prompt, "Visit the ships")):
        world.queue("blackstone.before-trading")
    else:
        world.queue(
            *(("blackstone.visit", explorer) for explorer in leader_order(world)), "blackstone.trading-ends"
        )


def tradeable(world: World, explorer: int) -> list[str]:
    items = library(world).items
    return [
        card for card in cards_of(world, explorer) if items[card].kind != "resource" and items[card].value
    ]


def trading_points(world: World, explorer: int, ship: str) -> int:
    """The most that an explorer could spend at a ship: 1 more at their own."""
    items = library(world).items
    return sum(items[card].value for card in tradeable(world, explorer)) + (
        explorer_card(world, explorer).ship == ship
    )


@step("blackstone.visit")
def visit(world: World, explorer: int) -> Flow[None]:
    choices = []
    for ship_key, ship in library(world).ships.items():
        shut = facility_bar(world, explorer, ship)
        note = (
            f"{plural(trading_points(world, explorer, ship_key), 'point')} to spend"
            if ship.stocked
            else "nothing on sale"
        )
        note += "" if shut else f"; {title_of(ship.facility)}"
        choices.append(Choice(ship_key, ship.name, note, art=ship.art, barred="" if ship.stocked else shut))
    who = card_name(world, explorer)
    ship_key = yield from ask(
        world, explorer, "ship", f"Pick the ship that {who} visits.", [*choices, Choice("none", "Visit none")]
    )
    if ship_key == "none":
        return
    ship = library(world).ships[ship_key]
    world.set(explorer, Visit(ship_key))
    world.emit("blackstone.trading", f"{who} visits {ship.name}", actor=explorer, art=ship.art)
    yield from use_facility(world, explorer, ship_key)
    if ship.stocked and not world.has(explorer, Dead):
        yield from _trade(world, explorer, ship_key)


def _trade(world: World, explorer: int, ship: str) -> Flow[None]:
    seat, who, items = seat_of(world, explorer), card_name(world, explorer), library(world).items
    on_sale, points = world.the(Market).on_sale, trading_points(world, explorer, ship)
    wares = Basket(world, on_sale[ship], 0, points)
    prompt = f"{who} has {plural(points, 'point')} to spend: pick any cards to buy."
    bought = yield Decision(seat, "buy", prompt, wares, explorer, about=ship)
    if not bought:
        return
    paid: tuple[str, ...] = ()
    if (price := wares.total(bought) - (explorer_card(world, explorer).ship == ship)) > 0:
        prompt = f"Hand in cards worth at least {price}. No change is given."
        purse = Basket(world, tradeable(world, explorer), price, points)
        paid = yield Decision(seat, "pay", prompt, purse, explorer, about=price)
    for card in paid:
        discard(world, explorer, card)
    for card in bought:
        give(world, explorer, card)
    world.update(TABLE, Market, on_sale={**on_sale, ship: without(on_sale[ship], bought)})
    detail = (
        f"Hands in {_counted([items[card].name for card in paid])}."
        if paid
        else "Paid for by the point that their own ship adds."
    )
    title = f"{who} buys {_counted([items[card].name for card in bought])}"
    world.emit(
        "ambull.trading" if paid else "blackstone.trading",
        title,
        detail,
        actor=explorer,
        art=items[bought[0]].art,
    )


@step("blackstone.trading-ends")
def trading_ends(world: World) -> None:
    market = world.the(Market)
    world.put(
        Market({ship: tuple(sorted(deck + market.on_sale[ship])) for ship, deck in market.decks.items()}, {})
    )
    for explorer, _ in world.all(Visit):
        world.remove(explorer, Visit)
    write_chronicle(world)
    world.queue("blackstone.party")


def _counted(names: list[str]) -> str:
    return listed(
        [name + f" × {names.count(name)}" * (names.count(name) > 1) for name in dict.fromkeys(names)]
    )
