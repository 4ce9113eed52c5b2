"""A short run of `support.window_monkey`."""

import pytest

from ecs.components import Model
from maps.mat_paths import SKY
from support.window_duel import DUEL
from support.window_monkey import DeadEnd, Monkey, check_for_dead_end, repeatable, unpainted
from systems.bots.players import let_answer
from systems.terminal.games import CATALOG
from systems.warcry.panels import picture
from systems.warcry.rules import field
from systems.window.dialogs import Dialog
from systems.window.driver import Driver
from systems.window.sitting import Sitting

OUTINGS = {
    "title": "TitleScene",
    "Load": "LoadScreen",
    "Your files": "OwnScreen",
    "Settings": "settings",
    "underworlds set-up": "SetupScreen",
    "Deck builder": "DeckBuilder",
    "Warband builder": "WarbandBuilder",
    "Set up your own table": "TableEditor",
    "underworlds replay": "ReplayScene",
    "underworlds luck": "luck chart",
    "blackstone referee": "blackstone referee",
    "ambull-skirmish in play": "blackstone",
    "beastgrave in play": "underworlds",
    "warcry-tutorial in play": "warcry tutorial",
}


def test_random_clicks_keys_and_resizes_break_nothing():
    with repeatable(1), unpainted():
        monkey = Monkey(Driver(CATALOG, size=(640, 360)), seed=1)
        for name in OUTINGS:
            monkey.outing(monkey.outings()[name], 8)
    assert set(OUTINGS.values()) <= monkey.events.keys()


def test_a_dialog_that_cannot_be_left_is_a_dead_end():
    window = Driver(DUEL, size=(320, 200))
    window.ui.open(Dialog("Trapped", "", (), dismissible=False))
    with pytest.raises(DeadEnd, match="title cannot be reached"):
        check_for_dead_end(window)


def test_a_game_that_takes_no_answer_is_a_dead_end(monkeypatch):
    window = Driver(CATALOG, CATALOG.open("beastgrave-tutorial", 1), size=(320, 200))
    monkeypatch.setattr(Sitting, "answer", lambda *_, **__: None)
    with pytest.raises(DeadEnd, match="cannot go on"), unpainted():
        check_for_dead_end(window)


@pytest.mark.parametrize("name", ["ambull-skirmish", "beastgrave-tutorial", "gnarlwood"])
def test_a_board_is_painted_in_a_window_of_a_few_pixels(name):
    window = Driver(CATALOG, CATALOG.open(name, 1), size=(40, 30))
    assert window.find("Board")


def test_terrain_smaller_than_a_pixel_is_painted():
    terrain = field.terrain(CATALOG.open("gnarlwood", 1).world)
    assert picture.paint(terrain, 0.5, (), SKY).size == (15, 11)


def test_a_replay_steps_back_past_the_arrival_of_the_model_that_is_pointed_at():
    table = CATALOG.open("ambull-expedition", 1)
    while table.pending.kind != "action":
        let_answer(CATALOG.game("blackstone"), table, "greedy")
    with unpainted():
        window = Driver(CATALOG, table, size=(640, 360), replay=True)
        scene, board = window.scene, window.scene.panels.board
        first = {entity for entity, _ in window.ctx.world.all(Model)}
        scene.playback.seek(len(table.journal.events))
        window.resize((640, 360))
        model = max(board.spots.keys() - first)
        window.point_at(board.spots[model][0])
        assert window.ui.tip_shown
        scene.moments = []
        window.press("shift+,")
    assert not window.ctx.world.has(model, Model)
