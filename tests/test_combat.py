from fractions import Fraction

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ecs.chance import D6, Die, Roll, roll
from systems.combat import exact, percent, results

dice = st.builds(Die, st.just("die"), st.lists(st.integers(0, 4), min_size=1, max_size=6).map(tuple))
pools = st.lists(st.tuples(dice, st.integers(1, 3)), min_size=1, max_size=2).map(
    lambda kinds: tuple(die for die, count in kinds for _ in range(count))
)


def chances(die):
    return {outcome: Fraction(ways, die.denominator()) for outcome, ways in die.items() if ways}


@given(pools, st.sampled_from([sum, max, min]))
def test_the_odds_of_any_pool_are_icepools(pool, score):
    def resolve():
        return score((yield Roll("hit", pool)))

    expected = icepool.map(lambda *faces: score(faces), *(icepool.Die(die.faces) for die in pool))
    assert exact(resolve) == chances(expected)


def test_the_odds_of_rolls_that_depend_on_earlier_ones_are_icepools():
    def resolve():
        hits = sum(face >= 4 for face in (yield Roll("hit", (D6,) * 3)))
        if hits == 0:
            hits = int((yield from roll("second chance")) == 6)
        return sum(face < 5 for face in (yield Roll("save", (D6,) * hits)))

    hits = (3 @ (icepool.d6 >= 4)).map(lambda hits: hits or icepool.Die([0, 0, 0, 0, 0, 1]))
    assert exact(resolve) == chances(hits @ icepool.Die([1, 1, 1, 1, 0, 0]))


def test_like_dice_are_counted_without_their_order():
    assert len(results((D6,) * 8)) == 1287
    assert dict(results((Die("coin", ("heads", "tails")),) * 2))["heads", "tails"] == Fraction(1, 2)


@pytest.mark.parametrize(
    ("chance", "shown"),
    [
        (0, "0%"),
        (0.001, "<1%"),
        (Fraction(1, 8), "13%"),
        (Fraction(1, 3), "33%"),
        (0.999, ">99%"),
        (1, "100%"),
    ],
)
def test_only_the_impossible_reads_0_and_only_the_certain_100(chance, shown):
    assert percent(chance) == shown
