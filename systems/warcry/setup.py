"""Puts a scenario on the table: a new battle, or a situation in the middle of one."""

import functools
from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TypeVar

import msgspec

from assets.reader import folded
from assets.scenarios import Scenario
from ecs.components import TABLE, Model, Owner, Traits
from ecs.errors import BadInput
from ecs.world import World
from maps import map_path
from maps.mat import Mat, Spot, thousandths
from systems.warcry import components as c
from systems.warcry.content import bundled, look_up, merged, shipped
from systems.warcry.content_check import check_content
from systems.warcry.records import Card, Content, Numbers, Place, Posed, Profile, Setup
from systems.warcry.rosters import shelf
from systems.warcry.rules import field, gnarlwood, muster, siege
from systems.warcry.rules.abilities import POWERS
from systems.warcry.rules.reactions import REACTIONS
from systems.warcry.warbands import suits, warband_faults

T = TypeVar("T")
DRAW = "draw"
PIT_RULES = ("delve.pit-crossing", "delve.pit-takedown", "delve.pit-edge")
_STEPS = {"initiative": "warcry.initiative", "reserves": "warcry.reserves", "combat": "warcry.combat"}


def _content(setup: Setup) -> Content:
    content = merged(bundled(), setup.content)
    return content if {setup.first, setup.second} <= content.warbands.keys() else shelf.with_saved(content)


def art_of(profile: Profile) -> str:
    """Its portrait, or else a coat of arms made from its faction and name."""
    if profile.portrait:
        return f"warcry/portraits/{profile.portrait}"
    return f"emblem:{profile.faction}/{profile.kind}"


def seats(scenario: Scenario) -> tuple[str, str]:
    setup = scenario.setup_as(Setup)
    warbands = _content(setup).warbands
    first, second = (
        look_up(warbands, getattr(setup, it), "warband", f"setup.{it}").name for it in ("first", "second")
    )
    return (first, second) if first != second else (f"Blue {first}", f"Red {second}")


def lay_out(world: World, scenario: Scenario) -> None:
    setup = scenario.setup_as(Setup)
    content = _content(setup)
    if setup.content:
        check_content(setup.content, "setup.content.")
    mat = mat_for(scenario, setup, content)
    terrain_rules: tuple[str, ...] = (
        *(PIT_RULES if mat.pits else ()),
        *(rule for it in mat.features for rule in it.rules),
    )
    terrain_rules = gnarlwood.agreed(terrain_rules, setup.special_rules is not False)
    deployments = _deck(content.deployments, setup.deployment, "deployment")
    if setup.deployment == DRAW:
        deployments = {key: it for key, it in deployments.items() if not it.territory} or deployments
    if any(it.territory for it in deployments.values()):
        mat, terrain_rules = siege.without_ladders(mat), (*terrain_rules, *siege.RULES)
    victories = _deck(content.victories, setup.victory, "victory")
    twists = {} if setup.twist == "none" else _deck(content.twists, setup.twist, "twist")
    plans = {f"warcry.{key}": card for key, card in (victories | twists).items()}
    cards = {
        key: card
        for key, card in content.abilities.items()
        if (not card.terrain or key in terrain_rules) and (card.cost != "trait" or setup.traits)
    }
    posed = setup.fighters or tuple(_mustered(setup, content))
    profiles = [look_up(content.fighters, it.profile, "fighter", "setup.fighters") for it in posed]
    cards = {
        key: card for key, card in cards.items() if card.terrain or any(suits(card, it) for it in profiles)
    }
    world.put(
        c.Library(
            content.numbers or Numbers(),
            cards | plans,
            deployments,
            tuple(f"warcry.{key}" for key in victories),
            tuple(f"warcry.{key}" for key in twists),
            seats(scenario),
        ),
        c.Field(mat),
        _works(setup, mat),
        c.Plan(),
        c.Battle(),
        c.Dice(),
        Traits(tuple(dict.fromkeys(terrain_rules))),
    )
    for pose, profile, name in zip(posed, profiles, _names(profiles), strict=True):
        hunts = any(
            "monster" in it.runemarks
            for foe, it in zip(posed, profiles, strict=True)
            if foe.seat != pose.seat
        )
        _spawn(world, pose, profile, name, {key: it for key, it in cards.items() if hunts or not it.hunting})
    if setup.coach:
        world.put(c.Lessons())
    if not muster.fitting_victories(world):
        raise BadInput("this victory condition needs a platform at least 2″ high", place="setup.victory")
    if setup.fighters:
        _resume(world, setup)
    else:
        for seat, side in enumerate((setup.first, setup.second)):
            for fighter, group in zip(
                field.warband(world, seat), content.warbands[side].groups, strict=False
            ):
                world.update(fighter, c.Fighter, group=group)
        world.queue("warcry.muster")


def _deck(table: Mapping[str, T], key: str, what: str) -> dict[str, T]:
    return dict(table) if key == DRAW else {key: look_up(table, key, what, f"setup.{what}")}


@functools.cache
def _bundled_mat(name: str) -> Mat:
    from maps.mat_reader import read_mat

    return read_mat(map_path(name), shipped().pieces)


def mat_for(scenario: Scenario, setup: Setup, content: Content) -> Mat:
    from maps import mat_reader

    if Path(setup.map).suffix:
        mat = mat_reader.read_mat(scenario.beside(setup.map), content.pieces)
    elif setup.map and content.pieces != shipped().pieces:
        mat = mat_reader.read_mat(map_path(setup.map), content.pieces)
    else:
        mat = _bundled_mat(setup.map) if setup.map else Mat()
    features, pits = list(mat.features), list(mat.pits)
    place = ""
    try:
        for number, it in enumerate(setup.terrain, 1):
            place, key = f"setup.terrain.{number}", it.key or it.piece
            if any(other.key == key for other in features):
                raise BadInput(f"two pieces have the key {key!r}; give this one its own")
            piece = mat_reader.piece_named(it.piece, content.pieces)
            features.append(mat_reader.place(key, it.piece, piece, it.at, it.turn))
            mat_reader.keep_on(mat, [point for part in features[-1].parts for point in part.outline])
        for number, outline in enumerate(setup.pits, 1):
            place = f"setup.pits.{number}"
            pits.append(tuple((thousandths(x), thousandths(y)) for x, y in outline))
            mat_reader.checked(pits[-1])
            mat_reader.keep_on(mat, pits[-1])
    except BadInput as error:
        raise BadInput(error.cause, place=place) from error
    return msgspec.structs.replace(mat, features=tuple(features), pits=tuple(pits))


def _works(setup: Setup, mat: Mat) -> c.Works:
    for name, tag in (("running", "mechanism"), ("flooded", "channel")):
        known = {it.key: it for it in mat.features if any(tag in part.tags for part in it.parts)}
        for key in getattr(setup, name):
            look_up(known, key, f"piece with a {tag} called", f"setup.{name}")
    return c.Works(setup.running, setup.flooded)


def _mustered(setup: Setup, content: Content) -> Iterable[Posed]:
    members = []
    for seat, side in enumerate(("first", "second")):
        warband = content.warbands[getattr(setup, side)]
        if faults := list(warband_faults(content, warband)):
            raise BadInput(f"{warband.name} cannot be fielded: {'; '.join(faults)}", place=f"setup.{side}")
        members += [(seat, key, index == 0) for index, key in enumerate(warband.fighters)]
    names = _names([content.fighters[key] for _, key, _ in members])
    for (seat, key, leader), name in zip(members, names, strict=True):
        yield Posed("-".join(name.lower().split()), key, seat, reserve=1, leader=leader)


def _names(profiles: list[Profile]) -> Iterable[str]:
    """Fighters of one kind are numbered, so that every name in the log means one model."""
    totals, seen = Counter(folded(profile.kind) for profile in profiles), Counter[str]()
    for profile in profiles:
        seen[kind := folded(profile.kind)] += 1
        yield f"{profile.kind} {seen[kind]}" if totals[kind] > 1 else profile.kind


def _spawn(world: World, pose: Posed, profile: Profile, name: str, cards: Mapping[str, Card]) -> None:
    if any(model.key == pose.key for _, model in world.all(Model)):
        raise BadInput(f"two fighters have the key {pose.key!r}", place="setup.fighters")
    own = {key: card.cost for key, card in cards.items() if suits(card, profile)}
    abilities, reactions = (tuple(key for key in own if key in known) for known in (POWERS, REACTIONS))
    world.spawn(
        Model(pose.key, name, art_of(profile), pose.seat),
        Owner(pose.seat),
        c.Fighter(profile, abilities, reactions, pose.leader),
        Traits(tuple(key for key, cost in own.items() if cost == "trait")),
        c.Damage(),
        c.Readiness(pose.state),
        c.Effects(),
        *([c.Reserve(pose.reserve)] if pose.reserve else []),
        *([c.Ladder()] if pose.ladder else []),
    )


def _spot(place: Place) -> Spot:
    x, y, z = (*map(thousandths, place), 0)[:3]
    return x, y, z


def _resume(world: World, setup: Setup) -> None:
    library = world.the(c.Library)
    twist = next(iter(library.twists), "")
    world.put(
        c.Plan(next(iter(library.deployments)), library.victories[0], twist),
        c.Battle(setup.round - (setup.phase == "initiative"), "combat", setup.initiative, setup.scores),
        Traits((*world.the(Traits).rules, library.victories[0], *library.twists[:1])),
    )
    sets = (*setup.sets, (), ())
    world.update(TABLE, c.Dice, pools=(c.Pool(sets[0], setup.wild[0]), c.Pool(sets[1], setup.wild[1])))
    for place in setup.objectives:
        world.spawn(c.Objective("objective", _spot(place)))
    for place in setup.treasure:
        world.spawn(c.Treasure(_spot(place)))
    for pose in setup.fighters:
        fighter = world.named(pose.key)
        world.update(fighter, c.Fighter, group=pose.group)
        wounds = field.profile(world, fighter).wounds
        world.set(fighter, c.Damage(pose.damage if pose.at or pose.reserve else wounds))
        if pose.at:
            space, spot = field.space(world, fighter), _spot(pose.at)
            held = space.terrain.holds(space.body(spot))
            fault = space.no_room(spot) if held else space.no_footing(spot)
            if fault := fault or "Its damage would have taken it down." * (pose.damage >= wounds):
                raise BadInput(f"{pose.key} cannot be at {list(pose.at)}: {fault}", place="setup.fighters")
            world.remove(fighter, c.Reserve)
            world.set(fighter, c.At(spot))
            if pose.treasure:
                world.spawn(c.Treasure(spot, fighter))
    later = ("warcry.turn", setup.turn) if setup.phase == "activations" else "warcry.scoring"
    world.queue(_STEPS.get(setup.phase, later))
