"""Dice faces: pips, numbers or symbols, on a body whose outline tells the dice apart."""

import pygame
from pygame import FRect, Surface
from pygame.transform import smoothscale

from systems.window import fonts, shapes
from systems.window.canvas import Canvas
from systems.window.shapes import FINE, around
from systems.window.surfaces import kept
from systems.window.theme import Colour, Rgba, mixed, rgba

Face = int | str

_PIPS = {1: (4,), 2: (0, 8), 3: (0, 4, 8), 4: (0, 2, 6, 8), 5: (0, 2, 4, 6, 8), 6: (0, 2, 3, 5, 6, 8)}
CORNERS = {"d8": 4, "d10": 4, "d12": 5, "d20": 6}
"""The outline of each die that is not a cube."""


def die_face(
    ui: Canvas,
    rect: FRect,
    face: Face,
    *,
    body: Colour = "ivory",
    ink: Colour = "ink",
    corners: int = 0,
    art: str = "",
    selected: bool = False,
    opacity: float = 1,
) -> None:
    """A cube shows 1 to 6 as pips. `corners` makes it a polygon; `art` replaces the face; "" is a blank."""
    if not ui.shows(rect):
        return
    if selected:
        ui.box(rect.inflate(8, 8), "", "gold", rect.w * 0.26, 2)
    side = ui.px(min(rect.size))
    ui.stamp(_die(side, "" if art else face, rgba(body), rgba(ink), corners), rect.center, opacity)
    shrink = -rect.w * (0.44 if corners else 0.24)
    if art and not ui.art(art, rect.inflate(shrink, shrink), opacity=opacity):
        ui.stamp(_die(side, face, rgba(body), rgba(ink), corners), rect.center, opacity)


@kept
def _die(side: int, face: Face, body: Rgba, ink: Rgba, corners: int) -> Surface:
    size, edge = side * FINE, mixed(body, "black", 0.35)
    large = shapes.blank((size, size), edge)
    if corners:
        for colour, reach in ((edge, 0.52), (body, 0.47)):
            middle = size / 2, size * (0.53 if corners % 2 else 0.5)
            outline = [around(middle, size * reach, 360 * i / corners - 90) for i in range(corners)]
            pygame.draw.polygon(large, colour, outline)
    else:
        pygame.draw.rect(large, edge, (0, 0, size, size), border_radius=size // 5)
        pygame.draw.rect(large, body, (0, 0, size, size * 0.94), border_radius=size // 5)
    pips = _PIPS.get(face, ()) if isinstance(face, int) and not corners else ()
    for pip in pips:
        at = size * (0.26 + 0.24 * (pip % 3)), size * (0.24 + 0.235 * (pip // 3))
        pygame.draw.circle(large, ink, at, size * 0.088)
    surface = smoothscale(large, (side, side))
    if not pips and face != "":
        text = str(face) if isinstance(face, int) else face[:2].capitalize()
        words = fonts.rendered(text, "bold", round(side * 0.52), ink)
        surface.blit(words, words.get_rect(center=(side / 2, side / 2)))
    return surface
