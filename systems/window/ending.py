"""The summary that lies over the board when a game has ended."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from ecs.components import Outcome
from systems.window.column import Column, Content, measure
from systems.window.context import Context
from systems.window.dialogs import Dialog, sheet
from systems.window.fortunes import Fortunes
from systems.window.widgets import Button

_WIDTH = 800
_ROOM_FOR_CHARTS = 400


def summary(ctx: Context, rect: FRect, outcome: Outcome, fortunes: Fortunes | None) -> None:
    """Where there is little room, it gives the outcome, and a button for each of its other parts."""
    ui = ctx.ui
    details: Content = partial(ctx.panels.summary, ctx)
    parts: dict[str, Content] = {"Score and luck": fortunes.summary} if fortunes else {}

    def whole(column: Column) -> None:
        column.text(outcome.title, "banner", "gold", "centre")
        column.text(outcome.detail, align="centre")
        for part in (*parts.values(), details):
            part(column)
        column.text(f"{ctx.header.title} · seed {ctx.header.seed}", "small", "muted", "centre")

    def opening(label: str) -> Callable[[], None]:
        return lambda: ui.open(Dialog(label, parts[label], width=_WIDTH))

    def brief(column: Column) -> None:
        column.text(outcome.title, "title", "gold", "centre")
        column.text(outcome.detail, align="centre")
        column.offer([(Button(label), opening(label)) for label in parts])

    short = rect.h < _ROOM_FOR_CHARTS
    if short and measure(ui, details, _WIDTH):
        parts["In detail"] = details
    sheet(ui, rect, "summary", brief if short else whole, _WIDTH)
