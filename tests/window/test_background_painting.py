"""Pictures that are made on another thread."""

from concurrent.futures import ThreadPoolExecutor, wait

import pygame

from systems.window import right_of_way
from systems.window.surfaces import with_alpha


def test_a_painter_waits_for_the_frame_unless_the_frame_stands_aside(monkeypatch):
    monkeypatch.setattr(right_of_way, "_LONGEST_WAIT_SECONDS", 60)
    with ThreadPoolExecutor(1) as painter:
        with right_of_way.drawing():
            first = painter.submit(right_of_way.give_way)
            assert not wait([first], 0.02).done
            assert right_of_way.stand_aside(first, 30)
            second = painter.submit(right_of_way.give_way)
            assert not wait([second], 0.02).done
        assert wait([second], 30).done


def test_converting_an_image_keeps_every_pixel_and_its_alpha():
    pixels = bytes(part % 256 for row in range(300) for part in (row, 2 * row, 7, 3 * row))
    converted = with_alpha(pygame.image.frombytes(pixels, (1, 300), "RGBA"))
    assert pygame.image.tobytes(converted, "RGBA") == pixels
