"""Draws the Beastgrave tileset, whose hexes have a pointed top: `python -m maps.tilesets.beastgrave`."""

from functools import partial
from random import Random

from maps import TILESETS
from maps.tilesets import svg
from maps.tilesets.build import build
from maps.tilesets.cell import Design, plain
from maps.tilesets.stonework import Mark, bones, crack, earth, fungus, stone
from maps.tilesets.svg import disc, line, polar, polygon, ring

FACES = {
    "lair": ("#5d4d3c", bones),
    "rock": ("#48583f", fungus),
    "shrine": ("#465461", crack),
    "wyrm": ("#5d4541", bones),
}
"""Each board face's colour, and the mark that sets it apart."""
RIM, BONE, EMBER = "#45423f", "#eadfc2", "#ff6a3c"
PARTS = ("n", "s", "w", "e", "nw", "ne", "sw", "se")
"""Which part of its hex a part hex keeps."""


def floor(chance: Random, colour: str, mark: Mark | None = None) -> str:
    return svg.group(earth(chance, colour, mark(chance) if mark else ""), transform="rotate(30)")


def start(chance: Random, colour: str) -> str:
    """A carved ring round a four-pointed star."""
    star = polygon([polar(16 if turn % 90 else 48, turn) for turn in range(0, 360, 45)], BONE)
    rim = disc((0, 0), 58, "#000000", fill_opacity=0.3, stroke=BONE, stroke_width=6)
    return floor(chance, colour) + svg.group(rim, star, opacity=0.6)


def blocked(chance: Random) -> str:
    """A pillar of rock inside the thick pale border that marks a blocked hex."""
    rubble = [stone(chance, polar(84, turn), chance.uniform(24, 32), "#55514e") for turn in range(0, 360, 40)]
    border = polygon(ring(136, start=30), stroke=BONE, stroke_width=11, opacity=0.85)
    return floor(chance, "#191716") + svg.group(*rubble, stone(chance, (0, 0), 78, "#77706a"), border)


def lethal(chance: Random) -> str:
    """A glowing maw."""
    glow = svg.radial("maw", (0, "#ffb347", 1), (0.45, "#b3260f", 1), (1, "#1c0605", 1))
    teeth = [
        polygon(
            (polar(108, turn - 11), polar(chance.uniform(44, 66), turn), polar(108, turn + 11)),
            BONE,
            stroke="#2a120c",
            stroke_width=3,
        )
        for turn in range(0, 360, 30)
    ]
    corners = ring(136, start=30)
    border = line([*corners, corners[0]], EMBER, 9, stroke_dasharray="26 19")
    gums = disc((0, 0), 108, "none", stroke="#3a1510", stroke_width=12)
    return floor(chance, "#3a1d18") + svg.group(glow, disc((0, 0), 106, "url(#maw)"), *teeth, gums, border)


def part(kept: str) -> str:
    """Every part is cut from the same stone, so that two halves make a whole."""
    left, right = 0 if "e" in kept else -200, 0 if "w" in kept else 200
    top, bottom = 0 if "s" in kept else -200, 0 if "n" in kept else 200
    window = (left, top), (right, top), (right, bottom), (left, bottom)
    return svg.clipped(window, floor(Random("part"), RIM), name="part")


# A tile's id is its place here, and maps store ids: add new designs at the end only.
DESIGNS = (
    *(Design(f"part-{kept}", "part", plain(part, kept)) for kept in PARTS),
    Design("blocked", "blocked", blocked),
    Design("lethal", "lethal", lethal),
    *(
        design
        for name, (colour, mark) in FACES.items()
        for design in (
            Design(f"{name}-1", "floor", partial(floor, colour=colour)),
            Design(f"{name}-2", "floor", partial(floor, colour=colour, mark=crack)),
            Design(f"{name}-3", "floor", partial(floor, colour=colour, mark=mark)),
            Design(f"{name}-start", "start", partial(start, colour=colour)),
        )
    ),
)

if __name__ == "__main__":
    build(TILESETS, "underworlds", DESIGNS, pointed=True)
