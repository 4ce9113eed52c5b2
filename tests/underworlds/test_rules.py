"""The rules of play, one at a time, with scripted dice."""

import pytest

from support.beastgrave import HIT, MISS, OUT, Bout, at

SWING = ("attack", "sheoch", "shaethshir", "grashrak")
DRAW = {"attack": [["smash", "fury"]], "defence": ["dodge"]}
ROCK = [{"face": "living-rock"}, {"face": "abandoned-lair", "y": 1}]
THREE = {"players": 3, "boards": [{"face": "abandoned-lair", "y": y} for y in range(3)]}


def swing(attack, defence, **position):
    dice = {"attack": [attack], "defence": [defence]}
    return Bout(**{"sheoch": (2, 3), "grashrak": (2, 4), "dice": dice} | position).do(SWING)


def result(bout):
    return "hit" if bout["grashrak"]["wounds"] else "draw" if bout.kind == "drive-back" else "miss"


def test_activations_alternate_four_each_for_three_rounds():
    bout, seats = Bout(skaeth=(0, 0), korsh=(0, 7)), []
    while bout.kind:
        if bout.kind == "activation":
            seats.append(bout.table.pending.seat)
        bout.do("pass" if bout.kind == "activation" else 0)
    assert seats == [0, 1] * 12


@pytest.mark.parametrize(
    ("rolls", "winner"),
    [
        ([["critical", "fury", "fury", "fury"], "support-2"], 0),
        (["support-1", ["support-2", "fury", "fury", "fury"]], 1),
        (["smash", "fury", "fury", ["support-1", "fury", "fury", "fury"]], 1),
    ],
)
def test_roll_off_winner_sets_the_order(rolls, winner):
    bout = Bout(phase="end", skaeth=(0, 0), korsh=(0, 7), dice={"roll-off": rolls})
    assert (bout.kind, bout.table.pending.seat) == ("first-player", winner)
    assert bout.do(1 - winner).table.pending.seat == 1 - winner


def test_complete_hexes_only():
    bout = Bout(
        skaeth=(0, 3), boards=[{"face": "abandoned-lair"}, {"face": "abandoned-lair", "x": 2, "y": 1}]
    )
    assert not bout.refusal(("move", "skaeth", (0, 5)))
    assert "not a complete hex" in bout.refusal(("move", "skaeth", (-1, 5)))


@pytest.mark.parametrize(("row", "legal"), [(3, True), (4, False)])
def test_distance(row, legal):
    assert (not Bout(althaen=(2, 0), korsh=(2, row)).refusal(("attack", "althaen", "bow", "korsh"))) == legal


@pytest.mark.parametrize(
    ("archer", "target", "seen"),
    [((2, 1), (2, 3), False), ((2, 1), (1, 3), False), ((3, 1), (3, 3), True), ((0, 0), (-1, 2), True)],
)
def test_sight_is_stopped_by_touching_a_blocked_hex_but_not_by_the_rim(archer, target, seen):
    bout = Bout(boards=ROCK, althaen=archer, korsh=target)
    assert (not bout.refusal(("attack", "althaen", "bow", "korsh"))) == seen


@pytest.mark.parametrize(
    ("attack", "defence", "expected"),
    [
        ("smash", "dodge", "hit"),
        (["smash", "fury"], "dodge", "draw"),
        (["smash", "fury"], "block", "hit"),
        ("fury", "block", "miss"),
    ],
)
def test_combat_sequence(attack, defence, expected):
    assert result(swing(attack, defence)) == expected


@pytest.mark.parametrize(
    ("attack", "defence", "expected"),
    [
        (["critical", "fury"], "dodge", "hit"),
        ("smash", "critical", "miss"),
        (["critical", "fury"], "critical", "draw"),
        (["critical", "smash"], "critical", "hit"),
    ],
)
def test_criticals(attack, defence, expected):
    assert result(swing(attack, defence)) == expected


@pytest.mark.parametrize(
    ("others", "face", "expected"),
    [
        ({}, "support-1", "miss"),
        ({"skaeth": (3, 4)}, "support-1", "hit"),
        ({"skaeth": (3, 4)}, "support-2", "miss"),
        ({"skaeth": (3, 4), "lighaen": (1, 4)}, "support-2", "hit"),
        ({"skaeth": (3, 4), "korsh": (2, 2)}, "support-1", "miss"),
        ({"skaeth": (2, 2)}, "support-1", "miss"),
    ],
)
def test_support(others, face, expected):
    assert result(swing(face, "block", **others)) == expected


def test_support_for_the_target():
    assert result(swing(["smash", "fury"], "support-1", korsh=(2, 2))) == "draw"


def test_move():
    bout = Bout(sheoch=(0, 0), korsh=(1, 0), skaeth=(0, 1), althaen=(4, 0))
    assert "No empty hex" in bout.refusal(("move", "sheoch", (2, 0)))
    assert "beyond a Move of 4" in bout.refusal(("move", "althaen", (4, 5)))
    bout.do(("move", "althaen", (2, 0)), "pass")
    assert {it[0] for it in bout.options if it[1] == "althaen"} == {"attack", "guard"}


def test_attack_gives_no_token():
    bout = Bout(sheoch=(2, 3), grashrak=(2, 4), dice=MISS).do(SWING, "pass")
    assert (bout["sheoch"]["tokens"], bout.refusal(SWING)) == ((), "")


def test_charge():
    bout = Bout(sheoch=at(2, 0, tokens=["guard"]), skaeth=(0, 0), grashrak=(2, 4), dice=HIT)
    assert "No enemy is in range" in bout.refusal(("charge", "sheoch", (2, 2)))
    bout.do(("charge", "sheoch", (2, 3)), "pass")
    assert (bout["sheoch"]["tokens"], bout["grashrak"]["wounds"]) == (("charge",), 2)
    assert "Charge token" in bout.refusal(SWING)


def test_guard_counts_both_symbols_and_stops_a_drive_back():
    bout = swing(["smash", "fury"], "block", grashrak=at(2, 4, tokens=["guard"]))
    assert result(bout) == "miss"
    assert "both Block and Dodge" in bout.log


def test_drive_back_goes_further_away_or_nowhere():
    bout = swing("smash", "block", korsh=(3, 4))
    assert bout.options == {(2, 5), (1, 5), "stay"}
    assert bout.do((1, 5))["grashrak"]["at"] == (1, 5)


@pytest.mark.parametrize(
    ("change", "wounds"),
    [({}, 2), ({"dice": HIT}, 2), ({"tutorial": True}, 0), ({"grashrak": at(0, 0, tokens=["guard"])}, 0)],
)
def test_trapped(change, wounds):
    bout = Bout(**{"sheoch": (1, 0), "grashrak": (0, 0), "dice": DRAW} | change).do(SWING)
    assert bout["grashrak"]["wounds"] == wounds


def test_out_of_action_takes_the_tokens_and_gives_glory():
    bout = swing("smash", "support-1", grashrak=at(2, 4, wounds=2, tokens=["move", "ritual"]))
    assert (bout["grashrak"]["at"], bout["grashrak"]["tokens"], bout.glory) == ((), (), [1, 0])


def test_inspire_at_once_in_the_middle_of_an_action():
    bout = Bout(1, gnarl=at(2, 4, "B27"), lighaen=at(2, 3, wounds=1), sheoch=OUT, skaeth=(3, 3), dice=HIT)
    bout.do(("attack", "gnarl", "axe", "lighaen"))
    assert (bout.kind, bout.strike("gnarl", "axe", "skaeth").contest.attack.dice) == ("reaction", 3)


def test_inspire_for_a_charge_token_waits_for_the_end_of_the_phase():
    bout = Bout(taken=6, sheoch=at(0, 0, tokens=["charge"]), skaeth=(1, 0), korsh=(0, 7)).do("pass")
    assert not bout["sheoch"]["inspired"]
    assert (bout.do("pass")["sheoch"]["inspired"], bout["skaeth"]["inspired"]) == (True, False)


def test_power_step_goes_on_until_all_pass_in_a_row():
    bout = Bout(seats=[{"hand": ["B366"]}, {"hand": ["B13", "B14"]}], skaeth=(0, 0), korsh=(0, 7))
    asked = []
    for answer in ("pass", "pass", ("play", "B13"), "pass", "pass"):
        asked.append((bout.kind, bout.table.pending.seat))
        bout.table.answer(answer)
    assert asked == [("activation", 0), ("power", 0), ("power", 1), ("power", 0), ("power", 1)]
    assert bout.kind == "activation"


def test_draw_power():
    bout = Bout(deck=["B59"], skaeth=(0, 0), korsh=(0, 7)).do("draw")
    assert (bout.facts["hands"][0], bout.facts["taken"]) == (["B59"], 1)
    assert bout.do("pass").refusal("draw") == "That deck is empty."


def test_cycle_objective():
    bout = Bout(hand=["B33"], deck=["B34"], skaeth=(0, 0), korsh=(0, 7)).do(("cycle", "B33"))
    assert (bout.facts["hands"][0], bout.facts["discards"][0], bout.facts["taken"]) == (["B34"], ("B33",), 1)


def test_pass():
    assert Bout(skaeth=(0, 0), korsh=(0, 7)).do("pass").facts["taken"] == 1


def test_end_phase_has_six_steps_and_then_clears_tokens():
    seats = [{"hand": ["B283", "B33", "B59", "B46"]}, {"hand": ["B2"]}]
    bout = Bout(
        phase="end", seats=seats, objectives=[(1, 1)], karthaen=at(1, 1, tokens=["guard", "horn", "move"])
    )
    steps = []
    for answer in (("B33",), ("upgrade", "B59", "karthaen"), ("B46",)):
        steps.append(bout.kind)
        bout.do(answer)
    assert steps == ["discard-objectives", "upgrade", "discard-powers"]
    assert (len(bout.facts["hands"][0]), bout.table.pending.seat, len(bout["karthaen"]["tokens"])) == (
        8,
        1,
        3,
    )
    assert bout.do(())["karthaen"]["tokens"] == ("horn",)


def test_upgrade_costs_one_unspent_glory():
    bout = Bout(hand=["B59", "B56"], glory=1, phase="power", taken=2, skaeth=(0, 0))
    assert (bout.do(("upgrade", "B59", "skaeth")).kind, bout.glory, bout.facts["spent"]) == (
        "activation",
        [1, 0],
        [1, 0],
    )


@pytest.mark.parametrize(
    ("position", "winners"),
    [
        ({"seats": [{"glory": 3, "spent": 3}, {"glory": 2}]}, (0,)),
        ({"skaeth": OUT}, (1,)),
        ({"objectives": [(0, 0)]}, (0,)),
        ({}, ()),
    ],
)
def test_glory_and_tie_breaks(position, winners):
    bout = Bout(round=3, phase="end", **{"skaeth": (0, 0), "korsh": (0, 7)} | position)
    assert bout.table.outcome.winners == winners


def test_lethal_hex_is_avoided_if_it_can_be_and_hurts_in_passing():
    assert Bout(sheoch=(2, 0), lethal=[(2, 1)]).do(("move", "sheoch", (2, 3)))["sheoch"]["wounds"] == 0
    assert Bout(sheoch=(2, 0), lethal=[(2, 1)]).do(("move", "sheoch", (2, 4)))["sheoch"]["wounds"] == 1


def test_a_charger_that_dies_on_the_way_loses_its_attack():
    bout = Bout(sheoch=at(2, 0, wounds=2), korsh=(2, 5), lethal=[(2, 1)], dice=HIT).do(
        ("charge", "sheoch", (2, 4))
    )
    assert (bout["sheoch"]["out"], bout["korsh"]["wounds"], bout.glory) == (True, 0, [0, 1])


def test_cleave_and_ensnare_work_against_guard():
    bout = Bout(
        sheoch=at(2, 3, inspired=True), althaen=at(2, 1, inspired=True), korsh=at(2, 4, tokens=["guard"])
    )
    assert bout.strike("sheoch", "shaethshir", "korsh").contest.defence.hits == {"critical", "dodge"}
    assert bout.strike("althaen", "bow", "korsh").contest.defence.hits == {"critical", "block"}


def test_knockback_needs_a_hit():
    assert Bout(sheoch=at(2, 3, "B56"), grashrak=(2, 4), dice=DRAW).do(SWING).refusal((2, 6))


def test_knockback_ends_in_the_lethal_hex_that_kills():
    position = {"murghoth": (2, 4), "lethal": [(2, 5)], "objectives": [(2, 6)]}
    bout = Bout(hand=["B39"], sheoch=at(2, 3, "B56"), dice=HIT, **position)
    bout.do(("attack", "sheoch", "shaethshir", "murghoth"), (2, 6)).settle()
    assert (bout["murghoth"]["out"], bout.facts["scored"][0]) == (True, ())


def test_scything_attacks_each_adjacent_enemy_and_a_first_attack_bonus_covers_one():
    foes = {"grashrak": (2, 4), "draknar": (2, 2), "korsh": (2, 5)}
    bout = Bout(
        hand=["B53"],
        phase="power",
        taken=2,
        skaeth=at(2, 3, inspired=True),
        sheoch=(1, 4),
        lighaen=(2, 1),
        dice=HIT,
        **foes,
    )
    bout.do(("play", "B53"), ("attack", "skaeth", "hooves", "grashrak")).settle()
    assert [bout[it]["wounds"] for it in foes] == [3, 2, 0]


def test_backlash_follows_the_spell():
    bout = Bout(
        hand=["B336"],
        phase="power",
        taken=2,
        karthaen=at(0, 0, inspired=True),
        dice={"casting": ["critical"]},
    )
    assert (bout.do(("play", "B336"))["karthaen"]["defence"], bout["karthaen"]["wounds"]) == (3, 1)


def test_reaction_is_one_for_each_opportunity_and_the_next_player_chooses_first():
    bout = Bout(hand=["B368"], sheoch=(2, 3), grashrak=at(2, 4, "B391"), dice=HIT).do(SWING, (2, 5))
    assert bout.table.pending.seat == 1
    assert (bout.do("B391").kind, bout["grashrak"]["wounds"]) == ("activation", 2)


def test_re_roll_can_be_chosen_and_no_die_is_re_rolled_twice():
    dice = {"attack": [["smash", "fury"]], "defence": ["block"], "re-roll": ["support-1"]}
    bout = Bout(1, draknar=(2, 4), sheoch=at(2, 3, "B62", inspired=True), dice=dice)
    bout.table.asking.add("underworlds.re-rolls")
    assert bout.do(("attack", "draknar", "axe", "sheoch")).options == {(), ("block",)}
    assert bout.do(("block",))["sheoch"]["out"]


def test_re_roll_of_a_trapped_defender_tries_for_a_critical_after_a_draw():
    bout = Bout(1, draknar=(1, 0), sheoch=at(0, 0, inspired=True), dice=DRAW | {"re-roll": ["critical"]})
    assert bout.do(("attack", "draknar", "axe", "sheoch"))["sheoch"]["out"] is False


def test_next_activation_boost_from_an_action_outlives_the_activation_that_gave_it(tmp_path):
    path = tmp_path / "cards.toml"
    path.write_text(
        '[card.X1]\nname = "Brace"\nkind = "upgrade"\ntext = "Action: +1 Defence in the next activation."\n'
        'action = []\neffects = [{ do = "boost", until = "activation" }]\nboosts = [{ stat = "defence" }]\n',
        "utf-8",
    )
    bout = Bout(hand=["B53"], cards=[str(path)], phase="power", taken=2, skaeth=at(0, 0, "X1"), korsh=(0, 7))
    assert bout.do(("play", "B53"), ("action", "skaeth", "X1"))["skaeth"]["defence"] == 2


def test_next_activation_means_whoever_takes_it():
    bout = Bout(1, ["B13"], phase="power", taken=1, korsh=(2, 4), skaeth=(2, 3)).do(("play", "B13"), "pass")
    assert bout.strike("korsh", "shortspear", "skaeth").contest.attack.dice == 2


def test_with_three_players_a_third_party_supports_nobody_and_only_the_killer_gains():
    bout = Bout(sheoch=(2, 3), korsh=(2, 4), skaeth_2=(3, 4), lighaen_2=(2, 2), dice=HIT, **THREE)
    assert bout.strike("sheoch", "shaethshir", "korsh").supporters == (0, 0)
    assert bout.do(("attack", "sheoch", "shaethshir", "korsh")).glory == [1, 0, 0]


def test_with_three_players_nobody_gains_from_a_self_inflicted_kill():
    bout = Bout(sheoch=at(2, 0, wounds=2), lethal=[(2, 1)], korsh=(0, 7), **THREE)
    assert bout.do(("move", "sheoch", (2, 1))).glory == [0, 0, 0]


def test_tutorial_has_no_cards_abilities_or_firm_guard():
    bout = Bout(tutorial=True, karthaen=(0, 0), sheoch=(2, 3), grashrak=at(2, 4, tokens=["guard"]), dice=HIT)
    assert {it[0] for it in bout.options} == {"move", "charge", "attack", "guard"}
    assert bout.do(SWING).kind == "drive-back"


def test_tutorial_passes_for_a_side_that_cannot_act_and_the_hunt_always_starts():
    bout = Bout(
        tutorial=True,
        round=3,
        taken=6,
        sheoch=at(0, 0, tokens=["charge"]),
        draknar=at(0, 7, tokens=["charge"]),
    )
    assert (bout.facts["round"], bout.table.pending.seat, bout["sheoch"]["inspired"]) == (4, 0, False)


def test_tutorial_ends_when_a_side_is_out():
    bout = swing("smash", "block", tutorial=True, grashrak=at(2, 4, wounds=2))
    assert bout.table.outcome.winners == (0,)


def test_the_coach_speaks_when_each_idea_first_matters():
    bout = Bout(tutorial=True, sheoch=(2, 0), karthaen=(3, 0), draknar=(2, 7), dice=HIT)
    taught = [bout.facts["lessons"]]
    for answer in (
        ("move", "sheoch", (2, 4)),
        ("move", "draknar", (2, 5)),
        ("attack", "sheoch", "shaethshir", "draknar"),
    ):
        taught.append(bout.do(answer).facts["lessons"][sum(map(len, taught)) :])
    assert taught == [("moving",), ("charging",), ("attacking",), ("criticals", "drive-back")]
    assert bout.do("stay").facts["lessons"][-1] == "guarding"
    assert "support" in swing("smash", "block", tutorial=True, karthaen=(3, 4)).facts["lessons"]


@pytest.mark.parametrize(
    "answer",
    [
        (),
        7,
        "move",
        ("move",),
        ("move", "nobody", (0, 0)),
        ("move", "skaeth", 3),
        (("a",), 1),
        ("guard", ("x",)),
        ("cycle",),
    ],
)
def test_a_malformed_activation_gets_a_reason(answer):
    assert Bout(skaeth=(0, 0)).refusal(answer)
