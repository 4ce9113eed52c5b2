import itertools
import math

from hypothesis import given
from hypothesis import strategies as st

from ecs.components import Position
from ecs.world import World
from maps.board import Spot
from maps.hexes import distance
from support.boards import FIELD, board, boards, field_hexes
from systems.movement import FAR, grid_of, occupants, reach, spread

CORRIDOR = grid_of(board(hexes=[(q, 0) for q in range(5)])).beside


def test_on_open_ground_a_route_is_as_long_as_the_distance():
    grid = grid_of(board())
    assert all(grid.distance(a, b) == distance(a, b) for a, b in itertools.product(FIELD, repeat=2))


def test_a_route_goes_round_walls_solid_terrain_and_closed_hexes():
    assert grid_of(board(walls=[((0, 0), (1, 0))])).distance((0, 0), (1, 0)) == 2
    assert grid_of(board({(1, 0): "obstructed"})).distance((0, 0), (2, 0)) == 3
    assert grid_of(board(), closed=frozenset({(1, 0), (0, 1)})).distance((0, 0), (2, 0)) == FAR


def test_a_tunnel_joins_each_entrance_to_the_end_of_the_same_name_both_ways():
    ends = {"A": ((0, 0), (9, 0)), "B": ((4, 4), (10, 0))}
    spots = [
        Spot(kind, at, name)
        for name in ends
        for kind, at in zip(("entrance", "tunnel-end"), ends[name], strict=True)
    ]
    field = board({(9, 0): "tunnel", (10, 0): "tunnel"}, spots=spots)
    assert grid_of(field).distance((0, 0), (4, 4)) == grid_of(field).distance((4, 4), (0, 0)) == 3
    assert grid_of(field, tunnels=False).distance((0, 0), (4, 4)) == 8


def test_a_barred_hex_is_never_entered_and_a_halting_one_is_never_left():
    assert set(reach(CORRIDOR, (0, 0), 4, barred={(2, 0)})) == {(0, 0), (1, 0)}
    assert set(reach(CORRIDOR, (0, 0), 4, halts={(0, 0), (2, 0)})) == {(0, 0), (1, 0), (2, 0)}
    assert reach(CORRIDOR, (0, 0), 0) == {(0, 0): ((0, 0),)}


def test_a_spread_counts_from_the_nearest_start():
    assert spread(CORRIDOR, [(0, 0), (4, 0)], barred={(3, 0)}) == {(0, 0): 0, (1, 0): 1, (2, 0): 2, (4, 0): 0}


@given(boards, field_hexes, st.integers(0, 6), st.dictionaries(field_hexes, st.integers(2, 3)))
def test_reach_finds_a_cheapest_path_to_every_hex_that_can_be_afforded(field, start, move, rough):
    graph, cheapest = grid_of(field).beside, {start: 0}
    for _ in range(move):
        for at, spent in list(cheapest.items()):
            for to in graph.get(at, ()):
                cheapest[to] = min(cheapest.get(to, math.inf), spent + rough.get(to, 1))
    paths = reach(graph, start, move, cost=lambda at: rough.get(at, 1))
    assert {at: sum(rough.get(to, 1) for to in path[1:]) for at, path in paths.items()} == {
        at: spent for at, spent in cheapest.items() if spent <= move
    }
    for end, path in paths.items():
        assert (path[0], path[-1]) == (start, end)
        assert all(to in graph[at] for at, to in itertools.pairwise(path))


def test_occupants_follow_the_models():
    world = World()
    first, second = world.spawn(Position((0, 0))), world.spawn(Position((1, 0)))
    assert occupants(world) == {(0, 0): [first], (1, 0): [second]}
    world.set(first, Position((1, 0)))
    assert occupants(world) == {(1, 0): [first, second]}
