"""How much one map may ask for. Each limit is far above real use and is checked before the work is done."""

from ecs.errors import BadInput

FILE_BYTES = 8_000_000
"""Of the map, its tilesets and its templates together."""
ELEMENTS = 300_000
NESTING = 32
MAP_SIDE = 512
CELLS = 1_000_000
"""In all tile layers together, empty cells included."""
PAINTED_CELLS = 100_000
LAYERS = 256
TILESETS = 64
TILES = 65_536
OBJECTS = 10_000
POINTS = 100_000
PROPERTIES = 256
"""On one map, layer, tile or object."""
COORDINATE = 10_000_000
IMAGES = 2_048
IMAGE_BYTES = 64_000_000
"""Of all image files together."""
IMAGE_SIDE = 8_192
IMAGE_PIXELS = 50_000_000
"""Of all images together, and of a drawn map."""
PAINTED_PIXELS = 500_000_000
"""In drawing one map, counting every overlap."""
BOARD_HEXES = 2_000


def at_most(amount: int, limit: int, what: str) -> None:
    if amount > limit:
        raise BadInput(f"too many {what}: {amount:,}, and the limit is {limit:,}")


class Budget:
    """Running totals for one map, so that many small parts cannot add up to too much."""

    def __init__(self) -> None:
        self._spent: dict[str, int] = {}

    def spend(self, amount: int, limit: int, what: str) -> None:
        self._spent[what] = self._spent.get(what, 0) + amount
        at_most(self._spent[what], limit, what)
