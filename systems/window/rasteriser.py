"""Turns SVG files into PNG. resvg holds Python's lock while it draws, so the window runs this as a process."""

import json
import sys

import resvg_py


def png_of(path: str, width: int) -> bytes:
    """Empty if the file cannot be drawn. With a width of 0, `path` is the SVG itself, at its own size."""
    try:
        if not width:
            return bytes(resvg_py.svg_to_bytes(svg_string=path, skip_system_fonts=True))
        return bytes(resvg_py.svg_to_bytes(svg_path=path, width=width, skip_system_fonts=True))
    except ValueError:
        return b""


def serve() -> None:
    """Answer each line of `[path, width]` with a length in four bytes and that much PNG."""
    for line in sys.stdin.buffer:
        data = png_of(*json.loads(line))
        sys.stdout.buffer.write(len(data).to_bytes(4, "big") + data)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    try:
        serve()
    except (OSError, KeyboardInterrupt):  # On Windows, a closed pipe is a plain OSError.
        sys.stdout = sys.stderr
