"""The row of initiative cards."""

from typing import Any

from ecs.components import TABLE
from ecs.world import World
from systems.blackstone.components import Group, Track
from systems.blackstone.rules.state import card_name


def swap_cards(world: World, first: int, second: int, rule: str, why: str, **event: Any) -> None:
    """Exchange the places of two cards that have not yet acted."""
    other = {first: second, second: first}
    world.update(TABLE, Track, waiting=tuple(other.get(card, card) for card in world.the(Track).waiting))
    world.emit(rule, f"{card_name(world, first)} and {card_name(world, second)} swap places", why, **event)


def waiting_groups(world: World) -> list[int]:
    return [card for card in world.the(Track).waiting if world.has(card, Group)]


def groups_ahead(world: World, explorer: int) -> list[int]:
    waiting = world.the(Track).waiting
    return [card for card in waiting[: waiting.index(explorer)] if world.has(card, Group)]
