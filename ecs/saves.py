"""Writing a game to a `.hexfray` file as it is played, and opening one again."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import msgspec

from ecs import save_format as form
from ecs.errors import BadInput
from ecs.files import read_bytes, write_whole
from ecs.table import Header, Table

SUFFIX = ".hexfray"
MAX_BYTES = 50_000_000
_LOOSE_BYTES = 200_000
_FIRST_COPY_BYTES = 16_000


def previous(path: Path) -> Path:
    """The copy that is kept whenever a save is replaced, to fall back on."""
    return path.with_name(path.name + ".previous")


class SaveFile:
    """Keeps one file up to date with one table. Call `write` after every decision; it may raise `OSError`."""

    def __init__(self, table: Table, path: Path) -> None:
        assert table.journal is not None, "a table without a journal cannot be saved"
        self.table, self.journal, self.path = table, table.journal, path
        self._packed = [form.encode(form.Opening(form.VERSION, table.header))]
        self._loose: list[bytes] = []
        self._now = b""
        self._written: list[object] = []
        self._size = self._packed_size = self._copied_size = 0
        self._trusted = False

    @property
    def latest(self) -> bytes:
        """The whole save as of the last `write`, even if that failed. Empty before the first."""
        return self._now and b"".join((*self._packed, *self._loose, self._now))

    def write(self, status: str = "") -> None:
        """Append what is new. The first write, and one in every 200 kB, compacts the file instead."""
        lines = self._new_lines()
        self._loose += lines
        table, steps = self.table, len(self.journal.records)
        over, asking = table.pending is None, tuple(sorted(table.asking))
        entering = tuple(sorted(table.entering))
        now = form.encode(form.Now(table.inputs, table.players, status, over, steps, asking, entering))
        self._now = now
        intact = self._size > 0 and self.path.exists() and self.path.stat().st_size == self._size
        size, self._size = self._size, 0
        if intact and size - self._packed_size < _LOOSE_BYTES:
            if size > max(_FIRST_COPY_BYTES, self._copied_size * 1.5):
                # A young game has not been compacted yet, and would have nothing to fall back on.
                write_whole(previous(self.path), self.path.read_bytes())
                self._copied_size = size
            with self.path.open("ab") as file:
                size += file.write(b"".join((*lines, now)))
        else:
            size = self._compact(now, keep_old=intact or not self._trusted)
        self._size = size

    def _new_lines(self) -> list[bytes]:
        records, kept = self.journal.records, min(len(self._written), len(self.journal.records))
        while kept and self._written[kept - 1] is not records[kept - 1]:
            kept -= 1
        lines = [form.encode(form.Cut(kept))] if kept < len(self._written) else []
        self._written[kept:] = records[kept:]
        return lines + [form.encode(form.stored(record)) for record in records[kept:]]

    def _compact(self, now: bytes, keep_old: bool) -> int:
        if self._loose:
            self._packed.append(form.pack(self._loose))
            self._loose = []
        data = b"".join((*self._packed, now))
        if keep_old and self.path.exists():
            sound = self._trusted or _is_sound(self.path)
            aside = previous(self.path) if sound else self.path.with_name(self.path.name + ".damaged")
            write_whole(aside, old := self.path.read_bytes())
            self._copied_size = max(len(old), len(data))
        write_whole(self.path, data)
        self._trusted, self._packed_size = True, len(data)
        return len(data)


def save(table: Table, path: Path, status: str = "") -> None:
    """Write a game once, whole."""
    SaveFile(table, path).write(status)


class Summary(NamedTuple):
    header: Header
    players: tuple[str, ...]
    status: str
    over: bool


def summary(path: Path) -> Summary:
    """What a save holds, without loading its game."""
    try:
        header, lines, _ = _read(path)
        now = _last_now(lines)
    except form.Damage as error:
        raise BadInput(f"this save is damaged: {error}", path) from error
    return Summary(header, now.players, now.status, now.over)


def load(path: Path, import_game: Callable[[str], object]) -> Table:
    """Open a save, or its previous copy if it is damaged. No file is changed.

    `import_game` is given the game's id, and must register that game's components and steps.
    """
    try:
        return _load(path, import_game)
    except form.Damage as error:
        try:
            table = _load(previous(path), import_game)
        except (form.Damage, BadInput):
            raise BadInput(f"this save is damaged: {error}", path) from error
        table.notices.append(f"{path.name} is damaged ({error}), so its previous copy was opened instead.")
        return table


def _is_sound(path: Path) -> bool:
    try:
        summary(path)
    except BadInput:
        return False
    return True


def _read(path: Path) -> tuple[Header, list[form.Line], bool]:
    """The header, the lines after it, and whether a half-written last line was left out."""
    raws = form.Room().lines_of(read_bytes(path, MAX_BYTES, "a save").removeprefix(b"\xef\xbb\xbf"))
    lines: list[form.Line] = []
    torn = False
    for number, raw in enumerate(raws, 1):
        try:
            if number == 1:
                _check_version(raw, path)
            if raw.strip():
                lines.append(form.decode(raw))
        except form.Damage as error:
            torn = number == len(raws) > 1 and not raw.endswith(b"\n")
            if not torn:
                raise form.Damage(f"line {number}: {error}") from error
    if not lines or not isinstance(lines[0], form.Opening):
        raise form.Damage("it does not begin as a Hexfray save does")
    return lines[0].header, lines[1:], torn


def _check_version(raw: bytes, path: Path) -> None:
    try:
        version = msgspec.json.decode(raw[9:])["version"]
    except (msgspec.DecodeError, UnicodeError, RecursionError, KeyError, TypeError) as error:
        raise form.Damage("it does not begin as a Hexfray save does") from error
    if isinstance(version, int) and version > form.VERSION:
        raise BadInput(f"saved by a newer Hexfray (format {version}); update to open it", path)


def _last_now(lines: list[form.Line]) -> form.Now:
    """The last complete write. Lines after it are dropped."""
    while lines:
        if isinstance(line := lines.pop(), form.Now):
            return line
    raise form.Damage("it is cut short")


def _load(path: Path, import_game: Callable[[str], object]) -> Table:
    header, lines, torn = _read(path)
    now = _last_now(lines)
    try:
        import_game(header.game)
    except BadInput as error:
        raise BadInput(error.cause, path) from error
    steps: list[form.Stepped] = []
    room = form.Room()
    unpacked = [room.unpack(outer) if isinstance(outer, form.Packed) else [] for outer in lines]
    for outer, raws in zip(lines, unpacked, strict=True):
        for line in map(form.decode, raws) if raws else [outer]:
            if isinstance(line, form.Stepped):
                steps.append(line)
            elif isinstance(line, form.Cut):
                del steps[line.steps :]
    if not steps or len(steps) != now.steps or len(now.players) != len(header.seats):
        raise form.Damage("part of the game is missing")

    table = Table(header)
    assert table.journal is not None
    state = table.world.snapshot()
    try:
        for step in steps:
            table.journal.events += form.restored_events(step, state)
            table.journal.close_step(form.restored_inputs(step.inputs))
        table.world.restore(state)
        table.players, table.asking, table.entering = now.players, set(now.asking), frozenset(now.entering)
        table.resume(form.restored_inputs(now.inputs))
    except Exception as error:
        # The rules are run on the file's data here, and may fail on it in any way. The file is as it was
        # written, so it is refused: playing on from its previous copy would save over the later game.
        cause = f"its game cannot go on ({error}); if a newer Hexfray saved it, update to open it"
        raise BadInput(cause, path) from error
    if torn:
        table.notices.append("The last decision was only half saved, so play goes on from the one before.")
    return table
