"""What a game adds to the window. Its panels module holds a subclass of `Panels`, named `PANELS`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from pygame import FRect

from assets.scenarios import Scenario
from ecs.components import Model
from ecs.events import Event
from systems.window import choices, dice, stagings, tokens
from systems.window.board_view import BoardView, Stop
from systems.window.camera import backdrop
from systems.window.canvas import Canvas
from systems.window.column import Column
from systems.window.context import Context, Staging
from systems.window.dice import Face
from systems.window.hex_view import HexBoardView
from systems.window.surfaces import kept
from systems.window.theme import Colour, side_colour
from systems.window.tokens import Badge
from systems.window.ui import Ui

_kept_backdrop = kept(backdrop)


class Screen(ABC):
    """A page of its own, such as a deck builder. The window gives it a title bar with a Back button."""

    leads_to: Path | None = None
    """Set it to have the window open a scenario, a map or a save."""

    @abstractmethod
    def draw(self, ui: Ui, rect: FRect) -> None:
        """A `BadInput` raised here is shown in a dialog."""

    def dropped(self, ui: Ui, path: Path) -> bool:
        """Take a file that was dropped on the window, or return False to leave it to the window."""
        return False

    def leave(self, ui: Ui, go: Callable[[], None]) -> None:
        """Back was pressed. A screen with unsaved work can ask before it calls `go`."""
        go()


class Panels:
    """One is made for each game that is opened. Every hook has a default; those that draw run every frame."""

    left_width: float = 290
    """0 for no left column."""
    bar_height: float = 124
    """The action bar, with its sentence. If the actions need more, the middle gives way."""
    roomy_height: float = 0
    """The units of height that the usual layout needs. In a window with fewer, `ctx.cramped` is true."""
    steady_sides = False
    """Nothing outside the middle depends on where the board is pointed at, so it need not follow the pointer."""
    card_width: float = 460
    keys: Sequence[tuple[str, str]] = ()
    """The game's own keys and what they do, for the list of keys."""

    def __init__(self) -> None:
        self.board: BoardView = HexBoardView()

    # The frame, in the order that it is drawn.

    def begin(self, ctx: Context) -> None:
        """`ctx.decision` has changed, perhaps to None: drop any selection, and work out what it needs."""

    def wide(self, ctx: Context) -> bool:
        """True gives the left column's room to the middle, for a screen of its own."""
        return False

    def least_bar(self, ctx: Context) -> float:
        """`bar_height`, for a game in which it varies."""
        return self.bar_height

    def middle(self, ctx: Context, rect: FRect) -> None:
        """The board with `ground` and `overlay`, or else `scenery`; then any choices that are cards."""
        if self.board.present(ctx):
            self.board.draw(ctx, rect)
            self.overlay(ctx)
        else:
            self.scenery(ctx, rect)
        if choices.in_middle(ctx):
            choices.cards(ctx, rect)

    def scenery(self, ctx: Context, rect: FRect) -> None:
        """The middle when there is no board."""
        ctx.ui.stamp(_kept_backdrop(ctx.ui.pixels(rect).size), rect.center)

    def ground(self, ctx: Context) -> None:
        """On the board, under the tokens: highlights, markers and counters."""
        choices.on_ground(ctx)

    def overlay(self, ctx: Context) -> None:
        """On the board, over the tokens: paths, sight lines, odds, and what a click means."""
        choices.on_tokens(ctx)

    def acting(self, ctx: Context) -> int:
        """The model that the keyboard's cursor starts on, if there is one."""
        return ctx.subject

    def stops(self, ctx: Context) -> Sequence[Stop]:
        """The models and places that can be chosen now. N visits these before any other model."""
        return [it.place or it.model for it in choices.choices_of(ctx.decision) if not it.barred]

    def left(self, ctx: Context, column: Column) -> None:
        """The left column. It scrolls."""
        for name, player in zip(ctx.header.seats, ctx.players, strict=True):
            column.pair(name, player.capitalize())

    def left_state(self) -> object:
        """What of a steady left column does depend on the pointer. It is redrawn when this changes."""
        return None

    def prompt(self, ctx: Context) -> str:
        """The one sentence that says what to do next. Only asked for when there is a decision."""
        return ctx.decision.prompt if ctx.decision else ""

    def actions(self, ctx: Context, column: Column) -> None:
        """The action bar, under the sentence. Also drawn when there is no decision, for a hand of cards."""
        choices.action_bar(ctx, column)

    def right(self, ctx: Context, column: Column) -> None:
        """The top of the right column, above the log."""

    def seats(self, ctx: Context) -> Sequence[str]:
        """What each seat is called just now."""
        return ctx.header.seats

    def phases(self, ctx: Context) -> tuple[Sequence[str], str]:
        """The phases for the top bar, and the current one."""
        return (), ""

    # Models, dice and events.

    def card(self, ctx: Context, column: Column, entity: int) -> None:
        """A model's card, opened by a right click on its token or by `ctx.inspect`."""
        if model := ctx.world.find(entity, Model):
            row = column.take(72)
            tokens.token(ctx.ui, (row.x + 38, row.centery), 32, model)
            ctx.ui.label(model.name, FRect(row.x + 88, row.y, row.w - 88, row.h), "title", "gold")

    def glance(self, ctx: Context, column: Column, entity: int) -> None:
        """The hover card of a token, when nothing else has asked for one."""
        column.text(ctx.world.get(entity, Model).name, "strong", "gold")
        column.note(" · ".join(badge.text for badge in self.badges(ctx, entity) if badge.text), "text")
        column.text("Right-click for its card.", "tiny", "muted")

    def badges(self, ctx: Context, entity: int) -> Sequence[Badge]:
        return ()

    def dimmed(self, ctx: Context, entity: int) -> bool:
        """Whether a token is greyed, as one that has already acted might be."""
        return False

    def tone(self, ctx: Context, event: Event) -> Colour:
        """The colour of an event's log entry."""
        if event.show == "referee":
            return "violet"
        model = ctx.world.find(event.actor, Model)
        return side_colour(model.side) if model else "gold" if event.show in ("banner", "card") else "teal"

    def die(self, ui: Canvas, rect: FRect, name: str, face: Face) -> None:
        """One face of the die with this `Die.name`, in the dice tray and the log."""
        dice.die_face(ui, rect, face, corners=dice.CORNERS.get(name, 0))

    def stage(self, ctx: Context, event: Event) -> Staging:
        """How to show an event. `ctx.world` has not followed it yet."""
        return stagings.staging_of(event)

    def summary(self, ctx: Context, column: Column) -> None:
        """The end screen, under the outcome's title and detail."""

    # Outside a game.

    def preview(self, column: Column, scenario: Scenario, options: dict[str, Any]) -> None:
        """A picture of what has been chosen, beside the set-up screen's form."""

    def setup(self, column: Column, scenario: Scenario, options: dict[str, Any]) -> None:
        """Further controls of the set-up screen. What they put in `options` replaces keys of `setup`."""
