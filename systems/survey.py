"""Looks over the user's own map or scenario for whatever stops play."""

from pathlib import Path
from typing import NamedTuple

from assets.reader import read_toml
from ecs.errors import BadInput
from maps import map_names, map_path
from maps.spelling import misspelt_properties
from maps.tiled import TiledMap, read_map
from systems.catalog import Catalog
from systems.own_content import files_named, game_of, scenario_in
from systems.workshop import Flaw, is_map_file


class Survey(NamedTuple):
    """A map or a scenario as it is now. It can be played if it has no flaws."""

    title: str
    game: str
    """The game's title, if it can be told."""
    tiled: TiledMap | None
    flaws: tuple[Flaw, ...]
    files: tuple[Path, ...]
    """Those that it was read from."""

    def doubts(self) -> list[str]:
        """What is probably a slip, but does not stop play."""
        found = misspelt_properties(self.tiled) if self.tiled else []
        return [str(BadInput(it.cause, Path(it.file or "").name, it.place)) for it in found]


def survey(catalog: Catalog, path: Path) -> Survey:
    """It never raises: a file that cannot be read is a flaw."""
    title, game, tiled, flaws, files = path.name, "", None, list[Flaw](), [path]
    try:
        board: Path | None = path
        if not is_map_file(path):
            data = read_toml(path)
            files += files_named(data, path.parent)
            title, board = str(data.get("title", title)), next(filter(is_map_file, files), _bundled_map(data))
        if board is not None:
            tiled = read_map(board)
            owner = game_of(catalog, tiled)
            assert owner.workshop is not None
            game = owner.title
            flaws += owner.workshop.flaws(tiled)
        scenario = scenario_in(catalog, path)
        title, game = scenario.title, catalog.game(scenario.game).title
        catalog.start(scenario, 0, journal=False)
        flaws.clear()
    except BadInput as error:
        if not flaws or (error.file == str(path) and not is_map_file(path)):
            flaws.append(Flaw(str(BadInput(error.cause, Path(error.file or path).name, error.place))))
    return Survey(title, game, tiled, tuple(flaws), tuple(files))


def _bundled_map(data: dict[str, object]) -> Path | None:
    setup = data.get("setup")
    names = [it for it in map_names() if isinstance(setup, dict) and it in setup.values()]
    return map_path(names[0]) if names else None
