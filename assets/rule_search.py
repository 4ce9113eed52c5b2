"""Finding rules by the words that a player types. The terminal and the window both search with this."""

import difflib
import functools
import re
import unicodedata
from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from assets.rulebook import Rule

_ABSENT, _INSIDE, _BEGINS, _WHOLE = range(4)
"""How well a text has a word: `axe` is inside `greataxe`, `over` begins `overwatch`, `hexes` is `hex`."""

_WORD = re.compile(r'\w*[\d½]"|\w+')
_FILLER = re.compile("an?|are|can|do|does|for|how|i|in|is|mean|my|of|on|rules?|the|to|what|when|why|works?")
_IRREGULAR = {"dice": "die", "driven": "drive", "movement": "move", "slain": "slay", "taken": "take"}
_PLAIN_SIGNS = str.maketrans("’″”‐‑–", '\'""---')
_LIKENESS = 0.75
"""Enough for one letter wrong, or two swapped, in a word of four."""
_MOST_RESPELT = 8


def search(rules: Collection[Rule], query: str) -> list[Rule]:
    """The rules that have every word that matters, in any of its forms, or whose title is some of the words.

    The rule of that name leads. Then come those with the words in their title, with the whole phrase, with
    whole words, and with most mentions. Equals keep their order, and an empty query finds everything.
    """
    asked = _text(query)
    words = set(_telling(asked.words))
    if not words:
        return [rule for rule in rules if asked.plain in _entry(rule).whole.plain]
    if not all(any(_entry(rule).whole.has(word) for rule in rules) for word in words):
        return search(rules, asked.plain.replace("-", " ")) if "-" in asked.plain else []

    def fits(rule: Rule) -> bool:
        title, whole = _entry(rule)
        is_named = bool(title.words) and all(_stem(word) in asked.stems for word in title.words)
        return is_named or all(map(whole.has, words))

    def rank(rule: Rule) -> tuple[int, ...]:
        title, whole = _entry(rule)
        named = sum(how for how in map(title.has, words) if how > _INSIDE)
        return (
            asked.plain not in (rule.id.casefold(), title.plain),
            -named,
            len(_telling(title.words)) if named else 0,
            f" {asked.plain}" not in f" {whole.plain}",
            -sum(map(whole.has, words)),
            -sum(whole.stems[_stem(word)] for word in words),
        )

    return sorted(filter(fits, rules), key=rank)


def respelt(rules: Collection[Rule], query: str) -> str:
    """For a query that finds nothing: one spelt nearly like it that finds something, or `""`."""
    entries, words = [_entry(rule) for rule in rules], _text(query).words
    if len(words) > _MOST_RESPELT:
        return ""
    titled = {word for entry in entries for word in entry.title.words}
    written = {word for entry in entries for word in entry.whole.words}

    def nearest(word: str) -> str:
        if _FILLER.fullmatch(word) or any(entry.whole.has(word) for entry in entries):
            return word
        close = difflib.get_close_matches(word[:40], written, 3, _LIKENESS)
        return min(close, key=lambda it: (it not in titled, abs(len(it) - len(word))), default=word)

    meant = " ".join(map(nearest, words))
    return meant if meant and search(rules, meant) else ""


class _Text(NamedTuple):
    plain: str
    words: list[str]
    stems: Counter[str]
    """Those of `re-roll` are `re`, `roll` and `reroll`."""
    joined: str
    """The words without their hyphens and apostrophes, each after a space."""

    def has(self, word: str) -> int:
        if _stem(word) in self.stems:
            return _WHOLE
        return _BEGINS if f" {word}" in self.joined else _INSIDE if word in self.joined else _ABSENT


class _Entry(NamedTuple):
    title: _Text
    whole: _Text


@functools.lru_cache(maxsize=4096)
def _entry(rule: Rule) -> _Entry:
    """What `told_apart` adds to a title is left out, so that it does not change the ranking."""
    title = rule.title.removesuffix(f" ({rule.which})").removesuffix(f" ({rule.id})")
    about = f"{rule.which} {rule.id} {rule.game} {rule.origin}"
    return _Entry(_text(title), _text(f"{title} {rule.full_text} {about}"))


def _text(written: str) -> _Text:
    plain = _folded(written)
    words = _WORD.findall(re.sub(r"'s\b|['-]", "", plain))
    parts = [part for compound in re.findall(r"\b\w+(?:-\w+)+", plain) for part in compound.split("-")]
    return _Text(plain, words, Counter(map(_stem, words + parts)), " " + " ".join(words))


def _folded(text: str) -> str:
    """In lower case, with plain quotes and hyphens, single spaces and no accents."""
    text = unicodedata.normalize("NFD", text.casefold().translate(_PLAIN_SIGNS))
    return " ".join(re.sub("[\u0300-\u036f]", "", text).split())


def _telling(words: list[str]) -> list[str]:
    """The words that are more than the frame of a question, unless none is."""
    return [word for word in words if not _FILLER.fullmatch(word)] or words


@functools.lru_cache(maxsize=8192)
def _stem(word: str) -> str:
    """What the forms of a word share: `move`, `moves`, `moved` and `moving` are all `mov`."""
    word = re.sub(r"(?<=\w\w)ie[sd]$", "y", _IRREGULAR.get(word, word))
    word = re.sub(r"(?<=\w{3})(ings?|ed|es|e|(?<!s)s)$", "", word)
    return re.sub(r"(?<=\w\w)([a-z])\1$", r"\1", word)
