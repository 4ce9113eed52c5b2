"""What Blackstone Fortress offers the table."""

from pathlib import Path
from typing import Any

import msgspec

from ecs.world import World
from systems.blackstone import TITLE, setup
from systems.blackstone.components import Campaign
from systems.blackstone.evaluation.expert import expert
from systems.blackstone.evaluation.greedy import greedy
from systems.blackstone.facts import facts, status
from systems.blackstone.library import playable_board
from systems.blackstone.referee import REFEREE
from systems.blackstone.reference import cards
from systems.blackstone.rules.coach import COACH
from systems.blackstone.scorecard import SCORECARD
from systems.blackstone.workshop import WORKSHOP
from systems.offer import Game, Routine
from systems.workshop import is_roster_json

ROUTINES = {
    "overwatch": Routine("Firing on overwatch", False),
    "reroll": Routine("Re-rolling a failure", False),
    "gambit": Routine("Gambits", False),
    "support": Routine("Laud Hailers and the Cogitator Bank", False),
    "disrupt": Routine("The die lost to Disrupt", False),
    "drop-eggs": Routine("Dropping eggs", False),
    "covering-fire": Routine("Covering fire", True),
    "gambit-swap": Routine("Declining a gambit's swap", True),
    "reroll-success": Routine("Re-rolling a success", True),
    "lose-die": Routine("The die lost to a wound", True),
    "duel": Routine("Weapons in a duel", True),
    "start": Routine("Starting hexes", True),
    "ties": Routine("The hostiles' ties", True),
}
WEIGHTY = frozenset({"onward", "lair", "drop-eggs", "party", "bank", "embark", "trading", "pay"})


def check_file(path: Path) -> dict[str, Any] | None:
    if path.suffix.lower() not in (".tmx", ".tmj", ".json") or is_roster_json(path):
        return None
    from maps.tiled import read_map

    if not WORKSHOP.claims(read_map(path)):
        return None
    return {"kind": "map", "game": "blackstone", **msgspec.to_builtins(playable_board(path))}


def remember(world: World) -> dict[str, Any]:
    return {"facility_complete": True} if world.the(Campaign).conquered else {}


GAME = Game(
    id="blackstone",
    title=TITLE,
    seats=setup.seats,
    lay_out=setup.lay_out,
    bots={"greedy": greedy},
    panels="systems.blackstone.panels",
    status=status,
    facts=facts,
    cooperative=True,
    expert=expert,
    weighty=WEIGHTY,
    routines=ROUTINES,
    options=setup.options,
    cards=cards,
    check_file=check_file,
    coach=COACH,
    workshop=WORKSHOP,
    referee=REFEREE,
    scorecard=SCORECARD,
    remember=remember,
)
