"""Every game can be played with keys alone."""

import pygame
import pytest

from maps.hexes import distance
from maps.mat import INCH
from support.keyboard_player import KeyboardPlayer
from support.warcry import BROODKIN, Battle, blue
from support.window_monkey import repeatable, unpainted
from systems.bots.players import let_answer
from systems.terminal.games import CATALOG
from systems.warcry.rules import field
from systems.window.driver import Driver


@pytest.fixture(autouse=True)
def _quick():
    with repeatable(1), unpainted():
        yield


def player_at(table):
    return KeyboardPlayer(Driver(CATALOG, table, size=(640, 360)))


def reach(name, kind, seed=1):
    table = CATALOG.open(name, seed, ("human",) if "ambull" in name else ("human", "greedy"))
    while table.pending.kind != kind or table.pending.seat:
        let_answer(CATALOG.game(table.header.game), table, "greedy")
    return player_at(table)


def test_a_game_is_played_from_the_title_to_its_end_screen_and_back():
    player = player_at(None)
    player.window.shell.settings.speed = "max"
    player.start(CATALOG.scenario("beastgrave-tutorial"))
    player.play_to_the_end()
    assert "The game is over" in player.window.text
    player.press("4")
    assert player.window.find("Quit")


@pytest.mark.parametrize(
    ("name", "seed", "kinds"),
    [
        ("beastgrave", 1, "board objective lethal-hex do-over deploy activation power drive-back push"),
        ("delve", 1, "deploy wild activate action"),
        ("ambull-quest", 1, "party gambit action overwatch ship buy pay facility"),
    ],
)
def test_each_kind_of_decision_is_answered_with_keys(name, seed, kinds):
    player = player_at(CATALOG.open(name, seed, ("human",)))
    player.answer_each_kind(until=kinds.split())
    assert set(kinds.split()) <= player.answers.keys()


def test_an_arrow_leads_to_a_neighbouring_hex_and_two_go_straight():
    player = reach("beastgrave", "activation")
    board = player.window.scene.panels.board
    player.press("n")
    for key, axis in (("left", 1), ("right", 1), ("up", 0), ("down", 0)):
        board.cursor = start = min(board.board.terrain, key=lambda at: far(board, at))
        player.press(key)
        assert distance(start, board.cursor) == 1
        player.press(key)
        assert board.point(board.cursor)[axis] == pytest.approx(board.point(start)[axis])


def far(board, at):
    return sum(abs(a - b) for a, b in zip(board.board_point(at), board.bounds().center, strict=True))


def test_the_cursor_starts_on_the_fighter_and_moves_it_by_way_of_a_waypoint():
    player = reach("delve", "action")
    window, board = player.window, player.window.scene.panels.board
    fighter = window.ctx.subject
    x, y, _ = field.bodies(window.table.world)[fighter].spot
    player.press("up", "ctrl+up")
    assert board.hover[:2] == pytest.approx((x, y - 1.25 * INCH), abs=2) and "N: next" in window.text
    player.press("w", "enter")
    assert len(window.scene.panels.task.steering.waypoints) == 1
    player.press("up", "enter")
    assert field.bodies(window.table.world)[fighter].y < y - INCH


def test_fighters_stay_on_their_spots_when_the_cursor_pans_the_mat():
    player = reach("delve", "action")
    board = player.window.scene.panels.board
    player.press(*"++++++")
    before, fighter = board.camera.centre, player.window.ctx.subject
    player.window.post(pygame.KEYDOWN, key=pygame.K_n, mod=0, unicode="")
    player.window.frame()
    assert board.camera.centre != before
    spot = field.bodies(player.window.table.world)[fighter].spot
    assert board.spots[fighter][0] == pytest.approx(board.point(spot), abs=0.01)


def test_sluices_are_flooded_and_either_level_is_moved_to():
    setup = {"map": "warcry/delve", "sets": [[[2, 1]]], "dice": {"sluices": [2], "damage": [1]}}
    battle = Battle(blue("a", BROODKIN, 13, 8.4), start=False, **setup)
    player = player_at(battle.table)
    player.press("n", "enter")
    player.use("Engine On")
    player.press("n", "enter", "n", "enter", "1")
    assert len(battle.facts["flooded"]) == 2
    player.press("up", "up", "right")
    assert player.window.scene.panels.board.hover[2] == 2 * INCH
    player.press("l", "enter")
    assert battle["a"]["at"] == pytest.approx([14, 6.4, 0], abs=0.05)


def test_a_card_too_large_for_a_small_mat_lies_beside_it():
    player = reach("delve", "action")
    player.window.shell.settings.scale = 200
    player.press("n")
    assert player.window.ui.tip_shown and player.window.scene.panels.board.card.rect is None


def test_a_cursor_left_on_the_board_does_not_take_enter_from_a_button_that_shows_it():
    player = reach("beastgrave", "activation")
    window = player.window
    player.press("n")
    while window.table.pending.kind != "discard-objectives" or window.table.pending.seat:
        let_answer(window.scene.game, window.table, "greedy")
    asked = window.table.pending
    window.ui.again()
    window.frames(3)
    player.press("enter")
    assert window.table.pending is not asked
