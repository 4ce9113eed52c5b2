"""Objectives, and the six victory conditions."""

from collections.abc import Callable
from typing import NamedTuple

from ecs.chance import Flow
from ecs.components import TABLE
from ecs.decisions import Choice, Decision, Menu
from ecs.world import World
from maps.mat import INCH, Body, Spot, length, under, within
from systems.placing import Spots, box_round
from systems.warcry import components as c
from systems.warcry.rules import field, harm, hooks

Pair = tuple[int, int]
QUARTERS = ("north-west", "north-east", "south-west", "south-east")


class Tally(NamedTuple):
    score: Callable[[World, int], int]
    """What a seat would score now."""
    each_round: bool
    """Whether it adds up round by round, rather than counting once at the end."""


TALLIES: dict[str, Tally] = {}
Count = Callable[[World, int], int]


def tally(rule: str, each_round: bool = False) -> Callable[[Count], Count]:
    def register(count: Count) -> Count:
        TALLIES[rule] = Tally(count, each_round)
        return count

    return register


def standing(world: World) -> Pair:
    """The score as it stands."""
    known = TALLIES.get(world.the(c.Plan).victory)
    return (
        world.the(c.Battle).scores
        if not known or known.each_round
        else (known.score(world, 0), known.score(world, 1))
    )


def score_round(world: World) -> None:
    rule, (first, second) = world.the(c.Plan).victory, world.the(c.Battle).scores
    count, each_round = TALLIES[rule]
    if each_round:
        gains = count(world, 0), count(world, 1)
        world.update(TABLE, c.Battle, scores=(first + gains[0], second + gains[1]))
        detail = " ".join(f"{field.warband_name(world, seat)} score {gains[seat]}." for seat in (0, 1))
        world.emit(rule, f"{field.card(world, rule).name}: {first + gains[0]} to {second + gains[1]}", detail)


def crowd(world: World, spot: Spot, reach: int) -> Pair:
    """How many fighters each seat has within so many inches of a token's centre."""
    first, second = (len(field.near(world, Body(*spot), side, reach * INCH)) for side in field.sides(world))
    return first, second


def settle_control(world: World) -> None:
    for entity, objective in world.all(c.Objective):
        first, second = crowd(world, objective.spot, field.numbers(world).objective)
        if first != second and objective.holder != (holder := int(second > first)):
            world.update(entity, c.Objective, holder=holder)
            title = f"{field.warband_name(world, holder)} take the {objective.name}"
            world.emit(
                "warcry.objectives", title, f"Fighters near it: {max(first, second)} to {min(first, second)}."
            )


def token_spots(world: World, x: int, y: int, reach: int, spacing: int = 0) -> Spots:
    """Within reach of a point and clear of other treasure; or, where there is no room, as near as can be."""
    others = list(field.loose_treasure(world).values())

    def spots(limit: int) -> Spots:
        def fault(spot: Spot) -> str:
            if not within(length(spot[0] - x, spot[1] - y), limit):
                return f"It must be within {limit / INCH:g}″ of the centre."
            if any(within(length(spot[0] - it.x, spot[1] - it.y), spacing) for it in others):
                return f"It must be more than {spacing / INCH:g}″ from other treasure."
            return field.no_token(world, spot)

        return Spots(field.terrain(world), box_round(x, y, limit), fault)

    return next(filter(None, map(spots, range(reach, 100 * INCH, INCH // 4))))


def _place(world: World, seat: int, what: str, reach: int = 1, spacing: int = 0) -> Flow[Spot]:
    mat = field.terrain(world).mat
    spots = token_spots(world, mat.width // 2, mat.depth // 2, reach * INCH, spacing * INCH)
    prompt = f"{field.warband_name(world, seat)}: place {what}."
    spot: Spot = yield Decision(seat, "token", prompt, spots, routine="warcry.deployment", about=what)
    return spot


def _bury(world: World, seat: int, what: str, reach: int = 1, spacing: int = 0) -> Flow[None]:
    world.spawn(c.Treasure((yield from _place(world, seat, what, reach, spacing))))
    world.emit("warcry.treasure", f"{field.warband_name(world, seat)} place {what}")


@hooks.SET_UP.on("warcry.treasure-hunters")
def scatter_treasure(world: World, _: int) -> Flow[None]:
    attacker, numbers = world.the(c.Plan).attacker, field.card(world, "warcry.treasure-hunters").numbers
    yield from _bury(world, 1 - attacker, "the central treasure")
    for index in range(numbers["more"]):
        yield from _bury(world, (attacker + index) % 2, "a treasure", numbers["range"], numbers["spacing"])


@tally("warcry.treasure-hunters")
def treasures_carried(world: World, seat: int) -> int:
    return sum(field.seats(world)[carrier] == seat for carrier in field.carriers(world))


@hooks.SET_UP.on("warcry.cursed-relic")
def place_relic(world: World, _: int) -> Flow[None]:
    yield from _bury(world, 1 - world.the(c.Plan).attacker, "the cursed relic")


@hooks.ACTIVATION_ENDS.on("warcry.cursed-relic", timing=1)
def curse(world: World, _: int, fighter: int) -> Flow[None]:
    if fighter in field.carriers(world):
        title, why = f"The relic burns {field.name(world, fighter)}", "It ended an activation as the carrier."
        yield from harm.wound_by_dice(world, fighter, 1, "warcry.cursed-relic", title, why)


@tally("warcry.cursed-relic")
def relic_held(world: World, seat: int) -> int:
    reach = field.card(world, "warcry.cursed-relic").numbers["range"]
    loose = sum(crowd(world, token.spot, reach)[seat] for token in field.loose_treasure(world).values())
    return treasures_carried(world, seat) + loose


def quarter_of(world: World, body: Body) -> int | None:
    """The quarter that a base is wholly inside."""
    mat = field.terrain(world).mat
    dx, dy = body.x - mat.width // 2, body.y - mat.depth // 2
    return None if under(min(abs(dx), abs(dy)), body.radius) else (dx > 0) + 2 * (dy > 0)


@tally("warcry.no-quarter")
def quarters_held(world: World, seat: int) -> int:
    held = [{quarter_of(world, field.bodies(world)[it]) for it in side} for side in field.sides(world)]
    return len(held[seat] - held[1 - seat] - {None})


@tally("warcry.reaper", each_round=True)
def reaped_more(world: World, seat: int) -> int:
    losses = world.the(c.Battle).losses
    return int(losses[1 - seat] > losses[seat])


@tally("warcry.higher-ground", each_round=True)
def fighters_aloft(world: World, seat: int) -> int:
    height = field.card(world, "warcry.higher-ground").numbers["height"] * INCH
    spots = (field.bodies(world)[fighter].spot for fighter in field.sides(world)[seat])
    return sum(not under(spot[2], height) and field.terrain(world).surface(spot) for spot in spots)


@hooks.SET_UP.on("warcry.ley-lines")
def mark_ley_lines(world: World, _: int) -> Flow[None]:
    mat = field.terrain(world).mat
    spot = yield from _place(world, 1 - world.the(c.Plan).attacker, "the central objective")
    world.spawn(c.Objective("central objective", spot))
    for index, name in enumerate(QUARTERS):
        x, y = mat.width * (1 + 2 * (index % 2)) // 4, mat.depth * (1 + 2 * (index // 2)) // 4
        spots = token_spots(world, x, y, 0).candidates()
        spot = min(spots, key=lambda it: (round(length(it[0] - x, it[1] - y)), it[2]))
        world.spawn(c.Objective(f"{name} objective", spot, awake=False))
    world.emit("warcry.objectives", "Five objectives are placed", "Only the central one is awake.")


@hooks.COMBAT_STARTS.on("warcry.ley-lines")
def wake_objective(world: World, _: int) -> Flow[None]:
    seat = 1 - world.the(c.Battle).initiative
    dormant = {it.name: (entity, it) for entity, it in world.all(c.Objective) if not it.awake}
    choices = [
        Choice(name, name.split()[0].capitalize(), "wake it", place=it.spot)
        for name, (_, it) in dormant.items()
    ]
    prompt = f"{field.warband_name(world, seat)}: you may wake one objective."
    answer = yield Decision(seat, "wake", prompt, Menu([*choices, Choice("none", "Wake none")]))
    if answer != "none":
        world.update(dormant[answer][0], c.Objective, awake=True)
        world.emit("warcry.ley-lines", f"{field.warband_name(world, seat)} wake the {answer}")


@tally("warcry.ley-lines", each_round=True)
def objectives_held(world: World, seat: int) -> int:
    return sum(objective.awake and objective.holder == seat for _, objective in world.all(c.Objective))
