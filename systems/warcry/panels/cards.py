"""Fighters' cards, ability dice, the warbands and the score."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from pygame import FRect

from ecs.components import Model
from maps.mat import inches
from systems.warcry import components as c
from systems.warcry.content import bundled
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


def summary(ctx: Context, column: Column, fighter: int) -> None:
    world, ui = ctx.world, ctx.ui
    model, profile = world.get(fighter, Model), field.profile(world, fighter)
    state = state_text(ctx, fighter)
    row = column.take(max(54, 26 + ui.text_height(state, column.width - 62, "small")))
    tokens.token(ui, (row.x + 27, row.y + 27), 25, model)
    ui.label(model.name, FRect(row.x + 62, row.y, row.w - 62, 26), "heading")
    ui.paragraph(state, FRect(row.x + 62, row.y + 26, row.w - 62, 0), "small", "muted")
    wounds = f"{field.wounds_left(world, fighter)}/{profile.wounds}"
    column.stats(
        [
            ("Move", inches(field.move(world, fighter))),
            ("Toughness", str(field.toughness(world, fighter))),
            ("Wounds", wounds),
        ]
    )
    for weapon in profile.weapons:
        column.text(weapon.name, "entry", gap=0)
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


def ability_dice(ctx: Context, column: Column, seat: int, side: float = 22) -> None:
    pool, ui = field.pool(ctx.world, seat), ctx.ui
    groups = [(SETS[size], [value] * size) for size, value in pool.sets if size > 1]
    groups += [("wild", [0] * min(pool.wild, 4))] * bool(pool.wild)
    if ctx.world.the(c.Battle).phase == "initiative" and pool.singles:
        groups.append((plural(pool.singles, "single"), [value for size, value in pool.sets if size == 1]))
    if not groups:
        column.note("No ability dice.")
        return
    row = column.take(side + 16, 2)
    x = row.x
    for label, faces in groups:
        width = max(len(faces) * (side + 2), ui.text_width(label, "tiny"))
        if x + width > row.right and x > row.x:
            row = column.take(side + 16, 2)
            x = row.x
        for index, face in enumerate(faces):
            place = FRect(x + index * (side + 2), row.y, side, side)
            dice.die_face(ui, place, face or "W", body="ivory" if face else "gold")
        ui.mark(FRect(x, row.y, width, row.h), "Ability dice")
        words = f"{pool.wild} wild" if label == "wild" and pool.wild > 4 else label
        ui.label(words, FRect(x, row.y + side, width, 16), "tiny", "muted", "centre")
        x += width + 10


def _ability_tip(card: Card, why: str, column: Column) -> None:
    column.pair(card.name, card.cost, "gold")
    column.note(why, "orange")
    column.text(card.full_text, "small")


def ability_list(ctx: Context, column: Column, barred: dict[str, str]) -> None:
    """Every ability of the fighter that is acting. Those that it cannot use are small, and say why if hovered."""
    ui, places = ctx.ui, {}
    for rule in (rule for rule, why in barred.items() if not why):
        note = _brief(field.card(ctx.world, rule))
        places[rule] = column.take(21 + ui.text_height(note, column.width - 16, "tiny"), 2)
    for number, rule in enumerate(rule for rule, why in barred.items() if why):
        if number % 2 == 0:
            line = column.take(21, 2)
        places[rule] = FRect(line.x + number % 2 * (line.w + 2) / 2, line.y, (line.w - 2) / 2, line.h)
    for rule, row in places.items():
        card, why = field.card(ctx.world, rule), barred[rule]
        touch = ui.touch(row, card.name, barred=why)
        widgets.plate(ui, row, touch, barred=bool(why))
        if why:
            ui.label(card.name, row.inflate(-10, 0), "tiny", "faint", "centre")
        else:
            ui.label(card.name, FRect(row.x + 8, row.y + 1, row.w - 64, 19), "tag")
            ui.label(card.cost, FRect(row.x, row.y + 1, row.w - 8, 19), "tiny", "gold", "right")
            ui.paragraph(_brief(card), FRect(row.x + 8, row.y + 18, row.w - 16, 0), "tiny", "muted")
        if touch.hovered:
            ui.tip(partial(_ability_tip, card, why), FRect(column.x, row.y, column.width, row.h))
        if touch.asked:
            ctx.open_rule(rule)
        elif touch.clicked:
            ctx.answer(("ability", rule))


def roster(ctx: Context, column: Column, seat: int) -> int:
    """A warband's tokens. Returns the fighter that was clicked, if one was."""
    world, ui, clicked = ctx.world, ctx.ui, 0
    fighters = field.warband(world, seat)
    for fighter, place in zip(fighters, column.grid(len(fighters), 35, 44, 3), strict=True):
        model, state = world.get(fighter, Model), field.state(world, fighter)
        touch = ui.touch(place, f"Warband: {model.name}")
        centre = place.centerx, place.y + 17
        tokens.token(
            ui, centre, 15, model, dim=state in ("done", "down"), opacity=0.5 if state == "reserve" else 1
        )
        ui.focus_ring(place, touch)
        if state == "down":
            ui.caption("×", centre, 30, "red")
        elif state == "reserve" and world.get(fighter, c.Reserve).round > 1:
            ui.label(
                f"R{world.get(fighter, c.Reserve).round}",
                FRect(place.x, place.y + 31, place.w, 14),
                "tiny",
                "muted",
                "centre",
            )
        else:
            share = field.wounds_left(world, fighter) / field.profile(world, fighter).wounds
            widgets.bar(ui, FRect(place.x + 3, place.y + 37, place.w - 6, 5), share, side_colour(seat))
        if touch.hovered:
            ui.tip(partial(summary, ctx, fighter=fighter), place, 290)
        if touch.asked:
            ctx.inspect(fighter)
        clicked = fighter if touch.clicked else clicked
    return clicked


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
