"""What a newcomer to the full game is told."""

from systems.window.column import Column

_OUTLINE = (
    (
        "Most glory wins",
        "after three rounds. Taking an enemy out earns glory, and so do your objective cards.",
    ),
    ("Four activations each", "make a round: move, attack, charge or guard with one fighter."),
    ("A power step", "follows every activation. Gambits are free to play, and an upgrade costs 1 glory."),
    ("The end phase", "scores the objectives that you have met, and refills your hand."),
)
SET_UP_NOTES = {
    "objective": "Some cards score for standing on these. They go at least 3 hexes apart and off the starting "
    "hexes, and only the last may go on an edge. Their numbers are hidden until all are placed.",
    "lethal-hex": "It deals 1 damage to any fighter that moves, is pushed or is driven back into it.",
}


def outline(column: Column) -> None:
    column.heading("How it is played")
    for lead, rest in _OUTLINE:
        column.text(lead, "strong", gap=0)
        column.note(rest)
