"""A map's tilesets: checked, renumbered, written out plainly for PyTMX, and read back as tiles."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, SubElement

from msgspec.structs import replace

from ecs.errors import BadInput
from maps.tiled import limits, values
from maps.tiled.files import Files
from maps.tiled.layout import Layout, Point
from maps.tiled.records import Picture, Properties, Tile

ID_MASK = 0x0FFFFFFF

_ANCHORS: dict[str, Point] = {
    "topleft": (0, 0),
    "top": (0.5, 0),
    "topright": (1, 0),
    "left": (0, 0.5),
    "center": (0.5, 0.5),
    "right": (1, 0.5),
    "bottomleft": (0, 1),
    "bottom": (0.5, 1),
    "bottomright": (1, 1),
}


@dataclass
class Tileset:
    name: str
    first: int
    """Its first number in the plain map. Tiled's own numbers overlap once a sheet has been enlarged."""
    offset: Point
    anchor: Point
    fit: str
    """How a tile is sized to the grid: not at all (""), "stretch" or "preserve-aspect-fit"."""
    ids: set[int] = field(default_factory=set)
    properties: dict[int, Properties] = field(default_factory=dict)


Numbering = list[tuple[int, Tileset]]
"""The tilesets of one map or template, each with the first number that the document gives it."""


class Tilesets:
    def __init__(self, files: Files, layout: Layout, plain: Element) -> None:
        self.all: list[Tileset] = []
        self._files = files
        self._layout = layout
        self._plain = plain
        self._by_path: dict[Path, Tileset] = {}
        self._pictures: list[Picture] = []
        self._next = 1

    def numbering(self, document: Element, folder: Path) -> Numbering:
        """Adds the tilesets that a map or a template uses."""
        found = []
        limits.at_most(len(document.findall("tileset")), limits.TILESETS, "tilesets")
        for node in document.findall("tileset"):
            source = node.get("source")
            tileset = (
                self.load(self._files.find(source, folder, "tileset")) if source else self._add(node, folder)
            )
            found.append((values.whole(node, "firstgid", 1, ID_MASK), tileset))
        return sorted(found, key=lambda pair: pair[0], reverse=True)

    def load(self, path: Path) -> Tileset:
        if path not in self._by_path:
            with values.within(path):
                self._by_path[path] = self._add(self._files.document(path, "tileset"), path.parent)
        return self._by_path[path]

    @staticmethod
    def plain_gid(gid: int, numbering: Numbering) -> int:
        """A document's tile number as a number of the plain map, without its flags."""
        gid &= ID_MASK
        for first, tileset in numbering:
            if gid >= first:
                if gid - first in tileset.ids:
                    return tileset.first + gid - first
                break
        raise BadInput(f"tile number {gid} is in none of the tilesets")

    def image_loader(self, key: str, *_: object, **__: object) -> Callable[..., Picture]:
        """For PyTMX, which slices the sheets. The plain map names each image by its index."""
        picture = self._pictures[int(key)]
        return lambda rect=None, _flags=None: replace(picture, rect=rect) if rect else picture

    def tile(self, parsed: Any, gid: int) -> Tile:
        """The tile that a parsed `pytmx.TiledMap` knows by one of its own numbers."""
        plain_gid = parsed.tiledgidmap[gid]
        tileset = next(one for one in reversed(self.all) if plain_gid >= one.first)
        facts = parsed.get_tile_properties_by_gid(gid) or {}
        picture = parsed.get_tile_image_by_gid(facts["frames"][0].gid if facts.get("frames") else gid)
        size: Point = picture.rect[2:] if picture else (0, 0)
        grid = self._layout.tile_width, self._layout.tile_height
        if picture and tileset.fit == "stretch":
            size = grid
        elif picture and tileset.fit:
            scale = min(grid[0] / size[0], grid[1] / size[1])
            size = size[0] * scale, size[1] * scale
        local = plain_gid - tileset.first
        properties = tileset.properties.get(local, {})
        kind = facts.get("type", "")
        return Tile(tileset.name, local, kind, properties, picture, size, tileset.offset, tileset.anchor)

    def _add(self, node: Element, folder: Path) -> Tileset:
        name = node.get("name", "")
        with values.within(place=f"tileset {values.quoted(name)}"):
            self._files.budget.spend(1, limits.TILESETS, "tilesets")
            shift = node.find("tileoffset")
            offset = (0.0, 0.0) if shift is None else (values.number(shift, "x"), values.number(shift, "y"))
            alignment = values.choice(node, "objectalignment", "unspecified", *_ANCHORS)
            usual = _ANCHORS["bottom" if self._layout.orientation == "isometric" else "bottomleft"]
            fitted = values.choice(node, "tilerendersize", "tile", "grid") == "grid"
            fit = values.choice(node, "fillmode", "stretch", "preserve-aspect-fit") if fitted else ""
            tileset = Tileset(name, self._next, offset, _ANCHORS.get(alignment, usual), fit)
            plain = SubElement(self._plain, "tileset", firstgid=str(tileset.first))
            sheet = self._files.picture(node.find("image"), folder)
            if sheet:
                tileset.ids.update(range(self._add_sheet(node, sheet, plain)))
            for tile in node.findall("tile"):
                local = values.whole(tile, "id", 0, ID_MASK >> 8)
                # A sheet that was made smaller keeps the classes of the tiles that it lost.
                if not sheet or local in tileset.ids:
                    with values.within(place=f"tile {local}"):
                        self._add_tile(tile, local, None if sheet else folder, tileset, plain)
            for animation in plain.iter("animation"):
                animation[:] = [frame for frame in animation if int(frame.attrib["tileid"]) in tileset.ids]
        self._next += max(tileset.ids, default=0) + 1
        self.all.append(tileset)
        return tileset

    def _add_sheet(self, node: Element, sheet: Picture, plain: Element) -> int:
        width, height = (values.whole(node, key, 1, limits.IMAGE_SIDE) for key in ("tilewidth", "tileheight"))
        margin, gap = (values.whole(node, key, 0, limits.IMAGE_SIDE, 0) for key in ("margin", "spacing"))
        # PyTMX reaches one margin too far, so it is told of a sheet that much smaller.
        across, down = sheet.rect[2] - margin, sheet.rect[3] - margin
        count = max(0, (across + gap) // (width + gap)) * max(0, (down + gap) // (height + gap))
        self._files.budget.spend(count, limits.TILES, "tiles")
        plain.attrib.update(
            tilewidth=str(width), tileheight=str(height), margin=str(margin), spacing=str(gap)
        )
        SubElement(plain, "image", source=self._key(sheet), width=str(across), height=str(down))
        return count

    def _add_tile(
        self, node: Element, local: int, folder: Path | None, tileset: Tileset, plain: Element
    ) -> None:
        """`folder` is where to look for the tile's own image, if it is not part of a sheet."""
        tile = SubElement(plain, "tile", id=str(local), type=values.kind(node))
        tileset.ids.add(local)
        tileset.properties[local] = values.properties(node)
        if (frame := node.find("animation/frame")) is not None:
            shown = str(values.whole(frame, "tileid", 0, ID_MASK))
            SubElement(SubElement(tile, "animation"), "frame", tileid=shown, duration="0")
        if folder is None:
            return
        self._files.budget.spend(1, limits.TILES, "tiles")
        if picture := self._files.picture(node.find("image"), folder):
            _, _, width, height = picture.rect
            x, y = values.whole(node, "x", 0, width - 1, 0), values.whole(node, "y", 0, height - 1, 0)
            width = min(width - x, values.whole(node, "width", 0, limits.IMAGE_SIDE, 0) or width)
            height = min(height - y, values.whole(node, "height", 0, limits.IMAGE_SIDE, 0) or height)
            SubElement(tile, "image", source=self._key(replace(picture, rect=(x, y, width, height))))

    def _key(self, picture: Picture) -> str:
        self._pictures.append(picture)
        return str(len(self._pictures) - 1)
