"""What an expert is given to think with, and what it says. Both its own moves and hints come from this."""

import copy
import random
import time
from collections.abc import Callable

import msgspec

from ecs.components import Script
from ecs.decisions import Answer
from ecs.table import Bookmark, Table

Redeal = Callable[[Bookmark, int, random.Random], Bookmark]
"""Gives a bookmark with whatever a seat cannot see dealt afresh. It must not depend on what was really there."""


class Advice(msgspec.Struct, frozen=True):
    """One option, in a player's words."""

    answer: Answer
    title: str
    """What it does: "Charge Draknar"."""
    reason: str = ""
    """Why, as anyone at the table may hear it: "54% to kill Draknar"."""
    private_reason: str = ""
    """The whole reason, if it names a secret: "54% to kill Draknar, and scores Run Down"."""
    model: int = 0
    path: tuple[tuple[int, ...], ...] = ()
    """The model and the places to point at on the board. The last place is where it ends."""
    slight: bool = False
    """It only lets a chance go by, so the log leaves it out."""


class Study:
    """One decision as its seat sees it, on a scratch table that knows neither the seed nor any hidden card.

    An expert fixes its own budget by counting work, so that it answers alike on every machine. Between
    pieces of work it checks `out_of_time`, which is only ever true in the window.
    """

    def __init__(
        self,
        scratch: Table,
        bookmark: Bookmark,
        seat: int,
        whim: int,
        redeal: Redeal,
        seconds: float | None = None,
    ) -> None:
        self.seat = seat
        self.rng = random.Random(whim)
        self._table, self._whim, self._redeal = scratch, whim, redeal
        # The dice that a scenario scripts are future dice too.
        unscripted = {key: held for key, held in bookmark.rest.items() if key[1] is not Script}
        self._bookmark = bookmark._replace(rest=unscripted)
        self._deadline = None if seconds is None else time.monotonic() + seconds
        self._deals: dict[int, Bookmark] = {}

    def imagine(self, sample: int = 0) -> Table:
        """The scratch table, put back at the decision, with this sample's hidden cards and future dice.

        The same sample always has the same luck, so options are compared fairly by trying each on it.
        """
        seed = self._whim << 20 | sample
        if sample not in self._deals:
            self._deals[sample] = self._redeal(self._bookmark, self.seat, random.Random(seed))
        self._table.rewind(self._deals[sample], seed)
        return self._table

    def after(self, answer: Answer) -> "Study":
        """The decision that would follow an answer, on the same scratch table and with the same deadline."""
        table, sequel = self.imagine(), copy.copy(self)
        table.answer(answer)
        sequel._bookmark, sequel.rng = table.bookmark(), random.Random(self._whim)
        sequel._deals = {0: sequel._bookmark}
        return sequel

    @property
    def out_of_time(self) -> bool:
        return self._deadline is not None and time.monotonic() > self._deadline


Advisor = Callable[[Study, int], list[Advice]]
"""An expert. It gives the best options for a decision, best first: at least one, and as many as are asked for
where there are that many."""
