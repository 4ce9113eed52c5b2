"""Draws the tileset that layouts are made from in Tiled: `python -m systems.warcry.tileset`."""

from pathlib import Path
from xml.etree import ElementTree

from assets import ROOT
from maps import TILESETS, mat_art
from maps.mat import thousandths
from maps.mat_reader import picture_size, place
from maps.tilesets import png, tsx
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


def _write_template(path: Path, tile: int, size: tuple[int, int]) -> None:
    """What Tiled places when the piece is dragged from the project on to a map."""
    path.write_text(
        '<?xml version="1.0" encoding="UTF-8"?>\n<template>\n <tileset firstgid="1" source="../warcry.tsx"/>\n'
        f' <object gid="{tile + 1}" width="{size[0]}" height="{size[1]}"/>\n</template>\n',
        encoding="utf-8",
    )


def build(folder: Path) -> None:
    art, pieces, pictures = folder / "warcry", shipped().pieces, []
    art.mkdir(exist_ok=True)
    for kind, tile in tile_ids(folder).items():
        if piece := pieces.get(kind):
            width, depth = picture_size(piece)
            x, y = thousandths(width / 2), thousandths(depth / 2)
            drawn = mat_art.picture(place(kind, kind, piece, (0, 0)).parts, (-x, -y, x, y), PIXELS_PER_INCH)
            (art / f"{kind}.png").write_bytes(png.rendered(drawn))
            size = round(width * PIXELS_PER_INCH), round(depth * PIXELS_PER_INCH)
            _write_template(art / f"{kind}.tx", tile, size)
            pictures.append(tsx.Picture(tile, kind, kind, size))
    (folder / "warcry.tsx").write_text(tsx.collection("warcry", sorted(pictures)), encoding="utf-8")
    for texture in sorted((ROOT / "art" / "warcry").glob("*.svg")):
        (art / f"{texture.stem}.png").write_bytes(png.rendered(texture.read_text(encoding="utf-8")))


if __name__ == "__main__":
    build(TILESETS)
