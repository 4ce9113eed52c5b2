"""Asks the bot in a seat for its answer."""

import functools
import random

import msgspec

from ecs.decisions import Answer, Decision, Deliberation
from ecs.journal import Remark
from ecs.table import Bookmark, Header, Table
from ecs.world import World
from systems.advice import Advice, Study
from systems.bots.own import own_bot
from systems.offer import Game

_SLIPS = 0.2
"""How often `easy` answers at random instead of as `greedy` would."""


def at_random(world: World, decision: Decision, rng: random.Random) -> Answer:
    return decision.domain.sample(rng)


class Brief(msgspec.Struct, frozen=True):
    """All that an expert is told. It can be sent to another process, and holds no seed."""

    header: Header
    bookmark: Bookmark
    asking: frozenset[str]
    seat: int
    whim: int


def brief_of(table: Table) -> Brief:
    assert table.pending is not None
    header = msgspec.structs.replace(table.header, seed=0)
    return Brief(header, table.bookmark(), frozenset(table.asking), table.pending.seat, table.whim())


@functools.lru_cache(maxsize=2)
def _scratch(header: Header) -> Table:
    return Table(header, journal=False)


def advise(game: Game, brief: Brief, count: int = 1, seconds: float | None = None) -> list[Advice]:
    """The expert's best options, best first."""
    assert game.expert is not None
    scratch = _scratch(brief.header)
    scratch.asking = set(brief.asking)
    scratch.notices.clear()
    return game.expert(Study(scratch, brief.bookmark, brief.seat, brief.whim, game.redeal, seconds), count)[
        :count
    ]


def remark_on(advice: Advice) -> Remark | None:
    """An expert's reason, for the log."""
    return (
        Remark(advice.title, advice.reason, advice.private_reason)
        if advice.reason and not advice.slight
        else None
    )


def bot_answer(game: Game, table: Table, player: str) -> Answer:
    """What a bot answers to the pending decision.

    Its own randomness depends only on the position, so a copy, an undo or a load gets the same answer.
    """
    assert table.pending is not None
    if table.awaited:
        return next(iter(table.pending.domain.candidates()))
    if player == "expert":
        return advise(game, brief_of(table))[0].answer
    player, rng = _mind(game, table, player)
    policy = at_random if player == "random" else game.bots.get(player) or own_bot(player)
    return policy(table.world, table.pending, rng)


def bot_deliberation(game: Game, table: Table, player: str) -> Deliberation:
    """`bot_answer`, with pauses if the game's `greedy` can make them."""
    mind, rng = _mind(game, table, player)
    if game.ponder and mind == "greedy" and table.pending and not table.awaited:
        return (yield from game.ponder(table.world, table.pending, rng))
    return bot_answer(game, table, player)


def _mind(game: Game, table: Table, player: str) -> tuple[str, random.Random]:
    """Which bot answers this time, and with what randomness."""
    assert table.pending is not None
    rng = random.Random(table.whim())
    if player == "easy":
        slips = table.pending.kind not in game.weighty and rng.random() < _SLIPS
        player = "random" if slips else "greedy"
    return player, rng


def let_answer(game: Game, table: Table, player: str) -> None:
    """Have a bot answer the pending decision, with its reason if it gives one."""
    if table.awaited:
        table.roll()
    elif player == "expert":
        best = advise(game, brief_of(table))[0]
        table.answer(best.answer, remark=remark_on(best))
    else:
        table.answer(bot_answer(game, table, player))


def play_out(game: Game, table: Table, limit: int | None = None) -> None:
    """Let the seats' bots play to the end, or for at most `limit` decisions."""
    stop = None if limit is None else table.decisions + limit
    while table.pending is not None and table.decisions != stop:
        let_answer(game, table, table.players[table.pending.seat])
