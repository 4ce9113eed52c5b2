"""The board as the expert weighs it: the harm that the party can expect, and how far it is from its goals."""

from functools import cached_property
from typing import NamedTuple

from ecs.chance import D20, Die
from ecs.components import Position
from ecs.world import World
from maps.hexes import Hex
from systems.blackstone.components import Burrow, Combat, Group, Hostile, Out, Track
from systems.blackstone.evaluation.forecast import Defence, Field, band_of, odds
from systems.blackstone.evaluation.goals import Goal, goals, speed, way_out
from systems.blackstone.evaluation.weights import Weights, weights_for
from systems.blackstone.records import Weapon
from systems.blackstone.rules.abilities import BASTION, CLOAKED
from systems.blackstone.rules.attacks import STUNNED
from systems.blackstone.rules.hunting import weapon_of
from systems.blackstone.rules.lair import face_down
from systems.blackstone.rules.space import foes, layout
from systems.blackstone.rules.state import (
    at,
    counters,
    dice_of,
    eggs_of,
    explorer_card,
    free_slots,
    has_rule,
    in_force,
    library,
    members,
    numbers,
    profile,
    side,
    standing,
    wounds_left,
)
from systems.movement import FAR

_SMALL = 4
"""Up to this many wounds left, a hostile is as likely to be slain outright as to be worn down."""
_BLOCKING = 4.0
"""What it is worth to clear a hostile out of the escape chamber."""
_DESTINY = 0.6
"""An explorer's usual share of the destiny dice."""
_USUAL_DEFENCE = Defence("d8")


class Body(NamedTuple):
    """How an explorer takes harm, and what a wound and a grievous wound on them cost."""

    at: Hex
    defence: Defence
    wound: float
    grievous: float
    carrier: bool


def body_of(world: World, explorer: int, weights: Weights) -> Body:
    eggs = eggs_of(world, explorer)
    frail = (
        1 + weights.frailty * ((counters(world, explorer) + eggs) / explorer_card(world, explorer).slots) ** 2
    )
    pool = "d12" if has_rule(world, explorer, CLOAKED) else side(world, explorer).defence
    grievous = (
        weights.repairable if has_rule(world, explorer, "explorer.repair-systems") else weights.grievous
    )
    defence = Defence(pool, has_rule(world, explorer, BASTION))
    return Body(at(world, explorer), defence, frail, frail * grievous, eggs > 0)


class Menace:
    """One hostile, and what it will do to the party wherever one explorer stands."""

    def __init__(self, outlook: "Outlook", model: int, where: Hex, others: list[Body]) -> None:
        world, weights, track = outlook.world, outlook.weights, outlook.world.the(Track).waiting
        self.model, self.at, self.group = model, where, world.get(model, Hostile).group
        self.left, self.waiting = wounds_left(world, model), self.group in track
        self.defence = library(world).pools[profile(world, model).defence]
        before = track[: track.index(self.group)] if self.waiting else track
        helped = weights.helped ** sum(card in outlook.friends for card in before)
        helped *= not has_rule(world, model, STUNNED)
        second = weights.again * self.waiting * helped
        self._shares = (1.0 if self.waiting else weights.later) * helped - second, second
        weapon, self._me = weapon_of(world, model)[0], outlook.body
        self.field = Field(world, model, where, weapon, self._me.defence)
        self._protective = has_rule(world, model, "lair.protective")
        ranges = outlook.plan.ranges.distances(where)
        rivals = [
            (float(ranges.get(there, FAR)), 0.0)
            for other, there in foes(world, model).models
            if world.has(other, Hostile)
        ]
        fields = {self._me.defence: self.field}
        for defence in {_USUAL_DEFENCE, *(body.defence for body in others)} - fields.keys():
            fields[defence] = Field(world, model, where, weapon, defence)
        rivals += (self._on(body, fields[body.defence], body.at) for body in others)
        self._rival = min(rivals, default=(float(FAR), 0.0))
        wounds, grievous = fields[_USUAL_DEFENCE].habits.best
        self.prize = weights.horizon * (wounds + weights.grievous * grievous)
        self.prize += _BLOCKING * (where in outlook.plan.escape)

    def _on(self, body: Body, field: Field, where: Hex) -> tuple[float, float]:
        rank, once, twice = field.at(where)
        first, second = self._shares
        harm = (first * once[0] + second * twice[0]) * body.wound
        harm += (first * once[1] + second * twice[1]) * body.grievous
        return rank - 100 * (self._protective and body.carrier), harm

    def harm(self, where: Hex) -> float:
        """It goes for the closest, so standing in front of a friend takes their share of the harm."""
        rank, mine = self._on(self._me, self.field, where)
        behind = rank - self._rival[0]
        share = 0.9 if behind < 0 else 0.55 if behind == 0 else 0.25 if behind <= 1 else 0.12
        return share * mine + (1 - share) * self._rival[1]


class Opening(NamedTuple):
    target: int
    """The hostile's place in `Outlook.menaces`."""
    band: int
    covered: bool


class Outlook:
    """For one explorer. Friends are taken to stay where they are."""

    def __init__(self, world: World, explorer: int) -> None:
        self.world, self.explorer, self.weights = world, explorer, weights_for(world)
        self.plan, self.enemies, self.here = layout(world), foes(world, explorer), at(world, explorer)
        self.friends = [other for other in standing(world) if other != explorer]
        self.body = body_of(world, explorer, self.weights)
        others = [body_of(world, friend, self.weights) for friend in self.friends]
        self._company = [self.plan.explorers.distances(body.at) for body in others]
        self.menaces = [Menace(self, model, where, others) for model, where in self.enemies.models]
        self._pools, self._cover = library(world).pools, not in_force(world, "twist.no-cover")
        self._range = 3 if in_force(world, "twist.short-sight") else FAR
        self._grievous = numbers(world).grievous_damage
        self._harms: dict[Hex, list[float]] = {}

    def harms(self, where: Hex) -> list[float]:
        """What each hostile is expected to cost the party, if the explorer ends the activation in a hex."""
        if where not in self._harms:
            self._harms[where] = [menace.harm(where) for menace in self.menaces]
        return self._harms[where]

    def threat_of(self, group: int) -> float:
        return sum(
            h for h, menace in zip(self.harms(self.here), self.menaces, strict=True) if menace.group == group
        )

    def openings(self, where: Hex) -> list[Opening]:
        if where in self.plan.tunnels:
            return []
        ranges, engaged, found = self.plan.explorers.distances(where), where in self.enemies.beside, []
        look, screens = self.plan.sight.look, self.enemies.hexes
        for index, menace in enumerate(self.menaces):
            steps = ranges.get(menace.at, FAR)
            if steps <= (1 if engaged else self._range) and (ray := look(where, menace.at, screens)):
                found.append(Opening(index, band_of(steps), ray.covered and self._cover))
        return found

    def bite(self, menace: Menace, weapon: Weapon, band: int, covered: bool, reroll: bool = False) -> float:
        """The share of a hostile that one attack removes."""
        dice: tuple[Die, ...] = self._pools[weapon.dice[band]]
        if not dice:
            return 0.0
        wound, grievous = odds(dice, menace.defence, covered and not weapon.ignores_cover, reroll)
        if 1 < menace.left <= _SMALL:
            wound *= self.weights.chip
        share = (wound + grievous * min(self._grievous, menace.left)) / menace.left
        return share + 0.25 * (wound + grievous) * weapon.stuns

    @staticmethod
    def taken(menace: Menace, bite: float, standing: float, attacks: int) -> float:
        """The share that some attacks remove, of a hostile of which only a share is still standing."""
        if menace.left <= _SMALL:
            return standing * (1 - (1 - bite) ** attacks)
        return min(standing, bite * attacks * min(1, standing * menace.left / _SMALL))

    # Getting on.

    @cached_property
    def exits(self) -> tuple[Hex, ...]:
        return way_out(self.world)

    @cached_property
    def goals(self) -> dict[int, Goal]:
        return goals(self.world, self.exits, self._trip)

    def _trip(self, explorer: int, nest: Hex, eggs: int) -> float:
        """In turns, there and out again. Every egg takes a die from the way back."""
        world, steps = self.world, self.plan.explorers.distance
        dice = explorer_card(world, explorer).slots - counters(world, explorer) + _DESTINY
        pace = speed(world, explorer)
        out = min((steps(nest, end) for end in self.exits), default=0) + 1
        return (steps(at(world, explorer), nest) / pace + 2) / (dice - eggs / 2) + out / pace / (
            dice - eggs - 1
        )

    @cached_property
    def beast_is_about(self) -> bool:
        """The Enraged Ambull is on the board, under it, or has yet to be found."""
        world = self.world
        return any(not group.revealed for _, group in world.all(Group)) or any(
            has_rule(world, model, "lair.protective")
            and (world.has(model, Position) or world.has(model, Burrow))
            and not world.has(model, Out)
            for model, _ in world.all(Hostile)
        )

    def steps_left(self, explorer: int, where: Hex) -> int:
        """To the goal and then into the escape chamber."""
        goal, grid = self.goals[explorer], self.plan.explorers
        steps = min((grid.distances(end).get(where, 0) for end in goal.hexes), default=0)
        if goal.kind != "exit":
            steps += 1 + min((grid.distances(end).get(goal.hexes[0], 0) for end in self.exits), default=0)
        return steps + (not self.plan.escape)

    @cached_property
    def _paces(self) -> dict[int, float]:
        """Hexes a turn."""
        world = self.world
        return {e: speed(world, e) * (max(0, free_slots(world, e)) + _DESTINY) for e in self.goals}

    @cached_property
    def _turns_left(self) -> dict[int, float]:
        return {e: self.steps_left(e, at(self.world, e)) / self._paces[e] for e in self.goals}

    @cached_property
    def _haste(self) -> float:
        weights = self.weights
        haste = weights.haste * (1 + (self.world.the(Combat).turn / weights.patience) ** 2)
        if self._hidden and not self.menaces:
            return haste * weights.calm
        return haste + weights.returning_haste * sum(count * harm for count, harm, _ in self._returning)

    @cached_property
    def _returning(self) -> list[tuple[float, float, list[Field]]]:
        """By group: how many slain models return in a turn, their usual harm, and their fire from each portal."""
        world, found = self.world, []
        doors = [portal.door for portal in self.plan.portals if portal.door]
        for group, _ in world.all(Group) if doors else ():
            if fallen := [model for model in members(world, group) if world.has(model, Out)]:
                table = numbers(world).reinforcements[profile(world, fallen[-1]).size]
                count = sum(min(coming, len(fallen)) for coming in table) / len(D20.faces)
                weapon = weapon_of(world, fallen[-1])[0]
                wounds, grievous = Field(world, fallen[-1], doors[0], weapon, _USUAL_DEFENCE).habits.best
                fields = [Field(world, fallen[-1], door, weapon, self.body.defence) for door in doors]
                found.append((count, wounds + self.weights.grievous * grievous, fields))
        return found

    def delay(self, explorer: int, steps: float) -> float:
        """The party leaves with its slowest member, so their steps count most."""
        own = max(0.0, steps) / self._paces[explorer]
        slowest: float = (own**3 + sum(t**3 for e, t in self._turns_left.items() if e != explorer)) ** (1 / 3)
        return self._haste * (slowest + self.weights.own_haste * own)

    def worth_of_a_move(self, explorer: int) -> float:
        steps = self.steps_left(explorer, at(self.world, explorer))
        return self.delay(explorer, steps) - self.delay(explorer, steps - speed(self.world, explorer))

    def ground(self, where: Hex) -> float:
        """What a hex is worth, hostiles aside."""
        value = -self.delay(self.explorer, self.steps_left(self.explorer, where))
        if where in self.plan.escape and self.goals[self.explorer].kind == "exit":
            # Leave the doorway free for those who come later.
            value += 0.4 + 0.05 * all(near in self.plan.escape for near in self.plan.explorers.beside[where])
        if self._company and (self.menaces or self._hidden):
            gaps = [max(0, field.get(where, 0) - 2) for field in self._company]
            value -= self.weights.apart * sum(gaps) / len(gaps)
        for count, _, fields in self._returning:
            wounds, grievous = min(field.at(where) for field in fields).once
            value -= (
                self.weights.returning * count * (wounds * self.body.wound + grievous * self.body.grievous)
            )
        return value

    def turns_a_marker(self, where: Hex) -> bool:
        return any(self.plan.sight.look(where, marker) for marker in self._hidden)

    @cached_property
    def _hidden(self) -> list[Hex]:
        return [token.at for _, token in face_down(self.world)]

    @cached_property
    def unreadiness(self) -> float:
        """The price of turning a marker now."""
        world, near = self.world, self.plan.explorers.distances(self.here)
        ready = sum(
            len(dice_of(world, friend))
            for friend in self.friends
            if friend in world.the(Track).waiting and near.get(at(world, friend), FAR) <= 3
        )
        return self.weights.unknown * (max(0, 1 - ready / 7) + bool(self.menaces))
