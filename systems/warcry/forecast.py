"""The exact odds of an attack in a battle, with the fall, the pit and the machinery that may follow it."""

import functools
from collections import defaultdict
from collections.abc import Generator, Iterator
from fractions import Fraction
from typing import NamedTuple

from ecs.world import World
from maps.mat import INCH, Spot
from systems import falling
from systems.combat import exact
from systems.warcry import odds
from systems.warcry.rules import attacks, field, harm, hooks
from systems.warcry.rules.hooks import Attack, Peril

Harm = dict[int, Fraction]
"""The chance of each total of damage."""
FATAL = 10_000


class Forecast(NamedTuple):
    """Before any reaction. `blow`, the `perils`, `falls` and `unmoved` add up to 1."""

    mean: Fraction
    blow: Fraction
    """That the attack's own damage takes the target down."""
    perils: tuple[tuple[Peril, Fraction], ...]
    """That each danger does instead. A faller is put wherever is worst for it."""
    falls: Fraction
    """That it falls and lives."""

    @property
    def taken_down(self) -> Fraction:
        return self.blow + sum(chance for _, chance in self.perils)

    @property
    def unmoved(self) -> Fraction:
        return 1 - self.taken_down - self.falls


def _sum(first: Harm, second: Harm) -> Harm:
    total: Harm = defaultdict(Fraction)
    for damage, chance in first.items():
        for more, share in second.items():
            total[damage + more] += chance * share
    return total


@functools.cache
def _dice(count: int) -> Harm:
    total: Harm = defaultdict(Fraction)
    for faces, chance in exact(lambda: odds.roll_damage("damage", count)).items():
        total[sum(faces)] += chance
    return total


@functools.cache
def _impact(table: tuple[int, ...], modifier: int) -> Harm:
    total: Harm = defaultdict(Fraction)
    for rolled, chance in exact(lambda: falling.impact(table, 1, modifier)).items():
        total[rolled.damage] += chance
    return total


@functools.cache
def _failure(fails_on: int) -> Fraction:
    return sum(
        (chance for (_, failed), chance in exact(lambda: falling.falling_test(fails_on)).items() if failed),
        Fraction(),
    )


def landing_harm(world: World, fighter: int, spot: Spot) -> tuple[bool, bool, bool]:
    """Whether landing there is fatal, is beside deadly terrain, and means an impact roll."""
    body = field.bodies(world)[fighter]
    there = body.at(spot)
    return (
        bool(field.doom(world, there)),
        bool(harm.deadly_near(world, fighter, there)),
        falling.hurts(body.z - spot[2]),
    )


def _worst_fall(world: World, fighter: int) -> Generator[None, None, Harm | None]:
    """What a fall would do at the worst of the landing spots that are offered. None if it would stay put."""
    body, ground = field.bodies(world)[fighter], field.terrain(world)
    radii = 3 if field.marked(world, fighter, "monster") else 2
    zone = body._replace(z=0, radius=radii * body.radius + harm.furthest_fall(world, fighter))
    worst = (
        bool(field.doom(world, zone)),
        any(field.deadly(world, solid, fighter) for solid in ground.close_to(zone, INCH)),
        falling.hurts(body.z),
    )
    kinds = set()
    for spot in harm.landings(world, fighter).search():
        yield
        if spot:
            kinds.add(kind := landing_harm(world, fighter, spot))
            if kind == worst or kind[0]:
                break
    if not kinds:
        return None if ground.surface(body.spot) else {FATAL: Fraction(1)}
    fatal, deadly, hard = max(kinds)
    impact = _impact(field.numbers(world).impact, harm.impact_modifier(world, fighter)[0])
    return {FATAL: Fraction(1)} if fatal else _sum(impact if hard else _dice(0), _dice(int(deadly)))


class Forecaster:
    """For one state of the world. Where each target could fall is worked out once."""

    def __init__(self, world: World) -> None:
        self.world = world
        self._dangers: dict[int, list[tuple[Peril, Harm]]] = {}
        self._known: dict[tuple[odds.Strike, int, tuple[Peril, ...]], Forecast] = {}

    def survey(self, target: int) -> Iterator[None]:
        """Work out its dangers one landing spot at a time, so that a window can draw in between."""
        if target not in self._dangers:
            found = []
            for peril in attacks.perils(self.world, target):
                damage = {FATAL: Fraction(1)} if peril.result == "doom" else _dice(peril.dice)
                if (
                    result := (yield from _worst_fall(self.world, target))
                    if peril.result == "fall"
                    else damage
                ):
                    found.append((peril, result))
            self._dangers[target] = found

    def dangers(self, target: int) -> list[tuple[Peril, Harm]]:
        for _ in self.survey(target):
            pass
        return self._dangers[target]

    def of(self, attack: Attack) -> Forecast:
        sequels = hooks.SEQUELS.apply(self.world, (attack.attacker,), (), attack)
        key = attack.strike, attack.target, sequels
        if key not in self._known:
            self._known[key] = self._work_out(attack, sequels)
        return self._known[key]

    def _work_out(self, attack: Attack, sequels: tuple[Peril, ...]) -> Forecast:
        chances, wounds = odds.spread(attack.strike), field.wounds_left(self.world, attack.target)
        alive = {
            (damage, critical, False): chance
            for (damage, critical), chance in chances.items()
            if damage < wounds
        }
        perils = []
        for peril, result in (*self.dangers(attack.target), *((it, {FATAL: Fraction(1)}) for it in sequels)):
            later: dict[tuple[int, bool, bool], Fraction] = defaultdict(Fraction)
            killed = Fraction()
            for (damage, critical, fell), chance in alive.items():
                failed = chance * _failure(peril.fails_on) * (critical or not peril.needs_critical)
                later[damage, critical, fell] += chance - failed
                for more, share in result.items() if failed else ():
                    if damage + more >= wounds:
                        killed += failed * share
                    else:
                        later[damage + more, critical, fell or peril.result == "fall"] += failed * share
            alive = later
            perils.append((peril, killed))
        falls = sum((chance for (_, _, fell), chance in alive.items() if fell), Fraction())
        return Forecast(odds.mean(chances), odds.at_least(chances, wounds), tuple(perils), falls)
