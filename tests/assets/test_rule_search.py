"""The search of the rule reference, with what players would type."""

import pytest

from assets.rule_search import respelt, search
from assets.rulebook import Rule, told_apart
from systems.terminal.games import CATALOG

GAMES = ("blackstone", "underworlds", "warcry")


def titles(game, query):
    return [rule.title for rule in search(CATALOG.rules(game).values(), query)]


@pytest.mark.parametrize(
    ("game", "query", "first"),
    [
        ("underworlds", "lethal hex", "Lethal hexes"),
        ("underworlds", "charges", "Charge"),
        ("underworlds", "charging", "Charge"),
        ("underworlds", "reroll", "Re-rolls"),
        ("underworlds", "“Re‑rolls”?", "Re-rolls"),
        ("underworlds", "sight line", "Line of sight"),
        ("underworlds", "line-of-sight", "Line of sight"),
        ("underworlds", "driven back", "Drive back"),
        ("underworlds", "knock back", "Knockback"),
        ("underworlds", "crit", "Criticals"),
        ("underworlds", "kurnoths mark", "Kurnoth's Mark"),
        ("underworlds", "KURNOTH’S  SNARE", "Kurnoth's Snare"),
        ("underworlds", "hold objective 3", "Hold Objective 3"),
        ("blackstone", "ur ghul", "Ur-Ghul"),
        ("blackstone", "urghuls", "Ur-Ghul"),
        ("blackstone", "attache", "Tactics Attaché"),
        ("blackstone", "how does cover work?", "Cover"),
        ("warcry", "ability", "Abilities"),
        ("warcry", "wild die", "Wild dice"),
        ("warcry", "fly", "Flying"),
        ("warcry", "falling damage", "Falling"),
        ("warcry", "warcry.falling", "Falling"),
    ],
)
def test_what_a_player_types_finds_the_rule_first(game, query, first):
    assert titles(game, query)[0] == first


@pytest.mark.parametrize(
    ("game", "query", "meant"),
    [
        ("blackstone", "defense roll", "defence roll"),
        ("blackstone", "amball tunnel", "ambull tunnel"),
        ("underworlds", "gaurd", "guard"),
        ("warcry", "dissengage", "disengage"),
        ("warcry", "zzzz", ""),
        ("warcry", "\x00(*[", ""),
        ("warcry", "qz " * 500, ""),
        ("warcry", "q" * 100_000, ""),
        ("warcry", "掩护 🎲", ""),
    ],
    ids=lambda text: ascii(text[:20]),
)
def test_a_misspelling_finds_nothing_and_gets_the_nearest_spelling(game, query, meant):
    assert titles(game, query) == []
    assert respelt(CATALOG.rules(game).values(), query) == meant


def test_a_name_beats_a_title_which_beats_a_mention_which_beats_part_of_a_word():
    texts = {"Claim": "Take it.", "Shoot": "Aim first.", "Run": "Go.", "Careful aim": "Wait.", "Aim": "Look."}
    rules = [Rule(str(n), "game", title, text, "house") for n, (title, text) in enumerate(texts.items())]
    assert [rule.title for rule in search(rules, "aim")] == ["Aim", "Careful aim", "Shoot", "Claim"]
    assert search(rules, " ") == rules


@pytest.mark.parametrize("game", GAMES)
def test_a_title_finds_its_rule_first(game):
    rules = list(CATALOG.rules(game).values())
    for rule in rules[::5]:
        assert search(rules, rule.title)[0].title.casefold() == rule.title.casefold()


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("query", ["move", "aim", "inspiration", "critical hits"])
def test_one_games_rules_in_the_window_come_in_the_terminals_order(game, query):
    window = search(told_apart(CATALOG.rules(game)).values(), query)
    terminal = search(CATALOG.rules().values(), query)
    assert [rule.id for rule in window] == [rule.id for rule in terminal if rule.game == game]
