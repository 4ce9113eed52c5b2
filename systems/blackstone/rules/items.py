"""What discovery and resource cards do."""

from __future__ import annotations

from ecs.chance import Flow, without
from ecs.decisions import Answer, Choice
from ecs.world import World
from systems.blackstone.components import ActivationDice, ThisTurn, Wounds
from systems.blackstone.rules.action import HIGHEST, Action
from systems.blackstone.rules.asking import agrees
from systems.blackstone.rules.belongings import discard
from systems.blackstone.rules.harm import ease_grievous, heal
from systems.blackstone.rules.moments import ACTIONS, ATTACKING, DEFENDING, REROLLED
from systems.blackstone.rules.shots import Shot
from systems.blackstone.rules.state import (
    card_name,
    cards_of,
    dice_of,
    grant,
    has_rule,
    library,
    spent,
    standing,
    title_of,
)

DRESSING, STIMULANT, SURGERY = "item.field-dressing", "item.stimulant", "item.surgical-kit"
TARGETER, PLATE, SENSOR = "item.targeter", "item.armour-plate", "item.tremor-sensor"
REPORT = "ambull.xenologists-report"
_DRESSING_HEALS = 2


def _use_up(world: World, explorer: int, rule: str) -> None:
    items = library(world).items
    discard(world, explorer, next(card for card in cards_of(world, explorer) if items[card].rule == rule))


def _dress_wounds(world: World, explorer: int) -> None:
    _use_up(world, explorer, DRESSING)
    heal(world, explorer, _DRESSING_HEALS, DRESSING, "Uses up a Field Dressing.")


@ACTIONS.on(DRESSING)
def field_dressing(world: World, explorer: int, actions: tuple[Action, ...], _: int) -> tuple[Action, ...]:
    barred = "" if world.get(explorer, Wounds).light else "no wound to heal"
    note = f"discard: heal {_DRESSING_HEALS} wounds"
    action = Action(
        "field-dressing",
        title_of(DRESSING),
        DRESSING,
        0,
        note,
        lambda *_: _dress_wounds(world, explorer),
        barred=barred,
    )
    return (*actions, action)


@ACTIONS.on(STIMULANT)
def stimulant(world: World, explorer: int, actions: tuple[Action, ...], _: int) -> tuple[Action, ...]:
    def options(paid: int) -> dict[Answer, str]:
        return {value: f"Turn the {value}" for value in sorted(dice_of(world, explorer)) if value < HIGHEST}

    def perform(paid: int, value: Answer) -> None:
        _use_up(world, explorer, STIMULANT)
        world.update(explorer, ActivationDice, values=(*without(dice_of(world, explorer), (value,)), HIGHEST))
        title = f"{card_name(world, explorer)} takes a Stimulant"
        world.emit(STIMULANT, title, f"A {value} becomes a {HIGHEST}.", actor=explorer, pop="Stimulant")

    note = f"discard: turn a die to {HIGHEST}"
    return (
        *actions,
        Action(
            "stimulant",
            title_of(STIMULANT),
            STIMULANT,
            0,
            note,
            perform,
            picks="option",
            targets=options,
            no_target="no die to turn",
        ),
    )


@ATTACKING.on(REPORT)
def xenologists_report(world: World, explorer: int, shot: Shot) -> Shot:
    quarry = has_rule(world, shot.target, "ambull.hunted")
    return shot._replace(reroll=REPORT) if quarry and not shot.reroll else shot


@ATTACKING.on(TARGETER, timing=1)
def targeter(world: World, explorer: int, shot: Shot) -> Shot:
    return (
        shot if shot.reroll or has_rule(world, explorer, spent(TARGETER)) else shot._replace(reroll=TARGETER)
    )


@DEFENDING.on(PLATE, timing=1)
def armour_plate(world: World, explorer: int, shot: Shot) -> Shot:
    if shot.defence_reroll or has_rule(world, explorer, spent(PLATE)):
        return shot
    return shot._replace(defence_reroll=PLATE)


@REROLLED.on(TARGETER)
@REROLLED.on(PLATE)
def once_a_turn(world: World, explorer: int, rule: str) -> None:
    if rule in (TARGETER, PLATE):
        grant(world, explorer, spent(rule), ThisTurn)


def sensor_reroll(world: World, hostile: int, behaviour: str) -> Flow[bool]:
    """Whether the holder of the Tremor Sensor has a behaviour roll made again."""
    for explorer in standing(world) if has_rule(world, hostile, "ambull.hunted") else ():
        if has_rule(world, explorer, SENSOR) and not has_rule(world, explorer, spent(SENSOR)):
            prompt = f"The Ambull rolled {title_of(f'behaviour.{behaviour}')}. Use the Tremor Sensor?"
            yes = Choice("yes", "Make it roll again", "once in a combat")
            if (
                yield from agrees(
                    world, explorer, "sensor", prompt, yes, "Let it stand", routine="reroll", about=behaviour
                )
            ):
                grant(world, explorer, spent(SENSOR))
                world.emit(
                    SENSOR,
                    f"{card_name(world, explorer)} uses the Tremor Sensor",
                    "The Ambull rolls again.",
                    actor=explorer,
                )
                return True
    return False


def use_surgical_kits(world: World, explorer: int) -> Flow[None]:
    while has_rule(world, explorer, SURGERY) and world.get(explorer, Wounds).grievous:
        yes = Choice("yes", "Use it", "a grievous wound becomes a wound", art="icons/surgical-kit")
        prompt = f"{card_name(world, explorer)} may use up a Surgical Kit."
        if not (yield from agrees(world, explorer, "surgery", prompt, yes, "Keep it")):
            return
        _use_up(world, explorer, SURGERY)
        ease_grievous(world, explorer, SURGERY, "Uses up a Surgical Kit.")


def use_field_dressings(world: World, explorer: int) -> Flow[None]:
    while has_rule(world, explorer, DRESSING) and world.get(explorer, Wounds).light:
        yes = Choice("yes", "Use it", f"heal up to {_DRESSING_HEALS} wounds", art="icons/field-dressing")
        prompt = f"{card_name(world, explorer)} may use up a Field Dressing."
        if not (yield from agrees(world, explorer, "dressing", prompt, yes, "Keep it")):
            return
        _dress_wounds(world, explorer)
