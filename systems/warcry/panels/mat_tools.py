"""The strip beside the mat: the level to point at, the ruler, the camera, and what is under the pointer."""

from typing import TYPE_CHECKING

from pygame import FRect

from maps.mat import Spot, inches
from maps.mat_paths import SKY
from maps.mat_terrain import Solid, Terrain
from systems.window import widgets
from systems.window.context import Context
from systems.window.stills import Stills
from systems.window.ui import Ui
from systems.window.widgets import Button
from systems.wording import capitalised

if TYPE_CHECKING:
    from systems.warcry.panels.mat_view import MatView

_HEIGHT = 34


class MatTools:
    def __init__(self, board: "MatView", terrain: Terrain) -> None:
        self._board, self._terrain = board, terrain
        decks = terrain.platforms
        covered = {a.top for a in decks for b in decks if b.top > a.top and b.holds(*a.centre)}
        self.ceilings = [SKY, *sorted(covered, reverse=True), 0]
        self._stills = Stills()
        self._strip, self._places = FRect(), list[FRect]()

    def take_from(self, ctx: Context, rect: FRect) -> FRect:
        """Returns what is left for the mat. A short window has width to spare, so there the buttons stand upright."""
        tall = max(1, int(rect.h - 1) // 32) if ctx.cramped else 1
        self._places = [
            FRect(rect.x + 6 + 92 * (it // tall), rect.y + 5 + 32 * (it % tall), 88, 28)
            for it in range(len(self.ceilings) + 2)
        ]
        x, y = (self._places[-1].right + 2 - rect.x, 0) if ctx.cramped else (0, _HEIGHT)
        self._strip = FRect(rect.topleft, (x or rect.w, y or rect.h))
        return FRect(rect.x + x, rect.y + y, max(1, rect.w - x), max(1, rect.h - y))

    def draw(self, ui: Ui) -> None:
        board, last = self._board, self._places[-1]
        self._stills.begin(ui, (board.ceiling, board.measuring, board.camera.following), moment=True)
        self._stills.show(ui, "tools", self._strip, lambda: self._buttons(ui))
        room = FRect(last.right + 12, last.y, self._strip.right - last.right - 20, last.h)
        if board.camera.outdated:
            view = board.camera.view
            ui.pill("Redrawing the mat…", (view.centerx, view.y + 16), "gold", "gold")
        if board.hover:
            words = _place_text(self._terrain, board.hover, board.solid_at(self._terrain))
            if ui.text_width(words, "small") < room.w:
                ui.label(words, room, "small", "muted", "right")

    def _buttons(self, ui: Ui) -> None:
        board, ceilings, places = self._board, self.ceilings, self._places
        if ui.key("l"):
            board.ceiling = ceilings[(ceilings.index(board.ceiling) + 1) % len(ceilings)]
            ui.again()
        ui.fill(self._strip, "well")
        for ceiling, place in zip(ceilings, places, strict=False):
            label = "On top" if ceiling == SKY else f"At {inches(ceiling)}" if ceiling else "Beneath"
            tip = (
                "Point at platforms"
                if ceiling == SKY
                else "See through platforms, and point at what is under them"
            )
            spec = Button(label, selected=ceiling == board.ceiling, tip=f"{tip} (L)")
            if widgets.button(ui, place, spec).clicked:
                board.ceiling = ceiling
                ui.again()
        ruler = Button(
            "Ruler", hotkey="m", selected=board.measuring, tip="Measure between fighters or points"
        )
        if widgets.button(ui, places[-2], ruler).clicked or (board.measuring and ui.key("escape")):
            board.toggle_ruler()
            ui.again()
        close = Button(
            "Follow", hotkey="f", selected=board.camera.following, tip="Zoom in on whoever is acting"
        )
        if widgets.button(ui, places[-1], close).clicked:
            board.camera.toggle()
            ui.again()


def _place_text(terrain: Terrain, spot: Spot, solid: Solid | None) -> str:
    if solid:
        kinds = ", ".join(it for it in solid.part.types if it != "hoist")
        return f"{capitalised(solid.name)} · {inches(solid.top)} high · {kinds}"
    return "Molten pit" if any(pit.holds(*spot[:2]) for pit in terrain.pits) else "The floor"
