"""Quick estimates, in wounds, of what hostiles threaten and what attacking them is worth."""

import functools
from typing import NamedTuple

from ecs.chance import Die
from ecs.world import World
from maps.hexes import Hex
from systems.blackstone.evaluation.forecast import band_of
from systems.blackstone.records import Weapon
from systems.blackstone.rules.dice import chances
from systems.blackstone.rules.hunting import weapon_of
from systems.blackstone.rules.moments import BEHAVIOURS, REPEATS
from systems.blackstone.rules.shots import Shot, harm_chances
from systems.blackstone.rules.space import foes, layout
from systems.blackstone.rules.state import (
    card_of,
    counters,
    eggs_of,
    explorer_card,
    has_rule,
    in_force,
    library,
    numbers,
    profile,
    wounds_left,
)
from systems.movement import FAR

_THROUGH_DEFENCE = 0.6
_TURNS_OF_HARM = 1.8
"""A kill is worth this many turns of what the hostile would have done."""


@functools.lru_cache(maxsize=64)
def hit_chances(dice: tuple[Die, ...], cover: bool = False) -> tuple[float, float]:
    """The chance of a wound and of a grievous wound, before any defence."""
    if not dice:
        return 0.0, 0.0
    _, success, critical = map(float, chances(dice))
    return (critical, 0.0) if cover else (success, critical)


class Threat(NamedTuple):
    model: int
    at: Hex
    move: int
    """How far it can go in an activation and still attack."""
    harm: tuple[float, ...]
    """The wounds that it would deal in an activation, by range band."""
    left: int
    prize: float
    """What slaying it is worth."""
    rival: int
    """The range to the nearest other model that it hunts."""


def _chance_to_close(steps: int, move: int) -> float:
    if steps == 1:
        return 1.0
    return 0.6 if steps <= move + 1 else 0.2 if steps <= 2 * move + 1 else 0.0


class Threats:
    """The hostiles as one explorer's model sees them."""

    def __init__(self, world: World, figure: int) -> None:
        self.world, self.plan, self.enemies = world, layout(world), foes(world, figure)
        self.pools, self.grievous = library(world).pools, numbers(world).grievous_damage
        self.cover_counts = not in_force(world, "twist.no-cover")
        explorer = card_of(world, figure)
        self.carrier = eggs_of(world, explorer) > 0
        self.frailty = 1 + 1.5 * (counters(world, explorer) / explorer_card(world, explorer).slots) ** 2
        self.all = [self._threat(model, where, figure) for model, where in self.enemies.models]
        self.by_model = {threat.model: threat for threat in self.all}

    def _threat(self, model: int, where: Hex, figure: int) -> Threat:
        world, card = self.world, profile(self.world, model)
        actions = BEHAVIOURS.apply(world, (model,), 1)
        blows = actions * REPEATS.apply(world, (model,), 1) * _THROUGH_DEFENCE
        blows *= 2 if has_rule(world, model, "ambull.eviscerating-blows") else 1.2
        harm = []
        for pool in card.weapons[weapon_of(world, model)[0]].dice:
            wound, grievous = hit_chances(self.pools[pool])
            harm.append(blows * (wound + 1.5 * grievous))
        ranges = self.plan.ranges.distances(where)
        rival = min(
            (ranges.get(there, FAR) for other, there in foes(world, model).models if other != figure),
            default=FAR,
        )
        if self.carrier and has_rule(world, model, "lair.protective"):
            rival = FAR
        prize = _TURNS_OF_HARM * max(harm) + (3.0 if where in self.plan.escape else 0.1)
        return Threat(model, where, card.move * actions, tuple(harm), wounds_left(world, model), prize, rival)

    def danger(self, where: Hex) -> float:
        """The wounds to expect from ending a turn in a hex."""
        if where in self.plan.tunnels:
            return 0.0
        ranges, look, total = self.plan.ranges.distances(where), self.plan.sight.look, 0.0
        for threat in self.all:
            steps = ranges.get(threat.at, FAR)
            harm = threat.harm[0] * _chance_to_close(steps, threat.move)
            if shot := threat.harm[band_of(steps)]:
                ray = look(threat.at, where)
                harm = max(
                    harm, shot * (0.15 if ray is None else 0.5 if ray.covered and self.cover_counts else 1.0)
                )
            total += harm * (1.0 if steps < threat.rival else 0.6 if steps == threat.rival else 0.25)
        return total * self.frailty

    def openings(self, where: Hex) -> list[tuple[Threat, int, bool]]:
        """What could be attacked from a hex: each hostile with its range band and whether it has cover."""
        ranges, engaged, found = self.plan.ranges.distances(where), where in self.enemies.beside, []
        for threat in self.all:
            steps = ranges.get(threat.at, FAR)
            if (steps == 1 or not engaged) and (
                ray := self.plan.sight.look(where, threat.at, self.enemies.hexes)
            ):
                found.append((threat, band_of(steps), ray.covered and self.cover_counts))
        return found

    def best_attack(self, openings: list[tuple[Threat, int, bool]], weapon: Weapon) -> float:
        best = 0.0
        for threat, band, cover in openings:
            wound, grievous = hit_chances(self.pools[weapon.dice[band]], cover and not weapon.ignores_cover)
            best = max(best, self._worth(threat, wound, grievous))
        return best

    def shot_worth(self, shot: Shot) -> float:
        """By the exact odds."""
        _, wound, grievous = harm_chances(shot)
        target = self.by_model[shot.target]
        caught = (
            [threat for threat in self.all if threat.at == target.at] if shot.weapon.whole_hex else [target]
        )
        stun = (wound + grievous) * max(target.harm) * shot.weapon.stuns * (target.left > self.grievous)
        return sum(self._worth(threat, wound, grievous) for threat in caught) + stun

    def _worth(self, threat: Threat, wound: float, grievous: float) -> float:
        return threat.prize * (wound + grievous * min(self.grievous, threat.left)) / threat.left
