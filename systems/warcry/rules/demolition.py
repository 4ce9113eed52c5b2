"""Demolishing Rampage: a monster tears terrain down."""

from collections.abc import Callable

import msgspec

from ecs.chance import Flow
from ecs.components import TABLE
from ecs.decisions import Choice, Decision, Menu, Order
from ecs.world import World
from maps.mat import INCH, Body, Spot, length, within
from maps.mat_paths import TOUCH
from maps.mat_terrain import Solid, separation
from systems.placing import Spots, box_round
from systems.warcry import components as c
from systems.warcry.rules import field, harm
from systems.warcry.rules.abilities import Use, ability
from systems.wording import capitalised, plural

RAMPAGE = "warcry.demolishing-rampage"


def within_reach(world: World, monster: int) -> dict[str, Solid]:
    """A part of each piece that it could demolish."""
    body, reach = field.bodies(world)[monster], field.card(world, RAMPAGE).numbers["range"] * INCH
    return {part.feature: part for part in field.terrain(world).parts if part.beside(body, reach)}


def doomed(world: World, key: str) -> set[str]:
    """A piece, and those that rest on it."""
    parts = field.terrain(world).parts
    grounded, own = {it.feature for it in parts if not it.bottom}, [it for it in parts if it.feature == key]
    hanging = (it for it in parts if it.feature not in grounded)
    return {key} | {
        part.feature
        for part in hanging
        if any(
            it.bottom <= part.top and part.bottom <= it.top and separation(it, part) <= TOUCH for it in own
        )
    }


def _borne(world: World, body: Body, keys: set[str]) -> bool:
    ground = field.terrain(world)
    platform = ground.platform_at(body.spot)
    return bool(body.z) and all(it.feature in keys for it in ([platform] if platform else ground.holds(body)))


def riders(world: World, keys: set[str]) -> list[int]:
    return [fighter for fighter, body in field.bodies(world).items() if _borne(world, body, keys)]


def _below(world: World, start: Spot, unfit: Callable[[Spot], str]) -> Spots:
    """The spots of the floor that are as near as can be to a point, seen from above."""

    def spots(reach: int) -> Spots:
        def fault(spot: Spot) -> str:
            if spot[2] or not within(length(spot[0] - start[0], spot[1] - start[1]), reach):
                return "It goes on the floor, as near as can be to where it was."
            return unfit(spot)

        return Spots(field.terrain(world), box_round(start[0], start[1], reach), fault)

    return next(filter(None, map(spots, range(0, 100 * INCH, INCH // 4))))


def _lower(world: World, seat: int, fighter: int) -> Flow[None]:
    space = field.space(world, fighter)
    start = world.get(fighter, c.At).spot
    name = field.name(world, fighter)

    def unfit(spot: Spot) -> str:
        return space.no_footing(spot) or "Nobody is set up on a pit." * bool(
            field.doom(world, space.body(spot))
        )

    spot = yield from _pick(seat, "deploy", name, _below(world, start, unfit), fighter)
    world.set(fighter, c.At(spot))
    world.emit(RAMPAGE, f"{name} comes down with it", actor=fighter, show="move", path=(start, spot))
    yield from harm.impact(world, fighter, "The terrain was torn from under it.")


def _pick(seat: int, kind: str, what: str, spots: Spots, subject: int = 0) -> Flow[Spot]:
    left, top, right, bottom = spots.box
    if (left, top) == (right, bottom):
        return left, top, 0
    spot: Spot = yield Decision(seat, kind, f"Pick where {what} lands.", spots, subject)
    return spot


def _remove(world: World, keys: set[str]) -> None:
    def left(names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(name for name in names if name not in keys)

    mat, works = world.the(c.Field).mat, world.the(c.Works)
    standing = tuple(it for it in mat.features if it.key not in keys)
    world.put(
        c.Field(msgspec.structs.replace(mat, features=standing)),
        c.Works(left(works.running), left(works.flooded)),
    )
    if frayed := world.find(TABLE, c.Frayed):
        world.put(c.Frayed(left(frayed.bridges)))


def _choice(world: World, part: Solid) -> Choice:
    note = f"{plural(len(riders(world, doomed(world, part.feature))), 'fighter')} would come down"
    name = field.feature_name(world, part.feature)
    return Choice(part.feature, capitalised(name), note, place=(*part.centre, part.top))


def _nothing_near(use: Use) -> str:
    return "" if within_reach(use.world, use.fighter) else f"No terrain is within {use.number('range')}″."


@ability(RAMPAGE, _nothing_near, valued=False)
def demolish(use: Use) -> Flow[None]:
    world, seat = use.world, use.seat
    menu = Menu(_choice(world, part) for part in within_reach(world, use.fighter).values())
    picked = yield Decision(seat, "demolish", "Pick the terrain to tear down.", menu, use.fighter)
    keys = doomed(world, picked)
    names = " and the ".join(field.feature_name(world, key) for key in sorted(keys))
    choices = [field.choice(world, it) for it in riders(world, keys)]
    tokens: list[tuple[int, c.Objective | c.Treasure]] = [*world.all(c.Objective), *world.all(c.Treasure)]
    carried = field.carriers(world).values()
    tokens = [(key, it) for key, it in tokens if key not in carried and _borne(world, Body(*it.spot), keys)]
    _remove(world, keys)
    use.tell(f"It tears down the {names}.")
    for entity, token in tokens:
        what = f"the {token.name}" if isinstance(token, c.Objective) else "the treasure"
        spots = _below(world, token.spot, lambda spot: field.no_token(world, spot))
        world.update(entity, type(token), spot=(yield from _pick(seat, "token", what, spots)))
    if choices:
        for key in (yield Decision(seat, "demolished", "Pick the order in which they land.", Order(choices))):
            yield from _lower(world, seat, world.named(key))
