"""A position in a form that is cheap to change, and the attacks that its fighters could make."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from ecs.world import World
from maps.hexes import Hex
from systems.underworlds.components import Effects, Fighter, Library, Tally, seat_entity
from systems.underworlds.evaluation import Extra
from systems.underworlds.field import field_of
from systems.underworlds.rules import dice
from systems.underworlds.rules.dice import Contest, Pool
from systems.underworlds.rules.fighters import health, places, seats, stats, tokens
from systems.underworlds.rules.strikes import size_up

_SUPPORT = frozenset(("support-1", "support-2"))


@dataclass(slots=True)
class Sketch:
    """The fighters on the battlefield, and one seat's deeds. It is never changed in place."""

    at: dict[int, Hex]
    health: dict[int, int]
    moved: frozenset[int]
    charged: frozenset[int]
    guarded: frozenset[int]
    deeds: tuple[str, ...]

    def placed(self, fighter: int, at: Hex) -> "Sketch":
        return replace(self, at={**self.at, fighter: at}) if fighter in self.at else self

    def hurt(self, fighter: int, damage: int) -> "Sketch":
        if not damage or fighter not in self.at:
            return self
        left = max(self.health[fighter] - damage, 0)
        at = self.at if left else {it: at for it, at in self.at.items() if it != fighter}
        return replace(self, at=at, health={**self.health, fighter: left})


def sketch_of(world: World, seat: int) -> Sketch:
    where = places(world)
    moved, charged, guarded = (
        frozenset([it for it in where if token in tokens(world, it)]) for token in ("move", "charge", "guard")
    )
    deeds = world.get(seat_entity(seat), Tally).deeds
    return Sketch(where, {it: health(world, it) for it in where}, moved, charged, guarded, deeds)


class Blow(NamedTuple):
    """An attack that may be made later. `hit` is without support."""

    range: int
    hit: float
    damage: int
    bounty: int
    tags: frozenset[str]
    contest: Contest


@lru_cache(maxsize=4096)
def chances(contest: Contest, lead: int, guard: bool) -> tuple[float, float]:
    """To hit and to draw, with this lead in supporters and the target not trapped."""

    def supported(pool: Pool, by: int, more: tuple[str, ...] = ()) -> Pool:
        return pool._replace(hits=pool.hits - _SUPPORT | dice.successes(more, by))

    defence = supported(contest.defence, -lead, ("block", "dodge") * guard)
    odds = dice.odds(Contest(supported(contest.attack, lead), defence))
    return float(odds.hit), float(odds.draw)


Known = dict[object, list[Blow]]
"""Attacks already sized up. The positions tried for one decision share them."""


class Armoury:
    """Sizes up attacks with the rules' own code, as they are asked for. The world must not change meanwhile."""

    def __init__(self, world: World, known: Known) -> None:
        self._world, self._known = world, known
        lasting, owners = world.the(Effects).lasting, seats(world)
        self._states: dict[int, object] = {}
        self.waiting: dict[int, Extra] = {}
        """Each fighter's boosts for the very next activation."""
        for fighter in places(world):
            own = [
                it for it in lasting if (it.fighter == fighter if it.fighter else it.seat == owners[fighter])
            ]
            self._states[fighter] = fighter, world.get(fighter, Fighter), *own
            cards = (world.the(Library).cards[it.card] for it in own if it.waiting)
            self.waiting[fighter] = tuple([(card, boost) for card in cards for boost in card.boosts])
        self.ready: dict[tuple[int, int, bool, bool], list[Blow]] = {}

    def blows(self, attacker: int, target: int, charge: bool, boosted: bool) -> list[Blow]:
        world, own = self._world, stats(self._world, attacker)
        extra = self.waiting[attacker] if boosted else ()
        case = self._states[attacker], self._states[target], charge, boosted
        found = self._known.get(case)
        if found is None:
            found = self._known[case] = []
            at = places(world)[target]
            for weapon in own.weapons:
                # From the target's own hex, it does not count as adjacent.
                origin = field_of(world).beside[at][0] if weapon.range == 1 else at
                strike = size_up(world, attacker, weapon, target, origin, charge, extra)
                contest = strike.contest
                if strike.horn:
                    contest = contest._replace(attack=contest.attack._replace(rerolls=()))
                hit, _ = chances(contest, 0, False)
                found.append(Blow(weapon.range, hit, strike.damage, strike.bounty, strike.tags, contest))
        self.ready[attacker, target, charge, boosted] = found
        return found
