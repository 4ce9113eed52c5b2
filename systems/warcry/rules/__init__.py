"""Warcry's rules. Importing this registers every step, ability, reaction and hook."""

from systems.warcry.rules import (
    activations,
    bridges,
    darkoath,
    delve,
    demolition,
    furies,
    gnarlwood,
    hashut,
    huanchi,
    monsters,
    muster,
    rotmire,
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
    "demolition",
    "furies",
    "gnarlwood",
    "hashut",
    "huanchi",
    "monsters",
    "muster",
    "rotmire",
    "siege",
    "tarantulos",
    "twists",
    "universal",
]
