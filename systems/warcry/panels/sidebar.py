"""The left column: a fighter's card and abilities, and under them both warbands, which keep their place."""

from collections.abc import Callable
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

_LEAST_ABOVE, _MOST_ABOVE = 310, 360
"""The room above the roster: enough for a card with its abilities, in brief and in full."""


class Sidebar:
    def __init__(self) -> None:
        self._rows = Retakes()
        self._fit: tuple[object, tuple[bool, bool]] = None, (False, False)

    def draw(
        self, ctx: Context, column: Column, seat: int, fighter: int, acting: int, barred: dict[str, str]
    ) -> tuple[int, Touch] | None:
        """`fighter` has its card shown. Returns the fighter whose row is being pointed at, if one is."""
        short, room = ctx.cramped, ctx.ui.view.h - 7
        roster = Roster(ctx, self._rows, column.width, 0 if short else room - _LEAST_ABOVE)
        above = 0 if short else min(room - roster.height, _MOST_ABOVE)
        head = partial(_head, ctx, seat, fighter, acting, barred)
        head(*(self._brevity(ctx, head, column.width, above) if barred else (short, short)), column)
        if column.height <= above:
            column.y = column.top + above
        elif not short:
            roster = Roster(ctx, self._rows, column.width, room - (column.y - column.top))
        roster.draw(column, acting)
        return roster.touched

    def _brevity(
        self, ctx: Context, head: Callable[..., None], width: float, room: float
    ) -> tuple[bool, bool]:
        """Whether the card and the abilities must be brief, to leave the roster where it is."""
        if self._fit[0] != (key := (ctx.decision, width, room, ctx.ui.scale)):
            ways = ((False, False), (False, True))
            fitting = (it for it in ways if measure(ctx.ui, partial(head, *it), width) <= room)
            self._fit = key, next(fitting, (True, True))
        return self._fit[1]


def _head(
    ctx: Context,
    seat: int,
    fighter: int,
    acting: int,
    barred: dict[str, str],
    brief_card: bool,
    brief_abilities: bool,
    column: Column,
) -> None:
    world, short = ctx.world, ctx.cramped
    if world.has(fighter, Model):
        card = partial(cards.summary, ctx, fighter=fighter, brief=brief_card)
        column.panel(card, border="gold" if fighter == acting else "line", pad=6 if brief_card else 10)
    if barred:
        cards.ability_dice(ctx, column, seat, "Abilities")
        cards.ability_list(ctx, column, barred, brief_abilities)
    elif world.the(c.Battle).round and not (short and (fighter or world.the(c.Battle).phase != "initiative")):
        for side in (seat,) if fighter else (seat, 1 - seat):
            if not fighter:
                column.text(field.warband_name(world, side), "entry", side_colour(side), gap=3)
            cards.ability_dice(ctx, column, side, "Your dice" * bool(fighter and ctx.seat == side))
