"""What objective cards count, and scoring them."""

from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cached_property
from typing import NamedTuple

from ecs.chance import Flow
from ecs.world import World
from maps.hexes import Hex
from systems.underworlds.components import ROUNDS, Features, Fighter, Player, Tally, Turn, seat_entity
from systems.underworlds.field import NO_ONE, field_of
from systems.underworlds.records import Card, Need
from systems.underworlds.rules.fighters import places, seat_name, seats, stats, tokens
from systems.underworlds.rules.hands import draw, gain_glory, give_up, held, player


class View:
    """The battlefield as one seat counts it. A bot may pass the `where` of a move that it is weighing."""

    def __init__(self, world: World, seat: int, where: Mapping[int, Hex] | None = None) -> None:
        self.world, self.seat = world, seat
        self.where = places(world) if where is None else where
        self.owners = seats(world)
        self.friends = [it for it in self.where if self.owners[it] == seat]

    @cached_property
    def held(self) -> list[Hex]:
        marked = self.world.the(Features).objectives
        holders = (it for it in self.friends if self.where[it] in marked)
        return [self.where[it] for it in holders if "never-holds" not in stats(self.world, it).totals]

    def out(self, enemies: bool = True) -> list[int]:
        fallen = [it for it, state in self.world.all(Fighter) if state.out]
        return [it for it in fallen if not enemies or self.owners[it] != self.seat]

    def ground(self, at: Hex) -> str:
        owner = field_of(self.world).territory[at]
        return "own" if owner == self.seat else "no one's" if owner == NO_ONE else "enemy"

    def friends_in(self, ground: str) -> int:
        return sum(self.ground(self.where[it]) == ground for it in self.friends)

    def having(self, fighters: Iterable[int], keyword: str) -> list[int]:
        return [it for it in fighters if keyword in stats(self.world, it).keywords]

    def deeds(self, deed: str) -> int:
        return self.world.get(seat_entity(self.seat), Tally).deeds.count(deed)


def _holds(view: View, number: str) -> int:
    features = view.world.the(Features)
    numbered = zip(features.objectives, features.numbers, strict=False)
    return sum(at in view.held for at, it in numbered if str(it) == number)


def _territories_held(view: View, _: str) -> int:
    territory, marked = field_of(view.world).territory, view.world.the(Features).objectives
    unheld = {territory[at] for at in marked if at not in view.held}
    return len({territory[at] for at in view.held} - unheld - {NO_ONE})


def _intruders(view: View, _: str) -> int:
    return sum(view.ground(at) == "own" for it, at in view.where.items() if view.owners[it] != view.seat)


class Count(NamedTuple):
    label: str
    measure: Callable[[View, str], int]


MEASURES: dict[str, Count] = {
    "enemies-out": Count("Enemies out", lambda v, _: len(v.out())),
    "enemies-left": Count("Enemies left", lambda v, _: len(v.where) - len(v.friends)),
    "fighters-out": Count("Fighters out", lambda v, _: len(v.out(enemies=False))),
    "enemy-leaders-out": Count("Enemy leader out", lambda v, _: len(v.having(v.out(), "leader"))),
    "big-enemies-out": Count(
        "Big enemy out", lambda v, of: sum(stats(v.world, it).wounds >= int(of or 0) for it in v.out())
    ),
    "survivors": Count("Survivors", lambda v, _: len(v.friends)),
    "survives": Count("Still standing", lambda v, of: len(v.having(v.friends, of))),
    "leader-survives": Count("Leader standing", lambda v, _: len(v.having(v.friends, "leader"))),
    "leader-counters": Count(
        "Counters", lambda v, of: sum(tokens(v.world, it).count(of) for it in v.having(v.friends, "leader"))
    ),
    "held": Count("Objectives held", lambda v, _: len(v.held)),
    "held-abroad": Count("Held there", lambda v, _: sum(v.ground(at) == "enemy" for at in v.held)),
    "holds": Count("Held", _holds),
    "territories-held": Count("Territories held", _territories_held),
    "friends-abroad": Count("Friends there", lambda v, _: v.friends_in("enemy")),
    "friends-not-abroad": Count("Friends elsewhere", lambda v, _: len(v.friends) - v.friends_in("enemy")),
    "intruders": Count("Intruders", _intruders),
    "kinds-of-territory": Count("Territories", lambda v, _: len({v.ground(v.where[it]) for it in v.friends})),
    "uninspired": Count(
        "Not Inspired", lambda v, _: sum(not v.world.get(it, Fighter).inspired for it in v.friends)
    ),
    "upgraded": Count(
        "Upgraded", lambda v, _: sum(bool(v.world.get(it, Fighter).upgrades) for it in v.friends)
    ),
    "swift": Count(
        "With a token",
        lambda v, _: sum(not {"move", "charge"}.isdisjoint(tokens(v.world, it)) for it in v.friends),
    ),
    "gambits": Count("Gambits played", lambda v, _: v.deeds("gambit")),
    "spells": Count("Spells cast", lambda v, _: v.deeds("cast")),
    "charges": Count("Charges", lambda v, _: v.deeds("charge")),
    "used": Count("Used", lambda v, of: v.deeds(of)),
}


class Progress(NamedTuple):
    need: Need
    have: int

    @property
    def met(self) -> bool:
        return self.have == 0 if self.need.none else self.have >= self.need.least

    def __str__(self) -> str:
        label = MEASURES[self.need.count].label
        if self.need.none:
            return f"{label}: {self.have}"
        return f"{label}: {min(self.have, self.need.least)} of {self.need.least}"


def progress(view: View, needs: Iterable[Need]) -> list[Progress]:
    return [Progress(need, MEASURES[need.count].measure(view, need.of)) for need in needs]


def is_met(view: View, card: Card) -> bool:
    return (any if card.either else all)(part.met for part in progress(view, card.needs))


def scorable(world: World, seat: int) -> list[Card]:
    """The objectives in hand that could be scored if this round's end phase were now."""
    timings = ("end", "third") if world.the(Turn).round == ROUNDS else ("end",)
    view = View(world, seat)
    return [card for card in held(world, seat, "objective") if card.scored in timings and is_met(view, card)]


def score(world: World, seat: int, card: Card) -> None:
    give_up(world, seat, (card.id,))
    gain_glory(world, seat, card.glory)
    world.update(seat_entity(seat), Player, scored=(*player(world, seat).scored, card.id))
    world.count("underworlds.glory")
    title = f"{seat_name(world, seat)}: {card.name} scores {card.glory} glory"
    world.emit(card.rule, title, card.text, show="card", art=card.art)


def surge(world: World, seat: int, trigger: str, tags: Collection[str] = ()) -> Flow[None]:
    """Score the surges in hand that an event meets. Their replacements come too late to score from it."""
    ready = [
        card
        for card in held(world, seat, "objective")
        if card.on == trigger and all(tag in tags for tag in card.when) and is_met(View(world, seat), card)
    ]
    if ready:
        for card in ready:
            score(world, seat, card)
        yield from draw(world, seat, "objective", len(ready), "underworlds.surge")
