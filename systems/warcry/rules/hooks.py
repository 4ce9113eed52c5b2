"""The moments and values that special rules hook on.

A fighter has its battle traits and the rules of its effects. The table has those of the terrain, the victory
condition and the twist. Each comment lists the facts that a handler gets after `world, holder`.
"""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from ecs.components import Traits
from ecs.hooks import Modifier, Moment
from ecs.world import World
from maps.mat import Body, Spot
from maps.mat_terrain import Solid
from systems.warcry.components import Effects
from systems.warcry.odds import Strike
from systems.warcry.records import Weapon


class Cover(NamedTuple):
    rule: str
    words: str
    solid: Solid


class Peril(NamedTuple):
    """A die that the target of an attack rolls afterwards, because of where it stands."""

    rule: str
    words: str
    label: str
    """What the odds call a failure."""
    result: Literal["fall", "doom", "damage"]
    needs_critical: bool = False
    fails_on: int = 1
    dice: int = 0
    """The D6s of `damage`."""


class Snag(NamedTuple):
    """A D6 of damage on the way, at a spot on one leg of a move."""

    leg: int
    spot: Spot
    rule: str
    words: str


class Doom(NamedTuple):
    rule: str
    words: str


@dataclass
class Attack:
    """An attack action under way."""

    attacker: int
    target: int
    weapon: Weapon
    strike: Strike
    cover: Cover | None
    stood: Body | None = None
    """Where the target was when it was attacked."""
    faces: tuple[int, ...] = ()
    hits: int = 0
    criticals: int = 0


def rules_of(world: World, entity: int) -> tuple[str, ...]:
    effects, traits = world.find(entity, Effects), world.find(entity, Traits)
    rules = traits.rules if traits else ()
    if effects and effects.active:
        return (*rules, *(effect.rule for effect in effects.active if not effect.stat))
    return rules


TERRAIN_SET = Moment(rules_of)  # before anything else
SET_UP = Moment(rules_of)  # after deployment
COMBAT_STARTS = Moment(rules_of)
ACTIVATION_STARTS = Moment(rules_of)  # fighter
ACTIVATION_CLOSING = Moment(rules_of)  # fighter: before climbers fall
ACTIVATION_ENDS = Moment(rules_of)  # fighter
TRAVELLED = Moment(rules_of)  # fighter, route: of a move or a disengage
MOVED = Moment(rules_of)  # fighter: a move action is over, and it is still on the battlefield
ATTACKED = Moment(rules_of)  # attack
FELLED = Moment(rules_of)  # victim, attack or None; held by the table and by the fighter being activated

INITIATIVE_DICE = Modifier[int](rules_of)
MOVE = Modifier[int](rules_of)  # fighter; in inches, before treasure
TOUGHNESS = Modifier[int](rules_of)  # fighter; held by the table
VALUE = Modifier[int](rules_of)  # of an ability; held by its user
RANGE = Modifier[float](rules_of)  # attacker's body, target's body; the gap that counts; held by the attacker
NO_ATTACK = Modifier[str](rules_of)  # target; held by the attacker
SIGHT_LIMIT = Modifier[int](rules_of)  # nothing is visible at this distance or more
STRIKE = Modifier[Strike](rules_of)  # attacker, target, weapon, attacker's body; held by table and by both
COVER = Modifier[Cover | None](rules_of)  # attacker's body, target's body
PERILS = Modifier[tuple[Peril, ...]](rules_of)  # target, its body
SEQUELS = Modifier[tuple[Peril, ...]](rules_of)  # attack; for the odds alone, and held by the attacker
SNAGS = Modifier[tuple[Snag, ...]](rules_of)  # fighter, route
SHUNNED = Modifier[tuple[Solid, ...]](rules_of)  # platforms that it hurts to stand on
DOOM = Modifier[Doom | None](rules_of)  # body; why stopping there takes a fighter down
DEADLY = Modifier[bool](rules_of)  # solid, fighter
IMPACT = Modifier[int](rules_of)  # fighter; added to its impact rolls; held by all on the battlefield
TUMBLE = Modifier[int](rules_of)  # body; how far off it may land, if it cannot within the usual 2″
NO_TOKENS = Modifier[str](rules_of)  # spot; why no token may be put there
NO_DISENGAGE = Modifier[str](rules_of)  # fighter; held by the table and by the enemies within 1″
FREE_REACTION = Modifier[bool](rules_of)  # fighter, reaction
ARRIVING = Moment(rules_of)  # fighter: about to leave reserve, which a handler may put off
