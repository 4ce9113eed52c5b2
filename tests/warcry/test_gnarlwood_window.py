"""What the window says about the Gnarlwood's rules, and what its two tools must never lose."""

import pytest

from ecs.home import home
from maps.mat_writer import Item
from support.gnarlwood import ASCENT, CROSSING, POWER, RAISE, among, own_fighter, triple
from support.warcry import BROODKIN, PROVEN, Battle, blue, red, spot
from systems.terminal.games import CATALOG
from systems.warcry.own_table import Table
from systems.window.driver import Driver


def window(battle, **more):
    driver = Driver(CATALOG, battle.table, size=(1280, 720), **more)
    driver.settle()
    return driver


def title(*clicks, size=(1280, 720)):
    driver = Driver(CATALOG, size=size)
    for label in ("Game: Warcry", *clicks):
        driver.click(label)
    return driver


def test_cutting_shows_its_odds_before_the_action_is_spent():
    """Three dice that need a 6: one in 75 of 216 ways, and more in 16."""
    driver = window(among(CROSSING, blue("a", "own", 11.2, 11, 3), **own_fighter()))
    assert "7% to destroy, 35% to weaken" in driver.text


def test_a_weakened_monster_attacks_from_its_weapons_button_and_counts_its_activations():
    fighters = blue("a", "chimera", 10, 11, damage=18), red("b", PROVEN, 13, 11, state="done")
    driver = window(battle := Battle(*fighters, dice={"attack": [[1, 1, 1, 1, 1, 3]]}))
    assert "activation 1 of 3" in driver.text
    driver.click("Fangs")
    assert battle["b"]["damage"] == 4


def test_a_reaction_that_is_free_is_not_said_to_cost_an_action():
    fighters = blue("a", "huanchis-claw", 20, 16), red("b", PROVEN, 17, 11.5, 3)
    battle = among("hollow-refuge", *fighters).do(("attack", "Javelin", "b"))
    assert battle.table.pending.prompt.endswith("React, at no cost?")


def test_hovering_leaves_out_the_parts_that_are_buried():
    driver = window(among("realmshaper-engine", blue("a", PROVEN, 3, 11), start=False))
    driver.hover_place(spot(15, 11))
    assert "Falling tests fail on 1 to 3" in driver.text
    assert "wall" not in driver.text


@pytest.mark.parametrize(
    ("start", "goal"),
    [((15, 15.2, 0), (15, 11.2, 4.5)), ((15, 16.5, 0), (15, 11.6, 4.5)), ((15, 11, 4.5), (15, 15.5, 0))],
)
def test_two_clicks_take_a_slow_fighter_along_the_engines_stairs(start, goal):
    driver = window(battle := among("realmshaper-engine", blue("a", PROVEN, *start), sets=triple()))
    for _ in range(2):
        driver.hover_place(spot(3, 3))
        driver.click_place(spot(*goal))
        driver.settle()
    assert battle["a"]["at"] == pytest.approx(goal, abs=0.1)


def test_a_click_beyond_reach_never_stops_in_mid_jump():
    driver = window(battle := among(ASCENT, blue("a", PROVEN, 15.5, 11, 4.5)))
    driver.click_place(spot(9, 11, 3))
    assert (battle.asked, battle.facts["actions"]) == ("action", 1)


@pytest.mark.parametrize("start", [(8.5, 11, 3), (15, 11, 4.5)])
def test_a_click_on_a_steep_bridge_stops_on_it(start):
    driver = window(battle := among(ASCENT, blue("a", BROODKIN, *start)))
    driver.click_place(spot(12, 11))
    assert battle.do(("wait",))["a"]["at"] == pytest.approx([12, 11, 4], abs=0.05)


def test_a_click_on_the_last_fighter_to_activate_spends_no_action():
    driver = window(battle := Battle(blue("a", PROVEN, 10, 10), red("b", BROODKIN, 20, 10), spares=False))
    driver.frame(1)
    driver.click("Proven")
    assert battle.facts["actions"] == 2


def test_unleashing_says_whom_it_hurts_and_what_it_costs():
    terrain = [{"piece": "realmshaper-engine", "at": [15, 11]}, {"piece": "ribcage", "at": [25, 11]}]
    driver = window(among(terrain, blue("a", PROVEN, 15, 11, 4.5), sets=triple()).do(POWER))
    assert all(it in driver.text for it in ("hurts nobody", "hurts 1 of yours", "Its user then takes D6."))


def test_any_part_of_a_piece_can_be_clicked_to_demolish_it():
    terrain = [
        {"piece": "ribcage", "at": [15, y], "key": key} for key, y in (("north", 7.5), ("south", 14.5))
    ]
    battle = among(terrain, blue("a", "chimera", 15, 11), sets=[[[4, 1]]])
    window(battle.do(("ability", "warcry.demolishing-rampage"))).click_place(spot(13.3, 14.5))
    assert battle.facts["pieces"] == ["north"]


def test_the_places_for_a_ladder_are_numbered_on_the_mat():
    battle = among("fortified-platform", blue("a", PROVEN, 13, 14, ladder=True), deployment="siege")
    texts = window(battle.do(RAISE)).ui.texts
    assert texts[texts.index("Ruler") : texts.index("Pick where the ladder stands.")][-2:] == ["1", "2"]


def test_rolled_dice_leave_the_mats_buttons_clear():
    driver = window(Battle(blue("a", PROVEN, 10, 11), red("b", BROODKIN, 11.5, 11, state="done")), speed="1")
    buttons = driver.ui.pixels(driver.find("On top").rect.union(driver.find("Beneath").rect))
    before = driver.surface.subsurface(buttons).copy().get_buffer().raw
    driver.click("Greatblade")
    driver.until(lambda: driver.ctx.playing and driver.ctx.playing.event.throws)
    assert driver.surface.subsurface(buttons).copy().get_buffer().raw == before


@pytest.mark.parametrize("size", [(1280, 720), (900, 900)])
def test_the_set_up_screen_shows_the_deployment_map(size):
    driver = title("Set up Varanite Delve", size=size)
    driver.click("Deployment: list")
    driver.click("Long March")
    driver.settle()
    assert "First Blood" not in driver.text, "the chooser must show what was picked from its list"
    driver.hover("Seed")
    assert all(it in driver.text for it in ("Deployment: Long March", "A: Dagger", "B: Hammer, round 3"))


def test_a_kept_table_opens_with_its_name_and_rules_and_replaces_no_other():
    folder = home() / "scenarios"
    Table(items=(Item("ruin", (6, 6)),)).keep("Old fort", "fortification", False, folder)
    driver = title("Set up your own table", "Save", "Open a layout", "Old fort")
    editor, empty = driver.shell.scene.screen, (folder / "my-table.tmx").read_bytes()
    assert (editor.title, editor.rules, editor.special_rules) == ("Old fort", "fortification", False)
    editor.title = "My table"
    driver.click("Save")
    assert "That name is taken" in driver.text
    assert (folder / "my-table.tmx").read_bytes() == empty


def test_leaving_an_unsaved_table_asks_first():
    driver = title("Set up your own table", "Gnarloak")
    driver.click_at(driver.shell.scene.screen.camera.to_window((10, 11)))
    driver.click("Back")
    assert "This table is not saved" in driver.text
    for label in ("Keep editing", "Save", "Back"):
        driver.click(label)
    assert driver.find("Warband builder")


@pytest.mark.parametrize("scale", [100, 150, 200])
def test_the_editors_tools_are_not_cut_short(scale):
    driver = title("Set up your own table", "Gnarloak")
    driver.shell.settings.scale = scale
    driver.point_at((1, 1))
    driver.frames(2)
    assert "Turn right" in driver.text
    assert not [it for it in driver.clipped if it.startswith(("Turn", "Remove", "Gnarloak,"))]
