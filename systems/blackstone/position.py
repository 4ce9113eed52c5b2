"""Starts a game in mid-play, from a scenario's `setup.situation`."""

from collections.abc import Collection
from typing import Annotated

import msgspec

from assets.reader import Record, require
from assets.rulebook import rule_texts
from ecs.chance import without
from ecs.components import TABLE, Model, Position, Traits
from ecs.errors import BadInput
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
from systems.blackstone.rules.space import has_room, layout
from systems.blackstone.rules.state import (
    card_name,
    current_card,
    figures,
    free_slots,
    grant,
    in_force,
    library,
    name,
    party,
    standing,
    tokens,
)

Pips = Annotated[int, msgspec.Meta(ge=1, le=6)]
_IN_ORDER = ("covering-fire", "gambits", "next-card")
"""Steps that do not queue their successor."""
_ON_A_BOARD = ("destiny", "initiative", *_IN_ORDER, "event", "combat-ends")
_IN_A_QUEST = ("quest", "precipice", "before-trading")
_ELSEWHERE = (
    "combat",
    "challenge",
    "recovery",
    "leader",
    "explore",
    "expedition",
    "expedition-ends",
    "party",
    "embark",
)


class PlacedExplorer(Record, frozen=True):
    at: Hex | None = None
    twin_at: Hex | None = None
    dice: tuple[Pips, ...] = ()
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
    destiny: tuple[Pips, ...] = ()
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


def _refuse(cause: str) -> BadInput:
    return BadInput(cause, place="setup.situation")


def _check(words: tuple[str, ...], known: Collection[str], what: str) -> None:
    for word in words:
        require(word, known, what, "setup.situation")


def _check_start(world: World, start: str, card: str) -> None:
    _check((start,), _ON_A_BOARD + _IN_A_QUEST + _ELSEWHERE, "step")
    record = library(world).exploration.get(card)
    if start in (*_ON_A_BOARD, "combat") and not (record and record.map):
        raise _refuse(f"starting at {start!r} needs a map")
    if start == "challenge" and (not record or record.map):
        raise _refuse("starting at 'challenge' needs a `card` that is one")
    if start in _IN_A_QUEST and world.the(Campaign).mode != "quest":
        raise _refuse(f'starting at {start!r} needs `mode = "quest"`')
    if start not in ("quest", "party") and not world.the(Party).explorers:
        raise _refuse(f"starting at {start!r} needs a party")


def arrange(world: World, situation: Situation, explorers: dict[str, int], card: str) -> None:
    content = library(world)
    _check_start(world, situation.start, card)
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
    elif situation.hostiles:
        raise _refuse(f"hostiles cannot be placed when starting at {situation.start!r}")
    later = _IN_ORDER[_IN_ORDER.index(situation.start) + 1 :] if situation.start in _IN_ORDER else ()
    world.queue(*(f"blackstone.{step}" for step in (situation.start, *later)))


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
    if free_slots(world, explorer) < len(placed.dice):
        raise _refuse(f"{card_name(world, explorer)}'s card has no room for so many dice, wounds and eggs")
    if placed.at and explorer not in party(world):
        raise _refuse(f"{card_name(world, explorer)} is not in the party")
    for figure, where in zip(
        figures(world, explorer), (placed.at, placed.twin_at or placed.at), strict=False
    ):
        if where and not placed.out:
            world.set(figure, Position(where))


def _arrange_combat(world: World, situation: Situation) -> None:
    lay_board(world)
    most = library(world).numbers.most_threat
    threat = most if in_force(world, "lair.elimination-protocols") else min(most, situation.threat)
    world.update(TABLE, Combat, turn=situation.turn, threat=threat)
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
        raise _refuse("each face-down marker needs one of `hidden_groups`")

    for model, position in world.all(Position):
        grid = layout(world).hostiles if world.has(model, Hostile) else layout(world).explorers
        if position.at not in grid.beside:
            raise _refuse(f"{name(world, model)} is not in a hex that is open to it")
        if not has_room(world, model, position.at):
            raise _refuse(f"{name(world, model)} shares a hex with an enemy, or with too many friends")
    for explorer in standing(world):
        if not world.has(explorer, Position):
            raise _refuse(f"{name(world, explorer)} needs a hex, or `out = true`")
    cards = {world.get(card, Model).key: card for card in (*standing(world), *groups.values())}
    _check(situation.track, cards, "initiative card")
    waiting = tuple(cards[key] for key in situation.track)
    world.put(Track(done=without(cards.values(), waiting), waiting=waiting))


def _place_hostile(world: World, group: int, placed: PlacedHostile) -> None:
    card = library(world).hostiles[placed.kind]
    _check((placed.weapon,) if placed.weapon else (), card.weapons, "weapon")
    if sum(hostile.kind == placed.kind for _, hostile in world.all(Hostile)) >= card.models:
        raise _refuse(f"the box has only {card.models} of {placed.kind!r}")
    model = supply(
        world, placed.kind, group, next((it for it in card.specialists if it.weapon == placed.weapon), None)
    )
    world.set(model, Wounds(placed.wounds, placed.grievous), Traits(placed.rules))
    if placed.burrow:
        if placed.at or placed.burrow not in layout(world).hostiles.beside:
            raise _refuse(f"{name(world, model)}'s burrow must be an open hex, given in place of `at`")
        world.set(model, Burrow(placed.burrow))
    if placed.slain or not (placed.at or placed.burrow):
        world.set(model, Out())
    elif placed.at:
        world.set(model, Position(placed.at))
