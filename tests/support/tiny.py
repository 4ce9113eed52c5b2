"""Pig, a whole game in one page: roll as often as you dare, but a 1 loses the turn's points."""

from assets.scenarios import Scenario
from ecs.chance import roll
from ecs.components import TABLE, Component, Outcome, component
from ecs.decisions import Choice, Decision, Menu
from ecs.steps import step
from systems.catalog import Catalog
from systems.offer import Game


@component("pig.scores")
class Scores(Component, frozen=True):
    banked: tuple[int, ...] = (0, 0)
    goal: int = 50


@step("pig.turn")
def turn(world, seat):
    points = 0
    while (face := (yield from roll("pig"))) != 1:
        points += face
        world.emit("pig.roll", f"Player {seat + 1} rolls {face}")
        menu = Menu([Choice("roll", "Roll again"), Choice("bank", f"Bank {points}")])
        if (yield Decision(seat, "dare", "Roll again, or bank?", menu, about=points)) == "bank":
            banked = list(world.the(Scores).banked)
            banked[seat] += points
            world.update(TABLE, Scores, banked=tuple(banked))
            world.emit("pig.bank", f"Player {seat + 1} banks {points}")
            break
    if world.the(Scores).banked[seat] >= world.the(Scores).goal:
        world.put(Outcome((seat,), f"Player {seat + 1} wins"))
    world.queue(("pig.turn", 1 - seat))


def lay_out(world, scenario):
    world.put(scenario.setup_as(Scores))
    world.queue(("pig.turn", 0))


GAME = Game(
    id="pig",
    title="Pig",
    seats=lambda scenario: ("Player 1", "Player 2"),
    lay_out=lay_out,
    bots={"greedy": lambda world, decision, rng: "bank" if decision.about >= 20 else "roll"},
    panels="",
    status=lambda world: "{} to {}".format(*world.the(Scores).banked),
    facts=lambda world: {"banked": world.the(Scores).banked},
)
PIG = Catalog({"pig": __name__})


def pig(seed=0, players=("random",), goal=50, rolls=()):
    scenario = Scenario("pig", "Pig", "pig", setup={"goal": goal}, dice={"pig": list(rolls)} if rolls else {})
    return PIG.start(scenario, seed, players=players)
