"""The state of a battle in words and as plain data."""

from typing import Any

import msgspec

from ecs.components import Model
from ecs.world import World
from maps.mat import INCH
from systems.warcry import components as c
from systems.warcry.rules import bridges, field, victory


def status(world: World) -> str:
    battle, library = world.the(c.Battle), world.the(c.Library)
    if not battle.round:
        return "Setting up the battle"
    (first, second), (ours, theirs) = library.names, victory.standing(world)
    return f"Battle round {battle.round} of {library.numbers.rounds} · {first} {ours} : {theirs} {second}"


def facts(world: World) -> dict[str, Any]:
    battle, works, plan = world.the(c.Battle), world.the(c.Works), world.the(c.Plan)
    active = field.activation(world)
    return {
        "round": battle.round,
        "phase": battle.phase,
        "initiative": battle.initiative,
        "scores": victory.standing(world),
        "plan": msgspec.structs.asdict(plan),
        "sets": [[it for it in pool.sets if it[0] > 1] for pool in world.the(c.Dice).pools],
        "wild": [pool.wild for pool in world.the(c.Dice).pools],
        "active": field.key(world, active.fighter) if active else "",
        "actions": active.actions if active else 0,
        "running": works.running,
        "flooded": works.flooded,
        "pieces": [feature.key for feature in world.the(c.Field).mat.features],
        "weakened": bridges.weakened(world),
        "objectives": [{"awake": it.awake, "holder": it.holder} for _, it in world.all(c.Objective)],
        "treasure": [[n / INCH for n in it.spot] for _, it in world.all(c.Treasure) if not it.carrier],
        "fighters": {model.key: _fighter_facts(world, entity) for entity, model in world.all(Model)},
    }


def _fighter_facts(world: World, fighter: int) -> dict[str, Any]:
    at = world.find(fighter, c.At)
    return {
        "at": [n / INCH for n in at.spot] if at else [],
        "damage": world.get(fighter, c.Damage).points,
        "state": field.state(world, fighter),
        "group": world.get(fighter, c.Fighter).group or "",
        "move": field.move(world, fighter) / INCH,
        "toughness": field.toughness(world, fighter),
        "treasure": fighter in field.carriers(world),
        "ladder": world.has(fighter, c.Ladder),
        "effects": [effect.rule for effect in world.get(fighter, c.Effects).active],
    }
