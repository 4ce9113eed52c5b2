"""Each ploy and spell of the core set, by its number."""

import re

import pytest

from support.beastgrave import HIT, MISS, OUT, Bout, at, play, playable
from systems.underworlds.content import core_set


def test_every_gambit_is_tested():
    tested = {found[1].upper() for name in globals() if (found := re.match(r"test_(b\d+)_", name))}
    assert tested == {card.id for card in core_set().cards.values() if card.gambit}


def test_b13_baying_anger():
    bout = play("B13", gnarl=(2, 4), skaeth=(2, 3), dice=MISS)
    assert bout.strike("gnarl", "axe", "skaeth").contest.attack.dice == 3
    assert bout.strike("gnarl", "shortbow", "skaeth").contest.attack.dice == 2
    assert bout.do(("guard", "gnarl")).strike("gnarl", "axe", "skaeth").contest.attack.dice == 2


def test_b14_baying_hatred():
    bout = play("B14", korsh=(2, 4), skaeth=(2, 3), dice=HIT).do(("attack", "korsh", "shortspear", "skaeth"))
    assert bout["skaeth"]["wounds"] == 2
    assert bout.facts["lasting"] == []


def test_b15_berserk_bellow():
    bout = play("B15", grashrak=at(2, 4, wounds=1), skaeth=(2, 3), sheoch=(0, 0), lethal=[(2, 2)])
    bout.do((2, 2), (2, 1))
    assert (bout["skaeth"]["at"], bout["skaeth"]["wounds"], bout.kind) == ((2, 1), 1, "activation")


def test_a_push_made_a_hex_at_a_time_is_counted_in_the_log():
    bout = play("B15", grashrak=at(2, 4, wounds=2), skaeth=(2, 3), sheoch=(0, 0)).do((2, 2), (2, 1), (2, 0))
    pushes = [it for it in bout.table.journal.events if it.rule == "underworlds.push"]
    assert [it.title for it in pushes] == [
        "Skaeth is pushed 1 hex",
        "Skaeth is pushed on: 2 hexes in all",
        "Skaeth is pushed on: 3 hexes in all",
    ]
    assert {it.detail for it in pushes} == {"Berserk Bellow: up to 3 hexes, one at a time."}


def test_b16_bestial_vigour():
    bout = play("B16", grashrak=(0, 7), korsh=(0, 8), skaeth=(0, 0))
    assert (bout["korsh"]["move"], bout["skaeth"]["move"]) == (6, 5)
    assert bout.do("pass")["korsh"]["move"] == 4


def test_b17_blood_taunt():
    bout = play("B17", draknar=(2, 4), murghoth=(3, 3), skaeth=(2, 3)).do("draknar")
    assert (bout["draknar"]["wounds"], bout["draknar"]["tokens"]) == (1, ("guard",))
    assert bout.strike("draknar", "axe", "skaeth").contest.attack.dice == 4
    assert bout.strike("murghoth", "shortspear", "skaeth").contest.attack.dice == 2


@pytest.mark.parametrize(("who", "wounds"), [("murghoth", 2), ("draknar", 0)])
def test_b18_bull_charge_helps_only_a_fury_attack(who, wounds):
    bout = play("B18", skaeth=(2, 3), dice=MISS | {"defence": ["dodge"]}, **{who: (2, 6)})
    assert bout.do(("charge", who, (2, 4)))["skaeth"]["wounds"] == wounds


def test_b19_devolve():
    position = {"grashrak": (2, 6), "skaeth": (2, 2), "sheoch": (2, 1)}
    assert play("B19", **position)["skaeth"]["wounds"] == 0
    bout = play("B19", dice={"casting": ["critical"]}, **position)
    assert (bout["skaeth"]["wounds"], bout.options) == (1, {(2, 3), "stay"})


def test_b20_skirmisher():
    bout = Bout(1, ["B20"], gnarl=(2, 8), skaeth=(2, 3), dice=HIT).do(("move", "gnarl", (2, 6)), "B20")
    assert bout["skaeth"]["wounds"] == 1
    charged = Bout(1, ["B20"], gnarl=(2, 8), skaeth=(2, 3), dice=MISS).do(("charge", "gnarl", (2, 6)))
    assert charged.kind == "activation"


def test_b21_vile_invaders():
    bout = play("B21", draknar=(0, 7), korsh=(1, 7), gnarl=(2, 7), ushkor=(3, 7))
    assert bout.options == {"korsh", "gnarl", "ushkor"}
    assert bout.do("korsh").refusal((1, 4))
    bout.do((1, 5), "gnarl", (2, 5))
    assert (bout["korsh"]["at"], bout["gnarl"]["at"], bout["gnarl"]["tokens"], bout.kind) == (
        (1, 5),
        (2, 5),
        (),
        "activation",
    )


@pytest.mark.parametrize(("supporter", "damage"), [("gnarl", 2), ("draknar", 1)])
def test_b22_weight_of_numbers(supporter, damage):
    bout = play("B22", korsh=(2, 4), skaeth=(2, 3), **{supporter: (3, 3)})
    assert bout.strike("korsh", "shortspear", "skaeth").damage == damage


def test_b45_binding_wind():
    bout = play("B45", karthaen=(2, 2), korsh=(2, 6), gnarl=(2, 7))
    assert (bout["korsh"]["tokens"], bout["gnarl"]["tokens"]) == (("move",), ())


def test_b46_fleet_of_foot():
    bout = play("B46", skaeth=at(0, 0, tokens=["move"]), althaen=at(1, 0, tokens=["charge"]), sheoch=(2, 0))
    assert (bout.do((2, 4))["sheoch"]["at"], bout["sheoch"]["tokens"]) == ((2, 4), ("move",))


def test_b47_healing_breeze():
    bout = play("B47", karthaen=at(2, 0, wounds=1), skaeth=at(2, 4, wounds=2), korsh=at(2, 5, wounds=1))
    assert bout.refusal((2, 5))
    bout.do((2, 4))
    assert [bout[it]["wounds"] for it in ("karthaen", "skaeth", "korsh")] == [1, 1, 0]


def test_b48_hunt_in_concert():
    bout = play("B48", skaeth=(2, 2), sheoch=(4, 2)).do("skaeth")
    assert bout.refusal((2, 4))
    assert bout.do((2, 3), "done")["skaeth"]["at"] == (2, 3)


def test_b49_might_of_kurnoth():
    bout = play("B49", karthaen=(0, 0), skaeth=(2, 3), korsh=(2, 4)).do("skaeth", "pass")
    assert [bout.strike("skaeth", it, "korsh").damage for it in ("hooves", "javelin")] == [3, 1]
    assert bout.do(*["pass"] * 5).facts["lasting"] == []


def test_b50_pounce():
    assert not playable("B50", skaeth=(2, 0), korsh=(2, 4))
    bout = play("B50", skaeth=(2, 0), korsh=at(2, 4, wounds=1))
    assert bout["skaeth"]["at"] == (2, 3)


def test_b51_retrieve_javelin():
    assert not playable("B51", skaeth=(2, 2))
    bout = Bout(0, ["B51"], skaeth=(2, 2), korsh=(2, 4), dice=MISS).do(
        ("attack", "skaeth", "javelin", "korsh")
    )
    assert bout["skaeth"]["weapons"] == ["hooves"]
    assert bout.do(("play", "B51"))["skaeth"]["weapons"] == ["javelin", "hooves"]


def test_b52_song_of_swiftness_ends_with_karthaen():
    assert not playable("B52", karthaen=OUT, sheoch=(0, 0))
    bout = play("B52", karthaen=(2, 3), sheoch=(0, 0), draknar=(2, 4), dice=HIT)
    assert bout["sheoch"]["move"] == 5
    assert bout.do("pass", ("attack", "draknar", "axe", "karthaen"))["sheoch"]["move"] == 4


def test_b53_strike_in_concert():
    bout = play("B53", lighaen=(2, 3), sheoch=(1, 4), althaen=(3, 4), grashrak=(2, 4))
    assert bout.strike("lighaen", "claws", "grashrak").damage == 3


def test_b54_swift_as_the_wind():
    assert not playable("B54", skaeth=at(0, 0, tokens=["charge"]))
    assert play("B54", skaeth=at(0, 0, tokens=["move", "move"]))["skaeth"]["tokens"] == ("move",)


def test_b329_confusion_places_and_does_not_push():
    bout = Bout(0, ["B329", "B37"], phase="power", taken=2, skaeth=(2, 3), korsh=(2, 4), lethal=[(2, 3)])
    bout.do(("play", "B329"), "korsh")
    assert (bout["skaeth"]["at"], bout["korsh"]["at"], bout["korsh"]["wounds"], bout.glory) == (
        (2, 4),
        (2, 3),
        1,
        [0, 0],
    )


def test_b336_eldritch_haze():
    assert not playable("B336", skaeth=(0, 0))
    assert play("B336", karthaen=(0, 0))["karthaen"]["defence"] == 3


def test_b357_marked_outlasts_the_round():
    bout = play("B357", skaeth=(0, 0), korsh=(0, 7)).do("korsh", *["pass"] * 6)
    assert (bout.facts["round"], "quarry" in bout.stats("korsh").keywords) == (2, True)


def test_b366_sidestep_must_go_one_hex():
    assert play("B366", skaeth=at(0, 0, tokens=["guard"])).options == {(1, 0), (0, 1)}


@pytest.mark.parametrize(
    ("who", "weapon", "asked"), [("sheoch", "shaethshir", True), ("lighaen", "claws", False)]
)
def test_b368_snare(who, weapon, asked):
    bout = Bout(0, ["B368"], grashrak=(2, 4), dice=HIT, **{who: (2, 3)}).do(
        ("attack", who, weapon, "grashrak"), (2, 5)
    )
    assert (bout.kind == "reaction") == asked
    if asked:
        assert bout.do("B368")["grashrak"]["wounds"] == 3
