"""A quick bot's thinking, in pieces that each fit in a frame."""

from collections.abc import Iterator

from ecs.decisions import Answer, Decision
from ecs.table import Table
from systems.bots.players import bot_answer
from systems.offer import Game


class Pondering:
    """A bot's answer depends only on the position, so it is the same whenever it is worked out."""

    def __init__(self, game: Game, table: Table) -> None:
        self._game, self._table = game, table
        self._about: tuple[Decision | None, str, int] = None, "", 0
        self._pieces: Iterator[bool] = iter(())
        self._found: list[Answer] = []

    def go_on(self) -> bool:
        """Do one piece of the thinking about the pending decision. False if none was left."""
        pending = self._table.pending
        player = self._table.players[pending.seat] if pending else ""
        # A referee's edit that waits for the end of an action leaves the decision, but is one more input.
        about = pending, player, len(self._table.inputs)
        if self._about[0] is not pending or self._about[1:] != about[1:]:
            self._about, self._found = about, []
            self._pieces = self._think(pending, player)
        return next(self._pieces, False)

    def answer(self) -> Answer:
        while self.go_on():
            pass
        return self._found[0] if self._found else bot_answer(self._game, self._table, self._about[1])

    def _think(self, pending: Decision | None, player: str) -> Iterator[bool]:
        """A user's own bot is not run ahead of its turn, since it may do anything."""
        game, table = self._game, self._table
        if pending and pending.default is None and not table.awaited and player in (*game.bots, "easy"):
            if game.groundwork:
                game.groundwork(table.world, pending)
                yield True
            self._found = [bot_answer(game, table, player)]
            yield True
