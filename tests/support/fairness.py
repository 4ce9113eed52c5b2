"""Plays `greedy` against itself with one warband on both sides, and counts wins by seat and by side of the mat.

PYTHONPATH=tests python -m support.fairness GAMES LAYOUT...
"""

import sys
from collections import Counter

from systems.bots.players import play_out
from systems.terminal.games import CATALOG
from systems.warcry.components import Plan

WARBANDS = ("horns-of-hashut", "rotmire-creed", "hunters-of-huanchi", "darkoath-savagers")


def mirror_battle(layout, seed):
    """What the winner counts towards."""
    warband = WARBANDS[seed % len(WARBANDS)]
    options = {"first": warband, "second": warband}
    table = CATALOG.start(CATALOG.scenario(layout), seed, options=options, players=("greedy",), journal=False)
    play_out(CATALOG.game("warcry"), table)
    if not table.outcome.winners:
        return ["draws"]
    (winner,) = table.outcome.winners
    return [f"seat {winner + 1}", "side B" if winner == table.world.the(Plan).turned else "side A"]


if __name__ == "__main__":
    for layout in sys.argv[2:]:
        wins = Counter()
        for seed in range(int(sys.argv[1])):
            wins.update(mirror_battle(layout, seed))
            if (seed + 1) % 20 == 0:
                print(layout, seed + 1, dict(sorted(wins.items())), flush=True)
