"""The Varanite Delve: molten pits, delve engines and sluices."""

import functools
import random
from collections.abc import Iterator

from ecs.chance import Flow, roll
from ecs.components import TABLE
from ecs.decisions import Answer, Decision, Domain
from ecs.world import World
from maps import mat_sight
from maps.mat import HALF_INCH, INCH, SLACK, Body, Spot, within
from maps.mat_paths import Route
from maps.mat_terrain import Solid, Terrain, separation
from systems.warcry import components as c
from systems.warcry.rules import field, harm, hooks
from systems.warcry.rules.abilities import Use, ability
from systems.warcry.rules.hooks import Cover, Doom, Peril, Snag
from systems.wording import plural

HAZARD = "delve.hazardous-sluice"
JOINED = 250
"""The widest gap, seen from above, at which a sluice is connected to an engine or to another sluice."""


@hooks.TERRAIN_SET.on("delve.pit-crossing")
def announce_pits(world: World, _: int) -> None:
    detail = "A base that touches a pit at the end of an action is taken down."
    world.emit("delve.mat-side", "This is the side of the mat with molten pits", detail)


@hooks.TERRAIN_SET.on("delve.engine-parts")
def announce_engines(world: World, _: int) -> None:
    if not field.terrain(world).pits:
        world.emit("delve.mat-side", "This is the side of the mat without pits")
    if not world.the(c.Works).running:
        world.emit(
            "delve.engine-parts", "The delve engines are off", "A double turns one on, at its wheel or valve."
        )


@hooks.TRAVELLED.on("delve.pit-crossing")
def note_crossing(world: World, _: int, fighter: int, route: Route) -> None:
    """The judge of moves enforces this rule. It has acted if a move went over a pit, or round one."""
    if any(pit.crossed(*route.start[:2], *route.end[:2]) for pit in field.terrain(world).pits):
        world.count("delve.pit-crossing")


@hooks.TRAVELLED.on("delve.engine-parts")
def note_struts(world: World, _: int, fighter: int, route: Route) -> None:
    engines = {solid.feature for solid in field.terrain(world).tagged("mechanism")}
    if any(solid.feature in engines for _, solid in route.climbed):
        world.count("delve.engine-parts")


@hooks.TRAVELLED.on("delve.sluice-platform")
def note_channel(world: World, _: int, fighter: int, route: Route) -> None:
    if _entry(route, field.terrain(world).tagged("channel")):
        world.count("delve.sluice-platform")


@hooks.DOOM.on("delve.pit-takedown")
def melt(world: World, _: int, doom: Doom | None, body: Body) -> Doom | None:
    return (
        Doom("delve.pit-takedown", "Its base is on a molten pit")
        if field.terrain(world).in_pit(body)
        else doom
    )


@hooks.PERILS.on("delve.pit-edge")
def pit_edge(world: World, _: int, perils: tuple[Peril, ...], target: int, body: Body) -> tuple[Peril, ...]:
    near = within(field.terrain(world).pit_gap(body), HALF_INCH)
    if not near or field.marked(world, target, "fly", "monster"):
        return perils
    words = "It stands within ½″ of a molten pit, where a critical hit forces a falling test"
    return (*perils, Peril("delve.pit-edge", words, "Falls in the pit", "doom", needs_critical=True))


@hooks.PERILS.on("delve.moving-parts", timing=1)
def moving_parts(
    world: World, _: int, perils: tuple[Peril, ...], target: int, body: Body
) -> tuple[Peril, ...]:
    running = world.the(c.Works).running
    if not any(
        it.feature in running and it.beside(body, HALF_INCH)
        for it in field.terrain(world).tagged("machinery")
    ):
        return perils
    words = "It stands within ½″ of running machinery, where a critical hit forces a roll"
    return (*perils, Peril("delve.moving-parts", words, "Caught in the machinery", "damage", True, dice=2))


@hooks.COVER.on("delve.sluice-cover")
def sluice_cover(world: World, _: int, cover: Cover | None, attacker: Body, target: Body) -> Cover | None:
    line = mat_sight.base_line(attacker, target)
    for channel in field.terrain(world).tagged("channel"):
        if mat_sight.pierces(channel, line, bottom=0):
            return Cover("delve.sluice-cover", "the line passes through or beneath a sluice", channel)
    return cover


def hazardous(world: World) -> tuple[Solid, ...]:
    flooded = world.the(c.Works).flooded
    return (
        tuple(it for it in field.terrain(world).tagged("channel") if it.feature in flooded) if flooded else ()
    )


def stands_on(body: Body, channels: tuple[Solid, ...]) -> bool:
    return any(it.top == body.z and it.holds(body.x, body.y) for it in channels)


def _entry(route: Route, channels: tuple[Solid, ...] | list[Solid]) -> tuple[int, Spot] | None:
    """The leg and the spot at which a route first sets foot on one of some channels."""
    here = route.start
    for index, (mode, x, y, z) in enumerate(route.path):
        if index == len(route.path) - 1:
            z = route.end[2]
        px, py = here[:2] if mode == "walk" else (x, y)
        spans = [span[0] for it in channels if it.top == z and (span := it.span(px, py, x, y, SLACK))]
        if spans:
            return index, (round(px + (x - px) * min(spans)), round(py + (y - py) * min(spans)), z)
        here = x, y, z
    return None


@hooks.SHUNNED.on(HAZARD)
def shun_sluices(world: World, _: int, shunned: tuple[Solid, ...]) -> tuple[Solid, ...]:
    return (*shunned, *hazardous(world))


@hooks.SNAGS.on(HAZARD)
def wade_in(world: World, _: int, snags: tuple[Snag, ...], fighter: int, route: Route) -> tuple[Snag, ...]:
    active, channels = field.activation(world), hazardous(world)
    if (active and (active.fighter != fighter or HAZARD in active.marks)) or not channels:
        return snags
    entry = _entry(route, [it for it in channels if not stands_on(Body(*route.start), (it,))])
    return (*snags, Snag(*entry, HAZARD, "It moves onto a hazardous sluice")) if entry else snags


def _scald(world: World, fighter: int, why: str, dice: int = 1, rule: str = HAZARD) -> Flow[None]:
    yield from harm.wound_by_dice(
        world, fighter, dice, rule, f"Varanite scalds {field.name(world, fighter)}", why
    )


@hooks.ACTIVATION_STARTS.on(HAZARD)
def start_in_sluice(world: World, _: int, fighter: int) -> Flow[None]:
    if stands_on(field.bodies(world)[fighter], hazardous(world)):
        world.update(TABLE, c.Activation, marks=(HAZARD,), fresh=False)
        yield from _scald(world, fighter, "It began its activation on a hazardous sluice.")


@hooks.ACTIVATION_ENDS.on(HAZARD)
def end_in_sluice(world: World, _: int, fighter: int) -> Flow[None]:
    if field.standing(world, fighter) and stands_on(field.bodies(world)[fighter], hazardous(world)):
        yield from _scald(world, fighter, "It ended its activation on a hazardous sluice.")


@functools.lru_cache(maxsize=8)
def network(terrain: Terrain) -> dict[str, tuple[str, ...]]:
    """The sluices that are connected to each engine and to each sluice."""
    channels = terrain.tagged("channel")
    engines = {solid.feature for solid in terrain.tagged("mechanism")}
    joined: dict[str, dict[str, None]] = {}
    for part in (*channels, *(solid for solid in terrain.solids if solid.feature in engines)):
        touching = (
            it for it in channels if it.feature != part.feature and within(separation(part, it), JOINED)
        )
        joined.setdefault(part.feature, {}).update(dict.fromkeys(it.feature for it in touching))
    return {key: tuple(sluices) for key, sluices in joined.items()}


class Sluices(Domain):
    """Up to `most` sluices in order, each connected to the engine or to one picked before it."""

    def __init__(
        self, terrain: Terrain, engine: str, most: int, among: tuple[str, ...] | None = None
    ) -> None:
        self.joined, self.engine, self.most, self.among = network(terrain), engine, most, among

    def following(self, picked: tuple[str, ...]) -> list[str]:
        """What may be picked next."""
        if len(picked) >= self.most:
            return []
        near = dict.fromkeys(key for source in (self.engine, *picked) for key in self.joined[source])
        return [key for key in near if key not in picked and (self.among is None or key in self.among)]

    def refusal(self, answer: Answer) -> str:
        if not isinstance(answer, tuple) or len(answer) > self.most:
            return f"Pick up to {plural(self.most, 'sluice')}."
        if all(key in self.following(answer[:index]) for index, key in enumerate(answer)):
            return ""
        kind = "sluice" if self.among is None else "hazardous sluice"
        return f"Each must be a {kind} that is connected to the engine or to one picked before it."

    def candidates(self) -> Iterator[tuple[str, ...]]:
        found: list[tuple[str, ...]] = [()]
        seen = {frozenset[str]()}
        for picked in found:
            yield picked
            for key in self.following(picked):
                if (grown := frozenset((*picked, key))) not in seen:
                    seen.add(grown)
                    found.append((*picked, key))

    def sample(self, rng: random.Random) -> Answer:
        picked: tuple[str, ...] = ()
        for _ in range(rng.randint(0, self.most)):
            if following := self.following(picked):
                picked = (*picked, rng.choice(following))
        return picked


def engine_at(world: World, body: Body, running: bool) -> Solid | None:
    """The mechanism within 1″ of an engine that is on, or of one that is off."""
    works = world.the(c.Works)
    mechanisms = field.terrain(world).tagged("mechanism")
    return next(
        (it for it in mechanisms if (it.feature in works.running) == running and it.beside(body, INCH)), None
    )


def _cannot_operate(use: Use) -> str:
    body, stopping = field.bodies(use.world)[use.fighter], use.rule == "delve.engine-off"
    if engine_at(use.world, body, stopping):
        return ""
    if engine_at(use.world, body, not stopping):
        return f"This engine is already {'off' if stopping else 'on'}."
    return "It is not within 1″ of a pushwheel or a valve."


def scalded(world: World, user: int, flooded: tuple[str, ...]) -> Iterator[tuple[int, int]]:
    """Who turning an engine on would hurt, with these sluices hazardous, and with how many dice."""
    numbers = field.card(world, "delve.engine-on").numbers
    channels = tuple(it for it in field.terrain(world).tagged("channel") if it.feature in flooded)
    for fighter, body in field.bodies(world).items():
        if stands_on(body, channels):
            yield fighter, numbers["on"]
        elif fighter != user and any(it.beside(body, numbers["range"] * INCH) for it in channels):
            yield fighter, numbers["near"]


@ability("delve.engine-on", _cannot_operate, valued=False)
def engine_on(use: Use) -> Flow[None]:
    world, works = use.world, use.world.the(c.Works)
    mechanism = engine_at(world, field.bodies(world)[use.fighter], False)
    assert mechanism is not None
    engine, face = mechanism.feature, (yield from roll("sluices", by=use.fighter))
    world.update(TABLE, c.Works, running=(*works.running, engine))
    title = f"{field.name(world, use.fighter)} starts the {field.feature_name(world, engine)}"
    detail = f"Rolled {face}: up to {plural(face, 'sluice')} can be flooded."
    world.emit(use.rule, title, detail, actor=use.fighter, throws=field.shown("Sluices", (face,)))
    prompt = f"Flood up to {plural(face, 'sluice')}, outwards from the engine."
    picked = yield Decision(
        use.seat, "flood", prompt, Sluices(field.terrain(world), engine, face), use.fighter
    )
    flooded = tuple(dict.fromkeys((*works.flooded, *picked)))
    world.update(TABLE, c.Works, flooded=flooded)
    if picked:
        world.emit(HAZARD, f"Varanite floods {plural(len(picked), 'sluice')}", actor=use.fighter)
    for fighter, dice in list(scalded(world, use.fighter, flooded)):
        on = stands_on(field.bodies(world)[fighter], hazardous(world))
        where = "on" if on else f"within {use.number('range')}″ of"
        yield from _scald(world, fighter, f"It is {where} a hazardous sluice.", dice, use.rule)


@ability("delve.engine-off", _cannot_operate, valued=False)
def engine_off(use: Use) -> Flow[None]:
    world, works = use.world, use.world.the(c.Works)
    mechanism = engine_at(world, field.bodies(world)[use.fighter], True)
    assert mechanism is not None
    engine, most = mechanism.feature, use.number("most")
    sluices = Sluices(field.terrain(world), engine, most, works.flooded)
    prompt = f"Drain up to {most} hazardous sluices, outwards from the engine."
    picked = yield Decision(use.seat, "drain", prompt, sluices, use.fighter)
    running = tuple(key for key in works.running if key != engine)
    world.put(c.Works(running, tuple(key for key in works.flooded if key not in picked)))
    title = f"{field.name(world, use.fighter)} stops the {field.feature_name(world, engine)}"
    world.emit(use.rule, title, f"{plural(len(picked), 'sluice')} drained.", actor=use.fighter)
