"""What a newcomer to the full game is told."""

from pygame import FRect

from systems.underworlds.content import core_set
from systems.window import tokens
from systems.window.column import Column

_OUTLINE = (
    ("Most glory wins", "after three rounds. Kills and objective cards earn it."),
    ("Four activations each", "make a round: move, attack, charge or guard with one fighter."),
    ("A power step", "follows every activation. Gambits are free; an upgrade costs 1 glory."),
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


def warbands(column: Column) -> None:
    """The core box's warbands, for choosing between them."""
    for warband in reversed(core_set().warbands.values()):
        column.heading(warband.title)
        side = min(76, (column.width + 6) / 6 - 6)
        cells = column.grid(len(warband.fighters), side, side + 36)
        for (key, card), cell in zip(warband.fighters.items(), cells, strict=True):
            tokens.picture(
                column.ui, f"underworlds/portraits/{key}", FRect(cell.topleft, (side, side)), card.name
            )
            line = FRect(cell.x - 2, cell.y + side + 2, side + 4, 17)
            column.ui.label(card.name, line, "tag", align="centre")
            column.ui.label(f"{card.plain.wounds} Wounds", line.move(0, 16), "tiny", "muted", "centre")
        column.note(f"Inspires when: {warband.inspire.text}")
