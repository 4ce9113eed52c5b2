"""Widgets for any `Menu`, `Subset` or `Order`, so that a game draws only its own main decisions."""

import itertools
import math

from pygame import FRect

from ecs.components import Model
from ecs.decisions import Answer, Choice, Decision, Menu, Order, Subset
from systems.window import tokens, widgets
from systems.window.column import Column, measure
from systems.window.context import Context
from systems.window.dialogs import sheet
from systems.window.widgets import Button

MOST_LISTED = 60
_MOST_PLACE_BUTTONS = 6


def choices_of(decision: Decision | None) -> tuple[Choice, ...]:
    """A decision's labelled choices, if it has any."""
    return decision.domain.choices if decision and isinstance(decision.domain, Menu | Subset) else ()


def choose(ctx: Context, index: int) -> None:
    """Act on a click: answer a menu, or add to or take from what is picked."""
    assert ctx.decision is not None
    domain, choice = ctx.decision.domain, choices_of(ctx.decision)[index]
    if choice.barred:
        ctx.ui.notify(choice.barred)
    elif not isinstance(domain, Subset):
        ctx.answer(choice.value)
    elif index in ctx.picked:
        ctx.picked.remove(index)
    elif domain.most == 1:
        ctx.picked[:] = [index]
    elif len(ctx.picked) < domain.most:
        ctx.picked.append(index)
    else:
        ctx.ui.notify(f"Pick at most {domain.most}. Click one again to put it back.")


def in_middle(ctx: Context) -> bool:
    """Choices with pictures, other than models and icons, are dealt out as cards."""
    return any(
        choice.art and not choice.model and choice.place is None and "icons/" not in choice.art
        for choice in choices_of(ctx.decision)
    )


def action_bar(ctx: Context, column: Column, most: float = 260) -> None:
    """A button, at `most` so wide, for each choice that is not a card, and Confirm where several are picked."""
    if ctx.decision is None:
        return
    domain, choices = ctx.decision.domain, choices_of(ctx.decision)
    if not isinstance(domain, Menu | Subset):
        _unlabelled(ctx, column, ctx.decision)
        return
    listed = [] if in_middle(ctx) else list(range(len(choices)))
    placed = [index for index in listed if choices[index].place is not None]
    if len(placed) > _MOST_PLACE_BUTTONS and len({choices[i].place for i in placed}) == len(placed):
        listed = [index for index in listed if index not in placed or not ctx.panels.board.present(ctx)]
    specs = [_button(ctx, index, number) for number, index in enumerate(listed)]
    answer = _picked_answer(ctx)
    if isinstance(domain, Subset):
        count = "in this order" if isinstance(domain, Order) else f"{len(answer)} picked"
        specs.append(Button("Confirm", count, "enter", domain.refusal(answer), primary=True))
    elif len(listed) < len(choices) and not in_middle(ctx):
        column.note("Click a lit place on the board, or reach it with the arrow keys and press Enter.")
    for number, touch in enumerate(column.buttons(specs, least=100 if ctx.cramped else 118, most=most)):
        if number == len(listed):
            if touch.clicked:
                ctx.answer(answer)
        elif touch.clicked:
            choose(ctx, listed[number])
        elif touch.asked and choices[listed[number]].model:
            ctx.inspect(choices[listed[number]].model)
        elif touch.hovered:
            ctx.pointed_out = choices[listed[number]]


def on_ground(ctx: Context) -> None:
    """Light the places that can be chosen, and take a click on one."""
    board = ctx.panels.board
    for index, choice in enumerate(choices_of(ctx.decision)):
        if choice.place is not None and not choice.barred:
            pointed = board.offer(ctx, choice.place, "gold" if index in ctx.picked else "blue")
            if pointed and not _model_choices(ctx):
                _offer(ctx, index, FRect(0, 0, 60, 60).move_to(center=board.point(choice.place)))


def on_tokens(ctx: Context) -> None:
    """Ring the models that can be chosen, and take a click on one."""
    board = ctx.panels.board
    for index, choice in enumerate(choices_of(ctx.decision)):
        if choice.model and not choice.barred and choice.place is None:
            picked = index in ctx.picked
            (board.sights if picked else board.ring)(ctx, choice.model, "gold" if picked else "white", 2.5)
    if (meant := ctx.pointed_out) is not None:
        board.ring(ctx, meant.model, "gold", 4)
        if meant.place is not None:
            board.offer(ctx, meant.place, "gold")
    if len(pointed := _model_choices(ctx)) == 1:
        _offer(ctx, pointed[0], board.token_rect(board.hover_model))
    elif pointed and board.clicked:
        ctx.ui.notify("There is more than one choice for that model. Pick one of the buttons below.")


def cards(ctx: Context, rect: FRect) -> None:
    """The choices as cards with their art, in the middle of `rect`."""
    choices, ui = choices_of(ctx.decision), ctx.ui
    across = max(1, min(len(choices), int((rect.w - 52) // 190)))
    across = math.ceil(len(choices) / math.ceil(len(choices) / across))
    width = min(240, (rect.w - 52) / across - 10)

    def face(column: Column, index: int) -> None:
        choice = choices[index]
        if "portraits/" in choice.art or "icons/" in choice.art:
            tokens.picture(
                ui, choice.art, column.grid(1, 88, 88, centred=True)[0], choice.label, dim=bool(choice.barred)
            )
        elif choice.art:
            column.art(choice.art, column.width * 0.5)
        column.text(_numbered(ctx, index), "strong", "faint" if choice.barred else "text", "centre")
        column.text(choice.note, "small", "muted", "centre")
        column.text(choice.barred, "small", "orange", "centre")

    def content(column: Column) -> None:
        for first in range(0, len(choices), across):
            row = range(first, min(first + across, len(choices)))
            tall = max(measure(ui, lambda inner, i=index: face(inner, i), width - 20) for index in row) + 20  # type: ignore[misc]
            for index, place in zip(row, column.grid(len(row), width, tall, 10, centred=True), strict=True):
                choice = choices[index]
                touch = ui.touch(place, choice.label, hotkey=hotkey(index), barred=choice.barred)
                widgets.plate(ui, place, touch, selected=index in ctx.picked, barred=bool(choice.barred))
                face(Column(ui, place.inflate(-20, -20)), index)
                if hotkey(index):
                    ui.pill(hotkey(index), (place.right - 15, place.top + 15), "muted")
                if touch.clicked:
                    choose(ctx, index)

    sheet(ui, rect, "choices", content, across * (width + 10) + 27, "line")


def hotkey(number: int) -> str:
    """The digit for a row's button, counting from 0. Only the first ten have one."""
    return "1234567890"[number : number + 1]


def _model_choices(ctx: Context) -> list[int]:
    hovered = ctx.panels.board.hover_model
    return [
        index
        for index, choice in enumerate(choices_of(ctx.decision))
        if hovered and choice.model == hovered and choice.place is None
    ]


def _offer(ctx: Context, index: int, beside: FRect) -> None:
    choice, board = choices_of(ctx.decision)[index], ctx.panels.board

    def content(column: Column) -> None:
        column.text(choice.label, "strong", "gold")
        column.note(choice.barred or choice.note)

    wide = max(
        ctx.ui.text_width(choice.label, "strong"), ctx.ui.text_width(choice.barred or choice.note, "small")
    )
    ctx.ui.tip(content, beside, min(280, wide + 26))
    if board.clicked:
        board.clicked = False
        choose(ctx, index)


def _numbered(ctx: Context, index: int) -> str:
    assert ctx.decision is not None
    label = choices_of(ctx.decision)[index].label
    if index not in ctx.picked:
        return label
    return (
        f"{ctx.picked.index(index) + 1}. {label}" if isinstance(ctx.decision.domain, Order) else f"✓ {label}"
    )


def _button(ctx: Context, index: int, number: int) -> Button:
    choice = choices_of(ctx.decision)[index]
    model = ctx.world.find(choice.model, Model)
    art = choice.art or (model.art if model else "")
    note = choice.note or choice.barred
    return Button(_numbered(ctx, index), note, hotkey(number), choice.barred, index in ctx.picked, art=art)


def _picked_answer(ctx: Context) -> tuple[Answer, ...]:
    """In an order, whatever has not been picked follows as it is listed."""
    assert ctx.decision is not None
    choices, order = choices_of(ctx.decision), list(ctx.picked)
    if isinstance(ctx.decision.domain, Order):
        order += [index for index, choice in enumerate(choices) if index not in order and not choice.barred]
    return tuple(choices[index].value for index in order)


def _unlabelled(ctx: Context, column: Column, decision: Decision) -> None:
    """The last resort for a domain that the game does not draw: its answers, spelt out."""
    answers = list(itertools.islice(decision.domain.candidates(), MOST_LISTED))
    specs = [
        Button(_spelt(answer).capitalize(), hotkey=hotkey(number)) for number, answer in enumerate(answers)
    ]
    if (index := column.pick(specs)) is not None:
        ctx.answer(answers[index])


def _spelt(answer: Answer) -> str:
    return " ".join(map(_spelt, answer)) if isinstance(answer, tuple) else str(answer).replace("-", " ")
