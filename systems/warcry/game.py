"""What Warcry offers the table. Nothing here loads numpy, scipy or shapely until a battle needs them."""

import hashlib
import random
from pathlib import Path
from typing import Any

import msgspec

from assets.reader import convert, read_toml
from assets.scenarios import Scenario
from ecs.components import Model
from ecs.decisions import Answer, Decision
from ecs.errors import BadInput
from ecs.world import World
from maps.mat import INCH
from systems.advice import Advice, Study
from systems.offer import Game, Option, Routine
from systems.warcry import components as c
from systems.warcry import content, setup
from systems.warcry.records import Content, Setup
from systems.warcry.referee import REFEREE
from systems.warcry.rosters import checking, shelf
from systems.warcry.rules import bridges, field, victory
from systems.warcry.rules.coach import COACH
from systems.warcry.scorecard import SCORECARD
from systems.warcry.workshop import WORKSHOP


def greedy(world: World, decision: Decision, rng: random.Random) -> Answer:
    from systems.warcry.greedy import answer

    return answer(world, decision, rng)


def expert(study: Study, count: int) -> list[Advice]:
    from systems.warcry.expert import advisor

    return advisor.expert(study, count)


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


def options(scenario: Scenario) -> tuple[Option, ...]:
    own = scenario.setup_as(Setup)
    if own.fighters:
        return ()
    known = shelf.with_saved(content.merged(content.bundled(), own.content), legal_only=True)

    def option(key: str, label: str, table: dict[str, Any], **more: str) -> Option:
        choices = [*((name, record.name) for name, record in table.items()), *more.items()]
        return Option(key, label, tuple(sorted(choices, key=lambda choice: choice[0] != getattr(own, key))))

    traits = ((True, "On"), (False, "Off"))
    return (
        option("first", "First warband", known.warbands),
        option("second", "Second warband", known.warbands),
        option("victory", "Victory", known.victories, draw="Draw a card"),
        option("deployment", "Deployment", known.deployments, draw="Draw a card"),
        option("twist", "Twist", known.twists, none="No twist", draw="Draw a card"),
        Option("traits", "Battle traits", traits if own.traits else traits[::-1]),
        *[Option("special_rules", "Bridge and war-horn rules", traits if own.special_rules else traits[::-1])]
        * (own.special_rules is not None),
    )


def check_file(path: Path) -> dict[str, Any] | None:
    if path.suffix.lower() in (".tmx", ".tmj"):
        return _check_mat(path)
    if path.suffix.lower() != ".toml":
        return checking.check_file(path)
    data = read_toml(path)
    ours = {"factions", "victories", "twists", "deployments", "pieces", "numbers"}
    if not (ours & data.keys() or path.resolve().parent.name == "warcry") or "game" in data:
        return None
    own = convert(data, Content, path)
    try:
        setup.check_content(own)
    except BadInput as error:
        raise BadInput(error.cause, path, error.place) from error
    return {
        "kind": "content",
        "game": "warcry",
        **{name: list(getattr(own, name)) for name in content.TABLES},
    }


def _check_mat(path: Path) -> dict[str, Any] | None:
    from maps.mat_reader import mat_of
    from maps.tiled import read_map

    tiled = read_map(path)
    if tiled.orientation != "orthogonal":
        return None
    mat = mat_of(tiled, content.bundled().pieces)
    return {
        "kind": "map",
        "game": "warcry",
        "inches": [mat.width // INCH, mat.depth // INCH],
        "pits": len(mat.pits),
        "pieces": {feature.key: feature.piece for feature in mat.features},
        "digest": hashlib.blake2b(msgspec.json.encode(mat), digest_size=16).hexdigest(),
    }


GAME = Game(
    id="warcry",
    title="Warcry",
    seats=setup.seats,
    lay_out=setup.lay_out,
    bots={"greedy": greedy},
    expert=expert,
    expert_imports=("systems.warcry.expert.advisor",),
    panels="systems.warcry.panels",
    status=status,
    facts=facts,
    routines={
        "warcry.groups": Routine("Split my warband into battle groups", True),
        "warcry.deployment": Routine("Place my fighters when they deploy", False),
        "warcry.wild": Routine("Use my wild dice", False),
        "warcry.dice": Routine("Pay with my weakest dice when their value does not matter", True),
        "warcry.reactions": Routine("Make my reactions", False),
    },
    options=options,
    cards=content.cards,
    check_file=check_file,
    coach=COACH,
    workshop=WORKSHOP,
    referee=REFEREE,
    scorecard=SCORECARD,
)
