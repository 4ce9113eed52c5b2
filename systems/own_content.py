"""Makes sense of the user's own files: which can be played, which correct a game, and which are left out."""

import contextlib
import functools
import os
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import msgspec

from assets.own_files import MAX_FILES, Stamp, corrected_game, own_files, toml_of
from assets.reader import file_named, read_toml
from assets.scenarios import Scenario, read_scenario
from ecs.errors import BadInput
from ecs.home import home
from systems.offer import Game
from systems.workshop import is_map_file, is_roster_json

if TYPE_CHECKING:
    from maps.tiled import TiledMap
    from systems.catalog import Catalog


class Own(NamedTuple):
    """A scenario file, or a map that no scenario names."""

    id: str
    path: Path
    scenario: Scenario | None
    fault: BadInput | None
    """Why it cannot be played, if it cannot."""


def game_of(catalog: "Catalog", tiled: "TiledMap") -> Game:
    for game in map(catalog.game, catalog.modules):
        if game.workshop and game.workshop.claims(tiled):
            return game
    cause = "no game can be played on this map; `hexfray new GAME NAME` writes one to start from"
    raise BadInput(cause, tiled.path)


def scenario_on(catalog: "Catalog", path: Path) -> Scenario:
    """A plain game on a map that comes without a scenario."""
    from maps.tiled import read_map

    if is_roster_json(path):
        raise BadInput("holds fighters, and is no map; to import it, drop it on the window", path)
    tiled = read_map(path)
    game = game_of(catalog, tiled)
    assert game.workshop is not None
    title = tiled.text("title").strip()[:200] or path.stem
    blurb, setup = f"A plain game on your map {path.name}.", game.workshop.setup_for(tiled)
    return Scenario(game.id, title, path.stem, blurb=blurb, setup=setup, file=str(path))


def scenario_in(catalog: "Catalog", path: Path) -> Scenario:
    return scenario_on(catalog, path) if is_map_file(path) else read_scenario(path)


def files_named(value: object, folder: Path) -> Iterator[Path]:
    """The maps and TOML files that some data names."""
    if (
        isinstance(value, str)
        and value.isprintable()
        and (is_map_file(value) or value.lower().endswith(".toml"))
    ):
        with contextlib.suppress(BadInput):
            yield file_named(value, folder)
    elif isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from files_named(part, folder)


def doubts_about(path: Path) -> list[BadInput]:
    """The misspelt properties of a map, or of the maps that a TOML file names. What cannot be read has none."""
    doubts: list[BadInput] = []
    with contextlib.suppress(BadInput):
        named = files_named(read_toml(path), path.parent) if path.suffix.lower() == ".toml" else [path]
        for board in filter(is_map_file, dict.fromkeys(named)):
            from maps.spelling import misspelt_properties
            from maps.tiled import read_map

            doubts += misspelt_properties(read_map(board))
    return doubts


def own_scenarios(catalog: "Catalog") -> tuple[Own, ...]:
    """Each has been laid out once, so one without a fault can be played."""
    return _own_scenarios(catalog, own_files()[:MAX_FILES])


@functools.lru_cache(maxsize=2)
def _own_scenarios(catalog: "Catalog", files: tuple[Stamp, ...]) -> tuple[Own, ...]:
    tables = {it.path: toml_of(it) for it in files if not it.is_map}
    named = {
        os.path.normpath(other) for path, data in tables.items() for other in files_named(data, path.parent)
    }
    found, taken = [], {scenario.id for scenario in catalog.bundled()} if files else set()
    for path in (it.path for it in files if os.path.normpath(it.path) not in named):
        data = tables.get(path, {})
        if _is_correction(path, data):
            continue
        name, scenario, fault = path.stem, None, None
        try:
            scenario = scenario_in(catalog, path)
            name = scenario.id
            catalog.start(scenario, 0, journal=False)
        except BadInput as error:
            fault = BadInput(error.cause, error.file or path, error.place)
        except Exception as error:
            # The title menu lists these, and no file may keep it from opening.
            fault = BadInput(f"its game cannot be laid out ({error!r})", path)
        name = name.lower()
        while name in taken:
            name = f"my-{name}"
        taken.add(name)
        found.append(Own(name, path, scenario and msgspec.structs.replace(scenario, id=name), fault))
    return tuple(found)


def _is_correction(path: Path, data: object) -> bool:
    """A file that cannot be read is judged by its folder."""
    if isinstance(data, dict) and "game" in data:
        return bool(corrected_game(data))
    return not is_map_file(path) and path.relative_to(home()).parts[0].lower() not in ("scenarios", "maps")


def left_out(catalog: "Catalog", game_id: str | None = None) -> list[BadInput]:
    """Why corrections are not in force: those of one game or of all, and those whose game cannot be told."""
    files, faults, games = own_files(), [], {}
    if len(files) > MAX_FILES:
        faults.append(BadInput(f"only the first {MAX_FILES} maps and TOML files are read", home()))
    for stamp in files[:MAX_FILES]:
        if stamp.is_map or not _is_correction(stamp.path, data := toml_of(stamp)):
            continue
        try:
            if isinstance(data, BadInput):
                faults.append(data)
            elif game_id is None or corrected_game(data) not in catalog.modules.keys() - {game_id}:
                games[corrected_game(data)] = corrected(catalog, data, stamp.path)
        except BadInput as error:
            faults.append(error)
    return faults + [
        it for game in games.values() if game.workshop for it in game.workshop.corrections.current().faults
    ]


def corrected(catalog: "Catalog", data: dict[str, object], path: Path) -> Game:
    """The game that a correction is for."""
    if not (name := corrected_game(data)):
        raise BadInput(
            f'a correction begins with its game, as in game = "{next(iter(catalog.modules))}"', path
        )
    try:
        game = catalog.game(name)
    except BadInput as error:
        raise BadInput(error.cause, path, "game") from error
    if game.workshop is None:
        raise BadInput(f"{game.title} takes no corrections, and a scenario needs a title", path)
    return game
