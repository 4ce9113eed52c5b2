"""The destiny phase and the initiative phase."""

import itertools

from ecs.chance import D6, Draw, Flow, Roll
from ecs.components import TABLE
from ecs.decisions import Choice
from ecs.steps import step
from ecs.world import World
from systems.blackstone.components import (
    ActivationDice,
    Combat,
    Destiny,
    Group,
    Inspiration,
    ThisTurn,
    Track,
)
from systems.blackstone.rules.asking import LEADER, ask, model_choice
from systems.blackstone.rules.belongings import lose_die
from systems.blackstone.rules.dice import BLANK, CRITICAL, odds_of, trait_roll
from systems.blackstone.rules.inspiration import add_points
from systems.blackstone.rules.moments import BEFORE_DICE, DESTINY_ROLLED, FREE_GAMBIT
from systems.blackstone.rules.space import look
from systems.blackstone.rules.state import (
    at,
    card_name,
    dice_of,
    eggs_of,
    figures,
    free_slots,
    grant,
    key,
    numbers,
    standing,
    title_of,
)
from systems.blackstone.rules.support import COGITATOR, HAILERS, leader_declares
from systems.blackstone.rules.track import groups_ahead, swap_cards, waiting_groups
from systems.wording import listed, plural


def _numbers(values: tuple[int, ...]) -> str:
    return listed([str(value) for value in values]) or "nothing"


@step("blackstone.destiny")
def destiny(world: World) -> Flow[None]:
    world.update(TABLE, Combat, phase="destiny")
    turn, limits = world.the(Combat).turn, numbers(world)
    world.emit("blackstone.turn", f"Turn {turn}", show="turn")
    if turn >= limits.warning_turn:
        detail = f"After turn {limits.last_turn}, whoever is outside the escape chamber is out of action."
        world.emit("blackstone.fortress-shifts", "The fortress begins to shift", detail, show="banner")
    world.queue("blackstone.initiative")
    if world.the(Destiny).unfulfilled:
        world.put(Destiny())
        world.emit("blackstone.destiny", "No destiny dice this turn", "Unfulfilled Destiny.")
        return
    roll = Roll("destiny", (D6,) * limits.destiny_dice)
    rolled = tuple(sorted((yield roll)))
    kept = tuple(value for value in rolled if rolled.count(value) == 1)
    world.put(Destiny(kept))
    detail = f"Rolled {_numbers(rolled)}." + (" Dice that match are discarded." if kept != rolled else "")
    world.emit(
        "blackstone.destiny",
        f"Destiny leaves {_numbers(kept)}",
        detail,
        throws=(roll.shown(rolled, "Destiny"),),
    )
    if lost := len(rolled) - len(kept):
        prompt = f"The destiny roll ({_numbers(rolled)}) loses {lost} dice. The leader may keep them."
        if (yield from leader_declares(world, COGITATOR, prompt, "all the destiny dice are kept", lost)):
            world.put(Destiny(rolled))
    yield from DESTINY_ROLLED.run(world, (TABLE,))


@step("blackstone.initiative")
def initiative(world: World) -> Flow[None]:
    world.update(TABLE, Combat, phase="initiative")
    yield from BEFORE_DICE.run(world, (TABLE,))
    told = []
    for explorer in standing(world):
        slots = free_slots(world, explorer)
        values = tuple(sorted((yield Roll("activation", (D6,) * slots, explorer)))) if slots else ()
        world.set(explorer, ActivationDice(values))
        told.append(f"{card_name(world, explorer)} {' '.join(map(str, values)) or 'none'}")
        if eggs_of(world, explorer):
            world.count("lair.egg-burden")
    world.emit("blackstone.activation-dice", "Activation dice", f"{'; '.join(told)}.")

    explorers, groups = standing(world), [group for group, _ in world.all(Group)]
    ambush = world.the(Combat).ambush and world.the(Combat).turn == 1
    row: list[int] = []
    for pile in filter(None, (groups, explorers) if ambush else ([*explorers, *groups],)):
        dealt = yield Draw("initiative", tuple(key(world, card) for card in pile), len(pile))
        row += map(world.named, dealt)
    world.put(Track(waiting=tuple(row)))
    order = ", ".join(card_name(world, card) for card in row) + "."
    if ambush:
        world.emit("blackstone.ambush", "Ambush: the hostiles go first", order)
    else:
        world.emit("blackstone.initiative", "Initiative is dealt", order)
    world.queue("blackstone.covering-fire", "blackstone.gambits", "blackstone.next-card")


def _see_each_other(world: World, first: int, second: int) -> bool:
    return any(look(world, a, at(world, b)) for a in figures(world, first) for b in figures(world, second))


@step("blackstone.covering-fire")
def covering_fire(world: World) -> Flow[None]:
    """Two explorers who see each other may swap cards, each at most once."""
    free = [card for card in world.the(Track).waiting if not world.has(card, Group)]
    pairs = [pair for pair in itertools.combinations(free, 2) if _see_each_other(world, *pair)]
    while pairs:
        choices = [Choice("done", "No swap")] + [
            Choice(
                (key(world, a), key(world, b)),
                f"{card_name(world, a)} and {card_name(world, b)}",
                "swap places",
            )
            for a, b in pairs
        ]
        prompt = "Covering fire: two explorers who see each other may swap initiative cards."
        answer = yield from ask(world, LEADER, "covering-fire", prompt, choices, routine="covering-fire")
        if answer == "done":
            return
        first, second = map(world.named, answer)
        swap_cards(world, first, second, "blackstone.covering-fire", "Covering fire.", actor=first)
        pairs = [pair for pair in pairs if first not in pair and second not in pair]


@step("blackstone.gambits")
def gambits(world: World) -> Flow[None]:
    if behind := sum(bool(groups_ahead(world, explorer)) for explorer in standing(world)):
        prompt = f"{plural(behind, 'explorer')} could try a gambit. The leader may make every gambit free."
        if (yield from leader_declares(world, HAILERS, prompt, "every gambit this turn is free", behind)):
            grant(world, TABLE, HAILERS, ThisTurn)
        world.queue(*(("blackstone.gambit", explorer) for explorer in standing(world)))


@step("blackstone.gambit")
def gambit(world: World, explorer: int) -> Flow[None]:
    if not (ahead := groups_ahead(world, explorer)):
        return
    who = card_name(world, explorer)
    odds = odds_of(world, explorer, "agility")
    price = numbers(world).gambit_points
    free, by = FREE_GAMBIT.explain(world, (explorer, TABLE), False)
    choices = [Choice("pass", "No gambit")]
    if free:
        choices.append(Choice("free", "Free gambit", f"{title_of(by[0])}; {odds} to succeed"))
    else:
        choices += [
            Choice(die, f"Spend the {die}", f"{odds} to succeed")
            for die in sorted(set(dice_of(world, explorer)))
        ]
        if world.get(explorer, Inspiration).points >= price:
            choices.append(Choice("points", f"Spend {price} inspiration", f"{odds} to succeed"))
    prompt = f"{who} may try a gambit, to swap places with {card_name(world, ahead[-1])}."
    payment = yield from ask(world, explorer, "gambit", prompt, choices, routine="gambit")
    if payment == "pass":
        return
    if payment == "free":
        world.count(by[0])
    elif payment == "points":
        add_points(world, explorer, -price)
    else:
        lose_die(world, explorer, payment)

    rolled = yield from trait_roll(world, explorer, "agility")
    verdict = "fails" if rolled.result == BLANK else "succeeds"
    world.emit(
        "blackstone.gambit",
        f"{who}'s gambit {verdict}",
        f"Agility roll: {rolled.text}.",
        actor=explorer,
        throws=rolled.throws,
    )
    if rolled.result == BLANK:
        return
    groups = waiting_groups(world) if rolled.result == CRITICAL else ahead[-1:]
    choices = [model_choice(world, group, "swap places") for group in groups] + [
        Choice("stay", "Stay in place")
    ]
    more = (
        {"routine": "gambit"} if len(groups) > 1 else {"routine": "gambit-swap", "default": choices[0].value}
    )
    answer = yield from ask(
        world, explorer, "gambit-swap", f"Pick the card that {who} swaps with.", choices, **more
    )
    if answer != "stay":
        swap_cards(
            world,
            explorer,
            world.named(answer),
            "blackstone.initiative",
            "The gambit pays off.",
            actor=explorer,
        )
