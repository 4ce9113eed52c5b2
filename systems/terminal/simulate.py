"""`simulate`: bots play without a window, and the results are summed up."""

import sys
import tempfile
import time
from argparse import Namespace
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from ecs.errors import BadInput
from ecs.table import Header, Table
from systems.catalog import Catalog
from systems.terminal.batch import Crashed, Plan, Played, play_all
from systems.terminal.output import (
    FAILED,
    INTERRUPTED,
    OK,
    command_line,
    inert,
    say,
    say_json,
    say_table,
    warn,
)
from systems.terminal.sources import Source, seat_bots, source_of
from systems.terminal.tally import Tally
from systems.wording import plural

MAX_CRASHES = 20
"""The run stops after this many games have raised."""

_MOST_SOURCES = 8
_RESULT_KEYS = ("seed", "players", "winners", "decisions", "digest", "ending")


def run(catalog: Catalog, args: Namespace) -> int:
    source = source_of(catalog, args.game, args.settings)
    seating = _seating(source, args.seed)
    seat_bots(catalog, seating, args.players)
    for notice in seating.notices:
        warn(notice)
    if args.save is not None:
        _prepare(args.save)
    header = seating.header
    plan = Plan(source, args.games, header.seed, seating.players, args.swap, args.save)
    tally = Tally(header.seats, plan.players, catalog.game(header.game).cooperative)
    results: list[dict[str, Any]] = []
    crashes: list[Crashed] = []
    code, began = OK, time.perf_counter()
    try:
        with _progress(plan.games) as advance, closing(play_all(plan, args.jobs)) as games:
            for game in games:
                if isinstance(game, Played):
                    tally.add(game)
                    if args.json:
                        results.append({key: getattr(game, key) for key in _RESULT_KEYS})
                else:
                    crashes.append(game)
                    if len(crashes) == MAX_CRASHES:
                        break
                advance()
    except KeyboardInterrupt:
        code = INTERRUPTED
    except BrokenExecutor:
        warn("one of the processes that play the games was killed")
        code = FAILED
    seconds = time.perf_counter() - began
    damage = tally.damage(catalog.rules(header.game))

    if args.json:
        say_json(
            {
                "results": results,
                "rules": dict(sorted(tally.rules.items())),
                "seconds": round(seconds, 3),
                "rates": tally.rates(),
                "length": tally.length(),
                "damage": damage,
                "errors": [
                    {
                        "seed": it.seed,
                        "players": it.players,
                        "error": it.error,
                        "save": it.save and str(it.save),
                    }
                    for it in crashes
                ],
                "interrupted": code == INTERRUPTED,
            }
        )
    else:
        _say_summary(header.title, plan, tally, seconds)
        _say_damage(damage)
    sys.stdout.flush()
    _report(crashes)
    if (done := tally.games + len(crashes)) < plan.games:
        warn(f"stopped after {done:,} of {plural(plan.games, 'game')}")
    return FAILED if crashes else code


def _seating(source: Source, seed: int | None) -> Table:
    """A table to seat the players at. Laying it refuses bad input before any game is played."""
    try:
        return source.open(seed, journal=False)
    except BadInput:
        raise
    except Exception:
        # A fault in the rules. The first game will meet it again, and report it like any other.
        scenario = source.origin
        if isinstance(scenario, Path):
            raise
        seats = source.catalog.game(scenario.game).seats(scenario)
        return Table(Header(scenario.game, scenario.id, scenario.title, seats, seed or 0))


def _prepare(folder: Path) -> None:
    """Find out before any game is played whether its save could be written."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        cause = "it is a file" if isinstance(error, FileExistsError) else error.strerror
        raise BadInput(f"saves cannot be kept in this folder: {cause}", folder) from error


@contextmanager
def _progress(games: int) -> Iterator[Callable[[], None]]:
    """A bar on stderr if that is a terminal. It has no thread of its own, so workers can be forked safely."""
    if not sys.stderr.isatty():
        yield lambda: None
        return
    from rich import progress
    from rich.console import Console

    columns = progress.BarColumn(), progress.MofNCompleteColumn(), progress.TimeRemainingColumn()
    with progress.Progress(
        "Playing",
        *columns,
        console=Console(stderr=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    ) as bar:
        task, drawn = bar.add_task("", total=games), 0.0

        def advance() -> None:
            nonlocal drawn
            bar.advance(task)
            if time.monotonic() - drawn > 0.1:
                bar.refresh()
                drawn = time.monotonic()

        yield advance


def _say_summary(title: str, plan: Plan, tally: Tally, seconds: float) -> None:
    players = ", ".join(plan.players if len(set(plan.players)) > 1 else plan.players[:1])
    swapped = ", seats rotated" if plan.swap else ""
    say(f"{title}: {plural(tally.games, 'game')} from seed {plan.seed} ({players}{swapped}), {seconds:.1f} s")
    if not tally.games:
        return
    say()
    rows = [
        (
            it["name"],
            f"{it['wins']:,}",
            f"{it['wins'] / it['games']:.1%}",
            f"{it['low']:.1%} to {it['high']:.1%}",
        )
        for it in tally.rates()
    ]
    say_table(rows, ("Result", "Games", "Rate", "95% interval"), right=(1, 2, 3))
    say()
    endings = [(ending, f"{games:,}") for ending, games in tally.endings.most_common(8)]
    say_table(endings, ("Ending", "Games"), right=(1,))
    say()
    length = tally.length()
    say(f"Length: {length['mean']:,.0f} decisions on average, from {length['least']:,} to {length['most']:,}")


def _say_damage(sides: list[dict[str, Any]]) -> None:
    def line(name: str, sources: list[dict[str, Any]]) -> tuple[str, ...]:
        total, per_game, share = (sum(it[key] for it in sources) for key in ("total", "per_game", "share"))
        return name, f"{total:,}", f"{per_game:,.1f}", f"{share:.1%}"

    rows = []
    for side in sides:
        sources = side["sources"]
        named = sources if len(sources) <= _MOST_SOURCES else sources[: _MOST_SOURCES - 1]
        rows += [line(side["name"], [side]), *(line(f"  {it['name']}", [it]) for it in named)]
        if rest := sources[len(named) :]:
            rows.append(line(f"  {len(rest)} others", rest))
    if rows:
        say()
        say_table(rows, ("Who did the damage", "Total", "A game", "Share"), right=(1, 2, 3))


def _report(crashes: list[Crashed]) -> None:
    for line in next((crash.trace for crash in crashes if crash.trace), "").splitlines():
        print(inert(line), file=sys.stderr)
    for crash in crashes:
        players = ",".join(crash.players)
        # A save never runs a bot's file, so the command has to name it again.
        seating = ["--players", players] * any(name.endswith(".py") for name in crash.players)
        command = command_line(["hexfray", "simulate", str(crash.save), *seating])
        again = f"`{command}` repeats it" if crash.save else "it has no save"
        ending = f"raised {crash.error}" if crash.trace else f"was stopped by your bot: {crash.error}"
        warn(f"the game with seed {crash.seed} ({players}) {ending}; {again}")
