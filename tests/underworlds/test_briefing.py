"""What the window tells a player before they commit, and how it fits a small or enlarged window."""

import pytest

from maps.hexes import DIRECTIONS
from support.beastgrave import BEASTGRAVE, HIT, Bout, at
from systems.underworlds.content import core_set
from systems.underworlds.panels import odds
from systems.window.driver import Driver

LONGEST = ["B62", "B55", "B17", "B27", "B22", "B58", "B20", "B53", "B19"]
HITS, DRAWS = 29 / 54, 5 / 36
"""2 Smash against 1 Block."""


def window(bout, size=(1280, 720), scale=100, **more):
    bout.table.players = ("human", "greedy")
    driver = Driver(BEASTGRAVE, bout.table, size=size, **more)
    driver.shell.settings.scale = scale
    driver.resize(size)
    driver.settle()
    return driver


@pytest.mark.parametrize(
    ("draknar", "kill"),
    [
        (at(2, 2), HITS),
        (at(2, 2, wounds=2), HITS + DRAWS),
        (at(2, 2, tokens=["guard"]), 0),
    ],
)
def test_the_chance_of_a_kill_counts_driving_back_into_a_lethal_hex(draknar, kill):
    world = Bout(sheoch=(1, 2), draknar=draknar, lethal=[(3, 2)]).world
    (aim,) = odds.aims_from(world, world.named("sheoch"), (1, 2), False)
    assert aim.kill == pytest.approx(kill)


def test_the_proposed_charge_is_the_one_with_a_lethal_hex_behind_the_enemy():
    bout = Bout(hand=["B37"], sheoch=(4, 0), draknar=(2, 2), lethal=[(3, 1)], dice=HIT)
    driver = window(bout)
    driver.click_model(bout.world.named("sheoch"))
    driver.click_model(bout.world.named("draknar"))
    assert "54% to take out" in driver.text and "Can score Kurnoth's Snare" in driver.text
    driver.click_model(bout.world.named("draknar"))
    assert (3, 1) in bout.options


def test_a_surge_that_only_a_drawn_roll_could_score_is_named():
    draw = {"attack": [["smash", "fury"]], "defence": ["block"]}
    bout = Bout(hand=["B37"], sheoch=(1, 2), draknar=at(2, 2, wounds=1), lethal=[(3, 2)], dice=draw)
    driver = window(bout)
    driver.click_model(bout.world.named("sheoch"))
    driver.hover_place((2, 2))
    assert "Can score Kurnoth's Snare" in driver.text
    driver.click_model(bout.world.named("draknar"))
    driver.click_place((3, 2))
    assert "Kurnoth's Snare scores 1 glory" in bout.log


def test_a_charge_through_a_lethal_hex_is_not_offered_in_place_of_an_attack():
    ring = [(dq, 2 + dr) for dq, dr in DIRECTIONS]
    bout = Bout(karthaen=at(0, 2, "B64"), korsh=(3, 2), lethal=ring)
    driver = window(bout)
    driver.press("1")
    driver.hover_place((3, 2))
    assert "at Korsh" in driver.text and "Or charge" not in driver.text


def test_a_weak_attack_is_not_made_at_one_click_when_a_charge_would_do_far_more():
    bout = Bout(karthaen=at(0, 2, "B64"), korsh=(3, 2), dice=HIT)
    driver = window(bout)
    driver.press("1")
    driver.click_model(bout.world.named("korsh"))
    assert bout.kind == "activation"
    driver.click("Charge instead")
    driver.click("Wand of Kurnoth at Korsh")
    assert (bout["karthaen"]["at"], bout["korsh"]["at"]) == ((2, 2), ())


@pytest.mark.parametrize(("taken", "words"), [(2, "You activate next"), (8, "The end phase is next")])
def test_a_power_step_says_what_follows_it(taken, words):
    bout = Bout(hand=["B53"], phase="power", taken=taken, skaeth=(0, 0), draknar=(0, 10))
    assert words in window(bout).text


def test_a_hex_to_heal_around_names_friend_and_foe():
    hurt = {"karthaen": at(1, 1, wounds=1), "draknar": at(3, 1, wounds=1)}
    bout = Bout(hand=["B47"], phase="power", taken=2, dice={"casting": ["focus"]}, **hurt)
    driver = window(bout)
    driver.click("Healing Breeze")
    driver.hover_place((2, 1))
    assert "Heals Karthaen, Draknar." in driver.text
    driver.hover_place((0, 1))
    assert "Heals Karthaen." in driver.text


@pytest.mark.parametrize("count", [5, 7, 9])
def test_the_wordiest_cards_are_read_whole_at_720p_with_no_hover(count):
    driver = window(Bout(hand=LONGEST[:count], skaeth=(0, 0), draknar=(0, 10)))
    assert all(core_set().cards[it].text in driver.ui.texts for it in LONGEST[:count])
    assert not driver.clipped


def test_at_200_percent_the_hand_stands_beside_the_board_and_is_played_there():
    bout = Bout(hand=["B59", *LONGEST[:4]], glory=1, phase="power", taken=2, skaeth=(0, 0), draknar=(0, 10))
    driver = window(bout, (1600, 900), 200)
    assert driver.ui.rect.size == (800, 450) and driver.ctx.middle.h > 270
    assert driver.ctx.middle.contains(driver.find("Great Strides").rect) and not driver.clipped
    driver.click("Show: Log")
    driver.click("Great Strides")
    driver.press("1")
    assert bout["skaeth"]["move"] == 7


def test_skipping_runs_on_through_the_power_steps_that_are_being_passed():
    seats = [{"hand": ["B59"], "glory": 1}, {"hand": ["B28"], "glory": 1}]
    bout = Bout(seats=seats, phase="power", taken=1, skaeth=(0, 0), draknar=(0, 5))
    driver = window(bout, speed="1")
    driver.press("u")
    driver.press("space")
    driver.frames(10)
    assert driver.ctx.decision.kind == "activation"
