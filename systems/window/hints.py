"""The expert's best options for a person's decision: listed with their reasons, and marked on the board."""

import math
from collections.abc import Sequence
from itertools import product

from pygame import FRect

from ecs.decisions import Decision
from ecs.table import Table
from systems.advice import Advice
from systems.window import widgets
from systems.window.column import Column
from systems.window.context import Context
from systems.window.counsel import Counsel
from systems.window.shapes import Point
from systems.window.theme import Colour
from systems.window.widgets import Button

_MARKS: tuple[tuple[str, Colour], ...] = (("A", "gold"), ("B", "teal"), ("C", "violet"))
_PATIENCE = 20.0
"""Nothing waits on a hint, so it may outlast the deadline while the expert's process starts."""
_PIN = 12
_ROUND = sorted(product((-0.5, 0.5, -1.5), (0.5, -0.5, 1.5)), key=lambda it: math.hypot(*it))
"""Where a pin may stand, in its own widths down and across from a point."""


class Hints:
    def __init__(self, module: str, table: Table) -> None:
        self._counsel = Counsel(module, table, len(_MARKS), _PATIENCE)
        self._for: Decision | None = None
        self._advice: list[Advice] | None = None
        self._pointed: int | None = None

    @property
    def state(self) -> tuple[bool, int | None]:
        """Whether the expert has answered, and which option is being pointed at."""
        return self._advice is not None, self._pointed

    @property
    def shown(self) -> bool:
        return self._for is not None

    def button(self, ctx: Context) -> Button:
        barred = "" if ctx.decision else "There are hints whenever it is your turn to decide."
        tip = "The expert's best options, and why (H)"
        return Button("Hint", hotkey="h", barred=barred, selected=self._for is not None, tip=tip)

    def toggle(self, ctx: Context) -> None:
        self._for, self._advice, self._pointed = None if self._for else ctx.decision, None, None
        self._counsel.forget()
        ctx.ui.again()

    def update(self, ctx: Context) -> None:
        """Hints last for one decision."""
        if self._for is not ctx.decision:
            self._for = self._advice = None
        if self._for is not None and self._advice is None:
            self._advice = self._counsel.advice()
            ctx.ui.again()

    def listed(self, ctx: Context, column: Column) -> None:
        if self._for is None:
            return
        ui, row = ctx.ui, column.take(28)
        ui.label("Hint", row, "heading", "gold")
        if widgets.button(ui, FRect(row.right - 70, row.y, 70, row.h), Button("Hide")).clicked:
            self.toggle(ctx)
        elif self._advice is None:
            column.note("The expert is thinking…")
        elif not self._advice:
            column.note("The expert has no answer. Hide this and ask again, or play on.")
        else:
            self._options(ctx, column, self._advice)

    def marked(self, ctx: Context, spared: Sequence[Point] = ()) -> None:
        """Over the board, and off some points if it can be. Pointing at an option leaves only its own marks."""
        board, pins = ctx.panels.board, list[Point]()
        if not self._advice or ctx.panels.wide(ctx) or not board.present(ctx):
            return
        shown = [index for index in range(len(self._advice)) if self._pointed in (None, index)]
        for index in reversed(shown):
            advice, colour = self._advice[index], _MARKS[index][1]
            board.ring(ctx, advice.model, colour)
            if len(set(advice.path)) > 1:
                board.path(ctx, advice.path, colour)
        for index in shown:
            free = (it for it in _pin_places(ctx, self._advice[index]) if _clear_of(it, pins))
            if (at := min(free, key=lambda it: not _clear_of(it, spared), default=None)) is not None:
                pins.append(at)
                _pin(ctx, at, index)
                area = FRect(0, 0, 2 * _PIN, 2 * _PIN).move_to(center=at)
                touch = ctx.ui.touch(area, f"Hint {_MARKS[index][0]}", focusable=False)
                if touch.hovered:
                    ctx.ui.tip(f"{self._advice[index].title}\n{self._reason(ctx, self._advice[index])}", area)
                if touch.clicked:
                    ctx.answer(self._advice[index].answer)

    def _options(self, ctx: Context, column: Column, options: list[Advice]) -> None:
        ui, pointed = ctx.ui, None
        for index, advice in enumerate(options):
            spec, indent = Button(advice.title, self._reason(ctx, advice)), 2 * _PIN + 6
            row = column.take(widgets.button_height(ui, spec, column.width - indent, card=True))
            _pin(ctx, (row.x + _PIN, row.centery), index)
            touch = widgets.button(ui, FRect(row.x + indent, row.y, row.w - indent, row.h), spec, card=True)
            if touch.hovered:
                pointed = index
            if touch.clicked:
                ctx.answer(advice.answer)
        column.text("The best is first. Click one to play it.", "tiny", "muted")
        if pointed != self._pointed:
            self._pointed = pointed
            ui.again()

    def _reason(self, ctx: Context, advice: Advice) -> str:
        own = self._for is not None and self._for.seat == ctx.seat
        return (own and advice.private_reason) or advice.reason


def _pin_places(ctx: Context, advice: Advice) -> list[Point]:
    """Best first, and more than the other pins can cover: round where it ends, or along its model's shoulders."""
    board, step = ctx.panels.board, 2 * _PIN + 1
    if advice.path:
        x, y = board.point(advice.path[-1])
        return [(x + across * step, y + down * step) for down, across in _ROUND]
    if advice.model in board.spots:
        (x, y), radius = board.spots[advice.model]
        return [(x - radius + across * step, y - radius) for across in range(2 * len(_MARKS) - 1)]
    return []


def _clear_of(at: Point, pins: Sequence[Point]) -> bool:
    return all(abs(at[0] - x) >= 2 * _PIN or abs(at[1] - y) >= 2 * _PIN for x, y in pins)


def _pin(ctx: Context, at: Point, index: int) -> None:
    letter, colour = _MARKS[index]
    ctx.ui.circle(at, _PIN, colour, "ink", 2)
    ctx.ui.label(letter, FRect(0, 0, 2 * _PIN, 2 * _PIN).move_to(center=at), "strong", "ink", "centre")
