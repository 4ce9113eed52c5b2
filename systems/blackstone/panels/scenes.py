"""The middle away from the board: the card in play, a duel, and what has come of it."""

import itertools
from collections.abc import Sequence

from pygame import FRect

from ecs.components import TABLE, Model, Outcome
from ecs.events import Event
from ecs.world import World
from systems.blackstone.components import Campaign, Dead, Expedition, Explorer, Hostile, Out, Wounds
from systems.blackstone.panels import chronicle, faces, pieces, prompts
from systems.blackstone.rules.state import card_name, card_of, current_card, leader_order, library, party
from systems.window import stagings, tokens
from systems.window.column import Column, measure, scroll
from systems.window.context import Context
from systems.window.theme import faded
from systems.wording import capitalised

_OPENINGS = ("card", "envelope")
_LINE, _LINES = 22, 4
_ROUTE, _LEAST_PICTURE, _NAME = 42, 70, 92
_RESULTS = 40 + _LINE * _LINES


def _since(ctx: Context) -> tuple[Event | None, list[Event]]:
    """The event that turned up the current card, and what followed it. Of a combat, only gains and losses."""
    after, fought = list[Event](), False
    for event in reversed(ctx.log):
        if event.show in _OPENINGS:
            return event, after[::-1]
        if not fought or "icons/" in event.art or _returns(ctx.world, event):
            after.append(event)
        fought |= event.rule == "blackstone.escape"
    return None, after[::-1]


def _returns(world: World, event: Event) -> bool:
    """Whether it brings back an explorer who was out of action."""
    return event.show == "appear" and any(
        it.kind is Out and world.has(it.entity, Explorer) for it in event.changes
    )


def draw(ctx: Context, rect: FRect) -> None:
    ui, world = ctx.ui, ctx.world
    opening, events = _since(ctx)
    expedition = world.the(Expedition)
    title, text, art = "The Blackstone Fortress", "", "blackstone/scenes/fortress"
    if opening:
        title, text, art = opening.title, opening.detail, opening.art
    elif expedition.cards:
        record = library(world).exploration[expedition.cards[-1]]
        title, text, art = record.name, record.text, record.art
    if world.the(Campaign).stage == "over":
        if outcome := world.find(TABLE, Outcome):
            art = f"blackstone/scenes/{'victory' if outcome.winners else 'failure'}"
        ui.art(art, rect, cover=True)
        return
    area = rect.inflate(-28, -20)
    routed = world.the(Campaign).mode != "combat" and expedition.length > 0

    def words(column: Column) -> None:
        column.text(title, "banner", "gold", "centre", 0)
        column.text(text, align="centre")

    told = bool(events) or (opening is not None and _is_challenge(world, opening))
    below = measure(ui, words, area.w - 80) + 22 + (_RESULTS + 26) * told
    if area.h - _ROUTE * routed - below < _LEAST_PICTURE * (2 if _duellists(ctx) else 1):
        _briefly(ctx, area, (title, text, art), events)
        return
    if routed:
        chronicle.route(ctx, FRect(area.topleft, (area.w, _ROUTE - 8)), expedition)
        area = FRect(area.x, area.y + _ROUTE, area.w, area.h - _ROUTE)
    picture = FRect(area.x + 3, area.y + 3, area.w - 6, area.h - below - 1)
    ui.box(area, "panel", "gold", 12)
    ui.art(art, picture, cover=True, radius=10)
    words(Column(ui, FRect(area.x + 40, picture.bottom + 6, area.w - 80, 0)))
    if told:
        _what_came_of_it(
            ctx, Column(ui, FRect(area.x + 10, area.bottom - _RESULTS - 36, area.w - 20, 0)), events
        )
    duel(ctx, picture)


def _briefly(ctx: Context, area: FRect, card: tuple[str, str, str], events: Sequence[Event]) -> None:
    """With no room for the picture above the words, it goes behind them, and each explorer gets one line."""
    ui, world, (title, text, art) = ctx.ui, ctx.world, card
    ui.art(art, area, cover=True, radius=12)
    if _duellists(ctx):
        duel(ctx, area)
        return
    ui.box(area, faded("panel", 0.8), "gold", 12)
    with scroll(ui, "card", area.inflate(-24, -12)) as column:
        column.text(title, "title", "gold", "centre", 0)
        column.text(text, "small", align="centre", gap=3)
        if general := [event.title for event in events if not _concerns(world, event)]:
            column.text(general[-1], "entry", "teal", "centre", 2)
        for explorer in party(world):
            if own := [event for event in events if _concerns(world, event) == explorer][-2:]:
                row = column.take(_LINE, 0)
                ui.label(card_name(world, explorer), FRect(row.topleft, (_NAME, row.h)), "entry")
                places = Column(ui, FRect(row.x + _NAME, row.y, row.w - _NAME, 0)).cells(len(own), _LINE)
                for event, place in zip(own, places, strict=True):
                    _result(ctx, place, event, explorer)


def _is_challenge(world: World, opening: Event) -> bool:
    return opening.rule == "blackstone.exploration" and not current_card(world).map


def _concerns(world: World, event: Event) -> int:
    """The explorer that an event befell, or else who caused it."""
    cards = (card_of(world, model) for model in (event.target, event.actor))
    return next((card for card in cards if world.has(card, Explorer)), 0)


def _what_came_of_it(ctx: Context, column: Column, events: Sequence[Event]) -> None:
    """The latest news of the whole party, and then a box for each explorer."""
    ui, world = ctx.ui, ctx.world
    general = [event.title for event in events if not _concerns(world, event)]
    ui.label(" · ".join(general[-2:]), column.take(22, 4), "entry", "teal", "centre")
    for explorer, rect in zip(party(world), column.cells(len(party(world)), _RESULTS), strict=True):
        acting = card_of(world, ctx.subject) == explorer
        ui.box(rect, "ground", "gold" if acting else "line")
        inner = Column(ui, rect.inflate(-12, -10))
        head = inner.take(28, 2)
        tokens.token(
            ui, (head.x + 14, head.centery), 12, world.get(explorer, Model), dim=world.has(explorer, Dead)
        )
        ui.label(card_name(world, explorer), head.inflate(-34, 0).move(17, 0), "entry")
        own = [event for event in events if _concerns(world, event) == explorer]
        results(ctx, inner, own, explorer)
        if not own:
            inner.text("Nothing new", "italic", "faint", "centre")


def results(ctx: Context, column: Column, events: Sequence[Event], explorer: int) -> None:
    """A line for each of the last things to happen to an explorer, with its die or its icon."""
    for event in events[-_LINES:]:
        _result(ctx, column.take(_LINE, 0), event, explorer)


def _result(ctx: Context, rect: FRect, event: Event, explorer: int) -> None:
    ui = ctx.ui
    touch = ui.touch(rect, event.title, kind="log", key="result")
    hurt = card_of(ctx.world, event.target) == explorer and any(c.kind is Wounds for c in event.changes)
    mark = faces.square((rect.x + 13, rect.centery), 19)
    if hurt:
        faces.icon(ui, "grievous" if event.pop.startswith("Grievous") else "wound", mark.center, mark.w)
    elif "icons/" in event.art:
        ui.art(event.art, mark)
    elif event.throws:
        ctx.panels.die(
            ui,
            mark,
            *max(event.throws[-1].dice, key=lambda die: (die[1] == "critical", die[1] != "blank")),
        )
    words = event.pop if hurt or "icons/" in event.art else ""
    words = words or event.title.removeprefix(f"{card_name(ctx.world, explorer)} ")
    room = rect.inflate(-28, 0).move(14, 0)
    ui.label(capitalised(words), room, "small", "red" if hurt else "text")
    ui.focus_ring(rect, touch, 4)
    if touch.hovered:
        ui.tip(f"{event.title}. {event.detail}", rect)
    if touch.clicked:
        ctx.open_rule(event.rule)


def _duellists(ctx: Context) -> Sequence[int]:
    """The explorers who are fighting hostiles without a board."""
    if not ctx.world.all(Hostile):
        return ()
    recent = itertools.islice(reversed(ctx.log), 400)
    begun = next((event for event in recent if event.rule == "challenge.duel"), None)
    return () if begun is None else [begun.actor] if begun.actor else leader_order(ctx.world)


def duel(ctx: Context, rect: FRect) -> None:
    """While there are hostiles but no board, each explorer in the fight stands over the one they face."""
    ui, world = ctx.ui, ctx.world
    rivals, fighters = [hostile for hostile, _ in world.all(Hostile)], _duellists(ctx)
    if not fighters:
        return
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
