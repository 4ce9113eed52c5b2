"""Beastgrave's score over time: glory, or in the tutorial, which has none, the wounds left."""

from ecs.components import TABLE, Position
from ecs.world import World
from systems.scorecard import Score, Scorecard
from systems.underworlds.components import Marks, Match, Player, Turn
from systems.underworlds.rules.fighters import friends, health
from systems.underworlds.rules.hands import player


def sides(world: World) -> tuple[str, ...]:
    return world.the(Match).names


def score(world: World) -> Score:
    seats = enumerate(sides(world))
    if world.the(Match).tutorial:
        left = {name: sum(max(0, health(world, it)) for it in friends(world, seat)) for seat, name in seats}
        return Score("Wounds left", left)
    return Score("Glory", {name: player(world, seat).glory for seat, name in seats})


def period(world: World) -> tuple[str, int]:
    return "Round", (world.find(TABLE, Turn) or Turn()).round


SCORECARD = Scorecard(sides, score, period, frozenset({Player, Turn, Marks, Position}))
