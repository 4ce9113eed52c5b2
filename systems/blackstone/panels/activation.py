"""What a click means in an explorer's activation: which action, and which die pays for it."""

from collections.abc import Iterator
from typing import NamedTuple

from ecs.decisions import Answer
from ecs.world import World
from maps.hexes import Hex
from systems.blackstone.rules.action import Action, Actions, Payment, pips, worth
from systems.blackstone.rules.shots import Shot, harm_chances
from systems.blackstone.rules.state import at, key, numbers, wounds_left
from systems.blackstone.rules.weapons import arms
from systems.movement import Path, occupants

_PLAIN_MOVES = ("move", "crawl")


class Move(NamedTuple):
    action: Action
    die: Payment
    path: Path

    @property
    def answer(self) -> Answer:
        return self.action.key, self.die, self.path[-1]


class Attack(NamedTuple):
    action: Action
    die: Payment
    shot: Shot
    times: int


class Activation:
    """With no action selected, a hex means a move and a hostile means the best weapon."""

    def __init__(self, world: World, explorer: int, domain: Actions) -> None:
        self.world, self.explorer, self.domain = world, explorer, domain
        self.selected: Action | None = None
        self.die: Payment | None = None
        """The die that the player has picked in place of the cheapest."""
        self.spends: Payment | None = None
        """The die that would pay for whatever is pointed at."""
        self.extras_open = False
        self.barred = {name: domain.barred(action) for name, action in domain.actions.items()}
        self.arms = {arm.key: arm for arm in arms(world, explorer)}
        self.moves: dict[Hex, Move] = {}
        self.attacks: dict[int, Attack] = {}
        self._work_out()

    def select(self, action: Action | None) -> None:
        self.selected, self.extras_open = action, False
        self._work_out()

    def pick_die(self, die: Payment | None) -> None:
        """Picking the same die again gives the choice back to the table."""
        self.die = None if die == self.die else die
        self._work_out()

    def next_die(self) -> None:
        order = [None, *self.domain.dice]
        self.pick_die(order[(order.index(self.die) + 1) % len(order)])

    def payments(self, action: Action) -> list[Payment]:
        """The dice that pay for an action, the picked one first."""
        return sorted(self.domain.payments(action), key=lambda die: die != self.die)

    def attack(self, action: Action, die: Payment, model: int) -> Attack:
        shot = self.domain.targets(action, die)[key(self.world, model)]
        assert isinstance(shot, Shot)
        return Attack(action, die, shot, shot.weapon.attacks_for(worth(die, self.domain.extra)))

    def upgrades(self, attack: Attack) -> Iterator[Attack]:
        """The same attack with each higher die that buys more."""
        seen = {(attack.times, attack.shot.reroll, attack.shot.cover)}
        for die in self.domain.payments(attack.action):
            other = self.attack(attack.action, die, attack.shot.target)
            effect = other.times, other.shot.reroll, other.shot.cover
            if pips(die) > pips(attack.die) and effect not in seen:
                seen.add(effect)
                yield other

    def _work_out(self) -> None:
        self.moves, self.attacks = {}, {}
        offered = [self.selected] if self.selected else filter(self._is_plain, self.domain.actions.values())
        for action in offered:
            dice = self.payments(action)
            if action.picks == "hex":
                for die in dice:
                    for end, path in self.domain.targets(action, die).items():
                        assert isinstance(path, tuple)
                        self.moves.setdefault(end, Move(action, die, path))
            elif action.picks == "model" and dice:
                for model in map(self.world.named, self.domain.targets(action, dice[0])):
                    attack = self.attack(action, dice[0], model)
                    if model not in self.attacks or self._merit(attack) > self._merit(self.attacks[model]):
                        self.attacks[model] = attack

    def _is_plain(self, action: Action) -> bool:
        """Nothing that gets used up is fired unless it is asked for."""
        arm = self.arms.get(action.key)
        return action.key in _PLAIN_MOVES or (arm is not None and not arm.card and not arm.weapon.once)

    def _merit(self, attack: Attack) -> tuple[bool, bool, float, int]:
        """The picked die, then an own die, then the most damage, then the cheapest die."""
        world, shot = self.world, attack.shot
        _, wound, grievous = harm_chances(shot)
        damage = wound + grievous * min(numbers(world).grievous_damage, wounds_left(world, shot.target))
        victims = len(occupants(world)[at(world, shot.target)]) if shot.weapon.whole_hex else 1
        expected = round(damage * attack.times * victims, 6)
        return attack.die == self.die, isinstance(attack.die, int), expected, -pips(attack.die)
