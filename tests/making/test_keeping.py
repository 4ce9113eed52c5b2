import json
import shutil
import sys
from pathlib import Path

import pytest

from ecs import files
from ecs.components import Model
from support import fuzz, kills
from support.tiny import PIG, pig
from systems.bots.players import play_out
from systems.terminal.games import CATALOG
from systems.window.settings import SettingsFile
from systems.window.shelf import Autosave, file_stem

FORMAT_1 = Path(__file__).parent.parent / "fixtures" / "format-1"


@pytest.mark.parametrize(
    ("name", "expected"), json.loads((FORMAT_1 / "expected.json").read_text("utf-8")).items()
)
def test_a_save_of_format_1_opens_where_it_was_and_plays_on(name, expected):
    table, game = CATALOG.load(FORMAT_1 / f"{name}.hexfray"), CATALOG.game(name)
    assert (table.header.scenario, len(table.journal.records)) == (expected["scenario"], expected["steps"])
    assert [model.key for _, model in table.world.all(Model)] == expected["models"]
    assert table.players[:2] == ("human", "greedy")
    CATALOG.seat(table, ["random"])
    play_out(game, table, 30)
    assert len(table.journal.records) > expected["steps"]


def test_a_file_is_replaced_although_a_virus_scanner_has_it_open_for_a_moment(tmp_path, monkeypatch):
    path = tmp_path / "game.hexfray"
    path.write_bytes(b"old")
    refusals, replace = [PermissionError()] * 2, Path.replace

    def as_on_windows(draft, target):
        if refusals:
            raise refusals.pop()
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", as_on_windows)
    monkeypatch.setattr(files, "_PAUSES", (0, 0, 0))
    files.write_whole(path, b"new")
    assert [it.read_bytes() for it in tmp_path.iterdir()] == [b"new"]


@pytest.mark.parametrize(
    ("name", "stem"), [("NUL.", "NUL game"), ("com¹", "com¹ game"), ('a:b*c?"d"<e>|f\\g ', "a b c d e f g")]
)
def test_a_save_takes_a_name_that_windows_allows(name, stem):
    assert file_stem(name) == stem


def test_settings_of_format_1_are_read(hexfray_home):
    hexfray_home.mkdir()
    shutil.copy(FORMAT_1 / "settings.json", hexfray_home)
    settings, game = SettingsFile().settings, CATALOG.game("blackstone")
    assert (settings.scale, settings.speed, settings.size, settings.muted) == (125, "2", (1280, 720), True)
    assert settings.automatic(game, "overwatch")
    assert settings.options(game, CATALOG.scenario("ambull-quest")) == {"facility_complete": True}


@pytest.mark.skipif(sys.platform != "linux", reason="it forks, which Windows cannot and macOS cannot safely")
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_killed_game_reopens_at_the_last_decision_or_the_one_before():
    assert kills.kill_often(5, 1, ["beastgrave"]).total() == 5


@pytest.mark.parametrize(("kind", "cases"), [("content", 8), ("scenario", 10), ("save", 10), ("link", 200)])
def test_a_fuzzed_file_is_refused_or_plays_on(kind, cases):
    """What a seed gives changes with the content, so it goes on until both results have been seen."""
    results = set()
    for seed in range(cases + 50):
        results.add(fuzz.accepted(kind, seed, 5))
        if seed + 1 >= cases and len(results) == 2:
            break
    assert results == {True, False}


def test_a_disk_that_fills_in_mid_write_is_reported_and_the_earlier_save_stands():
    """The system's limit on a file's size cuts a write short, as a full disk does."""
    resource = pytest.importorskip("resource")
    table, limits = pig(goal=1000), resource.getrlimit(resource.RLIMIT_FSIZE)
    autosave, news = Autosave(table, None), []
    autosave.write("")
    before = kills.position(table)
    resource.setrlimit(resource.RLIMIT_FSIZE, (autosave.path.stat().st_size + 20, limits[1]))
    try:
        for _ in range(20):
            play_out(PIG.game("pig"), table, 1)
            news.append(autosave.write(""))
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert ["Play goes on" in told for told in news if told] == [True]
    assert kills.position(PIG.load(autosave.path)) == before
    assert autosave.write("") == "The game is being saved again."
    assert kills.position(PIG.load(autosave.path)) == kills.position(table)
