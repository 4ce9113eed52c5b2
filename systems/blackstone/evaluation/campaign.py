"""The choices away from the board: pressing on, challenges, the party, and trading."""

from ecs.decisions import Answer, Decision
from ecs.world import World
from systems.blackstone.components import Campaign, Decks, Expedition, Explorer, Inspiration, Market, Wounds
from systems.blackstone.records import Effect, Trait
from systems.blackstone.rules.dice import chances, passes, trait_dice
from systems.blackstone.rules.facilities import AID, PIT, facility_bar
from systems.blackstone.rules.precipice import Basket, trading_points
from systems.blackstone.rules.quest import PARTY_SIZE
from systems.blackstone.rules.state import (
    cards_of,
    counters,
    current_card,
    explorer_card,
    library,
    numbers,
    party,
    side,
)

_EFFECTS: dict[Effect, float] = {
    "wound": -0.6,
    "grievous": -2.0,
    "all-wounded": -2.4,
    "inspiration": 0.4,
    "discovery": 1.0,
}
_RESOURCES = {
    "item.armour-plate": 5.0,
    "item.targeter": 3.5,
    "item.field-dressing": 2.0,
    "item.surgical-kit": 2.5,
    "item.grenade": 1.5,
    "item.stimulant": 0.8,
}
_KEPT_FOR_GOOD = ("item.armour-plate", "item.targeter")
_SPENT = 0.3
"""The party turns back once this share of its spaces is covered, a wound counting as half."""


def _wear(world: World) -> float:
    wounds = [world.get(explorer, Wounds) for explorer in party(world)]
    return sum(held.grievous + held.light / 2 for held in wounds) / sum(
        explorer_card(world, e).slots for e in party(world)
    )


def _still_needed(world: World) -> tuple[int, int]:
    """The spoor and trail counters that are neither banked nor carried."""
    campaign, items, limits = world.the(Campaign), library(world).items, numbers(world)
    carried = sum(
        items[card].kind == "spoor" for explorer in party(world) for card in cards_of(world, explorer)
    )
    trail = campaign.trail + world.the(Expedition).trail
    return limits.spoor_needed - campaign.spoor - carried, limits.trail_needed - trail


def onward(world: World, decision: Decision) -> Answer:
    if world.the(Campaign).mode != "quest":
        return "on"
    if world.the(Expedition).to_lair:
        return "leave" if _wear(world) > _SPENT * 1.2 else "on"
    done = max(_still_needed(world)) <= 0
    return "leave" if _wear(world) > (_SPENT / 2 if done else _SPENT) else "on"


def _trial_worth(world: World, explorer: int, trait: Trait) -> float:
    trial = current_card(world).trial
    assert trial is not None
    caution = 1 + 3 * (counters(world, explorer) / explorer_card(world, explorer).slots) ** 2
    greed = 0.3 if world.the(Expedition).to_lair or not world.the(Decks).discovery else 1.0
    outcomes = zip(
        chances(trait_dice(world, explorer, trait)), (trial.blank, trial.success, trial.critical), strict=True
    )
    return sum(
        float(chance) * _EFFECTS[effect] * (caution if _EFFECTS[effect] < 0 else greed)
        for chance, effects in outcomes
        for effect in effects
    )


def trial(world: World, decision: Decision) -> Answer:
    return max(
        decision.domain.candidates(),
        key=lambda trait: 0.0 if trait == "no" else _trial_worth(world, decision.subject, trait),
    )


def volunteer(world: World, decision: Decision) -> Answer:
    def fitness(key: str) -> float:
        explorer = world.named(key)
        return float(passes(world, explorer, "agility")) - 0.1 * counters(world, explorer)

    return max(decision.domain.candidates(), key=fitness)


def climb(world: World, decision: Decision) -> Answer:
    wanted = (
        world.the(Campaign).mode == "quest"
        and not world.the(Expedition).to_lair
        and _still_needed(world)[0] > 0
    )
    return "yes" if wanted and counters(world, decision.subject) <= 1 else "no"


def pick_party(world: World, decision: Decision) -> Answer:
    def strength(key: str) -> float:
        explorer = world.named(key)
        card = side(world, explorer)
        toughness = float(passes(world, explorer, "defence")) * explorer_card(world, explorer).slots
        extras = len(cards_of(world, explorer)) + world.get(explorer, Inspiration).points
        return (
            toughness
            + 0.5 * card.move
            + 0.3 * extras
            - 0.5 * (len(world.get(explorer, Explorer).figures) - 1)
        )

    offered = dict.fromkeys(key for picked in decision.domain.candidates() for key in picked)
    return tuple(sorted(offered, key=strength, reverse=True)[:PARTY_SIZE])


def bank(world: World, decision: Decision) -> Answer:
    return min(
        max(decision.domain.candidates()), max(0, numbers(world).spoor_needed - world.the(Campaign).spoor)
    )


def _basket_worth(world: World, explorer: int, cards: tuple[str, ...]) -> float:
    items, held, total = library(world).items, list(cards_of(world, explorer)), 0.0
    for card in cards:
        total += (
            0
            if card in held and items[card].rule in _KEPT_FOR_GOOD
            else _RESOURCES.get(items[card].rule, 1.0)
        )
        total -= 0.1 * items[card].value
        held.append(card)
    return total


def ship(world: World, decision: Decision) -> Answer:
    explorer, ships = decision.subject, library(world).ships

    def appeal(key: str) -> float:
        if key == "none":
            return 0.0
        wares = Basket(world, world.the(Market).on_sale.get(key, ()), 0, trading_points(world, explorer, key))
        facility = (
            0.0
            if facility_bar(world, explorer, ships[key])
            else {AID: 2.0, PIT: 1.0}.get(ships[key].facility, 0.1)
        )
        return facility + max(_basket_worth(world, explorer, cards) for cards in wares.candidates())

    return max(decision.domain.candidates(), key=appeal)


def buy(world: World, decision: Decision) -> Answer:
    return max(decision.domain.candidates(), key=lambda cards: _basket_worth(world, decision.subject, cards))


def card_worth(world: World, card: str) -> float:
    item = library(world).items.get(card)
    return item.value + 1.5 * bool(item.rule) if item else 0.0


def pay(world: World, decision: Decision) -> Answer:
    return min(decision.domain.candidates(), key=lambda cards: sum(card_worth(world, card) for card in cards))
