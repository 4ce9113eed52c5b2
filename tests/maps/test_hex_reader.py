"""From Tiled's tiles and objects to a board."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from ecs.errors import BadInput
from maps import TILESETS, map_path
from maps.board import Spot
from maps.hex_reader import read_board
from maps.mat_reader import read_mat
from maps.tiled import read_tileset
from systems.warcry.content import bundled

SAMPLES = Path(__file__).parent / "samples"
SAME = (
    "bom",
    "class_",
    "collection",
    "crlf",
    "enc_",
    "flip",
    "group.",
    "group_offset",
    "image_",
    "infinite.",
)
SAME += ("json_csv", "json_zlib", "layer_", "odd_", "offset_", "old_", "prop_", "rot", "tile")
FLIP_X, FLIP_Y, TURN_60, TURN_120 = 1 << 31, 1 << 30, 1 << 29, 1 << 28
CENTRE, NORTH, NORTH_EAST, SOUTH_EAST, SOUTH, NORTH_WEST = (1, 1), (1, 0), (2, 0), (2, 1), (1, 2), (0, 1)
FLOWER = [0, 1, 0, 1, 1, 1, 1, 1, 1]


@pytest.fixture(scope="module")
def gids():
    return {tile.picture.image.stem: tile.id + 1 for tile in read_tileset(TILESETS / "blackstone.tsx")}


@pytest.fixture
def flower(tmp_path):
    """Seven floor hexes, with one more tile on the middle one or on an empty corner of the canvas."""

    def read(gid=0, index=4, settings="", more=""):
        top = [gid * (i == index) for i in range(9)]
        (tmp_path / "flower.tmx").write_text(
            f"""
            <map orientation="hexagonal" width="3" height="3" tilewidth="312" tileheight="270"
                 hexsidelength="156" staggeraxis="x" staggerindex="odd">
            <tileset firstgid="1" source="blackstone.tsx"/>
            <layer><data encoding="csv">{str(FLOWER)[1:-1]}</data></layer>
            <layer {settings}><data encoding="csv">{str(top)[1:-1]}</data></layer>{more}</map>""",
            "utf-8",
        )
        return read_board(tmp_path / "flower.tmx")

    return read


def test_the_plain_sample_reads_as_drawn():
    board = read_board(SAMPLES / "enc_csv.tmx")
    assert (len(board.cells), board.flat, board.title, board.origin) == (41, False, "Test valley", "house")
    assert [board.terrain[q, 0] for q in (2, 3, 4)] == ["water", "forest", "plain"]
    assert board.spots_of("objective") == (Spot("objective", (2, 2), "Town"),)


def test_every_way_of_saving_gives_the_same_board():
    paths = [path for path in SAMPLES.glob("*.tm[xj]") if path.name.startswith(SAME)]
    plain = read_board(SAMPLES / "enc_csv.tmx")
    assert len(paths) > 50
    assert [path.name for path in paths if read_board(path) != plain] == []


@pytest.mark.parametrize("name", ["infinite_negative.tmx", "infinite_zlib.tmx", "json_infinite.tmj"])
def test_where_a_board_lies_on_the_canvas_does_not_matter(name):
    moved, other = read_board(SAMPLES / name), read_board(SAMPLES / "stagger_y_even.tmx")
    assert min(q for q, _ in moved.terrain) == min(r for _, r in moved.terrain) == 0
    assert sorted(moved.terrain.values()) == sorted(other.terrain.values())


@pytest.mark.parametrize(
    ("flags", "beside"),
    [
        (0, {NORTH, NORTH_EAST}),
        (TURN_60, {NORTH_EAST, SOUTH_EAST}),
        (TURN_120, {SOUTH_EAST, SOUTH}),
        (FLIP_X, {NORTH, NORTH_WEST}),
        (FLIP_Y, {SOUTH, SOUTH_EAST}),
        (FLIP_X | TURN_120, {SOUTH_EAST, NORTH_EAST}),
    ],
)
def test_hexsides_follow_their_tile_as_it_is_flipped_and_turned(flower, gids, flags, beside):
    board = flower(gids["wall-n-ne"] | flags)
    assert {frozenset(side) for side in board.walls} == {frozenset((CENTRE, at)) for at in beside}


def test_a_hexside_on_the_edge_of_the_board_means_nothing(flower, gids):
    assert flower(gids["cover-n"], index=1).cover == ()


def test_the_top_tile_is_the_terrain_even_on_a_hidden_layer(flower, gids):
    assert flower(gids["rubble"], settings='visible="0"').hexes("blocked") == (CENTRE,)


def test_a_dragged_layer_counts_where_it_is_seen(flower, gids):
    assert flower(gids["marker-2"], settings='offsety="-260"').spots == (Spot("marker", NORTH, "2"),)


def test_a_portal_opens_on_to_the_hex_that_it_faces(flower, gids):
    assert flower(gids["portal"], index=0).spots == (Spot("portal", (0, 0), door=NORTH_WEST),)
    south_east = gids["portal"] | FLIP_X | FLIP_Y | TURN_120
    assert flower(south_east, index=0).spots == (Spot("portal", (0, 0), door=NORTH),)


def test_objects_are_spots_whatever_their_letter_case(flower, gids):
    objects = f"""<objectgroup><object class=" Entrance" name="a " x="400" y="500"><point/></object>
        <object gid="{gids["marker-3"]}" x="390" y="270" width="100" height="90"/>
        <object name="a note" x="5" y="5"/></objectgroup>"""
    assert flower(more=objects).spots == (Spot("entrance", CENTRE, "A"), Spot("marker", NORTH, "3"))


@pytest.mark.parametrize(
    ("name", "changes", "cause"),
    [
        ("ortho_shapes.tmx", (), "must be a hexagonal map"),
        ("infinite_empty_layer.tmx", (), "no hexes"),
        ("enc_csv.tmx", ('type="forest"', 'type="wall"'), 'needs a property "sides"'),
        ("enc_csv.tmx", ('type="road"', 'type="wall"'), "painted with the wall tiles"),
        ("enc_csv.tmx", ('name="held" type="bool" value="false"', 'name="door" value="N"'), 'no side "N"'),
        ("enc_csv.tmx", ('name="title"', 'name="Origin"'), "origin must be one of"),
    ],
)
def test_a_map_that_is_no_board_is_refused(edited, name, changes, cause):
    with pytest.raises(BadInput, match=cause):
        read_board(edited(name, *changes))


@pytest.mark.skipif(not shutil.which("tiled"), reason="Tiled is not installed")
@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("blackstone/lair", ["tmx"]),
        ("blackstone/tunnel-breach", ["json", "--embed-tilesets"]),
        ("underworlds/wyrmgrave", ["json"]),
        ("warcry/delve-chasm", ["json", "--embed-tilesets"]),
    ],
)
def test_saving_our_map_with_tiled_changes_nothing(tmp_path, name, options):
    source, saved = map_path(name), tmp_path / "saved.map"
    (settings := tmp_path / "mapeditor.org").mkdir()
    (settings / "tiled.conf").write_text("[Install]\nCheckForUpdates=false\nDisplayNews=false\n", "utf-8")
    folders = {f"XDG_{what}_HOME": str(tmp_path) for what in ("CONFIG", "DATA")}
    subprocess.run(
        ["tiled", *options[1:], "--export-map", options[0], source, saved],
        env=os.environ | folders | {"QT_QPA_PLATFORM": "offscreen"},
        check=True,
        capture_output=True,
        timeout=60,
    )
    if name.startswith("warcry/"):
        assert read_mat(saved, bundled().pieces) == read_mat(source, bundled().pieces)
    else:
        assert read_board(saved) == read_board(source)
