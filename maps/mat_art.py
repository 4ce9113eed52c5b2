"""Draws terrain from above as SVG, part by part. The window and the Tiled tileset both use it.

A part's `look` picks its drawing. One unit of the picture is a hundredth of an inch.
"""

import math
from collections.abc import Callable, Iterable
from random import Random

from maps.mat import Part, length
from maps.mat_woods import OPEN_LOOKS, WOOD_LOOKS
from maps.tilesets.svg import disc, ellipse, group, line, mix, polar, polygon, rect, ring, slab, tag

UNIT = 10
"""Thousandths of an inch to one unit of the picture."""
INK, IRON, BRASS, WOOD, STONE = "#140f0c", "#454a54", "#b8924a", "#84603a", "#77726c"

Look = Callable[[float, float, Random], str]
"""Draws a part of some width and depth about (0, 0), with its first edge along the top."""


def _rivets(points: Iterable[tuple[float, float]]) -> str:
    return "".join(disc(at, 3.2, "#9aa0aa", stroke=INK, stroke_width=1) for at in points)


def _frame_rivets(width: float, depth: float, inset: float) -> str:
    count = max(1, round(width / 50))
    xs = [inset - width / 2 + (width - 2 * inset) * i / count for i in range(count + 1)]
    return _rivets((x, side * (depth / 2 - inset)) for x in xs for side in (-1, 1))


def _gear(at: tuple[float, float], radius: float, teeth: int, fill: str) -> str:
    tooth = ((0, 0.82), (0.15, 1), (0.45, 1), (0.6, 0.82))
    points = [polar(radius * out, (i + on) * 360 / teeth, at) for i in range(teeth) for on, out in tooth]
    holes = (
        disc(polar(radius * 0.48, turn, at), radius * 0.13, INK, opacity=0.8) for turn in range(0, 360, 60)
    )
    hub = disc(at, radius * 0.22, IRON, stroke=INK, stroke_width=3)
    rim = disc(at, radius * 0.7, "none", stroke=mix(fill, INK, 0.4), stroke_width=3)
    return polygon(points, fill, stroke=INK, stroke_width=3) + rim + "".join(holes) + hub


def planks(width: float, depth: float, chance: Random) -> str:
    count = max(1, round(width / 38))
    size, art = width / count, []
    for index in range(count):
        x, tint = (
            index * size - width / 2,
            mix(WOOD, chance.choice(("#3d2a18", "#b8905c")), chance.uniform(0, 0.4)),
        )
        art.append(rect(x, -depth / 2, size, depth, tint, stroke="#2a1c10", stroke_width=2.5))
        for _ in range(5):
            at, top = x + chance.uniform(5, size - 5), chance.uniform(-0.6, 0.3) * depth
            grain = [(at + chance.uniform(-2, 2), top + step * depth / 9) for step in range(5)]
            art.append(line(grain, "#2a1c10", 1.2, opacity=0.35))
        art += [disc((x + size / 2, side * (depth / 2 - 24)), 2.4, INK, opacity=0.7) for side in (-1, 1)]
    return "".join(art) + slab(width, depth, "none", 6, stroke="#4a331d", stroke_width=12)


def strut(width: float, depth: float, chance: Random) -> str:
    return slab(width, depth, "#3a2814") + slab(width, depth, "#a47c48", 6) + _rivets([(0, 0)])


def channel(width: float, depth: float, chance: Random) -> str:
    """An iron trough with brass clamps. What last ran down it has cooled to a cracked crust."""
    bed, art = depth - 46, [slab(width, depth, "#6b6f78")]
    art += (slab(width + 20, bed - 7 * step, mix("#15151b", "#4b4650", step / 7)) for step in range(7))
    shores = [
        [
            (x, side * bed * chance.uniform(0.14, 0.3))
            for x in range(-round(width / 2), round(width / 2) + 24, 24)
        ]
        for side in (-1, 1)
    ]
    art.append(polygon([*shores[0], *reversed(shores[1])], "#2c1b1c", stroke="#6a4038", stroke_width=2.5))
    for (x, top), (_, bottom) in list(zip(*shores, strict=True))[::2]:
        crack = [(x + chance.uniform(-9, 9), top + (bottom - top) * step / 3) for step in range(4)]
        art.append(line(crack, "#7c3a26", 2.2))
    for side in (-1, 1):
        art.append(rect(-width / 2, side * bed / 2 - 2, width, 4, INK))
        art.append(rect(-width / 2, side * (bed / 2 + 6) - 1.5, width, 3, "#c3c8d2", opacity=0.7))
        for _ in range(round(width / 60)):
            at = chance.uniform(-0.5, 0.5) * width, side * (depth / 2 - 10)
            art.append(ellipse(at, round(chance.uniform(8, 22)), 6, "#7a4524", opacity=0.5))
    count = max(1, round(width / 125))
    for x in ((width - 22) * (index / count - 0.5) for index in range(count + 1)):
        art.append(rect(x - 5, -bed / 2, 10, bed, INK, opacity=0.3))
        for y in (13 - depth / 2, depth / 2 - 13):
            art += (
                rect(x - 11, y - 16, 22, 32, BRASS, rx=4, stroke=INK, stroke_width=2.5),
                _rivets([(x, y)]),
            )
    return "".join(art)


def gears(width: float, depth: float, chance: Random) -> str:
    bed = slab(width, depth, IRON) + slab(width, depth, "#1d2027", 20) + _frame_rivets(width, depth, 10)
    wheels = _gear((width * 0.24, depth * 0.08), depth * 0.27, 9, "#8b919c")
    return bed + wheels + _gear((-width * 0.14, 0), depth * 0.42, 14, BRASS)


def boiler(width: float, depth: float, chance: Random) -> str:
    radius = width / 2
    shells = (
        disc((-4 * step, -4 * step), radius * (0.86 - step * 0.12), mix("#6e3f24", "#e0a066", step / 6))
        for step in range(5)
    )
    lid = _gear((0, 0), radius * 0.42, 10, BRASS)
    return disc((0, 0), radius, IRON) + "".join(shells) + _rivets(ring(radius * 0.9, 18)) + lid


def wheel(width: float, depth: float, chance: Random) -> str:
    radius = width / 2
    spokes = "".join(
        line([(0, 0), end], INK, 16) + line([(0, 0), end], "#c79c5e", 10) for end in ring(radius * 0.86, 8)
    )
    track = disc((0, 0), radius, "#33302e") + disc(
        (0, 0), radius * 0.6, "none", stroke="#6d4b28", stroke_width=14
    )
    return track + spokes + _gear((0, 0), radius * 0.32, 8, BRASS)


def valve(width: float, depth: float, chance: Random) -> str:
    radius = width / 2
    spokes = "".join(line([(0, 0), end], "#d6523c", 6) for end in ring(radius * 0.7, 5))
    rim = disc((0, 0), radius * 0.72, "none", stroke="#d6523c", stroke_width=9)
    return disc((0, 0), radius, "#24262c") + spokes + rim + disc((0, 0), 7, BRASS)


def pipe(width: float, depth: float, chance: Random) -> str:
    shine = (slab(width, depth * (1 - step / 5), mix("#4b2c1b", "#c98a55", step / 5)) for step in range(5))
    count = max(1, round(width / 90))
    bands = (
        rect((width - 14) * i / count - width / 2, -depth / 2, 14, depth, IRON, stroke=INK, stroke_width=2)
        for i in range(count + 1)
    )
    return "".join((*shine, *bands))


def stone(width: float, depth: float, chance: Random) -> str:
    rows, art = max(1, round(depth / 28)), []
    for row in range(rows):
        x = -width / 2 - chance.uniform(0, 30)
        while x < width / 2:
            size, tint = (
                chance.uniform(34, 60),
                mix(STONE, chance.choice((INK, "#cfc8bc")), chance.uniform(0, 0.3)),
            )
            art.append(
                rect(
                    x,
                    depth * (row / rows - 0.5),
                    size,
                    depth / rows,
                    tint,
                    stroke="#2b2825",
                    stroke_width=2.5,
                )
            )
            x += size
    return "".join(art)


def rubble(width: float, depth: float, chance: Random) -> str:
    art = []
    for _ in range(round(width * depth / 500)):
        at = polar(math.sqrt(chance.random()) * width * 0.42, chance.uniform(0, 360))
        corners = [
            polar(chance.uniform(7, 17), turn + chance.uniform(0, 40), at) for turn in range(0, 360, 72)
        ]
        art.append(polygon(corners, mix("#3b342f", "#8a8078", chance.random()), stroke=INK, stroke_width=1.5))
    return "".join(art)


def stakes(width: float, depth: float, chance: Random) -> str:
    count, art = max(1, round(width / 26)), [slab(width, depth * 0.3, "#4a331d", stroke=INK, stroke_width=2)]
    for index in range(count):
        x, tip = width * ((index + 0.5) / count - 0.5), depth / 2 * (-1) ** index
        art.append(
            polygon([(x - 9, -tip / 2), (x + 9, -tip / 2), (x, tip)], "#d9c7a4", stroke=INK, stroke_width=2)
        )
        art.append(line([(x, tip * 0.6), (x, tip * 0.9)], "#b3261e", 4))
    return "".join(art)


def ladder(width: float, depth: float, chance: Random) -> str:
    rails = "".join(rect(-width / 2, side * (depth / 2 - 6) - 6, width, 12, "#d1a868") for side in (-1, 1))
    rungs = "".join(rect(width * share - 2, -depth / 2, 4, depth, "#d1a868") for share in (-0.3, 0, 0.3))
    return slab(width, depth, INK) + rungs + rails


def steps(width: float, depth: float, chance: Random) -> str:
    return slab(width, depth, mix(WOOD, INK, chance.uniform(0, 0.2))) + rect(
        width / 4, -depth / 2, width, depth, "#3d2a18"
    )


def arch(width: float, depth: float, chance: Random) -> str:
    return slab(width, depth, "#a9a194", opacity=0.35) + slab(
        width, depth * 0.3, "#a9a194", stroke=INK, stroke_width=2
    )


def door(width: float, depth: float, chance: Random) -> str:
    leaf = slab(width, depth * 0.5, "#9a6232", stroke=INK, stroke_width=3)
    return slab(width, depth, "#2b2825") + leaf + _rivets((width * share, 0) for share in (-0.3, 0, 0.3))


LOOKS: dict[str, Look] = {
    look.__name__: look
    for look in (
        planks,
        strut,
        channel,
        gears,
        boiler,
        wheel,
        valve,
        pipe,
        stone,
        rubble,
        stakes,
        ladder,
        steps,
        arch,
        door,
    )
} | WOOD_LOOKS
_UNEDGED = ("rubble", "stakes", "arch", *OPEN_LOOKS)


def part_art(part: Part, number: int) -> str:
    """An unknown look is drawn as stone. The higher a part is, the lighter."""
    points = [(x / UNIT, y / UNIT) for x, y in part.outline]
    (ax, ay), (bx, by) = points[:2]
    size = length(bx - ax, by - ay) or 1
    ux, uy = (bx - ax) / size, (by - ay) / size
    along, down = [x * ux + y * uy for x, y in points], [y * ux - x * uy for x, y in points]
    middle = (min(along) + max(along)) / 2, (min(down) + max(down)) / 2
    art = LOOKS.get(part.look, stone)(max(along) - min(along), max(down) - min(down), Random(number))
    placed = group(
        art,
        transform=f"matrix({ux:.5f} {uy:.5f} {-uy:.5f} {ux:.5f} 0 0) translate({middle[0]:.1f} {middle[1]:.1f})",
    )
    clip = tag("clipPath", polygon(points, "#fff"), id=f"part{number}")
    if part.look in _UNEDGED:
        return clip + group(placed, clip_path=f"url(#part{number})")
    light = polygon(points, "#ffe9c4", opacity=f"{min(part.top, 6000) / 36000:.3f}") * (
        "platform" in part.types
    )
    bevel = polygon([(x + 2, y + 2) for x, y in points], stroke="#fff", stroke_width=5, opacity=0.22)
    inside = group(placed, light, bevel, clip_path=f"url(#part{number})")
    return clip + inside + polygon(points, stroke=INK, stroke_width=3)


def stacking(part: Part) -> tuple[int, bool]:
    """The order of drawing. A strut that is flush with its deck shows, since it is where to climb."""
    return part.top, "platform" not in part.types


def picture(parts: Iterable[Part], box: tuple[int, int, int, int], pixels_per_inch: float) -> str:
    """Some parts, lowest first, within a box on the mat."""
    left, top, width, depth = box[0] / UNIT, box[1] / UNIT, (box[2] - box[0]) / UNIT, (box[3] - box[1]) / UNIT
    ordered = sorted(parts, key=stacking)
    return tag(
        "svg",
        "".join(part_art(part, number) for number, part in enumerate(ordered)),
        xmlns="http://www.w3.org/2000/svg",
        width=max(1, round(width * pixels_per_inch / 100)),
        height=max(1, round(depth * pixels_per_inch / 100)),
        viewBox=f"{left} {top} {width} {depth}",
        preserveAspectRatio="none",
    )
