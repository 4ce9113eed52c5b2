import re
import shlex
from pathlib import Path

import pytest

from ecs import saves
from maps import map_path
from maps.hex_reader import placement_of
from maps.tiled import read_map
from systems.making import write_new
from systems.survey import survey
from systems.terminal.games import CATALOG
from systems.window.driver import Driver

TESTS = Path(__file__).parent.parent


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), encoding="utf-8")


def test_every_example_in_the_guide_runs(put, run, tmp_path, monkeypatch):
    """A TOML or Python block is saved under the file name that is last mentioned before it."""
    monkeypatch.chdir(tmp_path)
    parts = re.split(r"^ *```(\w*)\n", (TESTS.parent / "docs/making.md").read_text("utf-8"), flags=re.M)
    said = []
    for before, language, block in zip(parts[::4], parts[1::4], parts[2::4], strict=False):
        if language == "toml":
            assert run("check", put(re.findall(r"`(\w+/\S+\.toml)`", before)[-1], block))[0] == 0
        elif language == "python":
            assert block.count("\n") < 30
            Path(re.findall(r"`(\w+\.py)`", before)[-1]).write_text(block, "utf-8")
        for program, *words in map(shlex.split, block.splitlines() if language == "sh" else ()):
            if program == "hexfray":
                code, out, warnings = run(*words)
                assert (code, warnings) == (0, ""), words
                said.append(out)
    for words in ("Swarm in the Crypt", "Pale Stalker  [card.hostile.stalker, house]", "brawler.py"):
        assert words in "".join(said)


@pytest.mark.parametrize("game", [game for game in CATALOG.modules if CATALOG.game(game).workshop])
def test_a_new_map_plays_by_itself_wherever_it_is_sent(run, tmp_path, game):
    _, made, _ = run("new", game, '../Zoë\'s "<b>" map', "--folder", tmp_path / "a", "--json")
    board = Path(made["map"])
    assert board == tmp_path / "a" / "zoë-s-b-map.tmx"
    assert survey(CATALOG, Path(made["scenario"])).flaws == ()
    table = CATALOG.open(str(board.rename(tmp_path / board.name)), 1)
    assert (table.header.game, table.header.title) == (game, '../Zoë\'s "<b>" map')


def test_each_terrain_template_places_its_piece(run, tmp_path):
    board, _ = write_new(CATALOG, "warcry", "Mine", tmp_path)
    kinds = sorted(path.stem for path in tmp_path.glob("tilesets/warcry/*.tx"))
    placed = (f'<object template="tilesets/warcry/{kind}.tx" x="720" y="528"/>' for kind in kinds)
    head = board.read_text("utf-8").partition("<objectgroup")[0]
    board.write_text(f"{head}<objectgroup>{''.join(placed)}</objectgroup></map>", "utf-8")
    report = run("check", board, "--json")[1]
    assert (report["pits"], sorted([*report["pieces"].values(), "pit"])) == (1, kinds)


def test_new_replaces_nothing(put, run):
    mine = put("scenarios/crypt.tmx", "mine")
    code, _, warning = run("new", "blackstone", "Crypt")
    assert (code, list(mine.parent.iterdir()), mine.read_text("utf-8")) == (2, [mine], "mine")
    assert "already there" in warning


def test_the_users_folder_is_listed_and_a_bad_file_in_it_is_named(put, run):
    put("maps/Lair.tmx", map_path("blackstone/lair").read_text("utf-8"))
    put("scenarios/beastgrave.toml", 'Game = "Underworlds"\ntitle = "Mine"\n[Setup]\nPlayers = "3"')
    put("scenarios/bad.toml", 'game = "underworlds"\ntitle = "Bad"\nsetup.playrs = 3')
    code, listed, warning = run("list", "--json")
    assert [(it["id"], it["seats"]) for it in listed[-2:]] == [("lair", 4), ("my-beastgrave", 3)]
    assert code == 0
    assert re.search(r"left out .*bad\.toml: setup: unknown key 'playrs'", warning)
    assert "did you mean 'players'" in run("simulate", "bad")[2]


@pytest.mark.parametrize("stagger", ["x_even", "x_odd", "y_even", "y_odd"])
def test_a_problem_is_marked_on_its_own_hex(stagger):
    placement = placement_of(read_map(TESTS / f"maps/samples/stagger_{stagger}.tmx"))
    places = [(q, r) for q in range(-2, 4) for r in range(-2, 4)]
    assert [placement.hex_at(placement.centre(at)) for at in places] == places


@pytest.mark.parametrize(
    ("game", "old", "new", "problem"),
    [
        ("blackstone", ",41,0,42,", ",41,0,0,", "This tunnel has only one end"),
        ("blackstone", "14,14,3", "1,14,3", "Too few starting hexes"),
        ("blackstone", "0,0,0,0,0,0,43", "43,0,0,0,0,0,0", "Marker 1 must be on a floor hex"),
        ("underworlds", "4,23,23,10", "4,23,23,0", "A hex is missing here"),
        ("warcry", 'x="720" y="288"', 'x="20" y="288"', "off the mat"),
    ],
)
def test_the_survey_points_at_each_problem(tmp_path, game, old, new, problem):
    (board := tmp_path / "mine.tmx").write_bytes(map_path(CATALOG.game(game).workshop.starter).read_bytes())
    edit(board, old, new)
    assert any(problem in flaw.text and flaw.at for flaw in survey(CATALOG, board).flaws)


def test_a_dropped_map_is_previewed_followed_and_played(tmp_path):
    board, _ = write_new(CATALOG, "blackstone", "Mine", tmp_path)
    sound, window = board.read_text("utf-8"), Driver(CATALOG, size=(800, 450))
    window.drop(board)
    assert "Ready to play" in window.text
    edit(board, "14,14,3", "1,14,3")
    window.frames(2, 0.5)
    assert "Too few starting hexes" in window.text
    assert window.find("Play it").barred
    assert window.shell.scene.camera.view.contains(window.find("Mark 1").rect)
    board.write_text(sound[:500], "utf-8")
    window.frames(2, 0.5)
    assert "as it was when it could last be read" in window.text
    board.write_text(sound, "utf-8")
    window.frames(2, 0.5)
    for label in ("Play it", "Start"):
        window.click(label)
    assert window.table.header.title == "Mine"


def test_a_save_never_runs_a_bots_file(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("Bot.py").write_text("open('ran', 'w').close()\n1 / 0", "utf-8")
    saves.save(CATALOG.open("beastgrave", 1, ["Bot.py"]), Path("shared.hexfray"))
    assert CATALOG.load(Path("shared.hexfray")).players == ("human", "human")
    assert not Path("ran").exists()
    code, _, warning = run("simulate", "beastgrave", "--players", "Bot.py")
    assert (code, warning) == (2, "hexfray: Bot.py: line 2: ZeroDivisionError: division by zero\n")


def test_a_misspelt_property_is_named_with_the_nearest_and_the_map_still_plays(run, tmp_path):
    board, scenario = write_new(CATALOG, "blackstone", "Mine", tmp_path)
    own = '<property name="author" value="me"/><property name="titles" value="1"/>'
    edit(board, '<property name="origin"', own + '<property name="orign"')
    said = 'mine.tmx: the property "orign" is ignored; did you mean "origin"?'
    for words in ("check", board), ("check", scenario):
        code, _, warning = run(*words)
        assert (code, warning.count("\n")) == (0, 1) and said in warning
    assert said in run("simulate", scenario, "--players", "random")[2]
    window = Driver(CATALOG, size=(800, 450))
    window.drop(board)
    assert "Ready to play" in window.text and said in window.text
    for label in ("Play it", "Start"):
        window.click(label)
    assert said in window.text


def test_a_misspelt_property_of_a_tile_is_named_beside_the_refusal_that_it_causes(run, tmp_path):
    board, _ = write_new(CATALOG, "blackstone", "Mine", tmp_path)
    tileset = tmp_path / "tilesets" / "blackstone.tsx"
    tileset.write_text(tileset.read_text().replace('name="spot"', 'name="sopt"'))
    code, _, warning = run("check", board)
    assert code == 2
    assert re.search(r'tile \d+: the property "sopt" is ignored; did you mean "spot"', warning)


def test_a_mats_properties_are_read_in_any_letter_case(run, tmp_path):
    board, _ = write_new(CATALOG, "warcry", "Mine", tmp_path)
    edit(board, 'name="surface" value="delve"', 'name="surface" value="gnarlwood"')
    sound = run("check", board, "--json")
    edit(board, 'name="surface"', 'name="Surface"')
    assert run("check", board, "--json") == sound
    edit(board, 'name="Surface"', 'name="surfase"')
    assert 'did you mean "surface"' in run("check", board)[2]
