"""Frames come before background painting. Python runs one thread at a time, so the two would slow each other."""

import contextlib
import threading
from collections.abc import Iterator
from concurrent.futures import Future, wait
from typing import Any

_LONGEST_WAIT_SECONDS = 0.05
_clear = threading.Event()
_clear.set()


@contextlib.contextmanager
def drawing() -> Iterator[None]:
    """Hold painters back while a frame is drawn."""
    _clear.clear()
    try:
        yield
    finally:
        _clear.set()


def give_way() -> None:
    """A painter calls this between its strokes. On the window's own thread it does nothing."""
    if threading.current_thread() is not threading.main_thread():
        _clear.wait(_LONGEST_WAIT_SECONDS)


def stand_aside(job: Future[Any], seconds: float) -> bool:
    """Let a painter work in the middle of a frame, and say whether it has finished."""
    held = not _clear.is_set()
    _clear.set()
    done = bool(wait([job], seconds).done)
    if held:
        _clear.clear()
    return done
