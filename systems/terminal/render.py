"""`render`: draws a map, a scenario or a save to a PNG file, without opening a window."""

import os
from argparse import Namespace
from pathlib import Path

from ecs.errors import BadInput
from ecs.files import write_whole
from ecs.table import Table
from maps import hexes
from maps.hex_reader import board_of
from maps.tiled import read_map
from systems.bots.players import bot_answer
from systems.catalog import Catalog
from systems.movement import Terrain
from systems.offer import Game
from systems.terminal.output import OK, say, warn
from systems.terminal.sources import is_save, is_toml, source_of
from systems.window.png import png_of
from systems.window.tiled_picture import board_picture, draw_bare
from systems.workshop import is_map_file

_RADIUS = 64
_LONGEST_SIDE = 4096
_LONGEST_SET_UP = 200


def run(catalog: Catalog, args: Namespace) -> int:
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    name, output = args.file, args.output
    if output.suffix.lower() != ".png":
        raise BadInput("the picture is a PNG, so its name must end in .png", output)
    if args.bare:
        if is_save(name) or is_toml(name) or not (Path(name).suffix or Path(name).exists()):
            raise BadInput("--bare draws a Tiled map, not a scenario or a save", name)
        picture = png_of(draw_bare(Path(name)))
    else:
        picture = _map(Path(name)) if is_map_file(name) else _game(catalog, name, args.seed)
    try:
        write_whole(output, picture)
    except OSError as error:
        raise BadInput(f"cannot be written: {error.strerror}", output) from error
    say(f"Wrote {output}")
    return OK


def _map(path: Path) -> bytes:
    """A hex board as the window shows it, and any other map as Tiled does."""
    tiled = read_map(path)
    if tiled.orientation != "hexagonal":
        return png_of(draw_bare(path))
    board = board_of(tiled)
    axes = zip(*(hexes.centre(at, board.flat) for at in board.terrain), strict=True)
    radii = max(max(axis) - min(axis) for axis in axes) + 3
    return png_of(board_picture(board, path, min(_RADIUS, _LONGEST_SIDE / radii))[0])


def _game(catalog: Catalog, name: str, seed: int) -> bytes:
    table = source_of(catalog, name).open(None if is_save(name) else seed)
    if not is_save(name) and not table.world.all(Terrain):
        _set_up(catalog.game(table.header.game), table)
    for notice in table.notices:
        warn(notice)
    from systems.window.app import picture_of

    return png_of(picture_of(catalog, table))


def _set_up(game: Game, table: Table) -> None:
    """A game that begins with an empty table is played by `greedy` until just before a model moves or attacks."""
    assert table.journal is not None
    events, seats = table.journal.events, range(len(table.header.seats))
    while table.pending is not None and table.decisions < _LONGEST_SET_UP:
        known = len(events)
        table.answer(bot_answer(game, table, "greedy"))
        if any(event.show in ("move", "attack") for event in events[known:]):
            if way := table.way_back(seats):
                table.undo(way)
            return
