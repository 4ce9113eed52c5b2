"""A few random games, with the invariants of `support.blackstone_soak` checked at every decision."""

import pytest

from assets.rulebook import rule_texts
from support.blackstone_soak import soak
from systems.blackstone.game import ROUTINES
from systems.blackstone.setup import FIRST_FOUR, OTHER_FOUR

LAIR = {"card": "lair", "map": "", "groups": []}


@pytest.mark.parametrize(
    ("scenario", "options", "asking"),
    [
        ("ambull-skirmish", {"party": FIRST_FOUR}, ROUTINES),
        ("ambull-skirmish", {"party": OTHER_FOUR, **LAIR}, ()),
        ("ambull-expedition", {"party": OTHER_FOUR}, ()),
        ("blackstone-one-off", {"party": FIRST_FOUR}, ()),
    ],
)
def test_random_play_keeps_every_invariant(scenario, options, asking):
    table = soak(scenario, 1, asking, **options)
    assert set(table.world.applied) <= set(rule_texts("blackstone"))
