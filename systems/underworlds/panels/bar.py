"""The action bar's one row: fighters as portraits, then buttons, each as wide as its words."""

import dataclasses
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from pygame import FRect

from systems.underworlds.panels import warbands
from systems.underworlds.panels.battlefield import aside
from systems.underworlds.rules import fighters
from systems.window import tokens, widgets
from systems.window.choices import hotkey
from systems.window.column import GAP, Column, Offer
from systems.window.context import Context
from systems.window.widgets import Button

HEIGHT = 54
_CHIP, _NARROW_CHIP, _WIDEST = 72, 42, 240
_SQUEEZE = 0.9


class Chip(NamedTuple):
    """A fighter to pick."""

    fighter: int
    pick: Callable[[], object]
    barred: str = ""
    selected: bool = False
    key: str = ""
    """By default, the digit of its place in the row."""


def row(ctx: Context, column: Column, offers: Sequence[Offer], chips: Sequence[Chip] = ()) -> None:
    """Where the row is too short, notes become hover cards. If it still is, the buttons wrap."""
    ui, specs = ctx.ui, [spec for spec, _ in offers]
    labels = [widgets.button_width(ui, it) for it in specs]
    widths = [
        max(label, ui.text_width(it.barred or it.note, "small") + 24 + 40 * bool(it.art))
        for label, it in zip(labels, specs, strict=True)
    ]
    room = column.width - GAP * (len(specs) + len(chips) - 1)
    chip = _CHIP if sum(labels) + _CHIP * len(chips) <= room else _NARROW_CHIP
    room -= chip * len(chips)
    if terse := sum(widths) > room:
        widths, specs = labels, [dataclasses.replace(it, note="", tip=it.tip or it.note) for it in specs]
    wraps = sum(widths) * _SQUEEZE > room
    if chips or not wraps:
        strip = column.take(HEIGHT)
        for number, it in enumerate(chips):
            _chip(
                ctx,
                FRect(strip.x + number * (chip + GAP), strip.y, chip, HEIGHT),
                it,
                it.key or hotkey(number),
            )
    if wraps:
        column.offer([(spec, act) for spec, (_, act) in zip(specs, offers, strict=True)])
        return
    x, spare = strip.x + len(chips) * (chip + GAP), room - sum(widths)
    for spec, (_, act), needed in zip(specs, offers, widths, strict=True):
        width = min(max(needed, _WIDEST), needed + spare * needed / sum(widths))
        if widgets.button(ui, FRect(x, strip.y, width, HEIGHT), spec, card=not terse).clicked:
            act()
        x += width + GAP


def back(act: Callable[[], object]) -> Offer:
    return Button("Back", "or Esc"), act


def _chip(ctx: Context, rect: FRect, chip: Chip, key: str) -> None:
    ui, model, barred = ctx.ui, fighters.models(ctx.world)[chip.fighter], bool(chip.barred)
    touch = ui.touch(rect, model.name, hotkey=key, barred=chip.barred)
    widgets.plate(ui, rect, touch, selected=chip.selected, barred=barred)
    named = rect.w >= _CHIP
    tokens.picture(ui, model.art, FRect(rect.centerx - 16, rect.y + 4, 32, 32), model.name, dim=barred)
    foot = FRect(rect.x + 2, rect.bottom - 19, rect.w - 4, 17)
    if named:
        ui.label(model.name, foot, "tag", "faint" if barred else "text", "centre")
        ui.label(key, FRect(rect.x, rect.y + 3, rect.w - 6, 16), "tiny", "faint", "right")
    else:
        ui.label(key, foot, "tag", "faint" if barred else "text", "centre")
    if touch.clicked:
        chip.pick()
    elif touch.asked:
        ctx.inspect(chip.fighter)
    elif touch.hovered:
        aside(ctx, partial(warbands.glance, ctx, fighter=chip.fighter))
