"""Opening the window, and drawing a game without one."""

import contextlib
import time
from pathlib import Path

import msgspec
import pygame
from pygame import Surface

from ecs.table import Table
from systems.bots.thinker import THINKER
from systems.catalog import Catalog
from systems.window.art import GALLERY
from systems.window.canvas import scale_for
from systems.window.display import Display, open_display
from systems.window.settings import Speed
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
        with contextlib.closing(Display(shell.settings)) as display:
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
        shell, surface = Shell(catalog), Surface(size, depth=32)
        shell.ui.dialogs.clear()
        scene = StillScene(shell, table, "1")
        # Columns learn their heights from the frame before.
        for _ in range(3):
            shell.ui.begin(surface, scale_for(size, 100), 0)
            scene.draw(0)
        return surface
    finally:
        GALLERY.mode = before


def _loop(shell: Shell, display: Display) -> None:
    clock, started, sounding = pygame.Clock(), time.perf_counter(), False
    while shell.running:
        events, surface = display.events(), display.surface()
        if shell.frame(surface, events, time.perf_counter() - started, display.density):
            display.flip()
            shell.between_frames()
            clock.tick(_FRAMES_A_SECOND)
        else:
            pygame.time.wait(_IDLE_MILLISECONDS)
        if not sounding:
            sounding = True
            shell.speaker.switch_on()
            GALLERY.prepare("icons")
