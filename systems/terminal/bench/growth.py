"""How loading and deciding grow with a hex map: generated Tiled files, played by Blackstone Fortress's rules."""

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
from systems.terminal.bench.table_speed import in_fresh_process

GAME = "blackstone"


class Size(NamedTuple):
    columns: int
    rows: int
    groups: tuple[int, int, int, int]
    """How many hostiles each has. The four explorers come on top."""


SIZES = {"normal": Size(10, 5, (2, 2, 1, 1)), "large": Size(25, 20, (24, 24, 24, 24))}

_KINDS = ("guardsman", "ur-ghul", "cultist", "beastman")
_MARGIN = 3
"""Empty rows above the hexes, for the portal and its escape chamber."""
# Tiled's numbers for the tiles of our tileset.
_FLOOR, _MAGLEV, _OBSTRUCTED, _WALL, _COVER, _FIRST_MARKER, _PORTAL = 1, 14, 17, 23, 31, 43, 48

_MAP = """\
<map orientation="hexagonal" width="{}" height="{}" tilewidth="312" tileheight="270" hexsidelength="156"
 staggeraxis="x" staggerindex="even">
<tileset firstgid="1" source="{}"/>
{}</map>
"""
_LAYER = '<layer name="{}" width="{}" height="{}"><data encoding="csv">{}</data></layer>\n'


def measure(catalog: Catalog, seconds: float) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as home:
        return in_fresh_process(_measure, catalog, seconds, Path(home))


def enlarge_the_box(home: Path) -> None:
    """A correction, such as a player would write, since the box has too few models for the large map."""
    more = "".join(
        f"hostiles.{kind}.models = {count}\n"
        for kind, count in zip(_KINDS, SIZES["large"].groups, strict=True)
    )
    (home / "more-models.toml").write_text(f'game = "{GAME}"\n{more}', "utf-8")


def write_scenario(folder: Path, size: Size, seed: int) -> Path:
    """A lone combat, and beside it a map with obstructions, walls and cover that depend on the seed."""
    path, width, height = folder / f"hall-{size.columns}-{seed}.tmx", size.columns, size.rows + _MARGIN
    places = [(column, row - _MARGIN) for row in range(height) for column in range(width)]
    layers = "".join(
        _LAYER.format(name, width, height, ",".join(str(tiles.get(place, 0)) for place in places))
        for name, tiles in _painted(size, random.Random(seed)).items()
    )
    path.write_text(_MAP.format(width, height, f"{GAME}.tsx", layers), "utf-8")
    groups = ", ".join(f"{{ {kind} = {count} }}" for kind, count in zip(_KINDS, size.groups, strict=True))
    scenario = path.with_suffix(".toml")
    scenario.write_text(
        f'game = "{GAME}"\ntitle = "Hall"\n[setup]\nmap = "{path.name}"\ngroups = [{groups}]\nships = false\n',
        "utf-8",
    )
    return scenario


def _painted(size: Size, rng: random.Random) -> dict[str, dict[tuple[int, int], int]]:
    """Odd columns stay open, and so join everything up. Markers lie between the middle and the far end."""
    places = list(itertools.product(range(size.columns), range(size.rows)))
    middle, near, far = size.rows // 2, size.columns // 2 | 1, size.columns - 2 | 1
    markers = itertools.product((near, far), (size.rows // 4, size.rows * 3 // 4))
    inner = [(column, row) for column, row in places if column and column % 2 == 0]
    broken = rng.sample([(column, row) for column, row in inner if row % 2], len(places) // 12)
    return {
        "Terrain": dict.fromkeys(places, _FLOOR)
        | dict.fromkeys(broken, _OBSTRUCTED)
        | dict.fromkeys([(0, middle - 1), (0, middle), (0, middle + 1)], _MAGLEV),
        "Cover": dict.fromkeys(rng.sample(places, len(places) // 8), _COVER),
        "Walls": dict.fromkeys(rng.sample(inner, len(places) // 12), _WALL),
        "Pieces": {place: _FIRST_MARKER + index for index, place in enumerate(markers)}
        | {(far, -1): _PORTAL},
    }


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
