"""The attack action, and the dangers of being attacked where one stands."""

from collections.abc import Iterator

from ecs.chance import Flow
from ecs.components import TABLE
from ecs.events import Luck
from ecs.world import World
from maps.mat import HALF_INCH, INCH, Body, apart, inches, within
from maps.mat_paths import SKY
from systems import falling
from systems.combat import luck
from systems.warcry import components as c
from systems.warcry.odds import Strike, roll_attack, spread
from systems.warcry.records import MELEE_REACH, Weapon
from systems.warcry.rules import field, harm, hooks, reactions
from systems.warcry.rules.coach import COACH
from systems.warcry.rules.hooks import Attack, Peril
from systems.wording import plural


def barred(world: World, fighter: int, weapon: Weapon, target: int, body: Body | None = None) -> str:
    """Why it cannot attack a target with a weapon, from where it is or from where it might be."""
    body = body or field.bodies(world)[fighter]
    if target not in field.enemies(world, fighter):
        return "The target must be an enemy on the battlefield."
    there = field.bodies(world)[target]
    gap = apart(body, there)
    if why := hooks.NO_ATTACK.apply(world, (fighter,), "", target):
        return why
    if not within(hooks.RANGE.apply(world, (fighter,), gap, body, there), weapon.range * INCH):
        return f"It is {inches(gap + 49)} away, and the range is {weapon.reach}."
    if weapon.least and within(gap, weapon.least * INCH):
        return f"It is too close: the range is {weapon.reach}."
    if not within(gap, INCH) and field.engaging(world, fighter, body):
        return "An engaged fighter must attack an enemy within 1″."
    point_blank = not weapon.least and within(gap, MELEE_REACH * INCH)
    if not weapon.melee and not point_blank and field.near(world, there, field.friends(world, fighter), INCH):
        return "A missile cannot be aimed at an enemy within 1″ of a friend."
    return "" if field.sight(world, fighter, target, body).clear else "It is not visible."


def possible(world: World, fighter: int, body: Body | None = None) -> Iterator[tuple[Weapon, int]]:
    body = body or field.bodies(world)[fighter]
    for weapon in field.profile(world, fighter).weapons:
        reach = weapon.range * INCH + SKY * bool(hooks.RANGE.handlers(world, (fighter,)))
        for target in field.near(world, body, field.enemies(world, fighter), reach):
            if not barred(world, fighter, weapon, target, body):
                yield weapon, target


def declare(world: World, fighter: int, weapon: Weapon, target: int, body: Body | None = None) -> Attack:
    """An attack with every modifier in force. It changes nothing, so the odds use it too."""
    body = body or field.bodies(world)[fighter]
    cover = field.cover(world, body, field.bodies(world)[target])
    extra = field.bonus(world, fighter, "damage", weapon)
    strike = Strike(
        max(1, weapon.attacks + field.bonus(world, fighter, "attacks", weapon)),
        max(1, weapon.strength + field.bonus(world, fighter, "strength", weapon)),
        field.toughness(world, target, bool(cover)),
        *(max(min(1, damage), damage + extra) for damage in weapon.damage),
    )
    strike = hooks.STRIKE.apply(world, (TABLE, fighter, target), strike, fighter, target, weapon, body)
    if field.bonus(world, target, "no-criticals"):
        strike = strike._replace(critical_on=7)
    return Attack(fighter, target, weapon, strike, cover, field.bodies(world)[target])


def describe(attack: Attack) -> str:
    strike = attack.strike
    cover = f" (with cover: {attack.cover.words})" if attack.cover else ""
    words = (
        f"Strength {strike.strength} against Toughness {strike.toughness}{cover}, so {strike.hit_on}+ hits."
    )
    if strike.critical_on > 6:
        return f"{words} Critical hits count as hits."
    return words if strike.critical_on == 6 else f"{words} {strike.critical_on}+ is a critical hit."


def perils(world: World, target: int, body: Body | None = None) -> tuple[Peril, ...]:
    body, ground = body or field.bodies(world)[target], field.terrain(world)
    found: tuple[Peril, ...] = ()
    if body.z and not field.marked(world, target, "fly"):
        if not ground.surface(body.spot):
            if any(solid.steady for solid in ground.holds(body)):
                found = (
                    Peril(
                        "warcry.falling-test", "It is part of the way up a ladder or stairs", "Falls", "fall"
                    ),
                )
        elif ground.edge_near(body, HALF_INCH):
            found = (Peril("warcry.falling-test", "It stands within ½″ of an open edge", "Falls", "fall"),)
    return hooks.PERILS.apply(world, field.THE_TABLE, found, target, body)


def attack_action(world: World, fighter: int, weapon: Weapon, target: int) -> Flow[Attack]:
    attack = declare(world, fighter, weapon, target)
    dangers = perils(world, target)
    what = f"{field.name(world, fighter)} attacks {field.name(world, target)}"
    about = field.key(world, fighter), weapon.name
    chosen = yield from reactions.offer(world, "targeted", [target], attack, f"{what}.", about)
    attack.faces, attack.hits, attack.criticals = yield from roll_attack(
        attack.strike, fighter, target, weapon.name
    )
    fortune = _luck_of(world, attack)
    if not chosen:
        rolled = f"{what} and rolls {field.faces_text(attack.faces)}."
        chosen = yield from reactions.offer(world, "rolled", [target], attack, rolled, (*about, attack.faces))
    if chosen and chosen.reaction.softens:
        yield from chosen.reaction.act(world, target, attack)
    _deal(world, attack, what, fortune)
    yield from harm.succumb(world, target, attack)
    if chosen and not chosen.reaction.softens:
        yield from chosen.reaction.act(world, target, attack)
    for peril in dangers:
        if field.standing(world, target) and (attack.criticals or not peril.needs_critical):
            yield from face_peril(world, target, peril)
    yield from hooks.ATTACKED.run(world, (TABLE, fighter), attack)
    spent = ("", weapon.name, "melee" if weapon.melee else "")
    kept = (
        it for it in world.get(fighter, c.Effects).active if it.until != "attack" or it.weapon not in spent
    )
    world.set(fighter, c.Effects(tuple(kept)))
    yield from reactions.react(world, "struck", [target], attack, f"{what}.")
    return attack


def _luck_of(world: World, attack: Attack) -> Luck | None:
    """The roll against its odds, before a reaction softens it. It is worked out only if a journal will keep it."""
    if world.events is None:
        return None
    left, seats = max(0, field.wounds_left(world, attack.target)), field.seats(world)
    chances = ((min(left, damage), chance) for (damage, _), chance in spread(attack.strike).items())
    rolled = min(left, attack.strike.damage(attack.hits, attack.criticals))
    return luck(seats[attack.attacker], seats[attack.target], rolled, chances)


def _deal(world: World, attack: Attack, title: str, fortune: Luck | None) -> None:
    if attack.cover:
        world.count(attack.cover.rule)
    points = attack.strike.damage(attack.hits, attack.criticals)
    results = f"{plural(attack.hits, 'hit')} and {plural(attack.criticals, 'critical')}"
    detail = f"{attack.weapon.name}. {describe(attack)} Rolled {field.faces_text(attack.faces)}: {results}"
    shown = {"actor": attack.attacker, "show": "attack", "throws": field.shown("Attack", attack.faces)}
    detail = f"{detail}, {points} damage."
    harm.allocate(
        world,
        attack.target,
        points,
        "warcry.attack",
        title,
        detail,
        by=attack.attacker,
        luck=fortune,
        **shown,
    )


def face_peril(world: World, fighter: int, peril: Peril) -> Flow[None]:
    if peril.result == "fall":
        COACH.teach(world, "falling", fighter)
    face, failed = yield from falling.falling_test(peril.fails_on, fighter)
    name = field.name(world, fighter)
    needed = "a 1" if peril.fails_on == 1 else f"1 to {peril.fails_on}"
    detail = f"{peril.words}. Rolled {face}; {needed} fails."
    title = f"{name} loses its footing" if failed else f"{name} holds steady"
    world.emit(peril.rule, title, detail, actor=fighter, throws=field.shown("Footing", (face,)))
    if not failed:
        return
    if peril.result == "fall":
        yield from harm.fall(world, fighter, "It failed a falling test.")
    elif peril.result == "doom":
        yield from harm.take_down(world, fighter, "warcry.taken-down", f"{peril.label}.", cause=peril.rule)
    else:
        title = f"{name} is mangled"
        yield from harm.wound_by_dice(world, fighter, peril.dice, peril.rule, title, f"{peril.label}.")
