"""What the window remembers between runs, in `settings.json` in the user's folder."""

from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec

from assets.reader import convert, read_text
from assets.scenarios import Scenario
from ecs.errors import BadInput
from ecs.files import write_whole
from ecs.home import home
from systems.offer import Game

VERSION = 1
Speed = Literal["1", "2", "4", "max"]
Side = Annotated[int, msgspec.Meta(ge=100, le=16384)]


class Settings(msgspec.Struct):
    version: int = VERSION
    scale: Annotated[int, msgspec.Meta(ge=75, le=200)] = 100
    reduced_motion: bool = False
    full_screen: bool = False
    size: tuple[Side, Side] | None = None
    volume: Annotated[int, msgspec.Meta(ge=0, le=100)] = 60
    muted: bool = False
    speed: Speed = "1"
    game: str = ""
    """The game that the title menu opens on."""
    routines: dict[str, dict[str, bool]] = msgspec.field(default_factory=dict)
    """By game and routine: whether it is left to the table."""
    remembered: dict[str, dict[str, Any]] = msgspec.field(default_factory=dict)
    """By game: what `Game.remember` has left."""

    def automatic(self, game: Game, routine: str) -> bool:
        known = game.routines.get(routine)
        return known is not None and self.routines.get(game.id, {}).get(routine, known.automatic)

    def options(self, game: Game, scenario: Scenario) -> dict[str, Any]:
        """What is remembered, where one of the scenario's options allows that value."""
        kept = self.remembered.get(game.id, {})
        return {
            option.key: value
            for option in game.options(scenario)
            for value, _ in option.choices
            if option.key in kept and msgspec.json.encode(value) == msgspec.json.encode(kept[option.key])
        }


class SettingsFile:
    """A file that cannot be understood is left as it is, and `problem` says why."""

    def __init__(self) -> None:
        self.path: Path = home() / "settings.json"
        self.settings = Settings()
        self.problem = ""
        try:
            if self.path.exists():
                self.settings = _read(self.path)
        except (BadInput, OSError) as error:
            self.problem = f"{error}. The standard settings are used, and changes will not be kept."
        self._written = msgspec.json.encode(self.settings)

    def keep(self) -> None:
        """Write the settings if they have changed. May raise `OSError`, once for each change."""
        data = msgspec.json.encode(self.settings)
        if data != self._written and not self.problem:
            self._written = data
            write_whole(self.path, msgspec.json.format(data) + b"\n")


def _read(path: Path) -> Settings:
    try:
        data = msgspec.json.decode(read_text(path))
    except (msgspec.DecodeError, RecursionError) as error:
        raise BadInput(f"is not valid JSON ({error})", path) from error
    if isinstance(data, dict) and isinstance(version := data.get("version"), int) and version > VERSION:
        raise BadInput(f"was written by a newer Hexfray (format {version})", path)
    return convert(data, Settings, path)
