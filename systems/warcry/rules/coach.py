"""The tutorial's coach, which teaches the first seat. `cues.py` says when its lessons apply."""

from systems.coach import Coach
from systems.warcry.components import Lessons

COACH = Coach("warcry", Lessons, pupil=0)
