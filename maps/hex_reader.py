"""Reads a hexagonal Tiled map as the board that the rules use.

A tile's class says what it is. With a `sides` property it marks hexsides, with `spot` it marks a spot, and
otherwise it is its hex's terrain. An object with a class is a spot. Whatever has no class is decoration.
"""

import functools
import math
from pathlib import Path

import msgspec

from ecs.errors import BadInput
from maps import hexes
from maps.board import SOLID, HexBoard, Spot
from maps.hexes import Edge, Hex
from maps.tiled import Cell, Layout, Point, Properties, Tile, TiledMap, limits, read_map
from maps.tiled.values import quoted, within

ORIGINS = ("house", "printed", "sourced", "recalled")
HEXSIDES = ("wall", "cover")

# Degrees clockwise from east. A hex with a flat top has no E or W side, and a pointed one no N or S.
_FLAT_SIDES = {"se": 30, "s": 90, "sw": 150, "nw": 210, "n": 270, "ne": 330}
_POINTED_SIDES = {"e": 0, "se": 60, "sw": 120, "w": 180, "nw": 240, "ne": 300}


class Placement(msgspec.Struct, frozen=True):
    """Where a board's hexes lie in its Tiled map."""

    layout: Layout
    offset: Point
    """That of the lowest layer with terrain."""
    zero: Hex
    """Tiled's grid position, as an axial one, of the board's hex (0, 0)."""

    def hex_at(self, point: Point) -> Hex:
        q, r = self.layout.axial(self.layout.place_at((point[0] - self.offset[0], point[1] - self.offset[1])))
        return q - self.zero[0], r - self.zero[1]

    def centre(self, at: Hex) -> Point:
        """The inverse of `hex_at`."""
        q, r = at[0] + self.zero[0], at[1] + self.zero[1]
        even = self.layout.even
        x, y = self.layout.centre((q, r + (q + even) // 2) if self.layout.flat else (q + (r + even) // 2, r))
        return x + self.offset[0], y + self.offset[1]

    def hex_of(self, place: tuple[int, int], offset: Point) -> Hex:
        """The hex under a cell of a layer with this offset."""
        x, y = self.layout.centre(place)
        return self.hex_at((x + offset[0], y + offset[1]))


def read_board(path: Path | str) -> HexBoard:
    """The board in a Tiled file. Its least q and least r are 0, wherever it was drawn on the canvas."""
    return board_of(read_map(path))


def board_of(tiled: TiledMap) -> HexBoard:
    with within(tiled.path):
        placement = placement_of(tiled)
        flat = tiled.layout.flat
        terrain: dict[Hex, str] = {}
        sides: dict[str, set[Edge]] = {kind: set() for kind in HEXSIDES}
        marks: list[Spot] = []
        for layer in tiled.tile_layers:
            for place, cell in layer.cells.items():
                if not (role := role_of(cell)):
                    continue
                at, kind = placement.hex_of(place, layer.offset), kind_of(cell.tile)
                with within(place=f"layer {quoted(layer.name)}, column {place[0]}, row {place[1]}"):
                    if role == "terrain":
                        terrain[at] = kind
                    elif role == "spot":
                        marks.append(_spot(kind, at, "", cell.tile.properties, cell, 0, flat))
                    elif kind in sides:
                        sides[kind].update(
                            hexes.edge(at, hexes.step(at, way)) for way in sides_of(cell, flat)
                        )
                    else:
                        raise BadInput(
                            f"a tile with sides must be of class wall or cover, not {quoted(kind)}"
                        )
        for one in tiled.objects:
            if kind := _word(one.kind):
                with within(place=f"object {quoted(one.name or str(one.id))}"):
                    if kind in HEXSIDES:
                        raise BadInput(f"a {kind} is painted with the {kind} tiles on a tile layer")
                    at = placement.hex_at(one.centre)
                    marks.append(_spot(kind, at, one.name, one.properties, one.cell, one.rotation, flat))
        origin = _word(_text(tiled.properties, "origin")) or "house"
        if origin not in ORIGINS:
            raise BadInput(f"the origin must be one of {', '.join(ORIGINS)}, not {quoted(origin)}")
        walls, cover = ({side for side in sides[kind] if terrain.keys() >= set(side)} for kind in HEXSIDES)
        spots = {_with_door(mark, terrain) for mark in marks}
        return HexBoard(
            cells=tuple(sorted(terrain.items())),
            walls=tuple(sorted(walls)),
            cover=tuple(sorted(cover - walls)),
            spots=tuple(sorted(spots, key=lambda spot: (spot.kind, spot.name, spot.at, spot.door or ()))),
            flat=flat,
            title=_text(tiled.properties, "title"),
            origin=origin,
        )


def placement_of(tiled: TiledMap) -> Placement:
    if tiled.orientation != "hexagonal":
        raise BadInput(f"a board must be a hexagonal map, and this one is {tiled.orientation}", tiled.path)
    painted = sum(len(layer.cells) for layer in tiled.tile_layers)
    limits.at_most(painted, 10 * limits.BOARD_HEXES, "painted cells for a board")
    ground = [
        (place, layer.offset)
        for layer in tiled.tile_layers
        for place, cell in layer.cells.items()
        if role_of(cell) == "terrain"
    ]
    if not ground:
        raise BadInput("the map has no hexes: paint with tiles that have a class, such as floor", tiled.path)
    unmoved = Placement(tiled.layout, ground[0][1], (0, 0))
    found = {unmoved.hex_of(place, offset) for place, offset in ground}
    limits.at_most(len(found), limits.BOARD_HEXES, "hexes for a board")
    return Placement(tiled.layout, unmoved.offset, (min(q for q, _ in found), min(r for _, r in found)))


def kind_of(tile: Tile) -> str:
    return _word(tile.kind)


def spot_name(properties: Properties, own: str = "") -> str:
    """An object's own name, or else the property `name`. Single letters are made capitals."""
    name = _printable(own) or _text(properties, "name")
    return name.upper() if len(name) == 1 else name


def role_of(cell: Cell) -> str:
    """What a tile means to the rules: "terrain", "sides", "spot", or "" for decoration."""
    kind, properties = kind_of(cell.tile), cell.tile.properties
    if not kind:
        return ""
    if kind in HEXSIDES or _text(properties, "sides"):
        return "sides"
    return "spot" if _word(_text(properties, "spot")) in ("true", "1", "yes") else "terrain"


def sides_of(cell: Cell, flat: bool) -> list[int]:
    """The directions of the hexsides that a wall or cover tile marks, as it is flipped and turned."""
    names = _text(cell.tile.properties, "sides").replace(",", " ").split()
    if not names:
        raise BadInput('a wall or cover tile needs a property "sides", such as "N NE"')
    return [_direction(name, cell, 0, flat) for name in names]


def _direction(name: str, cell: Cell | None, rotation: float, flat: bool) -> int:
    compass = _FLAT_SIDES if flat else _POINTED_SIDES
    if name.lower() not in compass:
        raise BadInput(f"these hexes have the sides {', '.join(compass).upper()}, and no side {quoted(name)}")
    angle = compass[name.lower()]
    if cell:
        angle = 180 - angle if cell.flip_x else angle
        angle = (-angle if cell.flip_y else angle) + cell.turn
    return math.floor((angle + rotation - (30 if flat else 0)) / 60 + 0.5) % 6


def _spot(
    kind: str, at: Hex, name: str, properties: Properties, cell: Cell | None, rotation: float, flat: bool
) -> Spot:
    side = _text(properties, "door")
    door = hexes.step(at, _direction(side, cell, rotation, flat)) if side else None
    return Spot(kind, at, spot_name(properties, name), door)


def _with_door(spot: Spot, terrain: dict[Hex, str]) -> Spot:
    """A spot off the map opens on to the hex that it faces, or else on to the first open one beside it."""
    door = None
    if spot.at not in terrain:
        beside = (at for at in hexes.neighbours(spot.at) if at in terrain and terrain[at] not in SOLID)
        door = spot.door if spot.door in terrain else next(beside, None)
    return msgspec.structs.replace(spot, door=door)


def _text(properties: Properties, name: str) -> str:
    """A property as one line of text, whatever the letter case of its name."""
    return next((_printable(str(value)) for key, value in properties.items() if _word(key) == name), "")


@functools.lru_cache(maxsize=1024)
def _printable(text: str) -> str:
    return " ".join("".join(letter if letter.isprintable() else " " for letter in text[:200]).split())


def _word(text: str) -> str:
    return _printable(text).lower()
