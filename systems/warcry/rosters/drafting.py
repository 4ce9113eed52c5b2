"""Putting a roster together from a pool of fighters."""

from collections.abc import Sequence

import msgspec

from systems.warcry.content import bundled
from systems.warcry.records import GROUPS, Content, Group, Profile
from systems.warcry.rosters.shelf import FORMAT, Member, Roster, profile_of

_GUESTS = {"hero", "ally", "thrall", "monster"}


def may_lead(profile: Profile, faction: str) -> bool:
    return profile.faction == faction and "hero" in profile.runemarks


def may_join(pool: Content, profile: Profile, faction: str) -> bool:
    """As an ally, a thrall or a monster."""
    allied = pool.factions[profile.faction].alliance == pool.factions[faction].alliance
    return profile.faction != faction and allied and not _GUESTS.isdisjoint(profile.runemarks)


def recruit(pool: Content, key: str, group: Group = "dagger") -> Member:
    return Member(key, group, None if key in bundled().fighters else pool.fighters[key])


def roster_of(pool: Content, name: str, faction: str, members: Sequence[Member]) -> Roster:
    """The first Hero of its own faction leads."""
    leader = next((n for n, it in enumerate(members) if may_lead(profile_of(it), faction)), 0)
    members = (*members[leader : leader + 1], *members[:leader], *members[leader + 1 :])
    named = sorted({faction, *(profile_of(it).faction for it in members)} - bundled().factions.keys())
    return Roster(FORMAT, name, faction, members, {key: pool.factions[key] for key in named})


def dealt(members: Sequence[Member]) -> list[Member]:
    """In battle groups that are even in numbers and near it in points. A monster has the Hammer to itself."""
    profiles = [profile_of(it) for it in members]
    monsters = [n for n, it in enumerate(profiles) if "monster" in it.runemarks][:1]
    shared = GROUPS[: len(GROUPS) - len(monsters)]
    rest = sorted(set(range(len(members))) - set(monsters), key=lambda n: (-profiles[n].points, n))
    snake = (*shared, *reversed(shared))
    groups = {n: snake[turn % len(snake)] for turn, n in enumerate(rest)}
    return [msgspec.structs.replace(it, group=groups.get(n, GROUPS[-1])) for n, it in enumerate(members)]
