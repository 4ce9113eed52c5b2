"""Once a player moves on, what was said about the last decision goes: refusals, and the card under the pointer."""

from collections.abc import Iterator
from contextlib import contextmanager

from systems.window.playback import Playback
from systems.window.ui import Ui


class Leftovers:
    def __init__(self, ui: Ui, playback: Playback) -> None:
        self._ui, self._playback = ui, playback
        self._replies: list[tuple[str, float]] = []

    @contextmanager
    def cleared(self) -> Iterator[None]:
        """Round the part of a frame that takes a player's input. Notices from elsewhere stay for their time."""
        ui, standing, before = self._ui, list(self._ui.notices), self._marks()
        yield
        fresh = [it for it in ui.notices if it not in standing]
        if any(old is not new for old, new in zip(before, self._marks(), strict=True)):
            ui.notices = [it for it in ui.notices if it not in self._replies]
            # A hover card is drawn last, and this one is about something that has gone.
            ui.tip_shown = None
            if ui.inputs.click or ui.inputs.pressed:
                ui.inputs.left_at = ui.inputs.pointer
        self._replies = [it for it in ui.notices if it in fresh or it in self._replies]

    def _marks(self) -> tuple[object, ...]:
        return self._playback.table.pending, self._playback.playing
