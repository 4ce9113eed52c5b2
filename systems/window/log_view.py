"""The log, newest first. Only the entries in view are drawn, and only those above them are measured."""

from collections.abc import Iterator

from pygame import FRect

from ecs.events import Event
from systems.window import widgets
from systems.window.column import Column, scroll
from systems.window.context import Context
from systems.window.ui import Ui
from systems.window.widgets import Button

_USUAL_HEIGHT = 60
_DIE = 20
_MOST_FRESH = 3


class LogView:
    def __init__(self) -> None:
        self._heights: dict[int, tuple[Event, float]] = {}
        self._measured_for: object = None
        self._length = 0
        self._page: list[int] = []
        """The entries that were last laid out."""
        self._unseen = False
        """Entries have arrived above what the player has scrolled to."""

    def draw(self, ctx: Context, rect: FRect, gradual: bool = False) -> None:
        """If `gradual`, the newest of a flood of entries come first and the rest later, as new text is slow to set."""
        ui, log = ctx.ui, ctx.log
        if self._measured_for != (now := (rect.w, ui.scale, ctx.seat)) or len(self._heights) > 5000:
            self._measured_for, self._heights = now, {}
        state, added = ui.scrolls.get("log"), log[self._length :]
        scrolled = state is not None and state.offset > 0
        if state and scrolled and len(added) < 50:
            # What the player has scrolled to stays put while new entries arrive above it.
            state.offset += sum(_height(ctx, event, rect.w - 22) + 5 for event in added)
        self._length, self._unseen = len(log), scrolled and (self._unseen or bool(added))
        before, self._page = self._page, []
        with scroll(ui, "log", rect) as column:
            if not log:
                column.note("Each event is explained here. Click one to read its rule.")
            for index in _order(ui, len(log), before if gradual and not scrolled else []):
                if column.y > rect.bottom + _USUAL_HEIGHT:
                    column.gap((len(log) - len(self._page)) * _USUAL_HEIGHT)
                    break
                event, known = log[index], self._heights.get(index)
                if known is None or known[0] is not event:
                    known = self._heights[index] = event, _height(ctx, event, rect.w - 22)
                place = column.take(known[1], 5)
                self._page.append(index)
                if place.bottom > rect.top - _USUAL_HEIGHT:
                    _entry(ctx, event, place, index)
        place = FRect(0, 0, 150, 28).move_to(midtop=rect.midtop)
        if self._unseen and widgets.button(ui, place, Button("↑ Newer entries", primary=True)).clicked:
            del ui.scrolls["log"]
            ui.again()


def _order(ui: Ui, length: int, page: list[int]) -> Iterator[int]:
    """Newest first. After a few that are not on `page`, it passes over the others, and asks for another frame."""
    fresh = 0
    for index in range(length - 1, -1, -1):
        fresh += bool(page) and index >= page[-1] and index not in page
        if fresh > _MOST_FRESH:
            ui.again()
            yield from (it for it in page if it < index)
            return
        yield index


def _height(ctx: Context, event: Event, width: float) -> float:
    ctx.ui.measuring = True
    column = Column(ctx.ui, FRect(0, 0, width, 0))
    _words(ctx, event, column)
    ctx.ui.measuring = False
    return column.y + 12


def _entry(ctx: Context, event: Event, rect: FRect, index: int) -> None:
    ui = ctx.ui
    touch = ui.touch(rect, event.words(ctx.seat)[0], key=f"log {index}", kind="log")
    if event.show in ("remark", "entered"):
        ui.box(rect, "ground", "line", radius=6)
    else:
        ui.box(rect, "raised" if touch.hovered else "panel", radius=6)
        ui.box(FRect(rect.topleft, (4, rect.h)), ctx.panels.tone(ctx, event), radius=2)
    ui.focus_ring(rect, touch, 6)
    _words(ctx, event, Column(ui, FRect(rect.x + 13, rect.y + 6, rect.w - 22, 0)))
    if touch.clicked and event.rule:
        ctx.open_rule(event.rule)


def _words(ctx: Context, event: Event, column: Column) -> None:
    title, detail = event.words(ctx.seat)
    column.text(title, "entry", gap=0)
    column.text(detail, "small", "muted", gap=0)
    ui, x, row = ctx.ui, 0.0, None
    for throw in event.throws:
        words = min(ui.text_width(throw.label, "tiny") + 5, column.width - _DIE) if throw.label else 0
        for number, (name, face) in enumerate(throw.dice):
            needed = _DIE if number else words + min(len(throw.dice), 3) * (_DIE + 3)
            if row is None or x + needed > column.width:
                row, x = column.take(_DIE + 4, 0), 0
            if number == 0:
                ui.label(throw.label, FRect(row.x + x, row.y + 3, words, _DIE), "tiny", "muted")
                x += words
            if not ui.measuring:
                ctx.panels.die(ui, FRect(row.x + x, row.y + 3, _DIE, _DIE), name, face)
            x += _DIE + 3
        x += 8
