"""The entry point: runs one command, and turns how it ended into an exit code."""

import gc
import importlib
import os
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING

from ecs.errors import BadInput
from systems.terminal.arguments import parse
from systems.terminal.output import BAD_INPUT, INTERRUPTED, OK, allow_any_encoding, reader_has_left, warn

if TYPE_CHECKING:
    from systems.catalog import Catalog


def main(argv: Sequence[str] | None = None, catalog: "Catalog | None" = None) -> int:
    """Nothing heavy is imported before the arguments are read, so `--help` is instant."""
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    # By default the collector walks every object just imported, several times during the launch.
    gc.set_threshold(20_000)
    allow_any_encoding()
    try:
        args = parse(argv)
        module, _, function = args.handler.partition(":")
        command = getattr(importlib.import_module(f"systems.terminal.{module}"), function)
        code: int = command(catalog or importlib.import_module("systems.terminal.games").CATALOG, args)
        sys.stdout.flush()
    except BadInput as error:
        warn(str(error))
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        if reader_has_left(error):
            # One such as `head` has all it wants. Python would complain again when it flushes at exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return OK
        if error.filename is None:
            raise
        warn(str(BadInput(f"cannot be used: {error.strerror}", error.filename)))
        return BAD_INPUT
    return code
