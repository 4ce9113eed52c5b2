"""Which cards to keep: each is compared with what its own deck would give instead."""

from collections.abc import Sequence

from ecs.decisions import Answer
from ecs.world import World
from systems.underworlds.components import ROUNDS, Library, Tally, Turn, seat_entity
from systems.underworlds.evaluation import Judge
from systems.underworlds.expert import weights
from systems.underworlds.expert.outlook import Outlook
from systems.underworlds.expert.search import Plan, Weighed
from systems.underworlds.expert.worth import upgrade_worth
from systems.underworlds.greedy.cards import is_hopeless
from systems.underworlds.records import Card
from systems.underworlds.rules import fighters, hands, power
from systems.wording import listed

_BOOSTS = {"damage": 0.35, "dice": 0.2, "innate-fury": 0.12, "defence": 0.1}
_DEEDS = {"push": 0.18, "damage": 0.15, "move": 0.15, "attack": 0.12, "swap": 0.12}
_MOST_UPGRADES = 2
"""More than these are not kept to wait for glory."""


def deck(world: World, seat: int, pile: hands.Pile) -> list[Card]:
    """A player knows what is left in their own deck, though not its order."""
    hand, cards = hands.hand_of(world, seat), world.the(Library).cards
    return [cards[it] for it in (hand.objective_deck if pile == "objective" else hand.power_deck)]


def _mean(values: Sequence[float]) -> float:
    return sum(values) / max(len(values), 1)


def _names(cards: Sequence[Card]) -> str:
    return listed([it.name for it in cards])


def power_worth(world: World, seat: int, card: Card) -> float:
    able = [it for it in fighters.friends(world, seat) if fighters.may_use(world, it, card)]
    if not able:
        return 0
    if card.kind == "upgrade":
        return max(upgrade_worth(world, it, card) for it in able)
    worth = sum(_BOOSTS.get(it.stat, 0.05) * (0.4 if it.per else 1) for it in card.boosts)
    worth = worth or max((_DEEDS.get(it.do, 0.05) for it in card.effects), default=0)
    return worth * (0.7 if card.kind == "spell" else 1)


def purchase_worth(world: World, seat: int, answer: Answer) -> float:
    """An upgrade on a fighter, with any objective that counts upgraded fighters."""
    fighter = fighters.by_key(world)[answer[2]]
    bare = not any(it.kind == "upgrade" for it in fighters.stats(world, fighter).cards)
    wanted = Judge(world, seat).towards("upgraded") if bare else 0
    return upgrade_worth(world, fighter, world.the(Library).cards[answer[1]]) + 0.6 * wanted


def price(world: World, seat: int) -> float:
    """The last unspent glory might buy something better later."""
    return weights.LAST_GLORY * (power.unspent(world, seat) == 1 and world.the(Turn).round < ROUNDS)


def do_overs(world: World, seat: int) -> list[Weighed]:
    """The seat's fighters must be on the battlefield. Objectives that are given up are lost, so few are."""
    slow = sum(it.scored == "third" or it.glory >= 5 for it in hands.held(world, seat, "objective")) >= 2
    held, left = (
        _mean([power_worth(world, seat, it) for it in cards])
        for cards in (hands.held(world, seat, "power"), deck(world, seat, "power"))
    )
    weak = held < weights.DO_OVER * left
    objectives = "The objectives are slow to score" if slow else "The objectives are worth keeping"
    powers = f"the power cards are {'weaker than' if weak else 'about as good as'} the rest of the deck"
    if held > left / weights.DO_OVER:
        powers = "the power cards are better than the rest of the deck"
    changes = {"keep": (0, 0), "powers": (0, 1), "objectives": (1, 0), "both": (1, 1)}
    return [
        Weighed(Plan(answer), -2 * (first != slow) - (second != weak), why=why)
        for answer, (first, second) in changes.items()
        for why in [
            f"{objectives}, and {powers}"
            if (first, second) == (slow, weak)
            else f"But {objectives.lower() if first != slow else powers}"
        ]
    ]


def cycles(outlook: Outlook, answers: Sequence[Answer]) -> list[Weighed]:
    """What each exchange of an objective would gain, as an activation."""
    stage, left = outlook.stage, deck(outlook.stage.world, outlook.stage.seat, "objective")
    judge, promises = Judge(stage.world, stage.seat), outlook.promises([*outlook.cards, *left])
    fresh, weighed = _mean([promises[it.id] for it in left]), []
    for answer in answers:
        card = stage.world.the(Library).cards[answer[1]]
        gain = fresh - promises[card.id]
        if stage.rounds_left and is_hopeless(judge, card):
            gain = max(weights.CYCLE * fresh, 0.2 + 0.04 * stage.left) - promises[card.id]
        elif stage.rounds_left:
            gain = weights.CYCLE * fresh - promises[card.id] - 0.15 * card.glory * stage.rounds_left
        why = f"It promises {promises[card.id]:.1f} glory, and a new objective {fresh:.1f}"
        weighed.append(Weighed(Plan(answer), gain, why=why))
    return weighed


def skip_to_next_round(world: World, seat: int) -> None:
    world.put(Turn(world.the(Turn).round + 1, "activation", seat))
    for fighter in fighters.places(world):
        for token in ("move", "charge", "guard"):
            fighters.take(world, fighter, token, len(fighters.tokens(world, fighter)))
    world.set(seat_entity(seat), Tally())


def _choices(ranked: Sequence[Card], best: int) -> list[tuple[Sequence[Card], float]]:
    """Discards of the worst so many cards, worth less the further they are from the best number."""
    return [(ranked[:count], -abs(count - best)) for count in range(len(ranked) + 1)]


def objective_discards(outlook: Outlook) -> list[Weighed]:
    """The outlook must be for the next round. While the deck could still run out, it is spent sparingly."""
    stage, left = outlook.stage, deck(outlook.stage.world, outlook.stage.seat, "objective")
    promises = outlook.promises([*outlook.cards, *left])
    fresh = _mean([promises[it.id] for it in left])
    bar = fresh * (weights.EARLY_DISCARD if stage.rounds_left else 1)
    ranked = sorted(outlook.cards, key=lambda it: round(promises[it.id], 6))
    spare = max(len(left) - (hands.HAND_SIZE["objective"] - len(ranked)), 0)
    weighed = []
    for cards, worth in _choices(ranked, min(sum(promises[it.id] < bar for it in ranked), spare)):
        why = "There is nothing to discard"
        if ranked:
            card = cards[-1] if cards else ranked[0]
            why = f"{card.name} promises {promises[card.id]:.1f} glory next round, and "
            why += (
                f"a new objective {fresh:.1f}" if len(cards) <= spare and spare else "the deck is running out"
            )
            if not cards and bar <= promises[card.id] < fresh and spare:
                why += ", but a discard never comes back"
        weighed.append(Weighed(Plan(tuple(it.id for it in cards)), worth, why=why))
    return weighed


def power_discards(world: World, seat: int) -> list[Weighed]:
    held, left = hands.held(world, seat, "power"), deck(world, seat, "power")
    worths = {it.id: round(power_worth(world, seat, it), 6) for it in (*held, *left)}
    bar = round(_mean([worths[it.id] for it in left]), 6)
    ranked = sorted(held, key=lambda it: worths[it.id])
    unpaid = [it for it in ranked if it.kind == "upgrade"][:-_MOST_UPGRADES]
    spare = max(len(left) - max(hands.HAND_SIZE["power"] - len(held), 0), 0)
    poor = [it for it in ranked if worths[it.id] <= bar or it in unpaid][:spare]
    ranked, weighed = poor + [it for it in ranked if it not in poor], []
    for cards, worth in _choices(ranked, len(poor)):
        why = "A new card should be of more use" if poor else "The deck promises nothing better"
        if len(cards) < len(poor):
            why = f"Keeps {_names(poor[len(cards) :])}, though a new card should be of more use"
        elif len(cards) > len(poor):
            why = f"Gives up {_names(cards[len(poor) :])}, though the deck promises nothing better"
        weighed.append(Weighed(Plan(tuple(it.id for it in cards)), worth, why=why))
    return weighed
