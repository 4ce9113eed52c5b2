"""Numbers and icons on the board, in sizes that leave a small token's portrait in view."""

from pygame import FRect

from systems.underworlds.components import Features
from systems.underworlds.panels import warbands
from systems.underworlds.rules import fighters
from systems.window import tokens
from systems.window.context import Context
from systems.window.hex_view import HexBoardView
from systems.window.shapes import Point
from systems.window.theme import Colour
from systems.window.tokens import Badge

SMALL_HEX = 28
"""Below this radius, the usual badges would cover a token."""


def _disc_radius(board: HexBoardView) -> float:
    return max(board.radius * 0.27, min(9, board.radius * 0.34))


def _disc(ctx: Context, board: HexBoardView, centre: Point, colour: Colour, text: str = "") -> float:
    radius = _disc_radius(board)
    ctx.ui.circle(centre, radius, "ink", colour, 1)
    if text:
        ctx.ui.caption(text, centre, radius * 1.55, colour)
    return radius


def objective_numbers(ctx: Context, board: HexBoardView) -> None:
    """One that is stood on moves to the rim."""
    features, radius = ctx.world.the(Features), board.radius
    for at, number in zip(
        features.objectives, features.numbers or "?" * len(features.objectives), strict=True
    ):
        x, y = board.point(at)
        if at in fighters.standing(ctx.world):
            # On solid gold, or it would be taken for the wounds left on the token's other side.
            rim = x - radius * 0.62, y + radius * 0.5
            ctx.ui.circle(rim, size := _disc_radius(board), "gold", "ink", 1)
            ctx.ui.caption(str(number), rim, size * 1.55, "white")
        else:
            ctx.ui.caption(str(number), (x, y), radius * 0.66, "gold")


class SmallTokens:
    """Each has its wounds left and its most pressing icon, which are worked out once for a moment."""

    def __init__(self) -> None:
        self._moment: object = None
        self._badges: dict[int, list[Badge]] = {}

    def draw(self, ctx: Context, board: HexBoardView) -> None:
        if self._moment != ctx.moment:
            self._moment, self._badges = ctx.moment, {}
        for fighter, ((x, y), radius) in board.spots.items() if board.radius < SMALL_HEX else ():
            if fighter not in self._badges:
                self._badges[fighter] = warbands.badges(ctx, fighter)
            wounds, *icons = self._badges[fighter]
            for icon in icons[:1]:
                corner = x + radius * 0.85, y - radius * 0.85
                side = 1.7 * _disc(ctx, board, corner, icon.colour)
                tokens.picture(ctx.ui, icon.art, FRect(0, 0, side, side).move_to(center=corner), icon.text)
            left = wounds.text.partition("/")[0]
            _disc(ctx, board, (x + radius * 0.85, y + radius * 0.85), wounds.colour, left)
