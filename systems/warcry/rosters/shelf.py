"""The fighters that a warband can be picked from, and the warbands that the player has saved."""

import contextlib
import functools
from pathlib import Path
from typing import Annotated, Any, NamedTuple, TypeVar

import msgspec

from assets.reader import Record, convert, require
from ecs.errors import BadInput
from ecs.files import keep, unused_path
from ecs.home import home
from systems.warcry.content import bundled, merged
from systems.warcry.records import Content, Faction, Group, Profile, Warband
from systems.warcry.rosters.community import fighters_in, read_json, slug
from systems.warcry.warbands import warband_faults
from systems.wording import capitalised, one_line

T = TypeVar("T")
FORMAT = 1
LONGEST_NAME, MOST_MEMBERS = 40, 30
_Stamp = tuple[Path, int, int]


class Member(Record, frozen=True):
    id: str
    group: Group
    profile: Profile | None = None
    """That of an imported fighter, so that the warband needs no other file."""


class Roster(Record, frozen=True):
    """A warband of the player's, legal or not. Its leader is first."""

    format: int
    name: Annotated[str, msgspec.Meta(max_length=200)]
    faction: str
    fighters: Annotated[tuple[Member, ...], msgspec.Meta(max_length=MOST_MEMBERS)]
    factions: dict[str, Faction] = msgspec.field(default_factory=dict)
    """Those of imported fighters."""


class _Imported(Record, frozen=True):
    format: int
    factions: dict[str, Faction]
    fighters: dict[str, Profile]


class Shelf(NamedTuple):
    rosters: dict[Path, Roster]
    faults: list[str]
    """What is wrong with each file that cannot be read."""


def folder() -> Path:
    return home() / "warbands"


def imported_path() -> Path:
    return home() / "imported" / "warcry-fighters.json"


def _stamp(path: Path) -> _Stamp | None:
    with contextlib.suppress(OSError):
        found = path.stat()
        return path, found.st_mtime_ns, found.st_size
    return None


def _versioned(data: Any, kind: type[T], path: Path) -> T:
    if isinstance(data, dict) and isinstance(version := data.get("format"), int) and version > FORMAT:
        raise BadInput(f"written for a newer Hexfray (format {version}); update to open it", path)
    return convert(data, kind, path)


def _write(path: Path, record: Record, indent: int) -> None:
    keep(path, msgspec.json.format(msgspec.json.encode(record), indent=indent) + b"\n")
    _shelf.cache_clear()


def import_fighters(path: Path) -> int:
    """Keep a `fighters.json` in place of any earlier one. Returns how many fighters it has."""
    found = fighters_in(read_json(path), path)
    _write(imported_path(), _Imported(FORMAT, found.factions, found.fighters), 0)
    return len(found.fighters)


def pool() -> Content:
    """Our fighters, and any that have been imported."""
    path, ours = imported_path(), bundled()
    if not path.exists():
        return ours
    theirs = _versioned(read_json(path), _Imported, path)
    for key, profile in theirs.fighters.items():
        try:
            _check_profile(profile, theirs.factions | ours.factions, f"fighters.{key}")
        except BadInput as error:
            raise BadInput(f"{error.cause}; import fighters.json again", path, error.place) from error
    return with_imports(ours, Content(theirs.factions, theirs.fighters))


def with_imports(ours: Content, theirs: Content) -> Content:
    """A fighter that we have too keeps its portrait, base and abilities, and takes the imported figures."""
    factions, fighters = theirs.factions | ours.factions, dict(ours.fighters)
    led = {it.faction for it in ours.fighters.values() if "hero" in it.runemarks}
    twins = {
        (it.faction if it.faction in led else factions[it.faction].alliance, slug(it.name)): key
        for key, it in ours.fighters.items()
    }
    for key, profile in theirs.fighters.items():
        twin = twins.get((profile.faction, slug(profile.name)))
        if twin is None or twin not in fighters:
            fighters[key] = profile
        elif (updated := _updated(fighters[twin], profile)) != fighters[twin]:
            del fighters[twin]
            fighters[key] = updated
    return msgspec.structs.replace(ours, factions=factions, fighters=fighters)


def _updated(ours: Profile, theirs: Profile) -> Profile:
    weapons = sorted(theirs.weapons, key=lambda it: it.range)
    own = sorted(ours.weapons, key=lambda it: it.range)
    if len(weapons) == len(own):
        weapons = [msgspec.structs.replace(new, name=old.name) for new, old in zip(weapons, own, strict=True)]
    figures = {name: getattr(theirs, name) for name in ("points", "move", "toughness", "wounds")}
    marks = ours.runemarks if set(ours.runemarks) == set(theirs.runemarks) else theirs.runemarks
    return msgspec.structs.replace(ours, weapons=tuple(weapons), runemarks=marks, **figures)


def profile_of(member: Member) -> Profile:
    return member.profile or bundled().fighters[member.id]


def as_content(roster: Roster, key: str) -> Content:
    """A roster as the rules know a warband."""
    ids = [f"{key}/{n}" if it.profile else it.id for n, it in enumerate(roster.fighters)]
    own = {name: it.profile for name, it in zip(ids, roster.fighters, strict=True) if it.profile}
    warband = Warband(
        roster.name, roster.faction, tuple(ids), groups=tuple(it.group for it in roster.fighters)
    )
    return Content(roster.factions, own, {key: warband})


def faults(roster: Roster) -> list[str]:
    """Every reason why it is illegal, each a sentence."""
    content = merged(bundled(), as_content(roster, ""))
    found = dict.fromkeys(warband_faults(content, content.warbands[""]))
    return [f"{capitalised(it)}." for it in found]


def _check_profile(profile: Profile, factions: dict[str, Faction], place: str) -> None:
    require(profile.faction, factions, "faction", place)
    if not slug(profile.kind) or not 0 < len({it.name for it in profile.weapons}) == len(profile.weapons):
        raise BadInput("it needs a name, and weapons that each have a name of their own", place=place)


def roster_in(data: object, path: Path) -> Roster:
    roster = _versioned(data, Roster, path)
    factions = bundled().factions | roster.factions
    try:
        require(roster.faction, factions, "faction", "faction")
        for number, member in enumerate(roster.fighters, 1):
            if member.profile:
                _check_profile(member.profile, factions, f"fighters.{number}")
            else:
                require(member.id, bundled().fighters, "fighter", f"fighters.{number}")
    except BadInput as error:
        raise BadInput(error.cause, path, error.place) from error
    return msgspec.structs.replace(roster, name=one_line(roster.name)[:LONGEST_NAME] or path.stem)


@functools.lru_cache(maxsize=1)
def _shelf(stamps: tuple[_Stamp, ...]) -> Shelf:
    found = Shelf({}, [])
    for path, _, _ in stamps:
        try:
            found.rosters[path] = roster_in(read_json(path), path)
        except BadInput as error:
            found.faults.append(str(error))
    return found


def saved() -> Shelf:
    return _shelf(tuple(filter(None, map(_stamp, sorted(folder().glob("*.json"))))))


def with_saved(content: Content, legal_only: bool = False) -> Content:
    """Each saved warband has the name of its file as its id. None replaces one that is already known."""
    for path, roster in saved().rosters.items():
        if path.stem not in content.warbands and not (legal_only and faults(roster)):
            content = merged(content, as_content(roster, path.stem))
    return content


def save(roster: Roster, replacing: Path | None = None) -> Path:
    """Keep a warband, legal or not. No other is ever overwritten."""
    name = one_line(roster.name)[:LONGEST_NAME].strip()
    taken = [it.name for path, it in saved().rosters.items() if path != replacing]
    taken += [it.name for it in bundled().warbands.values()]
    if not name:
        raise BadInput("The warband was not saved. It needs a name.")
    if name.casefold() in map(str.casefold, taken):
        raise BadInput(f"The warband was not saved. There is already one named {name}.")
    stem = f"own-{slug(name)}".rstrip("-")
    path = replacing or unused_path(folder(), stem, ".json")
    _write(path, msgspec.structs.replace(roster, name=name), 2)
    return path
