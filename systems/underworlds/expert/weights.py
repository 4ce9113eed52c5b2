"""The expert's weights. Worths are in glory."""

FRONT = 0.6
"""How much an objective token is drawn towards the enemy, against 1 towards home."""
FADE = 0.9
"""How much less sure each activation of a forecast is than the one before."""
NEXT_ROUND = 0.6
"""How much the next round's first activations count."""
FRAILTY = 0.6
"""The share of a fighter's worth that is gone when it has one wound left, early in the game."""
MIGHT = 1.5
"""What a fighter's later attacks are worth, for each kill that they promise."""
THEIR_CARDS = 0.4
"""What the loss of a friend is expected to score from the enemy's hand."""
THEIR_GAMBIT = 0.03
"""The share of an enemy's misses that each power card in their hand is expected to turn into hits."""
RITUAL = 0.18
"""The same, for a side that has a Ritual counter."""
INSPIRED = 0.25
USUAL_INSPIRATION = 0.35
"""The gain from a fighter's Inspired side that is worth `INSPIRED`."""
HOLDING = 0.07
THEIR_HOLDING = 0.12
COUNTER = 0.1
STEP = 0.6
"""The chance of finding time for one more activation that an objective needs."""
DISTANCE = 0.015
"""For each hex by which a fighter is too far away to charge."""
IMPATIENCE = 0.3
"""In the tutorial, for each round so far: the same, and also the worth of making any attack."""
NEW_CARD = 0.25
"""The objective that replaces a surge."""
CYCLE = 0.6
"""How much of a new objective's promise is a gain, when a later round would have drawn it anyway."""
EARLY_DISCARD = 0.5
"""After round 1, an objective goes if it promises less than this share of what a new one does."""
DO_OVER = 0.85
"""The same, for the first hand of power cards."""
LAST_GLORY = 0.1
"""The least that an upgrade must gain to take the last unspent glory."""
POWER_CARD = 0.1
KEEP = 0.1
"""A gambit is played when it gains more than this."""

CHARGES = 8
"""The work allowed: how many charges, variations on each of the best two, upgrades and answers get a forecast."""
VARIATIONS = 3
UPGRADES = 4
OPTIONS = 7
