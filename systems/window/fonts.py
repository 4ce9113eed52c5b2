"""Measuring, wrapping and rendering text, in pixels."""

import functools
import re
from collections import deque
from pathlib import Path

import font_source_sans_pro
import font_source_serif_pro
import pygame
from pygame import Surface

from systems.window.surfaces import kept_text
from systems.window.theme import Rgba

_SANS = Path(font_source_sans_pro.font_directory)
_SERIF = Path(font_source_serif_pro.font_directory)
_FILES = {
    "regular": _SANS / "SourceSansPro-Regular.otf",
    "bold": _SANS / "SourceSansPro-Semibold.otf",
    "italic": _SANS / "SourceSansPro-It.otf",
    "serif": _SERIF / "SourceSerifPro-Semibold.otf",
    "serif-bold": _SERIF / "SourceSerifPro-Bold.otf",
}
_UNPRINTABLE = re.compile("[\0-\x1f\x7f\ud800-\udfff]")
_LONGEST_LINE = 400
_BROAD_LETTER = 0.46
"""A little more than the usual width of a letter, in sizes."""
LEADING = 1.28


@functools.lru_cache(maxsize=96)
def _font(face: str, size: int) -> pygame.Font:
    pygame.font.init()
    return pygame.Font(_FILES[face], max(4, size))


def _printable(text: str) -> str:
    return _UNPRINTABLE.sub(" ", text[:_LONGEST_LINE])


@functools.lru_cache(maxsize=8192)
def width(text: str, face: str, size: int) -> int:
    return _font(face, size).size(_printable(text))[0]


@kept_text
def rendered(text: str, face: str, size: int, colour: Rgba) -> Surface:
    return _font(face, size).render(_printable(text), True, colour)


@kept_text
def outlined(text: str, face: str, size: int, colour: Rgba) -> Surface:
    """With a dark edge, to be read over a picture."""
    edge, dark = max(1, size // 12), rendered(text, face, size, (8, 8, 12, 255))
    surface = Surface((dark.width + 2 * edge, dark.height + 2 * edge), pygame.SRCALPHA, 32)
    surface.fblits([(dark, (x * edge, y * edge)) for x in range(3) for y in range(3)])
    surface.blit(rendered(text, face, size, colour), (edge, edge))
    return surface


@functools.lru_cache(maxsize=4096)
def wrapped(text: str, face: str, size: int, room: int) -> tuple[str, ...]:
    """Lines no wider than `room`. A word that is wider by itself is broken."""
    lines = []
    for paragraph in text.split("\n"):
        line, words = "", deque(paragraph.split(" "))
        while words:
            word = words.popleft()
            longer = f"{line} {word}" if line else word
            if _fits(longer, face, size, room):
                line = _leap(longer, words, face, size, room)
                continue
            if line:
                lines.append(line)
            line = word
            while len(line) > 1 and not _fits(line, face, size, room):
                cut = _longest_start(line, "", face, size, room)
                lines.append(line[:cut])
                line = line[cut:]
        lines.append(line)
    return tuple(lines)


@functools.lru_cache(maxsize=4096)
def fitted(text: str, face: str, size: int, room: int) -> tuple[str, int]:
    """The text and size for one line: up to a quarter smaller, and only then cut short."""
    least = round(size * 0.75)
    for smaller in range(size, least - 1, -1):
        if _fits(text, face, smaller, room):
            return text, smaller
    return text[: _longest_start(text, "…", face, least, room)].rstrip() + "…", least


def _leap(line: str, words: deque[str], face: str, size: int, room: int) -> str:
    """Add at once as many words as will probably fit, if they do. Measuring is slow."""
    longer, count = line, 0
    for word in words if line else ():
        if (len(longer) + 1 + len(word)) * size * _BROAD_LETTER > room:
            break
        longer, count = f"{longer} {word}", count + 1
    if not (count and _fits(longer, face, size, room)):
        return line
    for _ in range(count):
        words.popleft()
    return longer


def _fits(text: str, face: str, size: int, room: int) -> bool:
    return len(text) <= _LONGEST_LINE and width(text, face, size) <= room


def _longest_start(text: str, ending: str, face: str, size: int, room: int) -> int:
    low, high = 1, min(len(text), _LONGEST_LINE)
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if _fits(text[:middle] + ending, face, size, room) else (low, middle - 1)
    return low
