import contextlib
from typing import Literal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assets import reader
from assets.reader import Record, read_record, read_text
from assets.scenarios import read_scenario
from ecs.errors import BadInput


class Weapon(Record, frozen=True):
    name: str
    damage: int = 1
    kind: Literal["melee", "ranged"] = "melee"


class Fighter(Record, frozen=True):
    move: int
    weapons: tuple[Weapon, ...] = ()
    mount: Weapon | None = None


class Warband(Record, frozen=True):
    title: str
    fighters: dict[str, Fighter]


CLEAN = 'title = "Zoë’s"\n[fighters.zoe]\nmove = 4\nweapons = [{name = "Épée"}, {name = "Bow", damage = 2}]\n'
MEANT = Warband("Zoë’s", {"zoe": Fighter(4, (Weapon("Épée"), Weapon("Bow", 2)))})


@pytest.fixture
def path(tmp_path):
    return tmp_path / "warband.toml"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", " \t\r\n"])
def test_every_way_of_saving_text_reads_alike(path, encoding, ending):
    path.write_bytes(CLEAN.replace("\n", ending).encode(encoding))
    assert read_record(path, Warband) == MEANT


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        *(("= 4", f"= {it}") for it in ('4"', "4″", '4 " # "', "4''", '"4"', "'4\"'", "4.0", "\xa04")),
        ("damage = 2}", 'Damage = 2", KIND = " Melee"}'),
        ("title", "Title"),
        ('"Bow"', "“Bow”"),
        ('"Bow"', '" Bow "'),
        ("Épée", "E\u0301pe\u0301e"),
    ],
)
def test_what_people_type_reads_as_what_they_mean(path, clean, typed):
    path.write_text(CLEAN.replace(clean, typed), encoding="utf-8")
    assert read_record(path, Warband) == MEANT


def test_an_inch_mark_is_told_from_the_end_of_a_string(path):
    path.write_text('a = 4"\nb = "True 4"\nc = [1", "2", \'3"\']\nd = """\n5"\n"""', "utf-8")
    assert reader.read_toml(path) == {"a": 4, "b": "True 4", "c": [1, "2", '3"'], "d": '5"'}


@pytest.mark.parametrize(
    ("right", "wrong", "place", "cause"),
    [
        ("title", "titel", "", "unknown key 'titel'; did you mean 'title'?"),
        ("move", "mvoe", "fighters.zoe", "unknown key 'mvoe'; did you mean 'move'?"),
        ("damage", "damge", "fighters.zoe.weapons.2", "unknown key 'damge'; did you mean 'damage'?"),
        ("damage = 2", 'damage = "two"', "fighters.zoe.weapons.2.damage", "expected 'int', got 'str'"),
        (
            "damage = 2",
            'kind = "magic"',
            "fighters.zoe.weapons.2.kind",
            "'magic' is not one of",
        ),
        ("move = 4", "", "fighters.zoe", "missing required field 'move'"),
        ("move = 4", 'move = 4\nmount = {nam = "Horse"}', "fighters.zoe.mount", "did you mean 'name'?"),
        (
            "move = 4",
            "move = 4 5",
            "",
            "not valid TOML: Expected newline or end of document after a statement (at line 3",
        ),
        ("move = 4", "move = " + "[" * 5000, "", "nested too deeply"),
        ("move = 4", "a." * 50_000 + "a = 4", "", "nested too deeply"),
        ("move = 4", "move = nan", "fighters.zoe.move", "not a number"),
        ("move = 4", "move = 4.5", "fighters.zoe.move", "expected 'int'"),
        ("move = 4", "#" * reader.MAX_TOML, "", "at most 200,000 characters"),
        ("move = 4", "move = " + "9" * 5000, "", "not valid TOML"),
    ],
    ids=lambda text: text[:20],
)
def test_a_fault_is_named_with_its_file_and_place(path, right, wrong, place, cause):
    path.write_text(CLEAN.replace(right, wrong), encoding="utf-8")
    with pytest.raises(BadInput) as caught:
        read_record(path, Warband)
    assert (caught.value.file, caught.value.place) == (path, place)
    assert cause in caught.value.cause


@pytest.mark.parametrize(("right", "loose"), [("move", "Move"), ("4", '"4"'), ("4", '4"')])
def test_a_loose_spelling_reads_as_the_clean_one_or_is_refused(path, right, loose):
    path.write_text(CLEAN.replace(right, loose), encoding="utf-8")
    with contextlib.suppress(BadInput):
        assert read_record(path, Warband) == MEANT


@pytest.mark.parametrize("data", [b"\x89PNG\0\0", CLEAN.encode("utf-16-le"), b"\xff\xfea"])
def test_what_is_not_text_is_refused(path, data):
    path.write_bytes(data)
    with pytest.raises(BadInput, match="is not text"):
        read_text(path)


@pytest.mark.parametrize("name", ["missing.toml", ".", "a\0b", "x" * 5000])
def test_a_file_that_cannot_be_read_is_refused(tmp_path, name):
    with pytest.raises(BadInput, match="cannot be read"):
        read_text(tmp_path / name)


def test_a_file_over_the_limit_is_refused(path):
    path.write_bytes(b"#" * (reader.MAX_BYTES + 1))
    with pytest.raises(BadInput, match="at most 5 MB"):
        read_text(path)


@given(
    st.integers(0, len(CLEAN)), st.integers(0, 12), st.binary(max_size=4) | st.sampled_from(list(b'[]{}=".,'))
)
def test_a_mangled_file_is_read_or_refused_and_never_crashes(path, start, length, junk):
    data = CLEAN.encode()
    path.write_bytes(
        data[:start] + (junk if isinstance(junk, bytes) else bytes([junk])) + data[start + length :]
    )
    with contextlib.suppress(BadInput):
        assert isinstance(read_record(path, Warband), Warband)


def test_a_scenario_is_named_after_its_file_and_finds_files_beside_it(path):
    path.write_text('game = "pig"\ntitle = "Pig"\nfile = "/elsewhere/other.toml"', "utf-8")
    scenario = read_scenario(path)
    assert scenario.id == "warband"
    assert scenario.beside("maps\\cave.tmx") == path.parent / "maps" / "cave.tmx"


def test_a_scenario_for_a_newer_version_says_so_rather_than_naming_its_new_keys(path):
    path.write_text('format = 2\nweather = "rain"', "utf-8")
    with pytest.raises(BadInput, match="newer Hexfray"):
        read_scenario(path)
