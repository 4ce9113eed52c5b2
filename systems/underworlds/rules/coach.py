"""The tutorial's coach. Its cues are with the rules of an activation."""

from systems.coach import Coach
from systems.underworlds.components import Lessons

COACH = Coach("underworlds", Lessons)
