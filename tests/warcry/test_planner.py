"""Seeded properties of the planner, and of whole battles."""

import itertools
import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from maps.mat import COMPASS, Mat, heading, length, under
from maps.mat_lattice import lattice_of
from maps.mat_paths import MODES, Build, Space
from maps.mat_reach import Reach
from maps.mat_terrain import terrain_of
from support.warcry import BROODKIN, PIT, PROVEN, Battle, blue, part, red, spot, tower
from systems.bots.players import bot_answer
from systems.terminal.games import CATALOG
from systems.warcry.game import GAME
from systems.warcry.panels.steering import Steering
from systems.warcry.rules import field

LAYOUTS = ("delve", "delve-chasm", "delve-works")
BUILDS = {
    "delve": Build(630, 1600),
    "delve-chasm": Build(492, 500, gates=("archway",)),
    "delve-works": Build(630, 1600, True),
}


def terrain(name):
    return field.terrain(CATALOG.start(CATALOG.scenario(name), 0).world)


@pytest.mark.parametrize("name", LAYOUTS)
def test_every_link_of_the_lattice_is_a_legal_leg(name):
    lattice, space = lattice_of(terrain(name), BUILDS[name]), Space(terrain(name), BUILDS[name])
    for link in random.Random(0).sample(range(len(lattice.source)), 800):
        leg = MODES[lattice.modes[link]], *lattice.spot(lattice.target[link])
        assert space.step(lattice.spot(lattice.source[link]), leg).fault == ""


@pytest.mark.parametrize("name", LAYOUTS)
def test_the_planner_never_offers_a_move_that_the_judge_refuses(name):
    ground, rng = terrain(name), random.Random(1)
    lattice = lattice_of(ground, BUILDS[name])
    restful = np.flatnonzero(
        lattice.restful & (abs(lattice.x - 15000) < 8000) & (abs(lattice.y - 11000) < 7000)
    )
    for _ in range(12):
        others = []
        for node in rng.choices(restful, k=20):
            x, y, z = lattice.spot(node)
            space = Space(ground, BUILDS[name], tuple(others))
            if not space.no_footing(at := (x + rng.randint(-99, 99), y + rng.randint(-99, 99), z)):
                others.append(space.body(at))
        start = others.pop().spot
        space = Space(ground, BUILDS[name], others)
        reach = Reach(space, start, 6000)
        for index in rng.choices(np.flatnonzero(reach.ends), k=15) if reach.ends.any() else ():
            route = reach.route(reach.spot(index))
            assert route, (start, reach.spot(index))
            judged = space.judge(start, route.path, 6000)
            assert (judged.fault, judged.end, judged.stance) == ("", reach.spot(index), "standing")


@settings(max_examples=15)
@given(st.integers(8000, 22000), st.integers(8000, 14000), st.integers(3, 7), st.integers(0, 14))
def test_on_open_ground_it_reaches_the_full_move_in_every_direction(x, y, move, turn):
    reach = Reach(Space(terrain_of(Mat()), Build(630, 1600)), (x, y, 0), move * 1000)
    for step in range(len(COMPASS)):
        dx, dy = heading(15 * step + turn)
        assert reach.route((x + round(dx * move * 1000), y + round(dy * move * 1000), 0))
        assert not reach.route((x + round(dx * (move * 1000 + 9)), y + round(dy * (move * 1000 + 9)), 0))
    crow = np.hypot(reach.x - x, reach.y - y)
    assert reach.ends[crow < move * 1000 - 130].all()
    assert not reach.ends[crow > move * 1000].any()


@pytest.mark.parametrize(
    ("name", "player"), [*zip(LAYOUTS, ["random"] * 3, strict=True), ("delve", "greedy")]
)
def test_no_two_bases_overlap_and_nobody_rests_inside_terrain_or_in_the_air(name, player):
    options = {"victory": "draw", "twist": "draw", "deployment": "draw"}
    table = CATALOG.start(CATALOG.scenario(name), 5, options=options, journal=False)
    ground = field.terrain(table.world)
    while table.pending:
        if table.pending.kind == "activate":
            bodies = field.bodies(table.world).values()
            for body in bodies:
                assert ground.on_mat(body.x, body.y, body.radius)
                assert not ground.inside(body)
                assert not ground.in_pit(body)
                assert ground.surface(body.spot) or any(solid.steady for solid in ground.holds(body))
            for a, b in itertools.combinations(bodies, 2):
                level = a.z < b.z + b.height and b.z < a.z + a.height
                assert not (level and under(length(a.x - b.x, a.y - b.y), a.radius + b.radius))
        table.answer(bot_answer(GAME, table, player))
    assert set(table.world.applied) <= set(CATALOG.rules("warcry"))


def steering(*fighters, **setup):
    return Steering(Battle(*fighters, **setup).table.pending.domain.moves)


def test_pointing_far_across_a_pit_goes_round_it_rather_than_stop_at_its_edge():
    steer = steering(blue("a", BROODKIN, 10, 10), pits=[[[11, 7.5], [15, 7.5], [15, 12.5], [11, 12.5]]])
    route = steer.aim(25000, 10000, [0]).route
    assert route.cost > 4000 and route.end[0] > 11000


def test_pointing_picks_the_platform_or_the_floor_beneath():
    deck = tower()
    deck["content"]["pieces"]["block"]["parts"] = [
        part("platform", [10, 8, 6, 6], 3, 2.75),
        part("obstacle", [10, 10, 0.4, 0.4], 3),
    ]
    steer = steering(blue("a", BROODKIN, 9.4, 10.2), **deck)
    assert steer.aim(10600, 10600, [3000, 0]).route.end == spot(10.6, 10.6, 3)
    assert steer.aim(11500, 11500, [0]).route.end == spot(11.5, 11.5)


def test_pointing_too_far_goes_part_of_the_way_even_up_a_wall():
    aim = steering(blue("a", PROVEN, 7, 11), **tower()).aim(11000, 11000, [3000, 0])
    assert aim.route.stance == "climbing"
    assert 3900 < aim.route.cost <= 4002
    assert aim.onward.end == spot(11, 11, 3)


def test_a_route_climbs_down_if_it_can_and_jumps_if_it_must():
    steer = steering(blue("a", BROODKIN, 10.3, 11, 3), **tower())
    assert steer.aim(9000, 11000, [0]).route.drop == 0
    assert steer.aim(6000, 11000, [0]).route.drop == 3000


def test_a_waypoint_bends_the_route_and_shortens_the_reach():
    steer = steering(blue("a", BROODKIN, 5, 10))
    steer.add_waypoint(steer.aim(5000, 13000, [0]).route)
    assert steer.aim(7000, 13000, [0]).route.path == (("walk", 5000, 13000, 0), ("walk", 7000, 13000, 0))
    assert steer.aim(9000, 13000, [0]).route.end == spot(7, 13)


def test_greedy_goes_round_a_pit_and_climbs_for_higher_ground():
    battle = Battle(blue("a", PROVEN, 18.5, 11), red("b", BROODKIN, 25.5, 11), pits=[PIT], spares=False)
    for _ in range(2):
        battle.do(bot_answer(GAME, battle.table, "greedy"))
    assert battle["a"]["state"] != "down"
    assert battle["a"]["at"] != [18.5, 11, 0]
    battle = Battle(blue("a", PROVEN, 7, 11), victory="higher-ground", **tower())
    for _ in range(2):
        battle.do(bot_answer(GAME, battle.table, "greedy"))
    assert battle["a"]["at"][2] == 3


def test_greedy_floods_the_sluice_that_an_enemy_stands_on():
    battle = Battle(
        blue("a", PROVEN, 13, 9),
        red("b", BROODKIN, 15, 6, 2),
        map="warcry/delve",
        sets=[[[2, 1]]],
        dice={"sluices": [1]},
    )
    while battle.facts["active"] == "a":
        battle.do(bot_answer(GAME, battle.table, "greedy"))
    assert battle.facts["flooded"] == ("north-sluice",)
