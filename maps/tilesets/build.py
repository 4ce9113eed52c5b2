"""Writes a hex tileset's files. `python -m maps.tilesets.build` writes Blackstone Fortress's."""

from collections.abc import Sequence
from pathlib import Path
from random import Random

from maps import TILESETS
from maps.tilesets import cell, png, tsx
from maps.tilesets.blackstone import DESIGNS
from maps.tilesets.cell import Design


def png_of(design: Design, pointed: bool = False) -> bytes:
    return png.rendered(cell.document(design.draw(Random(design.file)), pointed))


def tileset_text(game: str = "blackstone", designs: Sequence[Design] = DESIGNS, pointed: bool = False) -> str:
    size = cell.size(pointed)
    pictures = [tsx.Picture(n, it.kind, it.file, size, it.properties) for n, it in enumerate(designs)]
    return tsx.collection(game, pictures, cell.OVERHANG)


def build(
    folder: Path, game: str = "blackstone", designs: Sequence[Design] = DESIGNS, pointed: bool = False
) -> None:
    (folder / game).mkdir(exist_ok=True)
    for design in designs:
        (folder / game / f"{design.file}.png").write_bytes(png_of(design, pointed))
    (folder / f"{game}.tsx").write_text(tileset_text(game, designs, pointed), encoding="utf-8")


if __name__ == "__main__":
    build(TILESETS)
