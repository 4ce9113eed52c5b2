"""What a component is, and the components that every game uses."""

from collections.abc import Callable
from typing import Any, TypeVar

import msgspec

TABLE = 1
"""The entity that holds whatever there is only one of: the agenda, the turn, the decks."""


class Component(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Small, immutable data. Saves leave defaults out, so a released default must never change."""


class Secret(Component, frozen=True):
    """A component that only one seat may look at."""

    seat: int


C = TypeVar("C", bound=Component)
KINDS: dict[str, type[Component]] = {}
NAMES: dict[type[Component], str] = {}


def component(name: str) -> Callable[[type[C]], type[C]]:
    """Give a component the name that saves know it by, so that its class can be renamed or moved."""

    def register(kind: type[C]) -> type[C]:
        if name in KINDS and KINDS[name].__qualname__ != kind.__qualname__:
            raise ValueError(f"two components are named {name!r}")
        KINDS[name], NAMES[kind] = kind, name
        return kind

    return register


Step = tuple[str | int, ...]
"""The name of a step, then its arguments."""


@component("agenda")
class Agenda(Component, frozen=True):
    """The steps still to run, next first."""

    steps: tuple[Step, ...] = ()


@component("census")
class Census(Component, frozen=True):
    """How many entities there have been. An entity is stripped, never deleted, so ids are never reused."""

    entities: int = TABLE


@component("outcome")
class Outcome(Component, frozen=True):
    """Put on the table to end the game when the current step ends."""

    winners: tuple[int, ...]
    title: str
    detail: str = ""


@component("script")
class Script(Component, frozen=True):
    """Results fixed in advance, by kind of roll. When a kind runs out, the seed takes over."""

    results: dict[str, list[Any]]


@component("model")
class Model(Component, frozen=True):
    """A miniature. `key` names it in answers and situations; `side` picks its ring; `size` scales its token."""

    key: str
    name: str
    art: str
    side: int
    size: int = 1


@component("position")
class Position(Component, frozen=True):
    """The hex that a model or token is in."""

    at: tuple[int, int]


@component("owner")
class Owner(Component, frozen=True):
    seat: int


@component("traits")
class Traits(Component, frozen=True):
    """The ids of the special rules that an entity has. See `ecs.hooks`."""

    rules: tuple[str, ...] = ()
