"""What `simulate` gains from a second job."""

import multiprocessing
import time
from typing import Any

from assets.scenarios import Scenario
from systems.catalog import Catalog
from systems.terminal.batch import Plan, play_all
from systems.terminal.bench.timing import in_fresh_process, seconds_of
from systems.terminal.sources import Source


def measure(catalog: Catalog, scenario: Scenario, seconds: float, rounds: int) -> dict[str, Any]:
    """Each round is as many random games as one job plays in about `seconds`, with one job and with two.

    A machine's speed drifts by more than the gain can bear, so the two take turns at going first. Each run has
    a fresh process, as the command has, so none inherits the tables that another worked out.
    """
    players = ("random",) * len(catalog.game(scenario.game).seats(scenario))
    plan = Plan(Source(catalog, scenario), 1_000_000, 0, players, swap=False, folder=None)
    deadline = time.perf_counter() + seconds / 8
    sampled = next(done for done, _ in enumerate(play_all(plan, 1), 1) if time.perf_counter() > deadline)
    games, taken = 8 * sampled, {1: list[float](), 2: list[float]()}
    for number in range(rounds):
        for jobs in (2, 1) if number % 2 else (1, 2):
            taken[jobs].append(in_fresh_process(_play, plan._replace(games=games, seed=number * games), jobs))
    return {
        "scenario": scenario.id,
        "games": games * rounds,
        "one_job_seconds": sum(taken[1]),
        "two_jobs_seconds": sum(taken[2]),
        "gains": [one / two for one, two in zip(taken[1], taken[2], strict=True)],
    }


def _play(plan: Plan, jobs: int) -> float:
    """Like the command, it lays one table before it starts the clock, and starts jobs as the platform does."""
    multiprocessing.set_start_method(None, force=True)
    plan.source.open(plan.seed, plan.players, journal=False)
    return seconds_of(lambda: sum(1 for _ in play_all(plan, jobs)))
