"""Parts of the window that stand still while the pointer sweeps over the board, or events play on it."""

from collections.abc import Callable
from typing import NamedTuple

from pygame import FRect, Rect, Surface

from systems.window.pixels import copy_of
from systems.window.ui import Ui, Widget

_OVERDUE_FRAMES, _MOST_FRAMES_SPARED = 2, 4
"""After so many frames with a part behind, it asks for a frame of its own; after so many, it takes any."""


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

    def mend(self, ui: Ui, parts: list[Rect]) -> None:
        """Take in what has been drawn on some parts, straight after `put_back`."""
        for part in parts:
            self.picture.blit(ui.surface, part.move(-self.area.x, -self.area.y), part)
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
    moment: object
    """None if the part asked for another frame, as one does whose layout is settling."""
    frame: int


class Stills:
    """A part is copied only while the pointer moves or is held elsewhere, or events play, with no other input.

    The window always draws one more frame after an input, so nothing stays stale once everything rests.
    """

    def __init__(self) -> None:
        self._key: object = None
        self._moment: object = None
        self._lasting = False
        """The first frame of anything new has enough to do without keeping copies."""
        self._surface: Surface | None = None
        self._kept: dict[str, _Still] = {}
        self._spares: dict[str, Copy] = {}
        self._frame = 0
        self._lull = 0
        """The last frame in which a part caught up, or none was behind."""

    @property
    def lagging(self) -> bool:
        """Events are playing, and the parts may show an earlier moment."""
        return self._key is not None and self._moment is not None

    @property
    def overdue(self) -> bool:
        """A part has waited so long that the next frame should bring nothing else that is new."""
        return self._frame - self._lull >= _OVERDUE_FRAMES

    def begin(self, ui: Ui, key: object, moment: object = None) -> None:
        """Call once a frame. `key` stands for what the parts show, and is None if they may be changing.

        While events play, `moment` stands for how far they have got. The parts follow it one at a time.
        With any `moment`, they are kept even while the pointer rests.
        """
        inputs = ui.inputs
        busy = inputs.click or inputs.wheel or inputs.pressed or inputs.by_keyboard
        key = None if key is None or busy or not ui.live else (key, ui.scale, moment is None)
        resting = moment is None and inputs.moved == (0, 0) and not inputs.pressed_at
        if key is None or key != self._key or resting or ui.surface is not self._surface:
            self._kept = {}
        self._frame += 1
        behind = [(it.frame, name) for name, it in self._kept.items() if it.moment != moment]
        if not behind or not ui.laden or self._frame - self._lull > _MOST_FRAMES_SPARED:
            self._lull = self._frame
            if behind:
                del self._kept[min(behind)[1]]
                ui.laden = True
        self._lasting = key is not None and (key == self._key or inputs.dragging)
        self._key, self._moment, self._surface = key, moment, ui.surface

    def show(self, ui: Ui, name: str, rect: FRect, draw: Callable[[], object], state: object = None) -> None:
        """`draw` must cover the whole of `rect`. `state` stands for what this part alone shows."""
        (x, y), (right, bottom) = ui.pixel(rect.topleft), ui.pixel(rect.bottomright)
        area = Rect(x, y, right - x, bottom - y).clip(ui.surface.get_rect())
        still, held = self._kept.pop(name, None), ui.inputs.pressed_at
        near = area.inflate(4, 4).clip(ui.surface.get_rect())
        if near.collidepoint(ui.inputs.pointer) or (held and near.collidepoint(held)):
            draw()
            return
        if still and (still.state, still.copy.area) == (state, area):
            self._kept[name] = still
            still.copy.put_back(ui)
            ui.widgets += still.widgets
            ui.texts += still.texts
            return
        widgets, texts = len(ui.widgets), len(ui.texts)
        restless, ui.restless = ui.restless, False
        draw()
        settled, moment = not ui.restless, None if ui.restless else self._moment
        ui.restless |= restless
        if self._lasting and (self._moment or ui.inputs.moved != (0, 0) or settled):
            copy = self._spares[name] = Copy(ui, area, self._spares.get(name))
            self._kept[name] = _Still(
                state, copy, ui.widgets[widgets:], ui.texts[texts:], moment, self._frame
            )
