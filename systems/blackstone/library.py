"""Reads the bundled cards, tables and maps."""

import functools
from pathlib import Path
from typing import Any

from assets import ROOT
from assets.corrections import Correctable
from assets.reader import convert, read_toml
from ecs.errors import BadInput
from maps import map_path
from maps.board import HexBoard
from systems.blackstone.map_check import problems
from systems.blackstone.records import Library

FOLDER = ROOT / "blackstone"


@functools.cache
def shipped() -> Library:
    """Every card and table as it comes, without any map."""
    data: dict[str, Any] = {}
    for path in sorted(FOLDER.glob("*.toml")):
        data |= read_toml(path)
    return convert(data, Library, FOLDER)


def _settle(library: Library, folder: Path) -> Library:
    from systems.blackstone.content_check import settle

    return settle(library, folder)


_STATED_BY = {
    "blackstone.action-dice": "dice",
    "blackstone.event": "events.standard",
    "blackstone.slain": "numbers.grievous_damage",
    "blackstone.destiny": "numbers.destiny_dice numbers.destiny_each",
    "blackstone.inspiration": "numbers.most_inspiration",
    "blackstone.inspired": "numbers.inspire_points",
    "blackstone.gambit": "numbers.gambit_points",
    "blackstone.inspired-search": "numbers.search_points",
    "blackstone.fortress-shifts": "numbers.warning_turn numbers.last_turn",
    "blackstone.expedition": "numbers.one_off_cards",
    "blackstone.trading": "numbers.cards_on_sale",
    "blackstone.facilities": "numbers.facility_cards",
    "blackstone.reinforcements": "numbers.reinforcements",
    **{f"blackstone.{it}": f"numbers.costs.{it}" for it in ("move", "aim", "recuperate", "search", "summon")},
    "hostile.threat-level": "numbers.most_threat",
    "explorer.booby-trap": "numbers.most_traps",
    "ambull.crawl": "numbers.crawl numbers.costs.crawl",
    "ambull.tenacious": "numbers.tenacious",
    "ambull.encounter-deck": "numbers.encounter_cards",
    "ambull.lair-entry": "numbers.spoor_needed numbers.trail_needed",
    "ambull.databank": "numbers.most_spoor",
    "ambull.trail": "numbers.most_trail",
    "lair.access-route": "numbers.access_route",
    "lair.extract": "numbers.cluster_eggs numbers.costs.extract",
    "lair.conquest": "numbers.eggs_needed",
}
CORRECTIONS = Correctable("blackstone", shipped, _settle, _STATED_BY)


def content() -> Library:
    """The same with the player's corrections."""
    return CORRECTIONS.current().content


def playable_board(path: Path) -> HexBoard:
    # PyTMX loads pygame, which listing scenarios or rules should not wait for.
    from maps.hex_reader import read_board

    board = read_board(path)
    if faults := problems(board):
        more = f" `hexfray preview` shows all {len(faults)} problems." if len(faults) > 3 else ""
        raise BadInput(
            " ".join(fault.text for fault in faults[:3]) + more,
            path,
            "hex {}, {}".format(*faults[0].at) if faults[0].at else "",
        )
    return board


@functools.cache
def bundled_board(name: str) -> HexBoard:
    return playable_board(map_path(name))
