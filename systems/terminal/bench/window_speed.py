"""The window's figures. They are taken in fresh processes, with SDL's dummy driver and an empty home folder."""

import itertools
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from assets import ROOT
from assets.scenarios import Scenario
from ecs.table import Table
from systems.bots.players import play_out
from systems.catalog import Catalog
from systems.terminal.bench.table_speed import in_fresh_process, seconds_of, slowest_hundredth

_OPENING = range(30, 70)
"""The decisions among which a busy position is looked for."""

_UNTIL_FIRST_FRAME = """
import os, pygame
pygame.display.flip = lambda: os._exit(0)
pygame.Window = type("Window", (pygame.Window,), {"flip": lambda self: os._exit(0)})
"""
_BARE_WINDOW = "pygame.display.init(); pygame.display.set_mode((1280, 720)); pygame.display.flip()"
_MENU = "from systems.terminal.cli import main; raise SystemExit(main([]))"


def measure(catalog: Catalog, scenario: Scenario, seconds: float) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as home:
        return in_fresh_process(_measure, catalog, scenario, seconds, home)


def launch(games: Iterable[str], times: int) -> dict[str, float]:
    """From starting Python to the first frame, of the menu and of a window with nothing in it.

    The menu opens on the game that was played last, so each is tried, and the slowest is reported.
    """
    with tempfile.TemporaryDirectory() as home:
        environment = {**os.environ, **_environment(home)}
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


def _environment(home: str) -> dict[str, str]:
    return {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "HEXFRAY_HOME": home}


def _measure(catalog: Catalog, scenario: Scenario, seconds: float, home: str) -> dict[str, Any]:
    os.environ.update(_environment(home))
    from systems.window import measuring

    decisions = _busiest_decision(catalog, scenario)

    def open_table(player: str) -> Table:
        table = catalog.start(scenario, 0, players=("greedy",))
        play_out(catalog.game(scenario.game), table, decisions)
        catalog.seat(table, (player,))
        return table

    costs = measuring.frame_costs(catalog, open_table, max(10, round(150 * seconds)))
    if catalog.game(scenario.game).expert:
        costs["expert thinking"] = measuring.thinking_costs(
            catalog, open_table("expert"), max(10, round(150 * seconds))
        )
    own = {}
    if scenario.game == "warcry":
        from systems.terminal.bench import warcry_speed

        own["pointing"] = warcry_speed.measure(catalog, open_table("human"), max(3, round(15 * seconds)))
    return {
        **own,
        "frames": {
            activity: {
                "count": len(frames),
                "blit_ms": blit * 1e3,
                "median_ms": statistics.median(frames) * 1e3,
                "slowest_ms": slowest_hundredth(frames) * 1e3,
            }
            for activity, (blit, frames) in costs.items()
            if frames
        },
        "memory_mb": _peak_megabytes(),
        "idle_share": measuring.idle_share(catalog, open_table("human"), seconds),
    }


def _busiest_decision(catalog: Catalog, scenario: Scenario) -> int:
    """How many decisions into a greedy game a model has the most options, which gives most to draw."""
    table, options = catalog.start(scenario, 0, players=("greedy",), journal=False), {}
    while table.pending is not None and table.decisions < _OPENING.stop:
        listed = sum(1 for _ in itertools.islice(table.pending.domain.candidates(), 200))
        options[table.decisions] = table.decisions in _OPENING, bool(table.pending.subject), listed
        play_out(catalog.game(scenario.game), table, 1)
    return max(options, key=options.__getitem__, default=0)


def _peak_megabytes() -> float | None:
    """None on Windows. On Linux, `getrusage` would count the peak of the process that started this one."""
    if sys.platform == "linux":
        found = re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text("utf-8"))
        return int(found[1]) * 1024 / 1e6 if found else None
    if sys.platform == "darwin":
        import resource

        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
    return None
