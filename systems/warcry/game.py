"""What Warcry offers the table. Nothing here loads numpy, scipy or shapely until a battle needs them."""

import hashlib
import random
from pathlib import Path
from typing import Any

import msgspec

from assets.reader import convert, read_toml
from assets.scenarios import Scenario
from ecs.decisions import Answer, Decision, Deliberation
from ecs.errors import BadInput
from ecs.world import World
from maps.mat import INCH
from systems.advice import Advice, Study
from systems.offer import Game, Option, Routine
from systems.warcry import TITLE, content, reference, setup
from systems.warcry.content_check import check_content
from systems.warcry.facts import facts, status
from systems.warcry.records import Content, Setup
from systems.warcry.referee import REFEREE
from systems.warcry.rosters import checking, shelf
from systems.warcry.rules.coach import COACH
from systems.warcry.scorecard import SCORECARD
from systems.warcry.workshop import WORKSHOP


def greedy(world: World, decision: Decision, rng: random.Random) -> Answer:
    from systems.warcry.greedy import answer

    return answer(world, decision, rng)


def ponder(world: World, decision: Decision, rng: random.Random) -> Deliberation:
    from systems.warcry.greedy import answer, groundwork

    groundwork(world, decision)
    yield
    return answer(world, decision, rng)


def expert(study: Study, count: int) -> list[Advice]:
    from systems.warcry.expert import advisor

    return advisor.expert(study, count)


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
        check_content(own)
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
    title=TITLE,
    seats=setup.seats,
    lay_out=setup.lay_out,
    bots={"greedy": greedy},
    ponder=ponder,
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
    cards=reference.cards,
    check_file=check_file,
    coach=COACH,
    workshop=WORKSHOP,
    referee=REFEREE,
    scorecard=SCORECARD,
)
