"""Axial hex coordinates, with exact integer geometry for lines."""

import math

Hex = tuple[int, int]
Edge = tuple[Hex, Hex]

# In turning order, so that consecutive directions lead to hexes that touch each other.
DIRECTIONS: tuple[Hex, ...] = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))

# Stretched so that every centre and corner is a whole point. Side i runs from corner i to corner i + 1.
_CORNERS = ((1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1), (0, -2), (1, -1))


def step(at: Hex, direction: int) -> Hex:
    dq, dr = DIRECTIONS[direction % 6]
    return at[0] + dq, at[1] + dr


def neighbours(at: Hex) -> tuple[Hex, ...]:
    q, r = at
    return tuple([(q + dq, r + dr) for dq, dr in DIRECTIONS])


def distance(a: Hex, b: Hex) -> int:
    """Hexes apart on an empty plane. For distance round walls, see `systems.movement.Grid`."""
    dq, dr = a[0] - b[0], a[1] - b[1]
    return max(abs(dq), abs(dr), abs(dq + dr))


def edge(a: Hex, b: Hex) -> Edge:
    """The hexside between two neighbours, the same from either side."""
    return (a, b) if a < b else (b, a)


def turned(at: Hex, sixths: int) -> Hex:
    """`at` turned clockwise on screen about the origin."""
    q, r = at
    for _ in range(sixths % 6):
        q, r = -r, q + r
    return q, r


def line(start: Hex, end: Hex, shift: int) -> tuple[Hex, ...]:
    """The hexes that the line between two centres crosses, both ends included.

    The line is moved a hair to one side (`shift` is 1 or -1), so it never runs along a hexside or through
    a corner. The two shifts differ exactly when the true line does.
    """
    dx, dy = 2 * (end[0] - start[0]) + end[1] - start[1], 3 * (end[1] - start[1])
    # How far to one side of the line a point lies, doubled so that the shift only settles ties.
    corners = [2 * (dx * y - dy * x) + shift for x, y in _CORNERS]
    exits = [
        (corners[side], corners[side + 1], dq, dr, 2 * (dx * 3 * dr - dy * (2 * dq + dr)))
        for side, (dq, dr) in enumerate(DIRECTIONS)
        if corners[side] < corners[side + 1]
    ]
    crossed, (q, r), aside = [start], start, 0
    while crossed[-1] != end:
        for first, second, dq, dr, drift in exits:
            if first + aside < 0 < second + aside:
                q, r, aside = q + dq, r + dr, aside + drift
                crossed.append((q, r))
                break
    return tuple(crossed)


def centre(at: Hex, flat: bool) -> tuple[float, float]:
    """Where a regular hex of radius 1 is drawn, with y downwards. For pictures, never for rules."""
    q, r = at
    if flat:
        return 1.5 * q, math.sqrt(3) * (r + q / 2)
    return math.sqrt(3) * (q + r / 2), 1.5 * r


def hex_at(x: float, y: float, flat: bool) -> Hex:
    """The inverse of `centre`: the hex that holds a point."""
    if flat:
        q, r = x / 1.5, y / math.sqrt(3) - x / 3
    else:
        q, r = x / math.sqrt(3) - y / 3, y / 1.5
    near = round(q), round(r)
    return min((near, *neighbours(near)), key=lambda at: math.dist(centre(at, flat), (x, y)))
