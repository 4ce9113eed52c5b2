"""The cost of playing, copying and saving one scenario."""

import itertools
import math
import random
import statistics
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from assets.scenarios import Scenario
from ecs.saves import SaveFile
from ecs.table import Table
from systems.catalog import Catalog
from systems.terminal.bench.timing import seconds_of, slowest_hundredth

_SEARCH_DEPTH = 3
_COPY_EVERY = 5
_TURNS = 20


def measure(
    catalog: Catalog, scenario: Scenario, seconds: float, peer: Iterator[Any] | None = None
) -> dict[str, float]:
    """Each part takes about `seconds`. The rate comes last, when the board's tables have been worked out."""
    return {
        **_copying(catalog, scenario, seconds, peer),
        **_saving(catalog, scenario, seconds / 2),
        **_rates(_random_play(catalog, scenario, math.inf, journal=False), peer, seconds),
    }


def _random_play(catalog: Catalog, scenario: Scenario, seconds: float, journal: bool) -> Iterator[Table]:
    """The table before each decision of one random game after another, until the time is up."""
    rng, deadline = random.Random(0), time.perf_counter() + seconds
    for seed in itertools.count():
        table = catalog.start(scenario, seed, journal=journal)
        while table.pending is not None:
            yield table
            table.answer(table.pending.domain.sample(rng))
            if time.perf_counter() > deadline:
                return


def _rates(own: Iterator[object], peer: Iterator[object] | None, seconds: float) -> dict[str, float]:
    """The two take short turns, because a machine's speed can drift twofold within a minute."""
    plays = {"decisions_per_second": own, **({"peer_decisions_per_second": peer} if peer else {})}
    made, taken = dict.fromkeys(plays, 0), dict.fromkeys(plays, 0.0)
    for _ in range(_TURNS):
        for name, play in plays.items():
            began = time.perf_counter()
            for _ in play:
                made[name] += 1
                if time.perf_counter() - began > seconds / _TURNS:
                    break
            taken[name] += time.perf_counter() - began
    return {name: made[name] / taken[name] for name in plays}


def _copying(
    catalog: Catalog, scenario: Scenario, seconds: float, peer: Iterator[Any] | None
) -> dict[str, float]:
    """A rewind is timed as a search meets it: after its scratch table has looked a few answers ahead.

    The peer's game moves on as many decisions and is copied in the same turn, so that both meet the same drift.
    """
    rng, copies, rewinds, sizes, peers = random.Random(1), [], [], [], []
    for table in itertools.islice(
        _random_play(catalog, scenario, seconds, journal=False), 0, None, _COPY_EVERY
    ):
        began = time.perf_counter()
        scratch = table.copy()
        copies.append(time.perf_counter() - began)
        for _ in range(_SEARCH_DEPTH):
            if scratch.pending is not None:
                scratch.answer(scratch.pending.domain.sample(rng))
        bookmark, began = table.bookmark(), time.perf_counter()
        scratch.rewind(bookmark)
        rewinds.append(time.perf_counter() - began)
        sizes.append(len(bookmark.rest))
        if peer:
            peers.append(seconds_of(next(itertools.islice(peer, _COPY_EVERY - 1, None)).copy))
    return {
        **({"peer_copy_us": statistics.median(peers) * 1e6} if peers else {}),
        "copy_us": statistics.median(copies) * 1e6,
        "rewind_us": statistics.median(rewinds) * 1e6,
        "components": statistics.median(sizes),
    }


def _saving(catalog: Catalog, scenario: Scenario, seconds: float) -> dict[str, float]:
    """Beside each autosave, 1 kB is appended to a plain file."""
    writes, appends = [], []
    with tempfile.TemporaryDirectory() as folder:
        file: SaveFile | None = None

        def append() -> None:
            with Path(folder, "plain").open("ab") as plain:
                plain.write(bytes(1000))

        for table in _random_play(catalog, scenario, seconds, journal=True):
            if file is None or file.table is not table:
                file = SaveFile(table, Path(folder, f"{table.seed}.hexfray"))
            writes.append(seconds_of(file.write))
            appends.append(seconds_of(append))
    return {
        "autosave_us": statistics.median(writes) * 1e6,
        "slowest_autosave_us": slowest_hundredth(writes) * 1e6,
        "append_us": statistics.median(appends) * 1e6,
    }
