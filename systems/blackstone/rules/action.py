"""What an explorer's action is, how it is paid for, and the set of answers that an activation accepts.

An answer is `(key, die)` or `(key, die, target)`. The die is the number on one of the explorer's own dice,
`"destiny-5"` for a destiny die, or 0 for an action that costs none. A target is a hex or a model's key.
"""

import functools
import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Literal

from ecs.chance import Flow, without
from ecs.components import TABLE
from ecs.decisions import Answer, Domain
from ecs.world import World
from systems.blackstone.components import ActivationDice, Destiny
from systems.blackstone.rules.belongings import lose_die
from systems.blackstone.rules.space import adjacent_foes
from systems.blackstone.rules.state import figures, has_rule, numbers

Payment = int | str
Perform = Callable[[int, Answer], Flow[None] | None]
HIGHEST = 6


@dataclass(slots=True)
class Action:
    key: str
    label: str
    rule: str
    cost: int
    """The least die that pays for it; 0 if it needs none."""
    note: str
    perform: Perform
    """Given the die's worth and the target."""
    _: KW_ONLY
    barred: str = ""
    picks: Literal["", "hex", "model", "option"] = ""
    targets: Callable[[int], Mapping[Answer, object]] | None = None
    """Given a die's worth: each hex with its path, each model's key with its first `Shot`, or each option
    with its label."""
    no_target: str = "no target"
    figure: int = 0
    """The model that acts, where that matters."""
    _known: dict[int, Mapping[Answer, object]] = field(default_factory=dict)

    def targets_for(self, worth: int) -> Mapping[Answer, object]:
        if self.targets is not None and worth not in self._known:
            self._known[worth] = self.targets(worth)
        return self._known.get(worth, {})


def pips(die: Payment) -> int:
    return die if isinstance(die, int) else int(die[-1])


def surcharge(world: World, explorer: int) -> int:
    """What an adjacent hostile adds to the cost of every action."""
    for figure in figures(world, explorer):
        for foe, _ in adjacent_foes(world, figure):
            if has_rule(world, foe, "hostile.bestial-roar"):
                return 1
    return 0


@functools.lru_cache(maxsize=64)
def worth(die: Payment, extra: int) -> int:
    """What a die buys when costs are raised by `extra`. No cost rises above 6."""
    shown = pips(die)
    return shown if shown == HIGHEST else max(0, shown - extra)


def pay(world: World, explorer: int, die: Payment) -> None:
    if isinstance(die, str):
        world.update(TABLE, Destiny, values=without(world.the(Destiny).values, (pips(die),)))
        spent = world.get(explorer, ActivationDice).destiny_spent
        world.update(explorer, ActivationDice, destiny_spent=spent + 1)
        world.count("blackstone.destiny")
    elif die:
        lose_die(world, explorer, die)


def purse(world: World, explorer: int) -> list[Payment]:
    """The different dice that an explorer may spend: their own from the lowest, then destiny dice."""
    held = world.get(explorer, ActivationDice)
    shared = world.the(Destiny).values if held.destiny_spent < numbers(world).destiny_each else ()
    return [*sorted(set(held.values)), *[f"destiny-{value}" for value in sorted(set(shared))]]


class Actions(Domain):
    def __init__(self, world: World, actions: Sequence[Action], dice: Sequence[Payment], extra: int) -> None:
        self._world = world
        self.actions = {action.key: action for action in actions}
        self.dice = dice
        self.extra = extra

    def cost(self, action: Action) -> int:
        return min(HIGHEST, action.cost + self.extra) if action.cost else 0

    def targets(self, action: Action, die: Payment) -> Mapping[Answer, object]:
        self._world.forget_if_outdated(self)
        return action.targets_for(worth(die, self.extra))

    def payments(self, action: Action) -> list[Payment]:
        """The dice with which an action can be taken now, cheapest first."""
        if action.barred:
            return []
        paying = [die for die in self.dice if worth(die, self.extra) >= action.cost] if action.cost else [0]
        return [die for die in paying if self.targets(action, die)] if action.targets else list(paying)

    def cheapest(self, key: str) -> Iterator[Answer]:
        """The action with the lowest die that pays for it, if it can be taken at all."""
        if key in self.actions:
            yield from ((key, die) for die in self.payments(self.actions[key])[:1])

    def barred(self, action: Action) -> str:
        """Why an action cannot be taken, or ""."""
        if action.barred or self.payments(action):
            return action.barred
        if action.cost and all(worth(die, self.extra) < action.cost for die in self.dice):
            return f"needs a die of {self.cost(action)} or more" if self.dice else "no dice left"
        return action.no_target

    def candidates(self) -> Iterator[Answer]:
        for action in self.actions.values():
            for die in self.payments(action):
                if action.targets:
                    yield from ((action.key, die, target) for target in self.targets(action, die))
                else:
                    yield action.key, die

    def forced(self) -> tuple[Answer, ...]:
        """The actions without a target usually show that there is a choice, and need no path or sight."""
        plain = 0
        for action in self.actions.values():
            if not (action.barred or action.targets) and (plain := plain + len(self.payments(action))) > 1:
                return ()
        return super().forced()

    def sample(self, rng: random.Random) -> Answer:
        actions = list(self.actions.values())
        rng.shuffle(actions)
        action, dice = next((action, dice) for action in actions if (dice := self.payments(action)))
        die = rng.choice(dice)
        return (
            (action.key, die, rng.choice(list(self.targets(action, die))))
            if action.targets
            else (action.key, die)
        )

    def refusal(self, answer: Answer) -> str:
        if not isinstance(answer, tuple) or len(answer) < 2 or answer[0] not in self.actions:
            return "That is not one of this explorer's actions."
        action, die = self.actions[answer[0]], answer[1]
        if action.barred:
            return f"{action.label}: {action.barred}."
        if die not in (self.dice if action.cost else (0,)):
            return "That die is not there to spend." if action.cost else f"{action.label} costs no die."
        if worth(die, self.extra) < action.cost:
            return f"{action.label} needs a die of {self.cost(action)} or more."
        if len(answer) != (3 if action.targets else 2):
            return f"{action.label} takes {'one target' if action.targets else 'no target'}."
        if action.targets and answer[2] not in self.targets(action, die):
            what = {"hex": "that hex is out of reach", "model": "that model cannot be attacked with it"}
            return f"{action.label}: {what.get(action.picks, 'that is not one of its options')}."
        return ""
