"""The odds, against icepool and against sums done on paper."""

import json
from fractions import Fraction

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.warcry import BROODKIN, PIT, PROVEN, Battle, blue, red, tower
from systems.terminal.cli import main
from systems.warcry.forecast import Forecaster
from systems.warcry.odds import Strike, at_least, mean, spread
from systems.warcry.rules import attacks, field

small = st.integers(1, 7)


def pool(attacks, strength, toughness, hit, critical):
    misses = 2 if strength > toughness else 3 if strength == toughness else 4
    return attacks @ icepool.Die([0] * misses + [hit] * (5 - misses) + [critical])


@given(small, small, small, small, small, st.integers(1, 30))
def test_odds_agree_with_icepool(attacks, strength, toughness, hit, critical, wounds):
    figures = attacks, strength, toughness, hit, critical
    assert mean(spread(Strike(*figures))) == pool(*figures).mean()
    assert at_least(spread(Strike(*figures)), wounds) == pool(*figures).probability(">=", wounds)


ODDS = ["odds", "warcry", "--attacks", "4", "--strength", "4", "--toughness", "4", "--wounds", "10"]


def test_the_command_adds_actions_up(capsys):
    assert main([*ODDS, "--damage", "2/4", "--actions", "2", "--json"]) == 0
    expected = {"mean": 32 / 3, "taken_down": float(pool(8, 4, 4, 2, 4).probability(">=", 10))}
    assert json.loads(capsys.readouterr().out) == pytest.approx(expected)


@pytest.mark.parametrize(
    "more", [["--damage", "2"], ["--damage", "2/999"], ["--damage", "2/4", "--actions", "0"]]
)
def test_the_command_refuses_bad_figures(more, capsys):
    assert main([*ODDS, *more]) == 2
    assert "must be" in capsys.readouterr().err


def forecast(battle):
    world = battle.world
    attacker, target = world.named("a"), world.named("b")
    return Forecaster(world).of(
        attacks.declare(world, attacker, field.profile(world, attacker).weapons[0], target)
    )


NO_CRITICAL = Fraction(5, 6) ** 4


def test_the_pit_needs_a_critical_and_a_one():
    found = forecast(Battle(blue("a", BROODKIN, 17.5, 11), red("b", PROVEN, 19, 11), pits=[PIT]))
    assert (found.blow, found.perils[0][1]) == (0, (1 - NO_CRITICAL) / 6)


def test_a_fall_kills_by_impact_or_in_a_pit_below():
    pair = blue("a", BROODKIN, 14, 11, 3), red("b", PROVEN, 15.5, 11, 3, damage=14)
    missed = Fraction(4, 6) ** 4
    found = forecast(Battle(*pair, **tower()))
    assert (found.blow, found.perils[0][1], found.falls) == (1 - missed, missed / 12, missed / 12)
    found = forecast(Battle(*pair, pits=[[[18, 8], [22, 8], [22, 14], [18, 14]]], **tower()))
    assert (found.perils[0][1], found.falls) == (missed / 6, 0)


def test_machinery_adds_two_dice_to_the_damage():
    pair = blue("a", BROODKIN, 5.5, 11.4), red("b", PROVEN, 5.5, 10)
    found = forecast(Battle(*pair, map="warcry/delve", running=["dredger"]))
    die = icepool.Die([icepool.Vector(it) for it in [(0, 0)] * 4 + [(1, 0), (3, 1)]])
    killed = icepool.map(
        lambda blow, test, more: bool(blow[1]) and test == 1 and blow[0] + more >= 15,
        4 @ die,
        icepool.d6,
        2 @ icepool.d6,
        star=False,
    )
    assert found.taken_down == killed.probability(True) > 0
