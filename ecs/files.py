"""Reading a file that anybody may have named."""

import stat
from pathlib import Path

from ecs.errors import BadInput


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
