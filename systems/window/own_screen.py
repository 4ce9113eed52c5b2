"""The user's own maps, scenarios and corrections: what is in force, and what was left out and why."""

from pathlib import Path
from typing import TYPE_CHECKING

from pygame import FRect

from assets.corrections import Change, Corrections
from assets.own_files import shown
from ecs.components import TABLE
from ecs.errors import BadInput
from ecs.home import home
from ecs.table import Table
from systems.catalog import Catalog
from systems.own_content import Own, left_out, own_scenarios
from systems.window.column import Column, scroll
from systems.window.dialogs import Dialog
from systems.window.panels import Screen
from systems.window.ui import Ui
from systems.window.widgets import Button
from systems.wording import plural

if TYPE_CHECKING:
    from systems.window.shell import Shell

_MOST_CHANGES = 60


class OwnFiles:
    """The user's folder as it was last read. A game with no files of the user's is not loaded for it."""

    def __init__(self, catalog: Catalog) -> None:
        self.scenarios = own_scenarios(catalog)
        self.faults = left_out(catalog)
        self.applied: dict[Path, tuple[Change, ...]] = catalog.corrections()

    def banner(self) -> tuple[str, bool]:
        """A line for the title menu, and whether it is a warning."""
        faults = [*self.faults, *(own.fault for own in self.scenarios if own.fault)]
        changes = sum(map(len, self.applied.values()))
        parts = [f"{plural(changes, 'correction')} in force"] * bool(changes)
        if faults:
            more = f" and {len(faults) - 1} more" * (len(faults) > 1)
            parts.insert(0, f"Left out: {Path(faults[0].file or '').name[:60]}{more}")
        return " · ".join(parts), bool(faults)


class OwnScreen(Screen):
    def __init__(self, shell: "Shell") -> None:
        self.shell, self.name = shell, ""

    def draw(self, ui: Ui, rect: FRect) -> None:
        own = self.shell.own
        with scroll(ui, "own files", rect.inflate(-max(48, rect.w - 900), -32)) as column:
            column.note(f"Your folder is {home()}. This page follows it as you save files there.")
            if own.faults:
                column.heading("Left out", "red")
            for fault in own.faults:
                self._fault(column, fault)
            column.heading("Corrections in force")
            for path, changes in own.applied.items():
                self._changes(column, path, changes)
            if not own.applied:
                column.note(
                    "None. A small TOML file in corrections/ changes a number, or adds a fighter or a card."
                )
            column.heading("Maps and scenarios")
            for each in own.scenarios:
                self._scenario(column, each)
            if not own.scenarios:
                column.note("None yet. Start one below, put one in scenarios/, or drop one on this window.")
            self._new(column)

    def _fault(self, column: Column, fault: BadInput) -> None:
        column.panel(lambda inner: inner.text(shown(fault)[:600]), border="red")

    def _changes(self, column: Column, path: Path, changes: tuple[Change, ...]) -> None:
        def content(inner: Column) -> None:
            inner.text(path.name, "strong", "gold")
            _list_changes(inner, tuple(map(str, changes)))

        column.panel(content)

    def _scenario(self, column: Column, own: Own) -> None:
        title = own.scenario.title[:200] if own.scenario else own.path.name

        def content(inner: Column) -> None:
            with inner.split(3, 1.3) as (words, controls):
                words.text(title, "heading", gap=2)
                words.note(
                    shown(own.fault)[:600] if own.fault else own.path.name, "red" if own.fault else "muted"
                )
                barred = "Preview shows what to put right." if own.fault else ""
                specs = [
                    Button("Preview", name=f"Preview {title}"),
                    Button("Set up", barred=barred, name=f"Set up {title}"),
                ]
                picked = controls.pick(specs, least=80)
            if picked == 0:
                self.shell.preview(own.path)
            elif picked == 1 and own.scenario:
                self.shell.set_up(own.scenario)

        column.panel(content, border="red" if own.fault else "line")

    def _new(self, column: Column) -> None:
        from systems.making import write_new

        catalog = self.shell.catalog
        column.heading("Start a new map")
        self.name = column.entry("Name", self.name, hint="My first map", limit=60)
        games = list(catalog.modules)
        if (picked := column.pick([Button(f"New {game.capitalize()} map") for game in games])) is not None:
            _, scenario = write_new(catalog, games[picked], self.name or "My first map", home() / "scenarios")
            self.name = ""
            self.shell.preview(scenario)
        column.note(
            "It is a working map and scenario. Draw on the map in Tiled, a free editor, while the preview is open."
        )


def _list_changes(column: Column, changes: tuple[str, ...]) -> None:
    for change in changes[:_MOST_CHANGES]:
        column.text(change[:300], gap=2)
    if len(changes) > _MOST_CHANGES:
        column.note(f"and {len(changes) - _MOST_CHANGES} more")
    if not changes:
        column.note("It changes nothing: every value is already so.")


def announce(shell: "Shell", table: Table) -> None:
    """Tell the players of a game that is opening what is not as it came."""
    if corrections := table.world.find(TABLE, Corrections):
        count = plural(len(corrections.changes), "correction")
        shell.ui.notify(f"This game is played with {count}, which the menu lists.")
    for fault in left_out(shell.catalog, table.header.game)[:2]:
        shell.ui.notify(f"Left out: {shown(fault)[:300]}")


def show_corrections(ui: Ui, table: Table) -> None:
    def content(column: Column) -> None:
        _list_changes(column, table.world.the(Corrections).changes)
        column.gap()
        column.note("They were in force when this game began, and stay with its save.")

    ui.open(Dialog("Corrections in this game", content, width=640))
