"""Processes that `bench` times in turns."""

import multiprocessing
import os
import sys
from functools import partial

import pytest

from systems.terminal.bench.turns import in_turns


def test_each_run_does_all_of_its_work_and_none_is_left_running(tmp_path):
    def writing(name):
        return partial(partial, (tmp_path / name).write_text, name * 100_000)

    seconds = in_turns([(writing("a"), 0.0001), (writing("b"), 0.0001)])
    assert [(tmp_path / name).read_text() for name in "ab"] == ["a" * 100_000, "b" * 100_000]
    assert len(seconds) == 2 and not multiprocessing.active_children()


@pytest.mark.skipif(sys.platform == "win32", reason="there, a run has one turn")
def test_a_run_that_dies_ends_one_that_is_paused():
    endless, dying = partial(partial, sum, range(10**15)), partial(partial, os._exit, 1)
    with pytest.raises(EOFError):
        in_turns([(endless, 0.01), (dying, 0.01)])
    assert not multiprocessing.active_children()
