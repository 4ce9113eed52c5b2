"""A game as it stands, for a picture."""

from collections.abc import Sequence

from systems.window.column import Column
from systems.window.game_scene import Command, GameScene
from systems.window.theme import Colour
from systems.window.widgets import Button


class StillScene(GameScene):
    def draw(self, seconds: float) -> None:
        pending = None if self.table.awaited else self.table.pending
        self.brief(pending, pending.seat if pending else None, pending.subject if pending else 0)
        self.draw_table()

    def commands(self) -> Sequence[Command]:
        return [(Button(label), self.ui.again) for label in ("Undo", "Rules", "Keys", "Menu")]

    def sentence(self) -> tuple[str, Colour]:
        outcome = self.table.outcome
        return (outcome.title, "gold") if outcome else (self.panels.prompt(self.ctx), "text")

    def actions(self, column: Column) -> None:
        self.panels.actions(self.ctx, column)

    def pace(self, column: Column) -> None:
        column.pick([Button(label) for label in ("Pause", "Skip", "Seats")], least=60)
