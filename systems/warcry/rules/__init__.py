"""Warcry's rules. Importing this registers every step, ability, reaction and hook."""

from systems.warcry.rules import activations, darkoath, delve, furies, muster, tarantulos, twists, universal

__all__ = ["activations", "darkoath", "delve", "furies", "muster", "tarantulos", "twists", "universal"]
