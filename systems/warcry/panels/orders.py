"""Giving a fighter its orders: point to move, point at an enemy to attack."""

import math
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from pygame import FRect

from ecs.decisions import Answer
from maps.mat import INCH, Spot, apart, inches
from systems.warcry import evaluation
from systems.warcry.forecast import Forecaster
from systems.warcry.panels import side_view
from systems.warcry.panels.mat_view import MatView
from systems.warcry.panels.regions import Region, draw_regions, reach_regions
from systems.warcry.panels.route_view import RouteView, best_first, draw_route
from systems.warcry.panels.steering import Aim, Steering
from systems.warcry.records import Weapon
from systems.warcry.rules import abilities, attacks, field
from systems.warcry.rules.actions import END, SPECIALS, Actions
from systems.warcry.rules.moves import Moves
from systems.window import choices, widgets
from systems.window.column import Column, Content, Offer
from systems.window.context import Context
from systems.window.dialogs import Dialog
from systems.window.shapes import Point
from systems.window.widgets import Button

_MOST_BUTTONS = 6
_NUDGE = 120
_CHORE_SECONDS = 0.004
_DOUBLE_CLICK = 0.5
"""Seconds in which a second click on the fighter that was just picked is not taken for a move."""


def _in_a_line(column: Column, offers: list[Offer]) -> bool:
    """For a short window: each button is only as wide as its label, and its note is a tip."""
    ui, x, clicked = column.ui, math.inf, False
    for spec, deed in offers:
        width = min(column.width, widgets.button_width(ui, spec))
        if x + width > column.x + column.width:
            x, row = column.x, column.take(30, 4)
        if widgets.button(ui, FRect(x, row.y, width, row.h), replace(spec, note="", tip=spec.note)).clicked:
            deed()
            clicked = True
        x += width + 4
    column.gap(2)
    return clicked


class Orders:
    """For one decision. `actions` is None where all that is asked for is the rest of a move."""

    def __init__(
        self, ctx: Context, board: MatView, actions: Actions | None, moves: Moves | None = None
    ) -> None:
        self.board, self.actions, self.world = board, actions, ctx.world
        self.fighter = ctx.subject
        self.forecaster = Forecaster(ctx.world)
        self.weapon: Weapon | None = None
        """The one that the player insists on."""
        self.placing_waypoint = False
        self._chores = self._ahead()
        self._frames, self._began = 0, ctx.ui.now
        self._rest: Spot | None = None
        """Where the pointer was left by the click that picked or moved this fighter, until it moves on."""
        self.bars = {verb: actions.barred(verb) for verb in ("move", "disengage")} if actions else {}
        self.barred = {
            rule: abilities.barred(ctx.world, self.fighter, rule)
            for rule in (actions.abilities if actions else ())
        }
        armed = {weapon for weapon, _ in actions.attacks} if actions else set()
        self._unusable = {
            weapon: self._why_not(weapon)
            for weapon in (field.profile(ctx.world, self.fighter).weapons if actions else ())
            if weapon not in armed
        }
        self._unpicked = bool(actions and actions.picked_by_the_table)
        self.verb = ""
        self.steering: Steering | None = None
        self.regions: list[tuple[int, Region]] = []
        self._aimed: tuple[object, RouteView] | None = None
        """What was last pointed at, and the route to it."""
        if moves:
            self._steer("", moves)
        elif actions and not self.bars["move"]:
            self._steer("move", actions.moves)

    def extent(self) -> list[Point]:
        """What bears on the decision, in inches: the fighter, its reach and its targets."""
        bodies = field.bodies(self.world)
        fighters = [self.board.board_point(bodies[it].spot) for it in (self.fighter, *self.targets)]
        return fighters + [corner for _, region in self.regions for corner in region.corners]

    def prompt(self, asked: str, brief: bool = False) -> str:
        if self.placing_waypoint:
            return "Click where the route must pass."
        if self.verb == "disengage":
            return f"{field.name(self.world, self.fighter)} disengages: click a lit spot, over 1″ from every enemy."
        can = ["the mat to move"] * bool(self.steering) + ["an enemy to attack"] * bool(
            self.actions and self.actions.attacks
        )
        if brief and len(can) > 1:
            return f"{asked} Click a spot or an enemy."
        return f"{asked} Click {', or '.join(can)}." if can and self.actions else asked

    def ground(self, ctx: Context) -> None:
        draw_regions(ctx, self.board, self.regions)

    @property
    def targets(self) -> list[int]:
        return list(dict.fromkeys(target for _, target in self.actions.attacks)) if self.actions else []

    def overlay(self, ctx: Context) -> None:
        board, hovered = self.board, self.board.hover_model
        self._frames += 1
        if self._frames == 1:
            self._rest = board.hover if hovered == self.fighter else None
            ctx.ui.again()
        elif self._frames == 2 or ctx.ui.inputs.moved == (0, 0):
            self._work_ahead(ctx)
        if self.steering and self.steering.waypoints:
            draw_route(ctx, board, self.steering.waypoints[-1], self.steering.waypoints)
            if ctx.ui.key("backspace", "escape"):
                self._drop_waypoint(ctx)
        if self._rest and board.hover and math.dist(self._rest[:2], board.hover[:2]) < _NUDGE:
            return
        self._rest = None
        if hovered in field.enemies(self.world, self.fighter) and self.verb != "disengage":
            self._enemy(ctx, hovered)
        elif hovered and hovered != self.fighter and self.actions and hovered in self.actions.understudies():
            words = f"Click to activate {field.name(self.world, hovered)} instead."
            board.card.parts.append(lambda column: column.note(words, "gold"))
            if board.clicked:
                ctx.answer(("switch", field.key(self.world, hovered)))
        elif self.steering and board.hover and hovered in (0, self.fighter):
            steering, (x, y, _), levels = self.steering, board.hover, board.levels
            solid = board.solid_at(steering.moves.space.terrain)
            step = solid if solid and "stairs" in solid.types else None
            self._move(
                ctx,
                (x, y, step, *levels),
                lambda: (step and steering.onto(x, y, step)) or steering.aim(x, y, levels),
            )
        elif board.clicked and self.bars:
            ctx.ui.notify(self.bars["move"])

    def buttons(self, ctx: Context, column: Column) -> None:
        offers = [*self._verbs(ctx), *self._waypoint_buttons(ctx)]
        stop = self._stop(ctx)
        usable = [rule for rule, why in self.barred.items() if not why]
        for rule in usable[: _MOST_BUTTONS - 1] if self.actions and not self.actions.verbs else ():
            card = field.card(self.world, rule)
            note = f"{card.cost}: {card.brief_text}"
            offers.append((Button(card.name, note), partial(ctx.answer, ("ability", rule))))
        offers.append(stop)
        if len(offers) >= _MOST_BUTTONS:
            # Narrower buttons would wrap, and a taller bar shrinks the mat.
            offers = [it for it in offers if not (it[0].label == "Disengage" and it[0].barred)]
        numbered = [
            (replace(spec, hotkey=spec.hotkey or choices.hotkey(number)), deed)
            for number, (spec, deed) in enumerate(offers)
        ]
        if _in_a_line(column, numbered) if ctx.cramped else column.offer(numbered, least=110):
            ctx.ui.again()

    def _work_ahead(self, ctx: Context) -> None:
        until = time.perf_counter() + _CHORE_SECONDS
        for _ in self._chores:
            if time.perf_counter() > until:
                ctx.ui.again()
                return

    def _ahead(self) -> Iterator[object]:
        """While the player takes in the reach, work out what pointing will need: safe ways, and odds."""
        world, fighter, bodies = self.world, self.fighter, field.bodies(self.world)
        if self.steering:
            yield self.steering.plan_ahead()
        for enemy in sorted(field.enemies(world, fighter), key=lambda it: apart(bodies[fighter], bodies[it])):
            gap = apart(bodies[fighter], bodies[enemy]) - (self.steering.left if self.steering else 0)
            for weapon in field.profile(world, fighter).weapons:
                if gap <= weapon.range * INCH:
                    yield from self.forecaster.survey(enemy)
                    attack = attacks.declare(world, fighter, weapon, enemy)
                    for cover in (0, 1, -1):
                        strike = attack.strike._replace(toughness=attack.strike.toughness + cover)
                        yield self.forecaster.of(replace(attack, strike=strike))
                        yield evaluation.strike_value(world, strike, enemy)

    def _verbs(self, ctx: Context) -> list[Offer]:
        actions = self.actions
        if not actions:
            return []
        offers: list[Offer] = []
        if "move" in actions.verbs:
            spec = Button(
                "Move",
                f"up to {inches(actions.moves.budget)}",
                barred=self.bars["move"],
                selected=self.verb == "move",
            )
            offers.append((spec, lambda: self._steer("move", actions.moves)))
        for weapon in field.profile(self.world, self.fighter).weapons if "attack" in actions.verbs else ():
            targets = [target for it, target in actions.attacks if it == weapon]
            note = (
                f"attack {field.name(self.world, targets[0])}"
                if len(targets) == 1
                else "attack: pick a target"
            )
            why, tip = self._unusable.get(weapon, ("", ""))
            spec = Button(weapon.name, note, barred=why, selected=self.weapon == weapon, tip=tip)
            offers.append((spec, partial(self._arm, ctx, weapon, targets)))
        if "disengage" in actions.verbs:
            note = f"walk up to {inches(actions.retreats.budget)}"
            spec = Button("Disengage", note, barred=self.bars["disengage"], selected=self.verb == "disengage")
            offers.append(
                (
                    spec,
                    lambda: self._steer("disengage", None if self.verb == "disengage" else actions.retreats),
                )
            )
        for rule in actions.specials:
            if not (special := SPECIALS[rule]).barred(self.world, self.fighter):
                spec = Button(
                    special.name, special.odds(self.world, self.fighter) if special.odds else special.brief
                )
                offers.append((spec, partial(ctx.answer, ("action", rule))))
        return offers

    def _why_not(self, weapon: Weapon) -> tuple[str, str]:
        """For a weapon with no target: a few words, and the reason if an enemy is in range after all."""
        world, fighter = self.world, self.fighter
        if weapon.least and field.engaging(world, fighter):
            return "An enemy is too near.", ""
        body, enemies = field.bodies(world)[fighter], field.enemies(world, fighter)
        for enemy in field.near(world, body, enemies, weapon.range * INCH):
            if why := attacks.barred(world, fighter, weapon, enemy):
                return "No target allowed.", f"{field.name(world, enemy)}: {why}"
        return f"No target within {weapon.reach}.", ""

    def _waypoint_buttons(self, ctx: Context) -> list[Offer]:
        if not self.steering:
            return []
        spec = Button("Waypoint", "or right-click the mat", "w", selected=self.placing_waypoint)
        offers: list[Offer] = [(spec, self._toggle_waypoint)]
        if self.steering.waypoints:
            offers.append((Button("Back", "drop the last waypoint", "b"), lambda: self._drop_waypoint(ctx)))
        return offers

    def _stop(self, ctx: Context) -> Offer:
        if not self.actions:
            return Button("Stop here", "end the move", "e"), lambda: ctx.answer(())
        body = field.bodies(self.world)[self.fighter]
        ground = field.terrain(self.world)
        stop = self.actions.stop
        active = field.activation(self.world)
        note = "act again later" if active and active.may_wait else "end the activation"
        if not ground.surface(body.spot) and not any(solid.steady for solid in ground.holds(body)):
            note = "it is climbing, and will fall"
        if self.actions.bonus:
            return Button("Decline", "no bonus action", "e"), lambda: ctx.answer(END)
        spec = Button("Finish" if stop == END else "Wait", note, "e", primary=stop == END)
        return spec, lambda: ctx.answer(stop)

    def _toggle_waypoint(self) -> None:
        self.placing_waypoint = not self.placing_waypoint

    def _drop_waypoint(self, ctx: Context) -> None:
        if self.steering:
            self.steering.drop_waypoint()
            self.regions, self._aimed = reach_regions(self.steering), None
            ctx.ui.again()

    def _steer(self, verb: str, moves: Moves | None) -> None:
        self.verb, self.steering = (verb, Steering(moves)) if moves else ("", None)
        self.regions, self._aimed = reach_regions(self.steering) if self.steering else [], None

    def _arm(self, ctx: Context, weapon: Weapon, targets: list[int]) -> None:
        self.weapon = weapon
        if self.verb == "disengage":
            self._steer("", None)
        if len(targets) == 1:
            ctx.answer(("attack", weapon.name, field.key(self.world, targets[0])))

    def _enemy(self, ctx: Context, enemy: int) -> None:
        world, fighter, board = self.world, self.fighter, self.board
        weapons = [self.weapon] if self.weapon else field.profile(world, fighter).weapons
        ranked = best_first(world, [attacks.declare(world, fighter, weapon, enemy) for weapon in weapons])
        if not ranked:
            return
        allowed = [it for it in ranked if self.actions and (it.weapon, enemy) in self.actions.attacks]
        attack, eye = (allowed or ranked)[0], field.bodies(world)[fighter]
        why = (
            "" if allowed else attacks.barred(world, fighter, attack.weapon, enemy) or "It cannot attack now."
        )

        def content(column: Column) -> None:
            column.text(f"{attack.weapon.name}: attack {field.name(world, enemy)}", "strong", "gold")
            side_view.side_view(ctx, column, attack, eye)
            if why:
                column.note(why, "orange")
            else:
                side_view.odds(column, self.forecaster, attack)
                column.text("These odds are before any reaction.", "tiny", "muted")

        if why and (steering := self.steering):
            self._move(ctx, enemy, lambda: steering.approach(attack.weapon, enemy), content)
            return
        board.aim(ctx, fighter, enemy, "grey" if why else "orange")
        board.card.parts.append(content)
        if board.clicked and why:
            ctx.ui.notify(why)
        elif board.clicked:
            ctx.answer(("attack", attack.weapon.name, field.key(world, enemy)))

    def _move(self, ctx: Context, key: object, plan: Callable[[], Aim], first: Content | None = None) -> None:
        assert self.steering is not None
        if self._aimed is None or self._aimed[0] != key:
            enemy = key if isinstance(key, int) else 0
            active = field.activation(self.world)
            last = bool(self.actions and not self.actions.bonus and active and active.actions == 1)
            self._aimed = key, RouteView(self.steering, self.forecaster, plan(), enemy, last)
        board, view = self.board, self._aimed[1]
        view.draw(ctx, board, first)
        if (route := view.aim.route) is None:
            return
        if board.asked or (board.clicked and self.placing_waypoint):
            if why := self.steering.add_waypoint(route):
                ctx.ui.notify(why)
            self.regions, self._aimed, self.placing_waypoint = reach_regions(self.steering), None, False
            ctx.ui.again()
        elif board.clicked and self._unpicked and board.hover_model == self.fighter:
            self._unpicked = False
            ctx.ui.notify("It is the last to activate, so it has been picked for you.")
        elif board.clicked and (
            board.hover_model != self.fighter or ctx.ui.now > self._began + _DOUBLE_CLICK
        ):
            self._go(ctx, (self.verb, route.path) if self.verb else route.path, view.doom)

    def _go(self, ctx: Context, answer: Answer, doom: str) -> None:
        if doom:
            buttons = [("Choose again", None), ("Move anyway", lambda: ctx.answer(answer))]
            ctx.ui.open(
                Dialog(f"{field.name(self.world, self.fighter)} will not survive this", f"{doom}.", buttons)
            )
        else:
            ctx.answer(answer)
