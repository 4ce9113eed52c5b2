"""How this game's own events are shown: turns, deployment, and the drama of the Ambull and its lair."""

import dataclasses
import math

from pygame import FRect

from ecs.components import TABLE, Position
from ecs.events import Event
from ecs.world import World
from systems.blackstone.components import Combat, Hostile, Token
from systems.blackstone.panels import faces, party, pieces
from systems.blackstone.panels.cards import column_now
from systems.blackstone.records import Column as Behaviours
from systems.blackstone.reference import band_ranges
from systems.blackstone.rules.hostiles import COLUMN_NAMES
from systems.blackstone.rules.state import has_rule, title_of
from systems.blackstone.rules.state import party as party_of
from systems.window import stagings
from systems.window.board_view import along
from systems.window.column import Column, measure
from systems.window.context import Context, Playing, Staging
from systems.window.hex_view import HexBoardView
from systems.window.shapes import Point, around
from systems.window.theme import Colour, faded

_FINDS = ("blackstone.discovery", "ambull.discovery-deck", "ambull.trail", "ambull.databank")
_ENVELOPE_OPENS = 0.55
_COMMENTARY = 62


def stage(ctx: Context, event: Event) -> Staging:
    staging, cry = _look(ctx, event), _cry(ctx.world, event)
    return dataclasses.replace(staging, sound=cry) if cry else staging


def _is_ambull(world: World, model: int) -> bool:
    return world.has(model, Hostile) and has_rule(world, model, "ambull.hulking-creature")


def _cry(world: World, event: Event) -> str:
    """The Ambull's own sound for an event, if it makes one."""
    if _is_ambull(world, event.target) and event.pop.startswith("Grievous"):
        return "bellow"
    if not _is_ambull(world, event.actor):
        return ""
    if event.show == "attack":
        return "maul" if event.blow else "snarl"
    if event.show == "burrow" or (event.show == "banner" and event.rule == "ambull.driven-off"):
        return "burrow"
    return "roar" if event.show in ("surface", "appear") else ""


def _look(ctx: Context, event: Event) -> Staging:
    usual, fighting = stagings.staging_of(event), ctx.world.has(TABLE, Combat)
    reading = min(3.5, 1.2 + len(event.detail) / 70)
    if own := _OWN.get(event.show):
        return own
    if event.show == "card":
        return dataclasses.replace(usual, draw=None)
    if event.show == "banner":
        return _lasting(usual, reading)
    if event.rule == "lair.extract" and event.path:
        return Staging(1.5, lands=0.55, draw=_egg, sound="card")
    if event.rule in _FINDS and event.art:
        return Staging(reading, draw=_notice, sound="card")
    if event.throws and event.throws[0].label == "Event":
        return dataclasses.replace(_lasting(usual, reading), draw=_notice)
    if event.rule == "blackstone.expedition" and event.title:
        return Staging(reading, draw=_notice, sound="banner", hold=True)
    return usual if fighting or not event.title else _lasting(usual, 0.9)


def _lasting(staging: Staging, seconds: float) -> Staging:
    """The same, with this long after its dice have settled."""
    rolling = staging.seconds * staging.lead
    return dataclasses.replace(staging, seconds=rolling + seconds, lead=rolling / (rolling + seconds))


def _steps(share: float, count: int = 10) -> float:
    """Sizes and fades go in steps, so that few pictures have to be kept."""
    return round(min(1, max(0, share)) * count) / count


def resized(ctx: Context) -> list[int]:
    """The models that are burrowing, surfacing or deploying."""
    event = None if ctx.playing is None or ctx.ui.calm else ctx.playing.event
    if event is None or event.show not in ("burrow", "surface", "deploy"):
        return []
    arrivals = [change.entity for change in event.changes if change.kind is Position]
    return arrivals if event.show == "deploy" else [event.actor]


def resize_tokens(ctx: Context, board: HexBoardView) -> None:
    """Tokens sink as they burrow, and grow as they surface or deploy. Call it before they are drawn."""
    if (playing := ctx.playing) is None:
        return
    show, progress = playing.event.show, playing.progress
    for number, model in enumerate(resized(ctx)):
        if model in board.spots:
            (x, y), radius = board.spots[model]
            grown = (progress - 0.4) * 4 if show == "surface" else progress * 4 - 0.4 * min(number, 5)
            size = _steps(1 - progress if show == "burrow" else grown)
            shake = 0 if show == "deploy" else 4 * math.sin(progress * 60) * (1 - progress)
            board.spots[model] = (x + shake, y), max(3, radius * size)


def _hex(ctx: Context, playing: Playing) -> tuple[Point, float] | None:
    board = ctx.panels.board
    return (board.point(playing.event.path[-1]), board.camera.zoom) if board.present(ctx) else None


def _ripple(ctx: Context, centre: Point, radius: float, progress: float, colour: Colour) -> None:
    share = 0.5 if ctx.ui.calm else _steps(progress * 2 % 1)
    ctx.ui.circle(centre, radius * (0.6 + 0.9 * share), "", faded(colour, 1 - share), 4)


def _headline(ctx: Context, words: str, colour: Colour) -> None:
    ui = ctx.ui
    rect = FRect(0, ctx.middle.y + 12, min(ctx.middle.w - 20, ui.text_width(words, "title") + 44), 44)
    rect.centerx = ctx.middle.centerx
    if ctx.playing and ctx.panels.board.point(ctx.playing.event.path[-1])[1] < ctx.middle.centery:
        rect.bottom = ctx.middle.bottom - 12
    ui.box(rect, faded("well", 0.92), colour, 22, 2)
    ui.label(words, rect.inflate(-24, 0), "title", colour, "centre")


def _reveal(ctx: Context, playing: Playing) -> None:
    if found := _hex(ctx, playing):
        (centre, radius), where = found, playing.event.path[-1]
        number = next(
            (it.number for _, it in ctx.world.all(Token) if it.kind == "marker" and it.at == where), 0
        )
        turned = min(1, max(0, (playing.progress - 0.15) * 2))
        squeeze = 1 if ctx.ui.calm else max(0.1, _steps(abs(math.cos(turned * math.pi))))
        ctx.ui.glow(centre, radius * 1.8, faded("teal", 0.6))
        _ripple(ctx, centre, radius, playing.progress, "teal")
        pieces.marker(ctx, centre, radius * 2.6, number, squeeze)
        _headline(ctx, playing.event.title if playing.landed else "Something stirs…", "teal")


def _deploy(ctx: Context, playing: Playing) -> None:
    if found := _hex(ctx, playing):
        _ripple(ctx, *found, playing.progress, "red")
        _headline(ctx, playing.event.title, "red")


def _chamber(ctx: Context, playing: Playing) -> None:
    if found := _hex(ctx, playing):
        ctx.ui.glow(found[0], found[1] * 2.4, faded("gold", _steps(0.8 - playing.progress * 0.8)))
        _ripple(ctx, *found, playing.progress, "gold")
        _headline(ctx, "The escape chamber is here: get everyone inside", "gold")


def _eruption(ctx: Context, playing: Playing) -> None:
    """Rubble flies from the hex where something goes under or comes up."""
    if found := _hex(ctx, playing):
        (centre, radius), ui = found, ctx.ui
        flown = (
            max(0, playing.progress - 0.35) / 0.65 if playing.event.show == "surface" else playing.progress
        )
        if playing.event.show == "surface" and not playing.landed:
            faces.icon(ui, "burrow", centre, radius * (0.5 + _steps(playing.progress * 2.5)))
        _ripple(ctx, centre, radius, playing.progress, "orange")
        for rock in range(0 if ui.calm or not flown else 16):
            far = radius * (0.6 + flown * (0.7 + rock * 7 % 5 * 0.25))
            at, size = around(centre, far, rock * 137.5), radius * (0.08 + rock % 3 * 0.04) * (1 - flown)
            corners = [around(at, size, 72 * corner + rock * 40 + flown * 300) for corner in range(5)]
            ui.polygon(corners, "#9a6a3c" if rock % 2 else "#c89458")
        _headline(ctx, playing.event.title, "orange")


def _egg(ctx: Context, playing: Playing) -> None:
    """The egg flies off the board, towards the card of whoever took it."""
    if (found := _hex(ctx, playing)) and not playing.landed and not ctx.ui.calm:
        seat = party_of(ctx.world).index(playing.event.actor)
        card = ctx.middle.x, ctx.middle.y + 90 + seat * (party.CARD_HEIGHT + 6)
        at = along([found[0], card], (playing.progress / playing.staging.lands) ** 2)
        ctx.ui.glow(at, 52, faded("green", 0.6))
        faces.icon(ctx.ui, "egg", at, 56)
    _headline(ctx, f"{playing.event.title}: it covers a die", "green")


def _notice(ctx: Context, playing: Playing) -> None:
    """A small card at the foot of the middle, which leaves the board in view."""
    if playing.rolling:
        return
    ui, event, width = ctx.ui, playing.event, min(560, ctx.middle.w - 24)
    indent = 92 if event.art else 18

    def words(column: Column) -> None:
        column.text(event.title, "heading", "gold", gap=2)
        column.text(event.detail)

    rect = FRect(0, 0, width, max(84 * bool(event.art), measure(ui, words, width - indent - 18) + 26))
    rect.midbottom = ctx.middle.centerx, ctx.middle.bottom - 14
    if not ctx.panels.board.present(ctx):
        rect.centery = ctx.middle.y + ctx.middle.h * 0.3
    ui.box(rect, faded("panel", 0.97), "gold", 12, 2)
    ui.art(event.art, faces.square((rect.x + 46, rect.centery), 62))
    words(Column(ui, FRect(rect.x + indent, rect.y + 12, width - indent - 18, 0)))


def commentary(ctx: Context, column: Column) -> None:
    """In the action bar, while nobody is asked: the reasons for the event that is being shown."""
    rect, playing = column.take(_COMMENTARY), ctx.playing
    if playing is None or playing.staging.hold:
        return
    event = playing.event
    rolls = event.throws and event.throws[0].label in COLUMN_NAMES.values()
    if rolls and (applying := column_now(ctx.world, event.actor)):
        _behaviour(ctx, rect, playing, *applying)
    elif not playing.rolling and playing.staging.draw not in (_notice, stagings.banner):
        with ctx.ui.clip(rect):
            ctx.ui.paragraph(event.detail, rect)


def _behaviour(ctx: Context, rect: FRect, playing: Playing, column: Behaviours, why: str) -> None:
    """The column that a hostile rolls on, with the band that came up."""
    ui, x = ctx.ui, rect.x
    ui.label(f"{COLUMN_NAMES[column.when]} column, as {why}.", FRect(rect.topleft, (rect.w, 22)))
    rolled = int(playing.event.throws[0].dice[0][1])
    came_up = sum(highest < rolled for highest, _ in column.bands)
    for index, (rolls, result) in enumerate(band_ranges(column.bands)):
        words, lit = f"{rolls}  {title_of(f'behaviour.{result}')}", index == came_up and not playing.rolling
        cell = FRect(x, rect.y + 27, ui.text_width(words, "entry") + 24, 30)
        ui.box(cell, "gold" if lit else "panel", "line", 6)
        ui.label(words, cell, "entry", "ink" if lit else "muted", "centre")
        x = cell.right + 5


def _envelope(ctx: Context, playing: Playing) -> None:
    """The sealed envelope grows and shakes; then what is in it takes the screen."""
    if playing.landed:
        return
    ui, share = ctx.ui, playing.progress / _ENVELOPE_OPENS
    ui.fill(ctx.middle, "well")
    x, y = ctx.middle.center
    x += 0 if ui.calm else 7 * math.sin(share * 70) * max(0, share - 0.5)
    ui.glow((x, y), 240, faded("gold", 0.2 + 0.5 * _steps(share, 5)))
    faces.icon(ui, "envelope", (x, y), 260 if ui.calm else 140 + 120 * _steps(share * 3))
    ui.caption("The sealed envelope", (ctx.middle.centerx, y + 170), 28, "gold")


_OWN = {
    "turn": Staging(0.9, draw=stagings.banner, sound="banner"),
    "reveal": Staging(1.7, lands=0.4, draw=_reveal, sound="card"),
    "deploy": Staging(1.2, draw=_deploy, sound="appear"),
    "chamber": Staging(1.8, draw=_chamber, sound="banner"),
    "burrow": Staging(1.4, lands=1, draw=_eruption, sound="vanish"),
    "surface": Staging(1.6, lands=0.4, draw=_eruption, sound="chitter"),
    "envelope": Staging(4.5, lands=_ENVELOPE_OPENS, draw=_envelope, sound="card", hold=True),
}
