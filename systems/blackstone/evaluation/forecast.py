"""What a hostile is likely to do to a model in a hex, read from its behaviour table."""

import functools
from collections import defaultdict
from typing import NamedTuple

from ecs.chance import D20, Die
from ecs.world import World, derived
from maps.hexes import Hex
from systems.blackstone.components import Hostile
from systems.blackstone.records import Library
from systems.blackstone.rules.hunting import weapon_of
from systems.blackstone.rules.moments import BEHAVIOURS, REPEATS
from systems.blackstone.rules.shots import ANY_WEAPON, Shot, harm_chances
from systems.blackstone.rules.space import layout
from systems.blackstone.rules.state import has_rule, in_force, library, profile
from systems.movement import FAR, Terrain

Harm = tuple[float, float]
"""Wounds and grievous wounds."""

_ATTACKS = {
    "onslaught": 2.0,
    "alert": 2.0,
    "fury": 2.8,
    "rapid-fire": 2.8,
    "aim": 1.0,
    "swipe": 1.0,
    "annihilate": 2.0,
    "overcharge": 1.3,
    "fall-back": 0.2,
}
"""Behaviours that attack without moving, and how many plain attacks each is worth."""
_MOVES = {"advance": 1, "recharge": 1, "charge": 1, "pounce": 1, "rush": 2, "sneak": 1}
_SEES_AFTER_MOVING = (1.0, 0.6, 0.25)
"""By range band, the chance that a hidden hostile has a line of sight once it has advanced."""


class Defence(NamedTuple):
    pool: str
    bastion: bool = False
    """It re-rolls a failure, and never has cover."""


class View(NamedTuple):
    steps: int
    seen: bool
    covered: bool


class Forecast(NamedTuple):
    rank: float
    """Hostiles go for the prey with the lowest."""
    once: Harm
    twice: Harm
    """In one activation, and in two."""


def band_of(steps: int) -> int:
    return 0 if steps <= 1 else 1 if steps <= 3 else 2


@functools.lru_cache(maxsize=512)
def odds(
    dice: tuple[Die, ...], defence: tuple[Die, ...], cover: bool, reroll: bool = False, bastion: bool = False
) -> Harm:
    shot = Shot(0, 0, "", ANY_WEAPON, 1, dice, defence, cover, "any" * reroll, "any" * bastion)
    return harm_chances(shot)[1:]


class Habits:
    """One kind of hostile with one weapon, against one kind of defence."""

    def __init__(self, world: World, hostile: int, weapon: str, defence: Defence) -> None:
        self._card, pools = profile(world, hostile), library(world).pools
        own = world.get(hostile, Hostile).weapon
        self._columns = [column for column in self._card.columns if column.weapon in ("", own)]
        self._actions = BEHAVIOURS.apply(world, (hostile,), 1)
        repeats, arm = REPEATS.apply(world, (hostile,), 1), self._card.weapons[weapon]
        eviscerates = has_rule(world, hostile, "ambull.eviscerating-blows")
        self._blows: dict[tuple[int, bool], Harm] = {}
        for band, pool in enumerate(arm.dice):
            for covered in (False, True):
                cover = covered and not (defence.bastion or arm.ignores_cover)
                wound, grievous = odds(pools[pool], pools[defence.pool], cover, False, defence.bastion)
                wound += eviscerates * (wound + grievous)
                self._blows[band, covered] = repeats * wound, repeats * grievous
        self.shoots = arm.dice[1] != "-"
        self.reach = self._card.move * self._actions
        self._known: dict[tuple[View, int], Harm] = {}
        self.fields: dict[tuple[Hex, bool, bool], dict[Hex, Forecast]] = defaultdict(dict)
        self.best = max(self.forecast(View(steps, True, False)).once for steps in (1, 3))

    def forecast(self, view: View) -> Forecast:
        rank = view.steps + (0 if view.seen else 2.5 if self.shoots else 0)
        return Forecast(rank, self._harm(view, self._actions), self._harm(view, 2 * self._actions))

    def _harm(self, view: View, actions: int) -> Harm:
        if not actions or view.steps >= FAR:
            return 0.0, 0.0
        if (view, actions) not in self._known:
            wounds = grievous = 0.0
            below = 0
            for highest, behaviour in self._bands(view):
                chance, below = (highest - below) / len(D20.faces), highest
                attacks, then = self._behave(behaviour, view)
                blow = self._blows[band_of(then.steps), then.covered and behaviour != "aim"]
                more = self._harm(then, actions - 1) if behaviour != "tunnel" else (0.0, 0.0)
                wounds += chance * (attacks * blow[0] + more[0])
                grievous += chance * (attacks * blow[1] + more[1])
            self._known[view, actions] = wounds, grievous
        return self._known[view, actions]

    def _bands(self, view: View) -> tuple[tuple[int, str], ...]:
        applies = {
            "hidden": not view.seen,
            "engaged": view.steps == 1,
            "in-cover": view.covered,
            "close": view.steps <= 3,
        }
        return next((c for c in self._columns if applies.get(c.when)), self._columns[-1]).bands

    def _behave(self, behaviour: str, view: View) -> tuple[float, View]:
        """How many attacks a behaviour makes, and from where."""
        if behaviour not in _MOVES:
            return _ATTACKS.get(behaviour, 0.0) * view.seen, view
        steps = max(1, view.steps - self._card.move * _MOVES[behaviour])
        if behaviour == "sneak":
            return 0.0, view._replace(steps=max(steps, min(view.steps, 3)))
        if steps == 1:
            return 1.0, View(1, True, view.covered and view.steps == 1)
        if behaviour in ("advance", "recharge"):
            sees = 1.0 if view.seen else _SEES_AFTER_MOVING[band_of(steps)]
            return sees, View(steps, sees > 0.5, view.covered)
        steps = max(1, steps - self._card.move * (behaviour != "rush"))
        return 0.0, View(steps, view.seen or steps <= 2, False)


@derived(Library, Terrain)
def _known_habits(world: World) -> dict[tuple[Hostile, str, Defence], Habits]:
    return {}


class Field:
    """The forecasts of one hostile in one hex. Models that would screen its sight are left out."""

    def __init__(self, world: World, hostile: int, where: Hex, weapon: str, defence: Defence) -> None:
        known, key = _known_habits(world), (world.get(hostile, Hostile), weapon, defence)
        if key not in known:
            known[key] = Habits(world, hostile, weapon, defence)
        self.habits, self._at, self._plan = known[key], where, layout(world)
        self._cover, self._blind = not in_force(world, "twist.no-cover"), in_force(world, "ship.warp-cloud")
        self._known = self.habits.fields[where, self._cover, self._blind]

    def at(self, where: Hex) -> Forecast:
        if (found := self._known.get(where)) is None:
            steps = self._plan.ranges.distance(self._at, where)
            ray = self._plan.sight.look(self._at, where) if steps == 1 or not self._blind else None
            if where in self._plan.tunnels:
                steps = FAR
            view = View(steps, ray is not None, bool(ray and ray.covered and self._cover))
            found = self._known[where] = self.habits.forecast(view)
        return found


def usual_harm(world: World, hostile: int, grievous: float) -> float:
    """What a hostile does in an activation at its best range, to an ordinary explorer."""
    wounds, worse = Habits(world, hostile, weapon_of(world, hostile)[0], Defence("d8")).best
    return wounds + grievous * worse
