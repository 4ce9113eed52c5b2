import pytest
from hypothesis import given
from hypothesis import strategies as st

from ecs import saves
from ecs.chance import Stream
from ecs.components import TABLE, Outcome, Owner
from ecs.decisions import Choice, Decision, Menu
from ecs.errors import BadInput, IllegalAnswer
from ecs.events import Aside, Event
from ecs.steps import processor, step
from ecs.table import Header, Table
from ecs.world import Processor
from support.tiny import GAME, Scores, pig
from systems.bots.players import play_out


def menu(*values):
    return Menu(Choice(value, str(value)) for value in values)


@step("test.errand")
def errand(world):
    yield Decision(0, "only", "Go on.", menu("on"))
    paid = yield Decision(0, "pay", "Pay with which?", menu(1, 2), routine="paying", default=1)
    way = yield Decision(1, "way", "Which way?", menu("left", "right"))
    yield Decision(0, "rest", "Rest?", menu("yes", "no"))
    world.put(Outcome((), f"{paid} {way}"))


@step("test.idle")
def idle(world):
    world.put(Owner(0))


@processor("test.watched")
class Referee(Processor):
    def process(self, world):
        if world.has(TABLE, Owner):
            world.put(Outcome((0,), "Noticed"))


def table_for(first, game="test", asking=()):
    table = Table(Header(game, "test", "Test", ("A", "B"), 0))
    table.asking = set(asking)
    table.start(lambda world: world.queue(first))
    return table


def ending(table):
    play_out(GAME, table)
    return table.world.digest()


def test_a_game_is_played_by_answering_until_nothing_is_pending():
    table = pig(goal=10, rolls=[6, 5])
    table.answer("roll")
    assert (table.pending.about, table.outcome) == (11, None)
    table.answer("bank")
    assert (table.pending, table.outcome.winners, table.decisions) == (None, (0,), 2)
    with pytest.raises(IllegalAnswer, match="over"):
        table.answer("roll")


def test_forced_and_routine_questions_are_neither_asked_nor_counted():
    table = table_for("test.errand")
    assert (table.pending.kind, table.decisions) == ("way", 0)
    assert [(given.value, given.how) for given in table.inputs] == [("on", "forced"), (1, "automatic")]


def test_a_routine_that_the_player_wants_is_asked_in_a_copy_and_after_a_load_too(tmp_path):
    table = table_for("test.errand", asking={"paying"})
    saves.save(table, tmp_path / "game.hexfray")
    for same in (table.copy(), saves.load(tmp_path / "game.hexfray", str), table):
        assert same.pending.kind == "pay"
        for answer in (2, "left", "no"):
            same.answer(answer)
        assert same.outcome.title == "2 left"


def test_processors_run_after_each_step():
    assert table_for("test.idle", game="test.watched").outcome.title == "Noticed"


def test_rules_that_run_out_of_steps_are_an_error_rather_than_a_silent_end():
    with pytest.raises(RuntimeError, match="no next step"):
        table_for("test.idle")


@pytest.mark.parametrize("answer", ["pass", "", 1, (), ["roll"], None, 2.5, {"roll": 1}])
def test_an_illegal_answer_changes_nothing(answer):
    table = pig(rolls=[4])
    before = table.pending, table.bookmark(), table.decisions, list(table.journal.events)
    with pytest.raises(IllegalAnswer):
        table.answer(answer)
    assert (table.pending, table.bookmark(), table.decisions, table.journal.events) == before


def test_the_seed_takes_over_when_a_script_runs_out():
    table = pig(seed=5, rolls=[2])
    table.answer("roll")
    inputs = [*(given for record in table.journal.records for given in record.inputs), *table.inputs]
    assert [given.value for given in inputs[:3]] == [(2,), "roll", (Stream(5, 2).below(6) + 1,)]


@pytest.mark.parametrize("result", [7, [2, 2], 2.5, {"face": 2}])
def test_a_scripted_result_that_cannot_be_rolled_names_its_place(result):
    with pytest.raises(BadInput, match=r"dice\.pig: .* does not fit"):
        pig(rolls=[result])


def test_the_seed_decides_the_game():
    assert ending(pig(1)) == ending(pig(1))
    assert len({ending(pig(seed)) for seed in range(5)}) == 5


@given(st.integers(), st.integers(0, 30))
def test_a_copy_carries_on_as_the_original_and_leaves_it_alone(seed, decisions):
    table = pig(seed)
    play_out(GAME, table, decisions)
    before = table.world.digest()
    copied = ending(table.copy())
    assert table.world.digest() == before
    assert ending(table) == copied


def test_a_new_seed_keeps_the_dice_already_rolled_and_changes_those_to_come():
    table = pig(players=("greedy",), rolls=[3, 4])
    table.answer("roll")
    scratch, endings = table.copy(), set()
    for seed in (1, 2, 3, 1):
        scratch.rewind(table.bookmark(), seed)
        assert (scratch.pending.about, scratch.world.snapshot()) == (7, table.world.snapshot())
        endings.add(ending(scratch))
    assert len(endings) == 3


def test_there_is_no_way_back_before_a_choice_or_without_a_journal():
    table = pig(rolls=[3, 3])
    assert table.way_back({0, 1}) is None
    table.answer("roll")
    assert table.way_back({1}) is None
    assert table.copy().way_back({0}) is None


def test_undo_is_free_until_dice_are_rolled():
    quiet = table_for("test.errand")
    quiet.answer("left")
    assert not quiet.way_back({1}).reveals
    rolled = pig(rolls=[3, 3])
    rolled.answer("roll")
    assert rolled.way_back({0}).reveals


def test_undo_names_the_other_seats_whose_choices_it_would_unsay():
    table = pig(rolls=[3, 4, 5])
    table.answer("bank")
    assert table.way_back({0}).others == set()
    table.answer("roll")
    assert table.way_back({0}).others == {1}


def test_undo_passes_over_automatic_answers():
    table = pig(rolls=[3, 4, 5])
    table.answer("roll")
    table.answer("roll", automatic=True)
    table.undo(table.way_back({0}))
    assert table.pending.about == 3


def test_undo_takes_back_a_finished_step_and_the_end_of_the_game():
    table = pig(goal=5, rolls=[6])
    table.answer("bank")
    epoch = table.journal.epoch
    table.undo(table.way_back({0}))
    assert (table.outcome, table.world.the(Scores).banked) == (None, (0, 0))
    assert [event.title for event in table.journal.events if event.title] == ["Player 1 rolls 6"]
    assert table.journal.epoch > epoch


@given(st.integers(), st.integers(1, 30), st.integers(1, 30))
def test_after_any_undo_the_same_answers_meet_the_same_dice(seed, decisions, undos):
    table, untouched = pig(seed), pig(seed)
    play_out(GAME, table, decisions)
    for _ in range(min(undos, table.decisions)):
        table.undo(table.way_back({0, 1}))
    assert ending(table) == ending(untouched)
    assert table.journal.records == untouched.journal.records


def test_only_the_seat_that_may_know_reads_an_events_fuller_wording():
    event = Event("draw", "Ann draws a card", aside=Aside(0, "You draw Sidestep", "A ploy."))
    assert event.words(0) == ("You draw Sidestep", "A ploy.")
    assert event.words(1) == event.words(None) == ("Ann draws a card", "")
