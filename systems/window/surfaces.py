"""Pictures that are worth keeping between frames, with a limit on their memory."""

import functools
import io
import threading
from collections import OrderedDict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import ParamSpec

import pygame
from pygame import SRCALPHA, Rect, Surface

from systems.window.right_of_way import give_way

P = ParamSpec("P")
_STRIP = 128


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
            found = paint(*arguments, **named)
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


def with_alpha(image: Surface) -> Surface:
    """A loaded image, in the format that blits fastest. Unlike `convert_alpha`, this needs no window."""
    if image.get_masks()[3]:
        # Copying its alpha is many times quicker than blending it.
        image.set_alpha(None)
    converted = Surface(image.size, SRCALPHA, 32)
    blit_in_strips(converted, image)
    return converted


def strips(surface: Surface) -> Iterator[Rect]:
    """A blit or a fill holds Python's lock, so a thread that did a large one all at once would hold up a frame."""
    for top in range(0, surface.height, _STRIP):
        give_way()
        yield Rect(0, top, surface.width, _STRIP)


def blit_in_strips(target: Surface, picture: Surface) -> None:
    for strip in strips(picture):
        target.blit(picture, strip, strip)
