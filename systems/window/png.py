"""A picture as the bytes of a PNG file, for the commands, which do not import pygame."""

import io

import pygame


def png_of(picture: pygame.Surface) -> bytes:
    file = io.BytesIO()
    pygame.image.save(picture, file, "png")
    return file.getvalue()
