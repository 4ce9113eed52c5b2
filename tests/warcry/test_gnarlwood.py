"""Every rule of the Gnarlwood page, and the fortification rules. Pieces stand at (15, 11) unless it is said."""

import random
from fractions import Fraction

import pytest

from maps.mat import Body
from support.gnarlwood import (
    ALARM,
    ASCENT,
    CROSSING,
    CUT,
    MISSILES,
    PIT,
    POWER,
    RAISE,
    among,
    own_fighter,
    triple,
)
from support.warcry import BROODKIN, PROVEN, SWARM, Battle, block, blue, move, part, red, spot
from systems.terminal.games import CATALOG
from systems.warcry import components as c
from systems.warcry import greedy
from systems.warcry.content import bundled
from systems.warcry.forecast import Forecaster
from systems.warcry.rules import attacks, field, harm

CLUB = ("attack", "Club", "b")
CUTTER, RIDER = blue("a", "own", 11.2, 11, 3), red("b", PROVEN, 15, 11, 3)


def strike(battle, fighter, target, weapon=0):
    return "attack", field.profile(battle.world, battle.world.named(fighter)).weapons[weapon].name, target


def bot(battle):
    return greedy.answer(battle.world, battle.table.pending, random.Random(0))


def crossing(*fighters, dice=None, strength=4, runemarks=(), **setup):
    return among(
        CROSSING, *fighters, dice=dice, **own_fighter(strength=strength, runemarks=runemarks), **setup
    )


@pytest.mark.parametrize("wanted", [None, True, False])
def test_special_rules_are_a_choice_on_a_table_of_ones_own(wanted):
    terrain = [*CROSSING, {"piece": "watchtower", "at": [5, 17]}]
    battle = among(terrain, CUTTER, special_rules=wanted, **own_fighter())
    used = wanted is not False
    assert (battle.refusal(CUT) == "") == used
    assert (ALARM[1] in battle.table.pending.domain.abilities) == used
    assert bool(field.no_token(battle.world, spot(15, 11, 3))) == used


def test_bridge_tokens_go_beneath_it_or_on_a_platform():
    battle = crossing(blue("a", "own", 12.6, 11, 3, treasure=True)).do(("action", "warcry.treasure"))
    assert "rope bridge" in battle.refusal(spot(13.5, 11, 3))
    assert battle.refusal(spot(11.5, 11, 3)) == ""
    assert field.no_token(battle.world, spot(15, 11)) == ""


@pytest.mark.parametrize(
    ("at", "allowed"),
    [((10.508, 11, 3), True), ((10.4, 11, 3), False), ((13, 11, 3), False), ((15, 11), False)],
)
def test_cut_ropes_needs_a_fighter_within_an_inch_and_not_on_it(at, allowed):
    assert (crossing(blue("a", "own", *at)).refusal(CUT) == "") == allowed


@pytest.mark.parametrize(
    ("faces", "profile", "left"),
    [
        ([5, 5, 5], {}, "sound"),
        ([6, 5, 1], {}, "weakened"),
        ([6, 6, 1], {}, "gone"),
        ([5, 5, 1], {"strength": 5}, "gone"),
        ([5, 4, 4], {"runemarks": ["monster"]}, "weakened"),
        ([4, 4, 4], {"strength": 5, "runemarks": ["monster"]}, "sound"),
    ],
)
def test_cut_ropes_needs_sixes_with_one_bonus_at_most(faces, profile, left):
    facts = crossing(CUTTER, dice={"ropes": [faces]}, **profile).do(CUT).facts
    assert (
        "gone" if "bridge" not in facts["pieces"] else "weakened" if facts["weakened"] else "sound"
    ) == left


def test_bridge_weakened_is_destroyed_by_a_second_damage():
    battle = crossing(CUTTER, dice={"ropes": [[6, 1, 1], [1, 6, 1]]}).do(CUT)
    assert (battle.facts["weakened"], battle.facts["actions"]) == (("bridge",), 1)
    assert (battle.do(CUT).facts["weakened"], battle.facts["pieces"]) == ((), ["west", "east"])


def test_bridge_collapse_drops_centres_in_the_cutters_order_with_three_dice():
    others = blue("c", PROVEN, 13.3, 11, 3), red("rim", PROVEN, 18.2, 11, 3)
    battle = crossing(
        CUTTER, RIDER, *others, dice={"ropes": [[6, 6, 6]], "impact": [[1, 1, 2], [3, 4, 6]]}
    ).do(CUT)
    assert (battle.asked, battle.seat, set(battle.options)) == ("collapse", 0, {("b", "c"), ("c", "b")})
    assert battle.do(("c", "b")).seat == 1
    assert battle.do(spot(13.5, 13)).seat == 0
    battle.do(spot(15.5, 13))
    assert [(battle[it]["damage"], battle[it]["at"][2]) for it in ("c", "b", "rim")] == [
        (7, 0),
        (1, 0),
        (0, 3),
    ]


def test_bridge_collapse_takes_down_whoever_has_nowhere_lower():
    own = own_fighter()["content"] | block(part("obstacle", [12, 7, 6, 8], 2))["content"]
    terrain = [*CROSSING, {"piece": "block", "at": [0, 0]}]
    battle = among(terrain, CUTTER, RIDER, content=own, dice={"ropes": [[6, 6, 1]]}).do(CUT)
    assert battle["b"]["state"] == "down"


def test_steep_bridge_is_a_ladder():
    battle = among(ASCENT, blue("a", PROVEN, 10.3, 11, 3), red("b", BROODKIN, 25, 5))
    assert battle.refusal(move(("walk", 12, 11, 3)))
    assert battle.refusal(move(("climb", 13.7, 11, 4.5))) == ""
    battle.do(move(("climb", 11.4, 11, 4)), ("wait",))
    assert battle["a"]["at"] == [11.4, 11, 4]
    assert "ladder" in attacks.perils(battle.world, battle.world.named("a"))[0].words
    rider = among(ASCENT, blue("a", "own", 10.4, 11, 3), **own_fighter(runemarks=["mount"]))
    assert rider.refusal(move(("climb", 13.7, 11, 4.5))) == "It can climb only stairs."


def test_steep_bridge_drops_its_climbers_when_it_is_cut():
    fighters = blue("a", "own", 14.4, 11, 4.5), red("b", BROODKIN, 11.5, 11, 4)
    battle = among(ASCENT, *fighters, dice={"ropes": [[6, 6, 1]], "impact": [[1, 1, 1]]}, **own_fighter())
    assert battle.do(CUT, spot(12.3, 13))["b"]["state"] == "down"


def test_unscalable_branches_and_canopies():
    for kind in ("gnarloak", "rib-platform", "fortified-gnarloak", "hollow-refuge"):
        tops = [it for it in bundled().pieces[kind].parts if it.name in ("branches", "canopy")]
        assert {it.types for it in tops} == {("unscalable",)}
    battle = among("gnarloak", blue("a", BROODKIN, 15, 10.6, 3))
    assert battle.refusal(move(("climb", 15, 10.6, 3.4))) == ""
    assert "branches is in the way" in battle.refusal(move(("climb", 15, 10.6, 6)))


def test_ribcage_is_an_obstacle_and_deadly():
    battle = among("ribcage", blue("a", PROVEN, 15, 12.7), dice={"damage": [5]})
    assert field.cover(battle.world, Body(*spot(15, 16), 500), Body(*spot(15, 9), 500))
    assert battle.refusal(move(("walk", 15, 9.2)))
    assert battle.do(move(("climb", 15, 12.7, 1)))["a"]["damage"] == 5


@pytest.mark.parametrize(
    ("kind", "low", "high"),
    [
        ("ruin", (16.7, 11.5, 16.7, 8.5), (15, 11.5, 15, 8.5)),
        ("palisade", (16.7, 12.5, 16.7, 9.5), (15, 12.5, 15, 9.5)),
        ("shattered-post", (15.999, 12.5, 15.999, 9.5), (15, 12.5, 15, 9.5)),
    ],
)
def test_low_terrain_is_the_parts_under_an_inch(kind, low, high):
    for (x, y, *end), passes in ((low, True), (high, False)):
        assert (among(kind, blue("a", BROODKIN, x, y)).refusal(move(("walk", *end))) == "") == passes


def horn(at, dice=None):
    waiting = (blue(key, BROODKIN, reserve=3) for key in "xyz")
    return among("watchtower", blue("a", PROVEN, *at), *waiting, sets=triple(4), dice=dice)


def test_sound_the_alarm_calls_a_reserve_for_each_four_who_can_act_at_once():
    assert "war-horn" in horn((15, 12.5)).refusal(ALARM)
    battle = horn((15, 11, 4.5), {"alarm": [[4, 3, 6, 1]]}).do(ALARM, "x")
    assert "within 3″" in battle.refusal(spot(12, 18))
    battle.do(spot(6, 11), "z", spot(6, 13))
    assert [battle[it]["state"] for it in "xyz"] == ["ready", "reserve", "ready"]
    assert "x" in battle.do(("wait",), ("wait",)).options


@pytest.mark.parametrize(
    ("eye", "at", "lost"),
    [
        ((14.2, 16), (13.6, 11.5), 0),
        ((17, 17), (17, 11.5, 3), 0),
        ((17, 4), (17, 8.2, 4.5), 1),
        ((21, 13.5), (15, 13.5), 1),
    ],
)
def test_safe_haven_makes_take_cover_free(eye, at, lost):
    fighters = blue("a", "god-speaker", *eye), red("b", PROVEN, *at)
    terrain = [{"piece": "hollow-refuge", "at": [15, 11]}, {"piece": "shattered-post", "at": [17, 13.1]}]
    battle = among(terrain, *fighters, dice={"attack": [1], "falling": [6]})
    battle.do(strike(battle, "a", "b", -1), ("b", "warcry.take-cover"))
    assert battle.world.get(battle.world.named("b"), c.Readiness).lost == lost


@pytest.mark.parametrize(("kind", "y"), [("fortified-gnarloak", 14), ("fortified-platform", 13.75)])
@pytest.mark.parametrize(("side", "damage"), [(red, 4), (blue, 0)])
def test_manned_palisade_is_deadly_to_the_garrisons_enemies(kind, y, side, damage):
    battle = among(kind, blue("a", PROVEN, 15, y), side("b", PROVEN, 15, 11, 3), dice={"damage": [4]})
    body = field.bodies(battle.world)[fighter := battle.world.named("a")]
    assert bool(harm.deadly_near(battle.world, fighter, body)) == bool(damage)
    assert battle.do(move(("climb", 15, y, 2)))["a"]["damage"] == damage


@pytest.mark.parametrize("kind", ["fortified-gnarloak", "fortified-platform"])
@pytest.mark.parametrize(("deployment", "ladders"), [("first-blood", 1), ("siege", 0)])
def test_fortification_ladders_are_left_out_of_a_siege(kind, deployment, ladders):
    battle = among(kind, blue("a", PROVEN, 5, 5), deployment=deployment)
    assert sum("ladder" in it.types for it in field.terrain(battle.world).parts) == ladders


def fort(profile=PROVEN, at=(15, 12.1, 3), dice=None):
    enemies = red("b", BROODKIN, 15, 18), red("c", PROVEN, 18, 18), red("far", PROVEN, 15, 21.3)
    return among("fortified-platform", blue("a", profile, *at), *enemies, sets=[[[2, 4]]], dice=dice)


def test_makeshift_missiles_deal_a_d3_for_each_five():
    assert "platform" in fort(at=(15, 15)).refusal(MISSILES)
    assert "cannot use" in fort(SWARM).refusal(MISSILES)
    battle = fort(dice={"missiles": [[5, 4, 6, 5]], "damage": [3, 1, 2]}).do(MISSILES)
    assert battle.options == ["b", "c"]
    battle.do("b", "c", "b")
    assert (battle["b"]["damage"], battle["c"]["damage"], battle.asked) == (5, 1, "action")


@pytest.mark.parametrize(("start", "end"), [((15, 14.8), (15, 14.4, 1.8)), ((18.1, 11), (17.5, 11, 1.5))])
def test_realmshaper_slopes_drop_whoever_stops_on_stairs_or_walls(start, end):
    battle = among("realmshaper-engine", blue("a", BROODKIN, *start)).do(move(("climb", *end)))
    assert (battle.do(("wait",)).asked, battle.seat) == ("landing", 1)


@pytest.mark.parametrize(("face", "falls"), [(3, True), (4, False)])
def test_perilous_platform_fails_on_one_to_three(face, falls):
    fighters = blue("a", "own", 14.8, 11, 4.5), red("b", BROODKIN, 16.1, 11, 4.5, state="done")
    battle = among("realmshaper-engine", *fighters, dice={"attack": [1], "falling": [face]}, **own_fighter())
    assert (battle.do(CLUB).asked == "landing") == falls


@pytest.mark.parametrize("at", [(15, 11.6), (15.3, 11), (14.6, 10.6)])
def test_perilous_platform_tumbles_a_faller_to_the_foot_of_the_engine(at):
    fighters = blue("a", "huanchis-claw", 15, 18), red("b", BROODKIN, *at, 4.5, state="done")
    dice = {"attack": [[1, 1]], "falling": [3], "impact": [1]}
    battle = among("realmshaper-engine", *fighters, dice=dice).do(("attack", "Javelin", "b"))
    battle.do(battle.options[0])
    assert (battle["b"]["at"][2], battle["b"]["damage"]) == (0, 3)


POLE_AND_RIBS = block(part("obstacle", [10, 10, 1, 1], 5), part("obstacle deadly", [11, 10, 5, 1], 5))


def test_a_climber_that_crosses_to_deadly_terrain_in_a_new_action_is_hurt():
    battle = Battle(blue("a", BROODKIN, 11, 11.5), dice={"damage": [4]}, **POLE_AND_RIBS)
    assert battle.do(move(("climb", 11, 11.5, 1)))["a"]["damage"] == 0
    assert battle.do(move(("climb", 14, 11.5, 1)))["a"]["damage"] == 4


@pytest.mark.parametrize("rest", [11, 13])
def test_one_deadly_climb_over_two_actions_hurts_once(rest):
    battle = Battle(blue("a", BROODKIN, 14, 11.5), dice={"damage": [4, 2]}, **POLE_AND_RIBS)
    battle.do(move(("climb", rest, 11.5, 1)), move(("climb", 14, 11.5, 2)))
    assert battle["a"]["damage"] == 4


def summit(*others, dice=None, **profile):
    terrain = [{"piece": "realmshaper-engine", "at": [15, 11]}, {"piece": "ribcage", "at": [25, 11]}]
    near = red("b", PROVEN, 25, 13.63), blue("c", PROVEN, 25, 9), red("far", PROVEN, 27, 13.8)
    return among(
        terrain,
        blue("a", "own", 15.6, 11, 4.5),
        *near,
        *others,
        sets=triple(),
        dice=dice,
        **own_fighter(**profile),
    )


@pytest.mark.parametrize(
    ("profile", "own"),
    [
        ({}, 6),
        ({"runemarks": ["priest"]}, 6),
        ({"faction": "seraphon"}, 3),
        ({"faction": "hunters-of-huanchi"}, 3),
        ({"faction": "seraphon", "runemarks": ["priest"]}, 0),
        ({"faction": "hunters-of-huanchi", "runemarks": ["mystic"]}, 0),
    ],
)
def test_power_unleashed_hurts_all_by_a_feature_and_then_its_user(profile, own):
    battle = summit(dice={"damage": [4, 2, own or 1]}, **profile).do(POWER, "ribcage")
    assert [battle[it]["damage"] for it in ("b", "c", "far", "a")] == [4, 2, 0, own]


def test_power_unleashed_needs_the_top_to_oneself_and_sight():
    assert "not alone" in summit(blue("d", BROODKIN, 14.3, 11, 4.5)).refusal(POWER)
    own = own_fighter()["content"] | block(part("obstacle", [20, 1, 1, 20], 9))["content"]
    terrain = [
        {"piece": it, "at": at}
        for it, at in (("realmshaper-engine", [15, 11]), ("ribcage", [25, 11]), ("block", [0, 0]))
    ]
    battle = among(terrain, blue("a", "own", 15, 11, 4.5), sets=triple(), content=own).do(POWER)
    assert battle.options == ["realmshaper-engine", "block"]


def test_mawpit_swallows_whoever_falls_or_steps_in():
    fighters = blue("a", "own", 15, 7.8, 2), red("b", PROVEN, 15, 9.1, 2, state="done")
    battle = among("mawpit", *fighters, dice={"attack": [1], "falling": [1]}, **own_fighter()).do(CLUB)
    assert field.doom(battle.world, Body(*bot(battle), 630))
    assert battle.do(spot(15, 11))["b"]["state"] == "down"
    walker = among("mawpit", blue("a", BROODKIN, 12.6, 11))
    assert "cannot cross" in walker.refusal(move(("walk", 17.4, 11)))
    assert walker.do(move(("walk", 13.2, 11)))["a"]["state"] == "down"


def brink(target, at=(18.9, 11), dice=None):
    dice = {"attack": [1, 1], "falling": [6]} | (dice or {})
    return among(
        "mawpit", blue("a", "own", *at), target | {"state": "done"}, sets=triple(), dice=dice, **own_fighter()
    )


@pytest.mark.parametrize(("face", "state"), [(4, "down"), (3, "done")])
@pytest.mark.parametrize(("at", "where"), [((19.5, 11), (17.99, 11)), ((15, 7.6, 2), (15, 8.7, 2))])
def test_get_in_the_pit_needs_eight_on_a_die_plus_strength_once(face, state, at, where):
    battle = brink(red("b", BROODKIN, *where), at, {"pit": [face, 6]}).do(PIT, CLUB)
    assert (battle["b"]["state"], battle["a"]["effects"]) == (state, [])


def test_get_in_the_pit_compares_wounds_characteristics_and_distance():
    assert "lower Wounds" in brink(red("b", PROVEN, 17.5, 11, damage=14)).refusal(PIT)
    assert "lower Wounds" in brink(red("b", BROODKIN, 18.1, 11), (19.5, 11)).refusal(PIT)
    unused = brink(red("b", BROODKIN, 17.5, 11), dice={"pit": [6]}).do(CLUB)
    assert unused["b"]["state"] == "done"


def test_get_in_the_pit_is_in_the_odds():
    world = brink(red("b", BROODKIN, 17.5, 11)).do(PIT).world
    a, b = world.named("a"), world.named("b")
    attack = attacks.declare(world, a, field.profile(world, a).weapons[0], b)
    assert Forecaster(world).of(attack).taken_down == Fraction(1, 2)


def test_a_sieges_attacker_comes_in_three_waves():
    table = CATALOG.start(CATALOG.scenario("gnarlwood-siege"), 3)
    while table.pending.kind != "deploy":
        table.answer(table.pending.domain.sample(random.Random(0)))
    world, attacker = table.world, table.world.the(c.Plan).attacker
    due = {
        (field.seats(world)[it] == attacker, world.get(it, c.Fighter).group, reserve.round)
        for it, reserve in world.all(c.Reserve)
    }
    assert due == {
        *((True, "dagger", 1), (True, "shield", 2), (True, "hammer", 3)),
        *((False, "dagger", 1), (False, "shield", 1), (False, "hammer", 2)),
    }


def test_fortifications_put_the_defender_in_the_territory_and_give_the_attacker_two_ladders():
    table = CATALOG.start(CATALOG.scenario("gnarlwood-siege"), 3)
    while table.pending.kind != "ladders":
        assert table.pending.kind != "side"
        table.answer(table.pending.domain.sample(random.Random(0)))
    world, attacker = table.world, table.world.the(c.Plan).attacker
    assert all(
        (body.x > 12_000) == (field.seats(world)[it] == attacker) for it, body in field.bodies(world).items()
    )
    assert (table.pending.seat, table.pending.domain.most) == (attacker, 2)
    table.answer(greedy.answer(world, table.pending, random.Random(0)))
    assert len(table.world.all(c.Ladder)) == 2


def assault(at=(15, 15.5), **setup):
    fighters = blue("a", PROVEN, *at, ladder=True), red("b", PROVEN, 15, 11, 3)
    return among("fortified-platform", *fighters, deployment="siege", **setup)


def test_siege_ladders_are_a_bonus_action_that_tames_one_wall():
    battle = assault()
    assert "within 1″" in battle.refusal(RAISE)
    battle.do(move(("walk", 15, 15)), move(("walk", 15, 14.1)), RAISE)
    battle.do(*battle.options[:1] * (battle.asked == "ladder"))
    world = battle.world
    walls = {it.part.name: field.deadly(world, it, world.named("a")) for it in field.terrain(world).solids}
    assert (walls["front wall"], walls["side wall"], walls["ladder"], battle["a"]["ladder"]) == (
        False,
        True,
        False,
        False,
    )
    early = assault((15, 14.1)).do(RAISE)
    early.do(*early.options[:1] * (early.asked == "ladder"))
    assert early.facts["actions"] == 2
    assert early.do(move(("climb", 15, 14.1, 2)), ("wait",))["a"]["at"] == [15, 14.1, 2]


def test_greedy_uses_the_terrain_when_it_pays():
    assert bot(crossing(CUTTER, RIDER, strength=5, victory="higher-ground")) == CUT
    assert bot(crossing(CUTTER, RIDER | {"seat": 0}, strength=5, victory="higher-ground")) != CUT
    assert bot(horn((15, 11, 4.5))) == ALARM
    assert bot(fort()) == MISSILES
    assert bot(summit()) != POWER
    crowded = summit(red("d", BROODKIN, 23.5, 13), red("e", BROODKIN, 23.5, 9))
    assert (bot(crowded), bot(crowded.do(POWER))) == (POWER, "ribcage")
    pushing = brink(red("b", BROODKIN, 17.5, 11))
    assert (bot(pushing), bot(pushing.do(PIT))) == (PIT, CLUB)
    assert bot(assault((15, 14.1))) == RAISE
