"""The mat on screen: its picture and tokens, the level being pointed at, and the ruler."""

import functools
import importlib
import itertools
import math
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence

from pygame import FRect, Surface, Vector2

from ecs.components import TABLE, Model
from maps.mat import INCH, Body, Spot, across, apart, inches
from maps.mat_lattice import lattice_of
from maps.mat_paths import SKY, Build
from maps.mat_sight import base_line
from maps.mat_terrain import Solid, Terrain
from systems.warcry import components as c
from systems.warcry.panels import picture, token_marks
from systems.warcry.panels.framing import LEGIBLE, FollowingCamera
from systems.warcry.panels.hover_card import HoverCard
from systems.warcry.panels.labels import Room, ring_of, spread
from systems.warcry.panels.mat_tools import MatTools
from systems.warcry.rules import field
from systems.window import tokens
from systems.window.art import GALLERY
from systems.window.board_view import BoardView, Place, Stop
from systems.window.context import Context
from systems.window.retakes import Retakes
from systems.window.right_of_way import tidy_up
from systems.window.shapes import Point, around
from systems.window.theme import Colour, faded
from systems.window.ui import Touch, Ui

_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_CURSOR_STEPS = {"": INCH, "ctrl+": INCH // 4}
_ALL_ROUND = (-90, 90, -45, -135, 45, 135, 0, 180)


def crosshair(ui: Ui, at: Point) -> None:
    """The keyboard's cursor. It is open in the middle, so that it hides nothing that it points at."""
    for colour, width in (("ink", 6), ("white", 2.5)):
        for turn in (45, 135, 225, 315):
            ui.line([around(at, 13, turn), around(at, 27, turn)], colour, width)


def _prepare(terrain: Terrain, builds: list[Build]) -> None:
    for build in builds:
        lattice_of(terrain, build)
    tidy_up()


def _painted(terrain: Terrain, flooded: tuple[str, ...], ceiling: int, scale: float) -> tuple[Surface, Point]:
    return picture.paint(terrain, scale, flooded, ceiling), (0, 0)


@functools.lru_cache(maxsize=256)
def _label_spots(solid: Solid) -> list[Place]:
    middles = [((ax + bx) / 2, (ay + by) / 2) for ax, ay, bx, by in solid.edges]
    spots = (Vector2(solid.centre).lerp(to, 0.72) for to in (solid.centre, *middles, *solid.outline))
    return [(round(at.x), round(at.y)) for at in spots]


class MatView(BoardView):
    """Board units are inches. `hover` is on the highest surface that is not above `ceiling`."""

    hover: Spot | None
    camera: FollowingCamera

    def __init__(self) -> None:
        super().__init__(FollowingCamera())
        self.ceiling = SKY
        self.levels: list[int] = []
        """The surfaces under the pointer, highest first."""
        self.asked = False
        """The mat, and not a token, was right-clicked this frame."""
        self.measuring = False
        self.card = HoverCard()
        self.room = Room({})
        """What has been put on the mat so far in this frame."""
        self.needed: list[FRect] = []
        """What else the card must leave in view in this frame."""
        self.shot: tuple[object, Sequence[Point], bool] = None, (), False
        """What a camera that follows should show: see `FollowingCamera.follow`."""
        self.ready: Sequence[int] = ()
        """The fighters that can be picked now. They are ringed as part of the backdrop."""
        self.backdrop: object = None
        """Stands for what `ground` draws, when that does not depend on the pointer."""
        self.targets: Sequence[int] = ()
        """The fighters that can be attacked now. They are marked as part of the backdrop."""
        self._labelled: list[FRect] = []
        """The room that was taken when the scene was last worked out."""
        self._laid_out: tuple[object, dict[int, tuple[Point, float]]] | None = None
        self._chips: dict[int, list[token_marks.Chip]] = {}
        self._chips_taken: tuple[object, list[FRect]] = None, []
        self._scene_room = self.room
        self._fixtures = Retakes()
        self._shown = False
        self._anchor: Body | None = None
        self._cursor: tuple[int, int] | None = None
        self._terrain: Terrain | None = None
        self._tools: MatTools

    @property
    def legible(self) -> bool:
        """Whether the mat is large enough for labels that are only nice to have."""
        return self.camera.zoom >= LEGIBLE

    def present(self, ctx: Context) -> bool:
        return ctx.world.has(TABLE, c.Field)

    def board_point(self, place: Place) -> Point:
        return place[0] / INCH, place[1] / INCH

    def size(self, length: float) -> float:
        """A length on the mat, in window units."""
        return length * self.camera.zoom / INCH

    def draw(self, ctx: Context, rect: FRect) -> None:
        ui, terrain = ctx.ui, field.terrain(ctx.world)
        if terrain is not self._terrain:
            self._adopt(ctx, terrain)
        view = self._tools.take_from(ctx, rect)
        touch = self.camera.update(ui, view, FRect(0, 0, terrain.mat.width / INCH, terrain.mat.depth / INCH))
        self.camera.follow(ui, *self.shot)
        self.needed = []
        self._lay_out(ctx)
        self._point(ctx, terrain, touch)
        with ui.clip(view):
            astir = self.astir(ctx)
            self._scene(ctx, terrain, [it for it in self.spots if it not in astir])
            self._fighters(ctx, astir)
            token_marks.draw(ctx, self, self._chips, [it for it in self._beside(astir) if it not in astir])
            self.room = self._scene_room.copy()
            self.ring(ctx, self.hover_model, "white", 2)
            if self.hover and self.steered:
                crosshair(ui, self.point(self.hover))
        self._tools.draw(ui)

    def ring(self, ctx: Context, entity: int, colour: Colour, width: float = 3) -> None:
        """The numbers that it would strike through are drawn again on top."""
        if entity in self.spots:
            centre, radius = self.spots[entity]
            ctx.ui.circle(centre, radius + 1 + width, "", colour, width)
            token_marks.draw(ctx, self, self._chips, self._beside([entity]))

    def sights(self, ctx: Context, entity: int, colour: Colour, width: float = 3) -> None:
        if entity in self.spots:
            token_marks.sights(ctx.ui, *self.spots[entity], colour)
            token_marks.draw(ctx, self, self._chips, [entity])

    def aim(self, ctx: Context, attacker: int, target: int, colour: Colour) -> None:
        """An arrow from one token to another, under their numbers."""
        (start, near), (end, far) = self.spots[attacker], self.spots[target]
        if (gap := Vector2(end) - start).length() > near + far + 8:
            line = start + gap.normalize() * near, end - gap.normalize() * (far + 6)
            ctx.ui.line([(it.x, it.y) for it in line], colour, 3, dash=7, arrow=True)
            token_marks.draw(ctx, self, self._chips, (attacker, target))
        self.need((start, end))

    def need(self, points: Sequence[Point]) -> None:
        """Keep the card off the box round some points."""
        boxes = [FRect(x - 12, y - 12, 24, 24) for x, y in points]
        self.needed.append(boxes[0].unionall(boxes))

    def draw_card(self, ctx: Context) -> None:
        self.card.draw(
            ctx, self.camera.view, lambda it: self.room.empty(it) and it.collidelist(self.needed) < 0
        )

    def label(
        self, ctx: Context, words: str, places: Iterable[Point], colour: Colour, border: Colour = "line"
    ) -> None:
        """A pill at the first of some places that is clear, if any is."""
        pill = FRect(0, 0, max(19, ctx.ui.text_width(words, "tag") + 12), 19)
        # During a drag, `ui.view` takes in all that may come into sight.
        near, far = itertools.tee(pill.move_to(center=at) for at in places)
        rects = itertools.chain(filter(self.camera.view.contains, near), filter(ctx.ui.view.contains, far))
        if rect := self.room.take(rects):
            ctx.ui.pill(words, rect.center, colour, border)

    def label_by(
        self, ctx: Context, words: str, at: Point, radius: float, colour: Colour, side: int | None = None
    ) -> None:
        """A pill as near to a circle as there is room for, or on its centre if it has no size. It may be a side's."""
        view = self.camera.view if self.camera.view.inflate(20, 20).collidepoint(at) else ctx.ui.view
        mark = 0 if side is None else 22
        size = max(19, ctx.ui.text_width(words, "tag") + 12) + mark, 19
        rings = (ring_of(at, radius + out, size, _ALL_ROUND) for out in (2, 14, 28, 46, 70))
        places = itertools.chain([FRect((0, 0), size).move_to(center=at)] * (not radius), *rings)
        if view.inflate(20, 20).collidepoint(at) and (
            rect := self.room.take(it.clamp(view) for it in places)
        ):
            ctx.ui.pill(words, (rect.centerx + mark / 2, rect.centery), colour, faded(colour, 0.6))
            if side is not None:
                tokens.side_mark(ctx.ui, (rect.x + 9, rect.centery), 7, side)

    def over(self, solid: Solid, outside_in: bool = False) -> Iterator[Point]:
        """Places for a label on a part: its middle, and then towards the middle of each edge and its corners."""
        return map(self.point, _label_spots(solid)[:: -1 if outside_in else 1])

    def fixture(self, ctx: Context, name: object, draw: Callable[[], object]) -> None:
        """For something of many strokes that always looks the same."""
        self._fixtures.show(ctx.ui, name, (self._terrain, self.point((0, 0)), self.camera.zoom), draw)

    def ghost(self, ctx: Context, fighter: int, spot: Spot, colour: Colour) -> None:
        """A fighter where it might be."""
        radius, at = self.size(field.space(ctx.world, fighter).build.radius), self.point(spot)
        tokens.token(ctx.ui, at, radius, ctx.world.get(fighter, Model), opacity=0.6)
        ctx.ui.circle(at, radius + 1, "", colour, 2.5)
        self.room.taken.append(FRect(at, (0, 0)).inflate(1.4 * radius, 1.4 * radius))

    def outline(self, ctx: Context, solid: Solid, colour: Colour, width: float = 3, dash: float = 0) -> None:
        points = [self.point(corner) for corner in (*solid.outline, solid.outline[0])]
        ctx.ui.line(points, colour, width, dash=dash)

    def solid_at(self, terrain: Terrain) -> Solid | None:
        """The topmost part under the pointer that is not drawn as glass."""
        if self.hover is None:
            return None
        x, y, _ = self.hover
        found = [
            it for it in terrain.parts if it.bottom <= self.ceiling and it.near(x, y, 0) and it.holds(x, y)
        ]
        return max(found, key=lambda it: (it.top, not it.platform), default=None)

    def toggle_ruler(self) -> None:
        self.measuring, self._anchor = not self.measuring, None

    def draw_ruler(self, ctx: Context) -> None:
        if self.hover is None:
            return
        here = field.bodies(ctx.world).get(self.hover_model) or Body(*self.hover)
        if self.clicked:
            self._anchor = None if self._anchor == here else here
        if self._anchor is None:
            ctx.ui.pill("Click a fighter or a point to measure from", self._above(here), "teal", "teal")
            return
        ends = [self.camera.to_window((x / INCH, y / INCH)) for x, y, _ in base_line(self._anchor, here)]
        ctx.ui.line(ends, "ink", 5)
        ctx.ui.line(ends, "teal", 2.5)
        for end in ends:
            ctx.ui.circle(end, 4, "teal", "ink", 1)
        words = f"{apart(self._anchor, here) / INCH:.2f}″"
        if rise := abs(here.z - self._anchor.z):
            words += f" ({inches(across(self._anchor, here))} across, {inches(rise)} in height)"
        ctx.ui.pill(words, self._above(here), "teal", "teal")

    def _scene(self, ctx: Context, terrain: Terrain, resting: Sequence[int]) -> None:
        """Everything up to the tokens that rest. Pointing out a route changes none of it, so it is kept."""
        ui, camera, look = ctx.ui, self.camera, (terrain, ctx.world.the(c.Works).flooded, self.ceiling)
        paint = functools.partial(_painted, *look)
        draw = functools.partial(self._on_the_mat, ctx, terrain, resting)
        previewed = self.hover_model if self.ready else 0
        contents = (
            None if self.backdrop is None else (self.backdrop, previewed, self.ceiling, GALLERY.arrivals)
        )
        if GALLERY.mode == "background" and self._shown:
            camera.prepare(ui, camera.view, camera.bounds, look, paint, alike=True)
        self._shown = True
        if gone := self.show(ctx, look, paint, contents, draw):
            self._scene_room = Room(dict(self.spots))
            self._scene_room.taken += [it.move(gone) for it in self._labelled]

    def _on_the_mat(self, ctx: Context, terrain: Terrain, resting: Sequence[int]) -> None:
        self._place_chips(ctx)
        ctx.panels.ground(ctx)
        token_marks.under(ctx, self, terrain, self.ceiling)
        for centre, radius in (self.spots[it] for it in self.ready if it in self.spots):
            ctx.ui.circle(centre, radius * 1.2 + 2, "", "white", 1.5)
        self._fighters(ctx, resting)
        self._labelled = self.room.taken

    def _above(self, body: Body) -> Point:
        x, y = self.point(body.spot)
        return x, y - self.size(body.radius) - 22

    def _adopt(self, ctx: Context, terrain: Terrain) -> None:
        """The planner's lattices take a moment each, so they are made while the battle is being set up."""
        self._terrain, self._tools = terrain, MatTools(self, terrain)
        self.ceiling = self.ceiling if self.ceiling in self._tools.ceilings else SKY
        builds = dict.fromkeys(field.space(ctx.world, it).build for it, _ in ctx.world.all(c.Fighter))
        # Loaded here, because two threads that load parts of scipy at once can each get half a module.
        importlib.import_module("scipy.sparse.csgraph")
        threading.Thread(target=_prepare, args=(terrain, list(builds)), name="lattices").start()

    def _lay_out(self, ctx: Context) -> None:
        key, (x, y) = (field.bodies(ctx.world), self.camera.zoom), self.point((0, 0))
        if self._laid_out is None or self._laid_out[0] != key:
            self._laid_out = key, spread(key[0], self.size(1))
        self.spots = {it: ((x + dx, y + dy), radius) for it, ((dx, dy), radius) in self._laid_out[1].items()}

    def _place_chips(self, ctx: Context) -> None:
        """They go along with a pan."""
        wounds, origin = [field.wounds_left(ctx.world, it) for it in self.spots], Vector2(self.point((0, 0)))
        key = field.bodies(ctx.world), self.camera.zoom, wounds, ctx.subject, self.targets, ctx.ui.scale
        if key != self._chips_taken[0]:
            room = Room(self.spots)
            self._chips = token_marks.lay_out(ctx, room, self.targets)
            self._chips_taken = key, [it.move(-origin) for it in room.taken]
        self.room = self._scene_room = Room(dict(self.spots))
        self.room.taken += [it.move(origin) for it in self._chips_taken[1]]

    def _point(self, ctx: Context, terrain: Terrain, touch: Touch) -> None:
        ui, mat = ctx.ui, terrain.mat
        centre = self.camera.centre
        self.keep_up(ctx)
        self.jump(ctx, touch)
        if touch.focused:
            self._steer_cursor(ctx, terrain)
        if self.camera.centre != centre:
            self._lay_out(ctx)
        pointer = self.point(self._cursor) if touch.focused and self._cursor else ui.pointer
        x, y = (round(along * INCH) for along in self.camera.to_board(pointer))
        self.hover, self.hover_model, self.levels = None, 0, []
        if touch.hovered and not ui.inputs.dragging and 0 <= x <= mat.width and 0 <= y <= mat.depth:
            self.levels = [z for z in reversed(terrain.levels_at(x, y)) if z <= self.ceiling]
            self.hover, self.hover_model = (x, y, self.levels[0]), self.model_at(pointer)
            if self.hover_model and field.bodies(ctx.world)[self.hover_model].z > self.ceiling:
                self.hover_model = 0
        self.clicked = (
            touch.clicked and self.hover is not None and (touch.focused or not self.camera.settling)
        )
        self.asked = touch.asked and self.hover is not None and not self.hover_model
        if touch.asked and self.hover_model:
            ctx.inspect(self.hover_model)

    def _steer_cursor(self, ctx: Context, terrain: Terrain) -> None:
        start = field.bodies(ctx.world).get(ctx.subject)
        x, y = self._cursor or (start[:2] if start else (terrain.mat.width // 2, terrain.mat.depth // 2))
        for (held, step), (key, (dx, dy)) in itertools.product(_CURSOR_STEPS.items(), _ARROWS.items()):
            if ctx.ui.key(held + key):
                x = min(max(x + dx * step, 0), terrain.mat.width)
                y = min(max(y + dy * step, 0), terrain.mat.depth)
                self.camera.reveal(self.board_point((x, y)))
        self._cursor = x, y

    def put_cursor(self, ctx: Context, stop: Stop) -> None:
        x, y = (
            self.board_point(stop) if isinstance(stop, tuple) else self.camera.to_board(self.spots[stop][0])
        )
        self._cursor = round(x * INCH), round(y * INCH)
        self.camera.reveal((x, y))

    def _beside(self, fighters: Sequence[int]) -> list[int]:
        """Those whose numbers a ring or a halo round these could touch, themselves included."""
        return [
            other
            for other, (at, reach) in self.spots.items()
            if any(math.dist(at, self.spots[it][0]) < self.spots[it][1] + reach + 16 for it in fighters)
        ]

    def _fighters(self, ctx: Context, fighters: Sequence[int]) -> None:
        """Their tokens and marks. The pointer's ring is drawn later, and takes the place of a halo."""
        ui, hovered, self.hover_model = ctx.ui, self.hover_model, 0
        self.draw_tokens(ctx, fighters)
        solid = (it for it in fighters if it != self.fading(ctx))
        self.hover_model, spots = hovered, {it: self.spots[it] for it in solid}
        for fighter, (centre, radius) in spots.items():
            token_marks.state(ui, centre, radius, field.state(ctx.world, fighter))
            if fighter in self.targets:
                token_marks.sights(ui, centre, radius, "orange")
        if ctx.subject in spots:
            centre, radius = spots[ctx.subject]
            ui.circle(centre, radius + 3, "", "gold", 2.5)
        token_marks.draw(ctx, self, self._chips, spots)
