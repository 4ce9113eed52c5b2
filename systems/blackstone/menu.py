"""Blackstone Fortress on the title menu."""

from systems.blackstone import TITLE
from systems.window.listing import Listing


def listing() -> Listing:
    return Listing(TITLE)
