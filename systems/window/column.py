"""Laying things out from top to bottom. Text is measured, so a column is as long as its content needs."""

import contextlib
import math
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from pygame import FRect

from systems.combat import percent
from systems.window import widgets
from systems.window.canvas import Align
from systems.window.theme import Colour
from systems.window.ui import Scrolled, Touch, Ui
from systems.window.widgets import HEIGHT, Button

T = TypeVar("T")
Content = Callable[["Column"], object]
"""Fills a column. It may be run twice in a frame, first only to be measured."""
Offer = tuple[Button, Callable[[], object]]
"""A button, and what a click on it does."""
GAP = 6


class Column:
    def __init__(self, ui: Ui, rect: FRect) -> None:
        self.ui, self.x, self.y, self.width = ui, rect.x, rect.y, max(1.0, rect.w)
        self.top = rect.y

    @property
    def height(self) -> float:
        """Of everything so far."""
        return max(0, self.y - self.top - GAP)

    def take(self, height: float, gap: float = GAP) -> FRect:
        """The next strip, to draw in as you like."""
        rect = FRect(self.x, self.y, self.width, height)
        self.y += height + gap
        return rect

    def gap(self, height: float = GAP) -> None:
        self.y += height

    def cells(self, count: int, height: float, gap: float = GAP) -> list[FRect]:
        """The next strip, cut into equal parts."""
        row, width = self.take(height), (self.width - gap * (count - 1)) / max(1, count)
        return [FRect(row.x + i * (width + gap), row.y, width, height) for i in range(count)]

    def grid(
        self, count: int, width: float, height: float, gap: float = GAP, *, centred: bool = False
    ) -> list[FRect]:
        """Places for things of one size, in as many rows as they need."""
        across, places = max(1, int((self.width + gap + 0.01) // (width + gap))), list[FRect]()
        for first in range(0, count, across):
            row, here = self.take(height, gap), min(across, count - first)
            x = row.x + centred * (row.w - here * (width + gap) + gap) / 2
            places += [FRect(x + i * (width + gap), row.y, width, height) for i in range(here)]
        return places

    def text(
        self, text: str, style: str = "body", colour: Colour = "text", align: Align = "left", gap: float = GAP
    ) -> None:
        if text:
            self.y += (
                self.ui.paragraph(text, FRect(self.x, self.y, self.width, 0), style, colour, align) + gap
            )

    def note(self, text: str, colour: Colour = "muted") -> None:
        self.text(text, "small", colour)

    def heading(self, text: str, colour: Colour = "gold") -> None:
        self.gap(GAP if self.y > self.top else 0)
        self.text(text, "heading", colour)

    def rule(self) -> None:
        """A thin line across."""
        self.ui.fill(self.take(1), "line")

    def pair(self, name: str, value: str, colour: Colour = "text") -> None:
        """A name on the left and its value on the right."""
        room = min(self.ui.text_width(value, "strong") + 2, self.width * 0.62)
        left = self.ui.paragraph(name, FRect(self.x, self.y, self.width - room - 8, 0), "body", "muted")
        right = self.ui.paragraph(
            value, FRect(self.x + self.width - room, self.y, room, 0), "strong", colour, "right"
        )
        self.take(max(left, right))

    def stats(self, figures: Sequence[tuple[str, str]]) -> None:
        """A row of boxes, each a name and its figure."""
        for (name, figure), cell in zip(figures, self.cells(len(figures), 52), strict=True):
            self.ui.box(cell, "ground", "line")
            self.ui.label(figure, FRect(cell.x + 3, cell.y + 4, cell.w - 6, 26), "heading", align="centre")
            self.ui.label(name, FRect(cell.x + 3, cell.y + 30, cell.w - 6, 17), "tiny", "muted", "centre")

    def odds(self, rows: Sequence[tuple[str, float, Colour]]) -> None:
        """A bar and a percentage for each outcome."""
        ui = self.ui
        room = min(self.width * 0.55, max((ui.text_width(name, "small") for name, _, _ in rows), default=0))
        for name, chance, colour in rows:
            row = self.take(max(18, ui.text_height(name, room, "small")), 3)
            ui.paragraph(name, FRect(row.topleft, (room, 0)), "small")
            widgets.bar(
                ui, FRect(row.x + room + 8, row.centery - 5, row.w - room - 54, 10), float(chance), colour
            )
            ui.label(percent(float(chance)), row, "strong", align="right")
        self.gap(3)

    def art(self, name: str, height: float) -> None:
        """A picture across the column, cropped to a height."""
        rect = self.take(height)
        if not self.ui.art(name, rect, cover=True, radius=8):
            self.ui.box(rect, "well")

    def button(self, spec: Button | str) -> bool:
        spec = Button(spec) if isinstance(spec, str) else spec
        return widgets.button(
            self.ui, self.take(widgets.button_height(self.ui, spec, self.width)), spec
        ).clicked

    def buttons(self, specs: Sequence[Button], *, least: float = 118, most: float = 260) -> list[Touch]:
        """Buttons of one width, in as few rows as their labels allow. Returns what was done to each."""
        if not specs:
            return []
        ui, card = self.ui, any(spec.note for spec in specs)
        widest = max(widgets.button_width(ui, spec) for spec in specs)
        wordy = (
            max(ui.text_width(spec.barred or spec.note, "small") for spec in specs) / 3 + 24 if card else 0
        )
        unbroken = max(
            (widgets.button_width(ui, it) for it in specs if it.art and " " not in it.label), default=0
        )
        least = max(least, min(max(widest * (0.8 if card else 1), wordy, unbroken), most))
        rows = math.ceil(len(specs) / max(1, (self.width + GAP) // (least + GAP)))
        across = math.ceil(len(specs) / rows)
        width = min(max(most, least), (self.width + GAP) / across - GAP)
        card = card or widest > width + 1
        touches = []
        for first in range(0, len(specs), across):
            some = specs[first : first + across]
            row = self.take(max(widgets.button_height(ui, spec, width, card=card) for spec in some))
            for i, spec in enumerate(some):
                touches.append(
                    widgets.button(ui, FRect(row.x + i * (width + GAP), row.y, width, row.h), spec, card=card)
                )
        return touches

    def pick(self, specs: Sequence[Button], *, least: float = 118, most: float = 260) -> int | None:
        """`buttons`, returning the index of the one that was clicked."""
        touches = self.buttons(specs, least=least, most=most)
        return next((index for index, touch in enumerate(touches) if touch.clicked), None)

    def offer(self, offers: Sequence[Offer], *, least: float = 100) -> bool:
        """`buttons`, acting on the one that was clicked. Says whether one was."""
        index = self.pick([spec for spec, _ in offers], least=least)
        if index is not None:
            offers[index][1]()
        return index is not None

    def link(self, text: str, style: str = "small") -> bool:
        """Gold words that can be clicked, such as the name of a rule."""
        rect = self.take(self.ui.text_height(text, self.width, style))
        rect.w = min(rect.w, self.ui.text_width(text, style))
        touch = self.ui.touch(rect, text)
        self.ui.paragraph(text, rect, style, "white" if touch.hovered else "gold")
        self.ui.fill(FRect(rect.x, rect.bottom - 1, rect.w, 1), "gold" if touch.hovered else "gold-wash")
        self.ui.focus_ring(rect, touch, 2)
        return touch.clicked

    def toggle(self, label: str, on: bool) -> bool:
        return widgets.toggle(
            self.ui, self.take(max(26, self.ui.text_height(label, self.width - 32))), label, on
        )

    def chooser(self, label: str, choices: Sequence[tuple[T, str]], value: T) -> T:
        return widgets.chooser(self.ui, self.field(label), label, choices, value)

    def slider(self, label: str, value: int, least: int, most: int, step: int = 1, unit: str = "") -> int:
        rect = self.field(label)
        self.ui.label(f"{value}{unit}", rect, "strong", align="right")
        return widgets.slider(
            self.ui, FRect(rect.topleft, (rect.w - 52, rect.h)), label, value, least, most, step
        )

    def entry(self, label: str, text: str, *, hint: str = "", limit: int = 2000) -> str:
        return widgets.entry(self.ui, self.field(label), label, text, hint=hint, limit=limit)

    def field(self, label: str) -> FRect:
        """Room for a control, with its label beside it, or above it in a narrow column."""
        if self.width < 420:
            self.text(label, "small", "muted", gap=2)
            return self.take(HEIGHT)
        room = self.width * 0.32
        tall = self.ui.text_height(label, room - 10)
        row = self.take(max(HEIGHT, tall))
        self.ui.paragraph(label, FRect(row.x, row.centery - tall / 2, room - 10, 0))
        return FRect(row.x + room, row.centery - HEIGHT / 2, row.w - room, HEIGHT)

    def panel(
        self, content: Content, fill: Colour = "panel", border: Colour = "line", pad: float = 10
    ) -> FRect:
        """Content in a box of its own."""
        rect = self.take(measure(self.ui, content, self.width - 2 * pad) + 2 * pad)
        if not self.ui.measuring:
            self.ui.box(rect, fill, border)
            content(Column(self.ui, rect.inflate(-2 * pad, -2 * pad)))
        return rect

    def split(self, *shares: float, gap: float = 16) -> "contextlib.AbstractContextManager[list[Column]]":
        """`with column.split(1, 2) as (left, right):` columns side by side. This one goes on below them."""
        return _side_by_side(self, shares, gap)


@contextlib.contextmanager
def _side_by_side(column: Column, shares: Sequence[float], gap: float) -> Iterator[list[Column]]:
    unit, x, parts = (column.width - gap * (len(shares) - 1)) / sum(shares), column.x, []
    for share in shares:
        parts.append(Column(column.ui, FRect(x, column.y, unit * share, 0)))
        x += unit * share + gap
    yield parts
    column.y = max(part.y for part in parts)


def measure(ui: Ui, content: Content, width: float) -> float:
    """The height that content would have."""
    before, ui.measuring = ui.measuring, True
    column = Column(ui, FRect(0, 0, width, 0))
    try:
        content(column)
    finally:
        ui.measuring = before
    return column.height


@contextlib.contextmanager
def scroll(ui: Ui, key: str, rect: FRect) -> Iterator[Column]:
    """A column that scrolls when it is longer than `rect`. Its bar stands just outside, on the right."""
    if ui.measuring:
        yield Column(ui, rect)
        return
    state = ui.scrolls.setdefault(key, Scrolled())
    focus_before = ui.focus_rect
    with ui.clip(rect.inflate(8, 6)):
        column = Column(ui, rect.move(0, -state.offset))
        yield column
    before = state.offset, state.height
    state.height = column.height
    if (focused := ui.focus_rect) is not focus_before and focused:
        state.offset += min(focused.top - rect.top, max(0, focused.bottom - rect.bottom))
    if state.height > rect.h + 1:
        _scroll_bar(ui, key, rect, state)
    state.offset = max(0, min(state.offset, state.height - rect.h))
    if math.dist(before, (state.offset, state.height)) > 0.1:
        ui.again()


def _scroll_bar(ui: Ui, key: str, rect: FRect, state: Scrolled) -> None:
    touch = ui.touch(FRect(rect.right + 1, rect.y, 11, rect.h), f"Scroll {key}", kind="dial")
    length = min(rect.h * 0.9, max(28, rect.h * rect.h / state.height))
    travel, spare = rect.h - length, state.height - rect.h
    pointed = ui.live and rect.inflate(12, 0).collidepoint(ui.pointer)
    if touch.held:
        state.offset = (ui.pointer[1] - rect.y - length / 2) / travel * spare
    elif pointed and ui.inputs.wheel:
        state.offset -= ui.inputs.wheel * 64
        ui.inputs.wheel = 0
    if touch.focused or pointed or ui.layer:
        state.offset += rect.h * 0.85 * (ui.key("pagedown") - ui.key("pageup"))
    if touch.focused:
        state.offset += 64 * (ui.key("right") - ui.key("left"))
    thumb = FRect(rect.right + 4, rect.y + travel * min(1, max(0, state.offset / spare)), 5, length)
    ui.box(thumb, "text" if touch.hovered or touch.held else "bright-line", radius=3)
    ui.focus_ring(thumb, touch, 3)
