"""A scenario's `setup` table, and laying a new game out from it."""

from pathlib import Path
from typing import Annotated

import msgspec

from assets.reader import Record, require
from assets.scenarios import Scenario
from ecs.components import Model
from ecs.errors import BadInput
from ecs.world import World
from maps.board import HexBoard
from maps.hexes import distance
from systems.blackstone.components import (
    EXPLORERS,
    ActivationDice,
    Belongings,
    Campaign,
    Chronicle,
    Decks,
    Deeds,
    Expedition,
    Explorer,
    Figure,
    Inspiration,
    Lessons,
    Market,
    Mode,
    Party,
    Wounds,
)
from systems.blackstone.content_check import check_groups
from systems.blackstone.library import bundled_board, content, playable_board
from systems.blackstone.position import Situation, arrange
from systems.blackstone.records import Count, ExplorationCard, Forces, Library
from systems.blackstone.rules.expedition import LAIR, LONE_COMBAT
from systems.blackstone.rules.quest import PARTY_SIZE, seat_party
from systems.offer import Option

FIRST_FOUR = ("draik", "taddeus", "amallyn", "ur-025")
OTHER_FOUR = ("vorne", "locarno", "grekh", "twins")


class Setup(Record, frozen=True):
    mode: Mode = "combat"
    party: tuple[str, ...] = FIRST_FOUR
    """Empty to let the players pick."""
    ships: bool = True
    mixed: bool = False
    facility_complete: bool = False
    spoor: Count = 0
    trail: Count = 0
    map: str | HexBoard = ""
    """For a lone combat: a bundled map's name, a Tiled file beside the scenario, or the board itself."""
    card: str = ""
    """For a lone combat: the exploration card whose map, groups and rules it takes."""
    briefing: str = ""
    groups: Annotated[tuple[Forces, ...], msgspec.Meta(max_length=4)] = ()
    """The first groups of a lone combat, at most 4. Those of further markers are drawn."""
    coach: bool = False
    """Whether the tutorial's coach explains the rules of combat."""
    situation: Situation | None = None


def read_setup(scenario: Scenario) -> Setup:
    setup, library = scenario.setup_as(Setup), content()
    for explorer in setup.party:
        require(explorer, library.explorers, "explorer", "setup.party")
    if setup.card:
        require(setup.card, library.exploration, "exploration card", "setup.card")
    check_groups(library, setup.groups, "setup.groups")
    if len(set(setup.party)) != len(setup.party) or (
        len(setup.party) not in (0, PARTY_SIZE) and not setup.situation
    ):
        raise BadInput(f"a party is {PARTY_SIZE} different explorers", scenario.file, "setup.party")
    if setup.mode == "combat" and not (setup.map or (setup.card and library.exploration[setup.card].map)):
        raise BadInput("a combat needs a map", scenario.file, "setup.map")
    return setup


def seats(scenario: Scenario) -> tuple[str, ...]:
    setup = read_setup(scenario)
    if setup.party and setup.mode != "quest":
        return tuple(content().explorers[pick].name for pick in setup.party)
    return tuple(f"Explorer {number}" for number in range(1, (len(setup.party) or PARTY_SIZE) + 1))


def options(scenario: Scenario) -> tuple[Option, ...]:
    setup = read_setup(scenario)
    if setup.situation:
        return ()

    def own_first(own: object, *choices: tuple[object, str]) -> tuple[tuple[object, str], ...]:
        return tuple(sorted(choices, key=lambda choice: choice[0] != own))

    if setup.mode == "quest":
        return (
            Option(
                "facility_complete",
                "Sett VII",
                own_first(setup.facility_complete, (False, "Under construction"), (True, "Complete")),
            ),
        )
    parties = {
        FIRST_FOUR: "Draik, Taddeus, Amallyn, UR-025",
        OTHER_FOUR: "Vorne, Locarno, Grekh, the twins",
        (): "Pick any four",
    }
    parties.setdefault(setup.party, "The scenario's own")
    found = [
        Option(
            "party",
            "Party",
            own_first(list(setup.party), *((list(picks), label) for picks, label in parties.items())),
        )
    ]
    if setup.mode == "one-off":
        found.append(
            Option(
                "mixed", "The Ambull's cards", own_first(setup.mixed, (True, "Mixed in"), (False, "Left out"))
            )
        )
    return tuple(found)


def lay_out(world: World, scenario: Scenario) -> None:
    setup = read_setup(scenario)
    library = _library(scenario, setup)
    stock = {key: library.deck("resources") for key, ship in library.ships.items() if ship.stocked}
    world.put(
        library,
        Campaign(
            setup.mode,
            "briefing",
            setup.ships,
            setup.mixed,
            setup.spoor,
            setup.trail,
            setup.facility_complete,
        ),
        Party(),
        Chronicle(),
        Expedition(to_lair=setup.mode == "lair"),
        Decks(discovery=tuple(sorted(library.deck("base" if setup.mode == "one-off" else "ambull")))),
    )
    if setup.coach:
        world.put(Lessons())
    if setup.mode == "quest":
        world.put(Market(stock, {}))
    explorers = {pick: _spawn_explorer(world, library, pick) for pick in library.explorers}
    seat_party(world, [explorers[pick] for pick in setup.party])
    if setup.situation:
        arrange(world, setup.situation, explorers, LONE_COMBAT if setup.map else setup.card)
    elif setup.mode == "quest":
        world.queue("blackstone.quest")
    else:
        world.queue("blackstone.expedition" if setup.party else "blackstone.party")


def _library(scenario: Scenario, setup: Setup) -> Library:
    """The content with the maps that this game may need."""
    library, boards = content(), dict[str, HexBoard]()
    cards = dict(library.exploration)
    if setup.map or setup.card:
        card = cards.get(setup.card) or ExplorationCard(
            scenario.title, "", "blackstone/scenes/combat", (), "house"
        )
        source = card.map
        if isinstance(setup.map, HexBoard):
            source, boards["drawn"] = "drawn", _placed(setup.map)
        elif Path(setup.map).suffix:
            source = str(scenario.beside(setup.map).resolve())
            boards[source] = playable_board(Path(source))
        elif setup.map:
            source = setup.map
        if source and not setup.situation:
            card = _card_for(setup, card, boards.get(source) or bundled_board(source))
        cards[LONE_COMBAT] = msgspec.structs.replace(
            card, map=source, text=setup.briefing or card.text, groups=setup.groups or card.groups, decks=()
        )
    decks = {"combat": (), "expedition": ("ambull",), "lair": ("base",)}.get(setup.mode, ("base", "ambull"))
    for key, card in cards.items():
        wanted = key in (LONE_COMBAT, setup.card) or any(deck in decks for deck in card.decks)
        wanted |= key == LAIR and bool(setup.mode in ("lair", "quest") or (setup.situation and decks))
        if wanted and card.map and card.map not in boards:
            own = Path(card.map)
            boards[card.map] = playable_board(own) if own.suffix else bundled_board(card.map)
    return msgspec.structs.replace(library, exploration=cards, boards=boards)


def _card_for(setup: Setup, card: ExplorationCard, board: HexBoard) -> ExplorationCard:
    """A map with face-down markers is played by the Lair's rules, and those rules need such a map."""
    lair = content().exploration[LAIR]
    hidden = sum(not marker.name.isdecimal() for marker in board.spots_of("marker"))
    if not hidden and setup.card != LAIR:
        return card
    groups = setup.groups or lair.groups
    if hidden != len(lair.groups) or setup.card not in ("", LAIR):
        raise BadInput("the Lair's card and a map with 4 face-down markers go together", place="setup.map")
    if len(groups) != hidden or not all(forces and isinstance(forces, dict) for forces in groups):
        raise BadInput("each face-down marker needs a group of models", place="setup.groups")
    return lair


def _placed(board: HexBoard) -> HexBoard:
    """A board that is written out in a situation may be a fragment, but what it marks must be on it."""
    for spot in board.spots:
        at = spot.door if spot.kind == "portal" else spot.at
        if at not in board.terrain or (spot.door and distance(spot.at, spot.door) != 1):
            raise BadInput(f"the {spot.kind} at {list(spot.at)} is not on the board", place="setup.map")
    return board


def _spawn_explorer(world: World, library: Library, pick: str) -> int:
    figures = library.explorers[pick].figures
    size = 1 if len(figures) > 1 else 2
    models = tuple(
        world.spawn(Model(key, name, f"blackstone/portraits/{key}", EXPLORERS, size))
        for key, name in figures.items()
    )
    for model in models:
        world.set(model, Figure(models[0]))
    world.set(
        models[0], Explorer(pick, models), Wounds(), ActivationDice(), Inspiration(), Belongings(), Deeds()
    )
    return models[0]
