"""The system's window: high-DPI screens, full screen and launching."""

import os
import subprocess
import sys
from types import SimpleNamespace

import pygame
import pytest

from assets import ROOT
from systems.window import display
from systems.window.canvas import scale_for
from systems.window.inputs import Inputs
from systems.window.settings import Settings


class RetinaWindow:
    """Two pixels to a point, which SDL's dummy driver cannot give."""

    def __init__(self, title, size, allow_high_dpi=False, **flags):
        self.size, self._density, self.flags = size, 2 if allow_high_dpi else 1, flags

    def get_surface(self):
        return pygame.Surface((self.size[0] * self._density, self.size[1] * self._density))

    def set_fullscreen(self, desktop):
        self._windowed, self.size = self.size, (1024, 768)

    def set_windowed(self):
        self.size = self._windowed

    def set_icon(self, icon):
        pass

    def flip(self):
        pass


@pytest.fixture
def retina(monkeypatch):
    monkeypatch.setattr(pygame, "Window", RetinaWindow)
    display.open_display()
    pygame.event.clear()
    settings = Settings(size=(800, 450))
    return settings, display.Display(settings)


def test_a_high_dpi_screen_is_drawn_and_pointed_at_in_pixels(retina):
    settings, window = retina
    for kind in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        pygame.event.post(pygame.Event(kind, pos=(100, 40)))
    assert [event.pos for event in window.events()] == [(200, 80)] * 3
    assert (window.surface().size, settings.size) == ((1600, 900), (800, 450))


def test_full_screen_does_not_replace_the_remembered_size(retina):
    settings, window = retina
    for full, pixels in ((True, (2048, 1536)), (False, (1600, 900))):
        settings.full_screen = full
        assert [window.surface().size for _ in range(2)] == [pixels] * 2
        assert settings.size == (800, 450)


@pytest.mark.parametrize(("desktop", "maximised"), [((1280, 720), True), ((1920, 1080), False)])
def test_a_first_window_that_leaves_no_room_for_its_title_bar_is_maximised(
    retina, monkeypatch, desktop, maximised
):
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [desktop])
    assert display.Display(Settings())._window.flags["maximized"] is maximised


def test_a_16_bit_screen_is_shown_what_was_drawn_at_32_bits(retina, monkeypatch):
    _, window = retina
    screen = pygame.Surface((40, 30), depth=16)
    monkeypatch.setattr(RetinaWindow, "get_surface", lambda self: screen)
    drawn = window.surface()
    drawn.fill((255, 0, 255))
    window.flip()
    assert (drawn.size, drawn.get_bitsize()) == ((40, 30), 32)
    assert screen.get_at((39, 29)) == (255, 0, 255)


@pytest.mark.parametrize(
    ("driver", "depth", "asked", "expected"),
    [("x11", 32, None, "0"), ("x11", 0, None, None), ("wayland", 32, None, None), ("x11", 32, "1", "1")],
)
def test_opengl_is_left_out_only_where_the_screen_needs_none_and_nobody_asked_for_it(
    monkeypatch, driver, depth, asked, expected
):
    name = "SDL_FRAMEBUFFER_ACCELERATION"
    monkeypatch.setattr(os, "environ", {name: asked} if asked else {})
    monkeypatch.setattr(pygame.display, "get_driver", lambda: driver)
    monkeypatch.setattr(pygame.display, "Info", lambda: SimpleNamespace(bitsize=depth))
    display.open_display()
    assert os.environ.get(name) == expected


@pytest.mark.parametrize("percent", [75, 100, 200])
def test_the_interface_looks_the_same_size_at_any_density(percent):
    assert scale_for((2560, 1440), percent, density=2) == pytest.approx(2 * scale_for((1280, 720), percent))


@pytest.mark.parametrize(("density", "dragging"), [(1, True), (2, False)])
def test_a_click_may_slip_as_far_at_any_density(density, dragging):
    inputs = Inputs(density=density)
    inputs.take(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=(0, 0), button=1))
    inputs.take(pygame.Event(pygame.MOUSEMOTION, pos=(10, 0)))
    assert inputs.dragging is dragging


def test_the_title_menu_loads_no_rules_of_any_game():
    program = """
import sys
from systems.terminal.games import CATALOG
from systems.window.driver import Driver
window = Driver(CATALOG)
for game in ("Blackstone", "Underworlds", "Warcry"):
    window.click("Game: " + game)
print("Warband builder" in window.text, {"shapely", *CATALOG.modules.values()} & set(sys.modules))
"""
    said = subprocess.check_output([sys.executable, "-c", program], text=True, cwd=ROOT.parent)
    assert said.splitlines()[-1] == "True set()"
