"""Draws the Blackstone tileset: `python -m maps.tilesets.build`."""

import struct
import zlib
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from random import Random
from typing import NamedTuple
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

import font_source_serif_pro
import resvg_py

from maps import TILESETS
from maps.tilesets import features, ground, svg

HEXSIDE_PATTERNS = ("N", "N NE", "NW N NE", "NW NE", "N S", "NW N NE SE", "SW NW N NE SE", "N NE SE S SW NW")


class Design(NamedTuple):
    file: str
    kind: str
    draw: Callable[[Random], str]
    properties: tuple[tuple[str, str], ...] = ()


def _plain(draw: Callable[..., str], *arguments: str) -> Callable[[Random], str]:
    return lambda _: draw(*arguments)


def _spot(file: str, kind: str, draw: Callable[[Random], str], **properties: str) -> Design:
    return Design(file, kind, draw, (*properties.items(), ("spot", "true")))


# A tile's id is its place here, and maps store ids: add new designs at the end only.
DESIGNS = (
    *(Design(f"floor-{n}", "floor", ground.floor) for n in (1, 2, 3)),
    Design("floor-cracked", "floor", partial(ground.floor, detail="crack")),
    Design("floor-vein", "floor", partial(ground.floor, detail="#7fb4ff")),
    *(Design(f"vault-{n}", "floor", partial(ground.floor, colour=ground.VIOLET)) for n in (1, 2)),
    Design("vault-vein", "floor", partial(ground.floor, colour=ground.VIOLET, detail="#d9a0ff")),
    Design("lair-cracked", "floor", ground.lair),
    *(Design(f"lair-{it}", "floor", partial(ground.lair, detail=it)) for it in ("claws", "bones", "fungus")),
    Design("nest", "floor", ground.nest),
    Design("maglev", "maglev", ground.maglev),
    Design("ambush", "ambush", ground.ambush),
    Design("escape", "escape", ground.escape),
    *(Design(f"crystals-{n}", "obstructed", ground.crystals) for n in (1, 2)),
    Design("boulders", "obstructed", ground.boulders),
    Design("rubble", "blocked", ground.rubble),
    Design("tunnel-cracked", "tunnel", ground.tunnel),
    Design("tunnel-claws", "tunnel", partial(ground.tunnel, clawed=True)),
    *(
        Design(f"{kind}-{sides.lower().replace(' ', '-')}", kind, _plain(draw, sides), (("sides", sides),))
        for kind, draw in (("wall", features.wall), ("cover", features.cover))
        for sides in HEXSIDE_PATTERNS
    ),
    *(_spot(f"entrance-{n.lower()}", "entrance", partial(features.entrance, name=n), name=n) for n in "AB"),
    *(_spot(f"tunnel-end-{n.lower()}", "tunnel-end", _plain(features.tunnel_end, n), name=n) for n in "AB"),
    *(_spot(f"marker-{n}", "marker", _plain(features.marker, n), name=n) for n in "1234"),
    _spot("marker-face-down", "marker", _plain(features.marker, "?"), name="?"),
    _spot("portal", "portal", _plain(features.portal), door="S"),
    _spot("eggs", "eggs", _plain(features.eggs)),
)


def png_of(design: Design, pointed: bool = False) -> bytes:
    fonts = [str(path) for path in Path(font_source_serif_pro.__file__).parent.rglob("*-Bold.otf")]
    art = svg.document(design.draw(Random(design.file)), pointed)
    return squeezed(bytes(resvg_py.svg_to_bytes(svg_string=art, font_files=fonts, skip_system_fonts=True)))


def squeezed(png: bytes) -> bytes:
    """The same picture at zlib's best, since resvg compresses for speed."""
    packed, at = b"", 8
    while at < len(png):
        size, name = struct.unpack_from(">I4s", png, at)
        if name == b"IDAT":
            packed += png[at + 8 : at + 8 + size]
        at += size + 12
    chunk = b"IDAT" + zlib.compress(zlib.decompress(packed), 9)
    header, end = png[:33], png[-12:]
    return header + struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) + end


def tileset_text(game: str = "blackstone", designs: Sequence[Design] = DESIGNS, pointed: bool = False) -> str:
    width, height = map(str, svg.size(pointed))
    root = Element("tileset", version="1.8", name=game, tilewidth=width, tileheight=height)
    root.attrib.update(tilecount=str(len(designs)), columns="0", objectalignment="center")
    SubElement(root, "tileoffset", x=str(-svg.OVERHANG), y=str(svg.OVERHANG))
    SubElement(root, "grid", orientation="orthogonal", width="1", height="1")
    for number, design in enumerate(designs):
        tile = SubElement(root, "tile", id=str(number), type=design.kind)
        if design.properties:
            listed = SubElement(tile, "properties")
            for name, value in design.properties:
                SubElement(
                    listed,
                    "property",
                    {"name": name} | ({"type": "bool"} if name == "spot" else {}),
                    value=value,
                )
        SubElement(tile, "image", width=width, height=height, source=f"{game}/{design.file}.png")
    ElementTree.indent(root, " ")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{ElementTree.tostring(root, "unicode")}\n'


def build(
    folder: Path, game: str = "blackstone", designs: Sequence[Design] = DESIGNS, pointed: bool = False
) -> None:
    (folder / game).mkdir(exist_ok=True)
    for design in designs:
        (folder / game / f"{design.file}.png").write_bytes(png_of(design, pointed))
    (folder / f"{game}.tsx").write_text(tileset_text(game, designs, pointed), encoding="utf-8")


if __name__ == "__main__":
    build(TILESETS)
