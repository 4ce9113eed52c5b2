"""The left column: the party's cards, the destiny dice, and the quest's progress."""

import math
from collections.abc import Sequence

from pygame import FRect

from ecs.components import TABLE, Model
from ecs.events import Event
from ecs.world import World
from systems.blackstone.components import (
    ActivationDice,
    Belongings,
    Campaign,
    Dead,
    Destiny,
    Expedition,
    Inspiration,
    Lessons,
    Out,
    Party,
    Track,
    Wounds,
)
from systems.blackstone.panels import faces, prompts
from systems.blackstone.panels.activation import Activation
from systems.blackstone.rules.action import Payment
from systems.blackstone.rules.state import (
    card_name,
    card_of,
    cards_of,
    eggs_of,
    explorer_card,
    library,
    numbers,
    party,
    side,
)
from systems.window import tokens
from systems.window.column import Column
from systems.window.context import Context
from systems.window.theme import Colour, faded, mixed
from systems.wording import plural

CARD_HEIGHT, _SLIM_CARD = 102, 40
_DIE, _SLIM_DIE = 32, 25
_State = tuple[str, Colour]
_PRIMER = (
    "Explorers and hostile groups act in initiative order. Each die pays for one action that costs its number "
    "or less; click a die to spend that one. Wounds cover dice. Dice left over fire on overwatch. "
    "Right-click any model to read its card."
)
_COVERS: dict[str, tuple[Colour, str]] = {
    "wound": ("red", "A wound covers this die's space. Recuperate can heal it."),
    "grievous": ("red", "A grievous wound covers this die's space until Precipice."),
    "egg": ("green", "An egg covers this die's space while it is carried."),
}


def draw(ctx: Context, column: Column, turn: Activation | None, blows: Sequence[Event]) -> None:
    """`blows` are the wounds taken since the last activation."""
    for explorer in party(ctx.world):
        taken = [blow for blow in blows if card_of(ctx.world, blow.target) == explorer]
        rect = column.take(_SLIM_CARD, 3) if ctx.cramped else column.take(CARD_HEIGHT)
        _card(ctx, rect, explorer, turn, taken)
    if destiny := ctx.world.find(TABLE, Destiny):
        _destiny(ctx, column, destiny, turn)
    mode = ctx.world.the(Campaign).mode
    if mode in ("quest", "lair"):
        _quest(ctx, column)
    elif mode == "combat" and not ctx.world.has(TABLE, Lessons) and not ctx.cramped:
        column.heading("How a turn goes")
        column.note(_PRIMER)


def _card(ctx: Context, rect: FRect, explorer: int, turn: Activation | None, taken: list[Event]) -> None:
    ui, world = ctx.ui, ctx.world
    card, inspiration = explorer_card(world, explorer), world.get(explorer, Inspiration)
    down = world.has(explorer, Out) or world.has(explorer, Dead)
    track = world.find(TABLE, Track)
    acting = explorer == (track.now if track and track.now else card_of(world, ctx.subject))
    touch = ui.touch(rect, f"Card of {card.name}")
    struck = ctx.playing and ctx.playing.landed and card_of(world, ctx.playing.event.target) == explorer
    hurt = struck and ctx.playing and any(change.kind is Wounds for change in ctx.playing.event.changes)
    fill = mixed("panel", "red", 0.3) if hurt else mixed("panel", "gold", 0.1) if acting else "panel"
    edge = "gold" if acting else "bright-line" if touch.hovered else "line"
    ui.box(rect, "ground" if down else fill, edge, 9, 2 if acting else 1)
    ui.focus_ring(rect, touch)
    leads = party(world)[world.the(Party).leader] == explorer
    if touch.hovered:
        news = "".join(f"{blow.title}. " for blow in taken)
        marker = " Holds the leader marker." * leads
        ui.tip(f"{news}{inspiration.points} inspiration.{marker} Right-click for the whole card.", rect)
    slim, halo = ctx.cramped, faded("gold", 0.8) if inspiration.inspired else ""
    (x, y), radius = ((rect.x + 21, rect.centery), 15) if slim else ((rect.x + 35, rect.y + 32), 25)
    tokens.token(ui, (x, y), radius, world.get(explorer, Model), dim=down, halo=halo)
    if leads:
        faces.icon(ui, "leader", (x - 0.8 * radius, y - 0.8 * radius), 16 if slim else 22)
    own, state = turn if turn and turn.explorer == explorer else None, _state(world, explorer, len(taken))
    (_line if slim else _face)(ctx, rect, explorer, own, state, "faint" if down else "text")
    if touch.asked or (touch.clicked and not prompts.choose_model(ctx, explorer)):
        ctx.inspect(explorer)


def _face(
    ctx: Context, rect: FRect, explorer: int, turn: Activation | None, state: _State, ink: Colour
) -> None:
    ui, world = ctx.ui, ctx.world
    words, most = FRect(rect.x + 68, rect.y + 7, rect.w - 76, 24), numbers(world).most_inspiration
    ui.label(explorer_card(world, explorer).name, words, "heading", ink)
    ui.label(state[0], FRect(words.x, words.bottom, words.w - 62, 20), "small", state[1])
    for index in range(most):
        star = words.right - 7 - 15 * (most - 1 - index), words.bottom + 10
        faces.icon(
            ui, "inspiration", star, 19, 1 if index < world.get(explorer, Inspiration).points else 0.13
        )
    row = FRect(rect.x + 10, rect.bottom - _DIE - 8, rect.w - 18, _DIE)
    used = _spaces(ctx, row, explorer, turn, 7)
    held = FRect(row.x + used + 2, row.y + 4, row.w - used - 2, 24)
    if world.get(explorer, Belongings).trail:
        ui.art("icons/trail", FRect(held.right - 24, held.y, 24, 24))
        held.w -= 26
    faces.item_icons(ctx, cards_of(world, explorer), held)


def _line(
    ctx: Context, rect: FRect, explorer: int, turn: Activation | None, state: _State, ink: Colour
) -> None:
    """The card in one line. What the explorer carries is left to the whole card."""
    ui, world = ctx.ui, ctx.world
    wide = explorer_card(world, explorer).slots * (_SLIM_DIE + 3)
    row = FRect(rect.right - wide - 2, rect.centery - _SLIM_DIE / 2, wide, _SLIM_DIE)
    words = FRect(rect.x + 41, rect.y + 2, row.x - rect.x - 44, 19)
    ui.label(state[0], FRect(words.x, words.bottom - 1, words.w, 16), "tiny", state[1])
    if points := world.get(explorer, Inspiration).points:
        ui.label(str(points), words, "tag", "gold", "right")
        faces.icon(ui, "inspiration", (words.right - 15, words.centery), 16)
        words.w -= 23
    ui.label(card_name(world, explorer), words, "entry", ink)
    _spaces(ctx, row, explorer, turn, 3)


def _state(world: World, explorer: int, blows: int) -> _State:
    dice = world.get(explorer, ActivationDice)
    if world.has(explorer, Dead):
        return "Dead", "red"
    if world.has(explorer, Out):
        return "Out of action", "red"
    if blows:
        return f"Just took {plural(blows, 'hit')}", "red"
    if dice.overwatch and dice.values:
        return "On overwatch", "blue"
    move = f"Move {side(world, explorer).move}"
    return (f"{move} · inspired", "gold") if world.get(explorer, Inspiration).inspired else (move, "muted")


def _spaces(ctx: Context, row: FRect, explorer: int, turn: Activation | None, gap: float) -> float:
    """The spaces for activation dice, with whatever covers them. Returns their width."""
    ui, world = ctx.ui, ctx.world
    wounds, dice = world.get(explorer, Wounds), sorted(world.get(explorer, ActivationDice).values)
    covers = ["egg"] * eggs_of(world, explorer) + ["wound"] * wounds.light
    covers += ["grievous"] * wounds.grievous
    slots, step = explorer_card(world, explorer).slots, row.h + gap
    for index in range(slots):
        rect, covering = FRect(row.x + index * step, row.y, row.h, row.h), index - (slots - len(covers))
        if covering >= 0:
            colour, words = _COVERS[art := covers[covering]]
            ui.box(rect, mixed("well", colour, 0.2), colour, 7)
            faces.icon(ui, art, rect.center, row.h - 5 + (_swell(ctx, explorer) if art == "egg" else 0))
            if ui.touch(rect, "", focusable=False, kind="area").hovered:
                ui.tip(words, rect)
        elif index < len(dice):
            _die(ctx, rect, dice[index], turn, first=dice.index(dice[index]) == index)
            prompts.offer_die(ctx, rect, explorer, dice[index])
        else:
            ui.box(rect, "well", "line", 7)
    return slots * step


def _swell(ctx: Context, explorer: int) -> int:
    """An egg that has just been taken lands on the card with a bounce."""
    playing = ctx.playing
    if not playing or playing.event.rule != "lair.extract" or playing.event.actor != explorer or ctx.ui.calm:
        return 0
    ctx.ui.again()
    return 2 * round(10 * abs(math.sin((1 - playing.progress) * 5)))


def _die(ctx: Context, rect: FRect, die: Payment, turn: Activation | None, *, first: bool = True) -> None:
    ui = ctx.ui
    if turn is None or die not in turn.domain.dice:
        faces.payment(ui, rect, die, opacity=0.5 if turn else 1)
        return
    touch = ui.touch(rect, f"Die {die}")
    picked = first and die == turn.die
    lifted = rect.move(0, -3 * (picked or touch.hovered))
    if picked:
        ui.glow(lifted.center, rect.w, "gold")
    faces.payment(ui, lifted, die, selected=first and die == (turn.spends or turn.die))
    ui.focus_ring(rect, touch)
    if touch.hovered:
        again = "Click again to let the table pick the cheapest die that pays."
        other = (
            "Click to pay with this die. A higher die can buy more attacks, a scoped shot or a longer move."
        )
        ui.tip(again if die == turn.die else other, rect)
    if touch.clicked:
        turn.pick_die(die)


def _destiny(ctx: Context, column: Column, destiny: Destiny, turn: Activation | None) -> None:
    ui, world = ctx.ui, ctx.world
    column.gap(2)
    allowance = _allowance(world, len(destiny.values), turn) if destiny.values else ""
    if ctx.cramped:
        line, side, gap = column.take(34), _SLIM_DIE, 3
        head = FRect(line.topleft, (line.w - 5 * (side + gap) - 4, 18))
        row = FRect(head.right, line.y + 2, line.w - head.w, side + 4)
        ui.label("Destiny", head, "entry", "gold")
        ui.label(allowance, head.move(0, 16), "tiny", "muted")
    else:
        head, row, side, gap = column.take(22, 4), column.take(_DIE + 4), _DIE, 7
        ui.label("Destiny", head, "heading", "gold")
        ui.label(allowance, head, "small", "muted", "right")
    if ui.touch(head, "Destiny", focusable=False).hovered:
        faces.explain(ctx, "blackstone.destiny", head)
    for index, value in enumerate(destiny.values):
        rect = FRect(row.x + 4 + index * (side + gap), row.y + 2, side, side)
        _die(ctx, rect, f"destiny-{value}", turn, first=destiny.values.index(value) == index)
        prompts.offer_die(ctx, rect, TABLE, value)
    if not destiny.values:
        ui.label("Unfulfilled: no dice" if destiny.unfulfilled else "No dice", row, "italic", "faint")


def _allowance(world: World, dice: int, turn: Activation | None) -> str:
    most = numbers(world).destiny_each
    spent = world.get(turn.explorer, ActivationDice).destiny_spent if turn else 0
    if not spent:
        return f"shared, {most} each"
    return f"may spend {min(most - spent, dice)} more" if spent < most else f"limit of {most} reached"


def _quest(ctx: Context, column: Column) -> None:
    world, needed = ctx.world, numbers(ctx.world).eggs_needed
    column.heading("The quest")
    if world.the(Campaign).mode == "quest":
        databank(ctx, column)
    carried = sum(held.eggs for _, held in world.all(Belongings))
    eggs = carried or world.the(Expedition).eggs
    faces.progress(column, f"Eggs: {eggs} of {needed}", "egg", eggs, needed)


def databank(ctx: Context, column: Column) -> None:
    """Counters that are carried but not yet banked are shown paler."""
    world = ctx.world
    campaign, limits, items = world.the(Campaign), numbers(world), library(world).items
    held = [belongings for _, belongings in world.all(Belongings)]
    spoor = sum(items[card].kind == "spoor" for each in held for card in each.cards)
    for label, art, banked, needed, carried in (
        ("Spoor", "spoor", campaign.spoor, limits.spoor_needed, spoor),
        ("Trail", "trail", campaign.trail, limits.trail_needed, sum(each.trail for each in held)),
    ):
        words = f"{label}: {banked} banked" + (f", {carried} held" if carried else "")
        faces.progress(column, words, art, banked, needed, min(carried, max(0, needed - banked)))
