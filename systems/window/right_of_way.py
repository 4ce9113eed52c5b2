"""Frames come before background painting. Python runs one thread at a time, so the two would slow each other."""

import contextlib
import sys
import threading
import time
from collections.abc import Iterator
from concurrent.futures import Future, wait
from typing import Any

from systems.memory import hand_back

_LONGEST_WAIT_SECONDS = 0.05
_SWITCH_SECONDS = 0.0005
"""How long a frame that is due waits for another thread's Python code. The default is a third of a frame."""
_FRAME_SECONDS = 1 / 60
_MARGIN_SECONDS = 0.003
"""A stroke cannot be interrupted, so a painter starts none this near to when a frame is due."""
_LARGE_SECONDS = 0.009
"""The same for making a surface the size of a board, whose memory is cleared all at once."""
_CHORE_SECONDS = 0.005
"""The same for a piece of a bot's thought."""
_due = 0.0
_awaited: list[tuple[Future[Any], float]] = []
_clear = threading.Event()
_clear.set()


@contextlib.contextmanager
def drawing() -> Iterator[None]:
    """Hold painters back while a frame is drawn."""
    global _due
    sys.setswitchinterval(_SWITCH_SECONDS)
    _due = time.perf_counter() + _FRAME_SECONDS
    _awaited.clear()
    with undisturbed():
        yield


@contextlib.contextmanager
def undisturbed() -> Iterator[None]:
    _clear.clear()
    try:
        yield
    finally:
        _clear.set()


def let_paint() -> bool:
    """Call once a frame is shown, so that painters finish even if frames leave no time. Says whether one is awaited."""
    for job, seconds in _awaited:
        wait([job], seconds)
    return bool(_awaited)


def spare_seconds() -> float:
    """How long the window's own thread may go on starting small jobs, once a frame is shown."""
    return max(0, _due - _CHORE_SECONDS - sum(seconds for _, seconds in _awaited) - time.perf_counter())


def give_way(large: bool = False) -> None:
    """A painter calls this between its strokes. On the window's own thread it does nothing."""
    if threading.current_thread() is not threading.main_thread():
        left = _due - time.perf_counter()
        if -_MARGIN_SECONDS < left < (_LARGE_SECONDS if large else _MARGIN_SECONDS):
            time.sleep(left + _MARGIN_SECONDS)
        _clear.wait(_LONGEST_WAIT_SECONDS)


def tidy_up() -> None:
    """After a large job in the background, return the memory that it and earlier ones have freed."""
    give_way(large=True)
    hand_back()


def finished(job: Future[Any], turn_seconds: float) -> bool:
    """Whether a painter has finished. If not, it gets at least `turn_seconds` before the next frame."""
    if not (done := job.done()):
        _awaited[:] = [(job, turn_seconds)]
    return done
