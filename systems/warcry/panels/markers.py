"""What lies on the mat: deployment zones, quarters, objectives and treasure."""

import math
from functools import partial

from pygame import FRect

from maps.mat import INCH, Body
from systems.warcry import components as c
from systems.warcry.panels.mat_view import MatView
from systems.warcry.panels.token_marks import height_text
from systems.warcry.records import GROUPS
from systems.warcry.rules import field, hashut, muster, victory
from systems.window import tokens
from systems.window.column import Column
from systems.window.context import Context
from systems.window.shapes import around
from systems.window.theme import faded, side_colour

TREASURE_ART = "warcry/icons/treasure"


def zones(ctx: Context, board: MatView) -> None:
    """Those that somebody has still to arrive in. Until sides are picked, all of them, as A and B."""
    world, plan, ui = ctx.world, ctx.world.the(c.Plan), ctx.ui
    unpicked = (
        not field.bodies(world)
        and not world.the(c.Battle).round
        and not (ctx.decision and ctx.decision.kind == "deploy")
    )
    due = {
        (field.seats(world)[it], world.get(it, c.Fighter).group): reserve.round
        for it, reserve in world.all(c.Reserve)
    }
    reach, mat = field.numbers(world).deployment * INCH, field.terrain(world).mat
    # The zone that is being deployed in is lit, and the prompt names it.
    deploying = ctx.decision and ctx.decision.kind == "deploy"
    lit = (field.seats(world)[ctx.subject], world.get(ctx.subject, c.Fighter).group) if deploying else None
    signs = []
    for seat in (0, 1) if plan.deployment else ():
        for group in GROUPS:
            if not unpicked and (seat, group) not in due:
                continue
            turned = seat == plan.turned
            ax, ay, bx, by = muster.zone_line(world, group, turned)
            colour = ("teal" if turned else "gold") if unpicked else side_colour(seat)
            area = FRect(board.point((0, 0)), (board.size(mat.width), board.size(mat.depth)))
            with ui.clip(area):
                if (ax, ay) == (bx, by):
                    ui.circle(
                        board.point((ax, ay)), board.size(reach), faded(colour, 0.08), faded(colour, 0.6), 1.5
                    )
                else:
                    corners = (
                        board.point((min(ax, bx) - reach, min(ay, by) - reach)),
                        board.point((max(ax, bx) + reach, max(ay, by) + reach)),
                    )
                    strip = FRect(corners[0], (corners[1][0] - corners[0][0], corners[1][1] - corners[0][1]))
                    ui.box(strip.clip(area.inflate(8, 8)), faded(colour, 0.07), faded(colour, 0.45), 0)
            when = due.get((seat, group), muster.round_due(world, seat, group))
            words = f"{'AB'[turned]}: " * unpicked + group.capitalize() + f", round {when}" * (when > 1)
            x, y = board.point(((ax + bx) // 2, (ay + by) // 2))
            # A strip's label keeps away from its middle, where other zones and their fighters tend to be.
            at = x, y + board.size(abs(by - ay)) * 0.4
            if (seat, group) != lit and (board.legible or unpicked):
                signs.append((words, at, colour, None if unpicked else seat))
    for words, at, colour, side in signs:
        board.label_by(ctx, words, at, 0, colour, side)


def goals(ctx: Context, board: MatView) -> None:
    world, ui, mat = ctx.world, ctx.ui, field.terrain(ctx.world).mat
    if world.the(c.Plan).victory == "warcry.no-quarter":
        for ends in (
            ((mat.width // 2, 0), (mat.width // 2, mat.depth)),
            ((0, mat.depth // 2), (mat.width, mat.depth // 2)),
        ):
            board.fixture(
                ctx, ends, partial(ui.line, [board.point(end) for end in ends], "gold", 1.5, dash=9)
            )
    for seat, spot in hashut.clouds(world):
        at, size = board.point(spot), board.size(field.card(world, hashut.ASH).numbers["radius"] * INCH)
        ui.circle(at, size, faded("grey", 0.3), faded(side_colour(seat), 0.7), 1.5)
        ui.glow(at, size * 0.7, faded("ink", 0.7))
        board.label_by(ctx, "Ash", at, 0, side_colour(seat), seat)
    for _, objective in world.all(c.Objective):
        at, size = board.point(objective.spot), board.size(INCH * 0.42)
        colour = (
            side_colour(objective.holder) if objective.holder >= 0 else "gold" if objective.awake else "grey"
        )
        ui.circle(
            at,
            board.size(field.numbers(world).objective * INCH),
            "",
            faded(colour, 0.6 if objective.awake else 0.28),
            1.5,
        )
        if objective.awake:
            ui.glow(at, size * 2.2, faded("gold", 0.6))
        # A diamond, so that it is never taken for a fighter.
        fills = ("ink", "gold") if objective.awake else ("grey", "ink")
        for reach, fill in zip((size * 1.35 + 2, size * 1.35), fills, strict=True):
            ui.polygon([around(at, reach, turn) for turn in (0, 90, 180, 270)], fill)
        if objective.holder >= 0:
            ui.circle(at, size * 0.85, "ink")
            tokens.side_mark(ui, at, size * 0.62, objective.holder)
        _level(ctx, board, Body(*objective.spot), size)
    for token in field.loose_treasure(world).values():
        at, size = board.point(token.spot), board.size(token.radius)
        ui.glow(at, size * 1.8, faded("gold", 0.5))
        ui.circle(at, size, "ink", "gold", 2)
        tokens.picture(ui, TREASURE_ART, FRect(0, 0, size * 1.5, size * 1.5).move_to(center=at), "Treasure")
        _level(ctx, board, token, size)


def objective_tip(ctx: Context, board: MatView) -> None:
    world = ctx.world
    for _, objective in world.all(c.Objective) if not board.hover_model else ():
        if board.hover and math.dist(board.hover[:2], objective.spot[:2]) < INCH * 0.42:
            holder = field.warband_name(world, objective.holder) if objective.holder >= 0 else "nobody"
            crowd = victory.crowd(world, objective.spot, field.numbers(world).objective)
            near = ", ".join(f"{field.warband_name(world, seat)} {count}" for seat, count in enumerate(crowd))
            state = "awake" if objective.awake else "dormant"
            words = f"The {objective.name}: {state}, held by {holder}. Fighters in range: {near}."
            board.card.parts.append(partial(Column.note, text=words, colour="text"))


def _level(ctx: Context, board: MatView, token: Body, size: float) -> None:
    x, y = board.point(token.spot)
    board.room.taken.append(FRect(x - size, y - size, 2 * size, 2 * size))
    if (token.z or field.terrain(ctx.world).roof(token)) and board.legible:
        words, places = (
            height_text(token.z) if token.z else "below",
            [(x, y + it * (size + 11)) for it in (1, -1)],
        )
        board.label(ctx, words, places, "gold" if token.z else "muted")
