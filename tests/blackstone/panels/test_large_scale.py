"""At 200% in a 1600 x 900 window, whatever is needed to decide is on screen without scrolling."""

import pytest

from support.blackstone_window import combat, window_on
from systems.blackstone.library import content

FOUR = ["draik", "taddeus", "amallyn", "ur-025"]
DRAIK = {"draik": {"at": (0, 0), "dice": (1,)}}


def enlarged(window):
    window.shell.settings.scale = 200
    window.resize((1600, 900))
    window.settle()
    assert window.ui.rect.size == (800, 450)
    return window


def scrolling(window):
    return {widget.label for widget in window.widgets if widget.label.startswith("Scroll")}


def quest(start, card=""):
    situation = {"start": start, "resolved": 4}
    return enlarged(window_on({"mode": "quest", "party": FOUR, "card": card, "situation": situation}))


@pytest.mark.parametrize("party", [FOUR, ["vorne", "locarno", "grekh", "twins"]])
def test_a_combat_shows_the_order_every_die_and_every_action(party):
    placed = {name: {"at": (index, 0), "dice": (1, 6)} for index, name in enumerate(party)}
    track = [name.replace("twins", "rein") for name in party]
    window = enlarged(
        combat(placed, [{"kind": "ur-ghul", "at": (4, 4)}], destiny=(1, 2, 3, 4, 5), track=track)
    )
    for _ in party:
        assert not scrolling(window) and not window.clipped
        assert window.find("Die destiny-5").rect.h > 20 and window.find("Initiative: ").rect.h > 20
        assert window.ctx.middle.h > 230
        window.press("e")


def test_a_one_line_button_keeps_its_note_in_its_hover_card():
    window = enlarged(combat(DRAIK))
    window.hover("Move")
    assert "Up to 2 hexes. Spends your 1." in window.text
    window.hover("Search")
    assert "No marker in this hex." in window.text


@pytest.mark.parametrize("card", ["deep-shaft", "sealed-cache", "crossfire"])
def test_a_challenge_can_be_read(card):
    window = quest("challenge", card)
    assert content().exploration[card].text in window.text and "Nothing new" not in window.text
    assert not scrolling(window) & {"Scroll card", "Scroll actions"} and not window.clipped


@pytest.mark.parametrize("start", ["precipice", "party"])
def test_every_ship_and_every_explorer_is_in_view(start):
    window = quest(start)
    assert not scrolling(window) & {"Scroll ships", "Scroll roster"} and not window.clipped
    assert window.find("Sett VII" if start == "precipice" else "Rein and Raus").rect.h > 40
