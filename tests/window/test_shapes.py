import itertools

import pygame
from pygame import Rect, Surface

from systems.window import shapes


def test_a_box_drawn_in_place_looks_like_its_picture():
    fill, border = (20, 40, 60, 255), (200, 160, 20, 255)
    for size, width, radius in itertools.product([(200, 150), (9, 3), (900, 30)], (0, 1, 3), (0, 2, 8, 20)):
        area, direct, pictured = Rect((-4, 5), size), Surface((240, 180)), Surface((240, 180))
        for surface in direct, pictured:
            surface.fill((90, 0, 90))
            surface.set_clip((0, 7, 230, 170))
        shapes.draw_box(direct, area, fill, border, width, radius)
        pictured.blit(shapes.box(size, fill, border, width, radius), area)
        difference = pygame.surfarray.array3d(direct).astype(int) - pygame.surfarray.array3d(pictured)
        assert abs(difference).max() <= 2, (size, width, radius)
