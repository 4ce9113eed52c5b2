"""A game's history: for each step, what was answered and what happened."""

import zlib
from collections.abc import Collection
from typing import Literal, NamedTuple

import msgspec

from ecs.chance import Draw, Question, Roll
from ecs.decisions import Answer
from ecs.events import Event

CHANCE = -1
"""The seat that answers rolls and draws."""
REFEREE = -2
"""The seat of an edit, whose value is the step that makes it."""

How = Literal["chosen", "automatic", "forced", "chance"]
Hand = Literal["", "dice", "cards", "table"]
"""Where the table stopped for a roll or a draw: real dice or real cards gave the result, or it did after all."""


class Remark(msgspec.Struct, frozen=True, array_like=True):
    """What a bot says of its answer. `private` replaces `reason` for its own seat."""

    title: str
    reason: str
    private: str = ""


class Input(msgspec.Struct, frozen=True, array_like=True, omit_defaults=True):
    """An answer, with enough of its question to notice when the rules no longer ask the same one."""

    kind: str
    seat: int
    checksum: int
    value: Answer
    how: How
    remark: Remark | None = None
    hand: Hand = ""


def fingerprint(question: Question) -> tuple[str, int, int]:
    """Kind, seat and checksum. Wording is left out, so that rephrasing a prompt breaks no save."""
    if isinstance(question, Roll):
        return question.kind, CHANCE, len(question.dice)
    if isinstance(question, Draw):
        return question.kind, CHANCE, question.count
    return question.kind, question.seat, zlib.crc32(b"%d %a" % (question.subject, question.about))


class Record(msgspec.Struct, frozen=True):
    """One finished step."""

    inputs: tuple[Input, ...]
    events: tuple[Event, ...]


class Undo(NamedTuple):
    """A way back to an earlier question, and what taking it would unsay."""

    step: int
    answers: int
    """How many of that step's inputs are kept."""
    reveals: bool
    """Dice have been rolled or cards drawn since."""
    others: frozenset[int]
    """The other seats that have made a choice since."""


class Journal:
    def __init__(self) -> None:
        self.records: list[Record] = []
        self.events: list[Event] = []
        """Every event so far, those of the unfinished step included."""
        self.epoch = 0
        """Goes up whenever history is rewritten, so that whatever follows the journal knows to start again."""
        self._closed = 0

    @property
    def unfinished(self) -> list[Event]:
        """The events of the unfinished step."""
        return self.events[self._closed :]

    def close_step(self, inputs: tuple[Input, ...]) -> None:
        self.records.append(Record(inputs, tuple(self.events[self._closed :])))
        self._closed = len(self.events)

    def cut(self, steps: int) -> list[Event]:
        """Keep only the first steps, and return the events that were dropped."""
        del self.records[steps:]
        self._closed = sum(len(record.events) for record in self.records)
        dropped = self.events[self._closed :]
        del self.events[self._closed :]
        self.epoch += 1
        return dropped

    def last_choice(
        self, unfinished: tuple[Input, ...], seats: Collection[int], entering: Collection[str] = ()
    ) -> Undo | None:
        """The way back to the last choice of one of these seats, edit, or entry of a kind still being entered."""
        reveals, others = False, set[int]()
        for step in range(len(self.records), -1, -1):
            inputs = self.records[step].inputs if step < len(self.records) else unfinished
            for index in range(len(inputs) - 1, -1, -1):
                given = inputs[index]
                chosen = given.how == "chosen" and given.seat in seats
                if chosen or given.seat == REFEREE or given.hand in entering:
                    return Undo(step, index, reveals, frozenset(others))
                reveals |= given.how == "chance"
                if given.how == "chosen":
                    others.add(given.seat)
        return None
