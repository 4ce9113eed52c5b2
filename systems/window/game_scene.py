"""The layout that playing, watching and replaying share: top bar, columns, middle, action bar and log."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from pygame import FRect

from ecs.components import TABLE
from ecs.decisions import Decision
from ecs.events import Event
from ecs.table import Table
from systems.window import fortunes, reference, stagings, widgets
from systems.window.art import GALLERY
from systems.window.coaching import Coaching
from systems.window.column import Column, scroll
from systems.window.context import Context, Staging
from systems.window.dice_tray import DiceTray
from systems.window.log_view import LogView
from systems.window.playback import Playback
from systems.window.scene import TOP_BAR, Scene
from systems.window.settings import Speed
from systems.window.stills import Stills
from systems.window.theme import Colour
from systems.window.widgets import HEIGHT, Button

if TYPE_CHECKING:
    from systems.window.shell import Shell

Command = tuple[Button, Callable[[], object]]
SPEEDS: tuple[tuple[Speed, str], ...] = (("1", "1×"), ("2", "2×"), ("4", "4×"), ("max", "Max"))
BOARD_KEYS = (
    ("Arrows, Enter", "Move the cursor on the board, and click there"),
    ("N, Shift+N", "Jump to the next choice or model on the board, or back"),
    ("I, right click", "Read a model's card"),
    ("Wheel, + and −", "Zoom"),
    ("Drag, Shift+arrows", "Pan"),
    ("Home", "Fit the board"),
    ("[ and ]", "Slower, faster"),
    ("F3", "Luck, the score over time, and who did the damage"),
)
_CURSOR_KEYS = "Arrows: move · N: next · Enter: click · I: card · Tab: controls · F1: all keys"
_ROOM_FOR_KEYS = 280
_RIGHT_WIDTH = 300
_NARROWEST_MIDDLE = 560
_BAR_SLACK = 50


class GameScene(Scene):
    def __init__(self, shell: "Shell", table: Table, speed: Speed) -> None:
        super().__init__(shell)
        self.table, self.speed = table, speed
        self.game = shell.catalog.game(table.header.game)
        self.panels = shell.panels_of(self.game)
        self.panels.board.load()
        coach = self.game.coach
        self._coaching = Coaching(coach) if coach and table.world.has(TABLE, coach.memory) else None
        self.playback = Playback(table, self._stage, self._sound)
        self.ctx: Context = Context(
            self.ui,
            self.game,
            self.panels,
            table.header,
            self.playback.world,
            self.open_rule,
            log=self.playback.log,
        )
        card, rules = self.game.scorecard, lambda: shell.catalog.rules(self.game.id)
        self.fortunes = fortunes.Fortunes(self.ctx, self.playback, card, rules) if card else None
        self._log, self._tray, self._stills = LogView(), DiceTray(), Stills()
        self._tab = "table"
        self._bar_needs = 0.0
        self._bar_kept: tuple[object, float] = None, 0
        self._begun = False
        self._arrivals = GALLERY.arrivals

    @abstractmethod
    def commands(self) -> Sequence[Command]:
        """The buttons of the top bar."""

    @abstractmethod
    def sentence(self) -> tuple[str, Colour]:
        """What to do next, or what is going on."""

    @abstractmethod
    def actions(self, column: Column) -> None:
        """The action bar."""

    @abstractmethod
    def pace(self, column: Column) -> None:
        """One row of buttons above the speeds."""

    def over_middle(self, rect: FRect) -> None:
        """Anything of the scene's own that lies over the middle."""

    def above_right(self, column: Column) -> None:
        """Anything of the scene's own that comes first in the right column."""

    def above_right_state(self) -> object:
        """What of `above_right` can change without a click or a key."""
        return None

    @property
    def coached(self) -> bool:
        """Whether a tutorial's coach is shown just now."""
        return True

    def bar_height(self) -> float:
        return self.panels.least_bar(self.ctx)

    def open_rule(self, rule: str) -> None:
        reference.open_rule(self.shell, self.game.id, rule)

    def set_speed(self, speed: Speed) -> None:
        self.speed = speed

    def brief(self, decision: Decision | None, seat: int | None, subject: int) -> None:
        """Bring the context up to date, and tell the panels if the decision is a new one."""
        ctx = self.ctx
        ctx.seat, ctx.players, ctx.playing = seat, self.table.players, self.playback.playing
        ctx.subject = ctx.playing.event.actor if ctx.playing else subject
        stage = ctx.playing and (ctx.playing.rolling, ctx.playing.landed)
        moment = self.playback.journal.epoch, self.playback.position, stage, ctx.subject
        self.ui.laden |= (moment, GALLERY.arrivals) != (ctx.moment, self._arrivals)
        ctx.moment, self._arrivals = moment, GALLERY.arrivals
        if decision is not ctx.decision or not self._begun:
            ctx.decision, ctx.pointed_out, self._begun = decision, None, True
            ctx.picked.clear()
            self.ui.scrolls.pop("actions", None)
            self.panels.begin(ctx)

    def draw_table(self) -> None:
        ui, ctx = self.ui, self.ctx
        left = 0 if self.panels.wide(ctx) else self.panels.left_width
        tabbed = ui.rect.w - left - _RIGHT_WIDTH < _NARROWEST_MIDDLE
        right = max(left, 270) if tabbed else _RIGHT_WIDTH
        x, tall = 0 if tabbed else left, ui.rect.h - TOP_BAR
        height = min(max(self.bar_height(), self._bar_needs), tall * 0.55)
        # The board keeps clear of the tallest ordinary bar so far, so that it does not jump at every decision.
        if self._bar_kept[0] != (layout := (ui.rect.size, self.bar_height())):
            self._bar_kept, self._bar_needs = (layout, 0), 0
        elif height <= self.bar_height() + _BAR_SLACK:
            self._bar_kept = layout, max(self._bar_kept[1], height)
        height = max(height, self._bar_kept[1])
        ctx.middle = FRect(x, TOP_BAR, ui.rect.w - x - right, tall - height)
        coaching = self._coaching if self.coached else None
        if coaching:
            ctx.middle = coaching.strip(ctx, ctx.middle)
            ui.notices_from = max(ctx.middle.y, coaching.reaches(ctx)) + 8
        self._middle(ctx.middle)
        position, tip = self.playback.position, ui.tip_shown
        stills, left_state = self._stills, self.panels.left_state
        stills.begin(ui, *self._shown_by_the_sides())
        bar = FRect(x, ui.rect.h - height, ctx.middle.w, height)
        side = FRect(ui.rect.w - right, TOP_BAR, right, tall)
        stills.show(ui, "bar", bar, lambda: self._bar(bar))
        if x:
            stills.show(
                ui, "left", FRect(0, TOP_BAR, x, tall), lambda: self._left_side(x, tall), left_state()
            )
        stills.show(ui, "top", FRect(0, 0, ui.rect.w, TOP_BAR), self._top_bar)
        state = tabbed and left_state(), self.above_right_state()
        stills.show(ui, "right", side, lambda: self._right(side, tabbed and left > 0), state)
        if self.playback.position != position and ui.tip_shown is tip:
            # A hover card is drawn last, and what this one is about may have left the shown world.
            ui.tip_shown = None
        if coaching:
            coaching.over_everything(ctx)

    def _shown_by_the_sides(self) -> tuple[object, object]:
        """A key and a moment, as `Stills.begin` takes them."""
        ctx = self.ctx
        if self._coaching:
            return None, None
        if ctx.decision is not None:
            return (id(ctx.decision), len(ctx.log)) if self.panels.steady_sides else None, None
        if not self.ui.restless:
            return None, None
        key = ctx.seat, ctx.players, self.playback.journal.epoch
        return key, (ctx.moment, self.playback.caught_up and id(self.table.pending), GALLERY.arrivals)

    def _stage(self, event: Event) -> Staging:
        lesson = self._coaching.staging(event, self.table) if self._coaching else None
        staging = lesson or self.panels.stage(self.ctx, event)
        # A model that does not slide would otherwise stand still, as if the click had been missed.
        return replace(staging, lands=0) if self.ui.calm and event.show == "move" else staging

    def _sound(self, name: str) -> None:
        if self.speed in ("1", "2"):
            self.ui.play(name)

    def _middle(self, rect: FRect) -> None:
        ui, ctx, board = self.ui, self.ctx, self.panels.board
        board.hover, board.hover_model, board.clicked, board.steered = None, 0, False, False
        board.unready, board.camera.fades = False, self.speed != "max"
        # Rounding can leave a pixel between the middle and its neighbours.
        ui.fill(FRect(rect.right - 2, rect.y, 4, rect.h), "well")
        ui.fill(FRect(rect.x, rect.bottom - 2, rect.w, 4), "well")
        with ui.clip(rect):
            if self.panels.wide(ctx) or not board.present(ctx):
                ui.fill(rect, "well")
            self.panels.middle(ctx, rect)
            ctx.pointed_out = None
            if board.steered and rect.h >= _ROOM_FOR_KEYS:
                ui.pill(_CURSOR_KEYS, (rect.centerx, rect.bottom - 11), "text", "white")
            if board.hover_model in board.spots and ui.tip_shown is None:
                entity = board.hover_model
                ui.tip(lambda column: self.panels.glance(ctx, column, entity), board.token_rect(entity), 240)
            if playing := ctx.playing:
                if playing.staging.draw:
                    playing.staging.draw(ctx, playing)
                if (
                    playing.event.pop
                    and not playing.rolling
                    and (at := stagings.place_of(ctx, playing.event))
                ):
                    stagings.pop(ctx, playing, at)
                self._tray.draw(ctx)
            self.over_middle(rect)

    def _bar(self, rect: FRect) -> None:
        ui = self.ui
        ui.block(rect)
        ui.fill(rect, "ground")
        text, colour = self.sentence()
        inner = rect.inflate(-28, -18)
        style = "prompt" if len(ui.wrap(text, inner.w, "prompt")) <= 1 else "strong"
        used = ui.paragraph(text, inner, style, colour) + 7
        with scroll(
            ui, "actions", FRect(inner.x, inner.y + used, inner.w, max(20, inner.h - used))
        ) as column:
            self.actions(column)
        needs = used + column.height + 19
        if abs(needs - self._bar_needs) > 0.1:
            self._bar_needs = needs
            ui.again()

    def _left_side(self, width: float, height: float) -> None:
        self.ui.fill(FRect(0, TOP_BAR, width, height), "ground")
        self._left(FRect(12, TOP_BAR + 12, width - 26, height - 22))

    def _left(self, rect: FRect) -> None:
        with scroll(self.ui, "left", rect) as column:
            self.panels.left(self.ctx, column)

    def _right(self, side: FRect, tabbed: bool) -> None:
        ui = self.ui
        ui.fill(side, "ground")
        rect = FRect(side.x + 12, side.y + 12, side.w - 26, side.h - 2 * HEIGHT - 38)
        pace = Column(ui, FRect(rect.x, rect.bottom + 10, rect.w, 0))
        self.pace(pace)
        speeds = [speed for speed, _ in SPEEDS]
        index = speeds.index(widgets.chooser(ui, pace.take(HEIGHT), "Speed", SPEEDS, self.speed))
        index = min(len(speeds) - 1, max(0, index + ui.key("]") - ui.key("[")))
        if speeds[index] != self.speed:
            self.set_speed(speeds[index])
        with scroll(ui, "above", FRect(rect.topleft, (rect.w, rect.h - 90))) as column:
            self.above_right(column)
        if column.height:
            rect = FRect(
                rect.x, rect.y + (used := min(column.height, rect.h - 90) + 12), rect.w, rect.h - used
            )
        if tabbed:
            tabs = (("table", "Table"), ("log", "Log"))
            self._tab = widgets.chooser(ui, FRect(rect.topleft, (rect.w, 30)), "Show", tabs, self._tab)
            rect = FRect(rect.x, rect.y + 38, rect.w, rect.h - 38)
            if self._tab == "table":
                self._left(rect)
                return
        known = ui.scrolls["right"].height if "right" in ui.scrolls else 0
        top = FRect(rect.topleft, (rect.w, min(known + 1, rect.h * 0.6)))
        with scroll(ui, "right", top) as column:
            self.panels.right(self.ctx, column)
        y = top.bottom + 10 if known else rect.y
        ui.label("What happened, and why", FRect(rect.x, y, rect.w, 24), "heading", "gold")
        place = FRect(rect.x, y + 32, rect.w, max(10, rect.bottom - y - 32))
        self._log.draw(self.ctx, place, gradual=self._stills.lagging)

    def _top_bar(self) -> None:
        ui, commands = self.ui, list(self.commands())
        if self.fortunes:
            commands.insert(-3, (fortunes.BUTTON, self.fortunes.open))
        ui.fill(FRect(0, 0, ui.rect.w, TOP_BAR), "ground")
        # Placed in pixels: at some scales a unit rounds to the row below the bar, which its copy leaves out.
        ui.fill(FRect(0, (round(TOP_BAR * ui.scale) - ui.px(1)) / ui.scale, ui.rect.w, 1), "line")
        end = x = ui.rect.w - 6 - 76 * len(commands)
        for spec, act in commands:
            if widgets.button(ui, FRect(x, 9, 70, HEIGHT), spec).clicked:
                act()
            x += 76
        title, status = self.table.header.title, self.game.status(self.ctx.world)
        names, current = self.panels.phases(self.ctx)
        wide, long = ui.text_width(title, "title"), ui.text_width(status)
        if max(wide * 0.8, long * 0.88) + sum(ui.text_width(name, "tag") + 34 for name in names) > end - 44:
            names = [name for name in names if name == current]
        end -= sum(ui.text_width(name, "tag") + 34 for name in names) + 14
        x = end
        for name in names:
            pill, now = FRect(x, 13, ui.text_width(name, "tag") + 28, 26), name == current
            ui.box(pill, "gold-wash" if now else "panel", "gold" if now else "line", 13, 2 if now else 1)
            ui.label(name, pill, "tag", "gold" if now else "muted", "centre")
            x = pill.right + 6
        if wide + long + 48 <= end:
            ui.label(title, FRect(18, 0, wide, TOP_BAR), "title", "gold")
            ui.label(status, FRect(wide + 34, 2, long, TOP_BAR), "body", "muted")
        else:
            if long * 0.75 > end - 28 and " · " in status:
                title, status = status.split(" · ", 1)
            ui.label(title, FRect(18, 3, end - 28, 26), "heading", "gold")
            ui.label(status, FRect(18, 28, end - 28, 19), "small", "muted")
