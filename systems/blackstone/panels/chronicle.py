"""The record of each expedition, and the summary at the end of a game."""

from functools import partial

from pygame import FRect

from ecs.components import Model
from ecs.world import World
from systems.blackstone.components import Campaign, Chronicle, Dead, Deeds, Expedition, Explorer, Out
from systems.blackstone.panels import faces
from systems.blackstone.rules.state import cards_of, explorer_card, library, party
from systems.window import tokens
from systems.window.column import Column
from systems.window.context import Context
from systems.window.dialogs import Dialog
from systems.wording import listed, plural

_ROW = 38


def entries(world: World) -> list[Expedition]:
    """Those that are over, then the one under way."""
    written, now = list(world.the(Chronicle).expeditions), world.the(Expedition)
    return written + [now] * (bool(now.party) and all(entry.number != now.number for entry in written))


def open_chronicle(ctx: Context) -> None:
    def content(column: Column) -> None:
        _entries(ctx, column)
        if not entries(ctx.world):
            column.note("Nothing is written yet. Each expedition is entered here as it goes.")

    ctx.ui.open(Dialog("The chronicle", content, width=760))


def summary(ctx: Context, column: Column) -> None:
    """Everybody who went. The expeditions are left to the chronicle, so that it all fits."""
    world = ctx.world
    went = {name for entry in entries(world) for name in entry.party}
    explorers = [entity for entity, it in world.all(Explorer) if it.pick in went or entity in party(world)]
    across = 2 if column.width >= 560 else 1
    rows = column.grid(len(explorers), (column.width + 3) / across - 3, _ROW, 3)
    for explorer, row in zip(explorers, rows, strict=True):
        _deeds(ctx, row, explorer)
    link = f"Read the chronicle of {plural(len(entries(world)), 'expedition')} (C)"
    if world.the(Campaign).mode != "combat" and column.link(link):
        open_chronicle(ctx)


def _deeds(ctx: Context, row: FRect, explorer: int) -> None:
    ui, world = ctx.ui, ctx.world
    deeds, dead = world.get(explorer, Deeds), world.has(explorer, Dead)
    ui.box(row, "ground", radius=6)
    tokens.token(ui, (row.x + 22, row.centery), 15, world.get(explorer, Model), dim=dead)
    fate = " · died" if dead else " · left behind" if world.has(explorer, Out) else ""
    words = FRect(row.x + 46, row.y, row.w - 160, 20)
    ui.label(explorer_card(world, explorer).name + fate, words, "entry", "red" if fate else "text")
    figures = f"Slain {deeds.slain} · Found {deeds.found} · Falls {deeds.falls}"
    ui.label(figures, words.move(0, 17), "small", "muted")
    faces.item_icons(ctx, cards_of(world, explorer), FRect(row.right - 112, row.centery - 12, 106, 24))


def _entries(ctx: Context, column: Column) -> None:
    for entry in reversed(entries(ctx.world)):
        column.panel(partial(_entry, ctx, entry=entry), "ground")


def _entry(ctx: Context, column: Column, entry: Expedition) -> None:
    ui, content = ctx.ui, library(ctx.world)
    head = column.take(32)
    ui.label(f"Expedition {entry.number}" + ", to the Lair" * entry.to_lair, head, "heading", "gold")
    for index, name in enumerate(reversed(entry.party)):
        model = ctx.world.get(ctx.world.named(next(iter(content.explorers[name].figures))), Model)
        centre = head.right - 16 - 36 * index, head.centery
        tokens.token(ui, centre, 15, model, dim=name in entry.fallen)
    column.text(entry.ending or f"Under way: {len(entry.cards)} of {plural(entry.length, 'card')} drawn.")
    route(ctx, column.take(34), entry)
    column.note(" · ".join(content.exploration[card].name for card in entry.cards))
    found = [
        content.items[card].name + f" × {entry.found.count(card)}" * (entry.found.count(card) > 1)
        for card in dict.fromkeys(entry.found)
    ]
    found += [
        plural(count, word) for count, word in ((entry.trail, "trail counter"), (entry.eggs, "egg")) if count
    ]
    column.note(f"Found: {listed(found) or 'nothing'}.", "text")
    if entry.fallen:
        column.note(f"Died: {listed([content.explorers[name].name for name in entry.fallen])}.", "red")


def route(ctx: Context, row: FRect, entry: Expedition) -> None:
    """An expedition's cards in a row: those drawn with their art, the rest face down."""
    ui, count = ctx.ui, max(1, entry.length, len(entry.cards))
    step = min(row.h * 5, (row.w + 4) / count)
    for index in range(count):
        rect = FRect(row.x + index * step, row.y, step - 4, row.h)
        ui.box(rect, "panel", "line", 5)
        if index >= len(entry.cards):
            lair = entry.to_lair and index == count - 1
            ui.label("Lair" if lair else str(index + 1), rect, "tag", "orange" if lair else "faint", "centre")
            continue
        record = library(ctx.world).exploration[entry.cards[index]]
        ui.art(record.art, rect, cover=True, radius=5)
        current = index == len(entry.cards) - 1 and not entry.ending
        ui.box(rect, "", "gold" if current else "line", 5, 2 if current else 1)
        if ui.touch(rect, "", focusable=False, kind="area").hovered:
            ui.tip(f"{record.name}. {record.text}", rect)
