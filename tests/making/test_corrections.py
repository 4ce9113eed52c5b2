from pathlib import Path

import msgspec
import pytest

from assets.corrections import Corrections
from assets.rulebook import rule_texts
from ecs import saves
from systems.blackstone import library as blackstone
from systems.blackstone.records import Library
from systems.bots.players import play_out
from systems.making import write_new
from systems.own_content import left_out
from systems.terminal.games import CATALOG
from systems.underworlds.content import core_set
from systems.warcry.content import bundled
from systems.window.driver import Driver

TOUGHER = 'game = "blackstone"\n[hostiles.ambull]\nwounds = 19\n'
SKAETH = "warbands.wild-hunt.fighters.skaeth"


@pytest.mark.parametrize("game", [game for game in CATALOG.modules if CATALOG.game(game).workshop])
def test_our_own_content_meets_what_is_asked_of_corrections(put, game):
    put("corrections/nothing.toml", f'game = "{game}"')
    corrections = CATALOG.game(game).workshop.corrections
    assert left_out(CATALOG) == []
    assert corrections.current().content == corrections.shipped()
    assert corrections._rules.keys() <= rule_texts(game).keys()


def test_one_number_changes_and_its_record_no_longer_claims_to_be_printed(put):
    put("corrections/mine.toml", TOUGHER + 'origin = "printed"')
    ours, played = blackstone.shipped(), CATALOG.open("ambull-skirmish", 1).world.the(Library)
    ambull = played.hostiles["ambull"]
    assert (ambull.wounds, ambull.origin) == (19, "house")
    assert ours.hostiles["ambull"].origin != "house"
    assert played.hostiles | {"ambull": ours.hostiles["ambull"]} == ours.hostiles
    assert CATALOG.rules("blackstone")["card.hostile.ambull"].origin == "house"


def test_the_rule_that_states_a_corrected_number_says_so(put):
    put("mine.toml", 'game = "blackstone"\nnumbers.crawl = 3')
    rule = CATALOG.rules("blackstone")["ambull.crawl"]
    assert (rule.origin, rule_texts("blackstone")["ambull.crawl"].origin) == ("house", "printed")
    assert "numbers.crawl: 2 → 3" in rule.full_text


def test_an_entry_of_a_list_is_picked_by_id_name_or_number(put):
    lines = (
        "plain.weapons.javelin.damage = 3",
        'plain.weapons."Kicking Hooves".dice = 5',
        "inspired.weapons.2.range = 2",
    )
    put("corrections/a.toml", "\n".join(('game = "underworlds"', f"[{SKAETH}]", *lines)))
    skaeth = core_set().warbands["wild-hunt"].fighters["skaeth"]
    (javelin, hooves), inspired = skaeth.plain.weapons, skaeth.inspired.weapons[1]
    assert (javelin.damage, hooves.dice, inspired.range, hooves.range) == (3, 5, 2, 1)


def test_an_added_explorer_joins_a_party(put):
    put("zoe.toml", 'game = "blackstone"\n[explorers.zoe]\nlike = "draik"\nname = "Zoë"\nfigures.zoe = "Zoë"')
    party = {"party": ["zoe", "draik", "vorne", "grekh"]}
    table = CATALOG.start(CATALOG.scenario("ambull-skirmish"), 1, options=party)
    assert table.header.seats[:2] == ("Zoë", "Janus Draik")
    assert table.world.the(Library).explorers["zoe"].figures == {"zoe": "Zoë"}


def test_a_file_may_use_what_a_later_one_adds(put):
    put("corrections/a.toml", 'game = "blackstone"\nencounters.guardsman-1.groups.1.ghast = 2')
    put("corrections/b.toml", 'game = "blackstone"\nhostiles.ghast = { like = "ur-ghul", name = "Ghast" }')
    assert left_out(CATALOG) == []
    assert blackstone.content().encounters["guardsman-1"].groups[0] == {"guardsman": 7, "ghast": 2}


def test_a_file_as_windows_and_people_write_it_is_understood_alike(run, tmp_path):
    (clean := tmp_path / "a.toml").write_text('game = "warcry"\n[fighters.fury]\nmove = 9', "utf-8")
    (typed := tmp_path / "b.TOML").write_bytes(
        'Game = " Warcry"\r\n[Fighters.Fury] \r\n MOVE = 9"'.encode("utf-16")
    )
    assert run("check", typed, "--json") == run("check", clean, "--json")
    changes = [f"fighters.fury.move: {bundled().fighters['fury'].move} → 9"]
    assert run("check", clean, "--json")[1] == {"kind": "correction", "game": "warcry", "changes": changes}


@pytest.mark.parametrize(
    ("game", "text", "cause"),
    [
        ("blackstone", "hostiles.ur-ghul.wonds = 4", "did you mean 'wounds'?"),
        ("blackstone", "hostiles.ur-gul.wounds = 4", "did you mean 'ur-ghul'?"),
        ("blackstone", "hostiles.ur-ghul.wounds = 0", "hostiles.ur-ghul.wounds: expected 'int' >= 1"),
        ("blackstone", "hostiles.ur-ghul.models = 31", "from 1 to 30"),
        ("blackstone", "numbers.costs.serch = 3", "did you mean 'search'?"),
        ("blackstone", "encounters.guardsman-1.groups.1.ghost = 1", "no hostile 'ghost'"),
        ("blackstone", 'hostiles.ur-ghul.columns.1.bands = [[20, "overcharge"]]', "no weapon 'overcharged'"),
        ("blackstone", 'exploration.crossroads.map = "gone.tmx"', "gone.tmx"),
        ("blackstone", "format = 2", "newer Hexfray"),
        ("blackstone", "[[[", "not valid TOML"),
        ("blackstne", "", "did you mean 'blackstone'?"),
        ("underworlds", f'{SKAETH}.plain.abilities = ["flight"]', "no ability 'flight'"),
        ("underworlds", f"{SKAETH}.plain.weapons.1.dice = 13", "<= 12"),
        ("underworlds", 'cards.H1 = { like = "B264", warband = "wild-hunt" }', "must make a legal deck"),
        ("warcry", 'warbands.darkoath-savagers.fighters.2 = "nobody"', "no fighter 'nobody'"),
        ("blackstone", "numbers.destiny_dice = 13", "at most 12"),
        ("warcry", "fighters.fury.weapons.1.attacks = 21", "<= 20"),
        ("warcry", f"warbands.darkoath-savagers.fighters = {['fury'] * 31}", "at most 30 fighters"),
        ("warcry", 'fighters.fury.faction = "none"', "no faction 'none'"),
    ],
)
def test_a_bad_file_is_named_and_left_out_and_the_rest_still_works(put, run, game, text, cause):
    put("corrections/good.toml", TOUGHER)
    bad = put("corrections/bad.toml", f'game = "{game}"\n{text}')
    (fault,) = left_out(CATALOG)
    assert Path(fault.file) == bad
    assert cause in str(fault)
    assert blackstone.content().hostiles["ambull"].wounds == 19
    assert run("check", bad) == (2, "", f"hexfray: {fault}\n")


def test_the_window_shows_what_is_corrected_and_what_was_left_out(put):
    window = Driver(CATALOG, size=(1280, 720))
    put("corrections/good.toml", TOUGHER)
    put("corrections/[b]bad.toml", 'game = "blackstone"\nnumbers.crawll = 3')
    window.frames(3, 0.5)
    window.click("Left out: [b]bad.toml · 1 correction in force")
    change = f"hostiles.ambull.wounds: {blackstone.shipped().hostiles['ambull'].wounds} → 19"
    assert change in window.text
    assert "corrections/[b]bad.toml: numbers: unknown key 'crawll'; did you mean 'crawl'?" in window.text
    for label in ("Back", "Play First Contact"):
        window.click(label)
    assert "Left out: corrections/[b]bad.toml" in window.text
    for label in ("Menu", "Corrections in this game"):
        window.click(label)
    assert change in window.text


@pytest.mark.parametrize(
    ("game", "text"),
    [
        ("blackstone", "hostiles.guardsman.wounds = 9"),
        ("underworlds", f'{SKAETH}.plain.move = 9\nfaces.wyrmgrave.source = "mine.tmx"'),
        ("warcry", "fighters.wrathtouched.wounds = 99"),
    ],
)
def test_a_save_plays_on_the_same_after_its_files_are_edited_or_deleted(put, hexfray_home, game, text):
    board, scenario = write_new(CATALOG, game, "Mine", hexfray_home)
    correction = put("fix.toml", f'game = "{game}"\n{text}')
    table = CATALOG.open("mine", 3, ["random"])
    play_out(CATALOG.game(game), table, 8)
    saves.save(table, path := hexfray_home / "mine.hexfray")
    kept = msgspec.json.encode(table.world.the(Corrections))
    play_out(CATALOG.game(game), table, 4)
    board.write_text("<map", "utf-8")
    for spoil in (scenario.unlink, correction.unlink):
        spoil()
    opened = CATALOG.load(path)
    play_out(CATALOG.game(game), opened, 4)
    assert (opened.notices, opened.world.digest()) == ([], table.world.digest())
    assert msgspec.json.encode(opened.world.the(Corrections)) == kept
    board.unlink()
    opened.players = ("human",) * len(opened.players)
    assert "Undo" in Driver(CATALOG, opened, size=(800, 450)).text
