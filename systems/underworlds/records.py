"""Fighters, cards and boards as data, and the vocabulary that cards are written in."""

from typing import Annotated, Literal

import msgspec

from assets.reader import Origin, Record
from maps.hexes import Hex

Small = Annotated[int, msgspec.Meta(ge=0, le=12)]
Token = Literal["move", "charge", "guard", "horn", "ritual"]

Stat = Literal[
    "move", "defence", "wounds", "range", "dice", "damage", "knockback", "cleave", "ensnare", "innate-fury",
    "reroll-attack", "reroll-defence", "reroll-casting", "resist", "bounty", "hunter", "quarry",
    "never-holds", "no-attack-upgrades",
]  # fmt: skip
Tag = Literal[
    "attack", "melee", "ranged", "range-1", "spell", "charge", "adjacent", "by-hunter", "by-leader",
    "at-quarry", "bloodied", "unwounded", "on-objective", "kill", "failed",
]  # fmt: skip
"""A fact about an attack or a kill."""
Filter = Literal[
    "friend", "enemy", "hunter", "beside-friend", "on-edge", "no-move-token", "no-charge-token", "charged"
]
Measure = Literal[
    "enemies-out", "enemies-left", "fighters-out", "enemy-leaders-out", "big-enemies-out", "survivors",
    "survives", "leader-survives", "leader-counters", "held", "held-abroad", "holds", "territories-held",
    "friends-abroad", "friends-not-abroad", "intruders", "kinds-of-territory", "uninspired", "upgraded",
    "swift", "gambits", "spells", "charges", "used",
]  # fmt: skip
Trigger = Literal["activation", "gambit", "cast", "charge", "kill", "enemy-pushed-into-lethal"]
Moment = Literal[
    "moved", "friend-attacks", "drove-back", "driven-back", "attacked", "was-attacked", "activated"
]
Deed = Literal[
    "push", "damage", "heal-around", "give", "take", "boost", "move", "attack", "swap", "retrieve", "attach",
    "place-on-edge",
]  # fmt: skip


class Weapon(Record, frozen=True):
    """An Attack action. One with a magic symbol is a spell, and rolls its wizard's level in dice."""

    id: str
    name: str
    range: Small
    symbol: Literal["smash", "fury", "channel", "focus"]
    damage: Small
    dice: Small = 0
    keywords: tuple[Literal["cleave", "ensnare", "scything", "once"], ...] = ()
    knockback: Small = 0
    grievous: Small = 0
    charge_damage: Small = 0
    adjacent_damage: Small = 0

    @property
    def spell(self) -> bool:
        return self.symbol in ("channel", "focus")


class Boost(Record, frozen=True):
    """A change to a characteristic. `when` and `weapon` limit it to some attacks; `per` multiplies it."""

    stat: Stat
    amount: Small = 1
    when: tuple[Tag, ...] = ()
    weapon: str = ""
    per: Literal["", "supporter", "hunter-support"] = ""


class Need(Record, frozen=True):
    """Something counted, and how much of it there must be. `of` is the measure's argument."""

    count: Measure
    least: Small = 1
    none: bool = False
    of: str = ""


class Effect(Record, frozen=True):
    """One sentence of a card.

    It acts on up to `times` fighters picked by `pick`, on all that match `each`, on the `other` fighter of a
    reaction, or else on those of the sentence before: at first, the fighter that uses the card.
    """

    do: Deed
    pick: tuple[Filter, ...] | None = None
    each: tuple[Filter, ...] | None = None
    other: bool = False
    within: Small = 0
    times: Small = 1
    amount: Small = 1
    exactly: bool = False
    plus_wounds: bool = False
    """A push goes one hex further for each wound on the most wounded friend next to its target."""
    ending: Literal["", "nearer", "beside-wounded-enemy"] = ""
    token: Token = "move"
    ranged: bool = False
    until: Literal["activation", "round", "game"] = "round"
    warband: bool = False
    """A boost is for every friendly fighter."""
    first: bool = False
    """A boost is used up by the first attack that it fits."""
    tied: bool = False
    """A boost ends when the fighter that used the card is out of action."""


class Reaction(Record, frozen=True):
    on: Moment
    when: tuple[Tag, ...] = ()
    once_a_round: bool = False
    from_hand: bool = False


class Card(Record, frozen=True):
    """An objective, a power card, or an ability printed on a fighter's card."""

    name: str
    kind: Literal["objective", "ploy", "spell", "upgrade", "ability"]
    text: str
    id: str = ""
    warband: str = ""
    origin: Origin = "sourced"
    ruling: str = ""
    note: str = ""
    reprints: tuple[str, ...] = ()
    glory: Small = 0
    scored: Literal["end", "third", "surge"] = "end"
    on: Trigger | None = None
    when: tuple[Tag, ...] = ()
    needs: tuple[Need, ...] = ()
    either: bool = False
    only: tuple[str, ...] = ()
    """Fighters or keywords, one of which its user must be."""
    casting: tuple[Literal["channel", "focus", "critical"], ...] = ()
    action: tuple[Filter, ...] | None = None
    """It gives an action, to a fighter that passes these filters."""
    reaction: Reaction | None = None
    effects: tuple[Effect, ...] = ()
    boosts: tuple[Boost, ...] = ()
    weapon: Weapon | None = None
    gathers: Token | None = None
    """A counter gained at the start of the game and whenever an enemy is taken out of action."""

    @property
    def gambit(self) -> bool:
        return self.kind in ("ploy", "spell")

    @property
    def rule(self) -> str:
        return f"underworlds.card.{self.id}"

    @property
    def art(self) -> str:
        icon = {"objective": "objective-card", "ability": "inspired"}.get(self.kind, self.kind)
        return f"underworlds/icons/{icon}"


class Profile(Record, frozen=True):
    """One side of a fighter's card."""

    move: Small
    defence: Small
    symbol: Literal["block", "dodge"]
    wounds: Small
    weapons: tuple[Weapon, ...]
    wizard: Small = 0
    abilities: tuple[str, ...] = ()


class FighterCard(Record, frozen=True):
    name: str
    title: str
    plain: Profile
    inspired: Profile
    keywords: tuple[Literal["leader", "hunter"], ...] = ()


class Inspire(Record, frozen=True):
    text: str
    at_phase_end: bool = False
    who: tuple[Filter, ...] = ()
    needs: tuple[Need, ...] = ()


class Warband(Record, frozen=True):
    name: str
    title: str
    inspire: Inspire
    fighters: dict[str, FighterCard]
    origin: Origin = "sourced"


class Face(Record, frozen=True):
    """One side of a game board, in the axial hexes of a board that lies unturned at the origin."""

    title: str
    source: str
    starts: tuple[Hex, ...]
    blocked: tuple[Hex, ...] = ()
    lethal: tuple[Hex, ...] = ()
    origin: str = "house"
