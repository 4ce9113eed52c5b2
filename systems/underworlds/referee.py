"""Underworlds beside the box: its rolls and draws in words, and what a referee may change."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from ecs.chance import Die, Draw, Flow, Roll
from ecs.components import Position
from ecs.decisions import Answer, Choice
from ecs.steps import step
from ecs.world import World
from systems.calling import Call, Place
from systems.referee import Gauge, Referee
from systems.underworlds.components import Features, Library, Marks, Turn
from systems.underworlds.field import field_of
from systems.underworlds.rules import fighters
from systems.underworlds.rules.harm import take_out
from systems.underworlds.rules.telling import face_name
from systems.wording import plural


class BeastgraveReferee(Referee):
    step = "underworlds.referee"
    watched = (Position, Marks)
    removal = "Take out of action"
    unseen = frozenset({"deck"})
    purposes: ClassVar[Mapping[str, str]] = {
        "attack": "attack roll against {target}",
        "defence": "defence roll against {target}",
        "casting": "casting roll against {target}",
        "re-roll": "re-roll against {target}",
        "roll-off": "roll-off",
        "numbers": "which number is on each objective token?",
        "objective": "which objective cards did you draw?",
        "power": "which power cards did you draw?",
    }
    notes: ClassVar[Mapping[str, str]] = {"numbers": "The one that is asked for is lit on the board."}

    def call(self, world: World, chance: Roll | Draw) -> Call:
        places = world.the(Features).objectives if chance.kind == "numbers" else ()
        return super().call(world, chance)._replace(places=places)

    def seat_name(self, world: World, seat: int) -> str:
        return fighters.seat_name(world, seat)

    def die_name(self, die: Die, count: int) -> str:
        return plural(count, f"{die.name} die", f"{die.name} dice")

    def face_name(self, face: int | str) -> str:
        return face_name(str(face))

    def drawn(self, world: World, draw: Draw, item: Answer) -> Choice:
        return Choice(
            item, f"Objective {item}" if draw.kind == "numbers" else world.the(Library).cards[item].name
        )

    def models(self, world: World) -> Sequence[int]:
        return list(fighters.places(world))

    def gauges(self, world: World, model: int) -> Sequence[Gauge]:
        return (Gauge("Wound tokens", fighters.wounds_on(world, model), fighters.stats(world, model).wounds),)

    def against_move(self, world: World, model: int, place: Place) -> str:
        field, at = field_of(world), (place[0], place[1])
        if at not in field.beside:
            return "A fighter can only stand in a whole hex."
        if at in field.blocked:
            return "That hex is blocked."
        there = fighters.standing(world).get(at)
        return f"{fighters.name(world, there)} is in that hex." if there else ""

    def against_removal(self, world: World, model: int) -> str:
        return "" if world.the(Turn).round else "Not before the first round."

    def move(self, world: World, model: int, place: Place) -> None:
        world.set(model, Position((place[0], place[1])))

    def wound(self, world: World, model: int, values: tuple[int, ...]) -> None:
        world.update(model, Marks, wounds=values[0])

    def remove(self, world: World, model: int) -> Flow[None]:
        yield from take_out(world, model, fighters.seats(world)[model], (), 0)


REFEREE = BeastgraveReferee()
step(REFEREE.step)(REFEREE.run)
