"""The rules. Importing the package registers every step, effect and cue."""

from systems.underworlds.rules import cues, rounds, setting_up

__all__ = ["cues", "rounds", "setting_up"]
