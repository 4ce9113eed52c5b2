"""The chance that each objective in hand scores, given a position and the forecast of its round."""

import math
from collections.abc import Iterable

from maps.hexes import Hex
from systems.underworlds.components import ACTIVATIONS, Features, Fighter, Library
from systems.underworlds.expert import weights
from systems.underworlds.expert.forecast import Forecast, Stage
from systems.underworlds.expert.sketch import Sketch
from systems.underworlds.field import NO_ONE
from systems.underworlds.records import Card, Need
from systems.underworlds.rules import hands, power
from systems.underworlds.rules.fighters import stats, tokens
from systems.underworlds.rules.objectives import MEASURES, View

HOLDS = ("held", "held-abroad", "holds", "territories-held")


def at_least(least: int, chances: Iterable[float]) -> float:
    """The chance that so many of some independent things happen."""
    if least <= 0:
        return 1
    short = [1.0] + [0.0] * (least - 1)
    for chance in chances:
        if chance:
            for count in range(least - 1, 0, -1):
                short[count] += (short[count - 1] - short[count]) * chance
            short[0] *= 1 - chance
    return 1 - sum(short)


def goals(stage: Stage, need: Need) -> list[tuple[int, list[Hex]]]:
    """The ways to meet a need by holding objectives: so many, of these."""
    features, territory = stage.world.the(Features), stage.field.territory
    marked = features.objectives
    match need.count:
        case "held":
            return [(need.least, list(marked))]
        case "held-abroad":
            return [(need.least, [at for at in marked if territory[at] not in (stage.seat, NO_ONE)])]
        case "holds":
            return [(1, [at for at, it in zip(marked, features.numbers, strict=False) if str(it) == need.of])]
    groups = ([at for at in marked if territory[at] == seat] for seat in stage.seats)
    return [(len(group), group) for group in groups if group]


class Prospects:
    def __init__(self, stage: Stage, sketch: Sketch, forecast: Forecast) -> None:
        self.stage, self.sketch, self.world = stage, sketch, stage.world
        self.alive, self.steady = forecast.alive, forecast.steady
        self.kills = forecast.kills
        self.friends = [it for it in sketch.at if stage.owners[it] == stage.seat]
        self.foes = [it for it, owner in stage.owners.items() if owner != stage.seat]
        self.free = [it for it in self.friends if it not in sketch.moved and it not in sketch.charged]

    def chance(self, card: Card) -> float:
        """It is 0 for a surge that a kill or a spell scores: those are counted with the attack."""
        if card.on not in (None, "activation", "charge", "gambit"):
            return 0
        parts = [self.of_need(need, at_once=card.on is not None) for need in card.needs]
        chance = 1 - math.prod(1 - it for it in parts) if card.either else math.prod(parts)
        return chance * (0.35**self.stage.rounds_left if card.scored == "third" else 1)

    def of_event(self, card: Card) -> float:
        """The chance of a surge that a kill, a spell or a lethal hex scores."""
        stage, world = self.stage, self.world
        turns = min(stage.left, sum(it not in self.sketch.charged for it in self.friends) * 2)
        match card.on:
            case "kill":
                if "by-leader" in card.when and not self._having(self.friends, "leader"):
                    return 0
                foreseen = at_least(1, [chance for chance, tags in self.kills if tags.issuperset(card.when)])
                return 1 - (1 - foreseen) * 0.93 ** (turns * any(it in self.sketch.at for it in self.foes))
            case "cast":
                wizards = [stats(world, it) for it in self.friends if stats(world, it).wizard]
                tries = sum(it.kind == "spell" for it in hands.held(world, stage.seat, "power"))
                tries += any(weapon.spell for it in wizards for weapon in it.weapons) * min(turns, 2)
                return 1 - 0.45 ** (tries + 0.15 * stage.left) if wizards else 0
            case "enemy-pushed-into-lethal":
                near = sum(self.sketch.at.get(it) in stage.brinks for it in self.foes)
                return 1 - 0.9 ** (turns * (0.5 + min(near, 2))) if stage.lethal else 0
        return 0

    def of_need(self, need: Need, at_once: bool = False) -> float:
        """`at_once` is for a surge, which does not have to last until the end phase."""
        world, sketch, stage = self.world, self.sketch, self.stage
        match need.count:
            case "enemies-out":
                return self.falling(need.least, self.foes)
            case "enemies-left" if need.none:
                return self.falling(len(self.foes), self.foes)
            case "fighters-out":
                return self.falling(need.least, stage.owners)
            case "enemy-leaders-out":
                return self.falling(need.least, self._having(self.foes, "leader"))
            case "big-enemies-out":
                big = [it for it in self.foes if stats(world, it).wounds >= int(need.of or 0)]
                return self.falling(need.least, big)
            case "survivors" | "survives" | "leader-survives":
                keyword = "leader" if need.count == "leader-survives" else need.of
                who = self._having(self.friends, keyword) if keyword else self.friends
                return at_least(need.least, [self.alive[it] for it in who])
            case "leader-counters":
                for leader in self._having(self.friends, "leader"):
                    short = need.least - tokens(world, leader).count(need.of)
                    return self.alive[leader] * self.falling(
                        short, [it for it in self.foes if it in stage.move]
                    )
                return 0
            case "held" | "held-abroad" | "holds" | "territories-held":
                return max((self._holding(*it, at_once) for it in goals(stage, need)), default=0)
            case "swift":
                done = [self.alive[it] for it in self.friends if it not in self.free]
                return self._in_time(need.least, done, len(self.free), ease=1.5)
            case "charges":
                return self._in_time(need.least, [1] * sketch.deeds.count("charge"), len(self.free), ease=1.4)
            case "used":
                return self._in_time(need.least, [1] * sketch.deeds.count(need.of), self._users(need.of))
            case "gambits" | "spells":
                return self._playing(need)
            case "uninspired" if need.none and self._inspired_by_charging():
                plain = [it for it in self.friends if not world.get(it, Fighter).inspired]
                wanted = [it for it in plain if it not in sketch.charged]
                return self._in_time(len(wanted), [], sum(it in self.free for it in wanted))
            case "friends-abroad" if not need.none:
                abroad = [it for it in self.friends if self._ground(it) not in (stage.seat, NO_ONE)]
                done = [1 if at_once else self.alive[it] for it in abroad]
                return self._in_time(need.least, done, sum(it not in abroad for it in self.free))
        have = MEASURES[need.count].measure(View(world, stage.seat, sketch.at), need.of)
        short = have if need.none else max(need.least - have, 0)
        if not short:
            return 1 if at_once else 1 - 0.04 * len(stage.order)
        if need.count == "upgraded":
            return (0.3 + 0.15 * stage.rounds_left) ** short
        return self._in_time(short, [], len(self.free), ease=0.8)

    def falling(self, least: int, fighters: Iterable[int]) -> float:
        """The chance that so many are out of action by the end phase, with some credit for later ones."""
        falls = [1 - self.alive.get(it, 0) for it in fighters]
        now, later = at_least(least, falls), 0.18 * self.stage.rounds_left
        if not later or now == 1:
            return now
        return now + 0.7 * (at_least(least, [it + (1 - it) * later for it in falls]) - now)

    def _having(self, fighters: Iterable[int], keyword: str) -> list[int]:
        return [it for it in fighters if keyword in stats(self.world, it).keywords]

    def _ground(self, fighter: int) -> int:
        return self.stage.field.territory[self.sketch.at[fighter]]

    def _users(self, ability: str) -> int:
        ready = (it for it in self.friends if it not in self.sketch.charged)
        return sum(card.id == ability for it in ready for card in stats(self.world, it).cards)

    def _inspired_by_charging(self) -> bool:
        warband = hands.player(self.world, self.stage.seat).warband
        return "charged" in self.world.the(Library).warbands[warband].inspire.who

    def _in_time(self, least: int, done: list[float], able: int, ease: float = 1) -> float:
        """`done` holds the chance that each part so far lasts. Each other part takes one of `able` an activation."""
        short, later = least - len(done), 0.15 * bool(self.stage.rounds_left)
        if short > min(able, self.stage.left):
            return later
        now = at_least(min(least, len(done)), done) * (weights.STEP * ease) ** max(short, 0)
        return now + (1 - now) * later

    def _holding(self, least: int, hexes: list[Hex], at_once: bool) -> float:
        stage, at = self.stage, self.sketch.at
        holders = [it for it in self.friends if "never-holds" not in stats(self.world, it).totals]
        there = [it for it in holders if at[it] in hexes]
        if at_once and len(there) >= least:
            return 1
        free, gaps, able = [it for it in holders if it in self.free and it not in there], [], 0
        for goal in (it for it in hexes if it not in at.values()):
            far = stage.field.distances(goal)
            gaps.append(min((far[at[it]] for it in holders if it not in there), default=20))
            if near := [it for it in free if far[at[it]] <= stage.move[it]]:
                free.remove(max(near, key=lambda it: far[at[it]]))
                able += 1
        chance = self._in_time(least, [self.alive[it] * self.steady[it] for it in there], able)
        walk = sum(sorted(gaps + [8] * least)[: max(least - len(there), 0)])
        return chance * (1 - 0.03 * min(walk, 20))

    def _playing(self, need: Need) -> float:
        world, seat, spells = self.world, self.stage.seat, need.count == "spells"
        short = need.least - self.sketch.deeds.count("cast" if spells else "gambit")
        cards = [it for it in hands.held(world, seat, "power") if it.gambit and not it.reaction]
        able = [it for it in cards if (it.kind == "spell" or not spells) and power.users(world, seat, it)]
        chances = [0.4 if spells else 0.95] * len(able)
        if self.stage.left == ACTIVATIONS and not spells:
            # The end phase looks ahead to a hand that has yet to be filled.
            chances += [0.45] * (hands.HAND_SIZE["power"] - len(hands.hand_of(world, seat).powers))
        return 1 if short <= 0 else at_least(short, chances) * 0.8**short
