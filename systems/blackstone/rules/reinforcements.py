"""The reinforcement roll, by which a group's slain come back."""

from ecs.chance import D20, Flow, roll
from ecs.components import Model
from ecs.world import World
from maps.hexes import Hex
from systems.blackstone.components import Out
from systems.blackstone.rules.deployment import bring_back
from systems.blackstone.rules.dice import thrown
from systems.blackstone.rules.hunting import approach, on_board, shoot
from systems.blackstone.rules.moments import RETURNING, RETURNS_AT
from systems.blackstone.rules.space import (
    explorer_hexes,
    layout,
)
from systems.blackstone.rules.state import (
    at,
    in_force,
    members,
    name,
    numbers,
    profile,
    title_of,
)
from systems.movement import FAR


def reinforce(world: World, group: int) -> Flow[None]:
    fallen = sorted(
        (m for m in members(world, group) if world.has(m, Out)), key=lambda m: world.get(m, Model).size
    )
    doors = [portal.door for portal in layout(world).portals if portal.door]
    if not doors:
        fallen = [model for model in fallen if RETURNS_AT.apply(world, (model,), None)]
    if not fallen:
        return
    coming = yield from _roll_for(world, group, fallen)

    group_hexes = [at(world, model) for model in members(world, group) if on_board(world, model)]
    rest = group_hexes or explorer_hexes(world)
    door = min(doors, key=lambda door: _nearest(world, door, rest), default=None)
    returned = []
    for model in coming:
        marker, by = RETURNS_AT.explain(world, (model,), None)
        rule, why = (
            (by[0], "As close as it can to its marker.")
            if by
            else ("blackstone.reinforcements", "By a portal.")
        )
        goals = [goal for goal in (marker or door,) if goal]
        if (yield from bring_back(world, model, goals, rule, f"{name(world, model)} returns", why)):
            returned.append(model)
    for model in returned:
        if not (yield from shoot(world, model)):
            yield from approach(world, model)


def _roll_for(world: World, group: int, fallen: list[int]) -> Flow[list[int]]:
    """Which of the fallen come back, the smallest first. A twist may repeat a roll that brings none."""
    size = profile(world, fallen[0]).size
    table = numbers(world).reinforcements[size]
    for last_try in (not in_force(world, "twist.endless"), True):
        rolled = yield from roll("reinforcements", D20, group)
        count = table[rolled - 1] if rolled <= len(table) else 0
        tenacious = [model for model in fallen[count:] if RETURNING.apply(world, (model,), 0, rolled)]
        coming, by = fallen[:count] + tenacious, RETURNING.explain(world, tenacious, 0, rolled)[1]
        title = f"Reinforcements for {name(world, group)}: {len(coming) or 'none'}"
        detail = f"Rolled {rolled} in the {size} column." + "".join(f" {title_of(rule)}." for rule in by)
        throws = (thrown("Reinforcements", rolled),)
        world.emit(by[0] if by else "blackstone.reinforcements", title, detail, actor=group, throws=throws)
        if coming or last_try:
            break
        world.count("twist.endless")
    return coming


def _nearest(world: World, start: Hex, others: list[Hex]) -> int:
    return min((layout(world).ranges.distance(start, other) for other in others), default=FAR)
