"""Each upgrade of the core set, by its number."""

import re

import pytest

from support.beastgrave import HIT, MISS, Bout, at, play, playable
from systems.underworlds.content import core_set


def test_every_upgrade_is_tested():
    tested = {found[1].upper() for name in globals() if (found := re.match(r"test_(b\d+)_", name))}
    assert tested == {card.id for card in core_set().cards.values() if card.kind == "upgrade"}


def test_b23_blinding_attack():
    bout = Bout(ushkor=at(2, 4, "B23"), skaeth=(2, 3), sheoch=(2, 1))
    near, far = (bout.strike("ushkor", "blinding-attack", it) for it in ("skaeth", "sheoch"))
    assert (near.damage, far.damage, far.contest.attack.dice) == (2, 1, 3)
    assert playable("B23", 1, ushkor=(0, 7), gnarl=(0, 8)) == {"ushkor"}


@pytest.mark.parametrize(
    ("hurt", "damage"),
    [
        ({}, 1),
        ({"sheoch": at(1, 4, wounds=1)}, 2),
        ({"sheoch": at(0, 4, wounds=1)}, 1),
        ({"gnarl": at(2, 4, "B24", wounds=1)}, 2),
    ],
)
def test_b24_bloodcrazed(hurt, damage):
    bout = Bout(**{"gnarl": at(2, 4, "B24"), "skaeth": (2, 3)} | hurt)
    assert (
        bout.strike("gnarl", "axe", "skaeth").damage,
        bout.strike("gnarl", "shortbow", "skaeth").damage,
    ) == (damage, 1)


@pytest.mark.parametrize(("way", "own", "dealt"), [("safe", 0, 2), ("lethal", 1, 3)])
def test_b24_bloodcrazed_may_charge_through_a_lethal_hex_that_it_could_avoid(way, own, dealt):
    bout = Bout(1, murghoth=at(2, 6, "B24"), skaeth=(2, 3), lethal=[(3, 6)], dice=HIT)
    bout.do(("charge", "murghoth", (2, 4)), way)
    assert (bout["murghoth"]["wounds"], bout["skaeth"]["wounds"]) == (own, dealt)


def test_b24_bloodcrazed_is_asked_for_its_path_only_when_a_first_wound_is_within_reach():
    def asked(goal, **state):
        bout = Bout(1, murghoth=at(2, 6, "B24", **state), lethal=[(2, 7)])
        return bout.do(("move", "murghoth", goal)).kind == "path"

    assert (asked((2, 4)), asked((2, 3)), asked((2, 7)), asked((2, 4), wounds=1)) == (
        True,
        False,
        False,
        False,
    )
    pushed = play("B21", murghoth=at(2, 6, "B24"), lethal=[(2, 7)]).do((3, 6), "lethal")
    assert (pushed["murghoth"]["at"], pushed["murghoth"]["wounds"]) == ((3, 6), 1)


def test_b25_cursed_flint():
    dice = {"attack": [["fury", "smash", "smash"]], "defence": ["block"]}
    bout = Bout(1, korsh=at(2, 4, "B25"), skaeth=(2, 3), dice=dice).do(
        ("attack", "korsh", "cursed-flint", "skaeth")
    )
    assert bout["skaeth"]["wounds"] == 1
    assert playable("B25", 1, korsh=(0, 7), draknar=(0, 8)) == {"korsh"}


def test_b26_dogged_survivor():
    bout = Bout(sheoch=(2, 3), korsh=at(2, 4, "B26"), dice=MISS).do(
        ("attack", "sheoch", "shaethshir", "korsh")
    )
    assert bout.do("B26", (2, 6))["korsh"]["at"] == (2, 6)


def test_b27_endless_hatred_is_once_a_round():
    prey = {"lighaen": at(2, 3, wounds=1), "sheoch": at(2, 2, wounds=2), "althaen": (2, 1)}
    bout = Bout(1, gnarl=at(2, 4, "B27"), dice=HIT, **prey)
    bout.do(("attack", "gnarl", "axe", "lighaen"), "B27", ("shortbow", "sheoch"))
    assert (bout.glory, bout.kind) == ([0, 2], "activation")


def test_b28_heedless_of_pain():
    assert Bout(draknar=at(0, 7, "B28"))["draknar"]["health"] == 4
    assert playable("B28", 1, draknar=(0, 7), murghoth=(0, 8), korsh=(0, 9)) == {"draknar", "murghoth"}


def test_b29_jabbing_spear():
    bout = Bout(1, korsh=at(2, 5, "B29", "B25"), skaeth=(2, 3))
    assert {it[2] for it in bout.options if it[0] == "attack"} == {"shortspear"}


def test_b30_savage_bolt():
    dice = {"casting": ["critical"], "defence": ["dodge"]}
    bout = Bout(1, grashrak=at(2, 6, "B30"), skaeth=(2, 3), dice=dice).do(
        ("attack", "grashrak", "savage-bolt", "skaeth")
    )
    assert bout["skaeth"]["wounds"] == 2
    assert bout.do((2, 1))["skaeth"]["at"] == (2, 1)


def test_b31_sorcerous_trinket():
    bout = play("B16", grashrak=at(0, 7, "B31"), dice={"casting": ["channel"], "re-roll": ["focus"]})
    assert bout["grashrak"]["move"] == 6


def test_b32_trophy_taker():
    bout = Bout(1, draknar=at(2, 4, "B32"), sheoch=(2, 3), dice=HIT).do(
        ("attack", "draknar", "axe", "sheoch")
    )
    assert bout.glory == [0, 2]


def test_b55_battle_cry():
    bout = Bout(
        skaeth=at(2, 3, "B55"),
        korsh=at(2, 4, tokens=["guard"]),
        gnarl=(3, 3),
        ushkor=at(2, 6, tokens=["guard"]),
    )
    bout.do(("action", "skaeth", "B55"), "korsh", (2, 5), "gnarl", (4, 3))
    assert [(bout[it]["at"], bout[it]["tokens"]) for it in ("korsh", "gnarl", "ushkor")] == [
        ((2, 5), ()),
        ((4, 3), ()),
        ((2, 6), ("guard",)),
    ]


def test_b55_battle_cry_pushes_in_any_order_so_one_enemy_can_make_room_for_another():
    bout = Bout(skaeth=at(0, 1, "B55"), korsh=(0, 0), gnarl=(1, 0))
    bout.do(("action", "skaeth", "B55"), (2, 0), "korsh", (1, 0))
    assert (bout["korsh"]["at"], bout["gnarl"]["at"]) == ((1, 0), (2, 0))


def test_b56_divine_strength():
    bout = Bout(sheoch=at(2, 3, "B56"), grashrak=(2, 4), dice=HIT).do(
        ("attack", "sheoch", "shaethshir", "grashrak")
    )
    assert bout.options == {(2, 5), (2, 6), (1, 5), (0, 6), (3, 4), (4, 4), "stay"}


def test_b57_eye_of_kurnoth():
    bout = play("B357", sheoch=at(2, 3, "B57"), korsh=(2, 4), gnarl=(3, 3)).do("korsh")
    quarry, other = (bout.strike("sheoch", "shaethshir", it) for it in ("korsh", "gnarl"))
    assert (quarry.keywords, other.keywords, other.contest.attack.dice) == (("ensnare",), (), 3)


def test_b58_fast_shot():
    bout = Bout(althaen=at(2, 2, "B58"), grashrak=(2, 4), dice=HIT).do(
        ("attack", "althaen", "bow", "grashrak"), "B58"
    )
    assert (bout.do("stay")["grashrak"]["wounds"], bout.kind) == (2, "activation")


def test_b59_great_strides():
    assert not Bout(sheoch=at(2, 0, "B59")).refusal(("move", "sheoch", (2, 6)))


@pytest.mark.parametrize(("who", "weapon", "wounds"), [("draknar", "axe", 2), ("korsh", "shortspear", 1)])
def test_b60_hale_charm(who, weapon, wounds):
    bout = Bout(1, sheoch=at(2, 3, "B60"), dice=HIT, **{who: (2, 4)}).do(("attack", who, weapon, "sheoch"))
    assert bout["sheoch"]["wounds"] == wounds


def test_b61_hunting_aspect():
    assert Bout(lighaen=at(0, 0, "B61")).stats("lighaen")[:4] == (7, 2, "dodge", 3)


def test_b62_kurnoths_mark():
    bout = Bout(0, ["B62"], sheoch=(2, 3), korsh=(2, 4), gnarl=(3, 3), dice=HIT)
    bout.do(("attack", "sheoch", "shaethshir", "korsh"), "B62")
    assert (bout["sheoch"]["upgrades"], bout.facts["spent"]) == (("B62",), [0, 0])
    assert bout.strike("gnarl", "axe", "sheoch").contest.defence.rerolls == (1,)


def test_b63_shield_slash():
    bout = Bout(skaeth=at(2, 3, "B63"), grashrak=(2, 4), dice=HIT).do(
        ("attack", "skaeth", "shield-slash", "grashrak")
    )
    assert bout["grashrak"]["wounds"] == 3


@pytest.mark.parametrize(("face", "wounds"), [("channel", 0), ("focus", 1), ("critical", 2)])
def test_b64_vicious_darts(face, wounds):
    bout = Bout(
        karthaen=at(2, 1, "B64", "B57"), grashrak=(2, 4), dice={"casting": [[face]], "defence": ["dodge"]}
    )
    assert bout.do(("attack", "karthaen", "vicious-darts", "grashrak"))["grashrak"]["wounds"] == wounds


def test_b391_caltrops_comes_before_lethal_damage():
    bout = Bout(sheoch=(2, 3), murghoth=at(2, 4, "B391"), lethal=[(2, 5)], dice=HIT)
    bout.do(("attack", "sheoch", "shaethshir", "murghoth"), (2, 5), "B391")
    assert (bout["sheoch"]["wounds"], bout["murghoth"]["out"]) == (1, True)


def test_b396_great_fortitude():
    assert Bout(skaeth=at(0, 0, "B396"))["skaeth"]["health"] == 5


def test_b397_great_speed():
    assert Bout(sheoch=at(0, 0, "B397", "B59"))["sheoch"]["move"] == 7


def test_b398_great_strength():
    bout = Bout(skaeth=at(2, 3, "B398"), korsh=(2, 4))
    assert [bout.strike("skaeth", it, "korsh").damage for it in ("hooves", "javelin")] == [3, 1]


def test_b417_predatory_instinct():
    bout = play("B357", lighaen=at(2, 3, "B417"), korsh=(2, 4), gnarl=(3, 3)).do("korsh")
    assert [bout.strike("lighaen", "claws", it).contest.attack.rerolls for it in ("korsh", "gnarl")] == [
        (1,),
        (),
    ]
    assert playable("B60", lighaen=at(0, 0, "B417")) == {"lighaen"}
