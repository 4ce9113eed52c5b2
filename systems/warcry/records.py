"""Warcry's content as typed records. Lengths here are in inches, as people write them."""

from typing import Annotated, Literal

import msgspec

from assets.reader import Origin, Record
from maps.mat import Inches, Piece

Count = Annotated[int, msgspec.Meta(ge=0, le=10_000)]
Stat = Annotated[int, msgspec.Meta(ge=1, le=100)]
Face = Annotated[int, msgspec.Meta(ge=1, le=6)]
Seat = Annotated[int, msgspec.Meta(ge=0, le=1)]
Group = Literal["dagger", "shield", "hammer"]
Place = Annotated[tuple[Inches, ...], msgspec.Meta(min_length=2, max_length=3)]
"""x and y, and a height if it is not on the floor."""

GROUPS: tuple[Group, ...] = ("dagger", "shield", "hammer")
SETS = {1: "single", 2: "double", 3: "triple", 4: "quad"}
COSTS = {name: size for size, name in SETS.items()}
MELEE_REACH = 3


class Weapon(Record, frozen=True):
    name: str
    range: Stat
    attacks: Annotated[int, msgspec.Meta(ge=1, le=20)]
    strength: Stat
    damage: tuple[Count, Count]
    """For a hit and for a critical hit."""
    least: Count = 0
    """The target must be further away than this."""

    @property
    def melee(self) -> bool:
        return self.range <= MELEE_REACH

    @property
    def reach(self) -> str:
        return f"{self.least}–{self.range}″" if self.least else f"{self.range}″"


class Decline(Record, frozen=True):
    """A row of a monster's damage table, which holds once it has `taken` so much damage."""

    taken: Stat
    move: Annotated[int, msgspec.Meta(ge=1, le=30)]
    damage: tuple[Count, Count]


class Profile(Record, frozen=True):
    name: str
    faction: str
    points: Count
    move: Annotated[int, msgspec.Meta(ge=1, le=30)]
    toughness: Stat
    wounds: Stat
    base: Annotated[float, msgspec.Meta(ge=15, le=170)]
    """Across, in millimetres."""
    height: Annotated[float, msgspec.Meta(ge=0.25, le=12)]
    weapons: tuple[Weapon, ...]
    runemarks: tuple[str, ...] = ()
    portrait: str = ""
    origin: Origin = "house"
    note: str = ""
    damage_table: tuple[Decline, ...] = ()
    imported: bool = False
    """It has none of its faction's abilities."""

    def after(self, damage: int) -> "Profile":
        """As its damage table leaves it."""
        row = max(
            (it for it in self.damage_table if it.taken <= damage), key=lambda it: it.taken, default=None
        )
        if row is None:
            return self
        weapons = tuple(msgspec.structs.replace(it, damage=row.damage) for it in self.weapons)
        return msgspec.structs.replace(self, move=row.move, weapons=weapons)

    @property
    def kind(self) -> str:
        """Its name without its wargear."""
        return self.name.replace(" With ", " with ").partition(" with ")[0]


class Card(Record, frozen=True):
    """An ability, a reaction, a battle trait, a victory condition or a twist."""

    name: str
    text: str
    brief: str = ""
    cost: Literal["", "double", "triple", "quad", "reaction", "trait"] = ""
    faction: str = ""
    """Whose it is; without one, everybody's."""
    runemarks: tuple[str, ...] = ()
    never: tuple[str, ...] = ()
    """Runemarks that rule it out."""
    terrain: bool = False
    """It is in play only with a piece that names it."""
    numbers: dict[str, int] = msgspec.field(default_factory=dict)
    origin: Origin = "house"
    ruling: str = ""
    note: str = ""
    hunting: bool = False
    """It is in play only against a monster."""

    @property
    def full_text(self) -> str:
        """A card's words name its own numbers in braces, so that correcting one corrects the other."""
        return self.text.format_map(self.numbers)

    @property
    def brief_text(self) -> str:
        return self.brief.format_map(self.numbers)


class Zone(Record, frozen=True):
    at: tuple[Inches, Inches]
    to: tuple[Inches, Inches] | None = None
    """The other end, if it is an edge rather than a point."""
    round: Stat = 1
    besieging: Stat | None = None
    """The round in which a siege's attacker brings this group on, if that is another."""


class Deployment(Record, frozen=True):
    """One side's zones on a 30″ by 22″ mat. The other side's are the same, turned half way round."""

    name: str
    dagger: Zone
    shield: Zone
    hammer: Zone
    origin: Origin = "house"
    note: str = ""
    territory: Annotated[float, msgspec.Meta(ge=0, le=20)] = 0
    """How far the defender's territory reaches from the left edge. With one, the fortification rules apply."""

    def zone(self, group: Group) -> Zone:
        return {"dagger": self.dagger, "shield": self.shield, "hammer": self.hammer}[group]

    def round_of(self, group: Group, attacking: bool) -> int:
        zone = self.zone(group)
        return zone.besieging if attacking and self.territory and zone.besieging else zone.round


class Faction(Record, frozen=True):
    name: str
    alliance: str
    all_heroes: bool = False
    """It has nobody but Heroes, so its own do not count towards the limit on them."""


class Warband(Record, frozen=True):
    name: str
    faction: str
    fighters: tuple[str, ...]
    """Profile ids, the leader first."""
    origin: Origin = "house"
    groups: tuple[Group, ...] = ()
    """The battle group of each fighter, if they have been picked beforehand."""


class Numbers(Record, frozen=True):
    """The figures of the core rules."""

    rounds: Stat = 4
    initiative_dice: Annotated[int, msgspec.Meta(ge=1, le=12)] = 6
    impact: tuple[Count, Count, Count, Count, Count, Count] = (3, 1, 1, 0, 0, 0)
    deployment: Stat = 3
    objective: Stat = 3
    disengage: Stat = 3
    treasure_slows: Count = 2
    treasure_least: Stat = 3
    points: Count = 1000
    fighters: tuple[Count, Count] = (3, 15)
    heroes: Count = 3
    allies: Count = 2
    thralls: Count = 3
    monsters: Count = 1


class Content(Record, frozen=True):
    """What one content file may hold. Every table is keyed by id."""

    factions: dict[str, Faction] = msgspec.field(default_factory=dict)
    fighters: dict[str, Profile] = msgspec.field(default_factory=dict)
    warbands: dict[str, Warband] = msgspec.field(default_factory=dict)
    abilities: dict[str, Card] = msgspec.field(default_factory=dict)
    victories: dict[str, Card] = msgspec.field(default_factory=dict)
    twists: dict[str, Card] = msgspec.field(default_factory=dict)
    deployments: dict[str, Deployment] = msgspec.field(default_factory=dict)
    pieces: dict[str, Piece] = msgspec.field(default_factory=dict)
    numbers: Numbers | None = None


class Posed(Record, frozen=True):
    """A fighter of a situation. Without `at` or `reserve`, it has been taken down."""

    key: str
    profile: str
    seat: Seat
    at: Place | None = None
    damage: Count = 0
    state: Literal["ready", "waiting", "done"] = "ready"
    reserve: Count = 0
    group: Group = "dagger"
    leader: bool = False
    treasure: bool = False
    ladder: bool = False


class Standing(Record, frozen=True):
    """A piece that a scenario places itself, without a map."""

    piece: str
    at: tuple[Inches, Inches]
    turn: Annotated[float, msgspec.Meta(ge=-360, le=360)] = 0
    key: str = ""


class Setup(Record, frozen=True):
    map: str = ""
    """A bundled map such as `warcry/delve`, or a Tiled file beside the scenario. Without one, a bare mat."""
    first: str = "darkoath-savagers"
    second: str = "tarantulos-brood"
    deployment: str = "first-blood"
    victory: str = "reaper"
    twist: str = "none"
    traits: bool = False
    coach: bool = False
    """Whether the tutorial's coach explains the rules to the first seat."""
    special_rules: bool | None = None
    """Whether rope bridges and war-horns have their rules. Unless it is stated, they do, and it is no option."""
    content: Content | None = None
    """The scenario's own fighters, warbands and pieces, which replace bundled ones of the same id."""
    terrain: Annotated[tuple[Standing, ...], msgspec.Meta(max_length=100)] = ()
    pits: Annotated[tuple[tuple[tuple[Inches, Inches], ...], ...], msgspec.Meta(max_length=30)] = ()
    running: tuple[str, ...] = ()
    flooded: tuple[str, ...] = ()
    fighters: Annotated[tuple[Posed, ...], msgspec.Meta(max_length=60)] = ()
    """With these, the battle starts in mid-game, and the keys below say where."""
    phase: Literal["initiative", "reserves", "combat", "activations", "scoring"] = "activations"
    round: Stat = 1
    turn: Seat = 0
    initiative: Seat = 0
    scores: tuple[Count, Count] = (0, 0)
    sets: tuple[tuple[tuple[Annotated[int, msgspec.Meta(ge=2, le=4)], Face], ...], ...] = ()
    """For each seat, the size and value of each set of ability dice."""
    wild: tuple[Count, Count] = (0, 0)
    objectives: tuple[Place, ...] = ()
    treasure: tuple[Place, ...] = ()
