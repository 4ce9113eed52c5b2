"""Writes a table of pieces as a Tiled map, and reads one back as pieces that can be moved."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement

from maps.mat import INCH, Mat, Piece, Point, heading, thousandths
from maps.mat_reader import PIT, mat_of, picture_size, place, things_on
from maps.tiled import TiledMap
from maps.tilesets.tsx import xml_text

PIXELS_PER_INCH = 48
_FLIPPED = 0x80000000


class Item(NamedTuple):
    """A piece or a pit on a table, in inches. It is flipped from left to right, and then turned clockwise."""

    kind: str
    at: tuple[float, float]
    turn: float = 0
    flipped: bool = False
    name: str = ""
    corners: tuple[tuple[float, float], ...] = ()
    """A pit's outline, about its centre."""

    def point(self, x: float, y: float) -> Point:
        """Where on the mat one of its own points is."""
        (cos, sin), x = heading(self.turn), -x if self.flipped else x
        return thousandths(self.at[0] + x * cos - y * sin), thousandths(self.at[1] + x * sin + y * cos)

    @property
    def pit(self) -> tuple[Point, ...]:
        return tuple(self.point(*corner) for corner in self.corners)


def table_mat(bare: Mat, items: Sequence[Item], pieces: Mapping[str, Piece]) -> Mat:
    """Each piece's key is its place in the list."""
    features = tuple(
        place(str(index), it.kind, pieces[it.kind], it.at, it.turn, (-1 if it.flipped else 1, 1))
        for index, it in enumerate(items)
        if it.kind != PIT
    )
    return Mat(
        bare.width, bare.depth, bare.surface, tuple(it.pit for it in items if it.kind == PIT), features
    )


def items_of(tiled: TiledMap, pieces: Mapping[str, Piece]) -> tuple[Mat, list[Item]]:
    """A map's bare mat, and what stands on it."""
    mat, scale, items = mat_of(tiled, pieces), tiled.layout.tile_width, []
    for pit in mat.pits:
        x, y = (sum(along) / len(pit) / INCH for along in zip(*pit, strict=True))
        items.append(Item(PIT, (x, y), corners=tuple((px / INCH - x, py / INCH - y) for px, py in pit)))
    for kind, thing in things_on(tiled):
        if kind != PIT:
            across, down = (thing.cell.flip_x, thing.cell.flip_y) if thing.cell else (False, False)
            at = thing.centre[0] / scale, thing.centre[1] / scale
            items.append(Item(kind, at, (thing.rotation + 180 * down) % 360, across != down, thing.name))
    return Mat(mat.width, mat.depth, mat.surface), items


def _pixels(length: float) -> str:
    return f"{length * PIXELS_PER_INCH:.3f}".rstrip("0").rstrip(".")


def _object(
    layer: Element, number: int, item: Item, pieces: Mapping[str, Piece], tiles: Mapping[str, int]
) -> None:
    thing = SubElement(layer, "object", {"id": str(number)} | ({"name": item.name} if item.name else {}))
    thing.attrib.update(x=_pixels(item.at[0]), y=_pixels(item.at[1]))
    if item.kind == PIT:
        corners = (f"{_pixels(x / INCH - item.at[0])},{_pixels(y / INCH - item.at[1])}" for x, y in item.pit)
        thing.set("type", PIT)
        SubElement(thing, "polygon", points=" ".join(corners))
        return
    if item.turn:
        thing.set("rotation", f"{item.turn:.4f}".rstrip("0").rstrip("."))
    if item.kind in tiles:
        width, depth = (str(round(side * PIXELS_PER_INCH)) for side in picture_size(pieces[item.kind]))
        thing.attrib.update(
            gid=str(tiles[item.kind] + 1 + _FLIPPED * item.flipped), width=width, height=depth
        )
    else:
        thing.set("type", item.kind)
        SubElement(thing, "point")


def tiled_text(
    title: str,
    bare: Mat,
    items: Sequence[Item],
    pieces: Mapping[str, Piece],
    tiles: Mapping[str, int],
    tilesets: str,
) -> str:
    """`tiles` has the tile of each piece that has one, and `tilesets` is the way from the map to their folder."""
    sides = {"width": str(bare.width // INCH), "height": str(bare.depth // INCH)}
    root = Element(
        "map", {"version": "1.8", "orientation": "orthogonal", "renderorder": "right-down", **sides}
    )
    root.attrib.update(tilewidth=str(PIXELS_PER_INCH), tileheight=str(PIXELS_PER_INCH), infinite="0")
    root.attrib.update(nextlayerid="3", nextobjectid=str(len(items) + 1))
    properties = SubElement(root, "properties")
    for name, value in (("origin", "house"), ("surface", bare.surface), ("title", title)):
        SubElement(properties, "property", name=name, value=value)
    SubElement(root, "tileset", firstgid="1", source=f"{tilesets}/warcry.tsx")
    floor = SubElement(root, "imagelayer", id="1", name="Floor", locked="1")
    SubElement(
        floor, "image", source=f"{tilesets}/warcry/floor-{bare.surface}.png", width="1440", height="1056"
    )
    layer = SubElement(root, "objectgroup", draworder="index", id="2", name="Terrain")
    for number, item in enumerate(items, 1):
        _object(layer, number, item, pieces, tiles)
    return xml_text(root)
