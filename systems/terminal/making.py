"""`new` and `preview`: starting a map of one's own, and looking at it while it is drawn."""

from argparse import Namespace
from pathlib import Path

from ecs.errors import BadInput
from ecs.home import home
from systems.catalog import Catalog
from systems.making import PROJECT, write_new
from systems.own_content import own_scenarios
from systems.terminal.output import OK, say, say_json
from systems.terminal.sources import is_toml
from systems.workshop import is_map_file


def new(catalog: Catalog, args: Namespace) -> int:
    board, scenario = write_new(catalog, args.game, " ".join(args.name), args.folder or home() / "scenarios")
    if args.json:
        say_json({"id": scenario.stem, "game": args.game, "map": str(board), "scenario": str(scenario)})
        return OK
    name = f'"{scenario}"' if args.folder else scenario.stem
    say(f"Wrote {board}")
    say(f"Wrote {scenario}")
    say(f"Draw it:    in Tiled, open {board.with_name(PROJECT)} and then {board.name}")
    say(f"Look at it: hexfray preview {name}")
    say(f"Play it:    hexfray play {name}")
    return OK


def preview(catalog: Catalog, args: Namespace) -> int:
    path = Path(args.file)
    if not (is_map_file(args.file) or is_toml(args.file)):
        own = [it.path for it in own_scenarios(catalog) if it.id == args.file.strip().lower()]
        path = own[0] if own else Path(catalog.scenario(args.file).file)
    if not path.is_file():
        raise BadInput("there is no such file", path)
    from systems.window import app

    app.run(catalog, preview=path)
    return OK
