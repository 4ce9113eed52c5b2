"""The board as the rules see it: who is whose enemy, who sees what, and where there is room."""

import functools
import itertools
from collections.abc import Iterable, Sequence
from functools import cached_property

from ecs.components import Model, Position
from ecs.world import World, derived, derived_each
from maps.board import HexBoard
from maps.hexes import Hex, neighbours
from systems.blackstone.components import BROOD, EXPLORERS, Burrow
from systems.blackstone.rules.state import at, figures, has_rule, in_force, is_explorer, standing
from systems.movement import FAR, Graph, Terrain, grid_of, occupants, spread
from systems.sight import Ray, sight_of
from systems.tunnels import tunnel_hexes, tunnels_and_entrances

# Weights that give exactly the hex limits: 3 small, 2 small and 1 large, 2 large, or 1 huge. An explorer
# weighs as a large model does, and a Ratling as a small one.
_WEIGHT = {1: 2, 2: 3, 3: 7}
_HEX_LIMIT = 7


class Layout:
    """What depends only on the map."""

    def __init__(self, board: HexBoard) -> None:
        self.board = board
        self.sight = sight_of(board)
        self.tunnels = tunnel_hexes(board)
        self.escape = frozenset(board.hexes("escape"))
        self.portals = board.spots_of("portal")
        self.beside_cover = frozenset(side for hexside in board.cover for side in hexside)
        self.ranges = grid_of(board, tunnels=False)
        """For adjacency, and for a hostile's range."""
        self.explorers = grid_of(board)
        self.hostiles = grid_of(board, False, tunnels_and_entrances(board))

    @cached_property
    def phasing(self) -> Graph:
        """How hexes touch for an explorer whom walls and solid crystal do not stop."""
        solid, beside = self.board.terrain.keys() - self.tunnels, self.explorers.beside
        return {
            where: (*(to for to in neighbours(where) if to in solid), *beside.get(where, ()))
            for where in solid
        }


_layout_of = functools.lru_cache(maxsize=64)(Layout)


@derived(Terrain)
def layout(world: World) -> Layout:
    return _layout_of(world.the(Terrain).board)


class Foes:
    """The other sides, as one side sees them. What it works out is kept until one of them moves."""

    def __init__(self, plan: Layout, models: list[tuple[int, Hex]], taken: set[Hex]) -> None:
        self._plan = plan
        self.models = models
        """Those that it fights. Hostiles do not count an explorer who is in a tunnel."""
        self.taken = taken
        """The hexes that it cannot enter."""
        self.hexes = {where for _, where in models}
        self._seen: dict[Hex, list[tuple[int, Hex]]] = {}
        self._gaps: dict[Hex, int] = {}
        self._ways: dict[Hex, dict[Hex, int]] = {}

    @cached_property
    def beside(self) -> set[Hex]:
        """The hexes that are engaged."""
        touching = self._plan.ranges.beside
        return {near for where in self.hexes for near in touching[where]}

    def seen_from(self, origin: Hex) -> Sequence[tuple[int, Hex]]:
        if origin not in self._seen:
            look, screens = self._plan.sight.look, self.hexes
            self._seen[origin] = [found for found in self.models if look(origin, found[1], screens)]
        return self._seen[origin]

    def gap(self, start: Hex) -> int:
        """A hostile's range to the nearest of them."""
        if start not in self._gaps:
            steps = self._plan.ranges.distance
            self._gaps[start] = min([steps(where, start) for where in self.hexes], default=FAR)
        return self._gaps[start]

    def way_round(self, goal: Hex) -> dict[Hex, int]:
        """A hostile's steps, going round them, to a goal or else to beside it."""
        if goal not in self._ways:
            graph, taken = self._plan.hostiles.beside, self.taken
            ends = (goal,) if goal in graph and goal not in taken else self._plan.ranges.beside[goal]
            self._ways[goal] = spread(
                graph, [end for end in ends if end in graph and end not in taken], taken
            )
        return self._ways[goal]


@derived(Model)
def _sides(world: World) -> dict[int, int]:
    return {entity: model.side for entity, model in world.all(Model)}


@derived_each(Model)
def _not_of_side(world: World, side: int) -> list[int]:
    return [entity for entity, model in world.all(Model) if model.side != side]


@derived(Terrain)
def _latest_foes(world: World) -> dict[int, Foes]:
    return {}


@derived_each(Position, Terrain)
def _foes_of_side(world: World, side: int) -> Foes:
    plan, sides, latest = layout(world), _sides(world), _latest_foes(world)
    others = [(model, held.at) for model, held in world.among(_not_of_side(world, side), Position)]
    models, taken = others, {where for _, where in others}
    if not plan.tunnels.isdisjoint(taken):
        models = [(model, where) for model, where in models if where not in plan.tunnels]
    if side not in (EXPLORERS, BROOD):
        models = [it for it in models if sides[it[0]] == EXPLORERS or has_rule(world, it[0], "ambull.hunted")]
    if side not in latest or latest[side].models != models or latest[side].taken != taken:
        latest[side] = Foes(plan, models, taken)
    return latest[side]


@derived_each(Position, Terrain)
def foes(world: World, model: int) -> Foes:
    return _foes_of_side(world, world.get(model, Model).side)


def gaps(world: World, hostiles: Sequence[int]) -> list[int]:
    """How far each is from its nearest prey. One that is underground measures from its marker."""
    sides = _sides(world)
    enemies = {side: _foes_of_side(world, side) for side in {sides[model] for model in hostiles}}
    starts = dict(world.among(hostiles, Position))
    return [
        enemies[sides[model]].gap((starts.get(model) or world.get(model, Burrow)).at) for model in hostiles
    ]


def distance(world: World, model: int, to: Hex, start: Hex | None = None) -> int:
    """Range from a model. Only explorers measure through tunnels."""
    if is_explorer(world, model):
        return layout(world).explorers.distance(start or at(world, model), to)
    return layout(world).ranges.distance(to, start or at(world, model))


def look(world: World, model: int, to: Hex, start: Hex | None = None) -> Ray | None:
    """A model's line of sight to a hex, from where it is or from `start`."""
    return layout(world).sight.look(start or at(world, model), to, foes(world, model).hexes)


def gives_cover(world: World, ray: Ray | None) -> bool:
    return ray is not None and ray.covered and not in_force(world, "twist.no-cover")


def visible_foes(world: World, model: int, start: Hex | None = None) -> Sequence[tuple[int, Hex]]:
    origin = start or at(world, model)
    seen = foes(world, model).seen_from(origin)
    if in_force(world, "ship.warp-cloud") and not is_explorer(world, model):
        touching = layout(world).ranges.beside[origin]
        return [(foe, where) for foe, where in seen if where in touching or not is_explorer(world, foe)]
    return seen


def adjacent_foes(world: World, model: int) -> list[tuple[int, Hex]]:
    here, enemies = at(world, model), foes(world, model)
    if here not in enemies.beside:
        return []
    touching = layout(world).ranges.beside[here]
    return [(foe, where) for foe, where in enemies.models if where in touching]


def engaged(world: World, model: int) -> bool:
    return at(world, model) in foes(world, model).beside


def in_tunnel(world: World, model: int) -> bool:
    return at(world, model) in layout(world).tunnels


def has_room(world: World, model: int, where: Hex) -> bool:
    """Whether a model may end a move in a hex: no enemy there, and within the hex limit."""
    mover = world.get(model, Model)
    weight = _WEIGHT[mover.size]
    for other in occupants(world).get(where, ()):
        if other != model:
            there = world.get(other, Model)
            weight += _WEIGHT[there.size] if there.side == mover.side else _HEX_LIMIT
    return weight <= _HEX_LIMIT


def nearest_room(world: World, model: int, targets: Iterable[Hex]) -> list[Hex]:
    """The hexes with room for a model that are closest to any of the targets. Those by cover come first."""
    plan = layout(world)
    explorer = is_explorer(world, model)
    fields = [(plan.explorers if explorer else plan.ranges).distances(target) for target in targets]
    ranges = dict.fromkeys((plan.explorers if explorer else plan.hostiles).beside, FAR)
    for field in fields:
        ranges.update({where: steps for where, steps in field.items() if steps < ranges.get(where, 0)})
    for _, ring in itertools.groupby(sorted(ranges, key=ranges.__getitem__), ranges.__getitem__):
        if found := [where for where in ring if has_room(world, model, where)]:
            return sorted(found, key=lambda where: (where not in plan.beside_cover, where))
    return []


def explorer_models(world: World) -> list[int]:
    return [figure for explorer in standing(world) for figure in figures(world, explorer)]


def explorer_hexes(world: World) -> list[Hex]:
    return [at(world, figure) for figure in explorer_models(world)]


def within(world: World, explorer: int, other: int, reach: int) -> bool:
    """Whether any model of one explorer is this near to any model of another."""
    grid = layout(world).explorers
    return any(
        grid.distance(at(world, mine), at(world, theirs)) <= reach
        for mine in figures(world, explorer)
        for theirs in figures(world, other)
    )
