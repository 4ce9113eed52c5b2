"""Pictures that are made on another thread."""

import time
from concurrent.futures import Future, ThreadPoolExecutor, wait

import pygame

from systems.window import right_of_way
from systems.window.surfaces import with_alpha


def test_a_painter_waits_for_the_end_of_a_frame_and_gets_a_turn_once_it_is_shown(monkeypatch):
    monkeypatch.setattr(right_of_way, "_LONGEST_WAIT_SECONDS", 60)
    with ThreadPoolExecutor(1) as painter:
        with right_of_way.drawing():
            job = painter.submit(lambda: (right_of_way.give_way(), time.sleep(0.02)))
            assert not wait([job], 0.04).done
            assert not right_of_way.finished(job, 30)
        assert right_of_way.let_paint()
        assert job.done()


def test_a_frame_does_not_wait_for_a_painter_beyond_its_time():
    stuck = Future()
    with right_of_way.drawing():
        assert not right_of_way.finished(stuck, 0)
    assert right_of_way.let_paint()
    stuck.set_result(None)
    assert right_of_way.finished(stuck, 0)


def test_converting_an_image_keeps_every_pixel_and_its_alpha():
    pixels = bytes(part % 256 for row in range(300) for part in (row, 2 * row, 7, 3 * row))
    converted = with_alpha(pygame.image.frombytes(pixels, (1, 300), "RGBA"))
    assert pygame.image.tobytes(converted, "RGBA") == pixels
