"""What is printed on the fighters' own cards."""

import pytest

from support.beastgrave import HIT, Bout, at
from systems.underworlds.rules import fighters


def test_javelin_deals_more_on_a_charge():
    bout = Bout(skaeth=(2, 0), grashrak=(2, 4), dice=HIT).do(("charge", "skaeth", (2, 1)))
    assert bout["grashrak"]["wounds"] == 2


def test_hunting_horn_re_rolls_the_next_attack_roll():
    dice = {"attack": ["fury"], "re-roll": [["smash", "smash"]], "defence": ["dodge"]}
    bout = Bout(karthaen=(0, 0), sheoch=(2, 3), grashrak=(2, 4), dice=dice)
    bout.do(("action", "karthaen", "hunting-horn"), "pass", ("attack", "sheoch", "shaethshir", "grashrak"))
    assert (bout["grashrak"]["wounds"], bout["karthaen"]["tokens"]) == (2, ())


def test_ritual_re_rolls_one_die_and_kills_feed_it():
    dice = {"attack": ["fury"], "re-roll": [["smash"]], "defence": ["block"]}
    bout = Bout(1, grashrak=at(0, 9, tokens=["ritual"] * 2), draknar=(2, 4), sheoch=(2, 3), dice=dice)
    bout.do(("attack", "draknar", "axe", "sheoch"), "ritual")
    assert (bout["sheoch"]["out"], bout["grashrak"]["tokens"], bout.facts["lasting"]) == (
        True,
        ("ritual",) * 2,
        [],
    )


@pytest.mark.parametrize(
    ("inspired", "card", "token"), [(False, "sneak", "charge"), (True, "sneak-inspired", "move")]
)
def test_korsh_goes_from_edge_to_edge(inspired, card, token):
    assert Bout(1, korsh=at(0, 8, inspired=inspired)).refusal(("action", "korsh", card))
    bout = Bout(1, korsh=at(0, 10, inspired=inspired), skaeth=(0, 0)).do(("action", "korsh", card))
    assert bout.refusal((2, 2))
    assert (bout.do((3, 0))["korsh"]["at"], bout["korsh"]["tokens"]) == ((3, 0), (token,))


def test_inspired_trackers_re_roll_a_defence_die():
    dice = {"attack": [["smash", "fury"]], "defence": ["block"], "re-roll": ["critical"]}
    bout = Bout(1, draknar=(2, 4), sheoch=at(2, 3, inspired=True), dice=dice).do(
        ("attack", "draknar", "axe", "sheoch")
    )
    assert bout["sheoch"]["wounds"] == 0


def test_lighaen_holds_nothing_and_takes_no_attack():
    bout = Bout(0, ["B283"], phase="end", objectives=[(1, 1)], lighaen=at(1, 1, "B417"))
    assert bout.glory == [0, 0]
    assert not fighters.may_use(bout.world, bout.world.named("lighaen"), bout.card("B25"))
