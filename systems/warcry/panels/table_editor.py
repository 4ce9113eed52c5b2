"""Set up your own table: pick a piece, turn it, and click the mat."""

from collections.abc import Callable
from pathlib import Path

import resvg_py
from msgspec.structs import replace
from pygame import FRect, Surface

from ecs.errors import BadInput
from ecs.home import home
from maps import map_names, map_path, mat_art
from maps.mat import INCH, Mat, Part, Point, bounds
from maps.mat_reader import PIT
from maps.mat_writer import Item, items_of, table_mat
from maps.tiled import read_map
from systems.warcry import own_table
from systems.warcry.content import bundled, shipped
from systems.warcry.own_table import Fault, Rules, Table
from systems.warcry.panels import picture, terrain_notes
from systems.warcry.panels.mat_view import crosshair
from systems.window import widgets
from systems.window.camera import Camera
from systems.window.column import Column, scroll
from systems.window.dialogs import Dialog
from systems.window.panels import Screen
from systems.window.surfaces import kept, loaded
from systems.window.theme import Colour, faded
from systems.window.ui import Touch, Ui
from systems.window.widgets import Button
from systems.wording import capitalised
from systems.workshop import is_map_file, is_roster_json

_RULES: tuple[tuple[Rules, str], ...] = (
    ("free", "Free"),
    ("alternative", "Alternative"),
    ("fortification", "Siege"),
)
_BRIEFS = {
    "free": "Put pieces wherever they fit.",
    "alternative": "The alternative terrain rules: two or more features in each quarter, and nothing on the floor"
    " within 4″ of an edge.",
    "fortification": "The fortification rules: the defender puts about eight features in its territory, and the"
    " attacker about four, over 4″ from it. All but bridges are over 1½″ apart.",
}
_SURFACES = (("gnarlwood", "Gnarlwood"), ("delve", "Delve"))
_ARROWS = {"left": (-0.25, 0), "right": (0.25, 0), "up": (0, -0.25), "down": (0, 0.25)}
_ONE_ROW = 720
"""The width that the tools need to stand in one row."""
_TURN = 15
_MOST_FAULTS = 8


def _parts(item: Item) -> tuple[Part, ...]:
    return table_mat(Mat(), [item._replace(at=(0, 0))], bundled().pieces).features[0].parts


@kept
def _art(parts: tuple[Part, ...], box: tuple[int, int, int, int], scale: float) -> Surface:
    png = resvg_py.svg_to_bytes(svg_string=mat_art.picture(parts, box, scale), skip_system_fonts=True)
    return loaded(bytes(png))


def _name(kind: str) -> str:
    name = "molten pit" if kind == PIT else bundled().pieces[kind].name
    return capitalised(name)


class TableEditor(Screen):
    def __init__(self) -> None:
        self.camera, self.table = Camera(), Table()
        self.ground = self.table.terrain()
        self.faults: list[Fault] = []
        self.history: list[Table] = []
        self.held: Item | None = None
        self.lifted = False
        """What is held came off the mat, and the last entry of `history` still has it."""
        self.rules: Rules = "free"
        self.special_rules, self.title = True, "My table"
        self.saved: Path | None = None
        """The scenario that Save may replace without asking."""
        self._on_file = self.table
        self._cursor: tuple[float, float] = 15, 11
        self._palette: dict[str, tuple[Part, ...]] = {}

    def draw(self, ui: Ui, rect: FRect) -> None:
        side = min(290, rect.w * 0.24)
        with scroll(ui, "pieces", FRect(rect.x + 12, rect.y + 10, side - 28, rect.h - 20)) as column:
            self._pieces(column)
        rows = 1 if rect.w - 2 * side >= _ONE_ROW else 2
        bar = FRect(0, 0, rect.w - 2 * side, 14 + 64 * rows).move_to(midbottom=rect.midbottom)
        self._mat(ui, FRect(bar.x, rect.y, bar.w, rect.h - bar.h))
        self._tools(Column(ui, bar.inflate(-12, -12)), rows)
        with scroll(
            ui, "table", FRect(rect.right - side + 12, rect.y + 10, side - 28, rect.h - 20)
        ) as column:
            self._settings(column)

    def dropped(self, ui: Ui, path: Path) -> bool:
        if ours := is_map_file(path) and not is_roster_json(path):
            self._open(path)
        return ours

    def leave(self, ui: Ui, go: Callable[[], None]) -> None:
        self._hold(None)
        if self.table.items and self.table != self._on_file:
            words = "This table is not saved. It stays here only until you quit."
            ui.open(Dialog("Unsaved changes", words, [("Keep editing", None), ("Leave", go)]))
        else:
            go()

    def _show(self, table: Table) -> None:
        self.table, self.ground = table, table.terrain()
        self.faults = table.faults(self.rules, self.ground)

    def _change(self, table: Table) -> None:
        self.history.append(self.table)
        self._show(table)

    def _undo(self) -> None:
        self.held, self.lifted = None, False
        self._show(self.history.pop())

    def _hold(self, item: Item | None) -> None:
        """A piece that was lifted from the mat goes back first."""
        if self.lifted:
            self._undo()
        self.held = item

    def _open(self, path: Path) -> None:
        tiled = read_map(path)
        bare, items = items_of(tiled, bundled().pieces)
        surface = bare.surface if bare.surface in dict(_SURFACES) else Mat().surface
        self._hold(None)
        if terms := own_table.terms_of(path, tiled.text("title")):
            self.title, self.rules, self.special_rules = terms
        self._change(Table(replace(bare, surface=surface), tuple(items)))
        self.saved, self._on_file = None, self.table

    def _pieces(self, column: Column) -> None:
        ui, pieces = column.ui, bundled().pieces
        column.heading("Pieces")
        kinds = [
            *sorted(pieces, key=lambda it: not any("gnarlwood." in rule for rule in pieces[it].rules)),
            PIT,
        ]
        across = max(1, int(column.width // 120))
        for kind, cell in zip(
            kinds, column.grid(len(kinds), (column.width + 6) / across - 6.1, 84), strict=True
        ):
            touch = ui.touch(cell, _name(kind))
            widgets.plate(ui, cell, touch, selected=self.held is not None and self.held.kind == kind)
            centre = cell.centerx, cell.y + 33
            if kind == PIT:
                ui.polygon(
                    [(centre[0] + 16 * x, centre[1] + 16 * y) for x, y in own_table.new_item(PIT).corners],
                    "orange",
                )
            elif ui.shows(cell):
                parts = self._palette.get(kind) or self._palette.setdefault(kind, _parts(Item(kind, (0, 0))))
                left, top, right, bottom = box = bounds(point for part in parts for point in part.outline)
                scale = min(20, (cell.w - 12) * INCH / (right - left), 56 * INCH / (bottom - top))
                ui.stamp(_art(parts, box, round(scale * ui.scale, 1)), centre)
            ui.label(
                _name(kind), FRect(cell.x + 3, cell.bottom - 22, cell.w - 6, 19), "tiny", "text", "centre"
            )
            if touch.hovered:
                ui.tip(pieces[kind].text if kind != PIT else "With one, the Delve's pit rules apply.", cell)
            if touch.clicked:
                self._hold(own_table.new_item(kind))
                if ui.inputs.by_keyboard:
                    ui.focus_on("Board")
                ui.again()

    def _mat(self, ui: Ui, view: FRect) -> None:
        camera, ground = self.camera, self.ground
        touch = camera.update(ui, view, FRect(0, 0, ground.mat.width / INCH, ground.mat.depth / INCH))
        at = self._pointed(ui, touch)
        with ui.clip(view):
            camera.show(ui, ground, lambda scale: (picture.paint(ground, scale, (), 100 * INCH), (0, 0)))
            self._guides(ui)
            for index in {index for fault in self.faults for index in fault.items}:
                self._outline(ui, self.table.items[index], "red")
            if touch.hovered and not ui.inputs.dragging:
                if self.held:
                    self._carry(ui, touch, self.held._replace(at=at))
                else:
                    self._browse(ui, touch, at)

    def _pointed(self, ui: Ui, touch: Touch) -> tuple[float, float]:
        if not (touch.focused and ui.inputs.by_keyboard):
            x, y = self.camera.to_board(ui.pointer)
            return round(x, 1), round(y, 1)
        for key, (dx, dy) in _ARROWS.items():
            if ui.key(key):
                self._cursor = self._cursor[0] + dx, self._cursor[1] + dy
        crosshair(ui, self.camera.to_window(self._cursor))
        return self._cursor

    def _window(self, point: Point) -> tuple[float, float]:
        return self.camera.to_window((point[0] / INCH, point[1] / INCH))

    def _guides(self, ui: Ui) -> None:
        width, depth, edge = self.table.bare.width, self.table.bare.depth, own_table.EDGE
        lines: list[list[Point]] = []
        if self.rules == "alternative":
            lines += [[(width // 2, 0), (width // 2, depth)], [(0, depth // 2), (width, depth // 2)]]
            lines.append(
                [
                    (edge, edge),
                    (width - edge, edge),
                    (width - edge, depth - edge),
                    (edge, depth - edge),
                    (edge, edge),
                ]
            )
        elif self.rules == "fortification":
            near = own_table.territory(self.table.bare)
            far = near + own_table.NO_MANS_LAND
            lines += [[(x, 0), (x, depth)] for x in (near, far)]
            for words, x in (("Defender's territory", near // 2), ("Attacker's pieces", (far + width) // 2)):
                ui.pill(words, self._window((x, 500)), "gold")
        for points in lines:
            ui.line([self._window(point) for point in points], "gold", 1.5, dash=8)

    def _outline(self, ui: Ui, item: Item, colour: Colour) -> None:
        mat = table_mat(self.table.bare, [item], bundled().pieces)
        parts = (
            part
            for it in mat.features
            for part in it.parts
            if not (part.bottom and "unscalable" in part.types)
        )
        for outline in (*mat.pits, *(part.outline for part in parts)):
            ui.line([self._window(point) for point in (*outline, outline[0])], colour, 2)

    def _carry(self, ui: Ui, touch: Touch, item: Item) -> None:
        joined = self.table.joined(item, self.ground)
        item = joined or item
        why, (x, y) = self.table.refusal(item, self.ground), self.camera.to_window(item.at)
        if item.kind == PIT:
            ui.glow((x, y), 2 * self.camera.zoom, faded("orange", 0.8))
        else:
            parts = _parts(item)
            half = max(map(abs, bounds(point for part in parts for point in part.outline)))
            scale = round(self.camera.zoom * ui.scale, 1)
            ui.stamp(_art(parts, (-half, -half, half, half), scale), (x, y), 0.75)
        self._outline(ui, item, "red" if why else "green" if joined else "ivory")
        if why or joined:
            ui.pill(why or "Joined", (x, y - 24), "red" if why else "green")
        if touch.asked:
            self._turn(_TURN)
            ui.again()
        elif touch.clicked and why:
            ui.notify(why)
        elif touch.clicked:
            table = self.table._replace(items=(*self.table.items, item))
            (self._show if self.lifted else self._change)(table)
            self.held, self.lifted = None, False
            ui.again()

    def _browse(self, ui: Ui, touch: Touch, at: tuple[float, float]) -> None:
        x, y, items = round(at[0] * INCH), round(at[1] * INCH), self.table.items
        solids = terrain_notes.parts_at(self.ground, x, y, 100 * INCH)
        pits = [index for index, it in enumerate(items) if it.kind == PIT]
        found = [int(it.feature) for it in solids]
        found += [index for index, pit in zip(pits, self.ground.pits, strict=True) if pit.holds(x, y)]
        if found:
            self._outline(ui, items[index := found[0]], "white")
            terrain_notes.caption(ui, self.camera.view, solids, None)
            if touch.clicked:
                self._change(self.table._replace(items=items[:index] + items[index + 1 :]))
                self.held, self.lifted = items[index], True
                ui.again()

    def _turn(self, degrees: float) -> None:
        if self.held:
            self.held = self.held._replace(turn=(self.held.turn + degrees) % 360)

    def _tools(self, column: Column, rows: int) -> None:
        ui, held = column.ui, self.held
        words = "Pick a piece on the left, or click one on the mat to move it."
        if held:
            words = f"{_name(held.kind)}, turned {held.turn:g}°: click the mat to put it down. A right-click turns it."
        write = ui.label if rows == 1 else ui.paragraph
        write(words, column.take(24 * rows), "strong" if rows == 1 else "entry", "gold")
        idle = "" if held else "No piece is held."
        untiled = held is not None and held.kind != PIT and held.kind not in shipped().pieces
        specs = [
            Button("Turn left", hotkey="q", barred=idle),
            Button("Turn right", hotkey="e", barred=idle),
            Button("Turn 90°", hotkey="r", barred=idle),
            Button("Flip", hotkey="f", barred=idle or "Tiled flips only pieces that have a tile." * untiled),
            Button("Remove", hotkey="x", barred=idle),
            Button("Undo", hotkey="u", barred="" if self.history else "Nothing has been done yet."),
        ]
        cells = [cell for _ in range(rows) for cell in column.cells(len(specs) // rows, widgets.HEIGHT)]
        clicks = [widgets.button(ui, cell, spec).clicked for cell, spec in zip(cells, specs, strict=True)]
        self._turn(_TURN * (clicks[1] - clicks[0]) + 90 * clicks[2])
        if held and clicks[3]:
            self.held = held._replace(flipped=not held.flipped)
        elif held and (clicks[4] or ui.key("delete")):
            self.held, self.lifted = None, False
        elif self.history and (clicks[5] or ui.key("ctrl+z")):
            self._undo()
        elif held and ui.key("escape"):
            self._hold(None)
        if self.held != held or any(clicks):
            ui.again()

    def _settings(self, column: Column) -> None:
        ui, bare = column.ui, self.table.bare
        self.title = column.entry("Name", self.title, limit=60)
        if (surface := column.chooser("Mat", _SURFACES, bare.surface)) != bare.surface:
            self._hold(None)
            self._change(self.table._replace(bare=replace(bare, surface=surface)))
            ui.again()
        if (rules := column.chooser("Terrain rules", _RULES, self.rules)) != self.rules:
            self.rules, self.faults = rules, self.table.faults(rules, self.ground)
            ui.again()
        column.note(_BRIEFS[self.rules])
        self.special_rules = column.toggle("Use the bridge and war-horn rules", self.special_rules)
        barred = (
            "Put the held piece down first."
            if self.lifted
            else "Put right what is listed below." * bool(self.faults)
        )
        if column.button(Button("Save and play", "as a Tiled map", barred=barred, primary=True)):
            self._save(ui, True)
        if column.button(Button("Save", "even if unfinished", barred=barred * self.lifted)):
            self._save(ui, False)
        picked = column.pick([Button("Open a layout"), Button("Clear")], least=100)
        if picked == 0:
            self._offer_layouts(ui)
        elif picked == 1:
            self._hold(None)
            self._change(self.table._replace(items=()))
            self.saved = None
            ui.again()
        column.heading("To put right" if self.faults else "Ready to play", "red" if self.faults else "green")
        for fault in self.faults[:_MOST_FAULTS]:
            column.note(fault.words, "text")
        if len(self.faults) > _MOST_FAULTS:
            column.note(f"and {len(self.faults) - _MOST_FAULTS} more")

    def _offer_layouts(self, ui: Ui) -> None:
        own = sorted(path for folder in ("scenarios", "maps") for path in (home() / folder).glob("*.tmx"))
        paths = [*filter(_is_mat, own), *(map_path(it) for it in map_names() if it.startswith("warcry/"))]

        def content(column: Column) -> None:
            specs = [Button(path.stem.replace("-", " ").capitalize()) for path in paths]
            if (picked := column.pick(specs, least=200)) is not None:
                ui.dialogs.pop()
                self._open(paths[picked])
                ui.again()

        ui.open(Dialog("Open a layout", content, [("Cancel", None)], width=640))

    def _save(self, ui: Ui, play: bool) -> None:
        folder = home() / "scenarios"
        files = own_table.files_for(self.title, folder)

        def write() -> None:
            self.saved = self.table.keep(self.title, self.rules, self.special_rules, folder)
            self._on_file = self.table
            ui.notify(f"Kept as {files[0].name} among your files.")
            self.leads_to = self.saved if play else None

        if files[1] != self.saved and any(path.exists() for path in files):
            words = f"{files[0].name} and {files[1].name} would be replaced."
            ui.open(Dialog("That name is taken", words, [("Cancel", None), ("Replace", write)]))
        else:
            write()


def _is_mat(path: Path) -> bool:
    try:
        return read_map(path).orientation == "orthogonal"
    except BadInput:
        return False
