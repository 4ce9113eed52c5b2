"""What the two columns hold, which depends on the number of players and the window's height."""

from systems.underworlds.components import Match, Turn
from systems.underworlds.panels import cards, hand, teaching, warbands
from systems.underworlds.panels.battlefield import ROOMY_SEATS
from systems.underworlds.panels.threats import Threats
from systems.underworlds.rules import hands
from systems.window.column import Column
from systems.window.context import Context

_ABOUT_POWER_CARDS = (*hand.PLAYING, "discard-powers", "reaction", "do-over")


def left(ctx: Context, column: Column, threats: Threats, cycling: bool) -> None:
    """A short column starts with what the board does not show: the cards."""
    world, cramped = ctx.world, ctx.cramped
    if cramped and ctx.seat is not None:
        if ctx.decision and ctx.decision.kind in _ABOUT_POWER_CARDS:
            cards.listed(column, hands.held(world, ctx.seat, "power"))
        for card in hands.held(world, ctx.seat, "objective"):
            cards.objective(ctx, column, ctx.seat, card, brief=True)
    for seat in range(len(ctx.header.seats)):
        warbands.warband(ctx, column, seat)
    threats.shown = column.toggle("Enemy threat range (T)", threats.shown)
    warbands.lasting(ctx, column)
    if len(ctx.header.seats) <= ROOMY_SEATS and not (cramped or world.the(Match).tutorial):
        dealt = _other_cards(ctx, column, cycling)
        if not dealt and world.the(Turn).phase == "set-up" and ctx.panels.board.present(ctx):
            teaching.outline(column)


def right(ctx: Context, column: Column, cycling: bool) -> None:
    if len(ctx.header.seats) > ROOMY_SEATS and not ctx.cramped:
        _other_cards(ctx, column, cycling)


def power_cards(ctx: Context, column: Column) -> None:
    """Their names, each with its text in a hover card."""
    held = () if ctx.seat is None else hands.held(ctx.world, ctx.seat, "power")
    if held:
        column.heading("Your power cards")
    for card, rect in zip(held, column.grid(len(held), column.width / 2 - 3, 26), strict=True):
        cards.card_face(ctx.ui, rect, card)


def _other_cards(ctx: Context, column: Column, cycling: bool) -> bool:
    """The half of the hand that is not under the board. False if there is none."""
    if ctx.seat is None:
        return False
    if hand.shows_objectives(ctx, cycling) and (held := hands.held(ctx.world, ctx.seat, "power")):
        column.heading("Your power cards")
        cards.listed(column, held)
    elif held := hands.held(ctx.world, ctx.seat, "objective"):
        column.heading("Your objectives")
        for card in held:
            cards.objective(ctx, column, ctx.seat, card)
    return bool(held)
