"""Referee mode: pick a model, and then move it or set its wounds. Play waits meanwhile."""

from pygame import FRect

from ecs.components import Model
from ecs.errors import IllegalAnswer
from maps.hexes import Hex
from systems.referee import MOVE, REMOVE, WOUNDS, Edit, Gauge
from systems.window import tokens, widgets
from systems.window.column import GAP, Column
from systems.window.context import Context
from systems.window.hex_view import HexBoardView
from systems.window.playback import Playback
from systems.window.sitting import Sitting
from systems.window.widgets import HEIGHT, Button

_COLOUR = "violet"


class Refereeing:
    def __init__(self, ctx: Context, sitting: Sitting, playback: Playback) -> None:
        self.ctx, self.sitting, self.playback = ctx, sitting, playback
        self.referee, self.table = ctx.game.referee, sitting.table
        self.active = False
        self.model = 0
        self._values: list[int] = []
        self._open_hexes: list[Hex] = []
        self._edit: Edit | None = None
        self._seen: object = None

    @property
    def button(self) -> Button:
        tip = "Move a model or set its wounds (Ctrl+R)"
        return Button("Referee", selected=self.active, tip=tip)

    @property
    def sentence(self) -> str:
        if not self.model:
            models = self.referee.models(self.ctx.world)
            return "Referee: pick a model." if models else "Referee: no model is in play just now."
        placed = self.model in self.ctx.panels.board.spots and self._on_board
        name = self.referee.name(self.ctx.world, self.model)
        return (
            f"Referee: click where {name} goes, or set its wounds."
            if placed
            else f"Referee: {name}'s wounds."
        )

    def toggle(self) -> None:
        self.active, self.model = not self.active, 0
        self.ctx.ui.again()

    def update(self) -> None:
        """Before the table is drawn. The referee always sees the game as it stands."""
        self.active &= self.table.pending is not None and bool(self.sitting.humans)
        if not self.active:
            return
        self.playback.seek(len(self.playback.journal.events))
        if self._seen is not self.table.pending:
            self._seen, self.model = self.table.pending, 0
        if self.ctx.ui.key("escape"):
            self.active, self.model = bool(self.model), 0

    def finish(self) -> None:
        """After the table is drawn: make the edit that was asked for."""
        edit, self._edit = self._edit, None
        if edit is None:
            return
        ui, journal = self.ctx.ui, self.playback.journal
        at_once = self.referee.between_actions(self.table)
        step_start = len(journal.events) - len(journal.unfinished)
        try:
            self.sitting.edit(edit)
        except IllegalAnswer as refusal:
            ui.notify(str(refusal))
            return
        self.model = 0
        ui.scrolls.pop("log", None)
        if not at_once:
            ui.notify("The edit is made when the action under way ends.")
        elif not self.referee.between_actions(self.table):
            # The edit has set something off, which the players must see and perhaps answer.
            self.active = False
            self.playback.follow_rewrites()
            self.playback.seek(step_start)
        ui.again()

    def bar(self, column: Column) -> None:
        world, referee = self.ctx.world, self.referee
        names = [(model, referee.name(world, model)) for model in referee.models(world)]
        with column.split(5, 1, gap=6) as (left, right):
            picked = widgets.chooser(
                column.ui, left.take(HEIGHT), "Model", [(0, "No model"), *names], self.model
            )
            if right.button(Button("Done", tip="Back to the game (Esc)")):
                self.toggle()
                return
        if picked != self.model:
            self._pick(picked)
        if self.model:
            self._wounds(column)
        else:
            # As tall as the controls that will replace it, so that the board stays put under the pointer.
            note = "Every edit is logged, and Undo takes it back. A model that is moved sets nothing off."
            column.ui.paragraph(note, column.take(2 * HEIGHT + GAP), "small", "muted")
        if not referee.between_actions(self.table):
            column.note("An action is under way, so an edit waits until it ends.", "orange")

    def over_board(self, rect: FRect) -> None:
        ctx, board = self.ctx, self.ctx.panels.board
        ctx.ui.box(rect.inflate(-4, -4), "", _COLOUR, 4, 2)
        if not self._on_board:
            return
        place, pointed = board.hover, board.hover_model
        if isinstance(board, HexBoardView):
            board.highlight(ctx, self._open_hexes if self.model else (), _COLOUR, 0.1, 1.5)
        elif place is not None:
            pointed = board.model_at(board.point(place))
        board.ring(ctx, self.model, _COLOUR, 4)
        if place is None:
            return
        edit = Edit(MOVE, self.model, place)
        refusal = self.referee.refusal(ctx.world, edit) if self.model else ""
        if pointed in self.referee.models(ctx.world) and (refusal or not self.model):
            if board.clicked:
                self._pick(0 if pointed == self.model else pointed)
        elif self.model in board.spots:
            self._ghost(place, refusal, rect)
            if board.clicked:
                self._edit = edit

    @property
    def _on_board(self) -> bool:
        return self.ctx.panels.board.present(self.ctx) and not self.ctx.panels.wide(self.ctx)

    def _pick(self, model: int) -> None:
        world, board = self.ctx.world, self.ctx.panels.board
        self.model = model
        if model:
            self._values = [gauge.value for gauge in self.referee.gauges(world, model)]
            hexes = board.board.terrain if isinstance(board, HexBoardView) and self._on_board else ()
            self._open_hexes = [at for at in hexes if not self.referee.against_move(world, model, at)]
        self.ctx.ui.again()

    def _ghost(self, place: tuple[int, ...], refusal: str, rect: FRect) -> None:
        ctx, board = self.ctx, self.ctx.panels.board
        (x, y), radius = board.point(place), board.spots[self.model][1]
        tokens.token(
            ctx.ui, (x, y), radius, ctx.world.get(self.model, Model), opacity=0.3 if refusal else 0.7
        )
        ctx.ui.circle((x, y), radius + 2, "", "red" if refusal else _COLOUR, 2.5)
        if words := refusal or self.referee.whereabouts(ctx.world, self.model, place):
            size = ctx.ui.text_width(words, "tag") + 24, 24
            at = FRect((0, 0), size).move_to(center=(x, y - radius - 16)).clamp(rect).center
            ctx.ui.pill(words, at, *(("red", "red") if refusal else ("text", _COLOUR)))

    def _wounds(self, column: Column) -> None:
        world, referee, model = self.ctx.world, self.referee, self.model
        gauges = referee.gauges(world, model)
        for index, (gauge, cell) in enumerate(
            zip(gauges, column.cells(len(gauges), HEIGHT, 18), strict=True)
        ):
            self._values[index] = self._gauge(cell, index, gauge)
        edits = Edit(WOUNDS, model, tuple(self._values)), Edit(REMOVE, model)
        label = "Set: this is fatal" if referee.fatal(world, model, edits[0].numbers) else "Set the wounds"
        specs = (
            Button(
                label,
                hotkey="s",
                barred=referee.refusal(world, edits[0]),
                primary=True,
                name="Set the wounds",
            ),
            Button(referee.removal, hotkey="x", barred=referee.refusal(world, edits[1])),
        )
        for spec, edit, cell in zip(specs, edits, column.cells(2, HEIGHT), strict=True):
            if widgets.button(column.ui, cell, spec).clicked:
                self._edit = edit

    def _gauge(self, rect: FRect, index: int, gauge: Gauge) -> int:
        """Its name, a button each way, and a slider where there is room."""
        ui, value = self.ctx.ui, self._values[index]
        room = min(ui.text_width(gauge.label) + 10, rect.w - 170)
        ui.label(gauge.label, FRect(rect.topleft, (room, rect.h)), "body", "muted")
        x = rect.x + room
        for step, sign, word in ((-1, "−", "fewer"), (1, "+", "more")):
            spec = Button(sign, hotkey=str(2 * index + 1 + (step > 0)), name=f"{gauge.label}: {word}")
            value += step * widgets.button(ui, FRect(x + 120 * (step > 0), rect.y, 50, rect.h), spec).clicked
        value = min(gauge.most, max(0, value))
        colour = "text" if value == gauge.value else "gold"
        ui.label(f"{value} of {gauge.most}", FRect(x + 50, rect.y, 70, rect.h), "strong", colour, "centre")
        if (spare := rect.right - x - 180) > 120:
            value = widgets.slider(
                ui, FRect(x + 180, rect.y, spare, rect.h), gauge.label, value, 0, gauge.most
            )
        return value
