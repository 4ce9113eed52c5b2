"""Works the window as a player would, by posting real events, on a clock of its own. For tests and `bench`."""

import os
from collections.abc import Callable
from pathlib import Path

import pygame
from pygame import Surface

from ecs.table import Table
from systems.catalog import Catalog
from systems.window import app
from systems.window.art import GALLERY, Mode
from systems.window.board_view import Place
from systems.window.context import Context
from systems.window.display import open_display
from systems.window.game_scene import GameScene
from systems.window.shapes import Point
from systems.window.shell import Shell
from systems.window.ui import Widget

_MODIFIERS = {"ctrl": pygame.KMOD_LCTRL, "shift": pygame.KMOD_LSHIFT, "alt": pygame.KMOD_LALT}
_SDL_NAMES = {"enter": "return", "pageup": "page up", "pagedown": "page down"}


class Driver:
    """It saves under `HEXFRAY_HOME`, like the real thing. `art="wait"` draws the art, for a screenshot."""

    def __init__(
        self,
        catalog: Catalog,
        table: Table | None = None,
        *,
        size: tuple[int, int] = (1600, 900),
        speed: str | None = "max",
        art: Mode = "off",
        save_path: Path | None = None,
        replay: bool = False,
    ) -> None:
        if not pygame.display.get_init():
            os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
            open_display()
        GALLERY.mode = art
        self.surface: Surface = pygame.display.set_mode(size)
        pygame.event.clear()
        self.shell, self.now = Shell(catalog), 0.0
        self.shell.forgiving = False
        self.ui = self.shell.ui
        app.show(self.shell, table, save_path, speed, replay)
        self.frames(3)

    @property
    def scene(self) -> GameScene:
        assert isinstance(self.shell.scene, GameScene), "no game is on screen"
        return self.shell.scene

    @property
    def ctx(self) -> Context:
        return self.scene.ctx

    @property
    def table(self) -> Table:
        return self.scene.table

    @property
    def text(self) -> str:
        """Everything written in the last frame."""
        return "\n".join(self.ui.texts)

    @property
    def clipped(self) -> list[str]:
        """The labels that were cut short in the last frame."""
        return [text for text, _ in self.ui.cut_short]

    @property
    def widgets(self) -> list[Widget]:
        """Those that can be used now: with a dialog open, only its own."""
        top = len(self.ui.dialogs)
        return [w for w in self.ui.widgets if w.label and (w.id[0] == top or (w.kind == "mark" and not top))]

    def frame(self, seconds: float = 1 / 60) -> bool:
        """Let time pass and run one frame. False if the window was idle, and drew nothing."""
        drew = self.draw(seconds)
        self.shell.between_frames()
        return drew

    def draw(self, seconds: float = 1 / 60) -> bool:
        """A frame, without the turn that painters and bots get once it is shown."""
        self.now += seconds
        return self.shell.frame(self.surface, pygame.event.get(), self.now)

    def frames(self, count: int, seconds: float = 1 / 60) -> None:
        for _ in range(count):
            self.frame(seconds)

    def until(self, done: Callable[[], object], limit: int = 5000) -> None:
        for _ in range(limit):
            if done():
                return
            self.frame(0.1)
        raise AssertionError(f"still waiting after {limit} frames; the window says:\n{self.text}")

    def settle(self, limit: int = 5000) -> None:
        """Run until nothing moves: a person is asked, a card waits to be read, or the game is over."""
        self.frame()
        self.until(lambda: not self.shell.busy, limit)

    def find(self, label: str) -> Widget:
        """The first widget with this label, or else the first whose label starts with it."""
        widgets = sorted(self.widgets, key=lambda widget: (widget.kind == "log", widget.kind == "mark"))
        found = [widget for widget in widgets if widget.label == label]
        found = found or [widget for widget in widgets if widget.label.startswith(label)]
        assert found, f"no widget is labelled {label!r}; there are {[widget.label for widget in widgets]}"
        return found[0]

    def post(self, kind: int, **fields: object) -> None:
        pygame.event.post(pygame.Event(kind, fields))

    def point_at(self, point: Point) -> None:
        """Move the pointer to a point, in units. If a click has left it there, it goes away and comes back."""
        if self.ui.inputs.left_at is not None:
            self.post(pygame.MOUSEMOTION, pos=(-100, -100))
        self.post(pygame.MOUSEMOTION, pos=self.ui.pixel(point))
        self.frame()

    def click_at(self, point: Point, button: int = 1) -> None:
        self.drag(point, point, button)

    def drag(self, start: Point, end: Point, button: int = 1) -> None:
        self.post(pygame.MOUSEBUTTONDOWN, pos=self.ui.pixel(start), button=button)
        self.frame()
        if end != start:
            self.point_at(end)
        self.post(pygame.MOUSEBUTTONUP, pos=self.ui.pixel(end), button=button)
        self.frames(3)

    def hover(self, label: str) -> None:
        self.point_at(self._in_view(label).rect.center)

    def click(self, label: str, button: int = 1) -> None:
        """Click a widget, or a model's token by its name. One that is scrolled away is first brought into view."""
        self.click_at(self._in_view(label).rect.center, button)

    def hover_place(self, place: Place) -> None:
        self.point_at(self.scene.panels.board.point(place))

    def click_place(self, place: Place) -> None:
        self.click_at(self.scene.panels.board.point(place))

    def click_model(self, entity: int, button: int = 1) -> None:
        self.click_at(self.scene.panels.board.spots[entity][0], button)

    def wheel(self, notches: int) -> None:
        self.post(pygame.MOUSEWHEEL, x=0, y=notches)
        self.frames(2)

    def press(self, *keys: str) -> None:
        """Press keys by the names that `Ui.key` knows: "tab", "shift+tab", "ctrl+z", "3"."""
        for key in keys:
            *held, name = key.split("+") if key != "+" else [key]
            code, mod = (
                pygame.key.key_code(_SDL_NAMES.get(name, name)),
                sum(_MODIFIERS[word] for word in held),
            )
            self.post(pygame.KEYDOWN, key=code, mod=mod, unicode=name if len(key) == 1 else "")
            self.post(pygame.KEYUP, key=code, mod=mod)
            self.frames(3)

    def type(self, text: str) -> None:
        self.post(pygame.TEXTINPUT, text=text)
        self.frames(2)

    def drop(self, path: Path) -> None:
        self.post(pygame.DROPFILE, file=str(path))
        self.frames(3)

    def resize(self, size: tuple[int, int]) -> None:
        self.surface = pygame.display.set_mode(size)
        self.post(pygame.WINDOWSIZECHANGED, x=size[0], y=size[1])
        self.frames(3)

    def screenshot(self, path: Path | str) -> None:
        pygame.image.save(self.surface, path)

    def _in_view(self, label: str) -> Widget:
        widget = self.find(label)
        if widget.rect.w < 4 or widget.rect.h < 4:
            self.ui.reveal(widget.id)
            self.frames(3)
        return self.find(label)
