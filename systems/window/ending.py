"""The summary that lies over the board when a game has ended."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from ecs.components import Outcome
from systems.window.column import Column, Content, measure
from systems.window.context import Context
from systems.window.dialogs import Dialog, dialog_room, sheet, sheet_room
from systems.window.fortunes import Fortunes, fit
from systems.window.widgets import Button

_WIDTH = 800
_ROOM_FOR_CHARTS = 400
_SHORTEST_CHART, _TALLEST_CHART = 140, 190


def summary(ctx: Context, rect: FRect, outcome: Outcome, fortunes: Fortunes | None) -> None:
    """Where there is little room, it gives the outcome, and a button for each of its other parts."""
    ui = ctx.ui
    details: Content = partial(ctx.panels.summary, ctx)
    parts: dict[str, Content] = {}
    if fortunes:
        parts["Score and luck"] = lambda column: fit(
            column, dialog_room(ui), fortunes.summary, _TALLEST_CHART
        )

    def whole(column: Column, charts: float) -> None:
        column.text(outcome.title, "banner", "gold", "centre")
        column.text(outcome.detail, align="centre")
        if fortunes:
            fortunes.summary(column, charts)
        details(column)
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
    fitted: Content = partial(
        fit, room=sheet_room(rect), content=whole, most=_TALLEST_CHART, least=_SHORTEST_CHART
    )
    sheet(ui, rect, "summary", brief if short else fitted, _WIDTH)
