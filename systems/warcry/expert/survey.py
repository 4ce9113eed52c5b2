"""What it is worth to one fighter to end its activation at each of some points."""

import numpy as np

from ecs.components import Traits
from maps.mat import HALF_INCH, INCH, SLACK, Spot
from maps.mat_graph import Flags, Floats
from maps.mat_terrain import Solid
from systems.warcry.expert import prizes
from systems.warcry.expert import weights as w
from systems.warcry.expert.blows import D6, Volley
from systems.warcry.expert.outlook import Outlook, Points, arrival, deadliness
from systems.warcry.records import MELEE_REACH, Weapon
from systems.warcry.rules import bridges, delve, field

_FATAL = 1000.0
_PULL = 4 * INCH
"""The distance at which an enemy draws a fighter half as hard."""


class Survey:
    """`actions` is how many the fighter would still have in this round, as after being set up."""

    def __init__(self, outlook: Outlook, fighter: int, points: Points, actions: int = 0) -> None:
        self.outlook, self.fighter, self.points = outlook, fighter, points
        self.row = row = outlook.row[fighter]
        self.radius = field.space(outlook.world, fighter).build.radius
        self.gaps = outlook.gaps(points, self.radius)
        self.enemies: list[int] = np.flatnonzero(outlook.seat[: outlook.placed] != outlook.seat[row]).tolist()
        self.engaged: Flags = np.asarray((self.gaps[self.enemies] <= INCH + SLACK).any(axis=0))
        self._score(actions)
        self._expect_attacks()
        self._standing = self.now + self.later + self._prowling() + self._pinning() - self._hazards()

    def spot(self, index: int) -> Spot:
        return int(self.points.x[index]), int(self.points.y[index]), int(self.points.z[index])

    def worth(self, target: int = 0, kill: float = 0) -> Floats:
        """Of each point, given a chance that the fighter has first taken down the one in a row."""
        soon, then = self._soon.sum(axis=0), self._then.sum(axis=0)
        if kill:
            soon, then = soon - kill * self._soon[target], then - kill * self._then[target]
        outlook, row = self.outlook, self.row
        future = self.later + outlook.might[row] + outlook.bounty[row]
        both = soon + w.NEXT_ROUND * then
        falls = deadliness(both)
        loss = deadliness(soon) * self.now + (falls + (1 - falls) * w.WOUNDED * np.minimum(both, 1)) * future
        return np.asarray(self._standing - w.CAUTION * loss)

    def risk(self, index: int) -> float:
        """The damage to expect at a point in the rest of this round."""
        return float(self._soon[:, index].sum() * self.outlook.wounds[self.row])

    def in_range(self, weapon: Weapon, target: int) -> Flags:
        """Where it could attack the fighter in a row from, if it is visible."""
        outlook, gap = self.outlook, self.gaps[target]
        fits: Flags = (gap <= weapon.range * INCH) & (~self.engaged | (gap <= INCH))
        if weapon.least:
            fits &= gap > weapon.least * INCH + SLACK
        if not weapon.melee and np.delete(outlook.touching[target], self.row).any():
            fits &= (gap <= MELEE_REACH * INCH) & (not weapon.least)
        return fits

    def _score(self, actions: int) -> None:
        outlook, row, count = self.outlook, self.row, len(self.points.x)
        self.far = np.zeros((len(outlook.prizes), count))
        self.now, later = np.zeros(count), np.zeros((outlook.rounds - 1, count))
        move = field.profile(outlook.world, self.fighter).move * INCH
        spare = actions + 2 * np.arange(1, outlook.rounds)[:, None] - self.engaged / 2
        for index, prize in enumerate(outlook.prizes):
            far = self.far[index] = outlook.distances(prize, self.points, self.radius)
            if prizes.may_win(outlook.world, self.fighter, prize):
                sway = outlook.sway[row, index] * outlook.lasting
                if prize.rule == "first":
                    sway = np.maximum(sway, np.array(prize.pays) * outlook.lasting * 0.8)
                self.now = np.maximum(self.now, sway[0] * arrival(far, move, actions))
                hope = arrival(far, move, spare) + 0.1 / (1 + far / (2 * move))
                later = np.maximum(later, sway[1:, None] * hope)
        self.later: Floats = later.sum(axis=0)

    def _expect_attacks(self) -> None:
        """From each enemy, as a share of the fighter's wounds: in the rest of this round, and in the next."""
        outlook, row = self.outlook, self.row
        others = np.arange(outlook.placed) != row
        held = outlook.touching[:, others].any(axis=1)
        direct, moved = outlook.blows(outlook.means_against(row)[:, :, None], self.gaps, self.points, held)

        def share(actions: Floats | int, rivals: Floats) -> Floats:
            damage = np.maximum(direct * actions, moved * (actions - 1))
            appeal = outlook.appeal(damage, row)
            chance = w.KEEN * appeal / (appeal + rivals[:, others].sum(axis=1, keepdims=True) + 1)
            return np.asarray(damage * chance / outlook.wounds[row])

        self._soon = share(outlook.actions[: outlook.placed, None], outlook.appeals)
        self._then = share(2, outlook.next_appeals) * (outlook.rounds > 1)

    def _prowling(self) -> Floats:
        outlook, best = self.outlook, np.zeros(len(self.points.x))
        if outlook.rounds == 1 or self.fighter in field.carriers(outlook.world):
            return best
        for weapon in outlook.profiles[self.row].weapons:
            harms = np.array([outlook.harm(outlook.volley(weapon, it), it) for it in self.enemies])
            beyond = np.maximum(self.gaps[self.enemies] - weapon.range * INCH, 0)
            best = np.maximum(best, (harms[:, None] / (1 + beyond / _PULL)).max(axis=0, initial=0))
        return 2 * w.PROWL * best

    def _pinning(self) -> Floats:
        """An enemy that it engages is less likely to get to a prize."""
        outlook = self.outlook
        free = [it for it in self.enemies if not outlook.held[it]]
        return np.asarray((1 - w.HELD) * (outlook.errand[free, None] * (self.gaps[free] <= INCH)).sum(axis=0))

    def _hazards(self) -> Floats:
        outlook, (x, y, z) = self.outlook, self.points
        atlas, world = outlook.atlas, outlook.world
        pit = atlas.pit[atlas.node(x, y, z)] + atlas.radius - self.radius
        exposed = np.minimum((self._soon + self._then).sum(axis=0), 1)
        cost = (pit < HALF_INCH + 150) * (0.02 + 0.3 * exposed) * outlook.worth[self.row] + _FATAL * (pit < 0)
        for channel in delve.hazardous(world):
            cost += self._on(channel) * (0.1 + outlook.harm(Volley(D6, 2), self.row))
        for span in field.terrain(world).tagged("bridge") if bridges.CUT in world.the(Traits).rules else ():
            if (on := self._on(span)).any():
                cut = w.CUT * (1 + (span.feature in bridges.weakened(world)))
                near = self.gaps[self.enemies] <= outlook.move[self.enemies, None] + 3 * INCH
                cutters = (near * (0.3 + (outlook.actions[self.enemies, None] > 0))).sum(axis=0)
                cost += (
                    on * cut * (0.1 + np.minimum(cutters, 2)) * (self.now + 3 * outlook.per_wound[self.row])
                )
        return np.asarray(cost)

    def _on(self, solid: Solid) -> Flags:
        x, y, z = self.points
        on: Flags = z == solid.top
        for nx, ny, offset in solid.sides if on.any() else ():
            on &= nx * x + ny * y - offset <= SLACK
        return on
