"""The warband builder, and bringing one's own fighters and lists."""

import json
import random

import msgspec
import pytest

from ecs.errors import BadInput
from systems.terminal.checking import understand
from systems.terminal.games import CATALOG
from systems.warcry import components as c
from systems.warcry.content import bundled
from systems.warcry.game import GAME
from systems.warcry.rosters import drafting, shelf, warcrier
from systems.warcry.rosters.shelf import Member
from systems.window.driver import Driver
from systems.window.tokens import initials


def record(name, warband="Marsh Wardens", points=100, marks=(), **more):
    weapon = {"attacks": 3, "dmg_crit": 4, "dmg_hit": 2, "max_range": 1, "min_range": 0, "runemark": "axe"}
    figures = {"movement": 5, "toughness": 4, "wounds": 12, "weapons": [weapon | {"strength": 4}] * 2}
    named = {"_id": "0", "name": name, "warband": warband, "subfaction": "", "grand_alliance": "chaos"}
    return named | figures | {"points": points, "runemarks": list(marks)} | more


RECORDS = [
    record("Fen Reeve", marks=["hero"], points=150),
    record("Eel-catcher"),
    record("Lantern Seer", "Moor Folk", marks=["hero"]),
    record("Lantern Seer", "Tarn Folk", marks=["hero"]),
    record("Bog Hound", "Rotmire Creed", marks=["scout"]),
    record("Shatterer", "Horns of Hashut", points=55),
]
LIST = """```
----------
"Ash and Iron"
The Horns Of Hashut
555pts | 4 fighters | Valid ✓\x20\x20

- Shatterer (60pts)
- Ruinator Alpha with War Bident (165pts, Hero)
- Shatterer (60pts)
- Fomoroid Crusher (270pts, Ally)
----------
Generated on Warcrier.net
```"""
IDS = ["ruinator-alpha-bident", "shatterer", "shatterer", "fomoroid-crusher"]
WARDENS = "Marsh Wardens\n- Fen Reeve (150pts, Hero)\n- Eel-catcher (100pts)\n- Eel-catcher (100pts)"


def written(tmp_path, data, name="fighters.json"):
    (tmp_path / name).write_text(data if isinstance(data, str) else json.dumps(data), encoding="utf-8")
    return tmp_path / name


@pytest.fixture
def pool(tmp_path):
    shelf.import_fighters(written(tmp_path, RECORDS))
    return shelf.pool()


def roster(*ids, faction="horns-of-hashut"):
    return drafting.roster_of(
        bundled(), "Test", faction, drafting.dealt([Member(it, "dagger") for it in ids])
    )


@pytest.mark.parametrize(
    "text",
    [
        LIST,
        LIST.replace("\n", "\r\n"),
        LIST.replace("\n", "\n\n").replace(" ", "\xa0"),
        LIST.replace("\n", " "),
        LIST.replace("\n- ", "\n• ")
        .replace('"Ash', "“Ash")
        .replace('Iron"', "Iron”")
        .replace("-" * 10, "—" * 5),
        LIST.replace("\n- ", "\n").replace("pts", " pts"),
        "\n".join(f"> {line}" for line in LIST.splitlines()),
        f"Here is mine:\n{LIST}\nWhat do you think?",
        LIST.replace("- Shatterer (60pts)\n", "", 1).replace("- Shatterer", "- 2x SHATTERER"),
        "\n".join(LIST.splitlines()[2:-3]),
    ],
)
def test_a_warcrier_list_as_people_paste_it(text):
    found, warnings = warcrier.read_list(bundled(), text)
    assert (found.name, found.faction, [it.id for it in found.fighters]) == (
        "Ash and Iron",
        "horns-of-hashut",
        IDS,
    )
    assert (warnings, shelf.faults(found)) == ([], [])


@pytest.mark.parametrize(
    "text",
    [
        f"Here is my list (1000pts)\n{LIST}",
        f"- my list, as promised\n{LIST}",
        f"{LIST}\nShould I swap in a Ruinator (125pts)?",
        LIST.replace("Ash and Iron", "Ash (1000pts)"),
    ],
)
def test_points_in_a_title_or_a_chat_are_no_fighter(text):
    assert [it.id for it in warcrier.read_list(bundled(), text).roster.fighters] == IDS


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"Ruinator (125pts)\n{LIST}", "more than one list"),
        (f"{LIST}\n- Ruinater (125pts)", "more than one list"),
        (LIST.replace("- Fomoroid", "- 0x Fomoroid"), "no fighter '0x Fomoroid Crusher'"),
        (WARDENS, "no faction 'Marsh Wardens'.*first import fighters.json"),
    ],
)
def test_no_fighter_is_passed_over_in_silence(text, cause):
    with pytest.raises(BadInput, match=cause):
        warcrier.read_list(bundled(), text)


def test_a_faction_of_nothing_but_heroes_has_no_limit_on_them(tmp_path):
    knights = [record(f"Knight {it}", "Errants", marks=["hero"]) for it in "ABCD"]
    shelf.import_fighters(written(tmp_path, knights + RECORDS))

    def faults(text):
        return shelf.faults(warcrier.read_list(shelf.pool(), text).roster)

    assert faults("Errants\n- 5x Knight A") == []
    assert faults("Marsh Wardens\n- 5x Fen Reeve") == ["It has 5 Heroes, and the limit is 3."]


@pytest.mark.parametrize("clicks", [(), ("Game: Warcry", "Set up your own table")])
def test_fighters_and_lists_dropped_anywhere_open_the_builder(tmp_path, clicks):
    window = Driver(CATALOG, size=(1280, 720))
    for label in clicks:
        window.click(label)
    window.drop(written(tmp_path, RECORDS))
    assert "6 fighters imported" in window.text
    window.press("enter")
    window.click("Back")
    window.drop(written(tmp_path, WARDENS, "list.txt"))
    for label in ("Base of fighter 1: next", "Add Fen Reeve", "Back", "Save it"):
        window.click(label)
    (kept,) = shelf.saved().rosters.values()
    assert [it.profile.base for it in kept.fighters] == [32, 28.5, 28.5, 32]
    with pytest.raises(BadInput, match="holds fighters, and is no map"):
        CATALOG.scenario(str(tmp_path / "fighters.json"))


def test_a_list_without_a_heading_takes_the_faction_of_its_fighters():
    assert (
        warcrier.read_list(bundled(), "\n".join(LIST.splitlines()[6:10])).roster.faction == "horns-of-hashut"
    )


def test_other_points_and_a_missing_line_are_warned_of():
    text = LIST.replace("270pts", "260pts").replace("- Shatterer (60pts)\n", "", 1)
    points, count = warcrier.read_list(bundled(), text).warnings
    assert "270 points here, and 260" in points
    assert "has 4 fighters, and names 3" in count


def test_a_remark_after_a_fighter_is_passed_over_with_a_warning():
    found, (warning,) = warcrier.read_list(bundled(), LIST.replace("Ally)", "Ally) <- unpainted"))
    assert (len(found.fighters), warning) == (4, "Line 10: '<- unpainted' was taken for a remark.")


def test_every_unknown_or_ambiguous_name_is_reported(pool):
    with pytest.raises(BadInput) as error:
        warcrier.read_list(pool, f"{WARDENS}\n- Eel Cather (100pts)\n- Lantern Seer (100pts, Hero)")
    assert "line 5: there is no fighter 'Eel Cather'; the nearest are 'Eel-catcher'" in str(error.value)
    assert "line 6: 'Lantern Seer' is ambiguous: it could be of Moor Folk or Tarn Folk" in str(error.value)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("hello", "no list"),
        (LIST + "\n" + LIST, "more than one"),
        (LIST.replace("Hashut", "Hasut"), "Horns of Hashut"),
    ],
)
def test_what_is_not_one_list_is_refused(text, cause):
    with pytest.raises(BadInput, match=cause):
        warcrier.read_list(bundled(), text)


@pytest.mark.parametrize(
    ("ids", "why"),
    [
        (["shatterer"] * 3, "must be a Hero"),
        (IDS[:2], "needs 3 to 15"),
        ([*IDS, "chimera"], "the limit is 1000"),
        ([*IDS, "skink-starpriest"], "another Grand Alliance"),
        ([*IDS, "broodkin"], "is no Hero, ally"),
        ([*IDS, *["fury"] * 4], "4 thralls"),
    ],
)
def test_an_illegal_warband_says_why(ids, why):
    (fault,) = shelf.faults(roster(*ids))
    assert why in fault


def test_battle_groups_are_even_and_a_monster_is_alone():
    legal = roster(*IDS[:3], "chimera")
    crowded = [msgspec.structs.replace(it, group="hammer") for it in legal.fighters]
    assert shelf.faults(legal) == []
    assert "alone" in shelf.faults(msgspec.structs.replace(legal, fighters=tuple(crowded)))[0]
    assert "even" in shelf.faults(msgspec.structs.replace(legal, fighters=tuple(crowded[:3])))[0]


def test_imported_fighters_have_only_the_universal_abilities(pool):
    text = "Rotmire Creed\n- Witherlord\n- Bog Hound\n- Carrion Catcher with Impaler"
    mine = warcrier.read_list(pool, text).roster
    path = shelf.save(mine)
    shelf.imported_path().unlink()
    table = CATALOG.start(CATALOG.scenario("delve-works"), 1, options={"first": path.stem})
    hound, catcher = (
        table.world.get(table.world.named(it), c.Fighter) for it in ("bog-hound", "carrion-catcher")
    )
    assert ("warcry.rush" in hound.abilities, "warcry.blowpipe" in hound.abilities) == (True, False)
    assert "warcry.blowpipe" in catcher.abilities
    while table.pending.kind != "deploy":
        table.answer(GAME.bots["greedy"](table.world, table.pending, random.Random(0)))
    assert table.world.get(table.world.named("bog-hound"), c.Fighter).group == mine.fighters[1].group


def test_a_fighter_that_we_have_takes_the_imported_figures_and_keeps_its_portrait(pool):
    (found,) = (it for it in pool.fighters.values() if it.name == "Shatterer")
    assert (found.points, found.portrait, found.imported) == (55, "shatterer", False)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ([*RECORDS, record("Wisp", wounds=0)], r"fighter 7 \(Wisp\).wounds"),
        ([*RECORDS, record("Fen Reeve")], "another fighter of this name"),
        (json.dumps(RECORDS)[:-40], "cut short"),
        ([], "list of 1 to"),
    ],
)
def test_a_failed_import_changes_nothing(pool, tmp_path, data, cause):
    with pytest.raises(BadInput, match=cause):
        shelf.import_fighters(written(tmp_path, data))
    assert shelf.pool() == pool


def test_a_stored_warband_has_a_format_and_a_newer_one_is_left_alone():
    path = shelf.save(roster(*IDS))
    data = json.loads(path.read_text("utf-8"))
    assert data["format"] == 1
    path.write_text(json.dumps(data | {"format": 20}), "utf-8")
    assert "newer Hexfray" in shelf.saved().faults[0]
    assert shelf.save(roster(*IDS)) != path


def test_check_prints_the_fighters_of_both(tmp_path):
    report = understand(CATALOG, str(written(tmp_path, RECORDS)))
    assert [it["name"] for it in report["fighters"]] == [it["name"] for it in RECORDS]
    report = understand(CATALOG, str(written(tmp_path, LIST, "list.txt")))
    assert (report["points"], report["legal"], len(report["fighters"])) == (555, True, 4)
    assert understand(CATALOG, str(shelf.save(roster(*IDS))))["points"] == 555


def test_damaged_files_are_read_or_refused_and_never_crash(pool, tmp_path):
    rng, outcomes = random.Random(1), set()
    stored = shelf.save(warcrier.read_list(pool, WARDENS).roster).read_text("utf-8")
    for name, text in [("a.txt", LIST), ("a.json", json.dumps(RECORDS[:2])), ("b.json", stored)] * 80:
        start = rng.randrange(len(text))
        junk = rng.choice(
            ["", "\n", '"', "-1", "9" * 30, "null", "[]", "(", "0x ", "\u202e", text[start:][:40]]
        )
        path = written(tmp_path, text[:start] + junk + text[start + rng.choice((0, 1, 3, 30)) :], name)
        try:
            outcomes.add(GAME.check_file(path)["kind"])
        except BadInput as error:
            outcomes.add(error.file.name)
    assert outcomes == {"warband", "fighters", "a.txt", "a.json", "b.json"}


def test_the_builder_builds_imports_and_offers_a_warband_for_battle(tmp_path):
    window = Driver(CATALOG, size=(1280, 720))
    for label in ("Game: Warcry", "Warband builder", "Add Shatterer", "Add Shatterer"):
        window.click(label)
    assert "must be a Hero" in window.text
    window.click("Add Ruinator Alpha with War Bident")
    assert "This warband is legal" in window.text
    window.click("Save")
    window.drop(written(tmp_path, RECORDS))
    window.press("enter")
    window.drop(written(tmp_path, WARDENS, "list.txt"))
    assert "abilities are not enforced" in window.text
    window.click("Base of fighter 1: next")
    window.click("Save")
    assert window.clipped == []
    assert shelf.saved().rosters[shelf.folder() / "own-my-marsh-wardens.json"].fighters[0].profile.base == 32
    offered = [label for _, label in GAME.options(CATALOG.scenario("delve"))[0].choices]
    assert {"My warband", "My Marsh Wardens"} <= set(offered)


def test_a_generated_token_has_the_initials_of_the_words_that_matter():
    assert [initials(it) for it in ("Clawlord on Gnaw-Beast", "✓ Stormfiend", "Ungor 2")] == ["CG", "S", "U2"]
