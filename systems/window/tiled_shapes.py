"""The outlines, pins and text that Tiled draws for objects without a tile."""

import math
import textwrap
from pathlib import Path
from xml.sax.saxutils import escape

import font_source_sans_pro
import pygame
import resvg_py
from pygame import Surface

from maps.tiled import MapObject, ObjectLayer, Point
from systems.window.surfaces import loaded

_GREY = (160, 160, 164, 255)
_PIN = "M8.87,-15.38 A10,10 0 1 0 -8.87,-15.38 L0,0 Z"
_REACH = 36
"""How far a pin and its shadow reach beyond an object's points."""
_LETTER_WIDTH = 0.52
"""Of an average letter, as a part of the font's size."""
_FONTS = Path(font_source_sans_pro.__file__).parent


def shapes_picture(
    shapes: list[MapObject], layer: ObjectLayer, shift: Point, room: tuple[int, int]
) -> tuple[Surface, tuple[int, int]] | None:
    """The shapes as they fall on a surface of size `room`, and where to put the picture."""
    xs, ys = zip(*((x + shift[0], y + shift[1]) for one in shapes for x, y in one.points), strict=True)
    left, top = max(0, math.floor(min(xs)) - _REACH), max(0, math.floor(min(ys)) - _REACH)
    width, height = (
        min(room[0], math.ceil(max(xs)) + _REACH) - left,
        min(room[1], math.ceil(max(ys)) + _REACH) - top,
    )
    if width <= 0 or height <= 0:
        return None
    colour = "rgb({},{},{})".format(*(layer.colour or _GREY))
    parts = "".join(f'<g opacity="{layer.opacity * one.opacity}">{_shape(one, colour)}</g>' for one in shapes)
    document = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="{left - shift[0]} {top - shift[1]} {width} {height}" '
        f'stroke-width="2" stroke-linejoin="round" stroke-linecap="round">{parts}</svg>'
    )
    fonts = [str(path) for path in _FONTS.rglob("*Pro-Regular.otf") if any(one.text for one in shapes)]
    png = resvg_py.svg_to_bytes(svg_string=document, font_files=fonts, skip_system_fonts=True)
    return loaded(bytes(png)), (left, top)


def _shape(one: MapObject, colour: str) -> str:
    """In the object's own turned space, because Tiled turns the shadow with it."""
    local = [pygame.Vector2(x - one.x, y - one.y).rotate(-one.rotation) for x, y in one.points]
    listed = " ".join(f"{x:.3f},{y:.3f}" for x, y in local)
    marks = ""
    if one.shape == "text":
        return _placed(one, _text(one))
    if one.shape == "point":
        outline = f'path d="{_PIN}"'
        marks = f'<circle cy="-20" r="4" fill="{colour}"/>'
    elif one.shape in ("polygon", "polyline"):
        outline = f'{one.shape} points="{listed}"'
        marks = "".join(
            f'<circle cx="{local[0].x + nudge}" cy="{local[0].y + nudge}" r="4" fill="{fill}"/>'
            for nudge, fill in ((1, "black"), (0, colour))
        )
    else:
        outline = _box(one, local, listed)
    fill = "none" if one.shape == "polyline" else colour
    shadow = f'<{outline} fill="none" stroke="black" transform="translate(1 1)"/>'
    return _placed(one, f'{shadow}<{outline} fill="{fill}" fill-opacity="0.196" stroke="{colour}"/>{marks}')


def _box(one: MapObject, corners: list[pygame.Vector2], listed: str) -> str:
    width, height = abs(one.width), abs(one.height)
    if not width and not height:
        return f'rect x="-10" y="-10" width="20" height="20" rx="{10 * (one.shape != "rectangle")}"'
    if one.shape == "ellipse" and width and height:
        # Through the middles of the box's sides, which is right for an isometric map's slanted box too.
        middles = [(corners[i] + corners[i - 1]) / 2 for i in range(4)]
        path = f"M{middles[0].x},{middles[0].y}"
        for start, corner, end in zip(middles, corners, middles[1:] + middles[:1], strict=True):
            path += " C" + " ".join(
                f"{x},{y}" for x, y in (start.lerp(corner, 0.5523), end.lerp(corner, 0.5523), end)
            )
        return f'path d="{path} Z"'
    if one.shape == "capsule":
        return f'rect width="{width}" height="{height}" rx="{min(width, height) / 2}"'
    return f'polygon points="{listed}"'


def _placed(one: MapObject, art: str) -> str:
    return f'<g transform="translate({one.x} {one.y}) rotate({one.rotation})">{art}</g>'


def _text(one: MapObject) -> str:
    """In our own font, since the map's may not be installed, so lines may break elsewhere."""
    style = one.text_style
    size = float(style.get("pixelsize", 16))
    lines = ["".join(filter(str.isprintable, line)) for line in one.text[:2000].splitlines()]
    if style.get("wrap") == "1":
        letters = max(1, int(one.width / size / _LETTER_WIDTH))
        lines = [part for line in lines for part in textwrap.wrap(line, letters) or [""]]
    anchor, across = {"center": ("middle", 0.5), "right": ("end", 1)}.get(
        style.get("halign", ""), ("start", 0)
    )
    top = (one.height - 1.2 * size * len(lines)) * {"center": 0.5, "bottom": 1}.get(
        style.get("valign", ""), 0
    )
    colour = style.get("color", "").strip().removeprefix("#")[-6:] or "000000"
    rows = "".join(
        f'<text x="{one.width * across}" y="{top + size * (1.2 * row + 0.95)}" font-size="{size}" fill="#{colour}" '
        f'font-family="Source Sans Pro" text-anchor="{anchor}">{escape(line)}</text>'
        for row, line in enumerate(lines)
    )
    return f'<svg width="{abs(one.width)}" height="{abs(one.height)}">{rows}</svg>'
