"""The one card that says what is being pointed at. It lies on bare mat, or else over the log."""

from collections.abc import Callable

from pygame import FRect

from ecs.components import TABLE, Outcome
from systems.warcry.panels.labels import gap
from systems.window.column import Column, Content, measure
from systems.window.context import Context

_WIDTH, _PAD = 292, 12
"""As it is over the log, so that its words are wrapped once for both places."""
_POINTER_ROOM = 110
_PACE_BUTTONS = 92
_CORNERS = ("bottomright", "topright", "bottomleft", "topleft")


def _free_corners(ctx: Context) -> tuple[str, ...]:
    """Dice are shown in a top corner, and the summary lies over them all."""
    if ctx.world.has(TABLE, Outcome):
        return ()
    return tuple(it for it in _CORNERS if ctx.decision or it.startswith("bottom"))


class HoverCard:
    def __init__(self) -> None:
        self.parts: list[Content] = []
        """What it is to say in this frame about what is pointed at."""
        self.standing: list[Content] = []
        """What it says first, about the decision, wherever the pointer is."""
        self.rect: FRect | None = None
        """Where it lay on the mat in the last frame, if it did."""
        self._corner: tuple[object, str] = None, ""
        """The corner that it last took, and in which decision."""

    def draw(self, ctx: Context, view: FRect, bare: Callable[[FRect], bool]) -> None:
        """It takes the nearest corner that is `bare`, and keeps to it while it can, so that it does not dance."""
        ui = ctx.ui
        parts = self.standing + ([] if ui.inputs.resting else self.parts)
        self.parts, self.standing, self.rect = [], [], None
        if not parts:
            return

        def content(column: Column) -> None:
            for number, part in enumerate(parts):
                if number:
                    column.rule()
                part(column)

        box = FRect(0, 0, _WIDTH, measure(ui, content, _WIDTH - 2 * _PAD) + 2 * _PAD)
        inner, pointer = view.inflate(-12, -12), FRect(ui.pointer, (0, 0)).inflate(*(_POINTER_ROOM,) * 2)
        places = {corner: box.move_to(**{corner: getattr(inner, corner)}) for corner in _free_corners(ctx)}
        order = sorted(
            places, key=lambda it: (self._corner != (id(ctx.decision), it), gap(places[it], ui.pointer))
        )
        for corner in order if box.h < inner.h and inner.w > 2 * _WIDTH else ():
            if not (rect := places[corner]).colliderect(pointer) and bare(rect):
                self._corner, self.rect = (id(ctx.decision), corner), rect
                ui.box(rect, "panel", "gold")
                content(Column(ui, rect.inflate(-2 * _PAD, -2 * _PAD)))
                return
        if ui.pointer[0] <= view.right or ui.inputs.by_keyboard:
            middle = min(ui.rect.h - _PACE_BUTTONS - box.h / 2, ui.rect.h - 160)
            width = ui.rect.w - view.right - 8
            ui.tip(content, FRect(view.right - 7, max(middle, 62), 1, 1), width, standing=True)
            if ui.tip_shown and ui.tip_shown.content is content and abs(width - _WIDTH) < 0.01:
                ui.tip_shown = ui.tip_shown._replace(height=box.h - 2 * _PAD)
