"""The expert's smaller decisions. Each gives its options, best first."""

import itertools
from collections.abc import Iterable, Iterator

import numpy as np

from ecs.decisions import Decision, Menu
from maps.mat import HALF_INCH, INCH, Spot, inches, length
from systems.advice import Advice, Study
from systems.placing import Spots
from systems.warcry import components as c
from systems.warcry.expert import planning, powers, words
from systems.warcry.expert.blows import Volley
from systems.warcry.expert.outlook import Outlook, Points, actions_left
from systems.warcry.expert.survey import Survey
from systems.warcry.forecast import landing_harm
from systems.warcry.records import COSTS, SETS
from systems.warcry.rules import delve, field
from systems.warcry.rules.moves import Moves
from systems.wording import plural

_SPREADS = 1.5 * INCH, HALF_INCH, 1
"""How far apart spots must be to count as different options, and what will do when there are too few."""
_FEW_SPOTS = 3
_SET_WORTH = {1: 0.0, 2: 1.0, 3: 1.4, 4: 1.7}
_SAVED = 0.6
_WAKING = 2.0
"""With `_SET_WORTH` and `_SAVED`, in doubles: the worth of picking the objective that wakes."""


def ranked(options: Iterable[tuple[float, Advice]]) -> Iterator[Advice]:
    return (advice for _, advice in sorted(options, key=lambda it: -round(it[0], 4)))


def apart(spots: Iterable[Spot]) -> Iterator[Spot]:
    """Each spot that is near an earlier one is put off until the others have been given."""
    told: list[Spot] = []
    for spread in _SPREADS:
        near = []
        for spot in spots:
            if all(spot[2] != z or length(spot[0] - x, spot[1] - y) >= spread for x, y, z in told):
                told.append(spot)
                yield spot
            else:
                near.append(spot)
        spots = near


def spots_of(decision: Decision) -> Iterator[Spot]:
    """Its candidates; and in a gap so tight that there are only one or two, those of a finer grid too."""
    domain, count = decision.domain, 0
    assert isinstance(domain, Spots)
    for spot in domain.candidates():
        count += 1
        yield spot
    if count < _FEW_SPOTS:
        yield from domain.grid(domain.pitch // 4)


def _surveyed(outlook: Outlook, fighter: int, spots: list[Spot], actions: int) -> Survey:
    return Survey(outlook, fighter, Points(*np.array(spots, dtype=np.float64).T), actions)


def _whereabouts(outlook: Outlook, fighter: int, spot: Spot) -> str:
    return field.whereabouts(outlook.world, field.space(outlook.world, fighter).body(spot))


def deploy(study: Study, outlook: Outlook, decision: Decision) -> Iterator[Advice]:
    world, fighter = outlook.world, decision.subject
    if fighter not in outlook.row:
        outlook = Outlook(world, returning=fighter)
    spots = list(dict.fromkeys(spots_of(decision)))
    survey = _surveyed(outlook, fighter, spots, actions_left(world, fighter) * world.has(fighter, c.Reserve))
    order = {spots[it]: it for it in np.argsort(-survey.worth().round(4), kind="stable").tolist()}
    for spot in apart(order):
        aim = words.scoring(survey, order[spot]) or words.heading(survey, order[spot])
        title = f"Set up {field.name(world, fighter)} {_whereabouts(outlook, fighter, spot)}"
        gap = survey.gaps[survey.enemies, order[spot]].min(initial=np.inf)
        reason = words.joined([aim, f"is {inches(gap)} from the nearest enemy" if survey.enemies else ""])
        yield Advice(spot, title, reason or "Keeps clear of danger", path=(spot,))


def landing(study: Study, outlook: Outlook, decision: Decision) -> Iterator[Advice]:
    """The worst spot for a falling enemy."""
    world, fighter = outlook.world, decision.subject
    spots = list(dict.fromkeys(spots_of(decision)))
    survey = _surveyed(outlook, fighter, spots, actions_left(world, fighter))
    worths = dict(zip(spots, survey.worth().round(4).tolist(), strict=True))
    harms = {spot: landing_harm(world, fighter, spot) for spot in spots}
    reasons = "The landing takes it down", "It lands by deadly terrain", "It must roll for impact"
    for spot in apart(sorted(spots, key=lambda it: (harms[it], -worths[it]), reverse=True)):
        reason = next(itertools.compress(reasons, harms[spot]), "It can do little from there")
        title = f"Land {field.name(world, fighter)} {_whereabouts(outlook, fighter, spot)}"
        yield Advice(spot, title, reason, path=(spot,))


def carry_on(study: Study, outlook: Outlook, decision: Decision) -> Iterator[Advice]:
    moves, fighter = decision.domain, decision.subject
    assert isinstance(moves, Moves)
    routes = {(route := moves.judge(path)).end: route for path in ((), *moves.candidates())}
    spots = [it for it in routes if not field.doom(outlook.world, moves.body.at(it))] or list(routes)
    survey = _surveyed(outlook, fighter, spots, 0)
    order = {spots[it]: it for it in np.argsort(-survey.worth().round(4), kind="stable").tolist()}
    for spot in apart(order):
        risk = round(survey.risk(order[spot]))
        reason = f"It can expect about {risk} damage there" if risk else "It is out of reach there this round"
        title = f"{field.name(outlook.world, fighter)} {'carries on' if routes[spot].path else 'stops here'}"
        yield Advice(routes[spot].path, title, reason, model=fighter, path=tuple(routes[spot].spots()))


def target(study: Study, outlook: Outlook, decision: Decision) -> Iterator[Advice]:
    assert isinstance(decision.domain, Menu)
    world, (rule, value) = outlook.world, decision.about[:2]

    def option(key: str) -> tuple[float, Advice]:
        fighter = world.named(key)
        row = outlook.row[fighter]
        if outlook.seat[row] == decision.seat:
            planner = planning.rough_planner(outlook, fighter)
            plan = planning.rough_plan(planner, 1)
            worth, reason = plan.worth - planner.idle, words.scoring(planner.survey, plan.point)
            reason = f"it can attack {field.name(world, plan.target)}" if plan.weapon else reason
        elif rule in powers.SHOTS:
            volley = powers.shot(outlook, rule, value, row)
            worth, reason = outlook.harm(volley, row), words.odds(world, volley, fighter)
        else:
            worth = outlook.harm(Volley((0, max(value, 2)), 1), row) + float(outlook.errand[row])
            reason = f"it has {plural(int(outlook.wounds[row]), 'wound')} left"
            reason += ", and has yet to act" * bool(outlook.actions[row])
        reason = words.sentence(reason) or "It can use the help"
        return worth, Advice(key, f"Pick {field.name(world, fighter)}", reason, model=fighter, slight=True)

    return ranked(map(option, decision.domain.candidates()))


def flood(study: Study, outlook: Outlook, decision: Decision) -> Iterator[Advice]:
    world, user, ground = outlook.world, decision.subject, field.terrain(outlook.world)
    centres = {it.feature: (*it.centre, it.top) for it in ground.tagged("channel")}

    def option(picked: tuple[str, ...]) -> tuple[float, Advice]:
        flooded = (*world.the(c.Works).flooded, *picked)
        seats = [field.seats(world)[it] for it, _ in delve.scalded(world, user, flooded)]
        enemies, friends = seats.count(1 - decision.seat), seats.count(decision.seat)
        reason = f"Scalds {plural(enemies, 'enemy', 'enemies')} and {plural(friends, 'friend')}"
        reason = reason.replace(" 0 ", " no ")
        title = f"Flood {plural(len(picked), 'sluice')}" if picked else "Flood nothing"
        advice = Advice(picked, title, reason, path=tuple(centres[it] for it in picked))
        return powers.flood_worth(outlook, user, flooded), advice

    return ranked(map(option, itertools.islice(decision.domain.candidates(), 200)))


def wake(study: Study, outlook: Outlook, decision: Decision) -> Iterator[Advice]:
    objectives = [it for _, it in outlook.world.all(c.Objective)]
    options = [(-0.3, Advice("none", "Wake none", "Gives the enemy nothing more to score"))]
    for it, leads in zip(objectives, outlook.lead * (-1 if decision.seat else 1), strict=True):
        if not it.awake:
            odds = "Likely to hold it" if leads[0] > 0.25 else "The enemy is likely to hold it"
            reason = f"{odds if abs(leads[0]) > 0.25 else 'It could go either way'} this round"
            worth = float(leads[0] + 0.6 * leads[1:].sum())
            options.append((worth, Advice(it.name, f"Wake the {it.name}", reason, path=(it.spot,))))
    return ranked(options)


def wild(study: Study, outlook: Outlook, decision: Decision) -> Iterator[Advice]:
    """Sets pay for abilities, and singles win the initiative, whose loser picks the objective that wakes."""
    world, seat = outlook.world, decision.seat
    pool, theirs = field.pool(world, seat), field.pool(world, 1 - seat)
    holder = world.the(c.Battle).initiative == seat
    waking = any(not it.awake for _, it in world.all(c.Objective))
    costs = {
        COSTS.get(field.card(world, rule).cost, 0)
        for fighter in field.sides(world)[seat]
        for rule in world.get(fighter, c.Fighter).abilities
        if rule in powers.SHOTS
    }

    def initiative(change: int) -> float:
        """The chance of ending with it. Whoever has it now must use wild dice first."""
        lead = pool.singles + change - theirs.singles
        tie = float(holder) if pool.singles == theirs.singles else 0.5
        now, answered = (1.0 if it > 0 else 0.0 if it < 0 else tie for it in (lead, lead + 1))
        return (now + answered) / 2 if holder and theirs.wild else now

    def option(answer: str | tuple[str, int]) -> tuple[float, Advice]:
        if answer == "save":
            change, worth = 0, _SAVED * (outlook.rounds > 1)
            title, reason = "Save the wild dice", "keeps them for a later round"
        elif answer == "single":
            change, worth, title, reason = 1, 0.0, "Add a single", "counts towards the initiative"
        else:
            size, value = next(it for it in pool.sets if ("raise", it[1]) == answer)
            change = -(size == 1)
            worth = _SET_WORTH[size + 1] - _SET_WORTH[size] + (0.02 + 0.1 * (size + 1 in costs)) * value
            title = f"Make a {SETS[size + 1]} of {value}s"
            reason = "pays for one more ability" if size == 1 else "pays for a stronger ability"
        swing = initiative(change) - initiative(0)
        bonus = "may leave it the choice of which objective wakes" * (waking and swing < 0)
        advice = Advice(answer, title, words.joined([reason, bonus]), slight=answer == "save")
        return worth + swing * (-_WAKING if waking else 0.5), advice

    return ranked(map(option, decision.domain.candidates()))
