"""The deck builder."""

from collections.abc import Callable
from pathlib import Path

import msgspec
import pygame
from pygame import FRect

from ecs.files import delete
from systems.underworlds import deck_links, decks
from systems.underworlds.content import core_set
from systems.underworlds.decks import Deck
from systems.underworlds.panels import cards
from systems.underworlds.records import Card
from systems.window import building, widgets
from systems.window.column import Column, scroll
from systems.window.panels import Screen
from systems.window.ui import Ui
from systems.window.widgets import Button
from systems.wording import plural

_SIDE = 360
_GROUPS: dict[str, Callable[[Card], bool]] = {
    "Objectives": lambda card: card.kind == "objective",
    "Gambits": lambda card: card.gambit,
    "Upgrades": lambda card: card.kind == "upgrade",
}
_LIMITS = {
    "Objectives": "A deck has exactly 12.",
    "Gambits": "A deck has no more gambits than upgrades, and at least 20 together.",
    "Upgrades": "A deck has at least as many upgrades as gambits, and at least 20 together.",
}


class DeckBuilder(Screen):
    def __init__(self) -> None:
        self.library = core_set()
        self.saved, self.faults = decks.saved_decks()
        self.pasted, self.page = "", "Objectives"
        self._set_aside: dict[str, tuple[str, ...]] = {}
        self.path: Path | None = None
        self.deck = self.opened = self._copy_of(max(self.library.warbands))

    def _copy_of(self, warband: str) -> Deck:
        own = decks.default_deck(self.library, warband)
        return Deck(f"My {self.library.warbands[warband].name}", warband, own.cards)

    def _change(self, **fields: object) -> None:
        self.deck = msgspec.structs.replace(self.deck, **fields)

    def _open(self, ui: Ui, deck: Deck, path: Path | None = None) -> None:
        def switch() -> None:
            self.deck, self.opened, self.path = deck, deck, path
            self._set_aside.clear()

        self.leave(ui, switch)

    def _switch_warband(self, warband: str) -> None:
        """Universal cards stay. The warband's own are set aside, and come back if it is picked again."""
        old, known = self.deck.warband, self.library.cards
        own = tuple(it for it in self.deck.cards if it in known and known[it].warband == old)
        self._set_aside[old], fresh = own, self._copy_of(warband)
        kept = (it for it in self.deck.cards if it not in own)
        name = fresh.name if self.deck.name == self._copy_of(old).name else self.deck.name
        self.deck = Deck(
            name, warband, tuple(dict.fromkeys((*kept, *self._set_aside.get(warband, fresh.cards))))
        )

    def leave(self, ui: Ui, go: Callable[[], None]) -> None:
        if self.deck.name == self.opened.name and sorted(self.deck.cards) == sorted(self.opened.cards):
            go()
        else:
            building.ask_to_drop_changes(ui, self.deck.name, go)

    def draw(self, ui: Ui, rect: FRect) -> None:
        area = rect.inflate(-40, -28)
        side = min(_SIDE, area.w * 0.4)
        with scroll(ui, "deck", FRect(area.topleft, (side, area.h))) as column:
            self._links(ui, column)
            self._this_deck(ui, column)
            self._verdict(column)
            self._shelf(ui, column)
        tabs = FRect(area.x + side + 28, area.y, area.w - side - 28, widgets.HEIGHT)
        pages = [(title, f"{title} {len(self._picked(title))}") for title in _GROUPS]
        self.page = widgets.chooser(ui, tabs, "Show", pages, self.page)
        with scroll(ui, self.page, FRect(tabs.x, tabs.bottom + 10, tabs.w, area.h - tabs.h - 10)) as column:
            self._cards(ui, column)

    def _pool(self, group: str) -> list[Card]:
        """The warband's own cards, and then the universal ones."""
        pool = filter(_GROUPS[group], decks.pool(self.library, self.deck.warband))
        return sorted(pool, key=lambda card: not card.warband)

    def _picked(self, group: str) -> list[Card]:
        return [card for card in self._pool(group) if card.id in self.deck.cards]

    def _this_deck(self, ui: Ui, column: Column) -> None:
        column.heading("This deck")
        self._change(name=column.entry("Name", self.deck.name, limit=decks.LONGEST_NAME))
        names = [(key, warband.name) for key, warband in self.library.warbands.items()]
        if (warband := column.chooser("Warband", names, self.deck.warband)) != self.deck.warband:
            self._switch_warband(warband)
        saved_as = (self.opened.name or self.path.stem) if self.path else ""
        building.save_or_delete(column, "deck", saved_as, lambda: self._save(ui), self._delete)

    def _save(self, ui: Ui) -> None:
        self.path = decks.save_deck(self.library, self.deck, self.path)
        self.saved, self.faults = decks.saved_decks()
        self.deck = self.opened = self.saved[self.path]
        ui.notify(f"Saved. Pick {self.deck.name} under Options when you set up a game.")

    def _verdict(self, column: Column) -> None:
        """It comes after the controls, so that they stay where they are as it grows."""
        allowed = {card.id for card in decks.pool(self.library, self.deck.warband)}
        fitting = tuple(dict.fromkeys(it for it in self.deck.cards if it in allowed))
        objectives = self._picked("Objectives")
        glory, surges = sum(it.glory for it in objectives), sum(it.scored == "surge" for it in objectives)
        column.note(f"{plural(len(fitting), 'card')} · {glory} glory to score · {plural(surges, 'surge')}")
        faults = decks.problems(self.library, self.deck)
        building.verdict(column, "deck", faults)
        if (extra := len(self.deck.cards) - len(fitting)) and column.button(
            f"Take out the {extra} that cannot be in it"
        ):
            self._change(cards=fitting)
        for fault in faults:
            column.note(f"• {fault}", "text")

    def _delete(self) -> None:
        if self.path:
            delete(self.path)
        self.path, (self.saved, self.faults) = None, decks.saved_decks()

    def _links(self, ui: Ui, column: Column) -> None:
        column.heading("Share links")
        hint = "Paste a link with Ctrl+V"
        pasting = ui.inputs.key == "ctrl+v"
        # A pasted link replaces the last one. The field takes the key only while it has the focus.
        typed = column.entry("Link", "" if pasting else self.pasted, hint=hint, limit=deck_links.LONGEST_TEXT)
        self.pasted = typed or self.pasted * pasting
        specs = [Button("Import", tip="Read the link above, or else the clipboard"), Button("Export")]
        picked = column.pick(specs)
        if picked == 0:
            self._open(ui, deck_links.read_link(self.library, self.pasted or pygame.scrap.get_text()))
        elif picked == 1:
            self.pasted = deck_links.share_link(self.deck)
            pygame.scrap.put_text(self.pasted)
            ui.notify("The link is on the clipboard.")

    def _shelf(self, ui: Ui, column: Column) -> None:
        column.heading("Open a deck")
        for key, warband in self.library.warbands.items():
            own = self._copy_of(key)
            if column.button(Button(warband.title, f"a new deck from its own {len(own.cards)} cards")):
                self._open(ui, own)
        for path, deck in self.saved.items():
            if building.shelved(column, deck.name, not decks.problems(self.library, deck), path == self.path):
                self._open(ui, deck, path)
        for fault in self.faults:
            column.note(fault, "orange")

    def _cards(self, ui: Ui, column: Column) -> None:
        column.note(f"{_LIMITS[self.page]} Click a card to put it in or take it out.")
        pool, across = self._pool(self.page), max(1, int((column.width + 6) // 206))
        for first in range(0, len(pool), across):
            row, width = pool[first : first + across], (column.width + 6) / across - 6
            places = column.grid(len(row), width, max(cards.height_of(ui, it, width) for it in row) + 4)
            for card, place in zip(row, places, strict=True):
                picked = card.id in self.deck.cards
                if cards.card_face(ui, place, card, picked=picked).clicked:
                    others = tuple(it for it in self.deck.cards if it != card.id)
                    self._change(cards=others if picked else (*others, card.id))
