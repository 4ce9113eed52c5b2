"""Reaction windows. They open on public facts alone, so that their opening shows nobody's hand."""

from collections.abc import Collection, Sequence

from ecs.chance import Flow
from ecs.decisions import Choice, Decision, Domain, Menu
from ecs.world import World, derived
from systems.underworlds.components import Counts, Fighter, Library, Marks, Match, Turn, seat_entity
from systems.underworlds.records import Card
from systems.underworlds.rules import hands
from systems.underworlds.rules.effects import Use, resolve, usable
from systems.underworlds.rules.fighters import may_use, name, places, round_the_table, seats, stats
from systems.underworlds.rules.objectives import surge

PASS = "pass"
EMPTY_PASS = "underworlds.empty-pass"
"""The routine of a player who has nothing to play. The window makes it look like any other pass."""

Opening = tuple[str, int, int]
"""A moment, the fighter that may react to it, and the other fighter involved."""


class Discreet(Menu):
    """A menu that is never forced, because a forced answer would tell that the hand holds nothing to play."""

    def forced(self) -> tuple[()]:
        return ()


def discreet(seat: int, kind: str, prompt: str, domain: Domain, subject: int = 0) -> Decision:
    """Offer what a hand allows, and last a pass. With nothing else to offer, the table passes by itself."""
    if next(iter(domain.candidates())) == PASS:
        return Decision(seat, kind, prompt, domain, subject, EMPTY_PASS, PASS, private=True)
    return Decision(seat, kind, prompt, domain, subject, private=True)


@derived(Library)
def _played_from_hand(world: World) -> dict[str, list[Card]]:
    found: dict[str, list[Card]] = {}
    for card in world.the(Library).cards.values():
        if card.reaction and (card.gambit or card.reaction.from_hand):
            found.setdefault(card.reaction.on, []).append(card)
    return found


def _might_hold(world: World, seat: int, card: Card) -> bool:
    """Whether, for all that the others know, a seat has this card in hand."""
    known = hands.player(world, seat)
    if card.warband not in ("", known.warband) or card.id in known.discards:
        return False
    worn = (state.upgrades for it, state in world.all(Fighter) if seats(world)[it] == seat)
    return world.get(seat_entity(seat), Counts).powers > 0 and not any(card.id in it for it in worn)


def _open_to(world: World, opening: Opening, tags: Collection[str]) -> list[tuple[Use, bool]]:
    """Each reaction that fits, and whether it would come from the hand."""
    moment, fighter, other = opening
    seat = seats(world)[fighter]
    cards = [
        (card, False)
        for card in stats(world, fighter).cards
        if card.reaction and card.reaction.on == moment and not card.reaction.from_hand
    ]
    cards += [(card, True) for card in _played_from_hand(world).get(moment, ())]
    found = []
    for card, from_hand in cards:
        assert card.reaction is not None
        if not all(tag in tags for tag in card.reaction.when) or card.id in world.get(fighter, Marks).reacted:
            continue
        if from_hand and not (_might_hold(world, seat, card) and may_use(world, fighter, card)):
            continue
        if usable(world, use := Use(card, seat, fighter, other)):
            found.append((use, from_hand))
    return found


def react(world: World, openings: Sequence[Opening], when: str, tags: Collection[str] = ()) -> Flow[None]:
    """One opportunity: at most one reaction among all players, from the one with the next activation on."""
    if world.the(Match).tutorial:
        return
    possible = [
        it for opening in openings if opening[1] in places(world) for it in _open_to(world, opening, tags)
    ]
    if not possible:
        return
    turn = world.the(Turn)
    for seat in round_the_table(world, turn.first + turn.taken + (turn.phase == "activation")):
        own = [(use, from_hand) for use, from_hand in possible if use.seat == seat]
        if not own:
            continue
        powers = hands.hand_of(world, seat).powers
        ready = {
            use.card.id: (use, from_hand) for use, from_hand in own if not from_hand or use.card.id in powers
        }
        choices = [*hands.card_choices(use.card for use, _ in ready.values()), Choice(PASS, "Pass")]
        prompt, subject = f"{when}: use a reaction?", own[0][0].source
        if any(from_hand for _, from_hand in own):
            answer = yield discreet(seat, "reaction", prompt, Discreet(choices), subject)
        else:
            answer = yield Decision(seat, "reaction", prompt, Menu(choices), subject)
        if answer != PASS:
            yield from _use(world, *ready[answer])
            return


def _use(world: World, use: Use, from_hand: bool) -> Flow[None]:
    card = use.card
    if card.gambit:
        hands.discard(world, use.seat, (card.id,))
        hands.note_deed(world, use.seat, "gambit")
    elif from_hand:
        hands.give_up(world, use.seat, (card.id,))
    if card.reaction and card.reaction.once_a_round:
        world.update(use.source, Marks, reacted=(*world.get(use.source, Marks).reacted, card.id))
    world.count("underworlds.reaction")
    title = f"{name(world, use.source)} reacts: {card.name}"
    world.emit(card.rule, title, card.text, actor=use.source, show="card" if from_hand else "", art=card.art)
    if card.gambit:
        yield from surge(world, use.seat, "gambit")
    yield from resolve(world, use)
