"""Areas of the mat, such as a fighter's reach, drawn as a tint with a smooth outline."""

from collections.abc import Iterable, Iterator

import numpy as np
import pygame
import scipy
from numpy.typing import NDArray
from pygame import FRect, Surface

from maps.mat import INCH, Spot
from maps.mat_graph import Flags, Floats
from maps.mat_lattice import PITCH
from systems.warcry.panels.mat_view import MatView
from systems.warcry.panels.steering import Steering
from systems.window import pixels
from systems.window.camera import Camera
from systems.window.context import Context
from systems.window.shapes import Point
from systems.window.theme import Colour, rgba
from systems.window.ui import Ui

_Grid = NDArray[np.uint8]
_SHARPEST = 72
"""Pixels to the inch. Closer than that, the picture is enlarged."""
_PATTERNS: dict[Colour, tuple[tuple[slice, slice], ...]] = {
    "green": tuple(np.s_[x::7, y::7] for x in range(2) for y in range(2)),
    "red": (np.s_[::5, :], np.s_[:, ::5]),
}
"""The pixels that are solid, so that no colour is needed: dots for a platform, and a mesh for what is fatal."""


class Region:
    """Points of a ¼″ grid. `depth` is how far inside the region each is, up to one step of the grid."""

    def __init__(self, x: Floats, y: Floats, depth: Floats, colour: Colour, fill: int = 56) -> None:
        self.left, self.top = x.min() - PITCH, y.min() - PITCH
        columns, rows = (np.rint((a - b) / PITCH).astype(int) for a, b in ((x, self.left), (y, self.top)))
        self._grid = np.zeros((columns.max() + 2, rows.max() + 2), dtype=np.uint8)
        self._grid[columns, rows] = 128 + np.clip(depth / PITCH, -1, 1) * 127
        inside = depth >= min(0, depth.max())
        self.corners: list[Point] = [
            (float(end(x[inside])) / INCH, float(end(y[inside])) / INCH) for end in (np.min, np.max)
        ]
        """Of the box round it, in inches."""
        self.colour, self.fill = colour, fill
        self._pictures: tuple[float, list[tuple[Point, Surface]]] = 0, []

    @classmethod
    def of(cls, spots: Iterable[Spot], colour: Colour, fill: int = 56) -> "Region":
        x, y, _ = np.array(list(spots), dtype=np.float64).T
        region = cls(x, y, np.full(len(x), PITCH), colour, fill)
        soft = scipy.ndimage.gaussian_filter(region._grid, 0.9)
        region._grid = np.where(region._grid, np.maximum(soft, 150), np.minimum(soft, 110))
        return region

    def draw(self, ui: Ui, camera: Camera) -> None:
        scale = camera.zoom * ui.scale
        if self._pictures[0] != scale:
            self._pictures = scale, [(at, self._paint(grid, scale)) for at, grid in self._patches()]
        for at, picture in self._pictures[1]:
            if ui.shows(FRect(corner := camera.to_window(at), pygame.Vector2(picture.size) / ui.scale)):
                ui.blit(picture, ui.pixel(corner))

    def _patches(self) -> Iterator[tuple[Point, _Grid]]:
        """Its separate parts, each with its corner in inches. Platforms are often far apart."""
        for across in _runs(self._grid.max(axis=1) > 0):
            for down in _runs(self._grid[across].max(axis=0) > 0):
                at = (self.left + across.start * PITCH) / INCH, (self.top + down.start * PITCH) / INCH
                yield at, self._grid[across, down]

    def _paint(self, grid: _Grid, scale: float) -> Surface:
        def size(pixels_per_inch: float) -> tuple[int, int]:
            width, depth = (max(2, round((n - 1) * pixels_per_inch * PITCH / INCH)) for n in grid.shape)
            return width, depth

        sharp = min(scale, _SHARPEST)
        pixel = 200 * INCH / PITCH / sharp
        inside = np.arange(256) - 128
        alpha = np.maximum(np.clip(1.35 - np.abs(inside) / pixel, 0, 1) * 235, (inside > 0) * self.fill)
        # Bytes are translated faster than numpy looks up.
        shaded = _enlarged(grid, size(sharp)).translate(alpha.astype(np.uint8).tobytes())
        picture = Surface(size(sharp), pygame.SRCALPHA, 32)
        rows = np.frombuffer(shaded, np.uint8).reshape(picture.height, -1)[:, : picture.width]
        for part in _PATTERNS.get(self.colour, ()):
            rows[part] = (rows[part] > 0) * np.uint8(255)
        pixels.fill(picture, rgba(self.colour), picture.get_rect())
        pygame.surfarray.pixels_alpha(picture).T[:] = rows
        return picture if sharp == scale else pygame.transform.scale(picture, size(scale))


def _enlarged(grid: _Grid, size: tuple[int, int]) -> bytearray:
    """Smoothly, as rows of bytes that are padded to fours. Four bytes pass for one pixel, to quarter the work."""
    (width, height), count = size, grid.shape[1]
    small = Surface(grid.shape, pygame.SRCALPHA, 32)
    pygame.surfarray.pixels_alpha(small)[:] = grid
    rows = np.zeros((count, fours := -(-width // 4), 4), np.uint8)
    wide = pygame.transform.smoothscale(small, (width, count))
    rows.reshape(count, -1)[:, :width] = pygame.surfarray.pixels_alpha(wide).T
    packed = pygame.image.frombuffer(rows.data, (fours, count), "BGRA")
    return bytearray(pygame.surfarray.pixels2d(pygame.transform.smoothscale(packed, (fours, height))).T.data)


def _runs(filled: Flags) -> list[slice]:
    """Each run of true values, with the false one on either side."""
    changes = np.flatnonzero(np.diff(filled, prepend=False, append=False)).tolist()
    return [
        slice(max(0, first - 1), stop + 1) for first, stop in zip(changes[::2], changes[1::2], strict=True)
    ]


def reach_regions(steering: Steering) -> list[tuple[int, Region]]:
    """One for each level: blue for the floor, and green for platforms. Red is where it would touch a pit."""
    reach, regions = steering.any, []
    rim = (
        reach.lattice.restful[reach.nodes]
        & (reach.cost > steering.left)
        & (reach.cost < steering.left + INCH)
    )
    shown = steering.stops(reach) | (rim & (not steering.moves.disengage and not steering.moves.goal))
    for z in reach.lattice.terrain.levels:
        if (steering.stops(reach) & (here := shown & (reach.z == z))).any():
            depth = steering.left * 1.007 - reach.cost[here]
            regions.append(
                (z, Region(reach.x[here], reach.y[here], depth, "green" if z else "blue", 80 if z else 52))
            )
    if (fatal := steering.stops(reach) & (reach.lattice.pit[reach.nodes] < 0)).any():
        depth = -reach.lattice.pit[reach.nodes][fatal]
        regions.append((0, Region(reach.x[fatal], reach.y[fatal], depth + INCH / 8, "red", 110)))
    return regions


def draw_regions(ctx: Context, board: MatView, regions: list[tuple[int, Region]]) -> None:
    for z, region in regions:
        if z <= board.ceiling:
            region.draw(ctx.ui, board.camera)
