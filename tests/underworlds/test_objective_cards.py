"""Every objective card, in a position that scores it and in one that just fails to."""

import pytest

from support.beastgrave import HIT, OUT, Bout, at
from systems.underworlds.content import core_set

TOKENS = [(1, 1), (4, 1), (1, 5), (-1, 8), (2, 8)]
THREE_HELD = {"grashrak": (1, 1), "draknar": (4, 1), "korsh": (1, 5)}
MOVED, CHARGED = {"tokens": ["move"]}, {"tokens": ["charge"]}
HUNT, HERD = 0, 1

# Card: its seat, its glory, a position that scores it, and the change that spoils that.
END_PHASE = {
    "B2": (HERD, 1, {"grashrak": at(0, 7, tokens=["ritual"] * 2)}, {"grashrak": at(0, 7, tokens=["ritual"])}),
    "B3": (HERD, 2, {"skaeth": OUT, "sheoch": OUT, "althaen": OUT}, {"althaen": (0, 0)}),
    "B4": (HERD, 1, {"korsh": (1, 1)}, {"korsh": (1, 5)}),
    "B7": (HERD, 2, {"skaeth": OUT, "grashrak": (0, 7)}, {"grashrak": OUT}),
    "B10": (
        HERD,
        2,
        dict.fromkeys(["skaeth", "sheoch", "korsh", "gnarl", "ushkor"], OUT) | {"draknar": (0, 7)},
        {"draknar": OUT},
    ),
    "B11": (HERD, 1, {"korsh": (0, 4), "gnarl": (0, 5), "ushkor": (0, 6)}, {"gnarl": (1, 6)}),
    "B33": (
        HUNT,
        1,
        {"skaeth": at(0, 0, inspired=True), "sheoch": at(0, 1, **CHARGED)},
        {"sheoch": at(0, 1, **MOVED)},
    ),
    "B35": (
        HUNT,
        1,
        {"skaeth": at(0, 0, "B56"), "sheoch": at(0, 1, "B59"), "althaen": at(0, 2, "B60")},
        {"althaen": {"upgrades": ["B60"]}},
    ),
    "B36": (HUNT, 2, {"grashrak": OUT, "draknar": OUT}, {"grashrak": (0, 7)}),
    "B38": (HUNT, 2, {"skaeth": (1, 1), "sheoch": (4, 1)}, {"sheoch": (1, 5)}),
    "B42": (
        HUNT,
        1,
        {"skaeth": at(0, 0, **MOVED), "sheoch": at(0, 1, **CHARGED), "althaen": at(0, 2, **MOVED)},
        {"althaen": at(0, 2, tokens=["guard"])},
    ),
    "B43": (HUNT, 2, {"korsh": OUT, "gnarl": OUT, "ushkor": OUT}, {"ushkor": (0, 7)}),
    "B264": (HUNT, 5, {"korsh": OUT, "gnarl": OUT}, {"gnarl": (0, 7)}),
    "B273": (HUNT, 2, {"skaeth": (0, 6), "sheoch": (0, 7), "round": 3}, {"sheoch": (0, 5)}),
    "B275": (HUNT, 3, {"korsh": (0, 5), "round": 3}, {"korsh": (0, 4)}),
    **{
        f"B{283 + n}": (HUNT, 1, {"skaeth": hex_}, {"skaeth": TOKENS[n - 1]}) for n, hex_ in enumerate(TOKENS)
    },
    "B305": (HERD, 3, THREE_HELD, {"korsh": (2, 5)}),
}

# Card: its seat, its glory, a position, the answers that score it, and the change that spoils that.
DUEL = {"skaeth": (2, 3), "korsh": (2, 4), "dice": HIT}
KICK = [("attack", "skaeth", "hooves", "korsh")]
SHOVE = {"sheoch": (2, 3), "grashrak": (2, 4), "dice": HIT, "lethal": [(2, 5)]}
SPELL = {"karthaen": (2, 3), "phase": "power", "taken": 1, "also": ["B336"], "dice": {"casting": ["focus"]}}
PLOYS = [("play", "B13"), ("play", "B14"), ("play", "B18")]
RUSH = [answer for who, q in (("korsh", 1), ("murghoth", 2)) for answer in (("charge", who, (q, 4)), "pass")]
SURGES = {
    "B5": (HERD, 2, THREE_HELD, ["pass"], {"korsh": (2, 5)}),
    "B6": (
        HERD,
        1,
        {"draknar": (2, 4), "sheoch": (2, 3), "dice": HIT},
        [("attack", "draknar", "axe", "sheoch")],
        {"sheoch": at(2, 3, wounds=1)},
    ),
    "B8": (HERD, 1, {"korsh": (0, 4), "gnarl": (1, 4), "ushkor": (2, 4)}, ["pass"], {"ushkor": (2, 5)}),
    "B37": (HUNT, 1, SHOVE, [("attack", "sheoch", "shaethshir", "grashrak"), (2, 5)], {"lethal": [(1, 4)]}),
    "B39": (HUNT, 1, DUEL | {"objectives": [(2, 4)]}, KICK, {"objectives": [(2, 3)]}),
    "B41": (HUNT, 1, DUEL, KICK, {"korsh": at(2, 4, "B396")}),
    "B44": (HUNT, 1, SPELL, [("play", "B336")], {"dice": {"casting": ["channel"]}}),
}
PLAYED_OUT = {"B1", "B9", "B12", "B34", "B40"}


def scored(bout, seat):
    return bout.facts["scored"][seat]


def test_every_objective_card_is_tested():
    ids = {card.id for card in core_set().cards.values() if card.kind == "objective"}
    assert ids == END_PHASE.keys() | SURGES.keys() | PLAYED_OUT
    assert len(ids) == 33


@pytest.mark.parametrize("card", END_PHASE)
def test_end_phase_objective(card):
    seat, glory, position, spoiler = END_PHASE[card]
    for change, expected in (({}, glory), (spoiler, 0)):
        bout = Bout(seat, [card], phase="end", objectives=TOKENS, **position | change)
        assert bout.glory[seat] == expected


@pytest.mark.parametrize("card", SURGES)
def test_surge_objective(card):
    seat, glory, position, answers, spoiler = SURGES[card]
    for change, expected in (({}, (card,)), (spoiler, ())):
        given = {"objectives": TOKENS} | position | change
        bout = Bout(seat, [card, *given.pop("also", ())], **given).do(*answers)
        assert scored(bout, seat) == expected
    assert bout.card(card).glory == glory


def test_b1_bestial_cunning_scores_on_the_third_gambit():
    bout = Bout(HERD, ["B1", "B13", "B14", "B18"], phase="power", taken=1, korsh=(0, 7))
    assert bout.do(*PLOYS[:2]).glory == [0, 0]
    assert bout.do(PLOYS[2]).glory == [0, 1]


def test_b9_stampede_scores_on_the_third_charge():
    herd = {"korsh": (1, 6), "murghoth": (2, 6), "draknar": (3, 6)}
    bout = Bout(
        HERD,
        ["B9"],
        skaeth=(2, 3),
        dice={"attack": ["support-2", "support-2", "support-2"], "defence": ["critical"] * 3},
        **herd,
    )
    assert bout.do(*RUSH).glory == [0, 0]
    assert bout.do(("charge", "draknar", (3, 3))).glory == [0, 1]


@pytest.mark.parametrize(("second", "glory"), [("focus", 1), ("channel", 0)])
def test_b12_taint_of_ruin_needs_two_spells_cast(second, glory):
    dice = {"casting": ["focus", second]}
    bout = Bout(HERD, ["B12", "B16", "B336"], phase="power", taken=8, grashrak=(0, 7), dice=dice)
    assert bout.do(("play", "B16"), ("play", "B336")).glory == [0, glory]


@pytest.mark.parametrize(("answer", "glory"), [(("action", "karthaen", "hunting-horn"), 1), ("pass", 0)])
def test_b34_cry_of_the_wild_needs_the_horn_in_this_round(answer, glory):
    assert Bout(HUNT, ["B34"], taken=6, karthaen=(0, 0), korsh=(0, 7)).do(answer, "pass").glory == [glory, 0]


def test_b40_run_down_needs_a_charge():
    assert scored(Bout(HUNT, ["B40"], **DUEL).do(*KICK), HUNT) == ()
    bout = Bout(HUNT, ["B40"], sheoch=(2, 1), korsh=(2, 4), dice=HIT).do(("charge", "sheoch", (2, 3)))
    assert bout.glory == [2, 0]


def test_hunts_end_also_scores_for_three_objectives():
    held = {"skaeth": (1, 1), "sheoch": (4, 1), "althaen": (1, 5)}
    assert Bout(HUNT, ["B36"], phase="end", objectives=TOKENS, **held).glory == [2, 0]


@pytest.mark.parametrize("card", ["B273", "B275"])
def test_third_end_phase_objectives_wait_for_it(card):
    assert Bout(HUNT, [card], phase="end", round=2, skaeth=(0, 7)).glory == [0, 0]


@pytest.mark.parametrize("card", ["B33", "B38", "B273"])
def test_every_needs_at_least_one(card):
    assert Bout(HUNT, [card], phase="end", round=3, skaeth=OUT, korsh=(0, 7)).glory == [0, 0]


def test_one_event_scores_every_surge_held_but_not_their_replacements():
    bout = Bout(HUNT, ["B39", "B41"], ["B40"], objectives=[(2, 4)], **DUEL | {"skaeth": (2, 1)})
    bout.do(("charge", "skaeth", (2, 3)), ("hooves", "korsh"))
    assert scored(bout, HUNT) == ("B39", "B41")
    assert bout.facts["hands"][HUNT] == ["B40"]


def test_after_an_activation_means_either_players():
    bout = Bout(HERD, ["B5"], taken=1, objectives=TOKENS, skaeth=(0, 0), **THREE_HELD)
    assert bout.table.pending.seat == HUNT
    assert bout.do("pass").glory == [0, 2]


def test_a_surge_drawn_while_a_gambit_resolves_cannot_score_from_that_gambit():
    hand, position = ["B6", "B13", "B18", "B20"], {"ushkor": at(2, 6, "B23"), "lighaen": (2, 3)}
    bout = Bout(HERD, hand, ["B1"], phase="power", taken=2, dice=HIT, **position)
    bout.do(
        ("play", "B13"), ("play", "B18"), ("move", "ushkor", (2, 4)), "B20", ("blinding-attack", "lighaen")
    )
    assert (scored(bout, HERD), bout.facts["hands"][HERD]) == (("B6",), ["B1"])


def test_a_surge_after_an_activation_is_scored_before_fast_shot_can_spoil_it():
    seats = [{"deck": []}, {"hand": ["B5"], "deck": []}]
    bout = Bout(seats=seats, objectives=TOKENS, althaen=at(1, 3, "B58"), dice=HIT, **THREE_HELD)
    bout.do(("attack", "althaen", "bow", "grashrak"), "stay")
    assert (bout.kind, scored(bout, HERD)) == ("reaction", ("B5",))


@pytest.mark.parametrize(("bearer", "expected"), [("skaeth", ("B41",)), ("sheoch", ())])
def test_b41_run_through_counts_a_kill_by_the_leaders_upgrade(bearer, expected):
    seats = [{"hand": ["B41"], "deck": []}, {"deck": []}]
    bout = Bout(HERD, seats=seats, korsh=at(2, 4, wounds=1), dice=HIT, **{bearer: at(2, 3, "B391")})
    bout.do(("attack", "korsh", "shortspear", bearer), (2, 2), "B391")
    assert (bout["korsh"]["out"], scored(bout, HUNT)) == (True, expected)
