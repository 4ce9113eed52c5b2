"""Decodes a tile layer, in any of Tiled's encodings, into Tiled's own tile numbers."""

import struct
import zlib
from collections.abc import Sequence
from xml.etree.ElementTree import Element

import zstandard

from ecs.errors import BadInput
from maps.tiled import limits, values
from maps.tiled.files import from_base64
from maps.tiled.layout import Layout, Place

LARGEST_GID = 0xFFFFFFFF


def gids_of(layer: Element, layout: Layout, infinite: bool, budget: limits.Budget) -> dict[Place, int]:
    """The filled cells, with the flip flags still in their numbers."""
    data = layer.find("data")
    if data is None:
        raise BadInput("the layer has no data")
    chunks = data.findall("chunk")
    if infinite and not chunks and not len(data) and not (data.text or "").strip():
        return {}
    filled: dict[Place, int] = {}
    for block in chunks or [layer]:
        left, top = (values.whole(block, key, -limits.COORDINATE, limits.COORDINATE, 0) for key in "xy")
        width = values.whole(block, "width", 1, limits.MAP_SIDE, layout.columns)
        height = values.whole(block, "height", 1, limits.MAP_SIDE, layout.rows)
        budget.spend(width * height, limits.CELLS, "cells")
        gids = _decoded(data, block if chunks else data, width * height)
        if len(gids) != width * height:
            found = "more" if len(gids) > width * height else f"only {len(gids):,}"
            raise BadInput(f"{width} × {height} cells need {width * height:,} tiles, but there are {found}")
        budget.spend(len(gids) - gids.count(0), limits.PAINTED_CELLS, "painted cells")
        filled.update({(left + i % width, top + i // width): gid for i, gid in enumerate(gids) if gid})
    return filled


def _decoded(data: Element, block: Element, count: int) -> Sequence[int]:
    """At most one number more than `count`, however many the data holds."""
    encoding = values.choice(data, "encoding", "xml", "csv", "base64")
    text = (block.text or "").strip()
    if encoding == "xml":
        return [values.whole(tile, "gid", 0, LARGEST_GID, 0) for tile in block.findall("tile")[: count + 1]]
    if encoding == "csv":
        parts = text.removesuffix(",").split(",", count + 1)[: count + 1] if text else []
        try:
            gids = [int(part) for part in parts]
        except ValueError:
            raise BadInput("the tile data must be whole numbers with commas between them") from None
        if gids and not 0 <= min(gids) <= max(gids) <= LARGEST_GID:
            raise BadInput(f"tile numbers must be from 0 to {LARGEST_GID:,}")
        return gids
    raw = _unpacked(from_base64(text), data, 4 * count + 4)
    return struct.unpack_from(f"<{len(raw) // 4}I", raw)


def _unpacked(packed: bytes, data: Element, most: int) -> bytes:
    if not data.get("compression"):
        return packed[:most]
    method = values.choice(data, "compression", "zlib", "gzip", "zstd")
    try:
        if method == "zstd":
            return zstandard.ZstdDecompressor().stream_reader(packed).read(most)
        return zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(packed, most)
    except (zlib.error, zstandard.ZstdError):
        raise BadInput(f"the {method} data is damaged") from None
