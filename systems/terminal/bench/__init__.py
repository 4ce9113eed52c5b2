"""`bench`: each speed figure beside its baseline from the same run. `docs/performance.md` has the method."""

import os
import platform
import sys
from argparse import Namespace
from typing import Any

from systems.catalog import Catalog
from systems.terminal.bench import growth, halls, jobs, launch, peer, table_speed, window_speed
from systems.terminal.bench.report import say_report
from systems.terminal.output import OK, inert, say_json

SECONDS, QUICK_SECONDS = 2.0, 0.2
"""About how long one figure is measured for."""


def run(catalog: Catalog, args: Namespace) -> int:
    scenarios = [catalog.scenario(name) for name in args.scenarios] or catalog.scenarios()
    for scenario in scenarios:
        catalog.start(scenario, 0, journal=False)
    seconds = QUICK_SECONDS if args.quick else SECONDS
    figures: dict[str, Any] = {
        "machine": {
            "python": platform.python_version(),
            "system": f"{platform.system()} {platform.machine()}",
            "cores": os.cpu_count(),
        },
        "catanatron": peer.measure(seconds),
        "scenarios": {},
        "growth": None,
        "windows": {},
        "launch": None,
    }
    for scenario in scenarios:
        _announce(scenario.id)
        figures["scenarios"][scenario.id] = table_speed.measure(
            catalog, scenario, seconds, peer.endless_play()
        )
    by_size = sorted(scenarios, key=lambda it: figures["scenarios"][it.id]["components"])
    _announce("simulate --jobs 2")
    figures["jobs"] = jobs.measure(catalog, by_size[0], 8 * seconds, 1 if args.quick else 2)
    if any(scenario.game == halls.GAME for scenario in scenarios):
        _announce("a larger map")
        figures["growth"] = growth.measure(catalog, 4 * seconds)
    if not args.no_window:
        for scenario in scenarios if args.scenarios else {it.game: it for it in by_size}.values():
            _announce(f"the window of {scenario.id}")
            figures["windows"][scenario.id] = window_speed.measure(catalog, scenario, seconds)
        _announce("the launch")
        figures["launch"] = launch.measure(catalog.modules, 1 if args.quick else 7)
    if args.json:
        say_json(figures)
    else:
        say_report(figures)
    return OK


def _announce(what: str) -> None:
    if sys.stderr.isatty():
        print(f"Measuring {inert(what)}", file=sys.stderr)
