"""Where Tiled puts a cell, in map pixels."""

import math

import msgspec

from maps.hexes import Hex

Point = tuple[float, float]
Place = tuple[int, int]
"""A column and a row."""


class Layout(msgspec.Struct, frozen=True):
    """A map's grid. `flat` is Tiled's stagger axis X, and `even` its stagger index."""

    orientation: str
    columns: int
    rows: int
    tile_width: int
    tile_height: int
    side: int = 0
    flat: bool = False
    even: bool = False
    render_order: str = "right-down"
    old_rounding: bool = False
    """Before 1.10.1, Tiled made a hex's length even. That moves the cells if its side's length is odd."""

    @property
    def staggered(self) -> bool:
        return self.orientation in ("hexagonal", "staggered")

    @property
    def box(self) -> tuple[int, int]:
        """The size of a cell's box, which Tiled rounds down on a staggered grid."""
        if not self.staggered:
            return self.tile_width, self.tile_height
        slant, across = self._measures()
        along = self._length() if self.old_rounding else 2 * slant + self.side
        return (along, across) if self.flat else (across, along)

    def corner(self, place: Place) -> Point:
        """The top left of a cell's box."""
        column, row = place
        if self.orientation == "isometric":
            return (column - row - 1 + self.rows) * self.tile_width / 2, (column + row) * self.tile_height / 2
        if not self.staggered:
            return column * self.tile_width, row * self.tile_height
        slant, across = self._measures()
        line, index = place if self.flat else (row, column)
        u, v = line * (slant + self.side), index * across + (line + self.even) % 2 * across // 2
        return (u, v) if self.flat else (v, u)

    def centre(self, place: Place) -> Point:
        (x, y), (width, height) = self.corner(place), self.box
        return x + width / 2, y + height / 2

    def place_at(self, point: Point) -> Place:
        """The cell of a staggered grid whose drawn outline holds a point."""
        slant, across = self._measures()
        u, v = point if self.flat else point[::-1]
        line = math.floor(u / (slant + self.side))
        part = (v / across - (line + self.even) % 2 / 2) % 1
        if u - line * (slant + self.side) < slant * abs(2 * part - 1):
            line -= 1
        index = math.floor(v / across - (line + self.even) % 2 / 2)
        return (line, index) if self.flat else (index, line)

    def axial(self, place: Place) -> Hex:
        column, row = place
        if self.flat:
            return column, row - (column + self.even) // 2
        return column - (row + self.even) // 2, row

    def on_screen(self, point: Point) -> Point:
        """Where an object's point is drawn. Only isometric maps keep objects in a space of their own."""
        if self.orientation != "isometric":
            return point
        x, y = point[0] / self.tile_height, point[1] / self.tile_height
        return (x - y + self.rows) * self.tile_width / 2, (x + y) * self.tile_height / 2

    def extent(self, first: Place, columns: int, rows: int) -> tuple[int, int, int, int]:
        """The left, top, width and height in pixels of a block of cells."""
        if self.orientation == "isometric":
            left = self.corner((first[0], first[1] + rows - 1))[0]
            span = columns + rows
            top = self.corner(first)[1]
            return int(left), int(top), span * self.tile_width // 2, span * self.tile_height // 2
        if not self.staggered:
            x, y = self.corner(first)
            return int(x), int(y), columns * self.tile_width, rows * self.tile_height
        slant, across = self._measures()
        (line, index), (lines, count) = (
            (first, (columns, rows)) if self.flat else (first[::-1], (rows, columns))
        )
        u, v = line * (slant + self.side), index * across
        long, wide = lines * (slant + self.side) + slant, count * across + (across // 2 if lines > 1 else 0)
        return (u, v, long, wide) if self.flat else (v, u, wide, long)

    def drawing_order(self, place: Place) -> tuple[float, float]:
        """A sort key that puts cells in the order in which Tiled paints them."""
        x, y = self.corner(place)
        if self.orientation != "orthogonal":
            return y, x
        leftwards, upwards = self.render_order.startswith("left"), self.render_order.endswith("up")
        return -y if upwards else y, -x if leftwards else x

    def _measures(self) -> tuple[int, int]:
        """How far a slanted side reaches along the stagger axis, and a cell's size across it."""
        across = self.tile_height if self.flat else self.tile_width
        return (self._length() - self.side) // 2, across // 2 * 2

    def _length(self) -> int:
        along = self.tile_width if self.flat else self.tile_height
        return along // 2 * 2 if self.old_rounding else along
