"""Reading, writing and deleting files that anybody may have named."""

import os
import re
import stat
import sys
import time
from pathlib import Path

from ecs.errors import BadInput

_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)[\d¹²³]", re.IGNORECASE)
_PAUSES = (0.01, 0.02, 0.04, 0.08, 0.16) if sys.platform == "win32" else ()
"""Windows cannot replace a file that is open, and virus scanners open each new one for a moment."""


def read_bytes(path: Path, limit: int, what: str) -> bytes:
    """Only an ordinary file is read, since a pipe or a device might never end."""
    try:
        found = path.stat()
        if not stat.S_ISREG(found.st_mode):
            raise BadInput("cannot be read: it is not a file", path)
        if found.st_size > limit:
            raise BadInput(f"{what} is at most {limit // 1_000_000} MB", path)
        return path.read_bytes()
    except OSError as error:
        raise BadInput(f"cannot be read: {error.strerror}", path) from error
    except ValueError as error:
        raise BadInput("cannot be read: no file can have this name", path) from error


def write_whole(path: Path, data: bytes) -> None:
    """Replace a file in one move, so that a crash or a full disk leaves the old one as it was."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        _replace(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def _replace(draft: Path, path: Path) -> None:
    for seconds in _PAUSES:
        try:
            draft.replace(path)
            return
        except PermissionError:
            time.sleep(seconds)
    draft.replace(path)


def keep(path: Path, data: bytes) -> None:
    """`write_whole` for something of the player's, who is told if it fails."""
    try:
        write_whole(path, data)
    except OSError as error:
        raise BadInput(f"cannot be written: {error.strerror}", path) from error


def unused_path(folder: Path, stem: str, suffix: str) -> Path:
    """The first of `stem`, `stem-2`, `stem-3`… that is free."""
    path, number = folder / f"{stem}{suffix}", 1
    while path.exists():
        number += 1
        path = folder / f"{stem}-{number}{suffix}"
    return path


def delete(path: Path) -> None:
    """A file that is already gone is no fault."""
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise BadInput(f"cannot be deleted: {error.strerror}", path) from error


def names_a_device(stem: str) -> bool:
    """Windows allows no file such a name, whatever its suffix."""
    return bool(_DEVICES.fullmatch(stem))
