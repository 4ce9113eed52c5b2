"""Pig with an expert that peeks at its imagined dice, and that misbehaves when the goal asks it to."""

import dataclasses
import os
import time

from assets.scenarios import Scenario
from support import tiny
from systems.advice import Advice
from systems.catalog import Catalog

DIES, HANGS, RAISES, CHEATS = 901, 902, 903, 904


def expert(study, count):
    goal = study.imagine().world.the(tiny.Scores).goal
    if goal == DIES:
        os._exit(1)
    if goal == HANGS:
        time.sleep(60)
    if goal == RAISES:
        raise ValueError("the expert is confused")
    if goal == CHEATS:
        return [Advice("win", "Win")]
    table = study.imagine()
    points = table.pending.about
    table.answer("roll")
    return [
        Advice("bank", f"Keep {points}", f"Thought of in process {os.getpid()}", "Between ourselves"),
        Advice("roll", "Risk it", f"It might reach {table.pending.about}"),
    ]


GAME = dataclasses.replace(tiny.GAME, expert=expert)
PIG = Catalog({"pig": __name__})


def pig(players, goal=50, rolls=(), seed=0):
    scenario = Scenario("pig", "Pig", "pig", setup={"goal": goal}, dice={"pig": list(rolls)} if rolls else {})
    return PIG.start(scenario, seed, players=players)
