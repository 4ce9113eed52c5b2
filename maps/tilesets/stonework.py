"""The stone and earth that both hex games' tiles are made of, and the marks on them."""

from collections.abc import Callable
from random import Random

from maps.tilesets import svg
from maps.tilesets.cell import RADIUS
from maps.tilesets.svg import Point, between, disc, ellipse, glowing, line, mix, polar, polygon, ring

Mark = Callable[[Random], str]
"""Draws something small on the ground."""

BLACK, WHITE = "#000000", "#ffffff"
FACE = RADIUS - 12
"""The radius of a hex's flat top, inside its bevel."""
_BEVELS = (-0.5, -0.58, -0.22, 0.17, 0.24, 0.03)
"""How much light each bevel catches, in the order of `cell.SIDES`."""


def lit(colour: str, light: float) -> str:
    """From black at -1 to white at 1."""
    return mix(colour, WHITE if light > 0 else BLACK, abs(light))


def paving(chance: Random, colour: str, *face: str, grain: float = 0.02, depth: float = 1.1) -> str:
    """A bevelled hex in dark grout, with `face` cut into its top."""
    outer, inner = ring(RADIUS - 4), ring(FACE)
    bevels = (
        polygon((outer[i], outer[(i + 1) % 6], inner[(i + 1) % 6], inner[i]), lit(colour, light))
        for i, light in enumerate(_BEVELS)
    )
    shade = svg.radial("shade", (0, "#cfd8ff", 0.07), (0.6, BLACK, 0), (1, BLACK, 0.26), x=0.36, y=0.3)
    top = svg.roughened(
        polygon(ring(RADIUS), colour), *face, seed=chance.randrange(999), grain=grain, depth=depth
    )
    return svg.group(
        polygon(ring(RADIUS + 1), "#0b0c13"),
        *bevels,
        shade,
        svg.clipped(inner, top, disc((0, 0), RADIUS, "url(#shade)")),
    )


def wander(chance: Random, start: Point, heading: float, steps: int, stride: float) -> list[Point]:
    points = [start]
    for _ in range(steps):
        points.append(polar(stride * chance.uniform(0.6, 1.3), heading + chance.uniform(-42, 42), points[-1]))
    return points


def crack(chance: Random) -> str:
    angle = chance.uniform(0, 360)
    main = wander(chance, polar(FACE, angle), angle + 180, 7, 17)
    paths = (main, wander(chance, main[3], angle + 125, 3, 14))
    lips = [line(path, WHITE, 1.5, opacity=0.14, transform="translate(1.4 1.6)") for path in paths]
    return svg.group(*lips, *(line(path, "#0d0d14", 2.2, opacity=0.7) for path in paths))


def stone(chance: Random, at: Point, size: float, colour: str) -> str:
    """A faceted lump of rock with its shadow."""
    count = chance.randint(5, 7)
    start = chance.uniform(0, 360)
    angles = [start + 360 * (i + chance.uniform(-0.2, 0.2)) / count for i in range(count)]
    rim = [polar(size * chance.uniform(0.8, 1.1), angle, at) for angle in angles]
    peak = at[0] - size * 0.14, at[1] - size * 0.24
    top = [between(peak, point, 0.55) for point in rim]
    faces = []
    for i, angle in enumerate(angles):
        light = polar(0.3, angle - 180 / count - 235)[0] - 0.2
        faces.append(polygon((rim[i - 1], rim[i], top[i], top[i - 1]), lit(colour, light)))
    shadow = polygon([(x + size * 0.16, y + size * 0.24) for x, y in rim], BLACK, opacity=0.4)
    outline = polygon(rim, stroke=lit(colour, -0.75), stroke_width=min(2.5, size / 8))
    return svg.group(shadow, *faces, polygon(top, lit(colour, 0.04)), outline)


def earth(chance: Random, colour: str, *marks: str) -> str:
    patches = [
        ellipse(svg.scatter(chance, 120), chance.randint(24, 56), chance.randint(18, 40), lit(colour, light))
        for light in (-0.3, 0.07, -0.22, 0.05, -0.16, 0.08)
    ]
    pebbles = [
        stone(chance, svg.scatter(chance, 122, 55), chance.uniform(3.5, 10), lit(colour, 0.12))
        for _ in range(9)
    ]
    return paving(chance, colour, svg.blurred(*patches, by=13), *marks, *pebbles, grain=0.028, depth=3)


def bones(chance: Random) -> str:
    ribs = [
        svg.tag("path", d=f"M{x},-{h} q-13,{h} 0,{2 * h}")
        for x, h in ((-18, 22), (-5, 26), (8, 23), (20, 16))
    ]
    cage = "".join(ribs) + svg.tag("path", d="M-38,1 Q0,-4 40,3")
    x, y = svg.scatter(chance, 72, 50)
    return svg.group(
        svg.group(cage, stroke="#17110f", transform="translate(2 3)"),
        svg.group(cage, stroke="#b3a58c"),
        fill="none",
        stroke_width=4.5,
        stroke_linecap="round",
        opacity=0.7,
        transform=f"translate({x:.0f} {y:.0f}) rotate({chance.randrange(360)})",
    )


def fungus(chance: Random) -> str:
    patch = svg.scatter(chance, 88, 70)
    caps = [
        disc(polar(chance.uniform(3, 30), chance.uniform(0, 360), patch), size, "#b5e06a")
        for size in (6, 5, 4, 4, 3, 3, 2, 2, 2)
    ]
    return glowing(*caps, opacity=0.6)
