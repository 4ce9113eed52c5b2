"""The special rules of the base game's hostiles."""

from ecs.components import TABLE
from ecs.world import World
from systems.blackstone.components import Combat
from systems.blackstone.rules.moments import DAMAGED, REPEATS, WEAPON
from systems.blackstone.rules.state import name, numbers, revoke

EMPOWERED = "hostile.empowered"
THREAT = "hostile.threat-level"


@REPEATS.on("hostile.frenzied")
def frenzied(world: World, hostile: int, repeats: int) -> int:
    return 3


@WEAPON.on(THREAT)
def fire_by_threat(world: World, hostile: int, weapon: str) -> str:
    return f"threat-{world.the(Combat).threat}"


@DAMAGED.on(THREAT)
def call_for_help(world: World, hostile: int) -> None:
    raise_threat(world, hostile, "A drone was damaged and survived.")


def raise_threat(world: World, hostile: int, why: str) -> bool:
    """Says whether the level rose."""
    threat = world.the(Combat).threat
    if threat >= numbers(world).most_threat:
        return False
    world.update(TABLE, Combat, threat=threat + 1)
    detail = f"{why} Every Spindle Drone now fires harder."
    world.emit(
        THREAT, f"The threat level rises to {threat + 1}", detail, actor=hostile, pop=f"Threat {threat + 1}"
    )
    return True


@WEAPON.on(EMPOWERED)
def empowered(world: World, hostile: int, weapon: str) -> str:
    return "empowered"


@DAMAGED.on(EMPOWERED)
def lose_focus(world: World, hostile: int) -> None:
    revoke(world, hostile, EMPOWERED)
    world.emit(EMPOWERED, f"{name(world, hostile)} is no longer empowered", "It was damaged.", actor=hostile)
