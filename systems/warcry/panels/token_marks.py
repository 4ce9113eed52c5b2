"""What is drawn under, on and round a fighter's token. Its number and wounds come first; the rest if there is room."""

import functools
import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pygame import FRect, Surface

from ecs.components import Model
from maps.mat import Body, inches
from maps.mat_terrain import Terrain
from systems.warcry.panels.labels import FACE, Room, ring_of
from systems.warcry.rules import field
from systems.window import fonts
from systems.window.board_view import BoardView
from systems.window.canvas import Canvas
from systems.window.context import Context
from systems.window.shapes import Point, around, blank
from systems.window.surfaces import kept
from systems.window.theme import Colour, faded, mixed, rgba, side_colour

_FOOT_FIRST = (90, 60, 120, 30, 150, 0, 180, -30, -150, -60, -120, -90)
_HEAD_FIRST = (-90, -55, -125, 0, 180)
_LARGE = 18
"""The radius from which a token has room for larger figures."""
_SMALL = 9
"""Below this radius a figure would be as large as the token."""
_SHOULDER = -135
"""Where a fighter's number is. It never moves, so that it cannot be taken for wounds, or for a neighbour's."""


class Chip(NamedTuple):
    words: str
    colour: Colour
    fill: Colour
    tall: float
    offset: Point
    """From the token's centre, so that it goes along with a move."""
    counts_wounds: bool
    numbers: bool = False
    """It says which of several like fighters this is."""


def height_text(z: int) -> str:
    return f"↑{inches(z)}"


def health(left: int, wounds: int) -> Colour:
    return "ivory" if left == wounds else "orange" if 2 * left > wounds else mixed("red", "white", 0.3)


def _size(ui: Canvas, words: str, tall: float) -> Point:
    return max(tall, ui.text_width(words, "tag") + tall - 10), tall


@kept
def _chip_picture(words: str, colour: Colour, fill: Colour, tall: float, scale: float) -> Surface:
    canvas = Canvas()
    canvas.start(blank((1, 1)), scale)
    rect = FRect((0, 0), _size(canvas, words, tall))
    canvas.start(blank(canvas.pixels(rect).size, rgba(fill)), scale)
    canvas.box(rect, fill, radius=tall * 0.4)
    canvas.label(words, rect.move(0, -0.5), "tag", colour, "centre")
    return canvas.surface


@kept
def _number_picture(figures: str, colour: Colour, fill: Colour, tall: float, scale: float) -> Surface:
    canvas, radius = Canvas(), tall * scale / 2
    canvas.start(blank((2 * math.ceil(radius) + 2,) * 2), 1)
    canvas.circle(canvas.rect.center, radius + 1, "ink")
    canvas.circle(canvas.rect.center, radius, fill)
    size = round(radius * (2.1 if len(figures) == 1 else 1.65))
    words = fonts.rendered(figures, "bold", size, rgba(colour))
    canvas.stamp(words.subsurface(words.get_bounding_rect(40)), canvas.rect.center)
    return canvas.surface


@functools.lru_cache(maxsize=256)
def _number(name: str, side: int, radius: float) -> Chip | None:
    """The number that ends a name, as a disc on the token's own shoulder."""
    kind, _, figures = name.rpartition(" ")
    if not (kind and figures.isdigit() and len(figures) <= 2):
        return None
    tall = round(min(20, max(11.5, radius * 0.8)))
    offset = around((0, 0), max(radius * 0.85, radius * FACE + tall * 0.4), _SHOULDER)
    return Chip(figures, "white", mixed(side_colour(side), "ink", 0.55), tall, offset, False, True)


def _stamp(ui: Canvas, chip: Chip, centre: Point) -> None:
    paint = _number_picture if chip.numbers else _chip_picture
    ui.texts.append(f"#{chip.words}" if chip.numbers else chip.words)
    picture = paint(chip.words, chip.colour, chip.fill, chip.tall, ui.scale)
    ui.stamp(picture, (centre[0] + chip.offset[0], centre[1] + chip.offset[1]))


def number(ui: Canvas, centre: Point, radius: float, model: Model) -> None:
    """For a portrait off the mat, so that it looks like its token."""
    if chip := _number(model.name, model.side, radius):
        _stamp(ui, chip, centre)


def lay_out(ctx: Context, room: Room, targets: Sequence[int]) -> dict[int, list[Chip]]:
    """The acting fighter, its targets and the hurt have the first pick of places."""
    world, bodies, terrain = ctx.world, field.bodies(ctx.world), field.terrain(ctx.world)
    found: dict[int, list[Chip]] = {it: [] for it in room.tokens}

    def put(fighter: int, words: str, inks: tuple[Colour, Colour], turns: Sequence[int]) -> None:
        (x, y), radius = room.tokens[fighter]
        wounds = turns is _FOOT_FIRST
        size = _size(ctx.ui, words, 16 if radius >= _LARGE else 13)
        tries = ((0.72, 0.85, 3), (0.58, FACE, 3), (0.58, FACE, 12)) if wounds else ((0.85, 1, 5),)
        for out, share, count in tries if radius >= _SMALL else ():
            if rect := room.take(ring_of((x, y), radius * out, size, turns[:count]), fighter, share):
                found[fighter].append(
                    Chip(words, *inks, size[1], (rect.centerx - x, rect.centery - y), wounds)
                )
                return

    for fighter, ((x, y), radius) in room.tokens.items():
        model = world.get(fighter, Model)
        if radius >= _SMALL and (chip := _number(model.name, model.side, radius)):
            found[fighter].append(chip)
            room.taken.append(
                FRect(x + chip.offset[0], y + chip.offset[1], 0, 0).inflate((chip.tall * 0.8,) * 2)
            )
    left = {it: (field.wounds_left(world, it), field.profile(world, it).wounds) for it in found}
    order = sorted(found, key=lambda it: (it != ctx.subject, it not in targets, left[it][0] == left[it][1]))
    for fighter in order:
        tone = health(*left[fighter])
        inks = ("ink", tone) if world.get(fighter, Model).side else (tone, "ink")
        put(fighter, str(left[fighter][0]), inks, _FOOT_FIRST)
    for fighter in order:
        body = bodies[fighter]
        if body.z and not terrain.surface(body.spot):
            put(fighter, height_text(body.z), ("ink", "orange"), _HEAD_FIRST)
        elif fighter in targets and ctx.subject in bodies and (rise := body.z - bodies[ctx.subject].z):
            put(
                fighter,
                f"{inches(abs(rise))} {'above' if rise > 0 else 'below'}",
                ("gold", "ink"),
                _HEAD_FIRST,
            )
    return found


@functools.lru_cache(maxsize=128)
def overhung(terrain: Terrain, body: Body, ceiling: int) -> bool:
    """Whether enough of a base is under a platform, as drawn, for it to seem to stand on top."""
    return any(
        it.platform
        and body.z < it.bottom
        and it.top <= ceiling
        and it.closer(body.x, body.y, body.radius / 2)
        for it in terrain.close_to(body, 0)
    )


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
        if overhung(terrain, body, ceiling):
            ctx.ui.stamp(_hole(radius * 1.2 + 6, ctx.ui.scale), centre)
        if math.dist(centre, true := board.point(body.spot)) > 2:
            ctx.ui.line([centre, true], "ivory", 2)


@kept
def _hole(radius: float, scale: float) -> Surface:
    canvas = Canvas()
    canvas.start(blank((round((2 * radius + 4) * scale),) * 2), scale)
    centre = canvas.rect.center
    canvas.circle(centre, radius, faded("ink", 0.85))
    for turn in range(0, 360, 30):
        canvas.line([around(centre, radius, turn), around(centre, radius, turn + 15)], "muted", 1.2)
    return canvas.surface


def state(ui: Canvas, centre: Point, radius: float, now: str) -> None:
    """One that has activated is in shadow, and ticked. One that waits has a pause sign."""
    if now in ("done", "waiting"):
        ui.stamp(_state_picture(now == "done", ui.px(radius)), centre)


@kept
def _state_picture(done: bool, radius: int) -> Surface:
    canvas = Canvas()
    canvas.start(blank((2 * round(radius * 1.05) + 2,) * 2), 1)
    canvas.circle(canvas.rect.center, radius * 0.88, faded("ink", 0.4 if done else 0.2))
    (x, y), size = around(canvas.rect.center, radius * 0.8, -55), radius * 0.36
    canvas.circle((x, y), size, "ink")
    tick = [[(-0.55, 0), (-0.15, 0.45), (0.55, -0.45)]]
    for stroke in tick if done else [[(dx, -0.5), (dx, 0.5)] for dx in (-0.28, 0.28)]:
        points = [(x + dx * size, y + dy * size) for dx, dy in stroke]
        canvas.line(points, "ivory" if done else "teal", max(1.2, size * 0.24))
    return canvas.surface


def aloft(ui: Canvas, centre: Point, radius: float) -> None:
    """A peak on the rim, since a shadow is lost on a dark floor or in a crowd."""
    ui.stamp(_peak(ui.px(min(9, max(5.5, radius * 0.45)))), (centre[0] + radius * 0.9, centre[1]))


@kept
def _peak(size: int) -> Surface:
    canvas = Canvas()
    canvas.start(blank((2 * size + 8,) * 2), 1)
    for colour, reach in (("ink", size + 3), ("gold", size)):
        canvas.polygon([around(canvas.rect.center, reach, turn) for turn in (-90, 30, 150)], colour)
    return canvas.surface


def sights(ui: Canvas, centre: Point, radius: float, colour: Colour) -> None:
    """A close ring, with four pointers on the diagonals, where neighbours leave gaps."""
    ui.circle(centre, radius + 1, "", colour, 2)
    size = min(9, max(4, radius * 0.4))
    for turn in (45, 135, 225, 315):
        tip = around(centre, radius * 0.85, turn)
        for ink, reach in (("ink", size + 2.5), ("white", size)):
            ui.polygon([tip, around(tip, reach, turn - 30), around(tip, reach, turn + 30)], ink)


def draw(ctx: Context, board: BoardView, chips: dict[int, list[Chip]], fighters: Iterable[int]) -> None:
    """Where there was no room for a hurt fighter's figure, a bar on its own token stands in."""
    ui = ctx.ui
    for fighter in fighters:
        (x, y), radius = board.spots[fighter]
        if not ui.shows(FRect(x - radius - 30, y - radius - 20, 2 * radius + 60, 2 * radius + 40)):
            continue
        counted = False
        for chip in chips[fighter]:
            _stamp(ui, chip, (x, y))
            counted |= chip.counts_wounds
        if not counted:
            left, wounds = field.wounds_left(ctx.world, fighter), field.profile(ctx.world, fighter).wounds
            if left < wounds:
                bar = FRect(x - radius * 0.65, y + radius * FACE, radius * 1.3, max(2, radius * 0.25))
                ui.fill(bar.inflate(1.5, 1.5), "ink")
                ui.fill(FRect(bar.topleft, (bar.w * left / wounds, bar.h)), health(left, wounds))
