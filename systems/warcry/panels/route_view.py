"""A route that is being pointed out: its line on the mat, and the card that says what would come of it."""

import itertools
from collections.abc import Sequence

from ecs.world import World
from maps.mat import Body, inches
from maps.mat_paths import Route
from systems.warcry import evaluation
from systems.warcry.forecast import Forecaster
from systems.warcry.panels import side_view
from systems.warcry.panels.mat_view import MatView
from systems.warcry.panels.steering import Aim, Steering
from systems.warcry.rules import attacks, distances, field, movement
from systems.warcry.rules.hooks import Attack
from systems.warcry.rules.moves import dangers
from systems.window.column import Column, Content
from systems.window.context import Context
from systems.window.theme import Colour

_LEGS: dict[str, Colour] = {"walk": "ivory", "climb": "green", "jump": "orange", "fly": "violet"}
_FATAL = 100


def best_first(world: World, found: list[Attack]) -> list[Attack]:
    return sorted(found, key=lambda it: -evaluation.strike_value(world, it.strike, it.target))


def draw_route(ctx: Context, board: MatView, route: Route, waypoints: Sequence[Route]) -> None:
    ui, spots = ctx.ui, [route.start, *(leg[1:] for leg in route.path)]
    for leg, (a, b) in zip(route.path, itertools.pairwise(spots), strict=True):
        ends = [board.point(a), board.point(b)]
        ui.line(ends, "ink", 5.5)
        ui.line(ends, _LEGS[leg[0]], 3, dash=0 if leg[0] == "walk" else 5)
    board.need([board.point(spot) for spot in spots])
    for number, waypoint in enumerate(waypoints, 1):
        ui.pill(str(number), board.point(waypoint.end), "gold", "gold")


def _name_climbs(ctx: Context, board: MatView, slopes: Sequence[distances.Slope]) -> None:
    for mode, rise, foot in slopes:
        words = f"{mode} {'↑' if rise > 0 else '↓'}{inches(abs(rise))}"
        board.label_by(ctx, words, board.point(foot), 10, _LEGS[mode])


class RouteView:
    """Its risks and its attacks are worked out once, and it is kept while the pointer means the same."""

    def __init__(self, steering: Steering, forecaster: Forecaster, aim: Aim, enemy: int, last: bool) -> None:
        self.last = last
        """The move would take the fighter's last action."""
        self.steering, self.forecaster, self.aim = steering, forecaster, aim
        self.world, self.fighter = steering.moves.world, steering.moves.fighter
        self.risks = dangers(self.world, self.fighter, aim.route) if aim.route else []
        self._slopes = distances.slopes(aim.route) if aim.route else []
        self._told = distances.told(aim.route) if aim.route else ""
        there = steering.moves.body.at(aim.route.end) if aim.route else None
        self._perils = (
            list(attacks.perils(self.world, self.fighter, there)) if there and not self.doom else []
        )
        self.prospects = self._prospects(there, enemy) if there else []

    @property
    def doom(self) -> str:
        """Why the fighter would not survive it, or ""."""
        return next((words for risk, words in self.risks if risk >= _FATAL), "")

    def draw(self, ctx: Context, board: MatView, first: Content | None) -> None:
        """`first` is the card of an attack that cannot be made from where the fighter stands."""
        route, moves = self.aim.route, self.steering.moves
        if route is None:
            assert board.hover is not None
            board.label_by(
                ctx, self.aim.fault or "It cannot get there.", board.point(board.hover), 14, "orange"
            )
            if first:
                board.card.parts.append(first)
            return
        if self.aim.onward:
            ctx.ui.line([board.point(spot) for spot in self.aim.onward.spots()], "grey", 1.5, dash=8)
        draw_route(ctx, board, route, self.steering.waypoints)
        colour, warning = (
            ("red", "Taken down! ") if self.doom else ("orange", "! ") if self.risks else ("gold", "")
        )
        board.ghost(ctx, self.fighter, route.end, colour)
        words = f"{warning}{inches(route.cost)} of {inches(moves.budget)}"
        board.label_by(ctx, words, board.point(route.end), board.size(moves.body.radius) + 2, colour)
        _name_climbs(ctx, board, self._slopes)
        board.card.parts.append(lambda column: self._card(ctx, board, column, route, first))

    def _prospects(self, there: Body, enemy: int) -> list[Attack]:
        """The best attack on each enemy from a spot, that on a hovered enemy first."""
        world, fighter = self.world, self.fighter
        found = [
            attacks.declare(world, fighter, weapon, target, there)
            for weapon, target in attacks.possible(world, fighter, there)
        ]
        best = {attack.target: attack for attack in reversed(best_first(world, found))}
        return sorted(best_first(world, list(best.values())), key=lambda attack: attack.target != enemy)

    def _card(
        self, ctx: Context, board: MatView, column: Column, route: Route, first: Content | None
    ) -> None:
        world, moves = self.world, self.steering.moves
        there = moves.body.at(route.end)
        if first and not self.prospects:
            first(column)
            column.rule()
        column.text(self._told or "Stay here", "strong", "gold", gap=0)
        short = ", as far as it can go" if self.aim.onward else ""
        column.note(f"It ends {field.whereabouts(world, there)}{short}.")
        for risk, words in self.risks:
            column.note(f"{words}.", "red" if risk >= _FATAL else "orange")
        for peril in self._perils:
            column.note(f"{peril.words}.", "gold")
        if field.loose_treasure(world) and not moves.disengage and movement.treasure_on(world, moves, route):
            column.note("It can pick up treasure on the way.", "green")
        if len(board.levels) > 1 and not first and not moves.space.no_room((*route.end[:2], 0)):
            column.note("For the floor beneath, press L or pick Beneath." if route.end[2] else "", "blue")
        if self.last and self.prospects:
            column.note("It will have no action left to attack.", "orange")
        for attack in self.prospects[: 1 if first else 2]:
            column.rule()
            column.text(f"From here: attack {field.name(world, attack.target)}", "strong", "gold")
            if len(field.profile(world, self.fighter).weapons) > 1:
                column.note(f"With its {attack.weapon.name}.")
            if first:
                side_view.side_view(ctx, column, attack, there)
            side_view.odds(column, self.forecaster, attack, full=False)
