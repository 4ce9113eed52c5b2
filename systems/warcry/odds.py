"""The roll of an attack, and its exact odds. It needs no battle, so the terminal uses it too."""

import functools
from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from ecs.chance import D6, Flow, Roll
from systems.combat import exact

Spread = dict[tuple[int, bool], Fraction]
"""The chance of each total of damage, with and without a critical hit."""


class Strike(NamedTuple):
    """The figures of one attack, with every modifier in force."""

    attacks: int
    strength: int
    toughness: int
    hit: int
    critical: int
    critical_on: int = 6
    """Over 6 if critical hits count as hits."""

    @property
    def hit_on(self) -> int:
        return 3 if self.strength > self.toughness else 4 if self.strength == self.toughness else 5

    def damage(self, hits: int, criticals: int) -> int:
        return hits * self.hit + criticals * self.critical


class Rolled(NamedTuple):
    faces: tuple[int, ...]
    hits: int
    criticals: int


def roll_attack(strike: Strike, by: int = 0, target: int = 0, cause: str = "") -> Flow[Rolled]:
    faces: tuple[int, ...] = yield Roll("attack", (D6,) * strike.attacks, by, target, cause)
    criticals = sum(face >= strike.critical_on for face in faces)
    return Rolled(faces, sum(strike.hit_on <= face < strike.critical_on for face in faces), criticals)


def roll_damage(kind: str, dice: int, by: int = 0, target: int = 0, cause: str = "") -> Flow[tuple[int, ...]]:
    faces: tuple[int, ...] = yield Roll(kind, (D6,) * dice, by, target, cause)
    return faces


@functools.lru_cache(maxsize=1024)
def spread(strike: Strike) -> Spread:
    """Attack dice do not affect each other, so the rule is run on one die and the results are added up."""
    if strike.attacks == 1:
        single: Spread = defaultdict(Fraction)
        for rolled, chance in exact(lambda: roll_attack(strike)).items():
            single[strike.damage(rolled.hits, rolled.criticals), rolled.criticals > 0] += chance
        return dict(single)
    total: Spread = defaultdict(Fraction)
    for (damage, critical), chance in spread(strike._replace(attacks=strike.attacks - 1)).items():
        for (more, another), share in spread(strike._replace(attacks=1)).items():
            total[damage + more, critical or another] += chance * share
    return dict(total)


def mean(chances: Spread) -> Fraction:
    return sum((damage * chance for (damage, _), chance in chances.items()), Fraction())


def at_least(chances: Mapping[tuple[int, bool], Fraction], wounds: int) -> Fraction:
    return sum((chance for (damage, _), chance in chances.items() if damage >= wounds), Fraction())
