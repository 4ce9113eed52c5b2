"""While events play, what has not changed is copied instead of drawn."""

import math

import pygame
import pytest

from systems.bots.players import play_out
from systems.terminal.games import CATALOG
from systems.window import camera, pondering, right_of_way, table_scene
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
def test_soon_after_a_change_the_window_is_what_drawing_afresh_would_give(name, monkeypatch):
    monkeypatch.setattr(camera, "_SETTLE_SECONDS", 0)
    window = watching(name)
    for _ in range(12):
        window.frame(0.31)
        window.frames(20, 0)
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
            seen.append(board.camera.view.contains(board.token_rect(playing.mover)))
    assert all(seen)


@pytest.mark.parametrize("name", GAMES)
def test_a_zoomed_camera_brings_in_the_target_of_an_attack(name):
    window, seen = watching(name), {}
    window.press(*"++++++")
    window.scene.speed, board = "4", window.scene.panels.board
    window.scene.playback.skip()
    for _ in range(2000):
        if not (window.ctx.playing and window.ctx.playing.event.show == "attack"):
            board.camera.pan(-9999, -9999)
        window.frame(0.1)
        event = window.ctx.playing and window.ctx.playing.event
        if event and event.show == "attack" and event.target in board.spots:
            seen.setdefault(id(event), board.camera.view.collidepoint(board.spots[event.target][0]))
        if len(seen) == 4:
            break
    assert list(seen.values()) == [True] * 4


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


@pytest.mark.parametrize("speed", ["4", "max"])
def test_a_column_keeps_up_in_frames_of_its_own_when_every_frame_could_have_a_new_event(speed, monkeypatch):
    monkeypatch.setattr(pondering, "_PIECE_SECONDS", math.inf)
    monkeypatch.setattr(right_of_way, "spare_seconds", lambda: 0)
    monkeypatch.setattr(table_scene, "_LEAST_HURRY_SECONDS", 0)
    window, drawn, positions = watching("ambull-expedition"), [], []
    window.scene.speed = speed
    window.frames(4)
    monkeypatch.setattr(window.scene.panels, "left", lambda ctx, column: drawn.append(len(positions)))
    for _ in range(54):
        window.frame(0.1)
        positions.append(len(window.ctx.log))
    # Four parts take six turns at most, and every third frame is a turn.
    assert len(drawn) >= 54 // 18 and len(set(positions)) > 10
    assert all(positions[frame] == positions[frame - 1] for frame in drawn if frame)


def entries(window):
    return [int(it.id[1].split()[1]) for it in window.widgets if it.id[1].startswith("log ")]


def test_after_a_flood_of_entries_the_log_stays_full_and_fills_in_from_the_newest():
    window = watching("ambull-expedition")
    window.scene.playback.advance = lambda *_, **__: None
    window.scene._let_bots_play = lambda seconds: None
    window.frames(20, 0)
    pages = [entries(window)]
    play_out(window.scene.game, window.table, 15)
    window.scene.playback.seek(len(window.scene.playback.journal.events))
    for _ in range(30):
        window.frame(0)
        pages += [entries(window)] * (entries(window) != pages[-1])
    newest = list(reversed(range(len(window.ctx.log))))
    assert pages[1][:5] == [*newest[:3], *pages[0][:2]]
    assert len(pages[-1]) > 4 and pages[-1] == newest[: len(pages[-1])]


def test_a_scrolled_log_offers_the_entries_that_have_arrived_since():
    window = watching("ambull-expedition")
    window.scene.paused = True
    window.settle()
    window.point_at(next(it for it in window.widgets if it.kind == "log").rect.center)
    window.wheel(-5)
    assert "Newer entries" not in window.text
    window.press(".")
    window.settle()
    window.click("↑ Newer entries")
    assert window.ui.scrolls["log"].offset == 0 and "Newer entries" not in window.text
