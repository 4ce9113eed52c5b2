"""What every kind of board has in common: a camera, tokens that move, and things to point at."""

import functools
import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from pygame import FRect, Vector2

from ecs.components import Model
from ecs.events import Event
from systems.window import tokens
from systems.window.art import GALLERY
from systems.window.camera import Camera, Painter
from systems.window.context import Context
from systems.window.shapes import Point, around
from systems.window.tableau import Tableau
from systems.window.tape import Tape
from systems.window.theme import Colour, faded
from systems.window.tokens import Badge
from systems.window.ui import Touch

Place = tuple[int, ...]
Spot = tuple[Point, float]
"""Where a token is drawn, and its radius, in window units."""
Stop = int | Place
"""A model or a place that the keyboard's cursor can jump to."""
_FADING = "appear", "vanish"
_STIRRING = *_FADING, "move", "attack"
_MARGIN = 1.3
"""What the camera shows round a token's centre, in its radii."""


class _Dragged(NamedTuple):
    contents: object
    tape: Tape
    origin: tuple[int, int]
    """The pixel of the board's (0, 0) when it was taped."""
    spots: dict[int, Spot]
    texts: list[str]


class BoardView(ABC):
    def __init__(self, camera: Camera) -> None:
        self.camera = camera
        self.spots: dict[int, Spot] = {}
        """Each model on the board, as of this frame."""
        self.hover: Place | None = None
        """The place under the pointer or the keyboard's cursor."""
        self.hover_model = 0
        self.clicked = False
        """`hover`, and `hover_model` if there is one, was clicked or entered this frame."""
        self.steered = False
        """The keyboard's cursor is on the board."""
        self.unready = False
        """It was drawn in this frame, but cannot be seen as it is yet. The next event waits for it."""
        self._cursor_for: tuple[int, str] | None = None
        self._stop: Stop | None = None
        self._filling = False
        self._seen: Event | None = None
        self._dragged: _Dragged | None = None
        self._tableau = Tableau()

    @abstractmethod
    def present(self, ctx: Context) -> bool:
        """Whether the shown world has a board."""

    @abstractmethod
    def draw(self, ctx: Context, rect: FRect) -> None:
        """Update the camera, set `spots`, `keep_up`, set what is hovered, then `show` the ground and the tokens."""

    @abstractmethod
    def board_point(self, place: Place) -> Point:
        """A place of an event or a choice, in board units."""

    @abstractmethod
    def put_cursor(self, ctx: Context, stop: Stop) -> None:
        """Move the keyboard's cursor, and bring it into view."""

    def load(self) -> None:  # noqa: B027
        """Import what the painter needs, as the game opens. On its own thread, that would hold up frames of play."""

    def jump(self, ctx: Context, touch: Touch) -> None:
        """Start the cursor afresh for each new task, and take N and Shift+N, which go round `Panels.stops`."""
        ui, self.steered = ctx.ui, touch.focused
        step = ui.key("n") - ui.key("shift+n")
        if not (step or touch.focused):
            return
        if not touch.focused:
            ui.focus_on("Board")
            ui.inputs.by_keyboard = True
        acting = ctx.panels.acting(ctx)
        task = (acting, ctx.decision.kind) if ctx.decision else self._cursor_for
        fresh, self._cursor_for = task != self._cursor_for, task
        if not (step or fresh) or not (stops := self._stops(ctx, acting)):
            return
        if fresh:
            self._stop = acting if acting in self.spots else None if step else stops[0]
        if step:
            here = stops.index(self._stop) if self._stop in stops else -1 if step > 0 else 0
            self._stop = stops[(here + step) % len(stops)]
        assert self._stop is not None
        self.put_cursor(ctx, self._stop)

    def _stops(self, ctx: Context, acting: int) -> list[Stop]:
        """What can be chosen, then the other sides' models, nearest first, then friends, and the actor last."""

        def rank(entity: int) -> tuple[bool, bool, float]:
            if acting not in self.spots:
                return False, False, entity
            friend = ctx.world.get(entity, Model).side == ctx.world.get(acting, Model).side
            return entity == acting, friend, math.dist(self.spots[entity][0], self.spots[acting][0])

        offered = (it for it in ctx.panels.stops(ctx) if isinstance(it, tuple) or it in self.spots)
        return list(dict.fromkeys([*offered, *sorted(self.spots, key=rank)]))

    def point(self, place: Place) -> Point:
        """The same in window units."""
        return self.camera.to_window(self.board_point(place))

    def offer(self, ctx: Context, place: Place, colour: Colour) -> bool:
        """Mark a place as one that can be chosen, and say whether it is being pointed at."""
        at = self.point(place)
        pointed = self.hover is not None and math.dist(self.point(self.hover), at) < 18
        ctx.ui.circle(at, 16, faded(colour, 0.6 if pointed else 0.3), colour)
        return pointed

    def ring(self, ctx: Context, entity: int, colour: Colour, width: float = 3) -> None:
        """Pick out a token."""
        if entity in self.spots:
            centre, radius = self.spots[entity]
            ctx.ui.circle(centre, radius * 1.2 + width, "", colour, width)

    def sights(self, ctx: Context, entity: int, colour: Colour, width: float = 3) -> None:
        """A ring with four pointers, for a target: it differs from any other ring in more than colour."""
        if entity in self.spots:
            centre, radius = self.spots[entity]
            for turn in (0, 90, 180, 270):
                tip = around(centre, radius * 1.2 - 2, turn)
                for ink, reach in (("ink", 14), ("white", 11)):
                    ctx.ui.polygon([tip, around(tip, reach, turn - 28), around(tip, reach, turn + 28)], ink)
            self.ring(ctx, entity, colour, width)

    def path(self, ctx: Context, places: Sequence[Place], colour: Colour = "gold") -> None:
        points = [self.point(place) for place in places]
        ctx.ui.line(points, "ink", 6, arrow=True)
        ctx.ui.line(points, colour, 3.5, arrow=True)

    def token_rect(self, entity: int) -> FRect:
        centre, radius = self.spots[entity]
        return FRect(centre[0] - radius, centre[1] - radius, 2 * radius, 2 * radius)

    def model_at(self, point: Point) -> int:
        near = [(math.dist(point, at) / radius, entity) for entity, (at, radius) in self.spots.items()]
        return min(near)[1] if near and min(near)[0] <= 1.1 else 0

    def show(
        self, ctx: Context, look: object, paint: Painter, contents: object, draw: Callable[[], object]
    ) -> Point | None:
        """Fill the clip with the board, as `Camera.show` takes it, and with what `draw` puts on it.

        `contents` stands for what `draw` draws, or is None if that may change in any frame. If `draw` was not
        called because the board is being dragged, this returns how far the board has gone since it was.
        """
        ui, camera = ctx.ui, self.camera
        board = camera.develop(ui, look, paint)
        self.unready = camera.faint
        if ui.inputs.dragging:
            self._tableau.forget()
            camera.lay(ui)
            return self._drag_along(ctx, contents, draw)
        self._dragged = None
        show = functools.partial(self._tableau.show, ui, board, lambda: camera.lay(ui))
        if camera.faint or self._filling:
            # The pieces of a new board come in with it.
            self._filling = ui.gradually(lambda: show(None, draw)) or camera.faint
        else:
            show(contents, draw)
        return None

    def _drag_along(self, ctx: Context, contents: object, draw: Callable[[], object]) -> Point | None:
        """What lies on the board is worked out once, and then goes along with it."""
        ui, inputs, (x, y) = ctx.ui, ctx.ui.inputs, ctx.ui.pixel(self.camera.to_window((0, 0)))
        if contents is None or inputs.click or inputs.pressed or self.steered:
            self._dragged = None
            draw()
            return None
        contents, dragged = (contents, self.camera.zoom, ui.scale, GALLERY.arrivals), self._dragged
        if dragged is None or dragged.contents != contents:
            written = len(ui.texts)
            with ui.taping(everywhere=True) as tape:
                draw()
            ui.replay(tape)
            self._dragged = _Dragged(contents, tape, (x, y), dict(self.spots), ui.texts[written:])
            return None
        ui.replay(dragged.tape, by := (x - dragged.origin[0], y - dragged.origin[1]))
        ui.texts += dragged.texts
        dx, dy = by[0] / ui.scale, by[1] / ui.scale
        self.spots = {it: ((at[0] + dx, at[1] + dy), radius) for it, (at, radius) in dragged.spots.items()}
        return dx, dy

    def astir(self, ctx: Context) -> list[int]:
        """The tokens that the staged event may move or fade."""
        playing = ctx.playing
        if playing is None or playing.rolling or playing.event.show not in _STIRRING:
            return []
        return [it for it in self.spots if it in (playing.event.actor, playing.event.target)]

    def fading(self, ctx: Context) -> int:
        """The token that the staged event is bringing in or taking away, if any."""
        playing = ctx.playing
        if playing is None or playing.rolling or playing.event.show not in _FADING:
            return 0
        return playing.event.target or playing.event.actor

    def draw_tokens(self, ctx: Context, entities: Iterable[int] | None = None) -> None:
        """Draw a token at each of `spots`, or some, moved as the staged event requires, and then their badges."""
        ui, playing = ctx.ui, ctx.playing
        acting = (playing.mover or playing.event.actor) if playing else 0
        badges: list[tuple[Point, float, Sequence[Badge]]] = []
        for entity in sorted(
            self.spots if entities is None else entities, key=lambda entity: entity == acting
        ):
            model = ctx.world.get(entity, Model)
            centre, opacity = self._staged(ctx, entity)
            radius = self.spots[entity][1]
            self.spots[entity] = centre, radius
            halo = (
                "gold" if entity == ctx.subject else faded("white", 0.7) if entity == self.hover_model else ""
            )
            dim = ctx.panels.dimmed(ctx, entity)
            tokens.token(ui, centre, radius, model, halo=halo, dim=dim, opacity=opacity)
            ui.mark(self.token_rect(entity), model.name)
            if opacity == 1 and (some := ctx.panels.badges(ctx, entity)):
                badges.append((centre, radius, some))
        for centre, radius, some in badges:
            tokens.draw_badges(ui, centre, radius, some)

    def keep_up(self, ctx: Context) -> None:
        """Keep a token that is moving in view, and bring in an attack's target. If it pans, set `spots` again."""
        event = ctx.playing.event if ctx.playing else None
        if ctx.playing and (at := self._on_its_way(ctx)):
            self.camera.reveal(at, _MARGIN * self.spots[ctx.playing.mover][1])
        elif event and event is not self._seen and event.show == "attack" and not ctx.ui.calm:
            spots = [self.spots[it] for it in (event.actor, event.target) if it in self.spots]
            for at, radius in [(self.camera.to_board(centre), radius) for centre, radius in spots]:
                self.camera.reveal(at, _MARGIN * radius)
        self._seen = event

    def _on_its_way(self, ctx: Context) -> Point | None:
        """Where the staged event's mover has got to, in board units."""
        playing = ctx.playing
        if not playing or playing.rolling or playing.landed or ctx.ui.calm or playing.mover not in self.spots:
            return None
        path, progress = [self.board_point(place) for place in playing.event.path], playing.progress
        return along(path, progress * progress * (3 - 2 * progress))

    def _staged(self, ctx: Context, entity: int) -> tuple[Point, float]:
        """Where a token is at this moment of the staged event, and how solid."""
        centre, playing = self.spots[entity][0], ctx.playing
        if playing is None or playing.rolling:
            return centre, 1
        event, progress = playing.event, playing.progress
        if entity == self.fading(ctx):
            return centre, progress if event.show == "appear" else 1 - progress
        if ctx.ui.calm:
            return centre, 1
        if entity == playing.mover and (at := self._on_its_way(ctx)):
            return self.camera.to_window(at), 1
        if event.show == "attack" and event.actor in self.spots and event.target in self.spots:
            towards = Vector2(self.spots[event.target][0]) - self.spots[event.actor][0]
            if entity == event.actor and progress < 0.4 and towards:
                lunge = towards.normalize() * self.spots[entity][1] * 0.6 * math.sin(progress / 0.4 * math.pi)
                return (centre[0] + lunge.x, centre[1] + lunge.y), 1
            hurt = any(change.entity == entity for change in event.changes)
            if entity == event.target and hurt and 0.3 < progress < 0.7:
                return (centre[0] + 4 * math.sin(progress * 70), centre[1]), 1
        return centre, 1


def along(points: Sequence[Point], share: float) -> Point:
    """The point that is a share of the way along a path."""
    legs = [math.dist(points[i], points[i + 1]) for i in range(len(points) - 1)]
    left = share * sum(legs)
    for index, leg in enumerate(legs):
        if 0 < leg >= left:
            at = Vector2(points[index]).lerp(points[index + 1], max(0, left / leg))
            return at.x, at.y
        left -= leg
    return points[-1]
