import shutil
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def scratch(tmp_path_factory):
    """A copy of the samples, where edited maps still find their tilesets and images."""
    return shutil.copytree(Path(__file__).parent / "samples", tmp_path_factory.mktemp("maps") / "samples")


@pytest.fixture
def edited(scratch):
    """Writes a map with each old text replaced by the new text that follows it."""

    def write(source, *changes):
        text = (scratch / source).read_text(encoding="utf-8")
        for old, new in zip(changes[::2], changes[1::2], strict=True):
            assert old in text
            text = text.replace(old, new, 1)
        path = scratch / "edited.map"
        path.write_text(text, encoding="utf-8")
        return path

    return write
