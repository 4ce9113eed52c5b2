"""Every ploy, spell and upgrade, and every ability of a fighter."""

import re

import pytest

from support.beastgrave import HIT, MISS, OUT, Bout, at
from systems.underworlds.content import core_set
from systems.underworlds.rules import fighters

CAST = {"casting": ["focus"]}


def play(card, seat=None, **position):
    """Play a gambit in the power step just before its owner's activation."""
    seat = int(core_set().cards[card].warband == "despoilers") if seat is None else seat
    return Bout(seat, [card], phase="power", taken=2, **{"dice": CAST} | position).do(("play", card))


def playable(card, seat=0, **position):
    bout = Bout(seat, [card], glory=1, phase="power", taken=2, **position)
    return (
        {it[2] if it[0] == "upgrade" else it[1] for it in bout.options - {"pass"}}
        if bout.kind == "power"
        else set()
    )


def test_every_power_card_is_tested():
    tested = {found[1].upper() for name in globals() if (found := re.match(r"test_(b\d+)_", name))}
    assert tested == {it.id for it in core_set().cards.values() if it.gambit or it.kind == "upgrade"}
    assert len(tested) == 50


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
