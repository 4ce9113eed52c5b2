"""Players' own maps for Blackstone Fortress."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from systems.blackstone.library import CORRECTIONS
from systems.blackstone.map_check import problems
from systems.workshop import Flaw, Workshop, tilesets_of

if TYPE_CHECKING:
    from maps.tiled import TiledMap

_HINTS = """\
# The hostiles at markers 1, 2 and 3. Those of further markers are drawn from the encounter deck.
groups = [{ guardsman = 4 }, { ambull = 1 }, { ur-ghul = 2 }]
party = ["draik", "taddeus", "amallyn", "ur-025"]
briefing = "Search what you dare, then reach a portal and summon the escape chamber."
"""


def claims(tiled: "TiledMap") -> bool:
    from maps.hex_reader import board_of

    if tiled.orientation != "hexagonal":
        return False
    if "blackstone" in tilesets_of(tiled):
        return True
    board = board_of(tiled)
    return any((*map(board.hexes, ("maglev", "ambush")), *map(board.spots_of, ("marker", "portal"))))


def flaws(tiled: "TiledMap") -> Iterator[Flaw]:
    from maps.hex_reader import board_of, placement_of

    placement = placement_of(tiled)
    for problem in problems(board_of(tiled)):
        yield Flaw(problem.text, placement.centre(problem.at) if problem.at else None)


def setup_for(tiled: "TiledMap") -> dict[str, Any]:
    """A map with eggs is played under the Lair's rules."""
    from maps.hex_reader import board_of

    lair = {"card": "lair"} if board_of(tiled).spots_of("eggs") else {}
    return {"mode": "combat", "map": tiled.path.name, **lair}


WORKSHOP = Workshop(CORRECTIONS, claims, flaws, setup_for, "blackstone/skirmish", _HINTS)
