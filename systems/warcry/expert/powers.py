"""What abilities are worth, and what their dice would be worth to somebody else."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from ecs.world import World
from maps.mat import INCH
from maps.mat_graph import Floats
from systems.warcry import components as c
from systems.warcry import greedy
from systems.warcry.expert import weights as w
from systems.warcry.expert import words
from systems.warcry.expert.blows import D6, Volley, volley_of
from systems.warcry.expert.outlook import Outlook
from systems.warcry.expert.survey import Survey
from systems.warcry.greedy import woodcraft
from systems.warcry.records import COSTS, Weapon
from systems.warcry.rules import abilities, attacks, delve, field, hooks
from systems.warcry.rules.actions import Actions

RUSH, ENGINE = "warcry.rush", "delve.engine-on"
Numbers = dict[str, int]


def _faces(damage: Callable[[int], int]) -> tuple[int, ...]:
    return tuple(damage(face) for face in D6)


def _sweep(n: Numbers, value: int, toughness: int) -> Volley:
    return Volley(_faces(lambda face: value if face >= n["full"] else int(face >= n["graze"])), 1)


SHOTS: dict[str, Callable[[Numbers, int, int], Volley]] = {
    "warcry.blowpipe": lambda n, value, _: Volley(
        _faces(lambda face: field.half(value) * (face >= n["on"])), n["dice"]
    ),
    "warcry.envenomed-projectile": lambda n, value, _: Volley(
        _faces(lambda face: value if face >= n["full"] else field.half(value) * (face >= n["on"])), n["dice"]
    ),
    "warcry.engulfing-flames": lambda n, value, _: Volley(
        _faces(lambda face: n["damage"] * (face >= n["on"])), value
    ),
    "warcry.hooked-net": lambda n, value, _: Volley(_faces(lambda face: face * (face >= n["on"])), 1),
    "warcry.lethal-injection": lambda n, value, toughness: Volley(
        _faces(lambda face: n["damage"] * (face > toughness)), value
    ),
    "warcry.furious-rampage": _sweep,
    "warcry.slashing-attack": _sweep,
}
"""The abilities that roll for damage, given their card's numbers, their value and the target's Toughness."""
_BONUS_ATTACKS = (
    "warcry.unleash-the-raging-taurus",
    "warcry.ensnaring-strike",
    "warcry.gifts-of-the-eightfold-watcher",
    "warcry.display-of-brutality",
    "warcry.lay-to-waste",
    "warcry.reckoning",
)
_SUMMONS = "warcry.creeping-summons", "warcry.eightfold-allies"


class Use(NamedTuple):
    worth: float
    """Less the price of its dice."""
    rule: str
    reason: str
    target: int = 0


def affordable(world: World, fighter: int, rule: str) -> bool:
    active = field.activation(world)
    if (active and active.ability) or rule not in world.get(fighter, c.Fighter).abilities:
        return False
    return bool(abilities.payments(world, fighter, field.card(world, rule)))


def rush(world: World, fighter: int) -> int:
    """What Rush adds to a Move. Treasure may take all of that away again, so a carrier does not count on it."""
    return field.card(world, RUSH).numbers["move"] * INCH * (fighter not in field.carriers(world))


def price(outlook: Outlook, fighter: int, rule: str) -> float:
    """What its friends lose if a fighter spends the dice. Most is lost by one that needs Rush to score."""
    world, row, card = outlook.world, outlook.row[fighter], field.card(outlook.world, rule)
    if card.cost not in COSTS:
        return 0
    seat = int(outlook.seat[row])
    sets = sum(size > 1 for size, _ in field.pool(world, seat).sets)
    waiting = (outlook.seat == seat) & (outlook.actions > 0)
    waiting[row] = waiting[outlook.placed :] = False
    short = outlook.far - (outlook.actions * outlook.move)[:, None]
    needy = waiting[:, None] & (short > 0) & (short < outlook.actions[:, None] * INCH)
    needs = np.sort((outlook.sway[:, :, 0] * needy).max(axis=1, initial=0))[::-1]
    size = min(abilities.payments(world, fighter, card), default=(2, 0))[0]
    plain = w.SET * (size - 1) * min(1, int(waiting.sum()) / (2 * max(sets, 1)))
    return max(plain, 0.6 * float(needs[sets - 1]) if 0 < sets <= len(needs) else 0)


def _value(world: World, fighter: int, rule: str) -> int:
    best = max(value for _, value in abilities.payments(world, fighter, field.card(world, rule)))
    return int(hooks.VALUE.apply(world, (fighter,), best))


def shot(outlook: Outlook, rule: str, value: int, target: int) -> Volley:
    return SHOTS[rule](field.card(outlook.world, rule).numbers, value, outlook.toughness[target])


def flood_worth(outlook: Outlook, user: int, flooded: tuple[str, ...]) -> float:
    """The harm to enemies, less that to friends, of turning an engine on with these sluices hazardous."""
    own = outlook.seat[outlook.row[user]]
    scalded = ((outlook.row[it], dice) for it, dice in delve.scalded(outlook.world, user, flooded))
    return sum(
        outlook.harm(Volley(D6, dice), row) * (-1 if outlook.seat[row] == own else 1) for row, dice in scalded
    )


def _engine_worth(outlook: Outlook, user: int, engine: str) -> float:
    flooded = outlook.world.the(c.Works).flooded
    options = delve.Sluices(field.terrain(outlook.world), engine, 3).candidates()
    return max(flood_worth(outlook, user, (*flooded, *picked)) for picked in options)


def chances(survey: Survey) -> Floats:
    """The worth of the best ability that the fighter could use from each point."""
    worths = [np.zeros(len(survey.points.x)), *(it for _, it in openings(survey))]
    return np.asarray(np.max(worths, axis=0))


def openings(survey: Survey) -> Iterator[tuple[str, Floats]]:
    """Each ability that depends on where the fighter stands, with its worth from each point."""
    outlook, fighter, world = survey.outlook, survey.fighter, survey.outlook.world
    for rule in (it for it in SHOTS if affordable(world, fighter, it)):
        value, reach = _value(world, fighter, rule), field.card(world, rule).numbers["range"] * INCH
        harms = np.array([outlook.harm(shot(outlook, rule, value, it), it) for it in survey.enemies])
        found = harms[:, None] * (survey.gaps[survey.enemies] <= reach)
        total = found.sum(axis=0) if SHOTS[rule] is _sweep else found.max(axis=0, initial=0)
        yield rule, total - price(outlook, fighter, rule)
    for it in field.terrain(world).tagged("mechanism") if affordable(world, fighter, ENGINE) else ():
        x, y, z = survey.points
        outside = np.max([nx * x + ny * y - offset for nx, ny, offset in it.sides], axis=0)
        near = (outside <= survey.radius + 0.85 * INCH) & (z <= it.top)
        if near.any() and it.feature not in world.the(c.Works).running:
            worth = _engine_worth(outlook, fighter, it.feature) - price(outlook, fighter, ENGINE)
            yield ENGINE, near * worth


def uses(outlook: Outlook, actions: Actions, attack: tuple[Weapon, int] | None) -> Iterator[Use]:
    """The abilities that would do some good now. `attack` is the one that the fighter means to make next."""
    world, fighter = outlook.world, actions.fighter
    for rule in actions.abilities:
        if not abilities.barred(world, fighter, rule) and (use := _use(outlook, actions, rule, attack)):
            yield use._replace(worth=use.worth - price(outlook, fighter, rule))


def _use(outlook: Outlook, actions: Actions, rule: str, attack: tuple[Weapon, int] | None) -> Use | None:
    world, fighter, row = outlook.world, actions.fighter, outlook.row[actions.fighter]
    card = field.card(world, rule)
    brief = words.sentence(card.brief.format_map(card.numbers))
    if rule in SHOTS:
        return _shoot(outlook, fighter, rule)
    if rule == ENGINE and (mechanism := delve.engine_at(world, field.bodies(world)[fighter], False)):
        worth = _engine_worth(outlook, fighter, mechanism.feature)
        return Use(worth, rule, "The sluices would scald the enemy more than its own side")
    if rule == "warcry.respite":
        healed = min(_value(world, fighter, rule), world.get(fighter, c.Damage).points)
        share = healed / (outlook.wounds[row] + healed) * outlook.wounds[row]
        return Use(0.7 * share * outlook.per_wound[row], rule, f"Heals up to {healed} damage")
    if rule in ("warcry.onslaught", "warcry.deathblow", "warcry.merciless-cruelty"):
        return _sharpen(outlook, fighter, rule, *attack) if attack else None
    if rule in _BONUS_ATTACKS:
        harms = (
            outlook.harm(outlook.volley(weapon, outlook.row[it]), outlook.row[it])
            for weapon, it in attacks.possible(world, fighter)
        )
        return Use(max(harms, default=0) + w.KNACK, rule, brief)
    if rule in _SUMMONS:
        return Use(w.KNACK * (outlook.rounds + 1), rule, "Brings a Spider Swarm back")
    if rule == "warcry.a-vow-fulfilled" and attack:
        worth = 0.15 * outlook.might[row] * words.kill_chance(world, fighter, *attack, 2)
        return Use(worth, rule, "It grows stronger if it takes its target down")
    if rule in woodcraft.RULES or not greedy.wanted(actions, rule, attack is not None):
        return None
    return Use(w.KNACK, rule, brief)


def _shoot(outlook: Outlook, fighter: int, rule: str) -> Use:
    world, value = outlook.world, _value(outlook.world, fighter, rule)
    reach = field.card(world, rule).numbers["range"]
    seen = [outlook.row[it] for it in field.visible(world, fighter, field.enemies(world, fighter), reach)]
    harms = {it: outlook.harm(shot(outlook, rule, value, it), it) for it in seen}
    best = max(harms, key=lambda it: round(harms[it], 4))
    worth = sum(harms.values()) if SHOTS[rule] is _sweep else harms[best]
    target = outlook.fighters[best]
    return Use(
        worth, rule, words.sentence(words.odds(world, shot(outlook, rule, value, best), target)), target
    )


def _sharpen(outlook: Outlook, fighter: int, rule: str, weapon: Weapon, target: int) -> Use | None:
    world, row = outlook.world, outlook.row[target]
    numbers, count = field.card(world, rule).numbers, world.the(c.Activation).actions
    strike = attacks.declare(world, fighter, weapon, target).strike
    if rule == "warcry.merciless-cruelty" and world.get(target, c.Damage).points >= numbers["damage"]:
        better, count = strike._replace(critical_on=numbers["on"]), 1
    elif rule == "warcry.deathblow" and weapon.melee:
        extra = _value(world, fighter, rule)
        better, count = strike._replace(hit=strike.hit + extra, critical=strike.critical + extra), 1
    elif rule == "warcry.onslaught" and weapon.melee:
        better = strike._replace(attacks=strike.attacks + numbers["attacks"])
    else:
        return None
    before, after = volley_of(strike).times(count), volley_of(better).times(count)
    reason = f"With it, {words.odds(world, after, target)}" + " in two attacks" * (count == 2)
    return Use(outlook.harm(after, row) - outlook.harm(before, row), rule, reason, target)
