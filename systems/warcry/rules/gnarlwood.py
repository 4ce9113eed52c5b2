"""The Gnarlwood: the watchtower, the hollow refuge, the fortifications, the Realmshaper Engine and the mawpit."""

from collections.abc import Iterable, Iterator

from ecs.chance import D3, D6, Flow, roll
from ecs.components import TABLE, Traits
from ecs.decisions import Choice, Decision, Menu
from ecs.world import World
from maps import mat_sight
from maps.mat import INCH, Body, Placed, apart, bounds, under, within
from maps.mat_paths import SKY, Route
from maps.mat_terrain import Solid, Terrain
from systems.warcry import components as c
from systems.warcry.rules import feats, field, harm, hooks, muster
from systems.warcry.rules.abilities import Use, ability, enemies_in_range, needs_action
from systems.warcry.rules.hooks import Attack, Doom, Peril
from systems.wording import capitalised, plural

ALARM, MISSILES = "gnarlwood.sound-the-alarm", "gnarlwood.makeshift-missiles"
POWER, PIT = "gnarlwood.power-unleashed", "gnarlwood.get-in-the-pit"
AGREED = ("gnarlwood.bridge-tokens", "gnarlwood.cut-ropes", ALARM)
"""The rules that players who set up their own table may do without."""
NOBODY = "none"
_PERILOUS, _TUMBLE = 3, 3 * INCH
_OLD_ONES = ("seraphon", "hunters-of-huanchi")


def agreed(rules: tuple[str, ...], wanted: bool) -> tuple[str, ...]:
    """The rules of a table's pieces, with or without those of bridges and war-horns."""
    if not any(rule in AGREED for rule in rules):
        return rules
    return (*(rule for rule in rules if wanted or rule not in AGREED), "gnarlwood.special-rules")


@hooks.TERRAIN_SET.on("gnarlwood.special-rules")
def announce(world: World, _: int) -> None:
    used = any(rule in AGREED for rule in world.the(Traits).rules)
    title = f"The rules for rope bridges and war-horns are {'in' if used else 'not in'} use"
    world.emit("gnarlwood.special-rules", title)


def stood_on(ground: Terrain, body: Body, tag: str) -> Solid | None:
    """The part with a tag that the centre of a base is on. A low part lies on the floor."""
    level = (it for it in ground.tagged(tag) if body.z == (0 if it.low else it.top))
    return next((it for it in level if it.near(body.x, body.y, 0) and it.holds(body.x, body.y)), None)


def garrison(world: World, feature: str, tag: str, fighters: Iterable[int]) -> Iterator[int]:
    """Those of some fighters that are on one feature's part with a tag."""
    ground, bodies = field.terrain(world), field.bodies(world)
    return (it for it in fighters if (part := stood_on(ground, bodies[it], tag)) and part.feature == feature)


def _user_on(use: Use, tag: str) -> Solid | None:
    return stood_on(field.terrain(use.world), field.bodies(use.world)[use.fighter], tag)


# The judge of moves enforces the three rules of plain terrain types. These note when one has acted.


@hooks.TRAVELLED.on("gnarlwood.ribcage")
def note_ribs(world: World, _: int, fighter: int, route: Route) -> None:
    ribs = (it for it in field.terrain(world).solids if "deadly" in it.types)
    climbed = [solid for _, solid in route.climbed]
    if any(it in climbed or it.crossed(*route.start[:2], *route.end[:2]) for it in ribs):
        world.count("gnarlwood.ribcage")


@hooks.TRAVELLED.on("gnarlwood.low-terrain")
def note_low(world: World, _: int, fighter: int, route: Route) -> None:
    if any(it.low and it.crossed(*route.start[:2], *route.end[:2]) for it in field.terrain(world).parts):
        world.count("gnarlwood.low-terrain")


@hooks.TRAVELLED.on("gnarlwood.unscalable")
def note_branches(world: World, _: int, fighter: int, route: Route) -> None:
    close = field.terrain(world).close_to(field.bodies(world)[fighter], 0) if route.end[2] else ()
    if any("unscalable" in it.types for it in close):
        world.count("gnarlwood.unscalable")


def reserves(world: World, seat: int) -> list[int]:
    return [it for it in field.warband(world, seat) if world.has(it, c.Reserve)]


def _no_alarm(use: Use) -> str:
    body = field.bodies(use.world)[use.fighter]
    if not any(horn.beside(body, INCH) for horn in field.terrain(use.world).tagged("horn")):
        return "It is not within 1″ of a war-horn."
    return "" if reserves(use.world, use.seat) else "Nobody is in reserve."


def _successes(use: Use, kind: str, noun: str) -> Flow[int]:
    faces = yield from use.roll(use.value, kind)
    count = sum(face >= use.number("on") for face in faces)
    detail = f"Rolled {field.faces_text(faces)}, needing {use.number('on')}+: {plural(count, noun)}."
    use.tell(detail, throws=field.shown(use.card.name, faces))
    return count


def _summons(world: World, fighter: int) -> str:
    """Its group says where it would arrive."""
    group, due = world.get(fighter, c.Fighter).group or "", world.get(fighter, c.Reserve).round
    return f"{field.profile(world, fighter).name}; {group.capitalize()}, due in round {due}"


@ability(ALARM, _no_alarm)
def sound_the_alarm(use: Use) -> Flow[None]:
    world = use.world
    for left in range((yield from _successes(use, "alarm", "call")), 0, -1):
        choices = [field.choice(world, it, _summons(world, it)) for it in reserves(world, use.seat)]
        prompt = f"Call a fighter from reserve: {plural(left, 'call')} left."
        menu = Menu([*choices, Choice(NOBODY, "No more")])
        if (key := (yield Decision(use.seat, "alarm", prompt, menu, use.fighter))) == NOBODY:
            return
        yield from muster.deploy(world, world.named(key), ALARM)


@hooks.FREE_REACTION.on("gnarlwood.safe-haven")
def safe_haven(world: World, _: int, free: bool, fighter: int, reaction: str) -> bool:
    sheltered = stood_on(field.terrain(world), field.bodies(world)[fighter], "haven")
    return free or (reaction == "warcry.take-cover" and sheltered is not None)


@hooks.DEADLY.on("gnarlwood.manned-palisade")
def manned(world: World, _: int, deadly: bool, solid: Solid, fighter: int) -> bool:
    return deadly or (
        "palisade" in solid.tags
        and any(garrison(world, solid.feature, "battlement", field.enemies(world, fighter)))
    )


@hooks.TRAVELLED.on("gnarlwood.manned-palisade")
def note_palisade(world: World, _: int, fighter: int, route: Route) -> None:
    if any(manned(world, TABLE, False, solid, fighter) for _, solid in route.climbed):
        world.count("gnarlwood.manned-palisade")


def _no_missiles(use: Use) -> str:
    if not _user_on(use, "battlement"):
        return "It is not on a fortification's platform."
    if any(enemies_in_range(use)):
        return ""
    world, reach = use.world, use.number("range")
    near = field.near(
        world, field.bodies(world)[use.fighter], field.enemies(world, use.fighter), reach * INCH
    )
    hidden = " The palisade hides whoever is at its foot." * bool(near)
    return f"No visible enemy is within {reach}″.{hidden}"


@ability(MISSILES, _no_missiles)
def makeshift_missiles(use: Use) -> Flow[None]:
    world = use.world
    for left in range((yield from _successes(use, "missiles", "hit")), 0, -1):
        choices = [
            field.choice(world, it, f"{field.wounds_left(world, it)} wounds left")
            for it in enemies_in_range(use)
        ]
        if not choices:
            return
        prompt = f"Pick an enemy to take D3 damage: {plural(left, 'hit')} left."
        key = yield Decision(use.seat, "target", prompt, Menu(choices), use.fighter, about=(MISSILES, 2))
        target = world.named(key)
        points = yield from roll("damage", D3, use.fighter, target)
        yield from use.wound(target, points, "Rolled a D3")


@hooks.ACTIVATION_CLOSING.on("gnarlwood.realmshaper-slopes")
def slide_off(world: World, _: int, fighter: int) -> Flow[None]:
    ground, body = field.terrain(world), field.bodies(world).get(fighter)
    if body and not ground.surface(body.spot) and any("sheer" in it.tags for it in ground.holds(body)):
        why = "It was on the Engine's stairs or walls when its activation ended."
        yield from harm.fall(world, fighter, why, "gnarlwood.realmshaper-slopes")


@hooks.PERILS.on("gnarlwood.perilous-platform")
def perilous(world: World, _: int, perils: tuple[Peril, ...], target: int, body: Body) -> tuple[Peril, ...]:
    if not stood_on(field.terrain(world), body, "summit"):
        return perils
    words = f"It stands on the Engine's top, where a falling test fails on 1 to {_PERILOUS}"
    worse = Peril("gnarlwood.perilous-platform", words, "Falls", "fall", fails_on=_PERILOUS)
    return tuple(worse if it.rule == "warcry.falling-test" else it for it in perils)


@hooks.TUMBLE.on("gnarlwood.perilous-platform")
def tumble(world: World, _: int, scatter: int, body: Body) -> int:
    """The Engine is too wide for a fall of 2″ to clear it."""
    return _TUMBLE if stood_on(field.terrain(world), body, "summit") else scatter


def sees_feature(world: World, eye: Body, feature: Placed) -> bool:
    """Whether a line from its head reaches a top corner of any part, through no other feature."""
    ground, head = field.terrain(world), (eye.x, eye.y, eye.z + eye.height)
    limit = hooks.SIGHT_LIMIT.apply(world, field.THE_TABLE, 10 * SKY)
    for corner in ((*point, part.top) for part in feature.parts for point in part.outline):
        others = (it for it in ground.around(eye.x, eye.y, *corner[:2], 0) if it.feature != feature.key)
        if under(apart(eye, Body(*corner)), limit) and not any(
            it.gate != "archway" and mat_sight.pierces(it, (head, corner)) for it in others
        ):
            return True
    return False


def blasted(world: World, key: str) -> list[int]:
    """Who is near enough to a feature to be hurt when the Engine is turned on it."""
    parts = [it for it in field.terrain(world).parts if it.feature == key]
    reach = field.card(world, POWER).numbers["range"] * INCH
    return [it for it, body in field.bodies(world).items() if any(part.beside(body, reach) for part in parts)]


def backlash(world: World, fighter: int) -> int:
    """The sides of the die that hurts the Engine's user, or 0 if none does."""
    if field.profile(world, fighter).faction not in _OLD_ONES:
        return 6
    return 0 if field.marked(world, fighter, "priest", "mystic") else 3


def _no_power(use: Use) -> str:
    if not (summit := _user_on(use, "summit")):
        return "It is not on top of a Realmshaper Engine."
    alone = list(garrison(use.world, summit.feature, "summit", field.bodies(use.world))) == [use.fighter]
    return "" if alone else "It is not alone on the top."


def _feature_choice(use: Use, feature: Placed) -> Choice:
    world = use.world
    seats = [field.seats(world)[it] for it in blasted(world, feature.key)]
    enemies = plural(seats.count(1 - use.seat), "enemy", "enemies")
    left, top, right, bottom = bounds(point for part in feature.parts for point in part.outline)
    label = capitalised(feature.name)
    hurt = [enemies] * (1 - use.seat in seats) + [f"{seats.count(use.seat)} of yours"] * (use.seat in seats)
    note = f"hurts {' and '.join(hurt) or 'nobody'}"
    return Choice(feature.key, label, note, place=((left + right) // 2, (top + bottom) // 2, 0))


@ability(POWER, _no_power, valued=False)
def power_unleashed(use: Use) -> Flow[None]:
    world, eye = use.world, field.bodies(use.world)[use.fighter]
    seen = (it for it in field.terrain(world).mat.features if sees_feature(world, eye, it))
    menu = Menu(_feature_choice(use, feature) for feature in seen)
    sides = backlash(world, use.fighter)
    prompt = "Pick the terrain feature to unleash it on." + f" Its user then takes D{sides}." * bool(sides)
    key = yield Decision(use.seat, "feature", prompt, menu, use.fighter)
    name, victims = field.feature_name(world, key), blasted(world, key)
    use.tell(f"It strikes the {name}, with {plural(len(victims), 'fighter')} near it.")
    for victim in victims:
        title, why = f"The Engine blasts {field.name(world, victim)}", f"It is by the {name}."
        yield from harm.wound_by_dice(world, victim, 1, POWER, title, why)
    if sides and field.standing(world, use.fighter):
        points = yield from roll("damage", D6 if sides == 6 else D3, target=use.fighter)
        title = f"The Engine burns {field.name(world, use.fighter)}"
        yield from harm.wound(
            world, use.fighter, points, POWER, title, f"Its user takes D{sides} damage: {points}."
        )


@hooks.DOOM.on("gnarlwood.mawpit")
def swallow(world: World, _: int, doom: Doom | None, body: Body) -> Doom | None:
    maws = () if body.z else field.terrain(world).tagged("maw")
    if any(
        it.near(body.x, body.y, body.radius) and under(it.distance(body.x, body.y), body.radius)
        for it in maws
    ):
        return Doom("gnarlwood.mawpit", "Its base is in the mawpit's mouth")
    return doom


def ripe(world: World, fighter: int, target: int, body: Body) -> bool:
    """Whether a target that stands there could be pushed into a mawpit by this fighter."""
    if field.profile(world, target).wounds >= field.profile(world, fighter).wounds:
        return False
    ground, reach = field.terrain(world), field.card(world, PIT).numbers["range"] * INCH + body.radius
    near = any(within(it.distance(body.x, body.y), reach) for it in ground.tagged("maw"))
    return near or stood_on(ground, body, "brink") is not None


def _nobody_to_push(use: Use) -> str:
    world = use.world
    if not any(
        ripe(world, use.fighter, it, field.bodies(world)[it]) for it in field.enemies(world, use.fighter)
    ):
        return "No enemy with lower Wounds is by the maw."
    return needs_action(use)


@ability(PIT, _nobody_to_push, valued=False)
def get_in_the_pit(use: Use) -> None:
    field.affect(use.world, use.fighter, c.Effect(PIT, "activation"))
    use.tell("Its next melee attack on an enemy with lower Wounds by the maw may push it in.")


def _pushes(world: World, holder: int, attack: Attack) -> bool:
    """The table has the rule too, which is what puts the ability in play."""
    return (
        holder == attack.attacker
        and attack.weapon.melee
        and attack.stood is not None
        and ripe(world, holder, attack.target, attack.stood)
    )


@hooks.SEQUELS.on(PIT)
def foresee_push(world: World, holder: int, perils: tuple[Peril, ...], attack: Attack) -> tuple[Peril, ...]:
    if not _pushes(world, holder, attack):
        return perils
    faces = min(6, max(0, 7 + attack.strike.strength - field.card(world, PIT).numbers["total"]))
    return (
        *perils,
        Peril(PIT, "It may be pushed into the maw", "Pushed into the pit", "doom", fails_on=faces),
    )


@hooks.ATTACKED.on(PIT)
def push(world: World, holder: int, attack: Attack) -> Flow[None]:
    if not _pushes(world, holder, attack):
        return
    feats.lift(world, holder, PIT)
    if field.standing(world, attack.target):
        face = yield from roll("pit", by=attack.attacker, target=attack.target)
        needed = field.card(world, PIT).numbers["total"]
        total, name = face + attack.strike.strength, field.name(world, attack.target)
        title = f"{name} is pushed into the pit" if total >= needed else f"{name} clings to the edge"
        detail = f"Rolled {face}, plus Strength {attack.strike.strength}: {total}, needing {needed}."
        world.emit(PIT, title, detail, actor=holder, throws=field.shown("The pit", (face,)))
        if total >= needed:
            yield from harm.take_down(world, attack.target, "gnarlwood.mawpit", "The maw swallows it.")
