"""How long Warcry's window takes to show a fighter's reach, and to follow the pointer with a route."""

import random
from functools import partial

from ecs.table import Table
from maps.mat import INCH
from systems.bots.players import bot_answer
from systems.catalog import Catalog
from systems.terminal.bench.timing import seconds_of, summed_up
from systems.warcry.rules.actions import Actions
from systems.window.driver import Driver

_HOVERS = 12
_SPREAD = 6 * INCH


def measure(catalog: Catalog, table: Table, moves: int) -> dict[str, dict[str, float]]:
    """Over the next moves of a greedy battle. Each figure is one whole frame at 1920×1080.

    `planning` is each of the frames after the reach appears, which work out routes beyond it and odds.
    """
    game, rng = catalog.game(table.header.game), random.Random(0)
    driver = Driver(catalog, table, size=(1920, 1080))
    times: dict[str, list[float]] = {"reach": [], "planning": [], "hover": []}
    while (pending := table.pending) is not None and len(times["reach"]) < moves:
        if isinstance(pending.domain, Actions) and not pending.domain.barred("move"):
            driver.point_at((1, 1))
            driver.settle()
            times["reach"].append(seconds_of(partial(_show_reach, driver)))
            while driver.shell.busy:
                times["planning"].append(seconds_of(driver.frame))
            x, y, _ = pending.domain.moves.body.spot
            for _ in range(_HOVERS):
                spot = x + rng.randint(-_SPREAD, _SPREAD), y + rng.randint(-_SPREAD, _SPREAD), 0
                times["hover"].append(seconds_of(partial(driver.hover_place, spot)))
        table.answer(bot_answer(game, table, "greedy"))
    return {name: summed_up(frames) for name, frames in times.items() if frames}


def _show_reach(driver: Driver) -> None:
    """With the pointer still, so that the whole window is drawn, as it is for a new decision."""
    driver.scene.panels.begin(driver.ctx)
    driver.ui.again()
    driver.frame()
