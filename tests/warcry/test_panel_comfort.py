"""What a player must be able to read, and what a stray click must not cost."""

import pytest

from support.warcry import BROODKIN, PROVEN, Battle, blue, red, spot
from systems.terminal.games import CATALOG
from systems.window.driver import Driver


def window(*fighters, **setup):
    battle = Battle(*fighters, start=False, **setup)
    driver = Driver(CATALOG, battle.table, size=(1600, 900))
    driver.settle()
    driver.click_model(battle.world.named("a"))
    return battle, driver


def test_a_second_click_where_a_move_ended_spends_no_action():
    battle, driver = window(blue("a", PROVEN, 10, 10))
    driver.click_place(spot(12, 10))
    driver.settle()
    driver.frame(1)
    driver.click_place(spot(12, 10))
    assert battle.facts["actions"] == 1


def test_a_barred_ability_says_why_when_hovered():
    _, driver = window(blue("a", PROVEN, 10, 10), sets=[[[2, 1]]])
    driver.hover("Respite")
    assert "It has no damage." in driver.text


def test_rush_takes_the_weakest_dice_unasked_but_a_real_trade_is_asked():
    battle, driver = window(blue("a", PROVEN, 10, 10), sets=[[[2, 1], [2, 6], [3, 4]]])
    driver.click("Rush")
    driver.settle()
    assert battle.asked == "action"
    assert "Spent a double of 1s." in driver.text
    battle, driver = window(blue("a", PROVEN, 10, 10), sets=[[[2, 6], [3, 1]]])
    driver.click("Rush")
    driver.settle()
    assert battle.asked == "dice"


def test_a_right_click_on_terrain_opens_its_rule():
    battle = Battle(
        blue("a", PROVEN, 2, 11), blue("b", PROVEN, 2, 14), start=False, map="warcry/delve", spares=False
    )
    driver = Driver(CATALOG, battle.table, size=(1280, 720))
    driver.settle()
    for place, rule in ((spot(15, 6), "delve.hazardous-sluice"), (spot(4, 19), "delve.pit-takedown")):
        driver.click_at(driver.scene.panels.board.point(place), 3)
        assert [it.title for it in driver.ui.dialogs] == [driver.shell.rules("warcry")[rule].title]
        driver.press("escape")


def test_the_sides_look_the_same_and_still_work_after_the_pointer_sweeps_the_mat():
    battle, driver = window(blue("a", PROVEN, 10, 10), red("b", BROODKIN, 20, 10), sets=[[[2, 1]]])
    driver.hover_place(spot(11, 12))
    driver.settle()
    left = driver.surface.subsurface(0, 0, 290, 900)
    fresh, words = left.copy().get_buffer().raw, set(driver.ui.texts)
    for x in (12, 11):
        driver.hover_place(spot(x, 12))
    assert (left.copy().get_buffer().raw, set(driver.ui.texts)) == (fresh, words)
    driver.click("Rush")
    assert battle["a"]["move"] == 5


def test_a_notice_leaves_no_trace_on_the_sides_while_the_pointer_sweeps_the_mat():
    _, driver = window(blue("a", PROVEN, 10, 10), red("b", BROODKIN, 20, 10))
    driver.resize((1000, 700))
    driver.hover_place(spot(11, 12))
    driver.settle()
    fresh = driver.surface.copy().get_buffer().raw
    driver.ui.notify("A notice that is long enough to lie over the column beside the mat. " * 3)
    driver.hover_place(spot(12, 12))
    driver.ui.notices.clear()
    driver.hover_place(spot(11, 12))
    assert driver.surface.copy().get_buffer().raw == fresh


def test_the_set_up_screen_says_what_the_victory_condition_asks():
    driver = Driver(CATALOG, size=(1600, 900))
    driver.click("Game: Warcry")
    driver.click("Set up Varanite Delve")
    assert "Ley Lines: The objective at the centre is awake" in driver.text


@pytest.mark.parametrize("reduced", [False, True])
def test_with_reduced_motion_a_token_does_not_slide(reduced):
    battle, driver = window(blue("a", PROVEN, 10, 10), red("b", BROODKIN, 20, 10))
    driver.shell.settings.reduced_motion, driver.scene.speed = reduced, "1"
    board, fighter, places = driver.scene.panels.board, battle.world.named("a"), set()
    driver.click_place(spot(14, 10))
    for _ in range(40):
        driver.frame(0.03)
        places.add(round(board.camera.to_board(board.spots[fighter][0])[0], 1))
    assert 14 in places
    assert (places <= {10, 14}) == reduced
