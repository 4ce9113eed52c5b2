"""Every rule has a situation named after it, and every printed one is shown to be counted when it acts."""

from pathlib import Path

from assets.rulebook import rule_texts
from assets.scenarios import read_scenario

FILES = sorted((Path(__file__).parents[1] / "situations" / "blackstone").glob("*.toml"))
RULES = rule_texts("blackstone")
AMBULL = """profile briefing tunnel-link tunnel-actions crawl tunnel-hostiles tunnel-full prey hunted
eviscerating-blows hulking-creature symbiotic-healing driven-off tenacious encounter-deck exploration-deck
discovery-deck quest-start facility no-legacy databank trading xenologists-report lair-entry failure mixing"""
LAIR = """access-route unclear-signals reveal deploy extract egg-burden drop-egg elimination-protocols
roused-to-fury protective all-is-dust unfulfilled-destiny surprise-attack squirming-larvae newborn inspiration
conquest"""
PRINTED = {f"ambull.{name}" for name in AMBULL.split()} | {f"lair.{name}" for name in LAIR.split()}


def rule_of(path):
    return max((rule for rule in RULES if f"{path.stem}-".startswith(f"{rule}-")), key=len, default=path.stem)


def test_every_rule_has_a_situation_and_every_situation_a_rule():
    assert {rule_of(path) for path in FILES} == set(RULES)


def test_every_situation_opens_by_stating_its_case():
    assert [path.name for path in FILES if not path.read_text(encoding="utf-8").startswith("# ")] == []


def test_only_the_booklets_rules_are_marked_printed():
    assert {rule.id for rule in RULES.values() if rule.origin == "printed"} == PRINTED


def test_every_printed_rule_has_a_situation_that_expects_it_to_be_counted():
    counted = {
        rule
        for path in FILES
        if (rule := rule_of(path)) in PRINTED and read_scenario(path).expect.get("rules", {}).get(rule)
    }
    assert counted == PRINTED
