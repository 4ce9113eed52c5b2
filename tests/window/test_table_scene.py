"""Playing and watching, by clicks and keys."""

import threading

import pygame
import pytest

from ecs.components import Outcome
from support.tiny import PIG, pig
from support.window_duel import DUEL, Score, duel, hex_of
from systems.window.app import picture_of
from systems.window.driver import Driver


def titles(window):
    return [event.title for event in window.ctx.log]


def test_a_game_without_panels_is_played_to_its_end_screen():
    window = Driver(PIG, pig(players=("human", "greedy"), goal=5, rolls=(6,)))
    assert "Roll again, or bank?" in window.text
    window.click("Bank 6")
    assert window.table.outcome == Outcome((0,), "Player 1 wins")
    assert "Player 1 wins. The game is over." in window.text
    window.click("Title menu")
    assert "Hexfray" in window.text


def test_places_and_models_are_clicked_on_the_board():
    window = duel(rolls=(5,))
    window.click_place((-1, 0))
    assert hex_of(window.table.world, "Ash") == (-1, 0)
    window.click_model(window.table.world.named("Ash"))
    assert window.table.world.the(Score).hits == (0, 1)


def test_the_board_is_played_by_keyboard():
    window = duel()
    window.press("down", "enter")
    assert hex_of(window.table.world, "Ash") == (-2, 1)
    window.press("n", "i")
    assert len(window.ui.dialogs) == 1


def test_zooming_and_dragging_move_the_board_without_answering():
    window = duel()
    board = window.scene.panels.board
    before, radius = board.point((-1, 0)), board.radius
    window.point_at(before)
    window.wheel(1)
    assert board.radius == pytest.approx(radius * 1.2)
    assert board.point((-1, 0)) == pytest.approx(before, abs=1)
    window.drag(before, (before[0] + 50, before[1]))
    assert board.point((-1, 0))[0] == pytest.approx(before[0] + 50, abs=2)
    assert window.table.decisions == 0
    window.press("home")
    assert board.point((-1, 0)) == pytest.approx(before)


@pytest.mark.parametrize(("notches", "steps"), [(2, 2), (-2, -2), (40, 3)])
def test_a_quick_turn_of_the_wheel_zooms_by_up_to_three_notches_in_a_frame(notches, steps):
    window = duel()
    board = window.scene.panels.board
    radius = board.radius
    window.point_at(board.point((-1, 0)))
    window.wheel(notches)
    assert board.radius == pytest.approx(radius * 1.2**steps)


def test_frames_go_on_while_a_zoomed_board_is_painted(monkeypatch):
    window = duel()
    board, allowed, radii = window.scene.panels.board, threading.Event(), []
    paint = board.picture

    def slow(ctx, terrain, radius):
        assert allowed.wait(30)
        radii.append(radius)
        return paint(ctx, terrain, radius)

    monkeypatch.setattr(board, "picture", slow)
    window.point_at(board.point((-1, 0)))
    window.wheel(1)
    window.frames(5, 0.1)
    assert window.shell.busy
    assert radii == []
    allowed.set()
    window.settle()
    assert radii == [pytest.approx(board.radius * window.ui.scale)]


def test_subsets_and_orders_are_picked_and_confirmed():
    window = duel()
    window.press("2")
    window.click("Confirm")
    assert "Pick 1 to 2." in window.text
    for label in ("Lamp", "Bread", "Rope", "Confirm", "Bread"):
        window.click(label)
    window.press("enter")
    assert (window.ctx.log[-1].title, window.ctx.log[-1].detail) == (
        "Takes lamp and bread",
        "Stows bread, rope, lamp",
    )


def test_a_barred_or_illegal_answer_shows_its_reason_and_changes_nothing():
    window = duel()
    before = window.table.world.digest()
    window.click("Fly")
    window.ctx.answer("dance")
    window.press("x")
    said = [text for text, _ in window.ui.notices]
    assert said[0] == "Nobody here has wings."
    assert said[1].startswith("That is not one of the choices")
    assert window.table.world.digest() == before


def test_the_shown_world_follows_the_animation_and_nobody_is_asked_meanwhile():
    window = duel(speed="1")
    window.click_place((0, 0))
    assert (hex_of(window.table.world, "Ash"), hex_of(window.ctx.world, "Ash")) == ((0, 0), (-2, 0))
    assert window.ctx.decision is None
    window.press("space")
    assert window.ctx.world.digest() == window.table.world.digest()
    assert window.ctx.decision is window.table.pending


def test_a_card_waits_to_be_read():
    window = duel(("human", "greedy"), speed="1")
    window.click("Read an omen")
    window.settle()
    assert titles(window) == ["An omen"]
    window.click("Go on")
    window.settle()
    assert titles(window) == ["An omen", "Birch strikes"]


def test_a_window_left_alone_draws_nothing():
    window = duel(speed="1")
    window.settle()
    assert not any(window.frame() for _ in range(5))


def test_undo_is_free_until_dice_are_rolled():
    window = duel(("human", "greedy"), rolls=(5, 2))
    window.click("Pack")
    window.press("ctrl+z")
    assert window.ctx.decision.kind == "act"
    window.click("Strike")
    window.click("Undo")
    assert "Dice have been rolled" in window.text
    window.click("Play on")
    assert window.ctx.world.the(Score).hits == (1, 0)
    window.click("Undo")
    window.click("Undo anyway")
    assert (window.ctx.world.the(Score).hits, titles(window)) == ((0, 0), [])


def test_undoing_another_persons_answer_needs_their_agreement():
    window = duel()
    window.click_place((-1, 0))
    window.click("Undo")
    assert hex_of(window.table.world, "Ash") == (-1, 0)
    window.click("Ash agrees")
    assert hex_of(window.table.world, "Ash") == (-2, 0)


def test_a_cover_hides_a_private_decision_and_the_log_keeps_its_secret():
    window = duel(speed="1")
    window.click("Plot")
    assert "Pass the screen to Ash" in window.text
    assert "Feint" not in window.text
    window.click("I am Ash")
    window.click("Feint")
    assert "Your plan: feint" in window.text
    window.settle()
    assert "Ash plots" in window.text
    assert "feint" not in window.text


def test_one_person_against_a_bot_gets_no_cover():
    window = duel(("human", "greedy"))
    window.click("Plot")
    assert "Feint" in window.text


def test_a_routine_prompt_can_be_left_to_the_table():
    window = duel(rolls=(1, 1, 6))
    window.click("Strike")
    window.click("Keep it")
    for label in ("Menu", "Routine prompts", "Roll a 1 again", "Done", "Strike"):
        window.click(label)
    assert window.table.world.the(Score).hits == (0, 1)
    assert window.table.journal.records[-1].inputs[2].how == "automatic"


def test_watching_pauses_steps_and_hands_over_a_seat():
    window = duel(("greedy",), rolls=(2,) * 9, speed="1")
    window.click("Pause")
    window.settle()
    done = window.table.decisions
    window.click("Step")
    window.settle()
    assert window.table.decisions == done + 1
    seat = window.table.pending.seat
    window.click(f"Take over {window.table.header.seats[seat]}")
    assert window.ctx.decision.seat == seat
    for label in ("Seats", f"{window.table.header.seats[seat]}: Normal", "Done", "Speed: Max"):
        window.click(label)
    window.settle()
    assert window.table.outcome is not None


def test_a_log_entry_opens_its_rule():
    window = duel()
    window.click_place((-1, 0))
    window.click("Ash walks")
    assert "House ruling: Never through a wall." in window.text
    assert "Printed: Stated in the publisher's booklet." in window.text


def test_only_the_visible_part_of_a_long_log_is_drawn():
    window = Driver(PIG, pig(players=("random",), goal=300))
    window.settle()
    assert len(window.ctx.log) > 100
    assert len([widget for widget in window.widgets if widget.kind == "log"]) < 30


def test_a_replay_goes_both_ways_and_plays_on_without_touching_the_original():
    window = duel(rolls=(5, 2, 5))
    for _ in range(3):
        window.click("Strike")
    original = window.scene.sitting.autosave.path
    saved = original.read_bytes()
    window.click("Replay")
    assert titles(window) == []
    window.press(".", ".", ",")
    assert (titles(window), window.ctx.world.the(Score).hits) == (["Ash strikes"], (1, 0))
    window.click("Play on from here")
    assert window.ctx.decision.seat == 1
    assert window.table.world.the(Score).hits == (1, 0)
    assert window.scene.sitting.autosave.path != original
    assert original.read_bytes() == saved


def test_a_picture_needs_no_window_and_saves_nothing(hexfray_home):
    picture = picture_of(DUEL, DUEL.open("duel", 1), (800, 450))
    assert picture.size == (800, 450)
    assert len({tuple(picture.get_at((x, 200))) for x in range(800)}) > 20
    assert not hexfray_home.exists()


def test_a_key_held_down_answers_once():
    window = duel(rolls=(2, 2, 2))
    for _ in range(3):
        window.post(pygame.KEYDOWN, key=pygame.K_1, mod=0, unicode="1")
        window.frames(3)
    assert window.table.decisions == 1


def test_skip_runs_on_through_the_bots_turn():
    window = duel(("human", "greedy"), rolls=(2, 2), speed="1")
    window.press("1", "space")
    assert titles(window) == ["Ash strikes", "Birch strikes"]
    assert window.ctx.decision.seat == 0
