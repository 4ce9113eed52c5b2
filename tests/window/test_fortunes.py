"""The charts of luck and score, and what tells lines and sides apart without colour."""

import itertools
import re

import pygame
import pytest
from pygame import FRect

from support.beastgrave import HIT, Bout
from systems.bots.players import play_out
from systems.terminal.games import CATALOG
from systems.window import chart, shapes, tokens
from systems.window.driver import Driver

AXE = ("attack", "draknar", "axe", "skaeth")
LUCKY = "The Despoilers have been a little lucky, by 1.4 damage: they dealt 1.4 more than expected"


def after_a_hit():
    table = Bout(1, dice=HIT, draknar=(2, 4), skaeth=(2, 3)).do(AXE).table
    table.players = ("greedy", "human")
    return table


def test_the_chart_names_the_roll_by_pointer_and_by_keys_and_forgets_it_after_undo():
    window = Driver(CATALOG, after_a_hit(), size=(1280, 720))
    window.click("Luck")
    assert LUCKY in window.text
    assert "Wild Hunt −1.4 (dealt +0.0, took +1.4)\nDespoilers +1.4 (dealt +1.4, took +0.0)" in window.text
    window.click("Page: Each side's rolls")
    assert "Rolled: 3 damage\nExpected: 1.6" in window.text
    assert "Chance to land" not in window.text
    window.hover("Chart: Despoilers")
    assert "Chance to land\n54%" in window.text
    window.point_at((5, 5))
    window.press(*["tab"] * 5, "left")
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
    assert "gained on the odds" in window.text
    assert window.scene.fortunes.reading.verdict in window.text
    assert window.clipped == []


def played(scenario, decisions, scale=100):
    table = CATALOG.open(scenario, 1, ["greedy"])
    play_out(CATALOG.game(table.header.game), table, decisions)
    table.players = ("human",) * len(table.players)
    window = Driver(CATALOG, table, replay=True)
    window.scene.playback.seek(len(table.journal.events))
    window.shell.settings.scale = scale
    window.resize((1600, 900))
    return window


def test_one_roll_has_one_marker_and_so_does_a_miss():
    reading = Driver(CATALOG, after_a_hit()).scene.fortunes.reading
    assert chart.marked(reading.by_side[1].lines[0], 300) == [1]
    assert chart.marked(chart.Line("", (0, 2, 2, 3), 0, rolls=(1, 2, 3)), 100) == [1, 2, 3]


def test_a_score_is_marked_where_it_changes_and_a_crowded_line_at_its_largest_changes():
    assert chart.marked(chart.Line("", (0, 0, 1, 1, 1, 3, 3), 0), 50) == [2, 5]
    values = tuple(itertools.accumulate((9 if at == 7 else 1 for at in range(1, 21)), initial=0))
    assert chart.marked(chart.Line("", values, 0), 4) == [7, 20]


def test_with_three_sides_each_line_ends_at_the_gain_that_the_words_give():
    reading = played("ambull-skirmish", 150).scene.fortunes.reading
    assert len(reading.luck.lines) == 3
    for line in reading.luck.lines:
        gain, dealt, took = map(float, re.findall(r"[-+][\d.]+", line.label.replace("−", "-")))
        assert gain == pytest.approx(dealt - took) == pytest.approx(line.values[-1], abs=0.11)
    assert any(
        f"{line.label.split(' (')[0].rpartition('+')[2]} wounds" in reading.verdict
        for line in reading.luck.lines
    )


def test_the_partys_figures_each_fill_a_strip_of_their_own():
    score, plot = played("ambull-skirmish", 150).scene.fortunes.reading.score, FRect(0, 0, 300, 116)
    strips = [[score.at(plot, 0, it, line)[1] for it in (top, 0)] for line, top in enumerate(score.tops)]
    assert strips == [[0, 30], [43, 73], [86, 116]]


@pytest.mark.parametrize("scenario", ["ambull-skirmish", "beastgrave-4p"])
def test_at_200_percent_no_chart_scrolls(scenario):
    window = played(scenario, 150, 200)
    window.press("f3")
    for page in ("Luck", "Each side's rolls", "Score over time"):
        window.click(f"Page: {page}")
        labels = [it.label.split()[0] for it in window.widgets]
        assert "Chart:" in labels and "Scroll" not in labels
    window.click("How to read it")
    assert "Each marker is a roll" in window.text
    window.click("Back")
    assert "How the game has gone" in window.text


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
