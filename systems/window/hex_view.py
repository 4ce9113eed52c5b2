"""A hex board with its tokens: `Terrain` gives the picture, and `Model` with `Position` a token."""

import functools
import importlib
import math
from collections.abc import Iterable
from pathlib import Path

from pygame import FRect, Surface

from ecs.components import TABLE, Model, Position
from ecs.errors import BadInput
from maps import hexes, map_path
from maps.board import HexBoard
from maps.hexes import Hex
from systems.movement import Terrain, occupants
from systems.sight import Obstacle
from systems.window import shapes, tokens
from systems.window.art import GALLERY
from systems.window.board_view import BoardView, Place, Stop
from systems.window.camera import Camera
from systems.window.context import Context
from systems.window.shapes import Point, around
from systems.window.theme import Colour, faded
from systems.window.ui import Touch

_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_RADII = {1: 0.6, 2: 0.7, 3: 0.8}
"""A lone token's radius by `Model.size`, in hex radii."""


@functools.lru_cache(maxsize=8)
def bounds_of(board: HexBoard) -> FRect:
    places = [*board.terrain, *(spot.at for spot in board.spots)] or [(0, 0)]
    xs, ys = zip(*(hexes.centre(at, board.flat) for at in places), strict=True)
    return FRect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)).inflate(2.2, 2.2)


def source_path(source: str) -> Path | None:
    """The Tiled file that `Terrain.source` names, if it is still there."""
    if Path(source).suffix:
        return Path(source)
    try:
        return map_path(source) if source else None
    except BadInput:
        return None


class HexBoardView(BoardView):
    hover: Hex | None
    asked = False
    """`hover` was right-clicked, or I was pressed on it, this frame."""

    def __init__(self) -> None:
        super().__init__(Camera(largest=84))
        self.board = HexBoard(())
        self.cursor: Hex | None = None
        """The keyboard's hex."""
        self._turn = 0
        self._source = ""

    @property
    def radius(self) -> float:
        """Of a hex, in window units."""
        return self.camera.zoom

    def load(self) -> None:
        importlib.import_module("systems.window.tiled_picture")

    def terrain(self, ctx: Context) -> Terrain | None:
        """Override to show another board, such as one that is still being placed."""
        return ctx.world.find(TABLE, Terrain)

    def picture(self, ctx: Context, terrain: Terrain, radius: float) -> tuple[Surface, Point]:
        """The board at `radius` pixels to a hex, and the pixel of hex (0, 0). Override to supply your own."""
        from systems.window.tiled_picture import board_picture

        return board_picture(terrain.board, source_path(terrain.source), radius)

    def picture_key(self, ctx: Context, terrain: Terrain) -> object:
        """Whatever `picture` depends on. It is painted again when this changes."""
        return terrain

    def present(self, ctx: Context) -> bool:
        terrain = self.terrain(ctx)
        return terrain is not None and bool(terrain.board.cells)

    def board_point(self, place: Place) -> Point:
        return hexes.centre((place[0], place[1]), self.board.flat)

    def hex_under(self, point: Point) -> Hex:
        """The inverse of `board_point`."""
        return hexes.hex_at(*point, self.board.flat)

    def bounds(self) -> FRect:
        """What the camera fits, in board units."""
        return bounds_of(self.board)

    def hex_rect(self, at: Hex) -> FRect:
        return FRect(0, 0, 2 * self.radius, 2 * self.radius).move_to(center=self.point(at))

    def prepare(self, ctx: Context, rect: FRect, terrain: Terrain) -> None:
        """Have a board painted in the background, as art is, so that its first frame need not wait for it."""
        if GALLERY.mode == "background":
            self.board, paint = terrain.board, functools.partial(self.picture, ctx, terrain)
            # A board that only gains or loses a few hexes must not blink.
            alike, self._source = terrain.source == self._source, terrain.source
            self.camera.prepare(ctx.ui, rect, self.bounds(), self.picture_key(ctx, terrain), paint, alike)

    def draw(self, ctx: Context, rect: FRect) -> None:
        terrain, ui = self.terrain(ctx), ctx.ui
        assert terrain is not None
        self.board = terrain.board
        touch = self.camera.update(ui, rect, self.bounds())
        self._place_tokens(ctx)
        centre = self.camera.centre
        self.keep_up(ctx)
        self.jump(ctx, touch)
        if touch.focused:
            self._steer(ctx)
        if self.camera.centre != centre:
            self._place_tokens(ctx)
        self._point(ctx, touch)
        look, paint = self.picture_key(ctx, terrain), functools.partial(self.picture, ctx, terrain)
        with ui.clip(rect):
            self.show(ctx, look, paint, self._contents(ctx), lambda: self._on_the_board(ctx))
        self.unready |= self.camera.outdated
        if touch.asked and self.hover_model:
            ctx.inspect(self.hover_model)

    def _contents(self, ctx: Context) -> object:
        """As `show` takes it. While a person decides, the ground may follow anything, except during a drag."""
        inputs = ctx.ui.inputs
        if ctx.playing or (not inputs.dragging and (ctx.decision or inputs.click or inputs.pressed)):
            return None
        return (
            ctx.moment,
            id(ctx.decision),
            ctx.seat,
            self.hover,
            self.hover_model,
            self.steered,
            GALLERY.arrivals,
        )

    def _on_the_board(self, ctx: Context) -> None:
        ctx.panels.ground(ctx)
        if self.hover is not None:
            self.highlight(ctx, [self.hover], "white", 0.06, 5 if self.steered else 1.5)
        self.draw_tokens(ctx)

    def ring(self, ctx: Context, entity: int, colour: Colour, width: float = 3) -> None:
        """The badges that it would strike through are drawn again on top."""
        super().ring(ctx, entity, colour, width)
        if entity in self.spots and not ctx.playing:
            tokens.draw_badges(ctx.ui, *self.spots[entity], ctx.panels.badges(ctx, entity))

    def highlight(
        self,
        ctx: Context,
        places: Iterable[Hex],
        colour: Colour = "blue",
        strength: float = 0.25,
        edge: float = 2,
        striped: bool = False,
    ) -> None:
        """Tint and outline hexes. Call it from `Panels.ground`, so that it lies under the tokens.

        Where two kinds of hex are lit together, one is `striped`, so that they differ in more than colour.
        """
        ui = ctx.ui
        colours = faded(colour, strength), faded(colour, 0.85)
        picture = shapes.hexagon(
            ui.px(self.radius * 0.93), self.board.flat, *colours, ui.px(edge) if edge else 0, striped
        )
        for at in places:
            ui.stamp(picture, self.point(at))

    def offer(self, ctx: Context, place: Place, colour: Colour) -> bool:
        strength = 0.45 if place == self.hover else 0.22
        self.highlight(ctx, [(place[0], place[1])], colour, strength, striped=colour == "gold")
        return place == self.hover

    def sight_line(
        self, ctx: Context, a: Hex, b: Hex, obstacle: Obstacle | None = None, colour: Colour = "gold"
    ) -> None:
        """A dashed line between hexes. With an obstacle, it stops at a cross on what blocks it."""
        ui, start, end = ctx.ui, self.point(a), self.point(b)
        length = math.dist(start, end)
        if length == 0:
            return

        def towards(far: float) -> Point:
            return start[0] + (end[0] - start[0]) * far / length, start[1] + (
                end[1] - start[1]
            ) * far / length

        if obstacle is None:
            ui.line([towards(self.radius * 0.6), towards(length - self.radius * 0.6)], colour, 3, dash=9)
            return
        far = sum(math.dist(start, self.point(at)) for at in (obstacle.before, obstacle.at)) / 2
        x, y = towards(far)
        self.highlight(
            ctx, [obstacle.at] if obstacle.kind not in ("wall", "edge", "tunnel") else [], "red", 0.2
        )
        ui.line([towards(min(far, self.radius * 0.6)), (x, y)], "red", 3, dash=9)
        ui.line([(x, y), end], "faint", 1.5, dash=4)
        ui.circle((x, y), 12, "ink", "red")
        for lean in (-5, 5):
            ui.line([(x - 5, y - lean), (x + 5, y + lean)], "red", 2.5)

    def _models_in(self, ctx: Context, at: Hex) -> list[int]:
        return [entity for entity in occupants(ctx.world).get(at, ()) if ctx.world.has(entity, Model)]

    def _place_tokens(self, ctx: Context) -> None:
        self.spots = {}
        for at in sorted(crowds := occupants(ctx.world), key=crowds.__getitem__):
            models, centre = self._models_in(ctx, at), self.point(at)
            crowd = len(models)
            for number, entity in enumerate(models):
                radius = _RADII.get(ctx.world.get(entity, Model).size, 0.8) * self.radius
                if crowd == 1:
                    self.spots[entity] = centre, radius
                else:
                    turn = 360 * number / crowd - (150 if crowd == 2 else 90)
                    shrink = {2: 0.72, 3: 0.64}.get(crowd, 0.54)
                    self.spots[entity] = (
                        around(centre, self.radius * (0.38 + 0.025 * crowd), turn),
                        radius * shrink,
                    )

    def _point(self, ctx: Context, touch: Touch) -> None:
        self.hover, self.hover_model = None, 0
        if touch.focused:
            self.hover = self.cursor
        elif touch.hovered and not ctx.ui.inputs.dragging:
            self.hover_model = self.model_at(ctx.ui.pointer)
            at = self.hex_under(self.camera.to_board(ctx.ui.pointer))
            if self.hover_model:
                at = ctx.world.get(self.hover_model, Position).at
            self.hover = at if at in self._places() else None
        if self.hover is not None and not self.hover_model:
            models = self._models_in(ctx, self.hover)
            if touch.focused and models:
                self.hover_model = models[self._turn % len(models)]
        self.clicked = touch.clicked and self.hover is not None
        self.asked = touch.asked

    def _places(self) -> set[Hex]:
        return self.board.terrain.keys() | {spot.at for spot in self.board.spots}

    def _steer(self, ctx: Context) -> None:
        """Arrows go to the nearest hex that way, across gaps too."""
        places = self._places()
        if self.cursor is None or self.cursor not in places:
            acting = ctx.world.find(ctx.subject, Position)
            self.cursor = acting.at if acting else min(places)
        x, y = self.board_point(self.cursor)
        for key, (dx, dy) in _ARROWS.items():
            if ctx.ui.key(key):
                ranked = []
                for at in places:
                    px, py = self.board_point(at)
                    ahead, aside = (px - x) * dx + (py - y) * dy, (px - x) * dy + (py - y) * dx
                    # Between two equally good hexes, alternate, so that a run of presses goes straight.
                    zigzag = (aside > 0) == (round((px if self.board.flat else py) / 1.5) % 2 == 0)
                    if ahead > 0.1:
                        ranked.append((round(ahead + 1.5 * abs(aside), 3), zigzag != (dx + dy > 0), at))
                self.cursor = min(ranked)[2] if ranked else self.cursor
                self.camera.reveal(self.board_point(self.cursor))

    def put_cursor(self, ctx: Context, stop: Stop) -> None:
        if isinstance(stop, tuple):
            self.cursor = stop[0], stop[1]
        else:
            self.cursor = ctx.world.get(stop, Position).at
            self._turn = self._models_in(ctx, self.cursor).index(stop)
        self.camera.reveal(self.board_point(self.cursor))
