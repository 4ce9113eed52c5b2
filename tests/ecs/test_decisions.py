import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ecs.decisions import Choice, Lazy, Menu, Order, Subset, plain
from ecs.errors import IllegalAnswer

answers = st.recursive(st.integers(-2, 3) | st.sampled_from("abcz"), lambda part: st.lists(part).map(tuple))


def choices(values, barred=""):
    return [Choice(value, value.upper(), barred="Not now." * (value in barred)) for value in values]


DOMAINS = {
    "menu": lambda: Menu(choices("abc", barred="c")),
    "lazy": lambda: Lazy(lambda: [("a", 1), ("b", (2, 3))], lambda answer: ""),
    "subset": lambda: Subset(choices("aabc", barred="c"), 1, 2),
    "order": lambda: Order(choices("abc")),
    "order with twins": lambda: Order(choices("aba")),
    "order with a barred choice": lambda: Order(choices("abc", barred="c")),
}
domains = pytest.mark.parametrize("domain", DOMAINS.values(), ids=DOMAINS)


@domains
def test_candidates_and_samples_are_legal_and_no_candidate_is_repeated(domain):
    listed, rng = list(domain().candidates()), random.Random(0)
    assert len(listed) == len(set(listed)) > 1
    assert not any(map(domain().refusal, [*listed, *(domain().sample(rng) for _ in range(30))]))
    assert domain().forced() == ()


@given(answers)
def test_an_answer_of_any_shape_is_refused_unless_it_is_a_candidate(answer):
    for name, domain in DOMAINS.items():
        listed = list(domain().candidates())
        if name == "subset":
            listed += [picked[::-1] for picked in listed]
        assert bool(domain().refusal(answer)) == (answer not in listed)


def test_a_menu_gives_the_reason_against_a_barred_choice_and_names_the_others():
    menu = Menu(choices("abc", barred="c"))
    assert menu.refusal("c") == "Not now."
    assert menu.refusal("z") == "That is not one of the choices: A, B."


def test_a_lazy_domain_lists_once_and_explains_only_what_it_refuses():
    listed, explained = [], []
    domain = Lazy(lambda: listed.append(1) or "ab", lambda answer: explained.append(answer) or "Too far.")
    assert not listed
    assert (domain.refusal("a"), domain.refusal("z")) == ("", "Too far.")
    assert (listed, explained) == ([1], ["z"])


def test_a_subset_takes_a_value_only_as_often_as_it_is_offered():
    subset = Subset(choices("aab"), 2, 2)
    assert list(subset.candidates()) == [("a", "a"), ("a", "b")]
    assert "only once" in subset.refusal(("b", "b"))
    assert subset.refusal(("a",)) == "Pick 2."


@pytest.mark.parametrize(
    ("domain", "only"),
    [
        (Menu(choices("ab", barred="a")), "b"),
        (Subset([]), ()),
        (Subset(choices("aa"), 1, 1), ("a",)),
        (Subset(choices("aba"), 3), ("a", "b", "a")),
        (Order(choices("a")), ("a",)),
        (Order(choices("a" * 20)), ("a",) * 20),
    ],
)
def test_a_question_with_one_answer_is_forced(domain, only):
    assert domain.forced() == (only,)


def test_lists_become_tuples():
    assert plain(["move", [1, -2], []]) == ("move", (1, -2), ())


@pytest.mark.parametrize("answer", [None, True, 1.0, {"a": 1}, {1}, b"a", ["move", [None]]])
def test_other_values_are_not_answers(answer):
    with pytest.raises(IllegalAnswer):
        plain(answer)


def test_a_list_that_holds_itself_is_not_an_answer():
    endless = []
    endless.append(endless)
    with pytest.raises(IllegalAnswer):
        plain(endless)
