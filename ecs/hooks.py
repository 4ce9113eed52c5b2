"""Special rules: small named functions hooked on a moment, and found from what an entity has."""

from collections.abc import Callable, Iterable
from typing import Any, Generic, TypeVar

from ecs.chance import Flow
from ecs.components import Owner, Traits
from ecs.world import World

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])
RulesOf = Callable[[World, int], Iterable[str]]


def traits(world: World, entity: int) -> tuple[str, ...]:
    held = world.find(entity, Traits)
    return held.rules if held else ()


class Hook:
    """`rules_of` says which rules an entity has: by default, its `Traits`."""

    def __init__(self, rules_of: RulesOf = traits) -> None:
        self._rules_of = rules_of
        self._handlers: dict[str, tuple[int, Callable[..., Any]]] = {}

    def on(self, rule: str, timing: int = 0) -> Callable[[F], F]:
        """Hook a function on this moment for whoever has `rule`. A lower timing goes first."""

        def register(handler: F) -> F:
            self._handlers[rule] = timing, handler
            return handler

        return register

    def handlers(self, world: World, holders: Iterable[int]) -> list[tuple[int, str, Callable[..., Any]]]:
        """Holder, rule and function, ordered by timing, seat, holder and rule."""
        known, found = self._handlers, []
        for holder in holders:
            for rule in self._rules_of(world, holder):
                if rule in known:
                    found.append((holder, rule, known[rule][1]))
        if len(found) > 1:
            found.sort(key=lambda it: (known[it[1]][0], (world.find(it[0], Owner) or Owner(-1)).seat, it[:2]))
        return found


class Moment(Hook):
    """Something happens. Handlers are `handler(world, holder, *facts)`, and may be generators that ask."""

    def run(self, world: World, holders: Iterable[int], *facts: object) -> Flow[None]:
        for holder, _, handler in self.handlers(world, holders):
            flow = handler(world, holder, *facts)
            if flow is not None:
                yield from flow


class Modifier(Hook, Generic[T]):
    """A value that rules alter. Handlers are pure: `handler(world, holder, value, *facts)` gives the new one."""

    def apply(self, world: World, holders: Iterable[int], value: T, *facts: object) -> T:
        for holder, _, handler in self.handlers(world, holders):
            value = handler(world, holder, value, *facts)
        return value

    def explain(
        self, world: World, holders: Iterable[int], value: T, *facts: object
    ) -> tuple[T, tuple[str, ...]]:
        """The value, and the rules that changed it."""
        acted = []
        for holder, rule, handler in self.handlers(world, holders):
            before, value = value, handler(world, holder, value, *facts)
            if value != before:
                acted.append(rule)
        return value, tuple(acted)
