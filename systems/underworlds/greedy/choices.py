"""An answer for each kind of question. Those that cards ask are left to `cards`."""

import random
from collections.abc import Callable, Iterable, Iterator

from ecs.decisions import Answer, Decision, Deliberation, concluded
from ecs.world import World
from maps.hexes import Hex
from systems.underworlds.components import Boards, Counts, Library, Match, Turn, seat_entity
from systems.underworlds.evaluation import Judge
from systems.underworlds.field import field_of
from systems.underworlds.greedy.cards import answer_worth, groundwork, is_hopeless, use_worth
from systems.underworlds.rules import fighters, hands
from systems.underworlds.rules.activation import Activations
from systems.underworlds.rules.combat import drive_back_paths
from systems.underworlds.rules.effects import Use
from systems.underworlds.rules.fighters import by_key, key, stats, tokens
from systems.underworlds.rules.rounds import activations_left
from systems.underworlds.rules.strikes import size_up

_LONGEST_KNOCKBACK = 12
_LAYOUTS = {2: ((0, 0), (0, 1)), 3: ((0, 0), (8, 0), (4, 1)), 4: ((0, 0), (0, 1), (8, 0), (8, 1))}


def best(answers: Iterable[Answer], worth: Callable[[Answer], float]) -> Answer:
    """The first of the best, with scores rounded so that every machine agrees."""
    return max(answers, key=lambda answer: round(worth(answer), 6))


def activations(judge: Judge, domain: Activations) -> Iterator[tuple[Answer, float]]:
    """Every activation with what it is worth."""
    world, seat = judge.world, judge.seat
    later = activations_left(world, seat) - 1
    swift = judge.towards("swift")
    inspiring = world.the(Library).warbands[hands.player(world, seat).warband].inspire.who
    charging = judge.surges("charge") + swift + 0.12 * ("charged" in inspiring and not judge.last_round)
    for fighter in domain.ready:
        who, here = key(world, fighter), judge.where[fighter]
        for answer in domain.options("attack", fighter):
            weapon = next(it for it in stats(world, fighter).weapons if it.id == answer[2])
            yield answer, judge.strike_worth(size_up(world, fighter, weapon, by_key(world)[answer[3]]))
        # A charge ends the fighter's round, which costs most when there is nobody else to activate.
        tired = 0.25 * max(later - len(domain.ready) + 1, 0) / max(later, 1) + 0.02 * later
        charges = set(domain.charges(fighter))
        for at, path in domain.routes(fighter).items():
            gain = judge.path_worth(fighter, path)
            yield ("move", who, at), gain + swift
            if at in charges:
                blow, _ = judge.best_strike(fighter, at, charge=True)
                yield ("charge", who, at), gain + blow + charging - tired - judge.danger(fighter, at)
        if "guard" not in tokens(world, fighter):
            yield ("guard", who), 0.02 + 2 * judge.danger(fighter, here)
        for answer in domain.options("action", fighter):
            card = world.the(Library).cards[answer[2]]
            yield (
                answer,
                use_worth(judge, Use(card, seat, fighter)) + judge.towards("used", of=card.id),
            )
    for answer in domain.without_a_fighter():
        if answer == "pass":
            yield answer, 0
        elif answer == "draw":
            yield answer, 0.07
        else:
            yield answer, 0.14 * is_hopeless(judge, world.the(Library).cards[answer[1]])


def _attack(judge: Judge, decision: Decision, rng: random.Random) -> Answer:
    world, attacker = judge.world, decision.subject
    weapons = {it.id: it for it in stats(world, attacker).weapons}

    def worth(answer: Answer) -> float:
        target = by_key(world)[answer[1]]
        return judge.strike_worth(
            size_up(world, attacker, weapons[answer[0]], target, charge=bool(decision.about[0]))
        )

    return best(decision.domain.candidates(), worth)


def _drive_back(judge: Judge, decision: Decision, rng: random.Random) -> Answer:
    target, attacker = decision.subject, decision.about[0]
    paths = drive_back_paths(judge.world, attacker, target, _LONGEST_KNOCKBACK)
    # A fighter that can still be activated wants its target left within reach, unless a card rewards the push.
    snares = any(
        it.reaction and it.reaction.on == "drove-back" for it in hands.held(judge.world, judge.seat, "power")
    )
    stay = 0.1 if "charge" not in tokens(judge.world, attacker) and not snares else -0.01
    return best(
        decision.domain.candidates(), lambda it: stay if it == "stay" else judge.path_worth(target, paths[it])
    )


def _board(judge: Judge, decision: Decision, rng: random.Random) -> Answer:
    """A face not yet in play, as near as it can be to a layout that puts nobody in the middle."""
    laid = judge.world.the(Boards).laid
    goal = _LAYOUTS[len(judge.world.the(Match).names)][len(laid)]

    def worth(answer: tuple[str, int, int, int]) -> float:
        face, _, x, y = answer
        return (
            rng.random() - 2 * abs(x - goal[0]) - 12 * abs(y - goal[1]) - sum(it.face == face for it in laid)
        )

    return best(decision.domain.candidates(), worth)


def _gap(judge: Judge, at: Hex, own: bool) -> float:
    """The mean distance from a hex to this seat's starting hexes, or to the others'."""
    far = judge.field.distances(at)
    steps = [far[start] for start, seat in judge.field.starts.items() if (seat == judge.seat) == own]
    return sum(steps) / len(steps)


def _objective(judge: Judge, decision: Decision, rng: random.Random) -> Answer:
    return best(decision.domain.candidates(), lambda at: rng.random() - _gap(judge, at, own=True))


def _lethal_hex(judge: Judge, decision: Decision, rng: random.Random) -> Answer:
    return best(
        decision.domain.candidates(),
        lambda at: -99 if at == "none" else rng.random() - _gap(judge, at, own=False),
    )


def _deploy(judge: Judge, decision: Decision, rng: random.Random) -> Answer:
    """The sturdiest fighter left takes the hex nearest to the enemy."""
    gaps = {at: _gap(judge, at, own=False) for at in field_of(judge.world).starts}
    world = judge.world
    return best(
        decision.domain.candidates(), lambda it: stats(world, by_key(world)[it[0]]).wounds - gaps[it[1]]
    )


def _do_over(judge: Judge, decision: Decision, rng: random.Random) -> Answer:
    slow = sum(it.scored == "third" or it.glory >= 5 for it in judge.objectives) >= 2
    dear = not any(it.gambit for it in hands.held(judge.world, judge.seat, "power"))
    return "both" if slow and dear else "objectives" if slow else "powers" if dear else "keep"


def _first_player(judge: Judge, decision: Decision, rng: random.Random) -> Answer:
    """In the first round, let the enemy close the gap. Later, strike first."""
    waits = judge.world.the(Turn).round == 1
    return (judge.seat + waits) % len(judge.world.the(Match).names)


def _discard_objectives(judge: Judge, decision: Decision, rng: random.Random) -> Answer:
    spare = judge.world.get(seat_entity(judge.seat), Counts).objective_deck
    return tuple(it.id for it in judge.objectives if is_hopeless(judge, it))[:spare]


def _discard_powers(judge: Judge, decision: Decision, rng: random.Random) -> Answer:
    world, own = judge.world, fighters.friends(judge.world, judge.seat)
    spare = world.get(seat_entity(judge.seat), Counts).power_deck
    cards = hands.held(world, judge.seat, "power")
    useless = [it.id for it in cards if not any(fighters.may_use(world, fighter, it) for fighter in own)]
    unpaid = [it.id for it in cards if it.kind == "upgrade" and it.id not in useless][2:]
    return (*useless, *unpaid)[:spare]


Rule = Callable[[Judge, Decision, random.Random], Answer]
RULES: dict[str, Rule] = {
    "attack": _attack,
    "drive-back": _drive_back,
    "board": _board,
    "objective": _objective,
    "lethal-hex": _lethal_hex,
    "deploy": _deploy,
    "do-over": _do_over,
    "path": lambda judge, decision, rng: "safe",
    "first-player": _first_player,
    "first-board": lambda judge, decision, rng: judge.seat,
    "first-fighter": lambda judge, decision, rng: judge.seat,
    "discard-objectives": _discard_objectives,
    "discard-powers": _discard_powers,
}


def ponder(world: World, decision: Decision, rng: random.Random) -> Deliberation:
    if decision.default is not None:
        return decision.default
    judge, worths = Judge(world, decision.seat), dict[Answer, float]()
    if decision.kind in RULES:
        return RULES[decision.kind](judge, decision, rng)
    if isinstance(decision.domain, Activations):
        for answer, worth in activations(judge, decision.domain):
            worths[answer] = worth
            yield
    else:
        for answer in decision.domain.candidates():
            yield from groundwork(judge, decision, answer)
            worths[answer] = answer_worth(judge, decision, answer)
            yield
    return best(worths, worths.__getitem__)


def greedy(world: World, decision: Decision, rng: random.Random) -> Answer:
    return concluded(ponder(world, decision, rng))
