"""Shows each game in mid-play as colour-blind players see it: `python -m docs.colour_vision FOLDER`.

Each sheet has protanopia and deuteranopia above, and tritanopia and greyscale below.
"""

import os
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pygame
from daltonlens.simulate import Deficiency, Simulator_Brettel1997

from ecs.table import Table
from maps.mat import INCH
from systems.blackstone.components import ActivationDice
from systems.bots.players import let_answer
from systems.terminal.games import CATALOG
from systems.warcry.components import Battle
from systems.warcry.rules import field
from systems.window.driver import Driver

SIZE = (1280, 720)


def played(scenario: str, seed: int, stop: Callable[[Table], object], **options: Any) -> Driver:
    """A window on a seeded game that `greedy` has played until `stop` holds, or to its end."""
    table = CATALOG.start(CATALOG.scenario(scenario), seed, options=options)
    while table.pending is not None and not stop(table):
        let_answer(CATALOG.game(table.header.game), table, "greedy")
    if not CATALOG.game(table.header.game).cooperative:
        CATALOG.seat(table, ("human", *["greedy"] * (len(table.players) - 1)))
    window = Driver(CATALOG, table, size=SIZE, art="wait")
    window.settle()
    return window


def asked(table: Table, kind: str) -> bool:
    return table.pending is not None and (table.pending.seat, table.pending.kind) == (0, kind)


def expedition() -> Driver:
    """Three sides, the hexes in reach, and targets."""

    def stop(table: Table) -> bool:
        assert table.pending is not None
        dice = table.world.find(table.pending.subject, ActivationDice)
        return table.decisions > 8 and table.pending.kind == "action" and bool(dice and len(dice.values) > 2)

    return played("ambull-skirmish", 3, stop)


def beastgrave() -> Driver:
    """Moves, charges, targets, lethal hexes and the enemy's reach."""
    window = played("beastgrave", 2, lambda table: table.decisions > 45 and asked(table, "activation"))
    assert window.table.pending is not None
    window.click_model(window.table.pending.domain.ready[0])  # type: ignore[attr-defined]
    window.press("t")
    return window


def warcry() -> Driver:
    """Reach on the ground, above it and into a pit, and who holds each objective."""

    def stop(table: Table) -> bool:
        if not asked(table, "action") or table.world.the(Battle).round < 2:
            return False
        assert table.pending is not None
        world, fighter = table.world, table.pending.subject
        x, y, _ = field.bodies(world)[fighter].spot
        by_a_pit = any(pit.distance(x, y) < 3 * INCH for pit in field.terrain(world).pits)
        return by_a_pit and not field.engaging(world, fighter)

    return played("delve", 1, stop, victory="ley-lines")


def deployment() -> Driver:
    return played("gnarlwood", 1, lambda table: asked(table, "deploy"))


def charts() -> Driver:
    return played("beastgrave-4p", 1, lambda table: False)


def sheet(picture: pygame.Surface) -> pygame.Surface:
    pixels, eyes = pygame.surfarray.array3d(picture), Simulator_Brettel1997()
    seen = [pygame.surfarray.make_surface(eyes.simulate_cvd(pixels, kind, 1.0)) for kind in Deficiency]
    whole = pygame.Surface((2 * picture.width, 2 * picture.height))
    for number, part in enumerate((*seen, pygame.transform.grayscale(picture))):
        whole.blit(part, (number % 2 * picture.width, number // 2 * picture.height))
    return whole


SCENES = {scene.__name__: scene for scene in (expedition, beastgrave, warcry, deployment, charts)}

if __name__ == "__main__":
    if len(sys.argv) < 2 or set(sys.argv[2:]) - set(SCENES):
        sys.exit(f"usage: python -m docs.colour_vision FOLDER [{' | '.join(SCENES)}]...")
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as home:
        os.environ["HEXFRAY_HOME"] = home
        for name in sys.argv[2:] or SCENES:
            surface = SCENES[name]().surface
            pygame.image.save(surface, folder / f"{name}.png")
            pygame.image.save(sheet(surface), folder / f"{name}-simulated.png")
