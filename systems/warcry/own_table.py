"""A table that players set up themselves: joining pieces, the rules for placing them, and keeping the result."""

import itertools
import json
import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

import shapely

from assets.scenarios import read_scenario
from ecs.errors import BadInput
from ecs.files import write_whole
from maps import TILESETS
from maps.mat import INCH, Mat, Piece, Point, heading, inches, thousandths, under, within
from maps.mat_reader import MOST_PIECES, MOST_PITS, PIT, keep_on, plan_outline
from maps.mat_terrain import Solid, Terrain, separation
from maps.mat_writer import Item, table_mat, tiled_text
from systems.making import copy_tiled_files, file_stem
from systems.warcry.content import bundled
from systems.warcry.rules import muster
from systems.warcry.rules.victory import QUARTERS
from systems.warcry.tileset import tile_ids
from systems.wording import one_line

Rules = Literal["free", "alternative", "fortification"]
SIEGE = "siege"
EDGE, PER_QUARTER, SPACING, NO_MANS_LAND = 4 * INCH, 2, 1500, 4 * INCH
_SNAP, _SNAP_TURN, _SEATED, _OVERLAP = 900, 32, 150, 130
_LAP = 50
"""How far a bridge's end lies on its platform."""


class Fault(NamedTuple):
    words: str
    items: tuple[int, ...] = ()


class End(NamedTuple):
    """One end of a bridge or a sluice, which run along their own x axis."""

    point: Point
    outward: float
    height: int
    tag: str

    def fits(self, solid: Solid) -> bool:
        if self.tag == "channel":
            return solid.platform
        return solid.platform and solid.top == self.height and "bridge" not in solid.tags


def ends_of(item: Item, pieces: Mapping[str, Piece]) -> list[End]:
    ends = []
    for tag in ("bridge", "channel") if item.kind != PIT else ():
        spans = [
            (x, part) for part in pieces[item.kind].parts if tag in part.tags for x, _ in plan_outline(part)
        ]
        for side, pick in ((180, min), (0, max)) if spans else ():
            x, part = pick(spans, key=lambda it: it[0])
            height = part.bottom if side and "platform" not in part.types else part.top
            outward = item.turn + side + 180 * item.flipped
            ends.append(End(item.point(x, 0), outward, thousandths(height), tag))
    return ends


def _berths(end: End, solids: Sequence[Solid]) -> Iterator[tuple[float, tuple[float, float], float]]:
    """For each edge that an end could join: how far off it is, the point on it, and the turn that squares them."""
    for solid in (it for it in solids if end.fits(it) and it.near(*end.point, _SNAP)):
        for (ax, ay, bx, by), (nx, ny, _) in zip(solid.edges, solid.sides, strict=True):
            size = math.hypot(bx - ax, by - ay)
            along = ((end.point[0] - ax) * (bx - ax) + (end.point[1] - ay) * (by - ay)) / size
            margin = min(750, size / 2)
            share, lap = min(max(along, margin), size - margin) / size, _LAP * (end.tag == "bridge")
            point = ax + (bx - ax) * share - nx * lap, ay + (by - ay) * share - ny * lap
            twist = (math.degrees(math.atan2(-ny, -nx)) - end.outward + 180) % 360 - 180
            if abs(twist) <= _SNAP_TURN and (gap := math.dist(point, end.point)) <= _SNAP:
                yield gap, point, round(twist, 1)


def _shifted(item: Item, start: Sequence[float], goal: Sequence[float]) -> Item:
    x, y = (round(item.at[axis] + (goal[axis] - start[axis]) / INCH, 3) for axis in (0, 1))
    return item._replace(at=(x, y))


class Table(NamedTuple):
    bare: Mat = Mat(surface="gnarlwood")
    items: tuple[Item, ...] = ()

    def terrain(self) -> Terrain:
        """Each feature's key is its item's place in the list."""
        return Terrain(table_mat(self.bare, self.items, bundled().pieces))

    def joined(self, item: Item, ground: Terrain) -> Item | None:
        """A held piece, drawn on to the nearest joint: its end to a platform, or its platform to a loose end."""
        pieces = bundled().pieces
        own = [
            (*berth, index)
            for index, end in enumerate(ends_of(item, pieces))
            for berth in _berths(end, ground.platforms)
        ]
        if own:
            _, point, twist, index = min(own)
            item = item._replace(turn=(item.turn + twist) % 360)
            return _shifted(item, ends_of(item, pieces)[index].point, point)
        held = self._replace(items=(item,)).terrain().platforms
        loose = [end for index in range(len(self.items)) for end in self._loose(index, ground)]
        if others := [(*berth, end) for end in loose for berth in _berths(end, held)]:
            _, _, twist, end = min(others)
            item = item._replace(turn=(item.turn - twist) % 360)
            squared = list(_berths(end, self._replace(items=(item,)).terrain().platforms))
            return _shifted(item, min(squared)[1], end.point) if squared else None
        return None

    def refusal(self, item: Item, ground: Terrain) -> str:
        """Why a piece cannot be put there at all."""
        pits = sum(it.kind == PIT for it in self.items)
        if pits >= MOST_PITS if item.kind == PIT else len(self.items) - pits >= MOST_PIECES:
            return "The table is full."
        own = self._replace(items=(item,)).terrain()
        try:
            keep_on(self.bare, [point for shape in (*own.parts, *own.pits) for point in shape.outline])
        except BadInput:
            return "It would be over the edge of the mat."
        clashes = (other for solid in own.parts for other in ground.parts if _clash(solid, other))
        return next((f"The {other.name} is in the way." for other in clashes), "")

    def faults(self, rules: Rules, ground: Terrain) -> list[Fault]:
        found = [
            Fault(f"A {self._name(index)} needs a platform {inches(end.height)} up at its end.", (index,))
            for index in range(len(self.items))
            for end in [it for it in self._loose(index, ground) if it.tag == "bridge"][:1]
        ]
        if rules == "alternative":
            found += self._alternative(ground)
        elif rules == "fortification":
            found += self._fortification(ground)
        return found

    def keep(self, title: str, rules: Rules, special_rules: bool, folder: Path) -> Path:
        """Write the map, and a scenario that plays it, which is returned."""
        board, scenario = files_for(title, folder)
        title = one_line(title)
        text = tiled_text(title, self.bare, self.items, bundled().pieces, tile_ids(TILESETS), "tilesets")
        setup = {"map": board.name, "victory": "ley-lines", "special_rules": special_rules}
        setup |= {"deployment": SIEGE} if rules == "fortification" else {}
        head = {"game": "warcry", "title": title, "blurb": "A table of your own."}
        first, second = (
            "".join(f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in it.items())
            for it in (head, setup)
        )
        try:
            copy_tiled_files(folder, "warcry")
            write_whole(board, text.encode())
            write_whole(scenario, f"{first}\n[setup]\n{second}".encode())
        except OSError as error:
            raise BadInput(f"cannot be written to: {error.strerror}", folder) from error
        return scenario

    def _name(self, index: int) -> str:
        return bundled().pieces[self.items[index].kind].name

    def _loose(self, index: int, ground: Terrain) -> Iterator[End]:
        for end in ends_of(self.items[index], bundled().pieces):
            others = (it for it in ground.platforms if it.feature != str(index) and end.fits(it))
            if not any(it.near(*end.point, _SEATED) and it.distance(*end.point) <= _SEATED for it in others):
                yield end

    def _alternative(self, ground: Terrain) -> Iterator[Fault]:
        mat = self.bare
        for index, parts in _by_item(ground).items():
            feet = [point for part in parts if not part.bottom for point in part.outline]
            if any(under(min(x, y, mat.width - x, mat.depth - y), EDGE) for x, y in feet):
                yield Fault(
                    f"A {self._name(index)} touches the floor within {inches(EDGE)} of an edge.", (index,)
                )
        centres = (it.point(0, 0) for it in self.items if it.kind != PIT)
        counts = Counter((2 * x > mat.width) + 2 * (2 * y > mat.depth) for x, y in centres)
        for quarter, name in enumerate(QUARTERS):
            if counts[quarter] < PER_QUARTER:
                yield Fault(
                    f"The {name} quarter has {counts[quarter]} of the {PER_QUARTER} features that it needs."
                )

    def _fortification(self, ground: Terrain) -> Iterator[Fault]:
        line, features = territory(self.bare), _by_item(ground)
        for index, parts in features.items():
            left, right = min(it.box[0] for it in parts), max(it.box[2] for it in parts)
            if not within(right, line) and within(left, line + NO_MANS_LAND):
                words = (
                    f"A {self._name(index)} must be in the territory, or over {inches(NO_MANS_LAND)} from it."
                )
                yield Fault(words, (index,))
        upright = {
            index: [it for it in parts if "portable" not in it.tags]
            for index, parts in features.items()
            if not any("bridge" in it.tags for it in parts)
        }
        for (a, first), (b, second) in itertools.combinations(upright.items(), 2):
            if any(
                _boxes_meet(p, q, SPACING) and within(separation(p, q), SPACING)
                for p in first
                for q in second
            ):
                yield Fault(f"A {self._name(a)} is within {inches(SPACING)} of a {self._name(b)}.", (a, b))


def territory(mat: Mat) -> int:
    return muster.territory_edge(mat, bundled().deployments[SIEGE])


def files_for(title: str, folder: Path) -> tuple[Path, Path]:
    stem = file_stem(title)
    return folder / f"{stem}.tmx", folder / f"{stem}.toml"


def terms_of(board: Path, title: str) -> tuple[str, Rules, bool] | None:
    """If a map was kept under a title: that, its scenario's terrain rules, and whether bridges have theirs."""
    try:
        kept, scenario = files_for(title, board.parent)
        setup = read_scenario(scenario).setup if kept == board else {}
    except BadInput:
        return None
    if setup.get("map") != board.name:
        return None
    rules: Rules = "fortification" if setup.get("deployment") == SIEGE else "free"
    return title, rules, setup.get("special_rules") is not False


def new_item(kind: str) -> Item:
    """A pit starts as a lopsided pool, which Tiled can reshape."""
    turns = range(0, 360, 20) if kind == PIT else ()
    swell = ((heading(turn), 1 + 0.12 * heading(3 * turn + 40)[1]) for turn in turns)
    return Item(kind, (0, 0), corners=tuple((2.3 * x * size, 1.4 * y * size) for (x, y), size in swell))


def _by_item(ground: Terrain) -> dict[int, list[Solid]]:
    return {int(key): list(parts) for key, parts in itertools.groupby(ground.parts, lambda it: it.feature)}


def _boxes_meet(a: Solid, b: Solid, gap: int) -> bool:
    return all(
        a.box[axis] - gap <= b.box[axis + 2] and b.box[axis] - gap <= a.box[axis + 2] for axis in (0, 1)
    )


def _clash(a: Solid, b: Solid) -> bool:
    """Pieces may graze each other, and foliage may mingle."""
    foliage = any("unscalable" in it.types and it.bottom for it in (a, b))
    if foliage or a.top <= b.bottom or b.top <= a.bottom or not _boxes_meet(a, b, 0):
        return False
    return not shapely.Polygon(a.outline).intersection(shapely.Polygon(b.outline)).buffer(-_OVERLAP).is_empty
