"""One attack as numbers: what is rolled, with every modifier, and what comes of the dice.

`settle` both decides a real attack and, run over every result, gives the odds that players see.
"""

import functools
from collections.abc import Callable
from typing import NamedTuple

from ecs.chance import Die, Flow
from ecs.components import TABLE, Position
from ecs.world import World
from maps.hexes import Hex
from systems.blackstone.components import Hostile
from systems.blackstone.records import Weapon
from systems.blackstone.rules.dice import BLANK, CRITICAL, Rolled, SecondChance, action_roll
from systems.blackstone.rules.moments import ATTACKING, DEFENDING
from systems.blackstone.rules.space import distance, foes, gives_cover, look, visible_foes
from systems.blackstone.rules.state import at, card_of, in_force, is_explorer, library, profile, side
from systems.combat import exact


class Shot(NamedTuple):
    attacker: int
    """0 for a trap, a fire or the fortress itself."""
    target: int
    weapon_key: str
    weapon: Weapon
    distance: int
    dice: tuple[Die, ...]
    defence: tuple[Die, ...]
    cover: bool
    reroll: str = ""
    """The rule by which a failed attack roll is rolled again."""
    defence_reroll: str = ""
    critical: bool = False
    """The attack roll is a critical without being rolled."""
    rules: tuple[str, ...] = ()
    """The rules that changed this shot."""
    cover_lost_to: str = ""
    """The rule by which a target behind cover has none."""


class Manner(NamedTuple):
    """How an attack is made. Each field names the rule that gives it, or is empty."""

    aimed: str = ""
    reroll: str = ""
    critical: str = ""


PLAINLY = Manner()


class Settled(NamedTuple):
    attack: Rolled
    hit: int
    """The attack's result after cover."""
    defence: Rolled | None
    harm: int


def line_up(
    world: World,
    attacker: int,
    target: int,
    weapon_key: str,
    weapon: Weapon,
    manner: Manner = PLAINLY,
    start: Hex | None = None,
) -> Shot:
    """An attack with every modifier in force. Off the board, as in a challenge, it is made at range 1."""
    steps, cover, lost_to = 1, False, ""
    if world.has(attacker, Position):
        steps = distance(world, attacker, at(world, target), start)
        ray = look(world, attacker, at(world, target), start)
        cover = gives_cover(world, ray)
        if ray and ray.covered and not cover:
            lost_to = "twist.no-cover"
        elif cover and (weapon.ignores_cover or manner.aimed):
            cover, lost_to = False, manner.aimed or "blackstone.ignores-cover"
    card, pools, hostile = card_of(world, target), library(world).pools, world.find(target, Hostile)
    defence = pools[profile(world, target).defence if hostile else side(world, card).defence]
    if hostile and world.has(attacker, Hostile):
        defence = ()
    dice = pools[weapon.pool(steps)]
    shot = Shot(
        attacker,
        target,
        weapon_key,
        weapon,
        steps,
        dice,
        defence,
        cover,
        manner.reroll,
        cover_lost_to=lost_to,
    )
    shot, attacking = ATTACKING.explain(world, (card_of(world, attacker), TABLE), shot)
    offered = shot.reroll
    shot, defending = DEFENDING.explain(world, (card, hostile.group) if hostile else (card,), shot)
    if shot.reroll != offered:
        attacking = tuple(rule for rule in attacking if rule != offered)
    rules = tuple(filter(None, (manner.critical, lost_to, *attacking, *defending)))
    return shot._replace(critical=bool(manner.critical), rules=rules) if rules else shot


def without_cover(shot: Shot, rule: str) -> Shot:
    return shot._replace(cover=False, cover_lost_to=rule) if shot.cover else shot


def in_range(world: World, weapon: Weapon, steps: int) -> bool:
    return weapon.pool(steps) != "-" and (steps <= 3 or not in_force(world, "twist.short-sight"))


def targets(world: World, attacker: int, weapon: Weapon, start: Hex | None = None) -> list[int]:
    """Visible enemies that the weapon reaches. An engaged attacker must choose an adjacent one."""
    start = start or at(world, attacker)
    return [
        foe
        for foe, where in visible_foes(world, attacker, start)
        if reaches(world, attacker, weapon, start, where)
    ]


def reaches(world: World, attacker: int, weapon: Weapon, start: Hex, to: Hex) -> bool:
    """Whether an enemy that can be seen in this hex may be attacked."""
    steps = distance(world, attacker, to, start)
    return in_range(world, weapon, steps) and (steps == 1 or start not in foes(world, attacker).beside)


def settle(
    shot: Shot,
    attack_again: SecondChance | None = None,
    defend_again: Callable[[int], SecondChance | None] | None = None,
) -> Flow[Settled]:
    """Roll the attack, lower it a step for cover, then lower it a step for each step of the defence roll."""
    if shot.critical:
        attack = Rolled(CRITICAL)
    else:
        attack = yield from action_roll(
            "attack", shot.dice, shot.reroll, attack_again, shot.attacker, shot.target, shot.weapon.name
        )
    hit = max(BLANK, attack.result - shot.cover)
    if hit == BLANK or not shot.defence:
        return Settled(attack, hit, None, hit)
    again = defend_again(hit) if defend_again else None
    defence = yield from action_roll(
        "defence", shot.defence, shot.defence_reroll, again, shot.target, shot.attacker
    )
    return Settled(attack, hit, defence, max(BLANK, hit - defence.result))


ANY_WEAPON = Weapon("", ("-", "-", "-"))


def harm_chances(shot: Shot) -> tuple[float, float, float]:
    """The exact chance of no harm, a wound and a grievous wound, if no inspiration is spent."""
    return _harm_chances(shot.dice, shot.defence, shot.cover, shot.reroll, shot.defence_reroll, shot.critical)


@functools.lru_cache(maxsize=2048)
def _harm_chances(
    dice: tuple[Die, ...],
    defence: tuple[Die, ...],
    cover: bool,
    reroll: str,
    defence_reroll: str,
    critical: bool,
) -> tuple[float, float, float]:
    def resolve() -> Flow[int]:
        shot = Shot(0, 0, "", ANY_WEAPON, 1, dice, defence, cover, reroll, defence_reroll, critical)
        return (yield from settle(shot)).harm

    found = exact(resolve) if dice else {}
    return float(found.get(0, not dice)), float(found.get(1, 0)), float(found.get(2, 0))


def is_by_explorer(world: World, shot: Shot) -> bool:
    return is_explorer(world, shot.attacker)
