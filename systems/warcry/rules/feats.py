"""What the abilities of several warbands have in common."""

from collections.abc import Iterable

from ecs.chance import Flow
from ecs.components import Traits
from ecs.decisions import Decision, Menu
from ecs.world import World
from systems.warcry import components as c
from systems.warcry.rules import attacks, field, movement
from systems.warcry.rules.abilities import Use, enemies_in_range, needs_action
from systems.warcry.rules.actions import bonus_action


def held(world: World, fighter: int, rule: str) -> list[c.Effect]:
    return [effect for effect in world.get(fighter, c.Effects).active if effect.rule == rule]


def lift(world: World, fighter: int, rule: str) -> None:
    """End what a rule is doing to a fighter."""
    world.set(fighter, c.Effects(tuple(it for it in world.get(fighter, c.Effects).active if it.rule != rule)))


def watch_table(world: World, rule: str) -> None:
    """Give the table a rule's hooks, for an effect on whoever is in an area."""
    if rule not in (rules := world.the(Traits).rules):
        world.put(Traits((*rules, rule)))


def cannot_attack(use: Use) -> str:
    return "" if any(attacks.possible(use.world, use.fighter)) else "No enemy is visible and in range."


def cannot_charge(use: Use) -> str:
    return needs_action(use) or movement.move_barred(use.world, use.fighter)


def pick_enemy(use: Use, enemies: Iterable[int]) -> Flow[int]:
    """One of some enemies, or 0 if there are none."""
    world = use.world
    choices = [field.choice(world, it) for it in enemies]
    if not choices:
        return 0
    prompt, about = f"Pick a fighter for {use.card.name}.", (use.rule, use.value)
    return world.named((yield Decision(use.seat, "target", prompt, Menu(choices), use.fighter, about=about)))


def beside(world: World, fighter: int) -> list[int]:
    """The visible enemies within 1″."""
    return list(field.visible(world, fighter, field.enemies(world, fighter), 1))


def start_charge(use: Use) -> None:
    field.affect(use.world, use.fighter, c.Effect(use.rule, "activation", amount=use.value))
    use.tell("It strikes the next time in this activation that it ends a move within 1″ of an enemy.")


def end_charge(world: World, fighter: int, rule: str) -> Flow[Use | None]:
    """After a move action: the ability, with its target, if the charge has arrived."""
    if not field.standing(world, fighter) or not field.engaging(world, fighter):
        return None
    use = Use(world, fighter, rule, field.card(world, rule), held(world, fighter, rule)[0].amount)
    lift(world, fighter, rule)
    target = yield from pick_enemy(use, beside(world, fighter))
    return use._replace(target=target) if target else None


def graze_or_smash(use: Use) -> Flow[None]:
    """One die: 1 damage on `graze`, and the value on `full`."""
    (face,) = yield from use.roll()
    points = use.value if face >= use.number("full") else int(face >= use.number("graze"))
    yield from use.wound(use.target, points, f"Rolled {face}", (face,))


def volley(use: Use, target: int, dice: int) -> Flow[None]:
    """`damage` for each die that shows `on` or more."""
    faces = yield from use.roll(dice, target=target)
    points = use.number("damage") * sum(face >= use.number("on") for face in faces)
    yield from use.wound(target, points, f"Rolled {field.faces_text(faces)}", faces)


def gain_wild_dice(world: World, seat: int, count: int) -> None:
    field.update_pool(world, seat, wild=field.pool(world, seat).wild + count)


def needs_kill(use: Use) -> str:
    return (
        "" if use.world.the(c.Activation).kills else "Its attacks have taken nobody down in this activation."
    )


def nobody_in_range(use: Use) -> str:
    return "" if any(enemies_in_range(use)) else f"No visible enemy is within {use.number('range')}″."


def press_on(use: Use) -> Flow[None]:
    use.tell("A bonus move or a bonus attack.")
    yield from bonus_action(use.world, use.fighter, ("move", "attack"))


def climb_freely(use: Use) -> None:
    field.affect(use.world, use.fighter, c.Effect(use.rule, "activation", "free-climb"))
    use.tell("Climbing up and down costs it nothing in this activation.")


def rampage(use: Use) -> Flow[None]:
    for target in list(enemies_in_range(use)):
        yield from graze_or_smash(use._replace(target=target))
