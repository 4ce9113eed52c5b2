"""Rope bridges: what may lie on them, cutting them, and their collapse."""

import msgspec

from ecs.chance import D6, Flow, Roll
from ecs.components import TABLE
from ecs.decisions import Choice, Decision, Menu, Order
from ecs.world import World, derived
from maps.mat import INCH, Body, Spot
from maps.mat_paths import Route
from maps.mat_terrain import Solid, Terrain
from systems.warcry import components as c
from systems.warcry.rules import field, harm, hooks
from systems.warcry.rules.actions import SPECIALS, Special
from systems.wording import plural

CUT, WEAKENED, COLLAPSE = "gnarlwood.cut-ropes", "gnarlwood.bridge-weakened", "gnarlwood.bridge-collapse"
DICE, SEVERS, STRONG, IMPACT_DICE = 3, 6, 5, 3


def bridge_under(ground: Terrain, body: Body) -> str:
    """The key of the bridge that a base is on. Where a bridge's end lies on a platform, the platform counts."""
    x, y, z = body.spot
    if z and not ground.surface(body.spot):
        return next((it.feature for it in ground.holds(body) if "bridge" in it.tags and z >= it.bottom), "")
    under = [it for it in ground.platforms if it.top == z and it.near(x, y, 0) and it.holds(x, y)]
    return under[0].feature if under and all("bridge" in it.tags for it in under) else ""


@derived(c.At, c.Field)
def _bridges_under(world: World) -> dict[int, str]:
    ground = field.terrain(world)
    return {it: bridge_under(ground, body) for it, body in field.bodies(world).items() if body.z}


def riders(world: World, key: str) -> list[int]:
    return [it for it, bridge in _bridges_under(world).items() if bridge == key]


def weakened(world: World) -> tuple[str, ...]:
    frayed = world.find(TABLE, c.Frayed)
    return frayed.bridges if frayed else ()


def within_reach(world: World, body: Body) -> dict[str, Solid]:
    """The bridges that could be cut from somewhere, and a part of each."""
    ground = field.terrain(world)
    near = {it.feature: it for it in ground.tagged("bridge") if it.beside(body, INCH)}
    if near:
        near.pop(bridge_under(ground, body), None)
    return near


def cutting_bonus(world: World, fighter: int) -> int:
    weapons = field.profile(world, fighter).weapons
    strengths = (it.strength + field.bonus(world, fighter, "strength", it) for it in weapons if it.melee)
    return int(field.marked(world, fighter, "monster") or max(strengths, default=0) >= STRONG)


def cutting_odds(world: World, fighter: int, key: str) -> tuple[float, float]:
    """The chances of only weakening a bridge, and of destroying it."""
    miss = (SEVERS - 1 - cutting_bonus(world, fighter)) / 6
    none, one = miss**DICE, DICE * (1 - miss) * miss ** (DICE - 1)
    return (0, 1 - none) if key in weakened(world) else (one, 1 - none - one)


@hooks.NO_TOKENS.on("gnarlwood.bridge-tokens")
def bare_bridges(world: World, _: int, why: str, spot: Spot) -> str:
    return "No token is put on a rope bridge." if bridge_under(field.terrain(world), Body(*spot)) else why


@hooks.SET_UP.on("gnarlwood.bridge-tokens", timing=1)
def note_tokens(world: World, _: int) -> None:
    if len(world.all(c.Objective)) + len(world.all(c.Treasure)):
        world.count("gnarlwood.bridge-tokens")


@hooks.TRAVELLED.on("gnarlwood.steep-bridge")
def note_steep(world: World, _: int, fighter: int, route: Route) -> None:
    if any("bridge" in solid.tags for _, solid in route.climbed):
        world.count("gnarlwood.steep-bridge")


def _cannot_cut(world: World, fighter: int) -> str:
    near = within_reach(world, field.bodies(world)[fighter])
    return "" if near else "It must be within 1″ of a rope bridge, and not on it."


def _odds_text(world: World, fighter: int, key: str) -> str:
    weaken, destroy = cutting_odds(world, fighter, key)
    return f"{destroy:.0%} to destroy" + f", {weaken:.0%} to weaken" * bool(weaken)


def _best_odds(world: World, fighter: int) -> str:
    near = within_reach(world, field.bodies(world)[fighter])
    best = max(near, key=lambda key: cutting_odds(world, fighter, key)[1])
    return _odds_text(world, fighter, best)


def _choice(world: World, fighter: int, solid: Solid) -> Choice:
    key, on = solid.feature, plural(len(riders(world, solid.feature)), "fighter")
    note = f"{on} on it; {_odds_text(world, fighter, key)}"
    return Choice(key, field.feature_name(world, key).capitalize(), note, place=(*solid.centre, solid.top))


def cut(world: World, fighter: int) -> Flow[None]:
    seat, near = field.seats(world)[fighter], within_reach(world, field.bodies(world)[fighter])
    menu = Menu(_choice(world, fighter, solid) for solid in near.values())
    key = yield Decision(seat, "bridge", "Pick the bridge to cut.", menu, fighter)
    faces: tuple[int, ...] = yield Roll("ropes", (D6,) * DICE, fighter)
    bonus = cutting_bonus(world, fighter)
    cuts = sum(face + bonus >= SEVERS for face in faces)
    title = f"{field.name(world, fighter)} hacks at the ropes"
    detail = f"Rolled {field.faces_text(faces)}, needing {SEVERS - bonus}+: {plural(cuts, 'rope')} cut."
    world.emit(CUT, title, detail, actor=fighter, throws=field.shown("Ropes", faces), pop="Cuts" * bool(cuts))
    if cuts > 1 or (cuts and key in weakened(world)):
        yield from _collapse(world, seat, key)
    elif cuts:
        world.put(c.Frayed((*weakened(world), key)))
        world.emit(WEAKENED, "The bridge is weakened", "Any more damage will destroy it.")


def _collapse(world: World, seat: int, key: str) -> Flow[None]:
    choices = [field.choice(world, it) for it in riders(world, key)]
    world.emit(COLLAPSE, "The bridge gives way", f"It had {plural(len(choices), 'fighter')} on it.")
    order = yield Decision(seat, "collapse", "Pick the order in which they fall.", Order(choices))
    for fighter in map(world.named, order):
        if harm.landings(world, fighter):
            yield from harm.fall(world, fighter, "The bridge was cut from under it.", COLLAPSE, IMPACT_DICE)
        else:
            yield from harm.take_down(world, fighter, COLLAPSE, "There is nowhere lower for it to land.")
    mat = world.the(c.Field).mat
    world.put(
        c.Field(msgspec.structs.replace(mat, features=tuple(it for it in mat.features if it.key != key))),
        c.Frayed(tuple(it for it in weakened(world) if it != key)),
    )
    world.emit(COLLAPSE, "The bridge is gone")


SPECIALS[CUT] = Special("Cut the ropes", "of a bridge within 1″", _cannot_cut, cut, odds=_best_odds)
