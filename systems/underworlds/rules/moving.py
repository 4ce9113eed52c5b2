"""Moves, pushes and placing, and the lethal hexes on the way."""

from collections.abc import Iterable

from ecs.chance import Flow
from ecs.components import Position
from ecs.decisions import Choice, Decision, Menu
from ecs.world import World
from maps.hexes import Hex
from systems.movement import Path, reach
from systems.underworlds.field import field_of, lethal_hexes
from systems.underworlds.rules.fighters import (
    name,
    places,
    round_the_table,
    seats,
    standing,
    stats,
    wounds_on,
)
from systems.underworlds.rules.harm import hurt
from systems.underworlds.rules.objectives import surge
from systems.wording import plural


def routes(world: World, fighter: int, steps: int) -> dict[Hex, Path]:
    """A path to every other hex within reach, through as few lethal hexes as will get there."""
    field, start, lethal = field_of(world), places(world)[fighter], lethal_hexes(world)
    barred = field.blocked.union(standing(world))
    found = reach(field.beside, start, steps, barred, lethal)
    # Go on from each lethal hex that was reached, in order of how many have been entered on the way.
    onward = [found[at] for at in sorted(lethal) if at in found and at != start]
    for way in onward:
        if len(way) <= steps:
            for at, rest in reach(field.beside, way[-1], steps + 1 - len(way), barred, lethal).items():
                if at not in found:
                    found[at] = way + rest[1:]
                if at in lethal and all(it[-1] != at or len(it) >= len(way) + len(rest) for it in onward):
                    onward.append(way + rest[1:])
    del found[start]
    return found


def _detours(world: World, fighter: int, goal: Hex, steps: int) -> list[Path]:
    """The shortest way to a hex through each lethal hex, for those that enter no other."""
    field, start, lethal = field_of(world), places(world)[fighter], lethal_hexes(world)
    barred = field.blocked.union(standing(world)) - {start}
    out = reach(field.beside, start, steps, barred, lethal)
    ways = (out[at] for at in sorted(lethal) if at in out and at != start)
    onward = ((way, reach(field.beside, way[-1], steps + 1 - len(way), barred, lethal)) for way in ways)
    return [way + rest[goal][1:] for way, rest in onward if goal in rest]


def choose_path(world: World, fighter: int, safest: Path, steps: int) -> Flow[Path]:
    """The safest path, unless a first wound would switch on a card of the fighter's and its player wants it."""
    card = next((it for it, boost in stats(world, fighter).boosts if "bloodied" in boost.when), None)
    if card is None or wounds_on(world, fighter) or perils(world, safest):
        return safest
    if not (detours := _detours(world, fighter, safest[-1], steps)):
        return safest
    menu = Menu([Choice("safe", "Go the safe way"), Choice("lethal", "Cross a lethal hex", "1 damage")])
    prompt = f"{card.name}: should {name(world, fighter)} take a wound on the way?"
    answer = yield Decision(seats(world)[fighter], "path", prompt, menu, fighter)
    return safest if answer == "safe" else min(detours, key=len)


def can_step(world: World, fighter: int) -> bool:
    field, there = field_of(world), standing(world)
    return any(to not in there and to not in field.blocked for to in field.beside[places(world)[fighter]])


def perils(world: World, path: Path) -> int:
    """How many lethal hexes a path enters."""
    lethal = lethal_hexes(world)
    return sum([at in lethal for at in path[1:]])


def hex_choices(hexes: Iterable[Hex], label: str) -> list[Choice]:
    return [Choice(at, label, place=at) for at in hexes]


def travel(
    world: World,
    fighter: int,
    path: Path,
    by: int,
    rule: str,
    verb: str,
    why: str = "",
    pushed: bool = False,
    gone: int = 0,
) -> Flow[None]:
    """Go along a path at the bidding of the seat `by`, stopping to take damage in each lethal hex.

    `gone` is how far the same push has already taken the fighter.
    """
    lethal, start = lethal_hexes(world), 0
    for index, at in enumerate(path):
        if index and (at in lethal or index == len(path) - 1):
            world.set(fighter, Position(at))
            far = f"on: {gone + index} hexes in all" if gone else plural(index - start, "hex", "hexes")
            title = f"{name(world, fighter)} {verb} {far}"
            world.emit(rule, title, why, actor=fighter, show="move", path=path[start : index + 1])
            start, why = index, ""
            if at in lethal:
                yield from enter_lethal(world, fighter, by, pushed)
                if fighter not in places(world):
                    return


def enter_lethal(world: World, fighter: int, by: int, pushed: bool = False) -> Flow[None]:
    for seat in round_the_table(world, by) if pushed else ():
        if seat != seats(world)[fighter]:
            yield from surge(world, seat, "enemy-pushed-into-lethal")
    yield from hurt(world, fighter, 1, by, "underworlds.lethal-hex", "It entered a lethal hex.")


def place(world: World, moves: dict[int, Hex], by: int, rule: str, title: str) -> Flow[None]:
    """Put fighters straight into hexes. This is neither a move nor a push."""
    for fighter, at in moves.items():
        world.set(fighter, Position(at))
    world.emit(rule, title, actor=next(iter(moves)), show="appear")
    for fighter, at in moves.items():
        if at in lethal_hexes(world):
            yield from enter_lethal(world, fighter, by)
