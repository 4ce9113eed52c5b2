"""The menus, saves, settings and errors."""

import json
import os

import pygame
import pytest

from ecs.errors import BadInput
from support import window_duel
from support.window_duel import DUEL, Score, duel, hex_of
from systems.window import app, shelf, synthesis
from systems.window.driver import Driver


def test_one_click_on_the_title_menu_plays_or_watches():
    for label, players in (("Play", ("human", "greedy")), ("Watch", ("greedy", "greedy"))):
        window = Driver(DUEL)
        window.click(f"{label} A duel at dawn")
        assert window.table.players == players


def test_the_set_up_screen_chooses_players_options_and_seed():
    window = Driver(DUEL)
    for label in ("Set up", "Birch: Person", "Hits to win: Three", "Seed"):
        window.click(label)
    window.type("4x")
    window.click("Start")
    assert "A seed is a whole number" in window.text
    window.click("Seed")
    window.press("backspace", "enter")
    assert (window.table.players, window.table.header.seed) == (("human", "human"), 4)
    assert window.table.world.the(Score).goal == 3


def test_tab_reaches_every_control_and_enter_presses_it():
    window = Driver(DUEL)
    wanted, reached = {widget.id for widget in window.widgets if widget.focusable}, set()
    for _ in wanted:
        window.press("tab")
        reached.add(window.ui.focus)
    assert reached == wanted
    window.press("tab", "enter")
    assert window.table.players == ("human", "greedy")


def test_continue_reopens_the_last_decision():
    first = duel()
    first.click_place((-1, 0))
    window = Driver(DUEL)
    window.click("Continue")
    assert window.table.world.digest() == first.table.world.digest()


def test_continue_offers_a_later_watched_game_and_still_ones_own():
    own = duel().scene.sitting.autosave.path
    os.utime(own, (1, 1))
    duel(("greedy", "greedy"), speed="1")
    for label, players in ("Continue your own game", ("human",) * 2), ("Continue", ("greedy",) * 2):
        window = Driver(DUEL)
        assert "Continue watching" in window.text and window.clipped == []
        window.click(label)
        assert window.table.players == players


@pytest.mark.parametrize("labels", [("Continue",), ("Load", "Open"), ("Load", "Replay")])
def test_a_busy_sign_is_on_screen_while_a_save_loads(monkeypatch, labels):
    duel()
    window, load, on_screen = Driver(DUEL), DUEL.load, []
    monkeypatch.setattr(DUEL, "load", lambda path: on_screen.append(window.text) or load(path))
    for label in labels:
        window.click(label)
    assert "Opening the game…" in on_screen[0] and "Opening" not in window.text
    assert window.table.header.scenario == "duel"


def test_a_named_copy_stays_as_it_was_saved(hexfray_home):
    window = duel()
    window.press("ctrl+s")
    window.type("../Before <it>")
    window.press("enter")
    (named,) = (hexfray_home / "saves" / "named").iterdir()
    assert named.name == "Before it.hexfray"
    saved = named.read_bytes()
    for label in ("Menu", "Title menu", "Load", "Open Before it"):
        window.click(label)
    window.click_place((-1, 0))
    assert hex_of(window.table.world, "Ash") == (-1, 0)
    assert named.read_bytes() == saved


def test_two_windows_on_one_save_never_overwrite_each_other():
    path = duel().scene.sitting.autosave.path
    one, two = (Driver(DUEL, DUEL.load(path), save_path=path) for _ in range(2))
    one.resize((1000, 560))
    one.click_place((-1, 0))
    two.resize((1000, 560))
    two.click_place((-2, 1))
    assert {hex_of(DUEL.load(save.path).world, "Ash") for save in shelf.shelved()} == {(-1, 0), (-2, 1)}


def test_a_folder_that_cannot_be_written_is_reported_and_play_goes_on(hexfray_home):
    hexfray_home.mkdir()
    (hexfray_home / "saves").write_text("in the way", "utf-8")
    window = duel()
    window.click_place((-1, 0))
    assert "The game could not be saved" in window.text
    assert hex_of(window.table.world, "Ash") == (-1, 0)


@pytest.mark.parametrize("name", ["torn.hexfray", "broken.toml", "holiday.jpg"])
def test_a_bad_file_dropped_on_a_game_gets_a_dialog_and_changes_nothing(tmp_path, name):
    (path := tmp_path / name).write_text("not = what [it claims", "utf-8")
    window = duel()
    table = window.table
    window.drop(path)
    assert f"{path}: " in window.text
    window.click("Close")
    assert window.table is table
    assert path.read_text("utf-8") == "not = what [it claims"


def test_a_dropped_scenario_opens_its_set_up(tmp_path):
    (path := tmp_path / "mine.toml").write_text('game = "duel"\ntitle = "Mine"\n[setup]\ngoal = 7', "utf-8")
    window = Driver(DUEL)
    window.drop(path)
    window.click("Start")
    assert window.table.world.the(Score).goal == 7


def test_an_error_in_the_rules_keeps_the_save_writes_a_report_and_steps_back(hexfray_home, monkeypatch):
    window = duel()
    window.click_place((-1, 0))
    before = window.table.world.digest()
    monkeypatch.setattr(window_duel, "strike", lambda *_: 1 / 0)
    window.shell.forgiving = True
    window.click("Strike")
    (report,) = (hexfray_home / "reports").glob("*.txt")
    assert "ZeroDivisionError" in report.read_text("utf-8")
    assert "'strike'" in report.read_text("utf-8")
    assert DUEL.load(report.with_suffix(".hexfray")).world.digest() == before
    window.click("Step back")
    assert window.ctx.world.digest() == before
    assert window.ctx.decision.seat == 1


def test_an_error_while_saving_fails_does_not_claim_that_the_game_is_saved(hexfray_home, monkeypatch):
    hexfray_home.mkdir()
    (hexfray_home / "saves").write_text("in the way", "utf-8")
    window = duel()
    window.click_place((-1, 0))
    monkeypatch.setattr(window_duel, "strike", lambda *_: 1 / 0)
    window.shell.forgiving = True
    window.click("Strike")
    assert "Your game is not being saved" in window.text
    assert "Your game is saved" not in window.text


def test_a_reports_save_is_the_last_decision_even_while_saving_fails(hexfray_home, monkeypatch):
    window = duel()
    (hexfray_home / "saves").rename(hexfray_home / "moved")
    (hexfray_home / "saves").write_text("in the way")
    window.click_place((-1, 0))
    before = window.table.world.digest()
    monkeypatch.setattr(window_duel, "strike", lambda *_: 1 / 0)
    window.shell.forgiving = True
    window.click("Strike")
    (kept,) = (hexfray_home / "reports").glob("*.hexfray")
    assert DUEL.load(kept).world.digest() == before


def test_settings_and_what_a_game_leaves_are_remembered():
    window = duel(("human", "random"), rolls=(6,) * 9)
    window.click("Seats")
    window.click("Birch: Person")
    window.click("Done")
    for label in ("Strike", "Strike", "Strike", "Title menu", "Settings", "Reduced motion", "Done"):
        window.click(label)
    window = Driver(DUEL)
    window.click("Play A duel")
    assert window.ui.calm
    assert window.table.world.the(Score).veteran


@pytest.mark.parametrize("text", ["{", json.dumps({"version": 99}), json.dumps({"scale": 9000})])
def test_unreadable_settings_are_named_and_left_alone(hexfray_home, text):
    hexfray_home.mkdir()
    (path := hexfray_home / "settings.json").write_text(text, "utf-8")
    window = Driver(DUEL)
    assert str(path) in window.text
    window.click("Close")
    window.press("ctrl+m")
    assert path.read_text("utf-8") == text


def test_the_reference_is_searched():
    window = Driver(DUEL)
    window.click("Rules")
    window.type("two HEXES")
    assert "Go up to two hexes." in window.text
    assert "Striking" not in window.text


def test_the_reference_offers_the_nearest_spelling():
    window = Driver(DUEL)
    window.click("Rules")
    window.type("two hexse")
    assert "1 rule for “two hexes”" in window.text
    assert "Go up to two hexes." in window.text


@pytest.mark.parametrize(("size", "scale"), [((1280, 720), 75), ((1280, 720), 200), ((2560, 1440), 100)])
def test_no_text_is_cut_and_no_control_is_off_screen(size, scale):
    window = Driver(DUEL, size=size)
    window.shell.settings.scale = scale
    window.press("x")
    for label in (
        "Set up",
        "Start",
        "Keys",
        "Close",
        "Menu",
        "Settings",
        "Done",
        "Seats",
        "Done",
        "Rules",
        "Back",
    ):
        window.click(label)
        assert window.clipped == []
        assert all(window.ui.rect.inflate(2, 2).contains(w.rect) for w in window.widgets if w.rect)


def test_run_returns_when_a_watched_game_ends():
    table = DUEL.open("duel", 1, ("greedy",))
    app.run(DUEL, table, speed="max", watching=True, exit_at_end=True)
    assert shelf.shelved()[0].summary.over


def test_no_display_names_simulate(monkeypatch):
    pygame.display.quit()
    monkeypatch.setenv("SDL_VIDEODRIVER", "none-at-all")
    with pytest.raises(BadInput, match="simulate"):
        app.run(DUEL)


def test_every_sound_is_audible_and_unclipped():
    for voices in synthesis.recipes().values():
        assert 1000 < max(map(abs, memoryview(synthesis.samples(voices, 8000)).cast("h"))) < 32000
