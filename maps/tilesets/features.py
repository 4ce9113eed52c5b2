"""Art that lies on Blackstone Fortress's ground: hexsides, tunnel mouths, and the pieces that change in play."""

from random import Random

from maps.tilesets import svg
from maps.tilesets.cell import RADIUS, SIDES
from maps.tilesets.ground import GOLD, TEAL
from maps.tilesets.stonework import BLACK, stone
from maps.tilesets.svg import Point, between, disc, ellipse, line, polar, polygon, ring

AMBER = "#ffb347"


def _hexsides(sides: str) -> list[tuple[Point, Point]]:
    return [svg.edges(ring(RADIUS))[SIDES.index(side)] for side in sides.split()]


def wall(sides: str) -> str:
    """An unbroken bar between posts. It has no light side, since it is turned in Tiled."""
    runs = _hexsides(sides)
    posts = [
        svg.group(
            polygon(ring(21), "#c9a6ff", stroke="#0c0913", stroke_width=3.5),
            polygon(ring(9), "#3a2168"),
            transform=f"translate({x:.1f} {y:.1f})",
        )
        for x, y in dict.fromkeys(end for run in runs for end in run)
    ]
    shadow = svg.blurred(*(line(run, BLACK, 40, stroke_linecap="butt") for run in runs), by=3, opacity=0.7)
    coats = (("#0c0913", 33), ("#7f4fd0", 25), ("#b88cff", 16), ("#eadcff", 4))
    return svg.group(shadow, *(line(run, colour, width) for colour, width in coats for run in runs), *posts)


def cover(sides: str) -> str:
    """A broken row of pale blocks."""
    blocks = [
        (between(a, b, start), between(a, b, start + 0.225))
        for a, b in _hexsides(sides)
        for start in (0.09, 0.3875, 0.685)
    ]
    shadow = svg.blurred(*(line(block, BLACK, 24) for block in blocks), by=3, opacity=0.6)
    rails = (line((between(a, b, 0.02), between(a, b, 0.98)), "#aab6d2", 5) for a, b in _hexsides(sides))
    coats = (("#9aa7c6", 19), ("#eef3ff", 11))
    tops = (line(block, colour, width, stroke_linecap="butt") for colour, width in coats for block in blocks)
    return svg.group(shadow, *rails, *tops)


def entrance(chance: Random, name: str) -> str:
    spoil = svg.radial("spoil", (0.6, "#6b4a2b", 1), (0.82, "#5a3d23", 0.8), (1, "#4a321d", 0))
    pit = svg.radial("pit", (0, "#000000", 1), (0.68, "#0a0603", 1), (1, "#402913", 1), x=0.42, y=0.4)
    lip = [
        stone(chance, polar(chance.uniform(83, 90), turn), chance.uniform(13, 20), "#8f6a41")
        for turn in range(0, 360, 18)
    ]
    crumbs = [
        stone(chance, svg.scatter(chance, 122, 106), chance.uniform(3, 7), "#8f6a41") for _ in range(14)
    ]
    return svg.group(
        spoil + pit,
        disc((0, 0), 128, "url(#spoil)"),
        disc((0, 0), 84, "url(#pit)"),
        *crumbs,
        *lip,
        svg.label(name, 88, AMBER),
    )


def tunnel_end(name: str) -> str:
    """Light that falls in from the entrance."""
    shaft = svg.radial("shaft", (0, "#ffd99a", 0.5), (0.55, "#ffc266", 0.3), (1, "#ffc266", 0))
    return svg.group(
        shaft,
        disc((0, 0), 122, "url(#shaft)"),
        disc((0, 0), 60, "#1c1108", stroke=AMBER, stroke_width=4, fill_opacity=0.85),
        svg.label(name, 80, AMBER),
    )


def marker(name: str) -> str:
    outline = [(x, y + 10) for x, y in ring(78, 3, -90)]
    return svg.group(
        svg.blurred(polygon(outline, TEAL), by=12, opacity=0.6),
        polygon(outline, "#0d2b2e", stroke=TEAL, stroke_width=7),
        svg.label(name, 66, "#d7fff8", 8),
    )


def portal() -> str:
    """A gate whose threshold lies on the hex's south side."""
    frame = ((-76, 133), (0, -12), (76, 133))
    light = svg.radial("gate", (0, "#fff2ff", 1), (0.45, "#d071ff", 1), (1, "#35136b", 1), y=0.85)
    return svg.group(
        light,
        svg.blurred(polygon(frame, "#b45cff"), by=8, opacity=0.8),
        polygon(frame, "#181226", stroke="#a891d6", stroke_width=6),
        polygon(((-52, 122), (0, 22), (52, 122)), "url(#gate)"),
        line((frame[0], frame[2]), GOLD, 8),
    )


def eggs() -> str:
    shell = svg.radial("shell", (0, "#fbffd8", 1), (0.5, "#c9d974", 1), (1, "#5f7526", 1), x=0.36, y=0.28)
    veins = svg.tag("path", d="M-14,30 q-8,-22 4,-36 M8,36 q14,-20 6,-44", fill="none", stroke="#66792a")
    egg = ellipse((0, 0), 32, 43, "url(#shell)", stroke="#232b0d", stroke_width=3) + veins
    places = ("translate(-27 -4) rotate(-18)", "translate(28 8) rotate(16)")
    return shell + "".join(svg.group(egg, transform=place, stroke_width=2.5) for place in places)
