"""Art for Blackstone Fortress's whole hexes: floors, the starting and escape chambers, and what fills a hex."""

from random import Random

from maps.tilesets import svg
from maps.tilesets.stonework import BLACK, FACE, WHITE, Mark, crack, earth, lit, paving, stone, wander
from maps.tilesets.svg import Point, between, disc, ellipse, glowing, line, mix, polar, polygon, ring

SLATE, VIOLET, EARTH, LAIR = "#454c66", "#4c4468", "#6b4a2b", "#54443f"
TEAL, GOLD, RED = "#5ff0dc", "#f0c46a", "#ff6f61"


def _split(chance: Random, corners: tuple[Point, Point, Point], odds: float) -> list[tuple[Point, ...]]:
    """A triangle, or with these odds its quarters, which may split again."""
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
    faces = [polygon(plate, lit(colour, chance.uniform(-0.15, 0.045))) for plate in plates]
    seams = [polygon(plate) for plate in plates]
    return svg.group(
        *faces,
        svg.group(*seams, stroke=WHITE, stroke_width=1.4, opacity=0.09, transform="translate(1.2 1.5)"),
        svg.group(*seams, stroke=BLACK, stroke_width=1.8, opacity=0.27),
    )


def vein(chance: Random, colour: str) -> str:
    """Light that leaks round one small plate."""
    corners, i = ring(FACE), chance.randrange(6)
    a, b = corners[i], corners[i - 1]
    plate = between(a, b, 0.5), between(a, b, 0.75), between(between(a, b, 0.5), between((0, 0), b, 0.5), 0.5)
    return glowing(polygon(plate, colour, fill_opacity=0.25, stroke=colour, stroke_width=2.4), opacity=0.5)


def floor(chance: Random, colour: str = SLATE, mark: Mark | None = None) -> str:
    marked = mark(chance) if mark else ""
    return paving(chance, colour, _facets(chance, colour), marked)


def _platform(chance: Random, colour: str, light: str, emblem: str) -> str:
    corners = ring(FACE - 16)
    rails = [line((between(a, b, 0.14), between(a, b, 0.86)), light, 4) for a, b in svg.edges(corners)]
    studs = [disc(corner, 4, light) for corner in corners]
    dais = disc((0, 0), 78, lit(colour, -0.3), stroke=lit(colour, 0.14), stroke_width=4)
    return paving(chance, colour, _facets(chance, colour), dais, depth=0.6) + glowing(
        *rails, *studs, emblem, opacity=0.8
    )


def maglev(chance: Random) -> str:
    coils = disc((0, 0), 58, "none", stroke=TEAL, stroke_width=9, stroke_dasharray="21 9.37")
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
    target = disc((0, 0), 44, "none", stroke=RED, stroke_width=3.5)
    return floor(chance, "#63404f") + glowing(*brackets, *sights, target, opacity=0.7)


def claws(chance: Random, colour: str) -> str:
    gouges = "".join(
        svg.tag("path", d=f"M{x},-42 q22,40 4,{84 - abs(x)} q6,-40 -4,-{84 - abs(x)}") for x in (-19, 0, 19)
    )
    x, y = svg.scatter(chance, 55)
    lip = svg.group(gouges, fill=lit(colour, 0.2), transform="translate(2 2)")
    place = f"translate({x:.0f} {y:.0f}) rotate({chance.randrange(360)})"
    return svg.group(lip, svg.group(gouges, fill=lit(colour, -0.6)), transform=place, opacity=0.75)


def tunnel(chance: Random, mark: Mark = crack) -> str:
    return earth(chance, EARTH, mark(chance))


def lair(chance: Random, mark: Mark = crack) -> str:
    """Blackstone, half buried under what the Ambull has dug."""
    plates = svg.group(_facets(chance, mix(LAIR, SLATE, 0.4)), opacity=0.4)
    return earth(chance, LAIR, plates, mark(chance))


def nest(chance: Random) -> str:
    hollow = svg.radial("hollow", (0, "#6f8a2c", 1), (0.55, "#39401b", 1), (1, "#14110b", 1))
    strands = [
        line(wander(chance, polar(70, turn), turn, 5, 13), "#93a648", 3, opacity=0.55)
        for turn in range(9, 360, 33)
    ]
    rim = [stone(chance, polar(90, turn), chance.uniform(13, 19), "#857352") for turn in range(0, 360, 20)]
    return earth(chance, LAIR, *strands) + svg.group(hollow, disc((0, 0), 90, "url(#hollow)"), *rim)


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
    return paving(chance, "#1b1830", _facets(chance, "#1b1830"), glow) + shades + "".join(shards)


def _heap(chance: Random, ground: str, rock: str) -> str:
    places = [(polar(chance.uniform(76, 88), turn), chance.uniform(22, 32)) for turn in range(0, 360, 36)]
    places += [
        (polar(44, turn + chance.uniform(0, 30)), chance.uniform(36, 46)) for turn in range(0, 360, 90)
    ]
    places.append(((-4, -8), 50))
    rocks = [stone(chance, at, size, lit(rock, size / 170 - 0.26)) for at, size in places]
    return paving(chance, ground, *rocks, grain=0.035, depth=1.8)


def boulders(chance: Random) -> str:
    return _heap(chance, "#1c1614", "#7d6857")


def rubble(chance: Random) -> str:
    """A blocked hex: fallen blackstone inside a warning border."""
    border = ring(FACE - 6)
    stripes = polygon(border, stroke="#d9963a", stroke_width=9, stroke_dasharray="11.5 11.5")
    return _heap(chance, "#15151f", "#676c85") + polygon(border, stroke="#121018", stroke_width=11) + stripes
