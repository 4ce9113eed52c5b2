"""One store for every picture that is worth keeping between frames, with a limit on its memory."""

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
MAX_PIXELS = 12_000_000
_STRIP = 128

_store: OrderedDict[object, Surface] = OrderedDict()
_pixels = 0
_lock = threading.Lock()
"""Boards are also painted in the background."""


def kept(paint: Callable[P, Surface]) -> Callable[P, Surface]:
    """Remember a function's picture by its arguments. Whoever gets the picture must not draw on it."""

    @functools.wraps(paint)
    def remembered(*arguments: P.args, **named: P.kwargs) -> Surface:
        global _pixels
        key = (paint, arguments, *named.items()) if named else (paint, arguments)
        with _lock:
            found = _store.get(key)
            if found is not None:
                _store.move_to_end(key)
                return found
        found = paint(*arguments, **named)
        with _lock:
            if _store.setdefault(key, found) is found:
                _pixels += _weight(found)
            while _pixels > MAX_PIXELS and len(_store) > 1:
                _pixels -= _weight(_store.popitem(last=False)[1])
        return found

    return remembered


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
