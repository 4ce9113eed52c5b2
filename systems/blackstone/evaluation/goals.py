"""Where each explorer should be heading: an egg, a marker, or the way out."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from ecs.world import World
from maps.hexes import Hex
from systems.blackstone.components import Campaign, Combat, Decks, Expedition
from systems.blackstone.rules.space import foes, layout
from systems.blackstone.rules.state import (
    at,
    eggs_of,
    free_slots,
    has_rule,
    in_force,
    leader_order,
    numbers,
    side,
    standing,
    tokens,
)

_LAST_SEARCH = 7
"""After this turn, nobody goes out of their way for a marker."""
_DETOUR = 4.0
"""The most extra moves that a marker is worth."""


class Goal(NamedTuple):
    kind: Literal["eggs", "marker", "exit"]
    hexes: tuple[Hex, ...]


Trip = Callable[[int, Hex, int], float]
"""The cost of sending an explorer to a nest for an egg, given how many they would already have."""


def speed(world: World, explorer: int) -> float:
    return side(world, explorer).move + 0.4 * has_rule(world, explorer, "explorer.rush")


def eggs_wanted(world: World) -> int:
    if not in_force(world, "lair.extract"):
        return 0
    return numbers(world).eggs_needed - sum(eggs_of(world, explorer) for explorer in standing(world))


def way_out(world: World) -> tuple[Hex, ...]:
    """The escape chamber, or the portal that the party reaches soonest, by way of the eggs if it needs any."""
    plan = layout(world)
    if plan.escape:
        return tuple(sorted(plan.escape))
    steps = plan.explorers.distance
    nests = [token.at for _, token in tokens(world, "eggs") if token.number] if eggs_wanted(world) > 0 else []

    def effort(door: Hex) -> float:
        return sum(steps(at(world, e), door) / speed(world, e) for e in standing(world)) + sum(
            steps(nest, door) for nest in nests
        )

    return tuple(sorted((portal.door for portal in plan.portals if portal.door), key=effort)[:1])


def goal_of(world: World, explorer: int) -> Goal:
    steps = layout(world).explorers.distance

    def soonest(fetcher: int, nest: Hex, eggs: int) -> float:
        return steps(at(world, fetcher), nest) / speed(world, fetcher) + 2.5 * eggs

    return goals(world, way_out(world), soonest)[explorer]


def goals(world: World, exits: tuple[Hex, ...], trip: Trip) -> dict[int, Goal]:
    """Those of every standing explorer."""
    errands = _egg_errands(world, trip) if in_force(world, "lair.extract") else _marker_errands(world, exits)
    return {explorer: errands.get(explorer, Goal("exit", exits)) for explorer in standing(world)}


def _egg_errands(world: World, trip: Trip) -> dict[int, Goal]:
    """Each egg that is still needed goes to whoever has the cheapest trip."""
    errands: dict[int, Goal] = {}
    left = {token.at: token.number for _, token in tokens(world, "eggs")}
    load = dict.fromkeys(standing(world), 0)
    for _ in range(eggs_wanted(world)):
        trips = [
            (trip(e, nest, load[e] + eggs_of(world, e)), e, nest)
            for e in load
            for nest, eggs in left.items()
            if eggs and free_slots(world, e) > load[e] and (e not in errands or errands[e].hexes == (nest,))
        ]
        if trips:
            _, explorer, nest = min(trips)
            errands[explorer] = Goal("eggs", (nest,))
            left[nest] -= 1
            load[explorer] += 1
    return errands


def _marker_errands(world: World, exits: tuple[Hex, ...]) -> dict[int, Goal]:
    steps, party = layout(world).explorers.distance, standing(world)
    trail = (
        in_force(world, "ambull.feeding-ground")
        and not world.the(Campaign).trail + world.the(Expedition).trail
    )
    turn, greed = world.the(Combat).turn, _DETOUR * (len(party) == len(leader_order(world)))
    if world.the(Expedition).to_lair or not world.the(Decks).discovery or turn > _LAST_SEARCH or not exits:
        greed = 0.0
    beasts = [
        where for model, where in foes(world, party[0]).models if has_rule(world, model, "ambull.hunted")
    ]
    trips = []
    for _, marker in tokens(world, "marker"):
        vital = (
            trail and marker.number == 1 and world.the(Campaign).mode == "quest" and turn <= 2 * _LAST_SEARCH
        )
        if not vital and (
            not greed
            or in_force(world, "twist.snares")
            or any(steps(beast, marker.at) <= 2 for beast in beasts)
        ):
            continue
        for explorer in party:
            here, out = at(world, explorer), exits[0] if exits else marker.at
            there = steps(here, marker.at)
            detour = (there + steps(marker.at, out) - steps(here, out)) / speed(world, explorer)
            if free_slots(world, explorer) >= 2 and (vital or detour <= greed):
                trips.append((not vital, there / speed(world, explorer) + detour / 2, explorer, marker.at))
    errands: dict[int, Goal] = {}
    for _, _, explorer, where in sorted(trips):
        if explorer not in errands and all(goal.hexes != (where,) for goal in errands.values()):
            errands[explorer] = Goal("marker", (where,))
    return errands
