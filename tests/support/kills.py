"""Kills a game at a random moment, again and again: `PYTHONPATH=tests python -m support.kills KILLS SEED`.

A forked child plays as the window does, through a `Sitting` and its autosave. It reports the position after each
answer, before that is saved. After the kill, what **Continue** would open must be the last position that was
reported, or the one before.
"""

import os
import random
import select
import signal
import sys
import tempfile
import time
import traceback
from collections import Counter

from ecs import saves
from systems.terminal.games import CATALOG
from systems.window import shelf
from systems.window.counsel import Counsel
from systems.window.settings import Settings
from systems.window.sitting import Sitting

SCENARIOS = ("ambull-expedition", "beastgrave", "delve")


def position(table):
    return f"{len(table.journal.records)}/{len(table.inputs)}/{table.world.digest()}"


def _play(table, path, pipe, compacting):
    """In the child. With `compacting`, every write replaces the file, which in real play is rare."""
    if compacting:
        saves._LOOSE_BYTES = 0
    game = CATALOG.game(table.header.game)
    sitting = Sitting(game, table, Settings(), path, sys.exit, Counsel(CATALOG.modules[game.id], table))
    save = sitting.save

    def report_and_save():
        os.write(pipe, f"{position(table)}\n".encode())
        save()

    sitting.save = report_and_save
    os.write(pipe, f"{position(table)}\n".encode())
    while table.pending is not None:
        sitting.answer_for_them()
    time.sleep(60)


def kill_once(table, path, rng):
    """Returns the reopened game, its file, and how many decisions were lost."""
    reading, writing = os.pipe()
    compacting = rng.random() < 0.5
    if not (child := os.fork()):
        try:
            _play(table, path, writing, compacting)
        except BaseException:
            traceback.print_exc()
        finally:
            os._exit(1)
    os.close(writing)
    with os.fdopen(reading, "rb", buffering=0) as pipe:
        try:
            seen = pipe.readline()
            if rng.random() < 0.5:
                time.sleep(rng.uniform(0, 0.1))
            elif select.select([pipe], [], [], 5)[0]:
                # A write has just begun, which a random moment would seldom hit.
                time.sleep(rng.uniform(0, 0.003 if compacting else 0.0003))
        finally:
            os.kill(child, signal.SIGKILL)
            _, status = os.waitpid(child, 0)
        reported = (seen + pipe.readall()).decode().split()
    assert os.WIFSIGNALED(status), "the game ended by itself"
    path = shelf.shelved()[0].path
    reopened = CATALOG.load(path)
    assert position(reopened) in reported[-2:], (position(reopened), reported[-3:], reopened.notices)
    assert reopened.pending is None or shelf.to_continue().path == path
    return reopened, path, int(position(reopened) != reported[-1])


def kill_often(kills, seed, scenarios=SCENARIOS):
    """Each game goes on from where it was reopened. Counts the kills by game and by decisions lost."""
    rng, lost = random.Random(seed), Counter()
    for number, scenario in enumerate(scenarios):
        table = path = None
        for _ in range(number, kills, len(scenarios)):
            if table is None or table.pending is None:
                table, path = CATALOG.open(scenario, rng.randrange(10**6), ["greedy"]), None
            table, path, behind = kill_once(table, path, rng)
            lost[scenario, behind] += 1
    return lost


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["HEXFRAY_HOME"] = scratch
        for (name, behind), times in sorted(kill_often(int(sys.argv[1]), int(sys.argv[2])).items()):
            print(f"{name}: {times} reopened at {'the decision before' if behind else 'the last decision'}")
        print(f"{len(list(shelf.folder().glob('.*.part')))} half-written drafts were left behind")
