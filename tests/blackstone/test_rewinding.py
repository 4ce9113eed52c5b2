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
