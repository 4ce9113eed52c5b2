"""The charts of luck and score, and who did the damage: in a dialog at any time, and on the end screen."""

import itertools
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeVar

from pygame import FRect

from assets.rulebook import Rule
from ecs.events import Luck
from systems import scorecard
from systems.combat import percent
from systems.scorecard import Entry, History, Scorecard
from systems.window import chart, widgets
from systems.window.chart import Chart, Line
from systems.window.column import Column, measure
from systems.window.context import Context
from systems.window.dialogs import Dialog, dialog_room
from systems.window.playback import Playback
from systems.window.theme import side_colour
from systems.window.widgets import HEIGHT, Button

BUTTON = Button("Luck", hotkey="f3", tip="Luck, the score over time, and who did the damage (F3)")

_PAGES = (
    ("luck", "Luck"),
    ("rolls", "Each side's rolls"),
    ("score", "Score over time"),
    ("damage", "Who did the damage"),
)
_SIDE_BY_SIDE = 600
"""The least width for two charts in a row."""
_TITLE = "How the game has gone"
_PAGE_HEIGHT = 470

T = TypeVar("T")
Attack = tuple[Entry, Luck]


class Reading:
    """The figures and charts of a game as far as it has been shown."""

    def __init__(self, ctx: Context, card: Scorecard, entries: list[Entry]) -> None:
        self._ctx, self.unit, self.entries = ctx, card.unit, entries
        self.sides = card.sides(ctx.world)
        known = range(len(self.sides))
        self.attacks = [(it, luck) for it in entries if (luck := it.event.luck) and luck.side in known]
        rolls = [luck for _, luck in self.attacks]
        self.verdict = scorecard.verdict(rolls, self.sides, self.unit)
        attackers = sorted({luck.side for luck in rolls})
        self.totals = {side: scorecard.totals(it for it in rolls if it.side == side) for side in attackers}
        self.by_side = {side: self._rolled_against_expected(side) for side in attackers}
        self.luck, self.score = self._gains(rolls), self._score(lanes=not card.one_scale)
        self.dealt = scorecard.by_name(scorecard.blows_of(it.event for it in entries), self.sides)

    def _rolled_against_expected(self, side: int) -> Chart:
        own, sums = [it for it in self.attacks if it[1].side == side], self.totals[side]
        rolled, each = _running(it.rolled for _, it in own), tuple(range(1, len(own) + 1))
        lines = (
            Line(f"Rolled: {sums.rolled} {self.unit}", rolled, side, rolls=each),
            Line(f"Expected: {sums.expected:.1f}", _running(it.expected for _, it in own), side, dashed=True),
        )
        return self._of_attacks(self.sides[side], lines, own)

    def _gains(self, rolls: Sequence[Luck]) -> Chart:
        """The figure that the verdict judges by, roll by roll."""
        lines = []
        for side, name in enumerate(self.sides):
            if own := tuple(at for at, it in enumerate(rolls, 1) if side in (it.side, it.against)):
                sums = scorecard.fortune(rolls, side)
                label = f"{name} {signed(sums.gain)} (dealt {signed(sums.dealt)}, took {signed(sums.took)})"
                gains = (
                    (it.rolled - it.expected) * ((it.side == side) - (it.against == side)) for it in rolls
                )
                lines.append(Line(label, _running(gains), side, rolls=own))
        return self._of_attacks(f"Luck: {self.unit} gained on the odds", lines, self.attacks)

    def _of_attacks(self, title: str, lines: Sequence[Line], attacks: Sequence[Attack]) -> Chart:
        def explain(column: Column, place: int) -> None:
            entry, luck = attacks[place - 1]
            self._tell(column, entry)
            column.pair(f"{self.unit.capitalize()} rolled", str(luck.rolled))
            column.pair("Expected", f"{luck.expected:.1f}")
            column.pair("Chance to land", percent(luck.chance))

        periods = [entry.period for entry, _ in attacks] or [self.entries[-1].period]
        return Chart(title, lines, periods[: len(attacks) > 0] + periods, explain)

    def _score(self, lanes: bool) -> Chart:
        begun = next((index for index, it in enumerate(self.entries) if it.period[1]), 0)
        entries = self.entries[max(0, begun - 1) :]
        title, figures = entries[-1].score
        lines = [
            Line(f"{name}: {figure}", tuple(it.score.figures.get(name, 0) for it in entries), number)
            for number, (name, figure) in enumerate(figures.items())
        ]

        def explain(column: Column, place: int) -> None:
            self._tell(column, entries[place])
            for name, figure in entries[place].score.figures.items():
                column.pair(name, str(figure))

        periods = [it.period for it in entries]
        return Chart(f"{title} over time", lines, periods, explain, stepped=True, lanes=lanes)

    def _tell(self, column: Column, entry: Entry) -> None:
        title, detail = entry.event.words(self._ctx.seat)
        column.text("{} {}".format(*entry.period) if entry.period[1] else "", "tiny", "muted", gap=0)
        column.text(title, "strong", "gold", gap=2)
        column.note(detail, "text")


def signed(amount: float) -> str:
    return f"{amount:+z.1f}".replace("-", "−")


def _running(amounts: Iterable[float]) -> tuple[float, ...]:
    return tuple(itertools.accumulate(amounts, initial=0))


def fit(
    column: Column, room: float, content: Callable[[Column, float], None], most: float, least: float = 96
) -> None:
    """Draw content with its charts as tall as lets it all fit in `room`, from `least` to `most`."""

    def height(charts: float) -> float:
        return measure(column.ui, lambda part: content(part, charts), column.width)

    if (tallest := height(most)) > room and (rows := round(tallest - height(most - 1))):
        most = max(least, math.floor(most - (tallest - room) / rows))
    content(column, most)


class Fortunes:
    """Nothing is worked out until it is first shown."""

    def __init__(
        self, ctx: Context, playback: Playback, card: Scorecard, rules: Callable[[], Mapping[str, Rule]]
    ) -> None:
        self._ctx, self._playback, self._card, self._rules = ctx, playback, card, rules
        self._history: History | None = None
        self._read: tuple[tuple[int, int], Reading] | None = None
        self._page = "luck"

    @property
    def reading(self) -> Reading:
        playback = self._playback
        now = playback.journal.epoch, playback.position
        if self._read is None or self._read[0] != now:
            self._history = self._history or History(self._card, playback.journal)
            self._read = now, Reading(self._ctx, self._card, self._history.until(playback.position))
        return self._read[1]

    def open(self) -> None:
        ui, ranked = self._ctx.ui, scorecard.ranked(self.reading.dealt, self._rules())

        def content(column: Column) -> None:
            page = self._page
            if ui.key(BUTTON.hotkey):
                ui.close()
            self._page = widgets.chooser(ui, column.take(HEIGHT, 12), "Page", _PAGES, page)
            room = min(_PAGE_HEIGHT, dialog_room(ui))
            if page == "damage":
                self._damage(column, ranked)
            else:
                charts = {"luck": self._luck, "rolls": self._rolls, "score": self._score}[page]
                fit(column, room - HEIGHT - 12, charts, 340)
            # Pages of one height keep their tabs under the pointer.
            column.gap(max(0, room - column.height))
            if page != self._page:
                ui.again()

        ui.open(Dialog(_TITLE, content, [("Close", None), ("How to read it", self._explain)], width=980))

    def summary(self, column: Column, height: float) -> None:
        """For the end screen, with charts of a given height."""
        reading = self.reading
        charts = [reading.score, *([reading.luck] if reading.attacks else [])]
        _in_rows(column, charts, 2, lambda part, it: chart.draw(part, it, height))
        column.text(reading.verdict, "strong", align="centre")

    def _explain(self) -> None:
        words = (
            "Every attack is set against its exact odds. A side gains when its own attacks beat them, or those on it "
            f"fall short. Overkill is not counted. {self._card.counting}\n\n"
            "Each marker is a roll, or a change of score. Where they are crowded, only the largest are marked. Point "
            "at a chart, or Tab to it and use the arrows, to read every one."
        )
        self._ctx.ui.open(Dialog("How to read the charts", words, [("Back", self.open)]))

    def _luck(self, column: Column, height: float) -> None:
        reading = self.reading
        column.text(reading.verdict, "prompt" if dialog_room(column.ui) >= _PAGE_HEIGHT else "strong")
        if reading.attacks:
            chart.draw(column, reading.luck, height)

    def _rolls(self, column: Column, height: float) -> None:
        reading = self.reading

        def side_chart(part: Column, side: int) -> None:
            sums = reading.totals[side]
            chart.draw(part, reading.by_side[side], height)
            part.note(
                f"Attacks landed: {sums.landed} of {sums.attacks}, where {sums.expected_to_land:.1f} were expected.",
                "text",
            )

        _in_rows(column, list(reading.totals), 4, side_chart)
        column.note("" if reading.attacks else reading.verdict)

    def _score(self, column: Column, height: float) -> None:
        chart.draw(column, self.reading.score, height)
        column.note("Point at the chart to see what changed it.")

    def _damage(self, column: Column, ranked: Mapping[str, list[tuple[str, int]]]) -> None:
        ui, sides = column.ui, self.reading.sides
        most = max((damage for sources in ranked.values() for _, damage in sources), default=0)

        def side_bars(part: Column, side: str) -> None:
            total = sum(damage for _, damage in ranked[side])
            part.text(f"{side}: {total}", "strong", "gold", gap=3)
            for source, damage in ranked[side]:
                row, colour = part.take(20, 2), side_colour(sides.index(side)) if side in sides else "grey"
                ui.label(source, FRect(row.topleft, (row.w * 0.46, row.h)), "small")
                widgets.bar(
                    ui, FRect(row.x + row.w * 0.48, row.y + 5, row.w * 0.52 - 40, 10), damage / most, colour
                )
                ui.label(str(damage), row, "strong", align="right")
            part.gap(12)

        _in_rows(column, list(ranked), 2, side_bars)
        column.note("Overkill is not counted." if ranked else "No damage is on record yet.")


def _in_rows(column: Column, things: Sequence[T], across: int, show: Callable[[Column, T], None]) -> None:
    across = min(across, len(things)) if things and column.width >= _SIDE_BY_SIDE else 1
    for first in range(0, len(things), across):
        with column.split(*[1] * across) as parts:
            for part, thing in zip(parts, things[first:], strict=False):
                show(part, thing)
