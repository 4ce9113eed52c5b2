"""What is drawn under, on and round a fighter's token. The marks keep to its rim, and a crowd has fewer."""

import functools
import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pygame import FRect, Surface
from pygame.transform import smoothscale

from ecs.components import Model
from maps.mat import Body, inches
from maps.mat_terrain import Terrain
from systems.warcry.panels.labels import FACE, Room, ring_of
from systems.warcry.rules import field
from systems.window import fonts
from systems.window.board_view import BoardView
from systems.window.canvas import Canvas
from systems.window.context import Context
from systems.window.shapes import FINE, Point, around, blank
from systems.window.surfaces import kept
from systems.window.theme import Colour, faded, mixed, rgba, side_colour

_FOOT_FIRST = (90, 60, 120, 30)
_HEAD_FIRST = (-90, -55, -125, 0, 180)
_ELBOW_ROOM = 1.25
"""Tokens are in a crowd if their centres are nearer than this many times their two radii."""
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
    """It is on the shoulder, and says which of several like fighters this is."""
    peaked: bool = False
    """It also says that the fighter is high up, since a shadow is lost on a dark floor or in a crowd."""


def height_text(z: int) -> str:
    return f"↑{inches(z)}"


def health(left: int, wounds: int) -> Colour:
    return "ivory" if left == wounds else "orange" if 2 * left > wounds else mixed("red", "white", 0.3)


def _size(ui: Canvas, words: str, tall: float) -> Point:
    return max(tall, ui.text_width(words, "tag") * min(1, tall / 13) + max(3, tall - 10)), tall


def _figures(words: str, size: float, colour: Colour) -> Surface:
    picture = fonts.rendered(words, "bold", round(size), rgba(colour))
    return picture.subsurface(picture.get_bounding_rect(40))


@kept
def _chip_picture(words: str, colour: Colour, fill: Colour, tall: float, scale: float) -> Surface:
    canvas = Canvas()
    canvas.start(blank((1, 1)), scale)
    rect = FRect((0, 0), _size(canvas, words, tall))
    canvas.start(blank(canvas.pixels(rect).size, rgba(fill)), scale)
    canvas.box(rect, fill, radius=tall * 0.4)
    if words.isdigit():
        picture = _figures(words, min(13, tall) * scale, colour)
        canvas.surface.blit(picture, picture.get_rect(center=canvas.surface.get_rect().center))
    else:
        canvas.label(words, rect.move(0, -0.5), "tag", colour, "centre")
    return canvas.surface


@kept
def _shoulder_picture(figures: str, fill: Colour, peaked: bool, tall: float, scale: float) -> Surface:
    canvas, radius = Canvas(), tall * scale / 2
    canvas.start(blank((2 * math.ceil(radius * 2.1) + 4,) * 2), 1)
    x, y = centre = canvas.rect.center
    peak = ((0, -2.1), (1.2, -0.3), (-1.2, -0.3)) if figures else ((0, -0.9), (0.85, 0.55), (-0.85, 0.55))
    if peaked:
        corners = [(x + dx * radius, y + dy * radius) for dx, dy in peak]
        canvas.line([*corners, corners[0]], "ink", 2)
        canvas.polygon(corners, "gold")
    if figures:
        canvas.circle(centre, radius + 0.5, "ink")
        canvas.circle(centre, radius - 0.5, fill)
        canvas.stamp(_figures(figures, radius * (2.1 if len(figures) == 1 else 1.7), "white"), centre)
    return canvas.surface


@functools.lru_cache(maxsize=256)
def _shoulder(name: str, side: int, radius: float, least: float, aloft: bool = False) -> Chip | None:
    """One mark for the number that ends a name, and for being high up."""
    kind, _, figures = name.rpartition(" ")
    if not (kind and figures.isdigit() and len(figures) <= 2 and radius >= _SMALL):
        figures = ""
    if not (figures or aloft):
        return None
    tall = round(min(18, max(least, radius * 0.62)) * 2) / 2
    offset = around((0, 0), max(radius * 0.95, radius * FACE + tall / 2), _SHOULDER)
    return Chip(figures, "white", mixed(side_colour(side), "ink", 0.55), tall, offset, False, True, aloft)


def _stamp(ui: Canvas, chip: Chip, centre: Point) -> None:
    if chip.numbers:
        picture = _shoulder_picture(chip.words, chip.fill, chip.peaked, chip.tall, ui.scale)
    else:
        picture = _chip_picture(chip.words, chip.colour, chip.fill, chip.tall, ui.scale)
    if chip.words:
        ui.texts.append(f"#{chip.words}" if chip.numbers else chip.words)
    ui.stamp(picture, (centre[0] + chip.offset[0], centre[1] + chip.offset[1]))


def number(ui: Canvas, centre: Point, radius: float, model: Model) -> None:
    """For a portrait off the mat, so that it looks like its token."""
    if chip := _shoulder(model.name, model.side, radius, 0):
        _stamp(ui, chip, centre)


def lay_out(ctx: Context, room: Room, targets: Sequence[int]) -> dict[int, list[Chip]]:
    """The acting fighter, its targets and the hurt have the first pick of places.

    In a crowd, only they have their wounds in figures, and only where those touch no other token.
    """
    world, bodies, terrain = ctx.world, field.bodies(ctx.world), field.terrain(ctx.world)
    found: dict[int, list[Chip]] = {it: [] for it in room.tokens}
    # The smallest figure that can be read. Somebody who has enlarged the interface needs a larger one.
    least = max(10.5 if ctx.cramped else 8.5, 9 / ctx.ui.scale)

    def put(fighter: int, words: str, inks: tuple[Colour, Colour], turns: Sequence[int]) -> None:
        (x, y), radius = room.tokens[fighter]
        wounds = turns is _FOOT_FIRST
        size = _size(ctx.ui, words, round(min(16, max(least + 2, radius * 0.7)) if wounds else 13))
        places = ring_of((x, y), radius * (0.75 if wounds else 0.85), size, turns)
        if radius >= _SMALL and (rect := room.take(places, fighter, 1)):
            found[fighter].append(Chip(words, *inks, size[1], (rect.centerx - x, rect.centery - y), wounds))

    for fighter, ((x, y), radius) in room.tokens.items():
        model = world.get(fighter, Model)
        if chip := _shoulder(model.name, model.side, radius, least, bodies[fighter].z > 0):
            found[fighter].append(chip)
            room.taken.append(
                FRect(x + chip.offset[0], y + chip.offset[1], 0, 0).inflate((chip.tall * 0.8,) * 2)
            )
    left = {it: (field.wounds_left(world, it), field.profile(world, it).wounds) for it in found}
    bystander = {it: (it != ctx.subject, it not in targets, left[it][0] == left[it][1]) for it in found}
    order = sorted(found, key=bystander.__getitem__)
    for fighter in order:
        if not (all(bystander[fighter]) and room.crowded(fighter, _ELBOW_ROOM)):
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
            ctx.ui.stamp(_hole(radius * 1.2 + 3.5, ctx.ui.scale), centre)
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
    canvas, side = Canvas(), 2 * round(radius * 1.1) + 4
    canvas.start(blank((side * FINE,) * 2), FINE)
    canvas.circle(canvas.rect.center, radius * 0.88, faded("ink", 0.25 if done else 0.1))
    at, size = around(canvas.rect.center, radius * 0.88, -45), max(4, radius * 0.27)
    x, y = round(at[0]), round(at[1])
    canvas.circle((x, y), size, "ink")
    if done:
        tick = [(x + dx * size, y + dy * size) for dx, dy in ((-0.6, 0), (-0.15, 0.45), (0.55, -0.5))]
        canvas.line(tick, "ivory", size * 0.3)
    else:
        # In whole pixels, or the two strokes of a small one run together.
        wide, half, apart = round(size * 0.36), round(size * 0.55), max(1, round(size * 0.15))
        for left in (x - apart - wide, x + apart):
            canvas.fill(FRect(left, y - half, wide, 2 * half), "teal")
    return smoothscale(canvas.surface, (side, side))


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
    ui, marks = ctx.ui, list[tuple[Chip, Point]]()
    for fighter in fighters:
        (x, y), radius = board.spots[fighter]
        if not ui.shows(FRect(x - radius - 30, y - radius - 20, 2 * radius + 60, 2 * radius + 40)):
            continue
        counted = False
        for chip in chips[fighter]:
            marks.append((chip, (x, y)))
            counted |= chip.counts_wounds
        if not counted:
            left, wounds = field.wounds_left(ctx.world, fighter), field.profile(ctx.world, fighter).wounds
            if left < wounds:
                bar = FRect(x - radius * 0.6, y + radius * 0.66, radius * 1.2, max(2, radius * 0.2))
                ui.fill(bar.inflate(1.5, 1.5), "ink")
                ui.fill(FRect(bar.topleft, (bar.w * left / wounds, bar.h)), health(left, wounds))
    for chip, centre in marks:
        _stamp(ui, chip, centre)
