"""While the pointer sweeps, only the pixels that were drawn over are put back."""

import random
import threading

import pygame
import pytest

from maps.mat import INCH
from support.warcry import BROODKIN, PROVEN, Battle, blue, red, spot
from systems.advice import Advice
from systems.terminal.games import CATALOG
from systems.warcry.panels import picture
from systems.warcry.panels.regions import Region
from systems.window.art import GALLERY
from systems.window.counsel import Counsel
from systems.window.driver import Driver


def ordering(size):
    fighters = blue("a", PROVEN, 12, 11), red("b", BROODKIN, 17, 12), red("c", BROODKIN, 9, 16)
    battle = Battle(*fighters, start=False, map="warcry/delve", spares=False)
    driver = Driver(CATALOG, battle.table, size=size)
    driver.settle()
    if battle.asked == "activate":
        driver.click_model(battle.world.named("a"))
        driver.settle()
    assert driver.scene.panels.task.steering
    return driver


@pytest.mark.parametrize("size", [(1333, 777), (900, 500), (1000, 560)])
def test_a_sweep_anywhere_in_the_window_leaves_what_drawing_afresh_would(size):
    driver, rng = ordering(size), random.Random(1)
    board, whole = driver.scene.panels.board, driver.ui.rect
    for _ in range(12):
        driver.point_at((rng.uniform(0, whole.w), rng.uniform(0, whole.h)))
        driver.point_at(rng.choice(list(board.spots.values()))[0])
        for _ in range(3):
            driver.hover_place(spot(rng.randint(8, 18), rng.randint(8, 15)))
        swept = pygame.image.tobytes(driver.surface, "RGB")
        driver.surface.fill("magenta")
        driver.frame()
        assert (pygame.image.tobytes(driver.surface, "RGB") == swept) is True


def test_following_the_pointer_repaints_under_half_of_the_mat():
    driver = ordering((1600, 900))
    for x in (13, 14, 13):
        driver.hover_place(spot(x, 10))
    view = driver.scene.panels.board.camera.view
    assert sum(it.w * it.h for it in driver.ui.painted) < view.w * view.h / 2


def test_a_region_in_separate_parts_is_tinted_in_each_and_not_between():
    driver = ordering((1600, 900))
    board, steps = driver.scene.panels.board, range(-INCH, INCH + 1, INCH // 4)
    middles = [spot(9, 9), spot(15, 9), spot(15, 14)]
    region = Region.of([(x + dx, y + dy, 0) for x, y, _ in middles for dx in steps for dy in steps], "blue")
    driver.surface.fill("black")
    region.draw(driver.ui, board.camera)
    places = [*middles, spot(12, 9), spot(9, 14), spot(15, 11.5)]
    tinted = [driver.surface.get_at(driver.ui.pixel(board.point(it))).b > 0 for it in places]
    assert tinted == [True] * 3 + [False] * 3


def test_dragging_the_mat_leaves_what_drawing_afresh_would():
    driver = ordering((1333, 777))
    x, y = driver.ui.pixel(driver.ctx.middle.center)
    driver.point_at(driver.ctx.middle.center)
    driver.post(pygame.MOUSEBUTTONDOWN, pos=(x, y), button=1)
    driver.frame()
    before = driver.scene.panels.board.camera.centre
    for dx in (20, 40, 60, -x + 50, 80, 90):
        driver.post(pygame.MOUSEMOTION, pos=(x + dx, y))
        driver.frame()
    dragged = pygame.image.tobytes(driver.surface, "RGB")
    driver.surface.fill("magenta")
    driver.frame()
    assert driver.scene.panels.board.camera.centre != before
    assert (pygame.image.tobytes(driver.surface, "RGB") == dragged) is True


def sweep(driver):
    """Long enough for the sides to be copied, and without a frame in which the pointer rests."""
    for x in (3, 4, 5, 4.5):
        driver.hover_place(spot(x, 20))


def test_the_left_card_follows_a_pointer_that_never_rests():
    fighters = blue("a", PROVEN, 12, 11), blue("b", PROVEN, 15, 11), red("c", BROODKIN, 9, 16)
    battle = Battle(*fighters, start=False, spares=False)
    driver = Driver(CATALOG, battle.table, size=(1280, 720))
    driver.settle()
    sweep(driver)
    assert "Greatblade" in driver.ui.texts
    driver.hover_place(spot(9, 16))
    assert "Greatblade" not in driver.ui.texts


def test_a_hint_is_listed_and_marked_in_full_while_the_pointer_sweeps(monkeypatch):
    driver, thought = ordering((1280, 720)), []
    monkeypatch.setattr(Counsel, "advice", lambda _: thought or None)
    driver.press("h")
    sweep(driver)
    assert "The expert is thinking" in driver.text
    thought += [
        Advice(("wait",), title, path=(spot(x, 8),)) for title, x in (("Go west", 9), ("Go east", 15))
    ]
    driver.hover_place(spot(6, 20))
    assert "Go west" in driver.text

    def pins():
        return [it.label for it in driver.widgets if it.label in ("Hint A", "Hint B")]

    sweep(driver)
    x, y = driver.find("Go east").rect.center
    driver.point_at((x, y))
    driver.point_at((x - 5, y))
    assert pins() == ["Hint B"]
    sweep(driver)
    assert pins() == ["Hint A", "Hint B"]


def test_the_pins_of_hints_that_end_close_together_stay_beside_their_ends(monkeypatch):
    driver, ends = ordering((1280, 720)), [spot(x, 8) for x in (12, 11.4, 12.4)]
    monkeypatch.setattr(Counsel, "advice", lambda _: [Advice(("wait",), "Go", path=(it,)) for it in ends])
    driver.press("h")
    pins = [driver.find(f"Hint {letter}").rect for letter in "ABC"]
    assert all(pin.collidelistall(pins) == [index] for index, pin in enumerate(pins))
    for pin, end in zip(pins, ends, strict=True):
        assert pygame.Vector2(pin.center).distance_to(driver.scene.panels.board.point(end)) < pin.w


def test_frames_go_on_while_a_changed_mat_is_painted(monkeypatch):
    driver, allowed, ceilings = ordering((900, 500)), threading.Event(), []
    paint = picture.paint

    def slow(terrain, scale, flooded, ceiling):
        assert allowed.wait(30)
        ceilings.append(ceiling)
        return paint(terrain, scale, flooded, ceiling)

    monkeypatch.setattr(picture, "paint", slow)
    monkeypatch.setattr(GALLERY, "mode", "background")
    monkeypatch.setattr(GALLERY, "master", lambda name, pixels: None)
    driver.press("l")
    driver.frames(3)
    assert driver.shell.busy and "Redrawing the mat…" in driver.text
    assert ceilings == []
    allowed.set()
    driver.settle()
    assert ceilings == [driver.scene.panels.board.ceiling]
    assert "Redrawing the mat…" not in driver.text
