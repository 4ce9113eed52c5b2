"""Duel, a small hex game that asks every kind of question, so that the window can be tested without a real one."""

from assets.rulebook import Rule
from assets.scenarios import Scenario
from ecs.chance import D6, Roll
from ecs.components import TABLE, Component, Model, Outcome, Position, component
from ecs.decisions import Choice, Decision, Menu, Order, Subset
from ecs.events import Aside
from ecs.steps import step
from maps.board import HexBoard
from maps.hexes import distance
from systems.catalog import Catalog
from systems.movement import Terrain, grid_of, reach
from systems.offer import Game, Option, Routine
from systems.window.driver import Driver

NAMES = ("Ash", "Birch")
HEXES = sorted((q, r) for q in range(-3, 4) for r in range(-3, 4) if distance((0, 0), (q, r)) <= 3)
BOARD = HexBoard(tuple((at, "floor") for at in HEXES))


@component("duel.score")
class Score(Component, frozen=True):
    hits: tuple[int, ...] = (0, 0)
    goal: int = 2
    veteran: bool = False


@step("duel.turn")
def turn(world, seat):
    me, foe = world.named(NAMES[seat]), world.named(NAMES[1 - seat])
    paths = reach(grid_of(BOARD).beside, world.get(me, Position).at, 2)
    choices = [
        Choice("strike", "Strike", "hits on a 4 or more", model=foe),
        Choice("pack", "Pack"),
        Choice("plot", "Plot"),
        Choice("omen", "Read an omen"),
        Choice("fly", "Fly", barred="Nobody here has wings."),
        *(Choice(at, f"Walk {len(path) - 1}", place=at) for at, path in paths.items() if len(path) > 1),
    ]
    prompt = f"{NAMES[seat]}: strike, or walk to a lit hex."
    act = yield Decision(seat, "act", prompt, Menu(choices), subject=me)
    if act == "strike":
        yield from strike(world, seat, me, foe)
    elif act == "pack":
        kit = [Choice(name, name.capitalize()) for name in ("rope", "lamp", "bread")]
        taken = yield Decision(seat, "take", "Take one or two things.", Subset(kit, 1, 2))
        stowed = yield Decision(seat, "stow", "Put them in order.", Order(kit))
        world.emit("duel.pack", f"Takes {' and '.join(taken)}", f"Stows {', '.join(stowed)}", actor=me)
    elif act == "plot":
        plots = [
            Choice(name, name.capitalize(), "a secret plan", art=f"duel/{name}") for name in ("feint", "trap")
        ]
        plot = yield Decision(seat, "plot", "Pick a secret plan.", Menu(plots), private=True)
        world.emit("duel.plot", f"{NAMES[seat]} plots", aside=Aside(seat, f"Your plan: {plot}"), actor=me)
    elif act == "omen":
        world.emit("duel.omen", "An omen", "Crows gather.", show="card")
    else:
        world.set(me, Position(act))
        world.emit("duel.walk", f"{NAMES[seat]} walks", actor=me, show="move", path=paths[act])
    world.queue(("duel.turn", 1 - seat))


def strike(world, seat, me, foe):
    roll = Roll("strike", (D6,))
    faces = yield roll
    again = Menu([Choice("again", "Roll again"), Choice("keep", "Keep it")])
    if (
        faces == (1,)
        and (yield Decision(seat, "reroll", "Roll the 1 again?", again, routine="reroll")) == "again"
    ):
        faces = yield roll
    hits = list(world.the(Score).hits)
    hits[seat] += faces[0] >= 4
    world.update(TABLE, Score, hits=tuple(hits))
    word, throws = "Hit" if faces[0] >= 4 else "Miss", (roll.shown(faces, "Attack"),)
    title = f"{NAMES[seat]} strikes"
    world.emit("duel.strike", title, f"{word}.", actor=me, target=foe, show="attack", throws=throws, pop=word)
    if hits[seat] == world.the(Score).goal:
        world.put(Outcome((seat,), f"{NAMES[seat]} wins", "The duel is settled."))


def lay_out(world, scenario):
    world.put(scenario.setup_as(Score), Terrain(BOARD))
    for seat, name in enumerate(NAMES):
        world.spawn(Model(name, name, "duel/nobody", seat), Position((4 * seat - 2, 0)))
    world.queue(("duel.turn", 0))


def greedy(world, decision, rng):
    return {"act": "strike", "reroll": "again"}.get(decision.kind) or decision.domain.sample(rng)


GAME = Game(
    id="duel",
    title="Duel",
    seats=lambda scenario: NAMES,
    lay_out=lay_out,
    bots={"greedy": greedy},
    panels="",
    status=lambda world: "{} hits to {}".format(*world.the(Score).hits),
    facts=lambda world: {},
    routines={"reroll": Routine("Roll a 1 again", automatic=False)},
    options=lambda scenario: (
        Option("goal", "Hits to win", ((2, "Two"), (3, "Three"))),
        Option("veteran", "Veteran", ((False, "No"), (True, "Yes"))),
    ),
    cards=lambda: [
        Rule("duel.strike", "duel", "Striking", "Roll a die: four or more is a hit.", "house"),
        Rule(
            "duel.walk", "duel", "Walking", "Go up to two hexes.", "printed", ruling="Never through a wall."
        ),
    ],
    remember=lambda world: {"veteran": True},
)


class DuelCatalog(Catalog):
    def bundled(self):
        return [Scenario("duel", "A duel at dawn", "duel", blurb="First to two hits.")]


DUEL = DuelCatalog({"duel": __name__})


def duel(players=("human", "human"), rolls=(), **options):
    """A window on a new duel."""
    scenario = Scenario("duel", "A duel at dawn", "duel", dice={"strike": list(rolls)} if rolls else {})
    return Driver(DUEL, DUEL.start(scenario, 1, players=players), size=(1000, 560), **options)


def hex_of(world, name):
    return world.get(world.named(name), Position).at
