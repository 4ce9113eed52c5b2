"""Entering what was rolled or drawn at a real table, and the choice of what is entered."""

from collections import Counter
from collections.abc import Callable

from pygame import FRect

from ecs.chance import Die, Draw, Roll, without
from ecs.components import Model
from ecs.decisions import Answer, Choice
from ecs.table import CARDS, DICE
from systems.calling import Call
from systems.window import widgets
from systems.window.column import GAP, Column
from systems.window.context import Context
from systems.window.dialogs import Dialog, sheet
from systems.window.dice import Face
from systems.window.sitting import OWN, QUICK, Sitting
from systems.window.widgets import Button

_WHOSE: tuple[tuple[frozenset[str], str], ...] = (
    (frozenset(), "Off"),
    (frozenset({DICE, OWN}), "Our own rolls"),
    (frozenset({DICE}), "Every roll"),
)
_SLOT, _FACE = 40, 44
_MOST_IN_BAR = 8
"""More cards than this are laid out over the board."""


def options(column: Column, entering: frozenset[str]) -> frozenset[str]:
    """The controls that the set-up screen and the dialog share."""
    chosen = column.chooser("Real dice", _WHOSE, entering & {DICE, OWN})
    if column.toggle("Real cards: ask me what I drew", CARDS in entering):
        chosen |= {CARDS}
    if chosen and column.toggle("Confirm as soon as the last die or card is in", QUICK in entering):
        chosen |= {QUICK}
    return chosen


def open_options(ctx: Context, sitting: Sitting) -> None:
    def content(column: Column) -> None:
        column.note(
            "Play beside the box: Hexfray stops at each roll, and you enter what came up. "
            "With “Our own rolls”, it still rolls for bots and hostiles."
        )
        if (entering := options(column, sitting.table.entering)) != sitting.table.entering:
            sitting.enter(entering)

    ctx.ui.open(Dialog("Real dice", content, [("Done", None)], 600))


def faces_of(die: Die) -> list[Face]:
    return list(dict.fromkeys(die.faces))


class Entry:
    """One roll or draw, while it is being entered."""

    def __init__(self, ctx: Context, sitting: Sitting, chance: Roll | Draw, call: Call) -> None:
        self.ctx, self.sitting, self.chance, self.call = ctx, sitting, chance, call
        self.pending = sitting.table.pending
        self.size = len(chance.dice) if isinstance(chance, Roll) else min(chance.count, len(chance.bag))
        self.values: list[Answer | None] = [None] * self.size
        self.cursor = 0
        """The place that the next face or card goes to. It is `size` when all are filled."""
        self._tens: int | None = None
        """The place that holds a typed digit which another may follow, as 1 and then 7 on a D20."""
        self._offers: list[Choice] = []
        self._then: Callable[[], None] | None = None
        if isinstance(chance, Draw):
            self._offers = [ctx.game.referee.drawn(ctx.world, chance, it) for it in dict.fromkeys(chance.bag)]
            if all(isinstance(item, str) for item in chance.bag):
                self._offers.sort(key=lambda offer: (offer.model, offer.label))
        ctx.ui.focus = None

    @property
    def sentence(self) -> str:
        if isinstance(self.chance, Draw):
            return self.call.words
        return f"{self.call.words}. Roll {self.ctx.game.referee.dice_words(self.chance)}."

    def take_keys(self) -> None:
        """Before the table is drawn, because a game may have uses of its own for these keys."""
        ui = self.ctx.ui
        if ui.inputs.key == "enter" and self.ctx.panels.board.steered:
            ui.focus = None  # Nothing on the board can be clicked now, so Enter is Confirm's.
        if ui.key("r"):
            self._leave_to_table()
        elif ui.key("backspace"):
            self._take_back()
        elif (key := ui.inputs.key).isdecimal() and ui.key(key):
            ui.focus = None
            self._typed(int(key))

    def finish(self) -> bool:
        """After the table is drawn: hand in the result if it was confirmed, and say whether it was."""
        if self._then is not None:
            self._then()
        return self._then is not None

    def bar(self, column: Column) -> None:
        barred = "" if None not in self.values else f"{self.values.count(None)} still to enter."
        rolled = isinstance(self.chance, Roll)
        specs = (
            Button("Confirm", hotkey="enter", barred=barred, primary=True),
            Button("Back", tip="Take out the last one (Backspace)"),
            Button("Roll for me" if rolled else "Draw for me", hotkey="r"),
        )
        widths = [widgets.button_width(column.ui, spec) + 8 for spec in specs]
        room = column.width - sum(widths) - GAP * len(specs)
        beside = not rolled or room >= min(self.size, 6) * (_SLOT + GAP)
        if beside and room > 200:
            left = Column(column.ui, FRect(column.x, column.y, room, 0))
            self._entered(left)
            row = column.take(max(_SLOT, left.height))
        else:
            self._entered(column)
            row = column.take(_SLOT)
        squeeze = min(1, (row.w - GAP * 2) / sum(widths))
        x = row.right - sum(widths) * squeeze - GAP * 2
        for spec, width, act in zip(
            specs, widths, (self._confirm, self._take_back, self._leave_to_table), strict=True
        ):
            if widgets.button(column.ui, FRect(x, row.y + 3, width * squeeze, widgets.HEIGHT), spec).clicked:
                act()
            x += width * squeeze + GAP
        if isinstance(self.chance, Roll):
            self._faces(column, self.chance.dice[min(self.cursor, self.size - 1)])
        elif len(self._offers) <= _MOST_IN_BAR:
            self._cards(column)
        column.note(self.call.note)

    def over_board(self, rect: FRect) -> None:
        ctx, board, chance = self.ctx, self.ctx.panels.board, self.chance
        if len(self._offers) > _MOST_IN_BAR:
            sheet(ctx.ui, rect, "drawn", self._cards, min(900, rect.w - 48))
        elif board.present(ctx) and not ctx.panels.wide(ctx):
            for place in self.call.places[self.cursor : self.cursor + 1]:
                ctx.ui.circle(board.point(place), 34, "", "white", 4)
            if isinstance(chance, Roll):
                board.ring(ctx, chance.target, "orange")

    def _entered(self, column: Column) -> None:
        """What has been entered so far. A die can be clicked, to be entered again."""
        ui, chance = column.ui, self.chance
        if isinstance(chance, Draw):
            names = {offer.value: offer.label for offer in self._offers}
            picked = [names[value] for value in self.values if value is not None]
            asked = f"Pick {self.size}, in order." if self.size > 1 else "Pick it."
            if picked and self.cursor < self.size:
                picked[-1] += f" ({len(picked)} of {self.size})"
            column.gap(9)
            column.text(
                ", ".join(picked) or asked, "strong" if picked else "italic", "gold" if picked else "muted"
            )
            return
        for index, rect in enumerate(column.grid(self.size, _SLOT, _SLOT)):
            touch, face = ui.touch(rect, f"Die {index + 1}"), self.values[index]
            here = index == self.cursor
            ui.box(rect, "well", "gold" if here else "bright-line" if touch.hovered else "line", 8, 1 + here)
            if face is None:
                ui.label("?", rect, "heading", "gold" if here else "faint", "centre")
            else:
                self.ctx.panels.die(ui, rect.inflate(-8, -8), chance.dice[index].name, face)
            ui.focus_ring(rect, touch)
            if touch.clicked:
                self.cursor, self._tens = index, None

    def _faces(self, column: Column, die: Die) -> None:
        ui, faces = column.ui, faces_of(die)
        names = [self.ctx.game.referee.face_name(face) for face in faces]
        symbols = isinstance(faces[0], str)
        fitted = (column.width + 3) / len(faces) - 3
        width = max(ui.text_width(name, "tag") for name in names) + _FACE + 22 if symbols else _FACE + 6
        named = symbols and width <= fitted
        if not named:
            width = _FACE + 14 if symbols else max(30, min(width, fitted))
        for number, rect in enumerate(column.grid(len(faces), width, _FACE + 6, 3)):
            face, touch = faces[number], ui.touch(rect, f"Face {names[number]}")
            widgets.plate(ui, rect, touch)
            side = min(_FACE - 6, rect.w - 4)
            picture = FRect(0, 0, side, side).move_to(center=rect.center)
            if symbols:
                picture.x = rect.x + 7
                ui.label(str(number + 1), FRect(rect.x, rect.y + 2, rect.w - 5, 16), "tiny", "faint", "right")
            if named:
                ui.label(names[number], FRect(picture.right + 7, rect.y, rect.w - side - 16, rect.h), "tag")
            elif symbols and touch.hovered:
                ui.tip(names[number], rect)
            self.ctx.panels.die(ui, picture, die.name, face)
            if touch.clicked:
                self._put(face)

    def _cards(self, column: Column) -> None:
        assert isinstance(self.chance, Draw)
        left, specs = Counter(self._left(self.chance)), []
        for number, offer in enumerate(self._offers, 1):
            model = self.ctx.world.find(offer.model, Model)
            taken = offer.value in self.values
            specs.append(
                Button(
                    offer.label,
                    offer.note,
                    str(number) if number < 10 else "",
                    selected=taken and not left[offer.value],
                    art=model.art if model else offer.art,
                )
            )
        if (picked := column.pick(specs, least=96, most=max(180, column.width / 3 - GAP))) is not None:
            self._put(self._offers[picked].value)

    def _left(self, draw: Draw) -> tuple[Answer, ...]:
        return without(draw.bag, self.values)

    def _typed(self, digit: int) -> None:
        ui, chance, tens = self.ctx.ui, self.chance, self._tens
        if isinstance(chance, Draw):
            if 0 < digit <= len(self._offers):
                self._put(self._offers[digit - 1].value)
            return
        die = chance.dice[min(self.cursor, self.size - 1) if tens is None else tens]
        faces = faces_of(die)
        if tens is not None:
            self.cursor, digit = tens, 10 * int(self.values[tens] or 0) + digit
        if isinstance(faces[0], str):
            if 0 < digit <= len(faces):
                self._put(faces[digit - 1])
            else:
                ui.notify(f"The faces of this die are on the keys 1 to {len(faces)}.")
        elif digit in faces:
            self._put(digit, more=10 * digit in faces)
        else:
            ui.notify(f"A {die.name.upper()} has no face {digit}.")
            if tens is not None:
                self.values[tens], self._tens = None, None

    def _put(self, value: Answer, *, more: bool = False) -> None:
        ui, chance = self.ctx.ui, self.chance
        if self.cursor == self.size:
            if self.size > 1:
                ui.notify(f"All {self.size} are in. Confirm them, or go back to change one.")
                return
            self.cursor, self.values[0] = 0, None
        if isinstance(chance, Draw) and value not in self._left(chance):
            ui.notify("That one has been drawn already.")
            return
        self.values[self.cursor], self._tens = value, self.cursor if more else None
        if isinstance(chance, Draw) and len(set(left := self._left(chance))) == 1:
            self.values = [left[0] if held is None else held for held in self.values]
        self.cursor = self.values.index(None) if None in self.values else self.size
        ui.play("click")
        if self.cursor == self.size and not more and QUICK in self.sitting.table.entering:
            self._confirm()

    def _take_back(self) -> None:
        filled = [index for index, value in enumerate(self.values) if value is not None]
        if filled:
            self.values[filled[-1]] = None
            self.cursor, self._tens = self.values.index(None), None

    def _confirm(self) -> None:
        self._then = lambda: self.sitting.answer(tuple(self.values))

    def _leave_to_table(self) -> None:
        self._then = self.sitting.roll
