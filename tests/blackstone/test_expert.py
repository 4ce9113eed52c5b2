"""What the expert does that greedy does not, and what it says."""

import msgspec
import pytest

from ecs.components import TABLE
from support.blackstone import corridor, lay
from systems.blackstone.components import Decks, Expedition
from systems.blackstone.evaluation.forecast import Defence, Field
from systems.blackstone.game import GAME
from systems.bots.players import advise, bot_answer, brief_of, let_answer
from systems.terminal.games import CATALOG


def hints(table):
    return advise(GAME, brief_of(table), 3)


def test_a_forecast_follows_the_behaviour_table():
    world = lay({"draik": {"at": [0, 0], "dice": [1]}}, [{"kind": "ur-ghul", "at": [3, 0]}]).world
    field = Field(world, world.named("ur-ghul-1"), (3, 0), "claws", Defence("d8"))
    # Close: it charges on 7 to 20, and falls back out of reach otherwise. Three d8 attacks meet a d8 defence.
    assert field.at((0, 0)).once == pytest.approx((0.7 * 3 * (1 / 8 + 1 / 16), 0.7 * 3 / 8))


def test_an_attack_is_explained_by_its_exact_odds():
    explorers = {"amallyn": {"at": [0, 0], "dice": [1]}, "draik": {"at": [4, 0]}}
    table = lay(explorers, [{"kind": "ur-ghul", "at": [5, 0], "wounds": 2}], destiny=[])
    best = hints(table)[0]
    assert (best.title, best.model) == ("Long Rifle at Ur-Ghul 1, with the 1", table.world.named("ur-ghul-1"))
    assert best.reason == "67% to slay Ur-Ghul 1, which is next to Draik"


def test_it_steps_out_to_shoot_and_back_into_hiding():
    cells = [[0, 1], *([q, 0] for q in range(1, 7))]
    board = {"cells": [[where, "floor"] for where in cells]}
    hostiles = [{"kind": "marine", "at": [6, 0]}] * 2
    explorers = {"amallyn": {"at": [0, 1], "dice": [1, 1, 6]}}
    track, dice = ["amallyn", "group-1"], {"attack": ["blank"] * 2}
    table = lay(explorers, hostiles, dice=dice, setup={"map": board}, destiny=[], track=track)
    assert "and then move on" in hints(table)[0].reason
    done = []
    for _ in range(3):
        done.append(bot_answer(GAME, table, "expert"))
        table.answer(done[-1])
    assert [action[0] for action in done] == ["move", "rifle", "move"]
    assert done[-1][2] == (0, 1)


@pytest.mark.parametrize(("hit", "answer"), [("critical", "yes"), ("success", "no")])
def test_inspiration_is_kept_for_grievous_wounds(hit, answer):
    dice = {"behaviour": [10], "attack": [hit], "defence": ["blank"]}
    hostiles = [{"kind": "beastman", "at": [1, 0]}]
    table = lay({"draik": {"at": [0, 0], "points": 1}}, hostiles, dice=dice, track=["group-1"])
    assert table.pending.kind == "reroll"
    assert bot_answer(GAME, table, "expert") == answer


@pytest.mark.parametrize(("where", "answer"), [(2, 1), (15, "pass")])
def test_it_spends_a_die_on_a_gambit_only_against_a_real_threat(where, answer):
    hostiles = [{"kind": "ur-ghul", "at": [where, 0]}] * 3
    explorers = {"amallyn": {"at": [0, 0], "dice": [1, 3, 4, 5]}}
    table = lay(
        explorers, hostiles, setup={"map": corridor(16)}, start="gambits", track=["group-1", "amallyn"]
    )
    assert bot_answer(GAME, table, "expert") == answer


def test_it_brings_back_the_least_dangerous_hostile():
    hostiles = [{"kind": "drone"}, {"kind": "borewyrm", "group": 2}]
    table = lay({"draik": {"at": [0, 0]}}, hostiles, dice={"event": [5]}, start="event", threat=3)
    assert (bot_answer(GAME, table, "expert"), bot_answer(GAME, table, "greedy")) == ("borewyrm-1", "drone-1")


def test_it_sees_no_future_die():
    table = CATALOG.open("ambull-skirmish", 2)
    for _ in range(25):
        brief, elsewhere = brief_of(table), brief_of(table.copy(seed=99))
        assert elsewhere.whim != brief.whim
        assert advise(GAME, msgspec.structs.replace(elsewhere, whim=brief.whim), 3) == advise(GAME, brief, 3)
        let_answer(GAME, table, "expert")


def test_the_cards_left_in_the_decks_never_change_its_advice():
    table = CATALOG.open("ambull-expedition", 4)
    for _ in range(30):
        brief = brief_of(table)
        if not table.inputs:
            decks = table.world.the(Decks)
            stacked = Decks(*(pile[-1:] * len(pile) for pile in msgspec.structs.astuple(decks)))
            other = brief.bookmark._replace(rest=brief.bookmark.rest | {(TABLE, Decks): stacked})
            assert advise(GAME, msgspec.structs.replace(brief, bookmark=other), 3) == advise(GAME, brief, 3)
        let_answer(GAME, table, "expert")
    assert stacked != decks


@pytest.mark.parametrize("party", [[], ["vorne", "locarno", "grekh", "twins"]])
def test_every_hint_is_legal_different_and_explained(party):
    table = CATALOG.start(CATALOG.scenario("ambull-expedition"), 4, options={"party": party})
    while table.pending and table.decisions < 70:
        advice = hints(table)
        assert len({option.answer for option in advice}) == len(advice) > 1
        for option in advice:
            assert table.pending.domain.refusal(option.answer) == ""
            assert option.title and option.reason[0] == option.reason[0].upper()
        table.answer(advice[0].answer)
    assert table.world.get(TABLE, Expedition).cards


def test_easy_never_turns_back_by_a_slip():
    for seed in range(30):
        setup = {"mode": "lair", "map": ""}
        table = lay({"draik": {}}, seed=seed, setup=setup, start="leader", track=[], destiny=[])
        assert bot_answer(GAME, table, "easy") == "on"


def test_a_hint_does_not_promise_an_attack_that_the_next_hint_gives_up():
    """The first plan is to go and attack a Borewyrm; one hex on, making for the eggs looks better."""
    table = CATALOG.open("ambull-lair", 1)
    while not advise(GAME, brief_of(table))[0].reason.startswith("On the way to attack"):
        let_answer(GAME, table, "expert" if table.pending.kind == "action" else "greedy")
    first = hints(table)[0]
    assert first.answer == bot_answer(GAME, table, "expert")
    table.answer(first.answer)
    second = hints(table)[0]
    assert second.reason.startswith("Ends ")
    assert first.reason == second.reason.replace("Ends", "Heads for a hex")
