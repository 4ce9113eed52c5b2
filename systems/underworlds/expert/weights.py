"""The expert's weights. Worths are in glory."""

FADE = 0.9
"""How much less sure each activation of a forecast is than the one before."""
NEXT_ROUND = 0.5
"""How much the next round's first activations count."""
FRAILTY = 0.6
"""The share of a fighter's worth that is gone when it has one wound left, early in the game."""
THEIR_CARDS = 0.4
"""What the loss of a friend is expected to score from the enemy's hand."""
INSPIRED = 0.25
HOLDING = 0.07
THEIR_HOLDING = 0.12
COUNTER = 0.1
STEP = 0.55
"""The chance of finding time for one more activation that an objective needs."""
DISTANCE = 0.015
"""For each hex by which a fighter is too far away to charge."""
NEW_CARD = 0.25
"""The objective that replaces a surge."""
FRESH = 0.33
"""An objective that promises less than this in the next round is discarded."""
POWER_CARD = 0.1
KEEP = 0.07
"""A gambit is played when it gains more than this."""

CHARGES = 8
"""The work allowed: how many charges, upgrades and answers to a card's question get a forecast."""
UPGRADES = 4
OPTIONS = 7
