"""The dice of the staged event, tumbling and then at rest, in a top corner of the middle."""

import math

from pygame import FRect

from ecs.events import Throw
from systems.window.context import Context
from systems.window.dice import Face
from systems.window.theme import faded


class DiceTray:
    def __init__(self) -> None:
        self._faces: dict[str, list[Face]] = {}
        """The faces seen so far on each die, which are what it shows as it tumbles."""

    def draw(self, ctx: Context) -> None:
        ui, playing = ctx.ui, ctx.playing
        throws = [throw for throw in playing.event.throws if throw.dice] if playing else []
        if playing is None or not throws:
            return
        count = sum(len(throw.dice) for throw in throws)
        step = max(14, min(50, (ctx.middle.w - 60 - 20 * len(throws)) / count))
        share = (ctx.middle.w - 60) / len(throws)
        widths = [
            max(len(throw.dice) * step, min(share, ui.text_width(throw.label, "tag"))) for throw in throws
        ]
        board = ctx.panels.board
        view = board.camera.view.clip(ctx.middle) if board.present(ctx) else ctx.middle
        tray = FRect(0, view.y + 10, sum(widths) + 20 * len(throws) + 8, step + 38)
        tray.x = max(ctx.middle.x, min(view.x, view.right - tray.w - 20)) + 10
        spots = board.spots
        involved = [
            spots[entity][0] for entity in (playing.event.actor, playing.event.target) if entity in spots
        ]
        if any(tray.inflate(80, 140).collidepoint(at) for at in involved) and not playing.mover:
            tray.right = ctx.middle.right - 10
        ui.box(tray, faded("ground", 0.92), "bright-line", 12)
        x = tray.x + 14
        for throw, width in zip(throws, widths, strict=True):
            ui.label(throw.label, FRect(x, tray.y + 6, width, 18), "tag", "muted", "centre")
            self._throw(ctx, throw, FRect(x + (width - len(throw.dice) * step) / 2, tray.y + 28, step, step))
            x += width + 20

    def _throw(self, ctx: Context, throw: Throw, first: FRect) -> None:
        assert ctx.playing is not None
        tumbling, elapsed = ctx.playing.rolling and not ctx.ui.calm, ctx.playing.elapsed
        for number, (name, face) in enumerate(throw.dice):
            faces = self._faces.setdefault(
                name, [3, 6, 1, 5, 2, 4] if name == "d6" and isinstance(face, int) else []
            )
            if face not in faces:
                faces.append(face)
            rect = first.move(number * first.w, 0).inflate(-6, -6)
            if tumbling:
                face = faces[(int(elapsed * 16) + number * 5) % len(faces)]
                rect.move_ip(
                    2 * math.sin(elapsed * 41 + number), -7 * abs(math.sin(elapsed * 17 + number * 2))
                )
            ctx.panels.die(ctx.ui, rect, name, face)
