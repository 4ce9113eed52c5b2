"""A game on a timeline, forwards and backwards."""

import bisect
import itertools
from collections.abc import Sequence
from typing import TYPE_CHECKING

from pygame import FRect

from ecs.table import Table
from systems.window import reference, widgets
from systems.window.column import Column
from systems.window.game_scene import BOARD_KEYS, Command, GameScene
from systems.window.settings import Speed
from systems.window.sitting import HUMAN
from systems.window.theme import Colour
from systems.window.widgets import HEIGHT, Button

if TYPE_CHECKING:
    from systems.window.shell import Shell

_MOMENTS = {"banner": (5, "gold"), "card": (9, "teal"), "vanish": (13, "red")}
"""The kinds of event that are marked on the timeline, with the length and colour of the mark."""


class ReplayScene(GameScene):
    keys = (
        ("Space", "Play or pause"),
        (", and .", "One event back, or on"),
        ("Shift+, and Shift+.", "The last key moment, or the next"),
        *BOARD_KEYS,
    )

    def __init__(self, shell: "Shell", table: Table, speed: Speed) -> None:
        super().__init__(shell, table, speed)
        events = self.playback.journal.events
        self.stops = [index + 1 for index, event in enumerate(events) if event.title]
        """The positions just after each event of the log."""
        self.moments = [stop for stop in self.stops if events[stop - 1].show in _MOMENTS]
        self.running = False
        self.playback.seek(0)

    def draw(self, seconds: float) -> None:
        playback = self.playback
        if not self.ui.dialogs:
            begin = self.running and (self.speed == "max" or not self.panels.board.unready)
            playback.advance(seconds * (40 if self.speed == "max" else int(self.speed)), begin=begin)
            self.running &= not playback.caught_up
            if self.running or playback.playing:
                self.ui.again()
        humans = [seat for seat, player in enumerate(self.table.players) if player == HUMAN]
        alone = len(humans) == 1 or (humans and self.game.cooperative)
        self.brief(None, humans[0] if alone else None, 0)
        self.draw_table()
        if self.ui.key("escape"):
            self.shell.back()

    def commands(self) -> Sequence[Command]:
        return (
            (Button("Rules", hotkey="f2"), lambda: reference.open_reference(self.shell, self.game.id)),
            (Button("Keys"), self.shell.show_keys),
            (Button("Back"), self.shell.back),
        )

    def bar_height(self) -> float:
        return 124

    def sentence(self) -> tuple[str, Colour]:
        log, outcome = self.playback.log, self.table.outcome
        if outcome and self.playback.caught_up:
            return f"The end: {outcome.title}", "gold"
        if not log:
            return "Press Play, or drag along the timeline.", "text"
        return f"{len(log)} of {len(self.stops)}: {log[-1].words(self.ctx.seat)[0]}", "text"

    def actions(self, column: Column) -> None:
        ui, playback = self.ui, self.playback
        self._timeline(column.take(32))
        moves = (
            ("Previous moment", "shift+,", self.moments, -1),
            ("Event back", ",", self.stops, -1),
            ("Event on", ".", self.stops, 1),
            ("Next moment", "shift+.", self.moments, 1),
        )
        *cells, last = column.cells(5, HEIGHT)
        for cell, (label, key, stops, way) in zip(cells, moves, strict=True):
            if widgets.button(ui, cell, label).clicked or ui.key(key):
                self.running = False
                if way < 0:
                    playback.seek(max((stop for stop in stops if stop < playback.position), default=0))
                else:
                    later = (stop for stop in stops if stop > playback.position)
                    playback.seek(next(later, len(playback.journal.events)))
        tip = "Starts a new save from this point. The game that you are replaying stays as it is."
        if widgets.button(ui, last, Button("Play on from here", primary=True, tip=tip)).clicked:
            self.shell.later(self._play_on)

    def pace(self, column: Column) -> None:
        if column.button(Button("Pause" if self.running else "Play", hotkey="space")):
            self.running = not self.running
            if self.running and self.playback.caught_up:
                self.playback.seek(0)

    def _timeline(self, rect: FRect) -> None:
        ui, playback = self.ui, self.playback
        events, first = playback.journal.events, playback.opening
        span, track = max(1, len(events) - first), rect.inflate(-20, 0)
        marks = {round(track.w * (stop - first) / span / 3): stop for stop in self.moments}
        for place, stop in marks.items():
            length, colour = _MOMENTS[events[stop - 1].show]
            ui.fill(FRect(track.x + place * 3 - 1, rect.centery - 4 - length, 2, length), colour)
        position = widgets.slider(ui, rect, "Timeline", playback.position, first, max(first + 1, len(events)))
        if position != playback.position:
            self.running = False
            playback.seek(position)
        if marks and rect.collidepoint(ui.pointer):
            place = min(marks, key=lambda place: abs(track.x + place * 3 - ui.pointer[0]))
            if abs(track.x + place * 3 - ui.pointer[0]) < 8:
                ui.tip(
                    events[marks[place] - 1].words(self.ctx.seat)[0], FRect(ui.pointer[0], rect.y, 1, rect.h)
                )

    def _play_on(self) -> None:
        """Cut the game back to the first decision at or after this point."""
        table, journal, position = self.table, self.playback.journal, self.playback.position
        if position < len(journal.events):
            ends = list(itertools.accumulate(len(record.events) for record in journal.records))
            step = max(1, bisect.bisect_right(ends, position))
            inputs = journal.records[step].inputs if step < len(journal.records) else table.inputs
            asked = [
                at for at, given in enumerate(inputs) if given.how == "chosen" or given.hand in table.entering
            ]
            for kept in (*asked, len(inputs)):
                table.go_back(step, inputs[:kept])
                if len(journal.events) >= position:
                    break
        if table.pending is not None and HUMAN not in table.players:
            seats = range(len(table.players))
            mine = seats if self.game.cooperative else (table.pending.seat,)
            table.players = tuple(HUMAN if seat in mine else table.players[seat] for seat in seats)
        self.shell.play(table)
