"""The tutorial's coach. `cues.py` says when its lessons apply."""

from systems.blackstone.components import Lessons
from systems.coach import Coach

COACH = Coach("blackstone", Lessons)
