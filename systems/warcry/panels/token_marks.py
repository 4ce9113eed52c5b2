"""What is drawn under and round a fighter's token: its shadow, its number, its height and its wounds."""

import math
from collections.abc import Sequence

from pygame import FRect, Surface

from ecs.components import Model
from maps.mat import inches
from maps.mat_terrain import Terrain
from systems.warcry.rules import field
from systems.window.board_view import BoardView
from systems.window.canvas import Canvas
from systems.window.context import Context
from systems.window.shapes import Point, around, blank
from systems.window.surfaces import kept
from systems.window.theme import Colour, faded, rgba, side_colour
from systems.window.ui import Ui


def height_text(z: int) -> str:
    return f"↑{inches(z)}"


def _chip(ui: Ui, text: str, at: Point, colour: Colour, fill: Colour, style: str) -> None:
    """Smaller than a pill, so that it hides no neighbour in a melee."""
    if not ui.measuring and ui.view.inflate(120, 30).collidepoint(at):
        ui.texts.append(text)
        ui.stamp(_chip_picture(text, colour, fill, style, ui.scale), at)


@kept
def _chip_picture(text: str, colour: Colour, fill: Colour, style: str, scale: float) -> Surface:
    canvas = Canvas()
    canvas.start(blank((1, 1)), scale)
    rect = FRect(0, 0, max(15, canvas.text_width(text, style) + 7), 16 if style == "tag" else 14)
    canvas.start(blank(canvas.pixels(rect).size, rgba(colour)), scale)
    canvas.box(rect, fill, colour, 8)
    canvas.label(text, rect, style, colour, "centre")
    return canvas.surface


def under(ctx: Context, board: BoardView, terrain: Terrain, ceiling: int) -> None:
    """A fighter that is high up casts a long shadow; one beneath a platform is seen through a hole."""
    moving = ctx.playing.mover if ctx.playing else 0
    for fighter, (centre, radius) in board.spots.items():
        body = field.bodies(ctx.world)[fighter]
        if fighter == moving:
            continue
        if body.z:
            ctx.ui.circle(
                (centre[0] + radius * 0.25, centre[1] + radius * 0.35), radius * 1.05, faded("black", 0.5)
            )
        if (roof := terrain.roof(body)) and roof.top <= ceiling:
            ctx.ui.circle(centre, radius * 1.42, faded("ink", 0.8))
            points = [around(centre, radius * 1.42, turn) for turn in range(0, 360, 15)]
            for index in range(0, len(points), 2):
                ctx.ui.line(points[index : index + 2], "ivory", 1.5)
        if math.dist(centre, true := board.point(body.spot)) > 2:
            ctx.ui.line([centre, true], "ivory", 2)


def chips(ctx: Context, board: BoardView, fighters: Sequence[int]) -> None:
    """Wounds come last, so that no neighbour's marks hide them."""
    ui, terrain, moving = ctx.ui, field.terrain(ctx.world), ctx.playing.mover if ctx.playing else 0
    for fighter in fighters:
        model, body = ctx.world.get(fighter, Model), field.bodies(ctx.world)[fighter]
        (centre, radius), state = board.spots[fighter], field.state(ctx.world, fighter)
        if (number := model.name.rpartition(" ")[2]).isdigit():
            _chip(ui, number, around(centre, radius + 1, -140), "ink", side_colour(model.side), "tiny")
        if state != "ready":
            mark, colour = ("…", "teal") if state == "waiting" else ("✓", "muted")
            _chip(ui, mark, around(centre, radius + 1, 135), colour, "ink", "tiny")
        if fighter != moving and body.z:
            colour, more = ("gold", "") if terrain.surface(body.spot) else ("orange", " climbing")
            _chip(
                ui,
                height_text(body.z) + more,
                (centre[0] + 10, centre[1] - radius - 3),
                "ink",
                colour,
                "tag",
            )
        elif fighter != moving and terrain.roof(body):
            # In a crowd the word would hide a neighbour, so the dashed ring must do.
            at = centre[0], centre[1] + radius + 13
            if all(math.dist(at, there) > r + 10 for there, r in board.spots.values()):
                _chip(ui, "below", at, "text", "ink", "tiny")
    for fighter in fighters:
        centre, radius = board.spots[fighter]
        left, wounds = field.wounds_left(ctx.world, fighter), field.profile(ctx.world, fighter).wounds
        health = "ivory" if left == wounds else "orange" if 2 * left > wounds else "red"
        inks = ("ink", health) if ctx.world.get(fighter, Model).side else (health, "ink")
        _chip(ui, str(left), around(centre, radius + 1, 55), *inks, "tag")
