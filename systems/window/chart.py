"""Line charts. Each line has a marker of its own shape, and may be dashed, so that colour is never needed."""

import itertools
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import pygame
from pygame import FRect, Surface, Vector2

from systems.window import shapes
from systems.window.column import Column
from systems.window.shapes import Point, around
from systems.window.surfaces import kept
from systems.window.theme import Colour, mixed, rgba, side_colour
from systems.window.ui import Ui

_FINE = 2
_MARKERS = ((24, 0, 0.9), (3, -90, 1.3), (4, 45, 1.15), (4, 0, 1.25))
"""By shape: its corners, their turn in degrees, and their reach. A disc, a triangle, a square and a diamond."""
_CLOSE, _SPARSE = 11, 44
"""The least distance between a line's markers: when there is room for them all, and when there is not."""
_FIGURE = 13
"""The height of a figure on the axis."""
_LEFT, _BELOW, _EDGE = 34, 20, 9
"""Room for the figures, for the periods, and for markers at the plot's edge."""


class Line(NamedTuple):
    label: str
    values: tuple[float, ...]
    shape: int
    """Picks the marker and the colour, as a side's number does."""
    dashed: bool = False
    """A dashed line is thinner, and has no markers."""
    rolls: tuple[int, ...] | None = None
    """The places that may have a marker, if they are not just those where the value changes."""


@dataclass
class Chart:
    """Its lines are equally long. It is painted once, so make a new one when they change."""

    title: str
    lines: Sequence[Line]
    periods: Sequence[tuple[str, int]]
    """The stretch of play that each place is in."""
    explain: Callable[[Column, int], None]
    """The hover card of a place."""
    stepped: bool = False
    """Values hold until they change, as a score does."""
    lanes: bool = False
    """Each line has a strip of the plot, and a scale, of its own. No value is below zero."""
    cursor: int = -1

    def __post_init__(self) -> None:
        self.last = len(self.periods) - 1
        values = [0, *(value for line in self.lines for value in line.values)]
        self.ticks = ticks(min(values), max(values))
        self.tops = [max(1, *line.values) for line in self.lines]
        self._painted: tuple[object, Surface] | None = None

    def picture(self, size: tuple[int, int], scale: float) -> Surface:
        """Kept here rather than in the shared store, where it would keep a closed game in memory."""
        if self._painted is None or self._painted[0] != (size, scale):
            self._painted = (size, scale), _lines(self, size, scale)
        return self._painted[1]

    def across(self, rect: FRect, place: float) -> float:
        return rect.x + rect.w * place / max(1, self.last)

    def at(self, rect: FRect, place: float, value: float, line: int = 0, unit: float = 1) -> Point:
        """`unit` is the length of a unit, if `rect` is in pixels."""
        if self.lanes:
            gap = min(_FIGURE * unit, rect.h / len(self.lines) / 2)
            step = (rect.h + gap) / len(self.lines)
            return self.across(rect, place), rect.y + step * line + (step - gap) * (
                1 - value / self.tops[line]
            )
        low, high = self.ticks[0], self.ticks[-1]
        return self.across(rect, place), rect.bottom - rect.h * (value - low) / (high - low)


def marked(line: Line, spacing: float) -> list[int]:
    """The places of a line's markers, given the distance between two places.

    Each is on a roll or a change. Where those are crowded, the last and the largest have one. A score that has never
    changed has one at its end, to say whose it is.
    """
    swings = {at: abs(now - before) for at, (before, now) in enumerate(itertools.pairwise(line.values), 1)}
    places = [at for at, swing in swings.items() if swing] if line.rolls is None else list(line.rolls)
    if not places:
        return [max(1, len(swings))] if line.rolls is None else []
    apart = _CLOSE if len(places) * _CLOSE <= len(swings) * spacing else _SPARSE
    found = [places.pop()]
    for at in sorted(places, key=lambda it: -swings[it]):
        if all(abs(at - other) * spacing >= apart for other in found):
            found.append(at)
    return sorted(found)


def ticks(low: float, high: float) -> range:
    """Round whole numbers that take in both ends, about five of them."""
    steps = (digit * 10**power for power in itertools.count() for digit in (1, 2, 5))
    step = next(step for step in steps if high - low <= 4.5 * step)
    first = math.floor(low / step) * step
    return range(first, max(first + step, math.ceil(high / step) * step) + 1, step)


def draw(column: Column, chart: Chart, height: float) -> None:
    """The title, the plot and the legend. Pointing at the plot, or the arrows once it has the focus, explain it."""
    ui = column.ui
    column.text(chart.title, "strong", "gold", gap=3)
    rect = column.take(height, 4)
    touch = ui.touch(rect, f"Chart: {chart.title}", kind="dial")
    plot = FRect(rect.x + _LEFT, rect.y + _EDGE + 2, rect.w - _LEFT - _EDGE - 3, rect.h - _BELOW - _EDGE - 6)
    if ui.shows(rect):
        ui.box(rect, "well", "line")
        _axes(ui, chart, plot)
        ui.stamp(chart.picture(ui.pixels(plot).size, ui.scale), plot.center)
        ui.focus_ring(rect, touch)
    if touch.hovered and chart.last:
        if touch.focused:
            chart.cursor = _stepped(chart, ui.key("right") - ui.key("left"))
        else:
            chart.cursor = _nearest(
                chart, (ui.pointer[0] - plot.x) / plot.w * chart.last, 12 * chart.last / plot.w
            )
        x = chart.across(plot, chart.cursor)
        ui.fill(FRect(x, plot.y, 1, plot.h), "text")
        for number, line in enumerate(chart.lines):
            ui.circle(chart.at(plot, chart.cursor, line.values[chart.cursor], number), 4, "ink", "white")
        ui.tip(lambda card: chart.explain(card, chart.cursor), FRect(x - 6, plot.y, 12, plot.h), 300)
    _legend(column, chart.lines)


def _changes(chart: Chart) -> list[int]:
    """The places worth stopping at."""
    places = range(1, chart.last + 1)
    if not chart.stepped:
        return list(places)
    moved = [at for at in places if any(line.values[at] != line.values[at - 1] for line in chart.lines)]
    return moved or [chart.last]


def _nearest(chart: Chart, place: float, reach: float) -> int:
    change = min(_changes(chart), key=lambda it: abs(it - place))
    return change if abs(change - place) <= reach else min(chart.last, max(1, round(place)))


def _stepped(chart: Chart, way: int) -> int:
    stops, here = _changes(chart), chart.cursor
    if here < 0:
        return stops[-1]
    onward = [stop for stop in stops if (stop - here) * way > 0]
    return min(onward, key=lambda stop: abs(stop - here), default=here)


def _levels(chart: Chart, plot: FRect) -> list[tuple[float, float]]:
    """The figures of the axis, each with its height."""
    if chart.lanes:
        return [
            (it, chart.at(plot, 0, it, line)[1]) for line, top in enumerate(chart.tops) for it in (top, 0)
        ]
    every = 1 if plot.h / (len(chart.ticks) - 1) >= _FIGURE else 2
    return [(it, chart.at(plot, 0, it)[1]) for it in chart.ticks if it % (every * chart.ticks.step) == 0]


def _axes(ui: Ui, chart: Chart, plot: FRect) -> None:
    for value, y in _levels(chart, plot):
        ui.fill(FRect(plot.x, y, plot.w, 1), "raised" if value else "bright-line")
        room = FRect(plot.x - _LEFT, y - 8, _LEFT - 7, 16)
        ui.label(f"{value:.0f}".replace("-", "−"), room, "tiny", "muted", "right")
    start = 0
    for (name, number), places in itertools.groupby(chart.periods):
        end = start + len(list(places))
        left, right = (chart.across(plot, min(chart.last, max(0, it - 0.5))) for it in (start, end))
        if start:
            ui.fill(FRect(left, plot.y, 1, plot.h + 6), "line")
        room = FRect(left, plot.bottom + 5, right - left, 16)
        fitting = (it for it in (f"{name} {number}", str(number)) if ui.text_width(it, "tiny") + 4 < room.w)
        if number:
            ui.label(next(fitting, ""), room, "tiny", "muted", "centre")
        start = end


def _legend(column: Column, lines: Sequence[Line]) -> None:
    ui, row = column.ui, column.take(18, 0)
    x = row.x
    for line in lines:
        width = min(row.w - 36, ui.text_width(line.label, "small"))
        if x > row.x and x + width + 34 > row.right:
            row = column.take(18, 0)
            x = row.x
        ui.stamp(_sample(line.shape, line.dashed, ui.scale), (x + 15, row.centery))
        ui.label(line.label, FRect(x + 34, row.y, width + 2, row.h), "small")
        x += width + 46
    column.gap()


@kept
def _sample(shape: int, dashed: bool, scale: float) -> Surface:
    unit = scale * _FINE
    large = shapes.blank((30 * unit, 16 * unit), rgba("well"))
    line = Line("", (), shape, dashed)
    _stroke(large, line, [Vector2(x * unit, 8 * unit) for x in (1, 29)], unit)
    _marker(large, line, (15 * unit, 8 * unit), unit)
    return pygame.transform.smoothscale_by(large, 1 / _FINE)


def _lines(chart: Chart, size: tuple[int, int], scale: float) -> Surface:
    unit, edge = scale * _FINE, round(_EDGE * scale) * _FINE
    plot = FRect(edge, edge, size[0] * _FINE, size[1] * _FINE)
    large = shapes.blank((plot.w + 2 * edge, plot.h + 2 * edge), rgba("well"))
    markers = []
    for number, line in enumerate(chart.lines):
        # Level scores would hide one another, so each stands a little apart.
        shared = chart.stepped and not chart.lanes
        apart = Vector2(0, (number - (len(chart.lines) - 1) / 2) * 3 * unit * shared)
        corners = _corners(line.values, chart.stepped)
        _stroke(large, line, [chart.at(plot, *it, number, unit) + apart for it in corners], unit)
        for place in marked(line, plot.w / unit / max(1, chart.last)):
            x, y = chart.at(plot, place, line.values[min(place, chart.last)], number, unit) + apart
            markers.append((line, (x, y)))
    for line, centre in markers:
        _marker(large, line, centre, unit)
    return pygame.transform.smoothscale_by(large, 1 / _FINE)


def _corners(values: Sequence[float], stepped: bool) -> Iterator[tuple[int, float]]:
    yield 0, values[0]
    for place, (before, value) in enumerate(itertools.pairwise(values), 1):
        if stepped and value != before:
            yield place, before
        if not stepped or value != before:
            yield place, value
    yield max(1, len(values) - 1), values[-1]


def _colour(line: Line) -> Colour:
    return mixed(side_colour(line.shape), "white", 0.6) if line.dashed else side_colour(line.shape)


def _stroke(surface: Surface, line: Line, route: Sequence[Vector2], unit: float) -> None:
    """Laid down as dots, which gives round joints, and dashes that run on round the corners."""
    colour, radius, gone = rgba(_colour(line)), (1.1 if line.dashed else 1.4) * unit, 0.0
    for start, end in itertools.pairwise(route):
        length = start.distance_to(end)
        dots = math.ceil(length / (radius * 0.6))
        for dot in range(dots):
            if not line.dashed or (gone + length * dot / dots) / unit % 11 < 5.5:
                pygame.draw.circle(surface, colour, start.lerp(end, dot / dots), radius)
        gone += length


def _marker(surface: Surface, line: Line, centre: Point, unit: float) -> None:
    corners, turn, reach = _MARKERS[line.shape % len(_MARKERS)]
    for colour, radius in () if line.dashed else (("well", 6.4), (_colour(line), 5)):
        outline = [around(centre, radius * reach * unit, turn + 360 * n / corners) for n in range(corners)]
        pygame.draw.polygon(surface, rgba(colour), outline)
