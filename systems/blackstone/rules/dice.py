"""Action dice: the best of a roll, re-rolls, and an explorer's agility, defence and vitality rolls."""

from __future__ import annotations

import functools
from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from ecs.chance import D20, Die, Flow, Roll
from ecs.decisions import Choice
from ecs.events import Throw
from ecs.world import World
from systems.blackstone.components import Inspiration
from systems.blackstone.records import Trait
from systems.blackstone.rules.asking import agrees
from systems.blackstone.rules.state import card_name, library, side
from systems.combat import exact, percent

BLANK, SUCCESS, CRITICAL = 0, 1, 2
RESULTS = ("blank", "success", "critical")

SecondChance = Callable[[Roll, int], Flow[bool]]
"""Given a roll and its result, says whether to re-roll its worst die."""


class Rolled(NamedTuple):
    result: int
    throws: tuple[Throw, ...] = ()
    reroll: str = ""
    """The rule that gave a re-roll, if one was made."""

    @property
    def text(self) -> str:
        return RESULTS[self.result] + (" on a re-roll" if self.reroll else "")


def action_roll(
    kind: str,
    dice: tuple[Die, ...],
    reroll: str = "",
    second_chance: SecondChance | None = None,
    by: int = 0,
    target: int = 0,
    cause: str = "",
) -> Flow[Rolled]:
    """Roll and keep the best. If `reroll` names a rule, a failure is rolled again. No die is re-rolled twice."""
    roll = Roll(kind, dice, by, target, cause)
    faces = yield roll
    result, first = max(map(RESULTS.index, faces)), roll.shown(faces, kind.capitalize())
    if result == BLANK and reroll:
        faces = yield Roll(kind, dice, by, target, "Re-roll")
    elif result != CRITICAL and second_chance and (yield from second_chance(roll, result)):
        faces = (*sorted(faces, key=RESULTS.index)[1:], *(yield Roll(kind, dice[:1], by, target, "Re-roll")))
        reroll = "blackstone.inspiration-reroll"
    else:
        return Rolled(result, (first,))
    return Rolled(max(map(RESULTS.index, faces)), (first, roll.shown(faces, "Re-roll")), reroll)


def thrown(label: str, rolled: int, die: Die = D20) -> Throw:
    """One numbered die, for the log to show."""
    return Throw(label, ((die.name, rolled),))


@functools.lru_cache(maxsize=256)
def chances(dice: tuple[Die, ...], reroll: bool = False) -> tuple[Fraction, Fraction, Fraction]:
    """The exact chance of a blank, a success and a critical."""

    def resolve() -> Flow[int]:
        return (yield from action_roll("odds", dice, "any" if reroll else "")).result

    found = exact(resolve)
    blank, success, critical = (found.get(result, Fraction(0)) for result in (BLANK, SUCCESS, CRITICAL))
    return blank, success, critical


def inspired_reroll(
    world: World, explorer: int, fails_on: int = BLANK, stake: str = ""
) -> SecondChance | None:
    """Offers a re-roll for an inspiration point. A result up to `fails_on` counts as a failure."""
    if not (points := world.get(explorer, Inspiration).points):
        return None

    def offer(roll: Roll, result: int) -> Flow[bool]:
        # Cover makes an attack's success worthless, but every step of a defence roll lessens the harm.
        to_beat = max(result, fails_on) if roll.kind == "attack" else result
        better = _odds_of_beating(roll.dice[:1], to_beat)
        yes = Choice("yes", "Re-roll", f"{better} to do better; spends 1 of {points} inspiration")
        prompt = (
            f"{card_name(world, explorer)} rolled a {RESULTS[result]} for {roll.kind}{stake}. Re-roll it?"
        )
        failed = result <= fails_on
        more = {"routine": "reroll"} if failed else {"routine": "reroll-success", "default": "no"}
        if not (
            yield from agrees(
                world, explorer, "reroll", prompt, yes, "Keep it", about=(roll.kind, result, fails_on), **more
            )
        ):
            return False
        world.update(explorer, Inspiration, points=points - 1)
        world.count("blackstone.inspiration-reroll")
        return True

    return offer


def trait_dice(world: World, explorer: int, trait: Trait) -> tuple[Die, ...]:
    return library(world).pools[getattr(side(world, explorer), trait)]


def trait_roll(world: World, explorer: int, trait: Trait) -> Flow[Rolled]:
    dice = trait_dice(world, explorer, trait)
    return (yield from action_roll(trait, dice, second_chance=inspired_reroll(world, explorer), by=explorer))


def passes(world: World, explorer: int, trait: Trait) -> Fraction:
    """The chance of a success or a critical."""
    return 1 - chances(trait_dice(world, explorer, trait))[BLANK]


def odds_of(world: World, explorer: int, trait: Trait) -> str:
    """`passes`, as players read it."""
    return _odds_of_beating(trait_dice(world, explorer, trait), BLANK)


@functools.lru_cache(maxsize=256)
def _odds_of_beating(dice: tuple[Die, ...], result: int) -> str:
    return percent(sum(chances(dice)[result + 1 :]))
