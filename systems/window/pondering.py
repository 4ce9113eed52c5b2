"""A quick bot's thinking, in pieces that each fit in a frame."""

import time
from collections.abc import Iterator

from ecs.decisions import Answer, Decision
from ecs.table import Table
from systems.bots.players import bot_answer, bot_deliberation
from systems.offer import Game

_PIECE_SECONDS = 0.001


class Pondering:
    """A bot's answer depends only on the position, so it is the same whenever it is worked out."""

    def __init__(self, game: Game, table: Table) -> None:
        self._game, self._table = game, table
        self._about: tuple[Decision | None, str, int] = None, "", 0
        self._pauses: Iterator[None] | None = None
        self._found: list[Answer] = []

    def unfinished(self) -> bool:
        """Whether any thinking about the pending decision is left."""
        table, pending = self._table, self._table.pending
        player = table.players[pending.seat] if pending else ""
        # A referee's edit that waits for the end of an action leaves the decision, but is one more input.
        about = pending, player, len(table.inputs)
        if self._about[0] is not pending or self._about[1:] != about[1:]:
            # A user's own bot is not run ahead of its turn, since it may do anything.
            ours = player in (*self._game.bots, "easy")
            wanted = pending and pending.default is None and not table.awaited and ours
            self._about, self._found = about, []
            self._pauses = self._think(player) if wanted else None
        return self._pauses is not None

    def go_on(self, seconds: float = 0) -> bool:
        """Think until the first pause after so long, or for one piece. False if nothing was left."""
        if not self.unfinished():
            return False
        until = time.perf_counter() + (seconds or _PIECE_SECONDS)
        if not any(time.perf_counter() > until for _ in self._pauses or ()):
            self._pauses = None
        return True

    def answer(self) -> Answer:
        while self.go_on():
            pass
        return self._found[0] if self._found else bot_answer(self._game, self._table, self._about[1])

    def _think(self, player: str) -> Iterator[None]:
        self._found = [(yield from bot_deliberation(self._game, self._table, player))]
