"""`check`: says what a file was understood to be. The report holds no path, so equal files print alike."""

import hashlib
import json
from argparse import Namespace
from collections import Counter
from pathlib import Path
from typing import Any

import msgspec

from assets.own_files import corrected_game
from assets.reader import read_toml
from assets.scenarios import Scenario
from ecs.errors import BadInput
from ecs.table import Table
from systems import situations
from systems.catalog import Catalog
from systems.own_content import corrected
from systems.terminal.output import FAILED, OK, say, say_json, say_table, warn
from systems.terminal.sources import is_save, is_toml, warn_of_doubts
from systems.wording import plural
from systems.workshop import is_map_file

Report = dict[str, Any]

_SCENARIO_KEYS = {"setup", "dice", "answers", "expect"}
_WIDEST = 90
_MOST_WORDS = 12


def run(catalog: Catalog, args: Namespace) -> int:
    report = msgspec.to_builtins(understand(catalog, args.file), str_keys=True, order="deterministic")
    report = {"kind": report["kind"], **report}
    if args.json:
        say_json(report)
    else:
        _say_report(args.file, report)
    return FAILED if report.get("failures") else OK


def understand(catalog: Catalog, name: str) -> Report:
    path = Path(name)
    if is_save(name):
        return _save(catalog, path)
    if not path.suffix and not path.exists():
        scenario = catalog.scenario(name)
        warn_of_doubts(Path(scenario.file))
        return _scenario(catalog, scenario)
    if not path.is_file():
        raise BadInput("is not a file" if path.exists() else "there is no such file", path)
    warn_of_doubts(path)
    if is_toml(name) and corrected_game(data := read_toml(path)):
        return _correction(catalog, path, data)
    if is_toml(name) and _SCENARIO_KEYS & read_toml(path).keys():
        return _scenario(catalog, catalog.scenario(name))
    for game in catalog.modules:
        if (report := catalog.game(game).check_file(path)) is not None:
            return report
    if is_map_file(name):
        return _board(path)
    if is_toml(name):
        if read_toml(path).keys().isdisjoint(("game", "title")):
            raise BadInput(
                "is neither a scenario, which has a game and a title, nor content that can be checked", path
            )
        return _scenario(catalog, catalog.scenario(name))
    raise BadInput(
        "is not a map (.tmx, .tmj), a scenario or content (.toml), a roster or a save (.hexfray)", path
    )


def _scenario(catalog: Catalog, scenario: Scenario) -> Report:
    table = situations.play(catalog, scenario)
    if not (scenario.dice or scenario.answers or scenario.expect):
        return {"kind": "scenario", **_position(catalog, table)}
    failures = situations.failures(catalog, scenario, table)
    return {"kind": "situation", **_position(catalog, table), "passed": not failures, "failures": failures}


def _correction(catalog: Catalog, path: Path, data: dict[str, Any]) -> Report:
    game = corrected(catalog, data, path)
    assert game.workshop is not None
    changes = game.workshop.corrections.changes_of(path, data)
    return {"kind": "correction", "game": game.id, "changes": sorted(map(str, changes))}


def _save(catalog: Catalog, path: Path) -> Report:
    table = catalog.load(path)
    for notice in table.notices:
        warn(notice)
    return {
        "kind": "save",
        **_position(catalog, table),
        "scenario": table.header.scenario,
        "seed": table.seed,
        "players": table.players,
        "recovered": bool(table.notices),
        "digest": table.world.digest(),
    }


def _position(catalog: Catalog, table: Table) -> Report:
    game = catalog.game(table.header.game)
    return {
        "game": game.id,
        "title": table.header.title,
        "seats": len(table.header.seats),
        "status": game.status(table.world),
        "pending": table.pending.kind if table.pending else "",
        "winners": table.outcome.winners if table.outcome else None,
        "facts": game.facts(table.world),
    }


def _board(path: Path) -> Report:
    """A hex map that no game claims."""
    from maps.hex_reader import read_board

    board = read_board(path)
    return {
        "kind": "map",
        "title": board.title,
        "hexes": len(board.cells),
        "terrain": dict(Counter(terrain for _, terrain in board.cells)),
        "walls": len(board.walls),
        "cover": len(board.cover),
        "spots": board.spots,
        "digest": hashlib.blake2b(msgspec.json.encode(board), digest_size=16).hexdigest(),
    }


def _say_report(name: str, report: Report) -> None:
    failures = report.get("failures", ())
    verdict = f"{plural(len(failures), 'expectation')} not met" if failures else "OK"
    say(f"{name}: {report['kind']}, {verdict}")
    hidden = ("kind", "facts", "failures", "passed")
    roster = [it for it in report.get("fighters", ()) if isinstance(it, dict)] if "game" in report else []
    rows = [(f"  {key}", _brief(value)) for key, value in report.items() if key not in hidden]
    if rows := [row for row in rows if row[1]]:
        say_table(rows)
    if roster:
        say_table([(f"    {it['name']}", it["faction"], f"{it['points']} points") for it in roster])
    for failure in failures:
        say(f"FAILED {failure}")


def _brief(value: object) -> str:
    """A value for people. `--json` has all of a long one."""
    if isinstance(value, dict):
        text = ", ".join(f"{key} {_brief(part)}" for key, part in value.items())
    elif isinstance(value, list | tuple):
        if all(isinstance(part, str) for part in value):
            return "; ".join(value) if len(value) <= _MOST_WORDS else plural(len(value), "item")
        text = json.dumps(value, ensure_ascii=False)
    elif isinstance(value, bool):
        return "yes" if value else "no"
    else:
        return "" if value is None else str(value)
    return text if len(text) <= _WIDEST else plural(len(value), "item")
