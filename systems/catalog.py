"""Finds games, scenarios and rules by name, and lays a table for one."""

import importlib
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import msgspec

from assets.corrections import Change, Corrections
from assets.own_files import corrected_game, own_files, toml_of
from assets.rulebook import Rule, rule_texts
from assets.scenarios import Scenario, bundled_scenarios, read_scenario
from ecs import saves
from ecs.components import Script
from ecs.errors import BadInput, suggestion
from ecs.table import Header, Table
from ecs.world import World
from systems.offer import Game
from systems.own_content import own_scenarios, scenario_in
from systems.workshop import is_map_file


class Catalog:
    def __init__(self, modules: Mapping[str, str]) -> None:
        """`modules` names the module that holds each game's `GAME`. None is imported until it is needed."""
        self.modules = dict(modules)

    def game(self, game_id: str) -> Game:
        if game_id not in self.modules:
            hint = suggestion(game_id, self.modules) or f"; the games are {', '.join(self.modules)}"
            raise BadInput(f"there is no game {game_id!r}{hint}")
        game: Game = importlib.import_module(self.modules[game_id]).GAME
        return game

    def bundled(self) -> list[Scenario]:
        return [scenario for game in self.modules for scenario in bundled_scenarios(game)]

    def scenarios(self) -> list[Scenario]:
        """Ours, and then those in the user's folder that can be played."""
        return self.bundled() + [
            own.scenario for own in own_scenarios(self) if own.scenario and not own.fault
        ]

    def scenario(self, name: str) -> Scenario:
        """The scenario with this id, in this file, or on this map."""
        path = Path(name)
        if path.suffix.lower() == ".toml" or is_map_file(path):
            return scenario_in(self, path)
        known, wanted = {scenario.id: scenario for scenario in self.bundled()}, name.strip().lower()
        for own in () if wanted in known else own_scenarios(self):
            if own.fault and own.id == wanted:
                raise own.fault
            known |= {own.id: own.scenario} if own.scenario else {}
        if wanted in known:
            return known[wanted]
        if os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises for a name that is too long)
            return read_scenario(path)
        hint = suggestion(name, known) or "; `hexfray list` names them"
        raise BadInput(f"there is no scenario or file named {name!r}{hint}")

    def rules(self, game_id: str | None = None) -> dict[str, Rule]:
        """The rule reference of one game, or of all."""
        found: dict[str, Rule] = {}
        for game in [game_id] if game_id else self.modules:
            found |= rule_texts(game) | {rule.id: rule for rule in self.game(game).cards()}
            if workshop := self.game(game).workshop:
                for change in workshop.corrections.current().changes:
                    if rule := found.get(workshop.corrections.rule_of(change)):
                        note = f"{rule.note} Your correction: {change}.".strip()
                        found[rule.id] = msgspec.structs.replace(rule, origin="house", note=note)
        return found

    def corrections(self) -> dict[Path, tuple[Change, ...]]:
        """What each of the user's corrections changes. Only the games that they name are loaded."""
        tables = (toml_of(stamp) for stamp in own_files() if not stamp.is_map)
        named = {corrected_game(data) for data in tables if isinstance(data, dict)}
        workshops = (self.game(game).workshop for game in self.modules if game in named)
        return {
            path: it for one in workshops if one for path, it in one.corrections.current().applied.items()
        }

    def start(
        self,
        scenario: Scenario,
        seed: int,
        *,
        players: Sequence[str] = ("human",),
        options: Mapping[str, Any] | None = None,
        journal: bool = True,
    ) -> Table:
        """A new game at its first decision. `options` replace keys of the scenario's `setup`."""
        if options:
            scenario = msgspec.structs.replace(scenario, setup={**scenario.setup, **options})
        try:
            game = self.game(scenario.game)
            header = Header(game.id, scenario.id, scenario.title, game.seats(scenario), seed)
            table = Table(header, journal=journal)

            def lay_out(world: World) -> None:
                if scenario.dice:
                    world.put(Script(scenario.dice))
                if game.workshop and (changes := game.workshop.corrections.current().changes):
                    world.put(Corrections(tuple(map(str, changes))))
                game.lay_out(world, scenario)

            table.start(lay_out)
        except BadInput as error:
            raise BadInput(error.cause, error.file or scenario.file, error.place) from error
        self.seat(table, players)
        return table

    def load(self, path: Path) -> Table:
        table = saves.load(path, self.game)
        game = self.game(table.header.game)
        try:
            game.status(table.world), game.facts(table.world)
        except Exception as error:
            # Every line was sound, but together they need not make a game.
            raise BadInput(
                f"this save is damaged: its pieces do not fit together ({error!r})", path
            ) from error
        known = self.player_names(table.header.game)
        for name in sorted(set(table.players) - set(known)):
            why = (
                "A save never runs a bot's file"
                if name.endswith(".py")
                else "This version has no such player"
            )
            table.notices.append(f"There is no player {name!r} here, so its seat is yours. {why}.")
        table.players = tuple(name if name in known else "human" for name in table.players)
        return table

    def open(self, name: str, seed: int, players: Sequence[str] | None = None) -> Table:
        """A scenario's id, a scenario file or a save. A save keeps its seed, and by default its players."""
        if Path(name).suffix.lower() != saves.SUFFIX:
            return self.start(self.scenario(name), seed, players=players or ("human",))
        table = self.load(Path(name))
        if players:
            self.seat(table, players)
        return table

    def player_names(self, game_id: str) -> tuple[str, ...]:
        game = self.game(game_id)
        return "human", "random", "easy", *game.bots, *(("expert",) if game.expert else ())

    def seat(self, table: Table, players: Sequence[str]) -> None:
        """Say who plays each seat. One name fills them all."""
        known, seats = self.player_names(table.header.game), len(table.header.seats)
        for name in players:
            if name not in known and not name.endswith(".py"):
                raise BadInput(f"there is no player {name!r}; choose from {', '.join(known)}")
        if len(players) not in (1, seats):
            raise BadInput(f"{table.header.scenario} has {seats} seats, so name one player or {seats}")
        table.players = tuple(players) * (seats // len(players))
