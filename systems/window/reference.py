"""The rule reference: one rule in a dialog, or all of them with a search."""

from typing import TYPE_CHECKING

from pygame import FRect

from assets.rule_search import respelt, search
from assets.rulebook import ORIGINS, Rule
from systems.window import widgets
from systems.window.column import Column, scroll
from systems.window.dialogs import Dialog
from systems.window.panels import Screen
from systems.window.scene import Page
from systems.window.ui import Ui
from systems.window.widgets import HEIGHT
from systems.wording import plural

if TYPE_CHECKING:
    from systems.window.shell import Shell

_COLOURS = {"printed": "green", "sourced": "blue", "recalled": "orange", "house": "violet"}
_ROW = 30


def open_rule(shell: "Shell", game: str, rule_id: str) -> None:
    rule = shell.rules(game).get(rule_id)
    if rule is None:
        shell.ui.notify("The reference has no entry for that.")
        return
    buttons = [("Close", None), ("All rules", lambda: open_reference(shell, game, rule))]
    shell.ui.open(Dialog(rule.title, lambda column: rule_text(column, rule), buttons, 600))


def open_reference(shell: "Shell", game: str, rule: Rule | None = None) -> None:
    shell.push(Page(shell, "Rule reference", Reference(shell, game, rule)))


def rule_text(column: Column, rule: Rule) -> None:
    column.text(rule.text)
    if rule.ruling:
        column.text(f"House ruling: {rule.ruling}", colour="violet")
    column.gap()
    column.rule()
    column.text(f"{rule.origin.capitalize()}: {ORIGINS[rule.origin]}", "tag", _COLOURS[rule.origin])
    column.note(rule.note)


class Reference(Screen):
    def __init__(self, shell: "Shell", game: str, rule: Rule | None) -> None:
        self.shell = shell
        self.rule: Rule | None = None
        self._look_up(game, "")
        self.rule = rule or self.rule
        self._fresh = True

    def _look_up(self, game: str, query: str) -> None:
        """With nothing typed, the list is an index, in alphabetical order."""
        self.game, self.query, rules = game, query, self.shell.rules(game).values()
        self.found = (
            search(rules, query) if query.strip() else sorted(rules, key=lambda it: it.title.casefold())
        )
        self.verdict = plural(len(self.found), "rule") if self.found else "No rule has those words."
        if not self.found and (meant := respelt(rules, query)):
            self.found = search(rules, meant)
            self.verdict = f"{plural(len(self.found), 'rule')} for “{meant}”"
        self.rule = next(iter(self.found), None)

    def draw(self, ui: Ui, rect: FRect) -> None:
        area = rect.inflate(-max(40, rect.w - 1240), -32)
        column = Column(ui, FRect(area.topleft, (area.w * 0.38, 0)))
        if self._fresh:
            self._fresh = False
            ui.focus_on("Search")
            ui.scrolls.pop("rules", None)
        game, games = self.game, [(name, name.capitalize()) for name in self.shell.catalog.modules]
        if len(games) > 1:
            game = widgets.chooser(ui, column.take(HEIGHT), "Game", games, game)
        query = widgets.entry(
            ui, column.take(HEIGHT), "Search", self.query, hint="Search the rules", limit=80
        )
        if (game, query) != (self.game, self.query):
            self._look_up(game, query)
            ui.scrolls.pop("rules", None)
        column.note(self.verdict)
        listing = FRect(column.x, column.y, column.width, area.bottom - column.y)
        with scroll(ui, "rules", listing) as rows:
            for rule in self.found:
                row = rows.take(_ROW, 3)
                if row.colliderect(listing.inflate(0, 4 * _ROW)):
                    self._row(ui, row, rule)
        page = FRect(listing.right + 28, area.y, area.right - listing.right - 28, area.h)
        ui.box(page, "panel", "line", 12)
        with scroll(ui, "rule", page.inflate(-48, -40)) as text:
            if self.rule is not None:
                text.text(self.rule.title, "title", "gold")
                rule_text(text, self.rule)

    def _row(self, ui: Ui, row: FRect, rule: Rule) -> None:
        touch = ui.touch(row, rule.title, key=rule.id)
        if touch.clicked or touch.focused:
            self.rule = rule
        widgets.plate(ui, row, touch, selected=rule is self.rule)
        ui.label(rule.title, FRect(row.x + 10, row.y, row.w - 76, row.h))
        ui.label(rule.origin, row.inflate(-20, 0), "tiny", _COLOURS[rule.origin], "right")
