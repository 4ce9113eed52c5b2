"""Passing cards between explorers, in the leader step and at Precipice."""

from collections.abc import Sequence

from ecs.chance import Flow
from ecs.decisions import Choice
from ecs.world import World
from systems.blackstone.rules.asking import LEADER, ask, model_choice
from systems.blackstone.rules.belongings import give, take
from systems.blackstone.rules.state import card_name, cards_of, key, library, living
from systems.wording import plural


def offer_to_pass(world: World, explorers: Sequence[int]) -> Choice:
    barred = "" if any(cards_of(world, explorer) for explorer in explorers) else "nobody holds a card"
    return Choice("pass", "Pass a card", "from one explorer to another", barred=barred)


def pause_to_pass(world: World, kind: str, prompt: str, going_on: str) -> Flow[bool]:
    """At Precipice, the party may pass a card or go on. True if it chose to pass."""
    choices = Choice("on", going_on), offer_to_pass(world, living(world))
    if (yield from ask(world, LEADER, kind, prompt, choices)) != "pass":
        return False
    yield from pass_a_card(world, living(world))
    return True


def pass_a_card(world: World, explorers: Sequence[int]) -> Flow[None]:
    items, back = library(world).items, Choice("back", "Never mind")
    choices = [
        Choice(
            (key(world, holder), card),
            items[card].name,
            f"held by {card_name(world, holder)}",
            art=items[card].art,
        )
        for holder in explorers
        for card in dict.fromkeys(cards_of(world, holder))
    ]
    answer = yield from ask(world, LEADER, "pass-card", "Pick the card to pass.", [*choices, back])
    if answer == "back":
        return
    giver, card = world.named(answer[0]), answer[1]
    choices = [
        model_choice(world, other, f"holds {plural(len(cards_of(world, other)), 'card')}", whole_card=True)
        for other in explorers
        if other != giver
    ]
    answer = yield from ask(
        world, LEADER, "pass-to", f"Pick who takes the {items[card].name}.", [*choices, back], about=answer
    )
    if answer != "back":
        take(world, giver, card)
        give(world, taker := world.named(answer), card)
        title = f"{card_name(world, giver)} passes a card to {card_name(world, taker)}"
        world.emit(
            "blackstone.passing-cards", title, f"{items[card].name}.", actor=giver, art=items[card].art
        )
