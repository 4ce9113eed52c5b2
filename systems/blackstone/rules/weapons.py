"""An explorer's weapon actions, in their own activation and on overwatch."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache, partial
from itertools import groupby
from typing import NamedTuple

from ecs.chance import Flow
from ecs.components import Position
from ecs.decisions import Answer, Choice
from ecs.world import World, derived_each
from maps.hexes import Hex
from systems.blackstone.components import ActivationDice, Belongings, Combat, Explorer, Inspiration
from systems.blackstone.records import Library, Weapon
from systems.blackstone.rules.action import Action, surcharge, worth
from systems.blackstone.rules.asking import ask, model_choice
from systems.blackstone.rules.attacks import attack
from systems.blackstone.rules.belongings import discard, lose_die
from systems.blackstone.rules.shots import PLAINLY, Manner, Shot, harm_chances, line_up, reaches, targets
from systems.blackstone.rules.space import engaged, layout, look
from systems.blackstone.rules.state import (
    at,
    card_name,
    card_of,
    cards_of,
    figures,
    grant,
    has_rule,
    in_play,
    key,
    library,
    name,
    side,
    spent,
    standing,
)
from systems.combat import percent
from systems.wording import plural

AIMED = "blackstone.aim"
_RANGES = ((1, 1), (2, 3), (4, None))
"""The nearest and furthest range of each of a weapon's pools."""


class Arm(NamedTuple):
    """A weapon in the hands of a model."""

    figure: int
    key: str
    weapon: Weapon
    card: str = ""
    """The resource card that using it discards."""


@derived_each(Library, own=(Explorer, Inspiration, Belongings))
def arms(world: World, explorer: int) -> Sequence[Arm]:
    models, items = figures(world, explorer), library(world).items
    found = [Arm(models[weapon.figure], own, weapon) for own, weapon in side(world, explorer).weapons.items()]
    for card in dict.fromkeys(cards_of(world, explorer)):
        if thrown := items[card].weapon:
            found += (
                Arm(model, f"{card}-{key(world, model)}" if index else card, thrown, card)
                for index, model in enumerate(models)
            )
    return found


def used_up(world: World, arm: Arm) -> bool:
    return arm.weapon.once and has_rule(world, card_of(world, arm.figure), spent(arm.key))


def manner_of(world: World, arm: Arm, paid: int) -> Manner:
    if 0 < arm.weapon.scope <= paid:
        return Manner("explorer.ranger-scope", "explorer.ranger-scope")
    return Manner(AIMED) if has_rule(world, card_of(world, arm.figure), AIMED) else PLAINLY


def hit_note(shot: Shot, attacks: int = 1) -> str:
    note = f"{percent(1 - harm_chances(shot)[0])} to wound"
    return f"{attacks} attacks, each {note}" if attacks > 1 else note


class Shots(Mapping[Answer, Shot]):
    """The first shot at each legal target, by the target's key. Each is lined up only when asked for."""

    def __init__(self, world: World, arm: Arm, models: list[int], manner: Manner) -> None:
        self._world, self._arm, self._manner = world, arm, manner
        self._models = {key(world, model): model for model in models}

    def __getitem__(self, target: Answer) -> Shot:
        arm = self._arm
        return line_up(self._world, arm.figure, self._models[target], arm.key, arm.weapon, self._manner)

    def __contains__(self, target: object) -> bool:
        return target in self._models

    def __iter__(self) -> Iterator[Answer]:
        return iter(self._models)

    def __len__(self) -> int:
        return len(self._models)


@lru_cache(maxsize=256)
def _summary(weapon: Weapon) -> str:
    """Such as "d8 at range 1–3, d6 beyond 3; a 6+ die buys 2 attacks"."""
    spans: list[str] = []
    for dice, alike in groupby(zip(weapon.dice, _RANGES, strict=True), key=lambda band: band[0]):
        bands = [band for _, band in alike]
        near, far = bands[0][0], bands[-1][1]
        if dice != "-":
            span = f"{near}+" if far is None else str(near) if near == far else f"{near}–{far}"
            where = f"at range {span}" if not spans else f"at {span}" if far else f"beyond {near - 1}"
            spans.append(f"{dice} {where}")
    (_, least), *dearer = weapon.attacks
    buys = [f"{count} attacks" for count in [least] if count > 1]
    buys += [f"a {cost}+ die buys {count}{' attacks' * (least == 1)}" for cost, count in dearer]
    buys += [f"a {weapon.scope}+ die is scoped"] * bool(weapon.scope)
    return "; ".join(filter(None, (", ".join(spans), ", ".join(buys))))


def weapon_action(world: World, arm: Arm) -> Action:
    weapon = arm.weapon
    known: dict[Manner, Shots] = {}

    def shots(paid: int) -> Shots:
        if (manner := manner_of(world, arm, paid)) not in known:
            known[manner] = Shots(world, arm, targets(world, arm.figure, weapon), manner)
        return known[manner]

    def perform(paid: int, target: Answer) -> Flow[None]:
        return fire(world, arm, world.named(target), weapon.attacks_for(paid), manner_of(world, arm, paid))

    barred = "already used in this combat" if used_up(world, arm) else ""
    if engaged(world, arm.figure):
        nothing = "cannot fire while engaged"
    else:
        nothing = "no hostile adjacent" if weapon.dice[1] == "-" else "no hostile in sight and range"
    cost = weapon.attacks[0][0]
    return Action(
        arm.key,
        weapon.name,
        "blackstone.attack",
        cost,
        _summary(weapon),
        perform,
        barred=barred,
        picks="model",
        targets=shots,
        no_target=nothing,
        figure=arm.figure,
    )


def fire(
    world: World, arm: Arm, target: int, attacks: int, manner: Manner, locked: bool = False
) -> Flow[None]:
    """A weapon action. Unless it is `locked` on one target, later attacks may go to a neighbouring hex."""
    explorer = card_of(world, arm.figure)
    if arm.weapon.once:
        grant(world, explorer, spent(arm.key))
    if arm.card:
        discard(world, explorer, arm.card)
        world.count(library(world).items[arm.card].rule)
    on_board = world.has(arm.figure, Position)
    anchor = at(world, target) if on_board else None
    for left in range(attacks, 0, -1):
        if left < attacks:
            if not in_play(world, explorer):
                return
            options = [target] if in_play(world, target) else []
            if anchor and not locked:
                near = layout(world).ranges.distances(anchor)
                options = [foe for foe in targets(world, arm.figure, arm.weapon) if near[at(world, foe)] <= 1]
            if not options:
                return
            world.count("blackstone.multiple-attacks")
            prompt = f"{name(world, arm.figure)} has {plural(left, 'attack')} left: pick the next target."
            target = yield from pick_target(world, arm, options, manner, prompt)
            if anchor and arm.weapon.spread == "previous":
                anchor = at(world, target)
        yield from attack(world, arm.figure, target, arm.key, arm.weapon, manner)


def pick_target(world: World, arm: Arm, options: list[int], manner: Manner, prompt: str) -> Flow[int]:
    if len(options) == 1:
        return options[0]
    shots = Shots(world, arm, options, manner)
    choices = [model_choice(world, model, hit_note(shots[key(world, model)])) for model in options]
    return world.named(
        (yield from ask(world, arm.figure, "target", prompt, choices, about=(arm.key, *manner)))
    )


def arm_named(world: World, model: int, weapon_key: str) -> Arm:
    return next(arm for arm in arms(world, card_of(world, model)) if arm.key == weapon_key)


def _trained_on(world: World, explorer: int, where: Hex) -> list[Arm]:
    """The weapons with which an explorer could attack a hostile in this hex."""
    rays, seeing = layout(world).sight.rays, {}
    for figure in figures(world, explorer):
        if rays(here := at(world, figure), where) and look(world, figure, where):
            seeing[figure] = here
    return [
        arm
        for arm in arms(world, explorer)
        if arm.figure in seeing
        and reaches(world, arm.figure, arm.weapon, seeing[arm.figure], where)
        and not used_up(world, arm)
    ]


def overwatch(world: World, hostile: int, deed: str) -> Flow[None]:
    """After a hostile moves or attacks, each explorer on overwatch may spend one die to attack it."""
    if not world.all(Combat):
        return
    for explorer in standing(world):
        held = world.get(explorer, ActivationDice)
        if not (held.overwatch and held.values and world.has(hostile, Position)):
            continue
        if not (ready := _trained_on(world, explorer, at(world, hostile))):
            continue
        extra, options = surcharge(world, explorer), {}
        choices = []
        for arm in ready:
            effects = set()
            for die in sorted(held.values):
                attacks = arm.weapon.attacks_for(worth(die, extra))
                manner = manner_of(world, arm, worth(die, extra))
                if attacks and (attacks, manner) not in effects:
                    effects.add((attacks, manner))
                    options[arm.key, die] = partial(fire, world, arm, hostile, attacks, manner, locked=True)
                    shot = line_up(world, arm.figure, hostile, arm.key, arm.weapon, manner)
                    choices.append(
                        Choice((arm.key, die), f"{arm.weapon.name}, with the {die}", hit_note(shot, attacks))
                    )
        if not choices:
            continue
        prompt = f"{name(world, hostile)} {deed}. {card_name(world, explorer)} may fire on overwatch."
        choices.append(Choice("hold", "Hold fire", "keep the dice for later"))
        answer = yield from ask(
            world, explorer, "overwatch", prompt, choices, routine="overwatch", about=key(world, hostile)
        )
        if answer != "hold":
            lose_die(world, explorer, answer[1])
            title, detail = f"{card_name(world, explorer)} fires on overwatch", f"Spends a kept {answer[1]}."
            world.emit("blackstone.overwatch", title, detail, actor=explorer, pop="Overwatch")
            yield from options[answer]()
