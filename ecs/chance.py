"""Rolls and draws. Rules ask for them; the table answers from the seed and the roll's number."""

import hashlib
import random
from collections import Counter
from collections.abc import Generator, Iterable
from typing import Any, TypeVar

import msgspec

from ecs.decisions import Answer, Decision, Domain
from ecs.events import Throw

T = TypeVar("T")


class Die(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Every face is equally likely; a symbol that is on two faces is listed twice."""

    name: str
    faces: tuple[int | str, ...]


D3 = Die("d3", (1, 2, 3))
D6 = Die("d6", (1, 2, 3, 4, 5, 6))
D20 = Die("d20", tuple(range(1, 21)))


class Stream:
    """The numbers behind one roll. A hash rather than `random`, so that no Python version changes a game."""

    def __init__(self, seed: int, number: int) -> None:
        self._key = b"%d/%d" % (seed, number)
        self._pool = 0

    def below(self, limit: int) -> int:
        if self._pool >> 64 < limit:
            self._key = hashlib.blake2b(self._key).digest()
            self._pool = int.from_bytes(self._key, "big")
        self._pool, value = divmod(self._pool, limit)
        return value


class Roll(msgspec.Struct, frozen=True):
    """Answered with a tuple of faces, one for each die. Scripts name it by `kind`."""

    kind: str
    dice: tuple[Die, ...]
    by: int = 0
    """The entity that rolls. This and the fields below only tell a person with real dice what the roll is."""
    target: int = 0
    cause: str = ""
    """The name of the weapon, card or column that it is rolled for."""
    seat: int | None = None
    """Whose it is, where no entity rolls."""

    @property
    def certain(self) -> bool:
        return not self.dice

    def result(self, stream: Stream) -> Answer:
        return tuple([die.faces[stream.below(len(die.faces))] for die in self.dice])

    def completed(self, given: Answer) -> Answer:
        """A scripted result in full: a lone face stands for every die."""
        return given if isinstance(given, tuple) else (given,) * len(self.dice)

    def refusal(self, answer: Answer) -> str:
        if not isinstance(answer, tuple) or len(answer) != len(self.dice):
            return f"this roll has {len(self.dice)} dice"
        for face, die in zip(answer, self.dice, strict=True):
            if face not in die.faces:
                return f"a {die.name} has no face {face!r}"
        return ""

    def shown(self, faces: Iterable[int | str], label: str) -> Throw:
        return Throw(label, tuple(zip((die.name for die in self.dice), faces, strict=True)))


class Draw(msgspec.Struct, frozen=True):
    """Answered with `count` items from the bag, in the order drawn. Drawing the whole bag shuffles it."""

    kind: str
    bag: tuple[Answer, ...]
    count: int = 1
    seat: int | None = None
    """The only seat that sees the result, if it is secret."""
    by: int = 0
    """The entity that it is drawn for."""
    cause: str = ""
    """Which deck it is, where there are several of a kind."""

    @property
    def certain(self) -> bool:
        return not self.count or len(set(self.bag)) < 2

    def result(self, stream: Stream) -> Answer:
        left = list(self.bag)
        return tuple([left.pop(stream.below(len(left))) for _ in range(min(self.count, len(left)))])

    def completed(self, given: Answer) -> Answer:
        """A scripted result in full: what the script leaves out follows in the bag's order."""
        first = given if isinstance(given, tuple) else (given,)
        return (*first, *without(self.bag, first))[: self.count]

    def refusal(self, answer: Answer) -> str:
        if not isinstance(answer, tuple) or len(answer) != min(self.count, len(self.bag)):
            return f"this draw takes {self.count}"
        missing = Counter(answer) - Counter(self.bag)
        return f"{next(iter(missing))!r} is not there to be drawn" if missing else ""


class Results(Domain):
    """What a roll or a draw can give, for the person who makes it at a real table."""

    def __init__(self, chance: Roll | Draw, unaided: Answer) -> None:
        self.chance = chance
        self._unaided = unaided

    def candidates(self) -> list[Answer]:
        """Only the result that the table would have given."""
        return [self._unaided]

    def refusal(self, answer: Answer) -> str:
        reason = self.chance.refusal(answer)
        return reason and f"{reason[0].upper()}{reason[1:]}."

    def sample(self, rng: random.Random) -> Answer:
        return self.chance.result(Stream(rng.getrandbits(32), 0))

    def forced(self) -> tuple[Answer, ...]:
        return ()


Question = Decision | Roll | Draw
Flow = Generator[Question, Any, T]
"""A rule: it yields questions, is sent their answers, and returns a result."""


def roll(kind: str, die: Die = D6, by: int = 0, target: int = 0, cause: str = "") -> Flow[int]:
    """Roll one numbered die."""
    face: int = (yield Roll(kind, (die,), by, target, cause))[0]
    return face


def without(bag: Iterable[T], taken: Iterable[T]) -> tuple[T, ...]:
    """A bag less one copy of each item taken."""
    left = list(bag)
    for item in taken:
        if item in left:
            left.remove(item)
    return tuple(left)
