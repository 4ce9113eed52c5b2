"""The share links and exports of the deck-building sites."""

import json
import re
from collections import Counter
from collections.abc import Iterable
from urllib.parse import quote, unquote, unquote_plus

from ecs.errors import BadInput
from systems.underworlds.components import Library
from systems.underworlds.decks import Deck, tidy_name

LONGEST_TEXT = 20_000
LINK = "https://www.underworldsdb.com/shared.php?deck=0,"
_YAWUDB_SETS = {1: "", 2: "L", 3: "N", 4: "P", 5: "D", 6: "B", 7: "G", 8: "A", 9: "DC"}
_DECKERS_SETS = {0: "", 1: "L", 2: "N", 3: "P", 4: "D", 5: "B", 6: "G"}
"""By thousands: the prefix that UnderworldsDB gives the same set. Its ids are ours."""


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
