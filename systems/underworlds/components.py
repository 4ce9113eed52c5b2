"""The state of a game of Underworlds."""

from typing import Literal

from assets.reader import Record
from ecs.components import TABLE, Component, Secret, component
from maps.hexes import Hex
from systems.coach import Taught
from systems.underworlds.records import Card, Face, Token, Warband

ROUNDS = 3
ACTIVATIONS = 4
Phase = Literal["set-up", "roll-off", "activation", "power", "end"]


def seat_entity(seat: int) -> int:
    """The entity that holds a seat's `Player` and `Hand`. They are the first to be spawned."""
    return TABLE + 1 + seat


@component("underworlds.library")
class Library(Component, frozen=True):
    """Every card of the game and not just those in the decks, so that it gives no deck away."""

    cards: dict[str, Card]
    warbands: dict[str, Warband]
    faces: dict[str, Face]


@component("underworlds.match")
class Match(Component, frozen=True):
    names: tuple[str, ...]
    tutorial: bool = False


class Laid(Record, frozen=True):
    """A board on the table: `x` hexes to the right of the first board, and `y` boards below it."""

    face: str
    turned: bool = False
    x: int = 0
    y: int = 0
    seat: int = 0


@component("underworlds.boards")
class Boards(Component, frozen=True):
    laid: tuple[Laid, ...] = ()


@component("underworlds.features")
class Features(Component, frozen=True):
    """Feature tokens. Objectives have no numbers until they are turned over."""

    objectives: tuple[Hex, ...] = ()
    numbers: tuple[int, ...] = ()
    lethal: tuple[Hex, ...] = ()


@component("underworlds.turn")
class Turn(Component, frozen=True):
    round: int = 0
    phase: Phase = "set-up"
    first: int = 0
    taken: int = 0
    """Activations finished in this round, by all players."""
    head_start: int = -1
    """The seat that finished placing its fighters first."""


class Lasting(Record, frozen=True):
    """A card's boosts, on one fighter or (with 0) on a whole warband."""

    card: str
    seat: int
    fighter: int = 0
    until: str = "round"
    first: bool = False
    tied_to: int = 0
    waiting: bool = False
    """It is for the next activation, which has not begun."""


@component("underworlds.effects")
class Effects(Component, frozen=True):
    lasting: tuple[Lasting, ...] = ()


@component("underworlds.lessons")
class Lessons(Taught, frozen=True):
    """What the tutorial's coach has explained."""


@component("underworlds.player")
class Player(Component, frozen=True):
    """What everyone knows about a seat. `glory` includes what is `spent`."""

    warband: str
    glory: int = 0
    spent: int = 0
    scored: tuple[str, ...] = ()
    discards: tuple[str, ...] = ()


@component("underworlds.counts")
class Counts(Component, frozen=True):
    """The sizes of a seat's hand and decks, which are open."""

    objectives: int = 0
    powers: int = 0
    objective_deck: int = 0
    power_deck: int = 0


@component("underworlds.tally")
class Tally(Component, frozen=True):
    """What a seat has done in this round: `gambit`, `cast`, `charge`, and the ids of abilities used."""

    deeds: tuple[str, ...] = ()


@component("underworlds.hand")
class Hand(Secret, frozen=True):
    objectives: tuple[str, ...] = ()
    powers: tuple[str, ...] = ()
    objective_deck: tuple[str, ...] = ()
    power_deck: tuple[str, ...] = ()


@component("underworlds.fighter")
class Fighter(Component, frozen=True):
    card: str
    inspired: bool = False
    upgrades: tuple[str, ...] = ()
    out: bool = False
    thrown: tuple[str, ...] = ()
    """Once-a-game attacks that have been made."""


@component("underworlds.marks")
class Marks(Component, frozen=True):
    wounds: int = 0
    tokens: tuple[Token, ...] = ()
    reacted: tuple[str, ...] = ()
    """Once-a-round reactions that have been used."""
