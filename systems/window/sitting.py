"""The people at one table: who answers what, who may look, what may be undone, and the autosave."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from ecs.chance import Roll
from ecs.decisions import Answer
from ecs.journal import Remark, Undo
from ecs.table import CARDS, DICE, Table
from systems.bots.players import bot_answer, remark_on
from systems.calling import Call
from systems.offer import Game
from systems.referee import Edit
from systems.window.counsel import Counsel
from systems.window.pondering import Pondering
from systems.window.settings import Settings
from systems.window.shelf import Autosave

HUMAN = "human"
EXPERT = "expert"
OWN, QUICK = "own", "quick"
"""Kept in `Table.entering`: only people's own rolls are entered; an entry needs no confirming."""


class WayBack(NamedTuple):
    undo: Undo
    reveals: bool
    """Something has been rolled, drawn or shown by an opponent since."""
    consent: str
    """The seat of the other person whose answer it is, if it is another's."""


class Sitting:
    def __init__(
        self,
        game: Game,
        table: Table,
        settings: Settings,
        path: Path | None,
        tell: Callable[[str], None],
        counsel: Counsel,
    ) -> None:
        self.game, self.table, self.settings, self._tell = game, table, settings, tell
        self.autosave = Autosave(table, path)
        self._uncovered: int | None = None
        self._counsel, self._stood_in = counsel, False
        self.pondering = Pondering(game, table)
        if EXPERT in table.players:
            counsel.prepare()
        self.apply_routines()
        if path is None:
            self.save()

    @property
    def humans(self) -> list[int]:
        return [seat for seat, player in enumerate(self.table.players) if player == HUMAN]

    @property
    def rivals(self) -> bool:
        """Several people share the screen, and are playing against each other."""
        return len(self.humans) > 1 and not self.game.cooperative

    @property
    def viewer(self) -> int | None:
        """The seat whose secrets may be on screen."""
        humans, pending = self.humans, self.table.pending
        if self.rivals:
            return self._uncovered if self._uncovered in humans else None
        if pending is not None and pending.seat in humans:
            return pending.seat
        return humans[0] if humans else None

    @property
    def call(self) -> Call | None:
        """The roll or draw that the table has stopped for, if it is a person's to enter."""
        table, chance, referee = self.table, self.table.awaited, self.game.referee
        if chance is None or not self.humans or chance.kind in referee.unseen:
            return None
        rolled, call = isinstance(chance, Roll), referee.call(table.world, chance)
        if (DICE if rolled else CARDS) not in table.entering:
            return None
        guarded = OWN in table.entering if rolled else chance.seat is not None
        return None if guarded and call.seat is not None and call.seat not in self.humans else call

    @property
    def waits_for_person(self) -> bool:
        pending = self.table.pending
        if self.table.awaited:
            return self.call is not None
        if pending is None or pending.seat not in self.humans:
            return False
        if pending.routine in self.game.discreet:
            return self.rivals
        return not self.settings.automatic(self.game, pending.routine)

    def expert_thinks(self) -> bool:
        """Set an expert thinking if the pending decision is its own. True until it has answered or failed."""
        pending = self.table.pending
        if self.table.awaited:
            return False
        if pending is None or pending.default is not None or self.table.players[pending.seat] != EXPERT:
            return False
        return self._counsel.advice() is None

    def pass_screen(self) -> bool:
        """Hide one person's secrets when another must decide or roll. True while the cover has to stay up."""
        pending = self.table.pending
        if pending is None or not self.rivals or not self.waits_for_person:
            return False
        seat = call.seat if (call := self.call) else pending.seat
        if seat == self._uncovered or seat not in self.humans:
            return False
        self._uncovered = None
        return pending.private

    def cover(self) -> None:
        self._uncovered = None

    def uncover(self) -> None:
        self._uncovered = self.table.pending.seat if self.table.pending else None

    def apply_routines(self) -> None:
        self.table.asking = {
            name for name in self.game.routines if not self.settings.automatic(self.game, name)
        } | self.game.discreet

    def leave_to_table(self, routine: str) -> None:
        self.settings.routines.setdefault(self.game.id, {})[routine] = True
        self.apply_routines()

    def seat(self, seat: int, player: str) -> None:
        players = self.table.players
        self.table.players = (*players[:seat], player, *players[seat + 1 :])
        self._counsel.forget()
        if player == EXPERT:
            self._counsel.prepare()
        self.save()

    def answer(self, value: Answer, *, automatic: bool = False, remark: Remark | None = None) -> None:
        self.table.answer(value, automatic=automatic, remark=remark)
        self._played()

    def enter(self, entering: frozenset[str]) -> None:
        self.table.entering = entering
        self.save()

    def roll(self) -> None:
        self.table.roll()
        self._played()

    def edit(self, edit: Edit) -> None:
        self.game.referee.make(self.table, edit)
        self._played()

    def _played(self) -> None:
        self.save()
        if self.table.pending is None and self.humans and (left := self.game.remember(self.table.world)):
            self.settings.remembered.setdefault(self.game.id, {}).update(left)

    def answer_for_them(self) -> None:
        """Answer a bot's decision, or a routine one that a person has left to the table."""
        pending = self.table.pending
        assert pending is not None
        player = self.table.players[pending.seat]
        if self.table.awaited:
            self.roll()
        elif pending.default is not None:
            feigned = player != HUMAN and pending.routine in self.game.discreet
            self.answer(pending.default, automatic=not feigned)
        elif player == HUMAN:
            self.answer(bot_answer(self.game, self.table, "greedy"), automatic=True)
        elif player != EXPERT:
            self.answer(self.pondering.answer())
        elif (advice := self._counsel.advice()) and not pending.domain.refusal(advice[0].answer):
            self.answer(advice[0].answer, remark=remark_on(advice[0]))
        else:
            if not self._stood_in:
                self._tell(
                    "The expert gave no answer in time. Whenever that happens, the normal bot answers for it."
                )
            self._stood_in = True
            self.answer(bot_answer(self.game, self.table, "greedy"))

    def way_back(self) -> WayBack | None:
        """To the last choice that a person made, an entry or an edit."""
        table, undo = self.table, self.table.way_back(self.humans) if self.humans else None
        if undo is None or table.journal is None:
            return None
        records = table.journal.records
        owner = (records[undo.step].inputs if undo.step < len(records) else table.inputs)[undo.answers].seat
        another = self.rivals and owner >= 0 and (table.pending is None or table.pending.seat != owner)
        reveals = undo.reveals or (bool(undo.others) and not self.game.cooperative)
        return WayBack(undo, reveals, table.header.seats[owner] if another else "")

    def undo(self, way: Undo) -> None:
        self.table.undo(way)
        self.save()

    def save(self) -> None:
        if news := self.autosave.write(self.game.status(self.table.world)):
            self._tell(news)
