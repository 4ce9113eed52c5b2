"""The commands that open the window: the menu, `play`, `watch` and `replay`.

A game is laid out before the window is imported, so bad input is refused at once and nothing opens.
"""

import os
import secrets
import sys
from argparse import Namespace
from pathlib import Path
from typing import Any

from ecs import saves
from ecs.table import Table
from systems.catalog import Catalog
from systems.terminal.output import OK, warn
from systems.terminal.sources import check_bots, is_save, seat_bots, source_of


def menu(catalog: Catalog, args: Namespace) -> int:
    return _show(catalog, None)


def play(catalog: Catalog, args: Namespace) -> int:
    table = _table(catalog, args)
    if args.players:
        check_bots(args.players)
        catalog.seat(table, args.players)
    resumed = Path(args.game).suffix.lower() == saves.SUFFIX
    return _show(catalog, table, save_path=Path(args.game) if resumed else None)


def watch(catalog: Catalog, args: Namespace) -> int:
    """The window is not told where a save came from, so that bots never overwrite a person's game."""
    table = _table(catalog, args)
    seat_bots(catalog, table, args.players)
    return _show(catalog, table, speed=args.speed, watching=True, exit_at_end=args.exit_at_end)


def replay(catalog: Catalog, args: Namespace) -> int:
    _say_opening(args.save)
    return _show(catalog, catalog.load(args.save), replay=True)


def _table(catalog: Catalog, args: Namespace) -> Table:
    source = source_of(catalog, args.game, args.settings)
    if not is_save(args.game):
        return source.open(secrets.randbelow(1_000_000) if args.seed is None else args.seed)
    _say_opening(Path(args.game))
    table = source.open(None)
    if args.seed not in (None, table.seed):
        warn(f"a save keeps its own seed, {table.seed}")
    return table


def _say_opening(save: Path) -> None:
    """A long game takes seconds to load, and there is no window yet to say so."""
    if sys.stderr.isatty() and os.path.isfile(save):  # noqa: PTH113 (Path.is_file raises for too long a name)
        warn(f"opening {save.name}…")


def _show(catalog: Catalog, table: Table | None, **how: Any) -> int:
    from systems.window import app

    app.run(catalog, table, **how)
    return OK
