"""A Tiled map as plain data. What Tiled calls a class, or a type, is `kind` here."""

from pathlib import Path
from typing import TypeAlias

import msgspec

from maps.tiled.layout import Layout, Place, Point

Value: TypeAlias = "str | int | float | bool | list[Value] | dict[str, Value]"
Properties: TypeAlias = dict[str, Value]
Colour = tuple[int, int, int, int]


class Picture(msgspec.Struct, frozen=True):
    """A part of an image, which is a file or the bytes of an embedded one."""

    image: Path | bytes
    rect: tuple[int, int, int, int]
    transparent: Colour | None = None


class Tile(msgspec.Struct, frozen=True):
    tileset: str
    id: int
    kind: str
    properties: Properties
    picture: Picture | None
    size: Point
    """The size at which a tile layer draws it."""
    offset: Point = (0, 0)
    anchor: Point = (0, 1)
    """The point that a tile object's position names, as fractions of its width and height."""


class Cell(msgspec.Struct, frozen=True):
    """A tile as placed: flipped first, then turned clockwise about its centre by `turn` degrees."""

    tile: Tile
    flip_x: bool = False
    flip_y: bool = False
    turn: int = 0


class MapObject(msgspec.Struct, frozen=True, kw_only=True):
    """An object, with its template, its tile's class and properties, and all layer offsets applied."""

    id: int
    name: str
    kind: str
    properties: Properties
    shape: str
    """rectangle, ellipse, capsule, point, polygon, polyline, text or tile."""
    x: float
    y: float
    """With `x`, the point that it is turned about."""
    width: float
    height: float
    rotation: float
    """Degrees clockwise."""
    points: tuple[Point, ...]
    """In map pixels and already turned: a polygon's or polyline's points, a point's one, or else the four
    corners of its box, clockwise from the unturned top left."""
    visible: bool = True
    opacity: float = 1
    cell: Cell | None = None
    text: str = ""
    text_style: dict[str, str] = {}

    @property
    def centre(self) -> Point:
        """The mean of `points`."""
        xs, ys = zip(*self.points, strict=True)
        return sum(xs) / len(xs), sum(ys) / len(ys)


class Layer(msgspec.Struct, frozen=True, kw_only=True):
    """What all layers have, combined with what the groups round them have."""

    name: str = ""
    kind: str = ""
    properties: Properties = {}
    groups: tuple[str, ...] = ()
    """The names of the groups that hold it, outermost first."""
    visible: bool = True
    opacity: float = 1
    offset: Point = (0, 0)
    tint: Colour = (255, 255, 255, 255)


class TileLayer(Layer, frozen=True, kw_only=True):
    cells: dict[Place, Cell]
    """By column and row, which may be negative. Empty cells are left out."""


class ObjectLayer(Layer, frozen=True, kw_only=True):
    objects: tuple[MapObject, ...]
    colour: Colour | None = None
    top_down: bool = True
    """Whether objects are drawn in order of y, rather than as listed."""


class ImageLayer(Layer, frozen=True, kw_only=True):
    picture: Picture | None
    repeat: tuple[bool, bool] = (False, False)


class TiledMap(msgspec.Struct, frozen=True, kw_only=True):
    path: Path
    layout: Layout
    infinite: bool
    kind: str
    properties: Properties
    layers: tuple[Layer, ...]
    """From the bottom up, with groups flattened and hidden layers kept."""

    @property
    def orientation(self) -> str:
        return self.layout.orientation

    def text(self, name: str, default: str = "") -> str:
        """One of the map's own properties, whatever the letter case of its name."""
        found = (value for key, value in self.properties.items() if key.strip().lower() == name)
        return str(self.properties.get(name, next(found, default)))

    @property
    def tile_layers(self) -> tuple[TileLayer, ...]:
        return tuple(layer for layer in self.layers if isinstance(layer, TileLayer))

    @property
    def objects(self) -> tuple[MapObject, ...]:
        return tuple(one for layer in self.layers if isinstance(layer, ObjectLayer) for one in layer.objects)
