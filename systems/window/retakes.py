"""Many small drawings, of which few change at a time. Each is worked out again only when it does."""

from collections.abc import Callable
from typing import NamedTuple

from pygame import FRect

from systems.window.art import GALLERY
from systems.window.tape import Tape
from systems.window.ui import Ui, Widget


class _Take(NamedTuple):
    state: object
    tape: Tape
    texts: list[str]
    cut_short: list[tuple[str, FRect]]
    marks: list[Widget]


class Retakes:
    def __init__(self) -> None:
        self._takes: dict[object, _Take] = {}

    def show(self, ui: Ui, name: object, state: object, draw: Callable[[], object]) -> None:
        """`state` stands for all that `draw` draws, and where. It must take no input."""
        state, take = (state, ui.scale, tuple(ui.view), GALLERY.arrivals), self._takes.get(name)
        if take and take.state == state:
            ui.texts += take.texts
            ui.cut_short += take.cut_short
            ui.widgets += take.marks
        else:
            texts, cut, marks = len(ui.texts), len(ui.cut_short), len(ui.widgets)
            with ui.taping() as tape:
                draw()
            take = self._takes[name] = _Take(
                state, tape, ui.texts[texts:], ui.cut_short[cut:], ui.widgets[marks:]
            )
        ui.replay(take.tape)
