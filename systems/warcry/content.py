"""Loads Warcry's content, checks warbands, and words both for the rule reference."""

import functools
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TypeVar

import msgspec

from assets import ROOT
from assets.corrections import Correctable
from assets.reader import read_record
from assets.rulebook import Rule
from ecs.errors import BadInput, suggestion
from systems.warcry.records import GROUPS, Card, Content, Group, Numbers, Profile, Warband, Weapon, Zone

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


def suits(card: Card, profile: Profile) -> bool:
    marks = set(profile.runemarks)
    return (
        card.faction in ("", "" if profile.imported else profile.faction)
        and marks >= set(card.runemarks)
        and marks.isdisjoint(card.never)
        and not (card.cost == "reaction" and "monster" in marks)
    )


def warband_faults(content: Content, warband: Warband) -> Iterator[str]:
    """Every reason why a warband may not be fielded."""
    limits = content.numbers or Numbers()
    fighters = [look_up(content.fighters, key, "fighter", warband.name) for key in warband.fighters]
    alliance = look_up(content.factions, warband.faction, "faction", warband.name).alliance
    if (points := sum(fighter.points for fighter in fighters)) > limits.points:
        yield f"it costs {points} points, and the limit is {limits.points}"
    if not limits.fighters[0] <= len(fighters) <= limits.fighters[1]:
        yield "it has {} fighters, and needs {} to {}".format(len(fighters), *limits.fighters)
    if not fighters or fighters[0].faction != warband.faction or "hero" not in fighters[0].runemarks:
        yield "its first fighter is its leader, and must be a Hero of its own faction"
    guests = [fighter for fighter in fighters if fighter.faction != warband.faction]
    for guest in guests:
        if look_up(content.factions, guest.faction, "faction", guest.name).alliance != alliance:
            yield f"{guest.name} is of another Grand Alliance"
        elif not {"hero", "ally", "thrall", "monster"} & set(guest.runemarks):
            yield f"{guest.name} is of another faction, and is no Hero, ally, thrall or monster"
    limited = guests if content.factions[warband.faction].all_heroes else fighters
    for what, count, most in (
        ("Heroes", sum("hero" in it.runemarks for it in limited), limits.heroes),
        ("allies", sum(bool({"hero", "ally"} & set(it.runemarks)) for it in guests), limits.allies),
        ("thralls", sum("thrall" in it.runemarks for it in fighters), limits.thralls),
        ("monsters", sum("monster" in it.runemarks for it in fighters), limits.monsters),
    ):
        if count > most:
            yield f"it has {count} {what}, and the limit is {most}"
    if warband.groups:
        yield from _group_faults(fighters, warband.groups)


def _group_faults(fighters: list[Profile], groups: tuple[Group, ...]) -> Iterator[str]:
    if len(groups) != len(fighters):
        yield f"it names the battle groups of {len(groups)} fighters, and has {len(fighters)}"
        return
    sizes = {group: groups.count(group) for group in GROUPS}
    for fighter, group in zip(fighters, groups, strict=True):
        if "monster" in fighter.runemarks and sizes.pop(group, 0) > 1:
            yield f"{fighter.name} is a monster, and must be alone in the {group.capitalize()}"
    if sizes and max(sizes.values()) - min(sizes.values()) > 1:
        listed = ", ".join(f"{group.capitalize()} {size}" for group, size in sizes.items())
        yield f"its battle groups must be as even as possible, and are {listed}"


def decline_text(profile: Profile) -> str:
    return "".join(
        f" From {row.taken} damage: Move {row.move}″, Damage {row.damage[0]}/{row.damage[1]}."
        for row in profile.damage_table
    )


def card_text(card: Card) -> str:
    """A card's text names its own numbers in braces, so that correcting one corrects the other."""
    return card.text.format_map(card.numbers)


def weapon_text(weapon: Weapon) -> str:
    return (
        f"Range {weapon.reach} · {weapon.attacks} attack{'s' * (weapon.attacks != 1)} · Strength {weapon.strength}"
        f" · Damage {weapon.damage[0]}/{weapon.damage[1]}"
    )


def _zone_text(zone: Zone) -> str:
    point = "({:g}, {:g})".format
    where = (
        f"along the edge from {point(*zone.at)} to {point(*zone.to)}" if zone.to else f"at {point(*zone.at)}"
    )
    return where + (f" in round {zone.round}" if zone.round > 1 else "")


def cards() -> Iterator[Rule]:
    content = bundled()
    rule = functools.partial(Rule, game="warcry")
    for kind, table in (("", content.abilities), ("Victory", content.victories), ("Twist", content.twists)):
        for key, card in table.items():
            owner = content.factions[card.faction].name if card.faction else ""
            heading = ", ".join(filter(None, (kind or card.cost.capitalize(), owner, *card.runemarks)))
            entry = rule(
                id=key if "." in key else f"warcry.{key}", title=card.name, text="", origin=card.origin
            )
            text = f"{heading}. {card_text(card)}"
            yield msgspec.structs.replace(entry, text=text, ruling=card.ruling, note=card.note)
    for key, it in content.fighters.items():
        text = (
            f"{content.factions[it.faction].name}, {it.points} points. Move {it.move}″, Toughness {it.toughness},"
            f" Wounds {it.wounds}. Runemarks: {', '.join(it.runemarks) or 'none'}. "
            + " ".join(f"{weapon.name}: {weapon_text(weapon)}." for weapon in it.weapons)
            + decline_text(it)
            + f" Base {it.base:g} mm, height {it.height:g}″."
        )
        yield rule(id=f"warcry.fighter.{key}", title=it.name, text=text, origin=it.origin, note=it.note)
    for key, band in content.warbands.items():
        members = [content.fighters[member] for member in band.fighters]
        text = f"{sum(it.points for it in members)} points: {'; '.join(it.name for it in members)}."
        yield rule(id=f"warcry.warband.{key}", title=band.name, text=text, origin=band.origin)
    for key, plan in content.deployments.items():
        zones = "; ".join(f"{group.capitalize()} {_zone_text(plan.zone(group))}" for group in GROUPS)
        text = f"Deployment map, in inches from the top left. {zones}. The other side's are turned half way round."
        text += f" The defender has these, in a territory {plan.territory:g}″ deep." * bool(plan.territory)
        for group in GROUPS:
            if (due := plan.round_of(group, attacking=True)) != plan.zone(group).round:
                text += f" The attacker's {group.capitalize()} comes in round {due}."
        yield rule(
            id=f"warcry.deployment.{key}", title=plan.name, text=text, origin=plan.origin, note=plan.note
        )
    for key, piece in content.pieces.items():
        yield rule(id=f"warcry.piece.{key}", title=piece.name, text=piece.text, origin=piece.origin)
