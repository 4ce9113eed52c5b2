"""A scenario's `setup`: a new game, or a position in the middle of one."""

from pathlib import Path
from typing import Annotated, Literal

import msgspec

from assets.reader import Record, read_record, require
from assets.scenarios import Scenario
from ecs.components import Model, Owner, Position
from ecs.errors import BadInput, suggestion
from ecs.world import World
from maps.hexes import Hex
from systems.underworlds import content, deck_links, decks
from systems.underworlds.components import (
    ACTIVATIONS,
    Boards,
    Effects,
    Features,
    Fighter,
    Hand,
    Laid,
    Lessons,
    Library,
    Marks,
    Match,
    Player,
    Tally,
    Turn,
    seat_entity,
)
from systems.underworlds.decks import Deck
from systems.underworlds.field import field_of, joins, read_face
from systems.underworlds.records import Small, Token
from systems.underworlds.rules import fighters, hands, setting_up

Amount = Annotated[int, msgspec.Meta(ge=0, le=99)]
_NUMERALS = ("", " II", " III", " IV")


class Placed(Record, frozen=True):
    """Without `at`, the fighter is out of action."""

    at: Hex | None = None
    wounds: Small = 0
    inspired: bool = False
    tokens: tuple[Token, ...] = ()
    upgrades: tuple[str, ...] = ()


class Seated(Record, frozen=True):
    hand: tuple[str, ...] = ()
    deck: tuple[str, ...] | None = None
    """By default, what is left of the seat's deck."""
    glory: Amount = 0
    spent: Amount = 0


class Setup(Record, frozen=True):
    players: Annotated[int, msgspec.Meta(ge=2, le=4)] = 2
    deck1: str = "wild-hunt"
    deck2: str = "despoilers"
    deck3: str = "wild-hunt"
    deck4: str = "despoilers"
    decks: Literal["chosen", "random"] = "chosen"
    tutorial: bool = False
    cards: tuple[str, ...] = ()
    faces: tuple[str, ...] = ()
    boards: tuple[Laid, ...] = ()
    objectives: tuple[Hex, ...] = ()
    lethal: tuple[Hex, ...] = ()
    fighters: dict[str, Placed] = msgspec.field(default_factory=dict)
    seats: tuple[Seated, ...] = ()
    round: Annotated[int, msgspec.Meta(ge=1, le=3)] = 1
    phase: Literal["activation", "power", "end"] = "activation"
    first: Small = 0
    taken: Amount = 0

    @property
    def deck_names(self) -> tuple[str, ...]:
        return (self.deck1, self.deck2, self.deck3, self.deck4)[: self.players]


def library_for(scenario: Scenario, setup: Setup) -> Library:
    """The core set, with any cards and faces of the scenario's own."""
    core = content.core_set()
    if not (setup.cards or setup.faces or setup.tutorial):
        return core
    cards, faces = dict(core.cards), dict(core.faces)
    for name in setup.cards:
        added = content.read_cards(scenario.beside(name))
        content.check_cards(added, core, scenario.beside(name))
        cards |= added
    for name in setup.faces:
        path = scenario.beside(name)
        faces[path.stem] = read_face(path, str(path.resolve()))
    if setup.tutorial:
        faces[content.TUTORIAL_FACE] = content.bundled_face(content.TUTORIAL_FACE)
    return Library(cards, core.warbands, faces)


def decks_for(scenario: Scenario, setup: Setup, library: Library) -> list[Deck]:
    """Each is a warband's id, a share link, a deck file or the name of a saved deck."""
    found = []
    for number, name in enumerate(setup.deck_names, 1):
        place = f"setup.deck{number}"
        if name in library.warbands:
            found.append(decks.default_deck(library, name))
            continue
        try:
            deck = _find_deck(scenario, library, name)
        except BadInput as error:
            raise BadInput(error.cause, error.file or scenario.file, error.place or place) from error
        if faults := decks.problems(library, deck):
            raise BadInput(f"{deck.name} is not a legal deck. {' '.join(faults)}", scenario.file, place)
        found.append(deck)
    return found


def _find_deck(scenario: Scenario, library: Library, name: str) -> Deck:
    saved = {deck.name.lower(): deck for deck in decks.saved_decks()[0].values()}
    if name.lower() in saved:
        return saved[name.lower()]
    if "=" in name or "," in name or "://" in name:
        return deck_links.read_link(library, name)
    if name.lower().endswith(".toml"):
        beside = scenario.beside(name)
        return read_record(beside if beside.exists() else Path(name), Deck)
    raise BadInput(
        f"there is no warband or saved deck {name!r}{suggestion(name, [*library.warbands, *saved])}"
    )


def _copies(chosen: list[Deck]) -> list[int]:
    """For each seat, how many earlier seats have the same warband."""
    return [sum(it.warband == deck.warband for it in chosen[:seat]) for seat, deck in enumerate(chosen)]


def _names(library: Library, chosen: list[Deck]) -> tuple[str, ...]:
    copies = _copies(chosen)
    return tuple(
        library.warbands[it.warband].name + _NUMERALS[copies[seat]] for seat, it in enumerate(chosen)
    )


def seats(scenario: Scenario) -> tuple[str, ...]:
    setup = scenario.setup_as(Setup)
    library = library_for(scenario, setup)
    return _names(library, decks_for(scenario, setup, library))


def lay_out(world: World, scenario: Scenario) -> None:
    setup = scenario.setup_as(Setup)
    library = library_for(scenario, setup)
    chosen = decks_for(scenario, setup, library)
    world.put(
        library, Match(_names(library, chosen), setup.tutorial), Boards(), Features(), Effects(), Turn()
    )
    for seat, deck in enumerate(chosen):
        world.spawn(Player(deck.warband), Tally())
        _deal(world, seat, (), () if setup.tutorial else deck.cards)
    keys = []
    for seat, copy in enumerate(_copies(chosen)):
        for card, fighter in library.warbands[chosen[seat].warband].fighters.items():
            keys.append(f"{card}-{copy + 1}" if copy else card)
            if not setup.fighters or keys[-1] in setup.fighters:
                model = Model(keys[-1], fighter.name + _NUMERALS[copy], f"underworlds/portraits/{card}", seat)
                world.spawn(model, Owner(seat), Fighter(card), Marks())
    for key in sorted(setup.fighters):
        require(key, keys, "fighter", "setup.fighters")
    _lay_boards(world, setup)
    if setup.fighters:
        _mid_game(world, setup, chosen)
        return
    if setup.tutorial or setup.seats:
        raise BadInput(
            "a tutorial, or a position with seats, must place its fighters", place="setup.fighters"
        )
    steps = {"boards": not setup.boards, "objectives": not setup.objectives, "lethal-hexes": not setup.lethal}
    wanted = [name for name, needed in steps.items() if needed] + ["hands", "fighters"]
    world.queue(*(f"underworlds.{name}" for name in wanted))
    if setup.decks == "random":
        world.queue(*(("underworlds.random-deck", seat) for seat in range(setup.players)))


def _deal(world: World, seat: int, hand: tuple[str, ...], deck: tuple[str, ...]) -> None:
    cards = world.the(Library).cards
    piles = [
        tuple(it for it in ids if (cards[it].kind == "objective") == objective)
        for ids in (hand, sorted(deck))
        for objective in (True, False)
    ]
    hands.set_hand(world, Hand(seat, *piles))


def _lay_boards(world: World, setup: Setup) -> None:
    if not (setup.boards or setup.fighters or setup.objectives or setup.lethal):
        return
    if len(setup.boards) != setup.players:
        raise BadInput(f"{setup.players} players need {setup.players} boards", place="setup.boards")
    laid: list[Laid] = []
    for seat, board in enumerate(setup.boards):
        faces, place = world.the(Library).faces, f"setup.boards.{seat + 1}"
        require(board.face, faces, "board face", place)
        if (board.x, board.y) not in joins(laid):
            raise BadInput(
                "the first board lies at 0, 0, and each other must join an earlier one", place=place
            )
        laid.append(msgspec.structs.replace(board, seat=seat))
    setting_up.lay(world, tuple(laid))
    marked = (*setup.objectives, *setup.lethal)
    for at in marked:
        _check_hex(
            world, at, "setup.objectives" if at in setup.objectives else "setup.lethal", marked.count(at) > 1
        )
    world.put(Features(setup.objectives, tuple(range(1, len(setup.objectives) + 1)), setup.lethal))


def _check_hex(world: World, at: Hex, place: str, taken: bool) -> None:
    field = field_of(world)
    if at not in field.beside or at in field.blocked or taken:
        cause = "is taken" if taken else "is blocked" if at in field.blocked else "is not a complete hex"
        raise BadInput(f"{list(at)} {cause}", place=place)


def _check_cards(world: World, ids: tuple[str, ...], place: str, upgrades: bool = False) -> None:
    cards = world.the(Library).cards
    for it in ids:
        if it not in cards or cards[it].kind == "ability" or (upgrades and cards[it].kind != "upgrade"):
            raise BadInput(f"there is no {'upgrade' if upgrades else 'card'} {it!r}", place=place)
        if ids.count(it) > 1:
            raise BadInput(f"{it} is listed twice", place=place)


def _mid_game(world: World, setup: Setup, chosen: list[Deck]) -> None:
    for key, placed in setup.fighters.items():
        fighter, place = world.named(key), f"setup.fighters.{key}"
        _check_cards(world, placed.upgrades, place, upgrades=True)
        world.update(
            fighter, Fighter, inspired=placed.inspired, upgrades=placed.upgrades, out=placed.at is None
        )
        if placed.at is not None:
            _check_hex(world, placed.at, place, placed.at in fighters.standing(world))
            world.set(fighter, Position(placed.at), Marks(placed.wounds, tuple(sorted(placed.tokens))))
            if fighters.health(world, fighter) <= 0:
                raise BadInput("it has too many wounds to be standing; leave out 'at' instead", place=place)
    if len(setup.seats) > setup.players or setup.first >= setup.players:
        raise BadInput(f"there are only {setup.players} seats, counted from 0", place="setup")
    if setup.taken + (setup.phase == "activation") > ACTIVATIONS * setup.players:
        raise BadInput(f"a round has only {ACTIVATIONS * setup.players} activations", place="setup.taken")
    for seat, seated in enumerate(() if setup.tutorial else setup.seats):
        worn = {
            it
            for key, at in setup.fighters.items()
            for it in at.upgrades
            if fighters.seats(world)[world.named(key)] == seat
        }
        rest = tuple(it for it in chosen[seat].cards if it not in seated.hand and it not in worn)
        deck, place = rest if seated.deck is None else seated.deck, f"setup.seats.{seat + 1}"
        _check_cards(world, seated.hand + deck, place)
        if seated.spent > seated.glory:
            raise BadInput("glory includes what is spent, so it cannot be less", place=place)
        _deal(world, seat, seated.hand, deck)
        world.update(seat_entity(seat), Player, glory=seated.glory, spent=seated.spent)
    world.put(Turn(setup.round, setup.phase, setup.first, setup.taken))
    if setup.tutorial:
        if not all(fighters.friends(world, seat) for seat in (0, 1)) or setup.players > 2:
            raise BadInput("a tutorial has two sides, each with a fighter standing", place="setup.fighters")
        world.put(Lessons())
    if setup.phase == "power":
        world.queue(("underworlds.power", (setup.first + max(setup.taken - 1, 0)) % setup.players))
    else:
        world.queue("underworlds.end-phase" if setup.phase == "end" else "underworlds.activation")
