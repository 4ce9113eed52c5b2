"""Rewrites a map as the plain kind that PyTMX reads correctly, has PyTMX parse it, and returns records.

PyTMX crashes on, or silently misreads, groups, templates, chunks, JSON, turned hexes and many property names.
The plain map has none of these: what PyTMX would lose is kept beside it and joined on afterwards.
"""

import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, SubElement

from msgspec.structs import asdict

from ecs.errors import BadInput
from maps.tiled import limits, values
from maps.tiled.files import Files
from maps.tiled.layer_data import gids_of
from maps.tiled.layout import Layout
from maps.tiled.objects import Objects, finished
from maps.tiled.records import Cell, ImageLayer, Layer, ObjectLayer, Tile, TiledMap, TileLayer
from maps.tiled.tilesets import Tilesets

_LAYER_TAGS = ("layer", "objectgroup", "imagelayer", "group")
_FLIP_X, _FLIP_Y, _DIAGONAL, _TURN_120 = 1 << 31, 1 << 30, 1 << 29, 1 << 28


def read_map(path: Path | str) -> TiledMap:
    """Any map that Tiled saves, as XML or JSON. Raises `BadInput` for anything else."""
    path = Path(path)
    with values.within(path):
        return _Reader(path).read()


def read_tileset(path: Path) -> tuple[Tile, ...]:
    """Every tile of a tileset file, in order."""
    plain = Element("map")
    tilesets = Tilesets(Files(), Layout("orthogonal", 1, 1, 1, 1), plain)
    tileset = tilesets.load(path)
    gids = [tileset.first + local for local in sorted(tileset.ids)]
    if not gids:
        return ()
    _add_rows(plain, "tiles", len(gids), gids)
    parsed = _parsed(plain, tilesets)
    return tuple(tilesets.tile(parsed, gid) for gid in parsed.get_layer_by_name("tiles").data[0])


def _parsed(plain: Element, tilesets: Tilesets) -> Any:
    # Imported late because it loads pygame, which is slow and prints a banner on standard output.
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    import pytmx

    parsed = pytmx.TiledMap(image_loader=tilesets.image_loader, invert_y=False)
    parsed.filename = ""
    return parsed.parse_xml(plain)


def _add_rows(plain: Element, name: str, width: int, gids: list[int]) -> None:
    layer = SubElement(plain, "layer", name=name, width=str(width), height=str(len(gids) // width))
    SubElement(layer, "data", encoding="csv").text = ",".join(map(str, gids))


def _layout(root: Element) -> Layout:
    orientation = values.choice(root, "orientation", "orthogonal", "hexagonal", "staggered", "isometric")
    low, high = (0, limits.COORDINATE) if values.flag(root, "infinite") else (1, limits.MAP_SIDE)
    columns, rows = (values.whole(root, key, low, high) for key in ("width", "height"))
    least = 2 if orientation in ("hexagonal", "staggered") else 1
    width, height = (values.whole(root, key, least, limits.IMAGE_SIDE) for key in ("tilewidth", "tileheight"))
    flat = values.choice(root, "staggeraxis", "y", "x") == "x"
    even = values.choice(root, "staggerindex", "odd", "even") == "even"
    side = values.whole(root, "hexsidelength", 0, limits.IMAGE_SIDE, 0) if orientation == "hexagonal" else 0
    order = values.choice(root, "renderorder", "right-down", "right-up", "left-down", "left-up")
    version = re.findall(r"[0-9]{1,4}", root.get("tiledversion") or root.get("version", ""))
    old = [int(part) for part in version[:3]] < [1, 10, 1]
    return Layout(orientation, columns, rows, width, height, side, flat, even, order, old)


def _nested(node: Element, group: Layer) -> Layer:
    """A layer's or a group's settings, on top of those of the group that holds it."""
    red, green, blue, alpha = (
        a * b // 255 for a, b in zip(group.tint, values.colour(node, "tintcolor") or (255,) * 4, strict=True)
    )
    # Image layers had x and y before all layers had offsets.
    x, y = (values.number(node, key) if node.tag == "imagelayer" else 0 for key in "xy")
    name = node.get("name", "")
    return Layer(
        name=name,
        kind=values.kind(node),
        properties=group.properties | values.properties(node),
        groups=(*group.groups, name) if node.tag == "group" else group.groups,
        visible=group.visible and values.flag(node, "visible", True),
        opacity=group.opacity * min(1, max(0, values.number(node, "opacity", 1))),
        offset=(
            group.offset[0] + values.number(node, "offsetx", x),
            group.offset[1] + values.number(node, "offsety", y),
        ),
        tint=(red, green, blue, alpha),
    )


class _Reader:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._files = Files()
        self._root = self._files.document(path, "map")
        self._layout = _layout(self._root)
        self._infinite = values.flag(self._root, "infinite")
        self._plain = Element("map")
        self._tilesets = Tilesets(self._files, self._layout, self._plain)
        self._numbering = self._tilesets.numbering(self._root, path.parent)
        self._objects = Objects(self._files, self._tilesets)
        self._pending: list[Callable[[Any], Layer]] = []
        """For each layer in order, what finishes it once PyTMX has parsed the plain map."""
        self._cells: dict[tuple[int, int, bool], Cell] = {}
        self._corners: list[tuple[int, int]] = []

    def read(self) -> TiledMap:
        properties = values.properties(self._root)
        self._add_group(self._root, Layer())
        parsed = _parsed(self._plain, self._tilesets)
        return TiledMap(
            path=self._path,
            layout=self._layout,
            infinite=self._infinite,
            kind=values.kind(self._root),
            properties=properties,
            layers=tuple(finish(parsed) for finish in self._pending),
        )

    def _add_group(self, group: Element, outer: Layer) -> None:
        for node in group:
            if node.tag not in _LAYER_TAGS:
                continue
            self._files.budget.spend(1, limits.LAYERS, "layers")
            with values.within(place=f"layer {values.quoted(node.get('name', ''))}"):
                layer = _nested(node, outer)
                if node.tag == "group":
                    self._add_group(node, layer)
                elif node.tag == "layer":
                    self._pending.append(self._tile_layer(node, layer))
                elif node.tag == "objectgroup":
                    self._pending.append(self._object_layer(node, layer))
                else:
                    self._pending.append(self._image_layer(node, layer))

    def _tile_layer(self, node: Element, layer: Layer) -> Callable[[Any], Layer]:
        gids = gids_of(node, self._layout, self._infinite, self._files.budget)
        if not gids:
            return lambda _: TileLayer(**asdict(layer), cells={})
        columns, rows = zip(*gids, strict=True)
        self._corners += [(min(columns), min(rows)), (max(columns), max(rows))]
        span = max(max(axis) - min(axis) + 1 for axis in zip(*self._corners, strict=True))
        if span > limits.MAP_SIDE:
            raise BadInput(f"the tiles are spread over {span:,} cells, and the limit is {limits.MAP_SIDE}")
        plain_gids = {gid: Tilesets.plain_gid(gid, self._numbering) for gid in dict.fromkeys(gids.values())}
        key = str(len(self._pending))
        # Only the filled cells, as one row: an infinite map's may lie anywhere.
        _add_rows(self._plain, key, len(gids), [plain_gids[gid] for gid in gids.values()])
        hexagonal = self._layout.orientation == "hexagonal"

        def finish(parsed: Any) -> Layer:
            found = zip(gids.items(), parsed.get_layer_by_name(key).data[0], strict=True)
            cells = {place: self._cell(parsed, gid, flags, hexagonal) for (place, flags), gid in found}
            return TileLayer(**asdict(layer), cells=cells)

        return finish

    def _object_layer(self, node: Element, layer: Layer) -> Callable[[Any], Layer]:
        key = str(len(self._pending))
        plain = SubElement(self._plain, "objectgroup", name=key)
        folder = self._path.parent
        drafts = [self._objects.add(one, folder, self._numbering, plain) for one in node.findall("object")]
        colour = values.colour(node, "color")
        top_down = values.choice(node, "draworder", "topdown", "index") == "topdown"

        def finish(parsed: Any) -> Layer:
            objects = []
            for one, draft in zip(parsed.get_layer_by_name(key), drafts, strict=True):
                cell = self._cell(parsed, one.gid, draft.flags, False) if one.gid else None
                objects.append(finished(one, draft, cell, self._layout, layer.offset))
            return ObjectLayer(**asdict(layer), objects=tuple(objects), colour=colour, top_down=top_down)

        return finish

    def _image_layer(self, node: Element, layer: Layer) -> Callable[[Any], Layer]:
        picture = self._files.picture(node.find("image"), self._path.parent)
        repeat = values.flag(node, "repeatx"), values.flag(node, "repeaty")
        return lambda _: ImageLayer(**asdict(layer), picture=picture, repeat=repeat)

    def _cell(self, parsed: Any, gid: int, flags: int, hexagonal: bool) -> Cell:
        key = gid, flags >> 28, hexagonal
        if key not in self._cells:
            tile = self._tilesets.tile(parsed, gid)
            flip_x, flip_y, diagonal = (bool(flags & bit) for bit in (_FLIP_X, _FLIP_Y, _DIAGONAL))
            if hexagonal:
                self._cells[key] = Cell(tile, flip_x, flip_y, 60 * diagonal + 120 * bool(flags & _TURN_120))
            else:
                self._cells[key] = (
                    Cell(tile, flip_y, not flip_x, 90) if diagonal else Cell(tile, flip_x, flip_y)
                )
        return self._cells[key]
