"""The lines of a save. Each is a checksum, a space and one JSON value; `docs/saves.md` describes them."""

import zlib
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from ecs.components import KINDS, NAMES
from ecs.decisions import plain
from ecs.events import Aside, Blow, Change, Event, Luck, Throw
from ecs.journal import Input, Record
from ecs.table import Header
from ecs.world import Snapshot

VERSION = 1
MAX_UNPACKED = 64_000_000
MAX_LINES = 200_000
MAX_VALUES = 8_000_000
"""Commas and opening brackets. A Blackstone Fortress expedition is about 1 MB, 2,000 lines and 100,000 values."""
MAX_ENTITY = 1_000_000
_UNMARKED = bytes(set(range(256)) - set(b",[{\r\n"))


class Damage(Exception):
    """A line that is not what was written."""


class Opening(msgspec.Struct, tag="hexfray"):
    version: int
    header: Header


class StoredEvent(msgspec.Struct, omit_defaults=True):
    """Kept apart from `Event`, so that changing that class cannot change the format unnoticed."""

    rule: str = ""
    title: str = ""
    detail: str = ""
    actor: int = 0
    target: int = 0
    show: str = ""
    path: tuple[tuple[int, ...], ...] = ()
    throws: tuple[Throw, ...] = ()
    pop: str = ""
    art: str = ""
    aside: Aside | None = None
    changes: tuple[tuple[int, str, Any], ...] = ()
    """Entity, component name, and its new value or null. Old values follow from earlier lines."""
    blow: Blow | None = None
    luck: Luck | None = None


class Stepped(msgspec.Struct, tag="step", omit_defaults=True):
    inputs: tuple[Input, ...] = ()
    events: tuple[StoredEvent, ...] = ()


class Cut(msgspec.Struct, tag="cut"):
    """An undo: only this many steps are kept."""

    steps: int


class Now(msgspec.Struct, tag="now"):
    """Where play stands. Only the last one counts."""

    inputs: tuple[Input, ...]
    players: tuple[str, ...]
    status: str
    over: bool
    steps: int
    """How many steps come before it, so that a lost line is noticed."""
    asking: tuple[str, ...] = ()
    """`Table.asking`, without which a pending routine question would be answered on loading."""
    entering: tuple[str, ...] = ()
    """`Table.entering`."""


class Packed(msgspec.Struct, tag="packed"):
    """Earlier lines, compressed with zlib."""

    lines: bytes


Line = Opening | Stepped | Cut | Now | Packed
_decoder: msgspec.json.Decoder[Line] = msgspec.json.Decoder(Line)


def encode(line: Line) -> bytes:
    body = msgspec.json.encode(line)
    return b"%08x %b\n" % (zlib.crc32(body), body)


def body_of(raw: bytes) -> bytes:
    body = raw[9:].rstrip(b"\r\n")
    if raw[:9] != b"%08x " % zlib.crc32(body):
        raise Damage("its checksum does not match")
    return body


def decode(raw: bytes) -> Line:
    try:
        return _decoder.decode(body_of(raw))
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Damage(str(error)) from error


def pack(lines: Iterable[bytes]) -> bytes:
    return encode(Packed(zlib.compress(b"".join(lines), 3)))


class Room:
    """What one save may still hold. Text is counted before it is decoded, which takes far more memory."""

    def __init__(self) -> None:
        self._bytes, self._lines, self._values = MAX_UNPACKED, MAX_LINES, MAX_VALUES

    def lines_of(self, text: bytes) -> list[bytes]:
        marks = text.translate(None, _UNMARKED)
        ends = max(marks.count(b"\n"), marks.count(b"\r"))
        self._lines, self._values = self._lines - ends, self._values - (len(marks) - ends)
        if self._lines < 0 or self._values < 0:
            raise Damage(f"a save has at most {MAX_LINES:,} lines and {MAX_VALUES:,} values")
        return text.splitlines(keepends=True)

    def unpack(self, packed: Packed) -> list[bytes]:
        unpacker = zlib.decompressobj()
        try:
            text = unpacker.decompress(packed.lines, max(self._bytes, 1))
        except zlib.error as error:
            raise Damage(str(error)) from error
        if not unpacker.eof:
            raise Damage(f"it unpacks to more than {MAX_UNPACKED // 1_000_000} MB, or is cut short")
        self._bytes -= len(text)
        return self.lines_of(text)


def stored(record: Record) -> Stepped:
    events = []
    for event in record.events:
        changes = tuple((entity, NAMES[kind], new) for entity, kind, _, new in event.changes)
        events.append(StoredEvent(**{**msgspec.structs.asdict(event), "changes": changes}))
    return Stepped(record.inputs, tuple(events))


def restored_events(step: Stepped, state: Snapshot) -> Iterator[Event]:
    """A step's events, given the state before it, which is brought up to date."""
    for event in step.events:
        changes = []
        for entity, name, value in event.changes:
            if name not in KINDS or not 0 < entity < MAX_ENTITY:
                raise Damage(f"this version has no component named {name!r} on entity {entity}")
            kind = KINDS[name]
            old = state.pop((entity, kind), None)
            if value is not None:
                try:
                    state[entity, kind] = msgspec.convert(value, kind, str_keys=True)
                except msgspec.ValidationError as error:
                    raise Damage(f"{name}: {error}") from error
            changes.append(Change(entity, kind, old, state.get((entity, kind))))
        yield Event(**{**msgspec.structs.asdict(event), "changes": tuple(changes)})


def restored_inputs(inputs: Iterable[Input]) -> tuple[Input, ...]:
    return tuple(msgspec.structs.replace(given, value=plain(given.value)) for given in inputs)
