"""What lies on the board besides the models, and the marks on their tokens."""

import functools
import math
from collections.abc import Iterator

import pygame
from pygame import Surface

from ecs.components import Model
from ecs.world import World
from maps import TILESETS
from maps.board import SOLID
from maps.hexes import Hex
from systems.blackstone.components import ActivationDice, Burrow, Hostile, Out, Token
from systems.blackstone.panels import faces
from systems.blackstone.rules.space import layout
from systems.blackstone.rules.state import (
    card_of,
    counters,
    damage,
    eggs_of,
    explorer_card,
    has_rule,
    in_force,
    numbers,
    profile,
    standing,
    text_of,
    title_of,
    wounds_left,
)
from systems.movement import occupants
from systems.window import tokens
from systems.window.column import Column
from systems.window.context import Context
from systems.window.hex_view import HexBoardView
from systems.window.shapes import Point
from systems.window.surfaces import kept, loaded
from systems.window.theme import faded
from systems.window.tokens import Badge
from systems.wording import plural

_TILES = TILESETS / "blackstone"
_NUMBERED = range(1, 5)
_LEGIBLE = 26
"""On hexes of a smaller radius, words would hide the board, so they are cut down."""
STATES = {
    "blackstone.aim": "aim",
    "blackstone.stun": "stun",
    "explorer.cloaked": "cloak",
    "hostile.empowered": "empowered",
}
"""The rules that a model has for a while, each with its icon."""


@functools.cache
def _tile(name: str) -> Surface:
    return loaded(_TILES / f"{name}.png")


def load() -> None:
    """Read the pieces' pictures ahead of the frame that first draws them."""
    for name in ("portal", "marker-face-down", *(f"marker-{number}" for number in _NUMBERED)):
        _tile(name)


@kept
def _piece(name: str, width: int, degrees: int = 0, squeeze: float = 1) -> Surface:
    tile = _tile(name)
    size = max(1, round(width * squeeze)), round(width * tile.height / tile.width)
    scaled = pygame.transform.smoothscale(tile, size)
    return pygame.transform.rotozoom(scaled, degrees, 1) if degrees else scaled


def marker(ctx: Context, centre: Point, radius: float, number: int, squeeze: float = 1) -> None:
    """`squeeze` narrows it, as it turns over."""
    name = f"marker-{number}" if number in _NUMBERED else "marker-face-down"
    ctx.ui.stamp(_piece(name, ctx.ui.px(2 * radius), 0, squeeze), centre)
    if number and number not in _NUMBERED:
        ctx.ui.pill(str(number), centre, "teal", "teal")


def ground(ctx: Context, board: HexBoardView) -> None:
    ui, world, radius, plan = ctx.ui, ctx.world, board.radius, layout(ctx.world)
    for portal in plan.portals:
        (x, y), door = board.point(portal.at), board.point(portal.door or portal.at)
        degrees = round(math.degrees(math.atan2(door[0] - x, door[1] - y)))
        if not plan.escape:
            ui.glow((x + (door[0] - x) * 0.25, y + (door[1] - y) * 0.25), radius * 0.9, faded("violet", 0.4))
        ui.stamp(_piece("portal", ui.px(2 * radius), degrees), (x, y), 0.4 if plan.escape else 1)
        if not plan.escape:
            ui.caption(
                "Portal",
                (x, y - math.copysign(radius * 0.34, door[1] - y)),
                13 if radius >= _LEGIBLE else 10,
                "violet",
            )
    turning = ctx.playing.event.path if ctx.playing and ctx.playing.event.show == "reveal" else ()
    for _, token in world.all(Token):
        centre = board.point(token.at)
        if token.kind == "marker" and token.at not in turning and not _covered(ctx, token.at):
            marker(ctx, centre, radius * 1.35, token.number)
        elif token.kind == "eggs" and not _covered(ctx, token.at):
            _eggs(ctx, centre, radius * 0.75, token.number)
        elif token.kind == "inferno":
            ui.glow(centre, radius * 1.1, faded("orange", 0.7))
            faces.icon(ui, "inferno", centre, radius * 1.1)
        elif token.kind == "trap":
            faces.icon(ui, "trap", centre, radius * 0.9)
    for hostile, burrow in world.all(Burrow):
        centre = board.point(burrow.at)
        faces.icon(ui, "burrow", centre, radius * 1.5)
        tokens.token(ui, centre, radius * 0.3, world.get(hostile, Model), dim=world.has(hostile, Out))
    _captions(ctx, board)


def over_tokens(ctx: Context, board: HexBoardView) -> None:
    """A piece that is covered shows at the edge of its hex."""
    radius = board.radius
    for _, token in ctx.world.all(Token):
        if _covered(ctx, token.at):
            x, y = board.point(token.at)
            corner = x - radius * 0.66, y + radius * 0.42
            if token.kind == "marker":
                marker(ctx, corner, radius * 0.85, token.number)
            elif token.kind == "eggs":
                _eggs(ctx, corner, radius * 0.42, token.number)
            else:
                faces.icon(ctx.ui, token.kind, corner, radius * 0.5)
    for hostile, burrow in ctx.world.all(Burrow):
        (x, y), words = board.point(burrow.at), "Driven off" if ctx.world.has(hostile, Out) else "Underground"
        ctx.ui.pill(words, (x, y - radius * 0.72), "orange", "orange")
    if board.hover is not None and not board.hover_model and (told := list(_about(ctx, board.hover))):

        def content(column: Column) -> None:
            for title, words, _ in told:
                column.text(title, "strong", "gold", gap=2)
                column.note(words)
            column.text("Right-click for the rule.", "tiny", "muted")

        faces.corner_tip(ctx, content, board.hex_rect(board.hover))
        if board.asked:
            ctx.open_rule(told[0][2])


def _covered(ctx: Context, where: Hex) -> bool:
    return where in occupants(ctx.world) or any(burrow.at == where for _, burrow in ctx.world.all(Burrow))


def _eggs(ctx: Context, centre: Point, side: float, count: int) -> None:
    for index in range(count):
        faces.icon(ctx.ui, "egg", (centre[0] + (index - (count - 1) / 2) * side * 0.62, centre[1]), side)


def _captions(ctx: Context, board: HexBoardView) -> None:
    plan = layout(ctx.world)
    if plan.tunnels and board.radius >= _LEGIBLE:
        xs, ys = zip(*map(board.point, plan.tunnels), strict=True)
        below = max(ys) + board.radius * 0.87 + 12
        ctx.ui.pill("Tunnel: Crawl or Recuperate only", ((min(xs) + max(xs)) / 2, below), "orange")
    if plan.escape and plan.escape.isdisjoint(occupants(ctx.world)):
        xs, ys = zip(*map(board.point, plan.escape), strict=True)
        ctx.ui.pill("Escape", (sum(xs) / len(xs), sum(ys) / len(ys)), "gold", "gold")


def egg_warning(world: World) -> str:
    """What it would cost to leave the Lair now, if anything."""
    eggs, needed = sum(eggs_of(world, explorer) for explorer in standing(world)), numbers(world).eggs_needed
    short = in_force(world, "lair.conquest") and eggs < needed
    return f"Leaving with {eggs} of {needed} eggs fails the quest." * short


def _about(ctx: Context, where: Hex) -> Iterator[tuple[str, str, str]]:
    """What is in a hex: each thing's name, what it does, and its rule."""
    world, plan, costs = ctx.world, layout(ctx.world), numbers(ctx.world).costs
    for _, token in world.all(Token):
        if token.at != where:
            continue
        if token.kind == "marker" and token.number:
            yield (
                f"Marker {token.number}",
                f"Stand here and Search ({costs['search']}+) to draw a discovery card.",
                "blackstone.search",
            )
        elif token.kind == "marker":
            yield (
                "A face-down marker",
                "It hides a hostile group, and turns over once an explorer sees it.",
                "lair.reveal",
            )
        elif token.kind == "eggs":
            yield (
                f"A cluster with {plural(token.number, 'egg')}",
                f"Stand here and Extract ({costs['extract']}+).",
                "lair.extract",
            )
        elif token.kind == "trap":
            yield "A booby trap", "The first hostile to enter stops and is attacked.", "explorer.trap"
        else:
            yield "An inferno", "Until the turn ends, anything that enters is attacked.", "explorer.inferno"
    for hostile, burrow in world.all(Burrow):
        if burrow.at == where:
            driven = "It was driven off here, and may return unharmed."
            under = "It cannot be attacked, and surfaces by its prey when it is next activated."
            told = (driven, "ambull.driven-off") if world.has(hostile, Out) else (under, "ambull.underground")
            yield f"{world.get(hostile, Model).name}'s marker", *told
    if any(portal.at == where for portal in plan.portals):
        call = (
            ""
            if plan.escape
            else f"From the hex next to it, Summon ({costs['summon']}+) the escape chamber. "
        )
        yield "A portal", f"{call}Reinforcements come in by portals.", "blackstone.summon"
    if where in plan.escape:
        yield (
            "The escape chamber",
            "The combat ends once every standing explorer, and no hostile, is inside.",
            "blackstone.escape",
        )
    if (terrain := plan.board.terrain.get(where, "")) in SOLID:
        yield f"{terrain.capitalize()} hex", "It stops movement and sight.", "blackstone.sight"
    if terrain == "ambush":
        yield "An ambush hex", "The party began here. It is now ordinary floor.", "blackstone.ambush"
    elif terrain == "maglev":
        yield "The maglev", "The party arrived here. It is now ordinary floor.", "blackstone.combat"
    elif where in plan.tunnels:
        yield "A tunnel", text_of("ambull.tunnel-actions"), "ambull.tunnel-actions"
    if any(where in edge for edge in plan.board.walls):
        yield "A wall", "The solid hexside stops movement and sight.", "blackstone.sight"
    if any(where in edge for edge in plan.board.cover):
        rule = "twist.no-cover" if in_force(world, "twist.no-cover") else "blackstone.cover"
        yield "Cover: the dashed hexside", text_of(rule), rule
    for spot in plan.board.spots:
        if spot.at == where and spot.kind in ("entrance", "tunnel-end"):
            yield (
                f"Tunnel mouth {spot.name}",
                f"The two hexes marked {spot.name} are adjacent, for explorers only.",
                "ambull.tunnel-link",
            )


def badges(ctx: Context, model: int) -> list[Badge]:
    world, card = ctx.world, card_of(ctx.world, model)
    found = [
        Badge(title_of(rule), "teal", f"icons/{art}")
        for rule, art in STATES.items()
        if has_rule(world, card, rule)
    ]
    if world.has(model, Hostile):
        whole = profile(world, model).wounds
        if damage(world, model) or world.get(model, Model).size > 2:
            found.append(_health(ctx, wounds_left(world, model), whole))
        return found
    dice = world.get(card, ActivationDice)
    eggs = eggs_of(world, card)
    slots = explorer_card(world, card).slots
    if dice.overwatch and dice.values:
        found.append(Badge("On overwatch", "blue", "icons/overwatch"))
    found += [Badge("Egg", "green", "icons/egg")] * eggs
    if hurt := counters(world, card):
        found.append(_health(ctx, slots - hurt, slots))
    return found


def _health(ctx: Context, left: int, whole: int) -> Badge:
    board = ctx.panels.board
    small = board.present(ctx) and board.camera.zoom < _LEGIBLE
    return Badge(str(left) if small else f"{left}/{whole}", "red" if left < whole else "text")
