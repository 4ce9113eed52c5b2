"""The list of saved games."""

import time
from typing import TYPE_CHECKING

from pygame import FRect

from ecs.errors import BadInput
from systems.window import shelf, widgets
from systems.window.column import scroll
from systems.window.dialogs import Dialog
from systems.window.panels import Screen
from systems.window.ui import Ui
from systems.window.widgets import HEIGHT, Button

if TYPE_CHECKING:
    from systems.window.shell import Shell

_ROW = 74


class LoadScreen(Screen):
    def __init__(self, shell: "Shell") -> None:
        self.shell, self.saves = shell, shelf.shelved()

    def draw(self, ui: Ui, rect: FRect) -> None:
        area = rect.inflate(-max(48, rect.w - 900), -32)
        with scroll(ui, "saves", area) as column:
            if not self.saves:
                column.text("There are no saved games yet. Every game is saved here as you play it.")
            for save in tuple(self.saves):
                row = column.take(_ROW)
                if row.colliderect(area.inflate(0, 3 * _ROW)):
                    self._row(ui, row, save)
            column.note(
                f"Saves are kept in {shelf.folder()}. To open one from elsewhere, drop it on this window."
            )

    def _row(self, ui: Ui, row: FRect, save: shelf.Shelved) -> None:
        summary, when = save.summary, time.strftime("%d %b %Y, %H:%M", time.localtime(save.changed))
        if isinstance(summary, BadInput):
            status, kind = summary.cause[:1].upper() + summary.cause[1:], "Cannot be opened"
        else:
            status = f"{summary.header.title} · {summary.status}" if save.named else summary.status
            kind = "Finished" if summary.over else "In play" if save.played else "Watched"
        ui.box(row, "panel", "line")
        words = FRect(row.x + 14, row.y + 6, row.w - 280, 24)
        ui.label(save.title, words, "heading", "gold" if save.named else "text")
        ui.label(status, words.move(0, 22), "small", "red" if isinstance(summary, BadInput) else "text")
        ui.label(f"{'Named copy · ' * save.named}{kind} · {when}", words.move(0, 40), "small", "muted")
        for number, label in enumerate(("Open", "Replay", "Delete")):
            place = FRect(row.right - 8 - (3 - number) * 84, row.centery - HEIGHT / 2, 78, HEIGHT)
            if widgets.button(ui, place, Button(label, name=f"{label} {save.title}")).clicked:
                if label == "Open":
                    self.shell.open(save.path)
                elif label == "Replay":
                    self.shell.open_replay(save.path)
                else:
                    buttons = [("Keep it", None), ("Delete it", lambda: self._delete(save))]
                    ui.open(Dialog("Delete this save?", f"“{save.title}” cannot be brought back.", buttons))

    def _delete(self, save: shelf.Shelved) -> None:
        save.delete()
        self.saves.remove(save)
