"""The greedy bot in small positions. Where the right answer is plain, the expert must give it too."""

import pytest

from support.blackstone import corridor, lay
from systems.blackstone.components import Belongings, Campaign
from systems.blackstone.game import GAME
from systems.blackstone.rules.state import cards_of, dice_of
from systems.bots.players import bot_answer, let_answer

both = pytest.mark.parametrize("bot", ["greedy", "expert"])


def portal(door):
    return {"kind": "portal", "at": [door + 1, 0], "door": [door, 0]}


def activate(table, bot):
    """Let the pending explorer take one action for each of their dice, and return the actions."""
    actions = []
    for _ in dice_of(table.world, table.pending.subject):
        actions.append(bot_answer(GAME, table, bot))
        table.answer(actions[-1])
    return actions


@both
def test_it_shoots_the_hostile_that_it_is_likeliest_to_slay(bot):
    hostiles = [{"kind": "guardsman", "at": [0, 0]}, {"kind": "guardsman", "at": [6, 0], "wounds": 1}]
    table = lay({"draik": {"at": [3, 0], "dice": [1]}}, hostiles, destiny=[])
    assert bot_answer(GAME, table, bot) == ("pistol", 1, "guardsman-2")


@both
def test_it_uses_the_weapon_with_the_better_odds(bot):
    table = lay({"taddeus": {"at": [0, 0], "dice": [5]}}, [{"kind": "marine", "at": [3, 0]}], destiny=[])
    assert bot_answer(GAME, table, bot) == ("stubber", 5, "marine-1")


@both
def test_it_takes_cover_from_fire_that_it_cannot_answer(bot):
    hostiles = [{"kind": "marine", "at": [9, 0]}, {"kind": "marine", "at": [9, 0]}]
    setup = {"map": corridor(10, cover=[2])}
    explorers = {"vorne": {"at": [3, 0], "dice": [1]}}
    table = lay(explorers, hostiles, setup=setup, destiny=[], track=["vorne", "group-1"])
    action, _, where = bot_answer(GAME, table, bot)
    assert action == "move" and where[0] <= 2


@both
def test_it_heals_when_nothing_threatens(bot):
    table = lay({"draik": {"at": [0, 0], "dice": [2, 3], "wounds": 2}}, destiny=[])
    assert bot_answer(GAME, table, bot) == ("recuperate", 2)


@both
def test_it_searches_a_marker_on_its_way(bot):
    board = {**corridor(), "spots": [{"kind": "marker", "at": [2, 0], "name": "1"}, portal(7)]}
    table = lay({"draik": {"at": [0, 0], "dice": [1, 5]}}, setup={"map": board}, destiny=[])
    assert activate(table, bot) == [("move", 1, (2, 0)), ("search", 5)]
    assert len(cards_of(table.world, table.world.named("draik"))) == 1


@both
@pytest.mark.parametrize(("far_end", "crawls"), [(13, True), (3, False)])
def test_it_takes_a_tunnel_only_when_that_is_the_quicker_way(bot, far_end, crawls):
    board = corridor(15)
    board["cells"] += [[[q, 4], "tunnel"] for q in range(3)]
    board["spots"] = [
        {"kind": "entrance", "at": [1, 0], "name": "A"},
        {"kind": "entrance", "at": [far_end, 0], "name": "B"},
        {"kind": "tunnel-end", "at": [0, 4], "name": "A"},
        {"kind": "tunnel-end", "at": [2, 4], "name": "B"},
        portal(14),
    ]
    table = lay({"draik": {"at": [0, 0], "dice": [1, 1, 2, 2]}}, setup={"map": board}, destiny=[])
    actions = activate(table, bot)
    assert ("crawl" in [action[0] for action in actions]) == crawls
    moves = [action[2] for action in actions if action[0] in ("move", "crawl")]
    assert moves[-1] == ((14, 0) if crawls else (8, 0))


@both
def test_it_summons_the_chamber_and_leaves(bot):
    board = {**corridor(3), "spots": [portal(2)]}
    table = lay({"draik": {"at": [0, 0], "dice": [1, 2, 4]}}, setup={"map": board}, destiny=[])
    assert [action[0] for action in activate(table, bot)] == ["move", "summon", "move"]
    assert table.outcome.title == "Everyone escapes"


def at_precipice(cards, **setup):
    explorers = {"draik": {"cards": cards}}
    return lay(
        explorers, setup={"mode": "quest", "map": "", **setup}, start="precipice", track=[], destiny=[]
    )


def play_until(table, bot, kind):
    while table.pending.kind != kind:
        let_answer(GAME, table, bot)


@both
def test_it_banks_only_the_spoor_that_the_lair_needs(bot):
    table = at_precipice(["spoor"] * 3, spoor=1)
    play_until(table, bot, "bank")
    let_answer(GAME, table, bot)
    assert table.world.the(Campaign).spoor == 3
    assert cards_of(table.world, table.world.named("draik")) == ("spoor",)


@both
def test_it_trades_archeotech_for_equipment(bot):
    table = at_precipice(["relic", "shard"])
    play_until(table, bot, "party")
    held = table.world.get(table.world.named("draik"), Belongings).cards
    assert "relic" not in held
    assert {"armour-plate", "targeter"} & set(held)


@both
@pytest.mark.parametrize(("grievous", "answer"), [(0, "on"), (2, "leave")])
def test_it_turns_back_from_a_quest_when_badly_hurt(bot, grievous, answer):
    setup = {"mode": "quest", "map": ""}
    table = lay({"draik": {"grievous": grievous}}, setup=setup, start="leader", track=[], destiny=[])
    assert bot_answer(GAME, table, bot) == answer
