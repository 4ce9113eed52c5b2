"""Portrait tokens. Each side's ring has a shape of its own as well as a colour."""

import functools
import re
from collections.abc import Sequence
from typing import NamedTuple

import pygame
from pygame import FRect, Surface
from pygame.transform import smoothscale

from ecs.components import Model
from systems.window import emblems, fonts, shapes
from systems.window.art import GALLERY
from systems.window.canvas import Canvas
from systems.window.shapes import FINE, Point, around
from systems.window.surfaces import kept
from systems.window.theme import Colour, mixed, rgba, side_colour

_POINTS = {1: (12, 9, 0), 2: (6, 15, 0), 3: (4, 13, 9), 4: (3, 22, 0), 5: (8, 9, 7)}
"""By side: how many points its ring has, and their half-widths at the base and at the tip, in degrees."""


class Badge(NamedTuple):
    """Words on a lozenge under a token; or, with `art`, an icon on its rim, which the words then name."""

    text: str = ""
    colour: Colour = "text"
    art: str = ""


@functools.lru_cache(maxsize=512)
def initials(name: str) -> str:
    words = [word for word in re.findall(r"[^\W_][^\s-]*", name) if word.lower() not in ("the", "of", "on")]
    return "".join(word[0] for word in words[:2]).upper() or "?"


def token(
    ui: Canvas,
    centre: Point,
    radius: float,
    model: Model,
    *,
    badges: Sequence[Badge] = (),
    halo: Colour = "",
    dim: bool = False,
    opacity: float = 1,
) -> None:
    """A model's portrait in its side's ring, or its initials if it has no art."""
    if not ui.shows(FRect(centre[0] - 2 * radius, centre[1] - 2 * radius, 4 * radius, 4 * radius)):
        return
    if halo:
        ui.glow(centre, radius * 1.75, halo)
    arms = model.art if model.art.startswith(emblems.PREFIX) else ""
    master = None if arms else GALLERY.master(model.art, 2 * radius * ui.scale)
    ui.stamp(_token(master, initials(model.name), ui.px(radius), model.side, dim, arms), centre, opacity)
    if badges and opacity == 1:
        draw_badges(ui, centre, radius, badges)


def side_mark(ui: Canvas, centre: Point, radius: float, side: int) -> None:
    """A side's ring with nobody in it, to say whose something is."""
    ui.stamp(ring(ui.px(radius), side), centre)


def draw_badges(ui: Canvas, centre: Point, radius: float, badges: Sequence[Badge]) -> None:
    side = min(26, max(15, radius * 0.68))
    for number, badge in enumerate(badge for badge in badges if badge.art):
        at = around(centre, radius * 0.98, (-45, -135, 0, 180, -90, 40, 140)[number % 7])
        ui.circle(at, side * 0.6, "ink", badge.colour, 1)
        picture(ui, badge.art, FRect(0, 0, side, side).move_to(center=at), badge.text)
    for number, badge in enumerate(badge for badge in badges if not badge.art):
        ui.pill(badge.text, (centre[0], centre[1] + radius + 2 + 18 * number), badge.colour)


def picture(ui: Canvas, art: str, rect: FRect, name: str = "", *, dim: bool = False) -> None:
    """Small art: a portrait is cut round, and missing art gives way to the name's initials."""
    radius = min(rect.size) / 2 if "portraits/" in art else 0
    if not ui.art(art, rect, cover=bool(radius), radius=radius, opacity=0.4 if dim else 1):
        ui.circle(rect.center, min(rect.size) / 2, "raised")
        ui.caption(initials(name or art.rpartition("/")[2]), rect.center, min(rect.size) * 0.45, "muted")


def _rim(radius: int) -> int:
    """The ring's width in pixels. A small token's is broader in proportion, or it is lost on a busy board."""
    return max(3 if radius >= 12 else 2, round(radius * 0.11))


@kept
def _token(master: Surface | None, letters: str, radius: int, side: int, dim: bool, arms: str) -> Surface:
    surface = ring(radius, side).copy()
    inner = max(1, radius - _rim(radius))
    if master is None:
        plain = shapes.disc(inner, mixed("ink", side_colour(side), 0.25))
        face = emblems.emblem(arms, inner) if arms else plain.copy()
        words = fonts.rendered(letters, "serif-bold", round(inner * (0.75 if arms else 0.95)), rgba("text"))
        face.blit(words, words.get_rect(center=(inner, inner)))
    else:
        face = smoothscale(master, (2 * inner, 2 * inner))
        face.blit(shapes.disc(inner, rgba("white")), special_flags=pygame.BLEND_RGBA_MULT)
    surface.blit(face, face.get_rect(center=surface.get_rect().center))
    if dim:
        surface = pygame.transform.grayscale(surface)
        surface.fill((150, 150, 160), special_flags=pygame.BLEND_RGB_MULT)
    return surface


@kept
def ring(radius: int, side: int) -> Surface:
    """The points are pale, and never shorter than a few pixels, so that they show on the smallest token."""
    length = max(0.17, min(0.3, 3.8 / radius))
    half = round(radius * (1.03 + length)) + 1
    large = shapes.blank((2 * half * FINE,) * 2)
    centre, reach = (half * FINE,) * 2, radius * FINE
    count, base, tip = _POINTS.get(side % 6, (0, 0, 0))
    pale = mixed(side_colour(side), "white", 0.7)
    for colour, points, more in ((rgba("ink"), rgba("ink"), 1.0 * FINE), (rgba(side_colour(side)), pale, 0)):
        for number in range(count):
            turn = 360 * number / count - 90
            outline = ((0.95, -base), (1 + length, -tip), (1 + length, tip), (0.95, base))
            pygame.draw.polygon(
                large, points, [around(centre, reach * far + more, turn + by) for far, by in outline]
            )
        pygame.draw.circle(large, colour, centre, reach + more)
    pygame.draw.circle(large, rgba("ink"), centre, (radius - _rim(radius) + 0.6) * FINE)
    surface = shapes.glow(half, (0, 0, 0, 255)).copy()
    surface.blit(smoothscale(large, surface.size))
    return surface
