"""A Lair that is won, from the last activation to the end screen."""

import pytest

from support.window_monkey import unpainted
from systems.bots.players import let_answer
from systems.terminal.games import CATALOG
from systems.window.driver import Driver


@pytest.fixture(scope="module")
def won():
    """UR-025 falls and is brought back, Draik is left lying, and Amallyn carries three eggs out."""
    table = CATALOG.open("ambull-lair", 1, ("expert",))
    while table.pending:
        let_answer(CATALOG.game("blackstone"), table, "expert")
    assert table.outcome.title == "The Lair is conquered"
    CATALOG.seat(table, ("human",))
    return table


def window_before(table, title):
    window = Driver(CATALOG, table, size=(1280, 720), speed="1")
    window.scene.playback.seek([event.title for event in table.journal.events].index(title))
    window.ui.again()
    window.frames(2)
    return window


@unpainted()
def test_the_goal_is_not_unticked_while_the_eggs_are_handed_in(won):
    window = window_before(won, "Turn 13")
    assert "Extract 3 eggs (4+): 3 held" in window.text
    window, seen = window_before(won, "The maglev carries the party away"), set()
    window.until(lambda: seen.update(window.ui.texts) or "Go on" in seen)
    assert "Draik comes round" in seen
    assert not {"Extract 3 eggs (4+): 0 held", "Board the escape chamber: 3 of 4"} & seen


@unpainted()
def test_an_explorer_who_was_brought_back_is_not_left_out_of_action_on_the_card(won):
    texts = window_before(won, "The expedition ends").ui.texts
    assert texts.count("Is out of action") == 2
    assert "Is back in action" in texts and "Comes round" in texts


@unpainted()
def test_the_envelope_cannot_be_passed_before_it_has_opened(won):
    window = window_before(won, "The envelope is opened")
    window.press("enter")
    assert "The sealed envelope" in window.text and "Go on" not in window.ui.texts
    window.until(lambda: window.scene.playback.holding)
    assert "The eggs are warm" in window.text and "Amallyn finds" not in window.text
    window.click("Go on")
    window.settle()
    assert "The Lair is conquered. The game is over." in window.text and not window.clipped
