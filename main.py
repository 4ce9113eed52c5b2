"""Starts Hexfray from a checkout."""

import sys

from systems.terminal.cli import main

if __name__ == "__main__":
    sys.exit(main())
