"""The odds, against icepool's own working."""

import itertools
import json
from fractions import Fraction

import icepool
import pytest

from support.beastgrave import Bout, at
from systems.terminal.cli import main
from systems.underworlds.rules import dice

ATTACK = icepool.Die(["crit", "smash", "smash", "fury", "one", "two"])
DEFENCE = icepool.Die(["crit", "block", "block", "dodge", "one", "two"])


def tally(die, count, good, lead, reroll=False):
    good = {"crit", *good, *["one", "two"][: max(lead, 0)]}
    die = die.reroll(set(die.outcomes()) - good, depth=1) if reroll else die
    return count @ die.map(lambda face: icepool.Vector((int(face == "crit"), int(face in good))))


def expected(attack, defence, trapped=False):
    def judge(ours, theirs):
        if ours[0] != theirs[0]:
            return "success" if ours[0] > theirs[0] else "fail"
        if ours[1] == theirs[1] > 0:
            return "success" if trapped else "tie"
        return "success" if ours[1] > theirs[1] else "fail"

    results = icepool.map(judge, attack, defence, star=False)
    return {key: results.probability(key) for key in ("success", "tie", "fail")}


FLAGS = ["", "guard", "cleave", "ensnare", "trapped", "guard cleave", "guard trapped"]
ROLLS = [
    (3, "fury", 1, "block", 0),
    (2, "smash", 2, "dodge", 1),
    (5, "smash", 3, "block", -2),
    (1, "fury", 1, "dodge", 2),
]


@pytest.mark.parametrize(("rolls", "flags"), list(itertools.product(ROLLS, FLAGS)))
def test_the_command_agrees_with_icepool(rolls, flags, capsys):
    count, symbol, saves, shield, lead = rolls
    options = ["--attack", f"{count}{symbol}", "--defence", f"{saves}{shield}", "--support", str(lead)]
    assert main(["odds", "underworlds", *options, *(f"--{it}" for it in flags.split()), "--json"]) == 0
    good = {"block", "dodge"} if "guard" in flags else {shield}
    good -= {face for face, word in (("block", "cleave"), ("dodge", "ensnare")) if word in flags}
    wanted = expected(
        tally(ATTACK, count, [symbol], lead), tally(DEFENCE, saves, good, -lead), flags == "trapped"
    )
    assert json.loads(capsys.readouterr().out) == {key: float(value) for key, value in wanted.items()}


@pytest.mark.parametrize("attack", ["fury", "0fury", "3block", "99smash"])
def test_a_bad_roll_is_refused(attack, capsys):
    assert main(["odds", "underworlds", "--attack", attack, "--defence", "1block"]) == 2
    assert "such as 2smash" in capsys.readouterr().err


def test_a_charge_is_sized_up_from_its_hex_with_support_re_rolls_and_trapping():
    bout = Bout(sheoch=(3, 2), karthaen=at(0, 1, tokens=["horn"]), draknar=(0, 0))
    odds = dice.odds(bout.strike("sheoch", "shaethshir", "draknar", origin=(1, 0), charge=True).contest)
    wanted = expected(
        tally(ATTACK, 2, ["smash"], 1, reroll=True), tally(DEFENCE, 1, ["block"], -1), trapped=True
    )
    assert odds[:3] == tuple(wanted.values())


@pytest.mark.parametrize(
    ("level", "needed", "rerolls", "chance"),
    [
        (1, "focus", 0, "1/2"),
        (2, "focus", 0, "3/4"),
        (1, "critical", 0, "1/6"),
        (2, "critical", 0, "11/36"),
        (1, "focus", 1, "3/4"),
    ],
)
def test_casting_odds(level, needed, rerolls, chance):
    assert dice.casting_odds(dice.casting_pool(level, (needed,), rerolls), (needed,)) == Fraction(chance)


def test_a_trapped_defender_with_a_re_roll_uses_it_on_a_draw():
    """One Smash die against one Dodge die. Only a critical stops a Smash, and nothing stops a critical."""
    attack = dice.Pool(dice.ATTACK, 1, dice.successes(("smash",), 0))
    defence = dice.Pool(dice.DEFENCE, 1, dice.successes(("dodge",), 0), (1,))
    hit = Fraction(1, 6) + Fraction(2, 6) * Fraction(5, 6) ** 2
    assert dice.odds(dice.Contest(attack, defence, trapped=True)).hit == hit
