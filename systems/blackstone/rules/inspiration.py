"""Inspiration points, the inspired side of a card, and secret agendas."""

from ecs.chance import D20, Flow, roll
from ecs.events import Throw
from ecs.steps import processor
from ecs.world import Processor, World, derived
from systems.blackstone.components import (
    Belongings,
    Campaign,
    Dead,
    Explorer,
    Hostile,
    Inspiration,
    Kills,
    Party,
)
from systems.blackstone.records import SIZES, Library
from systems.blackstone.rules.dice import thrown
from systems.blackstone.rules.state import (
    card_name,
    cards_of,
    explorer_card,
    leader_order,
    library,
    numbers,
    profile,
)


def add_points(world: World, explorer: int, points: int) -> bool:
    """Gain or lose points, within the limits. Says whether the total changed."""
    before = world.get(explorer, Inspiration).points
    after = max(0, min(numbers(world).most_inspiration, before + points))
    world.update(explorer, Inspiration, points=after)
    return after != before


def gain_point(world: World, explorer: int, rule: str, why: str, throws: tuple[Throw, ...] = ()) -> None:
    who = card_name(world, explorer)
    if add_points(world, explorer, 1):
        title, pop = f"{who} gains an inspiration point", "+1 inspiration"
    else:
        title, pop = f"{who} can hold no more inspiration", ""
    world.emit(rule, title, why, actor=explorer, throws=throws, pop=pop, art="icons/inspiration")


def become_inspired(world: World, explorer: int, rule: str, why: str) -> None:
    world.update(explorer, Inspiration, inspired=True)
    detail = f"{why} The card turns to its stronger side for the rest of the expedition."
    world.emit(rule, f"{card_name(world, explorer)} is inspired", detail, actor=explorer, pop="Inspired")


def roll_for_inspiration(world: World, explorer: int) -> Flow[None]:
    """At the end of an activation, one roll against the Wounds of everything slain in it."""
    if not (total := sum(world.get(explorer, Kills).wounds)):
        return
    rolled = yield from roll("inspiration", D20, explorer)
    why = f"Rolled {rolled}; the Wounds of the slain add up to {total}, so {total} or less was needed."
    throws = (thrown("Inspiration", rolled),)
    if rolled <= total:
        gain_point(world, explorer, "blackstone.inspiration", why, throws)
    else:
        title = f"{card_name(world, explorer)} gains no inspiration"
        world.emit("blackstone.inspiration", title, why, actor=explorer, throws=throws)


def note_kill(world: World, explorer: int, victim: int, weapon: str) -> None:
    """Only a kill in the explorer's own activation counts towards the roll, but any can meet an agenda."""
    card, agenda, kills = (
        profile(world, victim),
        explorer_card(world, explorer).agenda,
        world.find(explorer, Kills),
    )
    if kills:
        world.set(explorer, kills := Kills((*kills.wounds, card.wounds)))
    if (
        not (agenda.holds or agenda.discoveries)
        and agenda.slays in ("", world.get(victim, Hostile).kind)
        and agenda.weapon in ("", weapon)
        and card.wounds >= agenda.wounds
        and SIZES[card.size] >= SIZES[agenda.size]
        and (len(kills.wounds) if kills else 1) >= agenda.kills
    ):
        _meet_agenda(world, explorer)


def _meet_agenda(world: World, explorer: int) -> None:
    if not world.get(explorer, Inspiration).inspired and world.the(Campaign).stage != "precipice":
        why = f"Secret agenda met: {explorer_card(world, explorer).agenda.text}"
        become_inspired(world, explorer, "blackstone.secret-agenda", why)


@processor("blackstone")
class HeldAgendas(Processor):
    """An agenda that asks for cards is met however the cards were come by."""

    def process(self, world: World) -> None:
        for explorer in _holding_their_agendas(world):
            if world.the(Campaign).stage not in ("precipice", "party", "over"):
                _meet_agenda(world, explorer)


@derived(Library, Party, Dead, Explorer, Belongings)
def _holding_their_agendas(world: World) -> list[int]:
    found, items = [], library(world).items
    for explorer in leader_order(world):
        cards, agenda = cards_of(world, explorer), explorer_card(world, explorer).agenda
        if agenda.holds in cards or 0 < agenda.discoveries <= sum(
            items[card].kind != "resource" for card in cards
        ):
            found.append(explorer)
    return found
