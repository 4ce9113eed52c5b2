"""The middle away from the board: the card in play, a duel, and what has come of it."""

import itertools
import re
from collections.abc import Sequence

from pygame import FRect

from ecs.components import Model
from ecs.events import Event
from systems.blackstone.components import Campaign, Expedition, Hostile, Out
from systems.blackstone.panels import chronicle, faces, pieces, prompts
from systems.blackstone.rules.state import card_name, card_of, current_card, leader_order, library
from systems.window import stagings, tokens
from systems.window.column import Column, measure
from systems.window.context import Context
from systems.window.theme import faded

_OPENINGS = ("card", "envelope")
_RESULT = 44


def _since(ctx: Context) -> tuple[Event | None, list[Event]]:
    """The event that turned up the current card, and what followed it, less any combat."""
    after, fought = [], False
    for event in reversed(ctx.log):
        if event.show in _OPENINGS:
            return event, after[::-1]
        if not fought:
            after.append(event)
        fought |= event.rule == "blackstone.escape"
    return None, after[::-1]


def draw(ctx: Context, rect: FRect) -> None:
    ui, world = ctx.ui, ctx.world
    opening, results = _since(ctx)
    expedition = world.the(Expedition)
    title, text, art = "The Blackstone Fortress", "", "blackstone/scenes/fortress"
    if opening:
        title, text, art = opening.title, opening.detail, opening.art
    elif expedition.cards:
        record = library(world).exploration[expedition.cards[-1]]
        title, text, art = record.name, record.text, record.art
    area = rect.inflate(-28, -20)
    if world.the(Campaign).mode != "combat" and expedition.length:
        chronicle.route(ctx, FRect(area.topleft, (area.w, 34)), expedition)
        area = FRect(area.x, area.y + 42, area.w, area.h - 42)

    def words(column: Column) -> None:
        column.text(title, "banner", "gold", "centre", 0)
        column.text(text, align="centre")

    rows = (
        3 if results or (opening and opening.rule == "blackstone.exploration" and _is_challenge(ctx)) else 0
    )
    below = measure(ui, words, area.w - 80) + 24 + rows * (_RESULT + 4)
    picture = FRect(area.x + 1, area.y + 1, area.w - 2, max(60, area.h - below))
    ui.box(area, "panel", "gold", 12)
    ui.art(art, picture, cover=True, radius=11)
    column = Column(ui, FRect(area.x + 40, picture.bottom + 6, area.w - 80, 0))
    words(column)
    column.x, column.width = area.x + 10, area.w - 20
    outcomes(ctx, column, results, rows)
    duel(ctx, picture)


def _is_challenge(ctx: Context) -> bool:
    return not current_card(ctx.world).map


def outcomes(ctx: Context, column: Column, events: Sequence[Event], rows: int) -> None:
    """The latest events, two to a row, each with its dice. One whose dice still roll is not in the log yet."""
    ui, shown = ctx.ui, events[-2 * rows :] if rows else ()
    for event, rect in zip(shown, column.grid(len(shown), (column.width - 4) / 2, _RESULT, 4), strict=True):
        touch = ui.touch(rect, event.title, kind="log", key="result")
        ui.box(rect, "raised" if touch.hovered else "ground", "bright-line" if event is shown[-1] else "")
        model = ctx.world.find(event.target or event.actor, Model)
        if model:
            tokens.token(ui, (rect.x + 23, rect.centery), 16, model)
        dice = [die for throw in event.throws for die in throw.dice][-3:]
        for index, (name, face) in enumerate(dice):
            ctx.panels.die(
                ui, FRect(rect.right - 30 * (len(dice) - index) - 4, rect.y + 9, 26, 26), name, face
            )
        if "icons/" in event.art and not dice:
            ui.art(event.art, FRect(rect.right - 36, rect.y + 7, 30, 30))
        x = rect.x + (46 if model else 10)
        words = FRect(x, rect.y + (3 if event.detail else 12), rect.right - x - 30 * len(dice) - 8, 20)
        words.w -= 32 * ("icons/" in event.art and not dice)
        ui.label(
            event.title, words, "entry", "red" if event.target and event.pop.endswith("ound") else "text"
        )
        ui.label(_first_sentence(event.detail), words.move(0, 18), "tiny", "muted")
        if touch.hovered:
            ui.tip(event.detail, rect)
        if touch.clicked:
            ctx.open_rule(event.rule)


def _first_sentence(text: str) -> str:
    return re.split(r"(?<=[.;]) ", text, maxsplit=1)[0].rstrip(";")


def duel(ctx: Context, rect: FRect) -> None:
    """While there are hostiles but no board, each explorer in the fight stands over the one they face."""
    ui, world = ctx.ui, ctx.world
    rivals = [hostile for hostile, _ in world.all(Hostile)]
    begun = next(
        (event for event in itertools.islice(reversed(ctx.log), 400) if event.rule == "challenge.duel"), None
    )
    if not rivals or begun is None:
        return
    fighters = [begun.actor] if begun.actor else leader_order(world)
    ui.box(rect, faded("well", 0.62), radius=11)
    radius, playing = min(46, rect.h * 0.15), ctx.playing
    spots = {}
    for models, y in ((fighters, 0.24), (rivals, 0.7)):
        step = min(170, rect.w / len(models))
        for index, model in enumerate(models):
            spots[model] = rect.centerx + (index - (len(models) - 1) / 2) * step, rect.y + rect.h * y
    actor, target = (
        (card_of(world, playing.event.actor), card_of(world, playing.event.target)) if playing else (0, 0)
    )
    if actor in spots and target in spots:
        ui.line([spots[actor], spots[target]], "gold" if actor in fighters else "red", 4, dash=9)
    for model, centre in spots.items():
        down = world.has(model, Out)
        touch = ui.touch(faces.square(centre, 2 * radius), card_name(world, model))
        halo = "gold" if model == card_of(world, ctx.subject) else "white" * touch.hovered
        marks = () if down else pieces.badges(ctx, model)
        tokens.token(ui, centre, radius, world.get(model, Model), badges=marks, halo=halo, dim=down)
        if down:
            faces.icon(ui, "skull", centre, radius)
        if touch.asked or (touch.clicked and not prompts.choose_model(ctx, model)):
            ctx.inspect(model)
    if playing and playing.event.pop and not playing.rolling and (at := spots.get(target or actor)):
        stagings.pop(ctx, playing, (at[0], at[1] + 30))
