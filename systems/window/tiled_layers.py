"""Paints a Tiled map's layers the way Tiled does."""

import math
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np
import pygame
from pygame import Surface

from ecs.errors import BadInput
from maps.tiled import (
    Cell,
    ImageLayer,
    Layer,
    Layout,
    MapObject,
    ObjectLayer,
    Picture,
    Point,
    TiledMap,
    TileLayer,
    limits,
    read_map,
)
from maps.tiled.values import within
from systems.window.right_of_way import give_way
from systems.window.surfaces import loaded
from systems.window.tiled_shapes import shapes_picture

CHUNK = 16
"""Tiled measures an infinite map in whole chunks of this many cells."""
_KEPT_PIXELS = 8_000_000
_COSTLY = 5
"""How many plain pixels a turned or an outlined one counts as."""


class View(NamedTuple):
    """From map pixels to a surface's: scaled, then shifted."""

    scale: Point
    shift: Point

    def of(self, x: float, y: float) -> Point:
        return x * self.scale[0] + self.shift[0], y * self.scale[1] + self.shift[1]


def draw_bare(path: Path | str) -> Surface:
    """Any Tiled map's visible layers at their own size on a transparent ground, as `tmxrasterizer` draws them."""
    tiled = read_map(path)
    left, top, width, height = map_bounds(tiled)
    if width * height > limits.IMAGE_PIXELS or max(width, height) > 4 * limits.IMAGE_SIDE:
        cause = f"its picture would be {width:,} × {height:,} pixels, and the limit is {limits.IMAGE_PIXELS:,} in all"
        raise BadInput(f"{cause} and {4 * limits.IMAGE_SIDE:,} a side", path)
    surface = Surface((width, height), pygame.SRCALPHA, 32)
    _paint(tiled, Painter(surface, smooth=False), View((1, 1), (-left, -top)))
    return surface


def _paint(tiled: TiledMap, painter: "Painter", view: View) -> None:
    with within(tiled.path):
        for layer in (layer for layer in tiled.layers if layer.visible):
            if isinstance(layer, TileLayer):
                painter.tiles(layer, layer.cells, tiled.layout, view)
            elif isinstance(layer, ObjectLayer):
                painter.objects(layer, layer.objects, view)
            elif isinstance(layer, ImageLayer):
                painter.image(layer, view)


def draw_scaled(tiled: TiledMap, scale: float) -> tuple[Surface, Point]:
    """The same at any size, and the pixel of the map's (0, 0)."""
    left, top, width, height = (side * scale for side in map_bounds(tiled))
    surface = Surface((math.ceil(width), math.ceil(height)), pygame.SRCALPHA, 32)
    _paint(tiled, Painter(surface, smooth=True), View((scale, scale), (-left, -top)))
    return surface, (-left, -top)


def map_bounds(tiled: TiledMap) -> tuple[int, int, int, int]:
    """The map's cells, with room for its layers' offsets."""
    first, columns, rows = (0, 0), tiled.layout.columns, tiled.layout.rows
    if tiled.infinite:
        chunks = {(x // CHUNK, y // CHUNK) for layer in tiled.tile_layers for x, y in layer.cells}
        columns = rows = 1
        if chunks:
            xs, ys = zip(*chunks, strict=True)
            first = min(xs) * CHUNK, min(ys) * CHUNK
            columns, rows = (max(xs) - min(xs) + 1) * CHUNK, (max(ys) - min(ys) + 1) * CHUNK
    left, top, width, height = tiled.layout.extent(first, columns, rows)
    across, down = zip((0, 0), *(layer.offset for layer in tiled.layers), strict=True)
    before, above = math.floor(min(across)), math.floor(min(down))
    width, height = width + math.ceil(max(across)) - before, height + math.ceil(max(down)) - above
    return left + before, top + above, max(1, width), max(1, height)


def _scaled(one: MapObject, sx: float, sy: float) -> MapObject:
    points = tuple((x * sx, y * sy) for x, y in one.points)
    box = {"x": one.x * sx, "y": one.y * sy, "width": one.width * sx, "height": one.height * sy}
    return msgspec.structs.replace(one, points=points, **box)


class Painter:
    """Draws on one surface. It holds decoded images and finished tiles, so let it go afterwards."""

    def __init__(self, surface: Surface, smooth: bool) -> None:
        self._surface = surface
        self._smooth = smooth
        self._sheets: dict[object, Surface] = {}
        self._sprites: dict[object, Surface] = {}
        self._kept = 0
        self._budget = limits.Budget()

    def tiles(self, layer: Layer, cells: Mapping[tuple[int, int], Cell], layout: Layout, view: View) -> None:
        for place in sorted(cells, key=layout.drawing_order):
            cell = cells[place]
            (left, top), (width, height) = layout.corner(place), cell.tile.size
            # A quarter turn keeps the bottom left corner in place; a hex turns about its centre.
            across, down = (height, width) if cell.turn == 90 else (width, height)
            x = left + layer.offset[0] + cell.tile.offset[0] + across / 2
            y = top + layer.offset[1] + cell.tile.offset[1] + layout.box[1] - down / 2
            self.stamp(cell, view.of(x, y), (width * view.scale[0], height * view.scale[1]), 0, layer)

    def objects(self, layer: ObjectLayer, objects: Iterable[MapObject], view: View) -> None:
        shown = [one for one in objects if one.visible]
        shapes: list[MapObject] = []
        for one in sorted(shown, key=lambda one: one.y) if layer.top_down else shown:
            if one.cell is None:
                shapes.append(one)
            elif one.cell.tile.picture:
                self._shapes(shapes, layer, view)
                shapes = []
                tile = one.cell.tile
                shift = pygame.Vector2(
                    tile.offset[0] * one.width / tile.size[0], tile.offset[1] * one.height / tile.size[1]
                )
                x, y = shift.rotate(one.rotation) + one.centre
                size = abs(one.width) * view.scale[0], abs(one.height) * view.scale[1]
                faded = Layer(tint=layer.tint, opacity=layer.opacity * one.opacity)
                self.stamp(one.cell, view.of(x, y), size, one.rotation, faded)
        self._shapes(shapes, layer, view)

    def image(self, layer: ImageLayer, view: View) -> None:
        if layer.picture is None:
            return
        size = layer.picture.rect[2] * view.scale[0], layer.picture.rect[3] * view.scale[1]
        sprite = self._sprite(layer.picture, size, False, False, 0, layer)
        starts = (
            range(round(start) % step - step, room, step) if repeat else (round(start),)
            for start, step, room, repeat in zip(
                view.of(*layer.offset), sprite.size, self._surface.size, layer.repeat, strict=True
            )
        )
        xs, ys = starts
        self._spend(self._surface.size)
        row = Surface((self._surface.width, min(sprite.height, self._surface.height)), pygame.SRCALPHA, 32)
        if row.height < sprite.height:
            self._surface.fblits([(sprite, (x, y)) for x in xs for y in ys])
        else:
            row.fblits([(sprite, (x, 0)) for x in xs])
            self._surface.fblits([(row, (0, y)) for y in ys])

    def stamp(self, cell: Cell, centre: Point, size: Point, turn: float, layer: Layer) -> None:
        """Draws a tile at a size, turned a further `turn` degrees clockwise, with a layer's tint and opacity."""
        give_way()
        if cell.tile.picture:
            sprite = self._sprite(cell.tile.picture, size, cell.flip_x, cell.flip_y, cell.turn + turn, layer)
            corner = [
                math.floor(middle - side / 2 + 0.5) for middle, side in zip(centre, sprite.size, strict=True)
            ]
            if max(map(abs, corner)) < limits.COORDINATE:
                self._spend(self._surface.blit(sprite, corner).size)

    def polygon(self, colour: Sequence[int], points: Sequence[Point]) -> None:
        """A small polygon with smooth edges: drawn three times as large, then reduced."""
        give_way()
        xs, ys = zip(*points, strict=True)
        left, top = math.floor(min(xs)), math.floor(min(ys))
        size = math.ceil(max(xs)) - left + 1, math.ceil(max(ys)) - top + 1
        large = Surface((3 * size[0], 3 * size[1]), pygame.SRCALPHA, 32)
        large.fill((*colour, 0))
        pygame.draw.polygon(large, colour, [(3 * (x - left), 3 * (y - top)) for x, y in points])
        self._surface.blit(pygame.transform.smoothscale(large, size), (left, top))

    def _shapes(self, shapes: list[MapObject], layer: ObjectLayer, view: View) -> None:
        if view.scale != (1, 1):
            shapes = [_scaled(one, *view.scale) for one in shapes]
        if shapes and (drawn := shapes_picture(shapes, layer, view.shift, self._surface.size)):
            self._spend(self._surface.blit(*drawn).size, _COSTLY)

    def _spend(self, size: tuple[int, int], weight: int = 1) -> None:
        self._budget.spend(size[0] * size[1] * weight, limits.PAINTED_PIXELS, "pixels to paint")

    def _sprite(
        self, picture: Picture, size: Point, flip_x: bool, flip_y: bool, turn: float, layer: Layer
    ) -> Surface:
        width, height = max(1, round(size[0])), max(1, round(size[1]))
        key = picture, width, height, flip_x, flip_y, turn, layer.tint, layer.opacity
        if key in self._sprites:
            return self._sprites[key]
        if (
            (width + height) ** 2 / 2 > limits.IMAGE_PIXELS
            if turn % 90
            else width * height > limits.IMAGE_PIXELS
        ):
            raise BadInput(
                f"a tile is stretched to {width:,} × {height:,} pixels, which is too large to draw"
            )
        self._spend((width, height), _COSTLY if turn % 90 else 1)
        sprite = pygame.transform.flip(self._cut(picture), flip_x, flip_y)
        if sprite.size != (width, height):
            resize = pygame.transform.smoothscale if self._smooth else pygame.transform.scale
            sprite = resize(sprite, (width, height))
        if turn % 90 and self._smooth:
            sprite = pygame.transform.rotozoom(sprite, -turn, 1)
        elif turn % 90:
            sprite = _turned(sprite, turn)
        elif turn % 360:
            sprite = pygame.transform.rotate(sprite, -turn)
        tint = (*layer.tint[:3], round(layer.tint[3] * layer.opacity))
        if min(tint) < 255:
            sprite.fill(tint, special_flags=pygame.BLEND_RGBA_MULT)
        self._keep(sprite)
        self._sprites[key] = sprite
        return sprite

    def _cut(self, picture: Picture) -> Surface:
        key = picture.image, picture.transparent
        if key not in self._sheets:
            self._sheets[key] = _loaded(picture)
        sheet = self._sheets[key]
        area = sheet.get_rect().clip(picture.rect)
        return sheet.subsurface(area) if area else Surface((1, 1), pygame.SRCALPHA, 32)

    def _keep(self, sprite: Surface) -> None:
        if self._kept > _KEPT_PIXELS:
            self._sprites.clear()
            self._kept = 0
        self._kept += sprite.width * sprite.height


def _turned(sprite: Surface, degrees: float) -> Surface:
    """Turned clockwise about its exact centre. `pygame.transform.rotate` is up to a pixel out."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    width, height = sprite.size
    reach = abs(cos) * width + abs(sin) * height, abs(sin) * width + abs(cos) * height
    size = [side + 2 * math.ceil((far - side) / 2) for side, far in zip(sprite.size, reach, strict=True)]
    turned = Surface([max(1, side) for side in size], pygame.SRCALPHA, 32)
    source, target = pygame.surfarray.pixels2d(sprite), pygame.surfarray.pixels2d(turned)
    across = np.arange(turned.width) + 0.5 - turned.width / 2
    for row in range(turned.height):
        down = row + 0.5 - turned.height / 2
        xs = np.floor(across * cos + down * sin + width / 2).astype(int)
        ys = np.floor(down * cos - across * sin + height / 2).astype(int)
        inside = (xs >= 0) & (xs < width) & (ys >= 0) & (ys < height)
        target[inside, row] = source[xs[inside], ys[inside]]
    return turned


def _loaded(picture: Picture) -> Surface:
    file = picture.image if isinstance(picture.image, Path) else None
    try:
        sheet = loaded(picture.image)
    except (pygame.error, OSError):
        raise BadInput("the image is damaged" if file else "an embedded image is damaged", file) from None
    if picture.transparent:
        pygame.PixelArray(sheet).replace(picture.transparent, (0, 0, 0, 0))
    return sheet
