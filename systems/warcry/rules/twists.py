"""The twists."""

from ecs.chance import Flow, roll
from ecs.world import World
from maps.mat import INCH
from systems.warcry import components as c
from systems.warcry.rules import feats, field, hooks


@hooks.SIGHT_LIMIT.on("warcry.dead-of-night")
def darkness(world: World, _: int, limit: int) -> int:
    return min(limit, field.card(world, "warcry.dead-of-night").numbers["range"] * INCH)


@hooks.MOVE.on("warcry.murky-swampland")
def mud(world: World, _: int, move: int, fighter: int) -> int:
    at = world.find(fighter, c.At)
    mired = at is not None and at.spot[2] == 0 and not field.marked(world, fighter, "fly")
    return move - mired * field.card(world, "warcry.murky-swampland").numbers["move"]


@hooks.MOVED.on("warcry.sweltering-heat")
def heat(world: World, _: int, fighter: int) -> None:
    rule = "warcry.sweltering-heat"
    if not feats.held(world, fighter, rule):
        amount = field.card(world, rule).numbers["toughness"]
        field.affect(world, fighter, c.Effect(rule, "round", "toughness", -amount))
        detail = f"It moved, so it has −{amount} Toughness this round."
        world.emit(rule, f"The heat saps {field.name(world, fighter)}", detail, actor=fighter)


@hooks.ARRIVING.on("warcry.late-arrivals")
def straggle(world: World, _: int, fighter: int) -> Flow[None]:
    face = yield from roll("late-arrivals", by=fighter)
    if face <= field.card(world, "warcry.late-arrivals").numbers["late"]:
        world.set(fighter, c.Reserve(world.the(c.Battle).round + 1))
        title = f"{field.name(world, fighter)} is late"
        detail = f"Rolled {face}: it is due in the next round."
        world.emit("warcry.late-arrivals", title, detail, throws=field.shown("Arrival", (face,)))


@hooks.INITIATIVE_DICE.on("warcry.gaze-of-the-dark-gods")
def gaze(world: World, _: int, dice: int) -> int:
    return field.card(world, "warcry.gaze-of-the-dark-gods").numbers["dice"]
