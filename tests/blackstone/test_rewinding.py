"""A search's scratch table, which keeps an explorer's actions from one rewind to the next."""

import random

from systems.terminal.games import CATALOG


def test_a_table_rewound_again_and_again_plays_as_a_fresh_copy_does():
    rng, kept = random.Random(3), 0
    table = CATALOG.start(CATALOG.scenario("ambull-expedition"), 1, journal=False)
    while table.pending and table.decisions < 60:
        scratch, bookmark = table.copy(), table.bookmark()
        first = scratch.pending.domain
        for _ in range(3):
            scratch.rewind(bookmark)
            kept += scratch.pending.domain is first
            fresh = table.copy()
            for _ in range(4):
                if fresh.pending:
                    answer = scratch.pending.domain.sample(rng)
                    scratch.answer(answer)
                    fresh.answer(answer)
            assert scratch.world.snapshot() == fresh.world.snapshot()
            scratch.rewind(bookmark)
            assert list(scratch.pending.domain.candidates()) == list(table.pending.domain.candidates())
        table.answer(table.pending.domain.sample(rng))
    assert kept > 30


def test_targets_asked_for_after_the_game_has_moved_on_are_not_kept_for_the_next_rewind():
    rng, tried = random.Random(1), 0
    table = CATALOG.start(CATALOG.scenario("ambull-skirmish"), 1, journal=False)
    while tried < 8:
        options = list(table.pending.domain.candidates())
        moves = [it for it in options if table.pending.kind == "action" and it[0] == "move"]
        if moves:
            scratch, tried = table.copy(), tried + 1
            outdated = scratch.pending.domain
            scratch.answer(moves[-1])
            list(outdated.candidates())
            scratch.rewind(table.bookmark())
            assert list(scratch.pending.domain.candidates()) == options
        table.answer(rng.choice(options))
