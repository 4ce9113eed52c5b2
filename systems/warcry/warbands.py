"""Which cards a fighter has, and what makes a warband legal."""

from collections.abc import Iterator

from systems.warcry.content import look_up
from systems.warcry.records import GROUPS, Card, Content, Group, Numbers, Profile, Warband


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
