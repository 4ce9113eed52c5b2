import json
from typing import NamedTuple

import pytest

from support.tiny import PIG
from systems.terminal.cli import main


class Ran(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def refusal(self):
        """The one line that bad input gets."""
        assert (self.code, self.out, self.err.count("\n")) == (2, "", 1), self
        return self.err


@pytest.fixture
def hexfray(capsys):
    """Runs a command in this process."""

    def run(*words, catalog=None):
        code = main([str(word) for word in words], catalog)
        return Ran(code, *capsys.readouterr())

    return run


@pytest.fixture
def on_pig(hexfray):
    return lambda *words: hexfray(*words, catalog=PIG)


@pytest.fixture
def pig_file(tmp_path):
    def write(more="", name="pig.toml", title="Pig"):
        path = tmp_path / name
        path.write_text(f'game = "pig"\ntitle = "{title}"\n{more}', encoding="utf-8")
        return path

    return write
