"""Where the window keeps games: an autosave for each, and copies that players have named."""

import contextlib
import re
import secrets
import time
from functools import cached_property
from pathlib import Path

from ecs import saves
from ecs.errors import BadInput
from ecs.files import delete, names_a_device
from ecs.home import home
from ecs.table import Table


def folder() -> Path:
    return home() / "saves"


def file_stem(name: str) -> str:
    """Any text as a file name that is safe on every system."""
    stem = re.sub(r"[^\w,'()+-]+", " ", name)[:50].strip() or "game"
    return f"{stem} game" if names_a_device(stem) else stem


def named_path(name: str) -> Path:
    return folder() / "named" / (file_stem(name) + saves.SUFFIX)


def fresh_path(table: Table) -> Path:
    stem = f"{file_stem(table.header.scenario)}-{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(3)}"
    return folder() / (stem + saves.SUFFIX)


def is_named(path: Path) -> bool:
    return path.resolve().parent == (folder() / "named").resolve()


class Autosave:
    """Follows one game. If anything else writes to its file, it leaves that file alone and starts another."""

    def __init__(self, table: Table, path: Path | None) -> None:
        self.table, self._opened = table, path
        self._file = saves.SaveFile(table, fresh_path(table) if path is None or is_named(path) else path)
        self._seen = _stamp(self.path)
        _sweep_drafts()
        self.failure = ""
        """Why the last write failed, if it did."""

    @property
    def path(self) -> Path:
        return self._file.path

    def latest(self) -> bytes:
        """The game at its last decision, whether or not the disk has it. May raise `OSError`."""
        return self._file.latest or (self._opened or self.path).read_bytes()

    def write(self, status: str) -> str:
        """Returns anything new that the players should be told."""
        news = ""
        if _stamp(self.path) not in (self._seen, None):
            self._file = saves.SaveFile(self.table, fresh_path(self.table))
            news = "Another window has played on in this save, so this game is now kept in a new one."
        try:
            self._file.write(status)
        except OSError as error:
            if not self.failure:
                news = f"The game could not be saved in {self.path.parent}: {error.strerror}. Play goes on."
            self.failure = error.strerror or str(error)
        else:
            news = "The game is being saved again." if self.failure else news
            self.failure = ""
        self._seen = _stamp(self.path)
        return news


def _sweep_drafts() -> None:
    """Delete what writes that were killed have left. A recent draft may be another window's."""
    with contextlib.suppress(OSError):
        for draft in folder().glob(f".*{saves.SUFFIX}*.part"):
            if draft.stat().st_mtime < time.time() - 3600:
                draft.unlink()


def _stamp(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_size, status.st_mtime_ns


class Shelved:
    """A save in the user's folder. It is read only when its summary is wanted."""

    def __init__(self, path: Path, changed: float) -> None:
        self.path, self.changed, self.named = path, changed, is_named(path)

    @cached_property
    def summary(self) -> saves.Summary | BadInput:
        try:
            return saves.summary(self.path)
        except BadInput as error:
            with contextlib.suppress(BadInput):
                return saves.summary(saves.previous(self.path))
            return error

    @property
    def title(self) -> str:
        summary = self.summary
        return self.path.stem if self.named or isinstance(summary, BadInput) else summary.header.title

    @property
    def played(self) -> bool:
        """A person has a seat in it; otherwise it was only watched."""
        return isinstance(self.summary, saves.Summary) and "human" in self.summary.players

    def delete(self) -> None:
        delete(self.path)
        delete(saves.previous(self.path))


def shelved() -> list[Shelved]:
    """Newest first."""
    found = []
    with contextlib.suppress(OSError):
        for path in folder().rglob(f"*{saves.SUFFIX}"):
            if stamp := _stamp(path):
                found.append(Shelved(path, stamp[1] / 1e9))
    return sorted(found, key=lambda save: -save.changed)


def to_continue(*, played: bool = False) -> Shelved | None:
    """The latest unfinished game. With `played`, the latest in which a person has a seat."""
    for save in shelved()[:30]:
        summary = None if save.named else save.summary
        if isinstance(summary, saves.Summary) and not summary.over and (save.played or not played):
            return save
    return None
