"""Wounds: taking them, falling to them, and healing them."""

from typing import Any

from ecs.chance import Flow
from ecs.components import TABLE, Model, Position, Traits
from ecs.decisions import Choice
from ecs.events import NO_SIDE, Blow
from ecs.hooks import traits
from ecs.world import World
from systems.blackstone.components import ActivationDice, Deeds, Out, ThisTurn, Track, Wounds
from systems.blackstone.rules.asking import agrees
from systems.blackstone.rules.belongings import clear_covered_dice, drop_eggs
from systems.blackstone.rules.dice import CRITICAL, trait_roll
from systems.blackstone.rules.inspiration import note_kill
from systems.blackstone.rules.moments import DAMAGED, SLAIN
from systems.blackstone.rules.state import (
    at,
    card_name,
    card_of,
    counters,
    damage,
    eggs_of,
    explorer_card,
    figures,
    free_slots,
    has_rule,
    in_play,
    is_explorer,
    name,
    numbers,
    profile,
    spent,
    wounds_left,
)
from systems.wording import plural

WOUND, GRIEVOUS = 1, 2
HARMS = ("no harm", "a wound", "a grievous wound")

Worth = tuple[int, int, int]


def worth_on(world: World, model: int) -> Worth:
    """What each harm counts as, in wounds. On a hostile, it is no more than the wounds that it has left."""
    grievous = numbers(world).grievous_damage
    left = grievous if is_explorer(world, model) else wounds_left(world, model)
    return 0, min(1, left), min(grievous, left)


def _blow(world: World, model: int, harm: int, by: int, hazard: str) -> Blow:
    wounds = worth_on(world, model)[harm]
    if not by:
        return Blow(NO_SIDE, hazard, wounds)
    source = name(world, by) if is_explorer(world, by) else profile(world, by).name
    return Blow(world.get(by, Model).side, source, wounds)


def hurt(world: World, model: int, harm: int, rule: str, title: str, detail: str, **event: Any) -> Flow[None]:
    """Harm that does not come from an attack, and so allows no defence roll."""
    yield from inflict(world, model, harm, rule, title, detail, **event)
    yield from after_damage(world, model)


def inflict(
    world: World, model: int, harm: int, rule: str, title: str, detail: str, weapon: str = "", **event: Any
) -> Flow[None]:
    """Place a counter and tell of it. The event's `actor`, if an explorer, is credited with a kill."""
    card, explorer = card_of(world, model), is_explorer(world, model)
    wounds, blow = world.get(card, Wounds), _blow(world, model, harm, event.get("actor", 0), rule)
    overflows = explorer and counters(world, card) >= explorer_card(world, card).slots
    if not overflows:
        world.set(card, Wounds(wounds.light + (harm == WOUND), wounds.grievous + (harm == GRIEVOUS)))
    elif harm == GRIEVOUS and wounds.light:
        world.set(card, Wounds(wounds.light - 1, wounds.grievous + 1))
    event.setdefault("pop", "Grievous wound" if harm == GRIEVOUS else "Wound")
    world.emit(rule, title, detail, blow, target=model, **event)

    if overflows:
        take_out_of_action(world, model, "Hurt with every space on the card already covered.")
    elif explorer:
        if free_slots(world, card) < 0:
            drop_eggs(world, card, 1, at(world, model), "The wound needs its space.")
        yield from clear_covered_dice(world, card)
    elif not wounds_left(world, model):
        yield from slay(world, model, event.get("actor", 0), weapon)


def after_damage(world: World, model: int) -> Flow[None]:
    if in_play(world, model) and not is_explorer(world, model):
        yield from DAMAGED.run(world, (model,))


def take_out_of_action(world: World, model: int, why: str, rule: str = "blackstone.out-of-action") -> None:
    explorer, position = card_of(world, model), world.find(model, Position)
    for figure in figures(world, explorer):
        world.remove(figure, Position)
    used = tuple(rule for rule in traits(world, explorer) if rule.startswith(spent("")))
    world.set(explorer, Out(), ActivationDice(), Traits(used))
    world.update(explorer, Deeds, falls=world.get(explorer, Deeds).falls + 1)
    if track := world.find(TABLE, Track):
        done, waiting = (
            tuple(card for card in cards if card != explorer) for cards in (track.done, track.waiting)
        )
        world.put(Track(done, 0 if track.now == explorer else track.now, waiting))
    title, path = f"{card_name(world, explorer)} is out of action", (position.at,) if position else ()
    world.emit(rule, title, why, actor=model, show="vanish", path=path, art="icons/skull")
    if position and (eggs := eggs_of(world, explorer)):
        drop_eggs(world, explorer, eggs, position.at, "Out of action.")


def slay(world: World, hostile: int, attacker: int, weapon: str) -> Flow[None]:
    position = world.find(hostile, Position)
    detail = f"{damage(world, hostile)} damage against Wounds {profile(world, hostile).wounds}."
    world.remove(hostile, Position, Traits, ThisTurn)
    world.set(hostile, Out(), Wounds())
    path = (position.at,) if position else ()
    fate = "has had enough" if has_rule(world, hostile, "ambull.driven-off") else "is slain"
    world.emit(
        "blackstone.slain",
        f"{name(world, hostile)} {fate}",
        detail,
        actor=hostile,
        show="vanish",
        path=path,
    )
    slayer = card_of(world, attacker) if is_explorer(world, attacker) else 0
    if position:
        yield from SLAIN.run(world, (hostile, TABLE), hostile, position.at, slayer)
    if slayer:
        world.update(slayer, Deeds, slain=world.get(slayer, Deeds).slain + 1)
        note_kill(world, slayer, hostile, weapon)


def remove_wounds(world: World, card: int, most: int) -> int:
    """Take off wound counters, never grievous ones, and say how many."""
    wounds = world.get(card, Wounds)
    healed = min(most, wounds.light)
    world.set(card, Wounds(wounds.light - healed, wounds.grievous))
    return healed


def heal(world: World, card: int, most: int, rule: str, why: str, **event: Any) -> None:
    healed = remove_wounds(world, card, most)
    title = f"{card_name(world, card)} heals {plural(healed, 'wound') if healed else 'nothing'}"
    pop = f"Heals {healed}" if healed else "No healing"
    world.emit(rule, title, why, actor=card, show="heal" if healed else "", pop=pop, **event)


def ease_grievous(world: World, explorer: int, rule: str, why: str, **event: Any) -> None:
    wounds = world.get(explorer, Wounds)
    world.set(explorer, Wounds(wounds.light + 1, wounds.grievous - 1))
    title = f"{card_name(world, explorer)}'s grievous wound becomes a wound"
    world.emit(rule, title, why, actor=explorer, show="heal", pop="Mended", **event)


def _can_repair(world: World, explorer: int) -> bool:
    return world.get(explorer, Wounds).grievous > 0 and has_rule(world, explorer, "explorer.repair-systems")


def can_recuperate(world: World, explorer: int) -> bool:
    return world.get(explorer, Wounds).light > 0 or _can_repair(world, explorer)


def vitality_roll(world: World, explorer: int, rule: str) -> Flow[None]:
    """A success removes a wound, and a critical two."""
    rolled = yield from trait_roll(world, explorer, "vitality")
    why, light = f"Vitality roll: {rolled.text}.", world.get(explorer, Wounds).light
    if rolled.result == CRITICAL and _can_repair(world, explorer):
        prompt = f"{card_name(world, explorer)} rolled a critical: repair a grievous wound, or heal as usual?"
        repair = Choice("yes", "Repair Systems", "a grievous wound becomes a wound")
        usual = f"Heal {plural(min(light, 2), 'wound')}"
        if not light or (yield from agrees(world, explorer, "repair", prompt, repair, usual)):
            ease_grievous(
                world, explorer, "explorer.repair-systems", f"{why} Repair Systems.", throws=rolled.throws
            )
            return
    heal(world, explorer, rolled.result, rule, why, throws=rolled.throws)
