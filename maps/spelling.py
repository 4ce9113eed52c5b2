"""Finds the custom properties that were probably meant to be ours. Any other is the user's own business."""

import difflib
import functools
from collections.abc import Iterator

from ecs.errors import BadInput
from maps.tiled import Properties, TiledMap
from maps.tiled.values import quoted

MOST_NAMED = 20

_OF_A_BOARD = ("title", "origin")
_OF_A_MAT = (*_OF_A_BOARD, "surface")
_OF_A_TILE = ("sides", "spot", "name", "door")
_OF_AN_OBJECT = ("name", "door")
_LIKENESS = 0.75
"""Enough for one letter wrong, or two swapped, in a word of four."""


def misspelt_properties(tiled: TiledMap) -> list[BadInput]:
    """Warnings, not refusals. A name is given once, at the first place that has it."""
    found: dict[str, BadInput] = {}
    for place, properties, known in _holders(tiled):
        given = {name.strip().lower(): name for name in properties}
        missing = tuple(name for name in known if name not in given)
        for word, name in given.items():
            if word not in known and (meant := _nearest(word[:100], missing)):
                cause = f"the property {quoted(name)} is ignored; did you mean {quoted(meant)}?"
                found.setdefault(word, BadInput(cause, tiled.path, place))
    return list(found.values())[:MOST_NAMED]


@functools.lru_cache(maxsize=1024)
def _nearest(word: str, known: tuple[str, ...]) -> str:
    """A slip seldom changes the first letter, and `game` is no misspelling of `name`."""
    alike = [name for name in known if name[0] == word[:1]]
    return "".join(difflib.get_close_matches(word, alike, 1, _LIKENESS))


def _holders(tiled: TiledMap) -> Iterator[tuple[str, Properties, tuple[str, ...]]]:
    """Whatever has properties that are read: where it is, what it has, and the names that count there."""
    if tiled.orientation != "hexagonal":
        yield "", tiled.properties, _OF_A_MAT
        return
    yield "", tiled.properties, _OF_A_BOARD
    cells = (cell for layer in tiled.tile_layers for cell in layer.cells.values())
    for tile in {id(cell.tile): cell.tile for cell in cells if cell.tile.kind}.values():
        yield f"tileset {quoted(tile.tileset)}, tile {tile.id}", tile.properties, _OF_A_TILE
    for one in tiled.objects:
        if one.kind:
            yield f"object {quoted(one.name or str(one.id))}", one.properties, _OF_AN_OBJECT
