"""What the window costs, for `bench`. Each function wants a process, and a `HEXFRAY_HOME`, of its own."""

import math
import statistics
import threading
import time
from collections.abc import Callable

import pygame

from ecs.table import Table
from systems.bots.thinker import THINKER
from systems.catalog import Catalog
from systems.window import app
from systems.window.art import GALLERY
from systems.window.driver import Driver

SIZE = 1920, 1080
_BLITS = 40
_SETTLE_SECONDS = 3
_FRAME_SECONDS = 1 / 60


def frame_costs(
    catalog: Catalog, open_table: Callable[[str], Table], frames: int
) -> dict[str, tuple[float, list[float]]]:
    """For each activity: the seconds of a full-window blit, and of each frame that was drawn.

    `open_table` gives the same game in mid-play every time, with the named player in every seat.
    """
    costs = {}

    driver = _opened(catalog, open_table("human"))
    middle, move = driver.ctx.middle.copy(), _wandering(driver)
    costs["hovering"] = _timed(driver, frames, move)

    driver.point_at(middle.center)
    driver.press("+", "+")
    _catch_up(driver)
    driver.post(pygame.MOUSEBUTTONDOWN, pos=driver.ui.pixel(middle.center), button=1)
    costs["panning"] = _timed(driver, frames, move)

    driver = _opened(catalog, open_table("greedy"))
    costs["animating"] = _timed(driver, 3 * frames, lambda frame: None)
    return costs


def thinking_costs(
    catalog: Catalog, table: Table, frames: int, rushed: bool = True
) -> tuple[float, list[float]]:
    """As `frame_costs`, for a table of experts. Frames come at the real rate, since they think by the real clock.

    If `rushed`, it runs at Max, where nothing is animated, so in every frame one is thinking or being asked.
    Otherwise it runs at 4×, which packs in as many answers as a watcher can see.
    """
    driver = _opened(catalog, table)
    driver.scene.speed = "max" if rushed else "4"
    move, blits, costs = _wandering(driver), _blits(driver), list[float]()
    due = time.perf_counter()
    try:
        while len(costs) < frames and table.pending is not None:
            move(len(costs))
            driver.draw()
            costs.append(time.perf_counter() - due)
            due = _rest_after(driver, due, paced=True)
    finally:
        THINKER.close()
    return statistics.median(blits + _blits(driver)), costs


def idle_share(catalog: Catalog, table: Table, seconds: float) -> float:
    """The share of a core that the window's own loop takes while it waits for a person, once it has settled."""
    shares = []

    def watch() -> None:
        while not pygame.display.get_init():
            time.sleep(0.01)
        time.sleep(min(_SETTLE_SECONDS, 10 * seconds))
        used, began = time.process_time(), time.perf_counter()
        time.sleep(seconds)
        shares.append((time.process_time() - used) / (time.perf_counter() - began))
        pygame.event.post(pygame.Event(pygame.QUIT))

    threading.Thread(target=watch, daemon=True).start()
    app.run(catalog, table)
    return shares[0]


def _opened(catalog: Catalog, table: Table) -> Driver:
    driver = Driver(catalog, table, size=SIZE, speed="1", art="background")
    _catch_up(driver)
    return driver


def _wandering(driver: Driver) -> Callable[[int], None]:
    """Moves the pointer over the board, to where it is in a frame."""
    middle = driver.ctx.middle.copy()

    def move(frame: int) -> None:
        across, down = math.sin(frame / 23), math.sin(frame / 37)
        point = middle.centerx + 0.4 * middle.w * across, middle.centery + 0.4 * middle.h * down
        driver.post(pygame.MOUSEMOTION, pos=driver.ui.pixel(point))

    return move


def _catch_up(driver: Driver) -> None:
    """Let the art that is on screen arrive, and a new zoom settle."""
    driver.frames(5, 0.1)
    while GALLERY.busy:
        time.sleep(0.02)
        driver.frame(0)


def _timed(driver: Driver, frames: int, act: Callable[[int], None]) -> tuple[float, list[float]]:
    """One frame follows another at once, unless a painter or a bot needs the time between them."""
    blits, costs, due = _blits(driver), [], time.perf_counter()
    for frame in range(frames):
        act(frame)
        if driver.draw():
            costs.append(time.perf_counter() - due)
        due = _rest_after(driver, due, paced=False)
    return statistics.median(blits + _blits(driver)), costs


def _rest_after(driver: Driver, began: float, paced: bool) -> float:
    """Wait for the next frame, and say when it was due. It is timed from then, even if other work makes it late."""
    due = max(time.perf_counter(), began + _FRAME_SECONDS)
    if not (driver.shell.between_frames() or paced):
        return time.perf_counter()
    time.sleep(max(0, due - time.perf_counter()))
    return due


def _blits(driver: Driver) -> list[float]:
    picture, costs = driver.surface.copy(), []
    for _ in range(_BLITS):
        began = time.perf_counter()
        driver.surface.blit(picture)
        costs.append(time.perf_counter() - began)
    return costs
