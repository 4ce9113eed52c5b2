"""Takes the README's pictures from seeded games: `python -m docs.pictures [screenshots | animation]`."""

import argparse
import os
import tempfile
from pathlib import Path

import pygame
from PIL import Image

from ecs.components import Model, Position
from ecs.table import Table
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
WATCHED = "ambull-expedition", 1
SECONDS, FRAMES_A_SECOND = 14, 12.5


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


def ambull_is_in_the_thick_of_it(table: Table) -> bool:
    world = table.world
    on_board = [world.get(entity, Model).key for entity, _ in world.all(Position) if world.has(entity, Model)]
    return "ambull-1" in on_board and world.applied["ambull.hunted"] > 0


def film() -> None:
    """The window's own frames, while bots play on at twice the normal speed."""
    table = CATALOG.open(*WATCHED, ("greedy",))
    while not ambull_is_in_the_thick_of_it(table):
        if table.pending is None:
            raise SystemExit("The Ambull never came: give WATCHED another seed.")
        let_answer(CATALOG.game(table.header.game), table, "greedy")
    window, frames = Driver(CATALOG, table, size=(1280, 720), speed="2", art="wait"), []
    for _ in range(round(SECONDS * FRAMES_A_SECOND)):
        window.frame(1 / FRAMES_A_SECOND)
        frames.append(
            Image.frombytes("RGB", window.surface.size, pygame.image.tobytes(window.surface, "RGB"))
        )
    frames[0].save(
        Path(__file__).with_name("watching.webp"),
        save_all=True,
        append_images=frames[1:],
        duration=round(1000 / FRAMES_A_SECOND),
        quality=70,
        kmax=0,
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        prog="python -m docs.pictures", description="Retakes the README's pictures."
    )
    parser.add_argument("only", nargs="?", choices=("screenshots", "animation"))
    only = parser.parse_args().only
    with tempfile.TemporaryDirectory() as home:
        os.environ["HEXFRAY_HOME"] = home
        for shot in SHOTS if only != "animation" else ():
            take(*shot)
        if only != "screenshots":
            film()
