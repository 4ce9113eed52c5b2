"""Timing whole processes in short turns, so that all of them meet the same drift in the machine's speed."""

import contextlib
import gc
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Sequence
from multiprocessing.connection import Connection

Setup = Callable[[], Callable[[], object]]
"""Run in a fresh process, untimed. It returns the work to time."""


def in_turns(runs: Sequence[tuple[Setup, float]]) -> list[float]:
    """The seconds that each run took, given the length of its turns. The others stand still meanwhile.

    Windows has no signal to pause a process, so there each run has a single turn.
    """
    with contextlib.ExitStack() as stack:
        started = [stack.enter_context(contextlib.closing(_Run(*run))) for run in runs]
        for run in started:
            run.pipe.recv()
        going = started
        while going:
            going = [run for run in going if not run.take_turn()]
        return [run.seconds for run in started]


class _Run:
    def __init__(self, setup: Setup, turn: float) -> None:
        spawn = multiprocessing.get_context("spawn")
        self.pipe, theirs = spawn.Pipe()
        self.seconds, self._turn = 0.0, None if sys.platform == "win32" else turn
        self._process = spawn.Process(target=_serve, args=(setup, theirs, gc.get_threshold()))
        self._process.start()
        theirs.close()

    def take_turn(self) -> bool:
        """Says whether the work is done. Raises `EOFError` if it failed."""
        began = time.perf_counter()
        if self.seconds:
            self._signal("SIGCONT")
        else:
            self.pipe.send(None)
        if done := self.pipe.poll(self._turn):
            self.pipe.recv()
        elif self._process.is_alive():
            self._signal("SIGSTOP")
        else:
            raise EOFError("a timed process died")
        self.seconds += time.perf_counter() - began
        if done:
            self._process.join()
        return done

    def close(self) -> None:
        if self._process.exitcode != 0:
            self._signal("SIGKILL")
            self._process.kill()
        self._process.join()
        self.pipe.close()

    def _signal(self, name: str) -> None:
        """To the run's process and all that it has started."""
        if sys.platform != "win32" and self._process.pid:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.Signals[name])


def _serve(setup: Setup, pipe: Connection, collect_at: tuple[int, int, int]) -> None:
    if sys.platform != "win32":
        os.setpgid(0, 0)
        threading.Thread(target=_leave_with_parent, daemon=True).start()
    gc.set_threshold(*collect_at)
    # Any processes of its own start as the platform's do, and not as this one did.
    multiprocessing.set_start_method(None, force=True)
    work = setup()
    pipe.send(None)
    pipe.recv()
    work()
    pipe.send(None)


def _leave_with_parent() -> None:
    """With all that it has started. A group that is paused when it is orphaned is left to the system's hang-up."""
    parent = multiprocessing.parent_process()
    if parent and sys.platform != "win32":
        parent.join()
        os.killpg(os.getpid(), signal.SIGKILL)
