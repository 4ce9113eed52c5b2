"""A combat, played through the widgets."""

import pygame
import pytest
from pygame import FRect

from ecs.components import Position
from support.blackstone_window import combat
from systems.blackstone.components import Destiny
from systems.blackstone.library import content
from systems.blackstone.panels import faces
from systems.blackstone.rules.space import layout
from systems.blackstone.rules.state import cards_of, dice_of, library
from systems.terminal.games import CATALOG
from systems.window import synthesis
from systems.window.driver import Driver

GHUL = {"kind": "ur-ghul", "at": (3, 0)}
MISSES = {"attack": ["blank"] * 12}


def at(window, key):
    return window.table.world.get(window.table.world.named(key), Position).at


def dice(window, key):
    return dice_of(window.table.world, window.table.world.named(key))


def titles(window):
    return [event.title for event in window.ctx.log]


def point_at_model(window, key):
    window.point_at(window.scene.panels.board.spots[window.ctx.world.named(key)][0])


def test_one_click_moves_with_the_cheapest_own_die():
    window = combat({"draik": {"at": (1, 1), "dice": (2, 5)}}, destiny=(1,))
    window.hover_place((3, 1))
    assert "Move 2 hexes" in window.text and "Spends your 2." in window.text
    window.click_place((3, 1))
    assert (at(window, "draik"), dice(window, "draik")) == ((3, 1), (5,))
    assert window.table.world.the(Destiny).values == (1,)


def test_a_clicked_die_pays_instead():
    window = combat({"draik": {"at": (1, 1), "dice": (2, 5)}}, destiny=(1,))
    window.click("Die destiny-1")
    window.click_place((2, 1))
    assert dice(window, "draik") == (2, 5) and window.table.world.the(Destiny).values == ()


def test_a_further_hex_takes_the_die_that_reaches_it():
    window = combat({"ur-025": {"at": (1, 1), "dice": (1, 6)}})
    window.click_place((3, 1))
    assert (at(window, "ur-025"), dice(window, "ur-025")) == ((3, 1), (1,))


def test_a_hex_out_of_reach_says_so_and_spends_nothing():
    window = combat({"draik": {"at": (0, 1), "dice": (2,)}})
    window.click_place((4, 4))
    assert "That hex is out of reach." in window.text and dice(window, "draik") == (2,)


def test_hovering_a_hostile_shows_the_exact_odds():
    window = combat({"draik": {"at": (1, 0), "dice": (1,)}}, [GHUL])
    point_at_model(window, "ur-ghul-1")
    lines = window.text.splitlines()
    # A d8 has four blanks, two successes and two criticals, and only a critical slays an Ur-Ghul.
    shown = [lines[lines.index(name) + 1] for name in ("No harm", "Wound", "Grievous wound")]
    assert shown == ["50%", "25%", "25%"]
    assert "25% to slay: the grievous wound above." in lines and "Slain" not in lines
    assert "Range 2, no cover" in lines


def test_the_chance_to_slay_says_which_results_it_is_made_of():
    window = combat({"draik": {"at": (1, 0), "dice": (1,)}}, [{**GHUL, "wounds": 2}])
    point_at_model(window, "ur-ghul-1")
    assert "50% to slay: both kinds of wound above." in window.text


@pytest.mark.parametrize(("width", "icons", "words"), [(100, 3, ["3", "2"]), (60, 1, ["3", "+3"])])
def test_carried_cards_are_counted_and_never_overlap(width, icons, words, monkeypatch):
    window, drawn = combat({"draik": {"at": (1, 0)}}), []
    first, second, third, *_ = {it.art: card for card, it in content().items.items()}.values()
    monkeypatch.setattr(window.ui, "art", lambda name, rect: drawn.append(rect))
    window.ui.texts.clear()
    faces.item_icons(window.ctx, [first, second, first, third, first, second], FRect(0, 0, width, 24))
    assert (len(drawn), window.ui.texts) == (icons, words)
    assert all(len(it.collidelistall(drawn)) == 1 and it.right <= width for it in drawn)


def test_a_wall_is_named_as_what_blocks_the_sight():
    window = combat({"draik": {"at": (1, 0), "dice": (1,)}}, [GHUL], field={"walls": [((1, 0), (2, 0))]})
    point_at_model(window, "ur-ghul-1")
    assert "A wall blocks the line of sight." in window.text


def test_one_click_attacks_with_the_best_weapon():
    window = combat({"draik": {"at": (2, 0), "dice": (1, 4, 6)}}, [GHUL], dice=MISSES)
    point_at_model(window, "ur-ghul-1")
    assert "Flurry of Attacks at Ur-Ghul 1" in window.text and "This die buys 3 attacks" in window.text
    window.click("Ur-Ghul 1")
    assert titles(window).count("Draik misses Ur-Ghul 1") == 2 and dice(window, "draik") == (1, 6)


def test_slaying_the_hostile_under_the_pointer_leaves_the_window_running():
    window = combat({"draik": {"at": (1, 0), "dice": (1, 6)}}, [GHUL], dice={"attack": ["critical"]})
    window.click("Ur-Ghul 1")
    assert "Ur-Ghul 1 is slain" in titles(window)


def test_a_higher_die_buys_more_attacks():
    window = combat({"draik": {"at": (2, 0), "dice": (1, 4, 6)}}, [GHUL], dice=MISSES)
    window.click("Die 6")
    window.click("Ur-Ghul 1")
    assert titles(window).count("Draik misses Ur-Ghul 1") == 3 and dice(window, "draik") == (1, 4)


def test_a_grenade_is_thrown_only_when_it_is_asked_for():
    pack = [GHUL] * 3
    window = combat({"draik": {"at": (1, 0), "dice": (1, 2), "cards": ("grenade",)}}, pack, dice=MISSES)
    world = window.table.world
    window.click("Ur-Ghul 1")
    assert cards_of(world, world.named("draik")) == ("grenade",)
    window.click("Support & cards")
    window.click("Grenade")
    window.click("Ur-Ghul 1")
    assert cards_of(world, world.named("draik")) == ()


def test_a_barred_action_gives_its_reason():
    window = combat({"draik": {"at": (2, 4), "dice": (1,)}})
    assert window.find("Search").barred == "needs a die of 4 or more"
    assert "no portal next to this hex" in window.text


def test_the_goal_follows_the_fight_and_a_portal_can_be_clicked():
    window = combat({"draik": {"at": (0, 0), "dice": (1, 4)}})
    assert "is at a portal: Summon the escape chamber" in window.text
    window.click_place((0, -1))
    assert layout(window.table.world).escape and "Board the escape chamber: 0 of 1" in window.text
    window.click_place((0, -1))
    assert "Board the escape chamber: 1 of 1" in window.text


def test_the_fullest_bars_fit_a_small_window():
    cards = ("grenade", "stimulant", "field-dressing")
    for name, figure in (("amallyn", "amallyn"), ("taddeus", "taddeus"), ("twins", "rein")):
        placed = {"at": (1, 0), "dice": (1, 6), "cards": cards, "points": 4, "inspired": name == "taddeus"}
        window = combat({name: placed}, [GHUL], rules=("lair.extract",), track=[figure])
        assert not window.clipped and window.ctx.middle.h > 510
        window.press("s")
        assert not window.clipped and "Target Tracking" in window.text


def gambits():
    party = {"taddeus": {"at": (0, 1)}, "ur-025": {"at": (0, 3)}}
    rolls = {"initiative": ["group-1", "taddeus", "ur-025"]}
    window = combat(party, [{"kind": "ur-ghul"}], dice=rolls, start="initiative")
    window.click("Not now")
    assert window.ctx.decision.kind == "gambit"
    return window


def test_one_click_passes_every_gambit_and_can_be_undone():
    window = gambits()
    window.click("No gambits for anyone")
    window.settle()
    assert window.ctx.decision.kind == "action" and len(dice(window, "ur-025")) == 3
    window.scene.sitting.undo(window.scene.sitting.way_back().undo)
    window.point_at((0, 0))
    window.settle()
    assert window.ctx.decision.kind == "gambit"


def test_one_click_keeps_inspiration_for_the_rest_of_the_turn():
    draik = {"at": (2, 0), "dice": (1, 1, 1), "points": 2}
    window = combat({"draik": draik}, [GHUL], dice=MISSES)
    window.click("Ur-Ghul 1")
    window.click("No re-rolls")
    window.click("Ur-Ghul 1")
    window.settle()
    assert window.ctx.decision.kind == "action" and len(dice(window, "draik")) == 1
    window.scene.sitting.undo(window.scene.sitting.way_back().undo)
    window.point_at((0, 0))
    window.settle()
    assert window.ctx.decision.kind == "reroll"


def test_a_routine_can_be_left_to_the_table():
    window = gambits()
    window.click("Always let the table decide")
    window.settle()
    assert window.shell.settings.automatic(window.ctx.game, "gambit")
    assert window.ctx.decision.kind != "gambit"


def test_overwatch_shows_its_odds_and_fires_on_a_click():
    party = {"draik": {"at": (0, 0), "dice": (3,), "overwatch": True}}
    rolls = {"behaviour": [20], **MISSES}
    window = combat(party, [{"kind": "guardsman", "at": (4, 0)}], dice=rolls, track=["group-1"])
    assert window.ctx.decision.kind == "overwatch"
    point_at_model(window, "guardsman-1")
    assert "Pistol & Rapier at Traitor Guardsman 1" in window.text
    window.click("Traitor Guardsman 1")
    assert "Draik fires on overwatch" in titles(window)


def test_a_hostile_card_lights_the_column_that_applies():
    window = combat({"draik": {"at": (2, 0), "dice": (1,)}}, [{"kind": "ambull", "at": (3, 0), "wounds": 2}])
    window.click("Ambull", button=3)
    assert "Now: Engaged, as Draik is adjacent." in window.text
    assert "14 of 16 Wounds left" in window.text and "Symbiotic Healing" in window.text


def test_an_explorer_card_has_both_sides_and_what_is_held():
    window = combat({"draik": {"at": (2, 0), "dice": (1,), "cards": ("report",), "inspired": True}})
    window.click("Card of Janus Draik")
    for words in (
        "Inspired · face up",
        "Strategist",
        "Chronometer",
        "Xenologist's Report",
    ):
        assert words in window.text


def test_every_hostile_card_fits():
    window = combat({"draik": {"at": (0, 0), "dice": (1,)}})
    kinds = list(library(window.table.world).hostiles)
    hostiles = [{"kind": kind, "at": (2 + index % 3, index // 3)} for index, kind in enumerate(kinds)]
    window = combat({"draik": {"at": (0, 0), "dice": (1,)}}, hostiles)
    for kind in kinds:
        window.click_model(window.ctx.world.named(f"{kind}-1"), button=3)
        assert "Now: " in window.text and not window.clipped, kind
        window.press("escape")


def test_pointing_at_terrain_says_what_it_does():
    window = combat(
        {"draik": {"at": (0, 1), "dice": (2,)}},
        field={"terrain": {(4, 4): "obstructed"}, "cover": [((4, 0), (4, 1))]},
    )
    window.hover_place((4, 4))
    assert "Obstructed hex" in window.text
    window.hover_place((4, 1))
    assert "Cover: the dashed hexside" in window.text


def test_the_movers_hover_card_leaves_the_next_hexes_in_view():
    window = combat({"draik": {"at": (1, 1), "dice": (2, 5)}})
    window.click_place((3, 1))
    point_at_model(window, "draik")
    assert "Right-click for its card." in window.text
    assert window.ui.tip_shown.beside.x == window.ctx.middle.x


@pytest.mark.parametrize(
    ("destiny", "words"), [((1,), None), ((1, 2), "may spend 1 more"), ((1, 2, 3), "may spend 1 more")]
)
def test_the_destiny_allowance_is_shown_only_while_there_are_dice(destiny, words):
    window = combat({"draik": {"at": (1, 1), "dice": (5,)}}, destiny=destiny)
    window.click("Die destiny-1")
    window.click_place((2, 1))
    assert [line for line in window.text.splitlines() if "may spend" in line] == [words] * bool(words)


def test_the_prompt_says_when_only_destiny_dice_are_left():
    window = combat({"draik": {"at": (1, 1), "dice": (5,)}}, destiny=(1, 2, 3))
    window.click_place((2, 1))
    assert "Draik has only the shared destiny dice" in window.text


def test_the_destiny_allowance_runs_out():
    window = combat({"draik": {"at": (1, 1), "dice": (5,)}}, destiny=(1, 2, 3))
    for die, place in (("Die destiny-1", (2, 1)), ("Die destiny-2", (3, 1))):
        window.click(die)
        window.click_place(place)
    assert "limit of 2 reached" in window.text


@pytest.mark.parametrize(("track", "lost"), [(["draik", "group-1"], False), (["draik"], True)])
def test_ending_warns_when_no_hostile_is_left_to_fire_on(track, lost):
    window = combat({"draik": {"at": (0, 0), "dice": (5,)}}, [GHUL], track=track)
    assert ("the dice are lost" in window.text) == lost
    assert ("keeps 4 for overwatch" in window.text) != lost


def test_the_buttons_stay_put_as_dice_are_spent():
    window = combat({"taddeus": {"at": (1, 1), "dice": (2, 4, 5, 6)}})
    before = window.find("Recuperate").rect.x
    for place in ((2, 1), (3, 1), (2, 1)):
        window.click_place(place)
        assert window.find("Recuperate").rect.x == before


def test_a_party_card_tells_of_the_hits_since_the_last_activation():
    window = combat(
        {"draik": {"at": (2, 0), "dice": (1,)}, "taddeus": {"at": (0, 4), "dice": (1,)}},
        [{"kind": "ambull", "at": (3, 0)}],
        track=["draik", "group-1", "taddeus"],
        dice={"behaviour": [1, 1], "attack": ["success", "blank"], "defence": ["blank"]},
    )
    assert "Just took" not in window.text
    window.press("e")
    window.hover("Card of Janus Draik")
    assert "Just took 2 hits" in window.text
    assert "Ambull wounds Draik. Draik suffers one more wound." in window.text


def test_a_resting_pointer_hides_nothing_while_the_hostiles_act():
    window = combat({"draik": {"at": (0, 0), "dice": (1,)}}, [GHUL], track=["draik", "group-1"])
    window.click("Speed: 1×")
    point_at_model(window, "draik")
    window.press("e")
    assert window.ctx.playing and "Right-click for its card." not in window.text
    point_at_model(window, "ur-ghul-1")
    assert "Right-click for its card." in window.text


def sounds(window):
    events = window.table.journal.events
    return {event.title: window.scene.panels.stage(window.ctx, event).sound for event in events}


@pytest.mark.parametrize(("kind", "name"), [("ambull", "Ambull"), ("ambull-enraged", "Enraged Ambull")])
def test_the_ambull_is_heard_when_it_attacks_and_when_it_is_badly_hurt(kind, name):
    attacks = ["success", "critical", "blank", "success"]
    window = combat(
        {"taddeus": {"at": (2, 0), "dice": (1, 1)}, "amallyn": {"at": (0, 4), "dice": (1,)}},
        [{"kind": kind, "at": (3, 0)}],
        track=["taddeus", "group-1", "amallyn"],
        dice={"behaviour": [1, 1], "attack": attacks, "defence": ["blank"]},
    )
    for _ in range(2):
        window.click_model(window.ctx.world.named(f"{kind}-1"))
    expected = {
        f"Taddeus wounds {name}": "hit",
        f"Taddeus grievously wounds {name}": "bellow",
        f"{name} misses Taddeus": "snarl",
        f"{name} wounds Taddeus": "maul",
    }
    assert expected.items() <= sounds(window).items()
    assert set(expected.values()) <= synthesis.recipes().keys()


def test_the_ambull_is_heard_going_under_and_coming_up():
    window = combat(
        {"draik": {"at": (0, 0), "dice": (1,)}},
        [{"kind": "ambull", "burrow": (4, 0)}, {"kind": "ambull-enraged", "at": (4, 4), "group": 2}],
        track=["group-2", "group-1", "draik"],
        dice={"behaviour": [20, 1], **MISSES},
    )
    heard = sounds(window)
    assert (heard["Enraged Ambull goes under"], heard["Ambull bursts from the floor"]) == ("burrow", "roar")
    assert "burrow" in synthesis.recipes()


@pytest.mark.parametrize(("ghul", "words"), [((4, 0), "Search needs a 4+"), ((3, 4), "Search while engaged")])
def test_a_move_onto_a_marker_says_whether_it_could_be_searched(ghul, words):
    window = combat({"draik": {"at": (1, 3), "dice": (1, 4)}}, [{"kind": "ur-ghul", "at": ghul}])
    window.hover_place((2, 4))
    assert words in window.text


def test_the_lit_die_follows_a_pointer_that_never_rests():
    window = combat({"draik": {"at": (1, 1), "dice": (2, 5)}})
    area = window.ui.pixels(window.find("Die 2").rect.inflate(10, 10))

    def after_sweeping(place):
        x, y = window.scene.panels.board.point(place)
        for step in range(4):
            window.point_at((x + 2 * step, y))
        return pygame.image.tobytes(window.surface.subsurface(area), "RGB")

    unlit = after_sweeping((4, 4))
    assert after_sweeping((2, 1)) != unlit == after_sweeping((4, 4))


def test_the_die_that_would_pay_is_lit_under_a_pointer_that_never_rests():
    window = combat({"ur-025": {"at": (1, 1), "dice": (1, 6)}})
    column, seen = window.ui.pixels(window.ctx.middle.move_to(right=window.ctx.middle.left)), []
    for places in ([(1, 2), (2, 1), (1, 2), (2, 1)], [(3, 1)]):
        for place in places:
            window.hover_place(place)
        seen.append(
            pygame.image.tobytes(window.surface.subsurface(column.clip(window.surface.get_rect())), "RGB")
        )
    assert window.scene.panels.turn.spends == 6
    assert (seen[0] != seen[1]) is True


def test_a_deploying_ambulls_wounds_are_not_shown_before_its_token():
    window = Driver(CATALOG, CATALOG.open("ambull-skirmish", seed=3), speed="4")
    window.until(lambda: window.ctx.playing and window.ctx.playing.event.title == "Group 2: 1 Ambull")
    assert "16/16" not in window.ui.texts
    window.settle()
    assert "16/16" in window.ui.texts
