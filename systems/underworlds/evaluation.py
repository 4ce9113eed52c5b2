"""What positions and attacks are worth to one seat, in glory. It reads no hand but that seat's own."""

import functools
from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Any, Concatenate, ParamSpec, TypeVar

from ecs.world import World
from maps.hexes import Hex
from systems.movement import Path
from systems.underworlds.components import ROUNDS, Features, Fighter, Match, Turn
from systems.underworlds.field import field_of, lethal_hexes
from systems.underworlds.records import Boost, Card
from systems.underworlds.rules import dice, fighters, hands
from systems.underworlds.rules.activation import Activations
from systems.underworlds.rules.fighters import health, places, seats, stats, tokens
from systems.underworlds.rules.moving import perils
from systems.underworlds.rules.objectives import Progress, View, progress
from systems.underworlds.rules.strikes import Strike, kill_chance, size_up, targets

KILLS = ("enemies-out", "fighters-out", "enemies-left", "enemy-leaders-out", "big-enemies-out")
_FORMALITIES = ("survivors", "survives", "leader-survives")
WOUND = 0.22
"""One wound on a fighter that survives it."""
Extra = tuple[tuple[Card, Boost], ...]
P = ParamSpec("P")
T = TypeVar("T")


def might(world: World, fighter: int) -> float:
    """How much a fighter matters beyond its bounty."""
    own = stats(world, fighter)
    punch = max((it.damage for it in own.weapons), default=0)
    return 0.15 * punch + 0.2 * bool(own.wizard) + 0.1 * len(world.get(fighter, Fighter).upgrades)


def _share(part: Progress) -> float:
    if part.met:
        return 1
    return 0.5 / (1 + part.have) if part.need.none else 0.55 * part.have / part.need.least


def nearness(view: View, card: Card) -> float:
    """From 0 to 1: how near an objective is to being met."""
    parts = progress(view, card.needs)
    shares = [_share(it) for it in parts if not (it.met and it.need.count in _FORMALITIES)]
    return (max if card.either else min)(shares, default=1 if parts else 0)


def remembered(weigh: Callable[Concatenate["Judge", P], T]) -> Callable[Concatenate["Judge", P], T]:
    """Work a figure out once for each judge and arguments."""

    @functools.wraps(weigh)
    def recall(judge: "Judge", /, *arguments: P.args, **named: P.kwargs) -> T:
        key = weigh, arguments, *named.items()
        if (found := judge.known.get(key)) is None:
            found = judge.known[key] = weigh(judge, *arguments, **named)
        return found

    return recall


class Judge:
    """Weighs one seat's options in the position as it stands. Make a new one after any change."""

    def __init__(self, world: World, seat: int) -> None:
        self.world, self.seat = world, seat
        self.where, self.field = places(world), field_of(world)
        self.foes = fighters.enemies(world, seat)
        self.objectives = hands.held(world, seat, "objective")
        self.last_round = world.the(Turn).round >= ROUNDS and not world.the(Match).tutorial
        self.known: dict[Hashable, Any] = {}
        self._marked = world.the(Features).objectives
        self._standing: dict[object, float] = {}

    def prospects(self, where: Mapping[int, Hex]) -> float:
        """The glory that the objectives in hand promise with the fighters in these hexes."""
        view = View(self.world, self.seat, where)
        cards = (it for it in self.objectives if it.on in (None, "activation"))
        return 0.06 * len(view.held) + sum(
            card.glory
            * nearness(view, card)
            * (0.2 if card.scored == "third" and not self.last_round else 0.9)
            for card in cards
        )

    @remembered
    def hex_worth(self, fighter: int, at: Hex) -> float:
        """What standing in a hex is worth to the fighter's side: objectives, and being near the fight."""
        kind = fighter, at if at in self._marked else self.field.territory[at]
        if kind not in self._standing:
            self._standing[kind] = self.prospects({**self.where, fighter: at})
        if seats(self.world)[fighter] != self.seat:
            return self._standing[kind] - 0.15 * (at in self._marked)
        far = self.field.distances(at)
        gap = min((far[self.where[it]] for it in self.foes), default=0)
        goal = min((far[it] for it in self._marked), default=0)
        return self._standing[kind] - 0.03 * max(gap - 3, 0) - 0.004 * goal

    def harm(self, fighter: int, damage: int) -> float:
        """What it is worth to this seat that a fighter takes damage outside any attack."""
        loss = 1 + might(self.world, fighter) if damage >= health(self.world, fighter) else WOUND * damage
        return -1.3 * loss if seats(self.world)[fighter] == self.seat else loss

    def path_worth(self, fighter: int, path: Path) -> float:
        """The gain from a fighter of either side going along a path."""
        gain = self.hex_worth(fighter, path[-1]) - self.hex_worth(fighter, path[0])
        if hurts := perils(self.world, path):
            gain += self.harm(fighter, hurts)
            if seats(self.world)[fighter] != self.seat:
                gain += self.surges("enemy-pushed-into-lethal")
        return gain

    def surges(self, trigger: str, tags: Iterable[str] = ()) -> float:
        """The glory that an event would score, or bring nearer."""
        view, facts = View(self.world, self.seat), set(tags)
        return sum(
            card.glory
            * min(
                (1 if it.have + 1 >= it.need.least else 0.25 for it in progress(view, card.needs)), default=1
            )
            for card in self.objectives
            if card.on == trigger and facts.issuperset(card.when)
        )

    @remembered
    def towards(self, *measures: str, of: str = "") -> float:
        """A share of the glory of each end-phase objective that one more of these would help."""
        view = View(self.world, self.seat)
        return sum(
            card.glory * (0.8 if part.have + 1 == part.need.least else 0.25)
            for card in self.objectives
            for part in progress(
                view, (it for it in card.needs if it.count in measures and of in ("", it.of))
            )
            if not part.met and not card.on
        )

    def strike_worth(self, strike: Strike) -> float:
        world, target = self.world, strike.target
        chances, kills = dice.odds(strike.contest), kill_chance(world, strike)
        worth = (
            (float(chances.hit) - kills)
            * strike.damage
            / health(world, target)
            * (0.55 + might(world, target) / 2)
        )
        if kills:
            prize = 1 + strike.bounty + might(world, target) + self.surges("kill", strike.tags)
            worth += kills * (prize + 0.5 * self.towards(*KILLS))
        if strike.weapon.spell:
            worth += float(chances.hit) * (self.surges("cast") + self.towards("spells"))
        if not strike.guard and not lethal_hexes(world).isdisjoint(self.field.beside[self.where[target]]):
            worth += 0.08
        return worth - 0.04 * ("once" in strike.weapon.keywords)

    @remembered
    def best_strike(
        self, fighter: int, at: Hex, charge: bool, extra: Extra = ()
    ) -> tuple[float, Strike | None]:
        strikes = (
            size_up(self.world, fighter, *it, at, charge, extra) for it in targets(self.world, fighter, at)
        )
        return max(
            ((self.strike_worth(it), it) for it in strikes), key=lambda it: round(it[0], 6), default=(0, None)
        )

    @remembered
    def stances(self, fighter: int) -> list[tuple[Hex, bool]]:
        """Where a friend could attack from in its next activation, and whether that takes a charge."""
        if "charge" in tokens(self.world, fighter):
            return []
        charges = Activations(self.world, self.seat).charges(fighter)
        return [(self.where[fighter], False), *((at, True) for at in charges)]

    def danger(self, fighter: int, at: Hex) -> float:
        """A rough price on the enemies that could strike a hex without charging."""
        far, left = self.field.distances(at), health(self.world, fighter)
        return sum(
            0.03 * min(weapon.damage / left, 1)
            for foe in self.foes
            if "charge" not in fighters.tokens(self.world, foe)
            for weapon in stats(self.world, foe).weapons
            if far[self.where[foe]] <= weapon.range
        )
