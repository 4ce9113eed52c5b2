"""The battlefield: boards turned and joined, the hexes that they complete, and whose territory is where."""

import functools
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from ecs.errors import BadInput
from ecs.world import World, derived
from maps.board import HexBoard, Spot
from maps.hex_reader import read_board
from maps.hexes import Hex
from systems.movement import Grid, grid_of
from systems.sight import touched
from systems.underworlds.components import Boards, Features, Laid, Library
from systems.underworlds.records import Face

NO_ONE = -1
WIDTH, ROWS = 8, 6
"""A board's size in hexes and in rows, the part hexes of its rim included."""
MOST_SHIFT = 4
"""A longer shift would leave fewer than three hexes on the seam."""
LEAST_STARTS = 7

WHOLE: tuple[Hex, ...] = tuple((x - y // 2, y) for y in range(ROWS - 1) for x in range(WIDTH - y % 2))
QUARTERS: dict[Hex, int] = {
    (x - y // 2, y): (1 if x in (-1, WIDTH - 1) else 2) * (1 if y in (-1, ROWS - 1) else 2)
    for y in range(-1, ROWS, 2)
    for x in range(-1, WIDTH)
    if x in (-1, WIDTH - 1) or y in (-1, ROWS - 1)
}
"""A board's part hexes, and how many quarters of a hex each is."""


def on_table(laid: Laid, at: Hex) -> Hex:
    """Where a hex of a board's face lies on the table."""
    q, r = (5 - at[0], 4 - at[1]) if laid.turned else at
    return q + laid.x - laid.y * ROWS // 2, r + laid.y * ROWS


def joins(boards: Sequence[Laid]) -> Iterator[tuple[int, int]]:
    """Every `x` and `y` at which another board may be laid."""
    beside = [(-WIDTH, 0), (WIDTH, 0), *((k, y) for y in (-1, 1) for k in range(-MOST_SHIFT, MOST_SHIFT + 1))]
    places = {(laid.x + dx, laid.y + dy) for laid in boards for dx, dy in beside} if boards else {(0, 0)}
    for x, y in sorted(places):
        if all(y != laid.y or abs(x - laid.x) >= WIDTH for laid in boards):
            yield x, y


@functools.lru_cache(maxsize=64)
def _shape(places: tuple[tuple[int, int], ...]) -> tuple[Grid, frozenset[Hex], frozenset[Hex]]:
    """The graph of whole hexes, the edge hexes and the part hexes. Distance is counted through blocked hexes."""
    quarters: Counter[Hex] = Counter()
    for x, y in places:
        laid = Laid("", x=x, y=y)
        quarters.update(
            {on_table(laid, at): size for at, size in (QUARTERS | dict.fromkeys(WHOLE, 4)).items()}
        )
    grid = grid_of(HexBoard(tuple((at, "floor") for at in sorted(quarters) if quarters[at] == 4), flat=False))
    edges = frozenset(at for at, beside in grid.beside.items() if len(beside) < 6)
    return grid, edges, frozenset(quarters.keys() - grid.beside.keys())


class Field:
    """Depends only on the boards, so use `field_of`."""

    def __init__(self, boards: Sequence[Laid], faces: dict[str, Face]) -> None:
        grid, self.edges, self.parts = _shape(tuple(sorted((laid.x, laid.y) for laid in boards)))
        self.beside, self.distances = grid.beside, grid.distances
        self.territory = dict.fromkeys(self.beside, NO_ONE)
        self.starts: dict[Hex, int] = {}
        self.blocked: set[Hex] = set()
        self.lethal: set[Hex] = set()
        for laid in boards:
            face = faces[laid.face]
            self.territory.update({on_table(laid, at): laid.seat for at in WHOLE})
            self.starts.update({on_table(laid, at): laid.seat for at in face.starts})
            self.blocked.update(on_table(laid, at) for at in face.blocked)
            self.lethal.update(on_table(laid, at) for at in face.lethal)

    def sees(self, a: Hex, b: Hex) -> bool:
        """A line that so much as touches a blocked hex is stopped. Fighters and the rim stop nothing."""
        return not self.blocked or self.blocked.isdisjoint(touched(a, b))

    def as_board(self) -> HexBoard:
        kinds = dict.fromkeys(self.lethal, "lethal") | dict.fromkeys(self.blocked, "blocked")
        return HexBoard(
            tuple([(at, kinds.get(at, "floor")) for at in self.beside]),
            spots=tuple([Spot("start", at) for at in sorted(self.starts)]),
            flat=False,
        )


@derived(Boards, Library)
def field_of(world: World) -> Field:
    return Field(world.the(Boards).laid, world.the(Library).faces)


@derived(Boards, Library, Features)
def lethal_hexes(world: World) -> frozenset[Hex]:
    return frozenset((*field_of(world).lethal, *world.the(Features).lethal))


def read_face(path: Path, source: str) -> Face:
    """A board face from a Tiled map. `source` is how a save finds its picture again."""
    board = read_board(path)
    whole = sorted((r, q) for (q, r), terrain in board.cells if terrain != "part")
    top, left = whole[0] if whole else (0, 0)
    if board.flat or {(q - left, r - top) for r, q in whole} != set(WHOLE):
        raise BadInput("a board face has five rows of point-up hexes: 8, 7, 8, 7 and 8 long", path)

    def local(hexes: Sequence[Hex]) -> tuple[Hex, ...]:
        return tuple(sorted({(q - left, r - top) for q, r in hexes}.intersection(WHOLE)))

    blocked, lethal = local(board.hexes("blocked")), local(board.hexes("lethal"))
    starts = local([*board.hexes("start"), *(spot.at for spot in board.spots_of("start"))])
    starts = tuple(at for at in starts if at not in blocked)
    if len(starts) < LEAST_STARTS:
        raise BadInput(f"a board face needs {LEAST_STARTS} starting hexes, and this has {len(starts)}", path)
    return Face(board.title or path.stem, source, starts, blocked, lethal, board.origin)
