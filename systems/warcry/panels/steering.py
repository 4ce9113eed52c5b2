"""Turns pointing into a path: the reach to show, the route to what is hovered, and waypoints."""

import itertools
import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from maps.mat import INCH, Spot, length
from maps.mat_graph import Flags, Ints
from maps.mat_paths import Path, Route, Space
from maps.mat_reach import Reach, as_far_as
from maps.mat_terrain import Solid
from systems.warcry import evaluation
from systems.warcry.panels import stairways
from systems.warcry.records import Weapon
from systems.warcry.rules import attacks, field
from systems.warcry.rules.moves import Moves

BEYOND = 5 * INCH
"""How far past its Move a route is still planned, so that a fighter can be sent part of the way."""
SNAP = 750
"""A spot with no room gives way to the nearest within this."""


class Aim(NamedTuple):
    route: Route | None
    """The whole move, from its start and through any waypoints."""
    onward: Route | None = None
    """Where the route would go on to, if the Move were longer."""
    fault: str = ""


class Steering:
    """One fighter's move. A route keeps clear of danger if a safe one is short enough."""

    def __init__(self, moves: Moves) -> None:
        self.moves = moves
        self.waypoints: list[Route] = []
        self._search()

    @property
    def start(self) -> Spot:
        return self.waypoints[-1].end if self.waypoints else self.moves.body.spot

    @property
    def left(self) -> float:
        return self.moves.budget - (self.waypoints[-1].cost if self.waypoints else 0)

    def add_waypoint(self, route: Route) -> str:
        """Returns the reason if it cannot be one."""
        if route.stance == "falling" or self.moves.budget - route.cost < INCH / 10:
            return "A waypoint needs somewhere to stand or hold on, and some Move to spare."
        self.waypoints.append(route)
        self._search()
        return ""

    def drop_waypoint(self) -> None:
        self.waypoints.pop()
        self._search()

    def stops(self, reach: Reach) -> Flags:
        """The nodes of a reach where this move could end."""
        moves = self.moves
        allowed = reach.ends & (reach.cost <= self.left)
        for enemy in field.enemies(moves.world, moves.fighter) if moves.disengage else ():
            allowed &= evaluation.distances(reach, field.bodies(moves.world)[enemy]) > INCH + 3
        if moves.goal:
            allowed &= evaluation.distances(reach, field.bodies(moves.world)[moves.goal]) <= INCH
        return allowed

    def aim(self, x: int, y: int, levels: Sequence[int]) -> Aim:
        """The route to a point, on the first of some levels that can be reached; or else towards it."""
        for z in levels:
            for goal in self._goals((x, y, z)):
                if route := self._to(goal):
                    return Aim(route)
            if z and not self.moves.disengage and (towards := self._towards((x, y, z), SNAP)).route:
                return towards
        towards = self._towards((x, y, levels[0]), 100 * INCH)
        if towards.route:
            return self._round(towards, (x, y, levels[0]))
        return Aim(None, fault=self.moves.no_stop((x, y, levels[0])) or "It cannot get there.")

    def onto(self, x: int, y: int, step: Solid) -> Aim | None:
        """The route to a point on stairs, if it can stop there."""
        space = self.moves.space
        flight = stairways.flight_of(space, step)
        under = space.terrain.beneath(space.body((x, y, max(it.top for it in flight)))) or step
        ends = (
            spot for upper in (False, True) for spot in list(stairways.landings(space, flight, upper))[:1]
        )
        before = self.waypoints[-1].path if self.waypoints else ()
        paths = [before, *(it.path for end in ends for goal in self._goals(end) if (it := self._to(goal)))]
        routes = [
            it for path in paths if not (it := self.moves.judge((*path, ("climb", x, y, under.top)))).fault
        ]
        return Aim(min(routes, key=lambda it: it.cost)) if routes else None

    def approach(self, weapon: Weapon, enemy: int) -> Aim:
        """The shortest route to where it could attack an enemy; or else towards that enemy."""
        world, body = self.moves.world, field.bodies(self.moves.world)[enemy]
        gaps = evaluation.distances(self.safe, body)
        clear = self.safe.lattice.pit[self.safe.nodes] > 0
        fits = self.stops(self.safe) & clear & (gaps <= weapon.range * INCH) & (gaps > weapon.least * INCH)
        found = np.flatnonzero(fits)
        for index in found[np.argsort(self.safe.cost[found], kind="stable")][:24:2].tolist():
            spot = self.safe.spot(index)
            if not attacks.barred(world, self.moves.fighter, weapon, enemy, self.moves.body.at(spot)):
                return Aim(self._to(spot))
        return self._round(self._towards(body.spot, 100 * INCH), body.spot)

    def _search(self) -> None:
        self.any = self.moves.reach(self.left, start=self.start)
        self._any_stops = self.stops(self.any)
        self._safe: Reach | None = None
        self._heads: dict[int | None, Ints] = {}

    @property
    def safe(self) -> Reach:
        return self.plan_ahead()

    def plan_ahead(self) -> Reach:
        """Find the safe ways, which go on beyond its Move. The reach can be shown a frame before they are known."""
        if self._safe is None:
            beyond = 0 if self.moves.disengage or self.moves.goal else BEYOND
            self._safe = self.moves.reach(self.left + beyond, safe=True, start=self.start)
        return self._safe

    def _judged(self, path: Path) -> Route | None:
        route = self.moves.judge((*(self.waypoints[-1].path if self.waypoints else ()), *path))
        return None if route.fault else route

    def _to(self, goal: Spot) -> Route | None:
        if length(goal[0] - self.start[0], goal[1] - self.start[1]) > self.left + 2:
            return None
        found = (reach.route(goal, budget=self.left) for reach in (self.safe, self.any))
        return next((route for part in found if part and (route := self._judged(part.path))), None)

    def _goals(self, spot: Spot) -> Iterator[Spot]:
        if not (self.moves.space.no_footing(spot) or self.moves.no_stop(spot)):
            yield spot
        elif nearest := _nearest(
            self.any, np.flatnonzero(self._any_stops & (self.any.z == spot[2])), spot, SNAP
        ):
            yield nearest

    def _waysides(self, level: int | None) -> Ints:
        """The safe nodes to head for, on one level or on all."""
        if level not in self._heads:
            safe = self.safe
            usable = self.stops(safe) if self.moves.disengage or self.moves.goal else safe.ends
            usable = usable & (safe.lattice.pit[safe.nodes] > 0)
            self._heads[level] = np.flatnonzero(usable if level is None else usable & (safe.z == level))
        return self._heads[level]

    def _towards(self, spot: Spot, limit: int) -> Aim:
        moves, safe = self.moves, self.safe
        goal = _nearest(safe, self._waysides(spot[2] if limit == SNAP else None), spot, limit)
        whole = goal and (safe.route(spot, hasty=True) or safe.route(goal, hasty=True))
        whole = stairways.onward(moves.space, self.start, spot) or whole
        ways = (way(moves.space, whole, self.left) for way in (stairways.part_way, _stops_along) if whole)
        for part in itertools.chain.from_iterable(ways):
            harmful = part.stance == "falling" or field.doom(moves.world, moves.body.at(part.end))
            if not harmful and (route := self._judged(part.path)):
                return Aim(route, whole if whole and whole.end != route.end else None)
        return Aim(None, fault="It cannot get there.")

    def _round(self, aim: Aim, spot: Spot) -> Aim:
        """A way that stops short at a jump wastes the rest of the Move, so go round if that ends nearer."""
        if not (aim.route and aim.onward) or self.moves.budget - aim.route.cost < INCH:
            return aim
        heads = self._waysides(None)
        within = heads[self.safe.cost[heads] <= self.left]
        goal = _nearest(self.safe, within, spot, round(math.dist(aim.route.end, spot)) - INCH // 2)
        return Aim(route) if goal and (route := self._to(goal)) else aim


def _stops_along(space: Space, route: Route, budget: float) -> Iterator[Route]:
    return as_far_as(space, route, budget, hasty=True)


def _nearest(reach: Reach, among: Ints, spot: Spot, limit: int) -> Spot | None:
    squares = (
        (reach.x[among] - spot[0]) ** 2 + (reach.y[among] - spot[1]) ** 2 + (reach.z[among] - spot[2]) ** 2
    )
    return reach.spot(int(among[np.argmin(squares)])) if len(squares) and squares.min() <= limit**2 else None
