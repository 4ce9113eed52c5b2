"""At 1280x720 nothing needs a scroll, a guess or a trip to the rule reference's search."""

import numpy as np
import pytest

from ecs.events import Event, Luck
from support.beastgrave import BEASTGRAVE, Bout
from support.blackstone_window import combat
from systems.terminal.games import CATALOG
from systems.window import stagings, synthesis
from systems.window.driver import Driver

SMALL = (1280, 720)


def right_click(window, place):
    window.click_at(window.scene.panels.board.point(place), 3)
    return window.ui.dialogs[-1].title


def test_the_title_menu_shows_every_scenario_beside_continue():
    Driver(CATALOG, CATALOG.open("ambull-skirmish", seed=1), size=SMALL).settle()
    window = Driver(CATALOG, size=SMALL)
    for game in CATALOG.modules:
        window.click(f"Game: {game.capitalize()}")
        assert "Continue" in window.text
        assert not [widget for widget in window.widgets if widget.label.startswith("Scroll")]
        assert all(it.blurb in window.text for it in CATALOG.bundled() if it.game == game)


def test_blackstones_terrain_and_cards_lead_to_their_rules():
    window = combat({"draik": {"at": (1, 1), "dice": (2, 5)}}, [{"kind": "ur-ghul", "at": (3, 0)}])
    assert right_click(window, (2, 4)) == "Search"
    window.press("escape")
    window.click("Card of Janus Draik")
    window.click("Strategist")
    assert window.ui.dialogs[-1].title == "Strategist"


def test_a_weapons_button_says_its_dice_by_range_and_what_a_higher_die_buys():
    window = combat({"draik": {"at": (2, 0), "dice": (2, 5)}}, [{"kind": "ur-ghul", "at": (3, 0)}])
    assert "d8 at range 1–3, d6 beyond 3" in window.text
    assert "d8 at range 1; 2 attacks, a 6+ die buys 3" in window.text


def test_beastgraves_hexes_and_hand_lead_to_their_rules():
    bout = Bout(hand=["B59"], skaeth=(1, 1), draknar=(0, 7), lethal=[(3, 3)])
    bout.table.players = "human", "greedy"
    window = Driver(BEASTGRAVE, bout.table, size=SMALL)
    window.settle()
    assert right_click(window, (3, 3)).startswith("Lethal")
    window.press("escape")
    window.click("Great Strides", 3)
    assert window.ui.dialogs[-1].title == "Great Strides"


def test_the_referee_is_called_by_its_key_and_only_then_has_a_button():
    window = combat({"draik": {"at": (1, 1), "dice": (2, 5)}})
    assert "Referee" not in window.text
    window.press("ctrl+r")
    assert window.scene.refereeing.active
    window.click("Referee")
    assert not window.scene.refereeing.active


@pytest.mark.parametrize(("damage", "sound"), [(0, "miss"), (2, "hit")])
def test_a_miss_does_not_sound_like_a_hit(damage, sound):
    event = Event(title="An attack", show="attack", luck=Luck(0, 1, damage, 1, 1, 0.5))
    assert stagings.staging_of(event).sound == sound and sound in synthesis.recipes()


def test_every_sound_reaches_small_speakers_and_ends_without_a_click():
    for name, voices in synthesis.recipes().items():
        samples = np.frombuffer(synthesis.samples(voices, 22050), np.int16).astype(float)
        power = abs(np.fft.rfft(samples)) ** 2
        assert power[np.fft.rfftfreq(len(samples), 1 / 22050) > 250].sum() > power.sum() / 10, name
        assert samples[0] == samples[-1] == 0, name


def test_a_long_card_in_a_full_hand_is_shown_whole():
    bout = Bout(hand=["B62", "B59", "B51", "B52", "B53", "B54", "B55"], skaeth=(0, 4), draknar=(0, 7))
    bout.table.players = "human", "greedy"
    window = Driver(BEASTGRAVE, bout.table, size=SMALL)
    window.settle()
    assert bout.card("B62").text in window.text
    before = window.scene.panels.board.point((1, 1))
    window.click_model(bout.world.named("skaeth"))
    window.click_place((0, 6))
    assert window.scene.panels.helper.aiming and window.scene.panels.board.point((1, 1)) == before
