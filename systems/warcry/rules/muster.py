"""Before the battle: attacker and defender, battle groups, the battleplan and deployment."""

from collections.abc import Callable, Sequence

from ecs.chance import Draw, Flow
from ecs.components import TABLE, Traits
from ecs.decisions import Choice, Decision, Menu, Subset
from ecs.steps import step
from ecs.world import World
from maps.mat import HALF_INCH, INCH, Mat, Spot, inches, to_segment, under, within
from maps.mat_paths import HIGH
from systems.placing import Box, Spots
from systems.warcry import components as c
from systems.warcry.records import GROUPS, Deployment, Group, Zone
from systems.warcry.rules import field, hooks
from systems.warcry.rules.rounds import roll_off

_CARD = Mat()
"""The mat that deployment maps are drawn for."""


def fitting_victories(world: World) -> tuple[str, ...]:
    high = not under(field.terrain(world).levels[-1], HIGH)
    return tuple(rule for rule in world.the(c.Library).victories if high or rule != "warcry.higher-ground")


def _drawn(kind: str, deck: Sequence[str]) -> Flow[str]:
    card: str = (yield Draw(kind, tuple(deck)))[0] if len(deck) > 1 else next(iter(deck), "")
    return card


@step("warcry.muster")
def muster(world: World) -> Flow[None]:
    yield from hooks.TERRAIN_SET.run(world, field.THE_TABLE)
    library = world.the(c.Library)
    deployment = yield from _drawn("deployment", list(library.deployments))
    victory = yield from _drawn("victory", fitting_victories(world))
    twist = yield from _drawn("twist", library.twists)
    world.put(c.Plan(deployment, victory, twist))
    world.put(Traits((*world.the(Traits).rules, *filter(None, (victory, twist)))))
    world.emit("warcry.deployment", f"Deployment: {library.deployments[deployment].name}")
    for label, rule in (("Victory", victory), ("Twist", twist)):
        if rule:
            world.emit(rule, f"{label}: {library.cards[rule].name}", library.cards[rule].full_text)
    winner = yield from roll_off(world, "to pick the attacker")
    menu = Menu(
        [Choice("attack", "Attack", "deploys first"), Choice("defend", "Defend", "places the centre token")]
    )
    role = yield Decision(winner, "role", f"{library.names[winner]}: attack, or defend?", menu)
    attacker = winner if role == "attack" else 1 - winner
    world.update(TABLE, c.Plan, attacker=attacker)
    world.emit("warcry.battleplan", f"{library.names[attacker]} attack")
    world.queue(("warcry.groups", 1 - attacker), ("warcry.groups", attacker), "warcry.sides")


@step("warcry.groups")
def groups(world: World, seat: int) -> Flow[None]:
    left = sorted(field.warband(world, seat), key=lambda fighter: -field.profile(world, fighter).points)
    shared = list(GROUPS)
    for monster in [it for it in left if field.marked(world, it, "monster")][:1]:
        shared.remove((yield from _group_monster(world, seat, monster)))
        left.remove(monster)
    for index, group in enumerate(shared):
        among = len(shared) - index
        choices = [field.choice(world, it, field.profile(world, it).name) for it in left]
        dealt = tuple(choice.value for choice in choices[::among])
        domain = Subset(choices, len(left) // among, len(dealt))
        planned = tuple(field.key(world, it) for it in left if world.get(it, c.Fighter).group == group)
        dealt = planned if planned and not domain.refusal(planned) else dealt
        size = str(domain.least) if domain.least == domain.most else f"{domain.least} or {domain.most}"
        prompt = f"{field.warband_name(world, seat)}: pick {size} fighters for the {group.capitalize()}."
        if among > 1:
            dealt = yield Decision(
                seat, "group", prompt, domain, routine="warcry.groups", default=dealt, about=group
            )
        members = [fighter for fighter in left if field.key(world, fighter) in dealt]
        for fighter in members:
            left.remove(fighter)
            world.update(fighter, c.Fighter, group=group)
            world.set(fighter, c.Reserve(round_due(world, seat, group)))
        title = f"The {group.capitalize()} of {field.warband_name(world, seat)}"
        world.emit("warcry.battle-groups", title, ", ".join(field.name(world, it) for it in members) + ".")


def _group_monster(world: World, seat: int, monster: int) -> Flow[Group]:
    name, due = field.name(world, monster), {group: round_due(world, seat, group) for group in GROUPS}
    menu = Menu(Choice(group, group.capitalize(), f"from round {due[group]}") for group in GROUPS)
    usual = world.get(monster, c.Fighter).group or min(GROUPS, key=lambda group: due[group])
    prompt = f"Pick the battle group that {name} fills by itself."
    group: Group = yield Decision(seat, "monster-group", prompt, menu, routine="warcry.groups", default=usual)
    world.update(monster, c.Fighter, group=group)
    world.set(monster, c.Reserve(due[group]))
    world.emit(
        "warcry.monster-deployment",
        f"The {group.capitalize()} of {field.warband_name(world, seat)}",
        f"{name}.",
    )
    return group


def _deployment(world: World) -> Deployment:
    return world.the(c.Library).deployments[world.the(c.Plan).deployment]


def round_due(world: World, seat: int, group: Group) -> int:
    return _deployment(world).round_of(group, seat == world.the(c.Plan).attacker)


def zone_line(world: World, group: Group, turned: bool) -> Box:
    return line_on(field.terrain(world).mat, _deployment(world).zone(group), turned)


def line_on(mat: Mat, zone: Zone, turned: bool) -> Box:
    """The ends of the edge that a group deploys by; for a point, both the same."""
    ends = []
    for x, y in (zone.at, zone.to or zone.at):
        x, y = x * INCH * mat.width / _CARD.width, y * INCH * mat.depth / _CARD.depth
        ends += [round(mat.width - x if turned else x), round(mat.depth - y if turned else y)]
    return ends[0], ends[1], ends[2], ends[3]


def territory_edge(mat: Mat, plan: Deployment) -> int:
    """Where the defender's territory ends, from the left edge."""
    return round(plan.territory * INCH * mat.width / _CARD.width)


def _pick_sides(world: World) -> Flow[int]:
    """The seat whose deployment map is turned round. In a siege the defender has the territory."""
    if _deployment(world).territory:
        return world.the(c.Plan).attacker
    winner = yield from roll_off(world, "to pick deployment zones")
    choices = [
        Choice("plain", "Side A", "the zones marked A"),
        Choice("turned", "Side B", "the zones marked B"),
    ]
    prompt = f"{field.warband_name(world, winner)}: pick your deployment zones."
    side = yield Decision(winner, "side", prompt, Menu(choices))
    return winner if side == "turned" else 1 - winner


@step("warcry.sides")
def sides(world: World) -> Flow[None]:
    world.update(TABLE, c.Plan, turned=(yield from _pick_sides(world)))
    attacker = world.the(c.Plan).attacker
    order = [
        fighter
        for group in GROUPS
        for seat in (attacker, 1 - attacker)
        for fighter in field.warband(world, seat)
        if world.get(fighter, c.Fighter).group == group and world.get(fighter, c.Reserve).round == 1
    ]
    world.queue(*(("warcry.deploy", fighter) for fighter in order), "warcry.set-up", "warcry.initiative")


def safe_spots(world: World, fighter: int, box: Box, outside: Callable[[Spot], str]) -> Spots:
    """Where a fighter can be set up within some bounds. Nobody is ever set up on a pit."""
    space = field.space(world, fighter)

    def fault(spot: Spot) -> str:
        why = outside(spot) or space.no_footing(spot)
        return why or ("Nobody is set up on a pit." if field.doom(world, space.body(spot)) else "")

    return Spots(space.terrain, box, fault)


def deployment_spots(world: World, fighter: int) -> Spots:
    """Wholly within 3″ of its group's point or edge; or, if that is full, as near as can be."""
    group = world.get(fighter, c.Fighter).group or GROUPS[0]
    line = zone_line(world, group, field.seats(world)[fighter] == world.the(c.Plan).turned)
    radius, usual = field.space(world, fighter).build.radius, field.numbers(world).deployment * INCH
    part, spare = ("Part of its", 2 * radius) if field.marked(world, fighter, "monster") else ("Its whole", 0)

    def spots(reach: int) -> Spots:
        def outside(spot: Spot) -> str:
            inside = within(to_segment(spot[0], spot[1], *line) + radius - spare, reach)
            return "" if inside else f"{part} base must be within {inches(reach)} of its deployment zone."

        xs, ys, far = sorted(line[::2]), sorted(line[1::2]), reach + spare // 2
        return safe_spots(world, fighter, (xs[0] - far, ys[0] - far, xs[1] + far, ys[1] + far), outside)

    return next(filter(None, map(spots, range(usual, 100 * INCH, HALF_INCH))), spots(usual))


@step("warcry.deploy")
def deploy(world: World, fighter: int, rule: str = "warcry.deployment") -> Flow[None]:
    name, group = field.name(world, fighter), (world.get(fighter, c.Fighter).group or "").capitalize()
    if spots := deployment_spots(world, fighter):
        prompt = f"Set up {name}, of the {group}."
        spot = yield Decision(
            field.seats(world)[fighter], "deploy", prompt, spots, fighter, "warcry.deployment"
        )
        world.remove(fighter, c.Reserve)
        world.set(fighter, c.At(spot))
        verb = "deploys" if rule == "warcry.deployment" else "arrives"
        world.emit(rule, f"{name} {verb}", actor=fighter, show="appear", path=(spot,))


@step("warcry.arrive")
def arrive(world: World, fighter: int) -> Flow[None]:
    yield from hooks.ARRIVING.run(world, field.THE_TABLE, fighter)
    if world.get(fighter, c.Reserve).round <= world.the(c.Battle).round:
        yield from deploy(world, fighter, "warcry.reserves")


@step("warcry.set-up")
def set_up(world: World) -> Flow[None]:
    yield from hooks.SET_UP.run(world, (TABLE, *field.bodies(world)))
