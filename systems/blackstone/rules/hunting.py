"""How a hostile chooses a target and a hex, and makes one move or one attack."""

from collections.abc import Callable, Container, Sequence
from typing import NamedTuple

from ecs.chance import Flow
from ecs.components import Model, Position
from ecs.world import World
from maps.hexes import Hex
from systems.blackstone.components import BROOD, Hostile, Track
from systems.blackstone.rules.asking import LEADER, break_hex_tie, pick_model
from systems.blackstone.rules.attacks import attack
from systems.blackstone.rules.moments import FIRST_PREY, HALTS, REPEATS, WEAPON
from systems.blackstone.rules.moving import paths, walk
from systems.blackstone.rules.shots import PLAINLY, Manner, targets
from systems.blackstone.rules.space import distance, engaged, foes, gives_cover, layout
from systems.blackstone.rules.state import at, card_of, counters, is_explorer, key, name, profile, title_of
from systems.blackstone.rules.weapons import overwatch
from systems.movement import FAR, Path, occupants, reach
from systems.wording import hexes, listed


class Quarry(NamedTuple):
    model: int
    why: str


def on_board(world: World, model: int) -> bool:
    return world.has(model, Position)


def choose_quarry(
    world: World, hostile: int, options: Sequence[int], furthest: bool = False, start: Hex | None = None
) -> Flow[Quarry]:
    """The closest of some models. Ties go to the one with most counters, then to the earliest on the track."""
    preferred, by = FIRST_PREY.explain(world, (hostile,), tuple(options), options)
    if furthest:
        preferred, by = tuple(options), ()
    ranges = {model: distance(world, hostile, at(world, model), start) for model in preferred}
    best = max(ranges.values()) if furthest else min(ranges.values())
    tied = [model for model in preferred if ranges[model] == best]
    chosen, tie = tied[0], ""
    if len(tied) > 1:
        chosen, tie = yield from _break_tie(world, hostile, tied)
    if by:
        world.count(by[0])
        why = f"{name(world, chosen)} counts as closest ({title_of(by[0])})"
    else:
        why = f"{name(world, chosen)} is {'furthest' if furthest else 'closest'} ({hexes(best)})"
    if not is_explorer(world, chosen):
        brood = world.get(hostile, Model).side == BROOD
        world.count("ambull.prey" if brood else "ambull.hunted")
        why += (
            ", and the Ambull's kind hunt other hostiles too"
            if brood
            else ", and hostiles hunt the Ambull too"
        )
    return Quarry(chosen, f"{why}{tie}.")


def _break_tie(world: World, hostile: int, tied: list[int]) -> Flow[tuple[int, str]]:
    row = world.the(Track).cards

    def place(model: int) -> int:
        card = card_of(world, model) if is_explorer(world, model) else world.get(model, Hostile).group
        return row.index(card) if card in row else len(row)

    first, second = sorted(tied, key=lambda model: (-counters(world, model), place(model), model))[:2]
    prompt = f"{name(world, hostile)} has equal targets: the leader picks one."
    chosen = yield from pick_model(
        world, LEADER, "target-tie", prompt, tied, subject=hostile, routine="ties", default=key(world, first)
    )
    if chosen != first:
        how = "the leader chose"
    elif counters(world, first) > counters(world, second):
        how = "it goes to the most wounded"
    else:
        how = "it goes to the earliest on the track" if place(first) < place(second) else "they are alike"
    world.count("blackstone.ties")
    return (
        chosen,
        f"; in a tie with {listed([name(world, model) for model in tied if model != chosen])}, {how}",
    )


def prey(world: World, hostile: int) -> list[int]:
    return [model for model, _ in foes(world, hostile).models]


def _views(world: World, hostile: int) -> list[tuple[Hex, set[Hex]]]:
    """Where a hostile's prey look from, and what screens their sight once it has left its hex."""
    here = at(world, hostile)
    vacated = {here} if len(occupants(world)[here]) == 1 else set()
    screens: dict[int, set[Hex]] = {}
    views = {}
    for model, where in foes(world, hostile).models:
        side = world.get(model, Model).side
        if side not in screens:
            screens[side] = foes(world, model).hexes - vacated
        views[where] = screens[side]
    return list(views.items())


class Seen:
    """The hexes that a hostile's prey can see."""

    def __init__(self, world: World, hostile: int) -> None:
        self._look, self._views = layout(world).sight.look, _views(world, hostile)

    def __contains__(self, where: object) -> bool:
        assert isinstance(where, tuple)
        return any(self._look(start, where, screens) for start, screens in self._views)


def _cover_first(world: World, hostile: int, ends: list[Hex], routes: dict[Hex, Path]) -> list[Hex]:
    sight, eyes = layout(world).sight, foes(world, hostile).hexes
    # What screens a line is worked out only if some line crosses cover at all.
    behind = {end for end in ends for eye in eyes for ray in sight.rays(eye, end) if ray.covered}
    views = _views(world, hostile) if behind else []
    covered = {
        end for end in behind for eye, screens in views if gives_cover(world, sight.look(eye, end, screens))
    }
    return sorted(ends, key=lambda end: (end not in covered, len(routes[end]), end))


def hostile_paths(
    world: World, hostile: int, moves: int = 1, shunned: Container[Hex] = ()
) -> dict[Hex, Path]:
    enemies, graph = foes(world, hostile), layout(world).hostiles.beside
    move = profile(world, hostile).move * moves
    barred = enemies.taken
    if shunned != ():
        near = reach(graph, at(world, hostile), move, barred)
        barred = barred | {where for where in near if where in shunned}
    return paths(
        world, hostile, graph, move, barred, enemies.beside if HALTS.apply(world, (hostile,), True) else ()
    )


def route_to(world: World, hostile: int, goal: Hex) -> Callable[[Hex], tuple[int, int]]:
    """How far a hex is from a goal: by the way round other sides' models, then as the range is counted."""
    walked, ranges = foes(world, hostile).way_round(goal), layout(world).ranges.distances(goal)
    return lambda where: (walked.get(where, FAR), ranges.get(where, FAR))


def move_to_best(
    world: World, hostile: int, routes: dict[Hex, Path], score: Callable[[Hex], tuple[int, int]], why: str
) -> Flow[None]:
    """Move to the hex with the lowest score. Among equals it prefers cover, then the shortest move."""
    scores = {end: score(end) for end in routes}
    lowest = min(scores.values(), default=None)
    best = [end for end in routes if scores[end] == lowest]
    if len(best) > 1:
        best = _cover_first(world, hostile, best, routes)
    path = routes[(yield from break_hex_tie(world, hostile, best))] if best else ()
    if len(path) < 2:
        world.emit(
            "blackstone.behaviour",
            f"{name(world, hostile)} stays put",
            f"{why} It can do no better than this hex.",
            actor=hostile,
        )
        return
    plan, beside = layout(world), foes(world, hostile).beside
    if any(plan.hostiles.beside.get(where) != plan.ranges.beside[where] for where in path):
        world.count("ambull.tunnel-hostiles")
    if not beside.isdisjoint(path[1:-1]):
        for rule in HALTS.explain(world, (hostile,), True)[1]:
            world.count(rule)
    yield from walk(world, hostile, path, "blackstone.hostile-move", "moves", why)
    yield from overwatch(world, hostile, "has moved")


def approach(world: World, hostile: int, shunned: Container[Hex] = ()) -> Flow[None]:
    """One move towards the closest prey, unless that is already adjacent."""
    if not on_board(world, hostile) or not (options := prey(world, hostile)):
        return
    if engaged(world, hostile) and any(
        distance(world, hostile, at(world, model)) == 1
        for model in FIRST_PREY.apply(world, (hostile,), tuple(options), options)
    ):
        return
    quarry = yield from choose_quarry(world, hostile, options)
    routes = hostile_paths(world, hostile, shunned=shunned)
    yield from move_to_best(
        world, hostile, routes, route_to(world, hostile, at(world, quarry.model)), quarry.why
    )


def weapon_of(world: World, hostile: int) -> tuple[str, tuple[str, ...]]:
    """The key of the weapon in use, and the rules that chose it."""
    return WEAPON.explain(world, (hostile,), world.get(hostile, Hostile).weapon)


def targets_of(world: World, hostile: int, weapon_key: str = "") -> list[int]:
    if not on_board(world, hostile):
        return []
    return targets(
        world, hostile, profile(world, hostile).weapons[weapon_key or weapon_of(world, hostile)[0]]
    )


def shoot(
    world: World, hostile: int, manner: Manner = PLAINLY, furthest: bool = False, weapon_key: str = ""
) -> Flow[bool]:
    """One attack on the closest prey that is visible and in range. Says whether there was any."""
    if not (options := targets_of(world, hostile, weapon_key)):
        return False
    quarry = yield from choose_quarry(world, hostile, options, furthest)
    yield from strike(world, hostile, quarry, manner, weapon_key)
    return True


def strike(
    world: World, hostile: int, quarry: Quarry, manner: Manner = PLAINLY, weapon_key: str = ""
) -> Flow[None]:
    usual, chosen_by = weapon_of(world, hostile)
    repeats, repeated_by = REPEATS.explain(world, (hostile,), 1)
    for rule in (*chosen_by, *repeated_by):
        world.count(rule)
    weapon = profile(world, hostile).weapons[weapon_key or usual]
    for number in range(repeats):
        why = quarry.why if number == 0 else f"{title_of(repeated_by[0])}: attack {number + 1} of {repeats}."
        yield from attack(world, hostile, quarry.model, weapon_key or usual, weapon, manner, why)
    yield from overwatch(world, hostile, "has attacked")
