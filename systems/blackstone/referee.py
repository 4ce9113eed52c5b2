"""Blackstone Fortress beside the box: its rolls and draws in words, and what a referee may change."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from ecs.chance import Die, Draw, Flow, Roll
from ecs.components import TABLE, Agenda, Position
from ecs.decisions import Answer, Choice
from ecs.steps import step
from ecs.world import World
from systems.blackstone.components import (
    Burrow,
    Campaign,
    Combat,
    Group,
    Hostile,
    Kills,
    Token,
    Wounds,
)
from systems.blackstone.reference import forces_text
from systems.blackstone.rules import state
from systems.blackstone.rules.belongings import clear_covered_dice, drop_eggs
from systems.blackstone.rules.harm import slay, take_out_of_action
from systems.blackstone.rules.space import foes, has_room, layout
from systems.calling import NOBODY, Call, Place
from systems.referee import Gauge, Referee
from systems.wording import plural

_ACTION_DICE = ("square", "triangle", "pentagon")


class ExpeditionReferee(Referee):
    step = "blackstone.referee"
    watched = (Position, Wounds, Burrow)
    removal = "Take out of the fight"
    unseen = frozenset({"encounter-deck", "exploration-deck", "access-route"})
    purposes: ClassVar[Mapping[str, str]] = {
        "attack": "attack roll against {target}",
        "defence": "defence roll against {target}",
        "activation": "activation dice",
        "destiny": "the destiny dice",
        "event": "the event roll",
        "death": "recovery roll, to come round",
        "cables": "roll for the live cables",
        "larvae": "roll to hold on to the eggs",
        "leader": "who is the first leader?",
        "isolated": "who is cut off from the party?",
        "initiative": "in what order are the initiative cards dealt?",
        "exploration": "which exploration card did you draw?",
        "encounter": "which encounter card did you draw?",
        "discovery": "which discovery card did you draw?",
        "market": "the resource cards for sale",
        "marker": "which number is on the marker that turns over?",
    }
    notes: ClassVar[Mapping[str, str]] = {
        "destiny": "Enter them all. Those that match are then discarded.",
        "exploration": "If yours is not here, put it aside and draw again.",
        "encounter": "If yours is not here, put it aside and draw again.",
    }

    def call(self, world: World, chance: Roll | Draw) -> Call:
        token = world.find(chance.by, Token)
        return super().call(world, chance)._replace(places=(token.at,) if token else ())

    def seat_of(self, world: World, entity: int) -> int | None:
        if world.has(entity, Hostile) or world.has(entity, Group):
            return NOBODY
        card, party = state.card_of(world, entity), state.party(world)
        return party.index(card) if card in party else None

    def die_name(self, die: Die, count: int) -> str:
        if die.name not in _ACTION_DICE:
            return super().die_name(die, count)
        return f"{plural(count, f'{die.name} die', f'{die.name} dice')} (D{len(die.faces)})"

    def drawn(self, world: World, draw: Draw, item: Answer) -> Choice:
        library = state.library(world)
        if draw.kind in ("initiative", "isolated", "leader"):
            card = state.party(world)[item] if draw.kind == "leader" else world.named(item)
            return Choice(item, state.card_name(world, card), model=card)
        if draw.kind == "exploration":
            return Choice(item, library.exploration[item].name)
        if draw.kind == "encounter":
            first, *others = (forces_text(library, forces) for forces in library.encounters[item].groups)
            return Choice(item, first, " / ".join(others))
        if draw.kind == "marker":
            return Choice(item, f"Group {item}")
        record = library.items[item]
        return Choice(item, record.name, art=record.art)

    def models(self, world: World) -> Sequence[int]:
        """Between combats, the party can still have its wounds set."""
        if world.has(TABLE, Combat):
            return [model for model, _ in world.all(Position)]
        return () if world.the(Campaign).stage in ("precipice", "party") else state.standing(world)

    def gauges(self, world: World, model: int) -> Sequence[Gauge]:
        card = state.card_of(world, model)
        wounds = world.get(card, Wounds)
        if state.is_explorer(world, model):
            light = grievous = state.explorer_card(world, card).slots
        else:
            light = state.profile(world, model).wounds
            grievous = -(-light // max(1, state.numbers(world).grievous_damage))
        return Gauge("Wounds", wounds.light, light), Gauge("Grievous wounds", wounds.grievous, grievous)

    def against_move(self, world: World, model: int, place: Place) -> str:
        if not world.has(model, Position):
            return "It is not on the board."
        plan, at = layout(world), (place[0], place[1])
        if at == state.at(world, model):
            return "It is there already."
        if at not in plan.explorers.beside:
            return "No model can stand in that hex."
        if not state.is_explorer(world, model) and (at in plan.tunnels or at not in plan.hostiles.beside):
            return "A hostile cannot be put in a tunnel or on its entrance."
        if at in foes(world, model).taken:
            return "A model of another side is there."
        return "" if has_room(world, model, at) else "That hex has no room for it."

    def against_wounds(self, world: World, model: int, values: tuple[int, ...]) -> str:
        if not state.is_explorer(world, model):
            return ""
        card = state.card_of(world, model)
        eggs = 0 if world.has(model, Position) else state.eggs_of(world, card)
        room = state.explorer_card(world, card).slots - eggs
        return f"The card has room for {plural(room, 'counter')}." if sum(values) > room else ""

    def against_removal(self, world: World, model: int) -> str:
        return "" if world.has(model, Position) else "Only in a combat."

    def fatal(self, world: World, model: int, values: tuple[int, ...]) -> bool:
        """An explorer with a full card stands until the next wound."""
        if state.is_explorer(world, model):
            return False
        damage = values[0] + values[1] * state.numbers(world).grievous_damage
        return damage >= state.profile(world, model).wounds

    def move(self, world: World, model: int, place: Place) -> None:
        world.set(model, Position((place[0], place[1])))

    def wound(self, world: World, model: int, values: tuple[int, ...]) -> None:
        world.set(state.card_of(world, model), Wounds(*values))

    def after_wounds(self, world: World, model: int) -> Flow[None]:
        if state.is_explorer(world, model):
            card = state.card_of(world, model)
            if (over := -state.free_slots(world, card)) > 0:
                drop_eggs(world, card, over, state.at(world, model), "The wounds need the space.")
            yield from clear_covered_dice(world, card)

    def remove(self, world: World, model: int) -> Flow[None]:
        card = state.card_of(world, model)
        if not state.is_explorer(world, model):
            if state.wounds_left(world, model):
                world.set(model, Wounds(state.profile(world, model).wounds))
            yield from slay(world, model, 0, "")
            return
        take_out_of_action(world, model, "By the referee's edit.")
        own = ("blackstone.act", card), ("blackstone.gambit", card)
        world.put(Agenda(tuple(it for it in world.the(Agenda).steps if it[:2] not in own)))
        world.remove(card, Kills)


REFEREE = ExpeditionReferee()
step(REFEREE.step)(REFEREE.run)
