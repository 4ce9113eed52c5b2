"""Short ways to put a question to an explorer's seat."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from ecs.chance import Flow
from ecs.components import Model, Owner, Position
from ecs.decisions import Answer, Choice, Decision, Menu
from ecs.world import World
from maps.hexes import Hex
from systems.blackstone.components import Party
from systems.blackstone.rules.coach import COACH
from systems.blackstone.rules.state import card_name, card_of, name

LEADER = 0
"""In place of an explorer: whoever holds the leader marker, in action or not."""


def seat_of(world: World, explorer: int) -> int:
    return world.the(Party).leader if explorer == LEADER else world.get(card_of(world, explorer), Owner).seat


def ask(
    world: World, explorer: int, kind: str, prompt: str, choices: Iterable[Choice], **more: Any
) -> Flow[Answer]:
    more.setdefault("subject", explorer)
    return (
        yield COACH.before(world, Decision(seat_of(world, explorer), kind, prompt, Menu(choices), **more))
    )


def agrees(
    world: World, explorer: int, kind: str, prompt: str, yes: Choice, no: str, **more: Any
) -> Flow[bool]:
    return bool((yield from ask(world, explorer, kind, prompt, (yes, Choice("no", no)), **more)) != "no")


def model_choice(world: World, model: int, note: str = "", whole_card: bool = False) -> Choice:
    shown = world.get(model, Model)
    label = card_name(world, model) if whole_card else name(world, model)
    return Choice(shown.key, label, note, model if world.has(model, Position) else 0, art=shown.art)


def pick_model(
    world: World,
    explorer: int,
    kind: str,
    prompt: str,
    models: Sequence[int],
    note: Callable[[int], str] = lambda model: "",
    **more: Any,
) -> Flow[int]:
    choices = [model_choice(world, model, note(model)) for model in models]
    return world.named((yield from ask(world, explorer, kind, prompt, choices, **more)))


def pick_explorer(
    world: World, kind: str, prompt: str, explorers: Sequence[int], note: Callable[[int], str]
) -> Flow[int]:
    """The leader picks one."""
    choices = [model_choice(world, explorer, note(explorer), whole_card=True) for explorer in explorers]
    return world.named((yield from ask(world, LEADER, kind, prompt, choices)))


def pick_hex(
    world: World, explorer: int, kind: str, prompt: str, places: Sequence[Hex], **more: Any
) -> Flow[Hex]:
    choices = [Choice(place, f"Hex {number}", place=place) for number, place in enumerate(places, 1)]
    chosen: Hex = yield from ask(world, explorer, kind, prompt, choices, **more)
    return chosen


def break_hex_tie(world: World, hostile: int, places: Sequence[Hex]) -> Flow[Hex]:
    """Of equally good hexes for a hostile, the first, unless the leader has asked to choose."""
    if len(places) == 1:
        return places[0]
    prompt = f"These hexes suit {name(world, hostile)} equally: the leader picks one."
    more = {"subject": hostile, "routine": "ties", "default": places[0]}
    return (yield from pick_hex(world, LEADER, "hex-tie", prompt, places, **more))
