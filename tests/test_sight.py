import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.boards import FIELD, board, boards, field_hexes
from systems.sight import Obstacle, Sight

HERE, BETWEEN, THERE = (0, 0), (1, 0), (2, 0)


@pytest.mark.parametrize(
    ("field", "screens", "kind"),
    [
        (board(walls=[(HERE, BETWEEN)]), set(), "wall"),
        (board({BETWEEN: "obstructed"}), set(), "obstructed"),
        (board({BETWEEN: "blocked"}), set(), "blocked"),
        (board(hexes=[HERE, THERE]), set(), "edge"),
        (board({THERE: "tunnel"}), set(), "tunnel"),
        (board({HERE: "tunnel"}), set(), "tunnel"),
        (board(), {BETWEEN}, "model"),
    ],
)
def test_what_blocks_a_line_is_named(field, screens, kind):
    sight = Sight(field)
    assert sight.look(HERE, THERE, screens) is None
    assert sight.obstacle(HERE, THERE, screens) == Obstacle(kind, HERE, BETWEEN)


def test_models_at_either_end_do_not_block_a_line():
    assert Sight(board()).look(HERE, THERE, {HERE, THERE}).between == {BETWEEN}


def test_a_line_along_a_hexside_is_blocked_only_if_both_sides_are():
    sight = Sight(board({(1, 0): "obstructed"}))
    assert sight.look(HERE, (1, 1)).between == {(0, 1)}
    assert sight.look(HERE, (1, 1), {(0, 1)}) is None


def test_cover_counts_unless_it_is_on_the_lookers_own_hex():
    sight = Sight(board(cover=[(BETWEEN, THERE)]))
    assert sight.look(HERE, THERE).covered
    assert not sight.look(THERE, HERE).covered


def test_a_line_in_doubt_takes_the_side_without_cover_while_that_is_open():
    sight = Sight(board(cover=[((1, 0), (1, 1))]))
    assert not sight.look(HERE, (1, 1)).covered
    assert sight.look(HERE, (1, 1), {(0, 1)}).covered


@given(boards, st.sets(field_hexes, max_size=4), field_hexes)
def test_sight_is_mutual_and_has_an_obstacle_exactly_when_it_is_blocked(field, screens, start):
    sight = Sight(field)
    floor = [at for at in FIELD if field.terrain[at] == "floor"]
    for a, b in itertools.product({start} & set(floor), floor):
        seen = sight.look(a, b, screens) is not None
        assert seen == (sight.look(b, a, screens) is not None) == (sight.obstacle(a, b, screens) is None)
