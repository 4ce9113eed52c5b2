"""The Move action, whether it is a fighter's activation or a card grants it."""

from ecs.chance import Flow
from ecs.world import World
from systems.movement import Path
from systems.underworlds.records import Effect
from systems.underworlds.rules import fighters, moving
from systems.underworlds.rules.effects import DEEDS, Deed, Use
from systems.underworlds.rules.fighters import name, seats, stats
from systems.underworlds.rules.reactions import react


def move_action(world: World, fighter: int, path: Path) -> Flow[None]:
    path = yield from moving.choose_path(world, fighter, path, stats(world, fighter).move)
    fighters.give(world, fighter, "move")
    yield from moving.travel(world, fighter, path, seats(world)[fighter], "underworlds.move", "moves")
    yield from react(world, [("moved", fighter, 0)], f"{name(world, fighter)} has moved")


def _granted_move(world: World, use: Use, effect: Effect, fighter: int) -> Flow[None]:
    paths = moving.routes(world, fighter, stats(world, fighter).move)
    at = yield use.ask(
        "move", f"move {name(world, fighter)}.", moving.hex_choices(paths, "Move here"), fighter
    )
    yield from move_action(world, fighter, paths[at])


DEEDS["move"] = Deed(_granted_move, lambda world, use, effect, fighter: moving.can_step(world, fighter))
