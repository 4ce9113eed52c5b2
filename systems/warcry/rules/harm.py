"""Damage, being taken down, dropping treasure, and falls."""

from typing import Any

from ecs.chance import Flow
from ecs.components import TABLE
from ecs.decisions import Decision
from ecs.events import NO_SIDE, Blow
from ecs.world import World
from maps import mat_sight
from maps.mat import INCH, Body, Spot, across, inches, within
from maps.mat_terrain import Solid
from systems import falling
from systems.placing import Spots, box_round
from systems.warcry import components as c
from systems.warcry.odds import roll_damage
from systems.warcry.rules import field, hooks
from systems.warcry.rules.coach import COACH
from systems.warcry.rules.hooks import Attack


def allocate(
    world: World, fighter: int, points: int, rule: str, title: str, detail: str, by: int = 0, **shown: Any
) -> None:
    """Add damage and tell of it. `succumb` must follow. It is the doing of the fighter `by`, or else of the rule."""
    lost = min(points, field.wounds_left(world, fighter))
    source = (field.seats(world)[by], field.profile(world, by).name) if by else (NO_SIDE, rule)
    shown["blow"] = Blow(*source, lost) if lost > 0 else None
    total, before = world.get(fighter, c.Damage).points + points, field.profile(world, fighter)
    world.set(fighter, c.Damage(min(total, field.profile(world, fighter).wounds)))
    world.emit(rule, title, detail, target=fighter, pop=f"−{points}" if points else "No damage", **shown)
    if total < before.wounds and (now := field.profile(world, fighter)) != before:
        figures = "Move {}″ and Damage {}/{}.".format(now.move, *now.weapons[0].damage)
        world.emit("warcry.damage-table", f"{field.name(world, fighter)} weakens", f"It now has {figures}")


def succumb(world: World, fighter: int, attack: Attack | None = None) -> Flow[None]:
    if field.standing(world, fighter) and field.wounds_left(world, fighter) <= 0:
        why = f"Its damage has reached its {field.profile(world, fighter).wounds} Wounds."
        yield from take_down(world, fighter, "warcry.taken-down", why, attack)


def wound(
    world: World, fighter: int, points: int, rule: str, title: str, detail: str, **shown: Any
) -> Flow[None]:
    allocate(world, fighter, points, rule, title, detail, **shown)
    yield from succumb(world, fighter)


def wound_by_dice(
    world: World, fighter: int, dice: int, rule: str, title: str, why: str, by: int = 0
) -> Flow[None]:
    """So many D6 of damage, unless it is already down."""
    if field.standing(world, fighter):
        faces = yield from roll_damage("damage", dice, target=fighter)
        detail = f"{why} {dice if dice > 1 else ''}D6 damage: {' + '.join(map(str, faces))}."
        yield from wound(
            world, fighter, sum(faces), rule, title, detail, by=by, throws=field.shown("Damage", faces)
        )


def take_down(
    world: World, fighter: int, rule: str, why: str, attack: Attack | None = None, cause: str = ""
) -> Flow[None]:
    """The wounds that it still had count as damage done by the rule `cause`, or else by `rule`."""
    if fighter in field.carriers(world):
        yield from drop_treasure(world, fighter)
    spot, profile = world.get(fighter, c.At).spot, field.profile(world, fighter)
    left = field.wounds_left(world, fighter)
    blow = Blow(NO_SIDE, cause or rule, left) if left > 0 else None
    losses = list(world.the(c.Battle).losses)
    losses[field.seats(world)[fighter]] += profile.points
    world.update(TABLE, c.Battle, losses=tuple(losses))
    world.remove(fighter, c.At)
    world.set(fighter, c.Damage(profile.wounds), c.Effects())
    world.emit(
        rule,
        f"{field.name(world, fighter)} is taken down",
        why,
        blow,
        target=fighter,
        show="vanish",
        path=(spot,),
    )
    active = field.activation(world)
    if active and attack and attack.attacker == active.fighter:
        world.update(TABLE, c.Activation, kills=active.kills + 1)
    yield from hooks.FELLED.run(world, (TABLE, active.fighter) if active else (TABLE,), fighter, attack)


def drop_spots(world: World, fighter: int) -> Spots:
    """Visible, within 1″ and no higher; or, where there is no such spot, as near as can be."""
    body, ground = field.bodies(world)[fighter], field.terrain(world)
    others = [it for entity, it in field.bodies(world).items() if entity != fighter]

    def spots(reach: int) -> Spots:
        def fault(spot: Spot) -> str:
            token = Body(*spot, 1, 50)
            if spot[2] > body.z or not within(across(body, token), reach):
                return f"It is dropped within {inches(reach)} of its carrier, and no higher."
            if why := field.no_token(world, spot):
                return why
            seen = reach > INCH or mat_sight.sight(ground, body, token, others).clear
            return "" if seen else "Its carrier cannot see that spot."

        return Spots(ground, box_round(body.x, body.y, body.radius + reach), fault)

    return next(filter(None, map(spots, range(INCH, 100 * INCH, INCH // 2))))


def drop_treasure(world: World, fighter: int) -> Flow[None]:
    name, seat = field.name(world, fighter), field.seats(world)[fighter]
    prompt = f"Pick where {name} drops its treasure."
    spot = yield Decision(seat, "drop", prompt, drop_spots(world, fighter), fighter)
    world.set(field.carriers(world)[fighter], c.Treasure(spot))
    world.emit("warcry.treasure", f"{name} drops its treasure", actor=fighter)


def impact_modifier(world: World, fighter: int) -> tuple[int, tuple[str, ...]]:
    """What is added to its impact rolls, and the rules that say so."""
    return hooks.IMPACT.explain(world, (TABLE, *field.bodies(world)), 0, fighter)


def impact(world: World, fighter: int, why: str, dice: int = 1) -> Flow[None]:
    if field.standing(world, fighter):
        table = field.numbers(world).impact
        modifier, rules = impact_modifier(world, fighter)
        faces, points = yield from falling.impact(table, dice, modifier, fighter)
        for rule in rules:
            world.count(rule)
        less = "".join(f", less {-modifier} for {field.card(world, rule).name}" for rule in rules)
        title = f"{field.name(world, fighter)} lands {'hard' if points else 'safely'}"
        detail = f"{why} Impact roll {field.faces_text(faces)}{less}: {points or 'no'} damage."
        yield from wound(
            world, fighter, points, "warcry.impact", title, detail, throws=field.shown("Impact", faces)
        )


def meet_doom(world: World, fighter: int) -> Flow[None]:
    """Take a fighter down if it has stopped where nobody survives."""
    if field.standing(world, fighter) and (doom := field.doom(world, field.bodies(world)[fighter])):
        yield from take_down(world, fighter, doom.rule, f"{doom.words}.")


def deadly_near(world: World, fighter: int, body: Body) -> Solid | None:
    close = field.terrain(world).close_to(body, INCH)
    return next((it for it in close if field.deadly(world, it, fighter) and it.beside(body, INCH)), None)


def furthest_fall(world: World, fighter: int) -> int:
    return hooks.TUMBLE.apply(world, field.THE_TABLE, falling.SCATTER, field.bodies(world)[fighter])


def landings(world: World, fighter: int) -> Spots:
    space, start = field.space(world, fighter), world.get(fighter, c.At).spot
    by_rim, furthest = field.marked(world, fighter, "monster"), furthest_fall(world, fighter)
    spots = falling.landings(space, start, by_rim)
    return spots if furthest == falling.SCATTER or spots else falling.landings(space, start, by_rim, furthest)


def fall(world: World, fighter: int, why: str, rule: str = "warcry.falling", dice: int = 1) -> Flow[None]:
    """The opponent lands it lower down. `dice` is the number of impact dice."""
    if not field.standing(world, fighter):
        return
    name, start = field.name(world, fighter), world.get(fighter, c.At).spot
    spots = landings(world, fighter)
    if not spots:
        if field.terrain(world).surface(start):
            detail = f"{why} There is nowhere lower for it to land."
            world.emit("warcry.nowhere-to-land", f"{name} keeps its footing", detail, actor=fighter)
        else:
            yield from take_down(world, fighter, "warcry.nowhere-to-land", f"{why} It has nowhere to land.")
        return
    prompt = f"{name} falls. Pick where it lands."
    spot = yield COACH.before(
        world, Decision(1 - field.seats(world)[fighter], "landing", prompt, spots, fighter)
    )
    world.set(fighter, c.At(spot))
    drop = inches(start[2] - spot[2])
    world.emit(rule, f"{name} falls {drop}", why, actor=fighter, show="move", path=(start, spot), pop="Falls")
    yield from meet_doom(world, fighter)
    if falling.hurts(start[2] - spot[2]):
        yield from impact(world, fighter, f"It fell {drop}.", dice)
    if field.standing(world, fighter) and (
        solid := deadly_near(world, fighter, field.bodies(world)[fighter])
    ):
        for cause in hooks.DEADLY.explain(world, field.THE_TABLE, "deadly" in solid.types, solid, fighter)[1]:
            world.count(cause)
        why = f"It fell within 1″ of the deadly {solid.name}."
        yield from wound_by_dice(world, fighter, 1, "warcry.deadly", f"{name} is impaled", why)
