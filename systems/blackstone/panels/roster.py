"""Picking the party, and passing cards between explorers."""

from functools import partial

from pygame import FRect

from ecs.components import Model
from ecs.decisions import Decision, Subset
from systems.blackstone.components import Campaign, Dead, Explorer
from systems.blackstone.panels import cards, faces, prompts
from systems.blackstone.rules.state import (
    card_name,
    cards_of,
    explorer_card,
    key,
    library,
    living,
    party,
    title_of,
)
from systems.window import choices, tokens, widgets
from systems.window.column import Column, scroll
from systems.window.context import Context
from systems.window.ui import UNTOUCHED
from systems.window.widgets import Button
from systems.wording import listed

PASSING = ("pass-card", "pass-to")
_CARD_HEIGHT, _SLIM_CARD = 268, 104


def keep_the_last_party(ctx: Context) -> None:
    went = {key(ctx.world, explorer) for explorer in party(ctx.world)}
    ctx.picked[:] = [
        index for index, choice in enumerate(choices.choices_of(ctx.decision)) if choice.value in went
    ]


def draw(ctx: Context, rect: FRect) -> None:
    """The cards of all the explorers. Those who go are lit."""
    ui, world, offered = ctx.ui, ctx.world, choices.choices_of(ctx.decision)
    picking = ctx.decision is not None and ctx.decision.kind == "party"
    going = [world.named(offered[index].value) for index in ctx.picked] if picking else party(world)
    explorers, area = [explorer for explorer, _ in world.all(Explorer)], rect.inflate(-28, -20)
    slim = ctx.cramped
    across = 4 if area.w > 900 or slim else 2
    digits = {world.named(it.value): choices.hotkey(n) for n, it in enumerate(offered)} if picking else {}
    with scroll(ui, "roster", area) as column:
        height = max(_SLIM_CARD if slim else _CARD_HEIGHT, min(330, (area.h - 9) / 2))
        places = column.grid(len(explorers), (area.w - 8 * (across - 1)) / across, height, 8)
        for explorer, place in zip(explorers, places, strict=True):
            dead = world.has(explorer, Dead)
            touch = ui.touch(
                place,
                explorer_card(world, explorer).name,
                hotkey=digits.get(explorer, ""),
                barred="The dead stay behind." * (dead and picking),
            )
            widgets.plate(ui, place, touch, selected=explorer in going, barred=dead)
            ui.label(digits.get(explorer, ""), FRect(place.x + 7, place.y + 3, 14, 16), "tiny", "muted")
            if slim:
                _portrait(ctx, place, explorer)
                if touch.hovered:
                    ui.tip(partial(_face, ctx, explorer=explorer, spare=0), place, 290)
            else:
                _face(ctx, Column(ui, place.inflate(-20, -16)), explorer, height - _CARD_HEIGHT)
                held = FRect(place.x + 10, place.bottom - 30, place.w - 90, 24)
                faces.item_icons(ctx, cards_of(world, explorer), held)
            if dead or explorer in going:
                words, colour = ("Dead", "red") if dead else ("Going", "gold")
                ui.pill(
                    words, (place.centerx if slim else place.right - 38, place.bottom - 16), colour, colour
                )
            if touch.asked or (touch.clicked and not (picking and prompts.choose_model(ctx, explorer))):
                ctx.inspect(explorer)


def _portrait(ctx: Context, rect: FRect, explorer: int) -> None:
    ui, world, radius = ctx.ui, ctx.world, min(rect.w - 30, rect.h - 56) / 2
    centre = rect.centerx, rect.y + 7 + radius
    tokens.token(ui, centre, radius, world.get(explorer, Model), dim=world.has(explorer, Dead))
    name = FRect(rect.x + 4, centre[1] + radius + 2, rect.w - 8, 20)
    ui.label(card_name(world, explorer), name, "entry", "gold", "centre")


def _face(ctx: Context, column: Column, explorer: int, spare: float) -> None:
    ui, world, record = ctx.ui, ctx.world, explorer_card(ctx.world, explorer)
    head = column.take(72 + min(24, spare))
    radius = head.h / 2 - 3
    tokens.token(
        ui,
        (head.x + radius + 1, head.centery),
        radius,
        world.get(explorer, Model),
        dim=world.has(explorer, Dead),
    )
    words = FRect(head.x + head.h + 4, head.y + min(24, spare) / 2, head.w - head.h - 4, 24)
    ui.label(record.name, words, "heading", "gold")
    ui.paragraph(record.role, words.move(0, 25), "small", "muted")
    cards.traits(column, record.normal, 46)
    column.gap(-4)
    ranges = column.take(14, 0)
    ui.label("At range", ranges, "tiny", "muted")
    for index, band in enumerate(cards.RANGES):
        ui.label(
            band, FRect(ranges.right - 117 + 40 * index, ranges.y, 40, ranges.h), "tiny", "muted", "centre"
        )
    for weapon in record.normal.weapons.values():
        row = column.take(20, 0)
        ui.label(weapon.name, FRect(row.topleft, (row.w - 116, row.h)), "small")
        for index, dice in enumerate(weapon.dice):
            faces.pool(ui, dice, (row.right - 97 + 40 * index, row.centery), 17)
    column.gap(2)
    column.text(", ".join(map(title_of, record.normal.abilities)), "tiny", "teal", gap=2)
    column.text(f"{record.slots} activation dice · {library(world).ships[record.ship].name}", "tiny", "muted")


def confirm(ctx: Context, column: Column, domain: Subset) -> None:
    picked = tuple(domain.choices[index].value for index in ctx.picked)
    names = listed([card_name(ctx.world, ctx.world.named(value)) for value in picked])
    missing = domain.least - len(picked)
    spec = Button(
        "Confirm the party",
        names or f"pick {missing}",
        "enter",
        f"pick {missing} more" * bool(missing),
        primary=True,
    )
    if column.pick([spec], least=380, most=380) == 0:
        ctx.answer(picked)
    column.note("Click a card to take or leave that explorer. Right-click it to read both of its sides.")


def passing(ctx: Context, rect: FRect, decision: Decision) -> None:
    """Everybody's cards: click one, then whoever takes it."""
    ui, world = ctx.ui, ctx.world
    holders = party(world) if world.the(Campaign).stage == "leader" else living(world)
    area = rect.inflate(-28, -20)
    with scroll(ui, "passing", area) as column:
        for holder in holders:
            held = list(dict.fromkeys(cards_of(world, holder)))
            across = max(1, int((area.w - 200) // 186))
            row = column.take(14 + 48 * max(1, -(-len(held) // across)))
            takes = decision.kind == "pass-to" and decision.about[0] != key(world, holder)
            touch = ui.touch(row, f"Give to {card_name(world, holder)}") if takes else UNTOUCHED
            widgets.plate(ui, row, touch, barred=not takes)
            tokens.token(ui, (row.x + 32, row.y + 31), 22, world.get(holder, Model))
            ui.label(card_name(world, holder), FRect(row.x + 64, row.y + 8, 126, 46), "heading")
            inner = Column(ui, FRect(row.x + 194, row.y + 9, row.w - 194, 0))
            for card, place in zip(held, inner.grid(len(held), 182, 44, 4), strict=True):
                _held_card(ctx, place, decision, holder, card)
            if not held:
                ui.label("No cards", FRect(inner.x, row.y, 100, row.h), "italic", "faint")
            if touch.clicked:
                prompts.choose_model(ctx, holder)


def _held_card(ctx: Context, rect: FRect, decision: Decision, holder: int, card: str) -> None:
    ui, world = ctx.ui, ctx.world
    item = library(world).items[card]
    copies = cards_of(world, holder).count(card)
    value = (key(world, holder), card)
    touch = (
        ui.touch(rect, f"{item.name} of {card_name(world, holder)}")
        if decision.kind == "pass-card"
        else UNTOUCHED
    )
    widgets.plate(ui, rect, touch, selected=decision.about == value)
    ui.art(item.art, FRect(rect.x + 6, rect.y + 8, 28, 28))
    ui.label(
        item.name + f" × {copies}" * (copies > 1), FRect(rect.x + 39, rect.y, rect.w - 43, rect.h), "tag"
    )
    if touch.hovered:
        ui.tip(item.text, rect)
    if touch.clicked:
        ctx.answer(value)
