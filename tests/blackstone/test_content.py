"""The printed and sourced numbers of the cards and tables, and the shape of the stand-ins."""

from collections import Counter

import pytest

from assets.rulebook import rule_texts
from systems.blackstone.library import bundled_board, content
from systems.blackstone.records import band
from systems.blackstone.rules.behaviours import PROCEDURES
from systems.blackstone.rules.events import EVENTS

LIBRARY, RULES = content(), rule_texts("blackstone")


def widths(bands):
    """How many rolls of a d20 give each result, from the lowest roll up."""
    return list(Counter(band(bands, rolled).split(".")[-1] for rolled in range(1, 21)).items())


@pytest.mark.parametrize(("kind", "wounds", "dice"), [("ambull", 16, "2d8"), ("ambull-enraged", 24, "2d12")])
def test_ambull_profile(kind, wounds, dice):
    card = LIBRARY.hostiles[kind]
    assert (card.move, card.wounds, card.size, card.models) == (3, wounds, "huge", 1)
    assert [weapon.dice for weapon in card.weapons.values()] == [(dice, "-", "-")]


def test_base_hostiles_move_wounds_size_and_models():
    expected = {
        "ur-ghul": (3, 3, "small", 4),
        "drone": (2, 2, "small", 4),
        "guardsman": (2, 2, "small", 14),
        "cultist": (2, 3, "large", 4),
        "beastman": (2, 3, "large", 4),
        "psyker": (2, 2, "large", 2),
        "marine": (2, 4, "large", 2),
        "mallex": (2, 12, "huge", 1),
    }
    found = {kind: (it.move, it.wounds, it.size, it.models) for kind, it in LIBRARY.hostiles.items()}
    assert {kind: found[kind] for kind in expected} == expected


@pytest.mark.parametrize("kind", LIBRARY.hostiles)
def test_a_behaviour_table_answers_every_roll(kind):
    columns = LIBRARY.hostiles[kind].columns
    assert (columns[0].when, columns[-1].when) == ("hidden", "other")
    for column in columns:
        highest = [rolled for rolled, _ in column.bands]
        assert highest == sorted(set(highest))
        assert highest[-1] == 20
        assert all(name in PROCEDURES and f"behaviour.{name}" in RULES for _, name in column.bands)


def test_the_event_tables():
    opening, ending = (
        [("all-is-dust", 1), ("unfulfilled-destiny", 2)],
        [("heroic-effort", 2), ("lucky-find", 1)],
    )
    standard = [("not-dead-yet", 3), ("changing-conditions", 4), ("escape-chamber", 4), ("inspiration", 3)]
    lair = [("surprise-attack", 3), ("squirming-larvae", 4), ("newborn", 4), ("inspiration", 3)]
    assert widths(LIBRARY.events["standard"]) == opening + standard + ending
    assert widths(LIBRARY.events["lair"]) == opening + lair + ending
    assert {rule for bands in LIBRARY.events.values() for _, rule in bands} == set(EVENTS)


def test_the_reinforcement_table():
    assert LIBRARY.numbers.reinforcements == {"small": (6, 4, 2), "large": (4, 2, 1), "huge": (1, 0, 0)}


def test_ambull_discovery_deck_has_18_cards_with_a_value_and_two_are_items():
    cards = [LIBRARY.items[card] for card in LIBRARY.deck("ambull")]
    assert len(cards) == 18
    assert {card.kind for card in cards} == {"spoor", "archeotech"}
    assert all(card.value for card in cards)
    assert sum(bool(card.rule) for card in cards) == 2
    assert (LIBRARY.items["spoor"].value, LIBRARY.items["report"].value) == (1, 2)


def test_ambull_exploration_deck_has_10_cards_and_two_are_for_the_quest_alone():
    cards = [card for card in LIBRARY.exploration.values() if "ambull" in card.decks]
    assert (len(cards), sum(card.quest_only for card in cards)) == (10, 2)


def test_there_are_34_base_encounter_cards_and_3_of_the_ambulls():
    decks = Counter(card.deck for card in LIBRARY.encounters.values() for _ in range(card.copies))
    assert decks == {"base": 34, "ambull": 3}


def test_lair_unclear_signals_groups_and_map():
    card = LIBRARY.exploration["lair"]
    assert card.groups == ({"ambull-enraged": 1}, {"borewyrm": 2}, {"drone": 4}, {"ur-ghul": 4})
    board = bundled_board(card.map)
    assert (len(board.spots_of("marker")), len(board.spots_of("eggs")), len(board.hexes("blocked"))) == (
        4,
        2,
        3,
    )


def test_every_rule_that_a_card_names_is_in_the_reference():
    named = {
        rule for card in (*LIBRARY.hostiles.values(), *LIBRARY.exploration.values()) for rule in card.rules
    }
    named |= {
        rule
        for card in LIBRARY.explorers.values()
        for rule in card.normal.abilities | card.inspired.abilities
    }
    named |= {
        forces for card in LIBRARY.encounters.values() for forces in card.groups if isinstance(forces, str)
    }
    named |= {item.rule for item in LIBRARY.items.values()}
    named |= {rule for ship in LIBRARY.ships.values() for rule in (ship.support, ship.facility)}
    assert named - set(RULES) == {""}
