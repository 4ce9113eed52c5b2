"""A situation that the rules could never reach is refused, with its reason."""

import pytest

from assets.scenarios import Scenario
from ecs.errors import BadInput
from support.blackstone import lay
from systems.terminal.games import CATALOG

HERE = {"at": [0, 0]}


@pytest.mark.parametrize(
    ("draik", "hostiles", "more", "reason"),
    [
        ({"at": [0, 3]}, [], {}, "not in a hex that is open"),
        ({}, [], {}, "needs a hex"),
        ({**HERE, "dice": [7]}, [], {}, "6"),
        ({**HERE, "wounds": 5}, [], {}, "no room"),
        ({**HERE, "wounds": 3, "dice": [1, 2]}, [], {}, "no room"),
        (HERE, [{"kind": "drone", **HERE}], {}, "shares a hex"),
        (HERE, [{"kind": "drone", "at": [3, 0]}] * 4, {}, "too many friends"),
        (HERE, [{"kind": "ambull"}] * 2, {}, "the box has only 1"),
        (HERE, [{"kind": "ambull", "burrow": [9, 9]}], {}, "burrow"),
        (HERE, [{"kind": "ambul"}], {}, "no hostile"),
        (HERE, [], {"start": "act"}, "no step"),
        (HERE, [], {"start": "challenge"}, "needs a `card`"),
        (HERE, [], {"start": "precipice"}, "quest"),
        (HERE, [], {"track": ["group-1"]}, "no initiative card"),
    ],
)
def test_an_impossible_situation_is_refused(draik, hostiles, more, reason):
    with pytest.raises(BadInput) as refusal:
        lay({"draik": draik}, hostiles, **more)
    assert reason in refusal.value.cause


def lone_combat(**setup):
    return CATALOG.start(Scenario("blackstone", "A test", setup=setup), 0)


def test_a_map_with_face_down_markers_is_played_as_a_lair():
    assert lone_combat(map="blackstone/lair").world.applied["lair.unclear-signals"] == 1


@pytest.mark.parametrize(
    "setup",
    [
        {"card": "lair", "map": "blackstone/ring"},
        {"card": "ring", "map": "blackstone/lair"},
        {"card": "lair", "groups": [{"drone": 1}]},
        {"card": "lair", "groups": ["twist.rubble"] * 4},
    ],
)
def test_a_lair_whose_map_card_and_groups_disagree_is_refused(setup):
    with pytest.raises(BadInput, match="face-down"):
        lone_combat(**setup)
