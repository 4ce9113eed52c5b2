"""What the mat says about its terrain: each part under the pointer, weakened bridges and a siege's territory."""

import functools
import itertools
from collections.abc import Callable, Container, Sequence

from pygame import FRect, Vector2

from ecs.components import Traits
from ecs.world import World
from maps.mat import INCH, inches
from maps.mat_terrain import Solid, Terrain
from systems.warcry import components as c
from systems.warcry.panels.mat_view import MatView
from systems.warcry.panels.token_marks import height_text
from systems.warcry.rules import bridges, demolition, field, gnarlwood, muster, siege
from systems.window import choices
from systems.window.column import Column
from systems.window.context import Context
from systems.window.theme import faded
from systems.window.ui import Ui
from systems.wording import capitalised

_TYPES = {
    "platform": "A platform: fighters can stand on it.",
    "obstacle": "An obstacle: it can be climbed, and gives cover.",
    "deadly": "Deadly: D6 damage for climbing it, or falling within 1″.",
    "unscalable": "Unscalable: nobody climbs it or stands on it.",
    "ladder": "A ladder: a fighter may stay part of the way up.",
    "stairs": "Stairs: a fighter may stay part of the way up.",
    "archway": "An archway: all but mounts and monsters walk through.",
    "door": "A door: all but beasts, mounts and monsters walk through.",
}
_TAGS = {
    "bridge": (bridges.CUT, "It can be cut from within 1″, and holds no tokens."),
    "horn": (gnarlwood.ALARM, "Within 1″, a triple sounds the alarm and calls in reserves."),
    "haven": ("gnarlwood.safe-haven", "Take Cover costs no action here."),
    "palisade": ("gnarlwood.manned-palisade", "Deadly while an enemy is on its platform."),
    "battlement": (gnarlwood.MISSILES, "From here, a double throws Makeshift Missiles."),
    "sheer": ("gnarlwood.realmshaper-slopes", "Whoever ends an activation on it falls."),
    "summit": (gnarlwood.POWER, "Falling tests fail on 1 to 3. Alone here, a triple unleashes the Engine."),
    "maw": ("gnarlwood.mawpit", "A base that ends up on it is taken down. Within 1″, beware Get in the Pit."),
    "brink": (gnarlwood.PIT, "A fighter here is open to Get in the Pit."),
    "mechanism": ("delve.engine-on", "Within 1″, a double turns the engine on and a triple off."),
    "machinery": ("delve.moving-parts", "While it runs, a critical hit within ½″ risks 2D6 damage."),
    "channel": ("delve.hazardous-sluice", "Once flooded, it scalds whoever is on it."),
}
_TYPE_RULES = {
    "deadly": "warcry.deadly",
    "unscalable": "warcry.unscalable",
    "ladder": "warcry.ladders",
    "stairs": "warcry.ladders",
    "archway": "warcry.archways",
    "door": "warcry.archways",
    "platform": "warcry.platform",
}
"""The most particular first."""
_LOW = "Low terrain: crossed freely, and no cover."
_PLAIN = ("warcry.platform", "warcry.obstacle", "warcry.low-terrain")
_MOST_PARTS = 3
_CARD_ROOM = 345
_VICTIMS: dict[str, Callable[[World, str], list[int]]] = {
    "bridge": bridges.riders,
    "feature": gnarlwood.blasted,
    "demolish": lambda world, key: demolition.riders(world, demolition.doomed(world, key)),
}
"""For each decision that picks a piece, whom it would hurt."""


def parts_at(ground: Terrain, x: int, y: int, ceiling: int) -> list[Solid]:
    """From the top down, as far as the first that stands on the floor or buries those below it."""
    found = (it for it in ground.parts if it.bottom <= ceiling and it.near(x, y, 0) and it.holds(x, y))
    ranked = sorted(found, key=lambda it: (-it.top, it.platform))
    pairs = enumerate(itertools.pairwise(ranked), 1)
    ends = (
        count for count, (it, below) in pairs if not it.bottom or (it.climbable and below.top >= it.bottom)
    )
    seen = next(ends, len(ranked))
    return ranked[: min(seen, _MOST_PARTS)]


def describe(solid: Solid, rules: Container[str] | None) -> str:
    """What a part is, how high, and what it does under some rules, or under all of them."""
    special = [
        words
        for tag, (rule, words) in _TAGS.items()
        if tag in solid.tags and (rules is None or rule in rules)
    ]
    types = [it for it in _TYPES if it in solid.types and (solid.steady or it not in ("stairs", "ladder"))]
    plain = [_TYPES[it] for it in types if it != "stairs" or "ladder" not in types]
    if solid.low:
        low = "A platform, so low that it is crossed freely." if "platform" in types else _LOW
        plain = [] if "maw" in solid.tags else [low]
    height = f"{inches(solid.top)} high"
    if solid.bottom and not solid.platform:
        height = f"{inches(solid.bottom)} to {inches(solid.top)} up"
    where = "in the floor" if "maw" in solid.tags else height
    return " ".join([f"{capitalised(solid.name)}, {where}.", *plain, *special])


def rule_of(solid: Solid, rules: Container[str]) -> str:
    """The entry of the reference that says most about a part."""
    special = (rule for tag, (rule, _) in _TAGS.items() if tag in solid.tags and rule in rules)
    plain = (rule for kind, rule in _TYPE_RULES.items() if kind in solid.types)
    return next(itertools.chain(special, plain), "warcry.low-terrain" if solid.low else "warcry.obstacle")


def caption(ui: Ui, view: FRect, solids: Sequence[Solid], rules: Container[str] | None) -> None:
    """In a corner of the mat that is clear of the pointer."""
    if not (lines := [describe(it, rules) for it in solids]):
        return
    width = min(max(view.w - _CARD_ROOM, view.w / 2), max(ui.text_width(line, "small") for line in lines) + 2)
    box = FRect(0, 0, width + 16, sum(ui.text_height(line, width, "small") for line in lines) + 10)
    inner, near = view.inflate(-20, -8), FRect(0, 0, 180, 180).move_to(center=ui.pointer)
    corners = ("bottomleft", "bottomright", "topleft", "topright")
    boxes = [box.move_to(**{corner: getattr(inner, corner)}) for corner in corners]
    box = min(boxes, key=lambda it: it.colliderect(near))
    ui.box(box, faded("ink", 0.9), "line")
    y = box.y + 5
    for line in lines:
        y += ui.paragraph(line, FRect(box.x + 8, y, width, 0), "small")


def hovered(ctx: Context, board: MatView, linked: bool) -> None:
    """While a move is being chosen it is not `linked` to the rules, and leaves out what is plain."""
    if board.hover and not board.hover_model:
        solids = parts_at(field.terrain(ctx.world), *board.hover[:2], board.ceiling)
        frayed = any(it.feature in bridges.weakened(ctx.world) for it in solids)
        more = "This bridge is weakened: any more damage destroys it." * frayed
        if any("channel" in it.tags and it.feature in ctx.world.the(c.Works).flooded for it in solids):
            more = "This sluice is flooded, and hazardous."
        rules = ctx.world.the(Traits).rules
        rule = rule_of(solids[0], rules) if solids else ""
        if not solids and any(pit.holds(*board.hover[:2]) for pit in field.terrain(ctx.world).pits):
            rule, more = "delve.pit-takedown", "A molten pit: a base that ends up on it is taken down."
        link = "Right-click for the rule." * bool(rule and linked)
        lines = [describe(it, rules) for it in solids if linked or rule_of(it, rules) not in _PLAIN]

        def content(column: Column) -> None:
            column.note(more, "orange")
            for line in lines:
                column.note(line, "text" if linked else "muted")
            column.text(link, "tiny", "muted")

        if more or lines:
            board.card.parts.append(content)
        if link and board.asked:
            ctx.open_rule(rule)


def marks(ctx: Context, board: MatView) -> None:
    """Under the tokens."""
    world, ui, ground = ctx.world, ctx.ui, field.terrain(ctx.world)
    spans: dict[str, list[Solid]] = {}
    for solid in ground.tagged("bridge"):
        spans.setdefault(solid.feature, []).append(solid)
    for key, parts in spans.items():
        if key in bridges.weakened(world):
            for part in parts:
                board.fixture(ctx, ("frayed", part), functools.partial(_fray, ctx, board, part))
            board.label_by(ctx, "weakened", board.point(parts[len(parts) // 2].centre), 0, "orange")
    for ladder in (it for it in ground.solids if "ladder" in it.types and "bridge" not in it.tags):
        board.fixture(ctx, ladder, functools.partial(board.outline, ctx, ladder, "green", 1.5))
    plan = world.the(c.Library).deployments.get(world.the(c.Plan).deployment)
    if plan and plan.territory and not world.the(c.Battle).round:
        line = muster.territory_edge(ground.mat, plan)
        ui.line([board.point((line, 0)), board.point((line, ground.mat.depth))], "gold", 1.5, dash=9)
        board.label_by(ctx, "Defender's territory", board.point((line // 2, 500)), 0, "gold")


@functools.lru_cache(maxsize=4)
def _storeys(terrain: Terrain) -> list[list[Solid]]:
    """Platforms that adjoin at one height, the largest of each first. One label does for them all."""
    boxes = {
        it: FRect(it.box[:2], (it.box[2] - it.box[0], it.box[3] - it.box[1])).inflate(INCH, INCH)
        for it in terrain.platforms
        if not it.low
    }
    storeys: list[list[Solid]] = []
    for solid, box in boxes.items():
        met = [
            some
            for some in storeys
            if some[0].top == solid.top and any(box.colliderect(boxes[it]) for it in some)
        ]
        storeys = [*(some for some in storeys if some not in met), [solid, *itertools.chain(*met)]]
    return [sorted(some, key=lambda it: -min(boxes[it].size)) for some in storeys]


def labels(ctx: Context, board: MatView) -> None:
    """The state of each engine and its sluices, and the height of each storey."""
    terrain, running = field.terrain(ctx.world), ctx.world.the(c.Works).running
    for solid in terrain.tagged("machinery"):
        if solid.feature in running:
            ctx.ui.glow(board.point(solid.centre), board.size(900), faded("orange", 0.75))
            board.fixture(ctx, solid, functools.partial(board.outline, ctx, solid, "orange", 2, dash=5))
    for solid in terrain.tagged("mechanism"):
        corner = board.point(solid.box[:2])
        board.room.taken.append(FRect(corner, Vector2(board.point(solid.box[2:])) - corner))
    flooded = [it for it in terrain.tagged("channel") if it.feature in ctx.world.the(c.Works).flooded]
    board.label(ctx, "hazardous", (at for it in flooded for at in board.over(it)), "orange")
    if not board.legible:
        return
    for solid in terrain.tagged("mechanism"):
        on = solid.feature in running
        x, y = board.point((solid.centre[0], solid.box[3]))
        name = field.feature_name(ctx.world, solid.feature).split()[-1]
        board.label(
            ctx,
            f"{name}: {'ON' if on else 'off'}",
            [(x + dx, y + dy) for dy in (11, 24, 40, 56) for dx in (0, 30, -30, 70, -70)],
            *(("orange", "orange") if on else ("muted", "line")),
        )
    for storey in _storeys(terrain):
        if storey[0].top <= board.ceiling:
            places = (at for solid in storey[:3] for at in board.over(solid, outside_in=True))
            board.label(ctx, height_text(storey[0].top), places, "muted")


def _fray(ctx: Context, board: MatView, part: Solid) -> None:
    """Loose rope ends all round it."""
    board.outline(ctx, part, "orange", 2, dash=4)
    for (ax, ay, bx, by), (nx, ny, _) in zip(part.edges, part.sides, strict=True):
        for share in (0.3, 0.7) if abs(bx - ax) + abs(by - ay) > 3 * INCH else ():
            root = Vector2(board.point((ax, ay))).lerp(board.point((bx, by)), share)
            for turn in (-40, 0, 35):
                tip = root + Vector2(nx, ny).rotate(turn) * board.size(320)
                ctx.ui.line([(root.x, root.y), (tip.x, tip.y)], "ivory", 1.5)


def ladder_choice(ctx: Context, board: MatView) -> None:
    """Each place for a ladder, with the number of its button over the wall."""
    if ctx.decision and ctx.decision.kind == "ladder":
        body = field.bodies(ctx.world)[ctx.subject]
        sites = {ladder.centre: ladder for _, ladder in siege.sites(ctx.world, body)}
        for number, ladder in enumerate(sites.values(), 1):
            board.outline(ctx, ladder, "green", 2.5)
            nx, ny, _ = ladder.sides[2]
            x, y = board.point(ladder.centre)
            ctx.ui.pill(str(number), (x + nx * 24, y + ny * 24), "green", "green")


def feature_choice(ctx: Context, board: MatView) -> None:
    """While a bridge or a feature is being picked, any of it can be clicked, and shows whom it would hurt."""
    if not ctx.decision or ctx.decision.kind not in _VICTIMS or not board.hover:
        return
    world, ground = ctx.world, field.terrain(ctx.world)
    offered = {choice.value: choice for choice in choices.choices_of(ctx.decision)}
    under = (it.feature for it in parts_at(ground, *board.hover[:2], board.ceiling))
    if key := next((it for it in under if it in offered), ""):
        keys = demolition.doomed(world, key) if ctx.decision.kind == "demolish" else {key}
        parts = [it for it in ground.parts if it.feature in keys]
        victims = _VICTIMS[ctx.decision.kind](world, key)
        for solid in parts:
            board.outline(ctx, solid, "gold", 2)
        for fighter in victims:
            board.ring(ctx, fighter, "orange")
        corners = [FRect(board.point(point), (1, 1)) for solid in parts for point in solid.outline]
        shown = corners[0].unionall([*corners, *map(board.token_rect, victims)])
        ctx.ui.tip(f"{offered[key].label}: {offered[key].note}.", shown)
        if board.clicked:
            board.clicked = False
            ctx.answer(key)
