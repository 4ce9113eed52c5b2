"""Plays a situation's scripted answers, and compares the result with what it expects."""

from collections.abc import Iterator
from typing import Any

import msgspec

from assets.reader import convert
from assets.scenarios import Scenario
from ecs.components import TABLE, Script
from ecs.decisions import plain
from ecs.errors import BadInput, IllegalAnswer, suggestion
from ecs.table import Table
from systems.catalog import Catalog


def play(catalog: Catalog, scenario: Scenario, seed: int = 0) -> Table:
    table = catalog.start(scenario, seed)
    for number, answer in enumerate(scenario.answers, 1):
        asked = table.pending.prompt if table.pending else "nothing"
        try:
            table.answer(answer)
        except IllegalAnswer as error:
            cause = f"{answer!r} was refused: {error} The question was: {asked}"
            raise BadInput(cause, scenario.file, f"answers.{number}") from error
        except BadInput as error:
            raise BadInput(error.cause, error.file or scenario.file, error.place) from error
    return table


def failures(catalog: Catalog, scenario: Scenario, table: Table) -> list[str]:
    """Every expectation that is not met.

    Besides the game's own facts, `expect` may hold: `rules` (times applied, by id), `pending` (the kind of
    the next decision, or "" at the end), `seat`, `winners`, `legal` and `illegal` (lists of answers), and
    `dice_left` (how many scripted results were not used).
    """
    expect, pending = dict(scenario.expect), table.pending
    found = []
    for key, wanted in (("legal", True), ("illegal", False)):
        for answer in convert(expect.pop(key, []), list[Any], scenario.file, f"expect.{key}"):
            try:
                reason = pending.domain.refusal(plain(answer)) if pending else "The game is over."
            except IllegalAnswer as error:
                reason = str(error)
            if wanted == bool(reason):
                found.append(f"{answer!r} should be {'legal: ' + reason if wanted else 'illegal'}")
    script = table.world.find(TABLE, Script)
    facts = catalog.game(scenario.game).facts(table.world) | {
        "rules": dict.fromkeys(catalog.rules(scenario.game) if "rules" in expect else (), 0)
        | dict(table.world.applied),
        "pending": pending.kind if pending else "",
        "seat": pending.seat if pending else -1,
        "winners": table.outcome.winners if table.outcome else "undecided",
        "dice_left": sum(map(len, script.results.values())) if script else 0,
    }
    return found + list(_differences(expect, msgspec.json.decode(msgspec.json.encode(facts)), ""))


def _differences(expected: Any, actual: Any, place: str) -> Iterator[str]:
    if isinstance(expected, dict) and isinstance(actual, dict):
        for key, value in expected.items():
            if key in actual:
                yield from _differences(value, actual[key], f"{place}{key}.")
            else:
                yield f"{place}{key}: there is no such fact{suggestion(key, actual)}"
    elif expected != actual:
        yield f"{place[:-1]}: expected {expected!r}, found {actual!r}"
