"""Objects: merged with their templates for PyTMX, and read back with their true outlines."""

import math
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, SubElement

from ecs.errors import BadInput
from maps.tiled import limits, values
from maps.tiled.files import Files
from maps.tiled.layer_data import LARGEST_GID
from maps.tiled.layout import Layout, Point
from maps.tiled.records import Cell, MapObject, Properties
from maps.tiled.tilesets import Numbering, Tilesets

_SHAPES = ("ellipse", "capsule", "point", "polygon", "polyline", "text")


@dataclass(frozen=True)
class Draft:
    """An object as its file gives it. `gid` is a number of the plain map, and `flags` Tiled's own number."""

    attributes: dict[str, str]
    properties: Properties
    shape: Element | None = None
    gid: int = 0
    flags: int = 0


class Objects:
    def __init__(self, files: Files, tilesets: Tilesets) -> None:
        self._files = files
        self._tilesets = tilesets
        self._templates: dict[str, Draft] = {}

    def add(self, node: Element, folder: Path, numbering: Numbering, plain: Element) -> Draft:
        """Writes an object into a plain object layer, and returns what PyTMX would lose."""
        self._files.budget.spend(1, limits.OBJECTS, "objects")
        with values.within(place=f"object {values.quoted(node.get('name') or node.get('id', ''))}"):
            name = node.get("template")
            draft = _drafted(node, numbering, self._template(name, folder) if name else Draft({}, {}))
            merged = Element("object", draft.attributes)
            written = SubElement(plain, "object", name=merged.get("name", ""), type=values.kind(merged))
            written.set("id", str(values.whole(merged, "id", 0, LARGEST_GID, 0)))
            written.set("visible", str(values.flag(merged, "visible", True)))
            written.set("gid", str(draft.gid))
            for key in ("x", "y", "width", "height", "rotation"):
                written.set(key, repr(values.number(merged, key)))
            written.set("opacity", repr(min(1, max(0, values.number(merged, "opacity", 1)))))
            if draft.shape is not None and draft.shape.tag in ("polygon", "polyline"):
                SubElement(written, draft.shape.tag, points=self._points(draft.shape))
            elif draft.shape is not None and draft.shape.tag == "text":
                values.colour(draft.shape, "color")
                values.whole(draft.shape, "pixelsize", 1, 1000, 16)
            return draft

    def _points(self, shape: Element) -> str:
        pairs = shape.get("points", "").split()
        self._files.budget.spend(len(pairs), limits.POINTS, "polygon points")
        if not pairs:
            raise BadInput(f"the {shape.tag} has no points")
        for pair in pairs:
            for part in pair.partition(",")[::2]:
                values.as_number(part, "each half of a point")
        return " ".join(pairs)

    def _template(self, name: str, folder: Path) -> Draft:
        if name not in self._templates:
            path = self._files.find(name, folder, "template")
            root = self._files.document(path, "template")
            with values.within(path):
                node = root.find("object")
                if node is None:
                    raise BadInput("the template holds no object")
                self._templates[name] = _drafted(
                    node, self._tilesets.numbering(root, path.parent), Draft({}, {})
                )
        return self._templates[name]


def _drafted(node: Element, numbering: Numbering, base: Draft) -> Draft:
    shape = next((child for child in node if child.tag in _SHAPES), base.shape)
    flags = values.whole(node, "gid", 0, LARGEST_GID, 0)
    gid = Tilesets.plain_gid(flags, numbering) if flags else base.gid
    own = {key: node.attrib[key] for key in node.attrib if key not in ("type", "class")}
    if kind := values.kind(node):
        own["type"] = kind
    return Draft(
        base.attributes | own, base.properties | values.properties(node), shape, gid, flags or base.flags
    )


def finished(parsed: Any, draft: Draft, cell: Cell | None, layout: Layout, offset: Point) -> MapObject:
    """The record for a `pytmx.TiledObject`."""
    shape = "tile" if cell else "rectangle" if draft.shape is None else draft.shape.tag
    width, height = parsed.width, parsed.height
    x, y = layout.on_screen((parsed.x, parsed.y))
    if cell:
        width, height = width or cell.tile.size[0], height or cell.tile.size[1]
        outline = _box(x - cell.tile.anchor[0] * width, y - cell.tile.anchor[1] * height, width, height)
    elif shape in ("polygon", "polyline"):
        outline = [layout.on_screen((point.x, point.y)) for point in parsed.points]
    elif shape == "point":
        outline = [(x, y)]
    else:
        outline = [layout.on_screen(point) for point in _box(parsed.x, parsed.y, width, height)]
    # Rounded, so that quarter turns are exact.
    cos, sin = (round(part(math.radians(parsed.rotation)), 15) for part in (math.cos, math.sin))
    left, top = x + offset[0], y + offset[1]
    text = draft.shape if shape == "text" else None
    return MapObject(
        id=parsed.id,
        name=parsed.name,
        kind=parsed.type or (cell.tile.kind if cell else ""),
        properties=(cell.tile.properties if cell else {}) | draft.properties,
        shape=shape,
        x=left,
        y=top,
        width=width,
        height=height,
        rotation=parsed.rotation,
        points=tuple(
            (left + (m - x) * cos - (n - y) * sin, top + (m - x) * sin + (n - y) * cos) for m, n in outline
        ),
        visible=parsed.visible,
        opacity=parsed.opacity,
        cell=cell,
        text="" if text is None else text.text or "",
        text_style={} if text is None else text.attrib,
    )


def _box(x: float, y: float, width: float, height: float) -> list[Point]:
    return [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]
