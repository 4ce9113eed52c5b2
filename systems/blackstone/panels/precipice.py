"""Precipice: the databank, the ships, and trading aboard one of them."""

import itertools
import math

from pygame import FRect

from ecs.components import TABLE, Model
from ecs.decisions import Decision
from ecs.world import World
from systems.blackstone.components import Campaign, Dead, Hostile, Market, Visit
from systems.blackstone.panels import faces, party, scenes
from systems.blackstone.records import Ship
from systems.blackstone.rules.facilities import SETT, facility_bar, facility_odds
from systems.blackstone.rules.precipice import Basket, trading_points
from systems.blackstone.rules.quest import lair_is_found
from systems.blackstone.rules.state import (
    card_name,
    cards_of,
    explorer_card,
    leader_order,
    library,
    numbers,
    text_of,
    title_of,
)
from systems.blackstone.rules.state import party as party_of
from systems.window import choices, tokens, widgets
from systems.window.column import Column, scroll
from systems.window.context import Context
from systems.window.theme import faded
from systems.window.widgets import Button
from systems.wording import plural

_CREW, _SLIM_CREW, _SLIM_SHIP = 62, 38, 44
_SHIP_WORDS = 126
"""The height of a ship's card below its picture."""


def draw(ctx: Context, rect: FRect) -> None:
    ui, world = ctx.ui, ctx.world
    ui.art("blackstone/scenes/precipice", rect, cover=True)
    area, visitor, slim = rect.inflate(-28, -20), _visitor(ctx), ctx.cramped
    tall, gap = (_SLIM_CREW, 4) if slim else (_CREW, 8)
    crew = Column(ui, FRect(area.x, area.bottom - tall, area.w, 0)).cells(len(party_of(world)), tall, gap)
    for explorer, place in zip(party_of(world), crew, strict=True):
        _crew_member(ctx, place, explorer, explorer == (visitor or ctx.subject))
    area.h -= tall + gap
    if visitor:
        _aboard(ctx, area, visitor, world.get(visitor, Visit).ship)
        return
    ships, across = library(world).ships, 4 if area.w > 900 else 2
    with scroll(ui, "ships", area) as column:
        height = _SLIM_SHIP if slim else max(_SHIP_WORDS + 70, (area.h - 9) / 2)
        places = column.grid(len(ships) + 1, (area.w - gap * (across - 1)) / across, height, gap)
        (_databank_line if slim else _databank)(ctx, places[0])
        for ship, place in zip(ships, places[1:], strict=True):
            _ship(ctx, place, ship)


def _visitor(ctx: Context) -> int:
    """Whoever is aboard a ship: the last to have chosen one, unless another is choosing."""
    if ctx.decision is not None and ctx.decision.kind == "ship":
        return 0
    aboard = [explorer for explorer in leader_order(ctx.world) if ctx.world.has(explorer, Visit)]
    return aboard[-1] if aboard else 0


def _art(world: World, ship: Ship) -> str:
    return ship.art + "-complete" * (ship.facility == SETT and world.the(Campaign).facility_complete)


def _wares(world: World, ship: str) -> tuple[str, ...]:
    market = world.find(TABLE, Market)
    return market.on_sale.get(ship, ()) if market else ()


def _crew_member(ctx: Context, rect: FRect, explorer: int, acting: bool) -> None:
    ui, world = ctx.ui, ctx.world
    touch, dead = ui.touch(rect, f"Card of {explorer_card(world, explorer).name}"), world.has(explorer, Dead)
    widgets.plate(ui, rect, touch, selected=acting)
    tokens.token(ui, (rect.x + rect.h / 2, rect.centery), rect.h * 0.37, world.get(explorer, Model), dim=dead)
    state = (
        "has traded"
        if world.has(explorer, Visit) and not acting
        else plural(trading_points(world, explorer, ""), "point")
    )
    state, colour = ("dead", "red") if dead else (state, "muted")
    words = FRect(rect.x + rect.h, rect.y + 6, rect.w - rect.h - 8, 22)
    if ctx.cramped:
        ui.label(card_name(world, explorer), words.move(0, -6), "entry")
        ui.label(state, words.move(0, 10), "tiny", colour)
    else:
        ui.label(card_name(world, explorer), words, "strong")
        below = FRect(words.x, words.bottom + 3, words.w, 24)
        ui.label(state, words, "small", colour, "right")
        faces.item_icons(ctx, cards_of(world, explorer), below)
    if touch.clicked or touch.asked:
        ctx.inspect(explorer)


def _databank(ctx: Context, rect: FRect) -> None:
    ui = ctx.ui
    ui.box(rect, "ground", "teal")
    picture = FRect(rect.x + 2, rect.y + 2, rect.w - 4, rect.h - _SHIP_WORDS)
    ui.art("blackstone/scenes/precipice", picture, cover=True, radius=7)
    column = Column(ui, FRect(rect.x + 10, picture.bottom + 3, rect.w - 20, 0))
    ui.label("The databank", column.take(24, 0), "heading", "teal")
    words = "It shows the way to the Lair." if lair_is_found(ctx.world) else "Fill it to find the Lair."
    ui.label(words, column.take(18, 12), "small")
    party.databank(ctx, column)


def _databank_line(ctx: Context, rect: FRect) -> None:
    ui, campaign, limits = ctx.ui, ctx.world.the(Campaign), numbers(ctx.world)
    ui.box(rect, "ground", "teal")
    head = FRect(rect.x + 8, rect.y + 3, rect.w - 16, 20)
    ui.label("The databank", head, "entry", "teal")
    words = (
        f"Spoor: {campaign.spoor} of {limits.spoor_needed} · Trail: {campaign.trail} of {limits.trail_needed}"
    )
    ui.label(words, head.move(0, 19), "tiny")


def _ship(ctx: Context, rect: FRect, name: str) -> None:
    ui, ship = ctx.ui, library(ctx.world).ships[name]
    choosing = ctx.decision if ctx.decision and ctx.decision.kind == "ship" else None
    offered = enumerate(choices.choices_of(choosing))
    digit, choice = next(((choices.hotkey(n), it) for n, it in offered if it.value == name), ("", None))
    explorer = choosing.subject if choosing else 0
    touch = ui.touch(rect, ship.name, hotkey=digit, barred=choice.barred.capitalize() if choice else "")
    widgets.plate(ui, rect, touch, selected=touch.hovered and bool(choice and not choice.barred))
    (_ship_line if ctx.cramped else _ship_card)(ctx, rect, name, explorer, digit)
    if touch.hovered:
        ui.tip(lambda tip: _about(ctx, tip, name, explorer), rect, 360)
    if touch.clicked and choice:
        ctx.answer(name)
    elif touch.clicked or touch.asked:
        ctx.open_rule(ship.facility)


def _too_dear(world: World, explorer: int, ship: str, card: str) -> bool:
    return bool(explorer) and library(world).items[card].value > trading_points(world, explorer, ship)


def _ship_line(ctx: Context, rect: FRect, name: str, explorer: int, digit: str) -> None:
    ui, world, ship = ctx.ui, ctx.world, library(ctx.world).ships[name]
    head, wares = FRect(rect.x + 8, rect.y + 3, rect.w - 16, 20), _wares(world, name)
    ui.label(ship.name, FRect(head.topleft, (head.w - 12, head.h)), "entry", "gold")
    ui.label(digit, head, "tiny", "muted", "right")
    shut, room = explorer and facility_bar(world, explorer, ship), head.w - 30 * len(wares)
    words = "Facility shut" if shut else title_of(ship.facility)
    ui.label(words, FRect(head.x, head.bottom, room, 18), "tiny", "faint" if shut else "text")
    for index, card in enumerate(wares):
        item, dear = library(world).items[card], _too_dear(world, explorer, name, card)
        x, y = head.x + room + 30 * index + 12, head.bottom + 9
        ui.art(item.art, faces.square((x, y), 17), opacity=0.4 if dear else 1)
        ui.caption(str(item.value), (x + 14, y), 13, "faint" if dear else "gold")


def _ship_card(ctx: Context, rect: FRect, name: str, explorer: int, digit: str) -> None:
    ui, world, ship = ctx.ui, ctx.world, library(ctx.world).ships[name]
    picture = FRect(rect.x + 2, rect.y + 2, rect.w - 4, rect.h - _SHIP_WORDS)
    ui.art(_art(world, ship), picture, cover=True, radius=7)
    if explorer and ship.stocked:
        own = explorer_card(world, explorer).ship == name
        words = f"{'Own ship: ' * own}{trading_points(world, explorer, name)} to spend"
        ui.pill(
            words,
            (picture.right - 12 - ui.text_width(words, "tag") / 2, picture.y + 15),
            "gold" if own else "text",
        )
    column = Column(ui, FRect(rect.x + 10, picture.bottom + 3, rect.w - 20, 0))
    head = column.take(24, 0)
    ui.label(ship.name, FRect(head.topleft, (head.w - 12, head.h)), "heading", "gold")
    ui.label(digit, head, "tiny", "muted", "right")
    shut = facility_bar(world, explorer, ship) if explorer else ""
    facility = f"{'Shut' if shut else 'Facility'}: {title_of(ship.facility)}"
    ui.label(facility, column.take(18, 0), "small", "faint" if shut else "text")
    support = f"Support: {title_of(ship.support)}" if ship.support else ""
    ui.label(support or shut.capitalize(), column.take(18, 5), "small", "muted")
    wares = _wares(world, name)
    for card, cell in zip(wares, column.cells(max(3, len(wares)), 48, 4), strict=False):
        item, dear = library(world).items[card], _too_dear(world, explorer, name, card)
        ui.box(cell, "well", radius=6)
        ui.art(item.art, faces.square((cell.centerx - 10, cell.y + 17), 26), opacity=0.4 if dear else 1)
        ui.caption(str(item.value), (cell.centerx + 15, cell.y + 17), 16, "faint" if dear else "gold")
        ui.label(item.name, FRect(cell.x + 1, cell.bottom - 18, cell.w - 2, 16), "tiny", "muted", "centre")


def _about(ctx: Context, column: Column, name: str, explorer: int, wares: bool = True) -> None:
    world, ship = ctx.world, library(ctx.world).ships[name]
    column.text(f"Facility: {title_of(ship.facility)}", "entry", "teal", gap=0)
    column.note(text_of(ship.facility))
    if explorer:
        shut = facility_bar(world, explorer, ship)
        column.note(
            f"Shut: {shut}." if shut else f"Once in a visit: {facility_odds(ship)}.",
            "orange" if shut else "green",
        )
    if ship.support:
        column.text(f"Support: {title_of(ship.support)}", "entry", "teal", gap=0)
        column.note(text_of(ship.support))
    if wares:
        faces.item_rows(ctx, column, _wares(world, name))


def _aboard(ctx: Context, area: FRect, explorer: int, name: str) -> None:
    ui, world, ship = ctx.ui, ctx.world, library(ctx.world).ships[name]
    ui.box(area, faded("ground", 0.94), "gold", 12)
    title, inner = f"{card_name(world, explorer)} aboard {ship.name}", area.inflate(-28, -20)
    with scroll(ui, "aboard", inner) as column:
        if ctx.cramped:
            column.text(title, "strong", "gold", gap=0)
            _business(ctx, column, explorer, name, inner.h - 28)
            return
        with column.split(2, 3, gap=20) as (left, right):
            left.art(_art(world, ship), min(left.width / 2, area.h * 0.42))
            left.text(title, "title", "gold")
            _about(ctx, left, name, explorer, wares=False)
            _business(ctx, right, explorer, name, inner.h - 10)


def _business(ctx: Context, column: Column, explorer: int, name: str, height: float) -> None:
    """The duel in the pit; or the cards to buy or to hand in, and what has come of the visit."""
    world, art = ctx.world, library(ctx.world).ships[name].art
    if world.all(Hostile):
        scenes.duel(ctx, column.take(height))
        return
    kind, cards = ctx.decision.kind if ctx.decision else "", _wares(world, name)
    if kind in ("buy", "pay"):
        cards = tuple(choice.value for choice in choices.choices_of(ctx.decision))
    wares = "On sale" if cards else "Nothing on sale"
    column.heading("Your cards: pick those to hand in" if kind == "pay" else wares)
    _stall(ctx, column, cards, picking=kind in ("buy", "pay"))
    news = itertools.takewhile(lambda event: event.art != art, reversed(ctx.log))
    scenes.results(ctx, column, list(news)[::-1], explorer)


def _stall(ctx: Context, column: Column, cards: tuple[str, ...], picking: bool) -> None:
    ui, small = ctx.ui, len(cards) > 4 or ctx.cramped
    basket = ctx.decision.domain if ctx.decision else None
    spare = basket.highest - basket.total(_picked(ctx, basket)) if isinstance(basket, Basket) else math.inf
    across = 4 if len(cards) > 3 else 3
    places = column.grid(len(cards), (column.width - 8 * (across - 1)) / across, 124 if small else 250, 8)
    for index, (card, rect) in enumerate(zip(cards, places, strict=True)):
        item, chosen = library(ctx.world).items[card], picking and index in ctx.picked
        dear = "" if chosen or item.value <= spare else f"It costs {item.value}, with {spare} left to spend."
        touch = ui.touch(rect, item.name, hotkey=choices.hotkey(index) * picking, barred=dear)
        widgets.plate(ui, rect, touch, selected=chosen, barred=bool(dear))
        inner = Column(ui, rect.inflate(-16, -24))
        ui.art(item.art, inner.take(40 if small else 92), opacity=0.4 if dear else 1)
        ui.label(item.name, inner.take(22, 2), "strong", "text", "centre")
        ui.label(plural(item.value, "point"), inner.take(22), "strong", "gold", "centre")
        if not small:
            inner.text(item.text, "small", "muted", "centre")
        elif touch.hovered:
            ui.tip(item.text, rect)
        if picking:
            ui.label(choices.hotkey(index), FRect(rect.x + 8, rect.y + 4, 14, 16), "tiny", "muted")
        if chosen:
            faces.icon(ui, "success", (rect.right - 20, rect.y + 20), 24)
        if touch.clicked and picking:
            choices.choose(ctx, index)


def _picked(ctx: Context, basket: Basket) -> tuple[str, ...]:
    return tuple(basket.choices[index].value for index in ctx.picked)


def suggest_payment(ctx: Context, basket: Basket) -> None:
    """Start from the payment that gives up the fewest useful cards, and then wastes the least."""
    items = library(ctx.world).items

    def loss(cards: tuple[str, ...]) -> tuple[int, int]:
        return sum(items[card].kind == "spoor" or bool(items[card].rule) for card in cards), basket.total(
            cards
        )

    for card in min(basket.candidates(), key=loss):
        ctx.picked.append(
            next(i for i, it in enumerate(basket.choices) if it.value == card and i not in ctx.picked)
        )


def till(ctx: Context, column: Column, decision: Decision, basket: Basket) -> None:
    """The running total of what is picked, and the button that closes the deal."""
    picked = _picked(ctx, basket)
    total, buying = basket.total(picked), decision.kind == "buy"
    if buying:
        figures = [("To spend", basket.highest), ("Picked", total), ("Left", basket.highest - total)]
        label = f"Buy {plural(len(picked), 'card')}" if picked else "Buy nothing"
    else:
        figures = [("Price", basket.lowest), ("Picked", total), ("Overpaid", max(0, total - basket.lowest))]
        label = f"Hand in {plural(len(picked), 'card')}"
    with column.split(1, 1) as (left, right):
        left.stats([(words, str(figure)) for words, figure in figures])
        note = "" if ctx.cramped else "click cards above to pick them or put them back"
        if (
            right.pick(
                [Button(label, note, "enter", basket.refusal(picked), primary=True)], least=360, most=420
            )
            == 0
        ):
            ctx.answer(picked)
