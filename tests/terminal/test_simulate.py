import os
import signal
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

import pytest

from ecs import saves, steps
from support import tiny
from support.tiny import GAME, PIG, pig
from systems.bots.players import play_out
from systems.terminal import batch
from systems.terminal.games import CATALOG
from systems.terminal.tally import wilson

ROOT = Path(__file__).parents[2]


def test_a_result_is_the_game_that_its_seed_and_players_give(on_pig, pig_file):
    report = on_pig("simulate", pig_file(), "--games", 3, "--seed", 10, "--json").json
    banks = 0
    for seed, result in zip((10, 11, 12), report["results"], strict=True):
        table = pig(seed, players=("greedy",))
        play_out(GAME, table)
        banks += table.world.applied["pig.bank"]
        assert result == {
            "seed": seed,
            "players": ["greedy", "greedy"],
            "winners": list(table.outcome.winners),
            "decisions": table.decisions,
            "digest": table.world.digest(),
            "ending": table.outcome.title,
        }
    assert report["rules"]["pig.bank"] == banks
    assert report["seconds"] >= 0


def test_jobs_and_saving_change_no_result(on_pig, pig_file, tmp_path):
    words = "simulate", pig_file(), "--games", 40, "--players", "greedy,random", "--swap", "--json"
    alone, shared = on_pig(*words).json, on_pig(*words, "--jobs", 2, "--save", tmp_path / "new" / "kept").json
    assert {**alone, "seconds": 0} == {**shared, "seconds": 0}
    for result in alone["results"][:3]:
        kept = PIG.load(tmp_path / "new" / "kept" / f"pig-{result['seed']}.hexfray")
        assert (kept.world.digest(), list(kept.players)) == (result["digest"], result["players"])


def test_swapping_rotates_the_seats_and_wins_follow_the_player(on_pig, pig_file):
    words = "simulate", pig_file(), "--games", 20, "--players", " Greedy, RANDOM", "--swap"
    report = on_pig(*words, "--json").json
    assert [result["players"][0] for result in report["results"]] == ["greedy", "random"] * 10
    wins = sum(result["players"][result["winners"][0]] == "greedy" for result in report["results"])
    low, high = wilson(wins, 20)
    rows = [line.split() for line in on_pig(*words).out.splitlines()]
    assert ["greedy", str(wins), f"{wins / 20:.1%}", f"{low:.1%}", "to", f"{high:.1%}"] in rows


@pytest.mark.parametrize(
    ("wins", "games", "interval"), [(50, 100, (0.4038, 0.5962)), (0, 10, (0, 0.2775)), (10, 10, (0.7225, 1))]
)
def test_the_confidence_interval_is_wilsons(wins, games, interval):
    assert wilson(wins, games) == pytest.approx(interval, abs=1e-4)


def test_a_setting_replaces_a_key_of_the_setup(on_pig, pig_file):
    changed = on_pig("simulate", pig_file(), "--set", "goal = 9", "--set", "banked=[5, 0]", "--json")
    written = on_pig("simulate", pig_file("setup = {goal = 9, banked = [5, 0]}"), "--json")
    assert changed.json["results"] == written.json["results"]
    assert "did you mean 'goal'" in on_pig("simulate", pig_file(), "--set", "gaol=9").refusal
    assert "unknown key 'decks'" in on_pig("simulate", pig_file(), "--decks", "starter").refusal


def test_a_save_is_played_on_with_its_own_dice_and_then_with_others(on_pig, tmp_path):
    table, path = pig(7, players=("greedy",)), tmp_path / "game.hexfray"
    play_out(GAME, table, 5)
    table.players = ("human", "greedy")
    saves.save(table, path)
    before = path.read_bytes()
    results = on_pig("simulate", path, "--games", 3, "--json").json["results"]
    table.players = ("greedy", "greedy")
    play_out(GAME, table)
    assert (results[0]["seed"], results[0]["digest"]) == (7, table.world.digest())
    assert len({result["digest"] for result in results}) == 3
    assert path.read_bytes() == before
    assert "setup is fixed" in on_pig("simulate", path, "--set", "goal=9").refusal


def turn_that_trips(world, seat):
    yield from tiny.turn(world, seat)
    if world.the(tiny.Scores).banked[seat] == 21:
        raise ZeroDivisionError("twenty-one")


def test_a_game_that_raises_is_reported_with_a_save_that_repeats_it(
    on_pig, pig_file, monkeypatch, hexfray_home
):
    monkeypatch.setitem(steps.STEPS, "pig.turn", turn_that_trips)
    ran = on_pig("simulate", pig_file(), "--games", 10, "--json")
    errors = ran.json["errors"]
    assert ran.code == 1
    assert 0 < len(errors) == 10 - len(ran.json["results"]) < 10
    assert f"seed {errors[0]['seed']} (greedy,greedy) raised ZeroDivisionError: twenty-one" in ran.err
    assert hexfray_home in Path(errors[0]["save"]).parents
    table = PIG.load(Path(errors[0]["save"]))
    with pytest.raises(ZeroDivisionError):
        play_out(GAME, table, 1)
    assert on_pig("simulate", errors[0]["save"]).code == 1


@pytest.mark.parametrize("games", [1, 3])
def test_a_game_that_raises_in_set_up_is_reported_with_its_seed(on_pig, pig_file, monkeypatch, games):
    monkeypatch.setitem(steps.STEPS, "pig.turn", lambda world, seat: 1 / 0)
    ran = on_pig("simulate", pig_file(), "--seed", 4, "--games", games, "--json")
    assert ran.code == 1
    assert [error["seed"] for error in ran.json["errors"]] == [4, 5, 6][:games]


def test_an_endless_game_is_an_error(on_pig, pig_file, monkeypatch):
    monkeypatch.setattr(batch, "MAX_DECISIONS", 50)
    ran = on_pig("simulate", pig_file("setup.goal = 99999"))
    assert ran.code == 1
    assert "has not ended after 50 decisions" in ran.err


def test_a_scenarios_id_cannot_lead_a_save_out_of_its_folder(on_pig, pig_file, tmp_path):
    on_pig("simulate", pig_file('id = "../up/[b]"'), "--save", tmp_path / "kept")
    assert [path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("*.hexfray")] == [
        "kept/up-b-0.hexfray"
    ]


def test_a_folder_that_cannot_hold_saves_is_refused(on_pig, pig_file):
    assert "it is a file" in on_pig("simulate", pig_file(), "--save", pig_file()).refusal


@pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")
@pytest.mark.parametrize("jobs", ["1", "2"])
def test_ctrl_c_prints_what_there_is_so_far(pig_file, tmp_path, jobs):
    program = "from support.tiny import PIG; from systems.terminal.cli import main; exit(main(catalog=PIG))"
    words = ["simulate", pig_file(), "--games", "1000000", "--jobs", jobs, "--save", tmp_path]
    with subprocess.Popen(
        [sys.executable, "-c", program, *words],
        env={**os.environ, "PYTHONPATH": os.pathsep.join([str(ROOT), str(ROOT / "tests")])},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as run:
        while run.poll() is None and not (tmp_path / "pig-40.hexfray").exists():
            time.sleep(0.01)
        os.killpg(run.pid, signal.SIGINT)
        out, err = run.communicate(timeout=60)
    assert run.returncode == 130
    assert "95% interval" in out
    assert err.startswith("hexfray: stopped after ")
    assert err.count("\n") == 1


def test_it_ends_with_who_did_the_damage(hexfray):
    words = "simulate", "beastgrave-tutorial", "--games", 2
    dealt = Counter()
    for seed in range(2):
        table = CATALOG.open("beastgrave-tutorial", seed, ["greedy"])
        play_out(CATALOG.game("underworlds"), table)
        for event in table.journal.events:
            if event.blow and event.blow.side >= 0:
                dealt[table.header.seats[event.blow.side], event.blow.source] += event.blow.damage
    sides = hexfray(*words, "--json").json["damage"]
    listed = {(side["name"], it["name"]): it["total"] for side in sides[:2] for it in side["sources"]}
    assert listed == dealt
    assert sum(side["share"] for side in sides) == pytest.approx(1, abs=1e-3)
    first, rows = sides[0], hexfray(*words).out.split("Who did the damage")[1].splitlines()
    assert rows[1].split()[-3:] == [str(first["total"]), f"{first['total'] / 2:.1f}", f"{first['share']:.1%}"]
