"""An attack's harm in wounds, against what its odds promised."""

from collections.abc import Callable

from ecs.chance import Die
from ecs.components import Model
from ecs.events import Luck
from ecs.world import World
from systems.blackstone.rules.dice import BLANK, RESULTS, Rolled, chances
from systems.blackstone.rules.harm import Worth, worth_on
from systems.blackstone.rules.shots import Settled, Shot, harm_chances
from systems.combat import luck


def luck_of(world: World, shot: Shot, settled: Settled) -> Luck | None:
    """Only for an attack by one side on another, and only if a journal will keep it."""
    if world.events is None or not shot.attacker:
        return None
    side, against = world.get(shot.attacker, Model).side, world.get(shot.target, Model).side
    if side == against:
        return None
    worth = worth_on(world, shot.target)
    spread = zip(worth, harm_chances(shot), strict=True)
    return luck(side, against, worth[settled.harm], spread, bought(shot, settled, worth))


def bought(shot: Shot, settled: Settled, worth: Worth) -> float:
    """What spending inspiration added to the expected harm. That was a choice, so it is not luck."""

    def after_attack(result: int) -> float:
        hit = max(BLANK, result - shot.cover)
        saves = chances(shot.defence, bool(shot.defence_reroll)) if shot.defence else (1,)
        return sum(float(chance) * worth[max(BLANK, hit - save)] for save, chance in enumerate(saves))

    return _gain(settled.attack, shot.dice, after_attack) + _gain(
        settled.defence, shot.defence, lambda save: worth[max(BLANK, settled.hit - save)]
    )


def _gain(rolled: Rolled | None, dice: tuple[Die, ...], harm: Callable[[int], float]) -> float:
    if rolled is None or rolled.reroll != "blackstone.inspiration-reroll":
        return 0
    first = max(RESULTS.index(str(face)) for _, face in rolled.throws[0].dice)
    kept = first if len(dice) > 1 else BLANK
    again = sum(float(chance) * harm(max(kept, result)) for result, chance in enumerate(chances(dice[:1])))
    return again - harm(first)
