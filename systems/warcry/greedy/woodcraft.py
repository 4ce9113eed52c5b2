"""What `greedy` makes of the Gnarlwood: where to stand, and when a special rule pays."""

import random
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import numpy as np

from ecs.components import Traits
from ecs.decisions import Answer, Decision
from ecs.world import World
from maps.mat import INCH, Body
from maps.mat_graph import Floats
from maps.mat_reach import Reach
from maps.mat_terrain import Solid
from systems.warcry import components as c
from systems.warcry import evaluation as ev
from systems.warcry.rules import abilities, bridges, feats, field, gnarlwood, siege
from systems.warcry.rules.actions import Actions

RULES = (gnarlwood.ALARM, gnarlwood.MISSILES, gnarlwood.POWER, gnarlwood.PIT)
_WORTH_A_TRIPLE = 5
_CREW = 2
_CALL = 90
"""The worth of sounding the alarm: about two fighters, a round early."""
_SUMMIT = 35
"""The worth of holding the Engine's top, for each round still to come."""


def _balance(world: World, fighter: int, harms: Iterable[tuple[int, float]]) -> float:
    """The harm to its enemies, less that to its friends."""
    own = field.seats(world)[fighter]
    return round(sum(value * (-1.2 if field.seats(world)[it] == own else 1) for it, value in harms), 3)


def cut_value(world: World, fighter: int, key: str) -> float:
    """A faller takes three dice of impact, and loses its height."""
    height = 120 if world.the(c.Plan).victory == "warcry.higher-ground" else 30
    damage = bridges.IMPACT_DICE * sum(field.numbers(world).impact) / 6
    fallers = [it for it in bridges.riders(world, key) if it != fighter]
    weakens, destroys = bridges.cutting_odds(world, fighter, key)
    harm = _balance(world, fighter, ((it, ev.damage_value(world, damage, it) + height) for it in fallers))
    return round(harm * (destroys + weakens / 3), 3)


def blast_value(world: World, fighter: int, key: str) -> float:
    victims = gnarlwood.blasted(world, key)
    return _balance(world, fighter, ((it, ev.damage_value(world, 3.5, it)) for it in victims))


def power_value(world: World, fighter: int, eye: Body) -> float:
    features = field.terrain(world).mat.features
    values = ((blast_value(world, fighter, it.key), it) for it in features)
    best = max(
        (value for value, it in values if value > 0 and gnarlwood.sees_feature(world, eye, it)), default=0
    )
    sides = gnarlwood.backlash(world, fighter)
    return best - ev.damage_value(world, (sides + 1) / 2 * bool(sides), fighter)


def push(actions: Actions) -> Answer:
    """Its strongest attack on the dearest enemy that it could push into a mawpit, if there is one."""
    world, fighter = actions.world, actions.fighter
    ripe = [
        (ev.worth(world, target) * (weapon.strength - 1), weapon.name, field.key(world, target))
        for weapon, target in actions.attacks
        if weapon.melee and gnarlwood.ripe(world, fighter, target, field.bodies(world)[target])
    ]
    return ("attack", *max(ripe)[1:]) if ripe else None


def wanted(actions: Actions, rule: str) -> bool:
    if rule == gnarlwood.POWER:
        return (
            power_value(actions.world, actions.fighter, field.bodies(actions.world)[actions.fighter])
            > _WORTH_A_TRIPLE
        )
    return rule != gnarlwood.PIT or push(actions) is not None


def deed(actions: Actions, usable: Iterable[str], attack_value: float) -> Answer:
    """Something to do with the terrain that is better than its best attack, if there is one."""
    world, fighter = actions.world, actions.fighter
    if rule := next((it for it in usable if it in RULES and wanted(actions, it)), None):
        return "ability", rule
    if feats.held(world, fighter, gnarlwood.PIT):
        return push(actions)
    if siege.LADDERS in actions.specials and not actions.refusal(("action", siege.LADDERS)):
        return "action", siege.LADDERS
    near = (
        bridges.within_reach(world, field.bodies(world)[fighter]) if bridges.CUT in actions.specials else ()
    )
    if max((cut_value(world, fighter, key) for key in near), default=0) > max(attack_value, 5):
        return "action", bridges.CUT
    return None


def undermanned(world: World, seat: int, body: Body) -> bool:
    """Whether a base would be on a fortification that a side should put another fighter on."""
    deck = gnarlwood.stood_on(field.terrain(world), body, "battlement")
    crew = gnarlwood.garrison(world, deck.feature, "battlement", field.sides(world)[seat]) if deck else ()
    return deck is not None and len(list(crew)) < _CREW


def poised(world: World, fighter: int) -> bool:
    """Whether it should act before its warband spends the triple that the Engine or the horn needs."""
    ground, body = field.terrain(world), field.bodies(world)[fighter]
    if not body.z or not any(size > 2 for size, _ in field.pool(world, field.seats(world)[fighter]).sets):
        return False
    if gnarlwood.stood_on(ground, body, "summit") and gnarlwood.POWER in world.the(Traits).rules:
        return power_value(world, fighter, body) > _WORTH_A_TRIPLE
    horn = any(it.beside(body, INCH) for it in ground.tagged("horn"))
    return horn and bool(gnarlwood.reserves(world, field.seats(world)[fighter]))


def _affordable(world: World, fighter: int, rule: str) -> bool:
    active = field.activation(world)
    unused = active is not None and active.fighter == fighter and not active.ability
    own = unused and rule in world.get(fighter, c.Fighter).abilities
    return own and bool(abilities.payments(world, fighter, field.card(world, rule)))


def _uses(world: World, fighter: int, reach: Reach) -> Iterator[Floats]:
    ground, body = field.terrain(world), field.bodies(world)[fighter]

    def close(tag: str) -> list[Solid]:
        return [it for it in ground.tagged(tag) if it.near(body.x, body.y, reach.limit + 2 * INCH)]

    def by(solid: Solid, gap: float) -> Any:
        return (ev.flat_gaps(reach, solid) <= gap) & (reach.z >= solid.bottom) & (reach.z <= solid.top)

    def on(solid: Solid) -> Any:
        return (ev.flat_gaps(reach, solid) <= 2) & (reach.z == solid.top)

    if _affordable(world, fighter, gnarlwood.ALARM) and gnarlwood.reserves(
        world, field.seats(world)[fighter]
    ):
        yield from (_CALL * by(it, body.radius + 950) for it in close("horn"))
    for deck in close("battlement") if _affordable(world, fighter, gnarlwood.MISSILES) else ():
        limit = field.card(world, gnarlwood.MISSILES).numbers["range"] * INCH
        if field.near(world, body.at((*deck.centre, deck.top)), field.enemies(world, fighter), limit):
            yield 30.0 * on(deck)
    for top in close("summit"):
        if all(it == fighter for it in gnarlwood.garrison(world, top.feature, "summit", field.bodies(world))):
            ready = _affordable(world, fighter, gnarlwood.POWER)
            now = power_value(world, fighter, body.at((*top.centre, top.top))) if ready else 0
            left = field.numbers(world).rounds - world.the(c.Battle).round
            later = (
                _SUMMIT * left
                if field.wounds_left(world, fighter) > gnarlwood.backlash(world, fighter)
                else 0
            )
            yield (max(0.0, now) + later) * on(top)
    for span in close("bridge") if bridges.CUT in world.the(Traits).rules else ():
        if (value := cut_value(world, fighter, span.feature)) > 0:
            yield value * (by(span, body.radius + 950) & ~on(span))
    if world.has(fighter, c.Ladder):
        for wall in close("palisade"):
            if field.deadly(world, wall, fighter):
                yield 40.0 * (by(wall, body.radius + 600) & (reach.z == 0))


def place_values(world: World, fighter: int, reach: Reach) -> Floats:
    """What the terrain adds to the worth of each node of a reach."""
    value = np.zeros(len(reach.x))
    for use in _uses(world, fighter, reach):
        value = np.maximum(value, use)
    ground, body = field.terrain(world), field.bodies(world)[fighter]
    for span in ground.tagged("bridge") if bridges.weakened(world) else ():
        if span.feature in bridges.weakened(world):
            value -= 15 * ((ev.flat_gaps(reach, span) <= 2) & (reach.z == span.top))
    for deck in ground.tagged("battlement"):
        walls = [it for it in ground.tagged("palisade") if it.feature == deck.feature]
        outside = gnarlwood.stood_on(ground, body, "battlement") is not deck
        if outside and any(
            it.near(body.x, body.y, reach.limit) and field.deadly(world, it, fighter) for it in walls
        ):
            value -= ev.damage_value(world, 2, fighter) * (
                (ev.flat_gaps(reach, deck) <= 2) & (reach.z == deck.top)
            )
    return value


def _best(value: Callable[[World, int, str], float]) -> Callable[[World, Decision, random.Random], Answer]:
    return lambda world, decision, rng: max(
        decision.domain.candidates(), key=lambda key: value(world, decision.subject, key)
    )


def _ladders(world: World, decision: Decision, rng: random.Random) -> Answer:
    """To those that are on the battlefield and can best bear a climb."""
    return max(
        decision.domain.candidates(),
        key=lambda keys: sum(
            field.wounds_left(world, it) for it in map(world.named, keys) if field.standing(world, it)
        ),
    )


POLICIES = {
    "bridge": _best(cut_value),
    "feature": _best(blast_value),
    "alarm": _best(lambda world, _, key: 0 if key == gnarlwood.NOBODY else ev.worth(world, world.named(key))),
    "ladders": _ladders,
}
