"""The window's figures. They are taken in fresh processes, with SDL's dummy driver and an empty home folder."""

import itertools
import os
import re
import sys
import tempfile
from pathlib import Path
from typing import Any

from assets.scenarios import Scenario
from ecs.table import Table
from systems.bots.players import play_out
from systems.catalog import Catalog
from systems.terminal.bench.timing import in_fresh_process, summed_up, unseen

_OPENING = range(30, 70)
"""The decisions among which a busy position is looked for."""


def measure(catalog: Catalog, scenario: Scenario, seconds: float) -> dict[str, Any]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        return in_fresh_process(_measure, catalog, scenario, seconds, home)


def _measure(catalog: Catalog, scenario: Scenario, seconds: float, home: str) -> dict[str, Any]:
    os.environ.update(unseen(home))
    from systems.window import measuring

    decisions = _busiest_decision(catalog, scenario)

    def open_table(player: str) -> Table:
        table = catalog.start(scenario, 0, players=("greedy",))
        play_out(catalog.game(scenario.game), table, decisions)
        catalog.seat(table, (player,))
        return table

    count = max(10, round(150 * seconds))
    costs = measuring.frame_costs(catalog, open_table, count)
    if catalog.game(scenario.game).expert:
        costs["expert thinking"] = measuring.thinking_costs(catalog, open_table("expert"), 4 * count)
        costs["watching experts"] = measuring.thinking_costs(catalog, open_table("expert"), 4 * count, False)
    own = {}
    if scenario.game == "warcry":
        from systems.terminal.bench import warcry_speed

        own["pointing"] = warcry_speed.measure(catalog, open_table("human"), max(3, round(15 * seconds)))
    return {
        **own,
        "frames": {
            activity: {**summed_up(frames), "blit_ms": blit * 1e3}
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
