"""Move and disengage actions, and picking treasure up on the way."""

from ecs.chance import Flow
from ecs.components import TABLE
from ecs.decisions import Choice, Decision, Menu
from ecs.world import World
from maps.mat import INCH, Body, apart, inches, to_segment, within
from maps.mat_paths import Path, Route
from systems import falling
from systems.warcry import components as c
from systems.warcry.rules import distances, field, harm, hooks, reactions
from systems.warcry.rules.moves import Moves, snags

_VERBS = {"fly": "flies", "climb": "climbs", "jump": "jumps"}
_STRIDE = 100


def move_barred(world: World, fighter: int) -> str:
    if field.bonus(world, fighter, "pinned"):
        return "It is pinned this round."
    return "An enemy is within 1″." if field.engaging(world, fighter) else ""


def disengage_barred(world: World, fighter: int) -> str:
    if not field.engaging(world, fighter):
        return "No enemy is within 1″."
    if field.bonus(world, fighter, "pinned"):
        return "It is pinned this round."
    if fighter in field.carriers(world):
        return "It carries treasure."
    enemies = (TABLE, *field.engaging(world, fighter))
    return hooks.NO_DISENGAGE.apply(world, enemies, "", fighter)


def move_action(world: World, moves: Moves, path: Path) -> Flow[None]:
    fighter, route = moves.fighter, moves.judge(path)
    for rule in hooks.MOVE.explain(world, (TABLE, fighter), field.profile(world, fighter).move, fighter)[1]:
        world.count(rule)
    drop = route.drop
    if found := (yield from _stop_for_treasure(world, moves, route)):
        treasure, first = found
        yield from travel(world, fighter, first, moves.budget)
        route = yield from _carry_on(world, moves, treasure, first, route)
        drop = max(first.drop, route.drop)
    else:
        yield from travel(world, fighter, route, moves.budget)
    yield from _land(world, fighter, drop, route.stance)
    if field.standing(world, fighter):
        yield from hooks.MOVED.run(world, (TABLE, fighter), fighter)
    if field.standing(world, fighter):
        what = f"{field.name(world, fighter)} has moved."
        yield from reactions.react(world, "moved", field.enemies(world, fighter), fighter, what)


def disengage_action(world: World, moves: Moves, path: Path) -> Flow[None]:
    fighter, route = moves.fighter, moves.judge(path)
    what = f"{field.name(world, fighter)} is about to disengage."
    yield from reactions.react(world, "disengaging", field.engaging(world, fighter), fighter, what)
    if field.standing(world, fighter):
        yield from travel(world, fighter, route, moves.budget, "warcry.disengage")
        yield from harm.meet_doom(world, fighter)


def travel(world: World, fighter: int, route: Route, budget: int, rule: str = "warcry.move") -> Flow[None]:
    """Take a fighter along a judged route, stopping for whatever hurts it on the way."""
    name, done = field.name(world, fighter), 0
    modes = [mode for mode in _VERBS if any(leg[0] == mode for leg in route.path)]
    for snag in snags(world, fighter, route):
        here = world.get(fighter, c.At).spot
        world.set(fighter, c.At(snag.spot))
        passed = list(route.spots(done, snag.leg))[1:]
        world.emit(rule, "", actor=fighter, show="move", path=(here, *passed, snag.spot))
        done = snag.leg
        if (active := field.activation(world)) and active.fighter == fighter:
            world.update(TABLE, c.Activation, marks=(*active.marks, snag.rule))
        yield from harm.wound_by_dice(
            world, fighter, 1, snag.rule, f"{name} is hurt on the way", f"{snag.words}."
        )
        if not field.standing(world, fighter):
            return
    path = (world.get(fighter, c.At).spot, *list(route.spots(done))[1:])
    world.set(fighter, c.At(route.end))
    for mode in modes:
        world.count(f"warcry.{mode}")
    verb = "disengages" if rule == "warcry.disengage" else _VERBS[modes[0]] if modes else "moves"
    where = field.whereabouts(world, field.bodies(world)[fighter])
    words = distances.told(route) or "No distance"
    total = "," if words.endswith(f" {inches(route.cost)}") else f": {inches(route.cost)}"
    detail = f"{words}{total} of {inches(budget)}. It is now {where}."
    world.emit(rule, f"{name} {verb}", detail, actor=fighter, show="move", path=path)
    yield from hooks.TRAVELLED.run(world, field.THE_TABLE, fighter, route)


def _land(world: World, fighter: int, drop: int, stance: str) -> Flow[None]:
    yield from harm.meet_doom(world, fighter)
    if falling.hurts(drop):
        yield from harm.impact(world, fighter, f"It jumped down {inches(drop)}.")
    if stance == "falling" and field.standing(world, fighter):
        solid = field.terrain(world).beneath(field.bodies(world)[fighter])
        if solid and "unscalable" in solid.types:
            why = f"It ended its action on the unscalable {solid.name}."
            yield from harm.impact(world, fighter, why)
            yield from harm.fall(world, fighter, why, "warcry.unscalable")
        else:
            yield from harm.fall(
                world, fighter, "It ended its move with nothing under the centre of its base."
            )
    elif field.standing(world, fighter) and field.overhangs(world, fighter, world.get(fighter, c.At).spot):
        why = "A monster needs a surface under its whole base."
        yield from harm.fall(world, fighter, why, "warcry.monster-footing")


def may_carry(world: World, fighter: int) -> bool:
    return fighter not in field.carriers(world) and not field.marked(world, fighter, "beast", "monster")


def treasure_on(
    world: World, moves: Moves, route: Route, left: tuple[int, ...] = ()
) -> tuple[int, Route] | None:
    """The first treasure that a route comes within 1″ of, bar those `left`, and the route as far as that."""
    if not may_carry(world, moves.fighter):
        return None
    spots = list(route.spots())
    legs = [(*a[:2], *b[:2]) for a, b in zip(spots, [*spots[1:], route.end], strict=True)]
    close = {
        entity: Body(*token.spot)
        for entity, token in field.loose_treasure(world).items()
        if entity not in left
        and any(within(to_segment(token.x, token.y, *leg), INCH + moves.body.radius) for leg in legs)
    }
    for cost in (*range(0, int(route.cost), _STRIDE), route.cost + 1) if close else ():
        part = moves.space.judge(
            route.start, moves.space.shortened(route, cost) if cost else (), moves.budget
        )
        there = moves.body.at(part.end)
        for entity, token in close.items():
            if not part.fault and part.stance != "falling" and within(apart(there, token), INCH):
                return entity, part
    return None


def _stop_for_treasure(world: World, moves: Moves, route: Route) -> Flow[tuple[int, Route] | None]:
    left: tuple[int, ...] = ()
    while found := treasure_on(world, moves, route, left) if field.loose_treasure(world) else None:
        note = f"Move becomes {inches(field.laden(world, field.move(world, moves.fighter)))}"
        menu = Menu([Choice("yes", "Pick it up", note), Choice("no", "Leave it")])
        what = "another treasure" if left else "treasure"
        prompt = f"{field.name(world, moves.fighter)} comes within 1″ of {what}. Pick it up?"
        answer = yield Decision(field.seats(world)[moves.fighter], "pick-up", prompt, menu, moves.fighter)
        if answer == "yes":
            return found
        left = (*left, found[0])
    return None


def _carry_on(world: World, moves: Moves, treasure: int, first: Route, whole: Route) -> Flow[Route]:
    """Pick treasure up, and go on with what is left of a Move that is now shorter."""
    fighter, name = moves.fighter, field.name(world, moves.fighter)
    if not field.standing(world, fighter):
        return first
    budget = min(moves.budget, field.laden(world, moves.allowance))
    world.update(treasure, c.Treasure, carrier=fighter)
    detail = f"Its Move is now {inches(budget)}, and it cannot fly or disengage."
    world.emit("warcry.treasure", f"{name} picks up treasure", detail, actor=fighter, pop="Treasure")
    left = Moves(world, fighter, int(budget - first.cost), goal=moves.goal)
    if first.end == whole.end or left.budget < _STRIDE:
        return first
    done = len(first.path) - (first.path != whole.path[: len(first.path)])
    rest = left.judge(whole.path[done:])
    if rest.fault:
        left = Moves(world, fighter, left.budget)
        prompt = f"{name} has {inches(left.budget)} of its move left. Pick where it ends."
        rest = left.judge((yield Decision(field.seats(world)[fighter], "carry-on", prompt, left, fighter)))
    if rest.path:
        yield from travel(world, fighter, rest, left.budget)
        return rest
    return first
