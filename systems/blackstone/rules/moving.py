"""Where a model may go, and taking it there one hex at a time."""

from collections.abc import Container
from typing import Any, NamedTuple

from ecs.chance import Flow
from ecs.components import TABLE, Position
from ecs.decisions import Choice
from ecs.world import World
from maps.hexes import Hex
from systems.blackstone.components import Token
from systems.blackstone.rules.asking import ask
from systems.blackstone.rules.moments import ENTERING, Happening
from systems.blackstone.rules.space import engaged, foes, has_room, layout, nearest_room
from systems.blackstone.rules.state import at, in_force, in_play, name, party, tokens
from systems.movement import Graph, Path, occupants, reach
from systems.wording import hexes


class Gait(NamedTuple):
    """A way of moving."""

    rule: str
    verb: str
    crawls: bool = False
    phases: bool = False


WALK = Gait("blackstone.move", "moves")
CRAWL = Gait("ambull.crawl", "crawls", crawls=True)
PHASE = Gait("explorer.phase-crystal", "phases", phases=True)


def entry_cost(world: World, where: Hex) -> int:
    return 2 if where in layout(world).beside_cover and in_force(world, "twist.rubble") else 1


def paths(
    world: World, model: int, graph: Graph, move: int, barred: Container[Hex], halts: Container[Hex]
) -> dict[Hex, Path]:
    """A path to each hex in which a move can end. The model's own is among them if it has room there."""
    cost = (lambda where: entry_cost(world, where)) if in_force(world, "twist.rubble") else None
    found = reach(graph, at(world, model), move, barred, halts, cost)
    for end in found.keys() & occupants(world).keys():
        if not has_room(world, model, end):
            del found[end]
    return found


def explorer_paths(world: World, figure: int, move: int, gait: Gait = WALK) -> dict[Hex, Path]:
    """Where there are two ways to a hex, the path keeps out of fire and snares."""
    plan, enemies = layout(world), foes(world, figure)
    graph = plan.phasing if gait.phases else plan.explorers.beside
    below = plan.tunnels.intersection(occupants(world))
    barred = enemies.taken | {where for where in below if not has_room(world, figure, where)}
    halts = set() if gait.phases else set(enemies.beside)
    if not gait.crawls:
        halts |= plan.tunnels
    found = paths(world, figure, graph, move, barred, halts)
    if dangers := _dangers(world):
        found |= paths(world, figure, graph, move, barred, halts | dangers)
    return {end: path for end, path in found.items() if end in plan.explorers.beside}


def _dangers(world: World) -> set[Hex]:
    kinds = ("inferno", "marker") if in_force(world, "twist.snares") else ("inferno",)
    return {token.at for kind in kinds for _, token in tokens(world, kind)}


def _happenings(world: World, model: int, where: Hex) -> tuple[Happening, ...]:
    """Nothing meets a model that is phasing through solid crystal."""
    if where not in layout(world).explorers.beside:
        return ()
    here = [entity for entity, token in world.all(Token) if token.at == where]
    return ENTERING.apply(world, (TABLE, *party(world), *here), (), model, where)


def walk(world: World, model: int, path: Path, rule: str, verb: str, detail: str = "") -> Flow[Path]:
    """Follow a path through whatever meets the model. Returns what was walked if the move paused, else ()."""
    told = 0
    for index, where in enumerate(path[1:], 1):
        happenings = _happenings(world, model, where)
        if not happenings and where != path[-1]:
            continue
        world.set(model, Position(where))
        title = f"{name(world, model)} {verb} {hexes(index - told)}"
        world.emit(rule, title, detail, actor=model, show="move", path=path[told : index + 1])
        told, effects = index, set()
        for happening in happenings:
            effects.add((yield from happening()))
            if not in_play(world, model):
                return ()
        if "stop" in effects:
            _make_room(world, model)
            return ()
        if "pause" in effects:
            return path[: index + 1]
    return ()


def place(
    world: World, model: int, where: Hex, rule: str, title: str, detail: str = "", **event: Any
) -> Flow[None]:
    """Put a model in a hex without moving it there."""
    happenings = _happenings(world, model, where)
    world.set(model, Position(where))
    world.emit(rule, title, detail, actor=model, path=(where,), **{"show": "appear", **event})
    for happening in happenings:
        if in_play(world, model):
            yield from happening()


def _make_room(world: World, model: int) -> None:
    """A move that was cut short among friends ends in the nearest hex with room."""
    if has_room(world, model, here := at(world, model)):
        return
    for where in nearest_room(world, model, (here,))[:1]:
        world.set(model, Position(where))
        title = f"{name(world, model)} makes room"
        detail = "The move was cut short in a hex where it cannot end."
        world.emit("blackstone.hex-limit", title, detail, actor=model, show="move", path=(here, where))


def move_explorer(world: World, figure: int, path: Path, move: int, gait: Gait) -> Flow[None]:
    """After a pause, the explorer goes on with what is left of the move, wherever they now like."""
    while len(path) > 1:
        walked = yield from walk(
            world, figure, path, gait.rule, gait.verb, _remark(world, figure, path, move, gait)
        )
        if not walked:
            return
        move -= sum(entry_cost(world, where) for where in walked[1:])
        halted = engaged(world, figure) and not gait.phases
        path = (
            () if halted else (yield from choose_path(world, figure, move, gait, "has the rest of the move"))
        )
    if in_play(world, figure):
        _make_room(world, figure)


def choose_path(world: World, figure: int, move: int, gait: Gait, situation: str) -> Flow[Path]:
    if not (options := explorer_paths(world, figure, move, gait)):
        return ()
    choices = [
        Choice(end, hexes(len(path) - 1) if len(path) > 1 else "Stay here", place=end)
        for end, path in options.items()
    ]
    prompt = f"{name(world, figure)} {situation}: pick a hex up to {hexes(move)} away."
    return options[(yield from ask(world, figure, "move", prompt, choices, about=(move, gait.rule)))]


def _remark(world: World, figure: int, path: Path, move: int, gait: Gait) -> str:
    plan, remarks = layout(world), []
    inside = [where in plan.tunnels for where in path]
    if any(inside) and not all(inside):
        world.count("ambull.tunnel-link")
        remarks.append(
            "Into the tunnel, where no hostile can follow." if inside[-1] else "Out of the tunnel."
        )
    if any(inside) and any(
        not has_room(world, figure, near) for near in plan.explorers.beside[path[-1]] if near in plan.tunnels
    ):
        world.count("ambull.tunnel-full")
    if path[-1] in foes(world, figure).beside and len(path) <= move and not gait.phases:
        world.count("blackstone.halting")
        remarks.append("A move ends next to a visible enemy.")
    if any(entry_cost(world, where) > 1 for where in path[1:]):
        world.count("twist.rubble")
    return " ".join(remarks)
