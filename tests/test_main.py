"""Start-up, with a real environment in a temporary folder but with pip's work acted out."""

import shutil
import sys
import venv

import pytest

import main

WANTED = ["esper>=3.9,<4", "pygame-ce>=2.5.5", "font-source-sans-pro"]


def record(folder, *packages):
    for package in packages:
        (folder / f"{package}.dist-info").mkdir()


@pytest.mark.parametrize(
    ("esper", "met"), [("3.9", True), ("3.10.1", True), ("3.8", False), ("4.0", False), ("4", False)]
)
def test_an_installed_version_is_compared_by_its_numbers(tmp_path, esper, met):
    record(tmp_path, f"Esper-{esper}", "pygame_ce-2.5.5")
    assert main.unmet(WANTED, ["nowhere", str(tmp_path)]) == [*WANTED[: not met], "font-source-sans-pro"]


def test_a_python_that_has_the_libraries_needs_no_environment(monkeypatch):
    monkeypatch.setattr(main, "_prepare", lambda wanted: pytest.fail("nothing should be built"))
    assert main.unmet(main.requirements("dev"), sys.path) == []
    main.ensure_libraries("main.py", "dev")


@pytest.fixture
def done(tmp_path, monkeypatch):
    """What start-up did, in order."""
    steps, folder = [], tmp_path / ".venv"
    monkeypatch.setattr(main, "PYTHON", folder / main.PYTHON.relative_to(main.VENV))
    monkeypatch.setattr(main, "UNFINISHED", folder / main.UNFINISHED.name)
    monkeypatch.setattr(main, "VENV", folder)

    def make(command, **streams):
        steps.append("build")
        venv.create(command[-1], symlinks=sys.platform != "win32")
        return 0

    def install(wanted):
        steps.append("install")
        record(
            next(folder.rglob("site-packages")), "esper-3.9", "pygame_ce-2.5.8", "font_source_sans_pro-0.0.1"
        )
        main.UNFINISHED.unlink(missing_ok=True)

    monkeypatch.setattr(main.subprocess, "call", make)
    monkeypatch.setattr(main, "_install", install)
    return steps


def test_the_first_run_builds_and_says_so_and_the_second_is_silent(done, capsys):
    main._prepare(WANTED)
    assert "first run: installing" in capsys.readouterr().err
    main._prepare(WANTED)
    assert (done, tuple(capsys.readouterr())) == (["build", "install"], ("", ""))


@pytest.mark.parametrize(
    ("spoil", "repair"),
    [
        (lambda: main.UNFINISHED.touch(), ["build", "install"]),
        (lambda: main.PYTHON.unlink(), ["build", "install"]),
        (lambda: [shutil.rmtree(it) for it in list(main.VENV.rglob("*.dist-info"))], ["install"]),
    ],
    ids=["half built", "its python is gone", "outdated"],
)
def test_a_spoilt_environment_is_repaired(done, spoil, repair):
    main._prepare(WANTED)
    spoil()
    main._prepare(WANTED)
    assert done[2:] == repair


def test_an_installation_that_leaves_a_library_out_stops_with_a_message(done, monkeypatch, capsys):
    monkeypatch.setattr(main, "requirements", lambda extra: ["esper>=99"])
    with pytest.raises(SystemExit, match="2"):
        main.ensure_libraries("main.py")
    assert "cannot start: pip did not put esper>=99" in capsys.readouterr().err
