"""A game being played or watched."""

import time
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from pygame import FRect

from ecs.components import Outcome
from ecs.decisions import Decision
from ecs.errors import IllegalAnswer
from ecs.table import Table
from systems.bots.own import BotFault
from systems.window import ending, real_dice, reference, table_dialogs, widgets
from systems.window.column import Column
from systems.window.counsel import Counsel
from systems.window.dialogs import Dialog, sheet
from systems.window.game_scene import BOARD_KEYS, Command, GameScene
from systems.window.hints import Hints
from systems.window.leftovers import Leftovers
from systems.window.refereeing import Refereeing
from systems.window.settings import Speed
from systems.window.sitting import EXPERT, HUMAN, Sitting
from systems.window.theme import Colour
from systems.window.widgets import HEIGHT, Button

if TYPE_CHECKING:
    from systems.window.shell import Shell

_LEAST_HURRY_SECONDS = 0.004
"""How long bots may go on answering between two frames when nothing is animated, however slow the frames are."""
_EARLY_SECONDS = 0.1


class TableScene(GameScene):
    def __init__(self, shell: "Shell", table: Table, path: Path | None, speed: Speed) -> None:
        super().__init__(shell, table, speed)
        module = shell.catalog.modules[table.header.game]
        self.sitting = Sitting(self.game, table, shell.settings, path, self.ui.notify, Counsel(module, table))
        self._hints = Hints(module, table)
        self._leftovers = Leftovers(self.ui, self.playback)
        self.refereeing = Refereeing(self.ctx, self.sitting, self.playback)
        self.entry: real_dice.Entry | None = None
        self.ctx.leave_to_table = self.sitting.leave_to_table
        self.keys = (
            *self.panels.keys,
            ("1 to 9", "The numbered buttons"),
            ("Space", "Skip the animation; pause, when watching"),
            (". (full stop)", "One decision, when paused"),
            ("H", "Hint: the expert's best options"),
            ("Ctrl+Z", "Undo"),
            ("Ctrl+D", "Real dice: enter what you roll at your own table"),
            ("Ctrl+R", "Referee: move a model or set its wounds"),
            ("Ctrl+S", "Save a named copy"),
            *BOARD_KEYS,
        )
        self.paused = False
        self.show_summary = True
        self._stepping = False
        self._skipping = False
        self._ended = False
        self._owed = 0.0
        """Seconds of animation that were put off for a frame."""
        if table.pending is not None and table.way_back(range(len(table.players))) is None:
            self.playback.seek(0)

    @property
    def outcome(self) -> Outcome | None:
        """Once it has been shown."""
        return self.table.outcome if self.playback.caught_up else None

    @property
    def can_referee(self) -> bool:
        return bool(self.game.referee.step and self.sitting.humans and self.table.pending)

    @property
    def coached(self) -> bool:
        return not self.refereeing.active

    def draw(self, seconds: float) -> None:
        ui, table, ctx = self.ui, self.table, self.ctx
        self.playback.follow_rewrites()
        ctx.seat, ctx.players = self.sitting.viewer, table.players
        self.refereeing.update()
        skipping = self._skipping
        if not ui.dialogs and not self.refereeing.active:
            self._play(seconds)
        if table.notices:
            ui.open(Dialog("About this save", "\n".join(table.notices), [("Play on", None)]))
            table.notices.clear()
        self._note_the_end()
        ready = self.playback.caught_up and not self.refereeing.active
        if ready and self.sitting.pass_screen():
            self._cover()
            return
        pending = table.pending if ready else None
        asked = pending if self.sitting.waits_for_person and not table.awaited else None
        with self._leftovers.cleared():
            self._ask_for_dice(ready)
            self._draw_and_take_input(pending, asked, skipping)
        if self._bots_are_due:
            ui.again()
        if self._bots_are_due or (not self.refereeing.active and self.sitting.pondering.unfinished()):
            self.shell.chore = self._let_bots_play

    def _draw_and_take_input(self, pending: Decision | None, asked: Decision | None, skipping: bool) -> None:
        ui, table, ctx = self.ui, self.table, self.ctx
        waiting = 0 if self.playback.caught_up else ctx.subject
        self.brief(asked, self.sitting.viewer, pending.subject if pending else waiting)
        # A decision that the panels answer at once does not end a skip.
        self._skipping |= skipping and bool(ctx.given)
        if self._reading and ui.key("enter"):
            self.playback.finish()
        self._hints.update(ctx)
        self.draw_table()
        if self._hints.shown and ui.key("escape"):
            self._hints.toggle(ctx)
        elif ui.key("escape"):
            table_dialogs.open_menu(self)
        elif ui.key("ctrl+s"):
            table_dialogs.open_save(self)
        elif ui.key("ctrl+d"):
            real_dice.open_options(ctx, self.sitting)
        elif self.can_referee and ui.key("ctrl+r"):
            self.refereeing.toggle()
        if ctx.given:
            self._give()
        elif self.entry and self.entry.pending is table.pending and self.entry.finish():
            ui.scrolls.pop("log", None)
            ui.again()
        self.refereeing.finish()

    def commands(self) -> Sequence[Command]:
        barred = "" if self.sitting.humans else "Take over a seat to undo its choices."
        hint = self._hints.button(self.ctx), lambda: self._hints.toggle(self.ctx)
        refereed = self.can_referee and (self.refereeing.active or self.table.entering)
        return (
            *([(self.refereeing.button, self.refereeing.toggle)] if refereed else []),
            *([hint] if self.game.expert and self.sitting.humans else []),
            (
                Button("Undo", hotkey="ctrl+z", barred=barred, tip="Take back your last choice (Ctrl+Z)"),
                self._undo,
            ),
            (Button("Rules", hotkey="f2", tip="The rule reference (F2)"), self._rules),
            (Button("Keys", tip="Every key (F1)"), self.shell.show_keys),
            (Button("Menu", tip="Save, seats, settings (Esc)"), lambda: table_dialogs.open_menu(self)),
        )

    def bar_height(self) -> float:
        """After the end, the summary needs the room."""
        return 104 if self.outcome else super().bar_height()

    def sentence(self) -> tuple[str, Colour]:
        ctx, pending = self.ctx, self.table.pending
        if beside := self._beside_the_box:
            return beside.sentence, "text"
        if ctx.decision is not None:
            return self.panels.prompt(ctx), "text"
        if outcome := self.outcome:
            return f"{outcome.title.rstrip('.!')}. The game is over.", "gold"
        if self._reading:
            return "Read the card, then go on.", "text"
        if self.paused and self.playback.caught_up:
            return "Paused. Step through the decisions, go on, or take over a seat.", "text"
        # Nobody can read that a quick bot is deciding, and the flicker could tell that it had a choice.
        slow = (
            pending
            and self.table.players[pending.seat] == EXPERT
            and pending.routine not in self.game.discreet
        )
        if not self.playback.caught_up or pending is None or not slow:
            shown = ctx.playing.event if ctx.playing else None
            words = shown.words(ctx.seat)[0] if shown and ctx.playing and not ctx.playing.rolling else ""
            return words or ("Rolling…" if shown and shown.throws else "Play goes on…"), "muted"
        return f"{self.panels.seats(ctx)[pending.seat]} is deciding…", "muted"

    def actions(self, column: Column) -> None:
        if self.outcome:
            self._after_the_end(column)
            return
        if beside := self._beside_the_box:
            beside.bar(column)
            return
        if self._reading and column.pick([Button("Go on", hotkey="enter", primary=True)], least=180) == 0:
            self.playback.finish()
        self.panels.actions(self.ctx, column)
        if not self.sitting.humans:
            self._take_over(column)

    def pace(self, column: Column) -> None:
        ui, watching = self.ui, not self.sitting.humans
        first, second, third = column.cells(3, HEIGHT, 4)
        pause = Button("Play" if self.paused else "Pause", selected=self.paused, tip="Stop or start the bots")
        if widgets.button(ui, first, pause).clicked or (watching and ui.key("space")):
            self.paused = not self.paused
        if self.paused:
            if widgets.button(ui, second, Button("Step", tip="One decision (key: .)")).clicked or ui.key("."):
                self._stepping = True
        elif widgets.button(ui, second, Button("Skip", tip="Skip the animation (Space)")).clicked or ui.key(
            "space"
        ):
            self._skipping = True
        if widgets.button(ui, third, Button("Seats", tip="Take over a seat, or hand one to a bot")).clicked:
            table_dialogs.open_seats(self)

    def above_right(self, column: Column) -> None:
        self._hints.listed(self.ctx, column)

    def above_right_state(self) -> object:
        return self._hints.state

    def over_middle(self, rect: FRect) -> None:
        ui = self.ui
        self._hints.marked(self.ctx, self._coaching.arrows_on_the_board(self.ctx) if self._coaching else ())
        if beside := self._beside_the_box:
            beside.over_board(rect)
        if self._reading and ui.touch(rect, "Card", focusable=False).clicked:
            self.playback.finish()
        if self.sitting.autosave.failure:
            ui.pill(
                f"Not saved: {self.sitting.autosave.failure}", (rect.centerx, rect.bottom - 16), "red", "red"
            )
        if (outcome := self.outcome) and self.show_summary:
            ending.summary(self.ctx, rect, outcome, self.fortunes)

    def set_speed(self, speed: Speed) -> None:
        self.speed = speed
        if self.sitting.humans:
            self.shell.settings.speed = speed

    def step_back(self) -> None:
        """Return to the last choice that anybody made, as after an error, and wait there."""
        if way := self.table.way_back(range(len(self.table.players))):
            self.sitting.undo(way)
        self.ctx.given.clear()
        self.paused = not self.sitting.waits_for_person

    @property
    def _beside_the_box(self) -> Refereeing | real_dice.Entry | None:
        return self.refereeing if self.refereeing.active else self.entry

    @property
    def _holds(self) -> bool:
        return bool(self.sitting.humans) and self.speed in ("1", "2")

    @property
    def _reading(self) -> bool:
        """Not before its words are shown, or Go on would skip them."""
        playing = self.ctx.playing
        if playing is None or playing.progress < playing.staging.lands:
            return False
        return playing.staging.hold and self._holds

    @property
    def _bots_are_due(self) -> bool:
        """They answer just before the last event ends, so that the next one follows without a gap."""
        playback, pending, sitting = self.playback, self.table.pending, self.sitting
        if pending is None or self.ui.dialogs or self.refereeing.active or sitting.waits_for_person:
            return False
        if self.paused:
            return playback.caught_up and (self._stepping or pending.seat in sitting.humans)
        return (
            self.speed == "max"
            or playback.caught_up
            or playback.ends_within(_EARLY_SECONDS * int(self.speed))
        )

    def _play(self, seconds: float) -> None:
        playback = self.playback
        if self._skipping:
            # A skip runs on through the bots' turns, until a person is asked or has a card to read.
            playback.skip()
            self._skipping = playback.caught_up and bool(self.sitting.humans) and not self.paused
            self._skipping &= self.table.pending is not None and not self.sitting.waits_for_person
        if self.speed != "max":
            seconds, self._owed, position = self._owed + seconds * int(self.speed), 0, playback.position
            if self._stills.overdue and playback.moves_on_within(seconds):
                self._owed = seconds
            else:
                playback.advance(seconds, holds=self._holds, begin=not self.panels.board.unready)
            self.ui.laden |= playback.position != position
        elif not (self._stills.overdue and self._bots_are_due):
            playback.seek(len(playback.journal.events))
        # An expert thinks while the last move is still being shown.
        self.sitting.expert_thinks()
        if self._bots_are_due or not (playback.caught_up or playback.holding):
            self.ui.again()

    def _let_bots_play(self, seconds: float) -> None:
        """Between frames, so that the rules and the autosave hold up no drawing."""
        sitting, hurried = self.sitting, self.speed == "max" or self._skipping
        until = time.perf_counter() + max(seconds, _LEAST_HURRY_SECONDS * hurried)
        while self.shell.scene is self and not sitting.expert_thinks():
            sitting.pondering.go_on(max(0, until - time.perf_counter()))
            if sitting.pondering.unfinished() or not self._bots_are_due:
                return
            if self.speed != "max" and (self._stills.overdue or self.panels.board.unready):
                return
            self._stepping = False
            try:
                sitting.answer_for_them()
            except BotFault as fault:
                if self.shell.exit_at_end:
                    raise
                table_dialogs.open_bot_fault(self, fault)
                return
            if self._skipping:
                self.playback.skip()
            if time.perf_counter() > until:
                return

    def _ask_for_dice(self, ready: bool) -> None:
        chance, call = self.table.awaited, self.sitting.call if ready else None
        if chance is None or call is None:
            self.entry = None
            return
        if self.entry is None or self.entry.pending is not self.table.pending:
            self.entry = real_dice.Entry(self.ctx, self.sitting, chance, call)
        self.entry.take_keys()

    def _give(self) -> None:
        value = self.ctx.given.pop()
        if self.ctx.decision is self.table.pending:
            try:
                self.sitting.answer(value)
                self.ui.scrolls.pop("log", None)
            except IllegalAnswer as refusal:
                self.ui.notify(str(refusal))
        self.ui.again()

    def _note_the_end(self) -> None:
        outcome, humans = self.outcome, self.sitting.humans
        if outcome and not self._ended:
            won = set(outcome.winners) & set(humans) if humans else outcome.winners
            self.ui.play("victory" if won else "defeat")
            self.show_summary = True
            self.shell.game_ended()
        self._ended = outcome is not None

    def _undo(self) -> None:
        way = self.sitting.way_back()
        if way is None:
            self.ui.notify("There is nothing to undo yet.")
        elif way.consent or way.reveals:
            table_dialogs.confirm_undo(self, way)
        else:
            self.sitting.undo(way.undo)

    def _take_over(self, column: Column) -> None:
        names = self.panels.seats(self.ctx)
        offers = [(name, [seat]) for seat, name in enumerate(names)]
        if self.game.cooperative and len(names) > 1:
            offers.append(("every seat", list(range(len(names)))))
        picked = column.pick([Button("Take over", name, name=f"Take over {name}") for name, _ in offers])
        if picked is not None:
            self.paused = False
            for seat in offers[picked][1]:
                self.sitting.seat(seat, HUMAN)

    def _rules(self) -> None:
        reference.open_reference(self.shell, self.game.id)

    def _cover(self) -> None:
        ui, pending = self.ui, self.table.pending
        assert pending is not None
        name = self.table.header.seats[pending.seat]
        self.brief(None, None, 0)
        ui.fill(ui.rect, "well")

        def content(column: Column) -> None:
            column.text(f"Pass the screen to {name}", "banner", "gold", "centre")
            column.text("What comes next is secret. Everybody else should look away.", align="centre")
            column.gap()
            specs = [Button(f"I am {name}", hotkey="enter", primary=True), Button("Menu", hotkey="escape")]
            picked = column.pick(specs, most=400)
            if picked == 0:
                self.sitting.uncover()
            elif picked == 1:
                table_dialogs.open_menu(self)

        sheet(ui, ui.rect, "cover", content, 640)

    def _after_the_end(self, column: Column) -> None:
        shell, header = self.shell, self.table.header
        again = next((scenario for scenario in shell.scenarios if scenario.id == header.scenario), None)
        specs = [
            Button(
                "Play again",
                "with new dice",
                "1",
                "" if again else "Open its scenario file to play it again.",
            ),
            Button("Replay", "step through this game", "2"),
            Button("See the table" if self.show_summary else "See the summary", "as the game ended", "3"),
            Button("Title menu", "the game stays saved", "4"),
        ]
        picked = column.pick(specs)
        if picked == 0 and again:
            shell.set_up(again, self.table.players)
        elif picked == 1:
            shell.replay(self.table)
        elif picked == 2:
            self.show_summary = not self.show_summary
        elif picked == 3:
            shell.title()
