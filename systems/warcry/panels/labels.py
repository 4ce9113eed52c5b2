"""Finds room on the mat for tokens and words, so that none lies on another or on a fighter's face."""

import copy
import functools
import math
from collections.abc import Iterable, Iterator, Mapping

from pygame import FRect, Vector2

from maps.mat import Body
from systems.window.shapes import Point

FACE = 0.55
"""The share of a token's radius that nothing may cover."""


def gap(rect: FRect, point: Point) -> float:
    x, y = point
    return math.hypot(max(rect.left - x, 0, x - rect.right), max(rect.top - y, 0, y - rect.bottom))


def ring_of(centre: Point, radius: float, size: Point, turns: Iterable[float]) -> Iterator[FRect]:
    """Places for a label that just touch a circle, at some angles clockwise from the right."""
    for place in _ring(radius, size, tuple(turns)):
        yield place.move(centre)


@functools.lru_cache(maxsize=256)
def _ring(radius: float, size: Point, turns: tuple[float, ...]) -> list[FRect]:
    corner, places = size[1] / 2, []
    for turn in map(math.radians, turns):
        dx, dy = math.cos(turn), math.sin(turn)
        x = dx * (radius + corner) + max(-1, min(1, 2 * dx)) * (size[0] / 2 - corner)
        places.append(FRect((0, 0), size).move_to(center=(x, dy * (radius + corner))))
    return places


def spread(bodies: Mapping[int, Body], scale: float) -> dict[int, tuple[Point, float]]:
    """Each token's centre and radius, lowest first. One that another would hide is put a little to one side."""
    placed: dict[int, tuple[Point, float]] = {}
    for fighter, body in sorted(bodies.items(), key=lambda item: -item[1].z):
        at, radius = Vector2(body.x, body.y) * scale, body.radius * scale
        for centre, other in placed.values():
            least = (radius + other) * 0.92
            if abs(at.x - centre[0]) < least and at.distance_to(centre) < least:
                at = centre + ((at - centre) or Vector2(1, 1)).normalize() * least
        placed[fighter] = (at.x, at.y), radius
    return dict(reversed(placed.items()))


class Room:
    """What is on the mat so far, in window units. Labels are lozenges, so their corners take no room."""

    def __init__(self, tokens: Mapping[int, tuple[Point, float]]) -> None:
        self.tokens, self.taken = tokens, list[FRect]()
        self._keys = list(tokens)
        self._boxes = [FRect(x - r, y - r, 2 * r, 2 * r).inflate(8, 8) for (x, y), r in tokens.values()]

    def copy(self) -> "Room":
        twin = copy.copy(self)
        twin.taken = list(self.taken)
        return twin

    def clear(self, rect: FRect, owner: int = 0, share: float = 1.15) -> bool:
        """Whether it meets no label, and keeps a share of its radius away from each token but its owner."""
        if rect.collidelist(self.taken) >= 0:
            return False
        for index in rect.collidelistall(self._boxes):
            if (token := self._keys[index]) != owner:
                (centre, radius), thick = self.tokens[token], min(rect.size)
                if gap(rect.inflate(-thick, -thick), centre) - thick / 2 < radius * share:
                    return False
        return True

    def take(self, places: Iterable[FRect], owner: int = 0, share: float = 1.15) -> FRect | None:
        """The first of some places that is clear, if any is."""
        for place in places:
            if self.clear(place, owner, share):
                self.taken.append(place)
                return place
        return None

    def crowded(self, token: int, share: float) -> bool:
        """Whether another token's centre is nearer than a share of their two radii."""
        (x, y), radius = self.tokens[token]
        near = FRect(x, y, 0, 0).inflate(3 * radius, 3 * radius).collidelistall(self._boxes)
        others = (self.tokens[self._keys[index]] for index in near if self._keys[index] != token)
        return any(math.dist((x, y), centre) < (radius + other) * share for centre, other in others)

    def empty(self, rect: FRect) -> bool:
        return rect.collidelist(self._boxes) < 0 and rect.collidelist(self.taken) < 0
