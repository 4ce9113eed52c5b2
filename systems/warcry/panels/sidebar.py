"""The left column: a fighter's card and abilities, and under them both warbands, which keep their place."""

from functools import partial

from ecs.components import Model
from systems.warcry import components as c
from systems.warcry.panels import cards
from systems.warcry.panels.roster import Roster
from systems.warcry.rules import field
from systems.window.column import Column, measure
from systems.window.context import Context
from systems.window.retakes import Retakes
from systems.window.theme import side_colour
from systems.window.ui import Touch

_ABOVE_THE_ROSTER = 360
"""Enough for most cards with their abilities."""


def draw(
    ctx: Context, column: Column, rows: Retakes, seat: int, fighter: int, acting: int, barred: dict[str, str]
) -> tuple[int, Touch] | None:
    """`fighter` has its card shown. Returns the fighter whose row is being pointed at, if one is."""
    world, short, room = ctx.world, ctx.cramped, ctx.ui.view.h - 7
    roster = Roster(ctx, rows, seat, column.width, 0 if short else room - _ABOVE_THE_ROSTER)
    top = column.top + (0 if short else min(room - roster.height, _ABOVE_THE_ROSTER))
    if world.has(fighter, Model):
        card = partial(cards.summary, ctx, fighter=fighter, brief=short)
        column.panel(card, border="gold" if fighter == acting else "line", pad=6 if short else 10)
    if barred:
        cards.ability_dice(ctx, column, seat, "Abilities")
        full = partial(cards.ability_list, ctx, barred=barred)
        full(column, brief=column.y + measure(ctx.ui, full, column.width) + 12 > top)
    elif world.the(c.Battle).round and not (short and (fighter or world.the(c.Battle).phase != "initiative")):
        for side in (seat,) if fighter else (seat, 1 - seat):
            if not fighter:
                column.text(field.warband_name(world, side), "entry", side_colour(side), gap=3)
            cards.ability_dice(ctx, column, side, "Your dice" * bool(fighter and ctx.seat == side))
    if column.y > top and not short:
        roster = Roster(ctx, rows, seat, column.width, room - (column.y - column.top))
    column.y = max(column.y, top)
    roster.draw(column, acting)
    return roster.touched
