"""The coach's strip above the board, and its arrows to what should be clicked."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from pygame import FRect, Vector2

from ecs.components import TABLE, Outcome
from ecs.events import Event
from ecs.table import Table
from systems.coach import Coach, Lesson, Pointer
from systems.window import tokens, widgets
from systems.window.board_view import Stop
from systems.window.column import Column, measure, scroll
from systems.window.context import Context, Staging
from systems.window.scene import TOP_BAR
from systems.window.shapes import Point
from systems.window.sitting import HUMAN
from systems.window.theme import mixed
from systems.window.ui import Ui
from systems.window.widgets import Button

_COLOUR = "teal"
_PAD, _ICON, _PAGER, _FACE = 10, 44, 92, 46
_LEAST, _MOST_OF_THE_MIDDLE = 88, 0.36
_LETTERS_A_SECOND = 60
_ARROW_LENGTH = 30
_ARROW = ((0, 0), (13, -16), (5, -16), (5, -_ARROW_LENGTH), (-5, -_ARROW_LENGTH), (-5, -16), (-13, -16))
_Words = Callable[[Context, Lesson, bool, Column], None]


class _Shown(NamedTuple):
    topic: str = ""
    pointers: Sequence[Pointer] = ()
    doable: bool = False


class Coaching:
    def __init__(self, coach: Coach) -> None:
        self.coach = coach
        self._moment: tuple[object, object, Sequence[str]] | None = None
        self._now = _Shown()
        self._paged = ""
        """The earlier lesson that the player has turned to."""
        self._read: set[str] = set()
        """A lesson that is too long for the strip lies over the board until it is one of these."""
        self._waiting = self._unfolded = False
        self._heights: tuple[object, dict[str, float]] = None, {}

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
        self._unfolded = False
        if ctx.world.has(TABLE, Outcome):
            self._moment, self._now = None, _Shown()
            return middle
        self._follow(ctx, taught)
        heights = self._heights_at(ctx, middle.w)
        most = max(_LEAST, middle.h * _MOST_OF_THE_MIDDLE)
        rect = FRect(middle.topleft, (middle.w, min(max(heights.values()), most)))
        ui.block(rect)
        ui.fill(rect.inflate(2, 2), "ground")
        topic = self._paged or self._now.topic
        if not topic:
            card = _card(ui, rect)
            ui.label("The coach will explain each rule here.", card, "italic", "muted", "centre")
        elif heights[topic] <= rect.h + 1:
            self._lesson(ctx, rect, _words)
        elif self._paged or topic not in self._read:
            self._unfolded = True
        elif self._lesson(ctx, rect, _reminder, Button("Read all")):
            self._read.discard(topic)
            ui.again()
        return FRect(middle.x, rect.bottom, middle.w, middle.h - rect.h)

    def over_everything(self, ctx: Context) -> None:
        """The arrows, which point at controls on every side of the window, and a lesson too long for the strip."""
        self._arrows(ctx)
        if self._unfolded:
            ui, topic = ctx.ui, self._paged or self._now.topic
            rect = FRect(0, TOP_BAR, ui.rect.w, self.reaches(ctx) - TOP_BAR)
            ui.block(rect)
            ui.fill(rect, "ground")
            if self._lesson(ctx, rect, _words, Button("Got it", hotkey="escape", primary=True)):
                self._read.update((topic, self._now.topic))
                self._paged = ""
                ui.again()

    def reaches(self, ctx: Context) -> float:
        """How far down a lesson lies over the window."""
        if not self._unfolded:
            return TOP_BAR
        return TOP_BAR + _height(ctx, self.coach.lessons[self._paged or self._now.topic], ctx.ui.rect.w)

    def arrows_on_the_board(self, ctx: Context) -> list[Point]:
        """The middle of each."""
        targets = (_on_the_board(ctx, it) for it in self._now.pointers if not isinstance(it, str))
        return [(it.centerx, it.top - _ARROW_LENGTH / 2) for it in targets if it and not self._paged]

    def _lesson(self, ctx: Context, rect: FRect, words: _Words, button: Button | None = None) -> bool:
        """Says whether its button was pressed."""
        ui, topic = ctx.ui, self._paged or self._now.topic
        lesson, inner = self.coach.lessons[topic], _card(ui, rect).inflate(-2 * _PAD, -_PAD)
        icon = FRect(inner.x, inner.y + 5, _ICON, _ICON)
        ui.box(icon, "bright-line")
        tokens.picture(ui, lesson.art, icon.inflate(-8, -8), lesson.title)
        ui.label("Coach", FRect(icon.x, icon.bottom + 2, _ICON, 18), "tag", _COLOUR, "centre")
        room = FRect(icon.right + _PAD, inner.y, _words_width(rect.w), inner.h)
        with scroll(ui, f"coach {topic}", room) as column:
            words(ctx, lesson, self._now.doable and not self._paged, column)
        pager = FRect(inner.right - _PAGER, inner.y + 5, _PAGER, 30)
        number = self._pager(ui, pager, self.coach.taught(ctx.world), topic)
        below = FRect(pager.x, pager.bottom + 3, _PAGER, 26 if button else 18)
        if button:
            return widgets.button(ui, below, button).clicked
        ui.label(f"Lesson {number}", below, "tiny", "muted", "centre")
        return False

    def _arrows(self, ctx: Context) -> None:
        """A hover card keeps off them and what they point at; and then, if it can, off the lesson and the actor."""
        ui, board, spared = ctx.ui, ctx.panels.board, list[FRect]()
        for pointer in () if self._paged else self._now.pointers:
            if isinstance(pointer, str):
                spared += _point_out(ui, pointer)
            elif target := _on_the_board(ctx, pointer):
                with ui.clip(ctx.middle):
                    spared += target, _arrow(ui, target.midtop)
        if ui.tip_shown:
            spared.append(FRect(ctx.middle.x, TOP_BAR, ctx.middle.w, ctx.middle.y - TOP_BAR))
            if ctx.subject in board.spots:
                spared.append(board.token_rect(ctx.subject))
            ui.tip_shown = ui.tip_shown._replace(spares=spared)

    def _follow(self, ctx: Context, taught: Sequence[str]) -> None:
        staged = ctx.playing.event if ctx.playing and self.coach.topic_of(ctx.playing.event) else None
        if (moment := (ctx.decision, staged, taught)) == self._moment:
            return
        if self._waiting:
            self._read.add(self._now.topic)
        self._waiting = bool(ctx.decision or (staged and ctx.playing and ctx.playing.staging.hold))
        sought = self._moment is None or self._moment[2] != taught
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
            self._now = _Shown(self._now.topic) if self._now.topic in known and not sought else latest

    def _heights_at(self, ctx: Context, width: float) -> dict[str, float]:
        """The strip leaves room for the tallest lesson, so that the board never moves."""
        if self._heights[0] != (key := (width, ctx.ui.scale)):
            self._heights = key, {topic: _height(ctx, it, width) for topic, it in self.coach.lessons.items()}
        return self._heights[1]

    def _pager(self, ui: Ui, rect: FRect, taught: Sequence[str], topic: str) -> int:
        """Returns the lesson's number."""
        topics = [it for it in taught if it in self.coach.lessons]
        here = topics.index(topic) if topic in topics else len(topics)
        for x, step, sign, name in ((0, -1, "←", "Earlier lesson"), (48, 1, "→", "Later lesson")):
            barred = "" if 0 <= here + step < len(topics) else f"There is no {name.lower()}."
            spec = Button(sign, barred=barred, name=name, tip=name)
            if widgets.button(ui, FRect(rect.x + x, rect.y, 44, rect.h), spec).clicked:
                self._paged = "" if topics[here + step] == self._now.topic else topics[here + step]
                ui.again()
        return here + 1


def _card(ui: Ui, strip: FRect) -> FRect:
    card = FRect(strip.x, strip.y + 6, strip.w, strip.h - 10)
    ui.box(card, mixed("panel", _COLOUR, 0.08), _COLOUR, 10)
    return card


def _height(ctx: Context, lesson: Lesson, strip: float) -> float:
    words = measure(ctx.ui, partial(_words, ctx, lesson, True), _words_width(strip))
    return max(_ICON + 26, words) + _PAD + 13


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


def _reminder(ctx: Context, lesson: Lesson, doable: bool, column: Column) -> None:
    """What is left in a low strip of a lesson that has been read. Its title gives way to a long instruction."""
    do = lesson.do if doable else ""
    if len(ctx.ui.wrap(do, column.width, "small")) <= 2:
        ctx.ui.label(lesson.title, column.take(24, 1), "heading", "gold")
    column.note(do, _COLOUR)


def _on_the_board(ctx: Context, pointer: Stop) -> FRect | None:
    board = ctx.panels.board
    if not board.present(ctx):
        return None
    if isinstance(pointer, tuple):
        return FRect(board.point(pointer), (0, 0)).inflate(8, 8)
    return board.token_rect(pointer) if pointer in board.spots else None


def _point_out(ui: Ui, label: str) -> list[FRect]:
    """One frame round the controls whose labels are or start so, with an arrow from the board's side."""
    found = [it for it in ui.widgets if it.kind != "log" and it.label.startswith(label) and it.rect.h]
    if not (seen := [it.rect for it in found if it.label == label] or [it.rect for it in found]):
        return []
    rect = seen[0].unionall(seen[1:]).inflate(6, 6)
    ui.box(rect, "", _COLOUR, 10, 3)
    if rect.bottom > ui.rect.h - 190 and rect.x > 200:
        return [rect, _arrow(ui, (rect.right - 14, rect.y + 3), size=0.7)]
    if rect.centerx < ui.rect.centerx:
        return [rect, _arrow(ui, rect.midright, 90)]
    return [rect, _arrow(ui, rect.midleft, -90)]


def _arrow(ui: Ui, tip: Point, turn: float = 0, size: float = 1) -> FRect:
    """It points down at `tip`, unless it is turned clockwise by so many degrees. Returns the box round it."""
    corners = [(it.x, it.y) for it in (Vector2(corner).rotate(turn) * size + tip for corner in _ARROW)]
    ui.line([*corners, corners[0]], "ink", 4 * size)
    ui.polygon(corners, _COLOUR)
    return FRect(tip, (0, 0)).unionall([FRect(it, (0, 0)) for it in corners])
