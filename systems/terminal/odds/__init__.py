"""`odds GAME …`: exact odds. Each module of this package is one GAME, and is imported only when it is named.

A module has two functions:

    def add_options(parser: Parser) -> None: ...
    def work_out(args: Namespace) -> list[Figure]: ...     # raises BadInput
"""

import importlib
import pkgutil
from argparse import Namespace
from fractions import Fraction
from typing import NamedTuple

from ecs.errors import BadInput, suggestion
from systems.catalog import Catalog
from systems.combat import percent
from systems.terminal.arguments import Parser
from systems.terminal.output import OK, say_json, say_table

_LONGEST_FRACTION = 24


class Figure(NamedTuple):
    key: str
    """Its name in the JSON."""
    label: str
    value: Fraction
    chance: bool = True
    """False for a plain number, such as a mean."""


def run(catalog: Catalog, args: Namespace) -> int:
    known = [module.name for module in pkgutil.iter_modules(__path__)]
    if args.game not in known:
        hint = suggestion(args.game, known) or f"; choose from {', '.join(known)}"
        raise BadInput(f"there are no odds for {args.game!r}{hint}")
    module = importlib.import_module(f"{__name__}.{args.game}")
    parser = Parser(prog=f"hexfray odds {args.game}", description=module.__doc__)
    parser.add_json()
    module.add_options(parser)
    options = parser.parse_args(args.options)
    figures: list[Figure] = module.work_out(options)
    if args.json or options.json:
        say_json({figure.key: float(figure.value) for figure in figures})
    else:
        say_table(map(_row, figures), right=(1,))
    return OK


def _row(figure: Figure) -> tuple[str, str, str]:
    rounded = percent(figure.value) if figure.chance else f"{float(figure.value):.2f}"
    exact = str(figure.value)
    return figure.label, rounded, exact if len(exact) <= _LONGEST_FRACTION else f"{float(figure.value):.10g}"
