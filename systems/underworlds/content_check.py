"""What corrected cards, warbands and faces must meet, beyond their types, for the rules to play them."""

from pathlib import Path

import msgspec

from assets.reader import file_named, require
from ecs.errors import BadInput
from systems.underworlds import content, decks
from systems.underworlds.components import Library
from systems.underworlds.field import LEAST_STARTS, read_face
from systems.underworlds.records import Face, Warband


def settle(library: Library, folder: Path) -> Library:
    cards = {key: msgspec.structs.replace(card, id=key) for key, card in library.cards.items()}
    faces = {key: _face(key, face, folder) for key, face in library.faces.items()}
    library = Library(cards, library.warbands, faces)
    fighters = [key for warband in library.warbands.values() for key in warband.fighters]
    for key, card in cards.items():
        if fault := content.fault_of(card):
            raise BadInput(fault, place=f"cards.{key}")
        if card.warband:
            require(card.warband, library.warbands, "warband", f"cards.{key}.warband")
        users = ("leader", "hunter", "wizard", "quarry", *fighters)
        for word in card.only:
            require(word, users, "fighter or keyword", f"cards.{key}.only")
        for need in card.needs:
            if need.count == "survives":
                require(need.of, users, "fighter or keyword", f"cards.{key}.needs")
    for key, warband in library.warbands.items():
        _warband(library, warband, fighters, f"warbands.{key}")
        if faults := decks.problems(library, decks.default_deck(library, key)):
            cause = (
                f"its own cards must make a legal deck; a card with no warband suits any deck. {faults[0]}"
            )
            raise BadInput(cause, place=f"warbands.{key}")
    return library


def _face(key: str, face: Face, folder: Path) -> Face:
    """A face is corrected by naming another Tiled file as its `source`."""
    if not Path(face.source).suffix:
        if face != content.shipped().faces.get(key):
            raise BadInput("draw it in Tiled, and name that file as its source", place=f"faces.{key}")
        return face
    path = file_named(face.source, folder).resolve()
    return msgspec.structs.replace(read_face(path, str(path)), origin="house")


def _warband(library: Library, warband: Warband, everyone: list[str], place: str) -> None:
    if not 1 <= len(warband.fighters) <= LEAST_STARTS:
        raise BadInput(f"a warband has 1 to {LEAST_STARTS} fighters, one to a starting hex", place=place)
    if sum("leader" in fighter.keywords for fighter in warband.fighters.values()) != 1:
        raise BadInput("exactly one of its fighters has the keyword leader", place=place)
    abilities = [key for key, card in library.cards.items() if card.kind == "ability"]
    for key, fighter in warband.fighters.items():
        if everyone.count(key) > 1:
            raise BadInput("another warband has a fighter with this id", place=f"{place}.fighters.{key}")
        for name, side in (("plain", fighter.plain), ("inspired", fighter.inspired)):
            at = f"{place}.fighters.{key}.{name}"
            for ability in side.abilities:
                require(ability, abilities, "ability", f"{at}.abilities")
            if not side.wounds or not side.defence:
                raise BadInput("its wounds and its defence are at least 1", place=at)
            if len({weapon.id for weapon in side.weapons}) < len(side.weapons):
                raise BadInput("two of its weapons have the same id", place=at)
            for weapon in side.weapons:
                if not weapon.range or not (side.wizard if weapon.spell else weapon.dice):
                    raise BadInput(f"{weapon.name} needs a range, and dice or a wizard", place=at)
