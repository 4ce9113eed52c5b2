"""A game on a timeline, forwards and backwards."""

import bisect
import itertools
from collections.abc import Sequence
from typing import TYPE_CHECKING

from pygame import FRect

from ecs.table import Table
from systems import scorecard
from systems.window import reference, widgets
from systems.window.column import Column
from systems.window.game_scene import BOARD_KEYS, Command, GameScene
from systems.window.settings import Speed
from systems.window.sitting import HUMAN
from systems.window.theme import Colour
from systems.window.timeline import KINDS, Timeline
from systems.window.widgets import Button

if TYPE_CHECKING:
    from systems.window.shell import Shell

_BUTTON_HEIGHT = 40
_PLAY_ON = "Play on from here"


class ReplayScene(GameScene):
    keys = (
        ("Space", "Play or pause"),
        (", and .", "One event back, or on"),
        ("Shift+, and Shift+.", "The last key moment, or the next"),
        ("O", _PLAY_ON),
        *BOARD_KEYS,
    )

    def __init__(self, shell: "Shell", table: Table, speed: Speed) -> None:
        super().__init__(shell, table, speed)
        events = self.playback.journal.events
        self.stops = [index + 1 for index, event in enumerate(events) if event.title]
        """The positions just after each event of the log."""
        self.moments = [stop for stop in self.stops if events[stop - 1].show in KINDS]
        card = self.game.scorecard
        periods = scorecard.periods(card, self.playback.journal) if card else []
        self._timeline = Timeline(self.playback, self.moments, periods)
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
        return 156

    def sentence(self) -> tuple[str, Colour]:
        log, outcome = self.playback.log, self.table.outcome
        if outcome and self.playback.caught_up:
            return f"The end: {outcome.title}", "gold"
        if not log:
            return "Press Play, or drag along the timeline.", "text"
        return f"{len(log)} of {len(self.stops)}: {log[-1].words(self.ctx.seat)[0]}", "text"

    def actions(self, column: Column) -> None:
        playback = self.playback
        if (position := self._timeline.draw(self.ctx, column)) != playback.position:
            self.running = False
            playback.seek(position)
        moves = (
            ("Previous moment", "shift+,", "Shift+comma", self.moments, -1),
            ("Event back", ",", "Comma", self.stops, -1),
            ("Event on", ".", "Full stop", self.stops, 1),
            ("Next moment", "shift+.", "Shift+full stop", self.moments, 1),
        )
        # Each button is as wide as its label needs, so that none is cut short in a narrow bar.
        shares = [self.ui.text_width(it, "strong") + 12 for it in (*(move[0] for move in moves), _PLAY_ON)]
        with column.split(*shares, gap=4) as parts:
            *cells, last = (part.take(_BUTTON_HEIGHT) for part in parts)
        for cell, (label, key, words, stops, way) in zip(cells, moves, strict=True):
            if self._button(cell, Button(label, words, key)):
                self.running = False
                if way < 0:
                    playback.seek(max((stop for stop in stops if stop < playback.position), default=0))
                else:
                    later = (stop for stop in stops if stop > playback.position)
                    playback.seek(next(later, len(playback.journal.events)))
        tip = "Starts a new save from this point. The game that you are replaying stays as it is."
        if self._button(last, Button(_PLAY_ON, "Letter O", "o", primary=True, tip=tip)):
            self.shell.later(self._play_on)

    def pace(self, column: Column) -> None:
        if column.button(Button("Pause" if self.running else "Play", hotkey="space")):
            self.running = not self.running
            if self.running and self.playback.caught_up:
                self.playback.seek(0)

    def _button(self, rect: FRect, spec: Button) -> bool:
        """Its note names its key, under the label: a comma in the corner is too small to be seen."""
        ui, blank = self.ui, Button("", primary=spec.primary, tip=spec.tip, name=spec.label)
        clicked = widgets.button(ui, rect, blank).clicked
        ink, faint = ("ink", "ink") if spec.primary else ("text", "muted")
        ui.label(spec.label, FRect(rect.x + 3, rect.y + 3, rect.w - 6, 20), "strong", ink, "centre")
        ui.label(spec.note, FRect(rect.x + 3, rect.y + 22, rect.w - 6, 14), "tiny", faint, "centre")
        return clicked or ui.key(spec.hotkey)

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
