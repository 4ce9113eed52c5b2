"""Printing. Text may come from anybody's file, so it is never markup and never controls the terminal."""

import codecs
import errno
import io
import json
import os
import re
import shlex
import shutil
import sys
import textwrap
import unicodedata
from collections.abc import Iterable, Sequence

OK, FAILED, BAD_INPUT, INTERRUPTED = 0, 1, 2, 130
"""The exit codes."""

_LONGEST_MESSAGE = 1200
_IN_ASCII = str.maketrans(
    dict(zip("″“”‘’−–—·×µ", '"""\'\'----xu', strict=True))
    | {"…": "...", "→": "->", "¼": " 1/4", "½": " 1/2", "¾": " 3/4"}
)


def allow_any_encoding() -> None:
    """Write signs in ASCII where a stream lacks them, as a pipe on Windows lacks ″ and −."""
    codecs.register_error("hexfray", _stand_in)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="hexfray")


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    plain = error.object[error.start : error.end].translate(_IN_ASCII)
    return plain.encode("ascii", "replace").decode(), error.end


def reader_has_left(error: OSError) -> bool:
    """Whether it came of printing to a closed pipe. Windows says only "invalid argument", so there we try again."""
    if sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None:
        try:
            os.write(sys.stdout.fileno(), b"\n")
        except OSError:
            return True
    return isinstance(error, BrokenPipeError)


def command_line(words: Sequence[str]) -> str:
    """Quoted for this system's shell. On Windows, cmd knows only double quotes, and no file's name has one."""
    if sys.platform == "win32":
        return " ".join(word if re.fullmatch(r"[\w-]+", word) else f'"{word}"' for word in words)
    return shlex.join(words)


def inert(text: object) -> str:
    """One line, with every control or direction-changing character made a space or written as its escape."""
    return "".join(letter if letter.isprintable() else _shown(letter) for letter in str(text))


def _shown(letter: str) -> str:
    blank = letter in "\t\n\r" or unicodedata.category(letter) == "Zs"
    return " " if blank else ascii(letter)[1:-1]


def say(text: object = "") -> None:
    print(inert(text))


def warn(text: str) -> None:
    """One line on stderr. The middle of an endless one is left out, since the cause comes last."""
    if len(text) > _LONGEST_MESSAGE:
        text = f"{text[: _LONGEST_MESSAGE // 2]} … {text[-_LONGEST_MESSAGE // 2 :]}"
    print(f"hexfray: {inert(text)}", file=sys.stderr)


def say_json(value: object) -> None:
    """ASCII only, so that it is the same bytes in any locale."""
    json.dump(value, sys.stdout)
    print()


def say_paragraph(text: str, indent: str = "  ") -> None:
    width = max(40, min(shutil.get_terminal_size().columns, 100))
    print(textwrap.fill(inert(text), width, initial_indent=indent, subsequent_indent=indent))


def say_table(
    rows: Iterable[Sequence[object]], headings: Sequence[str] = (), right: Sequence[int] = ()
) -> None:
    """Columns that line up and are never cut short. `right` names those that hold numbers."""
    from rich.cells import cell_len
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    cells = [[inert(cell) for cell in row] for row in rows]
    table = Table(box=None, show_header=bool(headings), pad_edge=False)
    for index in range(len(headings or cells[0])):
        table.add_column(
            Text(headings[index] if headings else ""), justify="right" if index in right else "left"
        )
    for row in cells:
        table.add_row(*map(Text, row))
    room = sum(
        max(map(cell_len, column)) + 2 for column in zip(*cells, *filter(None, [headings]), strict=True)
    )
    console = Console(width=room)
    with console.capture() as captured:
        console.print(table)
    for line in captured.get().splitlines():
        print(line.rstrip())
