"""New pictures are kept from holding up a frame, and come out the same."""

import itertools
import threading

import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pygame import FRect, Surface

from systems.window import fitter, fonts, shapes, surfaces
from systems.window.retakes import Retakes
from systems.window.ui import Ui


def pixels(surface):
    return pygame.image.tobytes(surface, "RGBA")


def test_a_ration_lets_one_picture_through_whole_and_keeps_no_empty_one():
    store, found = surfaces.Store(10_000), []
    inner = store.kept(lambda side: Surface((side, side)))
    outer = store.kept(lambda side: Surface(inner(side).size + pygame.Vector2(inner(side + 1).size)))
    assert surfaces.rationed(1e-12, lambda: found.extend(outer(side).width for side in (4, 8, 4)))
    assert found == [9, 1, 9]
    assert outer(8).width == 17
    assert not surfaces.rationed(1e-12, lambda: outer(8))


def test_a_ration_does_not_bind_a_painter_on_another_thread():
    paint, found = surfaces.Store(10_000).kept(lambda side: Surface((side, side))), []
    painter = threading.Thread(target=lambda: found.append(paint(5).width))
    surfaces.rationed(0, lambda: (painter.start(), painter.join()))
    assert found == [5]


def test_an_untouched_surface_is_like_a_new_one():
    ours, plain = surfaces.untouched((501, 400)), Surface((501, 400), pygame.SRCALPHA, 32)
    assert (ours.get_masks(), ours.get_flags() & pygame.SRCALPHA) == (plain.get_masks(), pygame.SRCALPHA)
    for surface in (ours, plain):
        surface.blit(shapes.glow(40, (200, 100, 0, 255)), (470, 370))
    assert pixels(ours) == pixels(plain)


@pytest.fixture
def scene():
    master = shapes.blank((80, 45))
    master.fill("red")
    return master


def fitted(fitting, *arguments, name="scene"):
    first = fitting.picture(name, *arguments)
    fitter._scaler.submit(int).result()
    fitting.collect()
    return first, fitting.picture(name, *arguments)


def test_new_art_is_missing_until_it_has_been_scaled(scene):
    first, then = fitted(fitting := fitter.Fitter(), scene, (160, 90), True, 5)
    assert first is None and not fitting.busy
    assert (then.size, then.get_at((0, 0)).a, then.get_at((80, 45)).a > 250) == ((160, 90), 0, True)


@pytest.mark.parametrize("size", [(160, 50), (200, 100)])
def test_art_that_changes_size_does_not_blink(scene, size):
    fitted(fitting := fitter.Fitter(), scene, (160, 90), True, 0)
    fitted(fitting, scene, (160, 90), True, 0, name="another")
    assert [it.size for it in fitted(fitting, scene, size, True, 0)] == [size, size]


def test_a_retake_is_worked_out_again_only_when_its_state_or_its_clip_changes():
    ui, retakes, drawn = Ui(), Retakes(), []

    def draw():
        drawn.append(state)
        ui.label(state, FRect(0, 0, 90, 30))

    for state, width in (("a", 90), ("a", 90), ("b", 90), ("b", 50)):
        ui.begin(Surface((100, 40), depth=32), 1, 0)
        with ui.clip(FRect(0, 0, width, 40)):
            retakes.show(ui, "row", state, draw)
        assert ui.texts == [state] and pygame.transform.average_color(ui.surface)[:3] != (0, 0, 0)
    assert drawn == ["a", "b", "b"]


@given(st.lists(st.text("iW.", min_size=1, max_size=5), max_size=30), st.integers(90, 300))
def test_wrapped_lines_are_as_full_as_they_can_be(words, room):
    lines = fonts.wrapped(" ".join(words), "regular", 16, room)
    assert " ".join(lines).split() == words
    assert all(fonts.width(line, "regular", 16) <= room for line in lines)
    for line, following in itertools.pairwise(lines):
        assert fonts.width(f"{line} {following.split()[0]}", "regular", 16) > room
