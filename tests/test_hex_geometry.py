import itertools
import math

import shapely
from hypothesis import given
from hypothesis import strategies as st

from maps.hexes import centre, distance, hex_at, line, neighbours, step, turned

places = st.tuples(st.integers(-30, 30), st.integers(-30, 30))
NEAR = [at for at in itertools.product(range(-6, 7), repeat=2) if 0 < distance((0, 0), at) <= 6]


def outline(at):
    x, y = centre(at, flat=True)
    return shapely.Polygon([(x + math.cos(i * math.pi / 3), y + math.sin(i * math.pi / 3)) for i in range(6)])


def test_a_line_crosses_the_hexes_that_a_ruler_moved_a_hair_aside_does():
    hexes = [(0, 0), *NEAR]
    outlines = [outline(at) for at in hexes]
    for end in NEAR:
        ruler = shapely.LineString([(0, 0), centre(end, flat=True)])
        crossed = (shapely.intersects(ruler.offset_curve(aside), outlines) for aside in (1e-5, -1e-5))
        expected = {frozenset(itertools.compress(hexes, hits)) for hits in crossed}
        assert {frozenset(line((0, 0), end, shift)) for shift in (1, -1)} == expected, end


def test_a_line_along_a_hexside_passes_on_either_side_of_it():
    assert {line((0, 0), (1, 1), shift)[1] for shift in (1, -1)} == {(1, 0), (0, 1)}


@given(places, places, st.sampled_from([1, -1]))
def test_a_line_steps_between_neighbours_and_is_the_same_from_either_end(a, b, shift):
    crossed = line(a, b, shift)
    assert (crossed[0], crossed[-1]) == (a, b)
    assert all(to in neighbours(at) for at, to in itertools.pairwise(crossed))
    assert line(b, a, -shift) == crossed[::-1]


@given(places, places, st.integers(-6, 6))
def test_turning_the_board_turns_its_lines_and_keeps_its_distances(a, b, sixths):
    ends = turned(a, sixths), turned(b, sixths)
    assert distance(*ends) == distance(a, b)
    assert line(*ends, 1) == tuple(turned(at, sixths) for at in line(a, b, 1))


@given(places, st.integers(0, 5))
def test_consecutive_directions_lead_to_hexes_that_touch(at, direction):
    assert distance(at, step(at, direction)) == distance(step(at, direction), step(at, direction + 1)) == 1


@given(places, st.booleans(), st.floats(0, 0.86), st.floats(0, math.tau))
def test_a_point_inside_a_hex_finds_that_hex(at, flat, away, angle):
    x, y = centre(at, flat)
    assert hex_at(x + away * math.cos(angle), y + away * math.sin(angle), flat) == at
