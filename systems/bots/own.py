"""A bot in the user's own Python file. Only a name given as a player is run: never one from a save."""

import functools
import runpy
import traceback
from pathlib import Path

from ecs.errors import BadInput
from systems.offer import Policy


@functools.cache
def own_bot(name: str) -> Policy:
    """The function `answer` in a file."""
    if not Path(name).is_file():
        raise BadInput("there is no such file", name)
    try:
        policy: Policy | None = runpy.run_path(name, run_name="hexfray_bot").get("answer")
    except Exception as error:
        frames = [it for it in traceback.extract_tb(error.__traceback__) if it.filename == name]
        place = f"line {frames[-1].lineno}" if frames else ""
        raise BadInput(f"{type(error).__name__}: {error}", name, place) from error
    if not callable(policy):
        raise BadInput("a bot's file needs a function answer(world, decision, rng)", name)
    return policy
