"""The odds of an attack, as a player reads them before committing."""

from ecs.world import World
from maps.hexes import Hex
from systems.combat import percent
from systems.underworlds.rules import dice, fighters
from systems.underworlds.rules.fighters import health, name, stats
from systems.underworlds.rules.strikes import Strike, kill_chance, size_up, targets
from systems.window.column import Column
from systems.wording import plural

_MOST_SHOWN = 3


def strikes_from(world: World, fighter: int, at: Hex, charge: bool, target: int = 0) -> list[Strike]:
    """The attacks that could be made from a hex, the most damaging first."""
    options = (it for it in targets(world, fighter, at) if target in (0, it[1]))
    return sorted(
        (size_up(world, fighter, *it, at, charge) for it in options), key=lambda it: -promise(world, it)
    )


def promise(world: World, strike: Strike) -> float:
    return 3 * kill_chance(world, strike) + float(dice.odds(strike.contest).hit) * strike.damage


def headline(world: World, strike: Strike) -> str:
    kills, hit = kill_chance(world, strike), percent(dice.odds(strike.contest).hit)
    return (
        f"{hit} to take out"
        if strike.damage >= health(world, strike.target) and kills
        else f"{hit} for {strike.damage} damage"
    )


def _factors(world: World, strike: Strike) -> list[str]:
    attack, defence, trapped = strike.contest
    ours, theirs = strike.supporters
    factors = (
        (f"Support {ours} to {theirs}", ours or theirs),
        ("Target on Guard", strike.guard),
        ("Trapped: a draw hits", trapped),
        (", ".join(map(str.title, strike.keywords)), strike.keywords),
        ("Horn: re-roll any dice", strike.horn),
        (f"You re-roll {len(attack.rerolls)}", attack.rerolls and not strike.horn),
        (f"They re-roll {len(defence.rerolls)}", defence.rerolls),
        ("Innate Fury", attack.innate),
        (f"Knockback {strike.knockback}", strike.knockback),
    )
    found = [words for words, holds in factors if holds]
    own = fighters.friends(world, fighters.seats(world)[strike.attacker])
    if any("ritual" in fighters.tokens(world, it) for it in own) and not (strike.weapon.spell or strike.horn):
        helped = strike.contest._replace(attack=attack._replace(rerolls=(*attack.rerolls, 1)))
        found.append(f"{percent(dice.odds(helped).hit)} with a Ritual re-roll")
    return found


def explain(world: World, column: Column, strike: Strike) -> None:
    (attack, defence, _), target = strike.contest, strike.target
    chances = dice.odds(strike.contest)
    column.text(f"{strike.weapon.name} at {name(world, target)}", "strong", "gold", gap=1)
    shield = "Block or Dodge" if strike.guard else stats(world, target).symbol.title()
    rolls = f"{attack.dice} {strike.weapon.symbol.title()} against {defence.dice} {shield}"
    column.note(f"{rolls}. {strike.damage} damage; {plural(health(world, target), 'wound')} left.")
    rows = [
        ("Hit", float(chances.hit), "orange"),
        ("Draw", float(chances.draw), "blue"),
        ("Miss", float(chances.miss), "grey"),
    ]
    if kills := kill_chance(world, strike):
        rows.append(("Out of action", kills, "red"))
    column.odds(rows)
    column.note(" · ".join(_factors(world, strike)), "teal")


def explain_all(world: World, column: Column, strikes: list[Strike]) -> None:
    """The best in full, and the next few in a line each."""
    explain(world, column, strikes[0])
    for strike in strikes[1 : _MOST_SHOWN + 1]:
        column.note(f"Or {strike.weapon.name} at {name(world, strike.target)}: {headline(world, strike)}.")
