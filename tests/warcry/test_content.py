"""Warbands, layouts and scenarios: what is bundled is sound, and what is faulty is refused with its cause."""

import subprocess
import sys

import pytest

from assets import ROOT, art_path
from assets.scenarios import Scenario
from ecs import saves
from ecs.errors import BadInput
from maps import TILESETS, map_path
from maps.mat_reader import read_mat
from support.warcry import PROVEN, block, blue, part
from systems.terminal.games import CATALOG
from systems.warcry.content import bundled
from systems.warcry.game import GAME
from systems.warcry.records import Warband
from systems.warcry.rules import delve, field
from systems.warcry.rules.abilities import POWERS
from systems.warcry.rules.reactions import REACTIONS
from systems.warcry.rules.victory import TALLIES
from systems.warcry.tileset import tile_ids
from systems.warcry.warbands import warband_faults

CONTENT = bundled()


def test_every_warband_is_legal_at_a_thousand_points_with_a_portrait_for_each_fighter():
    for warband in CONTENT.warbands.values():
        assert not list(warband_faults(CONTENT, warband))
        assert sum(CONTENT.fighters[key].points for key in warband.fighters) == 1000
    assert all(art_path(f"warcry/portraits/{it.portrait}").is_file() for it in CONTENT.fighters.values())


@pytest.mark.parametrize(
    ("fighters", "cause"),
    [
        (["slaughterborn-greataxe", PROVEN], "has 2 fighters"),
        ([PROVEN] * 3, "must be a Hero"),
        (["slaughterborn-greataxe"] * 4, "4 Heroes"),
        (["slaughterborn-greataxe", *["fury"] * 4], "4 thralls"),
        (["slaughterborn-greataxe", PROVEN, "broodkin"], "another faction"),
        (["slaughterborn-greataxe", *[PROVEN] * 8], "1100 points"),
    ],
)
def test_warbands_have_limits(fighters, cause):
    (fault,) = warband_faults(CONTENT, Warband("Mine", "darkoath-savagers", tuple(fighters)))
    assert cause in fault


def test_every_card_has_its_rule():
    assert {
        key for key, it in CONTENT.abilities.items() if it.cost != "trait"
    } <= POWERS.keys() | REACTIONS.keys()
    assert {f"warcry.{key}" for key in CONTENT.victories} == TALLIES.keys()


def test_every_piece_has_a_tile():
    text = (TILESETS / "warcry.tsx").read_text("utf-8")
    assert all(f'id="{number}" type="{kind}"' in text for kind, number in tile_ids(TILESETS).items())


@pytest.mark.parametrize("name", ["delve", "delve-chasm", "delve-works"])
def test_every_sluice_of_a_layout_can_be_flooded(name):
    terrain = field.terrain(CATALOG.start(CATALOG.scenario(name), 0).world)
    runs = (delve.Sluices(terrain, it.feature, 6).candidates() for it in terrain.tagged("mechanism"))
    assert {key for run in runs for picked in run for key in picked} == {
        it.feature for it in terrain.tagged("channel")
    }
    assert bool(terrain.pits) == (name != "delve-works")


def layout(tmp_path, objects):
    path = tmp_path / "mine.tmx"
    path.write_text(
        '<map version="1.8" orientation="orthogonal" width="30" height="22" tilewidth="48" tileheight="48">'
        f'<tileset firstgid="1" source="{TILESETS / "warcry.tsx"}"/><objectgroup>{objects}</objectgroup></map>',
        "utf-8",
    )
    return path


SLUICE = tile_ids(TILESETS)["sluice"] + 1


def test_a_piece_is_moved_and_turned_as_a_whole(tmp_path):
    path = layout(
        tmp_path, f'<object id="1" gid="{SLUICE}" x="480" y="240" width="264" height="96" rotation="90"/>'
    )
    channel = read_mat(path, CONTENT.pieces).features[0].parts[-1]
    assert set(channel.outline) == {(9250, 2500), (10750, 2500), (10750, 7500), (9250, 7500)}
    assert GAME.check_file(path)["pieces"] == {"sluice": "sluice"}


def test_pieces_of_one_name_get_keys_of_their_own(tmp_path):
    points = "".join(
        f'<object id="{n}" type="sluice" x="480" y="{n * 144}"><point/></object>' for n in (1, 2, 3)
    )
    assert list(GAME.check_file(layout(tmp_path, points))["pieces"]) == ["sluice", "sluice-2", "sluice-3"]


@pytest.mark.parametrize(
    ("attributes", "inside", "cause"),
    [
        ('type="sluce" x="300" y="300"', "<point/>", "no piece 'sluce'; did you mean 'sluice'"),
        ('type="pit" x="300" y="300"', '<polygon points="0,0 96,96 96,0 0,96"/>', "crosses itself"),
        ('type="pit" x="300" y="300"', '<polyline points="0,0 96,96 96,0"/>', "not a polyline"),
        ('type="pit" x="1400" y="300" width="96" height="96"', "<ellipse/>", "off the mat"),
        (f'gid="{SLUICE}" x="96" y="300" width="264" height="96"', "", "off the mat by 0.50″"),
        (f'gid="{SLUICE}" x="400" y="300" width="400" height="96"', "", "resized"),
    ],
)
def test_a_faulty_layout_is_refused_with_the_objects_name_and_the_cause(tmp_path, attributes, inside, cause):
    with pytest.raises(BadInput, match=f"mine.tmx: object 'Old Gutter': .*{cause}"):
        GAME.check_file(layout(tmp_path, f'<object id="1" name="Old Gutter" {attributes}>{inside}</object>'))


def notched():
    outline = [[0, 0], [4, 0], [4, 4], [2, 1], [0, 4]]
    return block({"name": "wall", "types": ["obstacle"], "top": 2, "outline": outline})


@pytest.mark.parametrize(
    ("setup", "cause"),
    [
        ({"first": "darkoath"}, "no warband"),
        ({"victory": "reeper"}, "did you mean 'reaper'"),
        ({"victory": "higher-ground"}, "needs a platform"),
        ({"map": "warcry/delv"}, "did you mean"),
        ({"map": "warcry/delve", "flooded": ["dredger"]}, "no piece with a channel"),
        ({"fighters": [blue("a", PROVEN, 5, 5), blue("b", PROVEN, 5.5, 5)]}, "Another fighter"),
        ({"fighters": [blue("a", PROVEN, 5, 5, 2)]}, "nothing to stand on"),
        ({"fighters": [blue("a", PROVEN, 5, 5), blue("a", PROVEN, 9, 5)]}, "two fighters"),
        (notched(), "turns inwards"),
        (block(part("obstacle", [0, 0, 1, 1], 1, 2)), "top must be above"),
        (
            {"content": {"abilities": {"warcry.rush": {"name": "Rush", "text": "", "cost": "double"}}}},
            "numbers",
        ),
    ],
)
def test_a_faulty_scenario_is_refused(setup, cause):
    with pytest.raises(BadInput, match=cause):
        CATALOG.start(Scenario("warcry", "Mine", setup=setup), 0)


def test_a_battle_outlives_its_map(tmp_path):
    own = tmp_path / "mine.tmx"
    own.write_text(map_path("warcry/delve").read_text("utf-8").replace("../tilesets", str(TILESETS)), "utf-8")
    table = CATALOG.start(
        Scenario("warcry", "Mine", setup={"map": "mine.tmx"}, file=str(tmp_path / "mine.toml")), 0
    )
    saves.save(table, tmp_path / "battle.hexfray")
    own.unlink()
    assert (
        field.terrain(CATALOG.load(tmp_path / "battle.hexfray").world).mat == field.terrain(table.world).mat
    )


def test_listing_warcry_loads_no_heavy_library():
    heavy = "{'numpy', 'shapely', 'pygame'} & set(sys.modules)"
    program = f"import sys, systems.warcry.game as it; list(it.GAME.cards()); print({heavy})"
    assert (
        subprocess.check_output([sys.executable, "-c", program], text=True, cwd=ROOT.parent).strip()
        == "set()"
    )
