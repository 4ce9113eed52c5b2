"""A replay's buttons and its timeline."""

import itertools

import pygame
import pytest

from systems import scorecard
from systems.bots.players import play_out
from systems.terminal.games import CATALOG
from systems.window import timeline
from systems.window.driver import Driver
from systems.window.replay_scene import ReplayScene


@pytest.fixture
def window():
    table = CATALOG.open("beastgrave", 1, ["greedy"])
    play_out(CATALOG.game("underworlds"), table)
    return Driver(CATALOG, table, replay=True)


@pytest.mark.parametrize("scale", [100, 200])
def test_the_bar_names_its_keys_its_rounds_and_its_marks(window, scale):
    window.shell.settings.scale = scale
    window.resize((1600, 900))
    for words in (
        "Previous moment\nShift+comma\nEvent back\nComma\nEvent on\nFull stop\nNext moment\nShift+full stop",
        "Play on from here\nLetter O",
        "Round 1\nRound 2\nRound 3",
        "Model removed\nCard\nMilestone",
    ):
        assert words in window.text
    assert not window.clipped and "Scroll actions" not in [it.label for it in window.widgets]


def test_each_key_does_what_its_button_does(window):
    playback = window.scene.playback
    moves = {"Previous moment": "shift+,", "Event back": ",", "Event on": ".", "Next moment": "shift+."}
    for label, key in moves.items():
        playback.seek(200)
        window.click(label)
        clicked = playback.position
        playback.seek(200)
        window.press(key)
        assert playback.position == clicked != 200
    window.press("o")
    assert not isinstance(window.scene, ReplayScene)


def test_a_round_is_marked_where_it_is_announced(window):
    journal = window.table.journal
    periods = scorecard.periods(window.scene.game.scorecard, journal)
    assert [period for _, period in periods] == [("Round", 1), ("Round", 2), ("Round", 3)]
    for position, (_, number) in periods:
        assert (
            next(it.title for it in journal.events[position - 1 :] if it.show == "banner")
            == f"Round {number}"
        )


def test_kinds_of_mark_differ_in_shape():
    masks = [pygame.mask.from_surface(timeline.sample(show, 1), 100) for show in timeline.KINDS]
    for first, second in itertools.combinations(masks, 2):
        assert first.count() + second.count() - 2 * first.overlap_area(second, (0, 0)) > 15
