"""The default staging of each kind of event."""

import math

from pygame import FRect

from ecs.events import Event
from systems.window import tokens
from systems.window.board_view import along
from systems.window.column import Column
from systems.window.context import Context, Playing, Staging
from systems.window.dialogs import sheet
from systems.window.shapes import Point
from systems.window.theme import faded

_ROLL_SECONDS = 0.45


def staging_of(event: Event) -> Staging:
    if (not event.title and not event.show) or event.show == "entered":
        return Staging()
    reading = min(4.0, 1.2 + len(event.detail) / 60)
    missed = event.luck is not None and not event.luck.rolled
    staging = {
        "move": Staging(min(1.0, 0.2 + 0.12 * len(event.path)), lands=1, sound="move"),
        "attack": Staging(0.9, lands=0.35, draw=attack, sound="miss" if missed else "hit"),
        "heal": Staging(0.7, draw=heal, sound="heal"),
        "appear": Staging(0.5, sound="appear"),
        "vanish": Staging(0.55, lands=1, sound="vanish"),
        "banner": Staging(1.1, draw=banner, sound="banner"),
        "card": Staging(reading, draw=card, sound="card", hold=True),
    }.get(event.show, Staging(0.7 if event.pop or event.throws else 0.3))
    if not event.throws:
        return staging
    seconds = staging.seconds + _ROLL_SECONDS
    return Staging(seconds, _ROLL_SECONDS / seconds, staging.lands, staging.draw, staging.sound, staging.hold)


def place_of(ctx: Context, event: Event) -> Point | None:
    """Where on the board an event happens: at its target, at its actor, or at the end of its path."""
    board = ctx.panels.board
    if not board.present(ctx):
        return None
    if spot := board.spots.get(event.target or event.actor):
        return spot[0]
    return board.point(event.path[-1]) if event.path else None


def attack(ctx: Context, playing: Playing) -> None:
    spots, event, progress = ctx.panels.board.spots, playing.event, playing.progress
    end = place_of(ctx, event)
    if end is None or event.actor not in spots:
        return
    ends, colour = [spots[event.actor][0], end], ctx.panels.tone(ctx, event)
    if playing.rolling or ctx.ui.calm:
        ctx.ui.line([along(ends, 0.15), along(ends, 0.85)], colour, 2.5, dash=8, arrow=True)
    elif progress < 0.35:
        streak = [along(ends, max(0, progress / 0.35 - 0.3)), along(ends, progress / 0.35)]
        ctx.ui.line(streak, colour, 6)
        ctx.ui.line(streak, "white", 2)
    elif progress < 0.7 and any(change.entity == event.target for change in event.changes):
        ctx.ui.glow(end, 48, faded("orange", round((0.7 - progress) * 16) / 7))


def heal(ctx: Context, playing: Playing) -> None:
    if not playing.rolling and (at := place_of(ctx, playing.event)):
        ctx.ui.glow(at, 52, faded("green", round(math.sin(playing.progress * math.pi) * 5) / 8))


def banner(ctx: Context, playing: Playing) -> None:
    ui, middle = ctx.ui, ctx.middle
    title, detail = playing.event.words(ctx.seat)
    width = min(middle.w - 40, 720)
    tall = ui.text_height(title, width, "banner") + ui.text_height(detail, width) + 28
    band = FRect(middle.x, middle.y + middle.h * 0.36 - tall / 2, middle.w, tall)
    slide = 0 if ui.calm else 60 * max(0, 1 - playing.progress * 7) ** 2
    ui.box(band, faded("well", 0.88), radius=0)
    for y in (band.top, band.bottom):
        ui.fill(FRect(band.x, y, band.w, 1), "gold")
    column = Column(ui, FRect(band.centerx - width / 2 + slide, band.y + 12, width, 0))
    column.text(title, "banner", "gold", "centre", 0)
    column.text(detail, align="centre")


def card(ctx: Context, playing: Playing) -> None:
    event, ui = playing.event, ctx.ui
    title, detail = event.words(ctx.seat)
    secret = event.aside is not None and event.aside.seat != ctx.seat

    def content(column: Column) -> None:
        if event.art and not secret:
            if "portraits/" in event.art or "icons/" in event.art:
                tokens.picture(ui, event.art, column.grid(1, 110, 110, centred=True)[0], title)
            else:
                column.art(event.art, min(column.width * 0.45, ctx.middle.h * 0.4))
        column.text(title, "title", "gold", "centre")
        column.text(detail, align="centre")

    if not playing.rolling:
        rise = 0 if ui.calm else 30 * max(0, 1 - playing.progress * playing.staging.seconds * 5) ** 2
        sheet(ui, ctx.middle.move(0, rise), "card", content, 500)


def pop(ctx: Context, playing: Playing, at: Point) -> None:
    """The event's word or two, floating up from a point."""
    if playing.landed or playing.staging.lands == 1:
        rise = 34 + (0 if ctx.ui.calm else 26 * playing.progress)
        colour = {"heal": "green", "attack": "white"}.get(playing.event.show, "gold")
        ctx.ui.caption(
            playing.event.pop, (at[0], at[1] - rise), 23, colour, min(1, (1 - playing.progress) * 6)
        )
