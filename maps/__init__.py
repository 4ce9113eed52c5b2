"""Tiled maps, their reader, and the geometry of hexes and mats."""

import difflib
from pathlib import Path

from ecs.errors import BadInput

FOLDER = Path(__file__).resolve().parent
TILESETS = FOLDER / "tilesets"


def map_names() -> list[str]:
    """The maps that come with the program, such as "blackstone/lair"."""
    return sorted(f"{path.parent.name}/{path.stem}" for path in FOLDER.glob("*/*.tmx"))


def map_path(name: str) -> Path:
    """The file of one of `map_names`."""
    names = map_names()
    if name not in names:
        hint = "".join(f'; did you mean "{near}"?' for near in difflib.get_close_matches(name, names, 1))
        raise BadInput(f'there is no map called "{name}"{hint}')
    return FOLDER / f"{name}.tmx"
