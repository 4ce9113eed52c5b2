"""Draws the tileset that layouts are made from in Tiled: `python -m systems.warcry.tileset`."""

from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

import resvg_py

from assets import ROOT
from maps import TILESETS, mat_art
from maps.mat import thousandths
from maps.mat_reader import picture_size, place
from maps.tilesets.build import squeezed
from systems.warcry.content import shipped

PIXELS_PER_INCH = 48


def tile_ids(folder: Path) -> dict[str, int]:
    """Maps store ids, so a piece keeps the one that it has, and a new piece gets the next."""
    path = folder / "warcry.tsx"
    tiles = ElementTree.parse(path).iter("tile") if path.exists() else ()
    ids = {tile.attrib["type"]: int(tile.attrib["id"]) for tile in tiles}
    for kind in shipped().pieces:
        ids.setdefault(kind, max(ids.values(), default=-1) + 1)
    return ids


def _write(path: Path, svg: str) -> None:
    path.write_bytes(squeezed(bytes(resvg_py.svg_to_bytes(svg_string=svg, skip_system_fonts=True))))


def _write_template(path: Path, tile: int, size: list[int]) -> None:
    """What Tiled places when the piece is dragged from the project on to a map."""
    path.write_text(
        '<?xml version="1.0" encoding="UTF-8"?>\n<template>\n <tileset firstgid="1" source="../warcry.tsx"/>\n'
        f' <object gid="{tile + 1}" width="{size[0]}" height="{size[1]}"/>\n</template>\n',
        encoding="utf-8",
    )


def build(folder: Path) -> None:
    (folder / "warcry").mkdir(exist_ok=True)
    pieces, ids = shipped().pieces, tile_ids(folder)
    sizes = {
        kind: [round(side * PIXELS_PER_INCH) for side in picture_size(it)] for kind, it in pieces.items()
    }
    widest, tallest = (str(max(sides)) for sides in zip(*sizes.values(), strict=True))
    root = Element("tileset", version="1.8", name="warcry", tilewidth=widest, tileheight=tallest)
    root.attrib.update(tilecount=str(len(pieces)), columns="0", objectalignment="center")
    SubElement(root, "grid", orientation="orthogonal", width="1", height="1")
    for kind in sorted(pieces, key=ids.__getitem__):
        x, y = (thousandths(side / 2) for side in picture_size(pieces[kind]))
        parts = place(kind, kind, pieces[kind], (0, 0)).parts
        _write(folder / "warcry" / f"{kind}.png", mat_art.picture(parts, (-x, -y, x, y), PIXELS_PER_INCH))
        tile = SubElement(root, "tile", id=str(ids[kind]), type=kind)
        SubElement(
            tile, "image", width=str(sizes[kind][0]), height=str(sizes[kind][1]), source=f"warcry/{kind}.png"
        )
        _write_template(folder / "warcry" / f"{kind}.tx", ids[kind], sizes[kind])
    ElementTree.indent(root, " ")
    text = f'<?xml version="1.0" encoding="UTF-8"?>\n{ElementTree.tostring(root, "unicode")}\n'
    (folder / "warcry.tsx").write_text(text, encoding="utf-8")
    for texture in sorted((ROOT / "art" / "warcry").glob("*.svg")):
        _write(folder / "warcry" / f"{texture.stem}.png", texture.read_text(encoding="utf-8"))


if __name__ == "__main__":
    build(TILESETS)
