"""The charts of luck and score, and what tells lines and sides apart without colour."""

import itertools

import pygame
import pytest

from support.beastgrave import HIT, Bout
from systems.bots.players import play_out
from systems.terminal.games import CATALOG
from systems.window import chart, shapes, tokens
from systems.window.driver import Driver

AXE = ("attack", "draknar", "axe", "skaeth")
LUCKY = "The Despoilers have been a little lucky: they dealt 1.4 damage more than expected"


def after_a_hit():
    table = Bout(1, dice=HIT, draknar=(2, 4), skaeth=(2, 3)).do(AXE).table
    table.players = ("greedy", "human")
    return table


def test_the_chart_names_the_roll_by_pointer_and_by_keys_and_forgets_it_after_undo():
    window = Driver(CATALOG, after_a_hit(), size=(1280, 720))
    window.click("Luck")
    assert LUCKY in window.text
    assert "Rolled: 3 damage\nExpected: 1.6" in window.text
    assert "Chance to land" not in window.text
    window.hover("Chart: Despoilers")
    assert "Chance to land\n54%" in window.text
    window.point_at((5, 5))
    window.press(*["tab"] * 4, "left")
    assert "Chance to land\n54%" in window.text
    window.click("Page: Who did the damage")
    assert "Despoilers: 3\nDraknar\n3" in window.text
    window.press("f3")
    assert not window.ui.dialogs
    window.table.undo(window.table.way_back([1]))
    window.frames(2)
    window.press("f3")
    assert "No damage is on record yet." in window.text
    for page, words in (("Score", "Glory over time"), ("Luck", "No attack roll is on record yet.")):
        window.click(f"Page: {page}")
        assert words in window.text


def test_a_replay_shows_the_luck_only_as_far_as_it_has_got():
    window = Driver(CATALOG, after_a_hit(), replay=True)
    for position, words in ((0, "No attack roll"), (10_000, LUCKY), (0, "No attack roll")):
        window.scene.playback.seek(position)
        window.press("f3")
        assert words in window.text
        window.press("f3")


def test_the_end_screen_has_the_score_and_the_luck():
    table = CATALOG.open("beastgrave-tutorial", 1, ["greedy"])
    play_out(CATALOG.game(table.header.game), table)
    window = Driver(CATALOG, table, size=(1280, 720))
    assert "Wounds left over time" in window.text
    assert "rolled, less expected" in window.text
    assert window.scene.fortunes.reading.verdict in window.text
    assert window.clipped == []


@pytest.mark.parametrize(
    ("low", "high", "expected"), [(0, 0, [0, 1]), (0, 15, [0, 5, 10, 15]), (-2.5, 3.1, [-4, -2, 0, 2, 4])]
)
def test_an_axis_has_a_few_round_figures(low, high, expected):
    assert list(chart.ticks(low, high)) == expected


def outline(picture):
    return pygame.mask.from_surface(picture, 200)


def differing(first, second):
    return first.count() + second.count() - 2 * first.overlap_area(second, (0, 0))


def test_sides_differ_in_shape_even_on_the_smallest_tokens():
    for first, second in itertools.combinations([outline(tokens.ring(11, side)) for side in range(4)], 2):
        assert differing(first, second) > 30


def test_a_striped_hex_differs_from_a_plain_one_of_the_same_colour():
    plain, striped = (
        pygame.mask.from_surface(shapes.hexagon(30, False, (9, 9, 9, 30), (9, 9, 9, 220), 2, it), 110)
        for it in (False, True)
    )
    assert differing(plain, striped) > 250
