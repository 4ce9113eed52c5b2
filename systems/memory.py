"""Returning freed memory to the system."""

import ctypes
import sys


def hand_back() -> None:
    """Call after work with large temporary arrays or pictures. glibc would keep tens of MB of them for each thread."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
