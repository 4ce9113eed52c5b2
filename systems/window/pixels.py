"""Filling and copying opaque pixels, in ways that leave them in the processor's cache.

SDL's own fill, and its copy between aligned rows, write past the cache. Whatever is drawn on top next then has to
fetch them from memory, which together takes about twice as long.
"""

from pygame import BLEND_RGBA_MAX, BLEND_RGBA_MIN, Rect, Surface
from pygame.system import get_cpu_instruction_sets

from systems.window.theme import Rgba

_BLENDS_QUICKLY = get_cpu_instruction_sets()["AVX2"]
_TOO_LARGE_TO_CACHE = 100_000
_NARROW = 16
"""In pixels. SDL's own fill is the quicker for both."""


def fill(surface: Surface, colour: Rgba, area: Rect) -> Rect:
    """Returns the part of `area` that is within the surface's clip."""
    area = area.clip(surface.get_clip())
    if _BLENDS_QUICKLY and area.w >= _NARROW and 0 < area.w * area.h < _TOO_LARGE_TO_CACHE:
        surface.fill((0, 0, 0, 0), area, BLEND_RGBA_MIN)
        surface.fill(colour, area, BLEND_RGBA_MAX)
    elif area:
        surface.fill(colour, area)
    return area


def sheet(size: tuple[int, int], spare: Surface | None = None) -> Surface:
    """An opaque surface whose pitch is never aligned. A spare one is used again, as new memory is slow to touch."""
    whole = spare.get_parent() if spare else None
    if whole is None or whole.width != size[0] | 1 or whole.height < size[1]:
        whole = Surface((size[0] | 1, size[1]), depth=32)
    return whole.subsurface((0, 0), size)


def copy_of(surface: Surface, area: Rect, spare: Surface | None = None) -> Surface:
    copy = sheet(area.size, spare)
    copy.blit(surface, (0, 0), area)
    return copy
