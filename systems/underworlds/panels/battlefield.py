"""The boards' picture: each face from its Tiled file, turned and joined, so that part hexes meet on the seam."""

import itertools
import math

import pygame
from pygame import FRect, Rect, Surface

from ecs.errors import BadInput
from maps import hexes
from maps.board import HexBoard
from maps.hex_reader import read_board
from maps.hexes import Hex
from systems.movement import Terrain
from systems.underworlds.components import Boards, Laid, Library
from systems.underworlds.field import QUARTERS, ROWS, WHOLE, WIDTH, Field, on_table
from systems.underworlds.records import Face
from systems.window import shapes, tokens
from systems.window.board_view import Place
from systems.window.column import Content
from systems.window.context import Context
from systems.window.hex_view import HexBoardView, source_path
from systems.window.shapes import Point
from systems.window.theme import rgba, side_colour
from systems.window.tiled_picture import board_picture

_ACROSS = math.sqrt(3)
_MARGIN = 0.2
ROOMY_SEATS = 3
"""With more warbands than this in the left column, the objectives go above the log."""


def outline(laid: Laid) -> FRect:
    """A board's edges, in hex radii. They run through the middle of its part hexes."""
    x, y = hexes.centre(on_table(Laid("", x=laid.x, y=laid.y), (0, 0)), flat=False)
    return FRect(x - _ACROSS / 2, y - 1.5, WIDTH * _ACROSS, ROWS * 1.5)


def _as_drawn(face: Face) -> tuple[HexBoard, Hex]:
    """The face's file and its hex (0, 0) there; or, if that is gone or has changed, the face as it is played."""
    kinds = (
        dict.fromkeys(QUARTERS, "part") | dict.fromkeys(WHOLE, "floor") | dict.fromkeys(face.starts, "start")
    )
    kinds |= dict.fromkeys(face.lethal, "lethal") | dict.fromkeys(face.blocked, "blocked")
    try:
        if path := source_path(face.source):
            drawn = read_board(path)
            top, left = min(((r, q) for (q, r), kind in drawn.cells if kind != "part"), default=(0, 0))
            if all(drawn.terrain.get((q + left, r + top)) == kinds[q, r] for q, r in WHOLE):
                return drawn, (left, top)
    except BadInput:
        pass
    return HexBoard(tuple(sorted(it for it in kinds.items() if it[1] != "part")), flat=False), (0, 0)


def _face_picture(face: Face, radius: float, size: tuple[int, int]) -> Surface:
    board, zero = _as_drawn(face)
    picture, (x, y) = board_picture(board, source_path(face.source), radius)
    dx, dy = hexes.centre(zero, flat=False)
    cut = Surface(size, depth=32)
    cut.fill((52, 50, 48))
    cut.blit(picture, (round(radius * (_ACROSS / 2 - dx) - x), round(radius * (1.5 - dy) - y)))
    return cut


def aside(ctx: Context, content: Content | str) -> None:
    """A hover card beside the middle, where it hides no hex and no fresh log entry."""
    ui, middle = ctx.ui, ctx.middle
    if len(ctx.header.seats) > ROOMY_SEATS and middle.x:
        ui.tip(content, FRect(middle.x + 4, ui.rect.bottom - 160, ui.rect.w, 1), middle.x - 16)
    else:
        level = FRect(middle.x, ui.rect.bottom - 230, middle.w - 8, 1)
        ui.tip(content, level, min(290, ui.rect.right - middle.right - 12))


class Battlefield(HexBoardView):
    """A battlefield that is taller than it is wide is shown on its side, to fill the window."""

    def __init__(self) -> None:
        super().__init__()
        self.preview: Laid | None = None
        """A board that is being placed."""
        self._laid: tuple[Laid, ...] = ()
        self._terrain: Terrain | None = None
        self._extent = FRect(0, 0, 1, 1)
        self._sideways = False

    def terrain(self, ctx: Context) -> Terrain | None:
        laid = ctx.world.the(Boards).laid + ((self.preview,) if self.preview else ())
        if laid != self._laid:
            self._laid, self._terrain = laid, None
            if laid:
                self._extent = outline(laid[0]).unionall([outline(it) for it in laid])
                self._sideways = self._extent.h > self._extent.w
                board = Field(laid, ctx.world.the(Library).faces).as_board()
                self._terrain = Terrain(HexBoard(board.cells, flat=self._sideways))
        return self._terrain

    def picture_key(self, ctx: Context, terrain: Terrain) -> object:
        return self._laid

    def board_point(self, place: Place) -> Point:
        x, y = hexes.centre((place[0], place[1]), flat=False)
        return (y, -x) if self._sideways else (x, y)

    def hex_under(self, point: Point) -> Hex:
        x, y = (-point[1], point[0]) if self._sideways else point
        return hexes.hex_at(x, y, flat=False)

    def bounds(self) -> FRect:
        it = self._extent
        return (FRect(it.y, -it.right, it.h, it.w) if self._sideways else it).inflate(
            2 * _MARGIN, 2 * _MARGIN
        )

    def picture(self, ctx: Context, terrain: Terrain, radius: float) -> tuple[Surface, Point]:
        faces, extent = ctx.world.the(Library).faces, self._extent.inflate(2 * _MARGIN, 2 * _MARGIN)
        surface = Surface((math.ceil(extent.w * radius), math.ceil(extent.h * radius)), pygame.SRCALPHA, 32)
        origin = -extent.x * radius, -extent.y * radius

        def pixels(laid: Laid) -> Rect:
            it = outline(laid)
            left, right = (round(origin[0] + radius * x) for x in (it.left, it.right))
            top, bottom = (round(origin[1] + radius * y) for y in (it.top, it.bottom))
            return Rect(left, top, right - left, bottom - top)

        for laid in self._laid:
            rim = 2 * max(2, round(radius * 0.11))
            pygame.draw.rect(
                surface, rgba(side_colour(laid.seat)), pixels(laid).inflate(rim, rim), border_radius=rim
            )
        shade = shapes.hexagon(round(radius), False, (0, 0, 0, 165), shapes.CLEAR, 0)
        parts = Field(self._laid, faces).parts
        for laid in self._laid:
            area = pixels(laid)
            face = _face_picture(faces[laid.face], radius, area.size)
            surface.blit(pygame.transform.flip(face, laid.turned, laid.turned), area)
            surface.set_clip(area)
            for at in parts:
                x, y = hexes.centre(at, flat=False)
                surface.blit(shade, shade.get_rect(center=(origin[0] + radius * x, origin[1] + radius * y)))
            surface.set_clip(None)
            mark = tokens.ring(max(5, round(radius * 0.3)), laid.seat)
            for x, y in itertools.product((area.left, area.right), (area.top, area.bottom)):
                surface.blit(mark, mark.get_rect(center=(x, y)).clamp(area))
        if self._sideways:
            return pygame.transform.rotate(surface, 90), (origin[1], surface.width - origin[0])
        return surface, origin
