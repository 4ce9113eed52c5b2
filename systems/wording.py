"""Numbers and lists as a sentence has them."""

import functools
from collections.abc import Sequence


def plural(count: int, one: str, many: str = "") -> str:
    """A count with its noun: 1 wound, 2 wounds."""
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def listed(words: Sequence[str]) -> str:
    """Words as a sentence lists them: a, b and c."""
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else "".join(words)


@functools.lru_cache(maxsize=64)
def hexes(count: int) -> str:
    return plural(count, "hex", "hexes")


def capitalised(text: str) -> str:
    """With a capital first letter. Unlike `str.capitalize`, it leaves the names in the rest alone."""
    return text[:1].upper() + text[1:]


def one_line(text: str) -> str:
    """A user's text as printable words with single spaces."""
    return " ".join("".join(it if it.isprintable() else " " for it in text).split())
