"""Nothing that has had its use stays in a player's way."""

import pygame

from ecs.components import Position
from ecs.table import DICE
from support.beside_the_box import play_until, real
from support.blackstone_window import combat
from systems.terminal.games import CATALOG
from systems.window.driver import Driver

SMALL = (1280, 720)


def alone():
    return combat({"draik": {"at": (0, 0), "dice": (2, 5)}})


def tutorial():
    window = Driver(CATALOG, CATALOG.open("ambull-tutorial", 1), size=SMALL)
    window.settle()
    return window


def test_the_hover_card_waits_for_the_pointer_to_move_after_a_click_that_answers():
    window = alone()
    window.click_place((1, 1))
    window.settle()
    x, y = window.ui.inputs.pointer
    for step, shown in ((1, False), (5, True)):
        window.post(pygame.MOUSEMOTION, pos=(x + step, y))
        window.frame()
        assert ("Right-click for its card." in window.text) == shown


def test_a_refusal_goes_with_its_decision_but_other_notices_stay():
    window = alone()
    window.ui.notify("Left out: a correction.")
    window.click_place((4, 2))
    assert "That hex is out of reach." in window.text
    window.click_place((1, 1))
    assert "out of reach" not in window.text and "Left out: a correction." in window.text


def test_enter_confirms_real_dice_although_the_cursor_is_on_the_board():
    table = play_until(
        real("ambull-skirmish", 1, (DICE,)), lambda it: it.awaited and it.awaited.kind == "destiny"
    )
    window = Driver(CATALOG, table, size=SMALL)
    window.press(*"12345", "6", "left")
    assert "All 5 are in." in window.text
    window.press("enter")
    assert "Real dice entered" in window.text and "All 5 are in." not in window.text


def test_a_notice_is_shown_below_the_coachs_lesson():
    window = tutorial()
    assert window.ui.notices_from > window.ctx.middle.y > 100


def test_the_coach_steps_aside_for_the_referee():
    window = tutorial()
    low = window.ctx.middle.y
    window.press("ctrl+r")
    assert window.ctx.middle.y < low and "Lesson " not in window.text
    window.press("escape")
    assert window.ctx.middle.y == low


def test_escape_hides_the_hints_before_it_opens_the_menu():
    window = alone()
    window.press("h")
    assert "Hide" in window.text
    window.press("escape")
    assert "Hide" not in window.text and not window.ui.dialogs
    window.press("escape")
    assert window.ui.dialogs


def test_with_reduced_motion_a_model_is_at_its_place_as_soon_as_its_move_begins():
    window = alone()
    window.shell.settings.reduced_motion, window.scene.speed = True, "1"
    window.click_place((1, 1))
    window.until(lambda: window.ctx.playing and window.ctx.playing.mover)
    playing = window.ctx.playing
    assert playing.progress < 0.5 and window.ctx.world.get(playing.mover, Position).at == (1, 1)


def test_typing_replaces_what_ctrl_a_has_selected():
    window = alone()
    window.press("f2")
    window.type("overwatch")
    window.press("ctrl+a")
    window.type("cover")
    assert "cover" in window.ui.texts and "overwatch" not in window.ui.texts
    window.press("ctrl+a", "left")
    window.type("x")
    assert "covexr" in window.ui.texts


def test_settings_say_when_the_window_has_no_room_for_the_scale():
    window = Driver(CATALOG, size=SMALL)
    window.click("Settings")
    assert "has room for" not in window.text
    window.shell.settings.scale = 200
    window.press("tab")
    assert "This window has room for 178% at most." in window.text
