"""The dice, the comparison that settles an attack, and the exact odds, which come from the same code."""

import functools
from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from typing import Literal, NamedTuple

from ecs.chance import Die, Flow, Roll, without
from systems.combat import exact

CRITICAL = "critical"
ATTACK = Die("attack", (CRITICAL, "smash", "smash", "fury", "support-1", "support-2"))
DEFENCE = Die("defence", (CRITICAL, "block", "block", "dodge", "support-1", "support-2"))
MAGIC = Die("magic", (CRITICAL, "channel", "channel", "channel", "focus", "focus"))
ANY_NUMBER = 99

Faces = tuple[str, ...]
Result = Literal["hit", "draw", "miss"]
Reroller = Callable[[Faces, Faces, int, Faces], Flow[Faces]]
"""Picks dice to re-roll, given all the faces, those not yet re-rolled, the allowance and the sensible pick."""


class Score(NamedTuple):
    criticals: int
    successes: int


class Pool(NamedTuple):
    """One side's roll. `rerolls` holds one allowance of dice for each permission."""

    die: Die
    dice: int
    hits: frozenset[str]
    rerolls: tuple[int, ...] = ()
    innate: Faces = ()

    def score(self, faces: Faces) -> Score:
        return Score(faces.count(CRITICAL), sum([face in self.hits for face in faces + self.innate]))


class Contest(NamedTuple):
    attack: Pool
    defence: Pool
    trapped: bool = False


class Odds(NamedTuple):
    """`hit`, `draw` and `miss` sum to 1. `critical` is the part of `hit` that is a critical hit."""

    hit: Fraction
    draw: Fraction
    miss: Fraction
    critical: Fraction


@functools.cache
def successes(symbols: tuple[str, ...], lead: int) -> frozenset[str]:
    """The faces that succeed for a side with `lead` more supporters than the other."""
    return frozenset((CRITICAL, *symbols, *("support-1", "support-2")[: max(lead, 0)]))


def defence_symbols(symbol: str, guard: bool, cleave: bool, ensnare: bool) -> tuple[str, ...]:
    allowed = (("block", cleave), ("dodge", ensnare))
    return tuple([face for face, cancelled in allowed if (guard or face == symbol) and not cancelled])


def compare(attack: Score, defence: Score, trapped: bool = False) -> Result:
    """More criticals wins outright; then more successes; and a draw is a hit on a trapped target."""
    if not attack.successes or attack < defence:
        return "miss"
    return "hit" if attack > defence or trapped else "draw"


def roll_pool(
    kind: str,
    pool: Pool,
    against: Score | None = None,
    reroller: Reroller | None = None,
    trapped: bool = False,
    by: int = 0,
    target: int = 0,
    cause: str = "",
) -> Flow[Faces]:
    """Roll, then use each permission to re-roll. No die is re-rolled twice."""
    fresh: Faces = yield Roll(kind, (pool.die,) * pool.dice, by, target, cause)
    settled: Faces = ()
    for allowance in pool.rerolls:
        picked = _worth_rerolling(pool, settled + fresh, fresh, against, trapped)[:allowance]
        if reroller and fresh:
            picked = yield from reroller(settled + fresh, fresh, allowance, picked)
        if picked:
            fresh = without(fresh, picked)
            settled += yield Roll("re-roll", (pool.die,) * len(picked), by, target)
    return settled + fresh


def _worth_rerolling(pool: Pool, faces: Faces, fresh: Faces, against: Score | None, trapped: bool) -> Faces:
    """Failures. A defender that has won keeps its roll, and one that is hit anyway also tries for a critical."""
    failures = tuple([face for face in fresh if face not in pool.hits])
    result = compare(against, pool.score(faces), trapped) if against else "draw"
    if result == "miss":
        return ()
    return (
        tuple([face for face in fresh if face != CRITICAL]) if result == "hit" and not failures else failures
    )


@functools.lru_cache(maxsize=4096)
def _scores(pool: Pool, against: Score | None, trapped: bool = False) -> dict[Score, Fraction]:
    # Faces that count alike are made alike, which leaves far fewer results to run through.
    alike = tuple(
        face if face == CRITICAL else "yes" if face in pool.hits else "no" for face in pool.die.faces
    )
    innate = tuple("yes" for face in pool.innate if face in pool.hits)
    plain = Pool(Die("", alike), pool.dice, frozenset((CRITICAL, "yes")), pool.rerolls, innate)

    def scored() -> Flow[Score]:
        return plain.score((yield from roll_pool("", plain, against, trapped=trapped)))

    return exact(scored)


@functools.lru_cache(maxsize=4096)
def odds(contest: Contest) -> Odds:
    """Exact, for players who re-roll as `roll_pool` suggests."""
    chances: dict[str, Fraction] = defaultdict(Fraction)
    for attack, chance in _scores(contest.attack, None).items():
        facing = (attack, contest.trapped) if contest.defence.rerolls else (None, False)
        for defence, share in _scores(contest.defence, *facing).items():
            result = compare(attack, defence, contest.trapped)
            chances[result] += chance * share
            if result == "hit" and attack.criticals:
                chances[CRITICAL] += chance * share
    return Odds(chances["hit"], chances["draw"], chances["miss"], chances[CRITICAL])


def casting_pool(level: int, needed: Faces, rerolls: int) -> Pool:
    return Pool(MAGIC, level, frozenset((CRITICAL, *needed)), (1,) * rerolls)


def is_cast(needed: Faces, faces: Faces) -> bool:
    """Every symbol of the casting value is rolled. A critical stands for any, and nothing stands for it."""
    return len(without(needed, faces)) <= without(faces, needed).count(CRITICAL)


def roll_casting(
    pool: Pool, needed: Faces, reroller: Reroller | None = None, by: int = 0, cause: str = ""
) -> Flow[Faces]:
    """Like `roll_pool`, but a roll that already casts the spell is kept, since more criticals only do harm."""

    def unless_cast(faces: Faces, fresh: Faces, allowance: int, picked: Faces) -> Flow[Faces]:
        picked = () if is_cast(needed, faces) else picked
        return (yield from reroller(faces, fresh, allowance, picked)) if reroller else picked

    return (yield from roll_pool("casting", pool, reroller=unless_cast, by=by, cause=cause))


@functools.lru_cache(maxsize=256)
def casting_odds(pool: Pool, needed: Faces) -> Fraction:
    def cast() -> Flow[bool]:
        return is_cast(needed, (yield from roll_casting(pool, needed)))

    return exact(cast).get(True, Fraction(0))
