"""The rules on the Ambull's cards, and its feeding ground."""

from collections.abc import Sequence

from ecs.chance import Flow
from ecs.components import TABLE
from ecs.world import World
from maps.hexes import Hex
from systems.blackstone.components import Burrow, Wounds
from systems.blackstone.rules.belongings import gain_trail
from systems.blackstone.rules.harm import WOUND, heal, inflict
from systems.blackstone.rules.moments import (
    ACTIVATED,
    BEHAVIOURS,
    FIRST_PREY,
    HALTS,
    INFLICTED,
    RETURNING,
    RETURNS_AT,
    SEARCHED,
    SLAIN,
)
from systems.blackstone.rules.shots import Shot
from systems.blackstone.rules.state import (
    card_of,
    eggs_of,
    has_rule,
    in_play,
    is_explorer,
    name,
    numbers,
    revoke,
    standing,
)

FEEDING = "ambull.feeding-ground"


@INFLICTED.on("ambull.eviscerating-blows")
def eviscerating_blows(world: World, ambull: int, shot: Shot) -> Flow[None]:
    if in_play(world, shot.target):
        title = f"{name(world, shot.target)} suffers one more wound"
        detail = "Eviscerating Blows: it allows no defence roll."
        yield from inflict(
            world, shot.target, WOUND, "ambull.eviscerating-blows", title, detail, actor=ambull
        )


@BEHAVIOURS.on("ambull.hulking-creature")
def two_actions(world: World, ambull: int, actions: int) -> int:
    return actions + 1


@HALTS.on("ambull.hulking-creature")
def never_halts(world: World, ambull: int, halts: bool) -> bool:
    return False


@ACTIVATED.on(HEALING := "ambull.symbiotic-healing")
def symbiotic_healing(world: World, ambull: int) -> None:
    wounds = world.get(ambull, Wounds)
    if wounds.light:
        heal(world, ambull, 1, HEALING, "Symbiotic Healing, as it activates.")
    elif wounds.grievous:
        world.set(ambull, Wounds(0, wounds.grievous - 1))
        title = f"{name(world, ambull)} heals a grievous wound"
        detail = "Symbiotic Healing: it had no wound counter to remove first."
        world.emit(HEALING, title, detail, actor=ambull, show="heal", pop="Heals a grievous wound")


@SLAIN.on("ambull.driven-off", timing=-1)
def driven_off(world: World, ambull: int, victim: int, where: Hex, slayer: int) -> None:
    world.set(ambull, Burrow(where))
    detail = "It counts as slain, but it may return beside its marker, unharmed."
    world.emit(
        "ambull.driven-off",
        f"{name(world, ambull)} is driven off",
        detail,
        actor=ambull,
        show="banner",
        path=(where,),
    )


@RETURNS_AT.on("ambull.driven-off")
def returns_at_its_marker(world: World, ambull: int, where: Hex | None) -> Hex | None:
    burrow = world.find(ambull, Burrow)
    return burrow.at if burrow else where


@RETURNING.on("ambull.tenacious")
def tenacious(world: World, ambull: int, count: int, rolled: int) -> int:
    return max(count, 1) if rolled <= numbers(world).tenacious else count


@FIRST_PREY.on("lair.protective")
def protective(
    world: World, ambull: int, closest: tuple[int, ...], options: Sequence[int]
) -> tuple[int, ...]:
    explorers = (model for model in options if is_explorer(world, model))
    return tuple(model for model in explorers if eggs_of(world, card_of(world, model))) or closest


@SLAIN.on(FEEDING)
def trail_by_force(world: World, table: int, victim: int, where: Hex, slayer: int) -> None:
    if has_rule(world, victim, "ambull.driven-off") and standing(world):
        _earn_trail(world, slayer or standing(world)[0], "The beast was driven from its feeding ground.")


@SEARCHED.on(FEEDING)
def trail_by_stealth(world: World, table: int, explorer: int, marker: int) -> None:
    if marker == 1:
        _earn_trail(world, explorer, "Its leavings show which way it goes home.")


def _earn_trail(world: World, explorer: int, why: str) -> None:
    revoke(world, TABLE, FEEDING)
    world.count(FEEDING)
    gain_trail(world, explorer, why)
