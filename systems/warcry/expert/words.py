"""The expert's reasons, in a player's words."""

from collections.abc import Iterable

from ecs.world import World
from maps.mat import INCH, Body, Spot
from systems.combat import percent
from systems.warcry.expert.blows import Volley, outcome, volley_of
from systems.warcry.expert.survey import Survey
from systems.warcry.records import Weapon
from systems.warcry.rules import attacks, field

_WORTH_NAMING = 0.15
"""A smaller chance of taking a target down is told as damage instead."""
_TERRAIN_USES = {
    "summit": "takes the top of the Realmshaper Engine",
    "horn": "gets to the horn",
    "battlement": "mans the fortification",
    "palisade": "gets to the palisade",
    "bridge": "gets to the bridge's ropes",
}


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def joined(clauses: Iterable[str]) -> str:
    *others, last = [it for it in clauses if it] or [""]
    return sentence(f"{', '.join(others)}, and {last}" if others else last)


def with_second_move(reason: str) -> str:
    return f"With a second move, {reason[:1].lower()}{reason[1:]}"


def odds(world: World, volley: Volley, target: int) -> str:
    kill, name = outcome(volley, field.wounds_left(world, target))[0], field.name(world, target)
    if kill >= _WORTH_NAMING:
        return f"{percent(kill)} to take down {name}"
    return f"about {max(1, round(volley.mean))} damage to {name}"


def kill_chance(world: World, fighter: int, weapon: Weapon, target: int, count: int) -> float:
    volley = volley_of(attacks.declare(world, fighter, weapon, target).strike)
    return outcome(volley.times(count), field.wounds_left(world, target))[0]


def scoring(survey: Survey, index: int) -> str:
    """What a fighter at one of a survey's points does for the victory condition."""
    outlook, far = survey.outlook, survey.far[:, index]
    seat = int(outlook.seat[survey.row])
    for prize, gap, others in zip(outlook.prizes, far, outlook.far[: outlook.placed].T, strict=True):
        if gap:
            continue
        if prize.rule == "each":
            return f"scores on {prize.name}"
        if prize.rule == "first":
            return f"reaches {prize.name}"
        sides = [int(outlook.seat[row]) for row, it in enumerate(others) if not it and row != survey.row]
        ours, theirs = sides.count(seat) + 1, sides.count(1 - seat)
        ahead = (
            ours + (prize.sticks and prize.holder == seat) > theirs if prize.rule == "most" else not theirs
        )
        return f"{'holds' if ahead else 'contests'} {prize.name}" + f" {ours} to {theirs}" * bool(theirs)
    return ""


def heading(survey: Survey, index: int, start: int | None = None) -> str:
    """The prize, or else the enemy, that a point is on the way to from another."""
    outlook, far = survey.outlook, survey.far[:, index]
    draws = outlook.sway[survey.row].sum(axis=1) / (1 + far / outlook.move[survey.row])
    if start is not None:
        draws = draws * (far < survey.far[:, start])
    if len(draws) and draws.max() > 0.01 and (start is None or outlook.rounds > 1):
        return f"heads for {outlook.prizes[int(draws.round(4).argmax())].name}"
    nearest = min(survey.enemies, key=lambda it: round(survey.gaps[it, index]), default=None)
    if nearest is None or (start is not None and survey.gaps[nearest, index] >= survey.gaps[nearest, start]):
        return ""
    verb = "ties up" if survey.engaged[index] else "closes on"
    return f"{verb} {field.name(outlook.world, outlook.fighters[nearest])}"


def footing(world: World, body: Body, spot: Spot) -> str:
    """Why the terrain itself makes a spot better than where a fighter is."""
    ground = field.terrain(world)
    if not ground.surface(body.spot):
        return "gets its footing"
    for tag, deed in _TERRAIN_USES.items():
        if any(it.beside(body.at(spot), INCH) for it in ground.tagged(tag)):
            return deed
    return "is on safer ground"


def safety(survey: Survey, index: int, start: int) -> str:
    there, here = survey.risk(index), survey.risk(start)
    if here - there < 1:
        return ""
    return "gets out of reach" if there < 0.5 else "is in less danger"
