"""Smooth-edged shapes as kept surfaces, in pixels."""

import math
from collections.abc import Sequence

import pygame
from pygame import Rect, Surface, Vector2
from pygame.transform import smoothscale

from systems.window import pixels
from systems.window.surfaces import kept, untouched
from systems.window.theme import Rgba

Point = tuple[float, float]
CLEAR = (0, 0, 0, 0)
FINE = 3
"""Shapes are drawn this many times too large, and scaled down."""
_LARGE = 20_000
"""Pixels."""


def blank(size: Point, tint: Rgba = CLEAR) -> Surface:
    """A transparent surface. Giving it the colour of what goes on it keeps scaled edges from darkening."""
    surface = Surface((max(1, size[0]), max(1, size[1])), pygame.SRCALPHA, 32)
    surface.fill((*tint[:3], 0))
    return surface


def around(centre: Point, radius: float, degrees: float) -> Point:
    angle = math.radians(degrees)
    return centre[0] + radius * math.cos(angle), centre[1] + radius * math.sin(angle)


@kept
def disc(radius: int, fill: Rgba, border: Rgba = CLEAR, width: int = 0) -> Surface:
    return _disc(radius, fill, border, width)


def _disc(radius: int, fill: Rgba, border: Rgba, width: int) -> Surface:
    fine = FINE if radius < 160 else 1
    large = blank((2 * radius * fine,) * 2, border if width else fill)
    centre = (radius * fine,) * 2
    pygame.draw.circle(large, border if width else fill, centre, radius * fine)
    if width:
        pygame.draw.circle(large, fill if fill[3] else (*border[:3], 0), centre, (radius - width) * fine)
    return smoothscale(large, (2 * radius, 2 * radius))


@kept
def hoop(radius: int, colour: Rgba, width: int) -> Surface:
    """An empty disc. A blit skips the middle of a large one."""
    surface = _disc(radius, CLEAR, colour, width)
    if 4 * radius * radius >= _LARGE:
        surface.set_alpha(255, pygame.RLEACCEL)
    return surface


@kept
def box(size: tuple[int, int], fill: Rgba, border: Rgba, width: int, radius: int) -> Surface:
    surface = blank(size)
    surface.fill(border if width else fill)
    surface.fill(fill, surface.get_rect().inflate(-2 * width, -2 * width))
    radius = min(radius, size[0] // 2, size[1] // 2)
    if radius > 0:
        corners = disc(radius, fill, border, width)
        for x, from_x in ((0, 0), (size[0] - radius, radius)):
            for y, from_y in ((0, 0), (size[1] - radius, radius)):
                surface.fill(CLEAR, (x, y, radius, radius))
                surface.blit(corners, (x, y), (from_x, from_y, radius, radius), pygame.BLEND_RGBA_MAX)
    if fill[3] in (0, 255):
        surface.set_alpha(255, pygame.RLEACCEL)
    return surface


def draw_box(surface: Surface, area: Rect, fill: Rgba, border: Rgba, width: int, radius: int) -> None:
    """An opaque box that is large or square-cornered is drawn in place: a picture of each new size is slow."""
    opaque = fill[3] == 255 and (not width or border[3] == 255)
    rounded = width <= radius <= min(area.size) // 2 and area.w * area.h >= _LARGE
    if not (opaque and (rounded if radius else min(area.size) > 2 * width)):
        surface.blit(box(area.size, fill, border, width, radius), area)
        return
    inner = area.inflate(-2 * width, -2 * width)
    across, down = area.inflate(-2 * radius, 0), area.inflate(0, -2 * radius)
    strips = [(fill, inner.clip(down))]
    for y in area.top, area.bottom - radius:
        strips.append((fill, inner.clip(across.x, y, across.w, radius)))
    strips += [(border, Rect(across.x, y, across.w, width)) for y in (area.top, inner.bottom)]
    strips += [(border, Rect(x, down.y, width, down.h)) for x in (area.left, inner.right)]
    for colour, strip in strips:
        pixels.fill(surface, colour, strip)
    for x, from_x in ((area.left, 0), (across.right, radius)) if radius else ():
        for y, from_y in ((area.top, 0), (down.bottom, radius)):
            surface.blit(disc(radius, fill, border, width), (x, y), (from_x, from_y, radius, radius))


def draw_polygon(surface: Surface, corners: Sequence[Point | Vector2], ink: Rgba) -> Rect:
    return pygame.draw.polygon(surface, ink, corners).union(pygame.draw.aalines(surface, ink, True, corners))


@kept
def glow(radius: int, colour: Rgba) -> Surface:
    return smoothscale(_small_glow(colour), (2 * radius, 2 * radius))


@kept
def _small_glow(colour: Rgba) -> Surface:
    small = blank((64, 64), colour)
    for ring in range(32, 0, -1):
        strength = min(1.0, (1 - ring / 32) * 1.9) ** 2
        pygame.draw.circle(small, (*colour[:3], round(colour[3] * strength)), (32, 32), ring)
    return small


@kept
def hexagon(radius: int, flat: bool, fill: Rgba, border: Rgba, width: int, striped: bool = False) -> Surface:
    large = blank((2 * radius * 2,) * 2, border if width else fill)
    for reach, colour in ((radius, border), (radius - width * 1.15, fill if fill[3] else (*border[:3], 0))):
        corners = [around((radius * 2,) * 2, reach * 2, 60 * i + (0 if flat else 30)) for i in range(6)]
        pygame.draw.polygon(large, colour, corners)
    if striped:
        stripes, inside = blank(large.size, border), blank(large.size, (255, 255, 255, 255))
        for x in range(0, 2 * large.width, max(12, radius * 2 // 3)):
            pygame.draw.line(stripes, border, (x, 0), (x - large.height, large.height), max(3, radius // 7))
        pygame.draw.polygon(inside, (255, 255, 255, 190), corners)
        stripes.blit(inside, special_flags=pygame.BLEND_RGBA_MULT)
        large.blit(stripes)
    return smoothscale(large, (2 * radius, 2 * radius))


@kept
def scaled(master: Surface, size: tuple[int, int], cover: bool, radius: int = 0) -> Surface:
    """A picture that fits inside `size`, or that fills it and is cropped, with rounded corners."""
    if not cover:
        size = master.get_rect().fit(Rect((0, 0), size)).size
        return smoothscale(master, size, untouched(size))
    seen = Rect((0, 0), size).fit(master.get_rect()).clip(master.get_rect())
    surface = smoothscale(master.subsurface(seen), size, untouched(size))
    radius = min(radius, size[0] // 2, size[1] // 2)
    for x, from_x in ((0, 0), (size[0] - radius, radius)) if radius else ():
        for y, from_y in ((0, 0), (size[1] - radius, radius)):
            corner = from_x, from_y, radius, radius
            surface.blit(disc(radius, (255, 255, 255, 255)), (x, y), corner, pygame.BLEND_RGBA_MULT)
    return surface


@kept
def translucent(picture: Surface, alpha: int) -> Surface:
    surface = picture.copy()
    surface.fill((255, 255, 255, alpha), special_flags=pygame.BLEND_RGBA_MULT)
    return surface
