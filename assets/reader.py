"""Reads TOML and text as people save them into typed records, with errors that name the place and cause."""

import codecs
import difflib
import re
import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal, TypeVar

import msgspec
from msgspec import inspect

from ecs.errors import BadInput
from ecs.files import read_bytes

T = TypeVar("T")
MAX_BYTES = 5_000_000
_TABLES = inspect.StructType, inspect.DictType
_ARRAYS = inspect.VarTupleType, inspect.ListType

Origin = Literal["printed", "sourced", "recalled", "house"]


class Record(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Content. It is copied into saves with its defaults left out, so a released default must never change."""


def suggestion(word: str, known: Iterable[str]) -> str:
    """ "; did you mean 'x'?", or nothing if no known word is close."""
    close = difflib.get_close_matches(word.lower(), list(known), n=1)
    return f"; did you mean {close[0]!r}?" if close else ""


def read_text(path: Path) -> str:
    """UTF-8 with or without a BOM, UTF-16 or Windows-1252, with any line endings."""
    data = read_bytes(path, MAX_BYTES, "this kind of file")
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    for encoding in ("utf-16",) if wide else ("utf-8-sig", "cp1252"):
        try:
            text = data.decode(encoding)
        except UnicodeError:
            continue
        if "\0" not in text:
            return text.replace("\r\n", "\n").replace("\r", "\n")
    raise BadInput("is not text; save it as UTF-8", path)


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(read_text(path))
    except (tomllib.TOMLDecodeError, ValueError) as error:
        raise BadInput(f"is not valid TOML: {error}", path) from error
    except RecursionError as error:
        raise BadInput("is nested too deeply", path) from error


def convert(data: object, kind: type[T], file: Path | str | None, within: str = "") -> T:
    """Check plain data against a record type. `within` is where in the file the data came from."""
    try:
        return msgspec.convert(data, kind, str_keys=True)
    except msgspec.ValidationError as error:
        found = _first_fault(data, inspect.type_info(kind), within)
        cause, _, path = str(error).partition(" - at `$")
        place, cause = found or ((within + path.rstrip("`")).lstrip("."), cause[0].lower() + cause[1:])
        raise BadInput(re.sub("`(.*?)`", r"'\1'", cause), file, place) from error


def read_record(path: Path, kind: type[T]) -> T:
    return convert(read_toml(path), kind, path)


def _first_fault(data: object, shape: inspect.Type, place: str) -> tuple[str, str] | None:
    """The place and cause of a misspelt key or a bad record. msgspec's own path hides the keys of tables."""
    parts: list[tuple[object, object, inspect.Type]] = []
    if isinstance(shape, inspect.UnionType):
        fitting = [
            one for one in shape.types if isinstance(one, _TABLES if isinstance(data, dict) else _ARRAYS)
        ]
        whole = len(fitting) == 1 and isinstance(data, dict | list)
        return _first_fault(data, fitting[0], place) if whole else None
    if isinstance(shape, inspect.StructType) and isinstance(data, dict):
        fields = {field.encode_name: field.type for field in shape.fields}
        for key in data.keys() - {shape.tag_field}:
            if key not in fields and shape.forbid_unknown_fields:
                return place, f"unknown key {key!r}{suggestion(key, fields)}"
        parts = [(key, value, fields[key]) for key, value in data.items() if key in fields]
    elif isinstance(shape, inspect.DictType) and isinstance(data, dict):
        parts = [(key, value, shape.value_type) for key, value in data.items()]
    elif isinstance(shape, inspect.VarTupleType | inspect.ListType) and isinstance(data, list):
        parts = [(index + 1, value, shape.item_type) for index, value in enumerate(data)]
    for name, value, inner in parts:
        if found := _first_fault(value, inner, f"{place}.{name}".lstrip(".")):
            return found
    if isinstance(shape, inspect.StructType) and place:
        try:
            msgspec.convert(data, shape.cls, str_keys=True)
        except msgspec.ValidationError as error:
            cause, _, path = str(error).partition(" - at `$")
            return place + path.rstrip("`"), cause[0].lower() + cause[1:]
    return None
