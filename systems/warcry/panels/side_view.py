"""An attack's odds, and the line between the two fighters as seen from the side."""

from pygame import FRect

from ecs.components import Model
from maps.mat import INCH, Body, apart, inches, length, to_segment
from maps.mat_sight import Line, Vector, base_line
from systems.warcry.forecast import Forecaster
from systems.warcry.rules import attacks, field
from systems.warcry.rules.actions import weapon_named
from systems.warcry.rules.hooks import Attack
from systems.window import tokens
from systems.window.column import Column, Content
from systems.window.context import Context
from systems.window.shapes import Point
from systems.window.theme import Colour, faded, mixed, side_colour
from systems.wording import plural

_MARGIN = 1200
_HEIGHT = 118
_HEADROOM = 32
"""For the floor, and for the distance above the fighters' heads."""


def odds(column: Column, forecaster: Forecaster, attack: Attack, full: bool = True) -> None:
    forecast = forecaster.of(attack)
    rows: list[tuple[str, float, Colour]] = [
        ("Taken down by the blow" if forecast.perils else "Taken down", float(forecast.blow), "red")
    ]
    for peril, chance in forecast.perils:
        rows.append(("Killed by a fall" if peril.result == "fall" else peril.label, float(chance), "orange"))
    if forecast.falls:
        rows.append(("Falls, and lives", float(forecast.falls), "gold"))
    column.odds([*rows, ("Survives", float(forecast.unmoved), "grey")])
    left = field.wounds_left(forecaster.world, attack.target)
    dice = plural(attack.strike.attacks, "die", "dice")
    column.note(
        f"{dice}, mean damage {float(forecast.mean):.1f}; it has {plural(left, 'wound')} left.", "text"
    )
    if full:
        column.note(attacks.describe(attack))
    elif attack.cover:
        column.note(f"In cover: {attack.cover.words}.")
    for peril, _ in forecast.perils if full else ():
        column.note(f"{peril.words}.", "orange")


def threat(ctx: Context) -> Content | None:
    """While a player decides whether to react before the dice, the odds of the attack."""
    if not ctx.decision or ctx.decision.kind != "reaction" or len(ctx.decision.about) != 2:
        return None
    world, (key, name), forecaster = ctx.world, ctx.decision.about, Forecaster(ctx.world)
    weapon = weapon_named(world, world.named(key), name)
    assert weapon is not None
    attack = attacks.declare(world, world.named(key), weapon, ctx.decision.subject)

    def content(column: Column) -> None:
        column.text(f"Without a reaction: {field.name(world, attack.target)}", "strong", "gold")
        odds(column, forecaster, attack)

    return content


class _Section:
    """The upright plane through two fighters, fitted into a rectangle at one scale both ways."""

    def __init__(self, rect: FRect, a: Body, b: Body) -> None:
        self.a, self.span = a, length(b.x - a.x, b.y - a.y)
        self.dx, self.dy = ((b.x - a.x) / self.span, (b.y - a.y) / self.span) if self.span else (1.0, 0.0)
        # When both are high up, the floor is left out, so that they are not drawn small.
        base = max(0, min(a.z, b.z) - _MARGIN // 2)
        tall = max(a.z + a.height, b.z + b.height, base + 1900) - base
        self.scale = min(rect.w / (self.span + 2 * _MARGIN), (rect.h - _HEADROOM) / tall)
        self.middle, self.floor = rect.centerx, rect.bottom - 8 + base * self.scale
        half = rect.w / self.scale / 2
        self.first, self.last = self.span / 2 - half, self.span / 2 + half
        self.ends = tuple(n for along in (self.first, self.last) for n in self.on_mat(along))

    def on_mat(self, along: float) -> tuple[float, float]:
        return self.a.x + self.dx * along, self.a.y + self.dy * along

    def along(self, x: float, y: float) -> float:
        return (x - self.a.x) * self.dx + (y - self.a.y) * self.dy

    def at(self, along: float, z: float) -> Point:
        return self.middle + (along - self.span / 2) * self.scale, self.floor - z * self.scale

    def point(self, vector: Vector) -> Point:
        return self.at(self.along(vector[0], vector[1]), vector[2])

    def box(self, first: float, last: float, bottom: float, top: float) -> FRect:
        return FRect(
            self.at(first, top), (max(2, (last - first) * self.scale), max(2, (top - bottom) * self.scale))
        )


def side_view(ctx: Context, column: Column, attack: Attack, eye: Body) -> None:
    world, ui, rect = ctx.world, ctx.ui, column.take(_HEIGHT)
    target = field.bodies(world)[attack.target]
    seen = field.sight(world, attack.attacker, attack.target, eye)
    if not ui.measuring:
        ui.box(rect, "well", "line", 6)
        section = _Section(rect.inflate(-4, -4), eye, target)
        with ui.clip(rect.inflate(-4, -4)):
            _terrain(ctx, section, attack, seen.blockers)
            others = {
                it: body
                for it, body in field.bodies(world).items()
                if to_segment(body.x, body.y, *section.ends) < body.radius
            }
            for fighter, body in (others | {attack.attacker: eye, attack.target: target}).items():
                _miniature(ctx, section, fighter, body, body in seen.blockers)
            _line(ctx, section, base_line(eye, target), "orange" if attack.cover else "grey", 4)
            _line(ctx, section, seen.line, "green" if seen.clear else "red", 0)
        ui.pill(inches(apart(eye, target) + 49), (rect.centerx, rect.top + 13))
    names = [
        next(field.name(world, fighter) for fighter, body in field.bodies(world).items() if body == it)
        if isinstance(it, Body)
        else f"the {it.name}"
        for it in seen.blockers
    ]
    if not seen.clear:
        column.note(
            f"Hidden by {' and '.join(dict.fromkeys(names))}." if names else "It is too dark to see so far.",
            "red",
        )
    else:
        covered = f"Cover from the {attack.cover.solid.name}" if attack.cover else "No cover"
        column.note(f"Visible (solid line). {covered} (dashed line).", "orange" if attack.cover else "muted")


def _terrain(ctx: Context, section: _Section, attack: Attack, blockers: tuple[object, ...]) -> None:
    ui, terrain, reach = ctx.ui, field.terrain(ctx.world), section.last - section.first
    ui.fill(section.box(section.first, section.last, -INCH, 0), "#4a3d36")
    px, py, qx, qy = section.ends
    pits = [pit for pit in terrain.pits if pit.crossed(round(px), round(py), round(qx), round(qy))]
    for step in range(60) if pits else ():
        along = section.first + reach * step / 60
        x, y = section.on_mat(along)
        if any(pit.near(x, y, 0) and pit.holds(x, y) for pit in pits):
            ui.fill(section.box(along, along + reach / 59, -INCH, 0), "orange")
    for solid in terrain.parts:
        telling = solid in blockers or (attack.cover is not None and attack.cover.solid is solid)
        if span := solid.span(px, py, qx, qy) or (telling and solid.span(px, py, qx, qy, section.a.radius)):
            first, last = (section.first + reach * share for share in span)
            edge = "red" if solid in blockers else "orange" if telling else "ink"
            fill = "#9a7446" if solid.part.look in ("planks", "strut", "steps") else "#666c7a"
            if telling and solid.bottom:
                ui.box(section.box(first, last, 0, solid.bottom), faded(edge, 0.14), radius=0)
            ui.box(section.box(first, last, solid.bottom, solid.top), fill, edge, 0, 2 if telling else 1)


def _miniature(ctx: Context, section: _Section, fighter: int, body: Body, blocking: bool) -> None:
    model, along = ctx.world.get(fighter, Model), section.along(body.x, body.y)
    shape = section.box(along - body.radius, along + body.radius, body.z, body.z + body.height)
    colour = side_colour(model.side)
    ctx.ui.box(shape, mixed("ink", colour, 0.35), "white" if blocking else colour, 3)
    tokens.picture(
        ctx.ui,
        model.art,
        FRect(0, 0, *(max(4, min(shape.size) * 0.85 // 4 * 4),) * 2).move_to(center=shape.center),
        model.name,
    )


def _line(ctx: Context, section: _Section, line: Line, colour: Colour, dash: float) -> None:
    ends = [(x, y - 2) for x, y in map(section.point, line)]
    ctx.ui.line(ends, colour, 2, dash=dash)
    for end in ends:
        ctx.ui.circle(end, 3, colour)
