"""Blackstone Fortress maps of two sizes, generated as Tiled files, each with a lone combat to play on it."""

import itertools
import random
from pathlib import Path
from typing import NamedTuple

from maps.tilesets.blackstone import DESIGNS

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
_TILES = {design.file: number for number, design in enumerate(DESIGNS, 1)}
"""Tiled's number for each tile of our tileset."""

_MAP = """\
<map orientation="hexagonal" width="{}" height="{}" tilewidth="312" tileheight="270" hexsidelength="156"
 staggeraxis="x" staggerindex="even">
<tileset firstgid="1" source="{}"/>
{}</map>
"""
_LAYER = '<layer name="{}" width="{}" height="{}"><data encoding="csv">{}</data></layer>\n'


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
        "Terrain": dict.fromkeys(places, _TILES["floor-1"])
        | dict.fromkeys(broken, _TILES["crystals-1"])
        | dict.fromkeys([(0, middle - 1), (0, middle), (0, middle + 1)], _TILES["maglev"]),
        "Cover": dict.fromkeys(rng.sample(places, len(places) // 8), _TILES["cover-n"]),
        "Walls": dict.fromkeys(rng.sample(inner, len(places) // 12), _TILES["wall-n"]),
        "Pieces": {place: _TILES[f"marker-{number}"] for number, place in enumerate(markers, 1)}
        | {(far, -1): _TILES["portal"]},
    }
