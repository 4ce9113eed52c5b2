"""A replay's slider, with its key moments above it and its rounds below. Each kind of mark has its own shape."""

from collections.abc import Sequence
from typing import NamedTuple

import pygame
from pygame import FRect, Surface

from systems.window import shapes, widgets
from systems.window.column import Column
from systems.window.context import Context
from systems.window.playback import Playback
from systems.window.shapes import Point
from systems.window.surfaces import kept
from systems.window.theme import Colour, rgba
from systems.window.ui import Ui

_FINE = 2
_HEIGHT, _TRACK, _INSET = 45, 25, 10
"""The strip's height, how far down it the track runs, and the room at each end of the track."""
_REACH = 8


class Kind(NamedTuple):
    words: str
    colour: Colour
    level: float
    """How far down the strip its marks are."""
    strokes: tuple[tuple[Point, ...], ...]
    solid: bool = False


KINDS = {
    "vanish": Kind("Model removed", "red", 5, (((-3, -3), (3, 3)), ((-3, 3), (3, -3)))),
    "card": Kind("Card", "teal", 15, (((-2.5, -3.5), (2.5, -3.5), (2.5, 3.5), (-2.5, 3.5)),)),
    "banner": Kind("Milestone", "gold", 15, (((-4, -3.5), (4, -3.5), (0, 4.5)),), solid=True),
}
"""The kinds of event that are marked, by `Event.show`. Where two would touch, the later kind is drawn."""


class Timeline:
    def __init__(
        self, playback: Playback, moments: Sequence[int], periods: Sequence[tuple[int, tuple[str, int]]]
    ) -> None:
        """`moments` are the positions just after the marked events, and `periods` is from `scorecard.periods`."""
        self._playback, self._periods = playback, periods
        self._events, self._first = playback.journal.events, playback.opening
        self._last = max(self._first + 1, len(self._events))
        self._marks = [(stop, self._events[stop - 1].show) for stop in moments]
        self._kinds = [show for show in KINDS if any(it == show for _, it in self._marks)]
        self._painted: tuple[object, Surface] | None = None

    def draw(self, ctx: Context, column: Column) -> int:
        """Returns the position that the slider is now at."""
        ui, rect = ctx.ui, column.take(_HEIGHT, 0)
        if self._painted is None or self._painted[0] != (rect.w, ui.scale):
            self._painted = (rect.w, ui.scale), self._picture(rect.w, ui.scale)
        ui.stamp(self._painted[1], rect.center)
        self._name_periods(ui, rect)
        slider = FRect(rect.x, rect.y, rect.w, 2 * _TRACK)
        position = widgets.slider(ui, slider, "Timeline", self._playback.position, self._first, self._last)
        if self._marks and rect.collidepoint(ui.pointer):
            x, y = ui.pointer[0] - rect.x, ui.pointer[1] - rect.y
            near = [it for it in self._marks if abs(self._across(it[0], rect.w) - x) < _REACH]
            if near:
                stop, _ = min(
                    near,
                    key=lambda it: abs(self._across(it[0], rect.w) - x) + abs(KINDS[it[1]].level - y) / 2,
                )
                ui.tip(self._events[stop - 1].words(ctx.seat)[0], FRect(ui.pointer[0], rect.y, 1, rect.h))
        self._legend(ui, column.take(15, 4))
        return position

    def _across(self, position: int, width: float) -> float:
        return _INSET + (width - 2 * _INSET) * (position - self._first) / (self._last - self._first)

    def _picture(self, width: float, scale: float) -> Surface:
        unit = scale * _FINE
        large = shapes.blank((width * unit, _HEIGHT * unit), rgba("ground"))
        for position, _ in self._periods:
            x = self._across(position, width) * unit
            large.fill(
                rgba("muted"), (x - unit / 2, _TRACK * unit, max(_FINE, unit), (_HEIGHT - _TRACK) * unit)
            )
        drawn: dict[float, list[float]] = {kind.level: [] for kind in KINDS.values()}
        for show in reversed(self._kinds):
            kind = KINDS[show]
            for x in (self._across(stop, width) for stop, it in self._marks if it == show):
                # Marks that touched would lose their shapes.
                if all(abs(x - other) >= _REACH for other in drawn[kind.level]):
                    _mark(large, kind, (x * unit, kind.level * unit), unit)
                    drawn[kind.level].append(x)
        return pygame.transform.smoothscale_by(large, 1 / _FINE)

    def _name_periods(self, ui: Ui, rect: FRect) -> None:
        edges = [rect.x + self._across(position, rect.w) for position, _ in self._periods] + [rect.right]
        for (_, (name, number)), left, right in zip(self._periods, edges, edges[1:], strict=False):
            room = FRect(left + 4, rect.bottom - 14, right - left - 5, 14)
            fitting = (it for it in (f"{name} {number}", str(number)) if ui.text_width(it, "tiny") < room.w)
            ui.label(next(fitting, ""), room, "tiny", "muted")

    def _legend(self, ui: Ui, row: FRect) -> None:
        widths = [ui.text_width(KINDS[show].words, "tiny") + 30 for show in self._kinds]
        x = row.centerx - sum(widths) / 2
        for show, width in zip(self._kinds, widths, strict=True):
            ui.stamp(sample(show, ui.scale), (x + 12, row.centery))
            ui.label(KINDS[show].words, FRect(x + 21, row.y, width - 21, row.h), "tiny", "muted")
            x += width


@kept
def sample(show: str, scale: float) -> Surface:
    unit = scale * _FINE
    large = shapes.blank((12 * unit, 12 * unit), rgba("ground"))
    _mark(large, KINDS[show], (6 * unit, 6 * unit), unit)
    return pygame.transform.smoothscale_by(large, 1 / _FINE)


def _mark(surface: Surface, kind: Kind, centre: Point, unit: float) -> None:
    for stroke in kind.strokes:
        points = [(centre[0] + x * unit, centre[1] + y * unit) for x, y in stroke]
        if kind.solid:
            pygame.draw.polygon(surface, rgba(kind.colour), points)
        else:
            closed = len(points) > 2
            pygame.draw.lines(
                surface, rgba(kind.colour), closed, points, round(unit * (1.2 if closed else 2))
            )
