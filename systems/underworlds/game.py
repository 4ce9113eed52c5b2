"""What Underworlds offers the table."""

from pathlib import Path
from typing import Any

import msgspec

from assets.reader import read_record, read_toml
from assets.scenarios import Scenario
from ecs.errors import BadInput
from maps.hex_reader import read_board
from maps.tiled import read_map
from systems.offer import Game, Option, Routine
from systems.underworlds import TITLE, content, deck_links, decks, reference, setup
from systems.underworlds.expert.advisor import WEIGHTY, expert
from systems.underworlds.expert.redeal import redeal
from systems.underworlds.facts import facts, status
from systems.underworlds.field import read_face
from systems.underworlds.greedy import greedy, ponder
from systems.underworlds.referee import REFEREE
from systems.underworlds.rules.coach import COACH
from systems.underworlds.rules.combat import REROLLS
from systems.underworlds.rules.reactions import EMPTY_PASS
from systems.underworlds.rules.rounds import SCORING
from systems.underworlds.rules.setting_up import SET_UP
from systems.underworlds.scorecard import SCORECARD
from systems.underworlds.workshop import WORKSHOP


def options(scenario: Scenario) -> tuple[Option, ...]:
    own, library = scenario.setup_as(setup.Setup), content.core_set()
    if own.fighters:
        return ()
    labels = {key: warband.title for key, warband in library.warbands.items()}
    for deck in decks.saved_decks()[0].values():
        if not decks.problems(library, deck):
            labels[deck.name] = f"{deck.name} ({library.warbands[deck.warband].name})"

    def option(key: str, label: str, usual: str, known: dict[str, str]) -> Option:
        return Option(key, label, tuple(({usual: known.get(usual, "The scenario's own")} | known).items()))

    cards = {"chosen": "The decks above", "random": "Random legal decks"}
    seated = (option(f"deck{n}", f"Player {n}'s deck", it, labels) for n, it in enumerate(own.deck_names, 1))
    return *seated, option("decks", "Cards", own.decks, cards)


def check_file(path: Path) -> dict[str, Any] | None:
    """A board face, a deck, or a file of cards."""
    library = content.core_set()
    if path.suffix.lower() in (".tmx", ".tmj"):
        if read_map(path).orientation != "hexagonal" or not read_board(path).hexes("part"):
            return None
        face = msgspec.structs.asdict(read_face(path, ""))
        return {"kind": "board-face", **{key: value for key, value in face.items() if key != "source"}}
    data = read_toml(path) if path.suffix.lower() == ".toml" else {}
    if isinstance(data.get("card"), dict):
        cards = content.read_cards(path)
        content.check_cards(cards, library, path)
        return {"kind": "cards", "cards": [card.name for card in cards.values()]}
    if "warband" in data and "cards" in data:
        deck = read_record(path, decks.Deck)
        if faults := decks.problems(library, deck):
            raise BadInput(f"is not a legal deck. {' '.join(faults)}", path)
        return {"kind": "deck", **msgspec.structs.asdict(deck), "link": deck_links.share_link(deck)}
    return None


GAME = Game(
    id="underworlds",
    title=TITLE,
    seats=setup.seats,
    lay_out=setup.lay_out,
    bots={"greedy": greedy},
    ponder=ponder,
    panels="systems.underworlds.panels.table",
    status=status,
    facts=facts,
    expert=expert,
    redeal=redeal,
    weighty=WEIGHTY,
    routines={
        SET_UP: Routine("Set-up: boards, tokens, the do-over and fighters", automatic=False),
        REROLLS: Routine("Re-rolls: pick up the failures", automatic=True),
        SCORING: Routine("End phase: score every objective that is met", automatic=True),
    },
    discreet=frozenset({EMPTY_PASS}),
    options=options,
    cards=reference.cards,
    check_file=check_file,
    coach=COACH,
    workshop=WORKSHOP,
    referee=REFEREE,
    scorecard=SCORECARD,
)
