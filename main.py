"""Starts Hexfray from a checkout. If its libraries are not installed, it first builds `.venv` with them.

Until they are, only the standard library can be used, and the Python may be too old for the rest of the code.
"""

from __future__ import annotations

import contextlib
import os
import re
import shutil
import signal
import subprocess
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
UNFINISHED = VENV / "hexfray-unfinished"
"""Is there for as long as an installation is under way, so that one that was cut short is noticed."""

OLDEST_PYTHON = (3, 11)


class SetUpFailed(Exception):
    """Its text says what to do about it."""


def requirements(extra: str = "") -> list[str]:
    import tomllib

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    return [*project["dependencies"], *(project["optional-dependencies"][extra] if extra else ())]


def unmet(wanted: Iterable[str], folders: Iterable[str]) -> list[str]:
    """The requirements, such as `esper>=3.9,<4`, that the packages in these folders do not meet."""
    installed: dict[str, tuple[int, ...]] = {}
    for folder in folders:
        with contextlib.suppress(OSError):
            for record in Path(folder).glob("*-*.*-info"):
                name, version = record.stem.split("-")[:2]
                installed.setdefault(_plain_name(name), _numbers(version))
    return [requirement for requirement in wanted if not _is_met(requirement, installed)]


def _is_met(requirement: str, installed: dict[str, tuple[int, ...]]) -> bool:
    version = installed.get(_plain_name(re.split(r"[^\w.-]", requirement)[0]))
    return version is not None and all(
        (version < _numbers(bound)) == (sign == "<")
        for sign, bound in re.findall(r"(>=|<)\s*([\d.]+)", requirement)
    )


def _plain_name(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()


def _numbers(version: str) -> tuple[int, ...]:
    return (*map(int, re.findall(r"\d+", version)), 0, 0, 0, 0)[:4]


def ensure_libraries(script: str, extra: str = "") -> None:
    """Return if this Python has the libraries. Otherwise run `script` again in `.venv`, built if need be."""
    try:
        if sys.version_info < OLDEST_PYTHON:
            raise SetUpFailed(f"it needs Python 3.11 or later, and this is {sys.version.split()[0]}")
        wanted, inside = requirements(extra), Path(sys.prefix).resolve() == VENV.resolve()
        if not unmet(wanted, sys.path) and not (inside and UNFINISHED.exists()):
            return
        with _one_at_a_time():
            _prepare(wanted)
    except (SetUpFailed, OSError) as error:
        _tell(f"cannot start: {error}")
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
    if inside:
        # An unsuitable version of a library on it would otherwise be found again for ever.
        os.environ.pop("PYTHONPATH", None)
    command = [str(PYTHON), script, *sys.argv[1:]]
    if os.name == "nt":
        # Ctrl-C reaches both processes. The game needs time to close, and this one would kill it.
        signal.signal(signal.SIGINT, lambda number, frame: None)
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


def _prepare(wanted: Sequence[str]) -> None:
    packages = None if UNFINISHED.exists() else _package_folders()
    if packages is None:
        _build()
    elif missing := unmet(wanted, packages):
        _tell(f"updating {VENV} with {', '.join(missing)}")
    else:
        return
    _install(wanted)
    if missing := unmet(wanted, _package_folders() or ()):
        raise SetUpFailed(f"pip did not put {missing[0]} in {VENV}; check pip's own settings")
    _tell("ready")


def _package_folders() -> list[str] | None:
    """Where `.venv` looks for packages, if it has a Python that runs and is new enough."""
    probe = (
        "import sys; print(*sys.path, sep=chr(10)); "
        f"sys.exit(sys.prefix == sys.base_prefix or sys.version_info < {OLDEST_PYTHON})"
    )
    try:
        done = subprocess.run([PYTHON, "-I", "-X", "utf8", "-c", probe], capture_output=True, check=True)
    except (OSError, subprocess.CalledProcessError):
        return None
    return os.fsdecode(done.stdout).splitlines()


def _build() -> None:
    if VENV.is_symlink() or VENV.is_file():
        raise SetUpFailed(f"{VENV} is not a working environment; move it away and try again")
    if VENV.exists():
        _tell(f"{VENV} is unfinished or no longer runs, so it is being built again")
        shutil.rmtree(VENV)
    else:
        _tell(f"first run: installing the libraries into {VENV}, which takes about a minute")
    VENV.mkdir()
    UNFINISHED.touch()
    base = getattr(sys, "_base_executable", sys.executable)
    if subprocess.call([base, "-m", "venv", str(VENV)], stdout=sys.stderr):
        raise SetUpFailed(
            "Python could not make a virtual environment; on Debian or Ubuntu, install python3-venv"
        )


def _install(wanted: Sequence[str]) -> None:
    """Everything goes to stderr, since stdout may be promised to `--json`."""
    UNFINISHED.touch()
    if subprocess.run([PYTHON, "-c", "import pip"], capture_output=True).returncode:
        subprocess.run([PYTHON, "-m", "ensurepip"], capture_output=True)
    # Most of the libraries' modules are never imported, so compiling them all would only slow the first run.
    flags = ["--disable-pip-version-check", "--no-input", "--no-compile"]
    command = [str(PYTHON), "-m", "pip", "install", *flags, *wanted]
    said = []
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace"
    ) as pip:
        for line in pip.stdout or ():
            said.append(line)
            if fetching := re.match(r"Collecting ([\w.-]+)", line):
                print(f"  fetching {fetching[1]}", file=sys.stderr, flush=True)
            elif line.startswith("Installing collected"):
                print("  installing", file=sys.stderr, flush=True)
    if pip.returncode == 0 or not any(line.startswith("Installing collected") for line in said):
        UNFINISHED.unlink()
    if pip.returncode:
        sys.stderr.writelines(said[-8:])
        raise SetUpFailed(
            "pip could not install the libraries; check the network and the disk, and try again"
        )


@contextlib.contextmanager
def _one_at_a_time() -> Iterator[None]:
    """Two first runs at once must not build over each other."""
    with (ROOT / "main.py").open("rb") as lock:
        if sys.platform != "win32":
            import fcntl

            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                _tell(f"waiting for another Hexfray, which is preparing {VENV}")
                fcntl.flock(lock, fcntl.LOCK_EX)
            except OSError:
                _tell("this file system has no locks; start only one Hexfray until it is ready")
        yield


def _tell(text: str) -> None:
    print(f"hexfray: {text}", file=sys.stderr, flush=True)


if __name__ == "__main__":
    only_asking = {"-h", "--help", "--version"} & set(sys.argv) and "odds" not in sys.argv
    if not only_asking or sys.version_info < OLDEST_PYTHON:
        ensure_libraries(__file__)

    from systems.terminal.cli import main

    sys.exit(main())
