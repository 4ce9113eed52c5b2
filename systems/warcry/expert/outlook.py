"""A forecast of the scoring: who will stand where in each round, and so what each fighter is worth to its side."""

from typing import NamedTuple

import numpy as np

from ecs.world import World
from maps.mat import INCH, SLACK
from maps.mat_graph import Flags, Floats
from systems.warcry import components as c
from systems.warcry.expert import prizes
from systems.warcry.expert import weights as w
from systems.warcry.expert.atlas import NEVER, Atlas, atlas_of
from systems.warcry.expert.blows import Volley, outcome, volley_of
from systems.warcry.odds import Strike
from systems.warcry.records import GROUPS, Weapon
from systems.warcry.rules import activations, field, muster


class Points(NamedTuple):
    """Places for the centre of a base."""

    x: Floats
    y: Floats
    z: Floats

    def pick(self, which: Flags) -> "Points":
        return Points(self.x[which], self.y[which], self.z[which])


def actions_left(world: World, fighter: int) -> int:
    active, readiness = field.activation(world), world.get(fighter, c.Readiness)
    if readiness.state == "done":
        return 0
    if field.marked(world, fighter, "monster"):
        return activations.MONSTER_ACTIVATIONS - readiness.lost
    return active.actions if active and active.fighter == fighter else activations.actions_of(world, fighter)


def deadliness(share: Floats) -> Floats:
    """Roughly, the chance of being taken down by attacks whose mean is this share of the wounds left."""
    cube = share * share * share
    return cube / (1 + cube)


def arrival(far: Floats, move: float | Floats, actions: float | Floats) -> Floats:
    """How likely a fighter is to be at a prize that is so far off, if it wants to be."""
    in_time = np.clip((actions * move - far) / (1.5 * INCH) + 0.7, 0, 1) * (actions > 0)
    return np.where(far > 0, 0.95 * in_time / (1 + w.TRUDGE * far / move), 1.0)


class Outlook:
    """Each array has a row for each fighter that is not down. Those on the battlefield come first.

    `returning` is a fighter that was taken down, and is about to be set up again. `acting` is one that is choosing
    where to go: it and the enemies that it engages count as free, since pinning them is part of what
    each place is worth.
    """

    def __init__(self, world: World, returning: int = 0, acting: int = 0) -> None:
        self.world, self.atlas = world, atlas_of(world)
        self.round = max(1, world.the(c.Battle).round)
        self.rounds = field.numbers(world).rounds - self.round + 1
        bodies = field.bodies(world)
        self.fighters = [*sorted(bodies), *sorted(it for it, _ in world.all(c.Reserve))]
        self.fighters += [returning] * bool(returning)
        self.row = {fighter: row for row, fighter in enumerate(self.fighters)}
        self.placed = len(bodies)
        self.profiles = [field.profile(world, it) for it in self.fighters]
        self.seat = np.array([field.seats(world)[it] for it in self.fighters], dtype=np.int64)
        self.move = np.array([field.move(world, it) for it in self.fighters], dtype=np.float64)
        self.wounds = np.array([field.wounds_left(world, it) for it in self.fighters], dtype=np.float64)
        self.wounds = np.maximum(self.wounds, 1)
        self.points = np.array([it.points + 1 for it in self.profiles], dtype=np.float64)
        self.actions = np.array([actions_left(world, it) for it in self.fighters], dtype=np.float64)
        self.toughness = [
            field.toughness(world, it) if it in bodies else profile.toughness
            for it, profile in zip(self.fighters, self.profiles, strict=True)
        ]
        table = np.array([bodies[it] for it in self.fighters[: self.placed]], dtype=np.float64).reshape(-1, 5)
        self.at, self.radius = Points(table[:, 0], table[:, 1], table[:, 2]), table[:, 3]
        self.nodes = self.atlas.node(*self.at)
        self.hostile = self.seat[: self.placed, None] != self.seat[None, : self.placed]
        self.between = self.gaps(self.at, self.radius)
        self.touching = self.hostile & (self.between <= INCH + SLACK)
        settled = np.array(self.fighters[: self.placed]) != acting
        self.held: Flags = self.touching[:, settled].any(axis=1) & settled
        self.prizes = prizes.prizes_of(world, self.rounds)
        self._weigh_attacks()
        self._weigh_prizes()
        self._weigh_fighters()

    def gaps(self, points: Points, radius: float | Floats) -> Floats:
        """From each fighter on the battlefield to a base at each point."""
        dx, dy, dz = (theirs[:, None] - own for theirs, own in zip(self.at, points, strict=True))
        flat = np.maximum(np.sqrt(dx * dx + dy * dy) - self.radius[:, None] - radius, 0)
        return np.asarray(np.sqrt(flat * flat + dz * dz))

    def flies(self, row: int) -> bool:
        return "fly" in self.profiles[row].runemarks

    def volley(self, weapon: Weapon, target: int) -> Volley:
        """With no modifier but the target's."""
        return volley_of(Strike(weapon.attacks, weapon.strength, self.toughness[target], *weapon.damage))

    def harm(self, volley: Volley, row: int) -> float:
        """What it costs a fighter's side to have some dice rolled against it."""
        kill, damage = outcome(volley, int(self.wounds[row]))
        return float(kill * self.worth[row] + damage * self.per_wound[row])

    def blows(self, means: Floats, gaps: Floats, points: Points, held: Flags) -> tuple[Floats, Floats]:
        """The damage of one attack by each fighter at each point: from where it is, and after a move."""
        ranges, lunges = self._ranges[:, :, None], self._lunges[:, self.atlas.post(*points)]
        free = np.where(held[:, None], 0.1, 1.0)
        direct = (means * (gaps[:, None] <= ranges)).max(axis=1, initial=0) * np.where(gaps <= INCH, 1, free)
        return direct, (means * (lunges[:, None] <= ranges)).max(axis=1, initial=0) * free

    def means_against(self, row: int) -> Floats:
        """For each fighter on the battlefield and each of its weapons, the mean damage of an attack on one."""
        hostile = self.seat[: self.placed] != self.seat[row]
        return np.asarray(self._means[self.toughness[row]] * hostile[:, None])

    def appeal(self, damage: Floats, row: int | slice) -> Floats:
        """How much an attacker likes a target that it could do so much damage to."""
        return np.asarray((np.minimum(damage / self.wounds[row], 1) * self.points[row]) ** 2)

    def distances(self, prize: prizes.Prize, points: Points, radius: float | Floats) -> Floats:
        far = self.atlas.to(prize.key, prize.inside)[self.atlas.node(*points)]
        return np.where(prize.inside(*points, radius), 0, np.maximum(far, 100))

    def _weigh_attacks(self) -> None:
        placed, standing = self.placed, self.profiles[: self.placed]
        most = max((len(it.weapons) for it in standing), default=0)
        self._ranges = np.zeros((placed, most))
        self._means = {toughness: np.zeros((placed, most)) for toughness in set(self.toughness)}
        for row, profile in enumerate(standing):
            for slot, weapon in enumerate(profile.weapons):
                self._ranges[row, slot] = weapon.range * INCH + SLACK
                for toughness, means in self._means.items():
                    strike = Strike(weapon.attacks, weapon.strength, toughness, *weapon.damage)
                    means[row, slot] = volley_of(strike).mean
        lunges = [
            self.atlas.lunge(int(self.nodes[it]), self.flies(it), self.move[it]) for it in range(placed)
        ]
        self._lunges = np.array(lunges).reshape(placed, len(self.atlas.posts))
        means = np.zeros((placed, most, placed))
        for row in range(placed):
            means[:, :, row] = self.means_against(row)
        direct, moved = self.blows(means, self.between, self.at, self.held)
        actions = self.actions[:placed, None]
        damage = np.maximum(direct * actions, moved * (actions - 1))
        self.appeals = self.appeal(damage, slice(placed))
        self.next_appeals = self.appeal(np.maximum(2 * direct, moved), slice(placed))
        self.threats = damage * w.KEEN * self.appeals / (self.appeals.sum(axis=1, keepdims=True) + 1)
        """The damage that each fighter is likely to do to each other in the rest of this round."""
        self.peril = np.zeros(len(self.fighters))
        self.peril[:placed] = deadliness(self.threats.sum(axis=0) / self.wounds[:placed])

    def _presence(self) -> Floats:
        """The chance that each fighter is at each prize at the end of each round."""
        world, count, placed = self.world, len(self.fighters), self.placed
        self.far = np.full((count, len(self.prizes)), NEVER)
        late = np.zeros(count)
        for index, prize in enumerate(self.prizes):
            self.far[:placed, index] = self.distances(prize, self.at, self.radius)
            for row, fighter in enumerate(self.fighters):
                if row >= placed:
                    late[row] = max(0, (world.find(fighter, c.Reserve) or c.Reserve()).round - self.round)
                    self.far[row, index] = _from_reserve(world, self.atlas, fighter, prize)
                if not prizes.may_win(world, fighter, prize):
                    self.far[row, index] = NEVER
        held = np.zeros(count)
        held[:placed] = self.held
        ahead = np.arange(self.rounds)
        actions = ((self.actions - 2 * late - held / 2)[:, None] + 2 * ahead)[:, None, :]
        far, move = self.far[:, :, None], self.move[:, None, None]
        able = arrival(far, move, actions) * (late[:, None, None] <= ahead)
        able *= np.where((far > 0) & (held[:, None, None] > 0) & (ahead == 0), w.HELD, 1)
        pays = np.array([it.pays for it in self.prizes]).reshape(-1, self.rounds)
        draw = able * (pays + 0.25 * pays.mean(axis=1, keepdims=True)) / (1 + far / move) ** 2
        share = draw / (draw.sum(axis=1, keepdims=True) + 0.02)
        share = np.where((actions <= 0) & (far == 0), 1, share)
        self.lasting = np.cumprod([1, *[w.LASTING] * (self.rounds - 1)])
        return np.asarray(able * share * (1 - self.peril)[:, None, None] * self.lasting)

    def _weigh_prizes(self) -> None:
        """Each side's count at a prize is a sum of chances. A fighter's sway is what its being there changes."""
        count, self.presence = len(self.fighters), self._presence()
        size = int(np.bincount(self.seat, minlength=2).max()) + 2
        counts = np.zeros((2, count + 1, len(self.prizes), self.rounds, size))
        counts[..., 0] = 1
        for row, seat in enumerate(self.seat):
            arriving = counts[seat] * self.presence[row, :, :, None]
            arriving[row] = 0
            counts[seat] -= arriving
            counts[seat, ..., 1:] += arriving[..., :-1]
        self.sway = np.zeros((count, len(self.prizes), self.rounds))
        self.lead = np.zeros((len(self.prizes), self.rounds))
        """How much likelier the first seat is than the second to hold each prize in each round."""
        for index, prize in enumerate(self.prizes):
            first, second = counts[:, :, index]
            ties = (first[-1] * second[-1]).sum(axis=1) * prize.sticks
            pays = list(prize.pays)
            for ahead in reversed(range(self.rounds - 1)):
                pays[ahead] += ties[ahead + 1] * pays[ahead + 1]
            held, plain = (1.0, -1.0, 0.0)[prize.holder], prizes.payoff(prize.rule, size)
            for ahead in range(self.rounds):
                table = plain + np.eye(size) * held * prize.sticks
                ours, theirs = first[:, ahead], second[:, ahead]
                held = self.lead[index, ahead] = ours[-1] @ table @ theirs[-1]
                gains = ((ours[:-1, :-1] @ np.diff(table, axis=0)) * theirs[:-1]).sum(axis=1)
                losses = ((ours[:-1] @ np.diff(table, axis=1)) * theirs[:-1, :-1]).sum(axis=1)
                self.sway[:, index, ahead] = np.where(self.seat == 0, gains, -losses) * pays[ahead]
        self.sway = np.round(self.sway, 6)

    def _weigh_fighters(self) -> None:
        placed = self.placed
        stakes = self.presence * self.sway / (1 - self.peril)[:, None, None]
        self.bounty = np.array([prizes.bounty(self.world, it) for it in self.fighters], dtype=np.float64)
        self.might = w.MIGHT * self.points / 100 * (self.rounds - 0.9)
        self.now = stakes[:, :, 0].sum(axis=1)
        """What each fighter is likely to score in this round."""
        self.errand = (stakes[:, :, 0] * (self.far > 0)).sum(axis=1)
        """The part of that which it has yet to move for."""
        later = stakes[:, :, 1:].sum(axis=(1, 2)) + self.might + self.bounty
        self.worth = self.now + later
        friends_to_act = np.array([(self.actions[self.seat != seat] > 0).sum() for seat in (0, 1)])
        follow_up = np.minimum(friends_to_act[self.seat] / 4, 1) / 2
        self.per_wound = w.WOUNDED * (later + follow_up * self.now) / self.wounds
        shares = np.minimum(self.threats / self.wounds[:placed], 1)
        self.worth[:placed] += w.MENACE * w.WOUNDED * (shares * self.worth[:placed]).sum(axis=1)


def _from_reserve(world: World, atlas: Atlas, fighter: int, prize: prizes.Prize) -> float:
    """How far a prize is from the best spot of a fighter's deployment zone."""
    group = world.get(fighter, c.Fighter).group or GROUPS[0]
    line = muster.zone_line(world, group, field.seats(world)[fighter] == world.the(c.Plan).turned)
    zone = atlas.beside(line, field.numbers(world).deployment * INCH)
    return float(atlas.to(prize.key, prize.inside)[zone].min(initial=NEVER))
