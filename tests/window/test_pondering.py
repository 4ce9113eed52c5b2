"""Bots think, and answer, while the last event is still being shown."""

import math

import pygame
import pytest

from systems.bots.players import bot_answer, bot_deliberation, play_out
from systems.referee import WOUNDS, Edit
from systems.terminal.games import CATALOG
from systems.warcry.rules.actions import Actions
from systems.window import pondering as pondering_module
from systems.window import right_of_way
from systems.window.context import Staging
from systems.window.driver import Driver
from systems.window.playback import Playback
from systems.window.pondering import Pondering


def begun(name, player, decisions=40):
    scenario = CATALOG.scenario(name)
    game, table = CATALOG.game(scenario.game), CATALOG.start(scenario, 0, players=(player,))
    play_out(game, table, decisions)
    return game, table


@pytest.mark.parametrize("name", ["beastgrave", "delve"])
@pytest.mark.parametrize("player", ["greedy", "easy"])
def test_a_bot_that_ponders_plays_the_same_game(name, player):
    (game, table), (_, plain) = begun(name, player), begun(name, player)
    pondering = Pondering(game, table)
    for _ in range(25):
        assert pondering.go_on()
        table.answer(pondering.answer())
        plain.answer(bot_answer(game, plain, player))
    assert table.world.digest() == plain.world.digest()


def test_beastgraves_greedy_pauses_after_weighing_each_activation():
    game, table = begun("beastgrave", "greedy")
    while table.pending.kind != "activation":
        play_out(game, table, 1)
    options = len(list(table.pending.domain.candidates()))
    assert len(list(bot_deliberation(game, table, "greedy"))) == options > 20


def test_a_long_thought_is_done_a_piece_at_a_time(monkeypatch):
    monkeypatch.setattr(pondering_module, "_PIECE_SECONDS", -1)
    game, table = begun("beastgrave", "greedy")
    while table.pending.kind != "activation":
        play_out(game, table, 1)
    pondering = Pondering(game, table)
    assert all(pondering.go_on() for _ in range(20))
    assert pondering.answer() == bot_answer(game, table, "greedy")


def test_a_thought_is_dropped_when_the_seat_goes_to_somebody_else():
    game, table = begun("delve", "greedy")
    while not isinstance(table.pending.domain, Actions):
        play_out(game, table, 1)
    pondering = Pondering(game, table)
    first = pondering.answer()
    CATALOG.seat(table, ("random",))
    assert pondering.answer() == bot_answer(game, table, "random") != first


@pytest.mark.parametrize("player", ["human", "expert", "mine.py"])
def test_nobody_ponders_for_a_person_an_expert_or_a_bot_of_the_users_own(player):
    game, table = begun("beastgrave", "greedy")
    table.players = (player, player)
    assert not Pondering(game, table).go_on()


def test_the_next_answer_comes_only_in_the_last_tenth_of_a_second_of_an_event():
    window, early = Driver(CATALOG, begun("delve", "greedy")[1], size=(1280, 720), speed="1"), []
    for _ in range(300):
        decisions, playing = window.table.decisions, window.ctx.playing
        window.frame()
        if playing and window.table.decisions > decisions:
            early.append(playing.staging.seconds - playing.elapsed)
    assert 0 < max(early) <= 0.1


def test_a_paused_game_answers_nothing_as_its_last_event_ends():
    window = Driver(CATALOG, begun("delve", "greedy")[1], size=(1280, 720), speed="1")
    window.until(lambda: window.ctx.playing)
    window.click("Pause")
    decisions = window.table.decisions
    window.frames(300)
    assert (window.scene.playback.caught_up, window.table.decisions) == (True, decisions)


def test_a_step_waits_until_the_last_event_has_been_shown():
    window = Driver(CATALOG, begun("delve", "greedy")[1], size=(1280, 720), speed="1")
    window.until(lambda: window.ctx.playing)
    window.click("Pause")
    window.press(".")
    decisions, playing = window.table.decisions, window.ctx.playing
    assert playing
    while window.ctx.playing is playing:
        assert window.table.decisions == decisions
        window.frame()
    window.frames(3)
    assert window.table.decisions == decisions + 1


@pytest.mark.parametrize("hold", [False, True])
def test_a_card_that_waits_for_a_click_is_never_about_to_end(hold):
    table = begun("beastgrave", "greedy")[1]
    playback = Playback(table, lambda event: Staging(1, hold=hold), lambda sound: None)
    playback.seek(playback.position - 1)
    playback.advance(0.95, holds=True)
    assert playback.ends_within(0.1) is not hold


def test_a_thought_is_dropped_after_an_undo_or_an_edit_that_waits():
    game, table = begun("beastgrave", "easy")
    while game.referee.between_actions(table):
        play_out(game, table, 1)
    pondering, pending = Pondering(game, table), table.pending
    pondering.answer()
    assert not pondering.go_on()
    model = next(iter(game.referee.models(table.world)))
    wounds = tuple(it.value - 1 if it.value else 1 for it in game.referee.gauges(table.world, model))
    game.referee.make(table, Edit(WOUNDS, model, wounds))
    assert table.pending is pending
    assert pondering.go_on()
    pondering.answer()
    table.undo(table.way_back(range(2)))
    assert pondering.go_on()


def test_a_half_finished_thought_is_dropped_after_an_undo(monkeypatch):
    monkeypatch.setattr(pondering_module, "_PIECE_SECONDS", -1)
    game, table = begun("beastgrave", "greedy")
    while table.pending.kind != "activation":
        play_out(game, table, 1)
    pondering, dropped = Pondering(game, table), bot_answer(game, table, "greedy")
    assert pondering.go_on() and pondering.unfinished()
    table.undo(table.way_back(range(2)))
    assert pondering.answer() == bot_answer(game, table, "greedy") != dropped


def test_a_bot_thinks_in_the_time_between_frames(monkeypatch):
    monkeypatch.setattr(pondering_module, "_PIECE_SECONDS", -1)
    monkeypatch.setattr(right_of_way, "spare_seconds", lambda: 60)
    game, table = begun("beastgrave", "greedy")
    while table.pending.kind != "activation":
        play_out(game, table, 1)
    window = Driver(CATALOG, table, size=(1280, 720), speed="1")
    window.scene.paused = True
    pondering = window.scene.sitting.pondering = Pondering(game, table)
    window.post(pygame.WINDOWEXPOSED)
    window.draw()
    assert pondering.unfinished()
    assert window.shell.between_frames()
    assert not pondering.unfinished()


def test_an_error_in_a_thought_between_frames_leaves_the_window_open():
    window = Driver(CATALOG, begun("beastgrave", "greedy")[1], size=(1280, 720), speed="1")
    window.shell.forgiving, window.shell.chore = True, lambda seconds: 1 / 0
    window.shell.between_frames()
    window.frame()
    assert "Something went wrong" in window.text


def test_the_words_do_not_tell_whether_a_bot_had_a_choice(monkeypatch):
    monkeypatch.setattr(right_of_way, "spare_seconds", lambda: 0)
    window, said = Driver(CATALOG, begun("beastgrave", "greedy")[1], size=(1280, 720), speed="4"), set()
    for _ in range(200):
        window.frame(0.1)
        if window.scene.playback.caught_up and window.table.pending:
            said.add(window.scene.sentence()[0])
    assert said == {"Play goes on…"}


@pytest.mark.parametrize("speed", ["1", "max"])
def test_a_bot_answers_between_frames_and_not_under_a_dialog(speed, monkeypatch):
    monkeypatch.setattr(pondering_module, "_PIECE_SECONDS", math.inf)
    window = Driver(CATALOG, begun("ambull-expedition", "greedy")[1], size=(1280, 720), speed=speed)
    window.scene.playback.skip()
    decisions = window.table.decisions
    for _ in range(10):
        window.draw()
    assert window.table.decisions == decisions
    window.shell.between_frames()
    assert window.table.decisions > decisions
    window.scene.playback.skip()
    decisions = window.table.decisions
    window.press("f1")
    assert window.ui.dialogs and window.table.decisions == decisions
