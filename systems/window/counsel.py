"""The expert's thoughts about one table's pending decision."""

from ecs.decisions import Decision
from ecs.table import Table
from systems.advice import Advice
from systems.bots.players import brief_of
from systems.bots.thinker import THINKER, Thought


class Counsel:
    def __init__(self, module: str, table: Table, count: int = 1, patience: float = 0) -> None:
        """`module` holds the game's `GAME`."""
        self._module, self._table, self._count, self._patience = module, table, count, patience
        self._asked: tuple[Decision, Thought] | None = None

    def prepare(self) -> None:
        THINKER.prepare(self._module)

    def advice(self) -> list[Advice] | None:
        """Ask, unless that is done. None while the expert thinks; empty if it has failed.

        An undo makes a new `Decision` even where it returns to the same question, so nothing stale is returned.
        """
        pending = self._table.pending
        assert pending is not None
        if self._asked is None or self._asked[0] is not pending:
            brief = brief_of(self._table)
            self._asked = pending, THINKER.ask(self._module, brief, self._count, self._patience)
        return THINKER.advice(self._asked[1])

    def forget(self) -> None:
        self._asked = None
