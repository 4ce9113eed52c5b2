"""Drawings that are recorded, and then moved or mended instead of being drawn afresh."""

import math
import random

import pygame
import pytest
from pygame import FRect, Surface, Vector2

from systems.bots.players import play_out
from systems.terminal.games import CATALOG
from systems.window.driver import Driver
from systems.window.tableau import Tableau
from systems.window.theme import faded
from systems.window.ui import Ui

GAMES = "ambull-expedition", "beastgrave", "delve"


def shape(ui, seed):
    rng = random.Random(seed)
    x, y, size = rng.uniform(-20, 320), rng.uniform(-20, 220), rng.uniform(4, 40)
    colour, rect = rng.choice(["red", "gold", "teal"]), FRect(x, y, size * 2, size)
    with ui.clip(rect.inflate(-4, 30) if rng.random() < 0.2 else ui.rect):
        rng.choice(
            [
                lambda: ui.circle((x, y), size, faded(colour, 0.4), colour),
                lambda: ui.box(rect, faded(colour, 0.5), colour),
                lambda: ui.fill(rect, colour),
                lambda: ui.pill("7", (x, y), colour),
                lambda: ui.line([(x, y), (x + size, y + 30)], colour, 3, dash=rng.choice([0, 5]), arrow=True),
            ]
        )()


def pixels(surface):
    return pygame.image.tobytes(surface, "RGB")


@pytest.mark.parametrize("seed", range(8))
def test_a_mended_tableau_is_what_drawing_afresh_would_give(seed):
    rng, ui, plain, tableau = random.Random(seed), Ui(), Ui(), Tableau()
    screen, shapes = Surface((390, 260), depth=32), [rng.randrange(1000) for _ in range(12)]
    for _ in range(30):
        first, second = rng.sample(range(12), 2)
        shapes[first], shapes[second] = rng.choice(
            [(shapes[second], shapes[first]), (shapes[second],) * 2, (rng.randrange(1000), shapes[second])]
        )
        ui.begin(screen, 1.3, 0)
        ui.again()
        tableau.show(
            ui,
            "board",
            lambda: ui.fill(ui.rect, "well") or True,
            None,
            lambda: [shape(ui, it) for it in shapes],
        )
        plain.begin(Surface(screen.size, depth=32), 1.3, 0)
        plain.fill(plain.rect, "well")
        for it in shapes:
            shape(plain, it)
        assert (pixels(screen) == pixels(plain.surface)) is True
        ui.circle((rng.uniform(0, 300), 100), 20, "white")


def test_only_what_has_moved_is_a_difference():
    ui, tapes = Ui(), []
    ui.begin(Surface((400, 400), depth=32), 1, 0)
    for x in (20, 100):
        with ui.taping() as tape:
            ui.circle((200, 200), 50, "red")
            ui.fill(FRect(x, 10, 10, 10), "gold")
        tapes.append(tape)
    assert sorted(map(tuple, tapes[1].differences(tapes[0]))) == [(20, 10, 10, 10), (100, 10, 10, 10)]


def deciding(name):
    scenario = CATALOG.scenario(name)
    table = CATALOG.start(scenario, 0, players=("greedy",))
    play_out(CATALOG.game(scenario.game), table, 40)
    table.players = tuple(
        "human" if it == table.pending.seat else "greedy" for it in range(len(table.players))
    )
    window = Driver(CATALOG, table, size=(1280, 720))
    window.settle()
    return window


@pytest.mark.parametrize("name", GAMES)
def test_what_lies_on_a_board_is_worked_out_once_in_a_drag_and_goes_along_with_it(name, monkeypatch):
    window = deciding(name)
    panels, worked_out = window.scene.panels, []
    board, ground = panels.board, panels.ground
    x, y = window.ui.pixel(window.ctx.middle.center)
    before = {it: window.ui.pixel(at) for it, (at, _) in board.spots.items()}
    window.post(pygame.MOUSEBUTTONDOWN, pos=(x, y), button=1)
    window.frame()
    monkeypatch.setattr(panels, "ground", lambda ctx: worked_out.append(ground(ctx)))
    for step in range(1, 6):
        window.post(pygame.MOUSEMOTION, pos=(x + 10 * step, y - 8 * step))
        window.frame()
    assert len(worked_out) == 1
    assert before
    for it, (left, top) in before.items():
        assert window.ui.pixel(board.spots[it][0]) == pytest.approx((left + 50, top - 40), abs=1)
    window.post(pygame.MOUSEBUTTONUP, pos=(x + 50, y - 40), button=1)
    window.frame()
    assert len(worked_out) == 2


@pytest.mark.parametrize("name", GAMES)
def test_a_token_that_is_dragged_into_sight_is_drawn_where_it_stands(name):
    window = deciding(name)
    ui, board, middle = window.ui, window.scene.panels.board, window.ctx.middle
    window.press("+", "+", "+", "+", "+", "+")
    model = max(board.spots, key=lambda it: math.dist(board.spots[it][0], middle.center))
    assert not middle.colliderect(board.token_rect(model))
    start = Vector2(ui.pixel(middle.center))
    end = start + start - ui.pixel(board.spots[model][0])
    window.post(pygame.MOUSEBUTTONDOWN, pos=tuple(start), button=1)
    for at in (start + Vector2(10, 0), end):
        window.frame()
        window.post(pygame.MOUSEMOTION, pos=tuple(at))
    window.frame()
    face = ui.pixels(board.token_rect(model).scale_by(0.6))
    dragged = pygame.transform.average_color(window.surface, face)
    window.post(pygame.MOUSEBUTTONUP, pos=tuple(end), button=1)
    window.frame()
    assert dragged == pytest.approx(pygame.transform.average_color(window.surface, face), abs=3)
