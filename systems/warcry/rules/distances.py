"""A route in words, with the same heights for the mat, the card and the log."""

import itertools
from typing import NamedTuple

from maps.mat import Spot, inches, length
from maps.mat_paths import MODES, Route

_WORTH_TELLING = 50
"""Anything shorter would be told as 0″."""


class Slope(NamedTuple):
    """An unbroken climb or jump, up or down."""

    mode: str
    rise: int
    foot: Spot


def _legs(route: Route) -> list[tuple[str, Spot, Spot]]:
    ends = itertools.pairwise([route.start, *(leg[1:] for leg in route.path)])
    return [(leg[0], a, b) for leg, (a, b) in zip(route.path, ends, strict=True)]


def slopes(route: Route) -> list[Slope]:
    """A flight has none, because height costs it nothing."""
    found: list[Slope] = []
    for mode, run in itertools.groupby(_legs(route), lambda leg: leg[0]):
        steps = [(a, b) for _, a, b in run if a[2] != b[2] and mode != "fly"]
        for up, group in itertools.groupby(steps, lambda step: step[1][2] > step[0][2]):
            spots = [spot for step in group for spot in step]
            if abs(rise := spots[-1][2] - spots[0][2]) >= _WORTH_TELLING:
                found.append(Slope(mode, rise, spots[0] if up else spots[-1]))
    return found


def told(route: Route) -> str:
    """Such as "Walk 1.1″, climb 2.5″ up and 1″ across"."""
    if all(leg[3] == route.start[2] for leg in route.path):
        return route.summary().capitalize()
    return ", ".join(filter(None, (_by_mode(route, mode) for mode in MODES))).capitalize()


def _by_mode(route: Route, mode: str) -> str:
    """The cost is added where it is not the sum: on stairs, in a jump down, and when climbing is free."""
    cost, rises = route.spent(mode), [it.rise for it in slopes(route) if it.mode == mode]
    if not rises:
        return f"{mode} {inches(cost)}" if cost >= _WORTH_TELLING else ""
    flat = sum(length(b[0] - a[0], b[1] - a[1]) for how, a, b in _legs(route) if how == mode)
    parts = [*((abs(it), "up" if it > 0 else "down") for it in rises), (flat, "across")]
    words = " and ".join(f"{inches(far)} {way}" for far, way in parts if far >= _WORTH_TELLING)
    plain = abs(sum(far for far, _ in parts) - cost) < _WORTH_TELLING
    return f"{mode} {words}" if plain else f"{mode} {words} (counts as {inches(cost)})"
