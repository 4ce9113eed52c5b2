"""The expert's set-up: boards and tokens by rules of thumb, and fighters by a forecast of the first round."""

import random
from collections.abc import Sequence

from ecs.components import Position
from ecs.decisions import Answer
from ecs.world import World
from maps.hexes import Hex
from systems.advice import Study
from systems.underworlds.components import Boards, Features, Laid, Library
from systems.underworlds.expert import hand, weights
from systems.underworlds.expert.outlook import Outlook
from systems.underworlds.expert.search import Plan, Weighed
from systems.underworlds.expert.worth import might
from systems.underworlds.field import NO_ONE, Field, field_of, lethal_hexes
from systems.underworlds.rules.fighters import key, round_the_table, standing, stats
from systems.underworlds.rules.setting_up import undeployed
from systems.wording import plural


def _gap(field: Field, at: Hex, seat: int, own: bool) -> float:
    """The mean distance from a hex to a seat's starting hexes, or to the others'."""
    far = field.distances(at)
    steps = [far[start] for start, owner in field.starts.items() if (owner == seat) == own]
    return sum(steps) / len(steps)


def _nearest(field: Field, at: Hex, seat: int, own: bool) -> int:
    return min(field.distances(at)[start] for start, owner in field.starts.items() if (owner == seat) == own)


def board(world: World, seat: int, answer: Answer, rng: random.Random) -> Weighed:
    """Starting hexes near the enemy and away from lethal hexes, with a little chance for variety."""
    face, turned, x, y = answer
    others = world.the(Boards).laid or (Laid(face, y=1, seat=seat + 1),)
    field = Field((*others, Laid(face, bool(turned), x, y, seat)), world.the(Library).faces)
    starts = [at for at, owner in field.starts.items() if owner == seat]
    pits = sum(not field.lethal.isdisjoint(field.beside[at]) for at in starts)
    gap = sum(_gap(field, at, seat, own=False) for at in starts) / len(starts)
    why = f"Its starting hexes are about {gap:.0f} from the enemy's, with {pits or 'none'} by a lethal hex"
    return Weighed(Plan(answer), 0.5 * rng.random() - gap - 0.15 * pits, why=why)


def objective(world: World, seat: int, at: Hex) -> Weighed:
    """Near home but towards the fight, and alone in a territory if the deck rewards that."""
    field = field_of(world)
    needs = {need.count for it in hand.deck(world, seat, "objective") for need in it.needs}
    worth = -_gap(field, at, seat, own=True) - weights.FRONT * _gap(field, at, seat, own=False)
    worth -= 0.5 * (not lethal_hexes(world).isdisjoint(field.beside[at]))
    side = field.territory[at]
    alone = sum(field.territory[it] == side for it in world.the(Features).objectives) == 1
    if "territories-held" in needs and side != NO_ONE:
        worth -= 3 * (alone or side != seat)
    if "held-abroad" in needs and side not in (seat, NO_ONE):
        worth += 1.5 * alone
    ours, theirs = (_nearest(field, at, seat, own) for own in (True, False))
    why = f"{plural(ours, 'hex', 'hexes')} from a friendly starting hex, and {theirs} from an enemy's"
    return Weighed(Plan(at), worth, why=why)


def lethal_hex(world: World, seat: int, at: Answer) -> Weighed:
    """Best behind the enemy's forward starting hexes, where a charge can drive a fighter in."""
    if at == "none":
        return Weighed(Plan(at), -9, why="Leaves the ground safe for everyone")
    field = field_of(world)
    gap, worth, theirs = _gap(field, at, seat, own=True), 0.0, 0
    for near in field.beside[at]:
        if field.starts.get(near) == seat:
            worth -= 2
        elif near in field.starts:
            ahead, theirs = _gap(field, near, seat, own=True), theirs + 1
            worth += (1 + 0.5 * (ahead < gap)) * 6 / ahead
        elif near in world.the(Features).objectives:
            worth += 0.4 if field.territory[near] != seat else -0.4
    why = (
        f"Fighters on {plural(theirs, 'enemy starting hex', 'enemy starting hexes')} could be driven into it"
    )
    worth -= 0.1 * _gap(field, at, seat, own=False)
    return Weighed(Plan(at), worth, why=why if theirs else "Keeps it near the enemy's side")


def line_up(world: World, seat: int) -> list[int]:
    """Put every waiting fighter on the scratch battlefield, the sturdiest in front. Returns this seat's."""
    field, own = field_of(world), undeployed(world, seat)
    for side in round_the_table(world, seat):
        free = [at for at, owner in field.starts.items() if owner == side and at not in standing(world)]
        free.sort(key=lambda at: round(_gap(field, at, side, own=False), 6))
        waiting = sorted(undeployed(world, side), key=lambda it: -stats(world, it).wounds)
        for fighter, at in zip(waiting, free, strict=False):
            world.set(fighter, Position(at))
    return own


def deployments(outlooks: Sequence[Outlook], waiting: Sequence[int], study: Study) -> list[Weighed]:
    """The weakest fighter goes first, as that tells least. It tries each hex, swapping with whoever is pencilled in."""
    stage, sketch = outlooks[0].stage, outlooks[0].sketch
    fighter, there = min(waiting, key=lambda it: round(might(stage.world, it), 6)), standing(stage.world)
    foes, weighed = [it for it in sketch.at if stage.owners[it] != stage.seat], list[Weighed]()
    for at in (at for at, owner in stage.field.starts.items() if owner == stage.seat):
        other = there.get(at, fighter)
        if other not in waiting or (weighed and study.out_of_time):
            continue
        tried = sketch.placed(other, sketch.at[fighter]).placed(fighter, at)
        gaps = {it: stage.field.distances(at)[sketch.at[it]] for it in foes}
        ours = sum(gap <= stage.move[fighter] + stage.range[fighter] for gap in gaps.values())
        theirs = sum(gap <= stage.move[it] + stage.range[it] for it, gap in gaps.items())
        why = f"Likely to have {plural(ours, 'enemy', 'enemies')} in reach, and to be in reach of {theirs}"
        worth = sum(it.judge(tried).worth for it in outlooks)
        weighed.append(Weighed(Plan((key(stage.world, fighter), at)), worth, why=why))
    return weighed
