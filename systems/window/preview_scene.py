"""A map or a scenario while it is being made: drawn again whenever it is saved, with its problems marked."""

from pathlib import Path
from typing import TYPE_CHECKING

from pygame import FRect, Surface

from assets.own_files import Stamp, own_files, stamp_of
from ecs.errors import BadInput
from maps.tiled import Point, TiledMap
from systems.survey import Survey, survey
from systems.window import widgets
from systems.window.camera import Camera
from systems.window.column import Column, scroll
from systems.window.scene import TOP_BAR, Scene, title_bar
from systems.window.theme import faded
from systems.window.tiled_layers import draw_scaled, map_bounds
from systems.window.widgets import Button
from systems.wording import plural
from systems.workshop import Flaw

if TYPE_CHECKING:
    from systems.window.shell import Shell

_MOST_FLAWS = 40


class PreviewScene(Scene):
    keys = (("Enter", "Play it"), ("Wheel, drag, Home", "Zoom, pan and fit"), ("Escape", "Back"))

    def __init__(self, shell: "Shell", path: Path) -> None:
        super().__init__(shell)
        self.path, self.camera = path, Camera()
        self.survey = Survey(path.name, "", None, (), (path,))
        self.tiled: TiledMap | None = None
        """The last map that could be read, which stays up while the file is broken."""
        self._stamps: tuple[Stamp, ...] = ()
        self._doubts: list[str] = []
        self._readings = 0
        self._undrawn = ""
        self._pointed: Flaw | None = None
        self.poll()

    def poll(self) -> bool:
        before = {stamp.path: stamp for stamp in self._stamps_now()}
        if tuple(before.values()) == self._stamps:
            return False
        self.survey = survey(self.shell.catalog, self.path)
        # A file that was saved again during the survey must still count as changed.
        self._stamps = tuple({it.path: before.get(it.path, it) for it in self._stamps_now()}.values())
        self.tiled, self._undrawn = self.survey.tiled or self.tiled, ""
        self._doubts = self.survey.doubts()
        self._readings += 1
        return True

    def _stamps_now(self) -> tuple[Stamp, ...]:
        return *map(stamp_of, self.survey.files), *own_files()

    def draw(self, seconds: float) -> None:
        ui = self.ui
        back = title_bar(ui, f"Preview: {self.survey.title}")
        side = FRect(0, TOP_BAR, min(380, ui.rect.w * 0.38), ui.rect.h - TOP_BAR)
        self._pointed = None
        with scroll(ui, "problems", FRect(18, side.y + 16, side.w - 36, side.h - 92)) as column:
            self._report(column)
        barred = "It cannot be played until its problems are put right." if self.survey.flaws else ""
        play = Button("Play it", hotkey="enter", barred=barred, primary=True)
        if widgets.button(ui, FRect(18, side.bottom - 60, side.w - 36, 42), play).clicked:
            self.shell.set_up(self.shell.catalog.scenario(str(self.path)))
        view = FRect(side.right, side.y, ui.rect.w - side.w, side.h)
        with ui.clip(view):
            self._map(view)
        if back or ui.key("escape"):
            self.shell.back()

    def _report(self, column: Column) -> None:
        flaws = self.survey.flaws
        column.note(self.survey.game)
        column.heading(
            plural(len(flaws), "problem") if flaws else "✓ Ready to play", "red" if flaws else "green"
        )
        for number, flaw in enumerate(flaws[:_MOST_FLAWS], 1):
            self._flaw(column, number, flaw)
        if len(flaws) > _MOST_FLAWS:
            column.note(f"Only the first {_MOST_FLAWS} are shown.")
        for doubt in self._doubts:
            column.note(doubt, "orange")
        if self.tiled is not self.survey.tiled:
            column.note("The map is shown as it was when it could last be read.", "orange")
        column.note(self._undrawn, "orange")
        column.gap()
        names = " or ".join(path.name for path in self.survey.files[:4])
        column.note(f"This page follows your edits: save {names}, and it is checked again.")
        column.note(f"In {self.path.absolute().parent}", "faint")

    def _flaw(self, column: Column, number: int, flaw: Flaw) -> None:
        ui, text = self.ui, flaw.text[:600]
        row = column.take(ui.text_height(text, column.width - 54) + 16)
        touch = ui.touch(row, f"Problem {number}")
        widgets.plate(ui, row, touch)
        ui.pill(str(number), (row.x + 21, row.y + 18), "white", "red")
        ui.paragraph(text, FRect(row.x + 44, row.y + 8, row.w - 54, 0))
        if touch.hovered or touch.focused:
            self._pointed = flaw
        if touch.clicked and flaw.at:
            self.camera.reveal(flaw.at)

    def _map(self, view: FRect) -> None:
        ui, tiled = self.ui, self.tiled
        if tiled is None:
            ui.fill(view, "well")
            ui.label("There is no map to show.", view, "italic", "muted", "centre")
            return
        cell = tiled.layout.tile_width
        self.camera.update(ui, view, FRect(map_bounds(tiled)).inflate(cell, cell), "Map")
        self.camera.show(ui, self._readings, lambda scale: self._picture(tiled, scale))
        radius = max(18, min(46, cell * self.camera.zoom * 0.42))
        marked: dict[Point, list[tuple[int, Flaw]]] = {}
        for number, flaw in enumerate(self.survey.flaws[:_MOST_FLAWS], 1):
            if flaw.at:
                marked.setdefault(flaw.at, []).append((number, flaw))
        for at, here in marked.items():
            x, y = self.camera.to_window(at)
            lit = any(flaw is self._pointed for _, flaw in here)
            ui.circle((x, y), radius, faded("red", 0.3), "white" if lit else "red", 4)
            ui.pill(", ".join(str(number) for number, _ in here), (x, y - radius), "white", "red")
            area = FRect(x - radius, y - radius, 2 * radius, 2 * radius)
            ui.mark(area, f"Mark {here[0][0]}")
            if lit or (view.collidepoint(ui.pointer) and area.collidepoint(ui.pointer)):
                ui.tip("\n".join(flaw.text[:300] for _, flaw in here), area)

    def _picture(self, tiled: TiledMap, scale: float) -> tuple[Surface, Point]:
        try:
            return draw_scaled(tiled, scale)
        except BadInput as error:
            self._undrawn = f"The map cannot be drawn: {error.cause}."
            self.ui.again()
            return Surface((0, 0)), (0, 0)
