"""Decks: what makes one legal, the share links of the deck-building sites, and the player's own."""

import json
import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import quote, unquote, unquote_plus

from assets.reader import Record, read_record
from ecs.errors import BadInput
from ecs.files import write_whole
from ecs.home import home
from systems.underworlds.components import Library
from systems.underworlds.records import Card

OBJECTIVES, POWERS = 12, 20
LONGEST_NAME, LONGEST_TEXT = 40, 20_000
LINK = "https://www.underworldsdb.com/shared.php?deck=0,"

_YAWUDB_SETS = {1: "", 2: "L", 3: "N", 4: "P", 5: "D", 6: "B", 7: "G", 8: "A", 9: "DC"}
_DECKERS_SETS = {0: "", 1: "L", 2: "N", 3: "P", 4: "D", 5: "B", 6: "G"}
"""By thousands: the prefix that UnderworldsDB gives the same set. Its ids are ours."""


class Deck(Record, frozen=True):
    name: str
    warband: str
    cards: tuple[str, ...] = ()


def pool(library: Library, warband: str) -> list[Card]:
    """The cards that a warband may take."""
    return [it for it in library.cards.values() if it.kind != "ability" and it.warband in ("", warband)]


def default_deck(library: Library, warband: str) -> Deck:
    own = tuple(card.id for card in pool(library, warband) if card.warband)
    return Deck(library.warbands[warband].title, warband, own)


def problems(library: Library, deck: Deck) -> list[str]:
    """Every reason why a deck is illegal."""
    if deck.warband not in library.warbands:
        return [f"There is no warband {deck.warband!r}; choose from {', '.join(library.warbands)}."]
    found, counts = [], Counter(deck.cards)
    known = [
        library.cards[it] for it in deck.cards if it in library.cards and library.cards[it].kind != "ability"
    ]
    if unknown := [it for it in counts if it not in {card.id for card in known}]:
        found.append(f"Not in the core set: {', '.join(unknown)}.")
    for card in {card.id: card for card in known}.values():
        if counts[card.id] > 1:
            found.append(f"{card.name} is in it {counts[card.id]} times; once is the limit.")
        if card.warband not in ("", deck.warband):
            found.append(f"{card.name} belongs to {library.warbands[card.warband].title}.")
    objectives, gambits = sum(it.kind == "objective" for it in known), sum(it.gambit for it in known)
    powers = len(known) - objectives
    if objectives != OBJECTIVES:
        found.append(f"It needs exactly {OBJECTIVES} objectives, and has {objectives}.")
    if powers < POWERS:
        found.append(f"It needs at least {POWERS} power cards, and has {powers}.")
    if 2 * gambits > powers:
        found.append(f"Gambits may be at most half of the power deck, and are {gambits} of {powers}.")
    return found


def share_link(deck: Deck) -> str:
    return f"{LINK}{','.join(map(quote, deck.cards))}&deckname={quote(deck.name, safe='')}"


def read_link(library: Library, text: str) -> Deck:
    """The deck in a pasted link or export, legal or not. Cards that we do not have keep their ids."""
    if len(text) > LONGEST_TEXT:
        raise BadInput("That is far too long to be a deck link.")
    if len(re.findall(r"[?&;]deck=|/deck/transfer/|[?&;]ObjectiveCard=", text, re.IGNORECASE)) > 1:
        raise BadInput("That holds more than one deck link. Paste one at a time.")
    reprints = {old: card.id for card in library.cards.values() for old in card.reprints}
    cards = tuple(reprints.get(it, it) for it in _ids_in(text.strip()))
    if not cards:
        raise BadInput("That link holds no cards.")
    owners = Counter(library.cards[it].warband for it in cards if it in library.cards)
    warband = max(library.warbands, key=lambda it: (owners[it], it in text.lower()))
    named = re.search(r"[?&;]deckname=([^&#\s]*)", text, re.IGNORECASE)
    return Deck(tidy_name(unquote_plus(named[1]) if named else "") or "Imported deck", warband, cards)


def _ids_in(text: str) -> list[str]:
    def lists(pattern: str) -> list[str] | None:
        found = re.findall(pattern + r"((?:[^&#?/\s]|(?<=,)\s+|\s+(?=,))*)", text, re.IGNORECASE)
        return (
            [part.strip() for part in unquote(",".join(found)).split(",") if part.strip()] if found else None
        )

    if (parts := lists(r"[?&;](?:Objective|Gambit|Upgrade)Card=")) is not None:
        return _by_thousands(parts, _DECKERS_SETS)
    if (parts := lists(r"/deck/transfer/wuc")) is not None:
        return _by_thousands(parts, _YAWUDB_SETS)
    if (parts := lists(r"[?&;]deck=")) is not None:
        _refuse([it for it in parts if not re.fullmatch(r"[A-Za-z]{0,3}[0-9]{1,5}", it)])
        return [re.sub(r"(?<![0-9])0+(?=[0-9])", "", it.upper()) for it in parts if it != "0"]
    if text.startswith("["):
        try:
            piles = json.loads(text)
        except (ValueError, RecursionError) as error:
            raise BadInput("That looks like a clipboard export, but it is cut short or damaged.") from error
        if not all(isinstance(pile, list) for pile in piles):
            raise BadInput("A clipboard export is two lists: objectives, then power cards.")
        return _by_thousands([str(it) for pile in piles for it in pile], _YAWUDB_SETS)
    raise BadInput(
        "That is not a deck link. Paste one from UnderworldsDB, yawudb or Underworlds Deckers, "
        "or yawudb's clipboard export."
    )


def _by_thousands(parts: list[str], sets: dict[int, str]) -> list[str]:
    _refuse([it for it in parts if not re.fullmatch(r"[0-9]{1,6}", it)])
    numbers = [divmod(int(it), 1000) for it in parts]
    return [f"{sets[high]}{low}" if high in sets else f"X{1000 * high + low}" for high, low in numbers]


def _refuse(malformed: Iterable[str]) -> None:
    if listed := ", ".join(repr(it[:20]) for it in malformed):
        raise BadInput(f"These parts of the link are not card ids: {listed}.")


def tidy_name(name: str) -> str:
    return " ".join("".join(it if it.isprintable() else " " for it in name).split())[:LONGEST_NAME].strip()


def deck_folder() -> Path:
    return home() / "decks"


def saved_decks() -> tuple[dict[Path, Deck], list[str]]:
    """The player's decks, and what is wrong with any file that cannot be read."""
    decks, faults = {}, []
    for path in sorted(deck_folder().glob("*.toml")):
        try:
            decks[path] = read_record(path, Deck)
        except BadInput as error:
            faults.append(str(error))
    return decks, faults


def save_deck(library: Library, deck: Deck, replacing: Path | None = None) -> Path:
    """Keep a legal deck. No other deck is ever overwritten."""
    name = tidy_name(deck.name)
    faults = problems(library, deck) + ["It needs a name."] * (not name)
    taken = [it.name for path, it in saved_decks()[0].items() if path != replacing]
    if name.lower() in map(
        str.lower, (*taken, *library.warbands, *(it.title for it in library.warbands.values()))
    ):
        faults.append(f"There is already a deck named {name}.")
    if faults:
        raise BadInput("The deck was not saved. " + " ".join(faults))
    stem = "deck-" + "-".join(re.findall(r"[a-z0-9]+", name.lower()))
    path, number = replacing or deck_folder() / f"{stem}.toml", 1
    while not replacing and path.exists():
        number += 1
        path = deck_folder() / f"{stem}-{number}.toml"
    fields = {"name": name, "warband": deck.warband, "cards": deck.cards}
    text = "".join(f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in fields.items())
    try:
        write_whole(path, text.encode())
    except OSError as error:
        raise BadInput(f"cannot be written: {error.strerror}", path) from error
    return path
