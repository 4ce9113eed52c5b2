"""The steps and processors that games register with the table, under names that saves can keep."""

from collections.abc import Callable
from typing import TypeVar

from ecs.chance import Flow
from ecs.world import Processor

StepFunction = Callable[..., Flow[None] | None]
S = TypeVar("S", bound=StepFunction)
P = TypeVar("P", bound=Processor)

STEPS: dict[str, StepFunction] = {}
PROCESSORS: dict[str, list[type[Processor]]] = {}


def step(name: str) -> Callable[[S], S]:
    """Register `function(world, *arguments)` for `World.queue`.

    Keep a step short: one action, one activation, one change of phase. A copy or a load of a game runs the
    current step again from its start. Never use `finally` in one, since it may be abandoned half way.
    """

    def register(function: S) -> S:
        STEPS[name] = function
        return function

    return register


def processor(game: str) -> Callable[[type[P]], type[P]]:
    """Run a processor after every step of a game, in order of class name."""

    def register(kind: type[P]) -> type[P]:
        PROCESSORS.setdefault(game, []).append(kind)
        PROCESSORS[game].sort(key=lambda known: known.__name__)
        return kind

    return register
