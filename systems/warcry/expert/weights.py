"""The expert's judgement, as numbers. A worth is in victory points."""

MIGHT = 0.2
"""What 100 points of fighter are worth in each round to come, apart from what they score."""
WOUNDED = 0.6
"""The share of a fighter's future that goes with its wounds, rather than with the last blow."""
MENACE = 0.7
"""How much of the harm that an enemy could still do in this round is added to the worth of stopping it."""
CAUTION = 0.7
"""The weight of harm to the expert's own fighter, against the same harm to an enemy."""
KEEN = 0.75
"""The chance that a fighter which could attack does."""
NEXT_ROUND = 0.35
"""The weight of the attacks that could come in the next round."""
PROWL = 0.25
"""The share of an attack's worth that comes from being close enough to make it in the next round."""
LASTING = 0.85
"""The chance that a fighter's part in the scoring lasts one more round."""
HELD = 0.35
"""The chance that an engaged fighter leaves to score elsewhere."""
TRUDGE = 0.15
"""How much less a prize is worth for each move action that it is away."""
CUT = 0.12
"""The chance that an enemy near a rope bridge brings it down."""
RESTLESS = 0.015
"""What a move must gain to be worth making."""
TEMPO = 0.04
"""The worth of waiting, which makes the enemy commit another fighter first."""
PATIENCE = 0.3
"""How much a fighter's move to a prize counts for activating it late."""
SET = 0.1
"""What a set of ability dice is worth to the fighters that have yet to activate."""
KNACK = 0.15
"""The worth of an ability that has no estimate of its own, when `greedy` would use it."""
POINT = 0.01
"""One of `greedy`'s points."""
