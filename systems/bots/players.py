"""Asks the bot in a seat for its answer."""

import random

from ecs.decisions import Answer, Decision
from ecs.table import Table
from ecs.world import World
from systems.offer import Game


def at_random(world: World, decision: Decision, rng: random.Random) -> Answer:
    return decision.domain.sample(rng)


def bot_answer(game: Game, table: Table, player: str) -> Answer:
    """What a bot answers to the pending decision.

    Its own randomness depends only on the position, so a copy, an undo or a load gets the same answer.
    """
    assert table.pending is not None
    policy = at_random if player == "random" else game.bots[player]
    return policy(table.world, table.pending, random.Random(table.whim()))


def play_out(game: Game, table: Table, limit: int | None = None) -> None:
    """Let the seats' bots play to the end, or for at most `limit` decisions."""
    stop = None if limit is None else table.decisions + limit
    while table.pending is not None and table.decisions != stop:
        table.answer(bot_answer(game, table, table.players[table.pending.seat]))
