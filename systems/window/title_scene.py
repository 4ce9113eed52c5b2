"""The title menu: every scenario is two clicks away at most."""

from functools import partial
from typing import TYPE_CHECKING

from pygame import FRect

from assets.scenarios import Scenario
from ecs.saves import Summary
from systems.window import reference, shelf, widgets
from systems.window.art import GALLERY
from systems.window.column import Column, measure, scroll
from systems.window.load_screen import LoadScreen
from systems.window.scene import Page, Scene
from systems.window.setup_screen import usual_players
from systems.window.theme import faded
from systems.window.widgets import HEIGHT, Button

if TYPE_CHECKING:
    from systems.window.shell import Shell

_WIDTH, _WIDTH_OF_LONG_LIST = 690, 830
_BUTTON = 76


class TitleScene(Scene):
    def __init__(self, shell: "Shell") -> None:
        super().__init__(shell)
        self.unfinished: list[shelf.Shelved] = []
        """The latest game and, if that was only watched, also the latest that a person was playing."""
        self._width: float = _WIDTH
        """The list of scenarios decides it, and what is above the list follows a frame later."""
        self.enter()

    def enter(self) -> None:
        latest = shelf.to_continue()
        own = shelf.to_continue(played=True) if latest and not latest.played else None
        self.unfinished = [save for save in (latest, own) if save]

    @property
    def game_id(self) -> str:
        games, last = self.shell.catalog.modules, self.shell.settings.game
        return last if last in games else next(iter(games))

    def draw(self, seconds: float) -> None:
        ui = self.ui
        if not ui.art("title", ui.rect, cover=True):
            ui.fill(ui.rect, "well")
        GALLERY.prepare(self.game_id)
        roomy = ui.rect.h >= 640
        margin = 40 if roomy else 12
        area = FRect(margin, margin / 2, min(self._width, ui.rect.w - 2 * margin), ui.rect.h - margin)
        column = Column(ui, area)
        style = "display" if roomy else "banner"
        row, wide = column.take(ui.line_height(style)), ui.text_width("Hexfray", style)
        ui.label("Hexfray", row, style, "gold")
        motto = FRect(row.x + wide + 18, row.y + row.h * 0.2, row.w - wide - 18, row.h)
        ui.label("An unofficial tabletop that knows the rules", motto, "italic", "muted")
        self._continue(column)
        self._own_files(column)
        games = self._games(FRect(area.x, column.y, area.w, area.bottom - column.y - HEIGHT - 10))
        self._menu(Column(ui, FRect(games.x, games.bottom + 10, games.w, HEIGHT)))

    def _continue(self, column: Column) -> None:
        specs = [
            Button("Continue your own game", _note(save))
            if number
            else Button("Continue" if save.played else "Continue watching", _note(save), "c", primary=True)
            for number, save in enumerate(self.unfinished)
        ]
        if (picked := column.pick(specs, most=column.width)) is not None:
            self.shell.open(self.unfinished[picked].path)
        column.gap(4 if specs else 0)

    def _own_files(self, column: Column) -> None:
        text, warning = self.shell.own.banner()
        if text:
            row = column.take(self.ui.text_height(text, column.width - 24, "strong") + 14)
            touch = self.ui.touch(row, text)
            self.ui.box(row, "raised" if touch.hovered else "panel", "red" if warning else "gold")
            self.ui.paragraph(text, row.inflate(-24, -14), "strong", "red" if warning else "gold")
            self.ui.focus_ring(row, touch)
            if touch.clicked:
                self.shell.show_own_files()

    def _menu(self, column: Column) -> None:
        shell = self.shell
        entries = (
            (Button("Load"), lambda: shell.push(Page(shell, "Saved games", LoadScreen(shell)))),
            (Button("Your files"), shell.show_own_files),
            (Button("Rules", hotkey="f2"), lambda: reference.open_reference(shell, self.game_id)),
            (Button("Settings"), shell.show_settings),
            (Button("Keys"), shell.show_keys),
            (Button("Quit"), shell.quit),
        )
        if (picked := column.pick([spec for spec, _ in entries], least=80)) is not None:
            entries[picked][1]()

    def _games(self, area: FRect) -> FRect:
        """Returns the panel that it drew."""
        ui, shell = self.ui, self.shell
        games = [(name, name.capitalize()) for name in shell.catalog.modules]
        head = HEIGHT + 14 if len(games) > 1 else 0
        # A long list puts each blurb beside its title, so that every scenario is in view.
        for beside, width in ((False, _WIDTH), (True, _WIDTH_OF_LONG_LIST)):
            area.w, scenarios = min(width, ui.rect.w - 2 * area.x), partial(self._scenarios, beside=beside)
            if (needs := measure(ui, scenarios, area.w - 32) + head + 29) <= area.h:
                break
        if width != self._width:
            self._width = width
            ui.again()
        area.h = min(area.h, needs)
        ui.box(area, faded("ground", 0.85), "line", 14)
        inner = area.inflate(-32, -28)
        if head:
            tabs = FRect(inner.topleft, (inner.w, HEIGHT + 4))
            if (chosen := widgets.chooser(ui, tabs, "Game", games, self.game_id)) != self.game_id:
                shell.settings.game = chosen
        listing = FRect(inner.x, inner.y + head, inner.w, inner.h - head)
        with scroll(ui, f"scenarios {self.game_id}", listing) as column:
            scenarios(column)
        return area

    def _scenarios(self, column: Column, beside: bool) -> None:
        shell = self.shell
        title, tools = shell.listing(self.game_id)
        if title != self.game_id.capitalize() or len(shell.catalog.modules) == 1:
            column.text(title, "heading", "gold")
        for number, scenario in enumerate(each for each in shell.scenarios if each.game == self.game_id):
            self._scenario(column, scenario, number == 0 and not self.unfinished, beside)
        if (picked := column.pick([Button(tool.label, tool.note) for tool in tools], most=700)) is not None:
            shell.push(Page(shell, tools[picked].label, tools[picked].open()))

    def _scenario(self, column: Column, scenario: Scenario, first: bool, beside: bool) -> None:
        ui, shell = self.ui, self.shell
        rect = _row(column, scenario, beside)
        top = rect.centery - (HEIGHT - 4) / 2 if beside else rect.y + 3
        for number, label in enumerate(("Play", "Watch", "Set up")):
            place = FRect(rect.right - 4 - (3 - number) * _BUTTON, top, _BUTTON - 5, HEIGHT - 4)
            spec = Button(label, primary=first and number == 0, name=f"{label} {scenario.title}")
            if not widgets.button(ui, place, spec).clicked:
                continue
            if label == "Set up":
                shell.set_up(scenario)
            else:
                game = shell.catalog.game(scenario.game)
                shell.start(scenario, usual_players(game, scenario) if label == "Play" else ("greedy",))


def _row(column: Column, scenario: Scenario, beside: bool) -> FRect:
    """A scenario's title, with its blurb below or beside it, and room for three buttons."""
    ui, room = column.ui, column.width - 30 - 3 * _BUTTON
    title, blurb = FRect(12, 0, room, 0), FRect(12, 0, column.width - 24, 0)
    if beside:
        title.w = 0.44 * room
        blurb.x, blurb.w = title.right + 8, room - title.w - 8
    title.h = ui.text_height(scenario.title, title.w, "heading")
    blurb.h = ui.text_height(scenario.blurb, blurb.w, "small")
    head = max(HEIGHT - 2, title.h, blurb.h if beside else 0) + 4
    title.centery = head / 2
    blurb.y = (head - blurb.h) / 2 if beside else head
    rect = column.take(head if beside else blurb.bottom + 6, 4)
    ui.box(rect, "panel", "line")
    ui.paragraph(scenario.title, title.move(rect.topleft), "heading")
    ui.paragraph(scenario.blurb, blurb.move(rect.topleft), "small", "muted")
    return rect


def _note(save: shelf.Shelved) -> str:
    assert isinstance(save.summary, Summary)
    return " · ".join(filter(None, (save.title, save.summary.status)))[:200]
