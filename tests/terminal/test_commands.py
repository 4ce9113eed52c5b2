import json
import os
import subprocess
import sys
from pathlib import Path

import pygame
import pytest

import maps
from ecs import saves
from ecs.components import Model, Position
from support.tiny import pig
from systems.terminal import bench
from systems.terminal.games import CATALOG
from systems.window import app
from systems.window.tiled_picture import draw_bare

MAIN = Path(__file__).parents[2] / "main.py"
SMALL_MAP = Path(__file__).parents[1] / "maps" / "samples" / "layer_order.tmx"
BASTION = maps.map_path("blackstone/bastion")


def test_list_names_every_scenario(hexfray):
    listed = hexfray("list", "--json").json
    assert [entry["id"] for entry in listed] == [scenario.id for scenario in CATALOG.scenarios()]
    assert all({"id", "game", "title", "seats"} <= entry.keys() for entry in listed)
    text = hexfray("list").out
    assert "ambull-skirmish" in text
    assert all(entry["id"] in text and entry["title"] in text for entry in listed)


def test_rules_prints_the_whole_reference_with_its_house_rulings(hexfray):
    printed = {it["id"]: (it["title"], it["text"], it["origin"]) for it in hexfray("rules", "--json").json}
    assert printed == {
        key: (rule.title, rule.full_text, rule.origin) for key, rule in CATALOG.rules().items()
    }


def test_rules_finds_a_word_in_any_case_and_puts_the_rule_of_that_name_first(hexfray):
    found = hexfray("rules", " OverWatch", "--json").json
    assert found[0]["title"] == "Overwatch"
    assert 1 < len(found) < len(CATALOG.rules())
    assert all("overwatch" in json.dumps(entry).lower() for entry in found)
    assert hexfray("rules", "overwotch", "--json").json == []
    assert "did you mean 'overwatch'" in hexfray("rules", "overwotch").err
    assert hexfray("rules", "overwotch").out == hexfray("rules", "overwatch").out


def test_the_odds_of_the_best_of_two_dice(hexfray):
    """A d8 has four failures, two successes and two critical successes."""
    expected = {"fail": 16 / 64, "success": 20 / 64, "critical": 28 / 64}
    assert hexfray("odds", "blackstone", "--dice", "d8,d8", "--json").json == expected
    assert hexfray("odds", "--json", "Blackstone", "--dice", " D8, d8").json == expected
    assert "44%  7/16" in hexfray("odds", "blackstone", "--dice", "d8,d8").out


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("simulat", "did you mean 'simulate'?"),
        ("simulate", "required: GAME"),
        ("simulate ambul-skirmish", "did you mean 'ambull-skirmish'?"),
        ("simulate ambull-skirmish --games 0", "not a whole number from 1"),
        ("simulate ambull-skirmish --seed x", "not a whole number"),
        ("simulate ambull-skirmish --gam 2", "unrecognized"),
        ("simulate ambull-skirmish --players human", "only bots"),
        ("simulate ambull-skirmish --players oracle", "no player 'oracle'"),
        ("simulate ambull-skirmish --players " + "random," * 8 + "random", "seats"),
        ("simulate ambull-skirmish --set depth", "not KEY=VALUE"),
        ("simulate " + "x" * 5000, "no scenario or file"),
        ("play nothing.toml", "cannot be read"),
        ("play cave.tmx", "no such file"),
        ("watch ambull-skirmish --speed 3", "invalid choice"),
        ("replay nothing.hexfray", "cannot be read"),
        ("odds chess", "no odds for 'chess'"),
        ("odds blackstone", "--dice"),
        ("odds blackstone --dice d7", "d7"),
        ("odds blackstone --dice " + "d8," * 5000 + "d8", "dice"),
        ("render ambull-skirmish -o out.jpg", ".png"),
        ("render ambull-skirmish --bare -o out.png", "Tiled map"),
        ("render nothing.tmx -o out.png", "nothing.tmx"),
        ("bench nothing", "no scenario"),
    ],
    ids=lambda text: text[:50],
)
def test_bad_input_gets_one_line_and_changes_no_file(
    hexfray, words, message, tmp_path, hexfray_home, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    assert message in hexfray(*words.split()).refusal
    assert not list(tmp_path.iterdir())
    assert not hexfray_home.exists()


@pytest.mark.parametrize("command", ["check", "simulate"])
def test_a_users_text_is_neither_markup_nor_control_codes(on_pig, pig_file, command):
    ran = on_pig(command, pig_file(title=r"[red]Zoë[/b] :pig: \u001b[2J\u202e\nend"))
    assert r"[red]Zoë[/b] :pig: \x1b[2J\u202e end" in ran.out
    assert r"\x1b[2J" in on_pig(command, "\x1b[2J\n.toml").refusal


@pytest.fixture
def opened(monkeypatch):
    """The table and the settings that the window is opened with."""
    calls = []
    monkeypatch.setattr(app, "run", lambda catalog, table, **how: calls.append((table, how)))
    return calls


def test_no_command_opens_the_menu(on_pig, opened):
    assert on_pig().code == 0
    assert opened == [(None, {})]


def test_play_seats_people_and_watch_seats_bots(on_pig, pig_file, opened):
    on_pig("play", pig_file(), "--seed", 5)
    on_pig("play", pig_file(), "--players", "human,random")
    on_pig("watch", pig_file(), "--speed", "max", "--exit-at-end")
    assert [table.players for table, _ in opened] == [("human",) * 2, ("human", "random"), ("greedy",) * 2]
    assert opened[0][0].seed == 5
    assert opened[2][1] == {"speed": "max", "watching": True, "exit_at_end": True}


def test_only_play_writes_back_to_a_save(on_pig, opened, tmp_path):
    path = tmp_path / "game.hexfray"
    saves.save(pig(9, players=("human", "random")), path)
    for command in ("play", "watch", "replay"):
        on_pig(command, path)
    assert [(table.seed, table.players[0], how.get("save_path")) for table, how in opened] == [
        (9, "human", path),
        (9, "greedy", None),
        (9, "human", None),
    ]
    assert opened[2][1] == {"replay": True}


def test_render_bare_writes_the_maps_own_pixels(hexfray, tmp_path):
    assert hexfray("render", SMALL_MAP, "--bare", "-o", tmp_path / "new" / "map.png").code == 0
    written = pygame.image.load(tmp_path / "new" / "map.png")
    assert pygame.image.tobytes(written, "RGBA") == pygame.image.tobytes(draw_bare(SMALL_MAP), "RGBA")


@pytest.mark.parametrize("name", [BASTION, "ambull-skirmish"], ids=["map", "scenario"])
def test_render_draws_a_picture(hexfray, tmp_path, name):
    assert hexfray("render", name, "-o", tmp_path / "out.png").code == 0
    small = pygame.transform.scale(pygame.image.load(tmp_path / "out.png"), (40, 40))
    assert len({tuple(small.get_at((x, y))) for x in range(40) for y in range(40)}) > 100


def test_render_sets_up_a_game_that_begins_with_an_empty_table(hexfray, tmp_path, monkeypatch):
    drawn = []
    monkeypatch.setattr(
        app, "picture_of", lambda catalog, table: drawn.append(table) or pygame.Surface((1, 1))
    )
    hexfray("render", "beastgrave", "-o", tmp_path / "out.png")
    hexfray("render", "ambull-skirmish", "-o", tmp_path / "out.png")
    assert all(drawn[0].world.has(entity, Position) for entity, _ in drawn[0].world.all(Model))
    assert drawn[1].decisions == 0


def run_main(*words, options=(), **environment):
    command = [sys.executable, *options, MAIN, *words]
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("PYGAME")}
    return subprocess.run(command, env=inherited | environment, capture_output=True, text=True, check=True)


def test_help_needs_no_library_at_all():
    assert "simulate" in run_main("--help", options=["-S"]).stdout


def test_signs_that_an_encoding_lacks_are_written_in_ascii():
    said = run_main("rules", "warcry", "climbing", PYTHONIOENCODING="ascii").stdout
    assert '1/2" of it' in said and "?" not in said


def test_a_reader_that_leaves_early_is_no_error():
    command = [sys.executable, MAIN, "rules", "warcry"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as run:
        run.stdout.close()
        assert (run.stderr.read(), run.wait()) == (b"", 0)


def test_stdout_is_only_json_even_when_pygame_is_imported(hexfray):
    ran = run_main("check", BASTION, "--json")
    assert (json.loads(ran.stdout), ran.stderr) == (hexfray("check", BASTION, "--json").json, "")


def test_the_large_map_of_bench_has_ten_times_the_hexes_and_models(hexfray_home):
    hexfray_home.mkdir()
    sizes = bench.growth._measure(CATALOG, 0, hexfray_home)
    assert [(it["hexes"], it["models"]) for it in sizes.values()] == [(50, 10), (500, 100)]
    assert all(it["load_ms"] > 0 and it["decision_ms"] > 0 for it in sizes.values())


def test_bench_gives_every_figure_beside_its_baseline(on_pig, pig_file, monkeypatch, capsys, hexfray_home):
    """Only that they are measured, and never how fast."""
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    monkeypatch.setattr(bench, "QUICK_SECONDS", 0.02)
    monkeypatch.setattr(bench.peer, "measure", lambda seconds: {"decisions_per_second": 100, "copy_us": 50})
    figures = on_pig("bench", pig_file("setup.goal = 200"), "--quick", "--json").json
    play, frames = figures["scenarios"]["pig"], figures["windows"]["pig"]["frames"]
    assert frames.keys() == {"hovering", "panning", "animating"}
    assert all(min(part.values()) > 0 for part in (play, figures["launch"], *frames.values()))
    assert not hexfray_home.exists()
    bench.say_report(figures)
    assert f"({play['copy_us'] / 50:.2f}×)" in capsys.readouterr().out
