"""Choosing a point on a mat."""

import random
from collections.abc import Callable, Iterator
from functools import cached_property

from ecs.decisions import Answer, Domain
from maps.mat import Spot
from maps.mat_paths import as_spot
from maps.mat_terrain import Terrain

Box = tuple[int, int, int, int]
_TRIES = 24


class Spots(Domain):
    """Any spot in a box that `fault` has nothing against. Its candidates are those of a grid, on every level."""

    def __init__(self, terrain: Terrain, box: Box, fault: Callable[[Spot], str], pitch: int = 500) -> None:
        self.terrain, self.fault, self.pitch = terrain, fault, pitch
        self.box = (
            max(0, box[0]),
            max(0, box[1]),
            min(terrain.mat.width, box[2]),
            min(terrain.mat.depth, box[3]),
        )
        self._first: Spot | None = None

    def __bool__(self) -> bool:
        self._first = self._first or self._stumble(random.Random(0)) or next(self.candidates(), None)
        return self._first is not None

    def grid(self, pitch: int) -> Iterator[Spot]:
        return filter(None, self._tried(pitch))

    def candidates(self) -> Iterator[Spot]:
        """Where the grid has no legal spot, those of one four times as fine."""
        return filter(None, self.search())

    def search(self) -> Iterator[Spot | None]:
        """The candidates, with None for each spot that is turned down, so that a caller can pause."""
        found = False
        for spot in self._tried(self.pitch):
            found |= spot is not None
            yield spot
        if not found:
            yield from self._tried(self.pitch // 4) if self._first is None else (self._first,)

    def refusal(self, answer: Answer) -> str:
        spot = as_spot(answer)
        return self.fault(spot) if spot else "A spot is x, y and height, in thousandths of an inch."

    def sample(self, rng: random.Random) -> Answer:
        return self._stumble(rng) or rng.choice(self._listed)

    def forced(self) -> tuple[Answer, ...]:
        return ()

    @cached_property
    def _listed(self) -> list[Spot]:
        return list(self.candidates())

    def _tried(self, pitch: int) -> Iterator[Spot | None]:
        left, top, right, bottom = self.box
        for x in range(left + (right - left) // 2 % pitch, right + 1, pitch):
            for y in range(top + (bottom - top) // 2 % pitch, bottom + 1, pitch):
                for z in self.terrain.levels_at(x, y):
                    yield None if self.fault(spot := (x, y, z)) else spot

    def _stumble(self, rng: random.Random) -> Spot | None:
        left, top, right, bottom = self.box
        for _ in range(_TRIES):
            x, y = left + int(rng.random() * (right - left)), top + int(rng.random() * (bottom - top))
            spot = x, y, rng.choice(self.terrain.levels_at(x, y))
            if not self.fault(spot):
                return spot
        return None


def box_round(x: int, y: int, reach: int) -> Box:
    return x - reach, y - reach, x + reach, y + reach
