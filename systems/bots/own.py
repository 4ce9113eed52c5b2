"""A bot in the user's own Python file. Only a name given as a player is run: never one from a save."""

import functools
import random
import reprlib
import runpy
import traceback
from pathlib import Path

from ecs.decisions import Answer, Decision, plain
from ecs.errors import BadInput, IllegalAnswer
from ecs.world import World
from systems.offer import Policy


class BotFault(BadInput):
    """The user's bot raised an error or gave an illegal answer. The game is still at that decision."""


@functools.cache
def own_bot(name: str) -> Policy:
    """The function `answer` in a file, which now gives a legal answer or raises `BotFault`."""
    if not Path(name).is_file():
        raise BadInput("there is no such file", name)
    try:
        policy: Policy | None = runpy.run_path(name, run_name="hexfray_bot").get("answer")
    except (Exception, SystemExit) as error:
        raise _fault(error, name) from error
    if not callable(policy):
        raise BadInput("a bot's file needs a function answer(world, decision, rng)", name)
    return functools.partial(_checked, name, policy)


def _checked(name: str, policy: Policy, world: World, decision: Decision, rng: random.Random) -> Answer:
    try:
        answer = policy(world, decision, rng)
    except (Exception, SystemExit) as error:
        raise _fault(error, name, policy) from error
    try:
        reason = decision.domain.refusal(plain(answer))
    except IllegalAnswer as refusal:
        reason = str(refusal)
    if reason:
        cause = f"its answer {reprlib.repr(answer)} to {decision.kind!r} is illegal: {reason.rstrip('.')}"
        raise BotFault(cause, name, _defined_at(policy, name))
    return answer


def _fault(error: BaseException, name: str, policy: Policy | None = None) -> BotFault:
    """It names the last line of the bot's own file that was reached."""
    lines = [
        line for frame, line in traceback.walk_tb(error.__traceback__) if frame.f_code.co_filename == name
    ]
    place = f"line {lines[-1]}" if lines else _defined_at(policy, name)
    return BotFault(f"{type(error).__name__}: {error}", name, place)


def _defined_at(policy: Policy | None, name: str) -> str:
    code = getattr(policy, "__code__", None)
    return f"line {code.co_firstlineno}" if code and code.co_filename == name else ""
