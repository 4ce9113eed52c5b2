"""The left column and the fighters' cards: glory, activations, fighters, lasting effects and the coach."""

from functools import partial

from pygame import FRect

from systems.underworlds.components import (
    ACTIVATIONS,
    Counts,
    Effects,
    Fighter,
    Library,
    Match,
    Turn,
    seat_entity,
)
from systems.underworlds.panels import cards
from systems.underworlds.reference import weapon_text
from systems.underworlds.rules import fighters, hands
from systems.underworlds.rules.fighters import health, stats
from systems.underworlds.rules.rounds import activations_left, active_seat
from systems.window import tokens
from systems.window.column import Column
from systems.window.context import Context
from systems.window.dialogs import Dialog
from systems.window.theme import side_colour
from systems.window.tokens import Badge
from systems.wording import plural

ICONS = "underworlds/icons/"
_TOKEN_ART = {"charge": "charge", "guard": "guard", "move": "move", "horn": "hunter", "ritual": "channel"}


def badges(ctx: Context, fighter: int) -> list[Badge]:
    world, state = ctx.world, ctx.world.get(fighter, Fighter)
    own, marks = stats(world, fighter), fighters.tokens(world, fighter)
    found = [
        Badge(fighters.token_name(it) + f" ×{marks.count(it)}" * (marks.count(it) > 1), "muted", ICONS + art)
        for it, art in _TOKEN_ART.items()
        if it in marks
    ]
    found += [Badge("Inspired", "gold", ICONS + "inspired")] * state.inspired
    found += [Badge(plural(len(state.upgrades), "upgrade"), "orange", ICONS + "upgrade")] * bool(
        state.upgrades
    )
    found += [Badge("Quarry", "red", ICONS + "quarry")] * ("quarry" in own.keywords)
    left = max(health(world, fighter), 0)
    return [Badge(f"{left}/{own.wounds}", "text" if left == own.wounds else "orange"), *found]


def _roles(ctx: Context, fighter: int) -> list[str]:
    own, card = stats(ctx.world, fighter), ctx.world.get(fighter, Fighter).card
    return [f"Wizard {own.wizard}" if it == "wizard" else it.title() for it in sorted(own.keywords - {card})]


def glance(ctx: Context, column: Column, fighter: int) -> None:
    own = stats(ctx.world, fighter)
    column.text(fighters.name(ctx.world, fighter), "strong", "gold", gap=0)
    column.text(" · ".join(_roles(ctx, fighter)), "tag", "muted", gap=3)
    left, *marks = (it.text for it in badges(ctx, fighter) if it.art != ICONS + "upgrade")
    column.note(f"Move {own.move} · {own.defence} {own.symbol.title()} · Wounds {left}", "text")
    for weapon in own.weapons:
        column.note(f"{weapon.name}: {weapon_text(weapon)}")
    for card in (it for it in own.cards if it.kind == "upgrade" and not it.weapon):
        column.note(f"{card.name}: {card.text}", "green")
    column.note(" · ".join(marks), "teal")
    column.text("Right-click for its card.", "tiny", "muted")


def fighter_card(ctx: Context, column: Column, fighter: int) -> None:
    world, ui = ctx.world, ctx.ui
    own, state, printed = (
        stats(world, fighter),
        world.get(fighter, Fighter),
        fighters.fighter_card(world, fighter),
    )
    row = column.take(72)
    tokens.token(ui, (row.x + 38, row.centery), 32, fighters.models(world)[fighter], dim=state.out)
    ui.label(printed.title, FRect(row.x + 88, row.y + 4, row.w - 88, 36), "title", "gold")
    words = _roles(ctx, fighter) + ["Inspired"] * state.inspired + ["Out of action"] * state.out
    ui.label(" · ".join(words), FRect(row.x + 88, row.y + 40, row.w - 88, 22), "small", "muted")
    left = 0 if state.out else health(world, fighter)
    column.stats(
        [
            ("Move", str(own.move)),
            ("Defence", f"{own.defence} {own.symbol.title()}"),
            ("Wounds left", f"{left} of {own.wounds}"),
        ]
    )
    for weapon in own.weapons:
        column.text(weapon.name, "strong", gap=0)
        column.note(weapon_text(weapon))
    column.note("The Javelin has been thrown." * bool(state.thrown), "orange")
    column.note(" · ".join(it.text for it in badges(ctx, fighter)[1:]), "teal")
    for card in own.cards:
        column.rule()
        cards.in_full(column, card)
    if not world.the(Match).tutorial:
        column.rule()
        warband = world.the(Library).warbands[hands.player(world, fighters.seats(world)[fighter]).warband]
        column.note("" if state.inspired else f"Inspires when: {warband.inspire.text}", "gold")
        if column.link("Both sides of its card"):
            ctx.open_rule(f"underworlds.fighter.{state.card}")


def _open_cards(ctx: Context, seat: int) -> None:
    known, library = hands.player(ctx.world, seat), ctx.world.the(Library).cards
    counts = ctx.world.get(seat_entity(seat), Counts)

    def content(column: Column) -> None:
        column.pair("In hand", f"{counts.objectives} objectives, {counts.powers} power cards")
        column.pair("Left to draw", f"{counts.objective_deck} objectives, {counts.power_deck} power cards")
        for title, ids in (("Scored", known.scored), ("Discarded or played", known.discards)):
            column.heading(title)
            column.note("Nothing yet." * (not ids))
            for card in ids:
                cards.in_full(column, library[card])

    ctx.ui.open(Dialog(fighters.seat_name(ctx.world, seat), content))


def warband(ctx: Context, column: Column, seat: int) -> None:
    world, ui, turn = ctx.world, ctx.ui, ctx.world.the(Turn)
    known, colour, tutorial = hands.player(world, seat), side_colour(seat), world.the(Match).tutorial
    acting = turn.phase == "activation" and active_seat(world) == seat
    rect = column.take(84 if tutorial else 104)
    ui.box(rect, "panel", colour if acting else "line", width=2 if acting else 1)
    inner = rect.inflate(-18, -10)
    ui.label(fighters.seat_name(world, seat), FRect(inner.topleft, (inner.w - 122, 24)), "heading", colour)
    left = activations_left(world, seat)
    pips = FRect(inner.right - (62 if tutorial else 120), inner.y + 4, 60, 18)
    for number in range(ACTIVATIONS):
        ui.circle((pips.x + 8 + 15 * number, pips.centery), 5, colour if number < left else "", colour, 1)
    if ui.touch(pips, "Activations", focusable=False).hovered:
        ui.tip(f"{plural(left, 'activation')} left in this round.", pips)
    own = [it for it, owner in fighters.seats(world).items() if owner == seat]
    width = inner.w / max(6, len(own))
    for number, fighter in enumerate(own):
        cell = FRect(inner.x + number * width, inner.y + 27, width, 46)
        model, out = fighters.models(world)[fighter], world.get(fighter, Fighter).out
        spent = [
            it for it in _TOKEN_ART if it in fighters.tokens(world, fighter) and it not in fighters.COUNTERS
        ]
        marks = [Badge(it, "muted", ICONS + it) for it in spent[:1]]
        tokens.token(ui, (cell.centerx, cell.y + 17), 16, model, dim=out, badges=marks)
        words = "out" if out else f"{max(health(world, fighter), 0)}/{stats(world, fighter).wounds}"
        ui.label(words, FRect(cell.x, cell.y + 34, cell.w, 15), "tag", "faint" if out else "text", "centre")
        touch = ui.touch(cell, f"Card of {model.name}")
        ui.focus_ring(cell, touch)
        if touch.clicked or touch.asked:
            ctx.inspect(fighter)
        elif touch.hovered and not out:
            ui.tip(partial(glance, ctx, fighter=fighter), cell, 290)
    if tutorial:
        return
    tokens.picture(ui, ICONS + "glory", FRect(inner.right - 24, inner.y + 1, 24, 24), "Glory")
    ui.label(str(known.glory), FRect(inner.x, inner.y, inner.w - 28, 24), "heading", "gold", "right")
    counts, foot = world.get(seat_entity(seat), Counts), FRect(inner.x, inner.bottom - 17, inner.w, 17)
    touch = ui.touch(foot, f"Cards of {fighters.seat_name(world, seat)}")
    held = f"Hand {counts.objectives} + {counts.powers} · see cards"
    ui.label(held, foot, "tiny", "white" if touch.hovered else "gold")
    ui.label(f"{known.glory - known.spent} unspent glory", foot, "tiny", "muted", "right")
    ui.focus_ring(foot, touch, 2)
    if touch.hovered:
        both = f"{plural(counts.objectives, 'objective')} and {plural(counts.powers, 'power card')}"
        ui.tip(f"{both} in hand. Each upgrade spends 1 glory, which still counts for victory.", foot)
    if touch.clicked:
        _open_cards(ctx, seat)


def lasting(ctx: Context, column: Column) -> None:
    world = ctx.world
    for effect in world.the(Effects).lasting:
        card = world.the(Library).cards[effect.card]
        whose = (
            fighters.name(world, effect.fighter) if effect.fighter else fighters.seat_name(world, effect.seat)
        )
        rect = column.take(20, 3)
        tokens.picture(ctx.ui, card.art, FRect(rect.topleft, (20, 20)), card.name)
        ctx.ui.label(f"{card.name}: {whose}", FRect(rect.x + 26, rect.y, rect.w - 26, 20), "small", "teal")
        if ctx.ui.touch(rect, f"In effect: {card.name}").hovered:
            ctx.ui.tip(partial(cards.in_full, card=card), rect)
