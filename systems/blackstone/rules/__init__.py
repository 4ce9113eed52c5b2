"""The rules. Importing the package registers every step and special rule."""

from systems.blackstone.rules import (
    abilities,
    ambull,
    challenges,
    cues,
    hostiles,
    initiative,
    lair,
    precipice,
    twists,
)

__all__ = [
    "abilities",
    "ambull",
    "challenges",
    "cues",
    "hostiles",
    "initiative",
    "lair",
    "precipice",
    "twists",
]
