"""The title menu: every scenario is two clicks away at most."""

from typing import TYPE_CHECKING

from pygame import FRect

from assets.scenarios import Scenario
from ecs.errors import BadInput
from systems.window import reference, shelf, widgets
from systems.window.column import Column, measure, scroll
from systems.window.load_screen import LoadScreen
from systems.window.scene import Page, Scene
from systems.window.setup_screen import usual_players
from systems.window.theme import faded
from systems.window.widgets import HEIGHT, Button

if TYPE_CHECKING:
    from systems.window.shell import Shell


class TitleScene(Scene):
    def __init__(self, shell: "Shell") -> None:
        super().__init__(shell)
        self.latest: shelf.Shelved | None = None
        self.enter()

    def enter(self) -> None:
        self.latest = shelf.to_continue()

    @property
    def game_id(self) -> str:
        games, last = self.shell.catalog.modules, self.shell.settings.game
        return last if last in games else next(iter(games))

    def draw(self, seconds: float) -> None:
        ui = self.ui
        if not ui.art("title", ui.rect, cover=True):
            ui.fill(ui.rect, "well")
        roomy = ui.rect.w >= 1100 and ui.rect.h >= 640
        margin = 56 if roomy else 16
        menu = FRect(margin, margin, 330 if roomy else 230, ui.rect.h - 2 * margin)
        width = min(660, ui.rect.w - menu.right - margin - 24)
        self._games(FRect(ui.rect.w - margin - width, margin, width, menu.h))
        with scroll(ui, "title menu", menu) as column:
            column.text("Hexfray", "display" if roomy else "banner", "gold", gap=0)
            column.text("An unofficial tabletop that knows the rules.", "body" if roomy else "small")
            column.gap(20 if roomy else 2)
            column.width = min(column.width, 290)
            self._menu(column)

    def _menu(self, column: Column) -> None:
        shell, latest = self.shell, self.latest
        if latest is not None and not isinstance(summary := latest.summary, BadInput):
            note = " · ".join(filter(None, (summary.header.title, summary.status)))
            if column.button(Button("Continue", note, "c", primary=True)):
                shell.open(latest.path)
        if column.button("Load"):
            shell.push(Page(shell, "Saved games", LoadScreen(shell)))
        if column.button(Button("Rules", hotkey="f2")):
            reference.open_reference(shell, self.game_id)
        for label, act in (
            ("Settings", shell.show_settings),
            ("Keys", shell.show_keys),
            ("Quit", shell.quit),
        ):
            if column.button(label):
                act()

    def _games(self, area: FRect) -> None:
        ui, shell = self.ui, self.shell
        games = [(name, name.capitalize()) for name in shell.catalog.modules]
        head = HEIGHT + 16 if len(games) > 1 else 0
        area.h = min(area.h, measure(ui, self._scenarios, area.w - 40) + head + 37)
        ui.box(area, faded("ground", 0.9), "line", 14)
        inner = area.inflate(-40, -36)
        if head:
            tabs = FRect(inner.topleft, (inner.w, HEIGHT + 4))
            if (chosen := widgets.chooser(ui, tabs, "Game", games, self.game_id)) != self.game_id:
                shell.settings.game = chosen
        with scroll(
            ui, f"scenarios {self.game_id}", FRect(inner.x, inner.y + head, inner.w, inner.h - head)
        ) as column:
            self._scenarios(column)

    def _scenarios(self, column: Column) -> None:
        shell, game = self.shell, self.shell.catalog.game(self.game_id)
        column.text(game.title, "title", "gold")
        for number, scenario in enumerate(each for each in shell.scenarios if each.game == game.id):
            self._scenario(column, scenario, number == 0 and self.latest is None)
        tools = shell.tools(game)
        if (picked := column.pick([Button(tool.label, tool.note) for tool in tools], most=700)) is not None:
            shell.push(Page(shell, tools[picked].label, tools[picked].open()))

    def _scenario(self, column: Column, scenario: Scenario, first: bool) -> None:
        ui, shell = self.ui, self.shell
        room = column.width - 24 - 3 * 76 - 6
        tall = ui.text_height(scenario.title, room, "heading") + ui.text_height(scenario.blurb, room, "small")
        rect = column.take(max(tall, HEIGHT) + 20)
        ui.box(rect, "panel", "line")
        words = Column(ui, FRect(rect.x + 12, rect.centery - tall / 2, room, 0))
        words.text(scenario.title, "heading", gap=0)
        words.note(scenario.blurb)
        for number, label in enumerate(("Play", "Watch", "Set up")):
            place = FRect(rect.right - 6 - (3 - number) * 76, rect.centery - HEIGHT / 2, 71, HEIGHT)
            spec = Button(label, primary=first and number == 0, name=f"{label} {scenario.title}")
            if not widgets.button(ui, place, spec).clicked:
                continue
            if label == "Set up":
                shell.set_up(scenario)
            else:
                game = shell.catalog.game(scenario.game)
                shell.start(scenario, usual_players(game, scenario) if label == "Play" else ("greedy",))
