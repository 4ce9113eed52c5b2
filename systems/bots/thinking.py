"""The process in which experts think for the window. It reads pickled requests until its input closes."""

import contextlib
import importlib
import os
import pickle
import signal
import sys
import traceback
from typing import IO, NamedTuple

import msgspec

from ecs.components import Component
from ecs.world import Snapshot
from systems.advice import Advice
from systems.bots.players import Brief, advise
from systems.memory import hand_back


class Question(NamedTuple):
    """A brief whose bookmark holds only the components that differ from those of the question before."""

    brief: Brief
    gone: tuple[tuple[int, type[Component]], ...]
    options: int
    seconds: float


def shortened(brief: Brief, sent: Snapshot, count: int, seconds: float) -> Question:
    rest = brief.bookmark.rest
    changed = {key: held for key, held in rest.items() if sent.get(key) is not held}
    return Question(_with_rest(brief, changed), tuple(sent.keys() - rest.keys()), count, seconds)


def restored(question: Question, known: Snapshot) -> Brief:
    rest = known | question.brief.bookmark.rest
    for key in question.gone:
        del rest[key]
    return _with_rest(question.brief, rest)


def _with_rest(brief: Brief, rest: Snapshot) -> Brief:
    return msgspec.structs.replace(brief, bookmark=brief.bookmark._replace(rest=rest))


def serve(requests: IO[bytes], replies: IO[bytes]) -> None:
    """A request is the name of a game's module, to load, or a question about that game. Each gets a list of advice."""
    known: Snapshot = {}
    module = ""
    while True:
        request, advice = pickle.load(requests), list[Advice]()
        if isinstance(request, str):
            module = request
            for name in importlib.import_module(module).GAME.expert_imports:
                importlib.import_module(name)
        else:
            brief = restored(request, known)
            known = brief.bookmark.rest
            try:
                advice = advise(sys.modules[module].GAME, brief, request.options, request.seconds)
            except Exception:
                traceback.print_exc()
        pickle.dump(advice, replies)
        replies.flush()
        hand_back()


def main() -> None:
    # Ctrl-C is the window's to handle, and nothing that a game prints may get among the replies.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # On Windows, a closed pipe is a plain OSError.
    with contextlib.suppress(EOFError, OSError), os.fdopen(os.dup(1), "wb") as replies:
        os.dup2(2, 1)
        serve(sys.stdin.buffer, replies)
