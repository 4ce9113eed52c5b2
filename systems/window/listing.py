"""What the title menu shows of a game besides its scenarios."""

import importlib
import importlib.util
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from systems.catalog import Catalog
from systems.window.panels import Screen


class Tool(NamedTuple):
    """A further entry of the title menu, such as a deck builder."""

    label: str
    note: str
    open: Callable[[], Screen]
    takes: Callable[[Path], bool] | None = None
    """Whether a file is its own. Wherever that is dropped, the screen opens and is handed it."""


class Listing(NamedTuple):
    title: str
    tools: Sequence[Tool] = ()


def listing_of(catalog: Catalog, game_id: str) -> Listing:
    """From `listing()` in a `menu` module beside the game's own, so that a launch loads no rules.

    A game without that module is loaded for its title, and has no tools.
    """
    package, dot, _ = catalog.modules[game_id].rpartition(".")
    if dot and importlib.util.find_spec(f"{package}.menu"):
        listing: Listing = importlib.import_module(f"{package}.menu").listing()
        return listing
    return Listing(catalog.game(game_id).title)
