"""A seed gives the same game in any process, whatever order Python's sets come out in there."""

import os
import subprocess
import sys
from pathlib import Path

from systems.bots.players import play_out
from systems.terminal.games import CATALOG

DECISIONS, EXPERT_DECISIONS = 60, 10


def digests():
    """The opening of each game's first scenario, between `greedy` and `random`, and then experts."""
    for scenario in {it.game: it for it in reversed(CATALOG.scenarios())}.values():
        table = CATALOG.start(scenario, 0, journal=False)
        CATALOG.seat(table, [("greedy", "random")[seat % 2] for seat in range(len(table.players))])
        play_out(CATALOG.game(scenario.game), table, DECISIONS)
        if CATALOG.game(scenario.game).expert:
            CATALOG.seat(table, ["expert"])
            play_out(CATALOG.game(scenario.game), table, EXPERT_DECISIONS)
        yield f"{scenario.id} {table.world.digest()}"


def test_another_process_plays_the_same_games():
    environment = {**os.environ, "PYTHONHASHSEED": "1", "PYTHONPATH": str(Path(__file__).parents[1])}
    with subprocess.Popen(
        [sys.executable, __file__], env=environment, stdout=subprocess.PIPE, text=True
    ) as other:
        here, there = list(digests()), other.communicate()[0].splitlines()
    assert (other.returncode, there) == (0, here)


if __name__ == "__main__":
    print(*digests(), sep="\n")
