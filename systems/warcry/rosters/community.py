"""Reads the community's `fighters.json` (the warcry_data project) into profiles."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any

import msgspec

from assets.reader import convert, folded, read_text
from ecs.errors import BadInput
from systems.warcry.records import Content, Count, Faction, Numbers, Profile, Stat, Weapon
from systems.wording import one_line

Words = Annotated[str, msgspec.Meta(max_length=120)]
MOST_RECORDS = 10_000
BASES = {25: 1.2, 28.5: 1.4, 32: 1.6, 40: 2.0, 50: 2.5, 60: 3.0, 80: 3.5, 105: 4.5, 130: 5.0, 160: 6.0}
"""The usual sizes in millimetres, each with the height that a miniature on it is given."""
_WEAPONS = {"": "Weapon", "Ranged": "Ranged weapon", "Reach": "Reach weapon", "Unarmed": "Unarmed blows"}
_BY_WOUNDS = ((10, 25), (14, 28.5), (22, 32), (29, 40), (34, 50), (100, 60))


class _Weapon(msgspec.Struct):
    max_range: Stat
    attacks: Annotated[int, msgspec.Meta(ge=1, le=20)]
    strength: Stat
    dmg_hit: Count
    dmg_crit: Count
    min_range: Count = 0
    runemark: Words = ""


class _Fighter(msgspec.Struct):
    name: Words
    warband: Words
    grand_alliance: Words
    points: Count
    movement: Annotated[int, msgspec.Meta(ge=1, le=30)]
    toughness: Stat
    wounds: Stat
    weapons: Annotated[tuple[_Weapon, ...], msgspec.Meta(min_length=1, max_length=6)]
    runemarks: Annotated[tuple[Words, ...], msgspec.Meta(max_length=12)] = ()


def slug(name: str) -> str:
    """What is left of a name without its case, accents and punctuation."""
    return "-".join(re.findall(r"[^\W_]+", re.sub("['’‘`´]", "", folded(name.replace("&", " and ")))))


def on_base(profile: Profile, base: float) -> Profile:
    height = BASES[min(BASES, key=lambda size: abs(size - base))]
    return msgspec.structs.replace(profile, base=base, height=height)


def read_json(path: Path) -> Any:
    try:
        return msgspec.json.decode(read_text(path))
    except msgspec.DecodeError as error:
        raise BadInput(f"is not valid JSON, or is cut short ({error})", path) from error
    except RecursionError as error:
        raise BadInput("is nested too deeply", path) from error


def fighters_in(data: object, path: Path) -> Content:
    """Every record, keyed `faction/name`. One that cannot be understood refuses the whole file."""
    if not isinstance(data, list) or not 0 < len(data) <= MOST_RECORDS:
        raise BadInput(f"fighters.json is a list of 1 to {MOST_RECORDS:,} fighters, and this is not", path)
    content = Content()
    for number, raw in enumerate(data, 1):
        name = raw.get("name") if isinstance(raw, dict) else None
        place = f"fighter {number}" + (f" ({one_line(name)[:60]})" if isinstance(name, str) else "")
        record = convert(raw, _Fighter, path, place)
        faction, alliance = slug(record.warband), slug(record.grand_alliance)
        if not (slug(record.name) and faction and alliance):
            raise BadInput("its name, warband and grand_alliance cannot be empty", path, place)
        if any(it.min_range >= it.max_range for it in record.weapons):
            raise BadInput("a weapon's min_range must be less than its max_range", path, place)
        title = one_line(record.warband).capitalize() if faction == alliance else one_line(record.warband)
        if content.factions.setdefault(faction, Faction(title, alliance)).alliance != alliance:
            raise BadInput(f"{title} is in two Grand Alliances", path, place)
        profile = _profile(record, faction)
        if content.fighters.setdefault(f"{faction}/{slug(record.name)}", profile) != profile:
            raise BadInput(f"{title} has another fighter of this name, with other figures", path, place)
    for faction in content.factions:
        heroes = ["hero" in it.runemarks for it in content.fighters.values() if it.faction == faction]
        if all(heroes) and len(heroes) > Numbers().heroes:
            content.factions[faction] = msgspec.structs.replace(content.factions[faction], all_heroes=True)
    return content


def _profile(record: _Fighter, faction: str) -> Profile:
    marks = tuple(filter(None, map(slug, record.runemarks)))
    base = next(size for wounds, size in _BY_WOUNDS if record.wounds <= wounds)
    base = 105 if "monster" in marks else 60 if "mount" in marks else base
    weapons = tuple(
        Weapon(name, it.max_range, it.attacks, it.strength, (it.dmg_hit, it.dmg_crit), it.min_range)
        for name, it in zip(_weapon_names(record.weapons), record.weapons, strict=True)
    )
    figures = record.points, record.movement, record.toughness, record.wounds
    return Profile(one_line(record.name), faction, *figures, base, BASES[base], weapons, marks, imported=True)


def _weapon_names(weapons: Iterable[_Weapon]) -> list[str]:
    """The file gives only an icon, which two weapons may share."""
    icons = (one_line(it.runemark).capitalize() for it in weapons)
    names = [_WEAPONS.get(icon, icon) for icon in icons]
    return [f"{it} {n}" for n, it in enumerate(names, 1)] if len(set(names)) < len(names) else names
