"""Decisions that are answered by clicking the mat: a spot, or a run of sluices."""

import math
import random
import statistics
from collections.abc import Sequence

from maps.mat import INCH, Body, Spot
from maps.mat_lattice import PITCH
from systems.placing import Spots
from systems.warcry import components as c
from systems.warcry import greedy
from systems.warcry.forecast import landing_harm
from systems.warcry.panels.mat_view import MatView
from systems.warcry.panels.regions import Region, draw_regions
from systems.warcry.panels.token_marks import height_text
from systems.warcry.rules import delve, field
from systems.window.board_view import Stop
from systems.window.column import Column
from systems.window.context import Context
from systems.window.shapes import Point
from systems.window.theme import faded
from systems.window.widgets import Button
from systems.wording import plural

_SNAP = 800
_STOPS = 6


class Placing:
    """Deploying a fighter, landing a faller, or putting a token down."""

    def __init__(self, ctx: Context, board: MatView, spots: Spots) -> None:
        assert ctx.decision is not None
        self.board, self.spots, self.kind = board, spots, ctx.decision.kind
        self.legal = list(spots.grid(PITCH)) or list(spots.candidates())
        self.regions = [
            (z, Region.of((spot for spot in self.legal if spot[2] == z), "green" if z else "blue", 70))
            for z in sorted({spot[2] for spot in self.legal})
        ]
        if self.kind == "landing":
            body = field.bodies(ctx.world)[ctx.subject]
            if fatal := [spot for spot in self.legal if field.doom(ctx.world, body.at(spot))]:
                self.regions.append((0, Region.of(fatal, "red", 130)))

    def prompt(self, asked: str) -> str:
        return f"{asked} Click a lit spot."

    def extent(self) -> list[Point]:
        return [corner for _, region in self.regions for corner in region.corners]

    def stops(self) -> Sequence[Stop]:
        """A few spots from all over what is lit, the most central first."""
        stops = self.legal[:: len(self.legal) // _STOPS + 1]
        middle = [statistics.fmean(spot[axis] for spot in self.legal) for axis in (0, 1)]
        return [min(self.legal, key=lambda spot: math.dist(spot[:2], middle)), *stops]

    def ground(self, ctx: Context) -> None:
        draw_regions(ctx, self.board, self.regions)

    def overlay(self, ctx: Context) -> None:
        board, ui = self.board, ctx.ui
        if board.hover is None:
            return
        spot = self._meant(board.hover)
        if spot is None:
            if board.clicked:
                ui.notify(self.spots.fault(board.hover))
            return
        words, (x, y) = height_text(spot[2]) if spot[2] else "", board.point(spot)
        if self.kind in ("deploy", "landing"):
            board.ghost(ctx, ctx.subject, spot, "gold")
            words = field.whereabouts(ctx.world, Body(*spot))
        else:
            ui.circle((x, y), board.size(INCH / 2), faded("gold", 0.5), "gold")
        if self.kind == "landing":
            fatal, deadly, hard = landing_harm(ctx.world, ctx.subject, spot)
            results = ["impact roll"] * hard + ["D6 from deadly terrain"] * deadly
            words = "Taken down" if fatal else " and ".join(results) or "no damage"
        if words:
            board.label_by(ctx, words, (x, y), board.size(650), "gold")
        if board.clicked:
            ctx.answer(spot)

    def buttons(self, ctx: Context, column: Column) -> None:
        note = "the worst spot for it" if self.kind == "landing" else "a sensible spot"
        if column.pick([Button("Choose for me", note, "1")]) == 0 and ctx.decision:
            ctx.answer(greedy.answer(ctx.world, ctx.decision, random.Random(len(ctx.log))))

    def _meant(self, hover: Spot) -> Spot | None:
        spots = ((hover[0], hover[1], z) for z in self.board.levels)
        if exact := next((spot for spot in spots if not self.spots.fault(spot)), None):
            return exact
        shown = (spot for spot in self.legal if spot[2] <= self.board.ceiling)
        nearest = min(shown, key=lambda spot: math.dist(spot[:2], hover[:2]), default=None)
        return nearest if nearest and math.dist(nearest[:2], hover[:2]) <= _SNAP else None


class Flooding:
    """Flooding or draining sluices, by clicking along them from the engine."""

    def __init__(self, ctx: Context, board: MatView, sluices: delve.Sluices) -> None:
        self.board, self.sluices, self.picked = board, sluices, tuple[str, ...]()
        self.channels = {it.feature: it for it in field.terrain(ctx.world).tagged("channel")}
        self.draining = sluices.among is not None

    def prompt(self, asked: str) -> str:
        return f"{asked} Click along them."

    def extent(self) -> list[Point]:
        return [self.board.board_point(corner) for it in self.channels.values() for corner in it.outline]

    def stops(self) -> Sequence[Stop]:
        """The sluices that can be reached, the nearest first."""
        return [self.channels[key].centre for key in self._runs(())]

    def ground(self, ctx: Context) -> None:
        for key in self.sluices.following(self.picked):
            self.board.outline(ctx, self.channels[key], "white", 2.5, dash=7)
        for key in self.picked:
            self.board.outline(ctx, self.channels[key], "blue" if self.draining else "orange", 5)

    def overlay(self, ctx: Context) -> None:
        board, hover = self.board, self.board.hover
        hovered = next((key for key, it in self.channels.items() if hover and it.holds(*hover[:2])), "")
        meant = self._with(hovered) if hovered else self.picked
        for key in set(meant) - set(self.picked):
            board.outline(ctx, self.channels[key], "gold", 4)
        for number, key in enumerate(self.picked, 1):
            words = f"{'Drain' if self.draining else 'Flood'} {number}"
            board.label_by(ctx, words, board.point(self.channels[key].centre), 0, "gold")
        flooded = (*ctx.world.the(c.Works).flooded, *max(meant, self.picked, key=len))
        if flooded and not self.draining:
            self._victims(ctx, flooded)
        if board.clicked and hovered:
            if meant == self.picked:
                ctx.ui.notify(f"It cannot be reached with {plural(self.sluices.most, 'connected sluice')}.")
            self.picked = meant
            ctx.ui.again()

    def buttons(self, ctx: Context, column: Column) -> None:
        verb = "Drain" if self.draining else "Flood"
        label = f"{verb} {plural(len(self.picked), 'sluice')}" if self.picked else f"{verb} none"
        specs = [
            Button(label, f"of up to {self.sluices.most}", "1", primary=bool(self.picked)),
            Button("Start again", "clear the picks", "2", "" if self.picked else "Nothing is picked yet."),
        ]
        picked = column.pick(specs)
        if picked == 0:
            ctx.answer(self.picked)
        elif picked == 1:
            self.picked = ()

    def _with(self, key: str) -> tuple[str, ...]:
        """A click on a picked sluice takes it back; on any other, it picks the shortest run that reaches it."""
        if key in self.picked:
            return self.picked[: self.picked.index(key)]
        return self._runs(self.picked).get(key, self.picked)

    def _runs(self, start: tuple[str, ...]) -> dict[str, tuple[str, ...]]:
        """By sluice: the shortest run that goes on from `start` to reach it."""
        runs, queue = dict[str, tuple[str, ...]](), [start]
        for run in queue:
            for following in self.sluices.following(run):
                if following not in runs and following not in start:
                    runs[following] = (*run, following)
                    queue.append(runs[following])
        return runs

    def _victims(self, ctx: Context, flooded: tuple[str, ...]) -> None:
        victims = list(delve.scalded(ctx.world, ctx.subject, flooded))
        for fighter, _ in victims:
            self.board.ring(ctx, fighter, "orange")

        def content(column: Column) -> None:
            column.text(
                "The flood would scald" if victims else "The flood would scald nobody", "strong", "gold"
            )
            for fighter, dice in victims:
                own = field.seats(ctx.world)[fighter] == field.seats(ctx.world)[ctx.subject]
                name = field.name(ctx.world, fighter) + " (yours)" * own
                column.pair(name, f"{dice if dice > 1 else ''}D6", "red" if own else "green")

        self.board.card.standing.append(content)
