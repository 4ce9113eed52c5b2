"""Quick odds for anything that rolls dice for damage."""

import functools
from typing import NamedTuple

from systems.warcry.odds import Strike


class Volley(NamedTuple):
    faces: tuple[int, ...]
    """The damage for each score of one die."""
    dice: int

    @property
    def mean(self) -> float:
        return self.dice * sum(self.faces) / len(self.faces)

    def times(self, count: int) -> "Volley":
        return Volley(self.faces, self.dice * count)


D6 = (1, 2, 3, 4, 5, 6)


@functools.lru_cache(maxsize=2048)
def volley_of(strike: Strike) -> Volley:
    faces = (
        strike.critical if face >= strike.critical_on else strike.hit * (face >= strike.hit_on) for face in D6
    )
    return Volley(tuple(faces), strike.attacks)


@functools.lru_cache(maxsize=8192)
def outcome(volley: Volley, wounds: int) -> tuple[float, float]:
    """The chance of taking a target down, and the damage to expect from the results that do not."""
    ways = {0: 1}
    for _ in range(volley.dice):
        before, ways = ways, {}
        for total, count in before.items():
            for damage in volley.faces:
                if total + damage < wounds:
                    ways[total + damage] = ways.get(total + damage, 0) + count
    results: int = len(volley.faces) ** volley.dice
    return 1 - sum(ways.values()) / results, sum(total * count for total, count in ways.items()) / results
