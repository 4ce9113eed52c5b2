"""Fighters, cards and deployment maps in words, for the rule reference and the panels."""

import functools
from collections.abc import Iterator

from assets.rulebook import Rule
from systems.warcry.content import bundled
from systems.warcry.records import GROUPS, Profile, Weapon, Zone
from systems.wording import plural


def decline_text(profile: Profile) -> str:
    return "".join(
        f" From {row.taken} damage: Move {row.move}″, Damage {row.damage[0]}/{row.damage[1]}."
        for row in profile.damage_table
    )


def weapon_text(weapon: Weapon) -> str:
    return (
        f"Range {weapon.reach} · {plural(weapon.attacks, 'attack')} · Strength {weapon.strength}"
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
            rule_id, text = key if "." in key else f"warcry.{key}", f"{heading}. {card.full_text}"
            yield Rule(rule_id, "warcry", card.name, text, card.origin, card.ruling, card.note)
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
