"""The mat on screen: its picture and tokens, the level being pointed at, and the ruler."""

import importlib
import itertools
import math
import threading
from collections.abc import Sequence

from pygame import FRect, Surface, Vector2

from ecs.components import TABLE, Model
from maps.mat import INCH, Body, Spot, across, apart, inches
from maps.mat_lattice import lattice_of
from maps.mat_paths import SKY, Build
from maps.mat_sight import base_line
from maps.mat_terrain import Solid, Terrain
from systems.warcry import components as c
from systems.warcry.panels import picture, token_marks
from systems.warcry.rules import field
from systems.window import tokens, widgets
from systems.window.art import GALLERY
from systems.window.board_view import BoardView, Place, Stop
from systems.window.camera import Camera
from systems.window.column import Column, Content, measure
from systems.window.context import Context
from systems.window.shapes import Point, around, copy_of
from systems.window.theme import Colour, faded
from systems.window.ui import Touch, Ui
from systems.window.widgets import Button
from systems.wording import capitalised

_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_CURSOR_STEPS = {"": INCH, "ctrl+": INCH // 4}
_CARD_WIDTH = 300
_TOOLS_HEIGHT = 34


def crosshair(ui: Ui, at: Point) -> None:
    """The keyboard's cursor. It is open in the middle, so that it hides nothing that it points at."""
    for colour, width in (("ink", 6), ("white", 2.5)):
        for turn in (45, 135, 225, 315):
            ui.line([around(at, 13, turn), around(at, 27, turn)], colour, width)


def _prepare(terrain: Terrain, builds: list[Build]) -> None:
    for build in builds:
        lattice_of(terrain, build)


class MatView(BoardView):
    """Board units are inches. `hover` is on the highest surface that is not above `ceiling`."""

    hover: Spot | None

    def __init__(self) -> None:
        super().__init__(Camera())
        self.ceiling = SKY
        self.levels: list[int] = []
        """The surfaces under the pointer, highest first."""
        self.asked = False
        """The mat, and not a token, was right-clicked this frame."""
        self.measuring = False
        self.card: FRect | None = None
        """Where a card lies over the mat in this frame."""
        self.signs: list[FRect] = []
        """Where the deployment zones are named."""
        self.backdrop: object = None
        """Stands for what `ground` draws, when that does not depend on the pointer."""
        self.targets: Sequence[int] = ()
        """The fighters that can be attacked now. They are marked as part of the backdrop."""
        self.faces: list[Surface | None] = []
        """The portraits that are ready. A kept drawing is stale once these change."""
        self._kept: tuple[object, Surface] | None = None
        self._laid_out: tuple[object, dict[int, tuple[Point, float]]] | None = None
        self._marked: list[FRect] = []
        """What each token covers, with its marks."""
        self._drawn: object = None
        self._anchor: Body | None = None
        self._cursor: tuple[int, int] | None = None
        self._terrain: Terrain | None = None
        self._ceilings: list[int] = []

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
        view = FRect(rect.x, rect.y + _TOOLS_HEIGHT, rect.w, rect.h - _TOOLS_HEIGHT)
        touch = self.camera.update(ui, view, FRect(0, 0, terrain.mat.width / INCH, terrain.mat.depth / INCH))
        self.card = None
        self._lay_out(ctx)
        self._point(ctx, terrain, touch)
        with ui.clip(view):
            self._scene(ctx, terrain)
            self.ring(ctx, self.hover_model, "white", 2)
            if self.hover and self.steered:
                crosshair(ui, self.point(self.hover))
        self._tools(ctx, FRect(rect.x + 8, rect.y + 5, rect.w - 16, _TOOLS_HEIGHT - 6))

    def ring(self, ctx: Context, entity: int, colour: Colour, width: float = 3) -> None:
        """The numbers that it would strike through are drawn again on top."""
        if entity in self.spots:
            super().ring(ctx, entity, colour, width)
            centre, radius = self.spots[entity]
            reach = radius * 1.2 + width + 12
            token_marks.chips(
                ctx, self, [it for it, (at, r) in self.spots.items() if math.dist(at, centre) < reach + r]
            )

    def aim(self, ctx: Context, attacker: int, target: int, colour: Colour) -> None:
        """An arrow from one token to another, under their numbers."""
        (start, near), (end, far) = self.spots[attacker], self.spots[target]
        if (gap := Vector2(end) - start).length() > near + far + 8:
            line = start + gap.normalize() * near, end - gap.normalize() * (far + 6)
            ctx.ui.line([(it.x, it.y) for it in line], colour, 3, dash=7, arrow=True)
            token_marks.chips(ctx, self, (attacker, target))

    def hidden_by(self, rect: FRect) -> float:
        """How much something drawn here would cover: of the tokens and their marks, or all if it meets a card."""
        if self.card and rect.colliderect(self.card):
            return math.inf
        parts = (rect.clip(self._marked[index]) for index in rect.collidelistall(self._marked))
        return sum(part.w * part.h for part in parts)

    def corner_card(self, ctx: Context, content: Content, avoid: Point) -> None:
        """A card on the side of the mat that is further from a point, in the corner where it hides less."""
        view = self.camera.view.inflate(-20, -20)
        height = measure(ctx.ui, content, _CARD_WIDTH - 20) + 20
        if height > view.h or view.w < 2 * _CARD_WIDTH:
            # It would hide most of so small a mat, and so lies over the column beside it.
            ctx.ui.tip(content, view, _CARD_WIDTH - 20)
            return
        x = view.left if avoid[0] > view.centerx else view.right - _CARD_WIDTH
        rows = [view.top, max(view.top, view.bottom - height)][:: 1 if avoid[1] > view.centery else -1]
        self.card = min((FRect(x, y, _CARD_WIDTH, height) for y in rows), key=self.hidden_by)
        ctx.ui.box(self.card, "panel", "gold")
        content(Column(ctx.ui, self.card.inflate(-20, -20)))

    def label(
        self, ctx: Context, words: str, places: Sequence[Point], colour: Colour, border: Colour
    ) -> None:
        """A pill at the first of some places where it is clear of fighters and objectives, if there is one."""
        pill, side = FRect(0, 0, ctx.ui.text_width(words, "tag") + 12, 19), self.size(INCH)
        goals = self.signs + [
            FRect(0, 0, side, side).move_to(center=self.point(it.spot))
            for _, it in ctx.world.all(c.Objective)
        ]

        def clash(at: Point) -> float:
            rect = pill.move_to(center=at)
            return self.hidden_by(rect) + sum(part.w * part.h for part in map(rect.clip, goals))

        if at := next((at for at in places if not clash(at)), None):
            ctx.ui.pill(words, at, colour, border)

    def over(self, solid: Solid) -> list[Point]:
        """Places for a label on a part: its middle, and then towards the middle of each edge and its corners."""
        middles = [((ax + bx) / 2, (ay + by) / 2) for ax, ay, bx, by in solid.edges]
        spots = (Vector2(solid.centre).lerp(to, 0.72) for to in (solid.centre, *middles, *solid.outline))
        return [self.point((round(at.x), round(at.y))) for at in spots]

    def ghost(self, ctx: Context, fighter: int, spot: Spot, colour: Colour) -> None:
        """A fighter where it might be."""
        radius, at = self.size(field.space(ctx.world, fighter).build.radius), self.point(spot)
        tokens.token(ctx.ui, at, radius, ctx.world.get(fighter, Model), opacity=0.6)
        ctx.ui.circle(at, radius + 1, "", colour, 2.5)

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

    def _scene(self, ctx: Context, terrain: Terrain) -> None:
        """Everything up to the tokens. While a route is being pointed out none of it changes, so it is kept."""
        ui, camera, flooded = ctx.ui, self.camera, ctx.world.the(c.Works).flooded
        area = ui.pixels(camera.view).clip(ui.surface.get_clip())
        self.faces = [
            GALLERY.master(ctx.world.get(it, Model).art, 2 * r * ui.scale)
            for it, (_, r) in self.spots.items()
        ]
        key = self.backdrop, tuple(area), camera.centre, camera.zoom, self.ceiling, self.faces
        if self.backdrop is not None and self._kept and self._kept[0] == key:
            ui.surface.blit(self._kept[1], area)
            for fighter in self.spots:
                ui.mark(self.token_rect(fighter), field.name(ctx.world, fighter))
            return
        camera.show(
            ui,
            (terrain, flooded, self.ceiling),
            lambda scale: (picture.paint(terrain, scale, flooded, self.ceiling), (0, 0)),
        )
        ctx.panels.ground(ctx)

        token_marks.under(ctx, self, terrain, self.ceiling)
        hovered, self.hover_model = self.hover_model, 0
        self.draw_tokens(ctx)
        self.hover_model = hovered
        self._marks(ctx)
        lasting, self._drawn = self.backdrop is not None and key == self._drawn, key
        still = lasting and not ui.restless and not ui.inputs.dragging
        self._kept = (key, copy_of(ui.surface, area, self._kept and self._kept[1])) if still else None

    def _above(self, body: Body) -> Point:
        x, y = self.point(body.spot)
        return x, y - self.size(body.radius) - 22

    def _adopt(self, ctx: Context, terrain: Terrain) -> None:
        """The planner's lattices take a moment each, so they are made while the battle is being set up."""
        self._terrain = terrain
        decks = terrain.platforms
        covered = {a.top for a in decks for b in decks if b.top > a.top and b.holds(*a.centre)}
        self._ceilings = [SKY, *sorted(covered, reverse=True), 0]
        self.ceiling = self.ceiling if self.ceiling in self._ceilings else SKY
        builds = dict.fromkeys(field.space(ctx.world, it).build for it, _ in ctx.world.all(c.Fighter))
        # Loaded here, because two threads that load parts of scipy at once can each get half a module.
        importlib.import_module("scipy.sparse.csgraph")
        threading.Thread(target=_prepare, args=(terrain, list(builds)), name="lattices").start()

    def _lay_out(self, ctx: Context) -> None:
        """A token that another would hide is drawn a little to one side."""
        key = field.bodies(ctx.world), tuple(self.camera.view), self.camera.centre, self.camera.zoom
        if self._laid_out and self._laid_out[0] == key:
            self.spots = dict(self._laid_out[1])
            return
        placed: dict[int, tuple[Point, float]] = {}
        for fighter, body in sorted(field.bodies(ctx.world).items(), key=lambda item: -item[1].z):
            at, radius = Vector2(self.point(body.spot)), self.size(body.radius)
            for centre, other in placed.values():
                least = (radius + other) * 0.8
                if abs(at.x - centre[0]) < least and at.distance_to(centre) < least:
                    at = centre + ((at - centre) or Vector2(1, 1)).normalize() * least
            placed[fighter] = (at.x, at.y), radius
        self.spots = dict(reversed(placed.items()))
        self._laid_out = key, dict(self.spots)
        self._marked = [self.token_rect(it).inflate(12, 28).move(0, 4) for it in self.spots]

    def _point(self, ctx: Context, terrain: Terrain, touch: Touch) -> None:
        ui, mat = ctx.ui, terrain.mat
        centre = self.camera.centre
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
        self.clicked = touch.clicked and self.hover is not None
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

    def _marks(self, ctx: Context) -> None:
        if ctx.subject != (ctx.playing.mover if ctx.playing else 0):
            super().ring(ctx, ctx.subject, "gold", 2)
        for fighter, (centre, radius) in self.spots.items():
            if field.state(ctx.world, fighter) == "done":
                ctx.ui.circle(centre, radius * 0.9, faded("ink", 0.45))
        token_marks.chips(ctx, self, list(self.spots))
        for target in self.targets:
            self.sights(ctx, target, "orange", 2.5)

    def _tools(self, ctx: Context, strip: FRect) -> None:
        ui = ctx.ui
        if ui.key("l"):
            self.ceiling = self._ceilings[(self._ceilings.index(self.ceiling) + 1) % len(self._ceilings)]
            ui.again()
        ui.fill(strip.inflate(16, 10), "well")
        x = strip.x
        for ceiling in self._ceilings:
            label = "On top" if ceiling == SKY else f"At {inches(ceiling)}" if ceiling else "Beneath"
            tip = (
                "Point at platforms"
                if ceiling == SKY
                else "See through platforms, and point at what is under them"
            )
            spec = Button(label, selected=ceiling == self.ceiling, tip=f"{tip} (L)")
            if widgets.button(ui, FRect(x, strip.y, 86, strip.h), spec).clicked:
                self.ceiling = ceiling
                ui.again()
            x += 90
        ruler = Button("Ruler", hotkey="r", selected=self.measuring, tip="Measure between fighters or points")
        if widgets.button(ui, FRect(x + 12, strip.y, 92, strip.h), ruler).clicked or (
            self.measuring and ui.key("escape")
        ):
            self.measuring, self._anchor = not self.measuring, None
            ui.again()
        hint = FRect(x + 116, strip.y, strip.right - x - 116, strip.h)
        if (
            self.hover
            and self._terrain
            and ui.text_width(words := self._place_text(self._terrain), "small") < hint.w
        ):
            ui.label(words, hint, "small", "muted", "right")

    def _place_text(self, terrain: Terrain) -> str:
        assert self.hover is not None
        if solid := self.solid_at(terrain):
            kinds = ", ".join(it for it in solid.part.types if it != "hoist")
            return f"{capitalised(solid.name)} · {inches(solid.top)} high · {kinds}"
        return "Molten pit" if any(pit.holds(*self.hover[:2]) for pit in terrain.pits) else "The floor"
