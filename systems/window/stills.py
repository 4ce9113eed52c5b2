"""Parts of the window that stand still while the pointer sweeps over the board, or events play on it."""

from collections.abc import Callable
from dataclasses import dataclass

from pygame import FRect, Rect, Surface

from systems.window.copies import Copy
from systems.window.retakes import Take, take_of
from systems.window.ui import Ui

_OVERDUE_FRAMES, _MOST_FRAMES_SPARED = 2, 4
"""After so many frames with a part behind, it asks for a frame of its own; after so many, it takes any."""
_QUICK_PIXELS = 100_000
"""A larger change is worked out in one frame, and painted in another."""


@dataclass
class _Still:
    state: object
    copy: Copy
    take: Take
    moment: object
    """None if the part asked for another frame, as one does whose layout is settling."""
    frame: int
    unpainted: tuple[Take, list[Rect]] | None = None
    """What it is about to show, and where that differs."""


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
        self._turn = ""
        """The part that catches up in this frame."""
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
        behind = [
            (not it.unpainted, it.frame, name)
            for name, it in self._kept.items()
            if it.unpainted or it.moment != moment
        ]
        self._turn = ""
        if not behind or not ui.laden or self._frame - self._lull > _MOST_FRAMES_SPARED:
            self._lull = self._frame
            if behind:
                self._turn, ui.laden = min(behind)[2], True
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
            if name == self._turn:
                self._catch_up(ui, still, draw)
            else:
                still.copy.put_back(ui)
            still.take.declare(ui)
        elif self._lasting:
            take, settled = _settling_take(ui, draw)
            take.declare(ui)
            ui.replay(take.tape)
            if self._moment or ui.inputs.moved != (0, 0) or settled:
                copy = self._spares[name] = Copy(ui, area, self._spares.get(name))
                self._kept[name] = _Still(state, copy, take, self._moment if settled else None, self._frame)
        else:
            draw()

    def _catch_up(self, ui: Ui, still: _Still, draw: Callable[[], object]) -> None:
        if still.unpainted is None:
            take, settled = _settling_take(ui, draw)
            parts = take.tape.differences(still.take.tape)
            still.moment, still.frame = self._moment if settled else None, self._frame
            still.unpainted = take, parts
            if sum(it.w * it.h for it in parts) > _QUICK_PIXELS:
                still.copy.put_back(ui)
                return
        (still.take, parts), still.unpainted = still.unpainted, None
        still.copy.mend(ui, parts, lambda: ui.replay(still.take.tape))


def _settling_take(ui: Ui, draw: Callable[[], object]) -> tuple[Take, bool]:
    """And whether its layout has settled."""
    restless, ui.restless = ui.restless, False
    take, settled = take_of(ui, draw), not ui.restless
    ui.restless |= restless
    return take, settled
