"""`list` and `rules`: what there is to play, and what its rules say."""

from argparse import Namespace

from assets.rule_search import respelt, search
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
    known = catalog.rules().values()
    found = search(known, wanted)
    if args.json:
        say_json(
            [
                {"id": it.id, "title": it.title, "text": it.full_text, "origin": it.origin, "game": it.game}
                for it in found
            ]
        )
        return OK
    if not found:
        meant = respelt(known, wanted)
        warn(f"no rule mentions {wanted!r}" + (f"; did you mean {meant!r}?" if meant else ""))
        found = search(known, meant) if meant else []
    for number, rule in enumerate(found):
        if number:
            say()
        say(f"{rule.title}  [{rule.id}, {rule.origin}]")
        say_paragraph(rule.full_text)
    return OK
