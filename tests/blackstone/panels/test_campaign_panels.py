"""Challenges, Precipice, the party and the chronicle, and whole games played through the widgets."""

import random

import pytest

from maps.board import Spot
from support.blackstone_window import click_answer, combat, window_on
from systems.blackstone.components import Campaign
from systems.blackstone.rules.state import cards_of, key, party
from systems.bots.players import bot_answer
from systems.terminal.games import CATALOG
from systems.window.driver import Driver

FOUR = ["draik", "taddeus", "amallyn", "ur-025"]


def quest(start, explorers=None, card="", dice=None, **situation):
    situation = {"start": start, "explorers": explorers or {}, "resolved": 4, **situation}
    return window_on({"mode": "quest", "party": FOUR, "card": card, "situation": situation}, dice)


def held(window, name):
    return cards_of(window.table.world, window.table.world.named(name))


def play_by_mouse(window, choose, limit=2000):
    """Each click must give exactly the answer that was meant. Returns the kinds of decision that were asked."""
    table, given, kinds = window.table, [], set()
    answer = table.answer

    def note(value, **how):
        if not how.get("automatic"):
            given.append(value)
        answer(value, **how)

    table.answer = note
    # One frame takes a click and one shows its result; drawing any more only costs time.
    window.frames = lambda count: (window.frame(), window.frame())
    for _ in range(limit):
        window.until(lambda: window.ctx.decision is table.pending)
        if table.pending is None:
            break
        decision, wanted = table.pending, choose(table)
        kinds.add(decision.kind)
        given.clear()
        assert not window.clipped, decision.kind
        click_answer(window, wanted)
        same = sorted if decision.kind in ("party", "buy", "pay") else lambda value: value
        assert [same(value) for value in given] == [same(wanted)], window.text
    return kinds


def test_a_challenge_shows_its_odds_and_what_came_of_it():
    window = quest("challenge", card="sealed-cache", dice={"agility": ["blank"]})
    lines = window.text.splitlines()
    assert "Sealed Cache" in lines and lines[lines.index("a wound") - 1] == "50%"
    window.click("Roll agility")
    assert {"Fails", "Wound"} <= set(window.text.splitlines())


def test_trading_keeps_a_running_total_and_suggests_a_payment():
    stock = [["grenade", "stimulant", "armour-plate"]]
    window = quest("precipice", {"draik": {"cards": ("report", "shard", "shard")}}, dice={"market": stock})
    assert "Sett VII" in window.text and "The databank" in window.text
    window.click("Visit the ships")
    window.click("Vanguard")
    window.click("Leave it")
    window.click("Grenade")
    window.click("Stimulant")
    lines = window.text.splitlines()
    assert [lines[lines.index(name) - 1] for name in ("To spend", "Picked", "Left")] == ["5", "3", "2"]
    assert window.find("Armour Plate").barred == "It costs 4, with 2 left to spend."
    window.click("Buy 2 cards")
    window.click("Hand in 2 cards")
    assert held(window, "draik") == ("grenade", "report", "stimulant")


def test_a_card_is_passed_with_two_clicks():
    window = quest("leader", {"draik": {"cards": ("relic",)}})
    window.click("Pass a card")
    window.click("Archeotech Relic of Draik")
    window.click("Give to Amallyn")
    assert (held(window, "draik"), held(window, "amallyn")) == ((), ("relic",))


def test_the_last_party_is_offered_again_and_the_dead_stay_behind():
    window = quest("party", {"taddeus": {"dead": True}})
    assert window.find("Confirm").barred == "pick 1 more"
    window.click("Taddeus")
    assert "The dead stay behind." in window.text
    window.click("Pious Vorne")
    window.click("Confirm")
    world = window.table.world
    assert [key(world, explorer) for explorer in party(world)] == ["draik", "vorne", "amallyn", "ur-025"]


def test_the_chronicle_tells_who_fell():
    window = quest("recovery", {"draik": {"out": True, "grievous": 4}}, dice={"death": [1]})
    assert window.table.world.the(Campaign).stage == "precipice"
    window.press("c")
    assert "Expedition 1" in window.text and "Died: Janus Draik." in window.text


def test_the_skirmish_is_played_to_its_summary_with_the_mouse():
    window = Driver(CATALOG, CATALOG.start(CATALOG.scenario("ambull-skirmish"), 2), size=(1280, 720))
    kinds = play_by_mouse(window, lambda table: bot_answer(window.ctx.game, table, "greedy"))
    assert "action" in kinds and window.table.outcome.title in window.text and "Slain" in window.text
    assert "Scroll summary" not in [widget.label for widget in window.widgets]


def test_precipice_takes_any_answer_from_the_mouse():
    rich = {name: {"cards": ("spoor", "relic", "device", "shard", "shard")} for name in FOUR}
    window, rng = quest("precipice", rich), random.Random(1)
    kinds = play_by_mouse(window, lambda table: table.pending.domain.sample(rng), limit=26)
    assert {"bank", "ship", "buy", "pay", "party"} <= kinds


def test_every_event_of_the_lair_can_be_staged():
    situation = {"start": "combat", "to_lair": True, "length": 1}
    window = window_on({"mode": "lair", "card": "lair", "situation": situation})
    table = window.table
    while table.pending:
        table.answer(bot_answer(window.ctx.game, table, "greedy"))
    window.scene.speed, window.scene.show_summary = "1", False
    firsts = {
        (event.show or event.rule): index for index, event in enumerate(table.journal.events) if event.title
    }
    assert {"reveal", "deploy", "turn", "attack"} <= firsts.keys()
    for index in sorted(firsts.values()):
        window.scene.playback.seek(index)
        window.ui.again()
        window.frame()
        playing = window.scene.playback.playing
        for share in (0.3, 0.8):
            playing.elapsed = playing.staging.seconds * share
            window.frames(5, 0.001)
        assert table.journal.events[index].title in window.text and not window.clipped


def test_an_egg_flies_to_the_card():
    placed = {"at": (0, 0), "dice": (4,), "eggs": 2}
    window = combat({"draik": placed}, field={"spots": (Spot("eggs", (0, 0)),)}, rules=("lair.extract",))
    window.click("Speed: 1×")
    window.click("Extract")
    assert "Draik extracts an egg: it covers a die" in window.text


def test_a_quests_seats_are_named_after_their_explorers():
    window = quest("leader")
    assert window.table.header.seats[2] == "Explorer 3"
    assert window.scene.panels.seats(window.ctx)[2] == "Amallyn Shadowguide"


def test_turning_back_early_warns_that_the_facilities_are_shut():
    assert "no facility opens before card 4" in quest("leader", resolved=3).text
    assert "no facility opens" not in quest("leader", resolved=4).text


def test_ships_and_explorers_are_picked_by_their_digits():
    window = quest("precipice")
    window.until(lambda: window.ctx.decision)
    assert (window.find("Vanguard").hotkey, window.find("Visit none").hotkey) == ("1", "8")
    window.press("2")
    assert "Draik visits Clarion" in [event.title for event in window.ctx.log]
    window = quest("party")
    window.press("1", "5", "enter")
    world = window.table.world
    assert {key(world, explorer) for explorer in party(world)} == {"vorne", *FOUR[1:]}


@pytest.mark.parametrize(
    ("markers", "words"),
    [(((4, 1),), "whose group deploys at once"), (((4, 1), (4, 2)), "every hidden group deploys")],
)
def test_a_move_in_the_lair_warns_of_the_markers_that_it_would_turn(markers, words):
    spots = tuple(Spot("marker", at, "?") for at in markers)
    window = combat(
        {"draik": {"at": (0, 0), "dice": (1,)}},
        field={"spots": spots},
        rules=("lair.unclear-signals",),
        hidden_groups=list(range(1, len(markers) + 1)),
    )
    window.hover_place((1, 1))
    assert words in window.text and "No hostile is in sight" not in window.text


@pytest.mark.parametrize(("eggs", "warned"), [(2, True), (3, False)])
def test_the_lairs_chamber_warns_of_too_few_eggs(eggs, warned):
    window = combat(
        {"draik": {"at": (0, 0), "dice": (1,), "eggs": eggs}},
        field={"terrain": {(1, 0): "escape"}},
        rules=("lair.conquest",),
    )
    window.hover_place((1, 0))
    assert "Inside the escape chamber." in window.text
    assert ("Leaving with 2 of 3 eggs fails the quest." in window.text) == warned
