"""The abilities and reactions that every fighter has."""

from collections.abc import Iterable

from ecs.chance import Flow, roll
from ecs.components import TABLE
from ecs.world import World
from maps.mat import INCH
from systems.warcry import components as c
from systems.warcry.odds import roll_damage
from systems.warcry.rules import field, harm
from systems.warcry.rules.abilities import Use, ability, needs_action
from systems.warcry.rules.actions import bonus_action
from systems.warcry.rules.hooks import Attack
from systems.warcry.rules.reactions import reaction
from systems.wording import plural


@ability("warcry.rush", needs_action, valued=False)
def rush(use: Use) -> None:
    field.affect(use.world, use.fighter, c.Effect(use.rule, "activation", "move", use.number("move")))
    use.tell(f"+{use.number('move')} Move for this activation.")


def _cannot_rest(use: Use) -> str:
    if not use.world.get(use.fighter, c.Damage).points:
        return "It has no damage."
    return "It is within 1″ of an enemy." if field.engaging(use.world, use.fighter) else ""


@ability("warcry.respite", _cannot_rest)
def respite(use: Use) -> None:
    damage = use.world.get(use.fighter, c.Damage).points
    healed = min(damage, use.value)
    use.world.set(use.fighter, c.Damage(damage - healed))
    use.tell(f"It recovers from {healed} damage.", show="heal", pop=f"+{healed}")


@ability("warcry.onslaught", needs_action, valued=False)
def onslaught(use: Use) -> None:
    field.affect(
        use.world, use.fighter, c.Effect(use.rule, "activation", "attacks", use.number("attacks"), "melee")
    )
    use.tell(f"+{use.number('attacks')} Attacks in melee for this activation.")


def _followers(use: Use) -> Iterable[int]:
    ready = [
        it
        for it in field.friends(use.world, use.fighter)
        if field.state(use.world, it) == "ready"
        and not (field.marked(use.world, it, "monster") and use.world.get(it, c.Readiness).lost)
    ]
    return field.visible(use.world, use.fighter, ready, use.number("range"))


@ability(
    "warcry.inspiring-presence",
    targets=_followers,
    lacking="No visible friend within {range}″ has yet to activate.",
    valued=False,
)
def inspiring_presence(use: Use) -> None:
    use.world.update(TABLE, c.Activation, follower=use.target)
    use.tell(f"{field.name(use.world, use.target)} may activate straight afterwards.", target=use.target)


def _too_few_lost(use: Use) -> str:
    states = [field.state(use.world, fighter) for fighter in field.warband(use.world, use.seat)]
    return "" if 2 * states.count("down") >= len(states) else "Fewer than half of its warband are down."


@ability("warcry.reckoning", _too_few_lost)
def reckoning(use: Use) -> Flow[None]:
    use.tell(f"A bonus move of up to {use.value}″, then a bonus attack if it is within 1″ of an enemy.")
    yield from bonus_action(use.world, use.fighter, ("move",), use.value * INCH)
    if field.standing(use.world, use.fighter) and field.engaging(use.world, use.fighter):
        yield from bonus_action(use.world, use.fighter, ("attack",))


def in_melee(world: World, fighter: int, attack: Attack) -> bool:
    return attack.weapon.melee


def strike_back(world: World, attack: Attack, rule: str, points: int, why: str) -> Flow[None]:
    if field.standing(world, attack.attacker):
        title = f"{field.card(world, rule).name} {'hurts' if points else 'misses'} {field.name(world, attack.attacker)}"
        yield from harm.wound(
            world, attack.attacker, points, rule, title, f"{why}: {points} damage.", by=attack.target
        )


@reaction("warcry.counter", "targeted", in_melee)
def counter(world: World, fighter: int, attack: Attack) -> Flow[None]:
    numbers = field.card(world, "warcry.counter").numbers
    misses = len(attack.faces) - attack.hits - attack.criticals
    points = numbers["ones"] * (1 in attack.faces) + numbers["misses"] * (misses >= 2)
    why = f"{'A' if 1 in attack.faces else 'No'} 1 was rolled, and {plural(misses, 'die', 'dice')} missed"
    yield from strike_back(world, attack, "warcry.counter", points, why)


def blunt(world: World, attack: Attack, rule: str) -> Flow[None]:
    """Roll for each critical hit, to turn it into a hit."""
    if attack.criticals:
        card = field.card(world, rule)
        faces = yield from roll_damage("blunt", attack.criticals, attack.target, cause=card.name)
        turned = sum(face >= card.numbers["on"] for face in faces)
        attack.hits, attack.criticals = attack.hits + turned, attack.criticals - turned
        detail = f"Rolled {field.faces_text(faces)}: {plural(turned, 'critical hit')} turned into hits."
        title = f"{field.name(world, attack.target)}: {card.name}"
        world.emit(rule, title, detail, actor=attack.target, throws=field.shown(card.name, faces))


@reaction(
    "warcry.take-cover", "targeted", lambda _, __, it: bool(it.cover) and not it.weapon.melee, softens=True
)
def take_cover(world: World, fighter: int, attack: Attack) -> Flow[None]:
    yield from blunt(world, attack, "warcry.take-cover")


@reaction(
    "warcry.strike-them-down", "disengaging", lambda world, it, enemy: field.sight(world, it, enemy).clear
)
def strike_them_down(world: World, fighter: int, enemy: int) -> Flow[None]:
    rule, name = "warcry.strike-them-down", field.name(world, enemy)
    face = yield from roll("strike-them-down", by=fighter, target=enemy)
    needed = field.card(world, rule).numbers["on"]
    why = f"Rolled {face}, needing {needed}."
    if face >= needed:
        yield from harm.wound_by_dice(world, enemy, 1, rule, f"{name} is struck as it leaves", why, fighter)
    else:
        world.emit(rule, f"{name} slips away", why, throws=field.shown("Strike Them Down", (face,)))
