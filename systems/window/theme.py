"""Colours and text styles by name, from `assets/theme.toml`."""

import functools

import pygame

from assets import ROOT
from assets.reader import Record, read_record

Colour = str | tuple[int, ...]
"""A name from the theme, "#rrggbb", or red, green, blue and perhaps alpha."""
Rgba = tuple[int, int, int, int]


class Style(Record, frozen=True):
    face: str
    size: int


class Theme(Record, frozen=True):
    sides: tuple[str, ...]
    colours: dict[str, str]
    styles: dict[str, Style]


THEME = read_record(ROOT / "theme.toml", Theme)


@functools.lru_cache(maxsize=2048)
def rgba(colour: Colour) -> Rgba:
    found = pygame.Color(THEME.colours.get(colour, colour) if isinstance(colour, str) else colour)
    return found.r, found.g, found.b, found.a


def faded(colour: Colour, opacity: float) -> Rgba:
    return (*rgba(colour)[:3], round(255 * min(1, max(0, opacity))))


@functools.lru_cache(maxsize=256)
def mixed(colour: Colour, other: Colour, share: float) -> Rgba:
    """`colour` with a share of `other` stirred in."""
    found = pygame.Color(rgba(colour)).lerp(rgba(other), share)
    return found.r, found.g, found.b, found.a


def side_colour(side: int) -> Colour:
    return THEME.sides[side % len(THEME.sides)]
