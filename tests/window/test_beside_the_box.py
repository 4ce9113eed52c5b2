"""Real dice and the referee, by mouse and by keyboard."""

from ecs.components import Position
from ecs.table import CARDS, DICE
from support.beside_the_box import play_until, real
from support.tiny import PIG, pig
from systems.blackstone.components import Destiny, Wounds
from systems.terminal.games import CATALOG
from systems.window.driver import Driver
from systems.window.sitting import OWN, QUICK


def window_at(kind, entering=(DICE,), scenario="ambull-skirmish", size=(800, 450), **more):
    table = play_until(
        real(scenario, 1, entering, **more), lambda it: (it.awaited or it.pending).kind == kind
    )
    return Driver(CATALOG, table, size=size)


def entered(window):
    inputs = [given for record in window.table.journal.records for given in record.inputs]
    return [given.value for given in (*inputs, *window.table.inputs) if given.hand in (DICE, CARDS)]


def test_dice_are_typed_or_clicked_corrected_confirmed_and_undone():
    window = window_at("destiny")
    assert "The destiny dice. Roll 5 D6." in window.text and window.clipped == []
    window.press("1", "2", "7", "enter")
    assert "A D6 has no face 7." in window.text and "3 still to enter." in window.text
    window.press("3", "4", "4", "backspace", "5")
    window.click("Die 1")
    window.click("Face 6")
    window.press("enter")
    assert window.table.world.the(Destiny).values == (2, 3, 4, 5, 6) and "Real dice entered" in window.text
    window.press("ctrl+z")
    assert "The destiny dice." in window.text and entered(window) == []


def test_a_d20_takes_two_digits_and_needs_no_confirming_if_so_chosen():
    window = window_at("behaviour", (DICE, QUICK))
    window.press("2", "5")
    assert "A D20 has no face 25." in window.text
    window.press("1", "7")
    assert entered(window) == [(17,)]


def test_with_our_own_rolls_the_hostiles_roll_for_themselves():
    window = window_at("behaviour", (DICE, OWN))
    window.settle()
    assert "behaviour roll" not in window.text and window.scene.sitting.waits_for_person


def test_a_bots_hand_is_never_asked_for_and_ones_own_is():
    window = window_at("power", (CARDS,), "beastgrave", players=("human", "greedy"))
    window.settle()
    assert window.table.awaited.seat == 0
    window.press("1", "1")
    assert "That one has been drawn already." in window.text
    window.press("2", "3", "enter", "r")
    assert [len(cards) for cards in entered(window)] == [3] and not window.table.awaited


def test_any_game_can_switch_it_on_and_off_and_play_on_from_a_replay():
    window = Driver(PIG, pig(players=("human",), rolls=[2]), size=(800, 450))
    window.press("ctrl+d")
    window.click("Real dice: Every roll")
    window.press("escape", "1", "4", "enter", "1", "6", "enter")
    assert entered(window) == [(4,), (6,)]
    window.shell.replay(window.table)
    window.press(".", ".", ".")
    window.click("Play on from here")
    assert entered(window) == [(4,)] and window.table.pending.about == 6
    window.press("1", "ctrl+d")
    window.click("Real dice: Off")
    window.press("escape")
    assert not window.table.awaited


def test_the_referee_works_by_mouse_and_by_keyboard():
    window = window_at("action", (), size=(1280, 720))
    world, ambull = window.table.world, window.table.world.named("ambull-1")
    window.click("Menu")
    window.click("Referee")
    window.click_model(ambull)
    window.click_place(max(window.scene.panels.board.board.hexes("tunnel")))
    assert "A hostile cannot be put in a tunnel" in window.text and window.clipped == []
    window.press("escape")
    window.click_model(draik := world.named("draik"))
    grievous = world.get(draik, Wounds).grievous
    window.click("Grievous wounds: more")
    window.click("Set the wounds")
    assert world.get(draik, Wounds).grievous == grievous + 1 and "Referee: wounds set on Draik" in window.text

    window.press("right", "n", "n", "enter")
    model = window.scene.refereeing.model
    start = world.get(model, Position)
    window.press("right", "enter")
    assert world.get(model, Position) != start
    window.press("escape", "ctrl+z")
    assert world.get(model, Position) == start and window.ctx.decision.kind == "action"


def test_a_hand_is_hidden_while_the_rival_enters_a_roll():
    table = play_until(real("beastgrave", 1, (DICE,)), lambda it: it.awaited and it.awaited.kind == "attack")
    window = Driver(CATALOG, table, size=(800, 450))
    sitting = window.scene.sitting
    attacker = sitting.call.seat
    sitting._uncovered = attacker
    window.press("left")
    assert window.ctx.seat == attacker
    play_until(window.table, lambda it: it.awaited and it.awaited.kind == "defence")
    window.press("left")
    assert sitting.call.seat != attacker and window.ctx.seat is None


def test_one_roll_for_me_too_many_does_not_pick_up_the_ruler():
    table = play_until(real("delve"), lambda it: not it.awaited and it.pending.kind == "activate")
    window = Driver(CATALOG, table, size=(1280, 720))
    window.settle()
    window.press("r")
    assert "Measuring" not in window.text
    window.press("m")
    assert "Measuring" in window.text
