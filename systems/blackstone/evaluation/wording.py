"""The expert's reasons, in a player's words."""

from ecs.components import Position
from ecs.world import World
from maps.hexes import Hex
from systems.blackstone.evaluation.outlook import Outlook
from systems.blackstone.odds import slaying_chance
from systems.blackstone.rules.shots import Shot, harm_chances
from systems.blackstone.rules.space import adjacent_foes, layout
from systems.blackstone.rules.state import at, is_explorer, name, numbers, wounds_left
from systems.combat import percent
from systems.wording import hexes, plural

_WORTH_TELLING = 0.15


def about_shot(world: World, shot: Shot, attacks: int = 1) -> str:
    """ "62% to slay Ur-Ghul 2, which is next to Draik"."""
    who, slays = name(world, shot.target), slaying_chance(world, shot, attacks)
    _, wound, grievous = harm_chances(shot)
    if slays >= _WORTH_TELLING:
        text = f"{percent(slays)} to slay {who}"
    elif attacks > 1:
        damage = attacks * (wound + grievous * numbers(world).grievous_damage)
        text = f"{attacks} attacks do about {damage:.1f} damage to {who}"
    else:
        text = f"{percent(wound + grievous)} to wound {who}"
    if not world.has(shot.target, Position):
        return text
    if at(world, shot.target) in layout(world).escape:
        return f"{text}, which is in the escape chamber"
    if near := [model for model, _ in adjacent_foes(world, shot.target) if is_explorer(world, model)]:
        return f"{text}, which is next to {name(world, near[0])}"
    if slays < _WORTH_TELLING:
        return f"{text}, which has {plural(wounds_left(world, shot.target), 'wound')} left"
    return f"{text}, which is in cover" if shot.cover else text


def shelter(outlook: Outlook, where: Hex) -> str:
    """How a hex lies towards the hostiles, or "" if there are none."""
    plan = outlook.plan
    if where in plan.tunnels:
        return "in the tunnel, where no hostile can follow"
    rays = [(menace, ray) for menace in outlook.menaces if (ray := plan.sight.look(menace.at, where))]
    if near := [menace for menace, _ in rays if menace.at in plan.ranges.beside[where]]:
        return f"next to {name(outlook.world, near[0].model)}"
    if not rays:
        return "out of every hostile's sight" if outlook.menaces else ""
    if not outlook.body.defence.bastion and all(ray.covered for _, ray in rays):
        return "in cover"
    return f"in sight of {plural(len(rays), 'hostile')}"


def about_hex(outlook: Outlook, where: Hex, lead: str = "Ends") -> str:
    """ "Ends 3 hexes from the eggs, in cover"."""
    goal, plan = outlook.goals[outlook.explorer], outlook.plan
    what = {"eggs": "the eggs", "marker": "a marker"}.get(goal.kind) or (
        "the escape chamber" if plan.escape else "the portal"
    )
    parts = [shelter(outlook, where)]
    if goal.hexes:
        steps = min(plan.explorers.distance(end, where) for end in goal.hexes)
        parts.insert(
            0, f"{hexes(steps)} from {what}" if steps else f"{'in' if where in plan.escape else 'at'} {what}"
        )
    if outlook.turns_a_marker(where):
        parts.append("where a face-down marker is in sight")
    return f"{lead} {', '.join(filter(None, parts)) or 'further on'}"
