"""Puts the panels together."""

from collections.abc import Sequence

from pygame import FRect, Surface

from ecs.components import TABLE, Model
from ecs.decisions import Decision, Subset
from ecs.events import Event
from systems.blackstone.components import Campaign, Combat, Expedition, Track
from systems.blackstone.panels import (
    action_bar,
    aiming,
    cards,
    chronicle,
    faces,
    party,
    pieces,
    precipice,
    prompts,
    roster,
    scenes,
    staging,
    standing,
)
from systems.blackstone.panels.activation import Activation
from systems.blackstone.panels.declining import Declining
from systems.blackstone.panels.recent_blows import RecentBlows
from systems.blackstone.rules import state
from systems.blackstone.rules.action import Actions
from systems.blackstone.rules.precipice import Basket
from systems.movement import Terrain
from systems.window.board_view import Stop
from systems.window.canvas import Canvas
from systems.window.column import Column
from systems.window.context import Context, Staging
from systems.window.dice import Face
from systems.window.hex_view import HexBoardView
from systems.window.panels import Panels
from systems.window.shapes import Point
from systems.window.theme import Colour
from systems.window.tokens import Badge
from systems.window.widgets import Button

_BAR, _SLIM_BAR = 171, 134
_PHASES = ("Destiny", "Initiative", "Activation", "Event")
_STEPS = ("Exploration", "Recovery", "Leader")


class _Board(HexBoardView):
    def bounds(self) -> FRect:
        """With room below for the tunnel's caption."""
        bounds = super().bounds()
        return FRect(bounds.topleft, (bounds.w, bounds.h + 0.3))

    def picture(self, ctx: Context, terrain: Terrain, radius: float) -> tuple[Surface, Point]:
        pieces.load()
        return super().picture(ctx, terrain, radius)


def _terrain_due(ctx: Context) -> Terrain | None:
    """The board that is laid, or that of the combat whose card is being read."""
    world, reading = ctx.world, ctx.playing is not None and ctx.playing.event.show == "card"
    if world.has(TABLE, Terrain) or not reading or not world.the(Expedition).cards:
        return world.find(TABLE, Terrain)
    name = state.current_card(world).map
    return Terrain(state.library(world).boards[name], name) if name else None


class ExpeditionPanels(Panels):
    board: HexBoardView
    roomy_height = 660
    steady_sides = True
    card_width = cards.WIDTH
    keys = (
        ("E", "End the activation"),
        ("D", "Pay with the next die"),
        ("S", "Ship support and cards"),
        ("P", "Say no to gambits, a ship's help or re-rolls for this turn"),
        ("C", "The chronicle"),
    )

    def __init__(self) -> None:
        super().__init__()
        self.board = _Board()
        self.turn: Activation | None = None
        self._declining = Declining()
        self._blows = RecentBlows()
        self._answered_at: Point | None = None
        """Where the pointer was when somebody was last asked."""

    def begin(self, ctx: Context) -> None:
        decision, self.turn = ctx.decision, None
        if decision is None:
            return
        if isinstance(decision.domain, Actions):
            self.turn = Activation(ctx.world, decision.subject, decision.domain)
            self._blows.update(ctx, decision.subject)
        elif decision.kind == "party":
            roster.keep_the_last_party(ctx)
        elif decision.kind == "pay" and isinstance(decision.domain, Basket):
            precipice.suggest_payment(ctx, decision.domain)
        self._declining.begin(ctx, decision)

    def wide(self, ctx: Context) -> bool:
        return ctx.world.the(Campaign).stage in ("precipice", "party")

    def least_bar(self, ctx: Context) -> float:
        return _SLIM_BAR if ctx.cramped else _BAR

    def middle(self, ctx: Context, rect: FRect) -> None:
        stage = ctx.world.the(Campaign).stage
        if turn := self.turn:
            listed = turn.selected and turn.selected.picks == "option"
            turn.spends = turn.payments(turn.selected)[0] if turn.selected and listed else None
        if terrain := _terrain_due(ctx):
            self.board.prepare(ctx, rect, terrain)
        if self.board.present(ctx):
            self.board.draw(ctx, rect)
            self.overlay(ctx)
        elif ctx.decision and ctx.decision.kind in roster.PASSING:
            roster.passing(ctx, rect, ctx.decision)
        elif stage == "precipice":
            precipice.draw(ctx, rect)
        elif stage == "party":
            roster.draw(ctx, rect)
        else:
            ctx.ui.gradually(lambda: scenes.draw(ctx, rect))

    def left_state(self) -> object:
        """The die that would pay."""
        return self.turn and self.turn.spends

    def ground(self, ctx: Context) -> None:
        if self.turn:
            aiming.ground(ctx, self.board, self.turn)
        else:
            prompts.ground(ctx, self.board)
        pieces.ground(ctx, self.board)
        staging.resize_tokens(ctx, self.board)
        if ctx.decision:
            aiming.point_out(ctx, self.board, ctx.decision.subject)

    def overlay(self, ctx: Context) -> None:
        board = self.board
        if ctx.decision:
            self._answered_at = ctx.ui.pointer
        elif ctx.playing and ctx.ui.pointer == self._answered_at and not (board.steered or board.clicked):
            # A pointer left lying on the board must not hide the hostiles' moves behind a hover card.
            board.hover, board.hover_model = None, 0
        pieces.over_tokens(ctx, board)
        if self.turn:
            aiming.overlay(ctx, board, self.turn)
        elif ctx.decision:
            prompts.overlay(ctx, board, ctx.decision)
        if not ctx.playing:
            aiming.corner_glance(ctx, board)

    def stops(self, ctx: Context) -> Sequence[Stop]:
        return list(self.turn.attacks) if self.turn else super().stops(ctx)

    def left(self, ctx: Context, column: Column) -> None:
        if standing.beside_the_dice(ctx) and (track := ctx.world.find(TABLE, Track)):
            standing.order(ctx, column.take(40, 3), track)
        party.draw(ctx, column, self.turn, self._blows.events if self.turn else ())

    def right(self, ctx: Context, column: Column) -> None:
        standing.draw(ctx, column)

    def seats(self, ctx: Context) -> Sequence[str]:
        """In a quest, a seat's explorer changes from one expedition to the next."""
        names = [state.explorer_card(ctx.world, explorer).name for explorer in state.party(ctx.world)]
        return [*names, *ctx.header.seats[len(names) :]]

    def phases(self, ctx: Context) -> tuple[Sequence[str], str]:
        if combat := ctx.world.find(TABLE, Combat):
            return _PHASES, combat.phase.capitalize()
        campaign = ctx.world.the(Campaign)
        step = campaign.stage.capitalize()
        return (_STEPS, step) if step in _STEPS and campaign.mode != "combat" else ((), "")

    def prompt(self, ctx: Context) -> str:
        return action_bar.prompt(ctx, self.turn) if self.turn else super().prompt(ctx)

    def actions(self, ctx: Context, column: Column) -> None:
        decision = ctx.decision
        if decision is None:
            staging.commentary(ctx, column)
        elif self.turn:
            action_bar.draw(ctx, column, self.turn)
        elif isinstance(decision.domain, Basket):
            precipice.till(ctx, column, decision, decision.domain)
        elif isinstance(decision.domain, Subset):
            roster.confirm(ctx, column, decision.domain)
        else:
            prompts.buttons(ctx, column, decision)
            self._shortcuts(ctx, column, decision)

    def _shortcuts(self, ctx: Context, column: Column, decision: Decision) -> None:
        if not decision.routine:
            return
        with column.split(1, 1) as (left, right):
            decline = self._declining.button(ctx, decision)
            if decline and left.button(decline):
                self._declining.start(ctx, decision)
            tip = f"{ctx.game.routines[decision.routine].label}: change it back under Menu, Routine prompts."
            if (right if decline else left).button(Button("Always let the table decide", tip=tip)):
                ctx.leave_to_table(decision.routine)

    def card(self, ctx: Context, column: Column, entity: int) -> None:
        cards.card(ctx, column, entity)

    def glance(self, ctx: Context, column: Column, entity: int) -> None:
        cards.glance(ctx, column, entity)

    def badges(self, ctx: Context, entity: int) -> Sequence[Badge]:
        return () if entity in staging.resized(ctx) else pieces.badges(ctx, entity)

    def tone(self, ctx: Context, event: Event) -> Colour:
        """A hostile's entries keep their colour after its model has been put away."""
        if event.actor and not ctx.world.has(event.actor, Model):
            return "red"
        return "gold" if event.show == "turn" else super().tone(ctx, event)

    def die(self, ui: Canvas, rect: FRect, name: str, face: Face) -> None:
        faces.rolled_die(ui, rect, name, face)

    def stage(self, ctx: Context, event: Event) -> Staging:
        return staging.stage(ctx, event)

    def summary(self, ctx: Context, column: Column) -> None:
        chronicle.summary(ctx, column)
