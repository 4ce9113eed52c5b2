"""Frames come before background painting. Python runs one thread at a time, so the two would slow each other."""

import contextlib
import threading
import time
from collections.abc import Iterator
from concurrent.futures import Future, wait
from typing import Any

_LONGEST_WAIT_SECONDS = 0.05
_LEAST_TURN_SECONDS = 0.003
"""What a painter gets even from a slow frame, so that it finishes on a slow machine too."""
_awaited: list[tuple[Future[Any], float]] = []
_clear = threading.Event()
_clear.set()


@contextlib.contextmanager
def drawing() -> Iterator[None]:
    """Hold painters back while a frame is drawn."""
    began = time.perf_counter()
    _clear.clear()
    try:
        yield
    finally:
        _clear.set()
        if _awaited:
            job, seconds = _awaited.pop()
            taken = time.perf_counter() - began
            wait([job], max(_LEAST_TURN_SECONDS, min(taken, seconds - taken)))


def give_way() -> None:
    """A painter calls this between its strokes. On the window's own thread it does nothing."""
    if threading.current_thread() is not threading.main_thread():
        _clear.wait(_LONGEST_WAIT_SECONDS)


def finished(job: Future[Any], frame_seconds: float) -> bool:
    """Whether a painter has finished. If not, it gets a turn as long as this frame's, within `frame_seconds`."""
    if not (done := job.done()):
        _awaited[:] = [(job, frame_seconds)]
    return done
