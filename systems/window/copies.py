"""A copy of part of the window, from which that part is put back and mended."""

from collections.abc import Callable

from pygame import Rect, Surface

from systems.window.pixels import copy_of
from systems.window.ui import Ui


class Copy:
    """Part of the window as it is now. The window keeps its pixels, so only those drawn on since are put back."""

    def __init__(self, ui: Ui, area: Rect, spare: "Copy | None" = None) -> None:
        self.area = area
        self.picture: Surface = copy_of(ui.surface, area, spare.picture if spare else None)
        self._clean = ui.painted, len(ui.painted)
        """The frame, and the place in it, at which the window last matched."""

    def put_back(self, ui: Ui) -> None:
        """All of it once everything rests, in case the system has spoilt the window's pixels."""
        frame, place = self._clean
        known = frame is ui.painted_before and (ui.restless or ui.inputs.moved != (0, 0))
        for part in _joined(frame[place:] + ui.painted, self.area) if known else [self.area]:
            ui.blit(self.picture, part, part.move(-self.area.x, -self.area.y))
        self._clean = ui.painted, len(ui.painted)

    def mend(self, ui: Ui, parts: list[Rect], draw: Callable[[], object]) -> None:
        """Put it back, with some parts drawn anew. `draw` is called for each, with the surface clipped to it."""
        self.put_back(ui)
        clip = ui.surface.get_clip()
        for part in (it.clip(self.area) for it in parts if it.colliderect(self.area)):
            ui.surface.set_clip(part)
            draw()
            self.picture.blit(ui.surface, part.move(-self.area.x, -self.area.y), part)
        ui.surface.set_clip(clip)
        self._clean = ui.painted, len(ui.painted)


def _joined(rects: list[Rect], area: Rect) -> list[Rect]:
    """Their parts within an area. Neighbours are joined where that makes fewer pixels to copy."""
    parts: list[Rect] = []
    for index in area.collidelistall(rects):
        part = rects[index].clip(area)
        if parts and _size(both := part.union(parts[-1])) <= _size(part) + _size(parts[-1]):
            parts[-1] = both
        else:
            parts.append(part)
    return parts


def _size(rect: Rect) -> int:
    return rect.w * rect.h
