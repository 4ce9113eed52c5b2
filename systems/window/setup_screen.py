"""Setting up a game: its scenario, who plays each seat, its options and its seed."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import msgspec
from pygame import FRect

from assets.scenarios import Scenario
from systems.offer import Game
from systems.window import real_dice, widgets
from systems.window.column import Column, measure, scroll
from systems.window.panels import Screen
from systems.window.sitting import HUMAN
from systems.window.table_dialogs import player_choices
from systems.window.theme import faded
from systems.window.ui import Ui
from systems.window.widgets import Button

if TYPE_CHECKING:
    from systems.window.shell import Shell

_PREVIEW_WIDTH = 380


def usual_players(game: Game, scenario: Scenario) -> tuple[str, ...]:
    """One person leads a whole co-operative game, or takes the first seat against bots."""
    seats = range(len(game.seats(scenario)))
    return tuple(HUMAN if game.cooperative or seat == 0 else "greedy" for seat in seats)


class SetupScreen(Screen):
    def __init__(self, shell: "Shell", scenario: Scenario, players: Sequence[str] = ()) -> None:
        self.shell, self.scenario, self.seed = shell, scenario, ""
        self.game = shell.catalog.game(scenario.game)
        self.panels = shell.panels_of(self.game)
        self.players = list(players or usual_players(self.game, scenario))
        self.options: dict[str, Any] = shell.settings.options(self.game, scenario)
        self.entering = frozenset[str]()
        self._roomy = False
        self._seated: tuple[Scenario, tuple[str, ...]] | None = None
        known = [each for each in shell.scenarios if each.game == scenario.game]
        self.scenarios = known if scenario in known else [scenario, *known]

    def draw(self, ui: Ui, rect: FRect) -> None:
        with ui.clip(rect):
            ui.art("title", ui.rect, cover=True)
        area = rect.inflate(-max(72, rect.w - 780), -64)
        area.x = min(area.x, 60)
        beside = FRect(area.right + 36, area.y - 18, min(620, rect.right - area.right - 60), 0)
        self._roomy = beside.w >= _PREVIEW_WIDTH
        area.h = min(area.h - 58, measure(ui, self._form, area.w) + 1)
        ui.box(FRect(area.x - 22, area.y - 18, area.w + 44, area.h + 94), faded("ground", 0.94), "line", 14)
        with scroll(ui, "set-up", area) as column:
            self._form(column)
        if self._roomy and measure(ui, self._preview, beside.w):
            Column(ui, beside).panel(self._preview, "ground")
        seed = self.seed.strip()
        barred = (
            "" if not seed or seed.isdecimal() else "A seed is a whole number, or empty for a random one."
        )
        start = FRect(area.right - 200, area.bottom + 16, 200, 42)
        if widgets.button(ui, start, Button("Start", hotkey="enter", barred=barred, primary=True)).clicked:
            players = self.players[: len(self._seats())]
            self.shell.start(self.scenario, players, self.options, int(seed) if seed else None, self.entering)

    def _preview(self, column: Column) -> None:
        self.panels.preview(column, self.scenario, self.options)

    def _seats(self) -> tuple[str, ...]:
        """An option may change the seats. Naming them may read files, so it is not done every frame."""
        setup = {**self.scenario.setup, **self.options}
        chosen = msgspec.structs.replace(self.scenario, setup=setup)
        if self._seated is None or self._seated[0] != chosen:
            self._seated = chosen, tuple(self.game.seats(chosen))
        seats = self._seated[1]
        self.players += [HUMAN if self.game.cooperative else "greedy"] * (len(seats) - len(self.players))
        return seats

    def _form(self, column: Column) -> None:
        column.heading(self.game.title)
        titles = [(index, each.title) for index, each in enumerate(self.scenarios)]
        scenario = self.scenarios[column.chooser("Scenario", titles, self.scenarios.index(self.scenario))]
        if scenario != self.scenario:
            self.scenario, self.options = scenario, self.shell.settings.options(self.game, scenario)
        column.note(scenario.blurb)
        column.heading("Who plays")
        choices = player_choices(self.shell.catalog, self.game)
        for seat, name in enumerate(self._seats()):
            self.players[seat] = column.chooser(name, choices, self.players[seat])
        column.heading("Options")
        for option in self.game.options(scenario):
            before = self.options.get(option.key, option.choices[0][0])
            if (value := column.chooser(option.label, option.choices, before)) != before:
                self.options[option.key] = value
        self.panels.setup(column, scenario, self.options)
        if not self._roomy:
            self._preview(column)
        self.entering = real_dice.options(column, self.entering)
        self.seed = column.entry(
            "Seed", self.seed, hint="Random. The same seed rolls the same dice.", limit=15
        )
