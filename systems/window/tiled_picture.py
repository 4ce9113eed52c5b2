"""Pictures of Tiled maps: any map as Tiled draws it, and a hex board as the window shows it."""

import functools
import math
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import pygame
from pygame import Surface

from ecs.errors import BadInput
from maps import FOLDER, hexes
from maps.board import SOLID, HexBoard
from maps.hex_reader import HEXSIDES, board_of, kind_of, placement_of, role_of, sides_of, spot_name
from maps.hexes import Hex
from maps.tiled import (
    Cell,
    ImageLayer,
    Layer,
    ObjectLayer,
    Point,
    Tile,
    TiledMap,
    TileLayer,
    read_map,
    read_tileset,
)
from systems.window.right_of_way import give_way
from systems.window.surfaces import untouched
from systems.window.tiled_layers import Painter, View, draw_bare

__all__ = ["board_picture", "draw_bare"]

PIECES = "pieces"
"""The layer, or group, of things that change in play. The window draws those itself."""
MARGIN = 0.4
"""Room round the hexes for the rim, the shadow and tall tiles, in hex radii."""

_ROOT_3 = math.sqrt(3)
_PIECE_SPOTS = ("marker", "portal", "eggs")
_PAINTED_SPOTS = ("entrance", "tunnel-end")


class _Drawing(NamedTuple):
    """A Tiled file, and the board that it reads as."""

    tiled: TiledMap
    board: HexBoard


def board_picture(board: HexBoard, source: Path | None, radius: float) -> tuple[Surface, Point]:
    """A board's unchanging picture, and the point in it of the centre of hex (0, 0).

    Hex `h` is at that point plus `radius * hexes.centre(h, board.flat)`. The picture comes from `source` while
    that still shows this board. Whatever the file lacks is drawn with our own tiles.
    """
    xs, ys = zip(*(corner for at in board.terrain for corner in _corners(at, board.flat)), strict=True)
    origin = radius * (MARGIN - min(xs)), radius * (MARGIN - min(ys))
    size = [math.ceil(radius * (max(axis) - min(axis) + 2 * MARGIN)) for axis in (xs, ys)]
    surface = untouched(size)
    try:
        _BoardPicture(board, radius, origin, surface).draw(_drawing_of(board, source))
    except BadInput:
        # The file is gone or damaged, but the game goes on: a save carries its own terrain.
        _BoardPicture(board, radius, origin, surface).draw(None)
    return surface, origin


def _drawing_of(board: HexBoard, source: Path | None) -> _Drawing | None:
    """The file, unless it shows something that the board does not have."""
    if source is None:
        return None
    give_way()
    tiled = read_map(source)
    give_way()
    drawn = board_of(tiled)
    same = (
        drawn.flat == board.flat
        and set(drawn.cells) <= set(board.cells)
        and set(drawn.walls) <= set(board.walls)
        and set(drawn.cover) <= set(board.cover)
        and all(drawn.spots_of(kind) == board.spots_of(kind) for kind in _PAINTED_SPOTS)
    )
    return _Drawing(tiled, drawn) if same else None


def _corners(at: Hex, flat: bool) -> list[Point]:
    """At radius 1. The side towards direction i runs from corner i to corner i + 1."""
    x, y = hexes.centre(at, flat)
    angles = (math.radians(60 * i - (0 if flat else 30)) for i in range(7))
    return [(x + math.cos(angle), y + math.sin(angle)) for angle in angles]


@functools.cache
def _tilesets() -> tuple[tuple[Tile, ...], ...]:
    return tuple(read_tileset(path) for path in sorted(FOLDER.rglob("*.tsx")))


def _stock(board: HexBoard) -> dict[str, list[Tile]]:
    """Our tiles by class, each class from the tileset that has most of this board's terrain."""
    terrains = set(board.terrain.values())
    stock: dict[str, list[Tile]] = {}
    for tiles in sorted(_tilesets(), key=lambda tiles: len(terrains & {kind_of(tile) for tile in tiles})):
        found: dict[str, list[Tile]] = {}
        for tile in tiles:
            # A mat's tileset may have a class "wall" that marks no hexside.
            if kind_of(tile) not in HEXSIDES or "sides" in tile.properties:
                found.setdefault(kind_of(tile), []).append(tile)
        stock |= found
    return stock


def _in_play(layer: Layer) -> bool:
    return any(name.strip().lower() == PIECES for name in (layer.name, *layer.groups))


def _painted(cell: Cell, layer: Layer) -> bool:
    """Terrain and hexsides count on any layer, even a hidden one, so they are always shown."""
    role = role_of(cell)
    if role == "spot" and kind_of(cell.tile) in _PIECE_SPOTS:
        return False
    return role in ("terrain", "sides") or (layer.visible and not _in_play(layer))


class _BoardPicture:
    def __init__(self, board: HexBoard, radius: float, origin: Point, surface: Surface) -> None:
        self._surface = surface
        self._board = board
        self._radius = radius
        self._origin = origin
        self._painter = Painter(surface, smooth=True)

    def draw(self, drawing: _Drawing | None) -> None:
        drawn = drawing.board if drawing else HexBoard(())
        give_way()
        self._shadow()
        missing = [at for at in self._board.terrain if at not in drawn.terrain]
        for at in sorted(missing, key=lambda at: self._pixel(hexes.centre(at, self._board.flat))[::-1]):
            self._stock_terrain(at)
        lettered = self._file(drawing.tiled, hexsides=False) if drawing else set()
        self._rim()
        for spot in self._board.spots:
            if spot.kind in _PAINTED_SPOTS and spot.at not in lettered:
                tiles = _stock(self._board).get(spot.kind, [])
                for tile in [tile for tile in tiles if spot_name(tile.properties) == spot.name] or tiles[:1]:
                    self._stock_tile(tile, spot.at)
        if drawing:
            self._file(drawing.tiled, hexsides=True)
        for kind, wanted, shown in (
            ("cover", self._board.cover, drawn.cover),
            ("wall", self._board.walls, drawn.walls),
        ):
            for a, b in sorted(set(wanted) - set(shown)):
                tile = _stock(self._board)[kind][0]
                way = hexes.DIRECTIONS.index((b[0] - a[0], b[1] - a[1]))
                self._stock_tile(tile, a, way - sides_of(Cell(tile), _is_flat(tile))[0])

    def _pixel(self, point: Point) -> Point:
        return self._origin[0] + self._radius * point[0], self._origin[1] + self._radius * point[1]

    def _shadow(self) -> None:
        """Starts the picture afresh. The shadow is blurred small and enlarged, which is far quicker."""
        shrink = max(1, self._radius / 14)
        small = Surface([math.ceil(side / shrink) for side in self._surface.get_size()], pygame.SRCALPHA, 32)
        for at in self._board.terrain:
            outline = (self._pixel((x + 0.05, y + 0.11)) for x, y in _corners(at, self._board.flat))
            pygame.draw.polygon(small, (0, 0, 0, 215), [(x / shrink, y / shrink) for x, y in outline])
        pygame.transform.smoothscale(
            pygame.transform.gaussian_blur(small, 3), self._surface.size, self._surface
        )

    def _file(self, tiled: TiledMap, hexsides: bool) -> set[Hex]:
        """Draws the file's hexsides, or all else, stretched to regular hexes. Returns the spots painted."""
        placement, layout = placement_of(tiled), tiled.layout
        # Two cells apart, so that the stagger cancels out.
        (x0, y0), (x2, y2) = layout.centre((0, 0)), layout.centre((2, 2))
        across, down = (3, 2 * _ROOT_3) if layout.flat else (2 * _ROOT_3, 3)
        scale = self._radius * across / (x2 - x0), self._radius * down / (y2 - y0)
        x, y = self._pixel(hexes.centre((-placement.zero[0], -placement.zero[1]), layout.flat))
        view = View(
            scale, (x - scale[0] * (x0 + placement.offset[0]), y - scale[1] * (y0 + placement.offset[1]))
        )
        spots: set[Hex] = set()
        for layer in tiled.layers:
            give_way()
            if isinstance(layer, TileLayer):
                cells = {
                    place: cell
                    for place, cell in layer.cells.items()
                    if _painted(cell, layer) and (role_of(cell) == "sides") == hexsides
                }
                self._painter.tiles(layer, cells, layout, view)
                spots.update(
                    placement.hex_of(at, layer.offset) for at in cells if role_of(cells[at]) == "spot"
                )
            elif hexsides or not layer.visible or _in_play(layer):
                continue
            elif isinstance(layer, ImageLayer):
                self._painter.image(layer, view)
            elif isinstance(layer, ObjectLayer):
                self._painter.objects(
                    layer, [one for one in layer.objects if one.cell and not one.kind], view
                )
        return spots

    def _stock_terrain(self, at: Hex) -> None:
        terrain, stock = self._board.terrain[at], _stock(self._board)
        tiles = stock.get(terrain) or stock["obstructed" if terrain in SOLID else "floor"]
        self._stock_tile(tiles[(at[0] - at[1]) % 3 % len(tiles) if terrain not in SOLID else 0], at)

    def _stock_tile(self, tile: Tile, at: Hex, sixths: int = 0) -> None:
        """A tile's offset is taken to be its overhang on every side, as it is in our tilesets."""
        flat = self._board.flat
        scale = 2 * self._radius / max(tile.size[0] + 2 * tile.offset[0], tile.size[1] - 2 * tile.offset[1])
        turn = 60 * sixths + (0 if _is_flat(tile) == flat else 30 if flat else -30)
        size = tile.size[0] * scale, tile.size[1] * scale
        self._painter.stamp(Cell(tile), self._pixel(hexes.centre(at, flat)), size, turn, Layer())

    def _rim(self) -> None:
        edges = list(self._outer_sides())
        for width, shade in ((0.085, 0.16), (0.05, 1)):
            for colour, a, b in edges:
                self._bar([round(part * shade) for part in colour], a, b, max(1, width * self._radius) / 2)

    def _outer_sides(self) -> Iterator[tuple[tuple[int, int, int], Point, Point]]:
        for at in self._board.terrain:
            corners = [self._pixel(corner) for corner in _corners(at, self._board.flat)]
            ways = [way for way, to in enumerate(hexes.neighbours(at)) if to not in self._board.terrain]
            colour = self._rim_colour(at) if ways else (0, 0, 0)
            yield from ((colour, corners[way], corners[way + 1]) for way in ways)

    def _rim_colour(self, at: Hex) -> tuple[int, int, int]:
        """The hex's own hue, made bright."""
        area = pygame.Rect(0, 0, self._radius * 1.4 + 1, self._radius * 1.4 + 1)
        area.center = self._pixel(hexes.centre(at, self._board.flat))
        hue, saturation, _, _ = pygame.Color(pygame.transform.average_color(self._surface, area)).hsva
        bright = pygame.Color.from_hsva(hue, min(55, saturation * 0.9), 82, 100)
        return bright.r, bright.g, bright.b

    def _bar(self, colour: list[int], a: Point, b: Point, half: float) -> None:
        """A smooth thick line, with ends pointed so that bars meet cleanly at 120 degrees."""
        start, end = pygame.Vector2(a), pygame.Vector2(b)
        along = (end - start).normalize() * half * 2 / _ROOT_3
        outline = [end + along.rotate(turn) for turn in (-60, 60)]
        outline += [start - along.rotate(turn) for turn in (-60, 60)]
        self._painter.polygon(colour, [(point.x, point.y) for point in outline])


def _is_flat(tile: Tile) -> bool:
    return tile.size[0] >= tile.size[1]
