"""Paints the mat: its floor, its pits, and its terrain with shadows as long as it is high."""

import functools
import itertools
from collections.abc import Iterable, Sequence

import numpy as np
import pygame
import scipy
from pygame import Rect, Surface

from maps import TILESETS, mat_art
from maps.mat import INCH, Part, Point, bounds
from maps.mat_terrain import Terrain
from systems.window.art import GALLERY
from systems.window.right_of_way import give_way
from systems.window.surfaces import blit_in_strips, kept, loaded, strips

_TEXTURE = 48
"""The pixels to an inch of the textures."""
_SOFT = 12
"""The pixels to an inch at which shadows and glows are worked out."""
_SLANT = (0.16, 0.22)
"""How far a shadow falls for each inch of height."""
_CHANNEL_RIM = 250
_QUIET = (34, 32, 38, 72)
"""A wash over the floor and the pieces, so that the tokens are the brightest things on them."""
Pixels = list[tuple[float, float]]


@functools.cache
def _texture(name: str) -> Surface:
    path = TILESETS / "warcry" / f"{name}.png"
    known = name in {it.stem for it in path.parent.glob("*.png")}
    source = pygame.image.load(path if known else path.with_name("floor-delve.png"))
    plain = Surface(source.size, depth=32)
    plain.blit(source)
    return plain


def _scaled(points: Iterable[Point], scale: float, lift: float = 0) -> Pixels:
    return [((x + lift * _SLANT[0]) * scale / INCH, (y + lift * _SLANT[1]) * scale / INCH) for x, y in points]


def _blurred(
    picture: Surface, scale: float, shapes: Iterable[Pixels], colour: tuple[int, ...], blur: float
) -> Surface:
    """Some polygons, given at `_SOFT` pixels to the inch, as a small, blurred layer for the picture."""
    size = round(picture.width * _SOFT / scale), round(picture.height * _SOFT / scale)
    layer = Surface(size, pygame.SRCALPHA, 32)
    layer.fill((*colour[:3], 0))
    for shape in shapes:
        give_way()
        pygame.draw.polygon(layer, colour, shape)
    alpha = pygame.surfarray.pixels_alpha(layer)
    alpha[:] = scipy.ndimage.gaussian_filter(alpha.astype(np.float32), blur * _SOFT)
    del alpha
    return layer


def _haze(
    picture: Surface, scale: float, shapes: Iterable[Pixels], colour: tuple[int, ...], blur: float
) -> None:
    layer = _blurred(picture, scale, shapes, colour, blur)
    give_way(large=True)
    blit_in_strips(picture, pygame.transform.smoothscale(layer, picture.size))


def _melt(picture: Surface, scale: float, shape: Pixels) -> None:
    give_way()
    left, top, right, bottom = bounds((round(x), round(y)) for x, y in shape)
    area = Rect(left, top, right - left + 1, bottom - top + 1)
    tile = _molten(max(8, round(_texture("molten").width * scale / _TEXTURE)))
    patch = Surface(area.size, pygame.SRCALPHA, 32)
    for x in range(-(left % tile.width), area.w, tile.width):
        for y in range(-(top % tile.height), area.h, tile.height):
            patch.blit(tile, (x, y))
    mask = Surface(area.size, pygame.SRCALPHA, 32)
    pygame.draw.polygon(mask, "white", [(x - left, y - top) for x, y in shape])
    patch.blit(mask, special_flags=pygame.BLEND_RGBA_MULT)
    picture.blit(patch, area)


@kept
def _molten(side: int) -> Surface:
    """The texture and its mirror images, so that it repeats without a seam."""
    quarter = pygame.transform.smoothscale(_texture("molten"), (side, side))
    tile = Surface((2 * side, 2 * side), depth=32)
    for across, down in itertools.product((False, True), repeat=2):
        tile.blit(pygame.transform.flip(quarter, across, down), (across * side, down * side))
    return tile


def _pit(picture: Surface, scale: float, outline: Sequence[Point]) -> None:
    shape = _scaled(outline, scale)
    _melt(picture, scale, shape)
    crust = max(2, round(scale * 0.14))
    for a, b in zip(shape, (*shape[1:], shape[0]), strict=True):
        pygame.draw.aaline(picture, "#1c0d08", a, b, crust)
        pygame.draw.aacircle(picture, "#1c0d08", a, crust / 2)
    for start, b in zip(map(pygame.Vector2, shape), (*shape[1:], shape[0]), strict=True):
        give_way()
        dashes = max(1, round(start.distance_to(b) / (scale * 0.36)))
        for dash in range(dashes):
            ends = start.lerp(b, (dash + 0.2) / dashes), start.lerp(b, (dash + 0.8) / dashes)
            pygame.draw.aaline(picture, "#ffd95a", *ends, max(1, crust // 3))


@kept
def _parts(parts: tuple[Part, ...], box: tuple[int, int, int, int], scale: float) -> Surface:
    png = GALLERY.png_of(mat_art.picture(parts, box, scale))
    return _quietened(loaded(png))


def _quietened(art: Surface) -> Surface:
    """In place, and leaving its transparency alone."""
    *wash, share = _QUIET
    for strip in strips(art):
        art.fill([255 - share] * 3, strip, pygame.BLEND_RGB_MULT)
        art.fill([it * share // 255 for it in wash], strip, pygame.BLEND_RGB_ADD)
    return art


def _trough(part: Part) -> list[Point]:
    """The inside of a channel: its outline, narrowed across its shorter sides."""
    corners = list(map(pygame.Vector2, part.outline))
    inner = []
    for index, corner in enumerate(corners):
        sides = corners[index - 1] - corner, corners[(index + 1) % len(corners)] - corner
        short, long = sorted(sides, key=pygame.Vector2.length)
        at = corner + short.normalize() * _CHANNEL_RIM + long.normalize() * _CHANNEL_RIM / 2.5
        inner.append((round(at.x), round(at.y)))
    return inner


@kept
def _ground(terrain: Terrain, scale: float) -> Surface:
    mat = terrain.mat
    size = round(mat.width * scale / INCH), round(mat.depth * scale / INCH)
    floor = _texture(f"floor-{mat.surface}")
    give_way(large=True)
    picture = _quietened(pygame.transform.smoothscale(floor, size))
    if mat.pits:
        _haze(picture, scale, (_scaled(pit, _SOFT) for pit in mat.pits), (255, 90, 20, 215), 0.8)
    for pit in mat.pits:
        _pit(picture, scale, pit)
    return picture


def _shadows(parts: Iterable[Part], onto: int) -> Iterable[Pixels]:
    for part in parts:
        low, high = (_scaled(part.outline, _SOFT, max(0, z - onto)) for z in (part.bottom, part.top))
        yield high
        for index in range(len(low)):
            yield [low[index - 1], low[index], high[index], high[index - 1]]


@kept
def paint(terrain: Terrain, scale: float, flooded: tuple[str, ...], ceiling: int) -> Surface:
    """At `scale` pixels to the inch. Parts that are wholly above `ceiling` are drawn as glass."""
    ground = _ground(terrain, scale)
    give_way(large=True)
    picture = ground.copy()
    parts = [solid.part for solid in terrain.parts]
    molten = [it.part for it in terrain.tagged("channel") if it.feature in flooded]
    _haze(picture, scale, _shadows((it for it in parts if it.bottom <= ceiling), 0), (4, 3, 6, 190), 0.13)
    if molten:
        _haze(picture, scale, (_scaled(it.outline, _SOFT) for it in molten), (255, 90, 20, 230), 0.8)
    bands = [
        (low, high)
        for low, high in zip((-1, *terrain.levels[1:]), (*terrain.levels[1:], 100 * INCH), strict=True)
    ]
    for low, high in bands:
        band = [part for part in parts if low < part.top <= high]
        if low > 0 and ceiling >= low:
            _shade(
                picture, scale, [it for it in parts if it.top == low], [it for it in parts if it.top > low]
            )
        for feature in terrain.mat.features:
            own = sorted((it for it in feature.parts if it in band), key=mat_art.stacking)
            for bottom, some in itertools.groupby(own, lambda part: part.bottom):
                _draw(picture, scale, tuple(some), 60 if bottom > ceiling else 255)
        for part in band:
            if part in molten and part.bottom <= ceiling:
                _melt(picture, scale, _scaled(_trough(part), scale))
            if part.bottom > ceiling:
                pygame.draw.aalines(
                    picture, "#ff8a3c" if part in molten else "#d8cdb8", True, _scaled(part.outline, scale)
                )
    pygame.draw.rect(picture, "#4a4f63", picture.get_rect(), 1)
    return picture


def _shade(picture: Surface, scale: float, tops: Sequence[Part], higher: Sequence[Part]) -> None:
    """The shadows that higher parts cast on one level's platforms."""
    shadows = _blurred(picture, scale, _shadows(higher, tops[0].top), (4, 3, 6, 150), 0.1)
    for part in tops:
        give_way()
        left, top, right, bottom = bounds((round(x), round(y)) for x, y in _scaled(part.outline, _SOFT))
        small = Rect(left - 1, top - 1, right - left + 2, bottom - top + 2).clip(shadows.get_rect())
        area = Rect([round(n * scale / _SOFT) for n in small])
        layer = pygame.transform.smoothscale(shadows.subsurface(small), area.size)
        mask = Surface(area.size, pygame.SRCALPHA, 32)
        pygame.draw.polygon(
            mask, "white", [(x - area.x, y - area.y) for x, y in _scaled(part.outline, scale)]
        )
        layer.blit(mask, special_flags=pygame.BLEND_RGBA_MULT)
        picture.blit(layer, area)


def _draw(picture: Surface, scale: float, parts: tuple[Part, ...], opacity: int) -> None:
    if parts:
        give_way()
        left, top, right, bottom = bounds(point for part in parts for point in part.outline)
        art = _parts(parts, (left - 50, top - 50, right + 50, bottom + 50), scale)
        if opacity < 255:
            art = art.copy()
            art.set_alpha(opacity)
        picture.blit(art, (round((left - 50) * scale / INCH), round((top - 50) * scale / INCH)))
