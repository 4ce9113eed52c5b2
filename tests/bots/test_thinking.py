"""The expert in its own process, and its hints."""

import math
import os
import pickle
import time
from types import SimpleNamespace

import msgspec
import pytest

from support.blackstone import lay
from support.pig_expert import CHEATS, DIES, GAME, HANGS, PIG, RAISES, pig
from support.tiny import Scores
from systems.bots import thinker
from systems.bots.players import advise, brief_of
from systems.bots.thinker import THINKER
from systems.bots.thinking import restored, shortened
from systems.terminal.games import CATALOG
from systems.window.driver import Driver

MODULE = PIG.modules["pig"]


@pytest.fixture(autouse=True)
def _no_hurry(monkeypatch):
    monkeypatch.setattr(thinker, "DEADLINE", 60)


@pytest.fixture(scope="module", autouse=True)
def _no_process_is_left():
    yield
    THINKER.close()


def wait(done, window=None):
    limit = time.monotonic() + 60
    while not done():
        assert time.monotonic() < limit
        time.sleep(0.002)
        if window:
            window.frame()


def thought_out(table):
    thought = THINKER.ask(MODULE, brief_of(table), 2)
    wait(lambda: THINKER.advice(thought) is not None)
    return thought.advice


def test_an_expert_sees_no_future_die():
    first, second = (pig(("expert",), rolls=(3,), seed=seed) for seed in (1, 2))
    brief = brief_of(first)
    assert msgspec.structs.replace(brief_of(second), whim=brief.whim) == brief
    dreams = {advise(GAME, msgspec.structs.replace(brief, whim=whim), 2)[1].reason for whim in range(20)}
    assert len(dreams) > 1


def test_an_expert_sees_no_scripted_die():
    low, high = (brief_of(pig(("expert",), rolls=(3, face))) for face in (2, 6))
    assert advise(GAME, low, 2) == advise(GAME, high, 2)


def test_the_other_process_gives_the_same_advice():
    table = pig(("expert",), seed=5)
    for answer in ("roll", "bank", "roll", "bank"):
        assert thought_out(table)[1] == advise(GAME, brief_of(table), 2)[1]
        table.answer(answer)


def test_only_what_has_changed_is_sent_again():
    table = CATALOG.open("ambull-skirmish", 1)
    before = brief_of(table)
    for _ in range(12):
        table.answer(next(iter(table.pending.domain.candidates())))
    after = brief_of(table)
    question = shortened(after, before.bookmark.rest, 1, 2)
    assert len(pickle.dumps(question)) < len(pickle.dumps(after)) / 2
    assert restored(question, before.bookmark.rest) == after
    assert restored(shortened(before, after.bookmark.rest, 1, 2), after.bookmark.rest) == before


def test_its_reason_is_logged_and_opens_no_rule():
    window = Driver(PIG, pig(("expert", "human"), rolls=(4, 5)))
    wait(lambda: window.ctx.decision, window)
    assert window.table.world.the(Scores).banked == (4, 0)
    assert f"Thought of in process {THINKER.process.pid}" in window.text
    assert THINKER.process.pid != os.getpid()
    assert "Between ourselves" not in window.text
    window.click("Player 1: Keep 4")
    assert window.ui.dialogs == []


@pytest.mark.parametrize("fault", [RAISES, CHEATS, DIES])
def test_greedy_answers_for_an_expert_that_fails(fault):
    window = Driver(PIG, pig(("expert", "human"), fault, rolls=(6, 1, 2)))
    wait(lambda: window.ctx.decision, window)
    assert [event.title for event in window.ctx.log] == ["Player 1 rolls 6", "Player 2 rolls 2"]
    assert "the normal bot answers for it" in window.text
    assert thought_out(pig(("expert",), rolls=(3,)))[0].title == "Keep 3"


def test_an_expert_that_overruns_is_replaced(monkeypatch):
    thought_out(pig(("expert",)))
    stuck = THINKER.process
    with monkeypatch.context() as hurried:
        hurried.setattr(thinker, "DEADLINE", 0.2)
        window = Driver(PIG, pig(("expert", "human"), HANGS, rolls=(6,) * 4 + (2,)))
        wait(lambda: window.ctx.decision, window)
    assert window.table.world.the(Scores).banked == (24, 0)
    assert stuck.poll() is not None
    assert thought_out(pig(("expert",), rolls=(3,)))[0].title == "Keep 3"


def test_an_expert_that_is_only_late_keeps_its_process(monkeypatch):
    thought_out(pig(("expert",)))
    with monkeypatch.context() as later:
        thought = THINKER.ask(MODULE, brief_of(pig(("expert",), HANGS)))
        wait(lambda: THINKER._stuck_at < math.inf)
        later.setattr(thinker, "time", SimpleNamespace(monotonic=lambda: thought.due + thinker.DEADLINE))
        assert THINKER.advice(thought) == []
        assert THINKER.process.poll() is None
    THINKER.close()


def test_an_answer_is_dropped_after_an_undo_or_a_change_of_seat():
    window = Driver(PIG, pig(("human", "expert"), rolls=(2, 3, 4, 5)))
    sitting = window.scene.sitting
    window.scene.paused = True
    window.click("Bank 2")
    wait(lambda: not sitting.expert_thinks())
    sitting.seat(1, "human")
    window.hover("Seats")
    assert window.ctx.decision.about == 3
    sitting.seat(1, "expert")
    wait(lambda: not sitting.expert_thinks())
    sitting.undo(sitting.way_back().undo)
    window.hover("Menu")
    window.click("Roll again")
    window.click("Bank 5")
    window.scene.paused = False
    window.hover("Menu")
    wait(lambda: window.table.pending.seat == 0, window)
    assert "Player 2: Keep 4" in [event.title for event in window.table.journal.events]


def test_the_process_ends_when_the_window_has_gone():
    thought_out(pig(("expert",)))
    THINKER.process.stdin.close()
    assert THINKER.process.wait(60) == 0


def test_a_hint_lists_options_and_a_click_plays_one():
    window = Driver(PIG, pig(("human", "human"), rolls=(4, 5)), size=(1280, 720))
    window.press("h")
    wait(lambda: "Risk it" in window.text, window)
    assert window.clipped == []
    assert "Between ourselves" not in window.text
    window.click("Hide")
    assert "Risk it" not in window.text
    window.scene.sitting.seat(1, "greedy")
    window.click("Hint")
    wait(lambda: "Between ourselves" in window.text, window)
    window.click("Risk it")
    assert window.ctx.decision.about == 9
    assert "Risk it" not in window.text


def test_a_hint_is_marked_on_the_board_and_its_mark_plays_it():
    table = lay({"draik": {"at": [0, 0], "dice": [1, 1]}}, [{"kind": "guardsman", "at": [3, 0]}])
    expected = advise(CATALOG.game("blackstone"), brief_of(table), 3)
    window = Driver(CATALOG, table)
    window.press("h")
    wait(lambda: expected[0].title in window.text, window)
    window.frames(2)
    assert all(option.reason in window.text for option in expected)
    assert window.clipped == []
    window.click("Hint B")
    chosen = [
        given.value for record in table.journal.records for given in record.inputs if given.how == "chosen"
    ]
    assert chosen == [expected[1].answer]
