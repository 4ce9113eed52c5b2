"""Bringing hostile groups and explorers on to the board."""

from collections.abc import Iterable

from ecs.chance import Flow
from ecs.components import TABLE, Model, Position
from ecs.world import World
from maps.hexes import Hex
from systems.blackstone.components import BROOD, HOSTILES, Burrow, Group, Hostile, Out, Wounds
from systems.blackstone.records import SIZES, Specialist
from systems.blackstone.rules.asking import break_hex_tie, pick_hex
from systems.blackstone.rules.moving import place
from systems.blackstone.rules.space import (
    explorer_hexes,
    explorer_models,
    gives_cover,
    has_room,
    layout,
    nearest_room,
)
from systems.blackstone.rules.state import grant, in_force, library, members, name, text_of, title_of, tokens
from systems.wording import listed, plural


def new_group(world: World, number: int, revealed: bool = True) -> int:
    return world.spawn(
        Group(number, revealed), Model(f"group-{number}", f"Group {number}", "icons/marker", HOSTILES)
    )


def group_numbered(world: World, number: int) -> int:
    return world.named(f"group-{number}")


def name_group(world: World, group: int, kind: str) -> None:
    """A group's card takes the name and picture of the hostile that leads it."""
    card, number = library(world).hostiles[kind], world.get(group, Group).number
    label = f"{card.plural} ({number})"
    world.update(
        group, Model, name=label, art=card.art, side=BROOD if "ambull.prey" in card.rules else HOSTILES
    )


def supply(world: World, kind: str, group: int, specialist: Specialist | None = None) -> int:
    """A model from the box, or one of this group's slain; 0 if there is neither. It is not yet placed."""
    card = library(world).hostiles[kind]
    alike = [model for model, hostile in world.all(Hostile) if hostile.kind == kind]
    if len(alike) >= card.models:
        return next((model for model in members(world, group) if model in alike and world.has(model, Out)), 0)
    number = len(alike) + 1
    label = (specialist or card).name + (f" {number}" if card.models > 1 else "")
    side = BROOD if "ambull.prey" in card.rules else HOSTILES
    return world.spawn(
        Model(f"{kind}-{number}", label, (specialist or card).art, side, SIZES[card.size]),
        Hostile(kind, group, specialist.weapon if specialist else next(iter(card.weapons))),
        Wounds(),
    )


def _in_the_box(world: World, kind: str) -> int:
    return library(world).hostiles[kind].models - sum(
        hostile.kind == kind for _, hostile in world.all(Hostile)
    )


def what_can_come(world: World, forces: dict[str, int]) -> dict[str, int]:
    """Forces cut down to the models that are left in the box."""
    for kind in forces:
        if (stand_in := library(world).hostiles[kind].stand_in) and not _in_the_box(world, kind):
            forces = stand_in
            break
    found = {kind: min(count, _in_the_box(world, kind)) for kind, count in forces.items()}
    if found != forces:
        world.count("blackstone.model-limit")
    return {kind: count for kind, count in found.items() if count}


def deploy_group(world: World, group: int, forces: dict[str, int], marker: Hex, rule: str) -> Flow[None]:
    """The first model goes on the marker; the others in or next to its hex, in cover where they can be."""
    name_group(world, group, next(iter(forces)))
    came, told = list[int](), []
    for kind, count in forces.items():
        card, before = library(world).hostiles[kind], len(came)
        specialists = [specialist for specialist in card.specialists if count >= specialist.group_of]
        for index in range(count):
            specialist = specialists[index] if index < len(specialists) else None
            if not (model := supply(world, kind, group, specialist)):
                break
            world.remove(model, Out)
            if places := _deployment_hexes(world, model, marker, first=not came):
                world.set(model, Position((yield from break_hex_tie(world, model, places))))
                came.append(model)
            else:
                world.strip(model)
        if arrived := len(came) - before:
            told.append(plural(arrived, card.name, card.plural))
        if arrived and kind == "ambull":
            world.count("ambull.profile")
    title = f"Group {world.get(group, Group).number}: {listed(told) or 'nobody'}"
    detail = (
        "In and around its marker's hex, in cover where there is any."
        if told
        else "The box has no models left."
    )
    world.emit(rule, title, detail, actor=came[0] if came else 0, show="deploy", path=(marker,))


def _deployment_hexes(world: World, model: int, marker: Hex, first: bool) -> list[Hex]:
    plan = layout(world)
    if first and marker in plan.hostiles.beside and has_room(world, model, marker):
        return [marker]
    near = [where for where in (marker, *plan.ranges.beside[marker]) if where in plan.hostiles.beside]
    if not (near := [where for where in near if has_room(world, model, where)]):
        return nearest_room(world, model, (marker,))
    watchers = set(explorer_hexes(world))
    covered = [
        where for where in near if any(gives_cover(world, plan.sight.look(eye, where)) for eye in watchers)
    ]
    return covered or sorted(near, key=lambda where: where not in plan.beside_cover)


def bring_back(
    world: World, hostile: int, goals: Iterable[Hex], rule: str, title: str, why: str
) -> Flow[bool]:
    """Place a slain or burrowed hostile as near as it can be to any of the goals. Says whether there was room."""
    if not (places := nearest_room(world, hostile, goals)):
        return False
    where = yield from break_hex_tie(world, hostile, places)
    show = "surface" if world.has(hostile, Burrow) else "appear"
    world.remove(hostile, Out, Burrow)
    yield from place(world, hostile, where, rule, title, why, show=show)
    return True


def deploy_explorers(world: World, starts: tuple[Hex, ...]) -> Flow[None]:
    """Unless the players ask to choose, each takes the emptiest starting hex, the one nearest a marker first."""
    steps, markers = layout(world).explorers.distance, [token.at for _, token in tokens(world, "marker")]
    taken: list[Hex] = []
    for figure in explorer_models(world):
        free = [where for where in starts if has_room(world, figure, where)] or nearest_room(
            world, figure, starts
        )
        free.sort(
            key=lambda where: (
                taken.count(where),
                min((steps(where, marker) for marker in markers), default=0),
            )
        )
        prompt = f"Pick the hex where {name(world, figure)} starts."
        start = yield from pick_hex(world, figure, "start", prompt, free, routine="start", default=free[0])
        taken.append(start)
        world.set(figure, Position(start))


def add_twist(world: World, twist: str) -> None:
    if in_force(world, twist):
        world.emit("blackstone.twist", f"Twist: {title_of(twist)}", "It is already in force.")
    else:
        grant(world, TABLE, twist)
        world.emit(twist, f"Twist: {title_of(twist)}", text_of(twist), show="banner")
