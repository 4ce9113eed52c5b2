"""The coach's strip above the board, and its arrows to what should be clicked."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from pygame import FRect, Vector2

from ecs.components import TABLE, Outcome
from ecs.events import Event
from ecs.table import Table
from systems.coach import Coach, Lesson, Pointer
from systems.window import tokens, widgets
from systems.window.column import Column, measure, scroll
from systems.window.context import Context, Staging
from systems.window.shapes import Point
from systems.window.sitting import HUMAN
from systems.window.theme import mixed
from systems.window.ui import Dialog, Ui
from systems.window.widgets import Button

_COLOUR = "teal"
_PAD, _ICON, _PAGER, _FACE = 10, 44, 92, 46
_LEAST, _MOST_OF_THE_MIDDLE = 88, 0.36
_LETTERS_A_SECOND = 60
_ARROW = ((0, 0), (13, -16), (5, -16), (5, -30), (-5, -30), (-5, -16), (-13, -16))


class _Shown(NamedTuple):
    topic: str = ""
    pointers: Sequence[Pointer] = ()
    doable: bool = False


class Coaching:
    def __init__(self, coach: Coach) -> None:
        self.coach = coach
        self._moment: object = None
        self._now = _Shown()
        self._paged = ""
        """The earlier lesson that the player has turned to."""
        self._height: tuple[object, float] = None, 0

    def staging(self, event: Event, table: Table) -> Staging | None:
        """A lesson waits to be read, unless a person is about to be asked to do what it says."""
        if not (topic := self.coach.topic_of(event)):
            return None
        lesson = self.coach.lessons[topic]
        last = table.journal and next(it for it in reversed(table.journal.events) if it.title) is event
        if last and lesson.do and table.pending and table.players[table.pending.seat] == HUMAN:
            return Staging(0.1, sound="card")
        return Staging(len(lesson.text) / _LETTERS_A_SECOND, sound="card", hold=True)

    def strip(self, ctx: Context, middle: FRect) -> FRect:
        """Draw it at the top of the middle, and return what is left for the board."""
        ui, taught = ctx.ui, self.coach.taught(ctx.world)
        if ctx.world.has(TABLE, Outcome):
            self._moment, self._now = None, _Shown()
            return middle
        self._follow(ctx, taught)
        wanted = self._tallest(ctx, middle.w)
        rect = FRect(middle.topleft, (middle.w, min(wanted, max(_LEAST, middle.h * _MOST_OF_THE_MIDDLE))))
        ui.block(rect)
        ui.fill(rect.inflate(2, 2), "ground")
        ui.box(
            card := FRect(rect.x, rect.y + 6, rect.w, rect.h - 10), mixed("panel", _COLOUR, 0.08), _COLOUR, 10
        )
        if topic := self._paged or self._now.topic:
            lesson, inner = self.coach.lessons[topic], card.inflate(-2 * _PAD, -_PAD)
            icon = FRect(inner.x, inner.y + 5, _ICON, _ICON)
            ui.box(icon, "bright-line")
            tokens.picture(ui, lesson.art, icon.inflate(-8, -8), lesson.title)
            ui.label("Coach", FRect(icon.x, icon.bottom + 2, _ICON, 18), "tag", _COLOUR, "centre")
            words = FRect(icon.right + _PAD, inner.y, _words_width(middle.w), inner.h)
            content = partial(_words, ctx, lesson, self._now.doable and not self._paged)
            with scroll(ui, f"coach {topic}", words) as column:
                content(column)
            more = FRect(inner.right - _PAGER, inner.y + 38, _PAGER, 26)
            self._pager(ui, FRect(inner.right - _PAGER, inner.y + 5, _PAGER, 30), taught, topic)
            if rect.h < wanted and widgets.button(ui, more, Button("Read all")).clicked:
                ui.open(Dialog("", content))
        else:
            ui.label("The coach will explain each rule here.", card, "italic", "muted", "centre")
        return FRect(middle.x, rect.bottom, middle.w, middle.h - rect.h)

    def arrows(self, ctx: Context) -> None:
        """Drawn last, since they point at controls on every side of the window."""
        ui, board = ctx.ui, ctx.panels.board
        for pointer in () if self._paged else self._now.pointers:
            if isinstance(pointer, str):
                _point_out(ui, pointer)
            elif board.present(ctx) and (isinstance(pointer, tuple) or pointer in board.spots):
                (x, y), radius = (
                    (board.point(pointer), 4) if isinstance(pointer, tuple) else board.spots[pointer]
                )
                with ui.clip(ctx.middle):
                    _arrow(ui, (x, y - radius))

    def _follow(self, ctx: Context, taught: Sequence[str]) -> None:
        staged = ctx.playing.event if ctx.playing and self.coach.topic_of(ctx.playing.event) else None
        if (moment := (ctx.decision, staged, taught)) == self._moment:
            return
        self._moment, self._paged, lessons = moment, "", self.coach.lessons
        known = [topic for topic in taught if topic in lessons]
        latest = _Shown(known[-1] if known else "")
        if staged:
            topic = self.coach.topic_of(staged)
            self._now = _Shown(topic, (staged.target, *staged.path, *lessons[topic].points, "Go on"))
        elif ctx.decision:
            fresh = self.coach.topic_of(ctx.log[-1]) if ctx.log else ""
            topics = [fresh] * bool(fresh) + [it for it in lessons if it in known and lessons[it].repeats]
            doable = self.coach.applying(ctx.world, ctx.decision, [it for it in topics if lessons[it].do])
            found = next(doable, None)
            self._now = _Shown(*found, True) if found else latest
        else:
            self._now = _Shown(self._now.topic) if self._now.topic in known else latest

    def _tallest(self, ctx: Context, width: float) -> float:
        """Room for any lesson, so that the board never moves."""
        if self._height[0] != (key := (width, ctx.ui.scale)):
            heights = (
                measure(ctx.ui, partial(_words, ctx, it, True), _words_width(width))
                for it in self.coach.lessons.values()
            )
            self._height = key, max(_ICON + 26, *heights) + _PAD + 13
        return self._height[1]

    def _pager(self, ui: Ui, rect: FRect, taught: Sequence[str], topic: str) -> None:
        topics = [it for it in taught if it in self.coach.lessons]
        here = topics.index(topic) if topic in topics else len(topics)
        for x, step, sign, name in ((0, -1, "←", "Earlier lesson"), (48, 1, "→", "Later lesson")):
            barred = "" if 0 <= here + step < len(topics) else f"There is no {name.lower()}."
            spec = Button(sign, barred=barred, name=name, tip=name)
            if widgets.button(ui, FRect(rect.x + x, rect.y, 44, rect.h), spec).clicked:
                self._paged = "" if topics[here + step] == self._now.topic else topics[here + step]
                ui.again()
        ui.label(f"Lesson {here + 1}", FRect(rect.x, rect.bottom + 2, rect.w, 18), "tiny", "muted", "centre")


def _words_width(strip: float) -> float:
    return strip - 4 * _PAD - _ICON - _PAGER


def _words(ctx: Context, lesson: Lesson, doable: bool, column: Column) -> None:
    ui, head = ctx.ui, column.take(24, 1)
    ui.label(lesson.title, head, "heading", "gold")
    x = head.x + ui.text_width(lesson.title, "heading") + 16
    for die, _, face in (symbol.partition("/") for symbol in lesson.symbols):
        name = face.partition("-")[0].title()
        ctx.panels.die(ui, FRect(x, head.y + 1, 22, 22), die, face)
        ui.label(name, FRect(x + 26, head.y, _FACE, head.h), "tiny", "muted")
        x += ui.text_width(name, "tiny") + 38
    if not ctx.game.cooperative and ctx.players.count(HUMAN) == 1:
        side = f"You play the {ctx.header.seats[ctx.players.index(HUMAN)]}"
        if x + ui.text_width(side, "small") < head.right:
            ui.label(side, head, "small", "muted", "right")
    column.text(lesson.text, gap=2)
    if doable and lesson.do:
        row = column.take(ui.text_height(lesson.do, column.width - 24, "strong"))
        _arrow(ui, (row.x + 9, row.y + 19), size=0.55)
        ui.paragraph(lesson.do, FRect(row.x + 24, row.y, row.w - 24, 0), "strong", _COLOUR)
    else:
        column.gap(4)


def _point_out(ui: Ui, label: str) -> None:
    """One frame round the controls whose labels are or start so, with an arrow from the board's side."""
    found = [it for it in ui.widgets if it.kind != "log" and it.label.startswith(label) and it.rect.h]
    if not (seen := [it.rect for it in found if it.label == label] or [it.rect for it in found]):
        return
    rect = seen[0].unionall(seen[1:]).inflate(6, 6)
    ui.box(rect, "", _COLOUR, 10, 3)
    if rect.bottom > ui.rect.h - 190 and rect.x > 200:
        _arrow(ui, (rect.right - 14, rect.y + 9), size=0.7)
    elif rect.centerx < ui.rect.centerx:
        _arrow(ui, rect.midright, 90)
    else:
        _arrow(ui, rect.midleft, -90)


def _arrow(ui: Ui, tip: Point, turn: float = 0, size: float = 1) -> None:
    """It points down at `tip`, unless it is turned clockwise by so many degrees."""
    corners = [(it.x, it.y) for it in (Vector2(corner).rotate(turn) * size + tip for corner in _ARROW)]
    ui.line([*corners, corners[0]], "ink", 4 * size)
    ui.polygon(corners, _COLOUR)
