"""Bots think, and answer, while the last event is still being shown."""

import pytest

from systems.bots.players import bot_answer, play_out
from systems.terminal.games import CATALOG
from systems.warcry.rules.actions import Actions
from systems.window.driver import Driver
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
