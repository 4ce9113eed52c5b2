"""Plays the coming activations out on average: each seat makes its best attack, and wounds are kept as odds."""

from collections.abc import Sequence
from typing import NamedTuple

from ecs.world import World
from maps.hexes import Hex
from systems.underworlds.components import ACTIVATIONS, ROUNDS, Counts, Match, Turn, seat_entity
from systems.underworlds.expert import weights
from systems.underworlds.expert.sketch import Armoury, Blow, Known, Sketch, chances
from systems.underworlds.expert.worth import might
from systems.underworlds.field import field_of, lethal_hexes
from systems.underworlds.records import Card
from systems.underworlds.rules.fighters import places, seats, stats, tokens


class Threat(NamedTuple):
    attacker: int
    target: int
    hit: float
    kills: bool


class Notes(NamedTuple):
    """What every position tried for one decision shares."""

    blows: Known
    stakes: dict[int, float]


class Stage:
    """What stays the same in every forecast from one world, for one seat."""

    def __init__(self, world: World, seat: int, cards: Sequence[Card], notes: Notes, acting: bool) -> None:
        """`acting` says that the activation under way is already in the sketches."""
        self.world, self.seat, self.field, self.owners = world, seat, field_of(world), seats(world)
        turn, match = world.the(Turn), world.the(Match)
        count, taken = len(match.names), turn.taken + acting
        self.tutorial = match.tutorial
        self.impatience = weights.IMPATIENCE * turn.round * match.tutorial
        """The tutorial has no last round, so someone has to close in and strike."""
        self.rounds_left = 1 if match.tutorial else ROUNDS - turn.round
        self.order = [(turn.first + it) % count for it in range(taken, ACTIVATIONS * count)]
        self.left = self.order.count(seat)
        self.seats = [(seat + 1 + it) % count for it in range(count)]
        self.armoury = Armoury(world, notes.blows)
        self._stakes, self.lethal = notes.stakes, lethal_hexes(world)
        self.brinks = {at for pit in self.lethal for at in self.field.beside[pit]}
        """The hexes from which a fighter may be driven into a lethal one."""
        self.surges = [it for it in cards if it.on == "kill"]
        self.move = {it: stats(world, it).move for it in places(world)}
        self.range = {it: max([w.range for w in stats(world, it).weapons], default=0) for it in self.move}
        self.tricks = dict.fromkeys(self.seats, 0.0)
        """For each seat, the share of its misses that Ritual counters and unseen cards should turn into hits."""
        for other in self.seats[:-1]:
            self.tricks[other] = weights.THEIR_GAMBIT * min(world.get(seat_entity(other), Counts).powers, 5)
        for other in {self.owners[it] for it in self.move if "ritual" in tokens(world, it)}:
            self.tricks[other] += weights.RITUAL
        self.worth = {it: self._worths(it) for it in self.move}
        """For each fighter, by wounds left, what it is worth to its side that it is not out of action."""

    def _worths(self, fighter: int) -> list[float]:
        own, future = stats(self.world, fighter), (0.0, 0.65, 1.0)[min(self.rounds_left, 2)]
        whole = 1 + weights.MIGHT * might(self.world, fighter) * future + self._stakes.get(fighter, 0)
        whole += weights.THEIR_CARDS * (self.owners[fighter] == self.seat)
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
        self.kills: list[tuple[float, frozenset[str]]] = []
        """The chance of each kill by this seat, with its tags."""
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
                        if at[target] in stage.brinks and target not in self._guarded:
                            more = losses.get(blow.damage + 1) or self._loss(target, blow.damage + 1)
                            loss = (loss + more) / 2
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
        if within == 1 and there in self.stage.brinks:
            free = [to for to in free if to not in self.stage.lethal] or free
            free = [to for to in free if self._pit_behind(to, there)] or free
        return min(free, key=out.__getitem__, default=None)

    def _pit_behind(self, origin: Hex, at: Hex) -> bool:
        stage, far = self.stage, self.stage.field.distances(origin)
        return any(
            to in stage.lethal and far[to] > far[at] and to not in self.at.values()
            for to in stage.field.beside[at]
        )

    def _strike(self, attacker: int, target: int, blow: Blow, sureness: float) -> None:
        stage, at, side = self.stage, self.at, self.stage.owners[attacker]
        by_target, by_attacker = stage.field.beside[at[target]], stage.field.beside[at[attacker]]
        own, foes = self._sides[side]
        lead = len([it for it in own if at[it] in by_target and it != attacker])
        lead -= len([it for it in foes if at[it] in by_attacker and it != target])
        hit, draw = chances(blow.contest, lead, target in self._guarded)
        self.threats.append(Threat(attacker, target, hit, blow.damage >= max(self.odds[target])))
        hit, draw = sureness * (hit + (1 - hit) * stage.tricks[side]), draw * (1 - stage.tricks[side])
        if target not in self._guarded:
            self.steady[target] *= 1 - 0.7 * (hit + sureness * draw)
        results = [(blow.damage, hit)]
        if (
            at[target] in stage.brinks
            and target not in self._guarded
            and self._pit_behind(at[attacker], at[target])
        ):
            results = [(blow.damage + 1, hit), (1, sureness * draw)]
        odds, kill = dict(self.odds[target]), 0.0
        for left, chance in self.odds[target].items():
            for damage, share in results:
                odds[left] -= chance * share
                if left > damage:
                    odds[left - damage] = odds.get(left - damage, 0) + chance * share
                else:
                    kill += chance * share
        self.odds[target], self._losses[target] = odds, {}
        self.alive[target] -= kill
        self.glory += kill * blow.bounty * (1 if side == stage.seat else -1)
        if kill and side == stage.seat:
            self.kills.append((kill, blow.tags))
            for card in stage.prize(blow.tags):
                self.glory += kill * card.glory * self._unscored[card.id]
                self._unscored[card.id] *= 1 - kill
