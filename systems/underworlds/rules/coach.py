"""The tutorial's coach. `cues.py` says when its lessons apply."""

from systems.coach import Coach
from systems.underworlds.components import Lessons

COACH = Coach("underworlds", Lessons)
