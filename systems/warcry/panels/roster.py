"""Both warbands by name, in whatever height there is."""

from typing import NamedTuple

from pygame import FRect

from ecs.components import Model
from systems.warcry import components as c
from systems.warcry.panels import token_marks
from systems.warcry.rules import field
from systems.window import tokens, widgets
from systems.window.column import Column
from systems.window.context import Context
from systems.window.retakes import Retakes
from systems.window.theme import side_colour
from systems.window.ui import Touch, Ui

_TIGHTEST, _TWO_LINES, _ROOMY = 17, 30, 42
"""Heights of a row."""
_GAP = 8
_SEATS = (0, 1)
_NAME_INKS = {"done": "muted", "down": "faint"}
_STATES = {"done": "activated", "down": "taken down", "waiting": "waiting"}


def _fitted(ui: Ui, name: str, width: float, style: str) -> str:
    """A long name loses its first words, since the last ones and its number tell it from the rest."""
    words = name.split()
    while ui.text_width(" ".join(words), style) * 0.88 > width and len(words) > 1 + words[-1].isdigit():
        del words[0]
    return " ".join(words)


class _Look(NamedTuple):
    place: FRect
    touch: Touch
    model: Model
    state: str
    left: int
    wounds: int
    acting: bool
    due: int
    """The round that it arrives in, if that is after the first."""


class Roster:
    """One warband above the other if both fit in roomy rows; otherwise side by side. The order never changes."""

    def __init__(self, ctx: Context, rows: Retakes, width: float, room: float) -> None:
        self.ctx, self._rows = ctx, rows
        self.touched: tuple[int, Touch] | None = None
        """The fighter whose row is being pointed at, once it has been drawn."""
        self._acting = 0
        self._warbands = [field.warband(ctx.world, seat) for seat in _SEATS]
        counts = [len(it) for it in self._warbands]
        self._head, self._pitch = 30.0, float(_ROOMY)
        self.height = sum(self._head + count * _ROOMY for count in counts) + _GAP
        self._stacked = self.height <= room
        if not self._stacked:
            names = (field.warband_name(ctx.world, seat) for seat in _SEATS)
            self._head = max(ctx.ui.text_height(it, (width - _GAP) / 2, "entry") for it in names) + 3
            self._pitch = max(_TIGHTEST, min(_ROOMY - 4, int((room - self._head) / max(1, *counts))))
            self.height = self._head + max(counts) * self._pitch

    def draw(self, column: Column, acting: int) -> None:
        self._acting = acting
        if self._stacked:
            for seat in _SEATS:
                self._warband(column, seat)
                column.gap(_GAP)
            return
        with column.split(1, 1, gap=_GAP) as halves:
            for seat, half in zip(_SEATS, halves, strict=True):
                self._warband(half, seat)

    def _warband(self, column: Column, seat: int) -> None:
        ui, name = self.ctx.ui, field.warband_name(self.ctx.world, seat)
        ui.paragraph(
            name, column.take(self._head, 0), "heading" if self._stacked else "entry", side_colour(seat)
        )
        for fighter in self._warbands[seat]:
            self._row(fighter, column.take(self._pitch, 0))

    def _row(self, fighter: int, place: FRect) -> None:
        ui, world = self.ctx.ui, self.ctx.world
        model, state = world.get(fighter, Model), field.state(world, fighter)
        touch = ui.touch(place, f"Warband: {model.name}")
        if touch.hovered:
            self.touched = fighter, touch
        if ui.shows(place):
            wounds = field.wounds_left(world, fighter), field.profile(world, fighter).wounds
            due = world.get(fighter, c.Reserve).round if state == "reserve" else 0
            look = _Look(place, touch, model, state, *wounds, fighter == self._acting, due * (due > 1))
            self._rows.show(ui, fighter, (look, self._stacked), lambda: self._paint(ui, look))

    def _paint(self, ui: Ui, look: _Look) -> None:
        place, touch, model, state, left, wounds, acting, due = look
        roomy = place.h >= _TWO_LINES
        row = place.inflate(0, -3 if roomy else 0)
        if roomy or touch.hovered or acting:
            fill = "gold-wash" if acting else "raised" if touch.hovered else "panel"
            ui.box(row, fill, "line" if self._stacked else "", 6)
        ui.focus_ring(row, touch)
        radius = min(row.h / 2 - 1.5, 15 if self._stacked else 11)
        centre = row.x + radius + (6 if self._stacked else 3), row.centery
        tokens.token(
            ui, centre, radius, model, dim=state == "down", opacity=0.75 if state == "reserve" else 1
        )
        token_marks.state(ui, centre, radius, state)
        x = centre[0] + radius + (9 if self._stacked else 5)
        line = FRect(
            x, row.y + roomy, row.right - x - (8 if self._stacked else 3), row.h * (0.55 if roomy else 0.8)
        )
        style = "entry" if roomy else "tag"
        figure = "" if roomy else f"R{due}" if due else str(left) * (0 < left < wounds)
        named = FRect(line.topleft, (line.w - (ui.text_width(figure, "tiny") + 2) * bool(figure), line.h))
        name = _fitted(ui, model.name, named.w, style)
        ui.label(name, named, style, _NAME_INKS.get(state, "text"))
        ui.label(figure, line, "tiny", "gold" if due else token_marks.health(left, wounds), "right")
        bar = FRect(line.x, line.bottom, line.w, 2)
        if roomy:
            rest = FRect(line.x, line.bottom - 2, line.w, row.bottom - line.bottom)
            words = f"round {due}" if due else _STATES.get(state, f"{left}/{wounds}")
            ui.label(words, rest, "tiny", "gold" if due else "muted", "right")
            bar = FRect(rest.x, rest.centery - 2, rest.w - 56, 5)
        if state == "down":
            ui.fill(FRect(line.x, line.centery, min(line.w, ui.text_width(name, style)), 1), "red")
        else:
            widgets.bar(ui, bar, left / wounds, "line" if state == "reserve" else side_colour(model.side))
