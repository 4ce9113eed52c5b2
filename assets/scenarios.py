"""Scenario files. One that starts in mid-game and scripts dice, answers and results is a situation."""

from pathlib import Path
from typing import Any, TypeVar

import msgspec

from assets import ROOT
from assets.own_files import corrected_game
from assets.reader import Record, convert, file_named, folded, read_toml
from ecs.errors import BadInput
from ecs.home import home

T = TypeVar("T")
FORMAT = 1


class Scenario(Record, frozen=True):
    game: str
    title: str
    id: str = ""
    """By default, the file's name."""
    format: int = FORMAT
    blurb: str = ""
    rank: int = 100
    """Menus list lower ranks first."""
    setup: dict[str, Any] = msgspec.field(default_factory=dict)
    """The game's own part."""
    dice: dict[str, list[Any]] = msgspec.field(default_factory=dict)
    answers: tuple[Any, ...] = ()
    expect: dict[str, Any] = msgspec.field(default_factory=dict)
    file: str = ""
    """Where it was read from. Filled in by the reader."""

    def setup_as(self, kind: type[T]) -> T:
        return convert(self.setup, kind, self.file, "setup")

    def beside(self, name: str) -> Path:
        """A file that this scenario names, relative to its own folder."""
        return file_named(name, Path(self.file).parent)


def read_scenario(path: Path) -> Scenario:
    data = read_toml(path)
    if isinstance(version := data.get("format"), int) and version > FORMAT:
        raise BadInput(f"written for a newer Hexfray (format {version}); update to open it", path)
    if corrected_game(data) and data.keys() - set(Scenario.__struct_fields__):
        folder = home() / "corrections"
        raise BadInput(f"has no title, so it is not a scenario; a correction is put in {folder}", path)
    scenario = convert({"id": path.stem, **data, "file": str(path)}, Scenario, path)
    setup = {folded(key).replace("-", "_"): value for key, value in scenario.setup.items()}
    if len(setup) < len(scenario.setup):
        raise BadInput("a key is given twice, spelt in two ways", path, "setup")
    for key, longest in (("id", 100), ("title", 200), ("blurb", 2000)):
        if len(getattr(scenario, key)) > longest and key in data:
            raise BadInput(f"it is at most {longest} characters", path, key)
    if not scenario.title:
        raise BadInput("it cannot be empty", path, "title")
    return msgspec.structs.replace(scenario, game=scenario.game.lower(), setup=setup)


def bundled_scenarios(game: str) -> list[Scenario]:
    found = (read_scenario(path) for path in (ROOT / game / "scenarios").glob("*.toml"))
    return sorted(found, key=lambda scenario: (scenario.rank, scenario.id))
