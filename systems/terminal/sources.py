"""Turns a command's GAME, `--set` and `--players` into tables."""

import tomllib
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from assets.scenarios import Scenario
from ecs import saves
from ecs.errors import BadInput
from ecs.table import Table
from systems.bots.own import own_bot
from systems.catalog import Catalog
from systems.offer import Option
from systems.own_content import doubts_about, left_out
from systems.terminal.output import warn


class Source(NamedTuple):
    """Where games begin: a scenario with its settings applied, or a save."""

    catalog: Catalog
    origin: Scenario | Path

    def open(self, seed: int | None, players: Sequence[str] | None = None, journal: bool = True) -> Table:
        """A save keeps its own seed and players unless others are given."""
        if isinstance(self.origin, Scenario):
            return self.catalog.start(self.origin, seed or 0, players=players or ("human",), journal=journal)
        table = self.catalog.load(self.origin)
        if seed is not None:
            table.header, table.seed = msgspec.structs.replace(table.header, seed=seed), seed
        if players:
            self.catalog.seat(table, players)
        return table


def is_save(name: str) -> bool:
    """The copies that are kept beside a save count too."""
    return saves.SUFFIX in (suffix.lower() for suffix in Path(name).suffixes[-2:]) and not is_toml(name)


def is_toml(name: str) -> bool:
    return Path(name).suffix.lower() == ".toml"


def source_of(catalog: Catalog, name: str, settings: Iterable[tuple[str, str]] = ()) -> Source:
    changed = dict(settings)
    if is_save(name):
        if changed:
            raise BadInput("a save's setup is fixed, so --set and --decks need a scenario", name)
        return Source(catalog, Path(name))
    scenario = catalog.scenario(name)
    warn_of(left_out(catalog, scenario.game))
    warn_of_doubts(Path(scenario.file))
    if changed:
        options = {option.key: option for option in catalog.game(scenario.game).options(scenario)}
        setup = scenario.setup | {key: _value(text, options.get(key)) for key, text in changed.items()}
        scenario = msgspec.structs.replace(scenario, setup=setup)
    return Source(catalog, scenario)


def warn_of(faults: Iterable[BadInput]) -> None:
    for fault in faults:
        warn(f"left out {fault}")


def warn_of_doubts(path: Path) -> None:
    for doubt in doubts_about(path):
        warn(str(doubt))


def check_bots(players: Sequence[str] | None) -> None:
    """Refuse a faulty bot's file before any game begins."""
    for name in players or ():
        if name.endswith(".py"):
            own_bot(name)


def seat_bots(catalog: Catalog, table: Table, players: Sequence[str] | None) -> None:
    """Fill every seat with a bot. By default a save keeps its bots, and `greedy` stands in for people."""
    if players and "human" in players:
        bots = ", ".join(name for name in catalog.player_names(table.header.game) if name != "human")
        raise BadInput(f"only bots play here ({bots}); `hexfray play` seats a human")
    check_bots(players)
    catalog.seat(table, players or ["greedy" if name == "human" else name for name in table.players])


def _value(text: str, option: Option | None) -> Any:
    """One of an option's choices, by value or label; or else a TOML value; or else the text itself."""
    for value, label in option.choices if option else ():
        if text.casefold() in (str(value).casefold(), label.casefold()):
            return value
    try:
        return tomllib.loads(f"value = {text}")["value"]
    except (ValueError, RecursionError):
        return text
