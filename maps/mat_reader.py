"""Reads a Tiled map as a mat. One grid square is one inch.

An object of class `pit` is a pit. Any other object with a class is a piece, placed, turned and flipped as a
whole; its parts come from the piece's definition. Whatever has no class is decoration.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

import shapely

from ecs.errors import BadInput, suggestion
from maps.mat import INCH, SLACK, Mat, Part, PartPlan, Piece, Placed, Point, heading, thousandths
from maps.tiled import MapObject, ObjectLayer, TiledMap, limits, read_map

PIT = "pit"
SIDES = range(12, 61)
MOST_PIECES = 100
MOST_PARTS = 200
MOST_CORNERS = 200
MOST_PITS = 30
MARGIN = 0.25
"""The inches that a piece's picture shows beyond its parts, on every side."""


def plan_outline(plan: PartPlan) -> list[tuple[float, float]]:
    if sum(bool(given) for given in (plan.box, plan.circle, plan.outline)) != 1:
        raise BadInput("give it one of box, circle and outline")
    if plan.box:
        x, y, width, depth = plan.box
        return [(x, y), (x + width, y), (x + width, y + depth), (x, y + depth)]
    if plan.circle:
        x, y, size = plan.circle
        return [(x + dx * size / 2, y + dy * size / 2) for dx, dy in map(heading, range(0, 360, 30))]
    return list(plan.outline)


def checked(outline: Sequence[Point]) -> shapely.Polygon:
    limits.at_most(len(outline), MOST_CORNERS, "corners")
    if len(set(outline)) < 3:
        raise BadInput("its outline needs at least three corners")
    polygon = shapely.Polygon(outline)
    if polygon.convex_hull.area < INCH:
        raise BadInput("its outline has no area")
    if not polygon.is_valid:
        raise BadInput("its outline crosses itself")
    return polygon


def picture_size(piece: Piece) -> tuple[float, float]:
    """In inches. The picture is centred on the piece's own origin."""
    points = [point for plan in piece.parts for point in plan_outline(plan)]
    width, depth = (2 * (max(abs(point[axis]) for point in points) + MARGIN) for axis in (0, 1))
    return width, depth


def place(
    key: str,
    kind: str,
    piece: Piece,
    at: tuple[float, float],
    turn: float = 0,
    flip: tuple[int, int] = (1, 1),
) -> Placed:
    """A piece with its centre `at` so many inches, turned clockwise by so many degrees."""
    if not piece.parts:
        raise BadInput("it has no parts")
    limits.at_most(len(piece.parts), MOST_PARTS, "parts")
    cos, sin = heading(turn)
    parts = []
    for plan in piece.parts:
        try:
            if plan.top <= plan.bottom:
                raise BadInput("its top must be above its bottom")
            flipped = [(x * flip[0], y * flip[1]) for x, y in plan_outline(plan)]
            outline = [
                (thousandths(at[0] + x * cos - y * sin), thousandths(at[1] + x * sin + y * cos))
                for x, y in flipped
            ]
            polygon = checked(outline)
            if polygon.convex_hull.area - polygon.area > SLACK * polygon.length:
                raise BadInput("its outline turns inwards; make it of several parts that do not")
        except BadInput as error:
            raise BadInput(f"part {plan.name!r}: {error.cause}") from error
        corners = tuple(outline if polygon.exterior.is_ccw else reversed(outline))
        heights = thousandths(plan.bottom), thousandths(plan.top)
        parts.append(Part(plan.name, plan.types, corners, *heights, plan.look, plan.tags))
    return Placed(key, kind, piece.name, tuple(parts), piece.rules)


def piece_named(kind: str, pieces: Mapping[str, Piece]) -> Piece:
    if kind not in pieces:
        hint = suggestion(kind, [*pieces, PIT]) or f"; the pieces are {', '.join(pieces)}"
        raise BadInput(f"there is no piece {kind!r}{hint}")
    return pieces[kind]


def keep_on(mat: Mat, points: Sequence[Point]) -> None:
    over = max(max(-x, -y, x - mat.width, y - mat.depth) for x, y in points)
    if over > SLACK:
        raise BadInput(f"it is off the mat by {over / INCH:.2f}″")


def things_on(tiled: TiledMap) -> list[tuple[str, MapObject]]:
    """The pits and pieces, each with its class. One that is hidden is not on the table."""
    shown = [layer for layer in tiled.layers if isinstance(layer, ObjectLayer) and layer.visible]
    return [
        (it.kind.strip().lower(), it) for layer in shown for it in layer.objects if it.kind and it.visible
    ]


def read_mat(path: Path, pieces: Mapping[str, Piece]) -> Mat:
    return mat_of(read_map(path), pieces)


def mat_of(tiled: TiledMap, pieces: Mapping[str, Piece]) -> Mat:
    layout = tiled.layout
    if tiled.orientation != "orthogonal" or tiled.infinite:
        raise BadInput("a mat is an orthogonal map of fixed size, with one square to the inch", tiled.path)
    if layout.columns not in SIDES or layout.rows not in SIDES or layout.tile_width != layout.tile_height:
        raise BadInput(f"a mat has square tiles of one inch, {SIDES[0]} to {SIDES[-1]} each way", tiled.path)
    bare = Mat(layout.columns * INCH, layout.rows * INCH, tiled.text("surface", "delve"))
    pits: list[tuple[Point, ...]] = []
    features: list[Placed] = []
    keys = Counter[str]()
    for kind, thing in things_on(tiled):
        try:
            if kind == PIT:
                limits.at_most(len(pits) + 1, MOST_PITS, "pits")
                pits.append(_pit(thing, layout.tile_width))
                keep_on(bare, pits[-1])
            else:
                limits.at_most(len(features) + 1, MOST_PIECES, "pieces")
                key = "-".join(thing.name.lower().split()) or kind
                while keys[key]:
                    keys[key] += 1
                    key = f"{key}-{keys[key]}"
                keys[key] += 1
                features.append(_feature(thing, key, kind, piece_named(kind, pieces), layout.tile_width))
                keep_on(bare, [point for part in features[-1].parts for point in part.outline])
        except BadInput as error:
            name = repr(thing.name) if thing.name else f"{thing.id} ({kind})"
            raise BadInput(error.cause, tiled.path, f"object {name}") from error
    return Mat(bare.width, bare.depth, bare.surface, tuple(pits), tuple(features))


def _pit(thing: MapObject, scale: int) -> tuple[Point, ...]:
    points = list(thing.points)
    if thing.shape == "ellipse":
        (cx, cy), (ax, ay), (bx, by), _, (dx, dy) = thing.centre, *points
        points = [
            (cx + ((bx - ax) * cos + (dx - ax) * sin) / 2, cy + ((by - ay) * cos + (dy - ay) * sin) / 2)
            for cos, sin in map(heading, range(0, 360, 15))
        ]
    elif thing.shape not in ("polygon", "rectangle"):
        raise BadInput(f"a pit is a polygon, a rectangle or an ellipse, not a {thing.shape}")
    outline = tuple((thousandths(x / scale), thousandths(y / scale)) for x, y in points)
    checked(outline)
    return outline


def _feature(thing: MapObject, key: str, kind: str, piece: Piece, scale: int) -> Placed:
    flip = 1, 1
    if thing.cell:
        flip = -1 if thing.cell.flip_x else 1, -1 if thing.cell.flip_y else 1
        width, depth = picture_size(piece)
        if max(abs(thing.width / scale - width), abs(thing.height / scale - depth)) > 0.1:
            size = f"{width * scale:.0f} by {depth * scale:.0f} pixels"
            raise BadInput(f"it has been resized, but a {piece.name} has one size: {size}")
    x, y = thing.centre
    return place(key, kind, piece, (x / scale, y / scale), thing.rotation, flip)
