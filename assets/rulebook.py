"""The rule reference: every rule that a log entry or a card can point to, in our own words."""

import functools
from collections import Counter

import msgspec

from assets import ROOT
from assets.reader import Origin, Record, convert, read_toml

ORIGINS: dict[str, str] = {
    "printed": "Stated in the publisher's booklet.",
    "sourced": "Confirmed by a public source.",
    "recalled": "Believed right, but unconfirmed.",
    "house": "Hexfray's own ruling or stand-in.",
}


class Rule(Record, frozen=True):
    id: str
    game: str
    title: str
    text: str
    origin: Origin
    ruling: str = ""
    """Our own decision where the rule is unclear. Always shown as a house ruling."""
    note: str = ""
    """For a rule of mixed origin: which part is the weakest."""
    which: str = ""
    """A few words that tell it from another rule of the same title: "Lair event"."""

    @property
    def full_text(self) -> str:
        ruling = f"House ruling: {self.ruling}" if self.ruling else ""
        return " ".join(part for part in (self.text, self.note, ruling) if part)


@functools.cache
def rule_texts(game: str) -> dict[str, Rule]:
    """The rules in `assets/GAME/rules/*.toml`, where each table is named by its rule's id."""
    rules = {}
    for path in sorted((ROOT / game / "rules").glob("*.toml")):
        for key, fields in read_toml(path).items():
            rules[key] = convert({**fields, "id": key, "game": game}, Rule, path, key)
    return rules


def told_apart(rules: dict[str, Rule]) -> dict[str, Rule]:
    """The same rules with no title shared: it gains the rule's `which`, or failing that its id."""
    titles = Counter(rule.title.casefold() for rule in rules.values())
    kinds = Counter((rule.title.casefold(), rule.which) for rule in rules.values())

    def retitled(rule: Rule) -> Rule:
        title = rule.title.casefold()
        which = rule.which if kinds[title, rule.which] == 1 else rule.id
        shared = titles[title] > 1 and which
        return msgspec.structs.replace(rule, title=f"{rule.title} ({which})") if shared else rule

    return {key: retitled(rule) for key, rule in rules.items()}
