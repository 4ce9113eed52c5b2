"""The small things that every panel draws: dice in their shapes, icons, counters and card chips."""

from collections import Counter
from collections.abc import Sequence

from pygame import FRect

from systems.blackstone.records import Item
from systems.blackstone.rules.action import Payment, pips
from systems.blackstone.rules.state import library, text_of, title_of
from systems.window import dice, tokens
from systems.window.canvas import Canvas
from systems.window.column import Column, Content, measure
from systems.window.context import Context
from systems.window.shapes import Point

DESTINY = "#7550b8"
_SHAPES = {"square": (0, "#59607c"), "triangle": (3, "#34699f"), "pentagon": (5, "#8a4a86")}
"""Each action die's corners and colour."""
_SHAPE_OF = {"d6": "square", "d8": "triangle", "d12": "pentagon"}


def square(centre: Point, side: float) -> FRect:
    return FRect(0, 0, side, side).move_to(center=centre)


def icon(ui: Canvas, name: str, centre: Point, side: float, opacity: float = 1) -> None:
    ui.art(f"icons/{name}", square(centre, side), opacity=opacity)


def _body(ui: Canvas, rect: FRect, shape: str) -> Point:
    """An action die without its symbol. Returns where the symbol goes."""
    corners, colour = _SHAPES[shape]
    grown = {0: -0.08, 3: 0.24, 5: 0.06}[corners] * rect.w
    body = rect.inflate(grown, grown).move(0, rect.h * 0.1 * (corners == 3))
    dice.die_face(ui, body, "", body=colour, corners=corners)
    return body.centerx, body.centery + body.h * (0.02 if corners else -0.02)


def rolled_die(ui: Canvas, rect: FRect, name: str, face: dice.Face) -> None:
    if name not in _SHAPES:
        dice.die_face(ui, rect, face, corners=dice.CORNERS.get(name, 0))
        return
    centre = _body(ui, rect, name)
    if face != "blank":
        icon(ui, str(face), centre, rect.w * (0.56 if name == "triangle" else 0.68))


def pool(ui: Canvas, name: str, centre: Point, side: float = 24) -> None:
    """Action dice such as "2d8", each with its number of faces."""
    if name == "-":
        ui.label("–", square(centre, side), "body", "faint", "centre")
        return
    count, _, faces = name.partition("d")
    copies = int(count or 1)
    # A pair is drawn close, so that it does not run into the next range's dice.
    side *= 1 if copies == 1 else 0.9
    for index in range(copies):
        at = centre[0] + (index - (copies - 1) / 2) * side * 0.92, centre[1]
        ui.caption(faces, _body(ui, square(at, side), _SHAPE_OF[f"d{faces}"]), side * 0.54)


def payment(ui: Canvas, rect: FRect, die: Payment, *, selected: bool = False, opacity: float = 1) -> None:
    """An activation die, or a destiny die."""
    body, ink = (DESTINY, "white") if isinstance(die, str) else ("ivory", "ink")
    dice.die_face(ui, rect, pips(die), body=body, ink=ink, selected=selected, opacity=opacity)


def die_words(die: Payment) -> str:
    return f"the destiny {pips(die)}" if isinstance(die, str) else f"your {die}"


def progress(column: Column, label: str, art: str, held: int, needed: int, carried: int = 0) -> None:
    """A row of counters: those in hand, those on their way, and the gaps still to fill."""
    ui, row = column.ui, column.take(24, 3)
    count = max(needed, min(6, held + carried))
    ui.label(label, FRect(row.x, row.y, row.w - 26 * count, row.h), "small")
    for index in range(count):
        at = row.right - 12 - 26 * (count - 1 - index), row.centery
        edge = "gold" if index < held else "muted" if index < held + carried else "line"
        ui.circle(at, 12, "gold-wash" if index < held else "well", edge, 1.5)
        icon(ui, art, at, 17, 1 if index < held else 0.75 if index < held + carried else 0.15)


def explain(ctx: Context, rule: str, beside: FRect, more: str = "") -> None:
    """A rule as a hover card."""

    def content(column: Column) -> None:
        column.text(title_of(rule), "strong", "gold")
        column.note(more, "text")
        column.note(text_of(rule))

    ctx.ui.tip(content, beside, 320)


def corner_tip(ctx: Context, content: Content, keep_clear: FRect) -> None:
    """A hover card in a corner of the board, where it hides neither the path nor the lines of sight."""
    if ctx.playing and ctx.playing.event.throws:
        return  # The dice tray is in that corner.
    width, middle = 250, ctx.middle
    card = FRect(middle.x + 10, middle.y + 8, width, measure(ctx.ui, content, width - 24) + 20)
    if card.colliderect(keep_clear):
        card.bottom = middle.bottom - 8
    ctx.ui.tip(content, FRect(middle.x, card.centery, 1, 1), width)


def item_row(column: Column, item: Item, copies: int = 1) -> None:
    ui, width = column.ui, column.width - 42
    row = column.take(max(34, 20 + ui.text_height(item.text, width, "small")))
    tokens.picture(ui, item.art, FRect(row.x, row.y + 2, 32, 32), item.name)
    name = item.name + (f" × {copies}" if copies > 1 else "")
    ui.label(name, FRect(row.x + 42, row.y, width, 20), "entry")
    ui.paragraph(item.text, FRect(row.x + 42, row.y + 20, width, 0), "small", "muted")


def item_rows(ctx: Context, column: Column, cards: Sequence[str]) -> None:
    for card, copies in Counter(cards).items():
        item_row(column, library(ctx.world).items[card], copies)


def item_icons(ctx: Context, cards: Sequence[str], rect: FRect) -> None:
    """An icon for each kind of card, with its count, and "+3" for those that do not fit. Hovering lists them."""
    if not cards:
        return
    ui, side, items = ctx.ui, rect.h, library(ctx.world).items
    kinds = list(Counter(items[card].art for card in cards).items())
    places = min(len(kinds), max(1, int(rect.w // side)))
    shown = kinds if places == len(kinds) else kinds[: places - 1]
    step = min(side + 3, rect.w / places)
    for index, (art, copies) in enumerate(shown):
        place = FRect(rect.x + index * step, rect.y, side, side)
        ui.art(art, place)
        if copies > 1:
            ui.caption(str(copies), (place.right - 4, place.bottom - 4), 14, "white")
    used = FRect(rect.topleft, (step * places, side))
    if rest := sum(copies for _, copies in kinds[len(shown) :]):
        ui.label(f"+{rest}", FRect(used.right - step, rect.y, step, side), "tag", align="centre")
    if ui.live and used.collidepoint(ui.pointer):
        ui.tip(lambda column: item_rows(ctx, column, cards), used, 320)
