"""A fault in the user's own bot is reported as that bot's."""

import re
import shlex
from pathlib import Path

import pytest

from ecs import saves
from ecs.table import DICE
from support.tiny import PIG, pig
from systems.terminal.cli import main
from systems.window.driver import Driver


@pytest.fixture
def bot(tmp_path):
    def write(line):
        (path := tmp_path / "mine.py").write_text(
            f"import sys\ndef answer(world, decision, rng):\n    {line}\n"
        )
        return str(path)

    return write


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ("return 1 / 0", "line 3: ZeroDivisionError: division by zero"),
        ("return world.named('nobody')", "line 3: KeyError: 'nobody'"),
        ("sys.exit(4)", "line 3: SystemExit: 4"),
        ("return 'fly'", r"line 2: its answer 'fly' to '.*' is illegal: That is not one of the choices"),
        ("pass", r"line 2: its answer None to '.*' is illegal: An answer is made of whole numbers"),
    ],
)
def test_simulate_names_the_file_the_line_and_the_cause_and_how_to_repeat_it(bot, capsys, line, fault):
    (scenario := Path(name := bot(line)).with_suffix(".toml")).write_text('game = "pig"\ntitle = "Pig"')
    words = ["simulate", str(scenario), "--players", name]
    for _ in range(2):
        assert main(words, PIG) == 1
        *notices, warning = capsys.readouterr().err.splitlines()
        assert all(notice.startswith("hexfray: There is no player") for notice in notices)
        assert re.search(rf"stopped by your bot: .*mine\.py: {fault}", warning)
        words = shlex.split(warning.split("`")[1])[1:]


def test_the_save_of_a_fault_is_at_that_decision_in_a_game_with_real_dice(bot, capsys, tmp_path):
    table = pig()
    table.entering = frozenset({DICE})
    table.go_back(1)
    saves.save(table, start := tmp_path / "real.hexfray")
    main(["simulate", str(start), "--players", bot("return 1 / 0"), "--save", str(tmp_path / "kept")], PIG)
    (kept,) = (tmp_path / "kept").iterdir()
    assert PIG.load(kept).pending.kind != "chance"


def test_the_window_blames_the_bot_writes_no_report_and_offers_its_seat(bot, hexfray_home):
    window = Driver(PIG, pig(players=(bot("return 1 / 0"),)), size=(800, 450))
    assert "mine.py: line 3: ZeroDivisionError" in window.text and "of its own" not in window.text
    assert not (hexfray_home / "reports").exists()
    window.click("Take over the seat")
    assert window.ctx.decision is window.table.pending
