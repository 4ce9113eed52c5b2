"""Distances, sight and the judge of moves, against cases worked out on paper."""

import pytest

from maps.mat import Body, Mat, PartPlan, Piece, across, apart, heading, within
from maps.mat_paths import Build, Space
from maps.mat_reader import place
from maps.mat_sight import base_line, obstacles_on, sight
from maps.mat_terrain import Terrain
from support.warcry import path, spot

MAN = Build(500, 1500)
PIT = ((20000, 8000), (22000, 8000), (22000, 14000), (20000, 14000))


def ground(*parts, pits=()):
    plans = tuple(
        PartPlan(types, tuple(types.split()), top, *rest, box=box) for types, box, top, *rest in parts
    )
    return Terrain(Mat(pits=pits, features=(place("it", "it", Piece("it", plans), (0, 0)),) if plans else ()))


def man(*at):
    return Body(*spot(*at), 500, 1500)


def judge(terrain, start, *legs, budget=5, build=MAN, others=()):
    return Space(terrain, build, others).judge(spot(*start), path(*legs), budget * 1000)


TOWER = ("obstacle platform", (10, 8, 6, 6), 3)


@pytest.mark.parametrize("limit", [500, 1000, 2000, 3000])
def test_an_exact_distance_is_within_at_every_angle_and_a_hundredth_more_is_not(limit):
    for degrees in range(360):
        dx, dy = heading(degrees + 0.3)

        def at(far, dx=dx, dy=dy):
            return Body(round(9000.4 + dx * far), round(9000.4 + dy * far), 0, 500)

        assert within(apart(at(700), at(1700 + limit)), limit)
        assert not within(apart(at(700), at(1710 + limit)), limit)


def test_distance_is_between_bases_in_three_dimensions():
    assert across(man(0, 0), man(5, 0, 3)) == 4000
    assert apart(man(0, 0), man(5, 0, 3)) == 5000
    assert apart(man(0, 0), man(0.5, 0, 2)) == 2000


def test_a_walk_may_be_exactly_the_move():
    assert judge(ground(), (5, 5), ("walk", 8, 9)).cost == 5000
    assert "5.1″" in judge(ground(), (5, 5), ("walk", 8, 9.02)).fault


def test_a_base_stays_on_the_mat():
    assert not judge(ground(), (2, 2), ("walk", 0.5, 2)).fault
    assert "edge" in judge(ground(), (2, 2), ("walk", 0.49, 2)).fault


def test_a_base_may_brush_a_fighter_but_not_pass_through():
    assert not judge(ground(), (5, 5), ("walk", 9, 5), others=[man(7, 6)]).fault
    assert "fighter" in judge(ground(), (5, 5), ("walk", 9, 5), others=[man(7, 5.99)]).fault


def test_a_base_rounds_a_corner_by_its_radius():
    assert not judge(ground(TOWER), (9.5, 9), ("walk", 9.5, 7.5), ("walk", 11, 7.5)).fault
    assert "in the way" in judge(ground(TOWER), (9, 8.4), ("walk", 10.4, 7)).fault
    assert not judge(ground(TOWER), (9, 8.29), ("walk", 10.29, 7)).fault


@pytest.mark.parametrize(("bottom", "fits"), [(1.5, True), (1.49, False)])
def test_walking_under_needs_headroom(bottom, fits):
    assert (
        not judge(ground(("platform", (10, 8, 2, 6), 2, bottom)), (9, 10), ("walk", 13, 10)).fault
    ) == fits


@pytest.mark.parametrize(("top", "low"), [(0.99, True), (1, False)])
def test_low_terrain_is_under_an_inch(top, low):
    terrain = ground(("obstacle", (10, 8, 1, 6), top))
    assert (not judge(terrain, (9, 10), ("walk", 13, 10)).fault) == low
    assert (not obstacles_on(terrain, base_line(man(9, 10), man(13, 10)))) == low


def test_a_climb_pays_for_height_and_distance():
    route = judge(ground(TOWER), (8.5, 10), ("walk", 9.5, 10), ("climb", 10, 10, 3), ("walk", 10.5, 10, 3))
    assert (route.spent("walk"), route.spent("climb"), route.stance) == (1500, 3500, "standing")


def test_a_climb_starts_touching_and_stays_within_half_an_inch():
    assert "touching" in judge(ground(TOWER), (9.2, 10), ("climb", 9.2, 10, 1)).fault
    assert judge(ground(TOWER), (9.5, 10), ("climb", 9, 10, 1)).stance == "climbing"
    assert "½″" in judge(ground(TOWER), (9.5, 10), ("climb", 8.99, 10, 1)).fault


def test_unscalable_terrain_and_bare_platforms_cannot_be_climbed():
    for types in ("unscalable", "platform"):
        assert "touching" in judge(ground((types, (10, 8, 6, 6), 3)), (9.5, 10), ("climb", 10, 10, 3)).fault


def test_a_walk_keeps_the_centre_on_the_platform():
    assert not judge(ground(TOWER), (12, 10, 3), ("walk", 10, 10, 3)).fault
    assert "surface" in judge(ground(TOWER), (12, 10, 3), ("walk", 9.99, 10, 3)).fault


def test_a_jump_pays_only_for_distance_and_never_rises_or_turns():
    route = judge(ground(TOWER), (10, 10, 3), ("jump", 6, 10), others=[man(8, 10)])
    assert (route.cost, route.drop) == (4000, 3000)
    assert "up" in judge(ground(TOWER), (9, 10), ("jump", 10, 10, 3)).fault
    assert "straight" in judge(ground(TOWER), (10, 10, 3), ("jump", 9, 10, 3), ("jump", 9, 8)).fault


def test_a_move_that_ends_in_the_air_drops():
    clear, caught = (judge(ground(TOWER), (11, 10, 3), ("jump", x, 10, 3)) for x in (9.5, 9.6))
    assert (clear.end, clear.drop, clear.stance) == (spot(9.5, 10), 3000, "standing")
    assert (caught.end, caught.stance) == (spot(9.6, 10, 3), "falling")


def test_a_flight_pays_only_for_distance_and_ends_on_a_surface():
    flyer = MAN._replace(flies=True)
    assert judge(ground(TOWER), (9, 10), ("fly", 17, 10), budget=8, build=flyer).cost == 8000
    assert "surface" in judge(ground(), (9, 10), ("fly", 12, 10, 2), build=flyer).fault
    assert "cannot fly" in judge(ground(), (9, 10), ("fly", 12, 10)).fault
    deck = ground(("platform", (10, 8, 6, 6), 3, 2.75))
    assert "in the way" in judge(deck, (13, 10), ("fly", 13, 10, 3), build=flyer).fault


@pytest.mark.parametrize(("top", "clears"), [(2, True), (1.99, False)])
def test_a_pit_is_jumped_only_from_two_inches(top, clears):
    terrain = ground(("platform", (16, 8, 3, 6), top), pits=(PIT,))
    assert (not judge(terrain, (19, 10, top), ("jump", 23, 10)).fault) == clears


def test_stairs_are_measured_along_the_slope_and_suit_a_mount():
    steps = [("stairs", (6 + step, 9, 1, 2), 0.75 * step + 0.75) for step in range(4)]
    mount = MAN._replace(climbs=False, gates=())
    assert judge(ground(TOWER, *steps), (5.5, 10), ("climb", 9.5, 10, 3), build=mount).cost == 5000
    assert "only stairs" in judge(ground(TOWER), (9.5, 10), ("climb", 10, 10, 3), build=mount).fault


@pytest.mark.parametrize(
    ("gate", "gates", "passes"),
    [
        ("archway", ("archway",), True),
        ("door", ("archway",), False),
        ("door", MAN.gates, True),
        ("archway", (), False),
    ],
)
def test_archways_and_doors_pass_a_base_of_any_size(gate, gates, passes):
    wall = ground(
        ("obstacle", (10, 5, 0.5, 4.75), 3),
        (gate, (10, 9.75, 0.5, 0.5), 3),
        ("obstacle", (10, 10.25, 0.5, 4), 3),
    )
    build = MAN._replace(gates=gates)
    assert (not judge(wall, (9, 10), ("walk", 12, 10), build=build).fault) == passes
    assert judge(wall, (9, 10), ("walk", 10.25, 10), build=build).fault
    assert sight(wall, man(8, 10), man(12, 10), []).clear == (gate == "archway")


def test_an_edge_is_open_unless_a_wall_or_another_platform_closes_it():
    terrain = ground(TOWER, ("platform", (16, 8, 4, 6), 3), ("obstacle", (9.5, 8, 0.5, 6), 4))
    assert terrain.edge_near(man(13, 9, 3), 500)
    assert not terrain.edge_near(man(13, 9.01, 3), 500)
    assert not terrain.edge_near(man(16, 11, 3), 500)
    assert not terrain.edge_near(man(10.5, 11, 3), 500)


@pytest.mark.parametrize(("top", "seen"), [(1.4, True), (1.6, False)])
def test_a_wall_hides_what_is_no_taller(top, seen):
    assert sight(ground(("obstacle", (10, 5, 1, 10), top)), man(8, 10), man(13, 10), []).clear == seen


def test_a_third_fighter_blocks_sight_unless_a_shoulder_shows():
    assert not sight(ground(), man(8, 10), man(14, 10), [man(11, 10)]).clear
    assert sight(ground(), man(8, 10), man(14, 10), [man(11, 10.2)]).clear
