"""Art for whole hexes: floors, the starting and escape chambers, earth, and what fills a hex."""

from random import Random

from maps.tilesets import svg
from maps.tilesets.svg import RADIUS, Point, between, ellipse, line, mix, polar, polygon, ring

BLACK, WHITE = "#000000", "#ffffff"
SLATE, VIOLET, EARTH, LAIR = "#454c66", "#4c4468", "#6b4a2b", "#54443f"
TEAL, GOLD, RED = "#5ff0dc", "#f0c46a", "#ff6f61"
FACE = RADIUS - 12
# How much light each bevel catches, in the order of `svg.SIDES`.
_BEVELS = (-0.5, -0.58, -0.22, 0.17, 0.24, 0.03)


def _lit(colour: str, light: float) -> str:
    return mix(colour, WHITE if light > 0 else BLACK, abs(light))


def _slab(chance: Random, colour: str, *face: str, grain: float = 0.02, depth: float = 1.1) -> str:
    """A bevelled hex in dark grout, with `face` cut into its top."""
    outer, inner = ring(RADIUS - 4), ring(FACE)
    bevels = (
        polygon((outer[i], outer[(i + 1) % 6], inner[(i + 1) % 6], inner[i]), _lit(colour, light))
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
        svg.clipped(inner, top, ellipse((0, 0), RADIUS, RADIUS, "url(#shade)")),
    )


def _split(chance: Random, corners: tuple[Point, Point, Point], odds: float) -> list[tuple[Point, ...]]:
    if chance.random() > odds:
        return [corners]
    a, b, c = corners
    ab, bc, ca = between(a, b, 0.5), between(b, c, 0.5), between(c, a, 0.5)
    quarters = ((a, ab, ca), (ab, b, bc), (ca, bc, c), (ab, bc, ca))
    return [part for quarter in quarters for part in _split(chance, quarter, odds - 0.52)]


def _facets(chance: Random, colour: str) -> str:
    """The fortress's triangular plates, each catching the light a little differently."""
    corners = ring(FACE)
    plates = [part for i in range(6) for part in _split(chance, ((0, 0), corners[i - 1], corners[i]), 0.62)]
    faces = [polygon(plate, _lit(colour, chance.uniform(-0.15, 0.045))) for plate in plates]
    seams = [polygon(plate) for plate in plates]
    return svg.group(
        *faces,
        svg.group(*seams, stroke=WHITE, stroke_width=1.4, opacity=0.09, transform="translate(1.2 1.5)"),
        svg.group(*seams, stroke=BLACK, stroke_width=1.8, opacity=0.27),
    )


def _wander(chance: Random, start: Point, heading: float, steps: int, stride: float) -> list[Point]:
    points = [start]
    for _ in range(steps):
        points.append(polar(stride * chance.uniform(0.6, 1.3), heading + chance.uniform(-42, 42), points[-1]))
    return points


def crack(chance: Random) -> str:
    angle = chance.uniform(0, 360)
    main = _wander(chance, polar(FACE, angle), angle + 180, 7, 17)
    paths = (main, _wander(chance, main[3], angle + 125, 3, 14))
    lips = [line(path, WHITE, 1.5, opacity=0.14, transform="translate(1.4 1.6)") for path in paths]
    return svg.group(*lips, *(line(path, "#0d0d14", 2.2, opacity=0.7) for path in paths))


def _glowing(*parts: str, opacity: float = 1) -> str:
    return svg.group(svg.blurred(*parts, by=6), *parts, opacity=opacity)


def _vein(chance: Random, colour: str) -> str:
    """Light that leaks round one small plate."""
    corners, i = ring(FACE), chance.randrange(6)
    a, b = corners[i], corners[i - 1]
    plate = between(a, b, 0.5), between(a, b, 0.75), between(between(a, b, 0.5), between((0, 0), b, 0.5), 0.5)
    return _glowing(polygon(plate, colour, fill_opacity=0.25, stroke=colour, stroke_width=2.4), opacity=0.5)


def floor(chance: Random, colour: str = SLATE, detail: str = "") -> str:
    extra = crack(chance) if detail == "crack" else _vein(chance, detail) if detail else ""
    return _slab(chance, colour, _facets(chance, colour), extra)


def _platform(chance: Random, colour: str, light: str, emblem: str) -> str:
    corners = ring(FACE - 16)
    rails = [line((between(a, b, 0.14), between(a, b, 0.86)), light, 4) for a, b in _sides(corners)]
    studs = [ellipse(corner, 4, 4, light) for corner in corners]
    disc = ellipse((0, 0), 78, 78, _lit(colour, -0.3), stroke=_lit(colour, 0.14), stroke_width=4)
    return _slab(chance, colour, _facets(chance, colour), disc, depth=0.6) + _glowing(
        *rails, *studs, emblem, opacity=0.8
    )


def _sides(corners: list[Point]) -> list[tuple[Point, Point]]:
    return list(zip(corners, corners[1:] + corners[:1], strict=True))


def maglev(chance: Random) -> str:
    coils = ellipse((0, 0), 58, 58, "none", stroke=TEAL, stroke_width=9, stroke_dasharray="21 9.37")
    core = polygon(ring(36), stroke=TEAL, stroke_width=4) + polygon(ring(16), TEAL)
    return _platform(chance, "#24626b", TEAL, coils + core)


def escape(chance: Random) -> str:
    chevrons = "".join(line(((-34, y + 24), (0, y), (34, y + 24)), GOLD, 8) for y in (-44, -14, 16))
    return _platform(chance, "#66562f", GOLD, chevrons)


def ambush(chance: Random) -> str:
    corners = ring(FACE - 17)
    brackets = [
        line((between(at, corners[i - 1], 0.24), at, between(at, corners[i - 5], 0.24)), RED, 5)
        for i, at in enumerate(corners)
    ]
    sights = [line((polar(30, turn), polar(58, turn)), RED, 4) for turn in range(0, 360, 90)]
    target = ellipse((0, 0), 44, 44, "none", stroke=RED, stroke_width=3.5)
    return floor(chance, "#63404f") + _glowing(*brackets, *sights, target, opacity=0.7)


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
        faces.append(polygon((rim[i - 1], rim[i], top[i], top[i - 1]), _lit(colour, light)))
    shadow = polygon([(x + size * 0.16, y + size * 0.24) for x, y in rim], BLACK, opacity=0.4)
    outline = polygon(rim, stroke=_lit(colour, -0.75), stroke_width=min(2.5, size / 8))
    return svg.group(shadow, *faces, polygon(top, _lit(colour, 0.04)), outline)


def earth(chance: Random, colour: str, *marks: str) -> str:
    patches = [
        ellipse(svg.scatter(chance, 120), chance.randint(24, 56), chance.randint(18, 40), _lit(colour, light))
        for light in (-0.3, 0.07, -0.22, 0.05, -0.16, 0.08)
    ]
    pebbles = [
        stone(chance, svg.scatter(chance, 122, 55), chance.uniform(3.5, 10), _lit(colour, 0.12))
        for _ in range(9)
    ]
    return _slab(chance, colour, svg.blurred(*patches, by=13), *marks, *pebbles, grain=0.028, depth=3)


def _claws(chance: Random, colour: str) -> str:
    gouges = "".join(
        svg.tag("path", d=f"M{x},-42 q22,40 4,{84 - abs(x)} q6,-40 -4,-{84 - abs(x)}") for x in (-19, 0, 19)
    )
    x, y = svg.scatter(chance, 55)
    lip = svg.group(gouges, fill=_lit(colour, 0.2), transform="translate(2 2)")
    place = f"translate({x:.0f} {y:.0f}) rotate({chance.randrange(360)})"
    return svg.group(lip, svg.group(gouges, fill=_lit(colour, -0.6)), transform=place, opacity=0.75)


def tunnel(chance: Random, clawed: bool = False) -> str:
    return earth(chance, EARTH, _claws(chance, EARTH) if clawed else crack(chance))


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
        ellipse(polar(chance.uniform(3, 30), chance.uniform(0, 360), patch), size, size, "#b5e06a")
        for size in (6, 5, 4, 4, 3, 3, 2, 2, 2)
    ]
    return _glowing(*caps, opacity=0.6)


def lair(chance: Random, detail: str = "") -> str:
    """Blackstone, half buried under what the Ambull has dug."""
    plates = svg.group(_facets(chance, mix(LAIR, SLATE, 0.4)), opacity=0.4)
    marks = {"": crack, "claws": lambda same: _claws(same, LAIR), "bones": bones, "fungus": fungus}
    return earth(chance, LAIR, plates, marks[detail](chance))


def nest(chance: Random) -> str:
    hollow = svg.radial("hollow", (0, "#6f8a2c", 1), (0.55, "#39401b", 1), (1, "#14110b", 1))
    strands = [
        line(_wander(chance, polar(70, turn), turn, 5, 13), "#93a648", 3, opacity=0.55)
        for turn in range(9, 360, 33)
    ]
    rim = [stone(chance, polar(90, turn), chance.uniform(13, 19), "#857352") for turn in range(0, 360, 20)]
    return earth(chance, LAIR, *strands) + svg.group(hollow, ellipse((0, 0), 90, 90, "url(#hollow)"), *rim)


def _crystal(base: Point, height: float, lean: float, width: float) -> str:
    left, right, foot, tip = (-width, -8), (width, -8), (width * 0.15, 10), (0, -height)
    high_left, high_right = (-width * 0.86, -height * 0.7), (width * 0.86, -height * 0.72)
    ridge = width * 0.2, -height * 0.62
    return svg.group(
        polygon((left, foot, ridge, high_left), "url(#bright)"),
        polygon((foot, right, high_right, ridge), "url(#dim)"),
        polygon((high_left, ridge, tip), "#c3a9ff"),
        polygon((ridge, high_right, tip), "#6b4cc0"),
        polygon((left, foot, right, high_right, tip, high_left), stroke="#130c26", stroke_width=2),
        line((foot, ridge, tip), "#e6dbff", 1.5, opacity=0.65),
        transform=f"translate({base[0]:.0f} {base[1]:.0f}) rotate({lean:.0f})",
    )


def crystals(chance: Random) -> str:
    shades = "".join(
        svg.tag(
            "linearGradient",
            svg.tag("stop", offset=0, stop_color=top) + svg.tag("stop", offset=1, stop_color=bottom),
            id=name,
            x2=0,
            y2=1,
        )
        for name, top, bottom in (("bright", "#9672ee", "#35226e"), ("dim", "#4a2f96", "#170e33"))
    )
    shards = [
        _crystal(
            (x + chance.uniform(-7, 7), y),
            height * chance.uniform(0.86, 1.04),
            lean + chance.uniform(-8, 8),
            width,
        )
        for x, y, height, lean, width in (
            (-34, 38, 135, -19, 23),
            (36, 40, 142, 18, 24),
            (0, 62, 178, 0, 33),
            (-54, 66, 88, -40, 19),
            (54, 70, 84, 42, 19),
            (-20, 92, 66, -13, 17),
            (24, 96, 50, 20, 14),
        )
    ]
    glow = svg.blurred(ellipse((0, 30), 92, 78, "#7a4be8"), by=20, opacity=0.5)
    return _slab(chance, "#1b1830", _facets(chance, "#1b1830"), glow) + shades + "".join(shards)


def _heap(chance: Random, ground: str, rock: str) -> str:
    places = [(polar(chance.uniform(76, 88), turn), chance.uniform(22, 32)) for turn in range(0, 360, 36)]
    places += [
        (polar(44, turn + chance.uniform(0, 30)), chance.uniform(36, 46)) for turn in range(0, 360, 90)
    ]
    places.append(((-4, -8), 50))
    rocks = [stone(chance, at, size, _lit(rock, size / 170 - 0.26)) for at, size in places]
    return _slab(chance, ground, *rocks, grain=0.035, depth=1.8)


def boulders(chance: Random) -> str:
    return _heap(chance, "#1c1614", "#7d6857")


def rubble(chance: Random) -> str:
    """A blocked hex: fallen blackstone inside a warning border."""
    border = ring(FACE - 6)
    stripes = polygon(border, stroke="#d9963a", stroke_width=9, stroke_dasharray="11.5 11.5")
    return _heap(chance, "#15151f", "#676c85") + polygon(border, stroke="#121018", stroke_width=11) + stripes
