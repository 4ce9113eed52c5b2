"""The state of a game of Blackstone Fortress."""

from typing import Literal

from ecs.components import Component, component
from maps.hexes import Hex
from systems.coach import Taught

EXPLORERS, HOSTILES, BROOD = 0, 1, 2
"""The values of `Model.side`. Models of different sides never share a hex."""

Mode = Literal["combat", "expedition", "one-off", "lair", "quest"]
Phase = Literal["destiny", "initiative", "activation", "event"]
Stage = Literal["briefing", "exploration", "recovery", "leader", "precipice", "party", "over"]


@component("blackstone.explorer")
class Explorer(Component, frozen=True):
    """An explorer's card. It is the same entity as their first model, and holds their dice and wounds."""

    pick: str
    figures: tuple[int, ...]


@component("blackstone.figure")
class Figure(Component, frozen=True):
    """A model of an explorer."""

    explorer: int


@component("blackstone.wounds")
class Wounds(Component, frozen=True):
    light: int = 0
    grievous: int = 0


@component("blackstone.dice")
class ActivationDice(Component, frozen=True):
    values: tuple[int, ...] = ()
    overwatch: bool = False
    destiny_spent: int = 0


@component("blackstone.inspiration")
class Inspiration(Component, frozen=True):
    points: int = 0
    inspired: bool = False


@component("blackstone.belongings")
class Belongings(Component, frozen=True):
    cards: tuple[str, ...] = ()
    eggs: int = 0
    trail: int = 0


@component("blackstone.deeds")
class Deeds(Component, frozen=True):
    """An explorer's record over the whole game, for the summary."""

    slain: int = 0
    found: int = 0
    falls: int = 0


@component("blackstone.out")
class Out(Component, frozen=True):
    """An explorer who is out of action, or a hostile that is slain."""


@component("blackstone.dead")
class Dead(Component, frozen=True):
    pass


@component("blackstone.this-turn")
class ThisTurn(Component, frozen=True):
    """Rules that an entity has until the turn ends. Its `Traits` last until the card is resolved."""

    rules: tuple[str, ...] = ()


@component("blackstone.group")
class Group(Component, frozen=True):
    """A hostile group's initiative card. It has a `Model` for its name and picture, but no position."""

    number: int
    revealed: bool = True


@component("blackstone.hostile")
class Hostile(Component, frozen=True):
    kind: str
    group: int
    weapon: str


@component("blackstone.burrow")
class Burrow(Component, frozen=True):
    """The location marker of a hostile that is underground, or has been driven off."""

    at: Hex


@component("blackstone.token")
class Token(Component, frozen=True):
    """`number` is a marker's group, 0 while it is face down; for a cluster, its eggs."""

    kind: Literal["marker", "eggs", "trap", "inferno"]
    at: Hex
    number: int = 0


@component("blackstone.campaign")
class Campaign(Component, frozen=True):
    """What is being played, and what lasts between expeditions."""

    mode: Mode
    stage: Stage = "briefing"
    ships: bool = True
    mixed: bool = False
    """A one-off expedition with the expansion's cards in its decks."""
    spoor: int = 0
    trail: int = 0
    facility_complete: bool = False
    conquered: bool = False


@component("blackstone.party")
class Party(Component, frozen=True):
    """The explorers by seat, and the seat of the leader."""

    explorers: tuple[int, ...] = ()
    leader: int = 0


@component("blackstone.decks")
class Decks(Component, frozen=True):
    """The cards left in each deck. They are bags: the order means nothing."""

    exploration: tuple[str, ...] = ()
    encounter: tuple[str, ...] = ()
    discovery: tuple[str, ...] = ()


@component("blackstone.expedition")
class Expedition(Component, frozen=True):
    number: int = 1
    length: int = 0
    """How many cards it has, the Lair included."""
    to_lair: bool = False
    party: tuple[str, ...] = ()
    cards: tuple[str, ...] = ()
    """The exploration cards drawn so far. The last is the current one."""
    found: tuple[str, ...] = ()
    trail: int = 0
    eggs: int = 0
    turns: int = 0
    fallen: tuple[str, ...] = ()
    supports_used: tuple[str, ...] = ()
    routed: bool = False
    """A card ended with everyone out of action."""
    ending: str = ""


@component("blackstone.chronicle")
class Chronicle(Component, frozen=True):
    expeditions: tuple[Expedition, ...] = ()


@component("blackstone.combat")
class Combat(Component, frozen=True):
    """On the table only during a combat."""

    turn: int = 1
    phase: Phase = "destiny"
    ambush: bool = False
    threat: int = 0
    drawn: tuple[str, ...] = ()
    """The encounter cards that are out of their deck."""


@component("blackstone.destiny")
class Destiny(Component, frozen=True):
    values: tuple[int, ...] = ()
    unfulfilled: bool = False


@component("blackstone.track")
class Track(Component, frozen=True):
    """The initiative cards: explorers and groups. `now` is 0 between activations."""

    done: tuple[int, ...] = ()
    now: int = 0
    waiting: tuple[int, ...] = ()

    @property
    def cards(self) -> tuple[int, ...]:
        return (*self.done, self.now, *self.waiting) if self.now else self.done + self.waiting


@component("blackstone.kills")
class Kills(Component, frozen=True):
    """On an explorer during their own activation: the Wounds value of each hostile slain in it."""

    wounds: tuple[int, ...] = ()


@component("blackstone.market")
class Market(Component, frozen=True):
    """Each ship's resource deck, and the cards that it has face up during the trading step."""

    decks: dict[str, tuple[str, ...]]
    on_sale: dict[str, tuple[str, ...]]


@component("blackstone.visit")
class Visit(Component, frozen=True):
    """The ship that an explorer chose in this trading step."""

    ship: str


@component("blackstone.lessons")
class Lessons(Taught, frozen=True):
    """What the tutorial's coach has explained."""
