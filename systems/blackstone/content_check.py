"""What corrected cards and tables must meet, beyond their types, for the rules to play them."""

from collections.abc import Iterable
from pathlib import Path

import msgspec

from assets.reader import file_named, require
from assets.rulebook import rule_texts
from ecs.errors import BadInput
from maps import map_names
from systems.blackstone.library import playable_board, shipped
from systems.blackstone.records import Bands, Forces, HostileCard, Library, Weapon
from systems.blackstone.rules import behaviours, challenges, events

MOST_MODELS = 30
MOST_FACES = 20
_NEVER_ZERO = (
    "grievous_damage", "destiny_each", "crawl", "last_turn", "encounter_cards", "access_route", "cluster_eggs",
    "eggs_needed", "cards_on_sale", "facility_cards",
)  # fmt: skip
_WEAPONS_NEEDED = {
    "hostile.empowered": ("empowered",),
    "empower": ("empowered",),
    "annihilate": ("empowered",),
    "overcharge": ("overcharged",),
}
"""By rule or behaviour: the weapons that it fires by name."""


def settle(library: Library, folder: Path) -> Library:
    """A map of the user's own is named from the folder of the file that corrects its card."""
    _unless(not library.boards, "a map is drawn in Tiled, and named by an exploration card's map", "boards")
    _tables(library)
    _explorers(library)
    for key, hostile in library.hostiles.items():
        _hostile(library, hostile, f"hostiles.{key}")
    for key, encounter in library.encounters.items():
        check_groups(library, encounter.groups, f"encounters.{key}.groups")
        _unless(encounter.copies, "a card has at least one copy", f"encounters.{key}.copies")
    _belongings(library)
    cards = dict(library.exploration)
    for key, card in cards.items():
        place = f"exploration.{key}"
        check_groups(library, card.groups, f"{place}.groups")
        _rules(card.rules, f"{place}.rules")
        require(card.events, library.events, "event table", f"{place}.events")
        if Path(card.map).suffix:
            path = file_named(card.map, folder).resolve()
            playable_board(path)
            cards[key] = msgspec.structs.replace(card, map=str(path))
        elif card.map:
            ours = (name for name in map_names() if name.startswith("blackstone/"))
            require(card.map, ours, "map", f"{place}.map")
        elif not card.trial:
            require(card.challenge, challenges.PROCEDURES, "challenge", f"{place}.challenge")
        if card.hostile or card.challenge in ("shadow-ambush", "isolated"):
            require(card.hostile, library.hostiles, "hostile", f"{place}.hostile")
    _unless(cards["lair"].map, "the Lair needs a map", "exploration.lair.map")
    return msgspec.structs.replace(library, exploration=cards)


def _unless(holds: object, cause: str, place: str) -> None:
    if not holds:
        raise BadInput(cause, place=place)


def _rules(rules: Iterable[str], place: str) -> None:
    for rule in filter(None, rules):
        require(rule, rule_texts("blackstone"), "rule", place)


def _bands(bands: Bands, known: Iterable[str], what: str, place: str) -> None:
    rolls, known = [highest for highest, _ in bands], list(known)
    rising = rolls == sorted(set(rolls)) and rolls[-1:] == [20] and rolls[0] >= 1
    _unless(rising, "each band is its highest roll and its result, rising from 1 to 20", place)
    for _, result in bands:
        require(result, known, what, place)


def _weapons(weapons: Iterable[Weapon], figures: int, place: str) -> None:
    for weapon in weapons:
        _unless(weapon.figure < figures, f"{weapon.name} is carried by a model that is not there", place)
        counts = [count for _, count in weapon.attacks]
        _unless(
            counts and 0 < min(counts) <= max(counts) <= 10, f"{weapon.name} makes 1 to 10 attacks", place
        )
        _unless(set(weapon.dice) != {"-"}, f"{weapon.name} needs dice at some range", place)


def check_groups(library: Library, groups: Iterable[Forces], place: str) -> None:
    for forces in groups:
        if isinstance(forces, str):
            require(
                forces, (it for it in rule_texts("blackstone") if it.startswith("twist.")), "twist", place
            )
        else:
            for kind in forces:
                require(kind, library.hostiles, "hostile", place)


def _tables(library: Library) -> None:
    numbers, ours = library.numbers, shipped()
    for name, die in library.dice.items():
        require(name, ours.dice, "die", "dice")
        _unless(0 < len(die.faces) <= MOST_FACES, f"a die has 1 to {MOST_FACES} faces", f"dice.{name}.faces")
        for face in die.faces:
            require(str(face), ("blank", "success", "critical"), "face", f"dice.{name}.faces")
    for action in numbers.costs:
        require(action, ours.numbers.costs, "action", "numbers.costs")
    for name in _NEVER_ZERO:
        _unless(getattr(numbers, name), "it is at least 1", f"numbers.{name}")
    _unless(numbers.one_off_cards >= 2, "it is at least 2", "numbers.one_off_cards")
    _unless(numbers.destiny_dice <= 12, "it is at most 12", "numbers.destiny_dice")
    for size, counts in numbers.reinforcements.items():
        _unless(
            len(counts) == 3, "give the numbers for rolls of 1, 2 and 3", f"numbers.reinforcements.{size}"
        )
    for name, bands in library.events.items():
        _bands(bands, events.EVENTS, "event", f"events.{name}")


def _explorers(library: Library) -> None:
    models: list[str] = []
    for key, card in library.explorers.items():
        place = f"explorers.{key}"
        models += card.figures
        alone = 1 <= len(card.figures) <= 2 and len(set(models)) == len(models)
        _unless(alone, "it needs one or two figures, with ids that no other explorer has", f"{place}.figures")
        require(card.ship, library.ships, "ship", f"{place}.ship")
        if card.agenda.holds:
            require(card.agenda.holds, library.items, "item", f"{place}.agenda.holds")
        for name, side in (("normal", card.normal), ("inspired", card.inspired)):
            _rules(side.abilities, f"{place}.{name}.abilities")
            _unless(side.weapons, "it needs a weapon", f"{place}.{name}.weapons")
            _unless(0 < side.move <= 12, "it is from 1 to 12", f"{place}.{name}.move")
            _weapons(side.weapons.values(), len(card.figures), f"{place}.{name}.weapons")


def _hostile(library: Library, card: HostileCard, place: str) -> None:
    _rules(card.rules, f"{place}.rules")
    check_groups(library, [card.stand_in], f"{place}.stand_in")
    _weapons(card.weapons.values(), 1, f"{place}.weapons")
    _unless(0 < card.models <= MOST_MODELS, f"it is from 1 to {MOST_MODELS}", f"{place}.models")
    _unless(card.columns, "it needs a behaviour column", f"{place}.columns")
    named = [it.weapon for it in card.specialists] + [it.weapon for it in card.columns if it.weapon]
    for number, column in enumerate(card.columns, 1):
        _bands(column.bands, behaviours.PROCEDURES, "behaviour", f"{place}.columns.{number}.bands")
    for word in (*card.rules, *(result for column in card.columns for _, result in column.bands)):
        named += _WEAPONS_NEEDED.get(word, ())
    if "hostile.threat-level" in card.rules:
        named += (f"threat-{level}" for level in range(library.numbers.most_threat + 1))
    for weapon in named:
        require(weapon, card.weapons, "weapon", f"{place}.weapons")


def _belongings(library: Library) -> None:
    for key, item in library.items.items():
        _rules([item.rule], f"items.{key}.rule")
        _weapons(filter(None, [item.weapon]), 1, f"items.{key}.weapon")
    for name, deck in library.decks.items():
        require(name, shipped().decks, "deck", "decks")
        for card in deck:
            require(card, library.items, "item", f"decks.{name}")
            fits = (library.items[card].kind == "resource") == (name == "resources")
            _unless(fits, "resources, and nothing else, go in the resources deck", f"decks.{name}.{card}")
    for key, ship in library.ships.items():
        _rules([ship.support, ship.facility], f"ships.{key}")
        _unless(ship.facility, "it needs a facility", f"ships.{key}.facility")
        _unless(max(ship.mishap, ship.success) <= 20, "its mishap and success are d20 rolls", f"ships.{key}")
