"""A model's whole card, and its hover card."""

from functools import partial

from pygame import FRect

from assets.rulebook import ORIGINS
from ecs.components import Model, Position
from ecs.world import World
from systems.blackstone.components import Burrow, Combat, Hostile, Inspiration, Out, Wounds
from systems.blackstone.panels import faces
from systems.blackstone.panels.pieces import STATES
from systems.blackstone.records import Column as Behaviours
from systems.blackstone.records import Side, Weapon
from systems.blackstone.reference import band_ranges, weapon_costs, weapon_traits
from systems.blackstone.rules.hostiles import COLUMN_NAMES, column_of
from systems.blackstone.rules.space import explorer_models
from systems.blackstone.rules.state import (
    card_of,
    cards_of,
    eggs_of,
    explorer_card,
    has_rule,
    library,
    name,
    profile,
    side,
    text_of,
    title_of,
    wounds_left,
)
from systems.window import tokens, widgets
from systems.window.column import Column
from systems.window.context import Context
from systems.window.theme import Colour, mixed
from systems.wording import plural

WIDTH = 880
RANGES = ("1", "2–3", "4+")
_POOL = 52


def card(ctx: Context, column: Column, model: int) -> None:
    if ctx.world.has(model, Hostile):
        _hostile(ctx, column, model)
    elif ctx.world.has(model, Model):
        _explorer(ctx, column, card_of(ctx.world, model))


def glance(ctx: Context, column: Column, model: int) -> None:
    world, holder = ctx.world, card_of(ctx.world, model)
    column.text(name(world, model), "strong", "gold", gap=2)
    if world.has(model, Hostile):
        record = profile(world, model)
        column.note(
            f"{wounds_left(world, model)} of {record.wounds} Wounds left · Move {record.move}", "text"
        )
        if applying := column_now(world, model):
            behaviours, why = applying
            column.note(f"{COLUMN_NAMES[behaviours.when]} column, as {why}:")
            column.odds(_chances(behaviours))
    else:
        face = side(world, holder)
        column.note(f"Move {face.move} · Defence {face.defence} · {_health(world, holder)}", "text")
    for rule in STATES:
        if has_rule(world, holder, rule):
            column.text(title_of(rule), "tag", "teal")
    column.text("Right-click for its card.", "tiny", "muted")


def column_now(world: World, hostile: int) -> tuple[Behaviours, str] | None:
    """The column that a hostile would roll on, once it and the explorers are all on the board."""
    placed = world.all(Combat) and all(
        world.has(model, Position) for model in (hostile, *explorer_models(world))
    )
    return column_of(world, hostile) if placed else None


def _chances(behaviours: Behaviours) -> list[tuple[str, float, Colour]]:
    lows = (0, *(high for high, _ in behaviours.bands))
    return [
        (title_of(f"behaviour.{result}"), (high - low) / 20, "orange")
        for low, (high, result) in zip(lows, behaviours.bands, strict=False)
    ]


def _health(world: World, explorer: int) -> str:
    wounds = world.get(explorer, Wounds)
    counts = (
        (wounds.light, "wound"),
        (wounds.grievous, "grievous wound"),
        (eggs_of(world, explorer), "egg"),
    )
    return ", ".join(plural(count, word) for count, word in counts if count) or "unhurt"


def _head(ctx: Context, column: Column, model: int, title: str, words: str) -> None:
    row = column.take(76)
    tokens.token(ctx.ui, (row.x + 40, row.centery), 33, ctx.world.get(model, Model))
    ctx.ui.label(title, FRect(row.x + 92, row.y + 8, row.w - 92, 34), "title", "gold")
    ctx.ui.label(words, FRect(row.x + 92, row.y + 42, row.w - 92, 22), "body", "muted")


def _origin(column: Column, origin: str, note: str) -> None:
    column.rule()
    column.text(f"{origin.capitalize()}: {ORIGINS[origin]} {note}", "tiny", "muted")


def _rule(ctx: Context, column: Column, rule: str, cost: int = 0) -> None:
    if column.link(title_of(rule) + (f" ({cost}+)" if cost else ""), "tag"):
        ctx.open_rule(rule)
    column.gap(-5)
    column.text(text_of(rule), "tiny", "muted")


def traits(column: Column, face: Side, height: float = 50) -> None:
    """Move, and the dice for defence, agility and vitality."""
    ui, cells = column.ui, column.cells(4, height, 4)
    figures = {"Move": "", "Defence": face.defence, "Agility": face.agility, "Vitality": face.vitality}
    for (label, dice), cell in zip(figures.items(), cells, strict=True):
        ui.box(cell, "well", radius=6)
        centre = cell.centerx, cell.y + (height - 16) / 2 + 1
        if dice:
            faces.pool(ui, dice, centre, 23)
        else:
            ui.caption(str(face.move), centre, 19)
        ui.label(label, FRect(cell.x, cell.bottom - 18, cell.w, 16), "tiny", "muted", "centre")


def _weapons(column: Column, weapons: list[Weapon], costs: bool) -> None:
    ui, head = column.ui, column.take(16, 2)
    left = head.right - 3 * _POOL
    ui.label("Weapon, and its dice by range", head, "tiny", "faint")
    for index, words in enumerate(RANGES):
        ui.label(words, FRect(left + index * _POOL, head.y, _POOL, head.h), "tiny", "faint", "centre")
    for weapon in weapons:
        notes = (weapon_costs(weapon) if costs else []) + weapon_traits(weapon)
        note, room = ", ".join(notes), left - head.x
        row = column.take(max(28, 20 + ui.text_height(note, room, "tiny")), 4)
        ui.label(weapon.name, FRect(row.x, row.y + (0 if note else 4), room, 20), "entry")
        ui.paragraph(note, FRect(row.x, row.y + 19, room, 0), "tiny", "muted")
        for index, dice in enumerate(weapon.dice):
            faces.pool(ui, dice, (left + (index + 0.5) * _POOL, row.y + 15), 22)
    column.gap(2)


def _explorer(ctx: Context, column: Column, explorer: int) -> None:
    world, record = ctx.world, explorer_card(ctx.world, explorer)
    inspiration, ship = world.get(explorer, Inspiration), library(world).ships[record.ship].name
    state = f"{_health(world, explorer)} · {inspiration.points} inspiration"
    _head(ctx, column, explorer, record.name, f"{record.role} · {ship} · {state}")

    def face(inner: Column, title: str, shown: Side, up: bool) -> None:
        inner.text(title + " · face up" * up, "strong", "gold" if up else "muted")
        traits(inner, shown)
        _weapons(inner, list(shown.weapons.values()), costs=True)
        for rule, cost in shown.abilities.items():
            _rule(ctx, inner, rule, cost)

    with column.split(1, 1, gap=10) as parts:
        for part, title, shown in zip(
            parts, ("Normal", "Inspired"), (record.normal, record.inspired), strict=True
        ):
            up = inspiration.inspired == (title == "Inspired")
            part.panel(partial(face, title=title, shown=shown, up=up), "ground", "gold" if up else "line")
    column.text(f"Secret agenda, which inspires at once: {record.agenda.text}", "small")
    if cards := cards_of(world, explorer):
        column.heading("Cards held")
        faces.item_rows(ctx, column, cards)
    _origin(column, record.origin, record.note)


def _hostile(ctx: Context, column: Column, hostile: int) -> None:
    world, record = ctx.world, profile(ctx.world, hostile)
    state = "slain" if world.has(hostile, Out) else "underground" if world.has(hostile, Burrow) else ""
    facts = [
        record.size.capitalize(),
        f"Move {record.move}",
        f"Defence {record.defence}" * (record.defence != "-"),
    ]
    facts += [f"{wounds_left(world, hostile)} of {record.wounds} Wounds left", state]
    _head(ctx, column, hostile, name(world, hostile), " · ".join(filter(None, facts)))
    widgets.bar(ctx.ui, column.take(6), wounds_left(world, hostile) / record.wounds, "red")
    _table(ctx, column, hostile)
    with column.split(1, 1) as (left, right):
        _weapons(left, list(record.weapons.values()), costs=False)
        rules = [*record.rules, *(rule for rule in STATES if has_rule(world, hostile, rule))]
        for rule in rules:
            _rule(ctx, left if left.y < right.y else right, rule)
    _origin(column, record.origin, record.note)


def _table(ctx: Context, column: Column, hostile: int) -> None:
    ui, world = ctx.ui, ctx.world
    weapon = world.get(hostile, Hostile).weapon
    columns = [each for each in profile(world, hostile).columns if each.weapon in ("", weapon)]
    lit, why = column_now(world, hostile) or (None, "")
    column.text("Behaviour: a d20 in the leftmost column that applies", "strong", "gold")
    rows = max(len(each.bands) for each in columns)
    for each, cell in zip(columns, column.cells(len(columns), 34 + 23 * rows), strict=True):
        now = each == lit
        ui.box(cell, "gold-wash" if now else "ground", "gold" if now else "line", width=2 if now else 1)
        ui.label(
            COLUMN_NAMES[each.when],
            FRect(cell.x + 10, cell.y + 5, cell.w - 20, 22),
            "entry",
            "gold" if now else "text",
        )
        for index, (rolls, result) in enumerate(band_ranges(each.bands)):
            row, rule = FRect(cell.x + 4, cell.y + 29 + 23 * index, cell.w - 8, 23), f"behaviour.{result}"
            touch = ui.touch(row, f"{COLUMN_NAMES[each.when]} {rolls}")
            if touch.hovered:
                ui.box(row, mixed("panel", "white", 0.1), radius=5)
                faces.explain(ctx, rule, row)
            if touch.clicked or touch.asked:
                ctx.open_rule(rule)
            ui.label(rolls, FRect(row.x + 6, row.y, 44, row.h), "small", "muted")
            ui.label(
                title_of(rule),
                FRect(row.x + 52, row.y, row.w - 54, row.h),
                "small",
                "text" if now else "muted",
            )
    now_words = f"Now: {COLUMN_NAMES[lit.when]}, as {why}. " if lit else ""
    column.note(f"{now_words}Point at a behaviour to read it, or click it for its origin.", "text")
