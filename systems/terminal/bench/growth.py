"""How loading and deciding grow with a hex map."""

import itertools
import math
import os
import random
import statistics
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from ecs.components import Position
from systems.catalog import Catalog
from systems.movement import Terrain
from systems.terminal.bench.halls import SIZES, Size, enlarge_the_box, write_scenario
from systems.terminal.bench.timing import in_fresh_process


def measure(catalog: Catalog, seconds: float) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as home:
        return in_fresh_process(_measure, catalog, seconds, Path(home))


def _measure(catalog: Catalog, seconds: float, home: Path) -> dict[str, Any]:
    """The sizes take turns, since a machine's speed drifts. The first round only warms it up."""
    os.environ["HEXFRAY_HOME"] = str(home)
    enlarge_the_box(home)
    with tempfile.TemporaryDirectory() as folder:
        rounds = (
            [_play(catalog, Path(folder), size, seed) for size in SIZES.values()]
            for seed in itertools.count()
        )
        next(rounds)
        played = list(_until(rounds, seconds))
    return {
        name: {
            "hexes": games[0].hexes,
            "models": games[0].models,
            "games": len(games),
            "load_ms": statistics.median(game.loading for game in games) * 1e3,
            "decision_ms": math.fsum(game.playing for game in games)
            / sum(game.decisions for game in games)
            * 1e3,
        }
        for name, games in zip(SIZES, zip(*played, strict=True), strict=True)
    }


class _Game(NamedTuple):
    hexes: int
    models: int
    loading: float
    playing: float
    decisions: int


def _play(catalog: Catalog, folder: Path, size: Size, seed: int) -> _Game:
    """Every game has a new map, so no table of sight or distance is there from the last."""
    path, rng = write_scenario(folder, size, seed), random.Random(seed)
    began = time.perf_counter()
    table = catalog.start(catalog.scenario(str(path)), seed, journal=False)
    loading = time.perf_counter() - began
    hexes, models = len(table.world.the(Terrain).board.cells), len(table.world.all(Position))
    began = time.perf_counter()
    while table.pending is not None:
        table.answer(table.pending.domain.sample(rng))
    return _Game(hexes, models, loading, time.perf_counter() - began, table.decisions)


def _until(rounds: Iterator[list[_Game]], seconds: float) -> Iterator[list[_Game]]:
    deadline = time.perf_counter() + seconds
    yield next(rounds)
    while time.perf_counter() < deadline:
        yield next(rounds)
