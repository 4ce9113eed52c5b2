"""A camera that can keep close to the action, and gives way to the player's own zoom."""

import math
from collections.abc import Sequence

from pygame import FRect, Vector2

from systems.window.camera import Camera
from systems.window.shapes import Point
from systems.window.ui import Touch, Ui

LEGIBLE = 18
"""Window units to the inch. On a mat that fits at less, the camera follows unless it is told not to."""
_CLOSE = 26
_LEAST_STEPS = 3
_GLIDE_SECONDS = 0.3
_MARGIN = 1.5


class FollowingCamera(Camera):
    def __init__(self) -> None:
        super().__init__()
        self._asked: bool | None = None
        """What the player has said with the button."""
        self._overruled = False
        """The player has zoomed, and has not pressed Home since."""
        self._shot: object = None
        self._glide: tuple[float, Point, float, Point, int] | None = None
        self._framed = False

    @property
    def following(self) -> bool:
        return not self._overruled and (self._zoom_at(0) < LEGIBLE if self._asked is None else self._asked)

    @property
    def settling(self) -> bool:
        """The mat has just moved under the pointer, so a click would not land where it was aimed."""
        return self._glide is not None

    def toggle(self) -> None:
        self._asked, self._overruled = not self.following, False

    def update(self, ui: Ui, view: FRect, bounds: FRect, label: str = "Board") -> Touch:
        home, steps, centre = ui.inputs.key == "home" or bounds != self.bounds, self._steps, self.centre
        touch = super().update(ui, view, bounds, label)
        if home or steps != self._steps:
            self._overruled, self._framed = not home, False
        if home or (steps, centre) != (self._steps, self.centre):
            self._glide = None
        return touch

    def follow(self, ui: Ui, shot: object, points: Sequence[Point], closer: bool = True) -> None:
        """Bring some points into view, once for each `shot`. It zooms in on them only if `closer`."""
        if not self.following:
            self._shot = None
            if self._framed:
                self._framed, self._glide = False, (ui.now, self.centre, self._steps, self.bounds.center, 0)
        elif points and (shot := (shot, self.view.size)) != self._shot:
            self._shot, self._framed = shot, True
            self._frame(ui, points, closer)
        if self._glide:
            began, start, steps, end, wanted = self._glide
            share = min(1, (ui.now - began) / _GLIDE_SECONDS)
            eased = 1 if ui.calm else share * share * (3 - 2 * share)
            at = Vector2(start).lerp(end, eased)
            self.centre, self._steps = (
                (at.x, at.y),
                wanted if eased == 1 else steps + (wanted - steps) * eased,
            )
            self._set_zoom()
            self._glide = self._glide if share < 1 else None
            ui.again()

    def _frame(self, ui: Ui, points: Sequence[Point], closer: bool) -> None:
        boxes = [FRect(x - _MARGIN, y - _MARGIN, 2 * _MARGIN, 2 * _MARGIN) for x, y in points]
        area = boxes[0].unionall(boxes).clip(self.bounds.inflate(0.01, 0.01))
        steps = math.ceil(self._steps)
        if closer:
            steps = next((it for it in range(_LEAST_STEPS, 8) if self._zoom_at(it) >= _CLOSE), 8)
        while steps > 0 and not self._seen(area.center, steps).contains(area):
            steps -= 1
        if steps != self._steps or not self._seen(self.centre, steps).contains(area):
            seen = self._seen(area.center, steps).clamp(self.bounds.inflate(0.5, 0.5))
            self._glide = ui.now, self.centre, self._steps, seen.center, steps

    def _seen(self, centre: Point, steps: float) -> FRect:
        return FRect((0, 0), Vector2(self.view.size) / self._zoom_at(steps)).move_to(center=centre)
