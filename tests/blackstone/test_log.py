"""The log gives the true reason for what happened."""

from assets.scenarios import Scenario
from support.blackstone import corridor, lay, told
from systems import situations
from systems.terminal.games import CATALOG

GUARDSMAN = [{"kind": "guardsman", "at": [5, 0]}]


def test_a_behaviour_names_its_column_why_it_applies_and_the_roll():
    table = lay({"draik": {"at": [0, 0]}}, GUARDSMAN, dice={"behaviour": [7]}, track=["group-1", "draik"])
    (entry,) = told(table, "behaviour.aim")
    assert "Other column, as it sees Draik, 5 hexes away. Rolled 7" in entry


def test_an_attack_says_why_cover_did_not_count():
    dice = {"behaviour": [1], "attack": ["success"], "defence": ["blank", "success"]}
    setup = {"map": corridor(cover=[0])}
    table = lay({"ur-025": {"at": [0, 0]}}, GUARDSMAN, dice=dice, setup=setup, track=["group-1", "ur-025"])
    (entry,) = told(table, "blackstone.attack")
    assert "Mobile Bastion: no cover" in entry
    assert "success on a re-roll (Mobile Bastion)" in entry


def test_the_ambull_is_not_said_to_be_slain_when_it_is_driven_off():
    ambull, shot = [{"kind": "ambull", "at": [2, 0], "grievous": 5}], [("pistol", 1, "ambull-1")]
    table = lay({"draik": {"at": [0, 0], "dice": [1]}}, ambull, shot, {"attack": ["success"]})
    titles = [event.title for event in table.world.events]
    assert "Ambull is driven off" in titles
    assert "Ambull is slain" not in titles


def test_a_party_that_falls_in_the_lair_is_not_said_to_have_got_out():
    fallen, setup = {"draik": {"out": True, "wounds": 4}}, {"mode": "quest", "card": "lair"}
    route = {"start": "event", "resolved": 4, "length": 5, "to_lair": True, "track": []}
    table = lay(fallen, dice={"death": [20]}, setup=setup, **route)
    assert told(table, "lair.conquest") == ["The Lair is not conquered. No egg was carried out."]
    assert table.outcome.detail == "The party was overrun in the Lair."


def test_a_hazard_is_not_capitalised_in_the_middle_of_a_sentence():
    dice = {"attack": ["success"], "defence": ["success"]}
    setup = {"party": ["draik"], "ships": False, "mode": "expedition", "card": "sentry-beam"}
    scenario = Scenario(
        "blackstone", "A test", setup=setup | {"situation": {"start": "challenge"}}, dice=dice
    )
    table = situations.play(CATALOG, scenario, 0)
    assert "Draik fends off the beam" in [event.title for event in table.world.events]
