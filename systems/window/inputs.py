"""What the mouse and keyboard did, one deed to a frame, so that a quick hand loses nothing."""

import math
from dataclasses import dataclass, field

import pygame

from systems.window.shapes import Point

_DRAG_POINTS, _JITTER_POINTS = 6, 2
_REPEATING = {"left", "right", "up", "down", "pageup", "pagedown", "tab", "backspace", "delete", *"+-,."}
"""Any other key acts once however long it is held, so that a heavy finger cannot answer several decisions."""
_ALIASES = {"return": "enter", "=": "+", "page up": "pageup", "page down": "pagedown"}
_MODIFIERS = (
    ("ctrl+", pygame.KMOD_CTRL | pygame.KMOD_GUI),
    ("alt+", pygame.KMOD_LALT),
    ("shift+", pygame.KMOD_SHIFT),
)


def key_name(event: pygame.Event) -> str:
    """Such as "a", "3", "enter", "f1", "shift+tab" or "ctrl+z"."""
    name = pygame.key.name(event.key)
    name = name[1:-1] if len(name) == 3 and name[0] == "[" else name
    if getattr(event, "unicode", "") in tuple("0123456789+-"):
        return str(event.unicode)
    return "".join(word for word, mask in _MODIFIERS if event.mod & mask) + _ALIASES.get(name, name)


@dataclass
class Inputs:
    """Positions are in pixels."""

    pointer: Point = (-1, -1)
    pressed_at: Point | None = None
    """Where the button that is still down went down."""
    dragging: bool = False
    by_keyboard: bool = False
    """The last thing touched was a key, so the focus is shown and the pointer is ignored."""
    left_at: Point | None = None
    """Where the pointer was when the player moved the game on, until it leaves."""
    moved: Point = (0, 0)
    click: int = 0
    """The button just released: 1 left, 3 right."""
    wheel: int = 0
    key: str = ""
    """The key just pressed, until something takes it."""
    pressed: bool = False
    """A key was just pressed, whether or not it has been taken."""
    typed: str = ""
    down: set[int] = field(default_factory=set)
    density: float = 1
    """Pixels to a point of the screen."""

    @property
    def resting(self) -> bool:
        """The pointer has only been left where it is, so it asks about nothing."""
        return self.left_at is not None and not self.by_keyboard

    def begin_frame(self) -> None:
        if self.pressed_at is None:
            self.dragging = False
        self.moved, self.click, self.wheel, self.key, self.typed = (0, 0), 0, 0, "", ""
        self.pressed = False

    def take(self, event: pygame.Event) -> bool:
        """Note an event, and say whether it needs a frame to itself before the next is taken."""
        if event.type == pygame.MOUSEMOTION:
            self._point(event.pos)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button <= 3:
            self._point(event.pos)
            self.pressed_at, self.dragging = event.pos, False
            return True
        elif event.type == pygame.MOUSEBUTTONUP and event.button <= 3 and self.pressed_at is not None:
            self._point(event.pos)
            self.click, self.pressed_at = event.button, None
            return True
        elif event.type == pygame.MOUSEWHEEL:
            self.wheel += event.y
        elif event.type == pygame.KEYDOWN:
            if event.key not in self.down or key_name(event).removeprefix("shift+") in _REPEATING:
                self.key, self.pressed = key_name(event), True
            self.down.add(event.key)
            return True
        elif event.type == pygame.KEYUP:
            self.down.discard(event.key)
        elif event.type == pygame.WINDOWFOCUSLOST:
            self.down.clear()
        elif event.type == pygame.TEXTINPUT:
            self.typed = event.text
            return True
        elif event.type == pygame.WINDOWLEAVE and self.pressed_at is None:
            self.pointer = (-1, -1)
        return False

    def _point(self, at: Point) -> None:
        self.moved = self.moved[0] + at[0] - self.pointer[0], self.moved[1] + at[1] - self.pointer[1]
        self.pointer, self.by_keyboard = at, False
        if self.left_at is not None and math.dist(at, self.left_at) > _JITTER_POINTS * self.density:
            self.left_at = None
        if self.pressed_at is not None and math.dist(at, self.pressed_at) > _DRAG_POINTS * self.density:
            self.dragging = True
