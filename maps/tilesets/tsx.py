"""Writes a Tiled tileset that is a collection of pictures, as Tiled itself would."""

from collections.abc import Sequence
from typing import NamedTuple
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

_FLAGS = ("spot",)
"""The properties that Tiled shows as a tick box."""


class Picture(NamedTuple):
    id: int
    kind: str
    file: str
    """Its name, without `.png`, in the folder that has the tileset's name."""
    size: tuple[int, int]
    properties: tuple[tuple[str, str], ...] = ()


def collection(name: str, pictures: Sequence[Picture], overhang: int = 0) -> str:
    widest, tallest = (str(max(sides)) for sides in zip(*(it.size for it in pictures), strict=True))
    root = Element("tileset", version="1.8", name=name, tilewidth=widest, tileheight=tallest)
    root.attrib.update(tilecount=str(len(pictures)), columns="0", objectalignment="center")
    if overhang:
        SubElement(root, "tileoffset", x=str(-overhang), y=str(overhang))
    SubElement(root, "grid", orientation="orthogonal", width="1", height="1")
    for picture in pictures:
        tile = SubElement(root, "tile", id=str(picture.id), type=picture.kind)
        if picture.properties:
            listed = SubElement(tile, "properties")
            for key, value in picture.properties:
                SubElement(
                    listed,
                    "property",
                    {"name": key} | ({"type": "bool"} if key in _FLAGS else {}),
                    value=value,
                )
        width, height = map(str, picture.size)
        SubElement(tile, "image", width=width, height=height, source=f"{name}/{picture.file}.png")
    return xml_text(root)


def xml_text(root: Element) -> str:
    """Any Tiled file, with Tiled's indentation."""
    ElementTree.indent(root, " ")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{ElementTree.tostring(root, "unicode")}\n'
