"""Warcry on the title menu. Its tools are imported when they are opened, to keep the launch quick."""

from functools import cache
from pathlib import Path

from systems.warcry import TITLE
from systems.window.listing import Listing, Tool
from systems.window.panels import Screen


def listing() -> Listing:
    """Each tool is made once, so that it is as the player left it when they come back."""
    table = "Place, turn and join terrain, and keep it as a Tiled map"
    warband = "Pick a warband, or import your own"
    return Listing(
        TITLE,
        [
            Tool("Set up your own table", table, cache(_table_editor)),
            Tool("Warband builder", warband, cache(_warband_builder), _holds_fighters),
        ],
    )


def _table_editor() -> Screen:
    from systems.warcry.panels.table_editor import TableEditor

    return TableEditor()


def _warband_builder() -> Screen:
    from systems.warcry.panels.builder import WarbandBuilder

    return WarbandBuilder()


def _holds_fighters(path: Path) -> bool:
    from systems.warcry.rosters.checking import is_ours

    return is_ours(path)
