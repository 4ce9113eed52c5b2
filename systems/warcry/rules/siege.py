"""The fortification rules: a defender's territory, and the attacker's ladders."""

from collections.abc import Iterator

from msgspec.structs import replace

from ecs.chance import Flow
from ecs.decisions import Choice, Decision, Menu, Subset
from ecs.world import World
from maps.mat import INCH, Body, Mat, Part, Placed, length, under, within
from maps.mat_terrain import Solid, Terrain, separation
from systems.warcry import components as c
from systems.warcry.rules import field, hooks
from systems.warcry.rules.actions import SPECIALS, Special

FORTIFICATIONS, LADDERS = RULES = "warcry.fortifications", "warcry.siege-ladders"
MOST_LADDERS = 2
_WIDTH, _DEPTH, _PITCH = 800, 250, 250


def without_ladders(mat: Mat) -> Mat:
    bare = (
        replace(it, parts=tuple(part for part in it.parts if "portable" not in part.tags))
        for it in mat.features
    )
    return replace(mat, features=tuple(it for it in bare if it.parts))


@hooks.TERRAIN_SET.on(FORTIFICATIONS)
def announce(world: World, _: int) -> None:
    world.emit(FORTIFICATIONS, "This is a siege", "The defender holds the territory on the left.")
    if field.terrain(world).tagged("palisade"):
        world.emit("gnarlwood.fortification-ladders", "The fortifications have no ladders")


@hooks.SET_UP.on(LADDERS, timing=1)
def hand_out(world: World, _: int) -> Flow[None]:
    seat = world.the(c.Plan).attacker
    choices = [
        field.choice(world, it, "in reserve" * world.has(it, c.Reserve))
        for it in field.warband(world, seat)
        if not field.marked(world, it, "beast", "monster")
    ]
    if field.terrain(world).tagged("palisade"):
        prompt = f"{field.warband_name(world, seat)}: give a ladder to up to {MOST_LADDERS} fighters."
        domain = Subset(choices, 0, min(MOST_LADDERS, len(choices)))
        for fighter in map(world.named, (yield Decision(seat, "ladders", prompt, domain))):
            world.set(fighter, c.Ladder())
            world.emit(LADDERS, f"{field.name(world, fighter)} carries a ladder", actor=fighter)


def _ladders_on(wall: Solid) -> Iterator[Solid]:
    """Every place for a ladder along a wall's long sides."""
    for (ax, ay, bx, by), (nx, ny, _) in zip(wall.edges, wall.sides, strict=True):
        size = length(bx - ax, by - ay)
        for start in range(0, int(size) - _WIDTH + 1, _PITCH):
            corners = ((start, _DEPTH), (start + _WIDTH, _DEPTH), (start + _WIDTH, 0), (start, 0))
            outline = tuple(
                (
                    round(ax + (bx - ax) * along / size + nx * out),
                    round(ay + (by - ay) * along / size + ny * out),
                )
                for along, out in corners
            )
            part = Part("ladder", ("ladder",), outline, 0, wall.top, "rungs")
            yield Solid(part, Placed("ladder", "ladder", "ladder", (part,)))


def _fits(world: World, ground: Terrain, wall: Solid, ladder: Solid) -> bool:
    others = (it for it in ground.around(*ladder.box, 0) if it is not wall and it.bottom < ladder.top)
    return (
        all(ground.on_mat(x, y, 0) for x, y in ladder.outline)
        and not any(under(ladder.distance(it.x, it.y), it.radius) for it in field.bodies(world).values())
        and all(separation(ladder, it) for it in others)
    )


def sites(world: World, body: Body) -> list[tuple[Solid, Solid]]:
    """Each wall that a ladder could be raised against from somewhere, with a ladder at each end of its reach."""
    ground, found = field.terrain(world), []
    for wall in () if body.z else ground.tagged("palisade"):
        if wall.beside(body, INCH):
            near = (it for it in _ladders_on(wall) if within(it.gap(body), INCH))
            ladders = sorted(
                (it for it in near if _fits(world, ground, wall, it)), key=lambda it: it.gap(body)
            )
            beyond = [it for it in ladders if separation(it, ladders[0])]
            found += [(wall, ladder) for ladder in (*ladders[:1], *beyond[:1])]
    return found


def _cannot_raise(world: World, fighter: int) -> str:
    if not world.has(fighter, c.Ladder):
        return "It carries no ladder."
    return (
        "" if sites(world, field.bodies(world)[fighter]) else "No palisade within 1″ has room for a ladder."
    )


def raise_ladder(world: World, fighter: int) -> Flow[None]:
    found = {ladder.centre: (wall, ladder) for wall, ladder in sites(world, field.bodies(world)[fighter])}
    menu = Menu(
        Choice(at, f"Place {number}", f"against the {wall.part.name}", place=(*at, 0))
        for number, (at, (wall, _)) in enumerate(found.items(), 1)
    )
    seat, mat = field.seats(world)[fighter], world.the(c.Field).mat
    wall, ladder = found[(yield Decision(seat, "ladder", "Pick where the ladder stands.", menu, fighter))]
    tamed = replace(wall.part, tags=tuple(tag for tag in wall.part.tags if tag != "palisade"))
    features = (
        replace(it, parts=(*(tamed if part == wall.part else part for part in it.parts), ladder.part))
        if it.key == wall.feature
        else it
        for it in mat.features
    )
    world.put(c.Field(replace(mat, features=tuple(features))))
    world.remove(fighter, c.Ladder)
    title = f"{field.name(world, fighter)} raises a ladder"
    world.emit(LADDERS, title, f"The {wall.name} is no longer deadly.", actor=fighter, pop="Ladder")


SPECIALS[LADDERS] = Special("Raise the ladder", "a bonus action", _cannot_raise, raise_ladder, free=True)
