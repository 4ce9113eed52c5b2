"""The top of the right column: the initiative track, the goal, and the rules in force."""

import itertools
from collections.abc import Iterator

from pygame import FRect

from assets.rulebook import rule_texts
from ecs.components import TABLE, Model, Position
from ecs.world import World
from systems.blackstone.components import Campaign, Combat, Group, Hostile, Out, Track
from systems.blackstone.panels import chronicle, faces, prompts
from systems.blackstone.rules.space import layout
from systems.blackstone.rules.state import (
    at,
    card_name,
    eggs_of,
    figures,
    has_rule,
    in_force,
    members,
    numbers,
    rules_of,
    standing,
    title_of,
    tokens,
)
from systems.window.column import Column
from systems.window.context import Context
from systems.window.tokens import token
from systems.window.widgets import Button
from systems.wording import plural

_THREAT = "hostile.threat-level"
_ESCAPE = "blackstone.escape"


def draw(ctx: Context, column: Column) -> None:
    world = ctx.world
    if track := world.find(TABLE, Track):
        if not beside_the_dice(ctx):
            _track(ctx, column, track)
        if not _fought_out(ctx):
            column.panel(lambda inner: _goal(inner, world), "panel", "gold-wash", 8)
        _in_force(ctx, column)
    if world.the(Campaign).mode != "combat" and column.button(Button("Chronicle", hotkey="c")):
        chronicle.open_chronicle(ctx)


def _fought_out(ctx: Context) -> bool:
    """The board stays while eggs are handed in and the fallen come round, which would seem to undo the goal."""
    if ctx.world.the(Campaign).mode == "combat" and not in_force(ctx.world, "lair.conquest"):
        return False
    this_turn = itertools.takewhile(lambda event: event.show not in ("turn", "card"), reversed(ctx.log))
    return any(event.rule == _ESCAPE and event.show == "banner" for event in this_turn)


def beside_the_dice(ctx: Context) -> bool:
    """Where the columns are tabs, the initiative cards go on the party's tab."""
    return ctx.cramped and not ctx.middle.x


def _track(ctx: Context, column: Column, track: Track) -> None:
    ui, world = ctx.ui, ctx.world
    head = column.take(22, 2)
    ui.label("Initiative", head, "heading", "gold")
    if track.now:
        ui.label(card_name(world, track.now), head.inflate(-90, 0).move(45, 1), "small", "text", "right")
    order(ctx, column.take(46), track)


def order(ctx: Context, row: FRect, track: Track) -> None:
    """The initiative cards, in a row."""
    ui, world = ctx.ui, ctx.world
    if not track.cards:
        ui.label("Initiative is not dealt yet", row, "italic", "faint")
    step = min(row.h, row.w / max(1, len(track.cards)))
    for index, card in enumerate(track.cards):
        rect, now = FRect(row.x + index * step, row.y, step, row.h), card == track.now
        touch = ui.touch(rect, f"Initiative: {card_name(world, card)}")
        radius = step * (0.47 if now else 0.4)
        model = world.get(card, Model)
        token(ui, (rect.centerx, rect.centery - 2), radius, model, halo="gold" * now, dim=card in track.done)
        if group := world.find(card, Group):
            ui.pill(str(group.number), (rect.centerx + radius * 0.7, rect.centery - 1 + radius * 0.9))
        if now:
            ui.box(FRect(rect.x + 6, rect.bottom - 2, step - 12, 3), "gold", radius=1)
        ui.focus_ring(rect, touch)
        models = members(world, card) if group else figures(world, card)
        if touch.hovered:
            state = "is acting" if now else "has acted" if card in track.done else "has yet to act"
            alive = sum(not world.has(member, Out) for member in models)
            count = f" {alive} of {len(models)} in play." if group and models else ""
            ui.tip(f"{card_name(world, card)} {state}.{count}", rect)
            for member in models:
                if world.has(member, Position):
                    with ui.clip(ctx.middle):
                        ctx.panels.board.ring(ctx, member, "gold")
        if (touch.asked or (touch.clicked and not prompts.choose_model(ctx, card))) and models:
            ctx.inspect(models[0])


def steps(world: World) -> Iterator[tuple[str, bool | None]]:
    """What the party has to do in this combat, and whether each is done. None marks an optional step."""
    plan, limits, party = layout(world), numbers(world), standing(world)
    if in_force(world, "lair.conquest"):
        eggs = sum(eggs_of(world, explorer) for explorer in party)
        yield (
            f"Extract {limits.eggs_needed} eggs ({limits.costs['extract']}+): {eggs} held",
            eggs >= limits.eggs_needed,
        )
    elif in_force(world, "ambull.feeding-ground"):
        yield "For the trail: drive the Ambull off, or search marker 1", None
    elif markers := len(tokens(world, "marker")):
        yield f"If you dare, search {plural(markers, 'marker')} ({limits.costs['search']}+)", None
    yield f"Reach a portal and Summon ({limits.costs['summon']}+)", bool(plan.escape)
    aboard = sum(
        all(
            world.has(figure, Position) and at(world, figure) in plan.escape
            for figure in figures(world, explorer)
        )
        for explorer in party
    )
    yield f"Board the escape chamber: {aboard} of {len(party)}", 0 < aboard == len(party)
    if any(world.has(model, Hostile) and place.at in plan.escape for model, place in world.all(Position)):
        yield "Clear the hostiles out of it", False
    if world.the(Combat).turn >= limits.warning_turn:
        yield f"Be gone by the end of turn {limits.last_turn}", False


def _goal(column: Column, world: World) -> None:
    ui, listed = column.ui, list(steps(world))
    column.text("Your goal", "tag", "muted", gap=2)
    following = next((words for words, done in listed if done is False), "")
    for words, done in listed:
        row = column.take(ui.text_height(words, column.width - 22, "small"), 3)
        mark = row.x + 7, row.y + 10
        if done:
            faces.icon(ui, "success", mark, 16)
        else:
            ui.circle(mark, 6, "gold" * (words == following), "teal" if done is None else "gold", 1.5)
        colour = "gold" if words == following else "faint" if done else "text"
        ui.paragraph(words, FRect(row.x + 22, row.y, row.w - 22, 0), "small", colour)
    column.gap(3)


def _in_force(ctx: Context, column: Column) -> None:
    ui, world = ctx.ui, ctx.world
    shown = [
        (title_of(rule), rule)
        for rule in rules_of(world, TABLE)
        if rule.startswith(("twist.", "ship.", "explorer.")) and rule in rule_texts("blackstone")
    ]
    if any(has_rule(world, hostile, _THREAT) for hostile, _ in world.all(Hostile)):
        shown.insert(0, (f"Threat level {world.the(Combat).threat}", _THREAT))
    row, x = None, 0.0
    for words, rule in shown:
        width = ui.text_width(words, "tag") + 18
        if row is None or x + width > column.width:
            row, x = column.take(22, 4), 0
        rect = FRect(row.x + x, row.y, width, row.h)
        touch, colour = ui.touch(rect, words), "red" if rule == _THREAT else "violet"
        ui.box(rect, "raised" if touch.hovered else "panel", colour, 11)
        ui.label(words, rect, "tag", colour, "centre")
        ui.focus_ring(rect, touch, 11)
        if touch.hovered:
            faces.explain(ctx, rule, rect)
        if touch.clicked:
            ctx.open_rule(rule)
        x += width + 4
