"""What attacks and places are worth to a fighter, in points' worth of fighters."""

import functools
from collections.abc import Callable, Iterator

import numpy as np

from ecs.world import World
from maps.mat import INCH, Body, Shape, length
from maps.mat_graph import Floats
from maps.mat_reach import Reach
from systems.warcry import components as c
from systems.warcry import odds
from systems.warcry.records import Weapon
from systems.warcry.rules import abilities, delve, field, movement, victory

PULL = 6 * INCH
"""The distance at which a goal pulls half as hard."""
Goal = Callable[[World, int, Reach], Iterator[Floats]]


def worth(world: World, fighter: int) -> float:
    return field.profile(world, fighter).points + 200 * (fighter in field.carriers(world))


@functools.lru_cache(maxsize=4096)
def prospects(strike: odds.Strike, wounds: int) -> tuple[float, float]:
    """The chance of taking a target down, and the share of its wounds that it can expect to lose."""
    chances = odds.spread(strike)
    lost = sum(min(damage, wounds) * chance for (damage, _), chance in chances.items())
    return float(odds.at_least(chances, wounds)), float(lost / wounds)


def strike_value(world: World, strike: odds.Strike, target: int) -> float:
    kill, share = prospects(strike, field.wounds_left(world, target))
    return round(worth(world, target) * (0.4 * kill + 0.6 * share), 3)


def damage_value(world: World, damage: float, target: int) -> float:
    return worth(world, target) * min(1.0, damage / field.wounds_left(world, target))


def plain_strike(world: World, weapon: Weapon, target: int) -> odds.Strike:
    return odds.Strike(weapon.attacks, weapon.strength, field.toughness(world, target), *weapon.damage)


def flood_value(world: World, user: int, flooded: tuple[str, ...]) -> float:
    """The harm to enemies, less that to friends, of turning an engine on with these sluices hazardous."""
    own = field.seats(world)[user]
    return sum(
        damage_value(world, 3.5 * dice, fighter) * (-1.2 if field.seats(world)[fighter] == own else 1)
        for fighter, dice in delve.scalded(world, user, flooded)
    )


def engine_value(world: World, user: int, engine: str) -> float:
    """What starting an engine is likely to be worth, on a middling roll."""
    flooded = world.the(c.Works).flooded
    options = delve.Sluices(field.terrain(world), engine, 3).candidates()
    return max(flood_value(world, user, (*flooded, *picked)) for picked in options)


def wants_treasure(world: World, fighter: int) -> bool:
    """The cursed relic is worth carrying only for a fighter that will outlast it."""
    if not movement.may_carry(world, fighter):
        return False
    burns = field.numbers(world).rounds - world.the(c.Battle).round + 1
    return world.the(c.Plan).victory != "warcry.cursed-relic" or field.wounds_left(world, fighter) > 5 * burns


def distances(reach: Reach, body: Body) -> Floats:
    return np.asarray(np.sqrt(np.maximum(reach.gaps(body), 0) ** 2 + (reach.z - body.z) ** 2))


def _drawn(gap: Floats, limit: float, value: float) -> Floats:
    """All of a value within a limit, and a pull towards it from outside."""
    return np.where(gap <= limit, value, 0.6 * value / (1 + np.maximum(gap - limit, 0) / PULL))


def _crowding(world: World, fighter: int, token: Body, reach: int) -> int:
    """How many more of its friends than of its enemies are near a token."""
    sides = field.friends(world, fighter), field.enemies(world, fighter)
    friends, enemies = (len(field.near(world, token, side, reach)) for side in sides)
    return friends - enemies


def _objectives(world: World, fighter: int, reach: Reach) -> Iterator[Floats]:
    radius = field.numbers(world).objective * INCH
    last = world.the(c.Battle).round >= field.numbers(world).rounds
    for _, objective in world.all(c.Objective):
        token = Body(*objective.spot)
        lead = _crowding(world, fighter, token, radius) + 0.5 * (
            objective.holder == field.seats(world)[fighter]
        )
        need = 1 if lead <= 0 else 0.4 if lead <= 1 else 0.15
        yield _drawn(
            distances(reach, token), radius - 100, need * (130 if objective.awake else 0 if last else 70)
        )


def _treasure(world: World, fighter: int, reach: Reach) -> Iterator[Floats]:
    for token in field.loose_treasure(world).values():
        gap = distances(reach, Body(*token.spot))
        if wants_treasure(world, fighter):
            yield _drawn(gap, 900, 250) / (1 + reach.cost / (5 * PULL))
        elif world.the(c.Plan).victory == "warcry.cursed-relic":
            yield _drawn(gap, 2900, 90)


def _quarters(world: World, fighter: int, reach: Reach) -> Iterator[Floats]:
    mat, bodies = field.terrain(world).mat, field.bodies(world)
    held = [victory.quarter_of(world, bodies[friend]) for friend in field.friends(world, fighter)]
    urgency = world.the(c.Battle).round / field.numbers(world).rounds
    margin = bodies[fighter].radius + 50
    for quarter in range(4):
        dx = np.maximum(margin - (reach.x - mat.width // 2) * (1 if quarter % 2 else -1), 0)
        dy = np.maximum(margin - (reach.y - mat.depth // 2) * (1 if quarter // 2 else -1), 0)
        yield _drawn(np.sqrt(dx * dx + dy * dy), 0, urgency * (20 if quarter in held else 150))


def flat_gaps(reach: Reach, shape: Shape) -> Floats:
    return reach.lattice.per_node(reach.lattice.fields.of(shape))[reach.nodes]


def _heights(world: World, fighter: int, reach: Reach) -> Iterator[Floats]:
    height = field.card(world, "warcry.higher-ground").numbers["height"] * INCH
    yield np.where(reach.z >= height, 200.0, 0)
    for platform in field.terrain(world).platforms:
        if height <= platform.top <= height + 2 * INCH:
            yield _drawn(distances(reach, Body(*platform.centre, platform.top)), 0, 200)


GOALS: dict[str, Goal] = {
    "warcry.ley-lines": _objectives,
    "warcry.treasure-hunters": _treasure,
    "warcry.cursed-relic": _treasure,
    "warcry.no-quarter": _quarters,
    "warcry.higher-ground": _heights,
}


def _fights(world: World, fighter: int, reach: Reach, spare: float) -> Iterator[Floats]:
    """`spare` is how far it can go and still attack."""
    body, timely = field.bodies(world)[fighter], np.where(reach.cost <= spare, 1.0, 0.45)
    others = sorted(field.enemies(world, fighter), key=lambda it: _range(body, field.bodies(world)[it]))
    for enemy in others[:6]:
        gap = distances(reach, field.bodies(world)[enemy])
        for weapon in field.profile(world, fighter).weapons:
            value = 15 + strike_value(world, plain_strike(world, weapon, enemy), enemy)
            reaches = (gap <= weapon.range * INCH - 30) & (gap >= weapon.least * INCH * 1.02)
            yield np.where(
                reaches, value * timely, 0.4 * value / (1 + np.abs(gap - weapon.range * INCH) / PULL)
            )


def _range(a: Body, b: Body) -> int:
    return round(length(a.x - b.x, a.y - b.y))


def _engines(world: World, fighter: int, reach: Reach) -> Iterator[Floats]:
    active, body = field.activation(world), field.bodies(world)[fighter]
    if not active or active.ability or "delve.engine-on" not in world.get(fighter, c.Fighter).abilities:
        return
    if abilities.payments(world, fighter, field.card(world, "delve.engine-on")):
        for it in field.terrain(world).tagged("mechanism"):
            if it.feature not in world.the(c.Works).running and it.near(
                body.x, body.y, reach.limit + 2 * INCH
            ):
                near = (flat_gaps(reach, it) <= body.radius + 950) & (reach.z <= it.top)
                yield np.where(near, engine_value(world, fighter, it.feature), 0.0)


def place_values(world: World, fighter: int, reach: Reach, spare: float) -> Floats:
    """What it is worth to stand at each node of a reach."""

    def best(values: Iterator[Floats]) -> Floats:
        return functools.reduce(np.maximum, values, np.zeros(len(reach.x)))

    if fighter in field.carriers(world):
        gaps = (distances(reach, field.bodies(world)[enemy]) for enemy in field.enemies(world, fighter))
        value = functools.reduce(np.minimum, gaps, np.full(len(reach.x), 14.0 * INCH)) / 100
    else:
        goal = GOALS.get(world.the(c.Plan).victory)
        value = best(_fights(world, fighter, reach, spare)) + best(_engines(world, fighter, reach))
        value += best(goal(world, fighter, reach)) if goal else 0
    pit = reach.lattice.pit[reach.nodes]
    value -= 12 * (pit < 520) + 10_000 * (pit < 10)
    for channel in delve.hazardous(world):
        value -= 400 * ((reach.z == channel.top) & (flat_gaps(reach, channel) <= 2))
    return np.asarray(np.round(value - np.minimum(reach.cost, reach.limit) / (8 * INCH), 2))
