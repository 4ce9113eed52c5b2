"""Opening the window, and drawing a game without one."""

import os
import time
import warnings
from pathlib import Path

import msgspec
import pygame
from pygame import Surface

from ecs.errors import BadInput
from ecs.table import Table
from systems.bots.thinker import THINKER
from systems.catalog import Catalog
from systems.window.art import GALLERY
from systems.window.canvas import scale_for
from systems.window.settings import Settings, Speed
from systems.window.shell import Shell
from systems.window.still_scene import StillScene

_FRAMES_A_SECOND = 60
_IDLE_MILLISECONDS = 20


def run(
    catalog: Catalog,
    table: Table | None = None,
    *,
    save_path: Path | None = None,
    speed: str = "1",
    watching: bool = False,
    exit_at_end: bool = False,
    replay: bool = False,
    preview: Path | None = None,
) -> None:
    """Open the title menu, or a game, and return when the window is closed.

    The game is autosaved to `save_path`, or to a new file. `speed` is for watching and replaying; people play
    at the speed in their settings. With `replay`, nothing is written.
    """
    open_display()
    shell = Shell(catalog)
    shell.exit_at_end = exit_at_end
    try:
        display = _Display(shell.settings)
        show(shell, table, save_path, speed if watching or replay or speed != "1" else None, replay)
        if preview is not None:
            shell.preview(preview)
        _loop(shell, display)
    finally:
        THINKER.close()
        shell.keep_settings()
        pygame.mixer.quit()
        pygame.display.quit()


def show(shell: Shell, table: Table | None, save_path: Path | None, speed: str | None, replay: bool) -> None:
    """Put a shell on its first scene."""
    pace: Speed | None = msgspec.convert(speed, Speed | None)
    if table is not None and replay:
        shell.replay(table, pace or "1")
    elif table is not None:
        shell.play(table, save_path, pace)


def picture_of(catalog: Catalog, table: Table, size: tuple[int, int] = (1600, 900)) -> Surface:
    """A game as the window would show it to whoever decides next. It needs no display, and saves nothing."""
    before, GALLERY.mode = GALLERY.mode, "wait"
    try:
        shell, surface = Shell(catalog), Surface(size)
        shell.ui.dialogs.clear()
        scene = StillScene(shell, table, "1")
        # Columns learn their heights from the frame before.
        for _ in range(3):
            shell.ui.begin(surface, scale_for(size, 100), 0)
            scene.draw(0)
        return surface
    finally:
        GALLERY.mode = before


def open_display() -> None:
    """Start SDL's video, or raise `BadInput` if nobody would see it."""
    os.environ.setdefault("SDL_NO_SIGNAL_HANDLERS", "1")
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
    advice = "`hexfray simulate GAME` plays without one"
    try:
        pygame.display.init()
    except pygame.error as error:
        raise BadInput(f"there is no display to open a window on ({error}); {advice}") from error
    driver = pygame.display.get_driver()
    if driver in ("offscreen", "dummy") and os.environ.get("SDL_VIDEODRIVER", "").lower() != driver:
        pygame.display.quit()
        raise BadInput(f"there is no display to open a window on; {advice}")


class _Display:
    """The window itself, kept in step with the settings."""

    def __init__(self, settings: Settings) -> None:
        self._settings, self._full, self._has_icon = settings, settings.full_screen, False
        self._opened_at = 0, 0
        pygame.display.set_caption("Hexfray")
        self._open()
        pygame.key.set_repeat(350, 45)

    def surface(self) -> Surface:
        if self._full != self._settings.full_screen:
            self._full = self._settings.full_screen
            if not self._full:
                # X11 ignores the size that is asked for on the way out of full screen, so it is asked for twice.
                with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
                    self._open()
            self._open()
            pygame.event.post(pygame.Event(pygame.WINDOWEXPOSED))
        if not self._has_icon and (icon := GALLERY.master("icons/hexfray", 64)):
            self._has_icon = True
            pygame.display.set_icon(icon)
        surface = pygame.display.get_surface()
        assert surface is not None
        if not self._full and min(surface.size) >= 100 and surface.size != self._opened_at:
            self._settings.size = self._opened_at = surface.size
        return surface

    def _open(self) -> None:
        desktop = pygame.display.get_desktop_sizes()[0]
        share = min(1, max(0.8, 1280 / desktop[0]))
        size = self._settings.size or (round(desktop[0] * share), round(desktop[0] * share * 9 / 16))
        self._opened_at = min(size[0], desktop[0]), min(size[1], desktop[1])
        if self._full:
            pygame.display.set_mode(desktop, pygame.FULLSCREEN)
        else:
            pygame.display.set_mode(self._opened_at, pygame.RESIZABLE)


def _loop(shell: Shell, display: _Display) -> None:
    clock, started, sounding = pygame.Clock(), time.monotonic(), False
    while shell.running:
        events = pygame.event.get()
        if shell.frame(display.surface(), events, time.monotonic() - started):
            pygame.display.flip()
            clock.tick(_FRAMES_A_SECOND)
        else:
            pygame.time.wait(_IDLE_MILLISECONDS)
        if not sounding:
            sounding = True
            shell.speaker.switch_on()
            GALLERY.prepare("icons")
