"""Nothing that another seat can see depends on what a hand holds. And the greedy bot plays to win."""

import random

import pytest

from support.beastgrave import BEASTGRAVE, GAME, HIT, Bout
from systems.bots.players import bot_answer, play_out
from systems.underworlds.components import Hand, seat_entity
from systems.underworlds.content import core_set
from systems.underworlds.rules.hands import hand_of
from systems.underworlds.rules.reactions import EMPTY_PASS


def redealt(hand, rng):
    objectives, powers = (
        rng.sample(it, len(it))
        for it in (hand.objectives + hand.objective_deck, hand.powers + hand.power_deck)
    )
    held, kept = len(hand.objectives), len(hand.powers)
    return Hand(hand.seat, *map(tuple, (objectives[:held], powers[:kept], objectives[held:], powers[kept:])))


@pytest.mark.parametrize("seed", range(2))
def test_changing_an_opponents_hidden_cards_never_changes_greedys_choice(seed):
    table = BEASTGRAVE.start(
        BEASTGRAVE.scenario("beastgrave"), seed, options={"decks": "random"}, journal=False
    )
    rng = random.Random(seed)
    while table.pending:
        other, answer = 1 - table.pending.seat, bot_answer(GAME, table, "greedy")
        true = hand_of(table.world, other)
        table.world.set(seat_entity(other), redealt(true, rng))
        assert bot_answer(GAME, table, "greedy") == answer
        table.world.set(seat_entity(other), true)
        table.answer(answer)


def seen_by_the_other(hand):
    """Seat 0 draws, and declines whatever its hand allows."""
    bout = Bout(
        hand=hand, deck=[{"B59": "B56"}.get(hand[0], "B59")], sheoch=(2, 3), grashrak=(2, 4), dice=HIT
    )
    bout.table.asking.add(EMPTY_PASS)
    asked = []
    for answer in (
        ("attack", "sheoch", "shaethshir", "grashrak"),
        (2, 5),
        "pass",
        "pass",
        "pass",
        "pass",
        "draw",
        "pass",
    ):
        asked.append((bout.kind, bout.table.pending.seat, bout.table.pending.prompt, bout.table.whim()))
        bout.table.answer(answer)
    log = [event.words(1) for event in bout.table.journal.events if event.title]
    return asked, log, bout.world.seen_by(1), bout.table.way_back([1])


def test_the_log_the_questions_and_undo_are_the_same_whatever_a_hand_holds():
    assert seen_by_the_other(["B59"]) == seen_by_the_other(["B368"]) == seen_by_the_other(["B366"])


def test_only_the_drawer_reads_what_was_drawn():
    event = next(it for it in Bout(deck=["B59"], skaeth=(0, 0)).do("draw").table.journal.events if it.aside)
    assert "Great Strides" in event.words(0)[1]
    assert "Great Strides" not in " ".join(event.words(1))


def test_a_player_with_nothing_to_play_is_not_asked():
    assert Bout(hand=["B59"], skaeth=(0, 0), korsh=(0, 7)).do("pass").kind == "activation"


def test_greedy_beats_random_from_either_side_and_uses_its_cards():
    used = set()
    for seed in range(4):
        players = ["random", "greedy"] if seed % 2 else ["greedy", "random"]
        table = BEASTGRAVE.start(BEASTGRAVE.scenario("beastgrave"), seed, players=players, journal=False)
        play_out(GAME, table)
        assert table.outcome.winners == (seed % 2,)
        assert table.world.applied.keys() <= BEASTGRAVE.rules().keys()
        warband = ("wild-hunt", "despoilers")[seed % 2]
        used |= {
            it.kind
            for it in core_set().cards.values()
            if it.warband == warband and table.world.applied[it.rule]
        }
    assert used >= {"objective", "ploy", "spell", "upgrade"}
