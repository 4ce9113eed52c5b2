"""What `simulate` gains from a second job, beside what plain arithmetic gains from a second core."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import repeat
from typing import Any

from assets.scenarios import Scenario
from systems.catalog import Catalog
from systems.terminal.batch import Plan, play_all
from systems.terminal.bench.turns import in_turns
from systems.terminal.sources import Source

_TURN_SECONDS = 0.2
"""With one job. With two it is half as long, so that both runs end at about the same time."""
_SUM_LENGTH = 200_000


def measure(catalog: Catalog, scenario: Scenario, seconds: float, rounds: int) -> dict[str, Any]:
    """Each round is as many random games as one job plays in about `seconds`, with one job and with two.

    A machine's speed drifts by more than the gain can bear, even within a second, so the runs take turns.
    Each has a fresh process, as the command has, so none inherits the tables that another worked out.
    """
    players = ("random",) * len(catalog.game(scenario.game).seats(scenario))
    plan = Plan(Source(catalog, scenario), 1_000_000, 0, players, swap=False, folder=None)
    games = _done_in(seconds, play_all(plan, 1))
    sums = _done_in(seconds, map(_sum, repeat(_SUM_LENGTH)))
    taken = []
    for number in range(rounds):
        works = partial(_playing, plan._replace(games=games, seed=number * games)), partial(_summing, sums)
        runs = [(partial(work, jobs), _TURN_SECONDS / jobs) for work in works for jobs in (1, 2)]
        order = -1 if number % 2 else 1
        taken.append(in_turns(runs[::order])[::order])
    one_job, two_jobs, one_core, two_cores = map(sum, zip(*taken, strict=True))
    return {
        "scenario": scenario.id,
        "games": games * rounds,
        "one_job_seconds": one_job,
        "two_jobs_seconds": two_jobs,
        "gains": [one / two for one, two, *_ in taken],
        "arithmetic_gain": one_core / two_cores,
    }


def _done_in(seconds: float, steps: Iterator[object]) -> int:
    """From a sample."""
    deadline = time.perf_counter() + seconds / 8
    return 8 * next(done for done, _ in enumerate(steps, 1) if time.perf_counter() > deadline)


def _playing(plan: Plan, jobs: int) -> Callable[[], object]:
    """Like the command, it lays one table before the clock starts."""
    plan.source.open(plan.seed, plan.players, journal=False)
    return lambda: sum(1 for _ in play_all(plan, jobs))


def _summing(sums: int, jobs: int) -> Callable[[], object]:
    def work() -> int:
        with ProcessPoolExecutor(jobs) as pool:
            return sum(pool.map(_sum, repeat(_SUM_LENGTH, sums), chunksize=8))

    return work


def _sum(length: int) -> int:
    return sum(number % 7 for number in range(length))
