"""What must stay in view: faces, both warbands, and what is being pointed at."""

import itertools
from pathlib import Path

import pytest
from pygame import FRect

from maps.mat import INCH
from support.warcry import BROODKIN, PROVEN, Battle, blue, red, spot, tower
from systems.bots.players import let_answer
from systems.terminal.games import CATALOG
from systems.warcry.forecast import Forecaster
from systems.warcry.panels.labels import FACE, gap
from systems.warcry.rules import field
from systems.window.driver import Driver

CROWDED = Path(__file__).parents[2] / "docs" / "crowded.toml"


def window(table, size=(1280, 720), scale=100, calm=False):
    driver = Driver(CATALOG, table, size=size)
    driver.shell.settings.scale, driver.shell.settings.reduced_motion = scale, calm
    driver.resize(size)
    driver.settle()
    return driver, driver.scene.panels.board


def duel():
    return Battle(blue("a", PROVEN, 5, 5), red("b", BROODKIN, 25, 17), spares=False)


def melee():
    """Twelve bases, all but touching."""
    places = itertools.product(range(4), range(3))
    kinds = itertools.cycle((blue, red))
    fighters = [
        side(f"f{x}{y}", BROODKIN, 12 + 1.02 * x, 10 + 1.02 * y, damage=x + y)
        for side, (x, y) in zip(kinds, places, strict=False)
    ]
    return Battle(*fighters, spares=False)


def test_in_a_melee_no_label_covers_a_face_or_another_label():
    _, board = window(melee().table)
    labels = board.room.taken
    assert len(labels) >= 8
    assert not any(a.colliderect(b) for a, b in itertools.combinations(labels, 2))
    for label, (centre, radius) in itertools.product(labels, board.spots.values()):
        spine = label.inflate(-label.h, -label.h)
        assert gap(spine, centre) - label.h / 2 >= FACE * radius - 0.5


def test_a_height_is_told_once_for_a_platform_and_for_a_target_on_another_level():
    raised = [red(key, BROODKIN, x, 11, 3, state="done") for key, x in (("b", 10.2), ("c", 12.5))]
    driver, _ = window(Battle(blue("a", "god-speaker", 6, 11), *raised, **tower()).table)
    assert driver.ui.texts.count("↑3″") == 1
    assert "3″ above" in driver.ui.texts


def test_fifteen_a_side_are_all_named_and_in_view_at_720p():
    table = CATALOG.open(str(CROWDED), 1)
    while (table.pending.seat, table.pending.kind) != (0, "action"):
        let_answer(CATALOG.game("warcry"), table, "greedy")
    CATALOG.seat(table, ("human", "human"))
    driver, _ = window(table)
    rows = [it for it in driver.widgets if it.label.startswith("Warband: ")]
    assert len(rows) == 30
    names = [text for text in driver.ui.texts if " " in text]
    assert all(it.rect.h >= 17 and any(map(it.label.endswith, names)) for it in rows)
    assert not driver.clipped
    assert not any(it.label == "Scroll left" for it in driver.widgets)


def test_the_hover_card_leaves_the_mat_rather_than_cover_a_fighter():
    corners = [red(f"r{x}{y}", BROODKIN, x, y, state="done") for x in (3, 27) for y in (1, 21)]
    for others, on_the_mat in ((corners[:3], True), (corners, False)):
        driver, board = window(Battle(blue("a", PROVEN, 15, 11), *others, spares=False).table)
        driver.hover_place(spot(17, 11))
        assert "Walk 2″" in driver.text
        assert bool(board.card.rect) == on_the_mat
        assert (board.card.rect or FRect()).collidelist([board.token_rect(it) for it in board.spots]) < 0


def test_while_picking_the_card_is_that_of_whoever_was_last_pointed_at():
    fighters = blue("a", PROVEN, 5, 5), blue("b", BROODKIN, 10, 10), red("c", "god-speaker", 25, 17)
    driver, _ = window(Battle(*fighters, start=False, spares=False).table)
    assert "Greatblade" in driver.text
    driver.hover_place(spot(10, 10))
    driver.settle()
    assert "Blades" in driver.text
    driver.hover("Warband: God-speaker")
    driver.settle()
    assert "Blast" in driver.text


def test_at_200_percent_the_camera_frames_the_reach_and_nothing_is_cut_short():
    driver, board = window(duel().table, (1600, 900), 200)
    assert board.camera.zoom >= 18
    assert all(board.camera.view.collidepoint(board.point(spot(*at))) for at in ((1, 1), (9, 9)))
    assert not driver.clipped


def test_the_camera_leaves_a_players_zoom_alone_until_home():
    driver, board = window(duel().table, (1600, 900), 200)
    driver.press("-")
    own = board.camera.zoom, board.camera.centre
    driver.press("e")
    driver.settle()
    assert (board.camera.zoom, board.camera.centre) == own
    driver.press("home")
    driver.settle()
    assert board.camera.zoom >= 18


@pytest.mark.parametrize("calm", [False, True])
def test_follow_glides_unless_motion_is_reduced_and_takes_no_click_meanwhile(calm):
    battle = duel()
    driver, board = window(battle.table, calm=calm)
    whole = board.camera.zoom
    driver.press("f")
    early = board.camera.zoom
    driver.click_place(spot(7, 5))
    driver.settle()
    assert battle.facts["actions"] == 2
    assert board.camera.zoom > whole
    assert (early == board.camera.zoom) == calm
    driver.press("f")
    driver.settle()
    assert board.camera.zoom == whole


def test_a_falls_odds_are_worked_out_in_steps_to_the_same_end():
    battle = Battle(blue("a", PROVEN, 6, 11), red("b", BROODKIN, 10.2, 11, 3), **tower())
    world, target = battle.world, battle.world.named("b")
    assert field.bodies(world)[target].z == 3 * INCH
    stepped, abandoned = Forecaster(world), Forecaster(world)
    assert len(list(stepped.survey(target))) > 1
    next(abandoned.survey(target))
    assert abandoned.dangers(target) == stepped.dangers(target) != []


def test_at_200_percent_the_mats_buttons_and_the_wild_dice_fit_under_the_coach():
    driver, _ = window(CATALOG.open("warcry-tutorial", 1), (1600, 900), 200)
    driver.press("escape")
    assert "use or save 1 wild die" in driver.text
    assert [round(driver.find(label).rect.h) for label in ("Beneath", "Ruler", "Follow")] == [28] * 3
    assert not [widget for widget in driver.widgets if widget.label.startswith("Scroll")]


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080)])
def test_like_fighters_carry_the_numbers_of_their_names_even_in_a_melee(size):
    driver, board = window(melee().table, size)
    names = [field.name(driver.ctx.world, it) for it in board.spots]
    assert sorted(names) == sorted(f"Broodkin {number}" for number in range(1, 13))
    assert {f"#{number}" for number in range(1, 13)} <= set(driver.ui.texts)


def test_a_fighter_that_has_no_like_carries_no_number():
    driver, _ = window(duel().table)
    assert not [text for text in driver.ui.texts if text.startswith("#")]


def test_while_nobody_is_asked_the_card_leaves_the_top_corners_to_the_dice():
    driver, board = window(duel().table, (1600, 900))
    driver.ctx.decision, view = None, board.camera.view
    for bare, found in ((lambda it: it.top < view.top + 10, False), (lambda it: True, True)):
        board.card.parts.append(lambda column: column.note("A card"))
        board.card.draw(driver.ctx, view, bare)
        assert bool(board.card.rect) is found


@pytest.mark.parametrize("scale", [100, 200])
def test_a_reactions_odds_need_no_pointing_whether_they_lie_on_the_mat_or_over_the_log(scale):
    battle = Battle(blue("a", BROODKIN, 10, 10), red("b", PROVEN, 12, 10), start=False)
    driver, board = window(battle.table, scale=scale)
    driver.click_model(battle.world.named("a"))
    driver.settle()
    driver.click("Blades")
    driver.settle()
    assert driver.ui.inputs.resting and "Without a reaction: Proven" in driver.text
    assert (board.card.rect is None) == (scale == 200)
