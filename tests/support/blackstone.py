"""Blackstone Fortress positions in a straight corridor, for tests that a situation file would make clumsy."""

from assets.scenarios import Scenario
from systems import situations
from systems.terminal.games import CATALOG


def corridor(length=8, cover=()):
    """Hexes (0, 0) onwards. Each number in `cover` is the hex on whose far side there is cover."""
    return {
        "cells": [[[q, 0], "floor"] for q in range(length)],
        "cover": [[[q, 0], [q + 1, 0]] for q in cover],
    }


def lay(explorers, hostiles=(), answers=(), dice=None, seed=0, setup=None, **situation):
    """A table at the first explorer's activation, with a destiny die to keep that activation open."""
    situation = {"track": list(explorers)[:1], "destiny": [6], **situation}
    whole = {
        "party": list(explorers),
        "ships": False,
        "map": corridor(),
        "situation": {"explorers": explorers, "hostiles": list(hostiles), **situation},
        **(setup or {}),
    }
    scenario = Scenario("blackstone", "A test", setup=whole, dice=dice or {}, answers=tuple(answers))
    return situations.play(CATALOG, scenario, seed)


def told(table, rule):
    """The title and detail of each log entry of a rule."""
    return [f"{event.title}. {event.detail}" for event in table.world.events if event.rule == rule]
