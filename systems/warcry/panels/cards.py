"""Fighters' cards, ability dice, the warbands and the score."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from pygame import FRect

from ecs.components import Model
from maps.mat import inches
from systems.warcry import components as c
from systems.warcry.content import bundled
from systems.warcry.panels import token_marks
from systems.warcry.records import SETS, Card
from systems.warcry.reference import decline_text, weapon_text
from systems.warcry.rules import activations, field, victory
from systems.window import dice, tokens, widgets
from systems.window.column import Column
from systems.window.context import Context
from systems.window.theme import side_colour
from systems.wording import capitalised, plural

_STATS = {
    "pinned": "pinned",
    "free-climb": "climbs for free",
    "no-criticals": "criticals count as hits",
    "": "in force",
}
_UNTIL = {
    "attack": "next attack",
    "activation": "this activation",
    "round": "this round",
    "battle": "for the battle",
}


def _brief(card: Card) -> str:
    return capitalised(card.brief_text)


def state_text(ctx: Context, fighter: int) -> str:
    world, state, active = ctx.world, field.state(ctx.world, fighter), field.activation(ctx.world)
    if state == "reserve":
        due = world.get(fighter, c.Reserve).round
        return f"in reserve until round {due}" if due > 1 else "not set up yet"
    if state == "down":
        return "taken down"
    where = field.whereabouts(world, field.bodies(world)[fighter])
    if active and active.fighter == fighter:
        turn = (
            f" · activation {world.get(fighter, c.Readiness).lost + 1} of {activations.MONSTER_ACTIVATIONS}"
        )
        turn *= field.marked(world, fighter, "monster")
        return f"{where} · {plural(active.actions, 'action')} left{turn}"
    left = activations.readiness_text(world, fighter)
    return f"{where} · " + {"done": "activated", "waiting": "waiting", "ready": f"ready, {left}"}[state]


def effect_text(ctx: Context, effect: c.Effect) -> str:
    if effect.by:
        return f"{field.card(ctx.world, effect.rule).name}: by {field.name(ctx.world, effect.by)}, this round"
    change = _STATS.get(effect.stat) or f"{effect.amount:+} {effect.stat.capitalize()}".replace("-", "−")
    return f"{field.card(ctx.world, effect.rule).name}: {change}, {_UNTIL[effect.until]}"


def summary(ctx: Context, column: Column, fighter: int, brief: bool = False) -> None:
    """The `brief` one has no portrait, and its figures in a line."""
    world, ui = ctx.world, ctx.ui
    model, profile = world.get(fighter, Model), field.profile(world, fighter)
    figures = [
        ("Move", inches(field.move(world, fighter))),
        ("Toughness", str(field.toughness(world, fighter))),
        ("Wounds", f"{field.wounds_left(world, fighter)}/{profile.wounds}"),
    ]
    if brief:
        column.text(model.name, "entry", gap=0)
        column.text(" · ".join(f"{name} {figure}" for name, figure in figures), "tag", gap=0)
    else:
        where, _, doing = state_text(ctx, fighter).partition(" · ")
        state = f"{where}\n{doing}".strip()
        row = column.take(max(54, 23 + ui.text_height(state, column.width - 62, "tiny")), 4)
        tokens.token(ui, (row.x + 27, row.y + 27), 25, model)
        token_marks.number(ui, (row.x + 27, row.y + 27), 25, model)
        style = "heading" if ui.text_width(model.name, "heading") * 0.85 < row.w - 62 else "entry"
        ui.label(model.name, FRect(row.x + 62, row.y - 2, row.w - 62, 25), style)
        ui.paragraph(state, FRect(row.x + 62, row.y + 23, row.w - 62, 0), "tiny", "muted")
        for (name, figure), cell in zip(figures, column.cells(3, 40), strict=True):
            ui.box(cell, "ground", "line")
            ui.label(figure, FRect(cell.x + 3, cell.y + 1, cell.w - 6, 23), "heading", align="centre")
            ui.label(name, FRect(cell.x + 3, cell.y + 22, cell.w - 6, 16), "tiny", "muted", "centre")
    for weapon in profile.weapons:
        column.text("" if brief and len(profile.weapons) == 1 else weapon.name, "tag", gap=0)
        column.text(weapon_text(weapon), "tiny", "muted", gap=3)
    for effect in world.get(fighter, c.Effects).active:
        column.text(
            effect_text(ctx, effect),
            "tiny",
            "green" if effect.amount > 0 and effect.stat != "pinned" else "orange",
            gap=2,
        )
    if profile.imported:
        column.text("Imported: its faction’s abilities are not enforced", "tiny", "orange", gap=2)
    if fighter in field.carriers(world):
        column.text("Carries treasure: slower, and cannot fly or disengage", "tiny", "gold")


def full_card(ctx: Context, column: Column, fighter: int) -> None:
    own = ctx.world.get(fighter, c.Fighter)
    summary(ctx, column, fighter)
    facts = [
        own.profile.name,
        f"{own.profile.points} points",
        *(["leader"] * own.leader),
        *own.profile.runemarks,
    ]
    column.note(" · ".join([*facts, *([own.group.capitalize()] if own.group else [])]))
    column.note(decline_text(own.profile).strip())
    held = {rule: field.card(ctx.world, rule) for rule in (*own.abilities, *own.reactions)}
    for rule, card in held.items():
        if card.faction:
            if column.link(f"{card.name} ({card.cost})", "entry"):
                ctx.open_rule(rule)
            column.note(card.full_text)
    column.rule()
    common = [(rule, card) for rule, card in held.items() if not card.faction]
    half = (len(common) + 1) // 2
    with column.split(1, 1) as halves:
        for place, (rule, card) in enumerate(common):
            with halves[place >= half].split(1, 1, gap=4) as (name, brief):
                if name.link(f"{card.name} ({card.cost})"):
                    ctx.open_rule(rule)
                brief.note(_brief(card))


def _dice_groups(ctx: Context, seat: int) -> list[tuple[str, list[int]]]:
    pool = field.pool(ctx.world, seat)
    groups = [(SETS[size], [value] * size) for size, value in pool.sets if size > 1]
    groups += [(f"{pool.wild} wild" if pool.wild > 4 else "wild", [0] * min(pool.wild, 4))] * bool(pool.wild)
    if ctx.world.the(c.Battle).phase == "initiative" and pool.singles:
        groups.append((plural(pool.singles, "single"), [value for size, value in pool.sets if size == 1]))
    return groups


def _dice_row(ctx: Context, at: FRect, faces: list[int], side: float) -> None:
    for index, face in enumerate(faces):
        place = FRect(at.x + index * (side + 1), at.y, side, side)
        dice.die_face(ctx.ui, place, face or "W", body="ivory" if face else "gold")


def ability_dice(ctx: Context, column: Column, seat: int, heading: str = "") -> None:
    """Each set with its name under it. They start beside a heading, if there is one."""
    ui, side, groups = ctx.ui, 20, _dice_groups(ctx, seat)
    row = column.take(side + (15 if groups else 4), 2)
    ui.label(heading, FRect(row.x, row.y - 2, row.w, 24), "heading", "gold")
    x = row.x + (ui.text_width(heading, "heading") + 10 if heading else 0)
    if not groups:
        ui.label("No ability dice.", FRect(x, row.y, row.right - x, 22), "small", "muted")
    for label, faces in groups:
        width = max(len(faces) * (side + 1), ui.text_width(label, "tiny"))
        if x + width > row.right and x > row.x:
            row = column.take(row.h, 2)
            x = row.x
        _dice_row(ctx, row.move_to(x=x), faces, side)
        ui.mark(FRect(x, row.y, width, row.h), "Ability dice")
        ui.label(label, FRect(x, row.y + side, width, 15), "tiny", "muted", "centre")
        x += width + 8


def _ability_tip(card: Card, why: str, column: Column) -> None:
    column.pair(card.name, card.cost, "gold")
    column.note(why, "orange")
    column.text(card.full_text, "small")


def ability_list(ctx: Context, column: Column, barred: dict[str, str], brief: bool = False) -> None:
    """Every ability of the fighter that is acting. Those that it cannot use are only named, and say why if hovered."""
    ui, places = ctx.ui, {}
    for rule in (rule for rule, why in barred.items() if not why):
        note = "" if brief else _brief(field.card(ctx.world, rule))
        places[rule] = column.take(21 + ui.text_height(note, column.width - 16, "tiny"), 2)
    x = column.x + column.width
    for rule in (rule for rule, why in barred.items() if why):
        width = min(column.width, ui.text_width(field.card(ctx.world, rule).name, "tiny") + 8)
        if x + width > column.x + column.width:
            x, y = column.x, column.take(16, 1).y
        places[rule] = FRect(x, y, width, 16)
        x += width + 3
    column.gap(4)
    for rule, row in places.items():
        card, why = field.card(ctx.world, rule), barred[rule]
        touch = ui.touch(row, card.name, barred=why)
        if why:
            ui.box(row, "panel", radius=4)
            ui.focus_ring(row, touch, 4)
            ui.label(card.name, row, "tiny", "faint", "centre")
        else:
            widgets.plate(ui, row, touch)
            ui.label(card.name, FRect(row.x + 8, row.y + 1, row.w - 64, 19), "tag")
            ui.label(card.cost, FRect(row.x, row.y + 1, row.w - 8, 19), "tiny", "gold", "right")
            if not brief:
                ui.paragraph(_brief(card), FRect(row.x + 8, row.y + 18, row.w - 16, 0), "tiny", "muted")
        if touch.hovered:
            # Under the list, or else under the row, so that it stays off the mat.
            above = FRect(column.x, 0, column.width, row.bottom if column.y > ui.rect.h - 200 else column.y)
            ui.tip(partial(_ability_tip, card, why), above, column.width + 14)
        if touch.asked:
            ctx.open_rule(rule)
        elif touch.clicked:
            ctx.answer(("ability", rule))


def battleplan(column: Column, setup: Mapping[str, Any]) -> None:
    """On the set-up screen, what the chosen victory condition and twist say."""
    content = bundled()
    for key, table in (("victory", content.victories), ("twist", content.twists)):
        if card := table.get(str(setup.get(key))):
            column.note(f"{card.name}: {card.full_text}")


def score(ctx: Context, column: Column) -> None:
    world, plan = ctx.world, ctx.world.the(c.Plan)
    if not plan.victory:
        return
    card = field.card(world, plan.victory)
    if column.link(card.name, "heading"):
        ctx.open_rule(plan.victory)
    column.note(card.brief_text)
    if plan.twist and column.link(f"Twist: {field.card(world, plan.twist).name}"):
        ctx.open_rule(plan.twist)
    for seat, points in enumerate(victory.standing(world)):
        first = " · initiative" * (world.the(c.Battle).round > 0 and world.the(c.Battle).initiative == seat)
        column.pair(field.warband_name(world, seat) + first, str(points), side_colour(seat))
        if world.the(c.Battle).phase == "combat":
            column.gap(-4)
            row = column.take(16)
            groups = _dice_groups(ctx, seat)
            ctx.ui.label("" if groups else "no ability dice", row, "tiny", "faint")
            for _, faces in groups:
                _dice_row(ctx, row, faces, 16)
                row.x += 17 * len(faces) + 7
