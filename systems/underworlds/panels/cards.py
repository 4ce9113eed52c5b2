"""Cards as they are drawn: in the hand, in the list of objectives, and when read in full."""

from collections.abc import Sequence

from pygame import FRect

from systems.underworlds.components import ROUNDS, Turn
from systems.underworlds.records import Card
from systems.underworlds.reference import card_type
from systems.underworlds.rules.objectives import View, is_met, progress
from systems.window import tokens, widgets
from systems.window.column import Column
from systems.window.context import Context
from systems.window.theme import mixed
from systems.window.ui import Touch, Ui

COLOURS = {"objective": "gold", "ploy": "blue", "spell": "violet", "upgrade": "green", "ability": "muted"}
CARD_HEIGHT = 104
_NARROWEST, _WITH_ICON = 106, 145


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
    """A card that is `lit` can be played now. Its hover card keeps clear of the `headroom` above it."""
    touch = ui.touch(rect, card.name, hotkey=hotkey, barred=barred)
    if picked:
        widgets.plate(ui, rect, touch, selected=True)
    elif lit:
        ui.box(
            rect,
            mixed("raised", COLOURS[card.kind], 0.22 if touch.hovered else 0.12),
            COLOURS[card.kind],
            width=2,
        )
        ui.focus_ring(rect, touch)
    else:
        widgets.plate(ui, rect, touch)
    inner, indent = rect.inflate(-14, -8), 30 * (rect.w >= _WITH_ICON)
    if indent:
        tokens.picture(ui, card.art, FRect(inner.x - 2, inner.y + 2, 28, 28), card.name, dim=bool(barred))
    head = FRect(inner.x + indent, inner.y - 1, inner.w - indent, 19)
    ui.label("✓ " * picked + card.name, head, "entry", "muted" if barred else "text")
    line = FRect(head.x, head.bottom - 2, head.w, 16)
    if hotkey and not barred:
        ui.pill(hotkey, (rect.right - 6, rect.bottom - 7), "muted")
    words = "Playable · " * (lit and not picked) + type_line(card)
    while ui.text_width(words, "tiny") > line.w and " · " in words:
        words = words.partition(" · ")[2]
    ui.label(words, line, "tiny", COLOURS[card.kind])
    body = FRect(inner.x, inner.y + 32, inner.w, inner.h - 29)
    style = "small" if ui.text_height(card.text, body.w, "small") <= body.h else "tiny"
    lines, room = ui.wrap(card.text, body.w, style), max(1, int(body.h // ui.line_height(style)))
    text = card.text if len(lines) <= room else " ".join(lines[:room]).rsplit(" ", 1)[0] + "…"
    ui.paragraph(text, body, style, "muted" if barred else "text")
    if touch.hovered and (barred or remark or style == "tiny" or type_line(card) not in words):
        clear = rect.union(rect.move(0, -headroom))
        ui.tip(lambda column: in_full(column, card, barred or remark), clear)
    return touch


def row_of(column: Column, held: Sequence[Card]) -> Sequence[FRect]:
    """Places for a hand: one row while the cards stay readable, and as tall as its longest text."""
    across = max(1, min(max(len(held), 5), int((column.width + 6) // (_NARROWEST + 6))))
    width = min(230, (column.width + 6) / across - 6)
    longest = max((column.ui.text_height(card.text, width - 14, "tiny") for card in held), default=0)
    return column.grid(len(held), width, max(CARD_HEIGHT, longest + 38))


def standing_of(ctx: Context, seat: int, card: Card) -> tuple[str, bool]:
    """How far an objective has got, and whether it would score in this round's end phase."""
    view = View(ctx.world, seat)
    parts = (" or " if card.either else " · ").join(map(str, progress(view, card.needs)))
    if card.on:
        return parts or "Scores the moment that it happens", False
    if not is_met(view, card):
        return parts, False
    if card.scored == "third" and ctx.world.the(Turn).round < ROUNDS:
        return "Met, but it scores only in round 3", False
    return "✓ Met: scores in the end phase", True


def objective(ctx: Context, column: Column, seat: int, card: Card) -> None:
    words, met = standing_of(ctx, seat, card)

    def content(inner: Column) -> None:
        row = inner.take(20, 0)
        ctx.ui.label(card.name, FRect(row.x, row.y, row.w - 44, row.h), "strong")
        ctx.ui.label(str(card.glory), FRect(row.x, row.y, row.w - 24, row.h), "strong", "gold", "right")
        tokens.picture(ctx.ui, "underworlds/icons/glory", FRect(row.right - 20, row.y, 20, 20), "Glory")
        inner.text(f"{card_type(card)}: {card.text}", "small", "muted", gap=2)
        inner.text(words, "tag", "green" if met else "teal")

    rect = column.panel(content, border="green" if met else "line", pad=8)
    touch = ctx.ui.touch(rect, f"Objective: {card.name}")
    if touch.clicked or touch.asked:
        ctx.open_rule(card.rule)
