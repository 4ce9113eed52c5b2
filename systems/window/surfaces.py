"""Pictures that are worth keeping between frames, with a limit on their memory."""

import functools
import io
import math
import mmap
import sys
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import ParamSpec

import pygame
from pygame import SRCALPHA, Rect, Surface

from systems.window.right_of_way import give_way

P = ParamSpec("P")
_STRIP_PIXELS = 100_000
_NOTHING = Surface((1, 1), SRCALPHA, 32)


class _Ration(threading.local):
    seconds = math.inf


_ration = _Ration()


def rationed(seconds: float, draw: Callable[[], object]) -> bool:
    """Once new pictures have taken so long, kept functions give empty ones instead. Says whether it came to that."""
    _ration.seconds = seconds
    try:
        draw()
        return _ration.seconds <= 0
    finally:
        _ration.seconds = math.inf


class Store:
    """Holds up to some number of pixels, and drops the pictures that have gone unused for longest."""

    _growth = 1.0

    @classmethod
    def suit(cls, window: tuple[int, int]) -> None:
        """Every store grows with a window that is larger than 1920×1080, to at most three times its size."""
        cls._growth = min(3, max(1, window[0] * window[1] / (1920 * 1080)))

    def __init__(self, most_pixels: int) -> None:
        self._most, self._held = most_pixels, 0
        self._pictures: OrderedDict[object, Surface] = OrderedDict()
        self._lock = threading.Lock()
        """Boards are also painted in the background."""

    def kept(self, paint: Callable[P, Surface]) -> Callable[P, Surface]:
        """Remember a function's picture by its arguments. Whoever gets the picture must not draw on it."""
        pictures, lock = self._pictures, self._lock

        @functools.wraps(paint)
        def remembered(*arguments: P.args, **named: P.kwargs) -> Surface:
            key = (paint, arguments, *named.items()) if named else (paint, arguments)
            with lock:
                found = pictures.get(key)
                if found is not None:
                    pictures.move_to_end(key)
                    return found
            left, _ration.seconds, began = _ration.seconds, math.inf, time.perf_counter()
            try:
                if left <= 0:
                    return _NOTHING
                found = paint(*arguments, **named)
            finally:
                _ration.seconds = left - (time.perf_counter() - began)
            with lock:
                if pictures.setdefault(key, found) is found:
                    self._held += _weight(found)
                while self._held > self._most * self._growth and len(pictures) > 1:
                    self._held -= _weight(pictures.popitem(last=False)[1])
            return found

        return remembered


kept = Store(7_000_000).kept
kept_text = Store(2_000_000).kept
"""Most lines are shown once, so in one store they would soon fill all the room that pictures might need."""


def _weight(surface: Surface) -> int:
    return surface.width * surface.height + 200


def loaded(source: Path | bytes) -> Surface:
    """An image, ready to blit. As it comes from its file, it would blit twenty times slower."""
    return with_alpha(pygame.image.load(io.BytesIO(source) if isinstance(source, bytes) else source))


def untouched(size: Sequence[int]) -> Surface:
    """A transparent surface. SDL would clear a large one while holding Python's lock, for up to a whole frame.

    This one's memory comes from the system a page at a time, as it is first drawn on.
    """
    if size[0] * size[1] <= _STRIP_PIXELS:
        return Surface(size, SRCALPHA, 32)
    if sys.platform == "win32":
        memory = mmap.mmap(-1, 4 * size[0] * size[1])
    else:
        memory = mmap.mmap(-1, 4 * size[0] * size[1], mmap.MAP_PRIVATE)
    return pygame.image.frombuffer(memory, (size[0], size[1]), "BGRA")


def with_alpha(image: Surface) -> Surface:
    """A loaded image, in the format that blits fastest. Unlike `convert_alpha`, this needs no window."""
    if image.get_masks()[3]:
        # Copying its alpha is many times quicker than blending it.
        image.set_alpha(None)
    converted = untouched(image.size)
    blit_in_strips(converted, image)
    return converted


def strips(surface: Surface) -> Iterator[Rect]:
    """A blit or a fill holds Python's lock, so a thread that did a large one all at once would hold up a frame."""
    rows = max(1, _STRIP_PIXELS // max(1, surface.width))
    for top in range(0, surface.height, rows):
        give_way()
        yield Rect(0, top, surface.width, rows)


def blit_in_strips(target: Surface, picture: Surface) -> None:
    for strip in strips(picture):
        target.blit(picture, strip, strip)
