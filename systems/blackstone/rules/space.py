"""The board as the rules see it: who is whose enemy, who sees what, and where there is room."""

import functools
from collections.abc import Iterable
from functools import cached_property

from ecs.components import Model, Position
from ecs.world import World, derived
from maps.board import HexBoard
from maps.hexes import Hex
from systems.blackstone.components import BROOD, EXPLORERS
from systems.blackstone.rules.state import at, figures, has_rule, in_force, is_explorer, standing
from systems.movement import FAR, Terrain, grid_of, occupants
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


_layout_of = functools.lru_cache(maxsize=64)(Layout)


@derived(Terrain)
def layout(world: World) -> Layout:
    return _layout_of(world.the(Terrain).board)


class Foes:
    """The other sides, as one side sees them."""

    def __init__(self, world: World, side: int) -> None:
        self._layout = layout(world)
        self.models: list[tuple[int, Hex]] = []
        """Those that it fights. Hostiles do not count an explorer who is in a tunnel."""
        self.taken: set[Hex] = set()
        """The hexes that it cannot enter."""
        for model, position in world.all(Position):
            other = world.get(model, Model).side
            if other == side:
                continue
            self.taken.add(position.at)
            hunted = (
                side in (EXPLORERS, BROOD) or other == EXPLORERS or has_rule(world, model, "ambull.hunted")
            )
            if hunted and position.at not in self._layout.tunnels:
                self.models.append((model, position.at))
        self.hexes = {where for _, where in self.models}

    @cached_property
    def beside(self) -> set[Hex]:
        """The hexes that are engaged."""
        touching = self._layout.ranges.beside
        return {near for where in self.hexes for near in touching[where]}


@derived(Position, Terrain)
def _foes_by_side(world: World) -> dict[int, Foes]:
    return {}


def foes(world: World, model: int) -> Foes:
    known, side = _foes_by_side(world), world.get(model, Model).side
    if side not in known:
        known[side] = Foes(world, side)
    return known[side]


def distance(world: World, model: int, to: Hex, start: Hex | None = None) -> int:
    """Range from a model. Only explorers measure through tunnels."""
    grid = layout(world).explorers if is_explorer(world, model) else layout(world).ranges
    return grid.distance(start or at(world, model), to)


def look(world: World, model: int, to: Hex, start: Hex | None = None) -> Ray | None:
    """A model's line of sight to a hex, from where it is or from `start`."""
    return layout(world).sight.look(start or at(world, model), to, foes(world, model).hexes)


def gives_cover(world: World, ray: Ray | None) -> bool:
    return ray is not None and ray.covered and not in_force(world, "twist.no-cover")


def visible_foes(world: World, model: int, start: Hex | None = None) -> list[tuple[int, Hex]]:
    origin, enemies, sight = start or at(world, model), foes(world, model), layout(world).sight
    seen = [(foe, where) for foe, where in enemies.models if sight.look(origin, where, enemies.hexes)]
    if in_force(world, "ship.warp-cloud") and not is_explorer(world, model):
        touching = layout(world).ranges.beside[origin]
        return [(foe, where) for foe, where in seen if where in touching or not is_explorer(world, foe)]
    return seen


def adjacent_foes(world: World, model: int) -> list[tuple[int, Hex]]:
    touching = layout(world).ranges.beside[at(world, model)]
    return [(foe, where) for foe, where in foes(world, model).models if where in touching]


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
    ranked = sorted(
        (min((field.get(where, FAR) for field in fields), default=FAR), where not in plan.beside_cover, where)
        for where in (plan.explorers if explorer else plan.hostiles).beside
    )
    found: list[Hex] = []
    closest = FAR
    for steps, _, where in ranked:
        if steps <= closest and has_room(world, model, where):
            closest = steps
            found.append(where)
    return found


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
