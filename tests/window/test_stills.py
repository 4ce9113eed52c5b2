"""While events play, what has not changed is copied instead of drawn."""

import math

import pygame
import pytest

from systems.bots.players import play_out
from systems.terminal.games import CATALOG
from systems.window import camera, pondering
from systems.window.driver import Driver

GAMES = "ambull-expedition", "beastgrave", "delve"


def watching(name):
    scenario = CATALOG.scenario(name)
    table = CATALOG.start(scenario, 0, players=("greedy",))
    play_out(CATALOG.game(scenario.game), table, 40)
    window = Driver(CATALOG, table, size=(1280, 720), speed="1")
    window.until(lambda: window.ctx.playing)
    return window


def picture(window):
    return pygame.image.tobytes(window.surface, "RGB")


def assert_as_if_drawn_afresh(window):
    board = window.scene.panels.board
    # A bar that grows shrinks the board, whose sharp picture comes when it comes.
    for _ in range(5000):
        if board.camera.sharp:
            break
        window.frame(0)
    copied, texts = picture(window), sorted(window.ui.texts)
    window.scene._stills._kept = {}
    board._tableau.forget()
    window.surface.fill("magenta")
    window.post(pygame.WINDOWEXPOSED)
    window.frame(0)
    assert sorted(window.ui.texts) == texts
    assert (picture(window) == copied) is True


@pytest.mark.parametrize("name", GAMES)
def test_within_eight_frames_of_a_change_the_window_is_what_drawing_afresh_would_give(name, monkeypatch):
    monkeypatch.setattr(camera, "_SETTLE_SECONDS", 0)
    window = watching(name)
    for _ in range(12):
        window.frame(0.31)
        window.frames(8, 0)
        assert_as_if_drawn_afresh(window)


@pytest.mark.parametrize("name", ["ambull-expedition", "beastgrave"])
def test_hovers_and_clicks_on_a_hex_board_leave_nothing_behind(name, monkeypatch):
    monkeypatch.setattr(camera, "_SETTLE_SECONDS", 0)
    table = watching(name).table
    CATALOG.seat(table, ("human",))
    window = Driver(CATALOG, table, size=(1280, 720))
    window.settle()
    board = window.scene.panels.board
    for model in list(board.spots)[:6]:
        for act in (window.point_at, window.click_at):
            if model in board.spots:
                act(board.spots[model][0])
            window.frames(8, 0)
            assert_as_if_drawn_afresh(window)


@pytest.mark.parametrize("name", GAMES)
def test_a_zoomed_camera_keeps_a_moving_token_in_view(name):
    window, seen = watching(name), []
    window.press(*"++++++")
    board = window.scene.panels.board
    while len(seen) < 25:
        window.frame(0.1)
        playing = window.ctx.playing
        if playing and not (playing.rolling or playing.landed) and playing.mover in board.spots:
            seen.append(board.camera.view.collidepoint(board.spots[playing.mover][0]))
    assert all(seen)


@pytest.mark.parametrize("name", GAMES)
def test_a_column_is_drawn_only_after_a_change_and_never_in_the_same_frame_as_the_other(name, monkeypatch):
    window, drawn, moments = watching(name), [], set()
    window.frames(4)
    for side in ("left", "right"):
        monkeypatch.setattr(window.scene.panels, side, lambda ctx, column: drawn.append(window.now))
    for _ in range(120):
        window.frame()
        moments.add(window.ctx.moment)
    assert len(moments) > 1
    # Each is drawn once, and once more if its height has changed.
    assert 2 <= len(drawn) <= 4 * len(moments) < 120 / 2
    assert len(set(drawn)) == len(drawn)


def test_a_column_keeps_up_when_every_frame_has_a_new_event(monkeypatch):
    monkeypatch.setattr(pondering, "_PIECE_SECONDS", math.inf)
    window, drawn = watching("beastgrave"), []
    window.scene.speed = "4"
    window.frames(4)
    monkeypatch.setattr(window.scene.panels, "left", lambda ctx, column: drawn.append(window.now))
    window.frames(48, 0.1)
    # Four parts take turns, and one is drawn in every third frame at least.
    assert len(drawn) >= 48 // 12
