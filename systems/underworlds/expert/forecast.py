"""Plays the coming activations out on average: each seat makes its best attack, and wounds are kept as odds."""

from collections.abc import Sequence
from typing import NamedTuple

from ecs.world import World
from maps.hexes import Hex
from systems.underworlds.components import ACTIVATIONS, ROUNDS, Fighter, Match, Turn
from systems.underworlds.expert import weights
from systems.underworlds.expert.sketch import Armoury, Blow, Known, Sketch, chances
from systems.underworlds.field import field_of
from systems.underworlds.records import Card
from systems.underworlds.rules.fighters import places, seats, stats

_FACES = {"smash": 3, "fury": 2, "channel": 4, "focus": 3}
"""How many faces of a die succeed."""


class Threat(NamedTuple):
    attacker: int
    target: int
    hit: float
    kills: bool


class Stage:
    """What stays the same in every forecast from one world, for one seat."""

    def __init__(self, world: World, seat: int, cards: Sequence[Card], known: Known, acting: bool) -> None:
        """`acting` says that the activation under way is already in the sketches."""
        self.world, self.seat, self.field, self.owners = world, seat, field_of(world), seats(world)
        turn, match = world.the(Turn), world.the(Match)
        count, taken = len(match.names), turn.taken + acting
        self.tutorial = match.tutorial
        self.rounds_left = 1 if match.tutorial else ROUNDS - turn.round
        self.order = [(turn.first + it) % count for it in range(taken, ACTIVATIONS * count)]
        self.left = self.order.count(seat)
        self.seats = [(seat + 1 + it) % count for it in range(count)]
        self.armoury = Armoury(world, known)
        self.surges = [it for it in cards if it.on == "kill"]
        self.move = {it: stats(world, it).move for it in places(world)}
        self.range = {it: max([w.range for w in stats(world, it).weapons], default=0) for it in self.move}
        self.worth = {it: self._worths(it) for it in self.move}
        """For each fighter, by wounds left, what it is worth to its side that it is not out of action."""

    def _worths(self, fighter: int) -> list[float]:
        own, future = stats(self.world, fighter), (0.0, 0.65, 1.0)[min(self.rounds_left, 2)]
        punch = max(
            (
                (1 - (1 - _FACES[it.symbol] / 6) ** (it.dice or own.wizard))
                * (it.damage + 0.4 * (it.range > 1))
                for it in own.weapons
            ),
            default=0,
        )
        upgrades = len(self.world.get(fighter, Fighter).upgrades)
        might = (
            0.1 + 0.4 * punch + 0.15 * bool(own.wizard) + 0.15 * ("leader" in own.keywords) + 0.15 * upgrades
        )
        whole = 1 + might * future + weights.THEIR_CARDS * (self.owners[fighter] == self.seat)
        frailty = weights.FRAILTY * max(future, 0.1)
        return [0, *(whole * (1 - frailty * 0.7**more) for more in range(own.wounds))]

    def prize(self, tags: frozenset[str]) -> list[Card]:
        """The surges in hand that a kill would score."""
        return [card for card in self.surges if tags.issuperset(card.when)]


class Forecast:
    def __init__(self, stage: Stage, sketch: Sketch, anchored: frozenset[int]) -> None:
        """`anchored` fighters are where an objective wants them, and do not charge in this round."""
        self.stage, self.at = stage, dict(sketch.at)
        self.odds = {it: {sketch.health[it]: 1.0} for it in self.at}
        """Each fighter's chance of each number of wounds left."""
        self.alive = dict.fromkeys(self.at, 1.0)
        self.steady = dict.fromkeys(self.at, 1.0)
        """The chance that it has not been driven back."""
        self.glory = 0.0
        """From surges and bounties."""
        self.threats: list[Threat] = []
        self._spent, self._slow = set(sketch.charged), sketch.moved | anchored
        self._guarded = sketch.guarded
        self._unscored = {card.id: 1.0 for card in stage.surges}
        self._losses: dict[int, dict[int, float]] = {it: {} for it in self.at}
        self._sides = {
            seat: (
                [it for it in self.at if stage.owners[it] == seat],
                [it for it in self.at if stage.owners[it] != seat],
            )
            for seat in stage.seats
        }

    def finish_round(self) -> None:
        for index, seat in enumerate(self.stage.order):
            self._activate(seat, weights.FADE ** (index + 1), first=not index)

    def begin_next_round(self) -> None:
        self._spent, self._slow, self._guarded = set(), frozenset(), frozenset()
        for seat in self.stage.seats * (2 if len(self.stage.order) < 4 else 1):
            self._activate(seat, weights.NEXT_ROUND, first=False)

    def material(self) -> float:
        stage, total = self.stage, self.glory
        rivals = len(stage.seats) - 1
        for fighter, odds in self.odds.items():
            worths = stage.worth[fighter]
            worth = sum([worths[left] * chance for left, chance in odds.items()])
            total += worth if stage.owners[fighter] == stage.seat else -worth / rivals**0.5
        return total

    def _loss(self, target: int, damage: int) -> float:
        worths, loss = self.stage.worth[target], 0.0
        for left, chance in self.odds[target].items():
            loss += chance * (worths[left] - worths[left - damage] if left > damage else worths[left])
        self._losses[target][damage] = loss
        return loss

    def _activate(self, seat: int, sureness: float, first: bool) -> None:
        stage, at, ready = self.stage, self.at, self.stage.armoury.ready
        own, foes = self._sides[seat]
        options: list[tuple[float, int, int, int, Blow, int, float]] = []
        for attacker in own:
            if attacker in self._spent:
                continue
            boosts = stage.armoury.waiting[attacker] if first else ()
            move = 0 if attacker in self._slow else stage.move[attacker]
            if boosts and move:
                move += sum(boost.amount for _, boost in boosts if boost.stat == "move")
            far, reach = stage.field.distances(at[attacker]), stage.range[attacker] + move
            # If it has fallen by then, a friend acts in its place, though not as well.
            able, boosted = 0.3 + 0.7 * self.alive[attacker], bool(boosts)
            for target in foes:
                gap = far[at[target]]
                if gap > reach:
                    continue
                case, losses = (attacker, target, gap > 1 and move > 0, boosted), self._losses[target]
                for blow in ready.get(case) or stage.armoury.blows(*case):
                    if gap <= blow.range + move:
                        loss = losses.get(blow.damage) or self._loss(target, blow.damage)
                        gain = able * blow.hit * loss * (1 if gap <= blow.range else 0.9)
                        options.append((-gain, len(options), attacker, target, blow, move, able))
        options.sort()
        for _, _, attacker, target, blow, move, able in options:
            if (to := self._approach(attacker, target, blow.range, move)) is not None:
                if to != at[attacker]:
                    at[attacker] = to
                    self._spent.add(attacker)
                self._strike(attacker, target, blow, sureness * able)
                return

    def _approach(self, attacker: int, target: int, within: int, move: int) -> Hex | None:
        """The nearest hex to attack from, if there is room."""
        field, here, there = self.stage.field, self.at[attacker], self.at[target]
        out, back = field.distances(here), field.distances(there)
        if back[here] <= within:
            return here
        for _ in range(within - 1):
            there = min(field.beside[there], key=out.__getitem__)
        taken = self.at.values()
        free = [
            to
            for to in field.beside[there]
            if out[to] <= move and to not in field.blocked and to not in taken
        ]
        return min(free, key=out.__getitem__, default=None)

    def _strike(self, attacker: int, target: int, blow: Blow, sureness: float) -> None:
        stage, at, side = self.stage, self.at, self.stage.owners[attacker]
        by_target, by_attacker = stage.field.beside[at[target]], stage.field.beside[at[attacker]]
        own, foes = self._sides[side]
        lead = len([it for it in own if at[it] in by_target and it != attacker])
        lead -= len([it for it in foes if at[it] in by_attacker and it != target])
        hit, draw = chances(blow.contest, lead, target in self._guarded)
        self.threats.append(Threat(attacker, target, hit, blow.damage >= max(self.odds[target])))
        hit *= sureness
        if target not in self._guarded:
            self.steady[target] *= 1 - 0.7 * (hit + sureness * draw)
        odds, kill = {}, 0.0
        for left, chance in sorted(self.odds[target].items()):
            odds[left] = chance * (1 - hit)
            if left > blow.damage:
                odds[left - blow.damage] = odds.get(left - blow.damage, 0) + chance * hit
            else:
                kill += chance * hit
        self.odds[target], self._losses[target] = odds, {}
        self.alive[target] -= kill
        self.glory += kill * blow.bounty * (1 if side == stage.seat else -1)
        if kill and side == stage.seat:
            for card in stage.prize(blow.tags):
                self.glory += kill * card.glory * self._unscored[card.id]
                self._unscored[card.id] *= 1 - kill
