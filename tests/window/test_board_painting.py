"""A combat's board is painted in the background, so that no frame waits for it."""

import threading

import pytest
from pygame import Surface

from ecs.components import TABLE
from support.blackstone_window import combat
from systems.movement import Terrain
from systems.terminal.games import CATALOG
from systems.window import camera, tiled_picture
from systems.window.art import GALLERY
from systems.window.driver import Driver

RED = (255, 0, 0)


class Painting:
    """Stands in for the painter: a red board, which is ready only when the test says so."""

    def __init__(self):
        self.ready, self.threads = threading.Event(), []

    def __call__(self, board, source, radius):
        self.threads.append(threading.current_thread())
        self.ready.wait(10)
        picture = Surface((40 * radius, 40 * radius))
        picture.fill(RED)
        return picture, picture.get_rect().center


@pytest.fixture
def painting(monkeypatch):
    # A board that an earlier test left waiting would be painted by the stand-in.
    camera._sharpener.submit(int).result()
    monkeypatch.setattr(tiled_picture, "board_picture", made := Painting())
    monkeypatch.setattr(GALLERY, "master", lambda name, pixels: None)
    monkeypatch.setattr(GALLERY, "prepare", lambda folder: None)
    yield made
    made.ready.set()
    GALLERY.mode = "off"


def redness(window):
    return window.surface.get_at(window.ui.pixel((window.ctx.middle.x + 5, window.ctx.middle.centery))).r


def finish(window, painting):
    painting.ready.set()
    window.scene.panels.board.camera._coming[2].result()


def test_the_board_is_painted_while_its_card_is_read(painting):
    table = CATALOG.open("ambull-expedition", 4)
    window = Driver(CATALOG, table, size=(800, 450), speed="1", art="background")
    window.press("enter")
    assert "Under the Wall" in window.text and not window.ctx.world.has(TABLE, Terrain)
    finish(window, painting)
    window.press("enter")
    assert window.ctx.world.has(TABLE, Terrain) and redness(window) == 255
    assert len(painting.threads) == 1 and threading.main_thread() not in painting.threads


def test_a_board_that_is_needed_at_once_fades_in(painting):
    window = Driver(CATALOG, CATALOG.open("ambull-skirmish", 1), size=(800, 450), art="background")
    window.scene.speed = "1"
    assert window.ctx.decision and redness(window) < 40
    finish(window, painting)
    window.frame(0.1)
    assert 60 < redness(window) < 200
    window.frame(0.2)
    assert redness(window) == 255


def test_the_board_does_not_blink_when_the_escape_chamber_is_added(painting):
    painting.ready.set()
    window = combat({"draik": {"at": (0, 0), "dice": (4, 1)}})
    GALLERY.mode = "background"
    window.hover_place((1, 1))
    painting.ready.clear()
    window.click("Summon")
    assert window.ctx.world.the(Terrain).board.hexes("escape") and redness(window) == 255
    assert painting.threads[-1] is not threading.main_thread()


def test_nothing_is_played_on_a_board_until_it_can_be_seen(painting):
    table = CATALOG.start(CATALOG.scenario("ambull-skirmish"), 1, players=("greedy",))
    window = Driver(CATALOG, table, size=(800, 450), speed="4", art="background")
    window.until(lambda: window.scene.panels.board.unready and not window.ctx.playing, 50)
    before = window.scene.playback.position, table.decisions
    window.frames(10, 0.1)
    assert (window.scene.playback.position, table.decisions) == before
    finish(window, painting)
    window.frames(10, 0.1)
    assert window.scene.playback.position > before[0]
