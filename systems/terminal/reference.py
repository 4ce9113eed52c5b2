"""`list` and `rules`: what there is to play, and what its rules say."""

from argparse import Namespace

from assets.rulebook import Rule
from ecs.errors import suggestion
from systems.catalog import Catalog
from systems.own_content import left_out, own_scenarios
from systems.terminal.output import OK, say, say_json, say_paragraph, say_table, warn
from systems.terminal.sources import warn_of


def scenarios(catalog: Catalog, args: Namespace) -> int:
    warn_of([*left_out(catalog), *(own.fault for own in own_scenarios(catalog) if own.fault)])
    found = [(scenario, catalog.game(scenario.game).seats(scenario)) for scenario in catalog.scenarios()]
    if args.json:
        say_json(
            [
                {"id": it.id, "game": it.game, "title": it.title, "seats": len(seats), "seat_names": seats}
                for it, seats in found
            ]
        )
    else:
        rows = [(it.id, it.game, len(seats), it.title) for it, seats in found]
        say_table(rows, ("Scenario", "Game", "Seats", "Title"), right=(2,))
    return OK


def rules(catalog: Catalog, args: Namespace) -> int:
    wanted = " ".join(args.word).strip()
    warn_of(left_out(catalog))
    known = catalog.rules()
    found = matching(list(known.values()), wanted)
    if args.json:
        say_json(
            [
                {"id": it.id, "title": it.title, "text": it.full_text, "origin": it.origin, "game": it.game}
                for it in found
            ]
        )
        return OK
    if not found:
        vocabulary = {word for rule in known.values() for word in _folded(rule.title).split()}
        warn(f"no rule mentions {wanted!r}{suggestion(wanted, sorted(vocabulary))}")
    for number, rule in enumerate(found):
        if number:
            say()
        say(f"{rule.title}  [{rule.id}, {rule.origin}]")
        say_paragraph(rule.full_text)
    return OK


def matching(known: list[Rule], wanted: str) -> list[Rule]:
    """The rules that mention a word: the one of that name first, then those with it in their name."""
    wanted = _folded(wanted)
    if not wanted:
        return known
    found = [rule for rule in known if wanted in _folded(f"{rule.id} {rule.title} {rule.full_text}")]
    return sorted(
        found,
        key=lambda rule: (
            wanted not in (_folded(rule.id), _folded(rule.title)),
            wanted not in _folded(f"{rule.id} {rule.title}"),
        ),
    )


def _folded(text: str) -> str:
    return " ".join(text.casefold().replace("’", "'").replace("″", '"').split())
