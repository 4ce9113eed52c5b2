"""The baseline for playing and copying: Catanatron, a pure Python engine built for fast self-play."""

import importlib.util
import itertools
import math
import statistics
import time
from collections.abc import Iterator
from typing import Any

from systems.terminal.bench.timing import seconds_of

_LAST_TURN = 1000
"""Where Catanatron itself gives a game up."""


def measure(seconds: float) -> dict[str, float] | None:
    """None unless the `bench` extra is installed."""
    if not _installed():
        return None
    list(_random_play(0))  # Its import and its first board are slow, and are no part of either figure.
    copies = [seconds_of(game.copy) for game in itertools.islice(_random_play(seconds / 2), 0, None, 5)]
    began = time.perf_counter()
    decisions = sum(1 for _ in _random_play(seconds))
    return {
        "decisions_per_second": decisions / (time.perf_counter() - began),
        "copy_us": statistics.median(copies) * 1e6,
    }


def endless_play() -> Iterator[object] | None:
    """One item for each decision. None unless the `bench` extra is installed."""
    return _random_play(math.inf) if _installed() else None


def _installed() -> bool:
    return importlib.util.find_spec("catanatron") is not None


def _random_play(seconds: float) -> Iterator[Any]:
    """A game of four random players before each decision that has more than one option."""
    from catanatron import Color, Game, RandomPlayer

    deadline = time.perf_counter() + seconds
    for seed in itertools.count(1):
        game = Game([RandomPlayer(colour) for colour in Color], seed=seed)
        while game.winning_color() is None and game.state.num_turns < _LAST_TURN:
            if len(game.state.playable_actions) > 1:
                yield game
                if time.perf_counter() > deadline:
                    return
            game.play_tick()
