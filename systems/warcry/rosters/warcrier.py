"""Reads a list from Warcrier's text export, as it looks after a chat, an e-mail or a word processor."""

import difflib
import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from ecs.errors import BadInput
from systems.warcry.records import Content
from systems.warcry.rosters import drafting
from systems.warcry.rosters.community import slug
from systems.warcry.rosters.shelf import LONGEST_NAME, MOST_MEMBERS, Roster
from systems.wording import one_line

LONGEST_TEXT, LONGEST_LINE = 20_000, 300
_POINTS = r"(\d[\d,.]{0,6}) ?(?:pts?|points?)\b"
_RULE = re.compile(r"(?:[-_=]{3,}|[-–—]*[–—][-–—]+|generated (?:on|by|with) .*)", re.IGNORECASE)
_TOTALS = re.compile(rf"{_POINTS} ?[|·,] ?(\d{{1,3}}) fighters?", re.IGNORECASE)
_ENTRY = re.compile(rf"(.+?) ?[(\[] ?{_POINTS}[^()\[\]]*[)\]][ .,;]*([^(\[]*)", re.IGNORECASE)
_BULLET = re.compile(r"(?:[-*+•·◦▪–—−]|\d{1,2}[.)](?= )) ?")
_COPIES = re.compile(r"^([1-9]\d?) ?[x×] | [x×] ?([1-9]\d?)$", re.IGNORECASE)
_JOINS = re.compile(
    r"(?<=-{4}) +(?=\S)|(?<=\S) +(?=-{4})|(?<=[)✓✔✗]) +(?=[-•*] )|(?<=[\"”]) +(?=\w)(?=.*\| *\d+ fighter)"
    r"|(?<=\w) +(?=\d+ ?pts *\|)",
    re.IGNORECASE,
)
"""Where the line breaks were, in a list that has been run into one line."""
_QUOTES = "\"“”„'‘’«»"


class Entry(NamedTuple):
    line: int
    name: str
    points: int | None
    remark: str
    """What somebody has typed after it."""


@dataclass
class _Listing:
    heading: list[str] = field(default_factory=list)
    totals: tuple[int, int] | None = None
    entries: list[Entry] = field(default_factory=list)


class Reading(NamedTuple):
    roster: Roster
    warnings: list[str]


def _number(text: str) -> int:
    return int(re.sub(r"\D", "", text))


def has_points(text: str) -> bool:
    return bool(re.search(_POINTS, text[:LONGEST_TEXT], re.IGNORECASE))


def _lines(text: str) -> Iterable[tuple[int, str]]:
    """Without the marks of quoting and emphasis."""
    for number, raw in enumerate(text.splitlines(), 1):
        line = one_line(
            re.sub(r"[\u200b-\u200f\ufeff\ufe0f]|`{3}(?:\w{1,9}$)?|`|\*\*|\\(?=[-*(|)])", "", raw)
        )
        joined = len(re.findall(_POINTS, line, re.IGNORECASE)) > 1
        for part in (*_JOINS.split(line[:3000]), line[3000:]) if joined else [line]:
            if part := part.lstrip("> #").rstrip():
                yield number, part[:LONGEST_LINE]


def _entries(number: int, line: str) -> list[Entry]:
    line, copies = line[bullet.end() :] if (bullet := _BULLET.match(line)) else line, 1
    if many := _COPIES.search(line):
        line, copies = _COPIES.sub("", line, count=1), int(many[1] or many[2])
    priced = _ENTRY.fullmatch(line)
    name = priced[1] if priced else line
    if many := _COPIES.search(name):
        name, copies = _COPIES.sub("", name, count=1), int(many[1] or many[2])
    points = _number(priced[2]) if priced and copies == 1 else None
    return [Entry(number, name, points, priced[3] if priced else "")] * copies


def _listing(text: str, names: Container[str]) -> _Listing:
    """Whatever stands between the heading and the closing rule is a fighter, so that none is dropped."""
    found, closed, lines = _Listing(), False, list(_lines(text))
    headed = any(_TOTALS.search(line) for _, line in lines)
    for number, line in lines:
        totals, priced, bullet = _TOTALS.search(line), bool(_ENTRY.match(line)), bool(_BULLET.match(line))
        if closed or (headed and not found.totals):
            # Out here a title or a chat may mention points, or have bullets.
            known = slug(_entries(number, line)[0].name) in names
            priced, bullet = priced and (known or bullet), bullet and known
        if _RULE.fullmatch(line):
            closed = bool(found.entries)
            found.heading = found.heading if closed or found.totals else []
        elif (totals and found.totals) or ((totals or priced) and closed) or (totals and found.entries):
            raise BadInput("there is more than one list here; paste one at a time", place=f"line {number}")
        elif totals:
            found.totals = _number(totals[1]), int(totals[2])
        elif not closed and (priced or found.totals or found.entries or bullet):
            found.entries += _entries(number, line)
        elif not closed:
            found.heading.append(line)
        if len(found.entries) > MOST_MEMBERS:
            raise BadInput(f"a list has at most {MOST_MEMBERS} fighters", place=f"line {number}")
    return found


def _loosely(faction: str) -> str:
    """Warcrier has "The Horns Of Hashut" and "Iron Golem" for "Horns of Hashut" and "Iron Golems"."""
    return "".join(word.removesuffix("s") for word in slug(faction).split("-") if word != "the")


def _nearest(name: str, known: Iterable[str]) -> str:
    spellings = {slug(it): it for it in known}
    starts = [it for it in spellings if it.startswith(slug(name)[:100] or "-")]
    close = [*starts, *difflib.get_close_matches(slug(name)[:100], spellings, cutoff=0.3)]
    listed = ", ".join(repr(spellings[it]) for it in list(dict.fromkeys(close))[:3])
    return f"; the nearest are {listed}" if listed else ""


def _faction(pool: Content, listing: _Listing, named: dict[str, list[str]]) -> str:
    known = {_loosely(it.name): key for key, it in pool.factions.items()}
    plain = [line for line in listing.heading if line[0] not in _QUOTES]
    if stated := [known[_loosely(line)] for line in plain if _loosely(line) in known]:
        return stated[-1]
    if listing.totals and plain and plain[-1] == listing.heading[-1]:
        raise _unknown_faction(pool, plain[-1])
    votes = Counter(
        pool.fighters[key].faction for it in listing.entries for key in named.get(slug(it.name), ())
    )
    leading = [key for key, count in votes.items() if count == max(votes.values())]
    if not leading and plain:
        raise _unknown_faction(pool, plain[-1])
    if len(leading) != 1:
        options = f" It could be {' or '.join(pool.factions[it].name for it in leading)}." * bool(leading)
        raise BadInput(
            f"the list names no faction; put it on a line above the fighters.{options or _advice(pool)}"
        )
    return leading[0]


def _unknown_faction(pool: Content, name: str) -> BadInput:
    nearest = _nearest(name, (it.name for it in pool.factions.values()))
    return BadInput(f"there is no faction {name!r}{nearest}.{_advice(pool)}")


def _advice(pool: Content) -> str:
    imported = any(it.imported for it in pool.fighters.values())
    return "" if imported else " For other factions, first import fighters.json in the warband builder."


def _matches(pool: Content, faction: str, keys: list[str]) -> list[str]:
    """Of its own faction; or else those who may join it; or else anybody, to be told why not."""
    own = [key for key in keys if pool.fighters[key].faction == faction]
    return own or [key for key in keys if drafting.may_join(pool, pool.fighters[key], faction)] or keys


def _trouble(pool: Content, faction: str, entry: Entry, keys: list[str]) -> str:
    if keys:
        factions = " or ".join(pool.factions[pool.fighters[key].faction].name for key in keys)
        return f"line {entry.line}: {entry.name!r} is ambiguous: it could be of {factions}."
    fitting = (
        it for it in pool.fighters.values() if it.faction == faction or drafting.may_join(pool, it, faction)
    )
    return f"line {entry.line}: there is no fighter {entry.name!r}{_nearest(entry.name, (it.name for it in fitting))}."


def read_list(pool: Content, text: str) -> Reading:
    """The warband in a pasted list, legal or not. Every name that is unknown or ambiguous is reported."""
    if len(text) > LONGEST_TEXT:
        raise BadInput(f"a list is at most {LONGEST_TEXT:,} characters")
    named = defaultdict(list)
    for key, profile in pool.fighters.items():
        named[slug(profile.name)].append(key)
    if not (listing := _listing(text, named)).entries:
        raise BadInput("there is no list here; each fighter is a line such as “- Ruinator (125pts)”")
    faction = _faction(pool, listing, named)
    found = [(it, _matches(pool, faction, named.get(slug(it.name), []))) for it in listing.entries]
    if troubles := [
        _trouble(pool, faction, *it) for it in {it[0]: it for it in found}.values() if len(it[1]) != 1
    ]:
        raise BadInput("\n".join(troubles) + _advice(pool))
    warnings = [
        f"{pool.fighters[key].name} costs {pool.fighters[key].points} points here, and {entry.points} in the list."
        for entry, (key,) in found
        if entry.points not in (None, pool.fighters[key].points)
    ]
    warnings += [f"Line {it.line}: {it.remark!r} was taken for a remark." for it, _ in found if it.remark]
    if listing.totals and listing.totals[1] != len(found):
        warnings.append(f"The list says that it has {listing.totals[1]} fighters, and names {len(found)}.")
    titles = [it for it in listing.heading if it[0] in _QUOTES] or listing.heading[-2:-1]
    name = re.sub(rf"^[{_QUOTES}]|[{_QUOTES}]$", "", "".join(titles[-1:]))[:LONGEST_NAME].strip()
    members = drafting.dealt([drafting.recruit(pool, key) for _, (key,) in found])
    roster = drafting.roster_of(
        pool, name or f"My {pool.factions[faction].name}"[:LONGEST_NAME], faction, members
    )
    return Reading(roster, list(dict.fromkeys(warnings)))
