"""Puts the panels together, and hands each decision to whatever takes it."""

from collections.abc import Sequence
from typing import Any

from pygame import FRect

from assets.scenarios import Scenario
from ecs.components import TABLE, Model, Outcome
from ecs.decisions import Answer
from ecs.events import Event
from systems.placing import Spots
from systems.warcry import components as c
from systems.warcry.panels import cards, markers, side_view, sidebar, terrain_notes
from systems.warcry.panels.deployment_preview import DeploymentPreview
from systems.warcry.panels.mat_view import MatView
from systems.warcry.panels.orders import Orders
from systems.warcry.panels.picking import Flooding, Placing
from systems.warcry.panels.regions import Region, draw_regions, reach_regions
from systems.warcry.panels.steering import Steering
from systems.warcry.rules import delve, field, movement
from systems.warcry.rules.actions import Actions
from systems.warcry.rules.moves import Moves
from systems.window import choices
from systems.window.board_view import Stop
from systems.window.column import Column, Content
from systems.window.context import Context
from systems.window.panels import Panels
from systems.window.shapes import Point
from systems.window.theme import Colour, side_colour
from systems.window.tokens import Badge

_BAR, _SHORT_BAR = 112, 40
_WIDEST_REACTION = 380
_PHASES = {"initiative": "Initiative", "reserves": "Reserves", "combat": "Combat", "scoring": "Scoring"}


def _provoker(ctx: Context) -> int:
    if not ctx.decision or ctx.decision.kind != "reaction":
        return 0
    if ctx.decision.about:
        return ctx.world.named(ctx.decision.about[0])
    active = field.activation(ctx.world)
    return active.fighter if active else 0


class WarcryPanels(Panels):
    board: MatView
    roomy_height = 620
    card_width = 780
    steady_sides = True
    keys = (
        ("Ctrl+arrows", "Move the cursor by ¼″ instead of 1″"),
        ("L", "Point on top of platforms, or beneath them"),
        ("M", "Measure with the ruler"),
        ("F", "Follow the action closely, or stop"),
        ("W, or right-click", "Add a waypoint"),
        ("B, or Backspace", "Drop the last waypoint"),
        ("E", "Wait, or finish the activation"),
    )

    def __init__(self) -> None:
        self.board = MatView()
        self.task: Orders | Placing | Flooding | None = None
        self._previews: dict[int, list[tuple[int, Region]]] = {}
        self._threat: Content | None = None
        self.considered = 0
        """The fighter that the left column shows because it was pointed at."""
        self._seat = 0
        self._provoker = 0
        """While a reaction is offered: the enemy that it would answer."""
        self._ready: dict[int, Answer] = {}
        """While a fighter is being picked: the answer for each that can be."""
        self._listed = 0
        """The fighter whose row in the roster is being pointed at."""
        self._sidebar = sidebar.Sidebar()
        self._deployment = DeploymentPreview()

    def begin(self, ctx: Context) -> None:
        domain = ctx.decision.domain if ctx.decision else None
        self.task, self._previews, self._threat = None, {}, side_view.threat(ctx)
        if isinstance(domain, Actions):
            self.task = Orders(ctx, self.board, domain)
        elif isinstance(domain, Moves):
            self.task = Orders(ctx, self.board, None, domain)
        elif isinstance(domain, Spots):
            self.task = Placing(ctx, self.board, domain)
        elif isinstance(domain, delve.Sluices):
            self.task = Flooding(ctx, self.board, domain)
        if ctx.decision:
            self._seat = ctx.decision.seat
        self._provoker = _provoker(ctx)
        picking = ctx.decision and ctx.decision.kind == "activate"
        self._ready = {it.model: it.value for it in choices.choices_of(ctx.decision)} if picking else {}
        self.considered = next(iter(self._ready), 0)

    def least_bar(self, ctx: Context) -> float:
        return _SHORT_BAR if ctx.cramped else _BAR

    def middle(self, ctx: Context, rect: FRect) -> None:
        if not self.board.present(ctx):
            self.scenery(ctx, rect)
            return
        board, task = self.board, self.task
        picking = (id(ctx.decision), self._listed, board.measuring) if self._ready else None
        board.backdrop = (task, task.regions) if isinstance(task, Orders) else picking
        if ctx.decision is None:
            board.backdrop = ctx.moment
        board.targets = task.targets if isinstance(task, Orders) else ()
        board.ready, board.shot = list(self._ready), self._shot(ctx)
        board.draw(ctx, rect)
        with ctx.ui.clip(board.camera.view):
            self.overlay(ctx)
            if task:
                board.need([board.camera.to_window(it) for it in task.extent()])
            board.draw_card(ctx)
        # The board has shown its own card, where it hides none of the fight.
        board.hover_model = self._listed = 0

    def ground(self, ctx: Context) -> None:
        if self.task:
            self.task.ground(ctx)
        elif not self.board.measuring:
            self._preview(ctx)
        markers.goals(ctx, self.board)
        markers.zones(ctx, self.board)
        terrain_notes.marks(ctx, self.board)
        if not self.board.measuring:
            super().ground(ctx)
        terrain_notes.labels(ctx, self.board)

    def overlay(self, ctx: Context) -> None:
        board, hovered = self.board, self.board.hover_model
        if board.measuring:
            board.draw_ruler(ctx)
            board.clicked = False
            return
        terrain_notes.feature_choice(ctx, board)
        terrain_notes.ladder_choice(ctx, board)
        if self.task:
            self.task.overlay(ctx)
        elif self._ready:
            if board.clicked and hovered in self._ready:
                ctx.answer(self._ready[hovered])
        else:
            super().overlay(ctx)
            if self._provoker in board.spots and ctx.subject in board.spots:
                board.ring(ctx, self._provoker, "orange")
                board.aim(ctx, self._provoker, ctx.subject, "orange")
            if self._threat and not hovered:
                board.card.standing.append(self._threat)
        aiming = isinstance(self.task, Orders) and (
            hovered == ctx.subject or hovered in field.enemies(ctx.world, ctx.subject)
        )
        board.ring(ctx, self._listed, "white", 4)
        shown = self._listed or hovered
        if (self._ready and not ctx.cramped) or self._browsing(ctx):
            self.considered = shown or self.considered
        elif shown and not aiming and not isinstance(self.task, Flooding):
            board.card.parts.insert(0, lambda column: self.glance(ctx, column, shown))
        markers.objective_tip(ctx, board)
        terrain_notes.hovered(ctx, board, not (isinstance(self.task, Orders) and self.task.steering))

    def acting(self, ctx: Context) -> int:
        return 0 if isinstance(self.task, Placing | Flooding) else ctx.subject

    def stops(self, ctx: Context) -> Sequence[Stop]:
        if isinstance(self.task, Orders):
            return [target for _, target in self.task.actions.attacks] if self.task.actions else ()
        return self.task.stops() if self.task else super().stops(ctx)

    def left(self, ctx: Context, column: Column) -> None:
        world, active = ctx.world, field.activation(ctx.world)
        if not self.board.present(ctx):
            return
        acting = ctx.subject if world.has(ctx.subject, c.Fighter) else 0
        if active and not (acting and ctx.decision):
            acting = active.fighter
        fighter = acting
        if self._ready:
            fighter = 0 if ctx.cramped else self.considered
        elif self._browsing(ctx):
            fighter = self.considered or next(iter(field.warband(world, self._seat)), 0)
        barred = self.task.barred if isinstance(self.task, Orders) else {}
        if touched := self._sidebar.draw(ctx, column, self._seat, fighter, acting, barred):
            self._listed, touch = touched
            if touch.asked:
                ctx.inspect(self._listed)
            elif touch.clicked:
                self._pick(ctx, self._listed)

    def left_state(self) -> object:
        return self.considered

    def prompt(self, ctx: Context) -> str:
        asked = super().prompt(ctx)
        if self.board.measuring:
            return "Measuring: click where to measure from, then point. Press M to put the ruler down."
        if isinstance(self.task, Orders) and ctx.cramped:
            return self.task.prompt(asked, brief=True)
        return self.task.prompt(asked) if self.task else asked

    def actions(self, ctx: Context, column: Column) -> None:
        if self.task:
            self.task.buttons(ctx, column)
        elif self._ready:
            column.note("Click a ringed fighter, or its name. Hover one to see where it can go.")
        elif self._provoker:
            choices.action_bar(ctx, column, _WIDEST_REACTION)
        else:
            super().actions(ctx, column)

    def right(self, ctx: Context, column: Column) -> None:
        if self.board.present(ctx):
            cards.score(ctx, column)

    def phases(self, ctx: Context) -> tuple[Sequence[str], str]:
        phase = ctx.world.the(c.Battle).phase if self.board.present(ctx) else ""
        return tuple(_PHASES.values()), _PHASES.get(phase, "")

    def card(self, ctx: Context, column: Column, entity: int) -> None:
        cards.full_card(ctx, column, entity)

    def glance(self, ctx: Context, column: Column, entity: int) -> None:
        cards.summary(ctx, column, entity)
        column.text("Right-click for its card.", "tiny", "muted")

    def badges(self, ctx: Context, entity: int) -> Sequence[Badge]:
        world = ctx.world
        badges = []
        if entity in field.carriers(world):
            badges.append(Badge("Treasure", "gold", markers.TREASURE_ART))
        if field.bonus(world, entity, "pinned"):
            badges.append(Badge("Pinned", "orange", "warcry/icons/pinned"))
        if world.has(entity, c.Ladder):
            badges.append(Badge("Ladder", "gold", "warcry/icons/ladder"))
        return badges

    def tone(self, ctx: Context, event: Event) -> Colour:
        return "orange" if event.rule.startswith(("delve.", "gnarlwood.")) else super().tone(ctx, event)

    def summary(self, ctx: Context, column: Column) -> None:
        with column.split(1, 1, gap=8) as halves:
            for seat, half in enumerate(halves):
                warband = field.warband(ctx.world, seat)
                left = [
                    ctx.world.get(it, Model).name for it in warband if field.state(ctx.world, it) != "down"
                ]
                half.text(field.warband_name(ctx.world, seat), "entry", side_colour(seat))
                half.text(f"Taken down: {len(warband) - len(left)} of {len(warband)}.", "small")
                half.note(f"Survivors: {', '.join(left) or 'none'}.")

    def setup(self, column: Column, scenario: Scenario, options: dict[str, Any]) -> None:
        cards.battleplan(column, {**scenario.setup, **options})

    def preview(self, column: Column, scenario: Scenario, options: dict[str, Any]) -> None:
        self._deployment.draw(column, scenario, options.get("deployment"))

    def _browsing(self, ctx: Context) -> bool:
        """While the battle is set up and nobody is being placed, the card is that of whoever was pointed at."""
        return not (ctx.cramped or ctx.world.the(c.Battle).round or ctx.world.has(ctx.subject, c.Fighter))

    def _pick(self, ctx: Context, fighter: int) -> None:
        """A click in the roster does what a click on the mat would, or else opens the fighter's card."""
        offered = [
            index for index, choice in enumerate(choices.choices_of(ctx.decision)) if choice.model == fighter
        ]
        actions = self.task.actions if isinstance(self.task, Orders) else None
        if len(offered) == 1:
            choices.choose(ctx, offered[0])
        elif actions and fighter in actions.understudies():
            ctx.answer(("switch", ctx.world.get(fighter, Model).key))
        else:
            ctx.inspect(fighter)

    def _shot(self, ctx: Context) -> tuple[object, Sequence[Point], bool]:
        """What matters now, and whether to go closer. A fighter is picked with the whole battle in view."""
        bodies, event = field.bodies(ctx.world), ctx.playing.event if ctx.playing else None
        if self.task:
            return (self.task, extent := self.task.extent()), extent, True
        if event:
            fighters, places = [event.actor, event.target], list(event.path)
        elif self._provoker:
            fighters, places = [ctx.subject, self._provoker], []
        else:
            fighters, places = list(bodies) if ctx.decision or ctx.world.has(TABLE, Outcome) else [], []
        places += [bodies[it].spot for it in fighters if it in bodies]
        closer = event is None or event.show == "attack"
        return id(event or ctx.decision), [self.board.board_point(it) for it in places], closer

    def _preview(self, ctx: Context) -> None:
        """While a fighter is being picked, where the hovered one could move, friend or enemy."""
        world, fighter = ctx.world, self.board.hover_model or self._listed
        if self._ready and fighter in self.board.spots:
            if fighter not in self._previews:
                free = not movement.move_barred(world, fighter)
                moves = Moves(world, fighter, field.move(world, fighter))
                self._previews[fighter] = reach_regions(Steering(moves)) if free else []
            draw_regions(ctx, self.board, self._previews[fighter])
