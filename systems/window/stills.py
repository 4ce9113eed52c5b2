"""Parts of the window that stand still while the pointer sweeps over the board, or drags it."""

from collections.abc import Callable
from typing import NamedTuple

from pygame import FRect, Rect, Surface

from systems.window.pixels import copy_of
from systems.window.ui import Ui, Widget


class Copy:
    """Part of the window as it is now. The window keeps its pixels, so only those drawn on since are put back."""

    def __init__(self, ui: Ui, area: Rect, spare: "Copy | None" = None) -> None:
        self.area = area
        self.picture: Surface = copy_of(ui.surface, area, spare.picture if spare else None)
        self._clean = ui.painted, len(ui.painted)
        """The frame, and the place in it, at which the window last matched."""

    def put_back(self, ui: Ui) -> None:
        """All of it once the pointer rests, in case the system has spoilt the window's pixels."""
        frame, place = self._clean
        known = frame is ui.painted_before and ui.inputs.moved != (0, 0)
        for part in _joined(frame[place:] + ui.painted, self.area) if known else [self.area]:
            ui.blit(self.picture, part, part.move(-self.area.x, -self.area.y))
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


class _Still(NamedTuple):
    state: object
    copy: Copy
    widgets: list[Widget]
    texts: list[str]


class Stills:
    """A part is copied only in a frame whose one input is the pointer's movement somewhere else.

    The window always draws one more frame after an input, so nothing stays stale once the pointer rests.
    """

    def __init__(self) -> None:
        self._key: object = None
        self._lasting = False
        """The first frame of anything new has enough to do without keeping copies."""
        self._surface: Surface | None = None
        self._kept: dict[str, _Still] = {}
        self._spares: dict[str, Copy] = {}

    def begin(self, ui: Ui, key: object) -> None:
        """Call once a frame. `key` stands for what the parts show, and is None if they may be changing."""
        inputs = ui.inputs
        pressing = inputs.pressed_at and not inputs.dragging
        busy = pressing or inputs.click or inputs.wheel or inputs.pressed or inputs.by_keyboard
        key = None if key is None or busy or not ui.live else (key, ui.scale)
        if key is None or key != self._key or inputs.moved == (0, 0) or ui.surface is not self._surface:
            self._kept = {}
        self._lasting = key is not None and key == self._key
        self._key, self._surface = key, ui.surface

    def show(self, ui: Ui, name: str, rect: FRect, draw: Callable[[], object], state: object = None) -> None:
        """`draw` must cover the whole of `rect`. `state` stands for what this part alone shows."""
        (x, y), (right, bottom) = ui.pixel(rect.topleft), ui.pixel(rect.bottomright)
        area, still = Rect(x, y, right - x, bottom - y).clip(ui.surface.get_rect()), self._kept.get(name)
        held = ui.inputs.pressed_at
        if rect.inflate(2, 2).collidepoint(ui.pointer) or (held and area.inflate(4, 4).collidepoint(held)):
            draw()
            return
        if still and (still.state, still.copy.area) == (state, area):
            still.copy.put_back(ui)
            ui.widgets += still.widgets
            ui.texts += still.texts
            return
        widgets, texts = len(ui.widgets), len(ui.texts)
        draw()
        if self._lasting and (ui.inputs.moved != (0, 0) or not ui.restless):
            copy = self._spares[name] = Copy(ui, area, self._spares.get(name))
            self._kept[name] = _Still(state, copy, ui.widgets[widgets:], ui.texts[texts:])
