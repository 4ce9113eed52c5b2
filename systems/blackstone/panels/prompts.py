"""Every question other than an explorer's action: its buttons, and its marks on the board."""

import re
from functools import partial

from pygame import FRect

from ecs.components import TABLE, Model, Position
from ecs.decisions import Choice, Decision
from ecs.world import World
from maps.hexes import Hex
from systems.blackstone.panels import aiming, faces
from systems.blackstone.rules.action import surcharge, worth
from systems.blackstone.rules.moving import CRAWL, PHASE, WALK, explorer_paths
from systems.blackstone.rules.shots import Manner, Shot, line_up
from systems.blackstone.rules.state import at, is_explorer, key
from systems.blackstone.rules.weapons import arm_named, manner_of
from systems.window import choices, tokens, widgets
from systems.window.column import Column, measure
from systems.window.context import Context
from systems.window.hex_view import HexBoardView
from systems.window.theme import Colour
from systems.window.widgets import Button

_CHANCE = re.compile(r"(\d+)% (.+)")
"""How the rules word a chance in a choice's note."""
_GAITS = {gait.rule: gait for gait in (WALK, CRAWL, PHASE)}
_SHOWN_ABOVE = {
    "ship": "Click a ship to go aboard, or point at it to read more.",
    "pass-card": "Click a card above.",
    "pass-to": "Click the row of whoever takes it.",
}
"""Questions that are answered in the middle, so that only their last choice, which declines, is a button."""
_OBVIOUS = ("on",)
_ODDS_KINDS = ("trial", "volunteer", "climb", "call", "rest", "facility", "facility-reroll", "duel-weapon")


def choose_model(ctx: Context, entity: int) -> bool:
    """Answer with a model or a group, if it is one of the choices."""
    wanted = ctx.world.get(entity, Model).key
    for index, choice in enumerate(choices.choices_of(ctx.decision)):
        if choice.value == wanted:
            choices.choose(ctx, index)
            return True
    return False


def offer_die(ctx: Context, rect: FRect, holder: int, value: int) -> None:
    """Where the question is which die to spend or lose, the die itself can be clicked."""
    decision = ctx.decision
    if decision is None or decision.kind not in ("gambit", "lose-die", "disrupt"):
        return
    owner = "destiny" if holder == TABLE else key(ctx.world, holder)
    answer = (owner, value) if decision.kind == "disrupt" else value if holder == decision.subject else None
    for choice in choices.choices_of(decision):
        if choice.value == answer:
            touch = ctx.ui.touch(rect, f"Die {value} of {owner}", focusable=False)
            ctx.ui.box(rect.inflate(6, 6), "", "gold" if touch.hovered else "blue", 9, 2)
            if touch.hovered:
                ctx.ui.tip(choice.label, rect)
            if touch.clicked:
                ctx.answer(answer)


def buttons(ctx: Context, column: Column, decision: Decision) -> None:
    """A button for each choice that is not a hex."""
    offered = choices.choices_of(decision)
    listed = [index for index, choice in enumerate(offered) if not _is_hex(ctx, choice)]
    if len(listed) < len(offered):
        column.note("Click a lit hex on the board, or reach it with the arrow keys and press Enter.")
    if elsewhere := _SHOWN_ABOVE.get(decision.kind):
        column.note(elsewhere)
        listed = listed[-1:]
    if decision.kind in _ODDS_KINDS:
        _odds_cards(ctx, column, offered)
        return
    specs = [
        Button(
            choice.label,
            choice.note or choice.barred,
            choices.hotkey(listed[number] if decision.kind == "ship" else number),
            choice.barred,
            primary=choice.value in _OBVIOUS,
            art=choice.art,
        )
        for number, choice in enumerate(offered[index] for index in listed)
    ]
    for index, touch in zip(listed, column.buttons(specs, least=150), strict=True):
        if touch.clicked:
            choices.choose(ctx, index)
        elif touch.hovered:
            ctx.pointed_out = offered[index]
        if touch.asked and offered[index].model:
            ctx.inspect(offered[index].model)


def _is_hex(ctx: Context, choice: Choice) -> bool:
    """Staying put, and a numbered marker, have buttons as well."""
    assert ctx.decision is not None
    stays = ctx.decision.kind == "move" and choice.place == at(ctx.world, ctx.decision.subject)
    return choice.place is not None and choice.value == choice.place and not stays


def _odds_cards(ctx: Context, column: Column, offered: tuple[Choice, ...]) -> None:
    ui = ctx.ui
    width = min(300, (column.width + 6) / len(offered) - 6)
    style = "small" if width >= 150 else "tiny"

    def face(inner: Column, choice: Choice) -> None:
        head = inner.take(28 if choice.art else 22, 4)
        if choice.art:
            tokens.picture(ui, choice.art, FRect(head.topleft, (28, 28)), choice.label)
            head = head.inflate(-34, 0).move(17, 0)
        ui.label(
            choice.label, head.inflate(-10, 0).move(-5, 0), "strong", "faint" if choice.barred else "text"
        )
        clauses = [choice.barred] if choice.barred else re.split(r"[,;] ", choice.note)
        found = [(clause, _CHANCE.fullmatch(clause)) for clause in clauses]
        for _, chance in found:
            if chance:
                row = inner.take(max(19, ui.text_height(chance[2], inner.width - 36, style) + 1), 2)
                colour = _colour_of(chance[2])
                widgets.bar(ui, FRect(row.x, row.bottom - 1, row.w, 3), float(chance[1]) / 100, colour)
                ui.label(f"{chance[1]}%", FRect(row.topleft, (36, 18)), "tag", colour)
                ui.paragraph(chance[2], FRect(row.x + 36, row.y, inner.width - 36, 0), style)
                inner.gap(2)
        inner.note(", ".join(clause for clause, chance in found if not chance))

    tallest = max(measure(ui, partial(face, choice=choice), width - 20) for choice in offered)
    for index, rect in enumerate(column.grid(len(offered), width, tallest + 22)):
        choice, digit = offered[index], choices.hotkey(index)
        touch = ui.touch(rect, choice.label, hotkey=digit, barred=choice.barred)
        widgets.plate(ui, rect, touch, barred=bool(choice.barred))
        ui.label(digit, FRect(rect.right - 20, rect.y + 3, 13, 16), "tiny", "faint", "right")
        face(Column(ui, rect.inflate(-20, -14)), choice)
        if touch.clicked:
            ui.play("click")
            choices.choose(ctx, index)


def _colour_of(outcome: str) -> Colour:
    if outcome == "nothing":
        return "grey"
    harmful = outcome != "to wound" and any(word in outcome for word in ("wound", "to die", "to lose"))
    return "red" if harmful else "green"


def ground(ctx: Context, board: HexBoardView) -> None:
    """Rings go under the badges."""
    for choice in choices.choices_of(ctx.decision):
        if choice.place is not None:
            aiming.light(ctx, board, (choice.place[0], choice.place[1]), choice is not ctx.pointed_out)
        if choice.model:
            pointed = choice.model == board.hover_model or choice is ctx.pointed_out
            board.ring(ctx, choice.model, "gold" if pointed else "white", 2.5)
    if ctx.decision and ctx.decision.kind == "overwatch":
        board.sights(ctx, ctx.world.named(ctx.decision.about), "red")


def overlay(ctx: Context, board: HexBoardView, decision: Decision) -> None:
    world, offered = ctx.world, choices.choices_of(decision)
    if decision.kind == "overwatch":
        _overwatch(ctx, board, decision, world.named(decision.about))
    for index, choice in enumerate(offered):
        if choice.place is not None and choice.place == board.hover:
            _hex_tip(ctx, board, decision, choice)
        elif choice.model:
            pointed = choice.model == board.hover_model
            if decision.kind == "target" and (pointed or choice is ctx.pointed_out):
                _target_tip(ctx, board, _shot(world, decision, choice.model))
            if not pointed:
                continue
        else:
            continue
        if board.clicked:
            choices.choose(ctx, index)


def _overwatch(ctx: Context, board: HexBoardView, decision: Decision, hostile: int) -> None:
    """The odds of the choice that is pointed at. A click on the hostile fires the first one offered."""
    world, pointed = ctx.world, ctx.pointed_out
    choice = pointed if pointed and pointed.value != "hold" else choices.choices_of(decision)[0]
    arm = arm_named(world, decision.subject, choice.value[0])
    board.sight_line(ctx, at(world, arm.figure), at(world, hostile))
    if choice is pointed or board.hover_model == hostile:
        paid = worth(choice.value[1], surcharge(world, decision.subject))
        shot = line_up(world, arm.figure, hostile, arm.key, arm.weapon, manner_of(world, arm, paid))
        count = arm.weapon.attacks_for(paid)
        ctx.ui.tip(
            lambda column: aiming.odds(column, world, shot, count), board.hex_rect(at(world, hostile)), 300
        )
        if board.clicked:
            ctx.answer(choice.value)


def _shot(world: World, decision: Decision, target: int) -> Shot:
    weapon_key, *manner = decision.about
    arm = arm_named(world, decision.subject, weapon_key)
    return line_up(world, arm.figure, target, arm.key, arm.weapon, Manner(*manner))


def _target_tip(ctx: Context, board: HexBoardView, shot: Shot) -> None:
    world = ctx.world
    board.sight_line(ctx, at(world, shot.attacker), at(world, shot.target))
    ctx.ui.tip(lambda column: aiming.odds(column, world, shot), board.hex_rect(at(world, shot.target)), 300)


def _hex_tip(ctx: Context, board: HexBoardView, decision: Decision, choice: Choice) -> None:
    assert board.hover is not None
    world, figure, where = ctx.world, decision.subject, board.hover
    placed = is_explorer(world, figure) and world.has(figure, Position)
    path: tuple[Hex, ...] = (where,)
    if decision.kind == "move":
        move, rule = decision.about
        path = explorer_paths(world, figure, move, _GAITS[rule])[where]
        aiming.show_path(ctx, board, figure, path)
    notes = list(aiming.prospects(world, figure, path)) if placed else []

    def content(column: Column) -> None:
        named = decision.kind == "move" or choice.value != choice.place
        column.text(choice.label if named else "Click to pick this hex", "strong", "gold")
        for words, colour in notes:
            column.text(words, "small", colour, gap=3)

    faces.corner_tip(ctx, content, board.hex_rect(where))
