"""Beastgrave on the title menu. Its tool is imported when it is opened, to keep the launch quick."""

from systems.underworlds import TITLE
from systems.window.listing import Listing, Tool
from systems.window.panels import Screen


def listing() -> Listing:
    return Listing(
        TITLE, [Tool("Deck builder", "Build, import and share decks for Beastgrave", _deck_builder)]
    )


def _deck_builder() -> Screen:
    from systems.underworlds.panels.builder import DeckBuilder

    return DeckBuilder()
