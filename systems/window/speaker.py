"""Plays sounds by name. With no sound card, or until they are ready, it is silent."""

import contextlib
import os
import threading
from collections.abc import Iterator
from pathlib import Path

import pygame

RATE = 22050


class Speaker:
    def __init__(self) -> None:
        self.volume = 0.0
        self._samples: dict[str, bytes] = {}
        self._sounds: dict[str, pygame.mixer.Sound] = {}

    def switch_on(self) -> None:
        try:
            with _quietly():
                pygame.mixer.init(RATE, -16, 1, 1024, allowedchanges=0)
        except (pygame.error, OSError):
            return
        threading.Thread(target=self._synthesise, daemon=True).start()

    def play(self, name: str) -> None:
        if self.volume > 0 and name in self._samples:
            if name not in self._sounds:
                self._sounds[name] = pygame.mixer.Sound(buffer=self._samples[name])
            self._sounds[name].set_volume(self.volume)
            self._sounds[name].play()

    def _synthesise(self) -> None:
        from systems.window import synthesis

        self._samples = {
            name: synthesis.samples(voices, RATE) for name, voices in synthesis.recipes().items()
        }


@contextlib.contextmanager
def _quietly() -> Iterator[None]:
    """ALSA writes a page of complaints straight to the terminal when there is no sound card."""
    terminal = os.dup(2)
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
            yield
    finally:
        os.dup2(terminal, 2)
        os.close(terminal)
