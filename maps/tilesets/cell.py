"""A hex tile's measurements and its frame. Its art is drawn about (0, 0), the centre of the hex."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from maps.tilesets.svg import EVERYWHERE, group, tag

WIDTH, HEIGHT = 312, 270
"""A cell in pixels: within 0.1% of a regular hex, in the even numbers that every Tiled lays out alike."""
RADIUS = WIDTH // 2
OVERHANG = 24
"""Room round the cell on every side, for walls, which straddle a hexside."""
SIDES = ("SE", "S", "SW", "NW", "N", "NE")
"""Side i runs from corner i to corner i + 1."""


class Design(NamedTuple):
    """One tile. `draw` is given a generator seeded by `file`, so a tile is the same in every build."""

    file: str
    kind: str
    draw: Callable[[Random], str]
    properties: tuple[tuple[str, str], ...] = ()


def plain(draw: Callable[..., str], *arguments: str) -> Callable[[Random], str]:
    """A design's `draw` for art that leaves nothing to chance."""
    return lambda _: draw(*arguments)


def size(pointed: bool = False) -> tuple[int, int]:
    """A tile's picture in pixels, for hexes with a flat top or a pointed one."""
    width, height = WIDTH + 2 * OVERHANG, HEIGHT + 2 * OVERHANG
    return (height, width) if pointed else (width, height)


def document(art: str, pointed: bool = False) -> str:
    """A whole picture. Its colours are rounded to 64 levels, which cannot be seen and halves the PNG."""
    width, height = size(pointed)
    levels = " ".join(f"{level / 63:.4f}" for level in range(64))
    steps = "".join(tag(f"feFunc{channel}", type="discrete", tableValues=levels) for channel in "RGB")
    rounding = tag(
        "filter",
        tag("feComponentTransfer", steps),
        id="round",
        color_interpolation_filters="sRGB",
        **EVERYWHERE,
    )
    return tag(
        "svg",
        rounding + group(art, filter="url(#round)"),
        xmlns="http://www.w3.org/2000/svg",
        width=width,
        height=height,
        viewBox=f"{-width // 2} {-height // 2} {width} {height}",
    )
