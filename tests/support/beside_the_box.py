"""Random games with real dice and a referee. `python -m support.beside_the_box SEEDS TURNS` is a longer soak."""

import random
import re
import sys
import tempfile
from collections import Counter
from pathlib import Path

from ecs import saves
from ecs.chance import Draw
from ecs.components import TABLE
from ecs.errors import IllegalAnswer
from ecs.table import CARDS, DICE
from systems.bots.players import bot_answer
from systems.movement import Terrain
from systems.referee import MOVE, REMOVE, WOUNDS, Edit
from systems.terminal.games import CATALOG

RAW = re.compile(r"[{}_]|[a-z]\.[a-z]| (against|to)$")


def real(scenario, seed=1, entering=(DICE, CARDS), players=("human",), **more):
    table = CATALOG.start(CATALOG.scenario(scenario), seed, players=players, **more)
    table.entering = frozenset(entering)
    table.go_back(1)
    return table


def play_until(table, done):
    game = CATALOG.game(table.header.game)
    while not done(table):
        if table.awaited:
            table.roll()
        else:
            table.answer(bot_answer(game, table, "greedy"))
    return table


def state(table):
    pending = table.pending and (table.pending.seat, table.pending.kind, table.pending.prompt, table.awaited)
    return table.world.digest(), pending, table.inputs, list(table.journal.events), len(table.journal.records)


def random_edit(table, referee, rng):
    world = table.world
    if not (models := referee.models(world)):
        return None
    subject = table.pending.subject
    model = subject if subject in models and rng.random() < 0.3 else rng.choice(models)
    verb = rng.choices((MOVE, WOUNDS, REMOVE), (12, 6, 1))[0]
    if verb == WOUNDS:
        return Edit(verb, model, tuple(rng.randint(0, gauge.most) for gauge in referee.gauges(world, model)))
    if verb == REMOVE:
        return Edit(verb, model)
    if table.header.game == "warcry":
        from systems.warcry.rules import field

        x, y = rng.randrange(30_000), rng.randrange(22_000)
        return Edit(verb, model, (x, y, rng.choice(field.terrain(world).levels_at(x, y))))
    terrain = world.find(TABLE, Terrain)
    return Edit(verb, model, rng.choice(list(terrain.board.terrain)) if terrain else (0, 0))


def check_wording(table, referee):
    chance = table.awaited
    words = [referee.call(table.world, chance).words]
    if not isinstance(chance, Draw):
        words.append(referee.dice_words(chance))
    elif chance.kind not in referee.unseen:
        words += [referee.drawn(table.world, chance, item).label for item in chance.bag]
    assert all(words) and not any(map(RAW.search, words)), words
    return words[0]


def play(scenario, seed, turns, folder, reopens):
    """Every so often the game must reopen as it stands, and an entry or an edit must undo without a trace."""
    table, rng, done = real(scenario, seed), random.Random(seed), Counter()
    game, seats = CATALOG.game(table.header.game), range(len(table.header.seats))
    file = saves.SaveFile(table, folder / f"{scenario}-{seed}.hexfray")
    for turn in range(1, turns + 1):
        if table.pending is None:
            break
        before, undoing = state(table) if rng.random() < 0.15 else None, False
        if rng.random() < 0.15 and (edit := random_edit(table, game.referee, rng)):
            kind = "edits at once" if game.referee.between_actions(table) else "edits that waited"
            try:
                game.referee.make(table, edit)
                undoing = True
            except IllegalAnswer:
                kind = "refusals"
                assert before in (None, state(table))
        elif table.awaited:
            done[check_wording(table, game.referee)] += 0
            kind, undoing = "entries", rng.random() < 0.8
            table.answer(table.pending.domain.sample(rng)) if undoing else table.roll()
        else:
            kind = "decisions"
            table.answer(bot_answer(game, table, "greedy" if rng.random() < 0.7 else "random"))
        done[kind] += 1
        game.status(table.world), game.facts(table.world)
        if before and undoing:
            table.undo(table.way_back(seats))
            assert state(table) == before, "an undone game differs"
            done["undos"] += 1
        if turn % (turns // reopens) == 0 or table.pending is None:
            file.write()
            assert state(CATALOG.load(file.path)) == state(table), "a reopened game differs"
            if not table.awaited:
                assert table.copy().world.digest() == table.world.digest(), "a copy differs"
            done["reopenings"] += 1
        assert not table.notices
    return done


if __name__ == "__main__":
    total = Counter()
    with tempfile.TemporaryDirectory() as home:
        for each in sys.argv[3:] or [it.id for it in CATALOG.scenarios()]:
            for number in range(int(sys.argv[1])):
                total.update(play(each, number, int(sys.argv[2]), Path(home), reopens=5))
    print({kind: count for kind, count in total.items() if count})
