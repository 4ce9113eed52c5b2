"""Starts a game in mid-play, from a scenario's `setup.situation`."""

from collections.abc import Collection

import msgspec

from assets.reader import Record, suggestion
from assets.rulebook import rule_texts
from ecs.chance import without
from ecs.components import TABLE, Model, Position, Traits
from ecs.errors import BadInput
from ecs.steps import STEPS
from ecs.world import World
from maps.hexes import Hex
from systems.blackstone.components import (
    ActivationDice,
    Belongings,
    Burrow,
    Campaign,
    Combat,
    Dead,
    Decks,
    Destiny,
    Expedition,
    Group,
    Hostile,
    Inspiration,
    Out,
    Party,
    Token,
    Track,
    Wounds,
)
from systems.blackstone.records import Count
from systems.blackstone.rules.combat import lay_board
from systems.blackstone.rules.deployment import name_group, new_group, supply
from systems.blackstone.rules.space import layout
from systems.blackstone.rules.state import current_card, figures, grant, library, standing, tokens


class PlacedExplorer(Record, frozen=True):
    at: Hex | None = None
    twin_at: Hex | None = None
    dice: tuple[Count, ...] = ()
    overwatch: bool = False
    wounds: Count = 0
    grievous: Count = 0
    points: Count = 0
    inspired: bool = False
    cards: tuple[str, ...] = ()
    eggs: Count = 0
    trail: Count = 0
    rules: tuple[str, ...] = ()
    out: bool = False
    dead: bool = False


class PlacedHostile(Record, frozen=True):
    """Its key is its kind and its number among those of that kind: `ur-ghul-1`."""

    kind: str
    at: Hex | None = None
    """Without a hex or a burrow, it is slain."""
    burrow: Hex | None = None
    slain: bool = False
    group: Count = 1
    weapon: str = ""
    wounds: Count = 0
    grievous: Count = 0
    rules: tuple[str, ...] = ()


class Situation(Record, frozen=True):
    start: str = "next-card"
    """The first step, without `blackstone.`: destiny, initiative, next-card, event, combat, challenge,
    recovery, leader, precipice, party, and so on. For `combat`, the board is set up by the rules."""
    explorers: dict[str, PlacedExplorer] = msgspec.field(default_factory=dict)
    hostiles: tuple[PlacedHostile, ...] = ()
    track: tuple[str, ...] = ()
    """The cards that have yet to act: explorers' model keys, and `group-1` and so on."""
    destiny: tuple[Count, ...] = ()
    turn: Count = 1
    threat: Count = 0
    leader: Count = 0
    rules: tuple[str, ...] = ()
    """Twists and other rules in force."""
    hidden_groups: tuple[Count, ...] = ()
    cluster_eggs: tuple[Count, ...] = ()
    resolved: Count = 0
    """How many exploration cards came before the current one."""
    length: Count = 10
    to_lair: bool = False
    exploration: tuple[str, ...] = ()
    encounter: tuple[str, ...] = ()
    discovery: tuple[str, ...] | None = None
    """By default, the whole deck less the cards that are held."""


def _check(words: tuple[str, ...], known: Collection[str], what: str) -> None:
    for word in words:
        if word not in known:
            raise BadInput(f"there is no {what} {word!r}{suggestion(word, known)}", place="setup.situation")


def arrange(world: World, situation: Situation, explorers: dict[str, int], card: str) -> None:
    content, first = library(world), f"blackstone.{situation.start}"
    _check((first,), STEPS, "step")
    _check(tuple(situation.explorers), explorers, "explorer")
    _check(tuple(placed.kind for placed in situation.hostiles), content.hostiles, "hostile")
    _check(situation.exploration, content.exploration, "exploration card")
    _check(situation.encounter, content.encounters, "encounter card")
    held = tuple(item for placed in situation.explorers.values() for item in placed.cards)
    _check(held + (situation.discovery or ()), content.items, "card")
    for rules in (
        situation.rules,
        *(it.rules for it in situation.explorers.values()),
        *(it.rules for it in situation.hostiles),
    ):
        _check(rules, rule_texts("blackstone"), "rule")

    cards = ("quiet-chamber",) * situation.resolved + ((card,) if card else ())
    world.update(TABLE, Expedition, cards=cards, length=situation.length, to_lair=situation.to_lair)
    world.update(TABLE, Campaign, stage="exploration")
    world.update(TABLE, Party, leader=situation.leader % max(1, len(world.the(Party).explorers)))
    discovery = (
        without(world.the(Decks).discovery, held) if situation.discovery is None else situation.discovery
    )
    world.put(Decks(situation.exploration, situation.encounter, discovery))
    for pick, placed in situation.explorers.items():
        _place_explorer(world, explorers[pick], placed)
    if card and current_card(world).map and situation.start != "combat":
        _arrange_combat(world, situation)
    elif situation.start in ("next-card", "destiny", "initiative", "event") or situation.hostiles:
        raise BadInput(f"starting at {situation.start!r} needs a map", place="setup.situation")
    world.queue(first)


def _place_explorer(world: World, explorer: int, placed: PlacedExplorer) -> None:
    world.set(
        explorer,
        ActivationDice(tuple(sorted(placed.dice)), placed.overwatch),
        Wounds(placed.wounds, placed.grievous),
        Inspiration(placed.points, placed.inspired),
        Belongings(tuple(sorted(placed.cards)), placed.eggs, placed.trail),
        Traits(placed.rules),
        *([Out()] if placed.out else []),
        *([Dead()] if placed.dead else []),
    )
    for figure, where in zip(
        figures(world, explorer), (placed.at, placed.twin_at or placed.at), strict=False
    ):
        if where and not placed.out:
            world.set(figure, Position(where))


def _arrange_combat(world: World, situation: Situation) -> None:
    lay_board(world)
    world.update(TABLE, Combat, turn=situation.turn, threat=situation.threat)
    world.put(Destiny(situation.destiny))
    for rule in situation.rules:
        grant(world, TABLE, rule)
    for (cluster, _), eggs in zip(tokens(world, "eggs"), situation.cluster_eggs, strict=False):
        world.update(cluster, Token, number=eggs)
    numbers = {placed.group for placed in situation.hostiles} | set(situation.hidden_groups)
    if "lair.unclear-signals" in current_card(world).rules:
        numbers |= set(range(1, len(current_card(world).groups) + 1))
    groups = {
        number: new_group(world, number, number not in situation.hidden_groups) for number in sorted(numbers)
    }
    for placed in reversed(situation.hostiles):
        name_group(world, groups[placed.group], placed.kind)
    for placed in situation.hostiles:
        _place_hostile(world, groups[placed.group], placed)
    if sum(not token.number for _, token in tokens(world, "marker")) > sum(
        not group.revealed for _, group in world.all(Group)
    ):
        raise BadInput("each face-down marker needs one of `hidden_groups`", place="setup.situation")

    for model, position in world.all(Position):
        if position.at not in layout(world).explorers.beside:
            raise BadInput(f"{world.get(model, Model).name} is not in an open hex", place="setup.situation")
    for explorer in standing(world):
        if not world.has(explorer, Position):
            raise BadInput(
                f"{world.get(explorer, Model).name} needs a hex, or `out = true`", place="setup.situation"
            )
    cards = {world.get(card, Model).key: card for card in (*standing(world), *groups.values())}
    _check(situation.track, cards, "initiative card")
    waiting = tuple(cards[key] for key in situation.track)
    world.put(Track(done=without(cards.values(), waiting), waiting=waiting))


def _place_hostile(world: World, group: int, placed: PlacedHostile) -> None:
    card = library(world).hostiles[placed.kind]
    _check((placed.weapon,) if placed.weapon else (), card.weapons, "weapon")
    if sum(hostile.kind == placed.kind for _, hostile in world.all(Hostile)) >= card.models:
        raise BadInput(f"the box has only {card.models} of {placed.kind!r}", place="setup.situation")
    model = supply(
        world, placed.kind, group, next((it for it in card.specialists if it.weapon == placed.weapon), None)
    )
    world.set(model, Wounds(placed.wounds, placed.grievous), Traits(placed.rules))
    if placed.burrow:
        world.set(model, Burrow(placed.burrow))
    if placed.slain or not (placed.at or placed.burrow):
        world.set(model, Out())
    elif placed.at:
        world.set(model, Position(placed.at))
