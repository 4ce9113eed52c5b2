"""Decks: what makes one legal, and the ones that the player has saved."""

import json
import re
from collections import Counter
from pathlib import Path

from assets.reader import Record, read_record
from ecs.errors import BadInput
from ecs.files import keep, unused_path
from ecs.home import home
from systems.underworlds.components import Library
from systems.underworlds.records import Card
from systems.wording import one_line

OBJECTIVES, POWERS = 12, 20
LONGEST_NAME = 40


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


def tidy_name(name: str) -> str:
    return one_line(name)[:LONGEST_NAME].strip()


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
    taken += [*library.warbands, *(it.title for it in library.warbands.values())]
    if name.lower() in map(str.lower, taken):
        faults.append(f"There is already a deck named {name}.")
    if faults:
        raise BadInput("The deck was not saved. " + " ".join(faults))
    stem = "deck-" + "-".join(re.findall(r"[a-z0-9]+", name.lower()))
    path = replacing or unused_path(deck_folder(), stem, ".toml")
    fields = {"name": name, "warband": deck.warband, "cards": deck.cards}
    text = "".join(f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in fields.items())
    keep(path, text.encode())
    return path
