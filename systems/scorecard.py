"""A game in figures, read from its journal: the score over time, each side's luck, and who did the damage."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from assets.rulebook import Rule
from ecs.components import Component
from ecs.events import NO_SIDE, Event, Luck
from ecs.journal import Journal
from ecs.world import World

HAZARDS = "Terrain and hazards"

_DEGREES = ((2.0, "very lucky"), (1.2, "lucky"), (0.5, "a little lucky"))
"""From how many standard deviations each word applies."""
_NOTICED = 0.05


class Score(NamedTuple):
    title: str
    figures: dict[str, int]
    """By the name of each line. A game keeps the same names from start to end."""


class Scorecard(NamedTuple):
    """How to read one game's figures from a world."""

    sides: Callable[[World], tuple[str, ...]]
    """The name of each `Model.side`."""
    score: Callable[[World], Score]
    period: Callable[[World], tuple[str, int]]
    """The stretch of play that the world is in, such as `("Round", 2)`. Number 0 is before the first."""
    reads: frozenset[type[Component]]
    """The kinds of component that `score` and `period` can change with."""
    unit: str = "damage"
    counting: str = ""
    """A sentence on how the unit is counted, where that needs saying."""


class Entry(NamedTuple):
    """A line of the log, and how things stood just after it."""

    position: int
    """How many of the journal's events have happened by then."""
    event: Event
    score: Score
    period: tuple[str, int]


class History:
    """Follows a journal with a world of its own, and only as far as it is asked to."""

    def __init__(self, card: Scorecard, journal: Journal) -> None:
        self._card, self._journal = card, journal
        self._start_again()

    def until(self, position: int) -> list[Entry]:
        """The game's start, then every line of the log up to a position in the journal."""
        if self._epoch != self._journal.epoch:
            self._start_again()
        for event in self._journal.events[self._position : position]:
            self._position += 1
            self._world.follow(event)
            self._stale |= any(change.kind in self._card.reads for change in event.changes)
            if event.title:
                self._entries.append(self._entry(event))
        entries = [entry for entry in self._entries if entry.position <= position] or self._entries[:1]
        if position == self._position and self._stale:
            # What has changed silently since the last line belongs to that line.
            entries[-1] = entries[-1]._replace(score=self._card.score(self._world))
        return entries

    def _start_again(self) -> None:
        opening = self._journal.records[0].events
        self._epoch, self._position, self._world = self._journal.epoch, len(opening), World()
        for event in opening:
            self._world.follow(event)
        self._stale = True
        self._entries: list[Entry] = [self._entry(Event(title="The start"))]

    def _entry(self, event: Event) -> Entry:
        if not self._stale:
            return self._entries[-1]._replace(position=self._position, event=event)
        self._stale = False
        return Entry(self._position, event, self._card.score(self._world), self._card.period(self._world))


class Totals(NamedTuple):
    """Some attacks added up."""

    attacks: int
    rolled: int
    expected: float
    variance: float
    landed: int
    expected_to_land: float

    @property
    def surplus(self) -> float:
        return self.rolled - self.expected


def totals(rolls: Iterable[Luck]) -> Totals:
    rolls = list(rolls)
    return Totals(
        len(rolls),
        sum(it.rolled for it in rolls),
        math.fsum(it.expected for it in rolls),
        math.fsum(it.variance for it in rolls),
        sum(it.rolled > 0 for it in rolls),
        math.fsum(it.chance for it in rolls),
    )


def verdict(rolls: Sequence[Luck], sides: Sequence[str], unit: str) -> str:
    """Who has been lucky, and by how much. A side gains by its own attacks, and by those on it."""
    if not rolls:
        return "No attack roll is on record yet."
    fought = [
        (
            name,
            totals(it for it in rolls if it.side == side),
            totals(it for it in rolls if it.against == side),
        )
        for side, name in enumerate(sides)
    ]
    name, made, faced = max(fought, key=lambda it: it[1].surplus - it[2].surplus)
    gain, usual = made.surplus - faced.surplus, math.sqrt(made.variance + faced.variance)
    degree = next((words for least, words in _DEGREES if gain >= max(2 * _NOTICED, least * usual)), "")
    if not degree:
        return f"The dice have been even: on balance, no side has gained more than {abs(gain):.1f} {unit}."
    deeds = [
        f"{verb} {abs(surplus):.1f} {unit} {'more' if surplus > 0 else 'less'}"
        for verb, surplus in (("dealt", made.surplus), ("took", faced.surplus))
        if abs(surplus) >= _NOTICED
    ]
    return f"The {name.removeprefix('The ')} have been {degree}: they {' and '.join(deeds)} than expected."


Dealt = Counter[tuple[str, str]]
"""Damage, by the name of the side and of the source."""


def blows_of(events: Iterable[Event]) -> Counter[tuple[int, str]]:
    """What `World.dealt` holds for a game that is played without a journal."""
    dealt: Counter[tuple[int, str]] = Counter()
    for event in events:
        if event.blow:
            dealt[event.blow.side, event.blow.source] += event.blow.damage
    return dealt


def by_name(dealt: Mapping[tuple[int, str], int], sides: Sequence[str]) -> Dealt:
    named: Dealt = Counter()
    for (side, source), damage in dealt.items():
        named[sides[side] if NO_SIDE < side < len(sides) else HAZARDS, source] += damage
    return +named


def ranked(dealt: Dealt, rules: Mapping[str, Rule]) -> dict[str, list[tuple[str, int]]]:
    """Each side's sources, the worst first. The sides are in that order too, with the hazards last."""
    sides: dict[str, Counter[str]] = {}
    for (side, source), damage in sorted(dealt.items()):
        name = rules[source].title if side == HAZARDS and source in rules else source
        sides.setdefault(side, Counter())[name] += damage
    order = sorted(sides, key=lambda side: (side == HAZARDS, -sides[side].total()))
    return {side: sides[side].most_common() for side in order}
