"""Falling from a height: the test, where the faller can land, and what the landing does.

These only roll and measure, so the same functions settle a fall and give its odds.
"""

from typing import NamedTuple

from ecs.chance import D6, Flow, Roll
from maps.mat import INCH, Spot, inches, length, under, within
from maps.mat_paths import HIGH, Space
from systems.placing import Spots, box_round

SCATTER = 2 * INCH
"""How far from the rim of its base a faller's centre may be put."""


class Impact(NamedTuple):
    faces: tuple[int, ...]
    damage: int


def falling_test(fails_on: int = 1, by: int = 0) -> Flow[tuple[int, bool]]:
    """The die, and whether it means a fall."""
    (face,) = yield Roll("falling", (D6,), by)
    return face, face <= fails_on


def hurts(drop: int) -> bool:
    return not under(drop, HIGH)


def impact(table: tuple[int, ...], dice: int = 1, modifier: int = 0, by: int = 0) -> Flow[Impact]:
    """`table` is the damage for each score from 1 to 6."""
    faces: tuple[int, ...] = yield Roll("impact", (D6,) * dice, by)
    return Impact(faces, sum(table[min(6, max(1, face + modifier)) - 1] for face in faces))


def landings(space: Space, start: Spot, by_rim: bool = False, scatter: int = SCATTER) -> Spots:
    """Where a faller may be put: lower down, close by, and neither on nor through anything. May be empty.

    With `by_rim`, any part of its base may be put on the chosen point, rather than the centre.
    """
    reach = scatter + space.build.radius * (1 + by_rim)

    def fault(spot: Spot) -> str:
        if spot[2] >= start[2]:
            return "It must land lower than it was."
        if not within(length(spot[0] - start[0], spot[1] - start[1]), reach):
            return f"It must land within {inches(scatter)} of where it was."
        if why := space.no_footing(spot):
            return why
        foot = start[0], start[1], spot[2]
        down_first = space.obstruction(start, foot) or space.obstruction(foot, spot)
        return down_first and space.obstruction(start, spot)

    return Spots(space.terrain, box_round(start[0], start[1], reach), fault)
