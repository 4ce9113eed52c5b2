"""What every measurement shares: a stopwatch, a fresh process, and how samples are summed up."""

import gc
import multiprocessing
import statistics
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from typing import TypeVar

T = TypeVar("T")


def seconds_of(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def in_fresh_process(work: Callable[..., T], *arguments: object) -> T:
    """It collects garbage as seldom as the command does."""
    spawn = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(1, spawn, gc.set_threshold, gc.get_threshold()) as fresh:
        return fresh.submit(work, *arguments).result()


def unseen(home: str) -> dict[str, str]:
    """The environment for a window that has no display, no sound and none of the user's files."""
    return {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "HEXFRAY_HOME": home}


def slowest_hundredth(costs: list[float]) -> float:
    """The least cost among the slowest 1%."""
    return sorted(costs)[-1 - len(costs) // 100]


def summed_up(frames: list[float]) -> dict[str, float]:
    return {
        "count": len(frames),
        "median_ms": statistics.median(frames) * 1e3,
        "slowest_ms": slowest_hundredth(frames) * 1e3,
        "worst_ms": max(frames) * 1e3,
    }
