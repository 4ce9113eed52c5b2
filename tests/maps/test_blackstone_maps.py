"""The maps that we ship, their tileset, and the checks that users' maps get."""

import functools
import io
import json

import pygame
import pytest
from msgspec.structs import replace

from maps import FOLDER, TILESETS, map_names, map_path
from maps.board import HexBoard, Spot
from maps.hex_reader import HEXSIDES, read_board
from maps.hexes import edge
from maps.tilesets import build
from systems.blackstone.map_check import SPOTS, TERRAINS, problems
from systems.movement import grid_of, spread
from systems.sight import sight_of

NAMES = [name.removeprefix("blackstone/") for name in map_names() if name.startswith("blackstone/")]
WITH_TUNNELS = ["skirmish", "tunnel-gallery", "tunnel-warren", "tunnel-breach"]


@functools.cache
def board(name):
    return read_board(map_path(f"blackstone/{name}"))


def steps_from_start(one):
    return spread(grid_of(one, tunnels=False).beside, one.hexes("maglev") + one.hexes("ambush"))


@pytest.mark.parametrize("name", NAMES)
def test_every_map_is_playable_and_compact(name):
    one = board(name)
    assert problems(one) == []
    assert (one.origin, one.flat, bool(one.title)) == ("house", True, True)
    if name == "tutorial":
        return
    assert len(one.cells) in (range(36, 51) if name == "lair" else range(24, 41))
    assert len(one.hexes("ambush" if "ambush" in name else "maglev")) == 3
    markers, portals = one.spots_of("marker"), one.spots_of("portal")
    assert len(markers) in (2, 3, 4) and len(portals) in (2, 3)
    assert min(steps_from_start(one)[marker.at] for marker in markers) >= (3 if "ambush" in name else 4)


def test_no_two_maps_are_alike():
    assert (
        len({board(name).cells for name in NAMES}) == len({board(name).title for name in NAMES}) == len(NAMES)
    )


@pytest.mark.parametrize("name", WITH_TUNNELS)
def test_a_tunnel_at_least_halves_the_walk(name):
    a, b = (spot.at for spot in board(name).spots_of("entrance"))
    assert grid_of(board(name)).distance(a, b) == 4
    assert grid_of(board(name), tunnels=False).distance(a, b) >= 8


def test_the_skirmish_ambull_meets_the_guardsmen_first():
    one = board("skirmish")
    guardsmen, ambull, _ = (spot.at for spot in sorted(one.spots_of("marker"), key=lambda spot: spot.name))
    assert sight_of(one).look(ambull, guardsmen)
    assert 2 * grid_of(one).distance(ambull, guardsmen) < steps_from_start(one)[ambull]


def test_every_way_to_an_egg_shows_two_markers():
    lair = board("lair")
    assert len(lair.hexes("blocked")) == 3
    graph, markers = grid_of(lair).beside, [spot.at for spot in lair.spots_of("marker")]
    for only in markers:
        others = [marker for marker in markers if marker != only]
        revealing = {at for at in graph if any(sight_of(lair).look(at, marker) for marker in others)}
        unnoticed = spread(graph, lair.hexes("maglev"), revealing)
        assert not any(eggs.at in unnoticed for eggs in lair.spots_of("eggs"))


# A corridor from a maglev chamber to a marker and a portal, with a tunnel board apart from it.
CELLS = {(0, 0): "maglev", (0, 1): "maglev", (1, 0): "maglev"} | {(q, 0): "floor" for q in range(2, 7)}
CELLS |= {(2, 1): "floor", (6, 1): "floor", (2, 4): "tunnel", (3, 4): "tunnel"}
MARKER, PORTAL = Spot("marker", (5, 0), "1"), Spot("portal", (7, -1), door=(6, 0))
MOUTHS = (Spot("entrance", (2, 1), "A"), Spot("entrance", (6, 1), "B"), Spot("tunnel-end", (2, 4), "A"))
END_B = Spot("tunnel-end", (3, 4), "B")


def corridor(cells=(), add=(), without=(), walls=()):
    spots = tuple(spot for spot in (MARKER, PORTAL, *MOUTHS, END_B) if spot not in without)
    return HexBoard(tuple(sorted((CELLS | dict(cells)).items())), tuple(walls), spots=spots + tuple(add))


def test_a_sound_board_has_no_problems():
    assert problems(corridor()) == []


@pytest.mark.parametrize(
    ("faulty", "text", "at"),
    [
        (corridor({(3, 0): "lava"}), '"lava" is not a terrain', (3, 0)),
        (corridor(add=[Spot("chest", (3, 0))]), '"chest" is not a piece', (3, 0)),
        (corridor({(1, 0): "floor"}), "Too few starting hexes", (0, 0)),
        (corridor({(1, 0): "ambush"}), "not both", (1, 0)),
        (corridor({(0, 8): "maglev"}), "cut off from the others", (0, 8)),
        (corridor({(5, 0): "obstructed"}), "Marker 1 must be on a floor hex", (5, 0)),
        (corridor(add=[Spot("marker", (6, 1), "2")]), "shares its hex", (6, 1)),
        (corridor(without=[MARKER]), "no discovery marker", None),
        (corridor(add=[Spot("marker", (4, 0), "3")]), "no marker 2", (4, 0)),
        (corridor(add=[Spot("marker", (4, 0), "1")]), "more than one marker 1", (4, 0)),
        (corridor(add=[Spot("marker", (4, 0), "five")]), "A marker is named", (4, 0)),
        (corridor(add=[Spot("marker", (4, 0), "?")]), "not some of each", (4, 0)),
        (corridor({(9, 9): "floor"}, [Spot("marker", (9, 9), "2")]), "Marker 2 cannot be reached", (9, 9)),
        (corridor({(9, 9): "floor"}), "part of the map cannot be reached", (9, 9)),
        (corridor(walls=[edge((3, 0), (4, 0))]), "Marker 1 is cut off for hostiles", (5, 0)),
        (corridor(without=[PORTAL]), "no portal", None),
        (corridor(add=[Spot("portal", (4, 0))]), "just off the map", (4, 0)),
        (corridor(add=[Spot("portal", (9, 9))]), "does not open", (9, 9)),
        (corridor({(8, -2): "blocked", (8, -1): "blocked", (7, -2): "blocked"}), "no room", (7, -1)),
        (corridor(without=[END_B]), "only one end", (2, 4)),
        (corridor(without=[END_B]), "entrance B has no tunnel end", (6, 1)),
        (corridor(add=[Spot("entrance", (4, 0), "B")]), "more than once", (4, 0)),
        (corridor({(2, 3): "floor"}), "must lie apart", (2, 4)),
        (corridor(add=[Spot("eggs", (4, 0))]), "2 egg clusters, not 1", (4, 0)),
        (corridor(add=[Spot("eggs", (4, 0))]), "4 face-down markers, not 0", None),
        (corridor(add=[Spot("eggs", (4, 0))]), "2 portals", None),
        (corridor(add=[replace(MARKER, name="?")], without=[MARKER]), "can be seen", (5, 0)),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_problem_is_named_and_placed(faulty, text, at):
    assert at in [problem.at for problem in problems(faulty) if text in problem.text]


def test_the_tileset_is_what_its_sources_build():
    assert (TILESETS / "blackstone.tsx").read_text(encoding="utf-8") == build.tileset_text()
    (design,) = (design for design in build.DESIGNS if design.file == "marker-1")
    built = pygame.image.load(io.BytesIO(build.png_of(design)))
    shipped = pygame.image.load(TILESETS / "blackstone" / "marker-1.png")
    assert built.size == shipped.size
    assert pygame.transform.average_color(built) == pytest.approx(
        pygame.transform.average_color(shipped), abs=2
    )


def test_the_tiled_project_has_our_classes():
    project = json.loads((FOLDER / "hexfray.tiled-project").read_text(encoding="utf-8"))
    assert {one["name"] for one in project["propertyTypes"]} >= {*TERRAINS, *SPOTS, *HEXSIDES}
