"""Looking at a flat board: fit, zoom and pan, and its picture kept at the current zoom."""

import math
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor

import pygame
from pygame import FRect, Rect, Surface

from systems.window import pixels, shapes
from systems.window.right_of_way import finished, give_way, tidy_up
from systems.window.shapes import Point
from systems.window.surfaces import blit_in_strips
from systems.window.theme import mixed, rgba
from systems.window.ui import Touch, Ui

Painter = Callable[[float], tuple[Surface, Point]]
"""Given pixels per board unit: the board's picture, and the pixel in it of the board's (0, 0).

After a zoom, or by `Camera.prepare`, it is called on another thread, so it must not draw on the window.
"""

MAX_PICTURE = 6_000_000
"""In pixels. Closer than that, the picture is enlarged instead."""
_LEAST_SCALE = 4.0
"""Pixels to a board unit. Further off than that, the picture is shrunk, so that no part of it rounds to nothing."""
_WIDEST_HALO = 160
"""Pixels of the backdrop's glow on each side of a board."""
_STEP = 1.2
_STEPS = range(-2, 9)
_MOST_NOTCHES = 3
"""In one frame. A flick on a touchpad can report dozens."""
_SETTLE_SECONDS = 0.2
_FADE_SECONDS = 0.25
_TURN_SECONDS = 0.004
"""What the board's painter is sure of between frames."""
_sharpener = ThreadPoolExecutor(1, "board")
_PANS = {"shift+left": (-1, 0), "shift+right": (1, 0), "shift+up": (0, -1), "shift+down": (0, 1)}


class Camera:
    """Board units are whatever the board is measured in: hex radii, or inches."""

    def __init__(self, largest: float = math.inf) -> None:
        self.largest = largest
        """The most window units that fitting gives to one board unit."""
        self.view = FRect(0, 0, 1, 1)
        self.bounds = FRect(0, 0, 1, 1)
        self.centre: Point = (0, 0)
        self.zoom = 1.0
        """Window units per board unit."""
        self.sharp = False
        """What `show` last drew is final: no better picture is on its way."""
        self.fades = True
        """A board that has been missed comes in gradually."""
        self._steps: float = 0
        self._picture: tuple[object, float, Surface, Point] | None = None
        self._sharper: tuple[float, Future[tuple[Surface, Point]]] | None = None
        self._coming: tuple[object, float, Future[tuple[Surface, Point]]] | None = None
        self._missed = -math.inf
        """When a frame last went without the board, because it was still being painted."""
        self._faded_in = 1.0
        self._wanted = 0.0, 0.0
        self._placed: object = None
        self._stretched: Surface | None = None
        """The board, once it has stayed in one place for a frame at another scale than its final picture's."""
        self._shown: object = None
        """Where it was placed then."""

    def update(self, ui: Ui, view: FRect, bounds: FRect, label: str = "Board") -> Touch:
        """Call once a frame, first. It takes the wheel, drags and keys, and returns the board's own touch."""
        self._take_in(view, bounds)
        touch = ui.touch(view, label, kind="board")
        if ui.key("home"):
            self.fit()
        elif steps := ui.key("+") - ui.key("-"):
            self.zoom_by(steps, view.center)
        elif touch.hovered and ui.inputs.wheel:
            self.zoom_by(max(-_MOST_NOTCHES, min(_MOST_NOTCHES, ui.inputs.wheel)), ui.pointer)
        if touch.held and ui.inputs.dragging:
            self.pan(-ui.inputs.moved[0] / ui.scale, -ui.inputs.moved[1] / ui.scale)
        for key, (dx, dy) in _PANS.items():
            if ui.key(key):
                self.pan(80 * dx, 80 * dy)
        return touch

    @property
    def outdated(self) -> bool:
        """An older board stands in for one that is being painted."""
        return self._coming is not None

    @property
    def faint(self) -> bool:
        """The board is being painted or is fading in, and nothing stands in for it."""
        return self._faded_in < 1

    def fit(self) -> None:
        self.centre, self._steps = self.bounds.center, 0
        self._set_zoom()

    def zoom_by(self, steps: int, about: Point) -> None:
        before = self.to_board(about)
        self._steps = min(_STEPS[-1], max(_STEPS[0], round(self._steps) + steps))
        self._set_zoom()
        after = self.to_window(before)
        self.pan(after[0] - about[0], after[1] - about[1])

    def pan(self, dx: float, dy: float) -> None:
        """By window units. The middle of the view stays on the board."""
        x, y = self.centre[0] + dx / self.zoom, self.centre[1] + dy / self.zoom
        bounds = self.bounds
        self.centre = min(bounds.right, max(bounds.left, x)), min(bounds.bottom, max(bounds.top, y))

    def reveal(self, point: Point, radius: float = 0) -> None:
        """Pan just enough to bring a board point into view, with some window units round it if the board is larger."""
        (x, y), view = self.to_window(point), self.view
        larger = self.bounds.w * self.zoom > view.w or self.bounds.h * self.zoom > view.h
        margin = min(2 * radius, 0.6 * min(view.size)) * larger
        if not view.inflate(-margin, -margin).collidepoint(x, y):
            inner = view.inflate(-max(margin, view.w * 0.3), -max(margin, view.h * 0.3))
            self.pan(x - min(inner.right, max(inner.left, x)), y - min(inner.bottom, max(inner.top, y)))

    def to_window(self, point: Point) -> Point:
        x, y = self.view.center
        return x + (point[0] - self.centre[0]) * self.zoom, y + (point[1] - self.centre[1]) * self.zoom

    def to_board(self, point: Point) -> Point:
        x, y = self.view.center
        return self.centre[0] + (point[0] - x) / self.zoom, self.centre[1] + (point[1] - y) / self.zoom

    def prepare(self, ui: Ui, view: FRect, bounds: FRect, key: object, paint: Painter, alike: bool) -> None:
        """Start painting a board in the background.

        If `show` needs it sooner, the last picture stands in if it is `alike`. Otherwise the board fades in.
        """
        if (held := self._coming or self._picture) is not None and held[0] == key:
            return
        if self._coming:
            self._coming[2].cancel()
        self._take_in(view, bounds)
        scale, self._sharper = self._sharpest(ui), None
        self._coming = key, scale, _sharpener.submit(_on_the_table, paint, scale)
        _sharpener.submit(tidy_up)
        if not alike:
            self._picture = self._shown = None

    def show(self, ui: Ui, key: object, paint: Painter) -> None:
        """Fill the view with the board. It is painted again when `key` changes.

        Once a new zoom settles, a sharp picture is painted in the background while the old one is stretched.
        """
        self.develop(ui, key, paint)
        self.lay(ui)

    def develop(self, ui: Ui, key: object, paint: Painter) -> object:
        """The first half of `show`, once a frame. What it returns stands for what `lay` will draw."""
        sharpest = self._sharpest(ui)
        self._refresh(ui, key, paint, sharpest)
        if self._picture is None:
            self._missed, self._faded_in = ui.now, 0
        else:
            self._faded_in = (
                1 if ui.calm or not self.fades else min(1, (ui.now - self._missed) / _FADE_SECONDS)
            )
        held = self._picture and self._picture[:2]
        self.sharp = held == (key, sharpest) and self._faded_in == 1 and not (self._sharper or self._coming)
        if not self.sharp:
            ui.again()
        return held, self._faded_in, tuple(self.view), self.centre, self.zoom

    def lay(self, ui: Ui) -> None:
        if self._picture is None:
            ui.fill(self.view, "well")
            return
        (_, painted, picture, origin), area = self._picture, ui.pixels(self.view)
        x, y = ui.pixel(self.to_window((0, 0)))
        ratio = self.zoom * ui.scale / painted
        corner = round(x - area.x - origin[0] * ratio), round(y - area.y - origin[1] * ratio)
        placed = area.size, corner, ratio
        moving, self._placed = placed != self._placed, placed
        if moving or ratio == 1 or not self.sharp:
            with ui.clip(self.view):
                _lay(ui.surface, area, picture, corner, ratio)
                ui.painted.append(ui.surface.get_clip())
        else:
            if self._stretched is None or self._shown != placed:
                self._shown, self._stretched = placed, pixels.sheet(area.size, self._stretched)
                _lay(self._stretched, self._stretched.get_rect(), picture, corner, ratio)
            ui.blit(self._stretched, area)
        if self._faded_in < 1:
            # The table is dark, so a rising limit looks like blending the two, which SDL does far more slowly.
            ui.surface.fill(mixed("well", "#ffffff", self._faded_in**1.5), area, pygame.BLEND_RGB_MIN)

    def _refresh(self, ui: Ui, key: object, paint: Painter, sharpest: float) -> None:
        """Take in a picture that has been painted, or start on the one that is wanted."""
        if sharpest != self._wanted[0]:
            self._wanted = sharpest, ui.now
        if self._coming and self._coming[0] == key:
            _, scale, job = self._coming
            if finished(job, _TURN_SECONDS):
                self._coming = self._shown = None
                self._picture = key, scale, *job.result()
        elif self._picture is None or self._picture[0] != key:
            self._picture = self._shown = self._sharper = self._coming = None
            self._picture = key, sharpest, *_on_the_table(paint, sharpest)
        elif self._sharper:
            scale, job = self._sharper
            if finished(job, _TURN_SECONDS):
                self._sharper = None
                if scale == sharpest:
                    self._picture, self._shown = (key, scale, *job.result()), None
        elif self._picture[1] != sharpest and ui.now - self._wanted[1] >= _SETTLE_SECONDS:
            self._sharper = sharpest, _sharpener.submit(_on_the_table, paint, sharpest)

    def _take_in(self, view: FRect, bounds: FRect) -> None:
        self.view = view
        if bounds != self.bounds:
            self.bounds = bounds
            self.fit()
        self._set_zoom()

    def _sharpest(self, ui: Ui) -> float:
        largest = math.sqrt(MAX_PICTURE / max(1, self.bounds.w * self.bounds.h))
        return min(max(self.zoom * ui.scale, _LEAST_SCALE), largest)

    def _set_zoom(self) -> None:
        self.zoom = self._zoom_at(self._steps)

    def _zoom_at(self, steps: float) -> float:
        fit = min(
            (self.view.w - 16) / max(self.bounds.w, 1e-6), (self.view.h - 16) / max(self.bounds.h, 1e-6)
        )
        return max(1e-6, min(fit, self.largest)) * math.pow(_STEP, steps)


def backdrop(size: tuple[int, int]) -> Surface:
    """The dark table, with a glow that dies away at the edges."""
    small = Surface((96, 96), depth=32)
    small.fill(rgba("well"))
    small.blit(shapes.glow(48, mixed("well", "violet", 0.11)))
    return pygame.transform.smoothscale(small, size, pixels.sheet(size))


def _on_the_table(paint: Painter, scale: float) -> tuple[Surface, Point]:
    """A board and its backdrop as one opaque picture, which is far quicker to pan."""
    give_way()
    picture, (x, y) = paint(scale)
    across, down = (min(_WIDEST_HALO, side // 5) for side in picture.size)
    give_way(large=True)
    laid = backdrop((picture.width + 2 * across, picture.height + 2 * down))
    blit_in_strips(laid.subsurface((across, down), picture.size), picture)
    return laid, (x + across, y + down)


def _lay(target: Surface, area: Rect, picture: Surface, corner: tuple[int, int], ratio: float) -> None:
    """Fill an area with the bare table and an enlarged picture, whose `corner` is given from the area's."""
    whole = Rect(area.x + corner[0], area.y + corner[1], picture.width * ratio, picture.height * ratio)
    place = whole.clip(area).clip(target.get_clip())
    seen = Rect([round(it / ratio) for it in place.move(-whole.x, -whole.y)]).clip(picture.get_rect())
    for part in _round_about(place, area) if seen else [area]:
        pixels.fill(target, rgba("well"), part)
    if not seen:
        return
    if ratio == 1:
        target.blit(picture, place, seen)
    elif picture.get_masks() == target.get_masks():
        pygame.transform.scale(picture.subsurface(seen), place.size, target.subsurface(place))
    else:
        target.blit(pygame.transform.scale(picture.subsurface(seen), place.size), place)


def _round_about(inner: Rect, outer: Rect) -> list[Rect]:
    return [
        Rect(outer.x, outer.y, outer.w, inner.y - outer.y),
        Rect(outer.x, inner.bottom, outer.w, outer.bottom - inner.bottom),
        Rect(outer.x, inner.y, inner.x - outer.x, inner.h),
        Rect(inner.right, inner.y, outer.right - inner.right, inner.h),
    ]
