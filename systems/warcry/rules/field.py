"""Questions about the battlefield and the fighters on it, and small changes to them."""

from collections.abc import Iterator

import msgspec

from ecs.chance import D6
from ecs.components import TABLE, Model, Owner
from ecs.decisions import Choice
from ecs.events import Throw
from ecs.world import World, derived, derived_each
from maps import mat_sight
from maps.mat import HALF_INCH, INCH, Body, Spot, apart, ring, under, within
from maps.mat_paths import HIGH, SKY, Build, Space
from maps.mat_terrain import Solid, Terrain, terrain_of
from systems.warcry import components as c
from systems.warcry.records import Card, Numbers, Profile, Weapon
from systems.warcry.rules import hooks
from systems.warcry.rules.hooks import Cover, Doom

TOKEN_RADIUS = HALF_INCH
MILLIMETRE = INCH / 25.4
THE_TABLE = (TABLE,)


@derived(c.Field)
def terrain(world: World) -> Terrain:
    return terrain_of(world.the(c.Field).mat)


@derived(c.Fighter)
def _builds(world: World) -> dict[int, Build]:
    builds = {}
    for entity, fighter in world.all(c.Fighter):
        it = fighter.profile
        marks = set(it.runemarks)
        gates = (
            () if marks & {"monster", "mount"} else ("archway",) if "beast" in marks else ("archway", "door")
        )
        size = round(it.base * MILLIMETRE / 2), round(it.height * INCH)
        builds[entity] = Build(*size, "fly" in marks, "mount" not in marks, gates)
    return builds


@derived(c.At, c.Fighter)
def bodies(world: World) -> dict[int, Body]:
    """Every fighter on the battlefield."""
    builds = _builds(world)
    return {entity: Body(*at.spot, *builds[entity][:2]) for entity, at in world.all(c.At)}


@derived(Owner)
def seats(world: World) -> dict[int, int]:
    return {entity: owner.seat for entity, owner in world.all(Owner)}


@derived(c.At, Owner)
def sides(world: World) -> tuple[list[int], list[int]]:
    """Each seat's fighters on the battlefield."""
    found: tuple[list[int], list[int]] = [], []
    owners = seats(world)
    for entity, _ in world.all(c.At):
        found[owners[entity]].append(entity)
    return found


@derived(c.Treasure)
def carriers(world: World) -> dict[int, int]:
    """The treasure that each carrier has."""
    return {it.carrier: entity for entity, it in world.all(c.Treasure) if it.carrier}


@derived(c.Treasure)
def loose_treasure(world: World) -> dict[int, Body]:
    return {entity: Body(*it.spot, TOKEN_RADIUS) for entity, it in world.all(c.Treasure) if not it.carrier}


def numbers(world: World) -> Numbers:
    return world.the(c.Library).numbers


def card(world: World, rule: str) -> Card:
    return world.the(c.Library).cards[rule]


def warband_name(world: World, seat: int) -> str:
    return world.the(c.Library).names[seat]


def warband(world: World, seat: int) -> list[int]:
    """On the battlefield or not."""
    return [entity for entity, owner in seats(world).items() if owner == seat]


def name(world: World, fighter: int) -> str:
    return world.get(fighter, Model).name


def key(world: World, fighter: int) -> str:
    return world.get(fighter, Model).key


def choice(world: World, fighter: int, note: str = "") -> Choice:
    model = world.get(fighter, Model)
    return Choice(model.key, model.name, note, fighter)


def feature_name(world: World, key: str) -> str:
    return next(feature.name for feature in terrain(world).mat.features if feature.key == key)


def profile(world: World, fighter: int) -> Profile:
    it = world.get(fighter, c.Fighter).profile
    return it.after(world.get(fighter, c.Damage).points) if it.damage_table else it


def marked(world: World, fighter: int, *runemarks: str) -> bool:
    """Whether it has any of these runemarks."""
    own = profile(world, fighter).runemarks
    return any(mark in own for mark in runemarks)


def activation(world: World) -> c.Activation | None:
    return world.find(TABLE, c.Activation)


def standing(world: World, fighter: int) -> bool:
    return world.has(fighter, c.At)


def state(world: World, fighter: int) -> str:
    """ready, waiting, done, reserve or down."""
    if standing(world, fighter):
        return world.get(fighter, c.Readiness).state
    return "reserve" if world.has(fighter, c.Reserve) else "down"


def wounds_left(world: World, fighter: int) -> int:
    return profile(world, fighter).wounds - world.get(fighter, c.Damage).points


def enemies(world: World, fighter: int) -> list[int]:
    return sides(world)[1 - seats(world)[fighter]]


def friends(world: World, fighter: int) -> list[int]:
    return [other for other in sides(world)[seats(world)[fighter]] if other != fighter]


def near(world: World, body: Body, fighters: list[int], limit: int) -> list[int]:
    everybody, (x, y, _, radius, _) = bodies(world), body
    found = []
    for fighter in fighters:
        other = everybody[fighter]
        reach = limit + radius + other.radius + 10
        if abs(other.x - x) < reach > abs(other.y - y) and within(apart(body, other), limit):
            found.append(fighter)
    return found


def engaging(world: World, fighter: int, body: Body | None = None) -> list[int]:
    """The enemies within 1″ of it, or of where it might be."""
    return near(world, body or bodies(world)[fighter], enemies(world, fighter), INCH)


@derived_each(c.At, c.Fighter, c.Field)
def _sight_by_day(world: World, look: tuple[int, Body, int]) -> mat_sight.Sight:
    (fighter, eye, other), everybody = look, bodies(world)
    rest = [it for entity, it in everybody.items() if entity != fighter and entity != other]
    return mat_sight.sight(terrain(world), eye, everybody[other], rest)


def sight(world: World, fighter: int, other: int, body: Body | None = None) -> mat_sight.Sight:
    everybody = bodies(world)
    eye, seen = body or everybody[fighter], everybody[other]
    found = _sight_by_day(world, (fighter, eye, other))
    return found._replace(clear=False) if too_dark(world, eye, seen) else found


def too_dark(world: World, eye: Body, seen: Body) -> bool:
    """Whether something is too far off to be seen, whatever lies between."""
    limit, rules = hooks.SIGHT_LIMIT.explain(world, THE_TABLE, 10 * SKY)
    return bool(rules) and not under(apart(eye, seen), limit)


def visible(world: World, fighter: int, others: list[int], limit: int) -> Iterator[int]:
    """Those of the others that it sees within so many inches."""
    close = near(world, bodies(world)[fighter], others, limit * INCH)
    return (other for other in close if sight(world, fighter, other).clear)


def cover(world: World, attacker: Body, target: Body) -> Cover | None:
    ground = terrain(world)
    line = mat_sight.base_line(attacker, target, 0 if within(apart(attacker, target), INCH) else HALF_INCH)
    found = None
    if not under(target.z - attacker.z, HIGH) and (platform := ground.platform_at(target.spot)):
        found = Cover("warcry.cover", "it stands on a platform 2″ or more above", platform)
    elif obstacles := mat_sight.obstacles_on(ground, line):
        found = Cover("warcry.cover", f"the line passes through the {obstacles[0].name}", obstacles[0])
    return hooks.COVER.apply(world, THE_TABLE, found, attacker, target)


def doom(world: World, body: Body) -> Doom | None:
    return hooks.DOOM.apply(world, THE_TABLE, None, body)


def deadly(world: World, solid: Solid, fighter: int) -> bool:
    return hooks.DEADLY.apply(world, THE_TABLE, "deadly" in solid.types, solid, fighter)


def space(world: World, fighter: int) -> Space:
    build = _builds(world)[fighter]
    if build.flies and fighter in carriers(world):
        build = build._replace(flies=False)
    others = [body for entity, body in bodies(world).items() if entity != fighter]
    tokens = list(loose_treasure(world).values())
    return Space(terrain(world), build, others, tokens, bonus(world, fighter, "free-climb") > 0)


def overhangs(world: World, fighter: int, spot: Spot) -> bool:
    """Whether it is a monster that would fall there, for want of a surface under its whole base."""
    if not spot[2] or not marked(world, fighter, "monster"):
        return False
    ground, radius = terrain(world), _builds(world)[fighter].radius - 10
    return not all(ground.supported(*spot[:2], *point, spot[2]) for point in ring(spot[0], spot[1], radius))


def whereabouts(world: World, body: Body) -> str:
    ground = terrain(world)
    if platform := ground.platform_at(body.spot):
        return f"on the {platform.name}, {body.z / INCH:g}″ up"
    if body.z:
        return f"climbing, {body.z / INCH:.1f}″ up"
    roof = ground.roof(body)
    return f"beneath the {roof.name}" if roof else "on the floor"


def bonus(world: World, fighter: int, stat: str, weapon: Weapon | None = None) -> int:
    """What its effects add to a stat."""
    return sum(effect.amount for effect in effects_on(world, fighter, stat, weapon))


def effects_on(world: World, fighter: int, stat: str, weapon: Weapon | None = None) -> list[c.Effect]:
    names = ("", weapon.name, "melee" if weapon.melee else "") if weapon else ("",)
    return [it for it in world.get(fighter, c.Effects).active if it.stat == stat and it.weapon in names]


def affect(world: World, fighter: int, *effects: c.Effect) -> None:
    world.set(fighter, c.Effects((*world.get(fighter, c.Effects).active, *effects)))


def expire(world: World, fighter: int, *untils: c.Until) -> None:
    if active := world.get(fighter, c.Effects).active:
        world.set(fighter, c.Effects(tuple(effect for effect in active if effect.until not in untils)))


def laden(world: World, allowance: int) -> int:
    """A Move, once treasure is carried."""
    figures = numbers(world)
    return min(allowance, max(figures.treasure_least * INCH, allowance - figures.treasure_slows * INCH))


def move(world: World, fighter: int) -> int:
    plain = profile(world, fighter).move + bonus(world, fighter, "move")
    allowance = max(1, hooks.MOVE.apply(world, (TABLE, fighter), plain, fighter)) * INCH
    return laden(world, allowance) if fighter in carriers(world) else allowance


def toughness(world: World, fighter: int, extra: int = 0) -> int:
    plain = profile(world, fighter).toughness + bonus(world, fighter, "toughness") + extra
    return max(1, hooks.TOUGHNESS.apply(world, THE_TABLE, plain, fighter))


def pool(world: World, seat: int) -> c.Pool:
    return world.the(c.Dice).pools[seat]


def update_pool(world: World, seat: int, **fields: object) -> None:
    pools = list(world.the(c.Dice).pools)
    pools[seat] = msgspec.structs.replace(pools[seat], **fields)
    world.put(c.Dice((pools[0], pools[1])))


def no_token(world: World, spot: Spot) -> str:
    """Why an objective or a treasure may not be put at a spot."""
    ground, token = terrain(world), Body(*spot, TOKEN_RADIUS, 100)
    if not ground.on_mat(spot[0], spot[1], TOKEN_RADIUS) or not ground.surface(spot):
        return "It must lie on the floor or on a platform."
    if solid := ground.inside(token):
        return f"The {solid.name} is in the way."
    if doom(world, token):
        return "Nothing is ever put on a pit."
    return hooks.NO_TOKENS.apply(world, THE_TABLE, "", spot)


def shown(label: str, faces: tuple[int, ...]) -> tuple[Throw, ...]:
    return (Throw(label, tuple((D6.name, face) for face in faces)),)


def faces_text(faces: tuple[int, ...]) -> str:
    return ", ".join(map(str, faces))


def half(value: int) -> int:
    return (value + 1) // 2
