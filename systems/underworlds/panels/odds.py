"""The odds of an attack, as a player reads them before committing."""

import math
from typing import NamedTuple

from ecs.world import World
from maps.hexes import Hex
from systems.combat import percent
from systems.underworlds.field import field_of, lethal_hexes
from systems.underworlds.rules import dice, fighters, hands
from systems.underworlds.rules.combat import drive_back_paths
from systems.underworlds.rules.fighters import health, name, stats
from systems.underworlds.rules.moving import perils
from systems.underworlds.rules.objectives import View, is_met
from systems.underworlds.rules.strikes import Strike, size_up, targets
from systems.window.column import Column
from systems.window.context import Context
from systems.wording import plural

_MOST_SHOWN = 3
_SPELL_STATS = ("damage", "knockback", "reroll-casting", "bounty")
_ATTACK_STATS = ("damage", "knockback", "dice", "cleave", "ensnare", "innate-fury", "reroll-attack", "bounty")


class Aim(NamedTuple):
    """An attack, with the worst that driving its target back could add."""

    strike: Strike
    pitfalls: int
    """How many lethal hexes the target could be driven into, unless that would add nothing."""
    snares: bool
    """Whether any roll leaves the target standing, to be driven into a lethal hex."""
    kill: float
    promise: float
    """What attacks are ranked by."""


def aim(world: World, strike: Strike, origin: Hex) -> Aim:
    target, chances = strike.target, dice.odds(strike.contest)
    far = field_of(world).distances(fighters.places(world)[target])
    after_hit = after_draw = 0
    if not strike.guard and any(0 < far[at] <= 1 + strike.knockback for at in lethal_hexes(world)):
        paths = drive_back_paths(world, strike.attacker, target, 1 + strike.knockback, origin).values()
        after_hit = max((perils(world, it) for it in paths), default=0)
        after_draw = max((perils(world, it[:2]) for it in paths), default=0)
    results = (
        (float(chances.critical), strike.critical_damage + after_hit),
        (float(chances.hit - chances.critical), strike.damage + after_hit),
        (float(chances.draw), after_draw),
    )
    left = health(world, target)
    kill = sum(chance for chance, damage in results if damage >= left)
    mean = sum(chance * min(damage, left) for chance, damage in results)
    return Aim(
        strike,
        after_hit if strike.damage < left else after_draw * (after_draw >= left),
        bool(after_hit and strike.damage < left) or bool(after_draw and chances.draw),
        kill,
        round(3 * kill + mean, 6),
    )


def aims_from(world: World, fighter: int, at: Hex, charge: bool) -> list[Aim]:
    """The attacks that could be made from a hex, the most promising first."""
    strikes = (size_up(world, fighter, *it, at, charge) for it in targets(world, fighter, at))
    return sorted((aim(world, it, at) for it in strikes), key=lambda it: -it.promise)


def headline(world: World, aim: Aim) -> str:
    strike = aim.strike
    if strike.damage + aim.pitfalls >= health(world, strike.target):
        return f"{percent(aim.kill)} to take out"
    lethal = f" + {aim.pitfalls} lethal" * bool(aim.pitfalls)
    return f"{percent(dice.odds(strike.contest).hit)} for {strike.damage} damage{lethal}"


def _factors(world: World, aim: Aim) -> list[str]:
    strike = aim.strike
    attack, defence, trapped = strike.contest
    ours, theirs = strike.supporters
    telling = _SPELL_STATS if strike.weapon.spell else _ATTACK_STATS
    helping = dict.fromkeys(
        card.name for card in strike.cards if any(it.stat in telling for it in card.boosts)
    )
    armour = [card.name for card, it in stats(world, strike.target).boosts if it.stat == "resist"]
    factors = (
        (f"Support {ours} to {theirs}", ours or theirs),
        ("Target on Guard", strike.guard),
        ("Trapped: a draw hits", trapped),
        (f"Drive back into a lethal hex: +{aim.pitfalls} damage", aim.pitfalls),
        (", ".join(map(str.title, strike.keywords)), strike.keywords),
        ("Scything: then each other adjacent enemy", "scything" in strike.weapon.keywords),
        (f"{strike.critical_damage} damage on a critical", strike.critical_damage > strike.damage),
        ("Horn: re-roll any dice", strike.horn),
        (f"You re-roll {len(attack.rerolls)}", attack.rerolls and not strike.horn),
        (f"They re-roll {len(defence.rerolls)}", defence.rerolls),
        ("Innate Fury", attack.innate),
        (f"Knockback {strike.knockback}", strike.knockback),
        (f"With {', '.join(helping)}", helping),
        (f"Damage is after its {', '.join(armour)}", armour),
        ("Once a game", "once" in strike.weapon.keywords),
    )
    found = [words for words, holds in factors if holds]
    own = fighters.friends(world, fighters.seats(world)[strike.attacker])
    if any("ritual" in fighters.tokens(world, it) for it in own) and not (strike.weapon.spell or strike.horn):
        helped = strike.contest._replace(attack=attack._replace(rerolls=(*attack.rerolls, 1)))
        found.append(f"{percent(dice.odds(helped).hit)} to hit with a Ritual re-roll")
    return found


def _surges(world: World, seat: int, aim: Aim) -> list[str]:
    """The objectives in a hand that the attack itself could score."""
    strike = aim.strike
    outright = strike.critical_damage >= health(world, strike.target)
    triggers = {"kill": outright, "cast": strike.weapon.spell, "enemy-pushed-into-lethal": aim.snares}
    return [
        card.name
        for card in hands.held(world, seat, "objective")
        if triggers.get(card.on or "")
        and strike.tags.issuperset(card.when)
        and is_met(View(world, seat), card)
    ]


def _taking_out(kill: float, hit: float) -> str:
    """A sentence, since a fourth bar would be read as a fourth result."""
    part = (
        "the hits above"
        if math.isclose(kill, hit)
        else "the hits and draws"
        if kill > hit
        else "the critical hits"
    )
    return f"{percent(kill)} to take out: {part}." if kill else ""


def explain(ctx: Context, column: Column, aim: Aim) -> None:
    world, strike = ctx.world, aim.strike
    (attack, defence, _), target = strike.contest, strike.target
    chances = dice.odds(strike.contest)
    column.text(f"{strike.weapon.name} at {name(world, target)}", "strong", "gold", gap=1)
    shield = "Block or Dodge" if strike.guard else stats(world, target).symbol.title()
    rolls = f"{attack.dice} {strike.weapon.symbol.title()} against {defence.dice} {shield}"
    column.note(f"{rolls}\n{strike.damage} damage, and it has {plural(health(world, target), 'wound')} left")
    rows = [
        ("Hit", float(chances.hit), "orange"),
        ("Draw", float(chances.draw), "blue"),
        ("Miss", float(chances.miss), "grey"),
    ]
    column.odds(rows)
    column.text(_taking_out(aim.kill, float(chances.hit)), "entry", "gold", gap=3)
    column.note(" · ".join(_factors(world, aim)), "teal")
    seat = fighters.seats(world)[strike.attacker]
    if seat == ctx.seat and (surges := _surges(world, seat, aim)):
        column.note(f"Can score {', '.join(surges)}", "green")


def explain_all(ctx: Context, column: Column, aims: list[Aim]) -> None:
    """The best in full, and the next few in a line each."""
    explain(ctx, column, aims[0])
    for it in aims[1 : _MOST_SHOWN + 1]:
        whom = name(ctx.world, it.strike.target)
        column.note(f"Or {it.strike.weapon.name} at {whom}: {headline(ctx.world, it)}.")
