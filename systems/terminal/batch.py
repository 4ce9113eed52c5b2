"""Plays many games between bots, in this process or in several, and hands them back in order."""

import gc
import itertools
import multiprocessing
import os
import re
import signal
import sys
import threading
import time
import traceback
from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

from ecs import saves
from ecs.home import home
from ecs.table import Table
from systems.bots.own import BotFault
from systems.bots.players import let_answer
from systems.scorecard import Dealt, by_name
from systems.terminal.sources import Source

MAX_DECISIONS = 200_000
"""A game that is still going after this many decisions is reported as endless."""

_MOST_ON_WINDOWS = 61
"""The most processes that Python can wait for there."""
_QUEUED_PER_JOB = 8
_PARCEL_SECONDS = 0.25


class Plan(NamedTuple):
    source: Source
    games: int
    seed: int
    players: tuple[str, ...]
    swap: bool
    folder: Path | None
    """Where to keep a save of every game."""

    def seated(self, number: int) -> tuple[str, ...]:
        """Who plays each seat of this game."""
        turned = number % len(self.players) if self.swap else 0
        return self.players[turned:] + self.players[:turned]


class Played(NamedTuple):
    seed: int
    players: tuple[str, ...]
    winners: tuple[int, ...]
    decisions: int
    digest: str
    ending: str
    rules: dict[str, int]
    dealt: Dealt


class Crashed(NamedTuple):
    seed: int
    players: tuple[str, ...]
    error: str
    trace: str
    """Empty if the fault is in the user's own bot, whose file and line `error` names."""
    save: Path | None
    """The game just before the answer that raised. None if it raised in set-up, or could not be written."""


_worker_plan: list[Plan] = []
"""In a job's process, to which it is handed once."""


def play_all(plan: Plan, jobs: int) -> Generator[Played | Crashed, None, None]:
    """Only a few games are queued at a time, so memory does not grow with their number."""
    jobs = min(jobs, plan.games, _MOST_ON_WINDOWS if sys.platform == "win32" else jobs)
    if jobs == 1:
        yield from (play_one(plan, number) for number in range(plan.games))
        return
    others = set(multiprocessing.active_children())
    with ProcessPoolExecutor(jobs, initializer=_become_worker, initargs=(plan, gc.get_threshold())) as pool:
        try:
            yield from _gathered(pool, plan.games, jobs)
        except BaseException:
            for worker in set(multiprocessing.active_children()) - others:
                worker.terminate()
            raise


def _gathered(pool: ProcessPoolExecutor, games: int, jobs: int) -> Iterator[Played | Crashed]:
    """Quick games go out several at a time, since this process takes a core from a job whenever it wakes.

    The parcels shrink towards the end, so that the jobs finish together.
    """
    began, sent, done = time.monotonic(), 0, 0
    queued: deque[Future[list[Played | Crashed]]] = deque()
    while done < games:
        while sent < games and len(queued) < jobs * _QUEUED_PER_JOB:
            pace = done / jobs / (time.monotonic() - began + _PARCEL_SECONDS)
            size = max(1, min(int(pace * _PARCEL_SECONDS), (games - sent) // (2 * jobs)))
            queued.append(pool.submit(_play_parcel, range(sent, sent := sent + size)))
        yield from (parcel := queued.popleft().result())
        done += len(parcel)


def _play_parcel(numbers: range) -> list[Played | Crashed]:
    return [play_one(_worker_plan[0], number) for number in numbers]


def play_one(plan: Plan, number: int) -> Played | Crashed:
    seed, players = plan.seed + number, plan.seated(number)
    answered = None
    try:
        table = plan.source.open(seed, players, journal=plan.folder is not None)
        game = plan.source.catalog.game(table.header.game)
        for answered in itertools.count():
            if table.pending is None:
                break
            if answered == MAX_DECISIONS:
                raise RuntimeError(f"the game has not ended after {MAX_DECISIONS:,} decisions")
            let_answer(game, table, players[table.pending.seat])
    except Exception as error:
        save = None if answered is None else _save_before_crash(plan, seed, players, answered)
        if isinstance(error, BotFault):
            return Crashed(seed, players, str(error), "", save)
        return Crashed(seed, players, f"{type(error).__name__}: {error}", traceback.format_exc(), save)
    if plan.folder is not None:
        saves.save(table, plan.folder / _file_name(table), game.status(table.world))
    outcome = table.outcome
    assert outcome is not None
    rules = {rule: times for rule, times in table.world.applied.items() if rule}
    dealt = by_name(
        table.world.dealt, game.scorecard.sides(table.world) if game.scorecard else table.header.seats
    )
    return Played(
        seed, players, outcome.winners, table.decisions, table.world.digest(), outcome.title, rules, dealt
    )


def _save_before_crash(plan: Plan, seed: int, players: tuple[str, ...], answered: int) -> Path | None:
    """The game is played again with a journal, which the first attempt did without for speed."""
    try:
        table = plan.source.open(seed, players)
        game = plan.source.catalog.game(table.header.game)
        for _ in range(answered):
            assert table.pending is not None
            let_answer(game, table, players[table.pending.seat])
        path = (plan.folder or home() / "reports") / _file_name(table, "-error")
        saves.save(table, path, "Just before an error")
    except Exception:
        return None
    return path


def _file_name(table: Table, mark: str = "") -> str:
    """A scenario's id comes from anybody's file, so only its letters and digits are used."""
    stem = "-".join(re.findall(r"\w+", table.header.scenario))[:50] or "game"
    return f"{stem}-{table.seed}{mark}{saves.SUFFIX}"


def _become_worker(plan: Plan, collect_at: tuple[int, int, int]) -> None:
    """Leave Ctrl-C to the parent, and do not outlive it."""
    _worker_plan.append(plan)
    gc.set_threshold(*collect_at)
    # Looking through inherited objects for garbage would make a private copy of every page that holds one.
    gc.freeze()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_leave_with_parent, daemon=True).start()


def _leave_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)
