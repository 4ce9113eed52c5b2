"""Making an attack, and telling why it went as it did."""

from __future__ import annotations

from typing import Any

from ecs.chance import Flow, Roll
from ecs.components import Position
from ecs.world import World
from systems.blackstone.records import Pool, Weapon
from systems.blackstone.rules.dice import BLANK, RESULTS, SUCCESS, SecondChance, inspired_reroll
from systems.blackstone.rules.harm import HARMS, WOUND, after_damage, hurt, inflict
from systems.blackstone.rules.moments import DEFENDED, INFLICTED, REROLLED
from systems.blackstone.rules.reckoning import luck_of
from systems.blackstone.rules.shots import PLAINLY, Manner, Settled, Shot, line_up, settle
from systems.blackstone.rules.state import (
    at,
    card_of,
    grant,
    has_rule,
    in_play,
    is_explorer,
    name,
    revoke,
    title_of,
)
from systems.movement import occupants

STUNNED = "blackstone.stun"


def attack(
    world: World,
    attacker: int,
    target: int,
    weapon_key: str,
    weapon: Weapon,
    manner: Manner = PLAINLY,
    why: str = "",
) -> Flow[None]:
    """One attack with a weapon: on the target, or on each model in its hex. `why` says how it was chosen."""
    victims = [target]
    if weapon.whole_hex and world.has(target, Position):
        victims += [other for other in occupants(world)[at(world, target)] if other != target]
        if len(victims) > 1:
            world.count("blackstone.whole-hex")
    for victim in victims:
        if in_play(world, attacker) and in_play(world, victim):
            yield from _resolve(world, line_up(world, attacker, victim, weapon_key, weapon, manner), why)


def hazard_attack(world: World, target: int, source: str, dice: Pool, rule: str) -> Flow[None]:
    """An attack that no model makes."""
    yield from _resolve(world, line_up(world, 0, target, "", Weapon(source, (dice, dice, dice))), "", rule)


def _resolve(world: World, shot: Shot, why: str, rule: str = "blackstone.attack") -> Flow[None]:
    attacker, target = card_of(world, shot.attacker), card_of(world, shot.target)

    def defend_again(hit: int) -> SecondChance | None:
        if not is_explorer(world, target):
            return None
        stake = f" against {HARMS[hit]} from {_source(world, shot)}"
        offer = inspired_reroll(world, target, hit - 1, stake)

        def unless_safe(roll: Roll, result: int) -> Flow[bool]:
            return result < hit and offer is not None and (yield from offer(roll, result))

        return unless_safe

    attack_again = None
    if is_explorer(world, attacker):
        stake = f" on {name(world, shot.target)}" + (", in cover" if shot.cover else "")
        attack_again = inspired_reroll(world, attacker, SUCCESS if shot.cover else BLANK, stake)
    settled = yield from settle(shot, attack_again, defend_again)

    for card, rolled in ((attacker, settled.attack), (target, settled.defence)):
        if rolled and rolled.reroll and rolled.reroll != "blackstone.inspiration-reroll":
            world.count(rolled.reroll)
            yield from REROLLED.run(world, (card,), rolled.reroll)
    for applied in _always_at_work(shot):
        world.count(applied)
    if settled.hit != settled.attack.result:
        world.count("blackstone.cover")
    if settled.defence:
        world.count("blackstone.defence")

    title = detail = ""
    if world.events is not None:
        title, detail = _title(world, shot, settled), f"{why} {_detail(world, shot, settled)}".strip()
    throws = settled.attack.throws + (settled.defence.throws if settled.defence else ())
    event: dict[str, Any] = {
        "actor": shot.attacker,
        "show": "attack" if shot.attacker else "",
        "throws": throws,
    }
    event["luck"] = luck_of(world, shot, settled)
    if settled.harm:
        yield from inflict(world, shot.target, settled.harm, rule, title, detail, shot.weapon_key, **event)
        yield from INFLICTED.run(world, (attacker,), shot)
        yield from after_damage(world, shot.target)
        if shot.weapon.stuns and in_play(world, shot.target):
            yield from _stun(world, shot)
    else:
        world.emit(rule, title, detail, target=shot.target, pop="Saved" if settled.hit else "Miss", **event)
    if settled.defence and in_play(world, shot.target):
        yield from DEFENDED.run(world, (target,), shot, settled.defence.result)
    if shot.weapon.backfires and settled.attack.result == BLANK:
        title = f"{name(world, attacker)}'s weapon overheats"
        yield from hurt(world, attacker, WOUND, "behaviour.overcharge", title, "Nothing but blanks: a wound.")


def _stun(world: World, shot: Shot) -> Flow[None]:
    who = name(world, shot.target)
    if has_rule(world, shot.target, STUNNED):
        title, detail = f"{who} is stunned again", "It takes a wound instead."
        yield from inflict(
            world, shot.target, WOUND, STUNNED, title, detail, shot.weapon_key, actor=shot.attacker
        )
    else:
        grant(world, shot.target, STUNNED)
        world.emit(
            STUNNED, f"{who} is stunned", "It loses its next activation.", target=shot.target, pop="Stunned"
        )


def shakes_off_stun(world: World, hostile: int) -> bool:
    """A stunned hostile spends its activation recovering. Says whether this one did."""
    if stunned := has_rule(world, hostile, STUNNED):
        revoke(world, hostile, STUNNED)
        title = f"{name(world, hostile)} shakes off the stun"
        world.emit(STUNNED, title, "That takes its activation.", actor=hostile)
    return stunned


def _always_at_work(shot: Shot) -> list[str]:
    """The rules that changed a shot whatever the dice showed: all but those that only offer a re-roll."""
    offers = {shot.reroll, shot.defence_reroll} - {shot.cover_lost_to}
    return [rule for rule in shot.rules if rule not in offers]


def _source(world: World, shot: Shot) -> str:
    return name(world, shot.attacker) if shot.attacker else shot.weapon.name


def _title(world: World, shot: Shot, settled: Settled) -> str:
    source, target = _source(world, shot), name(world, shot.target)
    if settled.hit and not settled.harm:
        return f"{target} fends off {source if shot.attacker else source.replace('The ', 'the ', 1)}"
    return f"{source} {('misses', 'wounds', 'grievously wounds')[settled.harm]} {target}"


def _detail(world: World, shot: Shot, settled: Settled) -> str:
    used = f"{shot.weapon.name}, range {shot.distance}" if shot.attacker else "Attack"
    parts = [f"{used}: {settled.attack.text}"]
    if settled.attack.reroll:
        parts[0] += f" ({title_of(settled.attack.reroll)})"
    if settled.hit != settled.attack.result:
        parts.append(f"Cover makes it a {RESULTS[settled.hit]}")
    if settled.defence:
        parts.append(f"Defence: {settled.defence.text}")
        if settled.defence.reroll:
            parts[-1] += f" ({title_of(settled.defence.reroll)})"
    parts += (
        title_of(rule) + (": no cover" if rule == shot.cover_lost_to else "")
        for rule in _always_at_work(shot)
    )
    return ". ".join(parts) + "."
