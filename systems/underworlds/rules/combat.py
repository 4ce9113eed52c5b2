"""The Attack action and the combat sequence."""

from collections.abc import Iterable

from ecs.chance import Flow
from ecs.components import Position
from ecs.decisions import Choice, Decision, Menu, Subset
from ecs.world import World
from maps.hexes import Hex
from systems.movement import Path
from systems.underworlds.components import Effects, Fighter, Match
from systems.underworlds.field import field_of, lethal_hexes
from systems.underworlds.records import Effect, Weapon
from systems.underworlds.rules import dice, fighters, moving
from systems.underworlds.rules.coach import COACH
from systems.underworlds.rules.dice import CRITICAL, Faces, Pool, Reroller
from systems.underworlds.rules.effects import DEEDS, Deed, Use
from systems.underworlds.rules.fighters import key, name, places, seats
from systems.underworlds.rules.hands import note_deed
from systems.underworlds.rules.harm import hurt
from systems.underworlds.rules.objectives import surge
from systems.underworlds.rules.reactions import react
from systems.underworlds.rules.strikes import MELEE_RANGE, Strike, size_up, targets, ways_back
from systems.underworlds.rules.telling import face_name, report, throw
from systems.wording import plural

REROLLS = "underworlds.re-rolls"


def choose_attack(
    world: World, attacker: int, options: Iterable[tuple[Weapon, int]], charge: bool = False
) -> Flow[tuple[Weapon, int]]:
    found = {(weapon.id, key(world, foe)): (weapon, foe) for weapon, foe in options}
    menu = Menu(
        Choice(it, f"{weapon.name} at {name(world, foe)}", model=foe) for it, (weapon, foe) in found.items()
    )
    prompt = f"{name(world, attacker)}: choose the attack and its target."
    answer = yield Decision(seats(world)[attacker], "attack", prompt, menu, attacker, about=(int(charge),))
    return found[answer]


def attack_action(
    world: World, attacker: int, weapon: Weapon, target: int, charge: bool = False
) -> Flow[None]:
    """A Scything attack goes on to each other enemy that was, and still is, next to the attacker."""
    others = (
        [foe for it, foe in targets(world, attacker) if it == weapon] if "scything" in weapon.keywords else []
    )
    if "once" in weapon.keywords:
        world.update(attacker, Fighter, thrown=(*world.get(attacker, Fighter).thrown, weapon.id))
    while True:
        yield from _combat_sequence(world, attacker, weapon, target, charge)
        if not others or attacker not in places(world):
            return
        adjacent = fighters.beside(world, places(world)[attacker])
        others = [foe for foe in others if foe != target and foe in adjacent]
        if not others:
            return
        world.count("underworlds.scything")
        _, target = yield from choose_attack(world, attacker, [(weapon, foe) for foe in others], charge)


def _combat_sequence(world: World, attacker: int, weapon: Weapon, target: int, charge: bool) -> Flow[None]:
    seat, who, whom = seats(world)[attacker], name(world, attacker), name(world, target)
    world.count("underworlds.attack")
    world.count("underworlds.distance")
    COACH.teach(world, "attacking")
    if not weapon.spell:
        watching = [("friend-attacks", it, target) for it in fighters.friends(world, seat)]
        yield from react(world, watching, f"{who} is about to attack {whom}")
    strike = size_up(world, attacker, weapon, target, charge=charge)
    if "adjacent" not in strike.tags:
        world.count("underworlds.sight")
    _use_up(world, strike)
    if any(strike.supporters):
        COACH.teach(world, "support")

    attack, defence, trapped = strike.contest
    kind, ask = "casting" if weapon.spell else "attack", reroller(world, attacker, attack)
    faces = yield from dice.roll_pool(kind, attack, None, ask, False, attacker, target, weapon.name)
    score = attack.score(faces)
    saves: Faces = ()
    if score.successes or world.the(Match).tutorial:
        ask = reroller(world, target, defence, faces)
        saves = yield from dice.roll_pool("defence", defence, score, ask, trapped, target, attacker)
    result = dice.compare(score, defence.score(saves), trapped)
    report(world, strike, faces, saves, result)

    tags = set(strike.tags)
    if result == "hit":
        if weapon.spell:
            yield from spell_cast(world, seat)
        damage = strike.critical_damage if score.criticals else strike.damage
        if damage > strike.damage:
            world.count("underworlds.grievous")
        why = f"{weapon.name}{', with Grievous' if damage > strike.damage else ''}."
        killed = yield from hurt(
            world, target, damage, seat, "underworlds.damage", why, tags, strike.bounty, who
        )
        if killed:
            tags.add("kill")
    else:
        tags.add("failed")
    if result != "miss" and "kill" not in tags:
        yield from _drive_back(world, strike, 1 + strike.knockback * (result == "hit"))
    if weapon.spell:
        yield from backlash(world, attacker, faces)
    openings = [("attacked", attacker, target), ("was-attacked", target, attacker)]
    yield from react(world, openings, f"{who} has attacked {whom}", tags)


def _use_up(world: World, strike: Strike) -> None:
    """End the boosts that were for the first attack of their kind, and spend a Horn counter."""
    if strike.horn:
        fighters.take(world, strike.horn, "horn")
    if strike.cards:
        used, seat = {card.id for card in strike.cards}, seats(world)[strike.attacker]
        lasting = world.the(Effects).lasting
        world.put(
            Effects(tuple(it for it in lasting if not (it.first and it.seat == seat and it.card in used)))
        )


def reroller(world: World, fighter: int, pool: Pool, facing: Faces = ()) -> Reroller:
    def ask(faces: Faces, fresh: Faces, allowance: int, sensible: Faces) -> Flow[Faces]:
        who = name(world, fighter)
        choices = [
            Choice(
                face,
                face_name(face),
                "a success" if face in pool.hits else "a failure",
                art=f"underworlds/icons/{face}",
            )
            for face in fresh
        ]
        prompt = f"{who} may re-roll {'one die' if allowance == 1 else 'any dice'}: pick, then confirm."
        prompt = f"The attack roll is {', '.join(map(face_name, facing))}. {prompt}" if facing else prompt
        domain = Subset(choices, 0, allowance)
        picked: Faces = yield Decision(
            seats(world)[fighter], "re-roll", prompt, domain, fighter, REROLLS, sensible, sensible
        )
        if picked:
            title = f"{who} re-rolls {plural(len(picked), 'die', 'dice')}"
            detail = f"Picked up: {', '.join(map(face_name, picked))}."
            world.emit(
                "underworlds.re-roll",
                title,
                detail,
                actor=fighter,
                throws=(throw("First roll", pool, faces),),
            )
        return picked

    return ask


def drive_back_paths(
    world: World, attacker: int, target: int, length: int, origin: Hex | None = None
) -> dict[Hex, Path]:
    """Knockback carries on in the same straight line until something is in the way."""
    field, there, start = field_of(world), fighters.standing(world), places(world)[target]
    paths: dict[Hex, Path] = {}
    for to in ways_back(world, attacker, origin or places(world)[attacker], target):
        dq, dr = to[0] - start[0], to[1] - start[1]
        path: Path = (start,)
        while (
            len(path) <= length
            and to in field.beside
            and to not in field.blocked
            and there.get(to, attacker) == attacker
        ):
            paths[to] = path = (*path, to)
            to = to[0] + dq, to[1] + dr
    return paths


def _drive_back(world: World, strike: Strike, length: int) -> Flow[None]:
    attacker, target = strike.attacker, strike.target
    seat, whom = seats(world)[attacker], name(world, target)
    if strike.guard and not world.the(Match).tutorial:
        world.emit("underworlds.guard", f"{whom} holds firm", "A fighter on Guard cannot be driven back.")
        return
    paths = drive_back_paths(world, attacker, target, length)
    if not paths:
        return
    COACH.teach(world, "drive-back")
    menu = Menu([*moving.hex_choices(paths, "Drive back to here"), Choice("stay", "Do not drive back")])
    prompt = f"Click a lit hex to drive {whom} back, or leave them."
    answer = yield Decision(seat, "drive-back", prompt, menu, target, about=(attacker,))
    if answer == "stay":
        return
    path = paths[answer]
    if len(path) > 2:
        world.count("underworlds.knockback")
    world.set(target, Position(answer))
    why = "With Knockback." if len(path) > 2 else ""
    world.emit("underworlds.drive-back", f"{whom} is driven back", why, actor=target, show="move", path=path)
    openings = [("drove-back", attacker, target), ("driven-back", target, attacker)]
    yield from react(world, openings, f"{whom} has been driven back", strike.tags)
    for at in (it for it in path[1:] if it in lethal_hexes(world)):
        if target in places(world) and fighters.health(world, target) == 1:
            # It falls in this hex, and never reaches an objective further along the line.
            world.set(target, Position(at))
        yield from moving.enter_lethal(world, target, seat, pushed=True)
        if target not in places(world):
            return


def spell_cast(world: World, seat: int) -> Flow[None]:
    note_deed(world, seat, "cast")
    yield from surge(world, seat, "cast")


def backlash(world: World, wizard: int, faces: Faces) -> Flow[None]:
    if faces.count(CRITICAL) >= 2:
        why = "Backlash: two criticals in a casting roll."
        yield from hurt(world, wizard, 1, seats(world)[wizard], "underworlds.backlash", why)


def granted_attacks(world: World, use: Use, effect: Effect, fighter: int) -> list[tuple[Weapon, int]]:
    return [it for it in targets(world, fighter) if not effect.ranged or it[0].range > MELEE_RANGE]


def _granted_attack(world: World, use: Use, effect: Effect, fighter: int) -> Flow[None]:
    weapon, target = yield from choose_attack(world, fighter, granted_attacks(world, use, effect, fighter))
    yield from attack_action(world, fighter, weapon, target)


DEEDS["attack"] = Deed(_granted_attack, granted_attacks)
