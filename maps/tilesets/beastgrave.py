"""Draws the Beastgrave tileset, whose hexes have a pointed top: `python -m maps.tilesets.beastgrave`."""

from functools import partial
from random import Random

from maps import TILESETS
from maps.tilesets import ground, svg
from maps.tilesets.build import Design, build
from maps.tilesets.svg import ellipse, line, polar, polygon, ring

PALETTES = {"lair": "#5d4d3c", "rock": "#48583f", "shrine": "#465461", "wyrm": "#5d4541"}
RIM, BONE, EMBER = "#45423f", "#eadfc2", "#ff6a3c"
PARTS = ("n", "s", "w", "e", "nw", "ne", "sw", "se")
"""Which part of its hex a part hex keeps."""


def floor(chance: Random, colour: str, detail: str = "") -> str:
    marks = {"crack": ground.crack, "bones": ground.bones, "fungus": ground.fungus}
    return svg.group(
        ground.earth(chance, colour, marks[detail](chance) if detail else ""), transform="rotate(30)"
    )


def start(chance: Random, colour: str) -> str:
    """A carved ring round a four-pointed star."""
    star = polygon([polar(16 if turn % 90 else 48, turn) for turn in range(0, 360, 45)], BONE)
    rim = ellipse((0, 0), 58, 58, "#000000", fill_opacity=0.3, stroke=BONE, stroke_width=6)
    return floor(chance, colour) + svg.group(rim, star, opacity=0.6)


def blocked(chance: Random) -> str:
    """A pillar of rock inside the thick pale border that marks a blocked hex."""
    rubble = [
        ground.stone(chance, polar(84, turn), chance.uniform(24, 32), "#55514e") for turn in range(0, 360, 40)
    ]
    border = polygon(ring(136, start=30), stroke=BONE, stroke_width=11, opacity=0.85)
    return floor(chance, "#191716") + svg.group(*rubble, ground.stone(chance, (0, 0), 78, "#77706a"), border)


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
    gums = ellipse((0, 0), 108, 108, "none", stroke="#3a1510", stroke_width=12)
    return floor(chance, "#3a1d18") + svg.group(
        glow, ellipse((0, 0), 106, 106, "url(#maw)"), *teeth, gums, border
    )


def part(chance: Random, kept: str) -> str:
    left, right = 0 if "e" in kept else -200, 0 if "w" in kept else 200
    top, bottom = 0 if "s" in kept else -200, 0 if "n" in kept else 200
    window = polygon(((left, top), (right, top), (right, bottom), (left, bottom)), "#fff")
    # One stone for every part, so that two halves make a whole.
    return svg.tag("clipPath", window, id="part") + svg.group(
        floor(Random("part"), RIM), clip_path="url(#part)"
    )


# A tile's id is its place here, and maps store ids: add new designs at the end only.
DESIGNS = (
    *(Design(f"part-{kept}", "part", partial(part, kept=kept)) for kept in PARTS),
    Design("blocked", "blocked", blocked),
    Design("lethal", "lethal", lethal),
    *(
        design
        for (name, colour), detail in zip(
            PALETTES.items(), ("bones", "fungus", "crack", "bones"), strict=True
        )
        for design in (
            Design(f"{name}-1", "floor", partial(floor, colour=colour)),
            Design(f"{name}-2", "floor", partial(floor, colour=colour, detail="crack")),
            Design(f"{name}-3", "floor", partial(floor, colour=colour, detail=detail)),
            Design(f"{name}-start", "start", partial(start, colour=colour)),
        )
    ),
)

if __name__ == "__main__":
    build(TILESETS, "underworlds", DESIGNS, pointed=True)
