import json

import pytest

from systems.terminal.cli import main


@pytest.fixture
def put(hexfray_home):
    """Writes a file in the user's folder."""

    def write(name, text):
        (path := hexfray_home / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    return write


@pytest.fixture
def run(capsys):
    """Runs a command in this process, and gives its exit code, its output and its warnings."""

    def command(*words):
        code = main([str(word) for word in words])
        out, err = capsys.readouterr()
        return code, json.loads(out) if "--json" in words and out else out, err

    return command
