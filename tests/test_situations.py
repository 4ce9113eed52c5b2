"""Runs every situation file as `hexfray check` does. `pytest -k NAME` picks one by its file's name."""

from pathlib import Path

import pytest

from assets.scenarios import read_scenario
from systems import situations
from systems.terminal.games import CATALOG

FOLDER = Path(__file__).parent / "situations"


@pytest.mark.parametrize(
    "path",
    sorted(FOLDER.rglob("*.toml")),
    ids=lambda path: path.relative_to(FOLDER).with_suffix("").as_posix(),
)
def test_situation(path):
    scenario = read_scenario(path)
    assert scenario.expect, "a situation that expects nothing tests nothing"
    failures = situations.failures(CATALOG, scenario, situations.play(CATALOG, scenario))
    assert not failures, "\n".join([scenario.title, *failures])
