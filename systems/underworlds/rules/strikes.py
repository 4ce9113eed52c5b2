"""Sizes up an attack before any die is rolled. The rules, the odds on screen and the bots all use this."""

from collections.abc import Iterable
from typing import NamedTuple

from ecs.events import Luck
from ecs.world import World
from maps.hexes import Hex
from systems.combat import luck
from systems.underworlds.components import Features, Match
from systems.underworlds.field import field_of
from systems.underworlds.records import Boost, Card, Weapon
from systems.underworlds.rules import dice
from systems.underworlds.rules.dice import Contest, Pool
from systems.underworlds.rules.fighters import (
    beside,
    enemies,
    friends,
    health,
    places,
    seats,
    standing,
    stats,
    tokens,
    wounds_on,
)

MELEE_RANGE = 2
_NOT_FOR_SPELLS = ("dice", "innate-fury", "reroll-attack")


class Strike(NamedTuple):
    """One attack on one target, with every modifier in force."""

    attacker: int
    weapon: Weapon
    target: int
    contest: Contest
    damage: int
    critical_damage: int
    """Both after the target's reductions."""
    knockback: int
    bounty: int
    tags: frozenset[str]
    supporters: tuple[int, int]
    guard: bool
    keywords: tuple[str, ...]
    cards: tuple[Card, ...]
    """The attacker's cards whose boosts fit this attack."""
    horn: int
    """The friend whose Horn counter it uses up, if one does."""


def targets(world: World, attacker: int, origin: Hex | None = None) -> list[tuple[Weapon, int]]:
    """Every weapon and enemy in range and sight, from where the attacker is or from another hex."""
    field, where = field_of(world), places(world)
    origin = origin or where[attacker]
    far, foes = field.distances(origin), enemies(world, seats(world)[attacker])
    return [
        (weapon, foe)
        for weapon in stats(world, attacker).weapons
        for foe in foes
        if far[where[foe]] <= weapon.range and (far[where[foe]] == 1 or field.sees(origin, where[foe]))
    ]


def ways_back(world: World, attacker: int, origin: Hex, target: int) -> list[Hex]:
    """The empty hexes next to the target that are further from an attacker at `origin`."""
    field, there, at = field_of(world), standing(world), places(world)[target]
    far = field.distances(origin)
    return [
        to
        for to in field.beside[at]
        if far[to] > far[at] and to not in field.blocked and there.get(to, attacker) == attacker
    ]


def reduced(world: World, target: int, damage: int) -> int:
    return max(damage - stats(world, target).totals.get("resist", 0), min(damage, 1))


def size_up(
    world: World,
    attacker: int,
    weapon: Weapon,
    target: int,
    origin: Hex | None = None,
    charge: bool = False,
    extra: Iterable[tuple[Card, Boost]] = (),
) -> Strike:
    """The attack as it would be made from `origin`, and with `extra` boosts that are not in force yet."""
    where, owners = places(world), seats(world)
    origin, seat = origin or where[attacker], owners[attacker]
    own, other = stats(world, attacker), stats(world, target)
    around = [it for it in beside(world, origin) if it != attacker]
    helpers = [it for it in beside(world, where[target]) if it != attacker and owners[it] == seat]
    hinderers = [it for it in around if it != target and owners[it] == owners[target]]
    tags = _tags(world, attacker, weapon, target, around, charge)

    gain: dict[str, int] = {}
    cards: list[Card] = []
    for card, boost in (*own.boosts, *extra):
        if tags.issuperset(boost.when) and boost.weapon in ("", weapon.id):
            amount = 0 if weapon.spell and boost.stat in _NOT_FOR_SPELLS else boost.amount
            if boost.per == "supporter":
                amount *= len(helpers)
            elif boost.per == "hunter-support":
                amount *= any("hunter" in stats(world, it).keywords for it in helpers)
            gain[boost.stat] = gain.get(boost.stat, 0) + amount
            cards.append(card)

    lead, guard = len(helpers) - len(hinderers), "guard" in tokens(world, target)
    horn = 0
    if weapon.spell:
        attack = dice.casting_pool(own.wizard, (weapon.symbol,), gain.get("reroll-casting", 0))
    else:
        horn = next((it for it in friends(world, seat) if "horn" in tokens(world, it)), 0)
        attack = Pool(
            dice.ATTACK,
            weapon.dice + gain.get("dice", 0),
            dice.successes((weapon.symbol,), lead),
            (dice.ANY_NUMBER,) if horn else (1,) * gain.get("reroll-attack", 0),
            ("fury",) * gain.get("innate-fury", 0),
        )
    keywords = tuple([word for word in ("cleave", "ensnare") if word in weapon.keywords or gain.get(word)])
    symbols = dice.defence_symbols(other.symbol, guard, "cleave" in keywords, "ensnare" in keywords)
    rerolls = (1,) * other.totals.get("reroll-defence", 0)
    defence = Pool(dice.DEFENCE, other.defence, dice.successes(symbols, -lead), rerolls)
    trapped = not guard and not world.the(Match).tutorial and not ways_back(world, attacker, origin, target)
    damage = weapon.damage + gain.get("damage", 0)
    damage += weapon.charge_damage * charge + weapon.adjacent_damage * ("adjacent" in tags)
    return Strike(
        attacker,
        weapon,
        target,
        Contest(attack, defence, trapped),
        reduced(world, target, damage),
        reduced(world, target, damage + weapon.grievous),
        weapon.knockback + gain.get("knockback", 0),
        gain.get("bounty", 0),
        tags,
        (len(helpers), len(hinderers)),
        guard,
        keywords,
        tuple(cards),
        horn,
    )


def _tags(
    world: World, attacker: int, weapon: Weapon, target: int, around: list[int], charge: bool
) -> frozenset[str]:
    keywords = stats(world, attacker).keywords
    facts = (
        ("attack", True),
        ("melee" if weapon.range <= MELEE_RANGE else "ranged", True),
        ("range-1", weapon.range == 1),
        ("spell", weapon.spell),
        ("charge", charge),
        ("adjacent", target in around),
        ("by-hunter", "hunter" in keywords),
        ("by-leader", "leader" in keywords),
        ("at-quarry", "quarry" in stats(world, target).keywords),
        ("bloodied", any(wounds_on(world, it) for it in (attacker, *around))),
        ("unwounded", not wounds_on(world, target)),
        ("on-objective", places(world)[target] in world.the(Features).objectives),
    )
    return frozenset([tag for tag, holds in facts if holds])


def luck_of(world: World, strike: Strike, hit: bool, critical: bool) -> Luck | None:
    """The damage of a result against the odds. It is worked out only if a journal will keep it."""
    if world.events is None:
        return None
    left, chances, sides = health(world, strike.target), dice.odds(strike.contest), seats(world)
    plain, grievous = (max(0, min(left, damage)) for damage in (strike.damage, strike.critical_damage))
    spread = (0, 1 - chances.hit), (plain, chances.hit - chances.critical), (grievous, chances.critical)
    return luck(sides[strike.attacker], sides[strike.target], hit * (grievous if critical else plain), spread)


def kill_chance(world: World, strike: Strike) -> float:
    """The chance that the attack's own damage takes the target out of action."""
    left, chances = health(world, strike.target), dice.odds(strike.contest)
    if strike.damage >= left:
        return float(chances.hit)
    return float(chances.critical) if strike.critical_damage >= left else 0.0
