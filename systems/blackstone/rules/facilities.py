"""What can be done aboard each ship, and at Sett VII."""

from collections.abc import Callable
from fractions import Fraction

from ecs.chance import D20, Draw, Flow, roll
from ecs.decisions import Choice
from ecs.world import World
from systems.blackstone.components import Campaign, Dead, Decks, Inspiration, Out, Wounds
from systems.blackstone.records import Ship
from systems.blackstone.rules.asking import agrees, ask, pick_model
from systems.blackstone.rules.belongings import discard, draw_discovery, take_from_deck
from systems.blackstone.rules.combat import clear_table
from systems.blackstone.rules.dice import thrown
from systems.blackstone.rules.duels import duel
from systems.blackstone.rules.expedition import die, facilities_are_shut
from systems.blackstone.rules.inspiration import gain_point
from systems.blackstone.rules.state import (
    card_name,
    cards_of,
    explorer_card,
    in_play,
    library,
    numbers,
    text_of,
    title_of,
)
from systems.combat import percent

LOUNGE, AID, PIT = "facility.commerce-lounge", "facility.summon-aid", "facility.combat-pit"
HANGAR, SETT = "facility.scrap-hangar", "facility.sett-vii"
Result = Callable[[World, int], Flow[None] | None]


def _archeotech(world: World, cards: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(card for card in cards if library(world).items[card].kind == "archeotech")


def facility_bar(world: World, explorer: int, ship: Ship) -> str:
    """Why an explorer cannot use a ship's facility now, or ""."""
    if ship.facility == SETT and not world.the(Campaign).facility_complete:
        return "under construction"
    if ship.facility not in (PIT, *_RESULTS):
        return "it deals in clues, and this quest has none"
    if facilities_are_shut(world):
        return f"the expedition was under {numbers(world).facility_cards} cards long"
    if ship.facility == LOUNGE and not _archeotech(world, cards_of(world, explorer)):
        return "needs an archeotech card"
    return "nobody has died" if ship.facility == AID and not world.all(Dead) else ""


def facility_odds(ship: Ship) -> str:
    if ship.facility == PIT:
        return "a duel with an Ur-Ghul, for a discovery and inspiration"
    sides = len(D20.faces)
    odds = f"{percent(Fraction(sides + 1 - ship.success, sides))} {_RESULTS[ship.facility][0]}"
    return odds + (
        f", {percent(Fraction(ship.mishap, sides))} {_RESULTS[ship.facility][2]}" if ship.mishap else ""
    )


def use_facility(world: World, explorer: int, ship_key: str) -> Flow[None]:
    ship, who = library(world).ships[ship_key], card_name(world, explorer)
    if facility_bar(world, explorer, ship):
        return
    rule, yes = ship.facility, Choice("yes", f"Use the {title_of(ship.facility)}", facility_odds(ship))
    if not (
        yield from agrees(world, explorer, "facility", f"{who}: {text_of(rule)}", yes, "Leave it", about=rule)
    ):
        return
    if rule == PIT:
        yield from _combat_pit(world, explorer)
        return
    rolled = yield from roll("facility", D20, explorer, cause=title_of(rule))
    throws = [thrown(title_of(rule), rolled)]
    if rolled < ship.success and explorer_card(world, explorer).ship == ship_key:
        prompt = f"{who} rolled {rolled}, and may re-roll aboard their own ship."
        again = Choice("yes", "Re-roll", facility_odds(ship))
        if (
            yield from agrees(
                world, explorer, "facility-reroll", prompt, again, "Keep it", about=(rule, rolled)
            )
        ):
            rolled = yield from roll("facility", D20, explorer, cause=title_of(rule))
            throws.append(thrown("Re-roll", rolled))
    _, reward, _, mishap = _RESULTS[rule]
    result = reward if rolled >= ship.success else mishap if rolled <= ship.mishap else None
    verdict = "nothing comes of it" if result is None else "success" if result is reward else "a mishap"
    world.emit(
        rule,
        f"{title_of(rule)}: {verdict}",
        f"Rolled {rolled}, needing {ship.success}.",
        actor=explorer,
        throws=tuple(throws),
    )
    if result:
        yield from result(world, explorer) or ()


def _tell(world: World, explorer: int, what: str) -> None:
    world.emit("blackstone.facilities", f"{card_name(world, explorer)} {what}", actor=explorer)


def _pick_card(
    world: World, explorer: int, kind: str, prompt: str, cards: tuple[str, ...], *more: Choice
) -> Flow[str]:
    items = library(world).items
    choices = [
        Choice(card, items[card].name, items[card].text, art=items[card].art) for card in dict.fromkeys(cards)
    ]
    return str((yield from ask(world, explorer, kind, prompt, [*choices, *more])))


def _swap_archeotech(world: World, explorer: int) -> Flow[None]:
    held, deck = _archeotech(world, cards_of(world, explorer)), world.the(Decks).discovery
    wanted = yield from _pick_card(
        world, explorer, "take-card", "Pick any card from the discovery deck.", deck, Choice("no", "No swap")
    )
    if wanted != "no":
        prompt = "Pick the archeotech to give for it."
        given = yield from _pick_card(world, explorer, "lose-card", prompt, held)
        discard(world, explorer, given)
        take_from_deck(world, explorer, wanted)
        _tell(world, explorer, f"swaps for: {library(world).items[wanted].name}")


def _lose_archeotech(world: World, explorer: int) -> Flow[None]:
    held = _archeotech(world, cards_of(world, explorer))
    lost = yield from _pick_card(world, explorer, "lose-card", "Pick the archeotech that is lost.", held)
    discard(world, explorer, lost)
    _tell(world, explorer, f"loses: {library(world).items[lost].name}")


def _revive(world: World, explorer: int) -> Flow[None]:
    dead = [entity for entity, _ in world.all(Dead)]
    revived = yield from pick_model(world, explorer, "resurrect", "Pick who comes back to life.", dead)
    world.remove(revived, Dead)
    _tell(world, revived, "lives again")


def _salvage(world: World, explorer: int) -> Flow[None]:
    if scrap := _archeotech(world, world.the(Decks).discovery):
        (card,) = yield Draw("discovery", scrap, by=explorer)
        take_from_deck(world, explorer, card)
        _tell(world, explorer, f"salvages: {library(world).items[card].name}")
    else:
        _tell(world, explorer, "finds no archeotech left to salvage")


def _crushed(world: World, explorer: int) -> None:
    die(world, explorer, "blackstone.facilities", "Crushed in the Scrap Hangar.")


def _emboldened(world: World, explorer: int) -> None:
    gain_point(world, explorer, "blackstone.facilities", "For their next expedition.")


def _bitten(world: World, explorer: int) -> None:
    world.set(explorer, Wounds(1))
    _tell(world, explorer, "will start their next expedition wounded")


def _combat_pit(world: World, explorer: int) -> Flow[None]:
    world.count(PIT)
    yield from duel(world, [explorer], library(world).exploration["isolated"].hostile)
    won = in_play(world, explorer)
    clear_table(world)
    world.remove(explorer, Out)
    world.set(explorer, Wounds(), Inspiration())
    _tell(world, explorer, "wins in the Combat Pit" if won else "is carried out of the Combat Pit")
    if won:
        yield from draw_discovery(world, explorer)
        _emboldened(world, explorer)


_RESULTS: dict[str, tuple[str, Result, str, Result | None]] = {
    LOUNGE: ("to swap a card", _swap_archeotech, "to lose one", _lose_archeotech),
    AID: ("to bring one of the dead back", _revive, "", None),
    HANGAR: ("to gain archeotech", _salvage, "to die", _crushed),
    SETT: ("to gain inspiration", _emboldened, "to be wounded", _bitten),
}
"""For each facility that rolls a d20: its reward and its mishap, each in words and as a rule."""
