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
    one_scale: bool = True
    """Whether the score's figures all count the same thing, and so can share an axis."""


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


def periods(card: Scorecard, journal: Journal) -> list[tuple[int, tuple[str, int]]]:
    """Each stretch of play, after the position in the journal at which it begins."""
    world, opening = World(), len(journal.records[0].events)
    found: list[tuple[int, tuple[str, int]]] = []
    for position, event in enumerate(journal.events, 1):
        world.follow(event)
        if position == opening or (position > opening and any(it.kind in card.reads for it in event.changes)):
            period = card.period(world)
            if period[1] and (not found or period != found[-1][1]):
                found.append((position, period))
    return found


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


class Fortune(NamedTuple):
    """One side's damage over the expected, to a tenth, so that the figures add up as they are shown."""

    dealt: float
    took: float
    usual: float
    """The standard deviation of its gain."""

    @property
    def gain(self) -> float:
        return round(self.dealt - self.took, 1)


def fortune(rolls: Sequence[Luck], side: int) -> Fortune:
    """A side gains by its own attacks, and by those on it."""
    made = totals(it for it in rolls if it.side == side)
    faced = totals(it for it in rolls if it.against == side)
    return Fortune(round(made.surplus, 1), round(faced.surplus, 1), math.sqrt(made.variance + faced.variance))


def verdict(rolls: Sequence[Luck], sides: Sequence[str], unit: str) -> str:
    """Who has been lucky, and by how much."""
    if not rolls:
        return "No attack roll is on record yet."
    name, best = max(
        ((name, fortune(rolls, side)) for side, name in enumerate(sides)), key=lambda it: it[1].gain
    )
    gain = best.gain
    degree = next((words for least, words in _DEGREES if gain > 0 and gain >= least * best.usual), "")
    if not degree:
        return f"The dice have been even: on balance, no side has gained more than {abs(gain):.1f} {unit}."
    deeds = " and ".join(
        f"{verb} {abs(surplus):.1f} {'more' if surplus > 0 else 'less'}"
        for verb, surplus in (("dealt", best.dealt), ("took", best.took))
        if surplus
    )
    return f"The {name.removeprefix('The ')} have been {degree}, by {gain:.1f} {unit}: they {deeds} than expected."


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
