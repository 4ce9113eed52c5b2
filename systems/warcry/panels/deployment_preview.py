"""The set-up screen's picture of a layout under its deployment map."""

from pygame import FRect

from assets.scenarios import Scenario
from ecs.errors import BadInput
from maps.mat import INCH, Mat
from maps.mat_paths import SKY
from maps.mat_terrain import terrain_of
from systems.warcry import setup
from systems.warcry.content import bundled, merged
from systems.warcry.panels import picture
from systems.warcry.records import GROUPS, Deployment, Numbers, Setup
from systems.warcry.rules import muster, siege
from systems.window.column import Column
from systems.window.theme import faded
from systems.window.ui import Ui

_TALLEST = 400


class DeploymentPreview:
    def __init__(self) -> None:
        self._scenario: Scenario | None = None
        self._mat: Mat | str = ""
        """The scenario's mat, or why it cannot be read."""

    def draw(self, column: Column, scenario: Scenario, deployment: str | None) -> None:
        own = scenario.setup_as(Setup)
        if own.fighters:
            return
        content = merged(bundled(), own.content)
        if scenario is not self._scenario:
            self._scenario = scenario
            try:
                self._mat = setup.mat_for(scenario, own, content)
            except BadInput as error:
                self._mat = str(error)
        if isinstance(self._mat, str):
            column.note(self._mat, "orange")
            return
        plan, ui = content.deployments.get(deployment or own.deployment), column.ui
        mat = siege.without_ladders(self._mat) if plan and plan.territory else self._mat
        column.heading(f"Deployment: {plan.name}" if plan else "Deployment: drawn when the battle starts")
        scale = min(column.width / mat.width, _TALLEST / mat.depth)
        row = column.take(mat.depth * scale)
        area = FRect(0, 0, mat.width * scale, row.h).move_to(center=row.center)
        if not ui.measuring and ui.shows(area):
            pixels = max(0.1, round(scale * INCH * ui.scale, 1))
            ui.stamp(picture.paint(terrain_of(mat), pixels, (), SKY), area.center)
            if plan:
                with ui.clip(area):
                    _zones(ui, area, mat, plan, (content.numbers or Numbers()).deployment * INCH * scale)
        if plan:
            sides = "Side A defends, and side B attacks."
            column.note(sides if plan.territory else "A roll-off's winner picks a side.")


def _zones(ui: Ui, area: FRect, mat: Mat, plan: Deployment, reach: float) -> None:
    def point(x: float, y: float) -> tuple[float, float]:
        return area.x + x * area.w / mat.width, area.y + y * area.h / mat.depth

    if plan.territory:
        x, _ = point(muster.territory_edge(mat, plan), 0)
        ui.line([(x, area.top), (x, area.bottom)], "gold", 1.5, dash=7)
    labels: list[FRect] = []
    pills = []
    for turned, colour in ((False, "gold"), (True, "teal")):
        for group in GROUPS:
            zone, due = plan.zone(group), plan.round_of(group, attacking=turned)
            ax, ay, bx, by = muster.line_on(mat, zone, turned)
            span = FRect(point(ax, ay), (0, 0)).union(FRect(point(bx, by), (0, 0)))
            if zone.to:
                ui.box(span.inflate(2 * reach, 2 * reach), faded(colour, 0.16), faded(colour, 0.7), 0)
            else:
                ui.circle(span.center, reach, faded(colour, 0.16), faded(colour, 0.7), 1.5)
            words = f"{'AB'[turned]}: {group.capitalize()}" + f", round {due}" * (due > 1)
            label = FRect(0, 0, ui.text_width(words, "tag") + 14, 21).move_to(center=span.center)
            places = (label.move(0, rise).clamp(area) for rise in (0, 22, -22, 44, -44))
            labels.append(next((it for it in places if it.collidelist(labels) < 0), label))
            pills.append((words, labels[-1].center, colour))
    for pill in pills:
        ui.pill(*pill)
