"""A board and what rests on it, kept between frames. When that changes, only the difference is drawn."""

from collections.abc import Callable

from pygame import Rect

from systems.window.stills import Copy
from systems.window.tape import Tape
from systems.window.ui import Ui, Widget


class Tableau:
    def __init__(self) -> None:
        self._copy: Copy | None = None
        self._tape = Tape()
        self._board: object = None
        """The one that the copy shows."""
        self._last_laid: object = None
        self._contents: object = None
        self._texts: list[str] = []
        self._widgets: list[Widget] = []

    def forget(self) -> None:
        self._board = None

    def show(
        self, ui: Ui, board: object, lay: Callable[[], object], contents: object, draw: Callable[[], object]
    ) -> None:
        """Fill the clip. `lay` draws the board, and `draw` adds the rest.

        `board` and `contents` stand for what the two draw. `contents` is None if it may change in any frame.
        """
        area = ui.surface.get_clip()
        board = board, tuple(area), ui.scale
        copy = self._copy if board == self._board else None
        if copy and contents is not None and contents == self._contents:
            copy.put_back(ui)
            ui.texts += self._texts
            ui.widgets += self._widgets
            return
        texts, widgets, before = len(ui.texts), len(ui.widgets), self._tape
        with ui.taping() as tape:
            draw()
        self._tape, self._contents, self._texts, self._widgets = (
            tape,
            contents,
            ui.texts[texts:],
            ui.widgets[widgets:],
        )
        if copy:
            copy.put_back(ui)
            copy.mend(ui, self._repaint(ui, lay, tape.differences(before)))
            return
        # A board that has only just come here may be on the move, and then a copy would be wasted.
        steady, ui.laden = board == self._last_laid, True
        lay()
        ui.replay(tape)
        self._board, self._last_laid = board if steady else None, board
        if steady:
            self._copy = Copy(ui, area, self._copy)

    def _repaint(self, ui: Ui, lay: Callable[[], object], parts: list[Rect]) -> list[Rect]:
        area = ui.surface.get_clip()
        parts = [part.clip(area) for part in parts if part.colliderect(area)]
        for part in parts:
            ui.surface.set_clip(part)
            lay()
            ui.replay(self._tape)
        ui.surface.set_clip(area)
        return parts
