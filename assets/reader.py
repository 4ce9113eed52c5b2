"""Reads TOML and text as people save them into typed records, with errors that name the place and cause."""

import codecs
import contextlib
import re
import tomllib
import unicodedata
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal, TypeVar

import msgspec
from msgspec import inspect

from ecs.errors import BadInput, suggestion
from ecs.files import read_bytes

T = TypeVar("T")
MAX_BYTES = 5_000_000
MAX_TOML = 200_000
"""In characters. TOML is slow to parse, and our longest file is under a tenth of this."""
MAX_VALUES = 10_000
"""Counted as commas and equals signs."""
MAX_DEPTH = 32
_TABLES = inspect.StructType, inspect.DictType
_ARRAYS = inspect.VarTupleType, inspect.ListType, inspect.TupleType

_TOKENS = re.compile(
    r"""(?P<kept>\#.*|"{3}(?:[^"\\]|\\[\s\S]|"(?!""))*+(?:"{3,5})?|'{3}(?:[^']|'(?!''))*+(?:'{3,5})?
        |"(?:[^"\\\n]|\\.)*+"?|'[^'\n]*+'?)
    |(?P<figure>\d)[ ]?(?:["″”]|'')(?=[ \t]*+(?:[,\]}\#]|$))
    |[“„](?P<quoted>[^“”"\n]*+)[”“]
    |(?P<truth>\b(?:True|TRUE|False|FALSE)\b)
    |[^\S\n\t ]|[\ufeff\u200b]""",
    re.VERBOSE | re.MULTILINE,
)
"""Strings and comments, which stay as they are, and what people type outside them that TOML does not allow."""
_LONG_KEY = re.compile(rf"(?:\.[ \t]*+[\w-]++[ \t]*+){{{MAX_DEPTH}}}")
_NUMBER = re.compile(r"""([+-]?\d{1,9}(?:\.\d{1,9})?) ?(?:["″”]|''|in)?""")

Origin = Literal["printed", "sourced", "recalled", "house"]


class Record(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Content. It is copied into saves with its defaults left out, so a released default must never change."""


def folded(word: str) -> str:
    """What is left of a key or a name without its letter case, its accents and its choice of separator."""
    letters = (it for it in unicodedata.normalize("NFKD", word.casefold()) if not unicodedata.combining(it))
    return re.sub(r"[\s_-]+", "-", "".join(letters).strip())


def spelt(word: str, known: Iterable[str]) -> str:
    """The known word that this is another way to write, or else the word itself."""
    known, wanted = list(known), folded(word)
    return word if word in known else next((name for name in known if folded(name) == wanted), word)


def require(word: str, known: Iterable[str], what: str, place: str) -> None:
    """Refuse a reference that leads nowhere."""
    known = list(known)
    if word not in known:
        raise BadInput(f"there is no {what} {word!r}{suggestion(word, known)}", place=place)


def file_named(name: str, folder: Path) -> Path:
    """A file that another names from its own folder. Merely looking at //host/share makes Windows log in there."""
    name = name.replace("\\", "/")
    if name.startswith("//") or not name.isprintable():
        raise BadInput(f"{name[:200]!r} is not the name of a file on this computer")
    return folder / name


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
            text = unicodedata.normalize("NFC", text).replace("\xa0", " ")
            return text.replace("\r\n", "\n").replace("\r", "\n")
    raise BadInput("is not text; save it as UTF-8", path)


def read_toml(path: Path) -> dict[str, Any]:
    """Its keys and strings have no spaces round them, and its outermost keys are in lower case."""
    text = read_text(path)
    if len(text) > MAX_TOML or text.count(",") + text.count("=") > MAX_VALUES:
        raise BadInput(f"a TOML file is at most {MAX_TOML:,} characters and {MAX_VALUES:,} values", path)
    try:
        if _LONG_KEY.search(_TOKENS.sub("x", text)):
            raise RecursionError
        try:
            data = tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            data = tomllib.loads(_TOKENS.sub(_as_toml, text))
        return _renamed(_trimmed(data, "", MAX_DEPTH), {key: key.lower() for key in map(str.strip, data)}, "")
    except ValueError as error:
        at = re.search(r"at line (\d+)", str(error))
        line = "".join(text.split("\n")[int(at[1]) - 1 :][:1]).strip() if at else ""
        raise BadInput(f"is not valid TOML: {error}" + f": {line[:80]!r}" * bool(line), path) from error
    except RecursionError as error:
        raise BadInput(f"is nested too deeply; the limit is {MAX_DEPTH} levels", path) from error
    except BadInput as error:
        raise BadInput(error.cause, path, error.place) from error


def _as_toml(token: re.Match[str]) -> str:
    if token["quoted"] is not None:
        return f'"{token["quoted"]}"'
    return token["kept"] or token["figure"] or (token["truth"] or " ").lower()


def _trimmed(value: Any, place: str, depth: int) -> Any:
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, int | float) and not -(2**63) <= value < 2**63:
        raise BadInput("this is not a number that can be used", place=place)
    if not isinstance(value, dict | list):
        return value
    if not depth:
        raise RecursionError
    if isinstance(value, list):
        return [_trimmed(part, place, depth - 1) for part in value]
    table = _renamed(value, {key: key.strip() for key in value}, place)
    return {key: _trimmed(part, joined(place, key), depth - 1) for key, part in table.items()}


def joined(place: str, key: object) -> str:
    return f"{place}.{key}" if place else str(key)


def _renamed(table: dict[str, Any], names: dict[str, str], place: str) -> dict[str, Any]:
    renamed: dict[str, Any] = {}
    for key, value in table.items():
        if names[key] in renamed:
            raise BadInput(f"{names[key]!r} is given twice, spelt in two ways", place=place)
        renamed[names[key]] = value
    return renamed


def convert(data: object, kind: type[T], file: Path | str | None, within: str = "") -> T:
    """Check plain data against a record type. `within` is where in the file the data came from."""
    with contextlib.suppress(msgspec.ValidationError):
        return msgspec.convert(data, kind, str_keys=True)
    shape = inspect.type_info(kind)
    try:
        data = as_meant(data, shape, within)
        return msgspec.convert(data, kind, str_keys=True)
    except BadInput as error:
        raise BadInput(error.cause, file, error.place) from error
    except msgspec.ValidationError as error:
        found = _first_fault(data, shape, within)
        cause, _, path = str(error).partition(" - at `$")
        place, cause = found or ((within + path.rstrip("`")).lstrip("."), cause[0].lower() + cause[1:])
        raise BadInput(re.sub("`(.*?)`", r"'\1'", cause), file, place) from error


def narrowed(shape: inspect.Type, data: object) -> inspect.Type:
    """The one member of a union that data of this form could be, or else the shape itself."""
    if not isinstance(shape, inspect.UnionType):
        return shape
    members = [one for one in shape.types if not isinstance(one, inspect.NoneType)]
    if len(members) > 1 and isinstance(data, dict | list):
        members = [one for one in members if isinstance(one, _TABLES if isinstance(data, dict) else _ARRAYS)]
    return members[0] if len(members) == 1 else shape


def item_shape(shape: inspect.Type, index: int) -> inspect.Type:
    if isinstance(shape, inspect.VarTupleType | inspect.ListType):
        return shape.item_type
    fixed = shape.item_types if isinstance(shape, inspect.TupleType) else ()
    return fixed[index] if index < len(fixed) else inspect.AnyType()


def as_meant(data: Any, shape: inspect.Type, place: str) -> Any:
    """Data with its keys and fixed words spelt as the record spells them, and `"4″"` or `4.0` as 4."""
    shape = narrowed(shape, data)
    if isinstance(data, dict) and isinstance(shape, inspect.StructType):
        fields = {field.encode_name: field.type for field in shape.fields}
        data = _renamed(data, {key: spelt(key, fields) for key in data}, place)
        return {
            key: as_meant(value, fields[key], joined(place, key)) if key in fields else value
            for key, value in data.items()
        }
    if isinstance(data, dict) and isinstance(shape, inspect.DictType):
        data = _renamed(data, {key: as_meant(key, shape.key_type, place) for key in data}, place)
        return {key: as_meant(value, shape.value_type, joined(place, key)) for key, value in data.items()}
    if isinstance(data, list):
        return [as_meant(it, item_shape(shape, n), joined(place, n + 1)) for n, it in enumerate(data)]
    if isinstance(data, str) and isinstance(shape, inspect.LiteralType):
        words = [word for word in shape.values if isinstance(word, str)]
        if (word := spelt(data, words)) not in words:
            known = ", ".join(str(value) or '""' for value in shape.values)
            raise BadInput(f"{data!r} is not one of {known}{suggestion(data, words)}", place=place)
        return word
    if isinstance(data, str) and isinstance(shape, inspect.BoolType):
        return {"true": True, "yes": True, "false": False, "no": False}.get(data.lower(), data)
    if isinstance(shape, inspect.IntType | inspect.FloatType):
        number = float(found[1]) if isinstance(data, str) and (found := _NUMBER.fullmatch(data)) else data
        return int(number) if isinstance(number, float) and number.is_integer() else number
    return data


def read_record(path: Path, kind: type[T]) -> T:
    return convert(read_toml(path), kind, path)


def _first_fault(data: object, shape: inspect.Type, place: str) -> tuple[str, str] | None:
    """The place and cause of a misspelt key or a bad record. msgspec's own path hides the keys of tables."""
    parts: list[tuple[object, object, inspect.Type]] = []
    shape = shape if data is None else narrowed(shape, data)
    if isinstance(shape, inspect.StructType) and isinstance(data, dict):
        fields = {field.encode_name: field.type for field in shape.fields}
        for key in sorted(data.keys() - {shape.tag_field}):
            if key not in fields and shape.forbid_unknown_fields:
                return place, f"unknown key {key!r}{suggestion(key, fields)}"
        parts = [(key, value, fields[key]) for key, value in data.items() if key in fields]
    elif isinstance(shape, inspect.DictType) and isinstance(data, dict):
        parts = [(key, value, shape.value_type) for key, value in data.items()]
    elif isinstance(data, list):
        parts = [(index + 1, value, item_shape(shape, index)) for index, value in enumerate(data)]
    for name, value, inner in parts:
        if found := _first_fault(value, inner, joined(place, name)):
            return found
    if isinstance(shape, inspect.StructType) and place:
        try:
            msgspec.convert(data, shape.cls, str_keys=True)
        except msgspec.ValidationError as error:
            cause, _, path = str(error).partition(" - at `$")
            return place + path.rstrip("`"), cause[0].lower() + cause[1:]
    return None
