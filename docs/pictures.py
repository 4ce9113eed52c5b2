"""Takes the README's screenshots from seeded games: `python -m docs.pictures`."""

import os
import tempfile
from pathlib import Path

import pygame

from systems.bots.players import let_answer
from systems.terminal.games import CATALOG
from systems.window.driver import Driver

# The file, the scenario, the seed, and which of the first seat's main decisions to stop at.
SHOTS = (
    ("expedition", "ambull-skirmish", 3, 3),
    ("beastgrave", "beastgrave", 2, 2),
    ("warcry", "gnarlwood", 1, 6),
)
MANY_OPTIONS = 8


def take(name: str, scenario: str, seed: int, stop: int) -> None:
    table = CATALOG.open(scenario, seed)
    game = CATALOG.game(table.header.game)
    while table.pending is not None:
        options = list(table.pending.domain.candidates()) if table.pending.seat == 0 else []
        stop -= len(options) >= MANY_OPTIONS and "act" in table.pending.kind
        if not stop:
            break
        let_answer(game, table, "greedy")
    if not game.cooperative:
        CATALOG.seat(table, ("human", "greedy"))
    window = Driver(CATALOG, table, art="wait")
    window.settle()
    window.frames(3)
    pygame.image.save(window.surface, Path(__file__).with_name(f"{name}.jpg"))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["HEXFRAY_HOME"] = home
        for shot in SHOTS:
            take(*shot)
