import errno
import json
import os
import random
import zlib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ecs import save_format, saves, steps
from ecs.chance import roll
from ecs.decisions import Choice, Decision, Menu
from ecs.errors import BadInput
from ecs.home import home
from support.tiny import GAME, PIG, Scores, pig
from systems.bots.players import play_out


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.hexfray"


def position(table):
    return table.world.digest(), table.inputs, len(table.journal.records)


def autosaved(path, decisions, goal=500):
    """A game that was saved after every decision, and its position at each."""
    table = pig(3, goal=goal)
    file, positions = saves.SaveFile(table, path), []
    for number in range(decisions + 1):
        play_out(GAME, table, min(number, 1))
        file.write(GAME.status(table.world))
        positions.append(position(table))
    return table, file, positions


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def refusal(path):
    """The message for a save that does not open, which must leave every file as it was."""
    before = contents(path.parent)
    with pytest.raises(BadInput) as caught:
        PIG.load(path)
    assert contents(path.parent) == before
    assert caught.value.file == path
    return caught.value.cause


def line(value):
    body = json.dumps(value).encode()
    return b"%08x %b\n" % (zlib.crc32(body), body)


def spelt_out(path, version=1, game="pig", scores="pig.scores", turn=("pig.turn", 1), players=None):
    """Format 1 as docs/saves.md describes it, made without the code that writes saves."""
    header = {"game": game, "scenario": "pig", "title": "Pig", "seats": ["Player 1", "Player 2"], "seed": 7}
    changes = [[1, scores, {"banked": [12, 0]}], [1, "agenda", {"steps": [turn] if turn else []}]]
    now = {"inputs": [["pig", -1, 1, [4], "chance"]], "status": "12 to 0", "over": False, "steps": 1}
    path.write_bytes(
        line({"type": "hexfray", "version": version, "header": header})
        + line({"type": "step", "events": [{"changes": changes}]})
        + line({"type": "now", "players": players or ["human", "greedy"], **now})
    )


def test_format_1_opens_and_plays_on(path):
    spelt_out(path)
    table = PIG.load(path)
    assert (table.pending.seat, table.pending.about, table.notices) == (1, 4, [])
    table.answer("bank")
    assert table.world.the(Scores).banked == (12, 4)


@given(st.integers(-(2**62), 2**62), st.integers(0, 60))
def test_a_loaded_game_has_the_same_history_and_the_same_future(path, seed, decisions):
    table = pig(seed, players=("random", "greedy"))
    play_out(GAME, table, decisions)
    saves.save(table, path)
    loaded = PIG.load(path)
    assert (loaded.header, loaded.players, loaded.notices) == (table.header, table.players, [])
    assert loaded.journal.events == table.journal.events
    for same in (table, loaded):
        play_out(GAME, same)
    assert loaded.journal.records == table.journal.records


def test_a_summary_needs_no_game(path):
    spelt_out(path, game="unknown")
    summary = saves.summary(path)
    assert (summary.header.title, *summary[1:]) == ("Pig", ("human", "greedy"), "12 to 0", False)


def test_an_autosave_only_appends(path):
    table, file, _ = autosaved(path, 3)
    before = path.read_bytes()
    play_out(GAME, table, 1)
    file.write()
    assert path.read_bytes().startswith(before)
    assert list(contents(path.parent)) == [path.name]


@given(st.lists(st.sampled_from(["answer", "answer", "undo", "write", "reopen"]), max_size=40))
def test_an_autosave_follows_any_mix_of_answers_undos_and_reopening(path, actions):
    table = pig(1)
    file = saves.SaveFile(table, path)
    for action in [*actions, "reopen"]:
        if action == "answer":
            play_out(GAME, table, 2)
        elif action == "undo" and (way := table.way_back({0})):
            table.undo(way)
        else:
            file.write()
        if action == "reopen":
            before, table = table, PIG.load(path)
            assert (position(table), table.journal.events) == (position(before), before.journal.events)
            file = saves.SaveFile(table, path)


def test_a_save_torn_at_any_byte_of_a_write_opens_at_the_decision_before(path):
    table, file, positions = autosaved(path, 4)
    whole = path.read_bytes()
    table.answer("bank")
    file.write()
    longer = path.read_bytes()
    for size in range(len(whole), len(longer) - 1, 3):
        path.write_bytes(longer[:size])
        loaded = PIG.load(path)
        assert position(loaded) == positions[-1]
        if longer[size - 1 : size + 1].count(b"\n") == 0:
            assert "half saved" in loaded.notices[0]


def test_a_torn_save_is_whole_again_after_the_next_write(path):
    autosaved(path, 4)
    path.write_bytes(path.read_bytes()[:-9] + bytes(100))
    table = PIG.load(path)
    saves.SaveFile(table, path).write()
    again = PIG.load(path)
    assert (position(again), again.notices) == (position(table), [])


def test_a_save_that_passed_through_a_windows_editor_opens(path):
    *_, positions = autosaved(path, 4)
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n") + b"\r\n")
    assert position(PIG.load(path)) == positions[-1]


def test_a_damaged_save_without_a_previous_copy_is_refused_with_its_line(path):
    autosaved(path, 4)
    path.write_bytes(path.read_bytes().replace(b"random", b"randon", 1))
    assert refusal(path) == "this save is damaged: line 3: its checksum does not match"


@pytest.mark.parametrize("spoil", [lambda data: b"", lambda data: data.replace(b"random", b"randon")])
def test_a_damaged_save_falls_back_on_its_previous_copy_which_saving_then_spares(path, spoil):
    table, _, positions = autosaved(path, 4)
    play_out(GAME, table, 3)
    saves.save(table, path)
    path.write_bytes(spoil(path.read_bytes()))
    before = contents(path.parent)
    loaded = PIG.load(path)
    assert (position(loaded), contents(path.parent)) == (positions[-1], before)
    assert "previous copy" in loaded.notices[0]
    saves.save(loaded, path)
    after = contents(path.parent)
    assert after["game.hexfray.previous"] == before["game.hexfray.previous"]
    assert after["game.hexfray.damaged"] == before["game.hexfray"]


def test_a_save_is_refused_when_both_copies_are_damaged(path):
    for file in (path, saves.previous(path)):
        file.write_bytes(b"\x89PNG\r\n")
    assert "does not begin as a Hexfray save" in refusal(path)


def test_a_newer_save_is_refused_even_with_an_older_copy_beside_it(path):
    spelt_out(saves.previous(path))
    spelt_out(path, version=2)
    assert "newer Hexfray (format 2)" in refusal(path)


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ({"game": "pog"}, "no game 'pog'"),
        ({"scores": "pig.points"}, "no component named 'pig.points'"),
        ({"scores": "owner"}, "owner: "),
        ({"turn": ["pig.dance"]}, "no step named 'pig.dance'"),
        ({"turn": ["pig.turn", 0, 0]}, "cannot go on"),
        ({"turn": None}, "cannot go on"),
        ({"players": ["human"]}, "part of the game is missing"),
    ],
)
def test_a_save_that_this_version_cannot_play_is_refused(path, fault, cause):
    spelt_out(path, **fault)
    assert cause in refusal(path)


@pytest.mark.parametrize("novelty", [{"scores": "pig.points"}, {"scores": "owner"}, {"turn": ["pig.dance"]}])
def test_a_save_that_uses_a_later_addition_is_refused_even_with_an_older_copy_beside_it(path, novelty):
    spelt_out(saves.previous(path))
    spelt_out(path, **novelty)
    assert "newer Hexfray" in refusal(path)


def test_a_seat_whose_player_is_unknown_goes_to_a_person(path):
    spelt_out(path, players=["greedy", "oracle"])
    table = PIG.load(path)
    assert table.players == ("greedy", "human")
    assert "oracle" in table.notices[0]


def test_what_is_not_a_file_is_refused(path):
    assert "cannot be read" in refusal(path)
    with pytest.raises(BadInput, match="not a file"):
        PIG.load(path.parent)


def test_a_save_past_a_limit_is_refused(path, monkeypatch):
    autosaved(path, 1)
    monkeypatch.setattr(save_format, "MAX_UNPACKED", 20)
    assert "unpacks to more than" in refusal(path)
    monkeypatch.setattr(save_format, "MAX_VALUES", 20)
    assert "lines and 20 values" in refusal(path)
    monkeypatch.setattr(saves, "MAX_BYTES", 20)
    assert "at most" in refusal(path)


def test_a_mangled_save_opens_at_a_true_position_or_is_refused(path):
    *_, positions = autosaved(path, 10)
    whole, rng = path.read_bytes(), random.Random(0)
    for _ in range(150):
        start = rng.randrange(len(whole))
        path.write_bytes(
            whole[:start] + rng.randbytes(rng.randrange(3)) + whole[start + rng.choice((1, 9, 9999)) :]
        )
        try:
            assert position(PIG.load(path)) in positions
        except BadInput as error:
            assert error.file == path


def test_a_save_that_lost_a_whole_line_is_never_opened_as_another_game(path):
    *_, positions = autosaved(path, 10)
    lines = path.read_bytes().splitlines(keepends=True)
    for lost in range(len(lines)):
        path.write_bytes(b"".join(lines[:lost] + lines[lost + 1 :]))
        try:
            assert position(PIG.load(path)) in positions
        except BadInput as error:
            assert "damaged" in error.cause


def turn_asking(kind, choices):
    def turn(world, seat):
        while True:
            face = yield from roll("pig")
            menu = Menu(Choice(value, "Reworded") for value in choices)
            yield Decision(seat, kind, "Reworded.", menu, about=face)

    return turn


@pytest.mark.parametrize(
    ("kind", "choices", "kept"),
    [("dare", ("roll", "bank"), 3), ("gamble", ("roll", "bank"), 1), ("dare", ("stop", "bank"), 1)],
    ids=["reworded", "another question", "answer now illegal"],
)
def test_changed_rules_keep_finished_steps_and_ask_again_from_the_first_mismatch(
    path, monkeypatch, kind, choices, kept
):
    table = pig(rolls=[6, 2, 3, 4])
    table.answer("bank")
    table.answer("roll")
    saves.save(table, path)
    monkeypatch.setitem(steps.STEPS, "pig.turn", turn_asking(kind, choices))
    loaded = PIG.load(path)
    assert loaded.world.the(Scores).banked == (6, 0)
    assert loaded.inputs == table.inputs[:kept]
    assert ["no longer fit" in notice for notice in loaded.notices] == [True] * (kept == 1)


def test_a_long_autosave_is_compacted_and_loses_nothing(path, monkeypatch):
    autosaved(path, 120)
    loose = path.stat().st_size
    monkeypatch.setattr(saves, "_LOOSE_BYTES", 5000)
    table, _, positions = autosaved(path, 120)
    assert path.stat().st_size < loose / 2
    assert PIG.load(path).journal.events == table.journal.events
    assert position(PIG.load(saves.previous(path))) in positions[60:]


def test_a_game_that_was_never_compacted_has_a_copy_to_fall_back_on(path):
    _, _, positions = autosaved(path, 120)
    path.write_bytes(b"")
    assert position(PIG.load(path)) in positions[60:]


def fill_the_disk(monkeypatch):
    """Every write to a file gets half way and fails."""
    opened = Path.open

    def open_full(path, mode="r", *rest, **named):
        file = opened(path, mode, *rest, **named)
        if "r" not in mode:
            write = file.write

            def write_half(data):
                write(data[: len(data) // 2])
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

            file.write = write_half
        return file

    monkeypatch.setattr(Path, "open", open_full)


@pytest.mark.parametrize("reopened", [False, True], ids=["appending", "replacing"])
def test_a_full_disk_leaves_the_earlier_save_and_the_next_write_catches_up(path, monkeypatch, reopened):
    table, file, positions = autosaved(path, 4)
    if reopened:
        file = saves.SaveFile(table, path)
    with monkeypatch.context() as full:
        fill_the_disk(full)
        for _ in range(3):
            play_out(GAME, table, 2)
            with pytest.raises(OSError, match="No space"):
                file.write()
    assert position(PIG.load(path)) == positions[-1]
    assert not list(path.parent.glob("*.part"))
    file.write()
    assert PIG.load(path).journal.events == table.journal.events


def test_a_save_that_is_deleted_during_play_is_written_again_in_full(path):
    table, file, _ = autosaved(path, 6)
    path.unlink()
    file.write()
    assert PIG.load(path).journal.events == table.journal.events


def test_the_home_folder_can_be_chosen(monkeypatch, tmp_path):
    monkeypatch.setenv("HEXFRAY_HOME", str(tmp_path))
    assert home() == tmp_path
    monkeypatch.delenv("HEXFRAY_HOME")
    assert home().name == "hexfray"
