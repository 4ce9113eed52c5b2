"""The window, worked with the mouse."""

import random

import pygame
import pytest

from support.beastgrave import BEASTGRAVE, GAME, HIT, Bout, at
from systems.bots.players import play_out
from systems.combat import percent
from systems.underworlds import deck_links, decks
from systems.underworlds.components import Library, Turn
from systems.underworlds.panels import marks
from systems.underworlds.rules import dice, fighters
from systems.window import choices
from systems.window.driver import Driver

SMALL = (1280, 720)


def window(bout, players=("human", "human")):
    bout.table.players = players
    driver = Driver(BEASTGRAVE, bout.table, size=SMALL)
    driver.settle()
    if "Pass the screen" in driver.text:
        driver.click("I am")
    return driver


def test_hovering_a_charge_shows_its_odds_and_clicking_makes_it():
    bout = Bout(sheoch=(3, 2), karthaen=at(0, 1, tokens=["horn"]), draknar=(0, 0), dice=HIT)
    driver = window(bout)
    driver.click_model(bout.world.named("sheoch"))
    driver.hover_place((1, 0))
    hit = dice.odds(bout.strike("sheoch", "shaethshir", "draknar", origin=(1, 0), charge=True).contest).hit
    for words in ("Support 1 to 0", "Trapped", "Horn", percent(hit)):
        assert words in " ".join(driver.text.split())
    driver.click_place((1, 0))
    driver.click_model(bout.world.named("draknar"))
    assert (bout["sheoch"]["tokens"], bout["draknar"]["wounds"]) == (("charge",), 2)


def test_choosing_among_many_attacks_leaves_the_board_where_it_is():
    herd = {"draknar": (2, 4), "korsh": (3, 3), "gnarl": (2, 5), "ushkor": (1, 5), "murghoth": (3, 5)}
    bout = Bout(hand=["B59"], skaeth=at(2, 0, "B63"), dice=HIT, **herd)
    driver = window(bout)
    driver.click_model(bout.world.named("skaeth"))
    before = driver.scene.panels.board.point((2, 3))
    driver.click_place((2, 3))
    assert driver.scene.panels.board.point((2, 3)) == before
    driver.click_model(bout.world.named("draknar"))
    driver.click("Javelin of the Hunt at Draknar")
    assert (bout["draknar"]["wounds"], bout["skaeth"]["at"]) == (2, (2, 3))


def test_a_second_click_on_the_enemy_makes_the_best_of_several_attacks():
    bout = Bout(skaeth=(2, 0), draknar=(2, 4), dice=HIT)
    driver = window(bout)
    for fighter in ("skaeth", "draknar", "draknar"):
        driver.click_model(bout.world.named(fighter))
    assert bout["skaeth"]["tokens"] == ("charge",) and bout["draknar"]["wounds"] > 0


def test_one_click_passes_every_power_step_until_the_next_activation_and_can_be_undone():
    bout = Bout(hand=["B59"], glory=1, skaeth=(0, 0), draknar=(0, 10))
    driver = window(bout, ("human", "greedy"))
    driver.click("Pass the activation")
    driver.click("Pass until I activate")
    driver.settle()
    assert (bout.kind, bout.world.the(Turn).taken) == ("activation", 2)
    driver.click("Pass the activation")
    assert bout.kind == "power"
    driver.click("Pass until I activate")
    driver.settle()
    driver.scene.sitting.undo(driver.scene.sitting.way_back().undo)
    driver.point_at((0, 0))
    driver.settle()
    assert bout.kind == "power"


def test_playable_cards_are_lit_and_the_others_say_why():
    bout = Bout(
        hand=["B59", "B51", "B283"], glory=1, phase="power", taken=2, skaeth=(1, 1), objectives=[(1, 1)]
    )
    driver = window(bout)
    assert (driver.find("Great Strides").barred, driver.find("Retrieve Javelin").barred) == (
        "",
        "Nothing for it to act on.",
    )
    assert "Met: scores in the end phase" in driver.text
    driver.click("Great Strides")
    driver.click_model(bout.world.named("skaeth"))
    assert bout["skaeth"]["move"] == 7


@pytest.mark.parametrize("card", ["B13", "B28"])
def test_between_people_the_cover_goes_up_whether_or_not_there_is_anything_to_play(card):
    bout = Bout(seats=[{"hand": []}, {"hand": [card]}], skaeth=(0, 0), draknar=(0, 7))
    driver, name = window(bout), bout.card(card).name
    assert name not in driver.text
    driver.click("Pass the activation")
    assert ("Pass the screen to Despoilers" in driver.text, name in driver.text, bout.kind) == (
        True,
        False,
        "power",
    )
    driver.click("I am")
    driver.frames(4, 0.5)
    assert name in driver.text
    assert bout.kind == ("power" if card == "B13" else "activation")


def test_a_rival_who_is_asked_to_agree_to_an_undo_sees_no_hand():
    bout = Bout(seats=[{"hand": []}, {"hand": ["B13"]}], skaeth=(0, 0), draknar=(0, 7))
    driver, name = window(bout), bout.card("B13").name
    driver.click("Pass the activation")
    driver.click("I am")
    assert name in driver.text
    driver.click("Undo")
    assert ("must agree" in driver.text, name in driver.text) == (True, False)
    driver.click("Play on")
    driver.click("I am")
    assert name in driver.text


def test_a_move_that_a_card_gives_says_what_to_click():
    driver = window(Bout(hand=["B46"], phase="power", taken=2, skaeth=(1, 1), draknar=(0, 10)))
    driver.click("Fleet of Foot")
    assert "move Skaeth. Click a lit hex." in driver.text


def test_the_threat_range_is_shown_on_demand():
    bout = Bout(skaeth=(0, 0), draknar=(0, 10), korsh=at(0, 5, tokens=["charge"]))
    driver = window(bout)
    driver.click("Enemy threat range")
    reach = driver.scene.panels.threats.reach
    assert (0, 5) in reach[bout.world.named("draknar")]
    assert (0, 4) not in reach[bout.world.named("draknar")]
    assert not reach[bout.world.named("korsh")]


def click_something(driver, rng):
    """One step of a player who clicks only on what the window offers."""
    decision, world = driver.ctx.decision, driver.ctx.world
    answer = decision.domain.sample(rng)
    choice = next((it for it in choices.choices_of(decision) if it.value == answer), None)
    kind = decision.kind
    if kind == "activation" and answer in ("pass", "draw"):
        driver.click("Draw" if answer == "draw" else "Pass the activation")
    elif kind == "activation" and answer[0] == "cycle":
        driver.click("Cycle")
        driver.click(card_name(world, answer[1]))
    elif kind == "activation":
        driver.click_model(world.named(answer[1]))
        driver.click(card_name(world, answer[2]) if answer[0] == "action" else answer[0].title())
        if answer[0] in ("move", "charge"):
            driver.click_place(answer[2])
        if answer[0] in ("attack", "charge"):
            driver.press("1")
    elif kind in ("power", "upgrade") and answer != "pass":
        driver.click(card_name(world, answer[1]))
        if answer[0] == "upgrade":
            driver.click_model(world.named(answer[2]))
    elif kind.startswith("discard"):
        for card in answer:
            driver.click(card_name(world, card))
        driver.click("Discard" if answer else "Keep them all")
    elif kind in ("board", "deploy"):
        driver.click("Lay it here") if kind == "board" else driver.click_place(answer[1])
    elif kind in ("power", "upgrade"):
        driver.click("Pass" if kind == "power" else "Done")
    elif choice.place:
        driver.click_place(choice.place)
    else:
        driver.click(choice.label)


def card_name(world, card):
    return world.the(Library).cards[card].name


@pytest.mark.parametrize(
    ("scenario", "players", "skipped"),
    [("beastgrave-tutorial", ["greedy", "human"], 0), ("beastgrave", ["human", "random"], 80)],
)
def test_a_game_can_be_clicked_to_its_end(scenario, players, skipped):
    table = BEASTGRAVE.start(BEASTGRAVE.scenario(scenario), 5, players=players, options={"decks": "random"})
    table.players = ("random", "random")
    play_out(GAME, table, limit=skipped)
    table.players = tuple(players)
    driver, rng = Driver(BEASTGRAVE, table, size=SMALL), random.Random(1)
    driver.settle()
    while table.pending:
        asked = table.pending
        click_something(driver, rng)
        driver.settle()
        assert table.pending is not asked, f"stuck at {asked.kind}: {driver.text}"
        assert not driver.clipped
    assert table.outcome.title in driver.text


def test_quick_set_up_is_one_click():
    table = BEASTGRAVE.start(BEASTGRAVE.scenario("beastgrave"), 1, players=["human", "greedy"])
    driver = Driver(BEASTGRAVE, table, size=SMALL)
    driver.settle()
    driver.click("Quick set-up")
    driver.settle()
    assert len(fighters.places(table.world)) == 11


def test_quick_set_up_leaves_rivals_their_do_overs():
    table = BEASTGRAVE.start(BEASTGRAVE.scenario("beastgrave"), 1, players=["human", "human"])
    driver = Driver(BEASTGRAVE, table, size=SMALL)
    driver.settle()
    driver.click("Quick set-up")
    for _ in table.players:
        driver.settle()
        driver.click("I am")
        driver.click("Keep this hand")
    driver.settle()
    assert len(fighters.places(table.world)) == 11


@pytest.mark.parametrize("count", [5, 7])
def test_picking_a_fighter_leaves_the_board_where_it_is_and_every_card_whole(count):
    bout = Bout(hand=[f"B{n}" for n in range(50, 50 + count)], skaeth=(0, 0), draknar=(0, 10))
    driver = window(bout)
    before = driver.scene.panels.board.point((2, 3))
    assert not driver.clipped
    driver.click_model(bout.world.named("skaeth"))
    assert driver.scene.panels.board.point((2, 3)) == before
    assert not driver.clipped


def test_the_deck_builder_imports_explains_saves_and_exports():
    driver = Driver(BEASTGRAVE)
    driver.click("Deck builder")
    own = ",".join(f"B{n}" for n in range(2, 33))
    driver.click("Link")
    driver.type(f"https://www.underworldsdb.com/shared.php?deck=0,N427,{own}&deckname=Herd")
    driver.click("Import")
    assert "Not in the core set: N427." in driver.text
    driver.click("Take out the 1")
    driver.click("Supremacy")
    driver.click("Save")
    driver.click("Export")
    (saved,) = decks.saved_decks()[0].values()
    assert (saved.name, saved.cards[-1]) == ("Herd", "B305")
    assert pygame.scrap.get_text() == deck_links.share_link(saved)
    pygame.scrap.put_text(f"{deck_links.LINK}B33,L257&deckname=Other")
    driver.click("Link")
    driver.press("ctrl+v")
    driver.click("Import")
    assert driver.shell.scene.screen.deck == decks.Deck("Other", "wild-hunt", ("B33", "L257"))
    driver.click("Link")
    driver.type(f"{deck_links.LINK}B1")
    driver.click("Import")
    assert "more than one deck link" in driver.text


def test_the_deck_builder_changes_warband_and_asks_before_dropping_changes():
    driver = Driver(BEASTGRAVE, size=SMALL)
    driver.click("Deck builder")
    builder = driver.shell.scene.screen
    driver.click("Supremacy")
    driver.click("Run Down")
    assert "17 glory to score · 4 surges" in driver.text
    driver.click("Show: Upgrades")
    assert driver.ui.scrolls["Upgrades"].height < 600 and "Great Fortitude" in driver.text
    before = set(builder.deck.cards)
    driver.click("Warband: Despoilers")
    assert set(builder.deck.cards) == {"B305", *(f"B{n}" for n in range(1, 33))}
    driver.click("Warband: Wild Hunt")
    assert set(builder.deck.cards) == before
    driver.click("Back")
    driver.click("Keep editing")
    assert driver.shell.scene.screen is builder


def test_the_chance_to_take_out_is_given_as_a_part_of_the_hits():
    bout = Bout(sheoch=(2, 3), korsh=(2, 4))
    driver = window(bout)
    driver.click_model(bout.world.named("sheoch"))
    driver.hover_place((2, 4))
    lines = driver.text.splitlines()
    assert f"{lines[lines.index('Hit') + 1]} to take out: the hits above." in lines
    assert "Out of action" not in lines


def test_small_tokens_show_their_wounds_left_whether_or_not_they_are_hurt():
    bout = Bout(1, dice=HIT, draknar=(2, 4), skaeth=(2, 3))
    driver = window(bout)
    driver.shell.settings.scale = 200
    driver.resize((1600, 900))
    board = driver.scene.panels.board
    assert board.radius < marks.SMALL_HEX

    def shown():
        driver.ui.texts.clear()
        small.draw(driver.ctx, board)
        return sorted(it for it in driver.ui.texts if it.isdigit())

    small = marks.SmallTokens()
    assert shown() == ["3", "4"]
    bout.do(("attack", "draknar", "axe", "skaeth"))
    driver.ui.again()
    driver.settle()
    assert shown() == ["1", "3"]
