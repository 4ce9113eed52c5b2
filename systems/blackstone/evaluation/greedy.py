"""The `greedy` bot: an answer for each kind of question, with no search and no luck of its own."""

import random
from collections.abc import Callable

from ecs.components import Position
from ecs.decisions import Answer, Decision
from ecs.world import World
from systems.blackstone.components import Destiny, Inspiration, Track, Wounds
from systems.blackstone.evaluation import campaign
from systems.blackstone.evaluation.activation import Activation, Standpoint
from systems.blackstone.evaluation.threats import Threats, hit_chances
from systems.blackstone.rules.action import Actions
from systems.blackstone.rules.facilities import HANGAR
from systems.blackstone.rules.shots import Manner, line_up
from systems.blackstone.rules.space import visible_foes
from systems.blackstone.rules.state import (
    card_of,
    counters,
    dice_of,
    explorer_card,
    free_slots,
    library,
    profile,
    standing,
    wounds_left,
)
from systems.blackstone.rules.support import COGITATOR
from systems.blackstone.rules.weapons import arm_named

Answerer = Callable[[World, Decision], Answer]


def _best(score: Callable[[World, Answer], float]) -> Answerer:
    return lambda world, decision: max(decision.domain.candidates(), key=lambda answer: score(world, answer))


def _yes_if(test: Callable[[World, Decision], object]) -> Answerer:
    return lambda world, decision: "yes" if test(world, decision) else "no"


def action(world: World, decision: Decision) -> Answer:
    assert isinstance(decision.domain, Actions)
    return Activation(world, decision.subject, decision.domain).choose()


def move(world: World, decision: Decision) -> Answer:
    explorer = card_of(world, decision.subject)
    standpoint = Standpoint(world, decision.subject, explorer)
    # The second twin looks only one move ahead, and would hide for ever from danger that it has to cross.
    hurry = 0.0 if decision.subject == explorer else 1.5
    return max(
        decision.domain.candidates(),
        key=lambda where: round(standpoint.value(where) - hurry * standpoint.steps_to_goal(where), 6),
    )


def target(world: World, decision: Decision) -> Answer:
    if not world.has(decision.subject, Position):
        return min(decision.domain.candidates(), key=lambda key: wounds_left(world, world.named(key)))
    arm, manner = arm_named(world, decision.subject, decision.about[0]), Manner(*decision.about[1:])
    threats = Threats(world, arm.figure)
    return max(
        decision.domain.candidates(),
        key=lambda key: threats.shot_worth(
            line_up(world, arm.figure, world.named(key), arm.key, arm.weapon, manner)
        ),
    )


def overwatch(world: World, decision: Decision) -> Answer:
    hostile = world.named(decision.about)

    def value(answer: Answer) -> float:
        if answer == "hold":
            return 0.0
        arm = arm_named(world, decision.subject, answer[0])
        shot = line_up(world, arm.figure, hostile, arm.key, arm.weapon)
        worth = Threats(world, arm.figure).shot_worth(shot) * max(1, arm.weapon.attacks_for(answer[1]))
        return worth - 0.5 * bool(arm.card or arm.weapon.once) - 0.001 * int(answer[1])

    return max(decision.domain.candidates(), key=value)


def duel_weapon(world: World, decision: Decision) -> Answer:
    def value(key: str) -> float:
        weapon = arm_named(world, decision.subject, key).weapon
        return sum(hit_chances(library(world).pools[weapon.pool(1)])) * weapon.attacks[0][1]

    return max(decision.domain.candidates(), key=value)


def _worth_a_point(world: World, decision: Decision) -> bool:
    """Points are saved towards the inspired side, unless they are spare or the explorer is about to fall."""
    explorer, held = decision.subject, world.get(decision.subject, Inspiration)
    if decision.routine != "reroll":
        return False
    if decision.about[0] == "defence":
        return held.inspired or counters(world, explorer) >= explorer_card(world, explorer).slots - 2
    return held.points >= (2 if held.inspired else 4)


def gambit(world: World, decision: Decision) -> Answer:
    return "free" if not decision.domain.refusal("free") else "pass"


def covering_fire(world: World, decision: Decision) -> Answer:
    """Let an explorer who is in trouble go before one who is not."""

    def urgency(key: str) -> float:
        explorer = world.named(key)
        return Threats(world, explorer).danger(world.get(explorer, Position).at) * len(
            dice_of(world, explorer)
        )

    pairs = [answer for answer in decision.domain.candidates() if answer != "done"]
    known = {key: urgency(key) for key in dict.fromkeys(key for pair in pairs for key in pair)}
    best = max(pairs, key=lambda pair: known[pair[1]] - known[pair[0]])
    return best if known[best[1]] - known[best[0]] > 1 else "done"


def _worth_support(world: World, decision: Decision) -> bool:
    support, count = decision.about
    pressed = max((len(visible_foes(world, explorer)) for explorer in standing(world)), default=0) >= 4
    return bool(pressed and count >= (4 if support == COGITATOR else 3))


def gambit_swap(world: World, decision: Decision) -> Answer:
    waiting = world.the(Track).waiting
    return min(
        decision.domain.candidates(),
        key=lambda key: waiting.index(decision.subject if key == "stay" else world.named(key)),
    )


def disrupt(world: World, decision: Decision) -> Answer:
    def loss(answer: Answer) -> float:
        owner, value = answer
        if owner == "destiny":
            return float(value + 6 * bool(world.the(Track).waiting) / len(world.the(Destiny).values))
        return float(value + 6 * (world.named(owner) in world.the(Track).waiting))

    return min(decision.domain.candidates(), key=loss)


def _furthest_hex(world: World, decision: Decision) -> Answer:
    explorer = standing(world)[0]
    standpoint = Standpoint(world, explorer, explorer)
    return max(decision.domain.candidates(), key=standpoint.steps_to_goal)


ANSWERERS: dict[str, Answerer] = {
    "action": action,
    "move": move,
    "target": target,
    "overwatch": overwatch,
    "duel-weapon": duel_weapon,
    "reroll": _yes_if(_worth_a_point),
    "gambit": gambit,
    "gambit-swap": gambit_swap,
    "covering-fire": covering_fire,
    "support": _yes_if(_worth_support),
    "disrupt": disrupt,
    "sensor": _yes_if(lambda world, decision: decision.about in ("charge", "onslaught", "swipe")),
    "reveal": _furthest_hex,
    "victim": _best(lambda world, key: free_slots(world, world.named(key))),
    "revive": _best(lambda world, key: -profile(world, world.named(key)).wounds),
    "inspire": _best(lambda world, key: world.get(world.named(key), Inspiration).points % 3),
    "mend": _best(lambda world, key: world.get(world.named(key), Wounds).light),
    "rescue": _best(lambda world, key: world.get(world.named(key), Wounds).light),
    "companion": _best(lambda world, key: -len(visible_foes(world, world.named(key)))),
    "dressing": _yes_if(lambda world, decision: world.get(decision.subject, Wounds).light >= 2),
    "call": lambda world, decision: "higher" if decision.about < 3 else "not-higher",
    "facility": _yes_if(lambda world, decision: decision.about != HANGAR),
    "take-card": _best(campaign.card_worth),
    "lose-card": _best(lambda world, card: -campaign.card_worth(world, card)),
    "onward": campaign.onward,
    "trial": campaign.trial,
    "volunteer": campaign.volunteer,
    "climb": campaign.climb,
    "party": campaign.pick_party,
    "bank": campaign.bank,
    "ship": campaign.ship,
    "buy": campaign.buy,
    "pay": campaign.pay,
}


def greedy(world: World, decision: Decision, rng: random.Random) -> Answer:
    """Where it has no opinion it takes the default, or the first choice, which is the one that goes ahead."""
    if answerer := ANSWERERS.get(decision.kind):
        return answerer(world, decision)
    return decision.default if decision.default is not None else next(iter(decision.domain.candidates()))
