"""Seeded fuzzing of what players hand us. A case must be refused with `BadInput`, or be read and play on.

`PYTHONPATH=tests python -m support.fuzz CASES SEED [KIND ...]` prints each case that does neither.
"""

import contextlib
import json
import os
import random
import sys
import tempfile
import time
import traceback
import zlib
from pathlib import Path

import msgspec

from assets import ROOT
from assets.reader import read_toml
from ecs import save_format
from ecs.errors import BadInput
from ecs.home import home
from systems.bots.players import let_answer
from systems.terminal.games import CATALOG
from systems.underworlds import deck_links, decks
from systems.underworlds.content import shipped

TESTS = Path(__file__).parent.parent
PLAYED = {
    "blackstone": (
        "ambull-skirmish",
        "ambull-expedition",
        "ambull-lair",
        "ambull-quest",
        "blackstone-one-off",
    ),
    "underworlds": ("beastgrave", "beastgrave-3p"),
    "warcry": ("delve",),
}
ODD = (
    0,
    1,
    2,
    -1,
    7,
    12,
    30,
    99,
    10**6,
    2**63,
    0.5,
    "",
    "x",
    "../x.tmx",
    "{0}",
    "é\0",
    True,
    [],
    [[]],
    [0],
    {},
)
JUNK = (b"", b'"', b"[", b"]", b"{", b"\0", b"\xff", b"\n", b".", b"=", b"-", b"9" * 30, b"nan", b"'''")


def toml(data):
    def value(it):
        if isinstance(it, dict):
            return "{" + ", ".join(f"{json.dumps(key)} = {value(part)}" for key, part in it.items()) + "}"
        if isinstance(it, list | tuple):
            return f"[{', '.join(map(value, it))}]"
        return json.dumps("" if it is None else it, ensure_ascii=False)

    return "".join(f"{json.dumps(key)} = {value(part)}\n" for key, part in data.items())


def _routes(data, route=()):
    if route:
        yield route, data
    if isinstance(data, dict | list):
        for key in data if isinstance(data, dict) else range(len(data)):
            yield from _routes(data[key], (*route, key))


def _mutate(data, rng):
    """Changes or drops one value, often for another of its type from the same data. Returns its route."""
    routes = list(_routes(data))
    route, old = rng.choice(routes)
    holder = data
    for key in route[:-1]:
        holder = holder[key]
    cousins = [it for way, it in routes if way[-1] == route[-1] and type(it) is type(old)]
    alike = [it for it in ODD if type(it) is type(old)] or ODD
    if rng.random() < 0.1:
        del holder[route[-1]]
    else:
        holder[route[-1]] = json.loads(json.dumps(rng.choice(rng.choice((cousins, alike, alike, ODD)))))
    return route


def _mangled(data, rng):
    at = rng.randrange(len(data))
    return data[:at] + rng.choice(JUNK) + data[at + rng.choice((0, 1, 5, 50)) :]


def _write(path, data, rng):
    text = toml(data).encode()
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(_mangled(text, rng) if rng.random() < 0.15 else text)


def _play_on(table, decisions):
    game = CATALOG.game(table.header.game)
    for number in range(decisions):
        if table.pending is not None:
            let_answer(game, table, "greedy" if number % 3 else "random")
    game.status(table.world)


def content(rng, decisions):
    game = rng.choice(list(PLAYED))
    corrections = CATALOG.game(game).workshop.corrections
    whole = json.loads(msgspec.json.encode(corrections.shipped()))
    table = rng.choice(list(whole))
    key = rng.choice(list(whole[table]) or ["none"])
    patch = {table: {key: whole[table].get(key, 0)}}
    _mutate(patch[table], rng)
    _write(path := home() / "corrections" / f"{rng.random()}.toml", {"game": game, **patch}, rng)
    try:
        applied = bool(corrections.current().applied)
        # Whatever became of the file, the game must start: a refusal here is a fault.
        try:
            CATALOG.rules(game)
            _play_on(CATALOG.open(rng.choice(PLAYED[game]), rng.randrange(99)), decisions * applied)
        except BadInput as error:
            raise AssertionError(f"a correction was accepted, and then: {error}") from error
    except Exception as error:
        error.add_note(path.read_text("utf-8", errors="replace"))
        raise
    finally:
        path.unlink()
    if not applied:
        raise BadInput("left out")


def scenario(rng, decisions):
    files = sorted((*ROOT.glob("*/scenarios/*.toml"), *TESTS.glob("situations/*/*.toml")))
    folder = rng.choice(sorted({path.parent for path in files}))
    data = read_toml(rng.choice([path for path in files if path.parent == folder]))
    data = {key: data[key] for key in ("game", "title", "setup") if key in data}
    _mutate(data, rng)
    _write(path := home() / "elsewhere" / "fuzzed.toml", data, rng)
    try:
        _play_on(CATALOG.open(str(path), 0), decisions)
    except Exception as error:
        error.add_note(path.read_text("utf-8", errors="replace"))
        raise


def save(rng, decisions):
    """Most cases keep their checksums right, so that they reach the decoder and the rules."""
    data = rng.choice(sorted(TESTS.glob("fixtures/format-1/*.hexfray"))).read_bytes()
    lines = []
    for raw in data.splitlines():
        line = save_format.decode(raw)
        lines += save_format.Room().unpack(line) if isinstance(line, save_format.Packed) else [raw]
    lines = [line.rstrip() for line in lines]
    number = rng.choice((0, 1, -1, -2, rng.randrange(len(lines))))
    _mutate(value := json.loads(lines[number][9:]), rng)
    body = json.dumps(value).encode()
    lines[number] = b"%08x %b" % (zlib.crc32(body), body)
    (path := home() / "fuzzed.hexfray").parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(_mangled(data, rng) if rng.random() < 0.15 else b"\n".join(lines) + b"\n")
    table = CATALOG.load(path)
    game = CATALOG.game(table.header.game)
    game.status(table.world), game.facts(table.world), table.world.digest()


def link(rng, decisions):
    library = shipped()
    starts = (
        deck_links.share_link(decks.default_deck(library, "wild-hunt")),
        "https://example.org/deck/transfer/wuc,6001,6002,6264",
        "https://example.org/?ObjectiveCard=5001,5002&GambitCard=5010&UpgradeCard=5020&deckname=Zo%C3%AB",
        '[["06001", "06002"], ["06264"]]',
    )
    text = rng.choice(starts).encode()
    for _ in range(rng.randint(1, 3)):
        text = _mangled(text, rng) or b" "
    deck = deck_links.read_link(library, text.decode(errors="replace"))
    decks.problems(library, deck), deck_links.share_link(deck)


KINDS = {kind.__name__: kind for kind in (content, scenario, save, link)}


def accepted(kind, seed, decisions):
    """Runs one case. Any error but a refusal escapes."""
    with contextlib.suppress(BadInput):
        KINDS[kind](random.Random(f"{kind} {seed}"), decisions)
        return True
    return False


def main(cases, first, *kinds):
    failed = 0
    for kind in kinds or KINDS:
        read, slowest = 0, 0.0
        for seed in range(int(first), int(first) + int(cases)):
            began = time.process_time()
            try:
                read += (taken := accepted(kind, seed, 60))
                slowest = max(slowest, 0 if taken else time.process_time() - began)
            except Exception as error:
                failed += 1
                print(f"{kind} {seed}:", "".join(traceback.format_exception(error, limit=-2)), flush=True)
        print(f"{kind}: {read} of {cases} accepted; the slowest refusal took {slowest:.2f} s", flush=True)
    return 1 if failed else 0


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(HEXFRAY_HOME=scratch, PYGAME_HIDE_SUPPORT_PROMPT="1")
        sys.exit(main(*sys.argv[1:]))
