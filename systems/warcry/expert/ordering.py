"""Who acts when: the order of activations, the first turn, and whether to spend an action on a reaction."""

from collections.abc import Iterator
from typing import NamedTuple

from ecs.decisions import Decision, Menu
from systems.advice import Advice, Study
from systems.combat import percent
from systems.warcry import components as c
from systems.warcry.expert import planning, words
from systems.warcry.expert import weights as w
from systems.warcry.expert.blows import D6, Volley, outcome, volley_of
from systems.warcry.expert.outlook import Outlook
from systems.warcry.expert.planning import HERE
from systems.warcry.greedy import knacks, woodcraft
from systems.warcry.odds import Strike
from systems.warcry.rules import activations, attacks, field, hooks
from systems.warcry.rules.actions import weapon_named
from systems.warcry.rules.reactions import DECLINE

_WORTH_GOING_FIRST = 0.15


class Urgency(NamedTuple):
    worth: float
    fighter: int
    reason: str


def urgency(outlook: Outlook, fighter: int) -> Urgency:
    """Blows are best struck early, and prizes are best taken once the enemy has moved."""
    world, row = outlook.world, outlook.row[fighter]
    planner = planning.rough_planner(outlook, fighter)
    actions = activations.actions_of(world, fighter)
    plan, survey = planning.rough_plan(planner, actions), planner.survey
    gain, peril = plan.worth - planner.idle, float(outlook.peril[row])
    contested = any(prize.rule in ("most", "alone") for prize in outlook.prizes)
    moving = max(0.0, gain - plan.harm)
    worth = (
        plan.harm + float(planner.chances[plan.point]) + 2 * peril * gain + woodcraft.poised(world, fighter)
    )
    worth += moving * (-w.PATIENCE if contested else w.PATIENCE)
    aim = words.scoring(survey, plan.point)
    if aim and aim != words.scoring(survey, HERE):
        # A rough plan goes as if nobody were in the way.
        aim = f"probably {aim}"
    if plan.weapon:
        there = field.bodies(world)[fighter].at(survey.spot(plan.point))
        strike = attacks.declare(world, fighter, plan.weapon, plan.target, there).strike
        volley = volley_of(strike).times(plan.strikes)
        clauses = [words.odds(world, volley, plan.target) + " in two attacks" * (plan.strikes > 1), aim]
    elif plan.moves and gain > w.TEMPO:
        clauses = [aim or words.heading(survey, plan.point, HERE), words.safety(survey, plan.point, HERE)]
    else:
        worth += w.TEMPO * (actions == activations.ACTIONS)
        clauses = ["has little to do, so the others can act later"]
    clauses.append("may not live to act later" * (peril > 0.3))
    return Urgency(round(worth, 4), fighter, words.joined(clauses) or "Can find a better place to stand")


def _most_urgent(study: Study, outlook: Outlook, seat: int) -> list[Urgency]:
    found: list[Urgency] = []
    for fighter in activations.unfinished(outlook.world, seat):
        if not (found and study.out_of_time):
            found.append(urgency(outlook, fighter))
    return sorted(found, key=lambda it: (-it.worth, it.fighter))


def activate(study: Study, outlook: Outlook, decision: Decision) -> Iterator[Advice]:
    for _, fighter, reason in _most_urgent(study, outlook, decision.seat):
        key, name = field.key(outlook.world, fighter), field.name(outlook.world, fighter)
        yield Advice(key, f"Activate {name}", reason, model=fighter, slight=True)


def first_turn(study: Study, outlook: Outlook, decision: Decision) -> Iterator[Advice]:
    stakes = sum(it.worth for seat in (0, 1) for it in _most_urgent(study, outlook, seat)[:1])
    options = [
        Advice("first", "Go first", "Gets to the fight and the prizes before the enemy does"),
        Advice("second", "Go second", "Sees the enemy's move before making its own"),
    ]
    yield from options if stakes > _WORTH_GOING_FIRST else reversed(options)


def _riposte(numbers: dict[str, int], rule: str, strike: Strike) -> Volley | None:
    """The damage that a reaction deals to the attacker, as a roll of the attack's dice."""
    if rule == "warcry.defensive-blades":
        return Volley(tuple(numbers["damage"] * (face <= numbers["most"]) for face in D6), strike.attacks)
    if rule == "warcry.bile-blood":
        burns = [numbers["damage"] * (face >= numbers["on"]) for face in D6]
        return Volley((*burns, *[0] * 30), strike.attacks)
    if rule == "warcry.counter":
        hit, count = (7 - strike.hit_on) / 6, strike.attacks
        ones, misses = 1 - (5 / 6) ** count, 1 - hit**count - count * (1 - hit) * hit ** (count - 1)
        slots = (
            numbers["ones"] * (it < 12 * ones) + numbers["misses"] * (it < 12 * misses) for it in range(12)
        )
        return Volley(tuple(slots), 1)
    return None


def _action_worth(outlook: Outlook, fighter: int) -> float:
    """What a fighter would lose by having one action fewer."""
    planner, actions = (
        planning.rough_planner(outlook, fighter),
        activations.actions_of(outlook.world, fighter),
    )
    return planning.rough_plan(planner, actions).worth - planning.rough_plan(planner, actions - 1).worth


def _against_attack(outlook: Outlook, decision: Decision, rule: str) -> tuple[float, float, str]:
    """What a reaction gains, the chance that the fighter would live to use the action, and the reason."""
    world, target = outlook.world, decision.subject
    attacker, row, wounds = (
        world.named(decision.about[0]),
        outlook.row[target],
        field.wounds_left(world, target),
    )
    weapon = weapon_named(world, attacker, decision.about[1])
    assert weapon is not None
    strike, numbers = attacks.declare(world, attacker, weapon, target).strike, field.card(world, rule).numbers
    volley = volley_of(strike)
    lives = 1 - outcome(volley.times(1 + bool(world.the(c.Activation).actions)), wounds)[0]
    if back := _riposte(numbers, rule, strike):
        return outlook.harm(back, outlook.row[attacker]), lives, words.odds(world, back, attacker)
    turned = [strike.hit if face >= numbers.get("on", 4) else strike.critical for face in D6]
    if len(decision.about) == 2:
        blunted = Volley((*volley.faces[:5] * 6, *turned), volley.dice)
        return outlook.harm(volley, row) - outlook.harm(blunted, row), lives, "may blunt the critical hits"
    criticals = sum(face >= strike.critical_on for face in decision.about[2])
    rest = sum(volley.faces[face - 1] for face in decision.about[2] if face < strike.critical_on)
    falls = outcome(Volley(tuple(turned), criticals), wounds - rest)[0] if rest < wounds else 1
    if rest + criticals * strike.critical >= wounds:
        return (1 - falls) * float(outlook.worth[row]), 0, f"{percent(1 - falls)} to survive the blow"
    saved = criticals * (strike.critical - sum(turned) / 6)
    return saved * float(outlook.per_wound[row]), 1, f"saves about {max(1, round(saved))} damage"


def reaction(study: Study, outlook: Outlook, decision: Decision) -> Iterator[Advice]:
    assert isinstance(decision.domain, Menu)
    world, enemy = outlook.world, outlook.world.the(c.Activation).fighter
    options = [(0.0, Advice(DECLINE, "No reaction", "Keeps the action for its own activation", slight=True))]
    for choice in (it for it in decision.domain.choices if it.value != DECLINE):
        fighter, rule, lives = choice.model, choice.value[1], 1.0
        card = field.card(world, rule)
        if decision.about:
            gain, lives, reason = _against_attack(outlook, decision, rule)
        elif rule == "warcry.strike-them-down" and enemy in outlook.row:
            blow = Volley((*D6 * (7 - card.numbers["on"]), *[0] * 6 * (card.numbers["on"] - 1)), 1)
            gain, reason = outlook.harm(blow, outlook.row[enemy]), words.odds(world, blow, enemy)
        else:
            keen = knacks.worth_an_action(world, *choice.value) or rule == "warcry.the-masters-voice"
            gain, reason = 2 * w.KNACK * keen, card.brief.format_map(card.numbers)
        free = hooks.FREE_REACTION.apply(world, field.THE_TABLE, False, fighter, rule)
        cost = 0 if free or not lives else lives * (_action_worth(outlook, fighter) + 0.01)
        why = words.joined([reason, "it may not live to use the action" * (lives < 0.5 and not free)])
        title = f"{field.name(world, fighter)} reacts with {card.name}"
        options.append((round(gain - cost, 4), Advice(choice.value, title, why, model=fighter)))
    yield from (advice for _, advice in sorted(options, key=lambda it: -it[0]))
