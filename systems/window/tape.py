"""A drawing as a list of strokes, so that it can be moved, or compared with another, before any pixel is touched."""

import operator
from collections.abc import Callable
from itertools import compress, count, zip_longest

from pygame import Rect, Surface

_Box = tuple[int, ...]
_Stroke = tuple[Callable[..., object], tuple[object, ...], _Box, _Box | None]
"""What draws it, given a surface, a place and some arguments; those arguments; its place; and its clip."""


class Tape:
    def __init__(self) -> None:
        self.clip: _Box | None = None
        """What the strokes that are now being added keep within."""
        self._strokes: list[_Stroke] = []
        self._places: list[Rect] = []
        self._uncut: list[Rect] = []

    def add(self, draw: Callable[..., object], place: Rect, *arguments: object, uncut: bool = False) -> None:
        """An `uncut` stroke would come out a little differently if only part of it were drawn."""
        self._strokes.append((draw, arguments, tuple(place), self.clip))
        self._places.append(place)
        if uncut:
            self._uncut.append(place)

    @property
    def bounds(self) -> Rect:
        return self._places[0].unionall(self._places) if self._places else Rect()

    def extend(self, other: "Tape") -> None:
        self._strokes += other._strokes
        self._places += other._places
        self._uncut += other._uncut

    def play(self, surface: Surface, by: tuple[int, int]) -> None:
        """Draw what falls within the surface's clip, moved by some pixels."""
        outer, within = surface.get_clip(), None
        for index in outer.move(-by[0], -by[1]).collidelistall(self._places):
            draw, arguments, _, clip = self._strokes[index]
            if clip != within:
                surface.set_clip(outer.clip(Rect(clip).move(by)) if clip else outer)
                within = clip
            draw(surface, self._places[index].move(by), *arguments)
        surface.set_clip(outer)

    def differences(self, other: "Tape") -> list[Rect]:
        """Areas, none touching another, outside which the two have the same strokes in the same order."""
        ours, theirs = self._strokes, other._strokes
        start = _shared(ours, theirs)
        end = _shared(ours[start:][::-1], theirs[start:][::-1])
        # Strokes are slow to hash, so each is numbered once.
        numbers: dict[_Stroke, int] = {}
        now, before = (
            [numbers.setdefault(it, len(numbers)) for it in some[start : len(some) - end]]
            for some in (ours, theirs)
        )
        odd = set(now) ^ set(before)
        shared = ([it for it in some if it not in odd] for some in (now, before))
        odd.update(it for pair in zip_longest(*shared) if pair[0] != pair[1] for it in pair if it is not None)
        strokes = list(numbers)
        areas: list[Rect] = []
        for number in odd:
            area, smaller = Rect(strokes[number][2]), None
            while area != smaller:
                met = [areas.pop(index) for index in reversed(area.collidelistall(areas))]
                met += [self._uncut[index] for index in area.collidelistall(self._uncut)]
                area, smaller = area.unionall(met), area
            areas.append(area)
        return areas


def _shared(ours: list[_Stroke], theirs: list[_Stroke]) -> int:
    """How many strokes at the start of both are the same."""
    return next(compress(count(), map(operator.ne, ours, theirs)), min(len(ours), len(theirs)))
