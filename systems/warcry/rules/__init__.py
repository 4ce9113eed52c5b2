"""Warcry's rules. Importing this registers every step, ability, reaction and hook."""

from systems.warcry.rules import (
    activations,
    bridges,
    darkoath,
    delve,
    furies,
    gnarlwood,
    muster,
    siege,
    tarantulos,
    twists,
    universal,
)

__all__ = [
    "activations",
    "bridges",
    "darkoath",
    "delve",
    "furies",
    "gnarlwood",
    "muster",
    "siege",
    "tarantulos",
    "twists",
    "universal",
]
