"""Warcry's score over time: whatever decides the victory condition in play."""

from ecs.world import World
from systems.scorecard import Score, Scorecard
from systems.warcry import components as c
from systems.warcry.rules import victory

_COUNTED = {
    "warcry.treasure-hunters": "Treasures carried",
    "warcry.cursed-relic": "Fighters holding the relic",
    "warcry.no-quarter": "Quarters held",
}


def sides(world: World) -> tuple[str, ...]:
    return world.the(c.Library).names


def score(world: World) -> Score:
    title = _COUNTED.get(world.the(c.Plan).victory, "Victory points")
    figures = victory.standing(world) if world.the(c.Battle).round else (0, 0)
    return Score(title, dict(zip(sides(world), figures, strict=True)))


def period(world: World) -> tuple[str, int]:
    return "Round", world.the(c.Battle).round


SCORECARD = Scorecard(sides, score, period, frozenset({c.Battle, c.Plan, c.At, c.Treasure}))
