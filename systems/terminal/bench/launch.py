"""How long the menu takes to appear."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path

from assets import ROOT
from systems.terminal.bench.timing import seconds_of, unseen

_UNTIL_FIRST_FRAME = """
import os, pygame
pygame.display.flip = lambda: os._exit(0)
pygame.Window = type("Window", (pygame.Window,), {"flip": lambda self: os._exit(0)})
"""
_BARE_WINDOW = "pygame.display.init(); pygame.display.set_mode((1280, 720)); pygame.display.flip()"
_MENU = "from systems.terminal.cli import main; raise SystemExit(main([]))"


def measure(games: Iterable[str], times: int) -> dict[str, float]:
    """From starting Python to the first frame, of the menu and of a window with nothing in it.

    The menu opens on the game that was played last, so each is tried, and the slowest is reported.
    """
    # A launch ends at its first frame, and a process that it started may still be writing here.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        environment = {**os.environ, **unseen(home)}
        if environment.pop("PYTHONDONTWRITEBYTECODE", ""):
            # An installed program has its bytecode, so compiling is no part of a launch.
            environment["PYTHONPYCACHEPREFIX"] = str(Path(home, "bytecode"))

        def start(program: str, game: str = "") -> float:
            Path(home, "settings.json").write_text(json.dumps({"game": game}), "utf-8")
            command = [sys.executable, "-c", _UNTIL_FIRST_FRAME + program]
            return seconds_of(lambda: subprocess.run(command, env=environment, cwd=ROOT.parent, check=True))

        launches = [(_BARE_WINDOW, ""), *((_MENU, game) for game in games)]
        rounds = [[start(*launch) for launch in launches] for _ in range(1 + times)]
    # The first round fills the bytecode cache.
    bare, *menus = (statistics.median(seconds) for seconds in zip(*rounds[1:], strict=True))
    return {"menu_ms": max(menus) * 1e3, "bare_window_ms": bare * 1e3}
