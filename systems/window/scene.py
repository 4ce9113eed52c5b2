"""What fills the window at one time."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from pygame import FRect

from systems.window import widgets
from systems.window.panels import Screen
from systems.window.ui import Ui
from systems.window.widgets import Button

if TYPE_CHECKING:
    from systems.window.shell import Shell

TOP_BAR = 52


class Scene(ABC):
    keys: Sequence[tuple[str, str]] = ()
    """Its own keys, for the list of keys."""

    def __init__(self, shell: "Shell") -> None:
        self.shell, self.ui = shell, shell.ui

    @abstractmethod
    def draw(self, seconds: float) -> None:
        """Let `seconds` pass, and draw the whole window."""

    def enter(self) -> None:
        """The player has come back to this scene."""
        self.ui.again()

    def poll(self) -> bool:
        """Look at any files that it follows. True if it must be drawn again."""
        return False

    def dropped(self, path: Path) -> bool:
        return False


def title_bar(ui: Ui, title: str) -> bool:
    """Clear the window and head it with a title. True if its Back button was clicked."""
    ui.fill(ui.rect, "ground")
    ui.label(title, FRect(18, 0, ui.rect.w - 140, TOP_BAR), "title", "gold")
    ui.fill(FRect(0, TOP_BAR - 1, ui.rect.w, 1), "line")
    return widgets.button(ui, FRect(ui.rect.w - 100, 9, 88, widgets.HEIGHT), Button("Back")).clicked


class Page(Scene):
    """A `Screen` under a title bar."""

    def __init__(self, shell: "Shell", title: str, screen: Screen) -> None:
        super().__init__(shell)
        self.title, self.screen = title, screen

    def draw(self, seconds: float) -> None:
        ui = self.ui
        back = title_bar(ui, self.title)
        self.screen.draw(ui, FRect(0, TOP_BAR, ui.rect.w, ui.rect.h - TOP_BAR))
        if back or ui.key("escape"):
            self.screen.leave(ui, self.shell.back)
        elif path := self.screen.leads_to:
            self.screen.leads_to = None
            self.shell.open(path)

    def dropped(self, path: Path) -> bool:
        return self.screen.dropped(self.ui, path)
