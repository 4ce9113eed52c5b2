"""The system's window. The system measures it in points, each of which is several pixels on a high-DPI screen."""

import ctypes
import os

import pygame
from pygame import Surface

from ecs.errors import BadInput
from systems.window.art import GALLERY
from systems.window.settings import Settings

_POINTING = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
_FRAME_ROOM = 64
"""Points of height for a title bar and a task bar. With less to spare, the system fits the window."""
_LEAST_REMEMBERED = 100


def open_display() -> None:
    """Start SDL's video, or raise `BadInput` if nobody would see it."""
    os.environ.setdefault("SDL_NO_SIGNAL_HANDLERS", "1")
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
    if os.environ.get("WAYLAND_DISPLAY") and _can_draw_title_bar():
        # SDL would choose XWayland, whose windows a high-DPI desktop may enlarge and blur.
        os.environ.setdefault("SDL_VIDEODRIVER", "wayland,x11")
    advice = "`hexfray simulate GAME` plays without one"
    try:
        pygame.display.init()
    except pygame.error as error:
        raise BadInput(f"there is no display to open a window on ({error}); {advice}") from error
    driver = pygame.display.get_driver()
    if driver in ("offscreen", "dummy") and os.environ.get("SDL_VIDEODRIVER", "").lower() != driver:
        pygame.display.quit()
        raise BadInput(f"there is no display to open a window on; {advice}")
    # SDL would copy each frame through OpenGL, which takes 60 MB or more without a graphics card. It needs that
    # only for a screen whose depth it does not know, and reports as 0.
    if driver == "x11" and pygame.display.Info().bitsize:
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")


def _can_draw_title_bar() -> bool:
    """GNOME leaves that to a Wayland program, and SDL leaves it to libdecor."""
    try:
        ctypes.CDLL("libdecor-0.so.0")
    except OSError:
        return False
    return True


class Display:
    """It follows the settings into and out of full screen, and tells them the size that the player chose."""

    def __init__(self, settings: Settings) -> None:
        self._settings, self._full, self._has_icon = settings, settings.full_screen, False
        self._size = _opening_size(settings)
        self._window = pygame.Window(
            "Hexfray",
            self._size,
            resizable=True,
            allow_high_dpi=True,
            fullscreen_desktop=self._full,
            maximized=_fills_the_desktop(self._size),
        )
        self._stand_in: Surface | None = None
        """Everything is drawn at 32 bits a pixel, and a remote desktop may have fewer."""
        pygame.key.set_repeat(350, 45)

    @property
    def density(self) -> float:
        """Pixels to a point. It changes when the window moves to another screen."""
        return self._window.get_surface().width / max(1, self._window.size[0])

    def events(self) -> list[pygame.Event]:
        """What has happened since the last call, with the pointer's positions in pixels."""
        events, density = pygame.event.get(), self.density
        for event in events:
            if event.type in _POINTING:
                event.pos = round(event.pos[0] * density), round(event.pos[1] * density)
        return events

    def surface(self) -> Surface:
        """What the next frame is drawn on."""
        window = self._window
        if self._full != self._settings.full_screen:
            self._full = self._settings.full_screen
            if self._full:
                window.set_fullscreen(desktop=True)
            else:
                window.set_windowed()
                if _fills_the_desktop(self._size):
                    window.restore()
                    window.maximize()
            pygame.event.post(pygame.Event(pygame.WINDOWEXPOSED))
        elif not self._full and min(window.size) >= _LEAST_REMEMBERED and window.size != self._size:
            self._settings.size = self._size = window.size
        if not self._has_icon and (icon := GALLERY.master("icons/hexfray", 64)):
            self._has_icon = True
            window.set_icon(icon)
        own = window.get_surface()
        if own.get_bitsize() == 32:
            self._stand_in = None
        elif self._stand_in is None or self._stand_in.size != own.size:
            self._stand_in = Surface(own.size, depth=32)
        return self._stand_in or own

    def flip(self) -> None:
        if self._stand_in:
            self._window.get_surface().blit(self._stand_in)
        self._window.flip()

    def close(self) -> None:
        self._window.destroy()


def _fills_the_desktop(size: tuple[int, int]) -> bool:
    return size[1] + _FRAME_ROOM > pygame.display.get_desktop_sizes()[0][1]


def _opening_size(settings: Settings) -> tuple[int, int]:
    desktop = pygame.display.get_desktop_sizes()[0]
    share = min(1, max(0.8, 1280 / desktop[0]))
    size = settings.size or (round(desktop[0] * share), round(desktop[0] * share * 9 / 16))
    return min(size[0], desktop[0]), min(size[1], desktop[1])
