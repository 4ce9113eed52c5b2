"""Drawings that are recorded, so that they need be worked out again only when they change."""

from collections.abc import Callable
from typing import NamedTuple

from pygame import FRect

from systems.window.art import GALLERY
from systems.window.tape import Tape
from systems.window.ui import Ui, Widget


class Take(NamedTuple):
    """A drawing's strokes, and what else it tells the `Ui`."""

    tape: Tape
    texts: list[str]
    cut_short: list[tuple[str, FRect]]
    widgets: list[Widget]

    def declare(self, ui: Ui) -> None:
        """Once in each frame that shows it."""
        ui.texts += self.texts
        ui.cut_short += self.cut_short
        ui.widgets += self.widgets


def take_of(ui: Ui, draw: Callable[[], object]) -> Take:
    """Nothing is drawn or declared yet."""
    texts, cut, widgets = len(ui.texts), len(ui.cut_short), len(ui.widgets)
    with ui.taping() as tape:
        draw()
    take = Take(tape, ui.texts[texts:], ui.cut_short[cut:], ui.widgets[widgets:])
    del ui.texts[texts:], ui.cut_short[cut:], ui.widgets[widgets:]
    return take


class Retakes:
    """For many small drawings, of which few change at a time."""

    def __init__(self) -> None:
        self._takes: dict[object, tuple[object, Take]] = {}

    def show(self, ui: Ui, name: object, state: object, draw: Callable[[], object]) -> None:
        """`state` stands for all that `draw` draws, and where. `draw` must take no input."""
        state, known = (state, ui.conditions, GALLERY.arrivals), self._takes.get(name)
        if known is None or known[0] != state:
            known = self._takes[name] = state, take_of(ui, draw)
        known[1].declare(ui)
        ui.replay(known[1].tape)
