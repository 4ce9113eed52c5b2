"""Plays sounds by name. With no sound card, or until they are ready, it is silent."""

import threading

import pygame

RATE = 22050


class Speaker:
    def __init__(self) -> None:
        self.volume = 0.0
        self._samples: dict[str, bytes] = {}
        self._sounds: dict[str, pygame.mixer.Sound] = {}

    def switch_on(self) -> None:
        try:
            pygame.mixer.init(RATE, -16, 1, 1024, allowedchanges=0)
        except pygame.error:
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
