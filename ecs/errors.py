"""The errors that a player can cause, and that are shown without a traceback."""

import difflib
from collections.abc import Iterable
from pathlib import Path


class BadInput(Exception):
    """A file, name or option that cannot be used. Its text names the file, the place and the cause."""

    def __init__(self, cause: str, file: Path | str | None = None, place: str = "") -> None:
        super().__init__(cause, file, place)
        self.cause = cause
        self.file = file
        self.place = place

    def __str__(self) -> str:
        return ": ".join(str(part) for part in (self.file, self.place, self.cause) if part)


class IllegalAnswer(Exception):
    """An answer that the rules refuse. Its text is the reason, and the game is unchanged."""


def suggestion(word: str, known: Iterable[str]) -> str:
    """ "; did you mean 'x'?", or nothing if no known word is close."""
    spellings = {name.lower(): name for name in known}
    close = difflib.get_close_matches(word[:100].lower(), spellings, n=1)
    return f"; did you mean {spellings[close[0]]!r}?" if close else ""
