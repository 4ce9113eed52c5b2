"""Reads Warcry's content, and lays the player's corrections over it."""

import functools
from collections.abc import Mapping
from pathlib import Path
from typing import TypeVar

from assets import ROOT
from assets.corrections import Correctable
from assets.reader import read_record
from ecs.errors import BadInput, suggestion
from systems.warcry.records import Content

T = TypeVar("T")
TABLES = tuple(name for name in Content.__struct_fields__ if name != "numbers")


def merged(base: Content, extra: Content | None) -> Content:
    if extra is None:
        return base
    tables = {name: getattr(base, name) | getattr(extra, name) for name in TABLES}
    return Content(**tables, numbers=extra.numbers or base.numbers)


@functools.cache
def shipped() -> Content:
    files = sorted((ROOT / "warcry").glob("*.toml"))
    return functools.reduce(merged, (read_record(path, Content) for path in files), Content())


def _settle(content: Content, folder: Path) -> Content:
    from systems.warcry.content_check import settle

    return settle(content, folder)


_STATED_BY = {
    "warcry.battle-round": "numbers.rounds",
    "warcry.initiative": "numbers.initiative_dice",
    "warcry.impact": "numbers.impact",
    "warcry.deployment": "numbers.deployment",
    "warcry.objectives": "numbers.objective",
    "warcry.disengage": "numbers.disengage",
    "warcry.treasure": "numbers.treasure_slows numbers.treasure_least",
    "warcry.warbands": " ".join(
        f"numbers.{it}" for it in ("points", "fighters", "heroes", "allies", "thralls", "monsters")
    ),
}
CORRECTIONS = Correctable("warcry", shipped, _settle, _STATED_BY)


def bundled() -> Content:
    """With the player's corrections."""
    return CORRECTIONS.current().content


def look_up(table: Mapping[str, T], key: str, what: str, place: str) -> T:
    if key not in table:
        hint = suggestion(key, table) or f"; choose from {', '.join(table)}"
        raise BadInput(f"there is no {what} {key!r}{hint}", place=place)
    return table[key]
