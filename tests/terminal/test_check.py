import shutil

import pytest

import maps
from ecs import saves
from support.tiny import pig

SITUATION = """
answers = ["roll", "bank"]
dice.pig = [3, 4, 2, 6]
[expect]
pending = "dare"
seat = 1
dice_left = 1
winners = "undecided"
rules."pig.roll" = 3
legal = ["bank"]
illegal = ["fold", 1.5]
banked = [7, 0]
"""


def test_scenarios_that_mean_the_same_print_the_same(on_pig, pig_file, tmp_path):
    other = tmp_path / "OTHER.TOML"
    other.write_text(pig_file().read_text("utf-8").replace("\n", " \r\n"), encoding="utf-16", newline="")
    ran = on_pig("check", pig_file(), "--json")
    assert (ran.code, ran.json["kind"], ran.json["facts"]) == (0, "scenario", {"banked": [0, 0]})
    assert on_pig("check", other, "--json") == ran


def test_a_situation_whose_expectations_are_met_passes(on_pig, pig_file):
    ran = on_pig("check", pig_file(SITUATION), "--json")
    assert (ran.code, ran.json["kind"], ran.json["failures"]) == (0, "situation", [])


@pytest.mark.parametrize(
    ("right", "wrong", "failure"),
    [
        ("[7, 0]", "[8, 0]", "banked: expected [8, 0], found [7, 0]"),
        ("banked", "bankd", "bankd: there is no such fact; did you mean 'banked'?"),
        ('"pig.roll" = 3', '"pig.roll" = 2', "rules.pig.roll: expected 2, found 3"),
        ('legal = ["bank"]', 'legal = ["fold"]', "'fold' should be legal: That is not one of the choices"),
        ('["fold", 1.5]', '["roll"]', "'roll' should be illegal"),
    ],
)
def test_a_failed_expectation_is_named_and_exits_with_1(on_pig, pig_file, right, wrong, failure):
    ran = on_pig("check", pig_file(SITUATION.replace(right, wrong)))
    assert ran.code == 1
    assert f"FAILED {failure}" in ran.out


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ('answers = ["roll", "fold"]\ndice.pig = [2, 2]', "answers.2: 'fold' was refused"),
        ('answers = ["roll"]\ndice.pig = [2, 9]', "dice.pig: 9 does not fit"),
        ("expect.legal = 3", "expect.legal: expected 'array'"),
        ("anwsers = []", "did you mean 'answers'?"),
        ('setup.goal = "many"', "setup.goal: expected 'int'"),
        ("[setup", "not valid TOML"),
    ],
)
def test_a_faulty_scenario_is_bad_input(on_pig, pig_file, more, message):
    refusal = on_pig("check", pig_file(more), "--json").refusal
    assert "pig.toml" in refusal
    assert message in refusal


def test_a_save_is_described_without_its_path_even_when_its_previous_copy_is_opened(on_pig, tmp_path):
    table, path = pig(3), tmp_path / "evening.hexfray"
    for _ in range(2):
        saves.save(table, path)
    whole = on_pig("check", path, "--json").json
    assert (whole["kind"], whole["seed"], whole["digest"]) == ("save", 3, table.world.digest())
    assert on_pig("check", saves.previous(path), "--json").json == whole
    path.write_text("spoilt", "utf-8")
    recovered = on_pig("check", path, "--json")
    assert recovered.json == {**whole, "recovered": True}
    assert "previous copy" in recovered.err
    saves.previous(path).unlink()
    assert "damaged" in on_pig("check", path).refusal


@pytest.mark.parametrize("name", {name.split("/")[0]: name for name in maps.map_names()}.values())
def test_no_game_refuses_another_games_map(hexfray, name):
    ran = hexfray("check", maps.map_path(name))
    assert (ran.code, ran.err) == (0, "")


def test_a_map_prints_the_same_wherever_it_is(hexfray, on_pig, tmp_path):
    original = maps.map_path("blackstone/bastion")
    shutil.copytree(maps.TILESETS, tmp_path / "tilesets")
    (tmp_path / "mine").mkdir()
    copy = shutil.copy(original, tmp_path / "mine" / "fort.tmx")
    for run in (hexfray, on_pig):
        ran = run("check", original, "--json")
        assert (ran.code, ran.json["kind"]) == (0, "map")
        assert run("check", copy, "--json") == ran


@pytest.mark.parametrize(
    "name", ["empty.tmx", "empty.json", "empty.toml", "empty.png", "empty.hexfray", "empty"]
)
def test_an_empty_or_missing_file_of_any_kind_is_bad_input(hexfray, tmp_path, name):
    assert name in hexfray("check", tmp_path / name).refusal
    (tmp_path / name).touch()
    assert name in hexfray("check", tmp_path / name).refusal
