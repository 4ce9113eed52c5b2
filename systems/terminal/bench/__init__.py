"""`bench`: each speed figure beside its baseline from the same run. `docs/performance.md` has the method."""

import os
import platform
import sys
from argparse import Namespace
from typing import Any

from assets.scenarios import Scenario
from systems.catalog import Catalog
from systems.terminal.batch import Plan, play_all
from systems.terminal.bench import peer, table_speed, window_speed
from systems.terminal.bench.report import say_report
from systems.terminal.output import OK, inert, say_json
from systems.terminal.sources import Source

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
        "windows": {},
        "launch": None,
    }
    for scenario in scenarios:
        _announce(scenario.id)
        figures["scenarios"][scenario.id] = table_speed.measure(catalog, scenario, seconds)
    by_size = sorted(scenarios, key=lambda it: figures["scenarios"][it.id]["components"])
    _announce("simulate --jobs 2")
    figures["jobs"] = _jobs(catalog, by_size[0], 2 * seconds)
    if not args.no_window:
        for scenario in scenarios if args.scenarios else {it.game: it for it in by_size}.values():
            _announce(f"the window of {scenario.id}")
            figures["windows"][scenario.id] = window_speed.measure(catalog, scenario, seconds)
        _announce("the launch")
        figures["launch"] = window_speed.launch(1 if args.quick else 7)
    if args.json:
        say_json(figures)
    else:
        say_report(figures)
    return OK


def _jobs(catalog: Catalog, scenario: Scenario, seconds: float) -> dict[str, Any]:
    """The same greedy games with one job and with two, as many as one job plays in about `seconds`."""
    players = ("greedy",) * len(catalog.game(scenario.game).seats(scenario))

    def play(games: int, jobs: int) -> float:
        plan = Plan(Source(catalog, scenario), games, 0, players, swap=False, folder=None)
        return table_speed.seconds_of(lambda: list(play_all(plan, jobs)))

    play(1, 1)
    games = 2 * max(1, round(seconds / play(2, 1)))
    # Two jobs go first, so that they inherit no table that one job has worked out for these very games.
    two = play(games, 2)
    return {
        "scenario": scenario.id,
        "games": games,
        "one_job_seconds": play(games, 1),
        "two_jobs_seconds": two,
    }


def _announce(what: str) -> None:
    if sys.stderr.isatty():
        print(f"Measuring {inert(what)}", file=sys.stderr)
