"""Small pieces of SVG and of plane geometry, for the art of tiles and terrain."""

import math
from collections.abc import Iterable
from random import Random

Point = tuple[float, float]

EVERYWHERE = {"filterUnits": "userSpaceOnUse", "x": -200, "y": -200, "width": 400, "height": 400}
"""A filter's region that is larger than any tile."""


def polar(radius: float, degrees: float, about: Point = (0, 0)) -> Point:
    angle = math.radians(degrees)
    return about[0] + radius * math.cos(angle), about[1] + radius * math.sin(angle)


def ring(radius: float, count: int = 6, start: float = 0) -> list[Point]:
    """The corners of a regular polygon, clockwise."""
    return [polar(radius, start + 360 * i / count) for i in range(count)]


def edges(corners: list[Point]) -> list[tuple[Point, Point]]:
    return list(zip(corners, corners[1:] + corners[:1], strict=True))


def between(a: Point, b: Point, part: float) -> Point:
    return a[0] + (b[0] - a[0]) * part, a[1] + (b[1] - a[1]) * part


def scatter(chance: Random, reach: float, least: float = 0) -> Point:
    """A point anywhere in a disc, or in a ring if `least` is given."""
    return polar(math.sqrt(chance.uniform(least**2, reach**2)), chance.uniform(0, 360))


def mix(a: str, b: str, part: float) -> str:
    channels = zip(bytes.fromhex(a[1:]), bytes.fromhex(b[1:]), strict=True)
    return "#" + bytes(round(x + (y - x) * part) for x, y in channels).hex()


def tag(name: str, inner: str = "", /, **attributes: object) -> str:
    pairs = " ".join(f'{key.strip("_").replace("_", "-")}="{value}"' for key, value in attributes.items())
    return f"<{name} {pairs}>{inner}</{name}>"


def group(*parts: str, **attributes: object) -> str:
    return tag("g", "".join(parts), **attributes)


def polygon(points: Iterable[Point], fill: str = "none", **attributes: object) -> str:
    return tag("polygon", points=_listed(points), fill=fill, stroke_linejoin="round", **attributes)


def line(points: Iterable[Point], stroke: str, width: float, **attributes: object) -> str:
    style = {"fill": "none", "stroke_linejoin": "round", "stroke_linecap": "round"} | attributes
    return tag("polyline", "", points=_listed(points), stroke=stroke, stroke_width=width, **style)


def ellipse(at: Point, across: float, down: float, fill: str, **attributes: object) -> str:
    return tag("ellipse", cx=f"{at[0]:.1f}", cy=f"{at[1]:.1f}", rx=across, ry=down, fill=fill, **attributes)


def disc(at: Point, radius: float, fill: str, **style: object) -> str:
    return ellipse(at, round(radius, 1), round(radius, 1), fill, **style)


def rect(x: float, y: float, width: float, depth: float, fill: str, **style: object) -> str:
    return tag(
        "rect", x=f"{x:.1f}", y=f"{y:.1f}", width=f"{width:.1f}", height=f"{depth:.1f}", fill=fill, **style
    )


def slab(width: float, depth: float, fill: str, inset: float = 0, **style: object) -> str:
    """A `rect` about (0, 0)."""
    return rect(inset - width / 2, inset - depth / 2, width - 2 * inset, depth - 2 * inset, fill, **style)


def label(text: str, size: float, fill: str, y: float = 0) -> str:
    style = {"font_family": "Source Serif Pro", "font_weight": "bold", "text_anchor": "middle"}
    return tag("text", text, y=f"{y + size / 3:.1f}", font_size=size, fill=fill, **style)


def radial(name: str, *stops: tuple[float, str, float], x: float = 0.5, y: float = 0.5) -> str:
    """A gradient from its (offset, colour, opacity) stops."""
    inner = "".join(
        tag("stop", offset=at, stop_color=colour, stop_opacity=alpha) for at, colour, alpha in stops
    )
    return tag("radialGradient", inner, id=name, fx=x, fy=y)


def blurred(*parts: str, by: float, opacity: float = 1) -> str:
    name = f"blur{by}"
    blur = tag("filter", tag("feGaussianBlur", stdDeviation=by), id=name, **EVERYWHERE)
    return blur + group(*parts, filter=f"url(#{name})", opacity=opacity)


def glowing(*parts: str, opacity: float = 1) -> str:
    return group(blurred(*parts, by=6), *parts, opacity=opacity)


def clipped(outline: Iterable[Point], *parts: str, name: str = "inside") -> str:
    """A picture with two outlines needs a `name` for each."""
    return tag("clipPath", polygon(outline, "#fff"), id=name) + group(*parts, clip_path=f"url(#{name})")


def roughened(*parts: str, seed: int, grain: float, depth: float) -> str:
    """Parts with the relief of stone or earth, lit from the top left."""
    steps = (
        tag("feTurbulence", type="fractalNoise", baseFrequency=grain, numOctaves=4, seed=seed),
        tag("feDiffuseLighting", tag("feDistantLight", azimuth=235, elevation=48), surfaceScale=depth),
        tag("feComposite", in2="SourceGraphic", operator="arithmetic", k1=1.34),
    )
    relief = tag("filter", "".join(steps), id="relief", color_interpolation_filters="sRGB")
    return relief + group(*parts, filter="url(#relief)")


def _listed(points: Iterable[Point]) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
