"""The state of a battle. Lengths are in thousandths of an inch."""

from typing import Literal

from assets.reader import Record
from ecs.components import Component, component
from maps.mat import Mat, Spot
from systems.coach import Taught
from systems.warcry.records import Card, Deployment, Group, Numbers, Profile

Until = Literal["attack", "activation", "round", "battle"]


@component("warcry.library")
class Library(Component, frozen=True):
    """The content in play, so that a save needs no file."""

    numbers: Numbers
    cards: dict[str, Card]
    deployments: dict[str, Deployment]
    victories: tuple[str, ...]
    twists: tuple[str, ...]
    """With `deployments` and `victories`, what may be drawn."""
    names: tuple[str, str]


@component("warcry.field")
class Field(Component, frozen=True):
    mat: Mat


@component("warcry.works")
class Works(Component, frozen=True):
    """The keys of the delve engines that are on, and of the sluices that are hazardous."""

    running: tuple[str, ...] = ()
    flooded: tuple[str, ...] = ()


@component("warcry.frayed")
class Frayed(Component, frozen=True):
    """The keys of the rope bridges that are weakened."""

    bridges: tuple[str, ...] = ()


@component("warcry.ladder")
class Ladder(Component, frozen=True):
    """The fighter carries one."""


@component("warcry.plan")
class Plan(Component, frozen=True):
    """The battleplan. `turned` is the seat whose deployment map is turned round."""

    deployment: str = ""
    victory: str = ""
    twist: str = ""
    attacker: int = 0
    turned: int = 1


@component("warcry.battle")
class Battle(Component, frozen=True):
    round: int = 0
    phase: str = "set-up"
    initiative: int = 0
    scores: tuple[int, int] = (0, 0)
    losses: tuple[int, int] = (0, 0)
    """The points' worth of each seat's fighters taken down in this round."""
    spent: tuple[tuple[int, str], ...] = ()
    """The once-a-battle rules that each seat has used."""


class Pool(Record, frozen=True):
    sets: tuple[tuple[int, int], ...] = ()
    """Size and value. Singles are sets of one; a wild die added as a single has the value 0."""
    wild: int = 0
    raised: tuple[int, ...] = ()
    """The values of the sets that already hold a wild die."""

    @property
    def singles(self) -> int:
        return sum(size == 1 for size, _ in self.sets)


@component("warcry.dice")
class Dice(Component, frozen=True):
    pools: tuple[Pool, Pool] = (Pool(), Pool())


@component("warcry.activation")
class Activation(Component, frozen=True):
    fighter: int
    actions: int
    may_wait: bool = False
    fresh: bool = True
    """Nothing has happened yet, so its player may still pick another fighter."""
    ability: bool = False
    reacted: bool = False
    """The action under way has had its reaction."""
    kills: int = 0
    marks: tuple[str, ...] = ()
    """The once-an-activation rules that have acted."""
    follower: int = 0
    """Who may activate straight afterwards."""


@component("warcry.fighter")
class Fighter(Component, frozen=True):
    profile: Profile
    abilities: tuple[str, ...] = ()
    reactions: tuple[str, ...] = ()
    leader: bool = False
    group: Group | None = None


@component("warcry.at")
class At(Component, frozen=True):
    """Where a fighter on the battlefield is."""

    spot: Spot


@component("warcry.reserve")
class Reserve(Component, frozen=True):
    """Not set up yet. A fighter with neither this nor `At` has been taken down."""

    round: int = 1


@component("warcry.damage")
class Damage(Component, frozen=True):
    points: int = 0


@component("warcry.readiness")
class Readiness(Component, frozen=True):
    state: Literal["ready", "waiting", "done"] = "ready"
    lost: int = 0
    """The actions of this round that it has given up."""


class Effect(Record, frozen=True):
    """A rule's lasting change to a fighter. Without a `stat`, it only switches that rule's hooks on."""

    rule: str
    until: Until
    stat: str = ""
    """move, toughness, attacks, strength, damage, pinned, free-climb or no-criticals."""
    amount: int = 1
    weapon: str = ""
    """One weapon's name, or `melee`; by default, every weapon."""
    by: int = 0
    """The fighter that caused it, where that matters."""


@component("warcry.effects")
class Effects(Component, frozen=True):
    active: tuple[Effect, ...] = ()


@component("warcry.objective")
class Objective(Component, frozen=True):
    name: str
    spot: Spot
    awake: bool = True
    holder: int = -1


@component("warcry.treasure")
class Treasure(Component, frozen=True):
    """While it is carried, `spot` is where it was picked up."""

    spot: Spot
    carrier: int = 0


@component("warcry.lessons")
class Lessons(Taught, frozen=True):
    """What the tutorial's coach has explained."""
