"""What each victory condition pays for standing where, round by round."""

from collections.abc import Callable, Hashable, Iterator
from typing import Literal, NamedTuple

import numpy as np

from ecs.world import World
from maps.mat import INCH, Spot
from maps.mat_graph import Flags, Floats
from systems.warcry import components as c
from systems.warcry import evaluation
from systems.warcry.rules import field, victory

Region = Callable[[Floats, Floats, Floats, float | Floats], Flags]
"""Whether bases of a radius at some x, y and height are inside."""
Rule = Literal["most", "each", "alone", "first"]
_TREASURE = 0.7
"""Treasure is picked up at once, but scores only if its carrier lives."""
_QUARTER = 2.0
"""A condition that is scored once has few points, so each counts for more."""


class Prize(NamedTuple):
    name: str
    key: Hashable
    inside: Region
    rule: Rule
    """Who scores: the side with the `most` fighters inside, `each` fighter, a side that is `alone`, or the `first`."""
    pays: tuple[float, ...]
    """In this round and in each that follows."""
    holder: int = -1
    sticks: bool = False
    """Its holder keeps it on a tie."""


def _round(spot: Spot, reach: float) -> Region:
    def inside(x: Floats, y: Floats, z: Floats, radius: float | Floats) -> Flags:
        flat = np.maximum(np.sqrt((x - spot[0]) ** 2 + (y - spot[1]) ** 2) - radius, 0)
        return np.asarray(flat * flat + (z - spot[2]) ** 2 <= reach * reach)

    return inside


def _at_the_end(rounds: int, worth: float) -> tuple[float, ...]:
    return (*(0.0,) * (rounds - 1), worth)


def _foreseen(world: World) -> list[c.Objective]:
    """About where the objectives will be. They are placed after the fighters."""
    mat = field.terrain(world).mat
    middles = (
        (mat.width * (1 + 2 * (it % 2)) // 4, mat.depth * (1 + 2 * (it // 2)) // 4, 0) for it in range(4)
    )
    return [
        c.Objective("central objective", (mat.width // 2, mat.depth // 2, 0)),
        *(
            c.Objective(f"{name} objective", spot, False)
            for name, spot in zip(victory.QUARTERS, middles, strict=True)
        ),
    ]


def _objectives(world: World, rounds: int) -> Iterator[Prize]:
    objectives = [it for _, it in world.all(c.Objective)] or _foreseen(world)
    dormant = sum(not it.awake for it in objectives)
    to_wake = world.the(c.Battle).phase != "combat"
    reach = field.numbers(world).objective * INCH
    for it in objectives:
        pays = tuple(1.0 if it.awake else min(1.0, (ahead + to_wake) / dormant) for ahead in range(rounds))
        yield Prize(f"the {it.name}", it.spot, _round(it.spot, reach), "most", pays, it.holder, True)


def _heights(world: World, rounds: int) -> Iterator[Prize]:
    height = field.card(world, "warcry.higher-ground").numbers["height"] * INCH
    yield Prize("the high ground", height, lambda x, y, z, radius: z >= height, "each", (1.0,) * rounds)


def _quarters(world: World, rounds: int) -> Iterator[Prize]:
    mat = field.terrain(world).mat

    def quarter(east: int, south: int) -> Region:
        return lambda x, y, z, radius: np.asarray(
            np.minimum((x - mat.width // 2) * east, (y - mat.depth // 2) * south) >= radius
        )

    for index, name in enumerate(victory.QUARTERS):
        inside = quarter(1 if index % 2 else -1, 1 if index // 2 else -1)
        yield Prize(f"the {name} quarter", name, inside, "alone", _at_the_end(rounds, _QUARTER))


def _treasure(world: World, rounds: int, name: str = "a treasure") -> Iterator[Prize]:
    pays = (_TREASURE * _QUARTER, *(_TREASURE / 2,) * (rounds - 1))
    if not world.all(c.Treasure):
        centre = _foreseen(world)[0].spot
        yield Prize("the middle of the mat", centre, _round(centre, 3 * INCH), "each", pays)
    for token in field.loose_treasure(world).values():
        yield Prize(name, (name, token.spot), _round(token.spot, 0.9 * INCH), "first", pays)


def _relic(world: World, rounds: int) -> Iterator[Prize]:
    yield from _treasure(world, rounds, "the relic")
    reach = field.card(world, "warcry.cursed-relic").numbers["range"] * INCH
    carried = [field.bodies(world)[it] for it in field.carriers(world)]
    for body in (*field.loose_treasure(world).values(), *carried):
        pays = _at_the_end(rounds, _QUARTER / (1 + len(carried)))
        yield Prize("the ground by the relic", body.spot, _round(body.spot, reach), "most", pays)


_PRIZES: dict[str, Callable[[World, int], Iterator[Prize]]] = {
    "warcry.ley-lines": _objectives,
    "warcry.higher-ground": _heights,
    "warcry.no-quarter": _quarters,
    "warcry.treasure-hunters": _treasure,
    "warcry.cursed-relic": _relic,
}


def prizes_of(world: World, rounds: int) -> list[Prize]:
    """`rounds` is how many are left, with this one."""
    listed = _PRIZES.get(world.the(c.Plan).victory)
    return list(listed(world, rounds)) if listed else []


def may_win(world: World, fighter: int, prize: Prize) -> bool:
    return prize.rule != "first" or evaluation.wants_treasure(world, fighter)


def bounty(world: World, fighter: int) -> float:
    """What the victory condition pays for taking a fighter down."""
    if world.the(c.Plan).victory == "warcry.reaper":
        return field.profile(world, fighter).points / 100
    return _TREASURE * _QUARTER * (fighter in field.carriers(world))


def payoff(rule: Rule, size: int) -> Floats:
    """The first seat's gain less the second's, for each number of fighters that each has inside."""
    first, second = np.arange(size, dtype=np.float64)[:, None], np.arange(size, dtype=np.float64)[None, :]
    if rule == "each":
        return np.asarray(first - second)
    if rule == "most":
        return np.asarray(np.sign(first - second))
    return np.asarray(np.sign(first) - np.sign(second))
