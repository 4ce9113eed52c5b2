"""Every test runs without a display or a sound card, in a home folder of its own."""

import os

import pytest
from hypothesis import HealthCheck, settings

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _home_for_wider_fixtures(tmp_path_factory):
    """Module and session fixtures are built before a test has its own home."""
    os.environ["HEXFRAY_HOME"] = str(tmp_path_factory.mktemp("homes", numbered=False) / "shared")


@pytest.fixture(autouse=True)
def hexfray_home(_home_for_wider_fixtures, tmp_path_factory, monkeypatch):
    """The folder for saves and settings. Like a new user's, it does not exist yet."""
    folder = tmp_path_factory.getbasetemp() / "homes" / os.urandom(6).hex()
    monkeypatch.setenv("HEXFRAY_HOME", str(folder))
    return folder
