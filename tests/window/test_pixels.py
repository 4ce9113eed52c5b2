"""The quick ways of filling and copying draw what SDL's own would, and nothing is blitted the slow way."""

import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pygame import FRect, Rect, Surface

from systems.bots.players import play_out
from systems.terminal.games import CATALOG
from systems.window import pixels
from systems.window.camera import Camera
from systems.window.canvas import Canvas
from systems.window.driver import Driver
from systems.window.ui import Ui

rects = st.builds(Rect, st.integers(-20, 40), st.integers(-20, 40), st.integers(0, 50), st.integers(0, 50))


def noisy(flags=0):
    surface = Surface((37, 29), flags)
    for x in range(surface.width):
        surface.fill((7 * x, 255 - x, 5 * x, 6 * x), (x, 0, 1, 29))
    return surface


@given(rects, rects, st.tuples(*[st.integers(0, 255)] * 4), st.sampled_from([0, pygame.SRCALPHA]))
def test_a_fill_is_a_plain_fill_within_the_clip(area, clip, colour, flags):
    ours, plain = noisy(flags), noisy(flags)
    ours.set_clip(clip)
    pixels.fill(ours, colour, area)
    if both := area.clip(ours.get_clip()):
        plain.fill(colour, both)
    assert pygame.image.tobytes(ours, "RGBA") == pygame.image.tobytes(plain, "RGBA")


@pytest.mark.parametrize("width", [15, 16])
def test_a_copy_holds_its_area_at_a_pitch_that_is_not_aligned(width):
    source, area = noisy(), Rect(3, 4, width, 9)
    copy = pixels.copy_of(source, area)
    assert pygame.image.tobytes(copy, "RGB") == pygame.image.tobytes(source.subsurface(area), "RGB")
    assert copy.get_pitch() % 8
    assert pixels.copy_of(source, area.inflate(0, -2), copy).get_parent() is copy.get_parent()


@pytest.fixture
def slow_blits(monkeypatch):
    """Pictures whose channels are in another order, and opaque ones that are blended at full strength."""
    found, blit = [], Canvas.blit

    def watched(canvas, picture, *where):
        red, _, _, alpha = picture.get_masks()
        if red != canvas.surface.get_masks()[0] or (
            not alpha and picture.get_flags() & pygame.SRCALPHA and picture.get_alpha() == 255
        ):
            found.append(picture)
        blit(canvas, picture, *where)

    monkeypatch.setattr(Canvas, "blit", watched)
    return found


@pytest.mark.parametrize("name", ["ambull-skirmish", "beastgrave", "delve"])
def test_every_picture_of_a_game_is_in_the_windows_own_format(name, slow_blits):
    scenario = CATALOG.scenario(name)
    table = CATALOG.start(scenario, 0, players=("greedy",))
    play_out(CATALOG.game(scenario.game), table, 30)
    driver = Driver(CATALOG, table, size=(1280, 720), speed="1")
    assert driver.scene.panels.board.spots and not slow_blits


def test_a_board_that_has_almost_faded_in_is_not_blended_at_full_strength(slow_blits):
    ui, camera, window = Ui(), Camera(), Surface((200, 200))
    camera._missed = 0
    ui.begin(window, 1, 0.2499)
    camera.update(ui, ui.rect, FRect(0, 0, 4, 4))
    camera.show(ui, "board", lambda scale: (noisy(), (0, 0)))
    assert ui.restless and not slow_blits
