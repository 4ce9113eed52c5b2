"""Activations, attacks, falls, treasure and the round, each with scripted dice."""

import pytest

from assets.scenarios import Scenario
from support.warcry import (
    BROODKIN,
    PIT,
    PROVEN,
    SWARM,
    Battle,
    block,
    blue,
    move,
    part,
    path,
    red,
    spot,
    tower,
)
from systems.terminal.games import CATALOG
from systems.warcry.game import GAME

WAIT = ("wait",)
HIT = "attack", "Greatblade", "b"
BLAST = "attack", "Blast", "b"


def test_activation_is_two_actions_and_then_the_other_player():
    battle = Battle(blue("a", PROVEN, 5, 10)).do(move(("walk", 9, 10)), move(("walk", 13, 10)))
    assert (battle["a"]["at"], battle["a"]["state"], battle.seat) == ([13, 10, 0], "done", 1)


def test_another_fighter_may_be_picked_until_something_happens():
    battle = Battle(blue("a", PROVEN, 5, 10)).do(("switch", "left"))
    assert (battle.facts["active"], battle["a"]["state"]) == ("left", "ready")
    assert battle.do(move(("walk", 3, 1))).refusal(("switch", "a"))


def test_wait_first_gives_a_second_activation_of_one_action():
    battle = Battle(blue("a", PROVEN, 5, 10)).do(WAIT)
    assert battle["a"]["state"] == "waiting"
    battle.do(WAIT, "a")
    assert battle.facts["actions"] == 1
    assert battle.do(WAIT)["a"]["state"] == "done"


def test_an_engaged_fighter_disengages_and_ends_over_an_inch_away():
    battle = Battle(blue("a", PROVEN, 10, 10), red("b", BROODKIN, 12.122, 10, state="done"))
    assert "within 1″" in battle.refusal(move(("walk", 8, 10)))
    assert "more than 1″" in battle.refusal(("disengage", path(("walk", 10.5, 10.5))))
    assert battle.refusal(("disengage", path(("walk", 6.9, 10))))
    assert battle.do(("disengage", path(("walk", 7, 10))))["a"]["at"] == [7, 10, 0]


@pytest.mark.parametrize(
    ("weapon", "profile", "damage"),
    [("Greataxe", "proven-greataxe", 3 * 2), ("Greatblade", PROVEN, 2 + 4), ("Blades", BROODKIN, 3)],
)
def test_attack_hits_by_strength_against_toughness(weapon, profile, damage):
    faces = [2, 3, 4] if weapon == "Greataxe" else [2, 3, 4, 6]
    battle = Battle(
        blue("a", profile, 10, 10), red("b", PROVEN, 12, 10, state="done"), dice={"attack": [faces]}
    )
    assert battle.do(("attack", weapon, "b"))["b"]["damage"] == damage


def test_attack_range_includes_its_maximum_and_excludes_its_minimum():
    for gap, legal in ((3, False), (3.01, True), (7, True), (7.01, False)):
        battle = Battle(blue("a", "god-speaker", 10, 10), red("b", BROODKIN, 11.053 + gap, 10))
        assert (not battle.refusal(BLAST)) == legal


def test_attack_by_an_engaged_fighter_and_into_a_melee():
    shooter, target = blue("a", "god-speaker", 10, 10), red("b", BROODKIN, 16, 10)
    assert "engaged" in Battle(shooter, target, red("c", BROODKIN, 10, 12)).refusal(BLAST)
    assert "friend" in Battle(shooter, target, blue("c", PROVEN, 16, 12)).refusal(BLAST)


def test_visibility_is_blocked_by_a_wall():
    battle = Battle(
        blue("a", "god-speaker", 10, 10),
        red("b", BROODKIN, 16, 10),
        **block(part("obstacle", [12, 5, 1, 10], 2)),
    )
    assert "not visible" in battle.refusal(BLAST)


@pytest.mark.parametrize(("x", "damage"), [(13, 0), (10.6, 6)])
def test_cover_from_an_obstacle_unless_it_is_within_half_an_inch_of_the_attacker(x, damage):
    wall = block(part("obstacle", [x, 5, 0.4, 10], 1))
    battle = Battle(
        blue("a", "god-speaker", 10, 10),
        red("b", BROODKIN, 16, 10, state="done"),
        dice={"attack": [4]},
        **wall,
    )
    assert battle.do(BLAST)["b"]["damage"] == damage


@pytest.mark.parametrize(("top", "damage"), [(2, 0), (1.9, 6)])
def test_cover_from_a_platform_two_inches_up(top, damage):
    deck = block(part("platform", [10, 8, 6, 6], top, top - 0.1))
    target = red("b", BROODKIN, 10.2, 10, top, state="done")
    battle = Battle(blue("a", "god-speaker", 5, 10), target, dice={"attack": [4], "falling": [6]}, **deck)
    assert battle.do(BLAST)["b"]["damage"] == damage


def on_the_edge(profile=BROODKIN, x=10.992, **dice):
    return Battle(
        blue("a", PROVEN, 12.5, 11, 3),
        red("b", profile, x, 11, 3, state="done"),
        dice={"attack": [1], **dice},
        **tower(),
    )


def test_falling_test_follows_even_a_miss_and_the_opponent_picks_the_landing():
    battle = on_the_edge(falling=[1], impact=[1]).do(HIT)
    assert (battle.asked, battle.seat) == ("landing", 0)
    assert "within 2″" in battle.refusal(spot(8.49, 11))
    assert "lower" in battle.refusal(spot(10.5, 10, 3))
    assert battle.refusal(spot(9.8, 11))
    battle.do(spot(8.5, 11))
    assert (battle["b"]["at"], battle["b"]["damage"]) == ([8.5, 11, 0], 3)


def test_falling_test_is_passed_on_a_two_and_spares_flyers_and_those_further_in():
    assert on_the_edge(falling=[2]).do(HIT).asked == "action"
    for battle in (on_the_edge("fury", falling=[1]), on_the_edge(x=11.01, falling=[1])):
        assert battle.do(HIT).world.applied["warcry.falling-test"] == 0


@pytest.mark.parametrize(
    ("top", "face", "damage"), [(2, 1, 3), (2, 2, 1), (2, 3, 1), (2, 4, 0), (1.99, 1, 0)]
)
def test_impact_after_a_jump_of_two_inches(top, face, damage):
    battle = Battle(blue("a", PROVEN, 11, 11, top), dice={"impact": [face]}, **tower(top))
    assert battle.do(move(("jump", 8, 11)))["a"]["damage"] == damage


def test_falling_at_the_end_of_an_activation_spent_climbing():
    battle = Battle(blue("a", PROVEN, 9.37, 11), dice={"impact": [2]}, **tower()).do(
        move(("climb", 9.37, 11, 2.5))
    )
    assert battle.asked == "action"
    battle.do(WAIT)
    assert (battle.asked, battle.seat) == ("landing", 1)
    assert battle.do(spot(8, 11))["a"]["damage"] == 1


def test_nowhere_to_land_keeps_one_on_a_platform_and_takes_a_climber_down():
    ledge = block(part("obstacle platform", [0, 0, 8, 8], 3), part("obstacle", [8, 0, 8, 8], 2.9))
    pair = blue("a", PROVEN, 6, 3, 3), red("b", BROODKIN, 7.5, 3, 3, state="done")
    battle = Battle(*pair, spares=False, dice={"attack": [1], "falling": [1]}, **ledge).do(HIT)
    assert (battle["b"]["at"], battle.world.applied["warcry.nowhere-to-land"]) == ([7.5, 3, 3], 1)
    battle = Battle(blue("a", PROVEN, 12, 3, 2.9), red("b", BROODKIN, 25, 3), spares=False, **ledge).do(WAIT)
    assert battle["a"]["state"] == "down"


def test_deadly_terrain_hurts_a_climber_and_a_faller():
    stakes = part("deadly", [7, 8, 0.5, 6], 1.5)
    battle = Battle(blue("a", PROVEN, 6.37, 11), dice={"damage": [5]}, **tower(3, stakes))
    assert battle.do(move(("climb", 7.2, 11, 1.5), ("jump", 8.5, 11)))["a"]["damage"] == 5
    for x, damage in ((9.13, 4 + 1), (9.2, 1)):
        battle = Battle(
            blue("a", PROVEN, 9.37, 11, 2), dice={"damage": [4], "impact": [3]}, **tower(3, stakes)
        )
        assert battle.do(WAIT, spot(x, 11))["a"]["damage"] == damage


def test_unscalable_terrain_gives_impact_and_then_a_fall():
    battle = Battle(
        blue("a", PROVEN, 10.2, 11, 3),
        dice={"impact": [1]},
        **tower(3, part("unscalable", [7, 10, 1, 2], 1.5)),
    )
    battle.do(move(("jump", 7.5, 11, 1.5)))
    assert (battle["a"]["damage"], battle.asked) == (3, "landing")


def test_ladders_hold_a_fighter_but_every_attack_tests_it():
    pair = red("b", BROODKIN, 9.25, 11, 0.9), blue("a", PROVEN, 8, 11)
    battle = Battle(
        *pair, dice={"attack": [1], "falling": [1]}, **tower(3, part("ladder", [9.75, 10.6, 0.25, 0.8], 3))
    )
    assert battle.do(WAIT)["b"]["at"] == [9.25, 11, 0.9]
    assert battle.do("a", HIT, "none").asked == "landing"


def test_reactions_cost_an_action_each():
    battle = Battle(blue("a", PROVEN, 10, 10), red("b", PROVEN, 12, 10), dice={"attack": [2, 2]})
    battle.do(HIT, ("b", "warcry.counter"), WAIT, "b")
    assert battle.facts["actions"] == 1
    assert battle.do(WAIT)["b"]["state"] == "done"
    battle = Battle(blue("a", PROVEN, 10, 10), red("b", PROVEN, 12, 10), dice={"attack": [2, 2]})
    assert battle.do(HIT, ("b", "warcry.counter"), HIT, ("b", "warcry.counter"))["b"]["state"] == "done"


def test_reactions_are_one_to_an_action():
    battle = Battle(blue("a", PROVEN, 10, 10), red("b", PROVEN, 12, 10), dice={"attack": [[6, 2, 2, 2]]})
    assert battle.do(HIT, ("b", "warcry.counter")).asked == "action"


def test_treasure_is_picked_up_on_the_way_and_slows_at_once():
    battle = Battle(blue("a", BROODKIN, 10, 10), treasure=[[12, 11.2]]).do(move(("walk", 13, 10)), "yes")
    assert (battle["a"]["at"], battle["a"]["treasure"], battle["a"]["move"]) == ([13, 10, 0], True, 3)
    battle = Battle(blue("a", BROODKIN, 10, 10), treasure=[[12, 11.2]]).do(move(("walk", 15, 10)), "yes")
    assert battle.asked == "carry-on"
    assert battle.refusal(path(("walk", 13.1, 10)))
    battle = Battle(blue("a", BROODKIN, 10, 10), treasure=[[14.9, 11.2]]).do(move(("walk", 15, 10)), "yes")
    assert (battle.asked, battle["a"]["at"]) == ("action", [14.1, 10, 0])


def test_treasure_is_not_stopped_on_or_carried_by_beasts():
    battle = Battle(blue("a", SWARM, 10, 10), treasure=[[13, 10]])
    assert "treasure" in battle.refusal(move(("walk", 12.1, 10)))
    assert battle.do(move(("walk", 15, 10))).asked == "action"


def test_treasure_stops_disengaging_and_flying_and_is_dropped():
    battle = Battle(blue("a", PROVEN, 10, 10, treasure=True), red("b", BROODKIN, 12, 10))
    assert "treasure" in battle.refusal(("disengage", path(("walk", 8, 10))))
    assert "cannot fly" in Battle(blue("a", "fury", 10, 10, treasure=True)).refusal(move(("fly", 12, 10)))
    battle.do(("action", "warcry.treasure"))
    assert battle.refusal(spot(8.3, 10))
    assert battle.do(spot(8.4, 10)).facts["treasure"] == [[8.4, 10, 0]]


def test_taken_down_drops_treasure_off_the_pit():
    battle = Battle(blue("a", PROVEN, 18, 11, treasure=True), pits=[PIT]).do(move(("walk", 19.5, 11)))
    assert "pit" in battle.refusal(spot(20.5, 11))
    assert battle.do(spot(19, 11))["a"]["state"] == "down"


def initiative(*rolls, **dice):
    return Battle(blue("a", PROVEN, 5, 5), phase="initiative", dice={"initiative": list(rolls), **dice})


def test_initiative_goes_to_more_singles_and_sets_are_kept():
    battle = initiative([1, 1, 1, 1, 1, 2], [2, 2, 3, 4, 5, 6])
    assert (battle.seat, battle.facts["sets"]) == (1, [[(4, 1)], [(2, 2)]])


def test_wild_dice_raise_a_set_once_or_seize_the_initiative():
    battle = Battle(
        blue("a", PROVEN, 5, 5),
        phase="initiative",
        wild=[1, 0],
        dice={"initiative": [[1, 2, 3, 4, 6, 6], [1, 2, 3, 6, 6, 6]]},
    )
    assert battle.do(("raise", 1)).refusal(("raise", 1))
    battle.do("save", "single")
    assert (battle.facts["initiative"], battle.facts["wild"], battle.facts["sets"][0]) == (
        1,
        [1, 0],
        [(2, 1), (2, 6)],
    )


def test_initiative_is_rolled_off_only_for_a_new_tie():
    level = initiative([1, 2, 3, 4, 6, 6], [1, 2, 3, 4, 6, 6], **{"roll-off": [[3, 3], [2, 5], [6, 1]]})
    assert level.do("save", "save").facts["initiative"] == 1
    caught = initiative([1, 2, 3, 4, 6, 6], [1, 2, 3, 6, 6, 6], **{"roll-off": [[1, 6]]})
    assert caught.do("save", "single").facts["initiative"] == 1


def test_battle_groups_are_even_and_deployment_is_wholly_within_three_inches():
    table = CATALOG.start(Scenario("warcry", "New", dice={"roll-off": [[6, 1], [6, 1]]}), 0)
    table.asking.add("warcry.groups")
    table.answer("attack")
    assert (table.pending.seat, table.pending.domain.least, table.pending.domain.most) == (1, 4, 5)
    while table.pending.kind == "group":
        table.answer(table.pending.default)
    table.answer("plain")
    groups = [fighter["group"] for fighter in GAME.facts(table.world)["fighters"].values()]
    assert sorted(groups[:10].count(group) for group in set(groups)) == [3, 3, 4]
    assert table.pending.seat == 0
    assert table.pending.domain.refusal(spot(8.37, 11)) == ""
    assert "whole base" in table.pending.domain.refusal(spot(8.38, 11))


def test_reserves_arrive_in_their_round_along_their_edge():
    late = red("b", BROODKIN, reserve=2, group="shield"), red("c", BROODKIN, reserve=3)
    battle = Battle(*late, phase="reserves", round=2)
    assert battle.refusal(spot(27.4, 3))
    assert battle.do(spot(27.5, 3)).asked == "first-turn"
    assert (battle["b"]["state"], battle["c"]["state"]) == ("ready", "reserve")


def scored(*fighters, **setup):
    return Battle(*fighters, spares=False, **{"phase": "scoring", "round": 4, **setup})


def test_objectives_go_to_more_fighters_within_three_inches_and_ley_lines_scores_them():
    fighters = (
        blue("a", PROVEN, 13.63, 10),
        red("b", BROODKIN, 10, 13.51),
        red("c", BROODKIN, 20, 12),
        blue("d", PROVEN, 20, 8),
    )
    battle = scored(*fighters, victory="ley-lines", objectives=[[10, 10], [20, 10]])
    assert [it["holder"] for it in battle.facts["objectives"]] == [0, -1]
    assert (battle.facts["scores"], battle.table.outcome.winners) == ((1, 0), (0,))


def test_ley_lines_wakes_one_for_the_player_without_the_initiative():
    table = CATALOG.start(CATALOG.scenario("delve"), 1)
    while table.pending.kind != "wake":
        table.answer(next(iter(table.pending.domain.candidates())))
    assert table.pending.seat != GAME.facts(table.world)["initiative"]
    table.answer("south-west objective")
    assert [it["awake"] for it in GAME.facts(table.world)["objectives"]] == [True, False, False, True, False]


def test_treasure_hunters_counts_carriers():
    fighters = (
        blue("a", PROVEN, 5, 5, treasure=True),
        red("b", BROODKIN, 9, 9, treasure=True),
        red("c", BROODKIN, 9, 5, treasure=True),
    )
    assert scored(*fighters, victory="treasure-hunters").table.outcome.winners == (1,)


def test_cursed_relic_burns_its_carrier_or_goes_to_the_crowd():
    battle = Battle(blue("a", PROVEN, 5, 5, treasure=True), victory="cursed-relic", dice={"damage": [4]})
    assert battle.do(WAIT)["a"]["damage"] == 4
    battle = scored(
        blue("a", PROVEN, 5, 5), red("b", BROODKIN, 15, 13), victory="cursed-relic", treasure=[[15, 11]]
    )
    assert battle.table.outcome.winners == (1,)


def test_no_quarter_needs_a_whole_base_and_no_enemy():
    fighters = (
        blue("a", PROVEN, 5, 5),
        blue("b", PROVEN, 20, 5),
        red("c", BROODKIN, 25, 5),
        red("d", BROODKIN, 5, 10.6),
    )
    assert scored(*fighters, victory="no-quarter").facts["scores"] == (1, 0)


def test_reaper_scores_the_round_and_a_tie_is_a_draw():
    pair = blue("a", PROVEN, 10, 10), red("b", BROODKIN, 12, 10, state="done")
    battle = Battle(*pair, spares=False, round=4, scores=[0, 1], dice={"attack": [6]}).do(HIT, WAIT)
    assert (battle.facts["scores"], battle.table.outcome.winners) == ((1, 1), ())


def test_higher_ground_needs_two_inches():
    decks = tower(2, part("platform", [20, 8, 3, 3], 1.9))
    battle = scored(
        blue("a", PROVEN, 12, 10, 2), red("b", BROODKIN, 21, 9, 1.9), victory="higher-ground", **decks
    )
    assert battle.facts["scores"] == (1, 0)


def test_dead_of_night_hides_from_four_inches():
    for gap, seen in ((3.99, True), (4, False)):
        battle = Battle(
            blue("a", "god-speaker", 10, 10), red("b", BROODKIN, 11.053 + gap, 10), twist="dead-of-night"
        )
        assert (not battle.refusal(BLAST)) == seen


def test_murky_swampland_slows_walkers_on_the_floor():
    battle = Battle(
        blue("a", PROVEN, 5, 5),
        blue("b", PROVEN, 12, 10, 3),
        blue("c", "fury", 5, 9),
        twist="murky-swampland",
        **tower(),
    )
    assert [battle[key]["move"] for key in "abc"] == [3, 4, 8]


def test_sweltering_heat_costs_one_toughness():
    battle = Battle(blue("a", PROVEN, 5, 5), twist="sweltering-heat").do(
        move(("walk", 6, 5)), move(("walk", 7, 5))
    )
    assert battle["a"]["toughness"] == 3


def test_late_arrivals_delays_on_a_one():
    late = red("b", BROODKIN, reserve=2), red("c", BROODKIN, reserve=2)
    battle = Battle(
        *late, phase="reserves", round=2, twist="late-arrivals", dice={"late-arrivals": [1, 2]}
    ).do(spot(24, 11))
    assert (battle["b"]["state"], battle["c"]["state"]) == ("reserve", "ready")


def test_gaze_of_the_dark_gods_rolls_seven_dice():
    battle = Battle(
        blue("a", PROVEN, 5, 5),
        phase="initiative",
        twist="gaze-of-the-dark-gods",
        dice={"initiative": [[1, 1, 1, 2, 2, 3, 3], 4]},
    )
    assert battle.facts["sets"][0] == [(3, 1), (2, 2), (2, 3)]


@pytest.mark.parametrize(
    "answer",
    [
        (),
        "move",
        3,
        ("move",),
        ("move", 3),
        ("move", (("walk", 1),)),
        ("attack", 1, ()),
        ("ability", ()),
        ("move", (("swim", 1, 1, 0),)),
        ("switch", "nobody"),
        ("attack", "Greatblade", "nobody"),
    ],
)
def test_an_answer_of_any_shape_is_refused_with_a_reason(answer):
    assert Battle(blue("a", PROVEN, 5, 5)).refusal(answer)
