"""Asks an expert in another process, without ever waiting for it."""

import atexit
import contextlib
import math
import os
import pickle
import queue
import subprocess
import sys
import threading
import time
from dataclasses import dataclass
from pathlib import Path

from ecs.world import Snapshot
from systems.advice import Advice
from systems.bots.players import Brief
from systems.bots.thinking import shortened

DEADLINE = 2.0
"""Seconds from asking for a move until `greedy` makes it instead."""
_THINKING_SHARE = 0.75
"""How much of the deadline an expert is told that it has. The rest covers its last piece of work."""
_GRACE = 2
"""How many more deadlines a late expert has before it is replaced. Its first question about a map is its
slowest, so on a slow machine each replacement would be late too, and none would ever answer."""
_LOADING_SECONDS = 30.0


@dataclass
class Thought:
    """One question on its way."""

    module: str
    brief: Brief | None
    count: int
    due: float
    advice: list[Advice] | None = None
    """None while it is awaited. Empty if the expert failed."""


class Thinker:
    """The process starts when it is first needed, and again after it dies. Only the latest question is answered."""

    def __init__(self) -> None:
        self.process: subprocess.Popen[bytes] | None = None
        self._waiting: queue.SimpleQueue[Thought] = queue.SimpleQueue()
        self._thread: threading.Thread | None = None
        self._latest: Thought | None = None
        self._stuck_at = math.inf
        self._loaded = ""
        self._sent: Snapshot = {}

    @property
    def busy(self) -> bool:
        """Whether a question about a position awaits its answer."""
        return self._latest is not None and self._latest.brief is not None and self._latest.advice is None

    def prepare(self, module: str) -> None:
        """Load a game now, so that its first question has the whole deadline to think in."""
        self.ask(module, None)

    def ask(self, module: str, brief: Brief | None, count: int = 1, patience: float = 0) -> Thought:
        """`module` holds the game's `GAME`. `patience` is how much longer than the deadline the asker will wait."""
        if self._thread is None:
            self._thread = threading.Thread(target=self._work, daemon=True)
            self._thread.start()
            atexit.register(self.close)
        self._latest = Thought(module, brief, count, time.monotonic() + DEADLINE + patience)
        self._waiting.put(self._latest)
        return self._latest

    def advice(self, thought: Thought) -> list[Advice] | None:
        """None while there is still hope of it. Empty if the expert failed, died or ran out of time."""
        now = time.monotonic()
        # It may be stuck on an earlier question, with this one waiting behind that.
        if now > self._stuck_at:
            self._kill()
        return thought.advice if thought.advice is not None or now < thought.due else []

    def close(self) -> None:
        """End the process. A later question starts another."""
        self._latest = None
        self._kill()

    def _kill(self) -> None:
        if process := self.process:
            process.kill()
            process.wait()

    def _work(self) -> None:
        """All talk with the process is on this thread, which touches no world: a brief never changes."""
        while True:
            thought = self._waiting.get()
            try:
                thought.advice = self._answer(thought) if thought is self._latest else []
            except Exception:
                self._discard()
                thought.advice = []

    def _answer(self, thought: Thought) -> list[Advice]:
        if self.process is None or self.process.poll() is not None:
            self._discard()
            self.process = _started()
        if self._loaded != thought.module:
            self._exchange(thought.module, _LOADING_SECONDS)
            self._loaded = thought.module
        left = thought.due - time.monotonic()
        if thought.brief is None or thought is not self._latest or left <= 0:
            return []
        question = shortened(thought.brief, self._sent, thought.count, left * _THINKING_SHARE)
        self._sent = thought.brief.bookmark.rest
        return self._exchange(question, left + _GRACE * DEADLINE)

    def _exchange(self, request: object, seconds: float) -> list[Advice]:
        assert self.process and self.process.stdin and self.process.stdout
        self._stuck_at = time.monotonic() + seconds
        try:
            pickle.dump(request, self.process.stdin)
            self.process.stdin.flush()
            advice: list[Advice] = pickle.load(self.process.stdout)
        finally:
            self._stuck_at = math.inf
        return advice

    def _discard(self) -> None:
        process, self.process, self._loaded, self._sent = self.process, None, "", {}
        if process is not None:
            with contextlib.suppress(OSError), process:
                process.kill()


def _started() -> "subprocess.Popen[bytes]":
    folders = os.pathsep.join(str(Path(folder).absolute()) for folder in sys.path)
    return subprocess.Popen(
        [sys.executable, "-P", "-c", "from systems.bots.thinking import main; main()"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env={**os.environ, "PYTHONPATH": folders},
    )


THINKER = Thinker()
