"""Reads whatever Tiled saves into plain records. The only code that touches PyTMX."""

from maps.tiled.layout import Layout, Point
from maps.tiled.reader import read_map, read_tileset
from maps.tiled.records import (
    Cell,
    ImageLayer,
    Layer,
    MapObject,
    ObjectLayer,
    Picture,
    Properties,
    Tile,
    TiledMap,
    TileLayer,
    Value,
)

__all__ = [
    "Cell",
    "ImageLayer",
    "Layer",
    "Layout",
    "MapObject",
    "ObjectLayer",
    "Picture",
    "Point",
    "Properties",
    "Tile",
    "TileLayer",
    "TiledMap",
    "Value",
    "read_map",
    "read_tileset",
]
