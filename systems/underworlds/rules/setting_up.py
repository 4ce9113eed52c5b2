"""Set-up: boards, objectives, lethal hexes, hands and fighters."""

import itertools

from ecs.chance import Draw, Flow
from ecs.components import TABLE, Position
from ecs.decisions import Choice, Decision, Lazy, Menu
from ecs.steps import step
from ecs.world import World
from maps.hexes import Hex
from systems.movement import Terrain
from systems.underworlds.components import Boards, Features, Hand, Laid, Library, Match, Turn
from systems.underworlds.decks import OBJECTIVES, POWERS, pool
from systems.underworlds.field import field_of, joins, lethal_hexes
from systems.underworlds.rules import fighters, hands
from systems.underworlds.rules.fighters import key, places, round_the_table, seat_name, seats
from systems.underworlds.rules.harm import gather
from systems.underworlds.rules.moving import hex_choices
from systems.underworlds.rules.rounds import roll_off, who_starts

SET_UP = "underworlds.set-up"
SPACING = 3
DO_OVERS: dict[str, tuple[str, tuple[hands.Pile, ...]]] = {
    "keep": ("Keep this hand", ()),
    "objectives": ("New objectives", ("objective",)),
    "powers": ("New power cards", ("power",)),
    "both": ("New everything", ("objective", "power")),
}


def objective_count(world: World) -> int:
    return 2 * len(world.the(Match).names) + 1


@step("underworlds.random-deck")
def random_deck(world: World, seat: int) -> Flow[None]:
    cards = pool(world.the(Library), hands.player(world, seat).warband)
    objectives = yield Draw("deck", tuple(it.id for it in cards if it.kind == "objective"), OBJECTIVES, seat)
    gambits = yield Draw("deck", tuple(it.id for it in cards if it.gambit), POWERS // 2, seat)
    upgrades = yield Draw("deck", tuple(it.id for it in cards if it.kind == "upgrade"), POWERS // 2, seat)
    hands.set_hand(world, Hand(seat, (), (), tuple(sorted(objectives)), tuple(sorted(gambits + upgrades))))


@step("underworlds.boards")
def boards(world: World) -> Flow[None]:
    """With two players the roll-off's winner says who picks first; with more, its loser picks next."""
    waiting = round_the_table(world, 0)
    two = len(waiting) == 2
    while waiting:
        seat = yield from roll_off(world, waiting, lowest=not two)
        if two and len(waiting) == 2:
            prompt = "who picks a board first? They place three objectives; the other joins the boards."
            seat = yield who_starts(world, seat, "first-board", prompt, SET_UP)
        waiting.remove(seat)
        yield from _lay_board(world, seat)


def _lay_board(world: World, seat: int) -> Flow[None]:
    laid, faces, side = world.the(Boards).laid, world.the(Library).faces, seat_name(world, seat)
    options = list(joins(laid))
    domain = Lazy(
        lambda: [(face, turned, *at) for face in faces for turned in (0, 1) for at in options],
        lambda answer: (
            "A board is [face, turned 0 or 1, x, y]: edge to edge with another, sharing three hexes or a short side."
        ),
    )
    prompt = f"{side}: pick a board{' and join it to the battlefield' if laid else ''}."
    face, turned, x, y = yield Decision(seat, "board", prompt, domain, routine=SET_UP)
    lay(world, (*laid, Laid(face, bool(turned), x, y, seat)))
    world.emit("underworlds.boards", f"{side}: {faces[face].title}", "It is their territory.")


def lay(world: World, laid: tuple[Laid, ...]) -> None:
    world.put(Boards(laid))
    world.put(Terrain(field_of(world).as_board()))
    if len(laid) > 1:
        world.count("underworlds.complete-hexes")


def _order(world: World) -> list[int]:
    return [laid.seat for laid in world.the(Boards).laid]


def _free_for_tokens(world: World) -> list[Hex]:
    field = field_of(world)
    taken = {*field.starts, *field.blocked, *lethal_hexes(world), *world.the(Features).objectives}
    return [at for at in field.beside if at not in taken]


def objective_hexes(world: World) -> list[Hex]:
    """Edge hexes open up for the last token, or when nothing else is left; after that the spacing shrinks."""
    field, placed = field_of(world), world.the(Features).objectives
    for spacing in range(SPACING, 0, -1):
        spaced = _free_for_tokens(world)
        for token in placed:
            far = field.distances(token)
            spaced = [at for at in spaced if far[at] >= spacing]
        inner = [at for at in spaced if at not in field.edges]
        if spaced:
            return inner if inner and len(placed) + 1 < objective_count(world) else spaced
    return []


@step("underworlds.objectives")
def objectives(world: World) -> Flow[None]:
    count = objective_count(world)
    for number, seat in zip(range(1, count + 1), itertools.cycle(_order(world))):
        side, hexes = seat_name(world, seat), objective_hexes(world)
        if not hexes:
            break
        prompt = f"{side}: click a lit hex to place objective token {number} of {count}."
        at = yield Decision(
            seat, "objective", prompt, Menu(hex_choices(hexes, "Place it here")), routine=SET_UP
        )
        world.put(Features((*world.the(Features).objectives, at)))
        world.emit("underworlds.feature-tokens", f"{side}: objective placed", path=(at,))
    placed = world.the(Features).objectives
    numbers = yield Draw("numbers", tuple(range(1, len(placed) + 1)), len(placed))
    world.put(Features(placed, numbers))
    world.emit("underworlds.feature-tokens", "The objectives are turned number side up")


@step("underworlds.lethal-hexes")
def lethal_tokens(world: World) -> Flow[None]:
    first, *others = _order(world)
    for seat in (*others, first):
        side, edges = seat_name(world, seat), field_of(world).edges
        choices = [
            *hex_choices((at for at in _free_for_tokens(world) if at not in edges), "Make it lethal"),
            Choice("none", "Place none"),
        ]
        prompt = f"{side}: click a lit hex to make it lethal, or place none."
        at = yield Decision(seat, "lethal-hex", prompt, Menu(choices), routine=SET_UP)
        if at != "none":
            world.update(TABLE, Features, lethal=(*world.the(Features).lethal, at))
            world.emit("underworlds.feature-tokens", f"{side}: lethal hex placed", path=(at,))


@step("underworlds.hands")
def starting_hands(world: World) -> Flow[None]:
    for seat in _order(world):
        for pile, size in hands.HAND_SIZE.items():
            yield from hands.draw(world, seat, pile, size, "underworlds.decks")
    menu = Menu(Choice(value, label) for value, (label, _) in DO_OVERS.items())
    for seat in _order(world):
        prompt = f"{seat_name(world, seat)}: keep your hand, or discard for your one do-over."
        _, piles = DO_OVERS[(yield Decision(seat, "do-over", prompt, menu, routine=SET_UP, private=True))]
        given_up = tuple(card.id for pile in piles for card in hands.held(world, seat, pile))
        hands.discard(world, seat, given_up, "underworlds.do-over")
        for pile in piles:
            yield from hands.draw(world, seat, pile, hands.HAND_SIZE[pile], "underworlds.do-over")


@step("underworlds.fighters")
def deployment(world: World) -> Flow[None]:
    winner = yield from roll_off(world, round_the_table(world, 0))
    prompt = "who places a fighter first? Whoever finishes first gains a critical in the next roll-off."
    first = yield who_starts(world, winner, "first-fighter", prompt, SET_UP)
    world.queue(("underworlds.deploy", first))


def undeployed(world: World, seat: int) -> list[int]:
    where = places(world)
    return [it for it, owner in seats(world).items() if owner == seat and it not in where]


@step("underworlds.deploy")
def deploy(world: World, first: int) -> Flow[None]:
    for seat in round_the_table(world, first):
        if waiting := undeployed(world, seat):
            break
    else:
        gather(world, list(places(world)))
        world.queue(("underworlds.round", 1))
        return
    there = fighters.standing(world)
    starts = [at for at, owner in field_of(world).starts.items() if owner == seat and at not in there]
    domain = Lazy(
        lambda: list(itertools.product([key(world, it) for it in waiting], starts)),
        lambda answer: (
            "Place a waiting fighter, as [fighter, hex], on an empty starting hex of your own board."
        ),
    )
    prompt = f"{seat_name(world, seat)}: place a fighter on a starting hex."
    who, at = yield Decision(seat, "deploy", prompt, domain, routine=SET_UP)
    fighter = fighters.by_key(world)[who]
    world.set(fighter, Position(at))
    if len(waiting) == 1 and world.the(Turn).head_start < 0:
        world.update(TABLE, Turn, head_start=seat)
    title = f"{fighters.name(world, fighter)} takes the field"
    world.emit("underworlds.deployment", title, actor=fighter, show="appear", path=(at,))
    world.queue(("underworlds.deploy", seat + 1))
