"""The questions that rules ask of a seat, and the sets of answers that they accept."""

import itertools
import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any

import msgspec

from ecs.errors import IllegalAnswer

Answer = Any
"""A whole number, a string, or a tuple of answers. Never an index into a list of options."""
Deliberation = Generator[None, None, Answer]
"""The working out of an answer, which pauses wherever it yields."""

_DEEPEST = 20


def concluded(thought: Deliberation) -> Answer:
    try:
        while True:
            next(thought)
    except StopIteration as end:
        return end.value


def plain(answer: object, _depth: int = 0) -> Answer:
    """An answer as the rules compare it: the lists of JSON and TOML become tuples."""
    if type(answer) is str or type(answer) is int:
        return answer
    if isinstance(answer, list | tuple):
        if _depth == _DEEPEST:
            raise IllegalAnswer("That answer is nested too deeply.")
        return tuple([plain(part, _depth + 1) for part in answer])
    # True equals 1, so it would be accepted, and then be saved where only a number can be loaded.
    if isinstance(answer, int | str) and not isinstance(answer, bool):
        return answer
    raise IllegalAnswer(f"An answer is made of whole numbers, words and lists, not {answer!r}.")


class Choice(msgspec.Struct, frozen=True):
    """An answer and how to offer it. With a `model` or a `place`, it can also be clicked on the board."""

    value: Answer
    label: str
    note: str = ""
    model: int = 0
    place: tuple[int, ...] | None = None
    art: str = ""
    barred: str = ""
    """Why it cannot be chosen. A barred choice is still shown."""


class Domain(ABC):
    """The legal answers to one question."""

    @abstractmethod
    def candidates(self) -> Iterable[Answer]:
        """Legal answers in a fixed order: all of them, unless there are too many to list."""

    @abstractmethod
    def refusal(self, answer: Answer) -> str:
        """The reason against an answer, or "" if it is legal. Must cope with an answer of any shape."""

    def sample(self, rng: random.Random) -> Answer:
        return rng.choice(list(self.candidates()))

    def forced(self) -> tuple[Answer, ...]:
        """The only legal answer in a tuple of one, or an empty tuple if there is a real choice."""
        first = tuple(itertools.islice(self.candidates(), 2))
        return first if len(first) == 1 else ()


class Menu(Domain):
    """One of a few labelled choices."""

    def __init__(self, choices: Iterable[Choice]) -> None:
        self.choices = tuple(choices)

    def candidates(self) -> list[Answer]:
        return [choice.value for choice in self.choices if not choice.barred]

    def refusal(self, answer: Answer) -> str:
        for choice in self.choices:
            if choice.value == answer:
                return choice.barred
        offered = ", ".join(choice.label for choice in self.choices if not choice.barred)
        return f"That is not one of the choices: {offered}."


class Lazy(Domain):
    """One of many answers, listed only when needed. `why` explains an answer that is not in the list."""

    def __init__(self, options: Callable[[], Iterable[Answer]], why: Callable[[Answer], str]) -> None:
        self._options = options
        self._why = why

    @cached_property
    def _listed(self) -> list[Answer]:
        return list(self._options())

    def candidates(self) -> list[Answer]:
        return self._listed

    def refusal(self, answer: Answer) -> str:
        return "" if answer in self._listed else self._why(answer) or "That is not allowed now."


class Subset(Domain):
    """Between `least` and `most` of the choices, as a tuple of their values. Values may repeat."""

    def __init__(self, choices: Iterable[Choice], least: int = 0, most: int | None = None) -> None:
        self.choices = tuple(choices)
        self.values = [choice.value for choice in self.choices if not choice.barred]
        self.least = least
        self.most = len(self.values) if most is None else min(most, len(self.values))

    def candidates(self) -> Iterator[Answer]:
        seen = set()
        for size in range(self.least, self.most + 1):
            for picked in itertools.combinations(self.values, size):
                if picked not in seen:
                    seen.add(picked)
                    yield picked

    def refusal(self, answer: Answer) -> str:
        if not isinstance(answer, tuple) or not self.least <= len(answer) <= self.most:
            return f"Pick {self.least}." if self.least == self.most else f"Pick {self.least} to {self.most}."
        if any(answer.count(value) > self.values.count(value) for value in answer):
            return "Pick only from what is offered, and each only once."
        return ""

    def sample(self, rng: random.Random) -> Answer:
        return tuple(rng.sample(self.values, rng.randint(self.least, self.most)))


class Order(Subset):
    """All of the choices, in an order."""

    def __init__(self, choices: Sequence[Choice]) -> None:
        super().__init__(choices)
        self.least = self.most

    def candidates(self) -> Iterator[Answer]:
        return _orders(self.values)


def _orders(values: list[Answer]) -> Iterator[Answer]:
    """Each different order once, however many of the values are alike."""
    if not values:
        yield ()
    for index, first in enumerate(values):
        if values.index(first) == index:
            for rest in _orders(values[:index] + values[index + 1 :]):
                yield first, *rest


class Decision(msgspec.Struct, frozen=True):
    """Yielded by a rule, which gets the answer back. With one legal answer, nobody is asked."""

    seat: int
    kind: str
    prompt: str
    """One sentence that tells the player what to do."""
    domain: Domain
    subject: int = 0
    """The entity that is acting, if one is."""
    routine: str = ""
    """The family of prompts that this belongs to, if players may have them answered automatically."""
    default: Answer = None
    """If given, the table answers with it, unless `routine` is in `Table.asking`."""
    about: Answer = ()
    """Plain facts that bots and panels need besides the world, such as the dice just rolled."""
    private: bool = False
    """The choices show a secret, so other people must look away."""
