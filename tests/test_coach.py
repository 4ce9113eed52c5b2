"""The three coached first games."""

import random

import pygame
import pytest
from pygame import FRect

from assets import ROOT
from ecs import saves
from support.window_monkey import unpainted
from systems.advice import Advice
from systems.bots.players import let_answer
from systems.terminal.games import CATALOG
from systems.window.counsel import Counsel
from systems.window.driver import Driver

TUTORIALS = {
    "ambull-tutorial": ("human",),
    "beastgrave-tutorial": ("human", "greedy"),
    "warcry-tutorial": ("human", "greedy"),
}
every_tutorial = pytest.mark.parametrize("name", TUTORIALS)


def window_on(name, seed=1, speed="max"):
    window = Driver(CATALOG, CATALOG.open(name, seed, TUTORIALS[name]), size=(1280, 720), speed=speed)
    window.settle()
    return window


def coach_of(table):
    return CATALOG.game(table.header.game).coach


def on_screen(window):
    """The lessons whose titles are shown, and those whose instructions are."""
    lessons, texts = coach_of(window.table).lessons, window.ui.texts
    return [it for it in lessons if lessons[it].title in texts and lessons[it].text in texts], [
        it for it in lessons if lessons[it].do and lessons[it].do in texts
    ]


@every_tutorial
def test_a_tutorial_is_first_on_the_menu(name):
    scenario = CATALOG.scenario(name)
    assert next(it for it in CATALOG.bundled() if it.game == scenario.game) == scenario


@every_tutorial
def test_every_lesson_has_its_art_and_every_cue_its_lesson(name):
    coach = CATALOG.game(CATALOG.scenario(name).game).coach
    assert all(coach.lessons[topic].decision for topic in coach.cues)
    assert len({lesson.title for lesson in coach.lessons.values()}) == len(coach.lessons)
    for lesson in coach.lessons.values():
        assert (ROOT / "art" / f"{lesson.art}.svg").is_file()
        assert lesson.decision or not (lesson.do or lesson.repeats)


@pytest.mark.parametrize(
    ("name", "needed"),
    [
        (
            "ambull-tutorial",
            "goal dice moving attacking cover destiny initiative wounds inspiration hostiles gambits searching "
            "summoning boarding",
        ),
        (
            "warcry-tutorial",
            "objectives initiative wild-dice activating moving climbing attacking abilities reactions falling scoring",
        ),
    ],
)
def test_a_whole_game_teaches_what_a_newcomer_needs_once_each(name, needed):
    table = CATALOG.open(name, 1, ("greedy",))
    while table.pending:
        let_answer(CATALOG.game(table.header.game), table, "greedy")
    told = [topic for event in table.journal.events if (topic := coach_of(table).topic_of(event))]
    assert set(needed.split()) <= set(told)
    assert len(set(told)) == len(told)


@pytest.mark.parametrize("name", ["ambull-tutorial", "warcry-tutorial"])
def test_whatever_is_played_an_arrow_points_at_something_that_works(name):
    """The pupil ignores the coach; each instruction is tried, and then taken back."""
    window, rng, tried = window_on(name), random.Random(2), set()
    table, coach = window.table, coach_of(window.table)
    for _ in range(10):
        if not (asked := table.pending):
            break
        shown, doable = on_screen(window)
        assert len(shown) == 1 and doable in ([], shown) and not window.clipped
        for topic, pointers in coach.applying(table.world, asked, [it for it in doable if it not in tried]):
            tried.add(topic)
            labels = [it for it in pointers if isinstance(it, str)]
            usable = [
                it.label for it in window.widgets if it.label.startswith(tuple(labels)) and not it.barred
            ]
            assert usable or not labels, topic
            if pointers and isinstance(pointers[0], tuple):
                window.hover_place(pointers[0])
                window.click_place(pointers[0])
                assert table.pending is not asked, topic
                table.undo(table.way_back({asked.seat}))
        table.answer(table.pending.domain.sample(rng))
        window.ui.again()
        window.settle()
    assert len(tried) >= 4


def about_to_climb():
    table = CATALOG.open("warcry-tutorial", 1)
    while table.pending.kind != "activate" or table.pending.seat:
        table.answer({"wild": "single", "first-turn": "first"}[table.pending.kind])
    table.answer("doomweaver")
    window = Driver(CATALOG, table, size=(1280, 720))
    window.settle()
    ((_, (spot,)),) = coach_of(table).applying(table.world, table.pending, ["climbing"])
    return window, spot


def test_a_hints_letter_keeps_clear_of_the_coachs_arrow(monkeypatch):
    window, spot = about_to_climb()
    advice = [Advice(answer=("wait",), title="Climb", reason="It is safe.", path=(spot,))] * 3
    monkeypatch.setattr(Counsel, "advice", lambda self: advice)
    window.press("h")
    x, y = window.scene.panels.board.point(spot)
    arrow = FRect(x - 13, y - 34, 26, 30).inflate(-6, -6)
    assert not any(window.find(f"Hint {letter}").rect.colliderect(arrow) for letter in "ABC")


def test_the_arrow_for_climbing_leads_onto_the_platform():
    window, spot = about_to_climb()
    table = window.table
    assert on_screen(window) == (["climbing"], ["climbing"])
    window.hover_place(spot)
    window.click_place(spot)
    assert CATALOG.game("warcry").facts(table.world)["fighters"]["doomweaver"]["at"][2] == 2.5
    assert "falling" in coach_of(table).taught(table.world)


def test_a_lesson_with_nothing_to_do_waits_to_be_read():
    window, read = window_on("ambull-tutorial", speed="2"), []
    while window.ctx.decision is None:
        read.append(on_screen(window))
        window.click("Go on")
        window.settle()
    assert read == [(["goal"], []), (["dice"], [])]
    assert on_screen(window) == (["moving"], ["moving"])


def enlarged(window):
    window.shell.settings.scale = 200
    window.resize((1600, 900))
    window.settle()
    return window


def scrolls(window, *keys):
    return [it.label for it in window.widgets if it.label.startswith(tuple(f"Scroll {key}" for key in keys))]


def test_a_lesson_that_does_not_fit_lies_over_the_board_until_it_has_been_read():
    window = enlarged(window_on("ambull-tutorial"))
    board, lesson = window.ctx.middle, coach_of(window.table).lessons["moving"]
    assert on_screen(window) == (["moving"], ["moving"])
    window.press("escape")
    assert on_screen(window) == ([], ["moving"]) and lesson.title in window.ui.texts
    assert window.ctx.middle == board and not window.ui.dialogs
    window.click("Read all")
    assert on_screen(window) == (["moving"], ["moving"])
    window.click("Got it")
    window.click_place((2, 4))
    window.settle()
    assert on_screen(window) == (["attacking"], ["attacking"])


@every_tutorial
@unpainted()
def test_at_200_percent_no_lesson_scrolls_and_nor_does_the_end_screen(name):
    window, read = enlarged(window_on(name)), 0
    while window.table.pending:
        if any(it.label == "Got it" for it in window.widgets):
            assert len(on_screen(window)[0]) == 1 and not scrolls(window, "coach")
            window.press("escape")
            read += 1
        assert not scrolls(window, "coach")
        let_answer(window.scene.game, window.table, "greedy")
        window.ui.again()
        window.settle()
    assert read >= 4 and window.table.outcome.detail in window.ui.texts
    assert not scrolls(window, "summary", "actions") and not window.clipped
    window.click("Score and luck")
    assert "over time" in window.text and not scrolls(window, "dialog")


def test_the_coach_follows_undo_paging_and_a_reopened_save(tmp_path):
    window = window_on("ambull-tutorial")
    window.click_place((2, 4))
    window.settle()
    assert on_screen(window) == (["attacking"], ["attacking"])
    window.click("Earlier lesson")
    assert on_screen(window) == (["moving"], [])
    window.click("Later lesson")
    assert on_screen(window) == (["attacking"], ["attacking"])

    saves.save(window.table, path := tmp_path / "lesson.hexfray")
    window = Driver(CATALOG, CATALOG.load(path), size=(1280, 720))
    window.settle()
    assert on_screen(window) == (["attacking"], ["attacking"])
    window.click("Undo")
    window.settle()
    assert on_screen(window) == (["moving"], ["moving"])
    assert window.find("Later lesson").barred


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080)])
def test_an_odds_card_leaves_the_hostile_that_the_coach_points_at_in_view(size):
    """The pointer is on the last hostile attacked, and the arrow has moved to its neighbour."""
    window = window_on("ambull-tutorial")
    window.resize(size)
    window.click_place((2, 4))
    window.settle()
    window.click("Traitor Guardsman 1")
    window.settle()
    window.hover("Traitor Guardsman 1")
    assert on_screen(window) == (["cover"], ["cover"])
    ((_, (hostile, _)),) = coach_of(window.table).applying(
        window.table.world, window.table.pending, ["cover"]
    )
    token = window.ui.pixels(window.scene.panels.board.token_rect(hostile).scale_by(0.6))
    assert "Pistol & Rapier at Traitor Guardsman 1" in window.text
    with_card = pygame.image.tobytes(window.surface.subsurface(token), "RGB")
    window.point_at((1, 1))
    window.settle()
    assert "Pistol & Rapier at" not in window.text
    assert pygame.image.tobytes(window.surface.subsurface(token), "RGB") == with_card


def test_the_coach_follows_a_replay_that_is_stepped_through():
    window = window_on("ambull-tutorial")
    taught = coach_of(window.table).taught(window.table.world)
    window.shell.replay(window.table)
    seen = []
    for _ in taught:
        window.press(".")
        seen += on_screen(window)[0]
    assert len(taught) == 3 and seen == list(taught)
