"""Parts of the window that stand still while the pointer sweeps over the board."""

from collections.abc import Callable
from typing import NamedTuple

from pygame import FRect, Rect, Surface

from systems.window.shapes import copy_of
from systems.window.ui import Ui, Widget


class _Still(NamedTuple):
    area: Rect
    picture: Surface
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
        self._spares: dict[str, Surface] = {}

    def begin(self, ui: Ui, key: object) -> None:
        """Call once a frame. `key` stands for what the parts show, and is None if they may be changing."""
        inputs = ui.inputs
        busy = inputs.pressed_at or inputs.click or inputs.wheel or inputs.pressed or inputs.by_keyboard
        key = None if key is None or busy or not ui.live else (key, ui.scale)
        if key is None or key != self._key or inputs.moved == (0, 0) or ui.surface is not self._surface:
            self._kept = {}
        self._lasting = key is not None and key == self._key
        self._key, self._surface = key, ui.surface

    def show(self, ui: Ui, name: str, rect: FRect, draw: Callable[[], object]) -> None:
        """`draw` must cover the whole of `rect`."""
        (x, y), (right, bottom) = ui.pixel(rect.topleft), ui.pixel(rect.bottomright)
        area, still = Rect(x, y, right - x, bottom - y).clip(ui.surface.get_rect()), self._kept.get(name)
        if rect.inflate(2, 2).collidepoint(ui.pointer):
            self._kept.pop(name, None)
            draw()
            return
        if still and still.area == area:
            # The window still holds it, unless a tip lay over it; but the middle's seams reach into its edges.
            seam = ui.px(4)
            edges = Rect(0, 0, area.w, seam), Rect(0, 0, seam, area.h)
            for part in (still.picture.get_rect(),) if ui.overlaid else edges:
                ui.surface.blit(still.picture, area, part)
            ui.widgets += still.widgets
            ui.texts += still.texts
            return
        widgets, texts = len(ui.widgets), len(ui.texts)
        draw()
        if self._lasting:
            picture = self._spares[name] = copy_of(ui.surface, area, self._spares.get(name))
            self._kept[name] = _Still(area, picture, ui.widgets[widgets:], ui.texts[texts:])
