"""Reads the warbands, cards and board faces into a `Library`."""

import functools
from pathlib import Path

from assets import ROOT
from assets.corrections import Correctable
from assets.reader import convert, read_record, read_toml
from ecs.errors import BadInput, suggestion
from maps import map_path
from systems.underworlds.components import Library
from systems.underworlds.field import read_face
from systems.underworlds.records import Card, Face, Warband

FOLDER = ROOT / "underworlds"
FACES = ("abandoned-lair", "living-rock", "shrine-of-the-silent-people", "wyrmgrave")
TUTORIAL_FACE = "wyrmgrave-tutorial"


def read_cards(path: Path) -> dict[str, Card]:
    """A file of cards: tables named `card.ID`, under an optional `warband` that they all belong to."""
    data = read_toml(path)
    if unknown := sorted(data.keys() - {"warband", "card"}):
        raise BadInput(f"unknown key {unknown[0]!r}{suggestion(unknown[0], ('warband', 'card'))}", path)
    tables = convert(data.get("card", {}), dict[str, dict[str, object]], path, "card")
    cards = {}
    for key, fields in tables.items():
        card = convert({"warband": data.get("warband", ""), **fields, "id": key}, Card, path, f"card.{key}")
        if fault := fault_of(card):
            raise BadInput(fault, path, f"card.{key}")
        cards[key] = card
    return cards


def fault_of(card: Card) -> str:
    if card.kind == "objective" and (card.scored == "surge") != (card.on is not None):
        return "a surge objective, and no other, names the trigger that it is scored 'on'"
    if card.kind == "objective" and not (card.needs or card.on):
        return "an objective needs a condition"
    if any(need.count == "big-enemies-out" and not need.of.isdecimal() for need in card.needs):
        return "'big-enemies-out' needs a number of Wounds in 'of'"
    if (card.kind == "spell") != bool(card.casting):
        return "a spell, and no other card, has a 'casting' value"
    if (card.gambit or card.reaction or card.action is not None) and not card.effects:
        return "a gambit, an action or a reaction needs 'effects'"
    if card.kind == "ploy" and not card.only and not card.reaction:
        first = card.effects[0]
        if first.within or (first.pick is None and first.each is None and not first.warband):
            return "no fighter uses this ploy, so its first effect needs 'pick', 'each' or 'warband', and no 'within'"
    return ""


@functools.cache
def bundled_face(name: str) -> Face:
    source = f"underworlds/{name}"
    return read_face(map_path(source), source)


@functools.cache
def shipped() -> Library:
    cards: dict[str, Card] = {}
    for path in sorted((FOLDER / "cards").glob("*.toml")):
        cards |= read_cards(path)
    warbands = {
        path.stem: read_record(path, Warband) for path in sorted((FOLDER / "warbands").glob("*.toml"))
    }
    return Library(cards, warbands, {name: bundled_face(name) for name in FACES})


def _settle(library: Library, folder: Path) -> Library:
    from systems.underworlds.content_check import settle

    return settle(library, folder)


CORRECTIONS = Correctable("underworlds", shipped, _settle)


def core_set() -> Library:
    """With the player's corrections."""
    return CORRECTIONS.current().content


def check_cards(cards: dict[str, Card], library: Library, path: Path) -> None:
    """Refuse cards that name a warband or a fighter that the library does not have."""
    users = {"leader", "hunter", "wizard", "quarry"}.union(*(it.fighters for it in library.warbands.values()))
    for key, card in cards.items():
        for word, known in ((card.warband, {"", *library.warbands}), *((it, users) for it in card.only)):
            if word not in known:
                raise BadInput(f"there is no {word!r}{suggestion(word, known)}", path, f"card.{key}")
