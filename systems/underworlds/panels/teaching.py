"""What a newcomer is told: the tutorial's coach, and the outline of the full game."""

from collections.abc import Sequence

from pygame import FRect

from ecs.components import Position
from ecs.events import Event
from systems.underworlds.panels.warbands import ICONS
from systems.underworlds.rules.coach import Lesson, lessons
from systems.window import dice, tokens
from systems.window.column import Column, measure
from systems.window.context import Context, Playing
from systems.window.dialogs import Dialog, sheet
from systems.window.sitting import HUMAN
from systems.window.ui import Ui
from systems.window.widgets import Button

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


def _lesson(ui: Ui, column: Column, lesson: Lesson, title: str, style: str = "body") -> None:
    row = column.take(30, 4)
    icon = FRect(row.topleft, (30, 30))
    ui.box(icon, "ivory" if "move" not in lesson.art else "raised", radius=6)
    tokens.picture(ui, lesson.art, icon.inflate(-4, -4), lesson.title)
    ui.label(title, FRect(row.x + 38, row.y, row.w - 38, row.h), "heading", "gold")
    column.text(lesson.text, style)
    for face, cell in zip(lesson.symbols, column.grid(len(lesson.symbols), 43, 48), strict=True):
        body = "#3a3f52" if face in ("block", "dodge") else "ivory"
        dice.die_face(ui, FRect(cell.centerx - 15, cell.y, 30, 30), face, body=body, art=ICONS + face)
        name = face.partition("-")[0].title()
        ui.label(name, FRect(cell.x - 2, cell.y + 31, cell.w + 4, 16), "tiny", "text", "centre")


def taught_by(event: Event) -> Lesson | None:
    return next((it for it in lessons().values() if event.title == f"Coach: {it.title}"), None)


def coach_card(lesson: Lesson, ctx: Context, playing: Playing) -> None:
    """At the foot of the board, or at its head if that hides fewer of the fighters that it talks about."""
    ui = ctx.ui

    def content(column: Column) -> None:
        _lesson(ui, column, lesson, playing.event.title)

    width = min(760, ctx.middle.w - 16)
    foot = FRect(0, 0, ctx.middle.w, min(measure(ui, content, width - 36) + 54, ctx.middle.h))
    bands = foot.move_to(midbottom=ctx.middle.midbottom), foot.move_to(midtop=ctx.middle.midtop)
    points = [ctx.panels.board.point(position.at) for _, position in ctx.world.all(Position)]
    sheet(ui, min(bands, key=lambda band: sum(map(band.collidepoint, points))), "coach", content, width)


def coach(ctx: Context, column: Column, taught: Sequence[str]) -> None:
    """The latest lesson stays in view, and the earlier ones can be read again."""
    if not taught:
        return
    *earlier, latest = (lessons()[topic] for topic in taught)
    column.heading("Coach")
    if ctx.players.count(HUMAN) == 1:
        column.note(f"You play the {ctx.header.seats[ctx.players.index(HUMAN)]}.", "text")
    column.panel(lambda inner: _lesson(ctx.ui, inner, latest, latest.title, "small"), border="gold")
    if (index := column.pick([Button(it.title, name=f"Lesson: {it.title}") for it in earlier])) is not None:
        again = earlier[index]
        ctx.ui.open(Dialog("Coach", lambda inner: _lesson(ctx.ui, inner, again, again.title)))
