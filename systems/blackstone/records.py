"""The shapes of the cards and tables in `assets/blackstone/`."""

from functools import cached_property
from typing import Annotated, Literal

import msgspec

from assets.reader import Origin, Record
from ecs.chance import Die
from ecs.components import Component, component
from maps.board import HexBoard

Pool = Literal["-", "d6", "d8", "d12", "2d6", "2d8", "2d12"]
"""Action dice that are rolled together, of which the best counts. "-" is none."""
Trait = Literal["defence", "agility", "vitality"]
Size = Literal["small", "large", "huge"]
Count = Annotated[int, msgspec.Meta(ge=0, le=99)]
Cost = Annotated[int, msgspec.Meta(ge=0, le=6)]
Forces = dict[str, Count] | str
"""A hostile group as models by kind, or the id of the twist that takes its place."""
Bands = tuple[tuple[int, str], ...]
"""A d20 table: the highest roll of each band, with its result."""

SIZES: dict[str, int] = {"small": 1, "large": 2, "huge": 3}


def band(bands: Bands, rolled: int) -> str:
    return next((result for highest, result in bands if rolled <= highest), bands[-1][1])


class Weapon(Record, frozen=True):
    name: str
    dice: tuple[Pool, Pool, Pool]
    """At range 1, at 2 to 3, and at 4 or more."""
    attacks: tuple[tuple[Cost, Count], ...] = ((1, 1),)
    """Each cost, rising, with the number of attacks that it buys."""
    spread: Literal["first", "previous"] = "first"
    """A later attack's target must be in or next to the hex of this one."""
    figure: Count = 0
    """Which of the explorer's models carries it."""
    ignores_cover: bool = False
    whole_hex: bool = False
    stuns: bool = False
    once: bool = False
    """It can be used once in a combat."""
    backfires: bool = False
    """A roll of nothing but blanks wounds the attacker."""
    scope: Cost = 0
    """Paid for with this or more, the shot is aimed and re-rolls a failure."""

    def pool(self, distance: int) -> Pool:
        return self.dice[0 if distance <= 1 else 1 if distance <= 3 else 2]

    def attacks_for(self, pips: int) -> int:
        return max((count for cost, count in self.attacks if cost <= pips), default=0)


class Side(Record, frozen=True):
    """One side of an explorer's card."""

    move: Count
    defence: Pool
    agility: Pool
    vitality: Pool
    weapons: dict[str, Weapon]
    abilities: dict[str, Cost] = msgspec.field(default_factory=dict)
    """Rule ids, each with the die that it needs, or 0."""


class SecretAgenda(Record, frozen=True):
    """Met by holding cards, or by a kill that fits every field given."""

    text: str
    holds: str = ""
    discoveries: Count = 0
    slays: str = ""
    weapon: str = ""
    wounds: Count = 0
    size: Size = "small"
    kills: Count = 1


class ExplorerCard(Record, frozen=True):
    name: str
    figures: dict[str, str]
    """The key and short name of each model."""
    role: str
    ship: str
    slots: Annotated[int, msgspec.Meta(ge=1, le=6)]
    agenda: SecretAgenda
    normal: Side
    inspired: Side
    origin: Origin
    note: str = ""


class Column(Record, frozen=True):
    when: Literal["hidden", "engaged", "in-cover", "close", "protective", "enraged", "other"]
    bands: Annotated[Bands, msgspec.Meta(min_length=1)]
    weapon: str = ""
    """The column applies only to a model with this weapon."""


class Specialist(Record, frozen=True):
    name: str
    art: str
    weapon: str
    group_of: Count
    """A group of at least this many includes one."""


class HostileCard(Record, frozen=True):
    name: str
    plural: str
    art: str
    move: Count
    wounds: Annotated[int, msgspec.Meta(ge=1, le=99)]
    size: Size
    models: Count
    weapons: Annotated[dict[str, Weapon], msgspec.Meta(min_length=1)]
    """The first is the usual one."""
    columns: tuple[Column, ...]
    origin: Origin
    note: str = ""
    defence: Pool = "-"
    rules: tuple[str, ...] = ()
    specialists: tuple[Specialist, ...] = ()
    stand_in: dict[str, Count] = msgspec.field(default_factory=dict)
    """What comes instead when its model is already in play."""


class EncounterCard(Record, frozen=True):
    deck: Literal["base", "ambull"]
    groups: tuple[Forces, Forces, Forces, Forces]
    origin: Origin
    copies: Count = 1


Effect = Literal["wound", "grievous", "all-wounded", "inspiration", "discovery"]


class Trial(Record, frozen=True):
    """A challenge that is one roll for each explorer who takes it."""

    who: Literal["all", "willing", "volunteer"]
    traits: Annotated[tuple[Trait, ...], msgspec.Meta(min_length=1)]
    """With more than one, each explorer chooses."""
    blank: tuple[Effect, ...] = ()
    success: tuple[Effect, ...] = ()
    critical: tuple[Effect, ...] = ()


class ExplorationCard(Record, frozen=True):
    name: str
    text: str
    art: str
    decks: tuple[Literal["base", "ambull"], ...]
    origin: Origin
    note: str = ""
    quest_only: bool = False
    map: str = ""
    """A combat's map. It is an ambush if the map has ambush hexes."""
    groups: tuple[Forces, ...] = ()
    """The first hostile groups, where they are not drawn."""
    rules: tuple[str, ...] = ()
    """Rules in force for the whole combat."""
    events: str = "standard"
    trial: Trial | None = None
    challenge: str = ""
    """The procedure of a challenge that is not a `trial`."""
    rolls: Count = 0
    needed: Count = 0
    attack: Pool = "-"
    hostile: str = ""


class Item(Record, frozen=True):
    """A discovery card or a resource card."""

    name: str
    kind: Literal["spoor", "archeotech", "clue", "resource"]
    text: str
    art: str
    origin: Origin
    note: str = ""
    value: Count = 0
    """Trading points when handed in; for a resource, its price."""
    rule: str = ""
    weapon: Weapon | None = None


class Ship(Record, frozen=True):
    name: str
    art: str
    origin: Origin
    support: str = ""
    facility: str = ""
    mishap: Count = 0
    """The facility's d20 goes wrong on this or less."""
    success: Count = 0
    """The facility's d20 succeeds on this or more."""
    stocked: bool = True


class Numbers(Record, frozen=True):
    """Explained, with their origins, in `tables.toml`."""

    grievous_damage: Count
    destiny_dice: Count
    destiny_each: Count
    most_inspiration: Count
    inspire_points: Count
    gambit_points: Count
    search_points: Count
    costs: dict[str, Cost]
    crawl: Count
    most_threat: Count
    most_traps: Count
    warning_turn: Count
    last_turn: Count
    reinforcements: dict[Size, tuple[Count, ...]]
    tenacious: Count
    encounter_cards: Count
    one_off_cards: Count
    access_route: Count
    spoor_needed: Count
    trail_needed: Count
    most_spoor: Count
    most_trail: Count
    cluster_eggs: Count
    eggs_needed: Count
    cards_on_sale: Count
    facility_cards: Count


@component("blackstone.library")
class Library(Component, frozen=True, dict=True):
    """All the content of a game. It is part of the world, so a save needs no other file."""

    numbers: Numbers
    dice: dict[str, Die]
    events: dict[str, Bands]
    explorers: dict[str, ExplorerCard]
    hostiles: dict[str, HostileCard]
    encounters: dict[str, EncounterCard]
    exploration: dict[str, ExplorationCard]
    items: dict[str, Item]
    decks: dict[str, dict[str, Count]]
    ships: dict[str, Ship]
    boards: dict[str, HexBoard] = msgspec.field(default_factory=dict)

    @cached_property
    def pools(self) -> dict[str, tuple[Die, ...]]:
        singles: dict[str, tuple[Die, ...]] = {name: (die,) for name, die in self.dice.items()}
        return {"-": (), **singles, **{f"2{name}": dice * 2 for name, dice in singles.items()}}

    def deck(self, name: str) -> tuple[str, ...]:
        return tuple(item for item, copies in self.decks[name].items() for _ in range(copies))
