"""The chances that players and bots are shown, all from the rule that settles the roll."""

from collections.abc import Sequence
from fractions import Fraction

from ecs.errors import BadInput, suggestion
from ecs.world import World
from systems.blackstone.library import content
from systems.blackstone.rules.dice import chances
from systems.blackstone.rules.shots import Shot, harm_chances
from systems.blackstone.rules.state import numbers, wounds_left

MOST_DICE = 20


def best_die(names: Sequence[str]) -> dict[str, Fraction]:
    """The chance of each result when action dice are rolled together and the best counts."""
    known = content().dice
    if not 1 <= len(names) <= MOST_DICE:
        raise BadInput(f"name 1 to {MOST_DICE} dice, such as d8,d8")
    keys = sorted(name.strip().lower() for name in names)
    for name in keys:
        if name not in known:
            raise BadInput(
                f"there is no action die {name!r}{suggestion(name, known) or '; use d6, d8 or d12'}"
            )
    return dict(
        zip(("fail", "success", "critical"), chances(tuple(known[name] for name in keys)), strict=True)
    )


def slaying_chance(world: World, shot: Shot, attacks: int = 1) -> float:
    """The chance that this many attacks on a hostile slay it. A re-roll that works once a turn is made once."""
    needed, worth = wounds_left(world, shot.target), (0, 1, numbers(world).grievous_damage)
    once = shot.reroll == "item.targeter" and not shot.critical
    plain, fails = harm_chances(shot._replace(reroll="")), float(chances(shot.dice)[0])
    # Damage so far, and whether the re-roll is still there.
    states = {(0, True): 1.0}
    for _ in range(attacks):
        after: dict[tuple[int, bool], float] = {}
        for (damage, fresh), chance in states.items():
            if not once:
                shares = [(harm, True, share) for harm, share in enumerate(harm_chances(shot))]
            elif fresh:
                shares = [(harm, True, share - fails * (harm == 0)) for harm, share in enumerate(plain)]
                shares += [(harm, False, fails * share) for harm, share in enumerate(plain)]
            else:
                shares = [(harm, False, share) for harm, share in enumerate(plain)]
            for harm, kept, share in shares:
                state = min(needed, damage + worth[harm]), kept
                after[state] = after.get(state, 0.0) + chance * share
        states = after
    return sum(chance for (damage, _), chance in states.items() if damage >= needed)
