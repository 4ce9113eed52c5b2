"""What a game tells the table so that players can make their own maps and corrections for it."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from assets.corrections import Correctable
from assets.reader import read_text
from ecs.errors import BadInput

if TYPE_CHECKING:
    from maps.tiled import TiledMap


class Flaw(NamedTuple):
    """Something that stops a map from being played."""

    text: str
    at: tuple[float, float] | None = None
    """Where to point, in the map's pixels."""


class Workshop(NamedTuple):
    corrections: Correctable[Any]
    claims: Callable[["TiledMap"], bool]
    """Whether a map, however unfinished, was drawn for this game."""
    flaws: Callable[["TiledMap"], Iterable[Flaw]]
    setup_for: Callable[["TiledMap"], dict[str, Any]]
    """The `setup` of a scenario that lies beside a map and plays it."""
    starter: str
    """The bundled map that `hexfray new` copies."""
    hints: str
    """Further lines for a new scenario's `setup`, to show what can be set."""


def tilesets_of(tiled: "TiledMap") -> set[str]:
    """The names of the tilesets that a map is painted with."""
    cells = [cell for layer in tiled.tile_layers for cell in layer.cells.values()]
    return {cell.tile.tileset for cell in (*cells, *(it.cell for it in tiled.objects)) if cell}


def is_roster_json(path: Path) -> bool:
    """Whether it is JSON that holds fighters, sound or not, rather than a Tiled map."""
    try:
        text = read_text(path).lstrip() if path.suffix.lower() == ".json" else ""
    except BadInput:
        return False
    named = '"fighters"' in text or '"grand_alliance"' in text
    return text.startswith("[") or (named and '"layers"' not in text)


def is_map_file(name: str | Path) -> bool:
    return Path(name).suffix.lower() in (".tmx", ".tmj", ".json", ".xml")
