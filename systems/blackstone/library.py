"""Reads the bundled cards, tables and maps."""

import functools
from pathlib import Path
from typing import Any

from assets import ROOT
from assets.reader import convert, read_toml
from ecs.errors import BadInput
from maps import map_path
from maps.board import HexBoard
from systems.blackstone.map_check import problems
from systems.blackstone.records import Library

FOLDER = ROOT / "blackstone"


@functools.cache
def content() -> Library:
    """Every card and table, without any map."""
    data: dict[str, Any] = {}
    for path in sorted(FOLDER.glob("*.toml")):
        data |= read_toml(path)
    return convert(data, Library, FOLDER)


def playable_board(path: Path) -> HexBoard:
    # PyTMX loads pygame, which listing scenarios or rules should not wait for.
    from maps.hex_reader import read_board

    board = read_board(path)
    if faults := problems(board):
        raise BadInput(
            " ".join(fault.text for fault in faults[:3]),
            path,
            "hex {}, {}".format(*faults[0].at) if faults[0].at else "",
        )
    return board


@functools.cache
def bundled_board(name: str) -> HexBoard:
    return playable_board(map_path(name))
