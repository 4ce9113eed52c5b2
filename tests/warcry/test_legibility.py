"""A melee, the roster, a roll-off, a climb and the coach's lessons can each be read, and say what is so."""

import itertools
import math
import re

import pytest

from maps.mat_paths import Route
from support.warcry import BROODKIN, PROVEN, Battle, blue, red, spot, tower
from systems.bots.players import let_answer
from systems.terminal.games import CATALOG
from systems.warcry import components as c
from systems.warcry.panels.labels import FACE
from systems.warcry.referee import REFEREE
from systems.warcry.rules import distances, field, rounds
from systems.warcry.rules.coach import COACH
from systems.window.driver import Driver

SIZES = [(1280, 720), (2560, 1440)]


def window(table, size=(1280, 720)):
    driver = Driver(CATALOG, table, size=size)
    driver.settle()
    return driver


def rows(driver):
    return {it.label: tuple(it.rect) for it in driver.widgets if it.label.startswith("Warband: ")}


def melee_on_a_tower(size):
    """Six bases all but touching, of which the last is hurt, and one that stands alone."""
    places = itertools.product(range(3), range(2))
    crowd = [
        red(f"f{x}{y}", BROODKIN, 11 + 1.02 * x, 10 + 1.02 * y, 3, state="done", damage=3 * (x + y == 3))
        for x, y in places
    ]
    battle = Battle(blue("a", PROVEN, 2, 2), red("alone", BROODKIN, 25, 18), *crowd, spares=False, **tower())
    return battle.world, window(battle.table, size).scene.panels.board


@pytest.mark.parametrize("size", SIZES)
def test_in_a_crowd_only_the_hurt_have_their_wounds_in_figures(size):
    world, board = melee_on_a_tower(size)
    counted = {it for it, chips in board._chips.items() if any(chip.counts_wounds for chip in chips)}
    assert counted == {world.named(key) for key in ("a", "alone", "f21")}


@pytest.mark.parametrize("size", SIZES)
def test_number_and_height_are_one_small_mark_that_is_off_every_face(size):
    world, board = melee_on_a_tower(size)
    (chip,) = board._chips[world.named("f11")]
    (x, y), radius = board.spots[world.named("f11")]
    assert chip.words and chip.peaked
    assert chip.tall <= radius * 0.8
    at = x + chip.offset[0], y + chip.offset[1]
    assert all(math.dist(at, centre) - chip.tall / 2 >= FACE * r - 0.5 for centre, r in board.spots.values())


def test_the_rosters_rows_keep_their_places_from_set_up_to_the_last_reserve():
    table = CATALOG.open("gnarlwood", 1, ["human", "human"])
    driver = window(table)
    first = rows(driver)
    assert min(height for *_, height in first.values()) >= 34
    assert "Toughness" in driver.text
    driver.hover("Warband: Witherlord")
    driver.settle()
    assert driver.scene.panels.considered == field.warband(table.world, 1)[0]
    assert rows(driver) == first
    seen = set()
    while (number := table.world.the(c.Battle).round) < 4:
        let_answer(CATALOG.game("warcry"), table, "random")
        if (moment := (number, table.pending.seat, table.pending.kind)) not in seen:
            seen.add(moment)
            driver.ui.again()
            driver.settle()
            assert rows(driver) == first, moment


def test_a_roll_off_says_what_it_is_for_whose_die_is_which_and_that_it_was_tied():
    world = Battle(blue("a", PROVEN, 5, 5), red("b", BROODKIN, 20, 5)).world
    first, second = world.the(c.Library).names
    flow, whose = rounds.roll_off(world, "for the initiative"), f"first die {first}, second die {second}"
    assert REFEREE.call(world, next(flow)).words == f"Roll off for the initiative: {whose}"
    again = REFEREE.call(world, flow.send((4, 4))).words
    assert again == f"A tie at 4. Roll off again for the initiative: {whose}"


def test_with_real_dice_the_window_names_the_roll_off():
    driver = window(CATALOG.open("gnarlwood", 1, ["human", "human"]))
    driver.press("ctrl+d")
    for label in ("Real dice: Our own rolls", "Done", "Attack"):
        driver.click(label)
        driver.settle()
    assert "Roll off to pick deployment zones: first die" in driver.text
    for key in ("3", "3", "enter"):
        driver.press(key)
    driver.settle()
    assert "A tie at 3. Roll off again to pick deployment zones" in driver.text


def test_the_mat_the_card_and_the_log_give_a_climb_the_same_height():
    driver = window(Battle(blue("a", BROODKIN, 9, 11), red("b", PROVEN, 25, 5), **tower()).table)
    driver.hover_place(spot(10.6, 11))
    assert "climb ↑3″" in driver.ui.texts
    (card,) = [it for it in driver.ui.texts if "limb 3″ up and" in it]
    driver.click_place(spot(10.6, 11))
    driver.settle()
    assert re.search(rf"{card}: [\d.]+″ of \d″\. It is now", driver.text)


@pytest.mark.parametrize(
    ("path", "costs", "words"),
    [
        ([("walk", 2000, 0, 3000)], [2000], "Walk 2″"),
        ([("climb", 0, 0, 4000), ("climb", 1000, 0, 5500)], [1000, 2500], "Climb 2.5″ up and 1″ across"),
        ([("climb", 4000, 0, 6000)], [5000], "Climb 3″ up and 4″ across (counts as 5″)"),
        ([("jump", 1000, 0, 0)], [1000], "Jump 3″ down and 1″ across (counts as 1″)"),
        ([("fly", 2000, 0, 0)], [2000], "Fly 2″"),
    ],
)
def test_a_route_says_what_it_costs_where_that_is_not_the_sum(path, costs, words):
    assert distances.told(Route("", tuple(path), (0, 0, 3000), path[-1][1:], tuple(costs))) == words


def test_no_lesson_names_a_side_of_the_window_since_the_columns_move():
    for topic, lesson in COACH.lessons.items():
        words = f"{lesson.text} {lesson.do}"
        assert not re.search(r"(the|top|bottom) (left|right)|(choice|reaction) below", words), topic
