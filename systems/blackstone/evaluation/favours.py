"""What the expert makes of errands, abilities and the ships' support."""

from collections.abc import Iterator
from typing import NamedTuple

from ecs.decisions import Answer
from ecs.world import World
from maps.hexes import Hex
from systems.blackstone.components import Combat, Expedition, Track, Wounds
from systems.blackstone.evaluation.outlook import Outlook
from systems.blackstone.evaluation.weights import weights_for
from systems.blackstone.rules.action import HIGHEST, Actions
from systems.blackstone.rules.lair import face_down
from systems.blackstone.rules.state import at, dice_of, free_slots, key, numbers, standing
from systems.blackstone.rules.weapons import arms

_REROLL_ADDS = 0.4


class Job(NamedTuple):
    key: str
    cost: int
    value: float
    target: tuple[Answer, ...] = ()


def support_price(world: World) -> float:
    """A support works once, so it is kept while there may be a greater need of it."""
    expedition, price = world.the(Expedition), weights_for(world).support
    if len(expedition.cards) < expedition.length or face_down(world):
        return price
    return price * 2 / (2 + world.the(Combat).turn)


def jobs(outlook: Outlook, actions: Actions, where: Hex, now: bool) -> Iterator[Job]:
    """What there is to do in a hex besides attacking and recuperating. Support is weighed only for `now`."""
    world, goal, weights = outlook.world, outlook.goals[outlook.explorer], outlook.weights
    if where in outlook.plan.tunnels:
        return
    costs = numbers(world).costs
    errand = weights.errand * (1 + (world.the(Combat).turn / weights.patience) ** 2)
    if where in goal.hexes and goal.kind == "eggs" and free_slots(world, outlook.explorer):
        yield Job("extract", costs["extract"], errand - weights.rousing * outlook.beast_is_about)
    if where in goal.hexes and goal.kind == "marker" and where not in outlook.enemies.beside:
        yield Job("search", costs["search"], errand)
    if where in outlook.exits and not outlook.plan.escape:
        yield Job("summon", costs["summon"], errand)
    if cry := actions.actions.get("rallying-cry"):
        near = outlook.plan.explorers.distances(where)
        helped = [e for e in standing(world) if e == outlook.explorer or near.get(at(world, e), 2) <= 1]
        if wounded := sum(world.get(explorer, Wounds).light > 0 for explorer in helped):
            yield Job(cry.key, cry.cost, 1.1 * weights.healing * wounded)
    if now and outlook.menaces:
        yield from (job for job in _support(outlook, actions) if job.value > 0)


def _support(outlook: Outlook, actions: Actions) -> Iterator[Job]:
    world, price, harms = outlook.world, support_price(outlook.world), outlook.harms(outlook.here)
    usable = {
        name: action
        for name in ("target-tracking", "tactics-attache", "scanning-matrix", "warp-cloud")
        if (action := actions.actions.get(name)) and actions.payments(action)
    }
    waiting = world.the(Track).waiting
    if action := usable.get("target-tracking"):
        grievous, offered = numbers(world).grievous_damage, actions.targets(action, HIGHEST)
        for arm in (arm for arm in arms(world, outlook.explorer) if arm.key in offered):
            blows = sorted(
                (menace.prize + harms[index]) * min(1, grievous / menace.left) * (0.5 if covered else 1)
                for index, band, covered in outlook.openings(outlook.here)
                if arm.weapon.dice[band] != "-"
                for menace in (outlook.menaces[index],)
                for _ in range(-(-menace.left // grievous))
            )
            if (attacks := arm.weapon.attacks_for(HIGHEST)) > 1:
                yield Job(action.key, action.cost, sum(blows[-attacks:]) - price, (arm.key,))
    groups = {menace.group: key(world, menace.group) for menace in outlook.menaces}
    if action := usable.get("tactics-attache"):
        for group, name in groups.items():
            yield Job(action.key, action.cost, _rerolls_on(outlook, group) - price, (name,))
    if action := usable.get("scanning-matrix"):
        for group, name in groups.items():
            if name in actions.targets(action, HIGHEST):
                after = sum(card in outlook.friends for card in waiting[waiting.index(group) :])
                saved = outlook.threat_of(group) * (1 - 0.6**after)
                yield Job(action.key, action.cost, saved - price, (name,))
    if action := usable.get("warp-cloud"):
        ranges = [outlook.plan.ranges.distances(at(world, explorer)) for explorer in standing(world)]
        fire = sum(
            harm
            for menace, harm in zip(outlook.menaces, harms, strict=True)
            if menace.waiting
            and menace.field.habits.shoots
            and all(near.get(menace.at) != 1 for near in ranges)
        )
        yield Job(action.key, action.cost, 0.6 * fire - price)


def _rerolls_on(outlook: Outlook, group: int) -> float:
    """What re-rolls add to the attacks that the party can still make on a group this turn."""
    world, harms = outlook.world, outlook.harms(outlook.here)
    members = [index for index, menace in enumerate(outlook.menaces) if menace.group == group]
    stake = sum(outlook.menaces[index].prize + harms[index] for index in members)
    wounds = sum(outlook.menaces[index].left for index in members)
    shooters = [
        outlook.explorer,
        *(friend for friend in outlook.friends if friend in world.the(Track).waiting),
    ]
    dice = sum(
        len(dice_of(world, shooter))
        for shooter in shooters
        if any(opening.target in members for opening in outlook.openings(at(world, shooter)))
    )
    return stake * (min(1, 1.2 * dice * (1 + _REROLL_ADDS) / wounds) - min(1, 1.2 * dice / wounds))
