"""The Gnarlwood's layouts, tables that players set up, and the terrain in the window."""

import re
import tomllib

import pytest

from assets import ROOT
from ecs.home import home
from maps import map_path
from maps.mat import Mat
from maps.mat_paths import Build, Space
from maps.mat_reach import Reach
from maps.mat_reader import read_mat
from maps.mat_writer import Item, items_of
from maps.tiled import read_map
from support.gnarlwood import CROSSING, among, own_fighter, triple
from support.warcry import PROVEN, blue, red, spot
from systems.terminal.games import CATALOG
from systems.warcry.content import bundled
from systems.warcry.own_table import Table, new_item
from systems.warcry.rules import field
from systems.window.driver import Driver

PIECES = bundled().pieces
LAYOUTS = ["gnarlwood", *(f"gnarlwood-{it}" for it in ("refuge", "engine", "mawpit", "siege"))]


def table(*items):
    return Table(items=tuple(Item(kind, (x, y), *more) for kind, x, y, *more in items))


def layout(name):
    bare, items = items_of(read_map(map_path(f"warcry/{name}")), PIECES)
    return Table(bare, tuple(items))


def faults(it, rules):
    return [fault.words for fault in it.faults(rules, it.terrain())]


def test_the_layouts_use_every_piece_and_are_sound():
    used = {item.kind for name in LAYOUTS for item in layout(name).items}
    assert used == set(tomllib.loads((ROOT / "warcry" / "gnarlwood.toml").read_text("utf-8"))["pieces"])
    for name in LAYOUTS:
        whole = layout(name)
        assert not faults(whole, "fortification" if name.endswith("siege") else "free")
        for index, item in enumerate(whole.items):
            earlier = whole._replace(items=whole.items[:index])
            assert earlier.refusal(item, earlier.terrain()) == ""


@pytest.mark.parametrize(
    "kind", [key for key, it in PIECES.items() if "gnarlwood" in "".join(it.rules) and "bridge" not in key]
)
def test_every_platform_can_be_climbed_to(kind):
    ground = Table(Mat(12_000, 12_000), (Item(kind, (6, 6), 20),)).terrain()
    reach = Reach(Space(ground, Build(630, 1700)), (700, 11_000, 0), 30_000, shun=())
    for platform in ground.platforms:
        assert reach.route((*platform.centre, platform.top)), platform.name


def test_alternative_terrain_needs_two_features_a_quarter_and_clear_edges():
    posts = [("shattered-post", x, y) for x in (5, 12, 18, 25) for y in (5, 17)]
    assert not faults(table(*posts), "alternative")
    assert faults(table(*posts[1:]), "alternative") == [
        "The north-west quarter has 1 of the 2 features that it needs."
    ]
    (fault,) = faults(table(("shattered-post", 4.9, 5), *posts[1:]), "alternative")
    assert "within 4″ of an edge" in fault


@pytest.mark.parametrize(
    ("x", "cause"),
    [(10, ""), (10.1, "territory"), (18, "territory"), (18.1, ""), (7.5, "within 1.5″"), (7.6, "")],
)
def test_fortifications_keep_pieces_apart_and_on_their_own_ground(x, cause):
    found = faults(table(("ribcage", 2, 11), ("ribcage", x, 11)), "fortification")
    assert [cause in it for it in found] == [True] * bool(cause)


def test_a_bridge_joins_a_platform_and_a_platform_joins_its_loose_end():
    one = table(("gnarloak", 10, 11))
    bridge = one.joined(Item("rope-bridge", (15.4, 11.8), 15), one.terrain())
    assert (bridge.at[0], bridge.turn) == (15, 0)
    two = one._replace(items=(*one.items, bridge))
    assert "needs a platform 3″ up" in faults(two, "free")[0]
    assert two.joined(Item("watchtower", (19.8, 11)), two.terrain()) is None
    tree = two.joined(Item("gnarloak", (20.5, 11.2), 350), two.terrain())
    assert (tree.at[0], tree.turn) == (pytest.approx(20), 0)
    assert not faults(two._replace(items=(*two.items, tree)), "free")


def test_a_piece_is_refused_off_the_mat_or_in_another():
    one = table(("gnarloak", 10, 11))
    assert "edge of the mat" in one.refusal(Item("ribcage", (1, 11)), one.terrain())
    assert "gnarloak" in one.refusal(Item("ribcage", (10, 9.5)), one.terrain())


def test_a_kept_table_is_the_same_table_when_it_is_played(tmp_path):
    own = table(("hollow-refuge", 6, 11, 105, True), ("pit-dredger", 23, 15, 30), ("ruin", 22, 4))
    own = own._replace(items=(*own.items, new_item("pit")._replace(at=(14, 5), turn=45)))
    scenario = CATALOG.scenario(str(own.keep('Ash & "Oak" <2>', "fortification", False, tmp_path)))
    assert (scenario.title, scenario.setup["deployment"]) == ('Ash & "Oak" <2>', "siege")
    played, planned = field.terrain(CATALOG.start(scenario, 0).world), own.terrain()
    reopened = Table(*items_of(read_map(tmp_path / "ash-oak-2.tmx"), PIECES)).terrain()
    for ground in (played, reopened):
        for a, b in zip((*ground.parts, *ground.pits), (*planned.parts, *planned.pits), strict=True):
            assert a.box == pytest.approx(b.box, abs=2)


def test_the_new_piece_in_the_docs_is_data_only():
    text = (ROOT.parent / "docs" / "gnarlwood.md").read_text("utf-8")
    own = tomllib.loads(re.findall(r"```toml\n(.*?)```", text, re.DOTALL)[0])
    battle = among(
        "horn-stump", blue("a", PROVEN, 15, 11.6, 2), blue("x", PROVEN, reserve=2), content=own, sets=triple()
    )
    assert battle.refusal(("ability", "gnarlwood.sound-the-alarm")) == ""


def test_a_table_is_set_up_and_played_with_the_mouse():
    driver = Driver(CATALOG, size=(1280, 720))
    driver.click("Game: Warcry")
    driver.click("Set up your own table")
    camera = driver.shell.scene.screen.camera
    for piece, at in (("Gnarloak", (10, 11)), ("Rope bridge", (15.4, 11.2))):
        driver.click(piece)
        driver.click_at(camera.to_window(at))
    assert "needs a platform 3″ up" in driver.text
    driver.click_at(camera.to_window((15, 11.2)))
    driver.click("Remove")
    assert "Ready to play" in driver.text
    driver.click("Undo")
    driver.click("Rib platform")
    driver.click("Turn right")
    driver.click_at(camera.to_window((20.9, 11.2)))
    assert not driver.clipped
    driver.click("Save and play")
    assert "Bridge and war-horn rules" in driver.text
    mat = read_mat(home() / "scenarios" / "my-table.tmx", PIECES)
    assert [it.piece for it in mat.features] == ["gnarloak", "rope-bridge", "rib-platform"]


def test_hovering_explains_a_part_and_a_cut_bridge_shows_it():
    fighters = blue("a", "own", 11.2, 11, 3), red("b", PROVEN, 17, 11, 3)
    battle = among(CROSSING, *fighters, dice={"ropes": [[6, 1, 1]]}, **own_fighter())
    driver = Driver(CATALOG, battle.table, size=(1280, 720))
    driver.settle()
    driver.click("Cut the ropes")
    driver.hover_place(spot(14, 11))
    assert all(
        it in driver.text for it in ("Rope bridge, 3″ high. A platform", "It can be cut", "is weakened")
    )
