import hashlib
import itertools
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import chdtrc

from ecs.chance import D6, D20, Die, Draw, Roll, Stream, without


def looks_even(results, outcomes):
    """Pearson's test at the 0.1% level. The seeds are fixed, so it cannot fail by bad luck."""
    seen = Counter(results)
    expected = seen.total() / len(outcomes)
    spread = sum((seen[outcome] - expected) ** 2 / expected for outcome in outcomes)
    return seen.keys() == set(outcomes) and chdtrc(len(outcomes) - 1, spread) > 0.001


def test_a_roll_is_the_digits_of_a_hash_of_the_seed_and_its_number():
    number = int.from_bytes(hashlib.blake2b(b"7/3").digest(), "big")
    assert Roll("hit", (D20, D6)).result(Stream(7, 3)) == (number % 20 + 1, number // 20 % 6 + 1)


def test_two_dice_are_fair_and_independent():
    rolled = (Roll("hit", (D6, D6)).result(Stream(1, number)) for number in range(3600))
    assert looks_even(rolled, list(itertools.product(D6.faces, repeat=2)))


def test_neighbouring_seeds_are_independent():
    pairs = ((Stream(seed, 1).below(4), Stream(seed + 1, 1).below(4)) for seed in range(0, 3200, 2))
    assert looks_even(pairs, list(itertools.product(range(4), repeat=2)))


def test_a_roll_that_outlasts_one_hash_stays_fair():
    assert looks_even(Roll("hit", (D20,) * 4000).result(Stream(1, 1)), D20.faces)


def test_every_order_of_a_shuffle_is_as_likely():
    shuffles = (Draw("deck", tuple("abcd"), 4).result(Stream(1, number)) for number in range(2400))
    assert looks_even(shuffles, list(itertools.permutations("abcd")))


@given(st.lists(st.sampled_from("abc"), max_size=8), st.integers(0, 10), st.integers())
def test_a_draw_takes_what_it_can_from_the_bag_and_accepts_its_own_result(bag, count, seed):
    draw = Draw("deck", tuple(bag), count)
    drawn = draw.result(Stream(seed, 1))
    assert len(drawn) == min(count, len(bag))
    assert Counter(drawn) + Counter(without(bag, drawn)) == Counter(bag)
    assert draw.refusal(drawn) == ""


def test_a_short_script_is_completed():
    assert Roll("hit", (D6,) * 3).completed(5) == (5, 5, 5)
    assert Draw("deck", tuple("abcd"), 3).completed("c") == ("c", "a", "b")


@pytest.mark.parametrize(
    ("question", "answer", "reason"),
    [
        (Roll("hit", (D6,)), (7,), "a d6 has no face 7"),
        (Roll("hit", (D6, D6)), (1,), "this roll has 2 dice"),
        (Draw("deck", ("a", "b"), 2), ("a", "a"), "'a' is not there to be drawn"),
        (Draw("deck", ("a", "b")), "a", "this draw takes 1"),
    ],
)
def test_an_impossible_result_is_refused(question, answer, reason):
    assert question.refusal(answer) == reason


def test_a_throw_names_each_die():
    throw = Roll("hit", (D6, Die("attack", ("fury", "crit")))).shown((4, "crit"), "To hit")
    assert (throw.label, throw.dice) == ("To hit", (("d6", 4), ("attack", "crit")))
