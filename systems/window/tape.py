"""What a canvas has drawn, to be drawn again further along without being worked out again."""

from collections.abc import Callable

from pygame import Rect, Surface

Stroke = Callable[[Surface, Rect], object]
"""Draws one thing at a place."""


class Tape:
    def __init__(self) -> None:
        self.clip: Rect | None = None
        """What the strokes that are now being added keep within."""
        self._strokes: list[tuple[Stroke, Rect, Rect | None]] = []

    def add(self, stroke: Stroke, place: Rect) -> None:
        self._strokes.append((stroke, place, self.clip))

    def play(self, surface: Surface, by: tuple[int, int]) -> None:
        outer = surface.get_clip()
        for stroke, place, clip in self._strokes:
            if clip is None:
                stroke(surface, place.move(by))
            else:
                surface.set_clip(outer.clip(clip.move(by)))
                stroke(surface, place.move(by))
                surface.set_clip(outer)
