"""Finds the maps, scenarios and corrections in the user's folder."""

import contextlib
import functools
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from assets.reader import read_toml
from ecs.errors import BadInput
from ecs.home import home

FOLDERS = ("corrections", "maps", "scenarios")
MAP_SUFFIXES = (".tmx", ".tmj")
MAX_FILES = 500
_DEEPEST = 3
_SCENARIO_KEYS = {"title", "setup", "answers", "expect"}


class Stamp(NamedTuple):
    """A file as it is now. Saving it again gives another stamp."""

    path: Path
    size: int
    changed: int

    @property
    def is_map(self) -> bool:
        return self.path.suffix.lower() in MAP_SUFFIXES


def stamp_of(path: Path) -> Stamp:
    try:
        status = path.stat()
    except (OSError, ValueError):
        return Stamp(path, -1, 0)
    return Stamp(path, status.st_size, status.st_mtime_ns)


def own_files() -> tuple[Stamp, ...]:
    """Every TOML file and map in the user's folder and its `FOLDERS`, by name. It is cheap enough for a frame."""
    return tuple(stamp_of(Path(name)) for name in sorted(_names(str(home()), 0))[: MAX_FILES + 1])


def _names(folder: str, depth: int) -> Iterator[str]:
    with contextlib.suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            name = entry.name.lower()
            if name.startswith((".", "~")) or name == "tilesets":
                continue
            if name.endswith((".toml", *MAP_SUFFIXES)):
                yield entry.path
            elif (0 < depth < _DEEPEST or (not depth and name in FOLDERS)) and entry.is_dir():
                yield from _names(entry.path, depth + 1)


@functools.lru_cache(maxsize=MAX_FILES)
def toml_of(stamp: Stamp) -> dict[str, Any] | BadInput:
    try:
        return read_toml(stamp.path)
    except BadInput as error:
        return error


def corrected_game(data: dict[str, Any]) -> str:
    """The game that a TOML file corrects, or "" if it is not a correction: that names a game, and has no title."""
    game = data.get("game")
    return game.lower() if isinstance(game, str) and not _SCENARIO_KEYS & data.keys() else ""


def shown(error: BadInput) -> str:
    """An error with its file named from the user's folder."""
    file = Path(error.file or "")
    short = file.relative_to(home()).as_posix() if file.is_relative_to(home()) else error.file
    return str(BadInput(error.cause, short, error.place))
