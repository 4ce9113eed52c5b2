"""The Tiled reader: what it makes of ordinary files, and how it refuses the rest."""

import random
import re
import subprocess
import sys
from pathlib import Path

import pytest

from ecs.errors import BadInput
from maps import FOLDER, hexes, map_path
from maps.hex_reader import board_of
from maps.mat_reader import read_mat
from maps.tiled import ImageLayer, Layout, limits, read_map
from systems.warcry.content import bundled
from systems.window.tiled_picture import draw_bare

SAMPLES = Path(__file__).parent / "samples"
GROUP = '<objectgroup id="2" name="markers">'


def objects_of(name):
    return {one.id: one for one in read_map(SAMPLES / name).objects}


def flat(points):
    return pytest.approx([part for point in points for part in point], abs=0.01)


@pytest.mark.parametrize("name", ["ortho_shapes.tmx", "json_ortho_shapes.tmj"])
def test_objects_keep_their_shapes_and_turn_about_their_anchors(name):
    found = objects_of(name)
    shapes = ["rectangle", "ellipse", "polygon", "point", "text", "tile", "point"]
    assert [one.shape for one in found.values()] == shapes
    assert flat(found[1].points) == [40, 20, 91.96, 50, 76.96, 75.98, 25, 45.98]
    assert found[2].centre == (180, 35)
    assert found[3].points == ((200, 100), (200, 160), (180, 160))
    assert found[5].text == "North edge"
    assert found[6].points == ((164, 140), (164, 196), (100, 196), (100, 140))
    assert (found[6].kind, found[6].properties) == ("forest", {"cost": 2})
    assert not found[7].visible


def test_a_tilesets_object_alignment_moves_its_objects():
    (tree,) = (one for one in objects_of("ortho_align_center.tmx").values() if one.cell)
    assert tree.points[0] == (86, 84)


@pytest.mark.parametrize("name", ["template.tmx", "json_template.tmj"])
def test_an_object_overrides_its_template(name):
    found = objects_of(name)
    zone, tree = found[4], found[5]
    assert (zone.name, zone.kind, zone.shape, zone.centre) == ("Zone", "zone", "ellipse", (80, 110))
    assert zone.properties == {"vp": 5, "side": "blue"}
    assert (tree.cell.tile.tileset, tree.kind) == ("terrain", "forest")


def test_groups_pass_on_their_offsets_and_visibility(edited):
    groups = '<group name="a" offsetx="1.5" visible="0"><group name="b" offsety="-4" opacity="0.5">'
    tiled = read_map(
        edited("enc_csv.tmx", GROUP, groups + GROUP, "</objectgroup>", "</objectgroup></group></group>")
    )
    layer = tiled.layers[1]
    assert (layer.groups, layer.offset, layer.visible, layer.opacity) == (("a", "b"), (1.5, -4), False, 0.5)
    assert layer.objects[0].points == ((43.5, 60),)


def test_properties_keep_their_types_under_any_name(edited):
    added = """<property name="height" type="float" value="2.5"/><property name="version" value=""/>
        <property name="note">two\nlines</property>
        <property name="ruin" type="class" propertytype="Ruin"><properties>
            <property name="open" type="bool" value="true"/></properties></property>
        <property name="ranks" type="list"><item type="int" value="3"/><item value="x"/></property>"""
    assert read_map(edited("enc_csv.tmx", "<properties>", "<properties>" + added)).properties == {
        "height": 2.5,
        "version": "",
        "note": "two\nlines",
        "ruin": {"open": True},
        "ranks": [3, "x"],
        "title": "Test valley",
        "turns": 8,
    }


def test_a_hidden_image_layer_is_hidden():
    layers = read_map(SAMPLES / "imagelayer_hidden.tmx").layers
    assert [layer.visible for layer in layers if isinstance(layer, ImageLayer)] == [False]


@pytest.mark.parametrize("name", ["enc_csv.tmx", "json_csv.tmj"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_text_reads_the_same_however_an_editor_saved_it(edited, name, encoding):
    path = edited(name, "Test valley", "Vallée")
    clean = read_map(path)
    path.write_bytes(("\n " + path.read_text(encoding="utf-8")).replace("\n", "\r\n").encode(encoding))
    assert read_map(path) == clean
    assert clean.properties["title"] == "Vallée"


def test_our_tileset_is_found_wherever_a_map_is_moved(edited):
    moved = edited(map_path("blackstone/ring"), "../tilesets/", "C:\\Games\\hexfray\\maps\\tilesets\\")
    assert read_map(moved).layers == read_map(map_path("blackstone/ring")).layers


@pytest.mark.parametrize("flat_top", [False, True])
@pytest.mark.parametrize("even", [False, True])
def test_every_stagger_agrees_with_hex_geometry(flat_top, even):
    layout = Layout("hexagonal", 4, 4, *((312, 270) if flat_top else (270, 312)), 156, flat_top, even)
    x0, y0 = layout.centre((0, 0))
    chance = random.Random(1)
    for place in [(column, row) for column in range(-3, 4) for row in range(-3, 4)]:
        x, y = layout.centre(place)
        assert ((x - x0) / 156, (y - y0) / 156) == pytest.approx(
            hexes.centre(layout.axial(place), flat_top), abs=0.01
        )
        assert layout.place_at((x + chance.uniform(-95, 95), y + chance.uniform(-95, 95))) == place


def test_odd_sizes_are_rounded_as_the_saving_version_did(edited):
    assert read_map(SAMPLES / "odd_sizes.tmx").layout.corner((0, 2)) == (0, 46)
    assert read_map(edited("odd_sizes.tmx", "1.8.2", "1.11.0")).layout.corner((0, 2)) == (0, 48)


CAUSES = {
    "empty": "the file is empty",
    "entities_100mb": "entity",
    "entities_1mb": "entity",
    "far_chunks": "spread over 900,007 cells",
    "huge_image_size": "from 0 to 8,192",
    "huge_size": "from 1 to 512",
    "missing_image": 'nope.png" is missing',
    "missing_template": 'nope.tx" is missing',
    "missing_tileset": 'nope.tsx" is missing',
    "nan": 'object "Town": x must be a number',
    "not_a_map": "a tileset, not a map",
    "oversized_data": "need 42 tiles, but there are more",
    "short_data": "need 42 tiles, but there are only 30",
    "truncated": "line 21: the XML is damaged",
    "unknown_gid": "tile number 99",
    "zero_tile_size": "tilewidth must be",
}


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("bad/*")), ids=lambda path: path.stem)
def test_a_faulty_file_is_refused_with_its_cause(path):
    with pytest.raises(BadInput, match=re.escape(CAUSES[path.stem])) as refusal:
        read_map(path)
    assert refusal.value.file == path


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (GROUP, " " * limits.FILE_BYTES + GROUP, "too many bytes"),
        (GROUP, "<a/>" * limits.ELEMENTS + GROUP, "too many elements"),
        (GROUP, "<group>" * 40 + "</group>" * 40 + GROUP, "levels of nesting"),
        (GROUP, "<group/>" * limits.LAYERS + GROUP, "too many layers"),
        (
            GROUP,
            GROUP + f'<object><polygon points="{"0,0 " * 100_001}"/></object>',
            "too many polygon points",
        ),
        ("<properties>", "<properties>" + "<property/>" * limits.PROPERTIES, "too many properties"),
        ('encoding="csv"', 'encoding="base64"', "base64 data is damaged"),
        ("img/pointy.png", "terrain.tsx", "not a PNG"),
        ("img/pointy.png", "img", '"img" is missing'),
        ('"hexagonal"', '"round"', "orientation must be one of"),
    ],
    ids=lambda text: text[-24:],
)
def test_limits_and_slips_are_named(edited, old, new, cause):
    with pytest.raises(BadInput, match=cause):
        read_map(edited("enc_csv.tmx", old, new))


def test_deep_json_is_refused(tmp_path):
    (tmp_path / "deep.tmj").write_text('{"type":"group","layers":[' * 20_000 + "]}" * 20_000, "utf-8")
    with pytest.raises(BadInput, match="nesting"):
        read_map(tmp_path / "deep.tmj")


def test_a_fault_in_a_tileset_names_the_tileset(edited, scratch):
    (scratch / "broken.tsx").write_text("<tileset>", "utf-8")
    with pytest.raises(BadInput, match="XML is damaged") as refusal:
        read_map(edited("tileset_tsx.tmx", "terrain.tsx", "broken.tsx"))
    assert refusal.value.file.name == "broken.tsx"


def test_a_missing_file_and_an_unknown_name_are_refused(tmp_path):
    with pytest.raises(BadInput, match="no such file"):
        read_map(tmp_path / "gone.tmx")
    with pytest.raises(BadInput, match='did you mean "blackstone/lair"'):
        map_path("blackstone/liar")


ODD_VALUES = (
    "",
    "0",
    "1",
    "-1",
    "0.5",
    "7",
    "300",
    "1e99",
    "nan",
    "4294967295",
    "x",
    "..",
    "é<",
    "1,2",
    "class",
)
ODD_JSON = ("null", "[]", "{}", "[[]]", "[{}]", "true", "-1", "0", "1e999", "2.5", '"x"', '"\\u0000\\ud800"')


def mutated(text, chance):
    for _ in range(chance.randint(1, 2)):
        if chance.random() < 0.2:
            lines = text.split("\n")
            lines[chance.randrange(len(lines))] = chance.choice(["", *lines])
            text = "\n".join(lines)
        elif found := list(re.finditer(r'(?<=":)\s*("[^"]*"|[\w.]+|\[[^][]*\])', text)):
            one = chance.choice(found)
            text = text[: one.start()] + chance.choice(ODD_JSON) + text[one.end() :]
        elif found := list(re.finditer(r'\w+="([^"]*)"', text)):
            one = chance.choice(found)
            new = (
                one[0].replace(f'"{one[1]}"', f'"{chance.choice(ODD_VALUES)}"')
                if chance.random() < 0.8
                else ""
            )
            text = text[: one.start()] + new + text[one.end() :]
    return text


def test_damaged_maps_are_read_or_refused_but_never_crash(scratch):
    chance, rounds = random.Random(8), 100
    sources = sorted(SAMPLES.glob("*.tm[xj]"))
    refused = 0
    for _ in range(rounds):
        path = scratch / "fuzzed.map"
        path.write_text(mutated(chance.choice(sources).read_text(encoding="utf-8"), chance), encoding="utf-8")
        try:
            draw_bare(path)
            board_of(read_map(path))
        except BadInput as refusal:
            assert refusal.file is not None
            refused += 1
    assert rounds / 5 < refused < rounds * 4 / 5


def test_damaged_mats_are_read_or_refused_but_never_crash(tmp_path):
    chance, path, outcomes = random.Random(8), tmp_path / "fuzzed.tmx", set()
    sources = sorted(FOLDER.glob("warcry/*.tmx"))
    for _ in range(40):
        text = chance.choice(sources).read_text(encoding="utf-8").replace("../", f"{FOLDER.as_posix()}/")
        path.write_text(mutated(text, chance), encoding="utf-8")
        try:
            read_mat(path, bundled().pieces)
            outcomes.add("read")
        except BadInput as refusal:
            assert refusal.file is not None
            outcomes.add("refused")
    assert outcomes == {"read", "refused"}


def test_importing_the_readers_loads_neither_pytmx_nor_pygame():
    code = "import sys, maps.hex_reader; sys.exit('pytmx' in sys.modules or 'pygame' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=FOLDER.parent).returncode == 0
