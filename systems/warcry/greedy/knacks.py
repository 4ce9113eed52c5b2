"""When `greedy` uses the abilities of the Gnarlwood's warbands, of monsters and of those who hunt them."""

import random
from collections.abc import Callable
from typing import Any

from ecs.decisions import Answer, Decision
from ecs.world import World
from maps.mat import INCH, Body, Spot, across, apart, length
from maps.mat_paths import Route
from systems.warcry import components as c
from systems.warcry.records import GROUPS, Card, Group
from systems.warcry.rules import demolition, field, hashut, huanchi, monsters, muster
from systems.warcry.rules.actions import Actions

_WHEN_POSSIBLE = {
    "lay-to-waste", "cold-blooded-commander", "engulfing-flames", "unleash-the-raging-taurus", "gruesome-harvest",
    "blowpipe", "hooked-net", "lethal-injection", "slashing-attack", "ensnaring-strike", "tide-of-serpents",
    "drag-and-maul", "tail-whip", "fiery-breath", "bloody-trophy", "hurl-masonry", "binding-ropes", "taunt",
}  # fmt: skip
_CHARGES = monsters.CHARGE, hashut.STAMPEDE
_ASH_SAMPLES = 30


def _enemies_within(world: World, fighter: int, inches: int) -> list[int]:
    return field.near(world, field.bodies(world)[fighter], field.enemies(world, fighter), inches * INCH)


def _demolition_value(world: World, monster: int, key: str) -> int:
    own = field.seats(world)[monster]
    riders = demolition.riders(world, demolition.doomed(world, key))
    return sum(-1 if field.seats(world)[it] == own else 1 for it in riders)


def rarity(card: Card) -> int:
    """An ability that few can use is tried before a common one."""
    return len(card.runemarks) + card.hunting


def wanted(actions: Actions, rule: str) -> bool:
    world, fighter = actions.world, actions.fighter
    targets, engaged = [it for _, it in actions.attacks], field.engaging(world, fighter)
    match rule.removeprefix("warcry."):
        case "merciless-cruelty":
            least = field.card(world, rule).numbers["damage"]
            return any(world.get(it, c.Damage).points >= least for it in targets)
        case "envenomed-weapons":
            return bool(targets)
        case "wrath-of-the-old-ones":
            return any(weapon.melee for weapon, _ in actions.attacks)
        case "go-for-the-eyes":
            return any(field.marked(world, it, "monster") for it in targets)
        case "ash-bomb" | "leonine-roar":
            return len(_enemies_within(world, fighter, 6)) > 1
        case "hurled-bolas" | "bellow-of-the-carnosaur":
            return any(field.state(world, it) != "done" for it in _enemies_within(world, fighter, 6))
        case "call-of-the-hunt":
            beasts = (it for it in field.friends(world, fighter) if field.marked(world, it, "beast"))
            return any(_enemies_within(world, it, field.profile(world, it).move) for it in beasts)
        case "hit-and-run":
            return bool(_enemies_within(world, fighter, 8))
        case "nimble-retreat":
            return not world.the(c.Activation).actions
        case "monstrous-reach":
            body = field.bodies(world)[fighter]
            reach = max(it.range for it in field.profile(world, fighter).weapons)
            gaps = (across(body, field.bodies(world)[it]) for it in field.enemies(world, fighter))
            return not targets and not engaged and any(gap <= reach * INCH for gap in gaps)
        case "demolishing-rampage":
            return any(
                _demolition_value(world, fighter, it) > 0 for it in demolition.within_reach(world, fighter)
            )
    return rule.removeprefix("warcry.") in _WHEN_POSSIBLE


def before_moving(world: World, fighter: int, route: Route) -> list[str]:
    """The abilities that would make more of a move."""
    arrives = field.engaging(world, fighter, field.bodies(world)[fighter].at(route.end))
    return [*(_CHARGES if arrives else ()), *["warcry.agile-climbers"] * (route.spent("climb") > INCH)]


def worth_an_action(world: World, key: str, rule: str) -> bool:
    """Whether to make a reaction that no attack roll hangs on."""
    fighter, active = world.named(key), world.the(c.Activation)
    if rule == huanchi.SLIPPERY:
        return active.actions > 0
    if rule == hashut.BREATH:
        damage = field.card(world, rule).numbers["damage"]
        return (
            field.wounds_left(world, active.fighter) <= damage or field.toughness(world, active.fighter) <= 2
        )
    if rule == monsters.DESTRUCTION:
        own = field.seats(world)[fighter]
        lead = sum(
            -1 if field.seats(world)[it] == own else 1 for it in monsters.shaken(world, active.fighter)
        )
        return lead > bool(field.engaging(world, fighter))
    return False


def _ash(world: World, decision: Decision, rng: random.Random) -> Answer:
    enemies = [field.bodies(world)[it] for it in field.enemies(world, decision.subject)]
    radius = field.card(world, hashut.ASH).numbers["radius"] * INCH

    def caught(spot: Spot) -> int:
        return sum(apart(Body(*spot), enemy) <= radius for enemy in enemies)

    return max((decision.domain.sample(rng) for _ in range(_ASH_SAMPLES)), key=caught)


def _delay(world: World, seat: int, group: Group) -> tuple[int, int]:
    """How late a group arrives, and how far from the middle."""
    mat, (x, y, _, _) = field.terrain(world).mat, muster.zone_line(world, group, False)
    return muster.round_due(world, seat, group), round(length(x - mat.width / 2, y - mat.depth / 2))


def _hidden_hunter(world: World, decision: Decision, rng: random.Random) -> Answer:
    """The last of a group joins one that starts nearer the middle."""
    better = any(
        _delay(world, decision.seat, group) < _delay(world, decision.seat, decision.about) for group in GROUPS
    )
    return list(decision.domain.candidates())[-1] if better else "none"


POLICIES: dict[str, Callable[[World, Decision, random.Random], Any]] = {
    "ash": _ash,
    "hidden-hunter": _hidden_hunter,
    "regroup": lambda world, decision, rng: min(
        decision.domain.candidates(), key=lambda it: _delay(world, decision.seat, it)
    ),
    "monster-group": lambda world, decision, rng: decision.default,
    "demolish": lambda world, decision, rng: max(
        decision.domain.candidates(), key=lambda key: _demolition_value(world, decision.subject, key)
    ),
}
