"""Turns Tiled's JSON formats into the element tree of its XML formats, so that one reader serves both."""

from typing import Any
from xml.etree.ElementTree import Element, SubElement

from ecs.errors import BadInput
from maps.tiled import limits
from maps.tiled.values import quoted

Json = dict[str, Any]

_LAYER_TAGS = {
    "tilelayer": "layer",
    "objectgroup": "objectgroup",
    "imagelayer": "imagelayer",
    "group": "group",
}
_IMAGE_KEYS = {"image": "source", "imagewidth": "width", "imageheight": "height", "transparentcolor": "trans"}
_FORMS = {bool: "bool", int: "int", float: "float", dict: "class", list: "list"}


def tree_of(document: object) -> Element:
    if not isinstance(document, dict):
        raise BadInput("this JSON was not saved by Tiled")
    if "layers" in document or document.get("type") == "map":
        root = _element("map", document, 0)
        root.attrib.pop("type", None)
        root.extend([_tileset(tileset) for tileset in _records(document, "tilesets")])
        root.extend([_layer(layer, 1) for layer in _records(document, "layers")])
        return root
    if "object" in document:
        root = Element("template")
        if "tileset" in document:
            root.append(_tileset(_record(document["tileset"], "tileset")))
        root.append(_object(_record(document["object"], "object"), 1))
        return root
    if "tilewidth" in document:
        return _tileset(document)
    raise BadInput("this JSON was not saved by Tiled")


def _record(value: object, key: str) -> Json:
    if not isinstance(value, dict):
        raise BadInput(f'"{key}" must hold JSON objects')
    return value


def _records(source: Json, key: str) -> list[Json]:
    value = source.get(key, [])
    if not isinstance(value, list):
        raise BadInput(f'"{key}" must be a list; if the file is from before Tiled 1.2, save it again')
    return [_record(item, key) for item in value]


def _text(value: object) -> str:
    if isinstance(value, bool):
        return str(int(value))
    # JSON can spell a NUL or half a surrogate pair, which XML cannot and fonts refuse.
    return str(value).replace("\0", "").encode(errors="replace").decode()


def _element(tag: str, source: Json, depth: int) -> Element:
    """An element with the plain values as attributes, and any image and custom properties as children."""
    limits.at_most(depth, limits.NESTING, "levels of nesting")
    plain = {key: _text(value) for key, value in source.items() if isinstance(value, str | int | float)}
    node = Element(tag, plain)
    if plain.get("image"):
        SubElement(node, "image", {new: plain[old] for old, new in _IMAGE_KEYS.items() if old in plain})
    if found := _records(source, "properties"):
        SubElement(node, "properties").extend([_property("property", one, depth + 1) for one in found])
    return node


def _property(tag: str, source: Json, depth: int) -> Element:
    limits.at_most(depth, limits.NESTING, "levels of nesting")
    value = source.get("value", "")
    form = source.get("type") or _FORMS.get(type(value), "string")
    node = Element(tag, name=_text(source.get("name", "")), type=_text(form))
    if isinstance(value, dict):
        members = ({"name": name, "value": member} for name, member in value.items())
        SubElement(node, "properties").extend([_property("property", one, depth + 1) for one in members])
    elif isinstance(value, list):
        items = (item if isinstance(item, dict) else {"value": item} for item in value)
        node.extend([_property("item", item, depth + 1) for item in items])
    else:
        node.set("value", _text(value))
    return node


def _tileset(source: Json) -> Element:
    node = _element("tileset", source, 1)
    node.attrib.pop("type", None)
    if "tileoffset" in source:
        node.append(_element("tileoffset", _record(source["tileoffset"], "tileoffset"), 2))
    for record in _records(source, "tiles"):
        tile = _element("tile", record, 2)
        if frames := _records(record, "animation"):
            SubElement(tile, "animation").extend([_element("frame", frame, 3) for frame in frames])
        node.append(tile)
    return node


def _layer(source: Json, depth: int) -> Element:
    form = str(source.get("type"))
    if form not in _LAYER_TAGS:
        raise BadInput(f"{quoted(form)} is not a type of layer")
    node = _element(_LAYER_TAGS[form], source, depth)
    del node.attrib["type"]
    node.extend([_layer(layer, depth + 1) for layer in _records(source, "layers")])
    node.extend([_object(one, depth + 1) for one in _records(source, "objects")])
    if form == "tilelayer":
        data = SubElement(node, "data", encoding=node.get("encoding", "csv"))
        data.set("compression", node.get("compression", ""))
        data.text = _data(source)
        for record in _records(source, "chunks"):
            chunk = _element("chunk", record, depth + 1)
            chunk.text = _data(record)
            data.append(chunk)
    return node


def _data(source: Json) -> str:
    data = source.get("data", "")
    return ",".join(map(str, data)) if isinstance(data, list) else str(data)


def _object(source: Json, depth: int) -> Element:
    node = _element("object", source, depth)
    for shape in ("ellipse", "point", "capsule"):
        if source.get(shape):
            SubElement(node, shape)
    for shape in ("polygon", "polyline"):
        if shape in source:
            points = (f"{point.get('x')},{point.get('y')}" for point in _records(source, shape))
            SubElement(node, shape, points=" ".join(points))
    if "text" in source:
        text = _element("text", _record(source["text"], "text"), depth + 1)
        text.text = text.attrib.pop("text", "")
        node.append(text)
    return node
