"""The user's own folder: saves, settings and content."""

import os
from pathlib import Path

import platformdirs


def home() -> Path:
    """`HEXFRAY_HOME`, or the platform's place for a program's data. It may not exist yet."""
    chosen = os.environ.get("HEXFRAY_HOME")
    return Path(chosen).expanduser() if chosen else platformdirs.user_data_path("hexfray", appauthor=False)
