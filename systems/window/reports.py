"""The report that an unexpected error leaves behind."""

import contextlib
import platform
import secrets
import time
import traceback
from pathlib import Path

import pygame

from ecs import saves
from ecs.files import write_whole
from ecs.home import home
from systems.window.sitting import Sitting


def write_report(error: BaseException, sitting: Sitting | None) -> Path | None:
    """Write the traceback, and beside it the game as it was just before. None if that is impossible."""
    path = home() / "reports" / f"error-{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(2)}.txt"
    lines = [f"Python {platform.python_version()}, pygame-ce {pygame.version.ver}, {platform.platform()}"]
    if sitting is not None:
        table = sitting.table
        lines += [
            f"Scenario {table.header.scenario}, seed {table.header.seed}, players {','.join(table.players)}",
            f"To reproduce it: hexfray play {path.with_suffix(saves.SUFFIX).name}",
            "The answers and rolls of the unfinished step:",
            *(f"  {given.kind} ({given.how}): {given.value!r}" for given in table.inputs),
        ]
    try:
        text = "\n".join((*lines, "", "".join(traceback.format_exception(error))))
        write_whole(path, text.encode(errors="replace"))
    except OSError:
        return None
    if sitting is not None:
        with contextlib.suppress(OSError):
            write_whole(path.with_suffix(saves.SUFFIX), sitting.autosave.latest())
    return path
