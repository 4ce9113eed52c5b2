"""Lays the user's corrections over a game's content. It knows records only by their shapes."""

import functools
import json
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

import msgspec
from msgspec import inspect

from assets.own_files import MAX_FILES, Stamp, corrected_game, own_files, toml_of
from assets.reader import as_meant, convert, folded, item_shape, joined, narrowed, require, spelt
from ecs.components import Component, component
from ecs.errors import BadInput, suggestion

T = TypeVar("T", bound=msgspec.Struct)
FORMAT = 1
MAX_CHANGES = 2000
"""In one file."""
_ID = re.compile(r"[\w.-]{1,60}")


class Change(NamedTuple):
    place: str
    before: str
    """Empty for something new."""
    after: str

    def __str__(self) -> str:
        return f"{self.place}: {self.before} → {self.after}" if self.before else f"{self.place}: added"


@component("corrections")
class Corrections(Component, frozen=True):
    """What the user had corrected when this game began. It is on the table only if there was anything."""

    changes: tuple[str, ...]


class Corrected(NamedTuple, Generic[T]):
    content: T
    applied: dict[Path, tuple[Change, ...]]
    faults: tuple[BadInput, ...]
    """One for each file that was left out."""

    @property
    def changes(self) -> list[Change]:
        return [change for changes in self.applied.values() for change in changes]


class Correctable(Generic[T]):
    """A game's content, which is one record of tables.

    `settle` is given the corrected content and the folder of the file that corrected it. It raises `BadInput`
    for whatever the types alone allow and the rules cannot play, and returns the content to use. `rules` holds,
    by the id of the rule that states them, the places of numbers that have no `origin` of their own.
    """

    def __init__(
        self,
        game: str,
        shipped: Callable[[], T],
        settle: Callable[[T, Path], T],
        rules: Mapping[str, str] | None = None,
    ) -> None:
        self.game, self.shipped, self._settle, self._rules = game, shipped, settle, rules or {}
        self._with = functools.lru_cache(maxsize=2)(self._apply_all)

    def current(self) -> Corrected[T]:
        """With the files that are in the user's folder now."""
        return self._with(own_files()[:MAX_FILES])

    def changes_of(self, path: Path, data: dict[str, Any]) -> tuple[Change, ...]:
        """What one file changes, wherever it is. It may build on the files in the user's folder."""
        now = self.current()
        for known, changes in now.applied.items():
            if known.resolve() == path.resolve():
                return changes
        return self._apply(now.content, path, data)[1]

    def rule_of(self, change: Change) -> str:
        """The id of the rule whose text a change makes untrue, if there is one."""
        for rule, places in self._rules.items():
            if any(f"{change.place}.".startswith(f"{place}.") for place in places.split()):
                return rule
        return ""

    def _apply_all(self, files: tuple[Stamp, ...]) -> Corrected[T]:
        """In order of name. A file that fails is tried again after the others, which may add what it names."""
        waiting = {
            it.path: data
            for it in files
            if not it.is_map and isinstance(data := toml_of(it), dict) and corrected_game(data) == self.game
        }
        content, applied, faults = self.shipped(), dict[Path, tuple[Change, ...]](), list[BadInput]()
        while len(faults) != len(waiting):
            faults, before = [], len(waiting)
            for path, data in list(waiting.items()):
                try:
                    content, applied[path] = self._apply(content, path, data)
                    del waiting[path]
                except BadInput as error:
                    faults.append(error)
            if waiting and len(waiting) < before:
                faults = []
        return Corrected(content, applied, tuple(faults) if waiting else ())

    def _apply(self, content: T, path: Path, data: dict[str, Any]) -> tuple[T, tuple[Change, ...]]:
        if (version := data.get("format", FORMAT)) != FORMAT:
            raise BadInput(f"written for a newer Hexfray (format {version}); update to use it", path)
        patch = {key: value for key, value in data.items() if key not in ("game", "format")}
        changes: list[Change] = []
        try:
            merged = _merged(content, patch, _shape_of(type(content)), "", changes)
            if len(changes) > MAX_CHANGES:
                raise BadInput(f"a file makes at most {MAX_CHANGES:,} changes")
            return self._settle(convert(merged, type(content), path), path.parent), tuple(changes)
        except BadInput as error:
            inner = error.file not in (None, path)
            raise BadInput(
                str(error) if inner else error.cause, path, "" if inner else error.place
            ) from error


_shape_of = functools.cache(inspect.type_info)


def _merged(old: Any, patch: Any, shape: inspect.Type, place: str, changes: list[Change]) -> Any:
    """A table changes only the keys that it has; any other value replaces the old one."""
    shape = narrowed(shape, patch)
    if isinstance(patch, dict):
        if isinstance(shape, inspect.StructType) and isinstance(old, msgspec.Struct):
            return _record(old, patch, shape, place, changes)
        if isinstance(shape, inspect.DictType) and isinstance(old, dict):
            return _table(old, patch, shape.value_type, place, changes)
        if isinstance(shape, inspect.VarTupleType | inspect.TupleType) and isinstance(old, tuple):
            return _listed(old, patch, shape, place, changes)
    new = as_meant(patch, shape, place)
    if new == "" and place.endswith((".name", ".plural", ".title")):
        raise BadInput("it cannot be empty", place=place)
    if (before := "" if old is None else _text(old)) != (after := _text(new)):
        changes.append(Change(place, before, after))
    return new


def _record(
    old: msgspec.Struct, patch: dict[str, Any], shape: inspect.StructType, place: str, changes: list[Change]
) -> dict[str, Any]:
    fields = {field.encode_name: field for field in shape.fields}
    data, earlier = {key: getattr(old, field.name) for key, field in fields.items()}, len(changes)
    given = _by_name(patch, fields, place)
    for key, value in given.items():
        if key not in fields:
            raise BadInput(f"unknown key {key!r}{suggestion(key, fields)}", place=place)
        if key != "origin":
            data[key] = _merged(data[key], value, fields[key].type, joined(place, key), changes)
    if "origin" in fields and len(changes) > earlier:
        data["origin"] = "house"
        if "note" in fields and "note" not in given:
            told = (str(change).removeprefix(f"{place}.") for change in changes[earlier : earlier + 8])
            data["note"] = f"Your correction: {'; '.join(told)}."
    return data


def _table(
    old: dict[str, Any], patch: dict[str, Any], shape: inspect.Type, place: str, changes: list[Change]
) -> dict[str, Any]:
    data = dict(old)
    if len(patch) > MAX_CHANGES:
        raise BadInput(f"a file makes at most {MAX_CHANGES:,} changes")
    for key, value in _by_name(patch, old, place).items():
        at = joined(place, key)
        if key in old:
            data[key] = _merged(old[key], value, shape, at, changes)
            continue
        if not _ID.fullmatch(key):
            raise BadInput("an id is up to 60 letters, digits, dots and hyphens", place=at)
        new = isinstance(shape, inspect.StructType) and isinstance(value, dict)
        data[key] = _added(key, value, shape, data, at) if new else as_meant(value, shape, at)
        changes.append(Change(at, "", _text(value)))
    return data


def _added(key: str, patch: dict[str, Any], shape: Any, siblings: dict[str, Any], place: str) -> Any:
    """A new record: written out in full, or `like` another."""
    fields = {field.encode_name: field for field in shape.fields}
    data = _by_name(patch, [*fields, "like"], place)
    if "like" in data:
        model = spelt(str(data.pop("like")), siblings)
        require(model, siblings, "record", joined(place, "like"))
        copied = convert(siblings[model], shape.cls, None, place)
        plain: dict[str, object] = {
            fields[name].name: {} for name in data if name in fields and _is_plain_table(fields[name].type)
        }
        copied = msgspec.structs.replace(copied, **plain)
        data = {"note": "", **data} if "note" in fields else data
        data = _record(copied, data, shape, place, [])
    elif missing := [name for name, it in fields.items() if it.required and name not in (*data, "origin")]:
        hint = suggestion(key, siblings) or "; or copy another with like = ID"
        raise BadInput(f"this id is new, so it needs {', '.join(missing)}{hint}", place=place)
    return convert(data | ({"origin": "house"} if "origin" in fields else {}), shape.cls, None, place)


def _is_plain_table(shape: inspect.Type) -> bool:
    """A copy's own table of plain values replaces the original's, or none of its keys could be dropped."""
    return isinstance(shape, inspect.DictType) and not isinstance(shape.value_type, inspect.StructType)


def _listed(
    old: tuple[Any, ...], patch: dict[str, Any], shape: inspect.Type, place: str, changes: list[Change]
) -> list[Any]:
    """One entry of a list is picked by its number from 1, its id or its name."""
    data, names = list(old), {str(index + 1): index for index in range(len(old))}
    for index, entry in reversed(list(enumerate(old))):
        names |= {folded(name): index for field in ("name", "id") if (name := getattr(entry, field, ""))}
    for key, value in patch.items():
        if (picked := names.get(folded(key))) is None:
            raise BadInput(f"it has no entry {key!r}; choose from {', '.join(names)}", place=place)
        if data[picked] is not old[picked]:
            raise BadInput(f"entry {picked + 1} is given twice", place=place)
        data[picked] = _merged(old[picked], value, item_shape(shape, picked), joined(place, key), changes)
    return data


def _by_name(patch: dict[str, Any], known: Any, place: str) -> dict[str, Any]:
    spellings = {folded(name): name for name in known}
    named = {key if key in known else spellings.get(folded(key), key): it for key, it in patch.items()}
    if len(named) < len(patch):
        raise BadInput("a key is given twice, spelt in two ways", place=place)
    return named


def _text(value: object) -> str:
    return json.dumps(msgspec.to_builtins(value, str_keys=True), ensure_ascii=False)
