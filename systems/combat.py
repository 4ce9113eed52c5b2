"""Exact odds, worked out by running the very rule that settles a roll on every result it could get."""

import functools
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable
from fractions import Fraction
from typing import TypeVar

from ecs.chance import Die, Flow, Roll
from ecs.events import Luck

R = TypeVar("R", bound=Hashable)
Faces = tuple[int | str, ...]


@functools.lru_cache(maxsize=256)
def results(dice: tuple[Die, ...]) -> tuple[tuple[Faces, Fraction], ...]:
    """Every result of a roll with its chance. Results that differ only in the order of like dice are one."""
    ways: Counter[Faces] = Counter({(): 1})
    run = 0
    for index, die in enumerate(dice):
        run = run + 1 if index and die == dice[index - 1] else 0
        grown: Counter[Faces] = Counter()
        for faces, count in ways.items():
            settled, alike = faces[: index - run], faces[index - run :]
            for face in die.faces:
                grown[(*settled, *sorted((*alike, face), key=die.faces.index))] += count
        ways = grown
    total = sum(ways.values())
    return tuple((faces, Fraction(count, total)) for faces, count in ways.items())


def exact(resolve: Callable[[], Flow[R]]) -> dict[R, Fraction]:
    """The chance of each value that a rule returns. It must only roll: no decision, and no change of state."""
    chances: dict[R, Fraction] = defaultdict(Fraction)
    branches: list[tuple[tuple[Faces, ...], Fraction]] = [((), Fraction(1))]
    while branches:
        rolled, chance = branches.pop()
        flow = resolve()
        try:
            question = next(flow)
            for faces in rolled:
                question = flow.send(faces)
        except StopIteration as done:
            chances[done.value] += chance
        else:
            assert isinstance(question, Roll), "odds can only be worked out over rolls"
            branches += [((*rolled, faces), chance * share) for faces, share in results(question.dice)]
    return dict(chances)


def luck(
    side: int, against: int, rolled: int, spread: Iterable[tuple[int, float | Fraction]], bought: float = 0
) -> Luck:
    """`spread` is each amount of damage with its chance. `bought` is what a choice made mid-roll added to it."""
    chances = [(damage, Fraction(chance)) for damage, chance in spread]
    mean = sum(damage * chance for damage, chance in chances)
    variance = sum((damage - mean) ** 2 * chance for damage, chance in chances)
    lands = sum(chance for damage, chance in chances if damage)
    return Luck(side, against, rolled, *(round(float(it), 4) for it in (mean + bought, variance, lands)))


def percent(chance: float | Fraction) -> str:
    """A chance for players. Only the impossible reads 0%, and only the certain 100%."""
    rounded = int(chance * 100 + Fraction(1, 2))
    if rounded == 0 and chance > 0:
        return "<1%"
    return ">99%" if rounded == 100 and chance < 1 - 1e-12 else f"{rounded}%"
