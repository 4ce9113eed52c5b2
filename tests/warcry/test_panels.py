"""The window, worked with the mouse."""

import pytest

from support.warcry import BROODKIN, PIT, PROVEN, Battle, block, blue, part, red, spot, tower
from systems.terminal.games import CATALOG
from systems.warcry.panels import token_marks
from systems.window.driver import Driver


def window(*fighters, **setup):
    battle = Battle(*fighters, start=False, **setup)
    driver = Driver(CATALOG, battle.table)
    driver.settle()
    driver.click_model(battle.world.named(fighters[0]["key"]))
    return battle, driver


def test_hovering_splits_the_inches_and_gives_the_odds_from_there():
    battle, driver = window(blue("a", BROODKIN, 9, 11), red("b", PROVEN, 12.5, 11, 3), **tower())
    driver.hover_place(spot(10.6, 11))
    assert all(
        words in driver.text for words in ("3″ up and", "of 5″", "From here: attack Proven", "open edge")
    )
    driver.click_place(spot(10.6, 11))
    assert battle["a"]["at"] == pytest.approx([10.6, 11, 3], abs=0.05)
    assert not driver.clipped


def test_a_move_onto_a_pit_is_warned_of_and_confirmed():
    battle, driver = window(blue("a", PROVEN, 17, 11), pits=[PIT])
    driver.click_place(spot(19.7, 11))
    assert "will not survive" in driver.text
    driver.click("Choose again")
    assert battle["a"]["state"] == "ready"
    driver.click_place(spot(19.7, 11))
    driver.click("Move anyway")
    assert battle["a"]["state"] == "down"


def test_a_right_click_adds_a_waypoint_and_the_ruler_measures():
    battle, driver = window(blue("a", BROODKIN, 5, 10), red("b", BROODKIN, 5, 5))
    driver.click("Ruler")
    driver.click_model(battle.world.named("a"))
    driver.hover_place(spot(5, 5))
    assert "4.02″" in driver.text
    driver.click("Ruler")
    driver.click_at(driver.scene.panels.board.point(spot(5, 12)), 3)
    driver.hover_place(spot(7, 12))
    assert "4″ of 5″" in driver.text


def test_an_attack_shows_its_cover_and_the_attacker_lands_the_faller():
    dice = {"attack": [1], "falling": [1], "impact": [1]}
    battle, driver = window(
        blue("a", "god-speaker", 6, 11), red("b", BROODKIN, 10.2, 11, 3, state="done"), dice=dice, **tower()
    )
    driver.hover_place(spot(10.2, 11))
    assert all(words in driver.text for words in ("Cover from the block", "Falls, and lives"))
    driver.click_model(battle.world.named("b"))
    driver.click_place(spot(9, 11))
    assert (battle["b"]["at"][2], battle["b"]["damage"]) == (0, 3)


def test_sluices_are_flooded_by_clicking_along_them_and_the_floor_beneath_can_be_picked():
    setup = {"map": "warcry/delve", "sets": [[[2, 1]]], "dice": {"sluices": [2], "damage": [1]}}
    battle, driver = window(blue("a", BROODKIN, 13, 8.4), **setup)
    driver.click("Engine On")
    for y in (12, 8):
        driver.click_place(spot(18.25, y))
    driver.click("Flood 2 sluices")
    assert battle.facts["flooded"] == ("north-sluice", "east-sluice")
    driver.hover_place(spot(14, 6.4))
    assert "moves onto a hazardous sluice" in driver.text
    driver.click("Beneath")
    driver.click_place(spot(14, 6.4))
    assert battle["a"]["at"] == pytest.approx([14, 6.4, 0], abs=0.05)


def test_a_reaction_is_offered_with_the_odds_and_treasure_with_the_rest_of_the_move():
    battle, driver = window(
        blue("a", BROODKIN, 10, 10), red("b", PROVEN, 12, 6), treasure=[[12, 11.2]], dice={"attack": [1]}
    )
    driver.click_place(spot(14.8, 10))
    driver.click("Pick it up")
    driver.click_model(battle.world.named("b"))
    assert battle["a"]["treasure"]
    battle, driver = window(blue("a", BROODKIN, 10, 10), red("b", PROVEN, 12, 10), dice={"attack": [1]})
    driver.click("Blades")
    assert "Without a reaction: Proven" in driver.text
    driver.click("Counter")
    assert battle["a"]["damage"] == 3


def test_a_double_click_is_no_move_but_a_short_step_is():
    battle, driver = window(blue("a", PROVEN, 10, 10))
    driver.click_place(spot(10.2, 10))
    assert battle.facts["actions"] == 2
    driver.frame(1)
    driver.click_place(spot(10.2, 10))
    assert battle["a"]["at"] == pytest.approx([10.2, 10, 0], abs=0.05)


def test_a_weapon_whose_only_enemy_in_range_is_barred_says_why():
    _, driver = window(blue("a", "god-speaker", 6, 11), blue("c", PROVEN, 11, 12.5), red("b", PROVEN, 11, 11))
    weapon = next(it for it in driver.widgets if it.barred == "No target allowed.")
    driver.hover(weapon.label)
    driver.frames(5, 0.3)
    assert "within 1″ of a friend" in " ".join(driver.text.split())


def test_a_move_with_the_last_action_promises_no_attack():
    _, driver = window(blue("a", BROODKIN, 5, 11), red("b", PROVEN, 11, 11, state="done"))
    driver.hover_place(spot(11, 11))
    assert "From here: attack" in driver.text and "no action left" not in driver.text
    driver.click_place(spot(7, 11))
    driver.hover_place(spot(11, 11))
    assert "no action left" in driver.text


def test_a_fighter_at_the_foot_of_a_platform_does_not_look_as_if_it_were_on_top(monkeypatch):
    holes, hole = [], token_marks._hole
    monkeypatch.setattr(token_marks, "_hole", lambda *size: holes.append(size) or hole(*size))
    deck = block(part("platform", [10, 8, 6, 6], 3, 2.75))
    battle, driver = window(blue("a", BROODKIN, 9.9, 11), red("b", PROVEN, 14, 11, 3), **deck)
    chips = driver.scene.panels.board._chips
    assert [it for it in chips if any(chip.peaked for chip in chips[it])] == [battle.world.named("b")]
    assert holes
