"""The Gnarlwood's looks. Each draws a part of some width and depth about (0, 0), in hundredths of an inch."""

import math
from collections.abc import Callable
from random import Random

from maps.tilesets.svg import (
    Point,
    disc,
    ellipse,
    group,
    line,
    mix,
    polar,
    polygon,
    rect,
    ring,
    scatter,
    slab,
)

INK, BARK, BONE, MOSS, ROPE = "#140f0c", "#4d3527", "#e2d5b5", "#55702f", "#d9bd82"
GOLD, JADE, BLOOD = "#d9a93c", "#4fd6c0", "#8f1f1c"
Look = Callable[[float, float, Random], str]


def _stroke(points: list[Point], colour: str, width: float) -> str:
    return line(points, INK, round(width + 4, 1)) + line(points, colour, round(width, 1))


def _spaced(width: float, pitch: float) -> list[tuple[float, float]]:
    """The middle and the size of each of a row of equal things."""
    count = max(1, round(width / pitch))
    return [(width * ((index + 0.5) / count - 0.5), width / count) for index in range(count)]


def _lengthways(look: Look) -> Look:
    """Runs along a part's longer side, whichever that is."""

    def turned(width: float, depth: float, chance: Random) -> str:
        if width >= depth:
            return look(width, depth, chance)
        return group(look(depth, width, chance), transform="rotate(90)")

    return turned


def _moss(width: float, depth: float, chance: Random, every: float) -> str:
    patches = [
        (chance.uniform(-0.5, 0.5) * width, chance.uniform(-0.5, 0.5) * depth)
        for _ in range(round(width * depth / every))
    ]
    return "".join(
        disc(
            polar(chance.uniform(0, 14), chance.uniform(0, 360), at),
            chance.uniform(4, 11),
            MOSS,
            opacity=0.45,
        )
        for at in patches
        for _ in range(4)
    )


def _horn_shape(width: float, depth: float) -> list[list[Point]]:
    """The two edges of a curved cone, from its point on the left."""
    spine = [
        (width * (0.9 * step / 10 - 0.47), depth * (0.22 - 0.42 * math.sin(step / 10 * 2.6)))
        for step in range(11)
    ]
    return [
        [(x, y + side * depth * (0.03 + 0.034 * step)) for step, (x, y) in enumerate(spine)]
        for side in (-1, 1)
    ]


def logs(width: float, depth: float, chance: Random) -> str:
    art = [slab(width, depth, "#21160e")]
    for x, size in _spaced(width, 34):
        tint = mix("#8a6a45", chance.choice(("#4f3a24", "#a98c60", "#6b6a40")), chance.uniform(0, 0.55))
        short = chance.uniform(0, 7)
        art.append(rect(x - size / 2 + 1.5, short - depth / 2, size - 3, depth - 8, tint, rx=8))
        art.append(
            line([(x - size / 5, 14 - depth / 2), (x - size / 5, depth / 2 - 14)], "#fff", 4, opacity=0.1)
        )
        art.append(ellipse((x + 3, chance.uniform(-0.4, 0.4) * depth), 4, 8, INK, opacity=0.3))
        for y in (28 - depth / 2, depth / 2 - 28):
            art += [line([(x - 11, y - lean), (x + 11, y + lean)], ROPE, 3, opacity=0.8) for lean in (-5, 5)]
    return "".join(art) + _moss(width, depth, chance, 22000)


def ropes(width: float, depth: float, chance: Random) -> str:
    art = []
    for x, size in _spaced(width, 28):
        tint, lean = mix("#b08a55", "#5d4326", chance.uniform(0, 0.6)), chance.uniform(-3, 3)
        half, side = depth / 2 - chance.uniform(2, 10), size / 2 - 3
        corners = [
            (x - side + lean, -half),
            (x + side + lean, -half),
            (x + side - lean, half),
            (x - side - lean, half),
        ]
        art.append(polygon(corners, tint, stroke=INK, stroke_width=2.5))
    for y in (18 - depth / 2, depth / 2 - 18):
        ends = [(-width / 2, y), (width / 2, y)]
        art += [
            _stroke(ends, ROPE, 6),
            line(ends, "#7a5c30", 6, stroke_dasharray="2 9", stroke_linecap="butt"),
        ]
    return "".join(art)


def pole(width: float, depth: float, chance: Random) -> str:
    return (
        slab(width, depth, "#3a2814")
        + disc((0, 0), width * 0.44, "#d2b475")
        + disc((0, 0), width * 0.2, "#7a5c30")
    )


def rungs(width: float, depth: float, chance: Random) -> str:
    bars = "".join(line([(-width / 2, y), (width / 2, y)], "#f0d08c", 4) for y, _ in _spaced(depth, 9))
    rails = "".join(rect(side * (width / 2 - 7) - 7, -depth / 2, 14, depth, "#d1a868") for side in (-1, 1))
    return slab(width, depth, INK) + bars + rails


def trunk(width: float, depth: float, chance: Random) -> str:
    radius = width / 2
    ridges = (
        line(
            [polar(radius * out, turn + out * 30 + chance.uniform(-5, 5)) for out in (0.3, 0.55, 0.8, 1.05)],
            tint,
            6,
        )
        for turn, tint in zip(range(0, 360, 15), ("#2a1b13", "#70513a") * 12, strict=True)
    )
    return disc((0, 0), radius * 1.1, BARK) + "".join(ridges)


def branches(width: float, depth: float, chance: Random) -> str:
    """Open enough to show the platform and the fighters beneath."""
    radius, wood, leaves = width / 2, [], []
    for turn in range(0, 360, 52):
        bend = chance.uniform(-34, 34)
        limb = [polar(radius * 0.2 * step, turn + bend * math.sin(step * 1.1)) for step in range(5)]
        wood += [(limb[step : step + 2], 24 - step * 5.5) for step in range(4)]
        for fork in limb[2:]:
            tip = polar(radius * 0.2, turn + chance.choice((-1, 1)) * chance.uniform(45, 90), fork)
            wood.append(([fork, tip], 4))
            for _ in range(5):
                at, lean = polar(chance.uniform(0, 17), chance.uniform(0, 360), tip), chance.uniform(0, 360)
                blade = [polar(size, lean + 90 * side, at) for side, size in enumerate((13, 6, 13, 6))]
                leaves.append(
                    polygon(blade, mix("#7a1f24", "#d9622f", chance.random()), stroke=INK, stroke_width=1)
                )
    layers = (
        line(ends, tint, size * share + more)
        for tint, share, more in ((INK, 1, 5), ("#634632", 1, 0), ("#8f6c4c", 0.3, 0))
        for ends, size in wood
    )
    return "".join((*layers, *leaves))


def skull(width: float, depth: float, chance: Random) -> str:
    """A great beast's, with its snout towards the bottom."""

    def at(side: int, *shares: Point) -> list[Point]:
        return [(side * x * width, y * depth) for x, y in shares]

    art, fine = [slab(width, depth, "#5f5039")], round(width / 90, 1)
    for step in range(6):
        tint, shrink = mix("#a08e6a", "#f3e9cf", step / 5), 1 - step / 9
        art.append(ellipse((0, depth * 0.16), width * 0.27 * shrink, depth * 0.26 * shrink, tint))
        art.append(ellipse((-step * fine, depth * -0.17), width * 0.48 * shrink, depth * 0.36 * shrink, tint))
    for side in (-1, 1):
        art.append(_stroke(at(side, (0.43, -0.08), (0.37, 0.12), (0.24, 0.2)), "#c9b993", width * 0.055))
        socket = at(side, (0.07, 0.02), (0.17, -0.1), (0.36, -0.16), (0.37, -0.02), (0.29, 0.1), (0.17, 0.11))
        art.append(polygon(socket, "#3d2e20", stroke="#8a7855", stroke_width=2 * fine))
        art.append(ellipse(at(side, (0.25, -0.01))[0], width * 0.085, depth * 0.075, INK))
        art.append(_stroke(at(side, (0.05, 0), (0.17, -0.12), (0.38, -0.19)), "#f3e9cf", width * 0.04))
        art.append(polygon(at(side, (0.012, 0.12), (0.075, 0.25), (0.012, 0.28)), INK))
        for x, tip in ((0.04, 0.44), (0.115, 0.43), (0.2, 0.48)):
            tooth = at(side, (x - 0.04, 0.36 - x / 5), (x + 0.04, 0.35 - x / 5), (x - 0.01, tip))
            art.append(polygon(tooth, "#f7f0dc", stroke=INK, stroke_width=fine))
        crack = [(0.06 * step, chance.uniform(-0.02, 0.02) - 0.3 - 0.015 * step) for step in range(6)]
        art.append(line(at(side, *crack), "#7d6e52", fine))
    seam = [(chance.uniform(-0.025, 0.025), step * 0.06 - 0.5) for step in range(8)]
    return "".join(art) + line(at(1, *seam), "#6b5c42", 1.3 * fine)


def _spine(width: float, depth: float, chance: Random) -> str:
    art = []
    for x, size in _spaced(width, max(26, depth * 0.6)):
        tint = mix(BONE, "#a89672", chance.uniform(0, 0.5))
        art.append(_stroke([(x, 6 - depth / 2), (x, depth / 2 - 6)], tint, size * 0.25))
        art.append(ellipse((x, 0), size * 0.48, depth * 0.3, tint, stroke=INK, stroke_width=2))
    return "".join(art)


def vertebrae(width: float, depth: float, chance: Random) -> str:
    return slab(width, depth, "#5c4d38") + _spine(width, depth, chance)


def ribs(width: float, depth: float, chance: Random) -> str:
    art = [slab(width, depth, "#3a1512", 4, rx=30, opacity=0.55)]
    for x, _ in _spaced(width - 40, 44):
        span = (depth / 2 - 7) * (1 - 0.25 * (2 * x / width) ** 2)
        for side in (-1, 1):
            arc = [(x + 22 * (step / 5) ** 2 - 8, side * span * step / 5) for step in range(6)]
            art += [line(arc, INK, 17), *(line(arc[i : i + 2], BONE, 15 - 2.2 * i) for i in range(5))]
            art.append(line(arc[4:], BLOOD, 6))
    return "".join(art) + _spine(width - 10, 44, chance)


def bones(width: float, depth: float, chance: Random) -> str:
    art = [slab(width, depth, "#6e6048")]
    for _ in range(round(width * depth / 2200)):
        at, turn = (
            (chance.uniform(-0.5, 0.5) * width, chance.uniform(-0.5, 0.5) * depth),
            chance.uniform(0, 180),
        )
        ends = [polar(chance.uniform(10, 22), turn + side, at) for side in (0, 180)]
        tint = mix(BONE, "#6e6048", chance.uniform(0.1, 0.6))
        art += [line(ends, tint, 5), *(disc(end, 5, tint) for end in ends)]
    return "".join(art)


def bamboo(width: float, depth: float, chance: Random) -> str:
    art = [slab(width, depth, "#23200f")]
    for y, size in _spaced(depth, 18):
        art.append(
            rect(
                -width / 2,
                y - size / 2 + 1,
                width,
                size - 2,
                mix("#a8a04c", "#6f7a34", chance.random()),
                rx=6,
            )
        )
        shift = chance.uniform(-30, 30)
        art += [rect(x + shift, y - size / 2, 3, size, "#3f3a18") for x, _ in _spaced(width, 75)]
    return "".join(art) + "".join(
        _stroke([(x, -depth / 2), (x, depth / 2)], ROPE, 3) for x in (34 - width / 2, width / 2 - 34)
    )


def canopy(width: float, depth: float, chance: Random) -> str:
    panels = (
        polygon(
            [
                (x - size / 2, -depth / 2),
                (x + size / 2, -depth / 2),
                (x + size / 2, depth / 2),
                (x, depth * 0.34),
                (x - size / 2, depth / 2),
            ],
            mix("#2f7f78", "#1c4a4c", chance.random()),
            stroke=BONE,
            stroke_width=3,
        )
        for x, size in _spaced(width, 75)
    )
    return group(*panels, opacity=0.85)


def stumps(width: float, depth: float, chance: Random) -> str:
    return "".join(
        disc((x, chance.uniform(-4, 4)), size * 0.42, "#6d5233", stroke=INK, stroke_width=2)
        for x, size in _spaced(width, 26)
    )


def palisade(width: float, depth: float, chance: Random) -> str:
    art = [slab(width, depth, "#2a1c10")]
    for x, size in _spaced(width, 30):
        tint, tip = (
            mix("#b98c4e", "#7a5630", chance.random()),
            (x + chance.uniform(-3, 3), chance.uniform(-3, 3)),
        )
        art.append(ellipse((x, 0), size / 2, depth / 2, tint, stroke=INK, stroke_width=2))
        art.append(polygon([tip, (x - size / 2 + 2, 0), (x, 2 - depth / 2)], "#f0dcae"))
        art += [polygon([tip, (x + size / 2 - 2, 0), (x, depth / 2 - 2)], "#4f371d"), disc(tip, 3, BLOOD)]
    return "".join(art)


def _blocks(width: float, depth: float, chance: Random, stone: str) -> str:
    return "".join(
        rect(
            x - across / 2,
            y - down / 2,
            across,
            down,
            mix(stone, chance.choice((INK, "#e6e0c4")), chance.uniform(0, 0.22)),
            stroke="#232620",
            stroke_width=3,
            rx=4,
        )
        for y, down in _spaced(depth, 62)
        for x, across in _spaced(width, chance.uniform(52, 80))
    )


def masonry(width: float, depth: float, chance: Random) -> str:
    return _blocks(width, depth, chance, "#7c8272") + _moss(width, depth, chance, 5000)


def temple(width: float, depth: float, chance: Random) -> str:
    fret = slab(width, depth, "none", 30, stroke=GOLD, stroke_width=14, stroke_dasharray="22 10")
    return (
        _blocks(width, depth, chance, "#98997f")
        + slab(width, depth, "none", 30, stroke="#1f4f4a", stroke_width=26)
        + fret
    )


def tread(width: float, depth: float, chance: Random) -> str:
    rails = "".join(rect(side * (width / 2 - 9) - 9, -depth / 2, 18, depth, GOLD) for side in (-1, 1))
    return slab(width, depth, "#b8b59a") + rect(-width / 2, -depth / 2, width, depth * 0.3, "#6c6c59") + rails


def glyph(width: float, depth: float, chance: Random) -> str:
    radius = min(width, depth) * 0.4
    rays = (
        polygon([polar(radius * 0.62, turn - 13), polar(radius, turn), polar(radius * 0.62, turn + 13)], GOLD)
        for turn in range(0, 360, 30)
    )
    glow = (disc((0, 0), radius * (0.5 - step * 0.11), mix("#14524c", JADE, step / 3)) for step in range(4))
    face = slab(width, depth, "#a9a88e") + disc((0, 0), radius * 1.06, "#3b4238")
    return "".join((face, *rays, disc((0, 0), radius * 0.6, GOLD, stroke=INK, stroke_width=2), *glow))


def tusk(width: float, depth: float, chance: Random) -> str:
    upper, lower = _horn_shape(width, depth)
    return polygon([*upper, *reversed(lower)], BONE, stroke=INK, stroke_width=3) + line(
        lower[1:], "#a89672", 4
    )


def horn(width: float, depth: float, chance: Random) -> str:
    upper, lower = _horn_shape(width, depth)
    bands = "".join(line([upper[step], lower[step]], GOLD, 7) for step in (1, 4, 7))
    bell = ellipse(
        (upper[-1][0], (upper[-1][1] + lower[-1][1]) / 2), 7, depth * 0.38, INK, stroke=GOLD, stroke_width=4
    )
    return tusk(width, depth, chance) + bands + bell


def gums(width: float, depth: float, chance: Random) -> str:
    radius = width / 2
    folds = (
        disc(at, radius * 0.17, mix("#7a4038", "#4a2a22", chance.random()), stroke="#24120e", stroke_width=3)
        for at in ring(radius * 0.8, 20)
    )
    litter = (disc(scatter(chance, radius * 0.95, radius * 0.8), 4, BONE, opacity=0.7) for _ in range(24))
    return "".join((disc((0, 0), radius * 0.85, "#4a2a22"), *folds, *litter))


def maw(width: float, depth: float, chance: Random) -> str:
    radius = width / 2
    art = [
        disc((0, 0), radius * (1.1 - step * 0.11), mix("#b23a3a", "#080203", step / 7)) for step in range(8)
    ]
    for out, count, shade in ((0.5, 9, 0.55), (0.76, 13, 0.28), (1.02, 17, 0)):
        for index in range(count):
            turn, half = 360 * (index + out) / count, 130 / count
            fang = [
                polar(radius * out, turn - half),
                polar(radius * (out - 0.28), turn + 4),
                polar(radius * out, turn + half),
            ]
            art.append(polygon(fang, mix(BONE, "#3a0f0f", shade), stroke=INK, stroke_width=2))
    return "".join(art)


WOOD_LOOKS: dict[str, Look] = {
    **{
        look.__name__: look
        for look in (logs, ropes, pole, trunk, branches, skull, bones, bamboo, masonry, temple)
    },
    **{look.__name__: look for look in (tread, glyph, tusk, horn, gums, maw)},
    **{look.__name__: _lengthways(look) for look in (rungs, vertebrae, ribs, canopy, stumps, palisade)},
}
OPEN_LOOKS = ("ropes", "branches", "ribs", "canopy", "stumps", "tusk", "horn", "gums")
"""Those that do not fill their outline."""
