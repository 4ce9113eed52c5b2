"""Where a handful of dice can take an explorer, move by move, and which dice are then left."""

from typing import NamedTuple

from ecs.components import Position
from ecs.decisions import Answer
from ecs.world import World
from maps.hexes import Hex
from systems.blackstone.rules.action import Actions, Payment, worth
from systems.blackstone.rules.moments import MOVE
from systems.blackstone.rules.moving import PHASE, entry_cost
from systems.blackstone.rules.space import foes, has_room, layout
from systems.blackstone.rules.state import at, in_force, numbers, side
from systems.movement import reach


class Route(NamedTuple):
    first: Answer
    """The first move, or None to stay."""
    left: tuple[Payment, ...]


class Stride(NamedTuple):
    key: str
    cost: int
    move: int


class Routes:
    """The first move is one that the rules offer. Later ones never pass through walls."""

    def __init__(self, world: World, explorer: int, actions: Actions) -> None:
        self._world, self._actions, self._here = world, actions, at(world, explorer)
        self._plan, self._enemies = layout(world), foes(world, explorer)
        self._full = {p.at for _, p in world.all(Position) if not has_room(world, explorer, p.at)}
        self._barred = self._enemies.taken | (self._full & self._plan.tunnels)
        self._halts = self._enemies.beside | self._plan.tunnels
        self._rubble = in_force(world, "twist.rubble")
        card, cheapest = side(world, explorer), actions.actions["move"].cost
        self._strides: list[Stride] = []
        for cost in range(cheapest, 7):
            move = MOVE.apply(world, (explorer,), card.move, cost)
            if not self._strides or move > self._strides[-1].move:
                self._strides.append(Stride("move", cost, move))
        if PHASE.rule in card.abilities:
            self._strides.append(Stride("phase-crystal", card.abilities[PHASE.rule], card.move))
        self._crawl = [Stride("crawl", numbers(world).costs["crawl"], numbers(world).crawl)]
        self._known: dict[tuple[Hex, Stride], list[Hex]] = {}

    def within(self, start: Hex, dice: tuple[Payment, ...]) -> list[tuple[Hex, Route]]:
        """Each hex by the fewest moves, the start first. Every move takes the lowest die that pays for it."""
        found = {start: Route(None, dice)}
        ring = [start]
        while ring:
            reached: list[Hex] = []
            for rank in range(len(self._strides)):
                for where in ring:
                    strides = self._crawl if where in self._plan.tunnels else self._strides
                    first, left = found[where]
                    if rank >= len(strides) or (die := self._paying(strides[rank], left)) is None:
                        continue
                    rest = left[: (index := left.index(die))] + left[index + 1 :]
                    for end in self._ends(where, strides[rank], die):
                        if end not in found:
                            found[end] = Route(first or (strides[rank].key, die, end), rest)
                            reached.append(end)
            ring = reached
        return list(found.items())

    def _paying(self, stride: Stride, dice: tuple[Payment, ...]) -> Payment | None:
        return next((die for die in dice if worth(die, self._actions.extra) >= stride.cost), None)

    def _ends(self, start: Hex, stride: Stride, die: Payment) -> list[Hex]:
        if (start, stride) not in self._known:
            if start == self._here:
                ends = list(self._actions.targets(self._actions.actions[stride.key], die))
            else:
                halts = {"move": self._halts, "crawl": self._enemies.beside}.get(
                    stride.key, self._plan.tunnels
                )
                cost = (lambda where: entry_cost(self._world, where)) if self._rubble else None
                paths = reach(self._plan.explorers.beside, start, stride.move, self._barred, halts, cost)
                ends = [end for end in paths if end not in self._full]
            self._known[start, stride] = ends
        return self._known[start, stride]
