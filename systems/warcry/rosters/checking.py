"""What `hexfray check` makes of a `fighters.json`, a Warcrier list or a saved warband."""

from pathlib import Path
from typing import Any

import msgspec

from assets.reader import read_text
from ecs.errors import BadInput
from systems.warcry.content import bundled
from systems.warcry.records import Content, Faction, Profile
from systems.warcry.rosters import community, shelf, warcrier
from systems.workshop import is_roster_json

LISTS = (".txt", ".md", "")
"""The endings of a file that is read as a Warcrier list."""


def is_ours(path: Path) -> bool:
    """Whether it looks like a `fighters.json`, a saved warband or a list, sound or not."""
    try:
        return is_roster_json(path) or (path.suffix.lower() in LISTS and warcrier.has_points(read_text(path)))
    except BadInput:
        return False


def list_in(pool: Content, path: Path) -> warcrier.Reading:
    text = read_text(path)
    try:
        return warcrier.read_list(pool, text)
    except BadInput as error:
        raise BadInput(error.cause, path, error.place) from error


def check_file(path: Path) -> dict[str, Any] | None:
    if path.suffix.lower() in LISTS:
        return _warband(*list_in(shelf.pool(), path))
    if not is_roster_json(path):
        return None
    data = community.read_json(path)
    if isinstance(data, dict) and "faction" in data:
        return _warband(shelf.roster_in(data, path), [])
    found = community.fighters_in(data, path)
    fighters = [_fighter(it, found.factions) for it in found.fighters.values()]
    return {"kind": "fighters", "game": "warcry", "factions": len(found.factions), "fighters": fighters}


def _fighter(profile: Profile, factions: dict[str, Faction]) -> dict[str, Any]:
    figures = ("name", "points", "move", "toughness", "wounds", "runemarks", "base")
    return {
        **{name: getattr(profile, name) for name in figures},
        "faction": factions[profile.faction].name,
        "alliance": factions[profile.faction].alliance,
        "weapons": [msgspec.structs.asdict(it) for it in profile.weapons],
    }


def _warband(roster: shelf.Roster, warnings: list[str]) -> dict[str, Any]:
    factions, faults = bundled().factions | roster.factions, shelf.faults(roster)
    fighters = [_fighter(shelf.profile_of(it), factions) | {"group": it.group} for it in roster.fighters]
    return {
        "kind": "warband",
        "game": "warcry",
        "name": roster.name,
        "faction": factions[roster.faction].name,
        "points": sum(it["points"] for it in fighters),
        "legal": not faults,
        "faults": faults,
        "warnings": warnings,
        "fighters": fighters,
    }
