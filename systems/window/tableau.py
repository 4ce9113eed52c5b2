"""A board and what rests on it, kept between frames. When that changes, only the difference is drawn."""

from collections.abc import Callable

from systems.window.copies import Copy
from systems.window.retakes import Take, take_of
from systems.window.tape import Tape
from systems.window.ui import Ui


class Tableau:
    def __init__(self) -> None:
        self._copy: Copy | None = None
        self._take = Take(Tape(), [], [], [])
        self._board: object = None
        """The one that the copy shows."""
        self._last_laid: object = None
        self._contents: object = None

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
        copy, before = self._copy if board == self._board else None, self._take
        if not (copy and contents is not None and contents == self._contents):
            self._take, self._contents = take_of(ui, draw), contents
        self._take.declare(ui)

        def paint() -> None:
            lay()
            ui.replay(self._take.tape)

        if copy:
            copy.mend(ui, [] if self._take is before else self._take.tape.differences(before.tape), paint)
            return
        paint()
        # A board that has only just come here may be on the move, and then a copy would be wasted.
        steady, ui.laden = board == self._last_laid, True
        self._board, self._last_laid = board if steady else None, board
        if steady:
            self._copy = Copy(ui, area, self._copy)
