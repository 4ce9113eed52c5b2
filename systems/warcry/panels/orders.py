"""Giving a fighter its orders: point to move, point at an enemy to attack."""

import itertools
import math
import time
from collections.abc import Callable, Iterator

from pygame import FRect

from ecs.decisions import Answer
from maps.mat import INCH, Body, Spot, apart, inches
from maps.mat_paths import Route
from systems.warcry import evaluation
from systems.warcry.forecast import Forecaster
from systems.warcry.panels import side_view
from systems.warcry.panels.mat_view import MatView
from systems.warcry.panels.regions import Region
from systems.warcry.records import Weapon
from systems.warcry.rules import abilities, attacks, field, movement
from systems.warcry.rules.actions import END, SPECIALS, Actions
from systems.warcry.rules.hooks import Attack
from systems.warcry.rules.moves import Moves, dangers
from systems.warcry.steering import Aim, Steering
from systems.window import choices
from systems.window.column import Column, Content, measure
from systems.window.context import Context
from systems.window.dialogs import Dialog
from systems.window.theme import Colour
from systems.window.widgets import Button

_LEGS: dict[str, Colour] = {"walk": "ivory", "climb": "green", "jump": "orange", "fly": "violet"}
_CARD_WIDTH = 300
_MOST_BUTTONS = 6
_FATAL = 100
_NUDGE = 120
_CHORE_SECONDS = 0.004
_DOUBLE_CLICK = 0.5
"""Seconds in which a second click on the fighter that was just picked is not taken for a move."""


def reach_regions(steering: Steering) -> list[tuple[int, Region]]:
    """One for each level: blue for the floor, and green for platforms. Red is where it would touch a pit."""
    reach, regions = steering.any, []
    rim = (
        reach.lattice.restful[reach.nodes]
        & (reach.cost > steering.left)
        & (reach.cost < steering.left + INCH)
    )
    shown = steering.stops(reach) | (rim & (not steering.moves.disengage and not steering.moves.goal))
    for z in reach.lattice.terrain.levels:
        if (steering.stops(reach) & (here := shown & (reach.z == z))).any():
            depth = steering.left * 1.007 - reach.cost[here]
            regions.append(
                (z, Region(reach.x[here], reach.y[here], depth, "green" if z else "blue", 80 if z else 52))
            )
    if (fatal := steering.stops(reach) & (reach.lattice.pit[reach.nodes] < 0)).any():
        depth = -reach.lattice.pit[reach.nodes][fatal]
        regions.append((0, Region(reach.x[fatal], reach.y[fatal], depth + INCH / 8, "red", 110)))
    return regions


def draw_regions(ctx: Context, board: MatView, regions: list[tuple[int, Region]]) -> None:
    for z, region in regions:
        if z <= board.ceiling:
            region.draw(ctx.ui, board.camera)


def corner_card(ctx: Context, board: MatView, content: Content, avoid: tuple[float, float]) -> None:
    """A card on the side of the mat that is further from a point, in the corner where it hides less."""
    view = board.camera.view.inflate(-20, -20)
    height = measure(ctx.ui, content, _CARD_WIDTH - 20) + 20
    x = view.left if avoid[0] > view.centerx else view.right - _CARD_WIDTH
    rows = [view.top, max(view.top, view.bottom - height)][:: 1 if avoid[1] > view.centery else -1]
    board.card = min((FRect(x, y, _CARD_WIDTH, height) for y in rows), key=board.hidden_by)
    ctx.ui.box(board.card, "panel", "gold")
    content(Column(ctx.ui, board.card.inflate(-20, -20)))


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
        self._unpicked = bool(actions and actions.picked_by_the_table)
        self.verb = ""
        self.steering: Steering | None = None
        self.regions: list[tuple[int, Region]] = []
        self._aimed: tuple[object, Aim, list[tuple[float, str]], list[Attack]] | None = None
        if moves:
            self._steer("", moves)
        elif actions and not self.bars["move"]:
            self._steer("move", actions.moves)

    def prompt(self, asked: str) -> str:
        if self.placing_waypoint:
            return "Click where the route must pass."
        if self.verb == "disengage":
            return f"{field.name(self.world, self.fighter)} disengages: click a lit spot, over 1″ from every enemy."
        can = ["the mat to move"] * bool(self.steering) + ["an enemy to attack"] * bool(
            self.actions and self.actions.attacks
        )
        return f"{asked} Click {', or '.join(can)}." if can and self.actions else asked

    def ground(self, ctx: Context) -> None:
        draw_regions(ctx, self.board, self.regions)

    def overlay(self, ctx: Context) -> None:
        board, hovered = self.board, self.board.hover_model
        self._frames += 1
        if self._frames == 1:
            self._rest = board.hover if hovered == self.fighter else None
            ctx.ui.again()
        elif self._frames == 2 or ctx.ui.inputs.moved == (0, 0):
            self._work_ahead(ctx)
        for _, target in self.actions.attacks if self.actions else ():
            board.sights(ctx, target, "orange", 2.5)
        if self.steering and self.steering.waypoints:
            self._draw_route(ctx, self.steering.waypoints[-1])
            if ctx.ui.key("backspace", "escape"):
                self._drop_waypoint(ctx)
        if self._rest and board.hover and math.dist(self._rest[:2], board.hover[:2]) < _NUDGE:
            return
        self._rest = None
        if hovered in field.enemies(self.world, self.fighter) and self.verb != "disengage":
            self._enemy(ctx, hovered)
        elif hovered and hovered != self.fighter and self.actions and hovered in self.actions.understudies():
            ctx.ui.tip(f"Activate {field.name(self.world, hovered)} instead", board.token_rect(hovered))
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
            offers.append((Button(card.name, note), lambda rule=rule: ctx.answer(("ability", rule))))  # type: ignore[misc]
        offers.append(stop)
        if len(offers) >= _MOST_BUTTONS:
            # Narrower buttons would wrap, and a taller bar shrinks the mat.
            offers = [it for it in offers if not (it[0].label == "Disengage" and it[0].barred)]
        specs = [
            Button(it.label, it.note, it.hotkey or choices.hotkey(number), it.barred, it.selected, it.primary)
            for number, (it, _) in enumerate(offers)
        ]
        if (picked := column.pick(specs, least=110)) is not None:
            offers[picked][1]()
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
                    attack = attacks.declare(world, fighter, weapon, enemy)
                    yield self.forecaster.of(attack), evaluation.strike_value(world, attack.strike, enemy)

    def _verbs(self, ctx: Context) -> list[tuple[Button, Callable[[], object]]]:
        actions = self.actions
        if not actions:
            return []
        offers: list[tuple[Button, Callable[[], object]]] = []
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
            why = "" if targets else f"No target within {weapon.reach}."
            spec = Button(weapon.name, note, barred=why, selected=self.weapon == weapon)
            offers.append((spec, lambda weapon=weapon, targets=targets: self._arm(ctx, weapon, targets)))  # type: ignore[misc]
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
                offers.append((spec, lambda rule=rule: ctx.answer(("action", rule))))  # type: ignore[misc]
        return offers

    def _waypoint_buttons(self, ctx: Context) -> list[tuple[Button, Callable[[], object]]]:
        if not self.steering:
            return []
        spec = Button("Waypoint", "or right-click the mat", "w", selected=self.placing_waypoint)
        offers: list[tuple[Button, Callable[[], object]]] = [(spec, self._toggle_waypoint)]
        if self.steering.waypoints:
            offers.append((Button("Back", "drop the last waypoint", "b"), lambda: self._drop_waypoint(ctx)))
        return offers

    def _stop(self, ctx: Context) -> tuple[Button, Callable[[], object]]:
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
        return Button(
            "Finish" if stop == END else "Wait", note, "e", primary=stop == END
        ), lambda: ctx.answer(stop)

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

    def _best(self, found: list[Attack]) -> list[Attack]:
        return sorted(found, key=lambda it: -evaluation.strike_value(self.world, it.strike, it.target))

    def _enemy(self, ctx: Context, enemy: int) -> None:
        world, fighter, board = self.world, self.fighter, self.board
        weapons = [self.weapon] if self.weapon else field.profile(world, fighter).weapons
        ranked = self._best([attacks.declare(world, fighter, weapon, enemy) for weapon in weapons])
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
        corner_card(ctx, board, content, board.spots[enemy][0])
        if board.clicked and why:
            ctx.ui.notify(why)
        elif board.clicked:
            ctx.answer(("attack", attack.weapon.name, field.key(world, enemy)))

    def _move(self, ctx: Context, key: object, plan: Callable[[], Aim], first: Content | None = None) -> None:
        assert self.steering is not None and self.board.hover is not None
        board, moves = self.board, self.steering.moves
        if self._aimed is None or self._aimed[0] != key:
            aim = plan()
            risks = dangers(self.world, self.fighter, aim.route) if aim.route else []
            self._aimed = (
                key,
                aim,
                risks,
                self._prospects(moves.body.at(aim.route.end), key) if aim.route else [],
            )
        _, aim, risks, prospects = self._aimed
        route, pointer = aim.route, board.point(self.board.hover)
        if route is None:
            ctx.ui.pill(aim.fault or "It cannot get there.", (pointer[0], pointer[1] - 24), "orange")
            if first:
                corner_card(ctx, board, first, pointer)
            return
        if aim.onward:
            ctx.ui.line([board.point(spot) for spot in aim.onward.spots()], "grey", 1.5, dash=4)
        self._draw_route(ctx, route)
        fatal = any(risk >= _FATAL for risk, _ in risks)
        colour = "red" if fatal else "orange" if risks else "gold"
        board.ghost(ctx, self.fighter, route.end, colour)
        x, y = board.point(route.end)
        words = (
            "Taken down! " if fatal else "! " * bool(risks)
        ) + f"{inches(route.cost)} of {inches(moves.budget)}"
        ctx.ui.pill(words, (x, y - board.size(moves.body.radius) - 14), colour, colour)
        corner_card(
            ctx, board, lambda column: self._route_card(ctx, column, aim, risks, prospects, first), (x, y)
        )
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
            self._go(ctx, (self.verb, route.path) if self.verb else route.path, risks[0][1] if fatal else "")

    def _go(self, ctx: Context, answer: Answer, doom: str) -> None:
        if doom:
            buttons = [("Choose again", None), ("Move anyway", lambda: ctx.answer(answer))]
            ctx.ui.open(
                Dialog(f"{field.name(self.world, self.fighter)} will not survive this", f"{doom}.", buttons)
            )
        else:
            ctx.answer(answer)

    def _prospects(self, there: Body, wanted: object) -> list[Attack]:
        """The best attack on each enemy from a spot, that on a hovered enemy first."""
        world, fighter = self.world, self.fighter
        found = [
            attacks.declare(world, fighter, weapon, target, there)
            for weapon, target in attacks.possible(world, fighter, there)
        ]
        best = {attack.target: attack for attack in reversed(self._best(found))}
        return sorted(self._best(list(best.values())), key=lambda attack: attack.target != wanted)

    def _route_card(
        self,
        ctx: Context,
        column: Column,
        aim: Aim,
        risks: list[tuple[float, str]],
        prospects: list[Attack],
        first: Content | None,
    ) -> None:
        assert aim.route is not None and self.steering is not None
        world, route, moves = self.world, aim.route, self.steering.moves
        there = moves.body.at(route.end)
        if first and not prospects:
            first(column)
            column.rule()
        column.text(f"{route.summary().capitalize() or 'Stay here'}", "strong", "gold", gap=0)
        column.note(
            f"It ends {field.whereabouts(world, there)}" + (", as far as it can go." if aim.onward else ".")
        )
        for risk, words in risks:
            column.note(f"{words}.", "red" if risk >= _FATAL else "orange")
        if not any(risk >= _FATAL for risk, _ in risks):
            for peril in attacks.perils(world, self.fighter, there):
                column.note(f"{peril.words}.", "gold")
        if field.loose_treasure(world) and not moves.disengage and movement.treasure_on(world, moves, route):
            column.note("It can pick up treasure on the way.", "green")
        if len(self.board.levels) > 1 and not first and not moves.space.no_room((*route.end[:2], 0)):
            column.note("For the floor beneath, press L or pick Beneath." if route.end[2] else "", "blue")
        for attack in prospects[: 1 if first else 2]:
            column.rule()
            column.text(f"From here: attack {field.name(world, attack.target)}", "strong", "gold")
            if len(field.profile(world, self.fighter).weapons) > 1:
                column.note(f"With its {attack.weapon.name}.")
            if first:
                side_view.side_view(ctx, column, attack, there)
            side_view.odds(column, self.forecaster, attack, full=False)

    def _draw_route(self, ctx: Context, route: Route) -> None:
        board, ui = self.board, ctx.ui
        spots = [route.start, *(leg[1:] for leg in route.path)]
        for leg, (a, b) in zip(route.path, itertools.pairwise(spots), strict=True):
            ends = [board.point(a), board.point(b)]
            ui.line(ends, "ink", 5.5)
            ui.line(ends, _LEGS[leg[0]], 3, dash=0 if leg[0] == "walk" else 5)
        for leg, (a, b) in zip(route.path, itertools.pairwise(spots), strict=True):
            if a[2] != b[2] and leg[0] != "fly":
                words = f"{leg[0]} {'↑' if b[2] > a[2] else '↓'}{inches(abs(b[2] - a[2]))}"
                x, y = board.point(min(a, b, key=lambda spot: spot[2]))
                ui.pill(words, (x, y + board.size(650) + 10), _LEGS[leg[0]], _LEGS[leg[0]])
        for number, waypoint in enumerate(self.steering.waypoints if self.steering else (), 1):
            ui.pill(str(number), board.point(waypoint.end), "gold", "gold")
