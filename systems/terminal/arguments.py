"""The commands and their options. Each names its handler as `module:function`, to be imported when it runs."""

import argparse
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NoReturn

from ecs.errors import BadInput, suggestion

MAX_SEED = 2**62
MAX_GAMES = 10_000_000
MAX_JOBS = 256


class Parser(argparse.ArgumentParser):
    """Reports a mistake as one line. Options cannot be abbreviated, so that a new one breaks no script."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(allow_abbrev=False, **settings)

    def error(self, message: str) -> NoReturn:
        raise BadInput(f"{message} (see `{self.prog} --help`)")

    def add_json(self) -> None:
        self.add_argument("--json", action="store_true", help="print one JSON value and nothing else")


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *given: Any, **named: Any) -> NoReturn:
        from importlib import metadata

        try:
            print(f"hexfray {metadata.version('hexfray')}")
        except metadata.PackageNotFoundError:
            print("hexfray, run from a checkout")
        parser.exit()


def whole(least: int, most: int) -> Callable[[str], int]:
    """An option's type: a whole number within limits."""

    def read(text: str) -> int:
        try:
            if least <= (number := int(text)) <= most:
                return number
        except ValueError:
            pass
        raise argparse.ArgumentTypeError(f"{text[:40]!r} is not a whole number from {least} to {most}")

    return read


def word(text: str) -> str:
    return text.strip().lower()


def words(text: str) -> tuple[str, ...]:
    """An option's type: a list with commas, in any letter case and spacing. A file keeps its case."""
    return tuple(part.strip() if part.strip().endswith(".py") else word(part) for part in text.split(","))


def _setting(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not equals or not key.strip():
        raise argparse.ArgumentTypeError(f"{text!r} is not KEY=VALUE")
    return word(key), value.strip()


def _add_game(command: Parser, players: str, seed: str) -> None:
    command.add_argument("game", metavar="GAME", help="a scenario's id, a scenario file, a map or a save")
    command.add_argument("--seed", type=whole(-MAX_SEED, MAX_SEED), metavar="N", help=seed)
    command.add_argument(
        "--players",
        type=words,
        metavar="A,B",
        help=f"one name for every seat, or one each: {players}, or BOT.py",
    )
    command.add_argument(
        "--set",
        type=_setting,
        action="append",
        default=[],
        dest="settings",
        metavar="KEY=VALUE",
        help="replace a key of the scenario's setup; may be repeated",
    )
    command.add_argument(
        "--decks",
        type=lambda name: ("decks", name.strip()),
        action="append",
        dest="settings",
        metavar="NAME",
        help="short for --set decks=NAME",
    )


def parse(argv: Sequence[str] | None) -> argparse.Namespace:
    parser = Parser(
        prog="hexfray",
        description="An unofficial tabletop for miniatures games. With no command, it opens the menu.",
        epilog="Exit codes: 0 success, 1 a failed expectation or game, 2 bad input. "
        "HEXFRAY_HOME names the folder for saves and settings.",
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    parser.set_defaults(handler="windowed:menu")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")

    def add(name: str, handler: str, does: str, json: bool = True) -> Parser:
        command = commands.add_parser(name, help=does, description=f"{does[0].upper()}{does[1:]}.")
        command.set_defaults(handler=handler)
        if json:
            command.add_json()
        return command

    add("list", "reference:scenarios", "list the scenarios")

    bots, any_seed = "random, greedy (the default), expert", "fixes the dice; by default, a new seed"
    play = add("play", "windowed:play", "play or resume a game in the window", json=False)
    _add_game(play, "human (the default), random, greedy, expert", any_seed)

    watch = add("watch", "windowed:watch", "watch bots play in the window", json=False)
    _add_game(watch, bots, any_seed)
    watch.add_argument("--speed", type=word, choices=("1", "2", "4", "max"), default="1", help="default: 1")
    watch.add_argument("--exit-at-end", action="store_true", help="close the window when the game ends")

    simulate = add("simulate", "simulate:run", "let bots play without a window")
    _add_game(simulate, bots, "the first game's seed, counted up from there; default: 0, or a save's own")
    simulate.add_argument("--games", type=whole(1, MAX_GAMES), default=1, metavar="N", help="default: 1")
    simulate.add_argument("--swap", action="store_true", help="rotate the seats after every game")
    simulate.add_argument("--jobs", type=whole(1, MAX_JOBS), default=1, metavar="N", help="processes to use")
    simulate.add_argument("--save", type=Path, metavar="DIR", help="keep a save of every game in this folder")

    replay = add("replay", "windowed:replay", "step through a saved game in the window", json=False)
    replay.add_argument("save", type=Path, metavar="SAVE")

    rules = add("rules", "reference:rules", "look up the rule reference")
    rules.add_argument("word", nargs="*", metavar="WORD", help="show only the rules that mention these words")

    odds = add("odds", "odds:run", "work out the exact odds of a roll")
    odds.add_argument("game", type=word, metavar="GAME", help="`hexfray odds GAME --help` lists its options")
    odds.add_argument("options", nargs=argparse.REMAINDER, help="the roll").required = False

    check = add("check", "checking:run", "validate a file, and run a situation's expectations")
    check.add_argument(
        "file", metavar="FILE", help="a map, scenario, situation, content file, roster or save"
    )

    render = add("render", "render:run", "draw a map, scenario or save as a PNG picture", json=False)
    render.add_argument(
        "file", metavar="FILE", help="a Tiled map, a scenario's id, a scenario file or a save"
    )
    render.add_argument("-o", "--output", type=Path, required=True, metavar="OUT.png")
    render.add_argument("--bare", action="store_true", help="draw only a Tiled map's layers, as Tiled does")
    render.add_argument("--seed", type=whole(-MAX_SEED, MAX_SEED), default=0, metavar="N", help="default: 0")

    new = add("new", "making:new", "write a working map and scenario to start from")
    new.add_argument("game", type=word, metavar="GAME", help="the game, as `hexfray list` names it")
    new.add_argument("name", nargs="+", metavar="NAME", help="its title, which also names its files")
    new.add_argument("--folder", type=Path, metavar="DIR", help="default: scenarios/ in your own folder")

    preview = add("preview", "making:preview", "show a map and its problems as you edit it", json=False)
    preview.add_argument("file", metavar="FILE", help="a Tiled map, a scenario file or a scenario's id")

    bench = add("bench", "bench:run", "measure the speed figures, each beside its baseline")
    bench.add_argument("scenarios", nargs="*", metavar="SCENARIO", help="by default, all of them")
    bench.add_argument("--quick", action="store_true", help="take fewer samples, for rougher figures")
    bench.add_argument("--no-window", action="store_true", help="leave out the window's figures")

    _refuse_unknown_command(argv, list(commands.choices))
    return parser.parse_args(argv)


def _refuse_unknown_command(argv: Sequence[str] | None, known: list[str]) -> None:
    first = next(iter(sys.argv[1:] if argv is None else argv), "-")
    if not first.startswith("-") and first not in known:
        hint = suggestion(first, known) or f"; choose from {', '.join(known)}"
        raise BadInput(f"there is no command {first!r}{hint}")
