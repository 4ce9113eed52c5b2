"""Warcry beside the box: its rolls and draws in words, and what a referee may change."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from ecs.chance import D3, Draw, Flow, Roll
from ecs.decisions import Answer, Choice
from ecs.steps import step
from ecs.world import World
from systems.calling import Call, Place
from systems.referee import Gauge, Referee
from systems.warcry import components as c
from systems.warcry.rules import field, harm


class WarcryReferee(Referee):
    step = "warcry.referee"
    watched = (c.At, c.Damage)
    removal = "Take down"
    purposes: ClassVar[Mapping[str, str]] = {
        "attack": "attack roll against {target}",
        "ability": "ability roll against {target}",
        "damage": "damage to {target}",
        "initiative": "initiative dice",
        "falling": "falling test",
        "blunt": "roll against each critical hit",
        "ropes": "roll to cut the ropes",
        "sluices": "roll for the sluices to flood",
        "late-arrivals": "roll to arrive on time",
        "strike-them-down": "Strike Them Down against {target}",
        "pit": "roll to push {target} into the pit",
        "deployment": "which deployment card did you draw?",
        "victory": "which victory card did you draw?",
        "twist": "which twist card did you draw?",
    }

    def call(self, world: World, chance: Roll | Draw) -> Call:
        call = super().call(world, chance)
        if chance.kind == "roll-off":
            first, second = world.the(c.Library).names
            words = f"{chance.cause}: first die {first}, second die {second}"
            return Call(words, note="The higher die wins, and a tie is rolled again.")
        if isinstance(chance, Roll) and D3 in chance.dice:
            return call._replace(note="For a D3, roll a D6 and halve it, rounding up.")
        return call

    def seat_name(self, world: World, seat: int) -> str:
        return field.warband_name(world, seat)

    def drawn(self, world: World, draw: Draw, item: Answer) -> Choice:
        library = world.the(c.Library)
        return Choice(
            item, (library.deployments[item] if draw.kind == "deployment" else library.cards[item]).name
        )

    def models(self, world: World) -> Sequence[int]:
        return list(field.bodies(world))

    def gauges(self, world: World, model: int) -> Sequence[Gauge]:
        return (Gauge("Damage", world.get(model, c.Damage).points, field.profile(world, model).wounds),)

    def against_move(self, world: World, model: int, place: Place) -> str:
        spot, body = (place[0], place[1], place[2]), field.bodies(world)[model]
        if spot == body.spot:
            return "It is there already."
        if fault := field.space(world, model).no_footing(spot):
            return fault
        if field.doom(world, body.at(spot)):
            return "No fighter survives there. Take it down instead."
        return "A monster's whole base needs a surface." if field.overhangs(world, model, spot) else ""

    def against_removal(self, world: World, model: int) -> str:
        return "" if world.the(c.Battle).round else "Not before the first round."

    def whereabouts(self, world: World, model: int, place: Place) -> str:
        return field.whereabouts(world, field.bodies(world)[model].at((place[0], place[1], place[2])))

    def move(self, world: World, model: int, place: Place) -> None:
        world.set(model, c.At((place[0], place[1], place[2])))

    def wound(self, world: World, model: int, values: tuple[int, ...]) -> None:
        world.set(model, c.Damage(values[0]))

    def remove(self, world: World, model: int) -> Flow[None]:
        yield from harm.take_down(world, model, "warcry.taken-down", "By the referee's edit.")


REFEREE = WarcryReferee()
step(REFEREE.step)(REFEREE.run)
