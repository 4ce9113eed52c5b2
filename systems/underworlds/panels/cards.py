"""Cards as they are drawn: in the hand, in the list of objectives, and when read in full."""

import functools
import re
from collections.abc import Sequence

from pygame import FRect

from systems.underworlds.components import ROUNDS, Turn
from systems.underworlds.records import Card
from systems.underworlds.reference import card_type
from systems.underworlds.rules.objectives import MEASURES, Progress, View, is_met, progress
from systems.window import fonts, tokens, widgets
from systems.window.column import GAP, Column, measure
from systems.window.context import Context, Playing
from systems.window.theme import mixed
from systems.window.ui import Touch, Ui

COLOURS = {"objective": "gold", "ploy": "blue", "spell": "violet", "upgrade": "green", "ability": "muted"}
_HEAD, _PAD = 37, 7
_NARROWEST, _WITH_ICON, _WIDEST = 104, 150, 230
_LINES = 4, 5, 6
"""How many lines of text a row of the hand may have, in order of preference."""


def type_line(card: Card) -> str:
    return card_type(card) + f" · {card.glory} glory" * bool(card.glory)


def in_full(column: Column, card: Card, remark: str = "") -> None:
    column.text(card.name, "strong", "gold", gap=1)
    column.text(type_line(card), "tag", COLOURS[card.kind], gap=3)
    column.text(card.text, "small")
    column.note(remark, "orange")


def card_face(
    ui: Ui,
    rect: FRect,
    card: Card,
    *,
    lit: bool = False,
    picked: bool = False,
    barred: str = "",
    remark: str = "",
    headroom: float = 0,
    hotkey: str = "",
) -> Touch:
    """A card that is `lit` can be played now. Its hover card keeps clear of the `headroom` above it.

    A `remark` takes the place of its type. Text that has no room is left to the hover card.
    """
    touch, colour = ui.touch(rect, card.name, hotkey=hotkey, barred=barred), COLOURS[card.kind]
    if not ui.shows(rect):
        return touch
    if picked:
        widgets.plate(ui, rect, touch, selected=True)
    else:
        tint = 0 if barred else 0.06 + 0.12 * lit + 0.08 * touch.hovered
        edge = colour if lit else "line" if barred else mixed("panel", colour, 0.4)
        ui.box(rect, mixed("panel", colour, tint), edge, width=2.5 if lit else 1)
        ui.focus_ring(rect, touch)
    inner, title = rect.inflate(-2 * _PAD, -6), "✓ " * picked + card.name
    indent = 30 * (rect.w >= _WITH_ICON and rect.h >= _HEAD)
    if indent:
        tokens.picture(ui, card.art, FRect(inner.x - 2, inner.y + 2, 28, 28), card.name, dim=bool(barred))
    head = FRect(inner.x + indent, inner.y, inner.w - indent, 19)
    line = FRect(head.x, head.bottom - 3, head.w, 16)
    keyed = line if rect.h >= _HEAD else head
    if hotkey and not barred:
        ui.pill(hotkey, (inner.right - 7, keyed.centery + 2), "text")
        keyed.w -= 19
    ui.label(title, head, "entry", "muted" if barred else "text")
    words = remark or type_line(card)
    while ui.text_width(words, "tiny") > line.w and " · " in words:
        words = words.partition(" · ")[2].removeprefix("or ")
    ui.label(words * (rect.h >= _HEAD), line, "tiny", colour)
    whole = height_of(ui, card, rect.w) <= rect.h + 1
    if whole:
        ui.paragraph(card.text, inner.move(0, _HEAD - 3), "small", "muted" if barred else "text")
    if touch.hovered and (barred or not whole or words != type_line(card)):
        clear = rect.union(rect.move(0, -headroom))
        ui.tip(lambda column: in_full(column, card, barred or remark), clear)
    return touch


def height_of(ui: Ui, card: Card, width: float) -> float:
    return _HEAD + ui.text_height(card.text, width - 2 * _PAD, "small") + 4


@functools.lru_cache(maxsize=512)
def _text_width(text: str, font: tuple[str, int], scale: float, lines: int) -> int:
    """The least width of a card whose text takes so many lines."""
    for width in range(_NARROWEST, 2 * _WIDEST, 6):
        if len(fonts.wrapped(text, *font, int((width - 2 * _PAD) * scale))) <= lines:
            break
    return width


def _width_of(ui: Ui, card: Card, lines: int) -> float:
    named = ui.text_width(f"✓ {card.name}", "entry") * 0.8 + 2 * _PAD
    return max(named, _text_width(card.text, ui.font("small"), ui.scale, lines))


def row_of(column: Column, held: Sequence[Card]) -> list[FRect]:
    """Places for a hand. A wordy card is wider, and a hand that is too big for one row gets more."""
    ui, room = column.ui, column.width - GAP * (len(held) - 1)
    for lines in _LINES:
        widths = [_width_of(ui, it, lines) for it in held]
        if sum(widths) <= room:
            break
    else:
        if half := len(held) // 2:
            return row_of(column, held[:-half]) + row_of(column, held[-half:])
    # Spare room goes to the narrowest, so that the cards are as alike as they can be.
    wide = sorted(widths, reverse=True)
    even = min([_WIDEST, *((room - sum(wide[:count])) // (len(wide) - count) for count in range(len(wide)))])
    widths = [min(max(even, it), column.width) for it in widths]
    tallest = max((height_of(ui, card, it) for card, it in zip(held, widths, strict=True)), default=0)
    strip, places = column.take(max(tallest, _HEAD + 4 + _LINES[0] * ui.line_height("small"))), list[FRect]()
    for width in widths:
        places.append(FRect(places[-1].right + GAP if places else strip.x, strip.y, width, strip.h))
    return places


def stack_of(rect: FRect, count: int) -> list[FRect]:
    """Places for a hand's names, one above another."""
    step = min(_HEAD + 10, (rect.h + 4) / max(1, count))
    return [FRect(rect.x, rect.y + number * step, rect.w, step - 4) for number in range(count)]


def _count_words(part: Progress) -> str:
    if part.need.none or part.need.least > 1:
        return re.sub(r" of (?=\d+$)", "\u00a0of\u00a0", str(part))
    return f"{MEASURES[part.need.count].label}: {'yes' if part.met else 'no'}"


def standing_of(ctx: Context, seat: int, card: Card) -> tuple[str, bool]:
    """How far an objective has got, and whether it would score in this round's end phase."""
    view = View(ctx.world, seat)
    telling = (it for it in progress(view, card.needs) if not (it.need.count == "survivors" and it.met))
    # What is still lacking comes last, where a narrow card keeps it.
    ordered = sorted(telling, key=lambda it: not it.met)
    parts = (" · or " if card.either else " · ").join(map(_count_words, ordered))
    if card.on:
        return parts or "Scores the moment that it happens", False
    if not is_met(view, card):
        return parts, False
    if card.scored == "third" and ctx.world.the(Turn).round < ROUNDS:
        return "Met, but it scores only in round 3", False
    return "✓ Met: scores in the end phase", True


def objective(ctx: Context, column: Column, seat: int, card: Card, brief: bool = False) -> None:
    """A `brief` one leaves its timing to its hover card."""
    words, met = standing_of(ctx, seat, card)

    def content(inner: Column) -> None:
        row = inner.take(20, 0)
        ctx.ui.label(card.name, FRect(row.x, row.y, row.w - 44, row.h), "strong")
        ctx.ui.label(str(card.glory), FRect(row.x, row.y, row.w - 24, row.h), "strong", "gold", "right")
        tokens.picture(ctx.ui, "underworlds/icons/glory", FRect(row.right - 20, row.y, 20, 20), "Glory")
        inner.text(f"{card_type(card)}: " * (not brief) + card.text, "small", "muted", gap=0 if brief else 2)
        inner.text(words, "tag", "green" if met else "teal")

    rect = column.panel(content, border="green" if met else "line", pad=4 if brief else 8)
    touch = ctx.ui.touch(rect, f"Objective: {card.name}")
    if touch.clicked or touch.asked:
        ctx.open_rule(card.rule)
    elif brief and touch.hovered:
        ctx.ui.tip(lambda inner: in_full(inner, card), rect)


def listed(column: Column, held: Sequence[Card]) -> None:
    """Cards to read, in as little room as they can take."""
    for card in held:
        column.text(card.name, "tag", COLOURS[card.kind], gap=-1)
        column.text(card.text, "small", gap=3)


def announce(ctx: Context, playing: Playing) -> None:
    """A card that is played or scored, on a slip at the foot of the board, which stays in view."""
    ui, event = ctx.ui, playing.event
    title, detail = event.words(ctx.seat)

    def content(column: Column) -> None:
        column.text(title, "heading", "gold", gap=0)
        column.text(detail, "small")

    width = min(560, ctx.middle.w - 16)
    slip = FRect(0, 0, width, max(64, measure(ui, content, width - 80) + 16))
    slip.midbottom = ctx.middle.centerx, ctx.middle.bottom - 4
    ui.box(slip, "panel", ctx.panels.tone(ctx, event), width=2)
    tokens.picture(ui, event.art, FRect(slip.x + 8, slip.centery - 26, 52, 52), title)
    content(Column(ui, FRect(slip.x + 68, slip.y + 8, width - 80, 0)))
