"""Deals afresh what a seat cannot see. Deck lists are secret too, so cards come from the warband's whole pool."""

import functools
import itertools
import random
from typing import NamedTuple

import msgspec

from ecs.chance import without
from ecs.components import Owner
from ecs.journal import Input
from ecs.table import Bookmark, Header, Table
from ecs.world import Snapshot, World
from systems.underworlds.components import Counts, Fighter, Hand, Library, Player, seat_entity
from systems.underworlds.decks import pool
from systems.underworlds.rules.combat import REROLLS
from systems.underworlds.rules.hands import HAND_SIZE, Pile
from systems.underworlds.rules.reactions import EMPTY_PASS
from systems.underworlds.rules.rounds import SCORING

_TRIES = 400
_FREE_TRIES = 3
"""After these, surges are dealt last, since one that would have scored cannot have been in hand."""


class Seen(NamedTuple):
    """What the whole table has seen of the unfinished step."""

    state: Snapshot
    shown: list[tuple[int, str]]
    """Each card that has left a hand, with its seat."""
    drawers: list[int]
    """The seat that made each draw."""


@functools.cache
def _onlooker() -> Table:
    table = Table(Header("underworlds", "", "", (), 0), journal=False)
    table.asking = {EMPTY_PASS, REROLLS, SCORING}
    return table


def _watch(bookmark: Bookmark) -> Seen | None:
    """Replay the step. None if its answers do not fit the cards."""
    table = _onlooker()
    table.notices.clear()
    events = table.world.events = []
    table.rewind(bookmark)
    seen = Seen(table.world.seen_by(None), [], [])
    for _, _, old, new in (change for event in events for change in event.changes):
        if isinstance(old, Hand) and isinstance(new, Hand):
            before, after = old.objectives + old.powers, new.objectives + new.powers
            seen.shown.extend((old.seat, card) for card in without(before, after))
            seen.drawers.extend([old.seat] * (len(after) > len(before)))
    return None if table.notices else seen


def _unseen(world: World, seat: int, pile: Pile, rng: random.Random, wary: bool) -> list[str]:
    """The cards that a seat may still have, shuffled, with its warband's own first."""
    known = world.get(seat_entity(seat), Player)
    worn = (state.upgrades for it, state in world.all(Fighter) if world.get(it, Owner).seat == seat)
    gone = {*known.scored, *known.discards, *itertools.chain(*worn)}
    cards = [
        it
        for it in pool(world.the(Library), known.warband)
        if (it.kind == "objective") == (pile == "objective")
    ]
    rng.shuffle(cards)
    cards.sort(key=lambda it: (wary and it.on is not None, it.id in gone, not it.warband))
    return [it.id for it in cards]


def _deal(bookmark: Bookmark, seen: Seen, viewer: int, rng: random.Random, wary: bool) -> Bookmark:
    world, rest, inputs = _onlooker().world, dict(bookmark.rest), list(bookmark.inputs)
    world.restore(seen.state)
    cards = world.the(Library).cards
    drawn_at = [index for index, it in enumerate(inputs) if it.how == "chance" and it.kind in HAND_SIZE]
    for seat in (it for it in range(len(world.all(Player))) if it != viewer):
        counts = rest[seat_entity(seat), Counts]
        assert isinstance(counts, Counts)
        sizes = (counts.objectives, counts.objective_deck), (counts.powers, counts.power_deck)
        held, decks = [], []
        for pile, (in_hand, in_deck) in zip(HAND_SIZE, sizes, strict=True):
            draws = [
                at
                for at, it in zip(drawn_at, seen.drawers, strict=True)
                if (it, inputs[at].kind) == (seat, pile)
            ]
            shown = [
                card
                for owner, card in seen.shown
                if owner == seat and (cards[card].kind == "objective") == (pile == "objective")
            ]
            fresh = itertools.cycle(_unseen(world, seat, pile, rng, wary))
            order = [*shown, *itertools.islice(fresh, in_hand + in_deck - len(shown))]
            if wary and rng.random() < 0.5:
                # A card that was shown may itself have been drawn in this step.
                reached = in_hand + sum(len(inputs[at].value) for at in draws)
                order[:reached] = rng.sample(order[:reached], reached)
            held.append(tuple(order[:in_hand]))
            decks.append(tuple(sorted(order[in_hand:])))
            top = iter(order[in_hand:])
            for at in draws:
                drawn = tuple(itertools.islice(top, len(inputs[at].value)))
                inputs[at] = msgspec.structs.replace(inputs[at], value=drawn)
        rest[seat_entity(seat), Hand] = Hand(seat, *held, *decks)
    return bookmark._replace(rest=rest, inputs=tuple(inputs))


def _overheard(given: Input) -> Input:
    """An input without a bot's reasons, and without whether a pass was a choice."""
    how = given.how if given.how == "chance" else "chosen"
    return Input(given.kind, given.seat, given.checksum, given.value, how)


def redeal(bookmark: Bookmark, seat: int, rng: random.Random) -> Bookmark:
    """Deals until the step so far replays just as everyone saw it."""
    bookmark = bookmark._replace(inputs=tuple(map(_overheard, bookmark.inputs)))
    if not bookmark.inputs:
        return _deal(bookmark, Seen(bookmark.rest, [], []), seat, rng, wary=False)
    seen = _watch(bookmark)
    assert seen is not None
    for attempt in range(_TRIES):
        dealt = _deal(bookmark, seen, seat, rng, wary=attempt >= _FREE_TRIES)
        if _watch(dealt) == seen:
            return dealt
    raise RuntimeError("no deal fits what this step has shown")
