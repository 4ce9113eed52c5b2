"""Checked attributes and custom properties of Tiled's XML elements."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from xml.etree.ElementTree import Element

from ecs.errors import BadInput
from maps.tiled import limits
from maps.tiled.records import Colour, Properties, Value


@contextmanager
def within(file: Path | None = None, place: str = "") -> Iterator[None]:
    """Adds the file and the place to a refusal that does not know them yet."""
    try:
        yield
    except BadInput as error:
        if error.file is not None:
            raise
        raise BadInput(error.cause, file, ", ".join(filter(None, (place, error.place)))) from None


def quoted(text: str) -> str:
    """A user's text, short and printable enough for a message."""
    shown = "".join(letter if letter.isprintable() else " " for letter in text[:80])
    return f'"{shown}…"' if len(text) > 80 else f'"{shown}"'


def as_number(
    text: str, what: str, low: float = -limits.COORDINATE, high: float = limits.COORDINATE
) -> float:
    try:
        value = float(text)
    except ValueError:
        raise BadInput(f"{what} must be a number, not {quoted(text)}") from None
    if not low <= value <= high:
        raise BadInput(f"{what} must be a number from {low:,} to {high:,}, not {quoted(text)}")
    return value


def number(node: Element, key: str, default: float = 0) -> float:
    text = node.get(key)
    return default if text is None else as_number(text, key)


def whole(node: Element, key: str, low: int, high: int, default: int | None = None) -> int:
    """An integer attribute, which is required unless it has a default."""
    text = node.get(key)
    if text is None:
        if default is None:
            raise BadInput(f"{key} is missing")
        return default
    value = as_number(text, key, low, high)
    if not value.is_integer():
        raise BadInput(f"{key} must be a whole number, not {quoted(text)}")
    return int(value)


def flag(node: Element, key: str, default: bool = False) -> bool:
    text = node.get(key)
    return default if text is None else text.strip().lower() not in ("0", "false", "")


def choice(node: Element, key: str, *options: str) -> str:
    """One of the options, of which the first is the default."""
    text = node.get(key, options[0]).strip().lower()
    if text not in options:
        raise BadInput(f"{key} must be one of {', '.join(options)}, not {quoted(text)}")
    return text


def colour(node: Element, key: str) -> Colour | None:
    """Red, green, blue and alpha from Tiled's #RRGGBB or #AARRGGBB."""
    text = node.get(key, "").strip().removeprefix("#")
    if not text:
        return None
    if not re.fullmatch(r"([0-9a-fA-F]{2}){3,4}", text):
        raise BadInput(f"{key} must be a colour such as #a0b0c0, not {quoted(text)}")
    alpha, red, green, blue = bytes.fromhex(text.rjust(8, "f"))
    return red, green, blue, alpha


def kind(node: Element) -> str:
    """Tiled 1.9 wrote `class` where the versions before and after it write `type`."""
    return node.get("type") or node.get("class") or ""


def properties(node: Element) -> Properties:
    found = node.findall("properties/property")
    limits.at_most(len(found), limits.PROPERTIES, "properties")
    return {child.get("name", ""): _value(child, child.get("name", "")) for child in found}


def _value(node: Element, name: str) -> Value:
    text = node.get("value", node.text or "")
    form = node.get("type", "string")
    if form == "class":
        return properties(node)
    if form == "list":
        return [_value(item, name) for item in node.findall("item")]
    if form == "bool":
        return text.strip().lower() in ("true", "1")
    if form in ("int", "object", "float"):
        value = as_number(text, f"the property {quoted(name)}", -(2**53), 2**53)
        return value if form == "float" else int(value)
    return text
