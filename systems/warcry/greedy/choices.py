"""An answer for each kind of question."""

import random
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from ecs.decisions import Answer, Decision
from ecs.world import World
from maps.mat import INCH, Body, Spot, apart
from maps.mat_paths import Route
from maps.mat_reach import as_far_as
from systems.warcry import components as c
from systems.warcry import evaluation as ev
from systems.warcry.forecast import landing_harm
from systems.warcry.greedy import knacks, woodcraft
from systems.warcry.records import COSTS
from systems.warcry.rules import abilities, attacks, delve, field, hooks, moves
from systems.warcry.rules.actions import Actions, weapon_named
from systems.warcry.rules.reactions import DECLINE

_SAMPLES = 10
_WORTH_MOVING = 1
_WHEN_POSSIBLE = (
    "display-of-brutality",
    "creeping-summons",
    "eightfold-allies",
    "gifts-of-the-eightfold-watcher",
    "furious-rampage",
    "envenomed-projectile",
    "curse-of-withering",
    "reckoning",
    "scuttling-symbiosis",
)


def _horizon(paths: moves.Moves, actions: int) -> int:
    return paths.budget * (1 if paths.disengage or paths.goal else actions)


def _actions_left(actions: Actions) -> int:
    """Those that a move is planned over."""
    active = actions.world.the(c.Activation)
    if not actions.bonus:
        return min(active.actions, 2)
    return 1 + bool(actions.fighter == active.fighter and active.actions)


def groundwork(world: World, decision: Decision) -> None:
    """Most of the time of an answer goes on finding where the fighter can get to."""
    if isinstance(actions := decision.domain, Actions) and not actions.barred("move"):
        horizon = _horizon(actions.moves, _actions_left(actions))
        actions.moves.safe_ways[horizon] = actions.moves.reach(horizon, safe=True)


class Plan:
    """The best move that a fighter has, and how much better off it leaves the fighter than staying."""

    def __init__(self, paths: moves.Moves, actions: int) -> None:
        world, fighter = paths.world, paths.fighter
        self.route: Route | None = None
        self.gain = 0.0
        horizon = _horizon(paths, actions)
        reach = paths.safe_ways.pop(horizon, None) or paths.reach(horizon, safe=True)
        if not len(reach.x):
            return
        values = ev.place_values(world, fighter, reach, paths.budget * (actions - 1))
        values += np.round(woodcraft.place_values(world, fighter, reach), 2)
        start = paths.body
        here = int(np.argmin((reach.x - start.x) ** 2 + (reach.y - start.y) ** 2 + (reach.z - start.z) ** 2))
        now = values[here] if paths.space.terrain.surface(start.spot) and reach.cost[here] < INCH else -100
        values = np.where(reach.ends, values, -np.inf)
        if field.marked(world, fighter, "monster"):
            values[reach.z > 0] = -np.inf
        if paths.disengage or paths.goal:
            for other in [paths.goal] if paths.goal else field.enemies(world, fighter):
                close = ev.distances(reach, field.bodies(world)[other]) <= (990 if paths.goal else 1010)
                values[close != bool(paths.goal)] = -np.inf
        for index in np.argsort(-values, kind="stable")[:4].tolist():
            if values[index] > -1000 and (whole := reach.route(reach.spot(index))):
                self.route = next(self._stops(paths, whole, actions), None)
                if self.route:
                    self.gain = float(values[index] - now)
                    return

    @staticmethod
    def _stops(paths: moves.Moves, whole: Route, actions: int) -> Iterator[Route]:
        """On the way it may stop part of the way up a climb, but not where it would be engaged or hurt."""
        world, fighter = paths.world, paths.fighter
        for part in as_far_as(paths.space, whole, paths.budget):
            there, arrived = paths.body.at(part.end), part.end == whole.end
            steady = part.stance == "standing" or (part.stance == "climbing" and actions > 1)
            stuck = not arrived and part.stance != "standing" and bool(field.engaging(world, fighter, there))
            stuck = stuck or bool(field.overhangs(world, fighter, part.end))
            if steady and not stuck and not field.doom(world, there) and not paths.no_stop(part.end):
                yield part


def best_attack(actions: Actions) -> tuple[float, Answer]:
    world, fighter = actions.world, actions.fighter
    best: tuple[float, Answer] = 0, None
    for weapon, target in actions.attacks:
        value = ev.strike_value(world, attacks.declare(world, fighter, weapon, target).strike, target)
        value += 0.03 * ev.worth(world, target) * len(attacks.perils(world, target))
        if best[1] is None or value > best[0]:
            best = value, ("attack", weapon.name, field.key(world, target))
    return best


def wanted(actions: Actions, rule: str, fighting: bool) -> bool:
    world, fighter, short = actions.world, actions.fighter, rule.removeprefix("warcry.")
    if short in _WHEN_POSSIBLE or knacks.wanted(actions, rule):
        return True
    if short in ("onslaught", "deathblow", "a-vow-fulfilled"):
        return fighting and any(weapon.melee for weapon, _ in actions.attacks)
    if short == "respite":
        return world.get(fighter, c.Damage).points >= 4
    if short == "cower":
        return bool(field.engaging(world, fighter))
    if short == "silken-strangle-nets":
        return not field.engaging(world, fighter)
    if rule == "delve.engine-on":
        mechanism = delve.engine_at(world, field.bodies(world)[fighter], False)
        return mechanism is not None and ev.engine_value(world, fighter, mechanism.feature) > 10
    if rule == "delve.engine-off":
        return any(
            delve.stands_on(field.bodies(world)[it], delve.hazardous(world))
            for it in field.friends(world, fighter)
        )
    return short == "visions-of-glory" and world.the(c.Battle).round < field.numbers(world).rounds


def act(world: World, decision: Decision, rng: random.Random) -> Answer:
    actions = decision.domain
    assert isinstance(actions, Actions)
    fighter = actions.fighter
    value, attack = best_attack(actions)
    usable = [rule for rule in actions.abilities if not abilities.barred(world, fighter, rule)]
    usable.sort(
        key=lambda rule: (
            -knacks.rarity(field.card(world, rule)),
            -COSTS.get(field.card(world, rule).cost, 0),
        )
    )
    if deed := woodcraft.deed(actions, usable, value):
        return deed
    for rule in usable:
        if wanted(actions, rule, attack is not None):
            return "ability", rule
    count = _actions_left(actions)
    if not actions.barred("move"):
        plan = Plan(actions.moves, count)
        if plan.route and (plan.gain > _WORTH_MOVING + value or actions.goal):
            climbs = plan.route.spent("climb") > INCH
            for rule, helps in (
                *((rule, True) for rule in knacks.before_moving(world, fighter, plan.route)),
                ("warcry.skittering-ascent", climbs),
                ("warcry.rush", plan.gain > 25 and count > 1),
            ):
                if helps and rule in usable:
                    return "ability", rule
            return "move", plan.route.path
    elif not actions.barred("disengage") and (actions.bonus or (count > 1 and _should_leave(world, fighter))):
        route = Plan(actions.retreats, 1).route
        if route:
            return "disengage", route.path
    return attack or actions.stop


def _should_leave(world: World, fighter: int) -> bool:
    return delve.stands_on(field.bodies(world)[fighter], delve.hazardous(world))


def activate(world: World, decision: Decision, rng: random.Random) -> Answer:
    """Whoever can hit hardest now; failing that, whoever is nearest the middle."""

    def urgency(key: str) -> tuple[float, float]:
        fighter = world.named(key)
        blows = (
            ev.strike_value(world, ev.plain_strike(world, weapon, enemy), enemy)
            for enemy in field.engaging(world, fighter)
            for weapon in field.profile(world, fighter).weapons
        )
        first = 100 * woodcraft.poised(world, fighter)
        return max(blows, default=0) + first, -_from_middle(world, field.bodies(world)[fighter].spot)

    return max(decision.domain.candidates(), key=urgency)


def _from_middle(world: World, spot: Spot) -> int:
    mat = field.terrain(world).mat
    return round(apart(Body(*spot), Body(mat.width // 2, mat.depth // 2, 0)))


def deploy(world: World, decision: Decision, rng: random.Random) -> Answer:
    high = world.the(c.Plan).victory == "warcry.higher-ground"
    body = field.space(world, decision.subject).body

    def cost(spot: Spot) -> float:
        danger = field.terrain(world).pit_gap(body(spot)) < 520 or delve.stands_on(
            body(spot), delve.hazardous(world)
        )
        aloft = high or woodcraft.undermanned(world, decision.seat, body(spot))
        return _from_middle(world, spot) + spot[2] * (-3 if aloft else 1) + 9 * INCH * danger

    return min((decision.domain.sample(rng) for _ in range(_SAMPLES)), key=cost)


def token(world: World, decision: Decision, rng: random.Random) -> Answer:
    """As near to its own fighters as it can."""
    own = [field.bodies(world)[it] for it in field.sides(world)[decision.seat] if it != decision.subject]
    spots = (decision.domain.sample(rng) for _ in range(_SAMPLES))
    return min(spots, key=lambda spot: round(min((apart(Body(*spot), body) for body in own), default=0)))


def landing(world: World, decision: Decision, rng: random.Random) -> Answer:
    return max(
        decision.domain.candidates(), key=lambda spot: (landing_harm(world, decision.subject, spot), -spot[2])
    )


def reaction(world: World, decision: Decision, rng: random.Random) -> Answer:
    """It gives up an action when it is unlikely to live to use it, or when a dodge may save it."""
    options = [answer for answer in decision.domain.candidates() if answer != DECLINE]
    if not decision.about:
        if keen := next((it for it in options if knacks.worth_an_action(world, *it)), None):
            return keen
        return options[-1] if options[-1][1] == "warcry.the-masters-voice" else DECLINE
    attacker, target = world.named(decision.about[0]), decision.subject
    for option in options:
        if hooks.FREE_REACTION.apply(world, field.THE_TABLE, False, target, option[1]):
            return option
    weapon = weapon_named(world, attacker, decision.about[1])
    assert weapon is not None
    strike, wounds = attacks.declare(world, attacker, weapon, target).strike, field.wounds_left(world, target)
    if len(decision.about) > 2:
        criticals = sum(face >= strike.critical_on for face in decision.about[2])
        landed = sum(face >= min(strike.hit_on, strike.critical_on) for face in decision.about[2])
        saves = strike.damage(landed, 0) < wounds <= strike.damage(landed - criticals, criticals)
        return options[-1] if saves else DECLINE
    twice = strike._replace(attacks=strike.attacks * (1 + bool(world.the(c.Activation).actions)))
    return options[-1] if ev.prospects(twice, wounds)[0] > 0.6 else DECLINE


def target(world: World, decision: Decision, rng: random.Random) -> Answer:
    def appeal(key: str) -> float:
        other = world.named(key)
        if field.seats(world)[other] == decision.seat:
            return len(field.engaging(world, other))
        return ev.damage_value(world, decision.about[1], other)

    return max(decision.domain.candidates(), key=appeal)


def dice(world: World, decision: Decision, rng: random.Random) -> Answer:
    sign = -1 if abilities.POWERS[decision.about].valued else 1
    return min(decision.domain.candidates(), key=lambda it: (it[0], sign * it[1]))


def wild(world: World, decision: Decision, rng: random.Random) -> Answer:
    raises = [answer for answer in decision.domain.candidates() if isinstance(answer, tuple)]
    return max(raises, default="save")


def flood(world: World, decision: Decision, rng: random.Random) -> Answer:
    flooded = world.the(c.Works).flooded
    return max(
        decision.domain.candidates(),
        key=lambda it: round(ev.flood_value(world, decision.subject, flooded + it)),
    )


def wake(world: World, decision: Decision, rng: random.Random) -> Answer:
    def lead(objective: c.Objective) -> float:
        gaps = [
            min((apart(Body(*objective.spot), field.bodies(world)[it]) for it in side), default=99 * INCH)
            for side in field.sides(world)
        ]
        return round(gaps[1 - decision.seat] - gaps[decision.seat]) + 3 * INCH * (
            objective.holder == decision.seat
        )

    best = max((it for _, it in world.all(c.Objective) if not it.awake), key=lead)
    return best.name if lead(best) > -2 * INCH else "none"


def carry_on(world: World, decision: Decision, rng: random.Random) -> Answer:
    assert isinstance(decision.domain, moves.Moves)
    route = Plan(decision.domain, 1).route
    return route.path if route else ()


_POLICIES: dict[str, Callable[[World, Decision, random.Random], Any]] = {
    "action": act,
    "bonus": act,
    "activate": activate,
    "deploy": deploy,
    "token": token,
    "drop": token,
    "landing": landing,
    "reaction": reaction,
    "target": target,
    "dice": dice,
    "wild": wild,
    "flood": flood,
    "wake": wake,
    "carry-on": carry_on,
    "drain": lambda world, decision, rng: max(decision.domain.candidates(), key=len),
    "pick-up": lambda world, decision, rng: "yes" if ev.wants_treasure(world, decision.subject) else "no",
    "vow": lambda world, decision, rng: list(decision.domain.candidates())[1],
    "group": lambda world, decision, rng: decision.default,
    **woodcraft.POLICIES,
    **knacks.POLICIES,
}


def answer(world: World, decision: Decision, rng: random.Random) -> Answer:
    policy = _POLICIES.get(decision.kind)
    return policy(world, decision, rng) if policy else next(iter(decision.domain.candidates()))
