"""Small battles among the Gnarlwood's pieces."""

from support.warcry import Battle

CUT, RAISE = ("action", "gnarlwood.cut-ropes"), ("action", "warcry.siege-ladders")
ALARM, MISSILES, POWER, PIT = (
    ("ability", f"gnarlwood.{it}")
    for it in ("sound-the-alarm", "makeshift-missiles", "power-unleashed", "get-in-the-pit")
)
CROSSING = [
    {"piece": "gnarloak", "at": [10, 11], "key": "west"},
    {"piece": "gnarloak", "at": [20, 11], "key": "east"},
    {"piece": "rope-bridge", "at": [15, 11], "key": "bridge"},
]
"""The bridge runs from x = 12 to 18, between y = 10.25 and 11.75, 3″ up."""
ASCENT = [
    {"piece": "gnarloak", "at": [9, 11]},
    {"piece": "steep-bridge", "at": [12.25, 11], "key": "bridge"},
    {"piece": "watchtower", "at": [15, 11]},
]
"""The bridge rises from 3″ at x = 11 to 4½″ at x = 13.5."""


def among(terrain, *fighters, **setup):
    """`terrain` is a list of pieces, or the id of one that stands at (15, 11)."""
    pieces = [{"piece": terrain, "at": [15, 11]}] if isinstance(terrain, str) else terrain
    return Battle(*fighters, terrain=pieces, **setup)


def triple(value=3):
    return [[[3, value]]]


def own_fighter(**changes):
    """Setup keys for the profile `own`: Move 4, Toughness 4, 12 Wounds and one attack at Strength 4 for 1/1."""
    weapon = {
        "name": "Club",
        "range": 1,
        "attacks": 1,
        "strength": changes.pop("strength", 4),
        "damage": [1, 1],
    }
    plain = {
        "name": "Own",
        "faction": "darkoath-savagers",
        "points": 100,
        "move": 4,
        "toughness": 4,
        "wounds": 12,
    }
    return {
        "content": {"fighters": {"own": plain | {"base": 25, "height": 1.4, "weapons": [weapon]} | changes}}
    }
