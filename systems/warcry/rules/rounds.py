"""A battle round: initiative, reserves, combat and scoring."""

from collections import Counter

from ecs.chance import D6, Flow, Roll, without
from ecs.components import TABLE, Outcome
from ecs.decisions import Choice, Decision, Menu
from ecs.steps import step
from ecs.world import World
from systems.warcry import components as c
from systems.warcry.records import SETS
from systems.warcry.rules import field, hooks, victory
from systems.warcry.rules.coach import COACH
from systems.wording import plural

QUAD = 4


def roll_off(world: World, stake: str) -> Flow[int]:
    cause = f"Roll off {stake}"
    while True:
        faces: tuple[int, int] = yield Roll("roll-off", (D6, D6), cause=cause)
        if faces[0] != faces[1]:
            winner = int(faces[1] > faces[0])
            title = f"{field.warband_name(world, winner)} win the roll-off"
            detail = f"{max(faces)} against {min(faces)}, {stake}."
            world.emit("warcry.roll-off", title, detail, throws=field.shown("Roll-off", faces))
            return winner
        cause = f"A tie at {faces[0]}. Roll off again {stake}"


def pool_text(pool: c.Pool) -> str:
    sets = [f"a {SETS[size]} of {value}s" for size, value in pool.sets if size > 1]
    return ", ".join([plural(pool.singles, "single"), *sets])


def _lead(world: World) -> int:
    """How many more singles the first seat has."""
    return field.pool(world, 0).singles - field.pool(world, 1).singles


@step("warcry.initiative")
def initiative(world: World) -> Flow[None]:
    number = world.the(c.Battle).round + 1
    world.update(TABLE, c.Battle, round=number, phase="initiative", losses=(0, 0))
    world.emit("warcry.battle-round", f"Battle round {number}", show="banner")
    count, rules = hooks.INITIATIVE_DICE.explain(world, field.THE_TABLE, field.numbers(world).initiative_dice)
    for rule in rules:
        world.count(rule)
    for seat in (0, 1):
        faces = tuple(sorted((yield Roll("initiative", (D6,) * count, seat=seat))))
        sets = tuple((min(size, QUAD), value) for value, size in Counter(faces).items())
        field.update_pool(world, seat, sets=sets, raised=(), wild=field.pool(world, seat).wild + 1)
        title = f"{field.warband_name(world, seat)} roll for initiative"
        detail = pool_text(field.pool(world, seat))
        world.emit("warcry.initiative", title, f"{detail}.", throws=field.shown("Initiative", faces))
    lead = _lead(world)
    holder = int(lead < 0) if lead else (yield from roll_off(world, "for the initiative"))
    world.update(TABLE, c.Battle, initiative=holder)
    world.queue(("warcry.wild", holder), ("warcry.wild", 1 - holder), ("warcry.seize", lead))


@step("warcry.wild")
def wild(world: World, seat: int) -> Flow[None]:
    pool = field.pool(world, seat)
    if not pool.wild:
        return
    theirs = field.pool(world, 1 - seat).singles
    choices = [
        Choice(("raise", value), f"{SETS[size + 1].capitalize()} of {value}s", f"from a {SETS[size]}")
        for size, value in pool.sets
        if value and size < QUAD and value not in pool.raised
    ]
    choices.append(Choice("single", "Add a single", f"{pool.singles + 1} singles against {theirs}"))
    choices.append(Choice("save", "Save", "for a later round"))
    name = field.warband_name(world, seat)
    prompt = f"{name}: use or save {plural(pool.wild, 'wild die', 'wild dice')}."
    answer = yield COACH.before(world, Decision(seat, "wild", prompt, Menu(choices), routine="warcry.wild"))
    if answer == "save":
        world.emit("warcry.wild-dice", f"{name} save {plural(pool.wild, 'wild die', 'wild dice')}")
        return
    size, value = next((it for it in pool.sets if ("raise", it[1]) == answer), (0, 0))
    sets = sorted([*without(pool.sets, [(size, value)]), (size + 1, value)], key=lambda it: it[1])
    field.update_pool(world, seat, sets=tuple(sets), wild=pool.wild - 1, raised=(*pool.raised, value))
    world.emit("warcry.wild-dice", f"{name} use a wild die", f"Now {pool_text(field.pool(world, seat))}.")
    world.queue(("warcry.wild", seat))


@step("warcry.seize")
def seize(world: World, before: int) -> Flow[None]:
    lead, first = _lead(world), world.the(c.Battle).initiative
    holder = int(lead < 0) if lead else first
    if before and not lead:
        holder = yield from roll_off(world, "for the initiative")
    world.update(TABLE, c.Battle, initiative=holder)
    singles = f"Singles: {field.pool(world, holder).singles} against {field.pool(world, 1 - holder).singles}."
    verb = "have" if holder == first else "seize"
    world.emit("warcry.initiative", f"{field.warband_name(world, holder)} {verb} the initiative", singles)
    world.queue("warcry.reserves")


@step("warcry.reserves")
def reserves(world: World) -> None:
    battle = world.the(c.Battle)
    world.update(TABLE, c.Battle, phase="reserves")
    due = [entity for entity, reserve in world.all(c.Reserve) if reserve.round <= battle.round]
    due.sort(key=lambda fighter: field.seats(world)[fighter] != battle.initiative)
    world.queue(*(("warcry.arrive", fighter) for fighter in due), "warcry.combat")


@step("warcry.combat")
def combat(world: World) -> Flow[None]:
    world.update(TABLE, c.Battle, phase="combat")
    yield from hooks.COMBAT_STARTS.run(world, field.THE_TABLE)
    holder = world.the(c.Battle).initiative
    menu = Menu([Choice("first", "Go first"), Choice("second", "Go second")])
    prompt = f"{field.warband_name(world, holder)} have the initiative. Who activates first?"
    answer = yield COACH.before(world, Decision(holder, "first-turn", prompt, menu))
    world.queue(("warcry.turn", holder if answer == "first" else 1 - holder))


@step("warcry.scoring")
def scoring(world: World) -> None:
    world.update(TABLE, c.Battle, phase="scoring")
    victory.settle_control(world)
    victory.score_round(world)
    COACH.teach(world, "scoring")
    for overdue in ("reactions", "falling") if world.the(c.Battle).round > 1 else ():
        COACH.teach(world, overdue)
    for fighter, _ in world.all(c.Fighter):
        field.expire(world, fighter, "round")
        world.set(fighter, c.Readiness())
    if world.the(c.Battle).round < field.numbers(world).rounds:
        world.queue("warcry.initiative")
        return
    first, second = victory.standing(world)
    rule = world.the(c.Plan).victory
    winners = (int(second > first),) if first != second else ()
    title = f"{field.warband_name(world, winners[0])} win" if winners else "The battle is a draw"
    detail = f"{field.card(world, rule).name}: {max(first, second)} to {min(first, second)}."
    world.put(Outcome(winners, title, detail))
    world.emit(rule, title, detail)
