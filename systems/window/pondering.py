"""A quick bot's thinking, in pieces that each fit in a frame."""

import time
from collections.abc import Iterator

from ecs.decisions import Answer, Decision
from ecs.table import Table
from systems.bots.players import bot_answer, bot_deliberation
from systems.offer import Game

_PIECE_SECONDS = 0.001
"""A piece ends at the thought's first pause after this long."""


class Pondering:
    """A bot's answer depends only on the position, so it is the same whenever it is worked out."""

    def __init__(self, game: Game, table: Table) -> None:
        self._game, self._table = game, table
        self._about: tuple[Decision | None, str, int] = None, "", 0
        self._pauses: Iterator[None] = iter(())
        self._found: list[Answer] = []

    def go_on(self) -> bool:
        """Do one piece of the thinking about the pending decision. False if none was left."""
        pending = self._table.pending
        player = self._table.players[pending.seat] if pending else ""
        # A referee's edit that waits for the end of an action leaves the decision, but is one more input.
        about = pending, player, len(self._table.inputs)
        if self._about[0] is not pending or self._about[1:] != about[1:]:
            self._about, self._found = about, []
            self._pauses = self._think(pending, player)
        until, thought = time.perf_counter() + _PIECE_SECONDS, False
        for _ in self._pauses:
            thought = True
            if time.perf_counter() > until:
                break
        return thought

    def answer(self) -> Answer:
        while self.go_on():
            pass
        return self._found[0] if self._found else bot_answer(self._game, self._table, self._about[1])

    def _think(self, pending: Decision | None, player: str) -> Iterator[None]:
        """A user's own bot is not run ahead of its turn, since it may do anything."""
        game, table = self._game, self._table
        if pending and pending.default is None and not table.awaited and player in (*game.bots, "easy"):
            self._found = [(yield from bot_deliberation(game, table, player))]
            yield
