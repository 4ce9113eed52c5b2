"""A coat of arms for a model that has no portrait. The same words always give the same one."""

import zlib

import pygame
from pygame import Color, Surface

from systems.window import shapes
from systems.window.shapes import around
from systems.window.theme import rgba

PREFIX = "emblem:"
"""Art named `emblem:FAMILY/KIND` takes its colours from the family, and its pattern from the kind."""


def _colour(hue: float, saturation: float, value: float) -> Color:
    return Color.from_hsva(hue % 360, saturation, value, 100)


def emblem(art: str, radius: int) -> Surface:
    family, _, kind = art.partition("/")
    hue, seed = zlib.crc32(family.encode()) % 360, zlib.crc32(kind.encode())
    size = radius * shapes.FINE
    large, centre = shapes.blank((2 * size, 2 * size)), (size, size)
    large.fill(_colour(hue, 70, 26))
    rays, turn, trim = (
        (2, 3, 4, 6, 8, 12)[seed % 6],
        seed // 6 % 4 * 45,
        hue + (20, 50, 170, -40)[seed // 24 % 4],
    )
    for ray in range(rays):
        arc = [around(centre, 2 * size, turn + (ray + part / 8) * 360 / rays) for part in range(5)]
        pygame.draw.polygon(large, _colour(trim, 62, 62), [centre, *arc])
    corners = (4, 5, 6, 8, 32)[seed // 96 % 5]
    for share, colour in ((0.84, _colour(trim, 30, 88)), (0.77, _colour(hue, 60, 14))):
        pygame.draw.polygon(
            large, colour, [around(centre, size * share, 360 * n / corners - 90) for n in range(corners)]
        )
    face = pygame.transform.smoothscale(large, (2 * radius, 2 * radius))
    face.blit(shapes.disc(radius, rgba("white")), special_flags=pygame.BLEND_RGBA_MULT)
    return face
