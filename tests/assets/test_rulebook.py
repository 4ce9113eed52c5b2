from collections import Counter

import pytest

from assets import ROOT
from assets.reader import read_toml
from assets.rulebook import Rule, told_apart
from systems.terminal.games import CATALOG


def test_a_rules_full_text_marks_its_house_ruling():
    rule = Rule("cover", "pig", "Cover", "It helps.", "printed", ruling="Walls count.", note="Unsure.")
    assert rule.full_text == "It helps. Unsure. House ruling: Walls count."


@pytest.mark.parametrize("game", CATALOG.modules)
def test_every_entry_of_the_reference_has_words_and_an_id_of_its_own(game):
    written = [key for path in (ROOT / game / "rules").glob("*.toml") for key in read_toml(path)]
    ids = Counter([*written, *(rule.id for rule in CATALOG.game(game).cards())])
    assert ids
    assert [key for key, times in ids.items() if times > 1] == []
    assert [key for key, rule in CATALOG.rules(game).items() if not (rule.title and rule.text)] == []


def test_no_two_games_share_a_rules_id_and_no_two_scenarios_share_theirs():
    rules = Counter(key for game in CATALOG.modules for key in CATALOG.rules(game))
    scenarios = Counter(scenario.id for scenario in CATALOG.scenarios())
    assert [key for ids in (rules, scenarios) for key, times in ids.items() if times > 1] == []


@pytest.mark.parametrize("game", CATALOG.modules)
def test_no_two_rules_of_ours_look_alike_or_need_their_ids_to_differ(game):
    rules = told_apart(CATALOG.rules(game)).values()
    assert len({rule.title.casefold() for rule in rules}) == len(rules)
    assert [rule.id for rule in rules if rule.id in rule.title] == []


def test_a_shared_title_gains_its_kind_or_else_its_id():
    given = {
        "a": ("Aim", "action"),
        "b": ("Aim", ""),
        "c": ("Run", ""),
        "d": ("Run", ""),
        "e": ("Go", "card"),
    }
    rules = {key: Rule(key, "pig", title, "…", "house", which=it) for key, (title, it) in given.items()}
    assert [it.title for it in told_apart(rules).values()] == [
        "Aim (action)",
        "Aim",
        "Run (c)",
        "Run (d)",
        "Go",
    ]
