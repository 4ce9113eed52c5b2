"""What a position is worth to one seat, in glory. It reads no hand but that seat's own."""

from collections.abc import Sequence
from typing import NamedTuple

from ecs.world import World
from systems.underworlds.components import Effects, Features, Fighter, Library
from systems.underworlds.expert import weights
from systems.underworlds.expert.forecast import Forecast, Notes, Stage, Threat
from systems.underworlds.expert.prospects import HOLDS, Prospects, goals
from systems.underworlds.expert.sketch import Sketch, sketch_of
from systems.underworlds.expert.worth import inspiration
from systems.underworlds.records import Card
from systems.underworlds.rules import fighters, hands


class Verdict(NamedTuple):
    worth: float
    cards: dict[str, float]
    """The chance of each objective."""
    threats: list[Threat]
    """The attacks expected in this round."""


class Outlook:
    """Judges sketches of one world. `cards` are the objectives to count: any drawn since are not known yet."""

    def __init__(self, world: World, seat: int, cards: Sequence[Card], notes: Notes, acting: bool) -> None:
        if acting:
            lasting = world.the(Effects).lasting
            world.put(Effects(tuple(it for it in lasting if it.waiting or it.until != "activation")))
        held = hands.hand_of(world, seat).objectives
        self.cards = [it for it in cards if it.id in held]
        self.scored = [it for it in cards if it.id not in held]
        self.stage = stage = Stage(world, seat, self.cards, notes, acting)
        self.sketch = sketch_of(world, seat)
        self.marked = world.the(Features).objectives
        needs = (need for card in self.cards for need in card.needs if need.count in HOLDS)
        self.wanted = {at for need in needs for _, hexes in goals(stage, need) for at in hexes}
        self._sign = {it: 1 if it == seat else -1 / (len(stage.seats) - 1) ** 0.5 for it in stage.seats}
        self._banked = weights.NEW_CARD * len(self.scored)
        for other, sign in self._sign.items():
            # A fighter's worth includes its bounty, so a kill must not be counted again as glory.
            fallen = sum(it not in stage.move for it, owner in stage.owners.items() if owner == other)
            self._banked += sign * (hands.player(world, other).glory + fallen)
        for fighter in fighters.friends(world, seat):
            self._banked += weights.COUNTER * sum(
                map(fighters.tokens(world, fighter).count, fighters.COUNTERS)
            )
        warbands = world.the(Library).warbands
        self._inspire = {it: warbands[hands.player(world, it).warband].inspire for it in stage.seats}
        self._plain = {
            it: inspiration(world, it) / weights.USUAL_INSPIRATION
            for it in stage.move
            if not world.get(it, Fighter).inspired and not stage.tutorial
        }

    def promises(self, cards: Sequence[Card]) -> dict[str, float]:
        """The glory that each objective would be expected to score if it were in hand now."""
        forecast = Forecast(self.stage, self.sketch, frozenset())
        forecast.finish_round()
        prospects = Prospects(self.stage, self.sketch, forecast)
        return {it.id: it.glory * (prospects.chance(it) or prospects.of_event(it)) for it in cards}

    def judge(self, sketch: Sketch) -> Verdict:
        stage = self.stage
        anchored = [
            it for it, at in sketch.at.items() if at in self.wanted and stage.owners[it] == stage.seat
        ]
        forecast = Forecast(stage, sketch, frozenset(anchored))
        forecast.finish_round()
        prospects, threats = Prospects(stage, sketch, forecast), list(forecast.threats)
        chances = {card.id: prospects.chance(card) for card in self.cards}
        worth = self._banked + self._standing(sketch, forecast) + self._inspiration(sketch, prospects)
        worth += sum(chances[it.id] * (it.glory + weights.NEW_CARD * bool(it.on)) for it in self.cards)
        if stage.rounds_left:
            forecast.begin_next_round()
        chances |= {card.id: 1 for card in self.scored}
        return Verdict(worth + forecast.material(), chances, threats)

    def _standing(self, sketch: Sketch, forecast: Forecast) -> float:
        """Objectives held, for the cards that are not known, and being near enough to fight."""
        stage, worth = self.stage, 0.0
        foes = [at for it, at in sketch.at.items() if stage.owners[it] != stage.seat]
        for fighter, at in sketch.at.items():
            own = stage.owners[fighter] == stage.seat
            if at in self.marked:
                worth += forecast.alive[fighter] * (weights.HOLDING if own else -weights.THEIR_HOLDING)
            if own and foes and stage.rounds_left:
                far = stage.field.distances(at)
                beyond = min([far[it] for it in foes]) - stage.move[fighter] - stage.range[fighter]
                worth -= (stage.impatience or weights.DISTANCE) * max(beyond, 0)
        return worth

    def _inspiration(self, sketch: Sketch, prospects: Prospects) -> float:
        stage, worth = self.stage, 0.0
        for seat, condition in self._inspire.items():
            plain = [it for it in self._plain if stage.owners[it] == seat and it in sketch.at]
            inspired = sum(stage.owners[it] == seat and it not in self._plain for it in sketch.at)
            if "charged" in condition.who:
                hopes = sum(prospects.alive[it] * self._plain[it] for it in plain if it in sketch.charged)
            else:
                foes = [it for it, owner in stage.owners.items() if owner != seat]
                needed = max((it.least for it in condition.needs if it.count == "enemies-out"), default=0)
                hopes = len(plain) * prospects.falling(needed, foes) if plain else 0
            each = weights.INSPIRED * (1 if condition.who else 0.5) * min(stage.rounds_left, 1.4)
            worth += self._sign[seat] * each * (hopes + inspired * (not condition.who))
        return worth
